use undercroft::base::JobId;
use undercroft::history::{History, Progress};
use undercroft::sim::Verdict;
use undercroft::world::{Assign, Blocker};

use super::world;
use crate::chaos::{Chaos, seeds};

fn verdicts(history: &History, job: JobId) -> Vec<Verdict> {
    let row = &history.world().state().jobs[job];
    let moment = history.branch().world_before(job, row, &Progress::default()).unwrap().unwrap();
    let mut candidates = moment.candidates(row, 9);
    candidates.sort_by_key(|candidate| candidate.colonist);
    candidates.into_iter().map(|candidate| candidate.verdict).collect()
}

#[test]
fn each_rival_is_told_the_rule_that_it_lost_by() {
    let crowd = r#"map: Drawn(["............#.", "............#."]), policy: (reach: 8), colonists: [
        (at: (2, 1), count: 2), (at: (5, 1)), (at: (1, 1), priorities: {"pit": -1}),
        (at: (1, 1), never: ["pit"]), (at: (11, 1)), (at: (13, 1)),
    ]"#;
    for (pit, ticks) in [
        (r#"placed: [(kind: "pit", at: (0, 0))]"#, 1),
        (r#"script: [(7, Place(kind: "pit", at: (0, 0)))]"#, 8),
    ] {
        let mut history = History::new(world(&format!("{crowd}, {pit}")));
        (0..ticks).for_each(|_| history.step());
        let expected = [
            Verdict::Chosen,
            Verdict::Younger,
            Verdict::FartherAway,
            Verdict::LowerPriority,
            Verdict::Unwilling,
            Verdict::Unable(Blocker::OutOfReach { until: ticks + 59 }),
            Verdict::Unable(Blocker::CutOff),
        ];
        assert_eq!(verdicts(&history, "J1".parse().unwrap()), expected);
    }
}

#[test]
fn on_random_worlds_the_one_chosen_has_the_best_bid() {
    let mut judged = 0;
    // In the last two, a haul tops up another tile than it was won on, and an item answers two asks.
    for seed in seeds(40).chain([56, 104]) {
        let mut chaos = Chaos::new(seed);
        let mut history = History::new(chaos.world());
        for _ in 0..60 {
            history.step();
            let policy = history.world().state().policy.assign;
            history.apply(chaos.command(history.world())).ok();
            for (id, _) in history.world().state().jobs.iter().filter(|(_, job)| job.began == history.now()) {
                let verdicts = verdicts(&history, id);
                assert!(verdicts.contains(&Verdict::Chosen), "seed {seed}, {id}: {verdicts:?}");
                // The least walk in all may pass over the best bid for one job.
                let is_greedy = [policy, history.world().state().policy.assign] == [Assign::Nearest; 2];
                assert!(
                    !is_greedy || !verdicts.contains(&Verdict::Elsewhere),
                    "seed {seed}, {id}: {verdicts:?}"
                );
                judged += 1;
            }
        }
    }
    assert!(judged > 100, "only {judged} jobs were judged");
}
