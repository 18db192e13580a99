//! The acceptance cases and bundled scenarios, and the trial that judges them.

use undercroft::analysis::Verdict::{self, Failed, Held, Undecided};

use super::{advanced, every_scenario, load};

#[test]
fn every_case_and_bundled_scenario_meets_its_expectations() {
    let trials: Vec<_> = every_scenario().map(|(origin, scenario)| (origin, scenario.test())).collect();
    let failed =
        trials.iter().filter(|(_, trial)| trial.with(Held).count() < trial.outcomes.len() || !trial.passed());
    let report: Vec<_> = failed.map(|(origin, trial)| format!("{origin}\n{trial}")).collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
    assert!(trials.len() > 44, "the cases were not found");
}

/// A drill that yields at ticks 5, 10 and 15, judged from tick `start` on.
fn judge(expectation: &str, start: u64) -> (Verdict, u64) {
    let scenario = load(&format!(
        r#"(
            items: {{"ore": ()}},
            recipes: {{"dig": (ticks: 5, outputs: {{"ore": 1}})}},
            stations: {{"drill": (recipes: ["dig"], output_cap: {{"ore": 3}})}},
            map: Open(1, 1),
            placed: [(kind: "drill", at: (0, 0))],
            expect: [{expectation}],
        )"#
    ));
    let trial = advanced(scenario, start).test();
    assert_eq!(trial.passed(), trial.outcomes[0].verdict != Failed);
    (trial.outcomes[0].verdict, trial.tick)
}

#[test]
fn each_kind_of_expectation_is_settled_at_the_right_tick() {
    for (expectation, outcome) in [
        (r#"At(0, "tick == 0")"#, (Held, 0)),
        (r#"At(9, "stock(ore) == 1")"#, (Held, 9)),
        (r#"At(10, "stock(ore) == 1")"#, (Failed, 10)),
        (r#"By(10, "stock(ore) == 2")"#, (Held, 10)),
        (r#"By(99, "stock(ore) == 2")"#, (Held, 10)),
        (r#"By(9, "stock(ore) == 2")"#, (Failed, 9)),
        (r#"Always(9, "stock(ore) < 2")"#, (Held, 9)),
        (r#"Always(99, "stock(ore) < 2")"#, (Failed, 10)),
        (r#"Always(99, "tick > 0")"#, (Failed, 0)),
        (r#"Over(5, 15, "produced(ore) == 2 and stock(ore) == 3 and tick == 15")"#, (Held, 15)),
        (r#"Over(4, 15, "produced(ore) == 2")"#, (Failed, 15)),
        (r#"Over(5, 5, "produced(ore) == 0")"#, (Held, 5)),
        (r#"At(3, "produced(ore) / produced(ore) != 2")"#, (Failed, 3)),
    ] {
        assert_eq!(judge(expectation, 0), outcome, "{expectation}");
    }
}

#[test]
fn a_world_that_has_run_is_not_judged_on_its_past() {
    for (expectation, verdict) in [
        (r#"At(5, "stock(ore) == 1")"#, Undecided),
        (r#"By(20, "stock(ore) == 0")"#, Undecided),
        (r#"Over(0, 20, "produced(ore) == 3")"#, Undecided),
        (r#"Over(7, 20, "produced(ore) == 2")"#, Held),
        (r#"Always(20, "stock(ore) < 3")"#, Failed),
    ] {
        assert_eq!(judge(expectation, 7).0, verdict, "{expectation}");
    }
}
