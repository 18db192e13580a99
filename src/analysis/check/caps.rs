//! Buffers and pools that can't hold what one cycle takes or yields.

use super::plant::{Plant, Run, most_of};
use super::{Citation, Code, Fault};
use crate::defs::{ItemKindId, StationKindId};

pub fn faults(plant: &Plant) -> Vec<Fault> {
    let mut faults = indexmap::IndexMap::<_, Fault>::new();
    for (id, run) in plant.runs.iter().enumerate() {
        let Some(kind) = plant.shops[run.shop].kind else { continue };
        for (place, fault) in of_run(plant, run, kind).into_iter().enumerate() {
            let key = (fault.subject.clone(), run.id, place);
            let station = plant.stations_of([id]);
            faults.entry(key).or_insert(fault).things.extend(station);
        }
    }
    faults.into_values().collect()
}

fn of_run(plant: &Plant, run: &Run, id: StationKindId) -> Vec<Fault> {
    let (defs, kind, mut faults) = (plant.defs, &plant.defs.stations[id], Vec::new());
    let mut yields = most_of(run.recipe.products());
    // A worker carries one off, unless a belt takes them all.
    let has_belt =
        plant.shops[run.shop].placed.zip(plant.world).is_some_and(|((id, _), world)| world.has_belt_out(id));
    if let Some((_, count)) =
        yields.iter_mut().find(|it| !defs.items[it.0].pooled && kind.stand.is_some() && !has_belt)
    {
        *count -= 1;
    }
    let sides = [
        ("takes", &run.inputs, ("input_cap", &kind.input_cap), ("input_total", kind.input_total)),
        ("leaves", &yields, ("output_cap", &kind.output_cap), ("output_total", kind.output_total)),
    ];
    for (verb, amounts, (cap_field, caps), (total_field, total)) in sides {
        let mut judge = |subject: &str, field, cap: Option<u64>, (count, what): (u64, &str), cites| {
            let text = |cap| {
                format!(
                    "a cycle of {} {verb} {count} {what}, and the `{field}` of {subject} is {cap}",
                    run.recipe.name
                )
            };
            faults.extend(cap.filter(|&cap| cap < count).map(|cap| Fault {
                code: Code::CapTooSmall,
                subject: subject.to_owned(),
                text: text(cap),
                cites,
                things: Vec::new(),
            }));
        };
        let is_pooled = |item: ItemKindId| defs.items[item].pooled;
        for &(item, count) in amounts {
            let name = plant.item_name(item);
            if is_pooled(item) {
                judge(name, "cap", defs.items[item].cap, (count, name), Citation::Cap(item));
            } else if let Some((key, &cap)) = defs.with_tags(item).find_map(|name| caps.get_key_value(&name))
            {
                judge(
                    &kind.name,
                    cap_field,
                    Some(cap.into()),
                    (count, name),
                    Citation::Kind(id, cap_field, Some(*key)),
                );
            }
        }
        let in_all = amounts.iter().filter(|it| !is_pooled(it.0)).map(|it| it.1).sum();
        judge(
            &kind.name,
            total_field,
            total.map(u64::from),
            (in_all, "items"),
            Citation::Kind(id, total_field, None),
        );
    }
    faults
}
