use std::collections::BTreeMap;

use undercroft::analysis::Query;
use undercroft::history::{BranchId, Cancelled, History, Progress};
use undercroft::world::{Command, World};

use super::{mine, place, run, seek, switch_off};
use crate::chaos::{Chaos, seeds};

/// Beside each branch runs a plain world that is never rewound, with a copy of itself for every tick.
#[test]
fn rewinding_to_any_tick_of_any_branch_gives_the_hash_that_the_run_had() {
    let (mut forks, mut thinned) = (0, 0);
    for seed in seeds(6) {
        let mut chaos = Chaos::new(seed);
        let mut start = chaos.world();
        start.count_traffic();
        let mut history = History::with_budget(start.clone(), [6_000, 300_000, 1 << 30][seed as usize % 3]);
        let mut runs: BTreeMap<BranchId, Vec<World>> = [(history.branch().id, vec![start])].into();
        for _ in 0..40 {
            let (id, now) = (history.branch().id, history.now() as usize);
            match chaos.below(5) {
                0 => {
                    let (&id, past) = runs.iter().nth(chaos.below(runs.len())).unwrap();
                    history.switch(id, chaos.below(past.len()) as u64, &Progress::default()).unwrap();
                }
                1 => {
                    for tick in (now.saturating_sub(20)..now).rev() {
                        seek(&mut history, tick as u64);
                        assert_eq!(
                            history.world().hash(),
                            runs[&id][tick].hash(),
                            "seed {seed}, back to {tick}"
                        );
                    }
                }
                2 => {
                    let (command, was_at_end) = (chaos.command(history.world()), now + 1 == runs[&id].len());
                    let mut past = runs[&id][..=now].to_vec();
                    let outcome = past[now].apply(&command);
                    assert_eq!(history.apply(command), outcome);
                    assert_eq!(history.branch().id != id, outcome.is_ok() && !was_at_end);
                    if outcome.is_ok() || was_at_end {
                        runs.insert(history.branch().id, past);
                    }
                }
                _ => {
                    let past = runs.get_mut(&id).unwrap();
                    run(&mut history, chaos.below(120) as u64);
                    while past.len() <= history.now() as usize {
                        past.push(past[past.len() - 1].clone());
                        past.last_mut().unwrap().step();
                    }
                }
            }
            let truth = &runs[&history.branch().id][history.now() as usize];
            assert_eq!(history.world().hash(), truth.hash(), "seed {seed}, tick {}", history.now());
            assert!(history.world().journal().traffic() == truth.journal().traffic(), "seed {seed}");
        }
        assert_eq!(history.world().check(), Ok(()));
        forks += runs.len() - 1;
        thinned += usize::from(history.spacing() > 192);
    }
    assert!(forks >= 3 && thinned >= 1, "{forks} forks, and {thinned} histories thinned");
}

#[test]
fn seeking_replays_little_and_stepping_back_less() {
    let mut history = mine();
    run(&mut history, 1000);
    assert!([3, 900, 511, 0, 1000].into_iter().all(|tick| seek(&mut history, tick) < 192));
    let replayed: u64 = (500..1000).rev().map(|tick| seek(&mut history, tick)).sum();
    assert!(replayed < 500 * 10, "{replayed} ticks were replayed");
}

#[test]
fn a_long_run_keeps_to_its_budget() {
    let budget = 60_000;
    let mut history = History::with_budget(mine().world().clone(), budget);
    history.apply(place(history.world(), "furnace", 6, 6)).unwrap();
    run(&mut history, 100);
    let early = history.world().hash();
    for _ in 0..200 {
        run(&mut history, 128);
    }
    run(&mut history, 28);
    assert!(history.bytes() <= budget && history.spacing() > 192, "{} bytes", history.bytes());
    seek(&mut history, 100);
    assert_eq!(history.world().hash(), early);
}

#[test]
fn far_from_a_checkpoint_stepping_back_still_replays_little() {
    // There is no room for even one whole world.
    let mut history = History::with_budget(mine().world().clone(), 8_000);
    run(&mut history, 6000);
    let far = history.spacing() - 1;
    assert!(far > 500 && seek(&mut history, 5990) < 192, "{far}");
    seek(&mut history, far);
    let replayed: u64 = (far - 500..far).rev().map(|tick| seek(&mut history, tick)).sum();
    assert!(replayed < 500 * 15, "{replayed} ticks were replayed");
}

#[test]
fn however_long_the_run_only_the_oldest_events_are_forgotten() {
    let text = r#"(items: {"ore": ()}, recipes: {"dig": (ticks: 1, outputs: {"ore": 1}), "use": (ticks: 1, inputs: {"ore": 1})},
        stations: {"mine": (recipes: ["dig"]), "sink": (recipes: ["use"])}, map: Open(3, 1),
        placed: [(kind: "mine", at: (0, 0)), (kind: "sink", at: (2, 0))], belts: [(path: [(0, 0), (2, 0)])])"#;
    let mut history = History::with_budget(undercroft::scenario::from_text(text).unwrap().world, 140_000);
    let forgotten = |history: &History| history.branch().chronicle.forgotten_until(Default::default());
    for _ in 0..200 {
        run(&mut history, 192);
        assert!(forgotten(&history).is_none_or(|tick| tick + 600 < history.now()), "at {}", history.now());
    }
    assert!(forgotten(&history) > Some(30_000) && history.bytes() <= 140_000);
}

#[test]
fn a_cancelled_seek_goes_nowhere() {
    let mut history = mine();
    run(&mut history, 300);
    let (hash, progress) = (history.world().hash(), Progress::default());
    progress.cancel();
    assert_eq!(history.seek(50, &progress), Err(Cancelled));
    assert_eq!(history.world().hash(), hash);
}

#[test]
fn a_branch_has_the_events_of_a_run_that_never_went_another_way() {
    let play = |history: &mut History, command: Command| {
        history.apply(command).unwrap();
        run(history, 90);
    };
    let (mut direct, mut wandering) = (mine(), mine());
    let furnace = place(direct.world(), "furnace", 6, 6);
    play(&mut direct, furnace.clone());
    play(&mut wandering, furnace);
    run(&mut wandering, 200);
    seek(&mut wandering, 10);
    run(&mut wandering, 80);
    play(&mut direct, switch_off("S1"));
    play(&mut wandering, switch_off("S1"));

    let events = |history: &History| -> Vec<_> {
        history.branch().chronicle.events(Query::default(), 0..=999).map(|it| (it.tick, it.event)).collect()
    };
    assert!(events(&direct).len() > 20);
    assert_eq!(events(&wandering), events(&direct));
    assert_eq!(wandering.branches().iter().map(|it| it.end).collect::<Vec<_>>(), [290, 180]);

    wandering.delete(BranchId::default());
    wandering.delete(wandering.branch().id);
    seek(&mut wandering, 5);
    assert_eq!((wandering.branches().len(), wandering.now()), (1, 5));
}
