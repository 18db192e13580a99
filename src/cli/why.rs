//! `undercroft why`

use std::fmt::Write;

use serde_json::{Value, json};

use super::input::Input;
use super::output::{counted, say};
use super::{Status, Stop};
use crate::analysis::Unknown;
use crate::analysis::why::{Chain, Inquiry, Subject, why};
use crate::base::Tick;
use crate::defs::MAX_TICK;
use crate::world::World;

#[derive(clap::Args)]
pub struct Why {
    #[command(flatten)]
    input: Input,
    /// A station or a kind of station, a colonist or a zone, by name or id; or a belt or item, by id
    name: Option<String>,
    /// How many more steps to take first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(..=MAX_TICK))]
    ticks: Tick,
    /// Print the chains as JSON
    #[arg(long)]
    json: bool,
}

impl Why {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let mut world = self.input.load()?.world;
        counted(self.ticks).for_each(|_| world.step());

        let leading =
            |inquiry: Inquiry| inquiry.stalls().map(|stall| (stall.subject, stall.abridged())).collect();
        let chains: Vec<_> =
            match self.name.as_deref().map(|name| subjects(&world, name)).transpose()?.as_deref() {
                None => leading(Inquiry::of_every_station(&world)),
                Some(&[one]) => why(&world, one).into_iter().map(|chain| (one, chain)).collect(),
                Some(kind) => leading(Inquiry::new(&world, kind.iter().copied())),
            };
        if self.json {
            say(chains.iter().map(|(subject, chain)| as_json(&world, *subject, chain)).collect::<Value>())?;
        } else if chains.is_empty() {
            let who = self.name.map_or("Nothing is".into(), |name| format!("{name} is not"));
            say(format!("{who} held up at tick {}.", world.now()))?;
        } else {
            say(chains.iter().map(|(_, chain)| as_text(&world, chain)).collect::<Vec<_>>().join("\n\n"))?;
        }
        Ok(Status::Fine)
    }
}

fn subjects(world: &World, name: &str) -> Result<Vec<Subject>, Stop> {
    let (state, defs) = (world.state(), world.defs());
    let one = (world.station_named(name).map(Subject::Station))
        .or_else(|| world.colonist_named(name).map(Subject::Colonist))
        .or_else(|| world.zone_named(name).map(Subject::Zone))
        .or_else(|| name.parse().ok().filter(|&id| world.belts().rows().contains(id)).map(Subject::Belt))
        .or_else(|| name.parse().ok().filter(|&id| state.jobs.get(id).is_some()).map(Subject::Job))
        .or_else(|| {
            name.parse().ok().filter(|&id| world.items().any(|(it, _)| it.id == id)).map(Subject::Item)
        });
    let of_kind =
        |kind| state.stations.iter().filter(|(_, it)| it.kind == kind).map(|(id, _)| id.into()).collect();
    one.map(|one| vec![one]).or_else(|| defs.stations.find(name).map(of_kind)).ok_or_else(|| {
        let known = (state.stations.values().flat_map(|it| &it.name))
            .chain(state.colonists.values().flat_map(|it| &it.name))
            .chain(state.zones.values().flat_map(|it| &it.name))
            .chain(defs.stations.values().map(|kind| &kind.name));
        Stop::Other(format!(
            "at tick {}: {}",
            world.now(),
            Unknown::new("name", name, known.map(String::as_str))
        ))
    })
}

fn as_json(world: &World, subject: Subject, chain: &Chain) -> Value {
    let links = chain
        .links
        .iter()
        .map(|link| json!({ "subject": link.subject.name(world), "text": link.text(world) }));
    json!({
        "subject": subject.name(world),
        "chain": links.collect::<Value>(),
        "root": { "reason": chain.root.reason.name(), "subject": chain.root.subject.name(world) },
        "passes": chain.passes,
    })
}

fn as_text(world: &World, chain: &Chain) -> String {
    let mut text = String::new();
    for (place, link) in chain.links.iter().enumerate() {
        let indent = if place == 0 { "" } else { "  " };
        _ = writeln!(text, "{indent}{} {}", link.subject.title(world), link.text(world));
    }
    if let Some(place) = chain.loops_to {
        _ = writeln!(text, "  and so back to {}", chain.links[place].subject.title(world));
    }
    let passing = if chain.passes { " (this will pass)" } else { "" };
    _ = write!(text, "  => {}: {}{passing}", chain.root.reason.name(), chain.headline(world));
    text
}
