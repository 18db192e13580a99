//! The chronicle, against the world's own counters and against a plain list of every event.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::analysis::{Activity, Chronicle, Entry, EventKind, Query};
use undercroft::base::{Id, ItemId, Tick};
use undercroft::scenario;
use undercroft::world::{
    Command, Event, Gift, Handling, JobKind, Phase, Recipient, StationState, Subject, World,
};

use crate::chaos::{Chaos, seeds};

struct Run {
    /// The world at the end of each tick.
    worlds: Vec<World>,
    chronicle: Chronicle,
    entries: Vec<Entry>,
}

impl Run {
    fn new(mut world: World, ticks: Tick, mut meddle: impl FnMut(&World) -> Option<Command>) -> Self {
        let mut unrecorded = world.clone();
        let chronicle = Chronicle::begin(&mut world);
        let mut run = Self { worlds: vec![world.clone()], chronicle, entries: Vec::new() };
        for (serial, (tick, event)) in (0..).zip(world.journal().refusals().iter().cloned()) {
            run.entries.push(Entry { tick, serial, event });
        }
        for _ in 0..ticks {
            world.step();
            unrecorded.step();
            run.record(&world);
            if let Some(command) = meddle(&world) {
                assert_eq!(world.apply(&command), unrecorded.apply(&command));
                run.record(&world);
            }
            run.worlds.push(world.clone());
        }
        assert_eq!(world.hash(), unrecorded.hash());
        assert_eq!(unrecorded.journal().latest(), []);
        run
    }

    fn record(&mut self, world: &World) {
        self.chronicle.record(world);
        for event in world.journal().latest().iter().cloned() {
            self.entries.push(Entry { tick: world.now(), serial: self.entries.len() as u64, event });
        }
    }

    /// Random worlds under random commands, and two busy ones that fill many pages.
    fn all() -> impl Iterator<Item = Self> {
        let random = seeds(24).map(|seed| {
            let mut chaos = Chaos::new(seed);
            Self::new(chaos.world(), 250, |world| chaos.one_in(3).then(|| chaos.command(world)))
        });
        random.chain([town(), factory()].into_iter().map(|world| Self::new(world, 400, |_| None)))
    }

    /// A few worlds along the way, and the last.
    fn moments(&self) -> impl Iterator<Item = &World> {
        self.worlds.iter().rev().step_by(83)
    }
}

/// Forty colonists who farm, cook and eat.
fn town() -> World {
    let row = |kind: &str, y: u16| -> String {
        (0..12).map(|x| format!("(kind: {kind:?}, at: ({}, {y})),", 2 * x)).collect()
    };
    let text = format!(
        r#"(items: {{"wheat": (), "meal": ()}}, needs: {{"hunger": (hours: [7, 12, 18])}},
        recipes: {{
            "grow": (ticks: 5, outputs: {{"wheat": 1}}),
            "cook": (ticks: 4, inputs: {{"wheat": 2}}, outputs: {{"meal": 2}}),
            "eat": (ticks: 9, inputs: {{"meal": 1}}, satisfies: "hunger"),
        }},
        stations: {{
            "field": (recipes: ["grow"], stand: (0, 0)),
            "stove": (recipes: ["cook"], stand: (0, 1), priority: 1),
            "table": (recipes: ["eat"], stand: (0, 1), priority: 2),
        }},
        map: Open(24, 20), placed: [{}{}{}], colonists: [(at: (1, 1), count: 40)])"#,
        row("field", 2),
        row("stove", 8),
        row("table", 14),
    );
    scenario::from_text(&text).unwrap().world
}

/// Ore that is dug, belted and shipped at every other tick.
fn factory() -> World {
    let text = r#"(items: {"ore": ()},
        recipes: {"dig": (ticks: 2, outputs: {"ore": 1}), "ship": (ticks: 1, inputs: {"ore": 1})},
        stations: {"mine": (recipes: ["dig"]), "dock": (recipes: ["ship"])},
        map: Open(9, 3), placed: [(kind: "mine", at: (0, 1)), (kind: "dock", at: (8, 1))],
        belts: [(path: [(0, 1), (8, 1)])])"#;
    scenario::from_text(text).unwrap().world
}

fn actors(world: &World) -> Vec<Subject> {
    let state = world.state();
    let colonists = (0..state.colonists.next_id().index()).map(|n| Subject::Colonist(Id::from_index(n)));
    colonists
        .chain((0..state.stations.next_id().index()).map(|n| Subject::Station(Id::from_index(n))))
        .collect()
}

#[test]
fn its_totals_at_any_tick_are_the_worlds_own() {
    let mut cancelled = 0;
    for run in Run::all() {
        for world in run.moments() {
            let tally = run.chronicle.tally(world.now());
            let gain = |count: &dyn Fn(&World) -> u64| count(world) - count(&run.worlds[0]);
            assert_eq!(tally.begun.iter().sum::<u64>(), gain(&|w| w.state().jobs.next_id().index() as u64));
            let hauls = tally.phases.moves[Phase::Dropoff as usize][Phase::Done as usize];
            assert_eq!(hauls, gain(&|w| w.state().counters.hauls));
            let cut_short: u64 = tally.cancelled.as_flattened().iter().sum();
            assert_eq!(cut_short, gain(&|w| w.state().counters.cancelled));
            cancelled += cut_short;

            for kind in [JobKind::Production, JobKind::Transport] {
                for phase in kind.transitions().map(|row| row.from) {
                    let held =
                        |w: &World| w.state().jobs.iter().filter(|job| job.1.phase == phase).count() as u64;
                    let begun = if phase == kind.first_phase() { tally.begun[kind as usize] } else { 0 };
                    let n = phase as usize;
                    let entered: u64 = tally.phases.moves.iter().map(|row| row[n]).sum();
                    let left: u64 = tally.phases.moves[n].iter().chain(&tally.cancelled[n]).sum();
                    assert_eq!(held(&run.worlds[0]) + begun + entered - left, held(world), "{phase:?}");
                }
            }
            for n in StationState::ALL.map(|state| state as usize) {
                let time = |w: &World| {
                    let removed = w.state().counters.removed.iter().map(|station| &station.record);
                    w.state().stations.values().map(|it| &it.record).chain(removed).map(|it| it.time[n]).sum()
                };
                // The chronicle follows a site too, whose time is on no station's record.
                let as_site = |entry: &Entry| match entry.event {
                    Event::State { station, from, lasted: lasted @ 1.., .. }
                    | Event::Demolished { station, from, lasted: lasted @ 1.. }
                        if from as usize == n
                            && !run.worlds[entry.tick as usize - 1].state().stations[station].is_built() =>
                    {
                        lasted
                    }
                    _ => 0,
                };
                let so_far = run.entries.iter().take_while(|entry| entry.tick <= world.now());
                assert_eq!(tally.states.ticks[n], gain(&time) + so_far.map(as_site).sum::<Tick>());
            }
            let count = |wanted: fn(&Event) -> bool| {
                run.chronicle.events(Query::default(), 0..=world.now()).filter(|it| wanted(&it.event)).count()
                    as u64
            };
            assert_eq!(count(|it| matches!(it, Event::Refused { .. })), world.state().counters.refused);
            let met = gain(&|w| w.state().counters.satisfied.values().sum());
            assert_eq!(count(|it| matches!(it, Event::NeedMet { .. })), met);
        }
    }
    assert!(cancelled > 10, "the worlds were too quiet: {cancelled}");
}

#[test]
fn the_items_that_it_saw_come_and_not_go_are_those_that_exist() {
    let items =
        |world: &World| world.items().map(|(item, _)| (item.id, item.kind)).collect::<BTreeMap<_, _>>();
    for run in Run::all() {
        let mut alive = items(&run.worlds[0]);
        for entry in &run.entries {
            let Event::Items(lot, handling) = entry.event else { continue };
            for id in lot.indices().map(ItemId::from_index) {
                match handling {
                    Handling::Given | Handling::Made(_) => assert_eq!(alive.insert(id, lot.first.kind), None),
                    Handling::Consumed(_) | Handling::Spent => {
                        assert_eq!(alive.remove(&id), Some(lot.first.kind))
                    }
                    _ => assert_eq!(alive.get(&id), Some(&lot.first.kind)),
                }
            }
        }
        assert_eq!(alive, items(run.worlds.last().unwrap()));
    }
}

#[test]
fn a_query_finds_what_a_search_of_every_event_would() {
    let (mut chaos, mut most) = (Chaos::new(1), 0);
    for run in Run::all() {
        most = most.max(run.entries.len());
        for _ in 0..12 {
            let mut subjects = vec![None];
            let sample = &run.entries[chaos.below(run.entries.len())].event;
            sample.for_each_subject(|subject| subjects.push(Some(subject)));
            if let Event::Items(lot, _) = sample {
                subjects.push(Some(Subject::Item(ItemId::from_index(lot.indices().end - 1))));
            }
            let kinds = EventKind::ALL.into_iter().filter(|_| !chaos.one_in(4)).collect();
            let query = Query { kinds, subject: subjects[chaos.below(subjects.len())] };
            let ticks =
                chaos.below(run.worlds.len() / 2) as Tick..=chaos.below(run.worlds.len() + 50) as Tick;
            let expected = run.entries.iter().rev().filter(|entry| {
                ticks.contains(&entry.tick)
                    && kinds.contains(EventKind::of(&entry.event))
                    && query.subject.is_none_or(|subject| entry.event.concerns(subject))
            });
            assert!(
                run.chronicle.events(query, ticks.clone()).eq(expected.cloned()),
                "{query:?} in {ticks:?}"
            );
        }
    }
    assert!(most > 3000, "no run filled several pages: {most}");
}

#[test]
fn spans_say_what_each_was_doing_at_every_tick() {
    let doing = |world: &World, subject| match subject {
        Subject::Station(id) => world.state().stations.get(id).map(|it| Activity::State(it.state())),
        Subject::Colonist(id) => world.state().jobs.of(id).map(|job| Activity::Job {
            job,
            phase: world.state().jobs[job].phase,
            was_cancelled: false,
        }),
        _ => unreachable!(),
    };
    for run in Run::all() {
        for world in run.moments() {
            let ticks = world.now() / 3..world.now() - world.now() % 50;
            for (subject, spans) in run.chronicle.spans(world, &actors(world), ticks.clone()) {
                assert!(spans.is_sorted_by(|a, b| a.ticks.end <= b.ticks.start), "{spans:?}");
                for tick in ticks.clone() {
                    let mut found =
                        spans.iter().find(|span| span.ticks.contains(&tick)).map(|span| span.activity);
                    if let Some(Activity::Job { was_cancelled, .. }) = &mut found {
                        *was_cancelled = false;
                    }
                    assert_eq!(found, doing(&run.worlds[tick as usize], subject), "{subject:?} at {tick}");
                }
            }
        }
    }
}

#[test]
fn it_knows_when_each_job_and_stall_began() {
    let mut lengths = BTreeSet::new();
    for run in Run::all() {
        for world in run.moments() {
            for (id, job) in world.state().jobs.iter().filter(|(_, job)| job.began > 0) {
                assert_eq!(run.chronicle.job_began(id), Some(job.began));
            }
            for (id, station) in world.state().stations.iter() {
                let is_stalled = |world: &World| {
                    let state = world.state().stations.get(id).map(|station| station.state());
                    !matches!(state, None | Some(StationState::Working | StationState::Standby))
                };
                let Some(began) = run.chronicle.stall_began(id, world.now()) else {
                    assert!(!is_stalled(world) || station.record.state_since == 0);
                    continue;
                };
                assert!(run.worlds[began as usize..=world.now() as usize].iter().all(is_stalled));
                // A station can also go on standby and off it again within one tick.
                let paused = run.entries.iter().any(|entry| {
                    matches!(entry.event, Event::State { station, from: StationState::Standby | StationState::Working, .. }
                        if station == id && entry.tick == began)
                });
                assert!(began == 0 || paused, "{id} was stalled before {began}");
                lengths.insert(world.now() - began);
            }
        }
    }
    assert!(lengths.len() > 20);
}

#[test]
fn a_record_can_be_cut_short_and_continued_or_lose_its_beginning() {
    let run = Run::new(town(), 700, |_| None);
    let untold = |chronicle: &Chronicle| -> Vec<_> {
        chronicle.events(Query::default(), 0..=Tick::MAX).map(|entry| (entry.tick, entry.event)).collect()
    };
    let mut branch = run.chronicle.until(400);
    assert_eq!(branch.tally(700), run.chronicle.tally(400));
    run.worlds[401..].iter().for_each(|world| branch.record(world));
    assert_eq!((untold(&branch), branch.tally(700)), (untold(&run.chronicle), run.chronicle.tally(700)));

    branch.forget_before(600);
    assert!(branch.bytes() < run.chronicle.bytes());
    assert!(branch.forgotten_until(Default::default()).is_some_and(|tick| tick < 600));
    assert_eq!(branch.tally(650), run.chronicle.tally(650));
    let late = |chronicle: &Chronicle| chronicle.events(Query::default(), 600..=700).count();
    assert_eq!(late(&branch), late(&run.chronicle));
}

#[test]
fn a_huge_gift_is_a_few_events_and_each_item_has_its_story() {
    let world = town();
    let (item, at) = (Id::from_index(0), world.state().colonists.values().next().unwrap().at);
    let gift = Command::Give(Gift { item, count: 50_000, to: Recipient::Onto(at) });
    let run = Run::new(world, 1, |_| Some(gift.clone()));
    assert!(run.chronicle.bytes() < 20_000);
    let story = run.chronicle.story(Subject::Item(ItemId::from_index(40_000)), 1);
    let handlings: Vec<_> = story
        .map(|entry| if let Event::Items(_, handling) = entry.event { Some(handling) } else { None })
        .collect();
    assert_eq!(handlings, [Some(Handling::Dropped(at)), Some(Handling::Given)]);
}
