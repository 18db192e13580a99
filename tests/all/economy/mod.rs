//! Fractions, luck, tags, pooled items and deposits. Each test is a scenario that states what it expects.

mod numbers;
mod pools;
mod tags;

use undercroft::analysis::Verdict;
use undercroft::analysis::why::{Subject, why};
use undercroft::scenario::{self, Scenario};
use undercroft::world::World;

fn load(fields: &str) -> Scenario {
    let map = if fields.contains("map:") { "" } else { "map: Open(9, 5)," };
    scenario::from_text(&format!("({map}{fields})")).unwrap_or_else(|error| panic!("{error}"))
}

/// Runs the expectations, with the invariants on.
#[track_caller]
fn check(fields: &str) {
    let trial = load(fields).test();
    assert!(
        !trial.outcomes.is_empty() && trial.with(Verdict::Held).count() == trial.outcomes.len(),
        "{trial}"
    );
    assert!(trial.passed(), "{trial}");
}

#[track_caller]
fn refuse(fields: &str, message: &str) {
    let error = scenario::from_text(&format!("(map: Open(3, 3), {fields})")).err().expect("it is refused");
    assert!(error.message().contains(message), "{error}");
}

fn after(ticks: u64, fields: &str) -> World {
    let mut world = load(fields).world;
    (0..ticks).for_each(|_| world.step());
    world
}

/// The leading chain of a station, and what its fixes offer.
fn story(world: &World, station: &str) -> (Vec<String>, Vec<String>) {
    let chain = why(world, Subject::Station(world.station_named(station).unwrap())).remove(0);
    let links = chain.links.iter().map(|link| format!("{} {}", link.subject.name(world), link.text(world)));
    (links.collect(), undercroft::analysis::fixes(world, &chain).into_iter().map(|fix| fix.text).collect())
}
