use std::mem::discriminant;

use egui::Ui;

use super::{fact, phases};
use crate::base::JobId;
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::why::Course;
use crate::gui::widgets::{self, counted, grouped};
use crate::gui::{facts, looks};
use crate::world::{Claim, Phase, Task};

pub fn show(ui: &mut Ui, view: &mut View, id: JobId) {
    let (job, defs) = (&view.world.state().jobs[id], view.world.defs());
    strip(ui, view, id);
    fact(ui, view, "Kind", Cell::Text(job.kind().name().into()));
    fact(ui, view, "Colonist", Cell::Title(job.colonist.into()));
    match job.task {
        Task::Production { recipe, .. } => {
            fact(ui, view, "Station", job.source().into());
            fact(ui, view, "Recipe", Cell::Look(looks::of(&defs.recipes[recipe])));
            let product = job.cargo().map(|item| Cell::Look(looks::of(&defs.items[item])));
            fact(ui, view, "Product", job.in_hand.map(|item| facts::item(view, item)).or(product).into());
        }
        Task::Build { .. } => fact(ui, view, "Site", job.source().into()),
        Task::Transport { item, from, .. } => {
            fact(ui, view, "Item", facts::item(view, item));
            if !job.more.is_empty() {
                fact(ui, view, "Armful", facts::load(view, job));
            }
            fact(ui, view, "From", from.into());
        }
    }
    fact(ui, view, "To", job.destination().map(Cell::from).into());
    fact(ui, view, "Age", Cell::Text(counted(view.world.now() - job.began, "tick")));
    let walk = view.world.state().colonists[job.colonist].walk.as_ref();
    let left = walk.map(|walk| walk.ends().saturating_sub(view.world.now()));
    fact(ui, view, "Arrives in", left.map(|ticks| Cell::Text(counted(ticks, "tick"))).into());

    widgets::section(ui, "Claims");
    let claims: Vec<_> = job.claims();
    for alike in claims.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
        let count = alike.len() as u64;
        let text = match alike[0] {
            Claim::Colonist(colonist) => view.title(colonist.into()),
            Claim::Item(item) if count > 1 => format!("{} and {} more", view.title(item.into()), count - 1),
            Claim::Item(item) => view.title(item.into()),
            Claim::Stand(station) => format!("The stand of {}", view.title(station.into())),
            Claim::Input(station, item) => {
                format!("Room for {count} {} in {}", defs.items[item].name, view.title(station.into()))
            }
            Claim::Tile(tile) => format!("Room for {} at {tile}", counted(count, "item")),
        };
        widgets::paragraph(ui, view, &text, palette(ui).text);
    }
}

/// The phases of a job that is under way.
pub fn strip(ui: &mut Ui, view: &View, id: JobId) {
    let job = &view.world.state().jobs[id];
    // The chronicle may have begun after the job did, but the row itself knows these two.
    let mut visited = vec![(job.kind().first_phase(), job.began)];
    let course = view.findings.course.iter().filter(|course| course.job == id);
    visited.extend(course.flat_map(|course| &course.visited).take_while(|&&(phase, _)| phase != job.phase));
    visited.push((job.phase, job.phase_began));
    visited.dedup_by_key(|visit| visit.0);
    phases::strip(ui, job.kind(), &visited);
}

pub fn show_ended(ui: &mut Ui, view: &mut View, id: JobId) {
    let palette = palette(ui);
    let Some(course) = view.findings.course.clone().filter(|it| it.job == id && !it.was_under_way) else {
        return;
    };
    let Course { owner, ref visited, cancellation, .. } = *course;
    let (color, text) = match (cancellation, visited.last()) {
        (Some((tick, reason)), _) => {
            (palette.amber, format!("Cancelled at tick {}: {reason}.", grouped(tick)))
        }
        (_, Some(&(Phase::Done, tick))) => (palette.green, format!("Done at tick {}.", grouped(tick))),
        _ => (palette.weak, "How it ended is not on record.".into()),
    };
    widgets::callout(ui, color, |ui| ui.label(text));
    if let Some((kind, colonist)) = owner {
        phases::strip(ui, kind, visited);
        fact(ui, view, "Colonist", Cell::Title(colonist.into()));
        fact(
            ui,
            view,
            "Its job now",
            view.world.state().jobs.of(colonist).map(|job| Cell::Id(job.into())).into(),
        );
    }
}
