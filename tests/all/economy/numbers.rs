use undercroft::scenario;
use undercroft::world::MAX_CYCLES_PER_TICK;

use super::{after, check, load, refuse, story};

#[test]
fn inputs_are_paid_in_advance_and_products_in_arrears() {
    check(
        r#"items: {"coal": (), "gem": ()},
        recipes: {"sift": (ticks: 1, inputs: {"coal": 0.4}, outputs: {"gem": "2/3"})},
        stations: {"sieve": (recipes: ["sift"], input_cap: {"coal": 4}, output_cap: {"gem": 9})},
        placed: [(kind: "sieve", at: (0, 0))], stock: [(item: "coal", count: 4, into: "S1")],
        expect: [
            At(1, "consumed(coal) == 1 and produced(gem) == 0"),
            At(20, "cycles(sieve) == 10 and produced(gem) == 6 and starved(sieve) == 1"),
        ]"#,
    );
}

#[test]
fn times_and_upkeep_carry_over_from_one_recipe_to_another() {
    check(
        r#"items: {"oil": ()},
        recipes: {"a": (ticks: "4/3"), "b": (ticks: "1/7")},
        stations: {"mill": (recipes: ["a", "b"], upkeep: {"oil": 0.1}, input_cap: {"oil": 9})},
        placed: [(kind: "mill", at: (0, 0))], stock: [(item: "oil", count: 9, into: "S1")],
        expect: [At(31, "cycles(mill) == 42 and consumed(oil) == 5")]"#,
    );
}

#[test]
fn a_cycle_shorter_than_a_tick_keeps_several_belts_full() {
    check(
        r#"items: {"ore": ()},
        recipes: {"dig": (ticks: 1, outputs: {"ore": 1}), "melt": (ticks: 0.2, inputs: {"ore": 1})},
        stations: {"drill": (recipes: ["dig"], size: (1, 3), speed: 2.5), "pot": (recipes: ["melt"], size: (1, 3))},
        placed: [(kind: "drill", at: (0, 0)), (kind: "pot", at: (4, 0))],
        belts: [(path: [(0, 0), (4, 0)]), (path: [(0, 1), (4, 1)]), (path: [(0, 2), (4, 2)])],
        expect: [Over(20, 60, "consumed(ore) == 100")]"#,
    );
}

#[test]
fn the_speeds_of_worker_and_station_multiply() {
    for (speed, cycles) in [("1.5", 60), ("60", 2400)] {
        check(&format!(
            r#"recipes: {{"ring": (ticks: 2)}}, stations: {{"bell": (recipes: ["ring"], stand: (0, 0), speed: 2)}},
            placed: [(kind: "bell", at: (0, 0))], colonists: [(at: (0, 0), speed: {speed})],
            expect: [At(40, "cycles(bell) == {cycles}")]"#
        ));
    }
}

#[test]
fn the_most_awkward_numbers_neither_overflow_nor_hang() {
    let world = after(
        3,
        r#"items: {"dust": (), "power": (pooled: true)},
        recipes: {
            "blink": (ticks: 1e-18, outputs: {"power": 1e12}),
            "wait": (ticks: 1e12, jitter: 1e12),
            "odd": (ticks: 0.12345678901234567, jitter: 0.0123456789012, chances: {"power": 1e-9}),
            "even": (ticks: "1000000007/9000000000000000041", outputs: {"dust": 1e-18}),
        },
        stations: {
            "fast": (recipes: ["blink"], speed: 1e9),
            "slow": (recipes: ["wait"], speed: 1e-18),
            "mixed": (recipes: ["odd", "even"], speed: 0.98765432109877),
        },
        placed: [(kind: "fast", at: (0, 0)), (kind: "slow", at: (1, 0)), (kind: "mixed", at: (2, 0))]"#,
    );
    assert_eq!(world.check(), Ok(()));
    let cycles: Vec<_> = world.state().stations.values().map(|it| it.record.cycles).collect();
    assert_eq!(cycles[..2], [3 * MAX_CYCLES_PER_TICK, 0]);
    assert!((44..=50).contains(&cycles[2]), "{cycles:?}");
}

const LUCKY: &str = r#"items: {"gem": (pooled: true), "dust": (pooled: true)},
    recipes: {"sift": (ticks: 4, jitter: 2, chances: {"gem": 250, "dust": 12.5})},
    stations: {"sieve": (recipes: ["sift"])},"#;

#[test]
fn luck_comes_from_the_seed_and_is_each_stations_own() {
    let luck = |seed: u64, others: &str| {
        let world =
            after(2000, &format!(r#"{LUCKY} seed: {seed}, placed: [(kind: "sieve", at: (0, 0)), {others}]"#));
        let made = world.state().counters.items.values().map(|flow| flow.produced);
        world.state().stations.values().map(|it| it.record.cycles).chain(made).collect::<Vec<_>>()
    };
    let (alone, together) = (luck(1, ""), luck(1, r#"(kind: "sieve", at: (1, 0))"#));
    assert!(
        alone[0].abs_diff(500) < 25 && alone[1].abs_diff(alone[0] * 5 / 2) < 35 && alone[2].abs_diff(62) < 22
    );
    assert!(together[0] == alone[0] && together[1] != alone[0], "{together:?}");
    assert_ne!(luck(2, ""), alone);
    // A released scenario must run the same in every later version.
    assert_eq!(alone, [498, 1239, 53]);
}

#[test]
fn the_usual_output_cap_is_the_luckiest_cycle() {
    let world = after(
        0,
        r#"items: {"gem": ()}, recipes: {"sift": (ticks: 1, outputs: {"gem": 1.5}, chances: {"gem": 110})},
        stations: {"sieve": (recipes: ["sift"])}, placed: [(kind: "sieve", at: (0, 0))]"#,
    );
    assert_eq!(world.state().stations.values().next().unwrap().caps.outputs[0].count, 4);
}

#[test]
fn a_worker_carries_off_only_what_the_cycle_yields() {
    check(
        r#"items: {"gem": ()}, recipes: {"pan": (ticks: 2, outputs: {"gem": 0.25})},
        stations: {"creek": (recipes: ["pan"], stand: (0, 1))},
        placed: [(kind: "creek", at: (4, 0), cycles: 8)], colonists: [(at: (4, 1))],
        expect: [At(6, "cycles(creek) == 3 and walked == 0"), At(60, "stock(gem) == 2 and stock(gem, creek) == 0")]"#,
    );
}

#[test]
fn a_deposit_takes_no_more_than_it_can_use_and_exports_what_is_left() {
    let fields = r#"items: {"pick": (), "ore": ()},
        recipes: {"dig": (ticks: 20, inputs: {"pick": 1}, outputs: {"ore": 1}), "melt": (ticks: 1, inputs: {"ore": 1})},
        stations: {"seam": (recipes: ["dig"]), "pot": (recipes: ["melt"])},
        placed: [(kind: "seam", at: (0, 0), cycles: 2, name: "s"), (kind: "pot", at: (3, 0), name: "p")],
        belts: [(path: [(0, 0), (3, 0)])], stock: [(item: "pick", count: 4, at: (0, 3))], colonists: [(at: (0, 2))],
        expect: [At(90, "cycles(s) == 2 and standby(s) == 1 and hauls == 2 and cause(p, depleted, s)")]"#;
    check(fields);
    let (chain, fixes) = story(&after(90, fields), "p");
    assert_eq!(chain.last().unwrap(), "s is used up");
    assert!(fixes[0].starts_with("Place a new seam"), "{fixes:?}");

    let halfway = scenario::Scenario { world: after(35, fields), ..load(fields) };
    assert!(scenario::to_text(&halfway).unwrap().contains("cycles: 1"));
}

#[test]
fn a_machine_skips_a_blocked_recipe_but_not_one_whose_belt_keeps_up() {
    let smelter = r#"items: {"iron": (), "gold": (), "heat": (pooled: true, cap: 2)},
        recipes: {
            "iron": (ticks: 1, outputs: {"iron": 1}), "gold": (ticks: 1, outputs: {"gold": 1}),
            "idle": (ticks: 1, outputs: {"heat": 1}), "use": (ticks: 1, inputs: {"iron": 1}),
        },
        stations: {"smelter": (recipes: ["iron", "iron", "gold", "idle"], output_cap: {"gold": 5}), "sink": (recipes: ["use"])},
        placed: [(kind: "smelter", at: (0, 0)), (kind: "sink", at: (3, 0))],"#;
    check(&format!(
        r#"{smelter} belts: [(path: [(0, 0), (3, 0)], filter: ["iron"])],
        expect: [At(8, "produced(iron) == 4 and produced(gold) == 2"), Over(20, 40, "produced(iron) == 20")]"#
    ));
    check(&format!(
        r#"{smelter} expect: [At(9, "stock(gold) == 5 and stock(heat) == 2 and blocked(smelter) == 1")]"#
    ));
}

#[test]
fn numbers_that_mean_nothing_are_refused() {
    refuse(r#"recipes: {"a": (ticks: 2, jitter: 2.5)}"#, "must be from 0 to 2, not 2.5");
    refuse(r#"stations: {"a": (speed: 0)}"#, "a speed must be above 0");
    refuse(r#"colonists: [(at: (0, 0), speed: -1)]"#, "above 0, found -1");
    refuse(r#"recipes: {"a": (ticks: "1/0")}"#, "expected a number such as");
}

#[test]
fn a_fractional_hour_or_wait_ends_at_the_first_tick_that_is_not_too_soon() {
    // An hour is 25 ticks, so half past six is 162.5 and a third past one is 33.3.
    check(
        r#"needs: {"tea": (hours: [6.5], fatal_after: 9.5), "nap": (hours: ["4/3"]), "late": (hours: [23.99])},
        colonists: [(at: (0, 0))], policy: (patience: 0.5),
        expect: [
            At(0, "needing(late) == 1"),
            At(33, "needing(nap) == 0"), At(34, "needing(nap) == 1"),
            At(162, "needing(tea) == 0"), At(163, "needing(tea) == 1"),
            At(172, "died == 0"), At(173, "died == 1"),
        ]"#,
    );
}
