use undercroft::scenario;
use undercroft::world::Event;

use super::{after, check, load, refuse, story};

const GRID: &str = r#"items: {"power": (pooled: true, cap: 10), "money": (pooled: true)},
    recipes: {
        "spin": (ticks: 1, outputs: {"power": 1}), "pedal": (ticks: 3, outputs: {"power": 4}),
        "mint": (ticks: 2, outputs: {"money": 1}), "tick": (ticks: 1), "toil": (ticks: 20),
    },
    stations: {
        "dynamo": (recipes: ["spin"]), "mint": (recipes: ["mint"]), "wheel": (recipes: ["pedal"], stand: (0, 0)),
        "lamp": (recipes: ["tick"], upkeep: {"power": 1}), "forge": (recipes: ["tick"], upkeep: {"power": 9}),
        "shop": (recipes: ["tick"], upkeep: {"power": 2, "money": 2}), "tax": (recipes: ["tick"], upkeep: {"money": 1}),
        "titan": (recipes: ["tick"], upkeep: {"power": 11}),
        "lathe": (recipes: ["toil"], stand: (0, 0), upkeep: {"power": 4}),
        "kiln": (recipes: ["toil", "tick"], upkeep: {"power": 4}),
    },"#;

/// The first stands at (0, 0), the next at (1, 0), and so on.
fn grid(kinds: &[&str], rest: &str) -> String {
    let placed = kinds.iter().zip(0..).map(|(kind, x)| format!(r#"(kind: "{kind}", at: ({x}, 0)),"#));
    format!("{GRID} placed: [{}], {rest}", placed.collect::<String>())
}

#[test]
fn small_takers_do_not_starve_a_large_one() {
    let expect = r#"expect: [At(220, "cycles(forge) >= 18 and cycles(S1) >= 18 and cycles(S2) >= 18")]"#;
    check(&grid(&["lamp", "lamp", "dynamo", "forge"], expect));
}

#[test]
fn one_that_can_never_be_served_holds_nobody_up() {
    let stock =
        r#"stock: [(item: "power", count: 5)], expect: [At(5, "cycles(lamp) == 5 and starved(forge) == 1")]"#;
    check(&grid(&["forge", "lamp"], stock));
    let expect = r#"expect: [At(50, "cycles(lamp) == 49 and cause(titan, no_room, power) and cause(shop, no_source, money)")]"#;
    check(&grid(&["titan", "shop", "dynamo", "lamp"], expect));
}

#[test]
fn one_that_needs_two_scarce_things_gets_its_turn_at_both() {
    let expect = r#"expect: [At(200, "cycles(shop) >= 30 and cycles(lamp) >= 30 and cycles(tax) >= 30")]"#;
    check(&grid(&["lamp", "tax", "shop", "dynamo", "mint"], expect));
}

#[test]
fn a_share_waits_for_the_worker_and_only_if_there_is_one() {
    let stock = r#"stock: [(item: "power", count: 5)],"#;
    let worker = r#"colonists: [(at: (8, 4))], expect: [At(60, "cycles(lathe) == 1 and cycles(lamp) == 1")]"#;
    check(&grid(&["lathe", "lamp"], &format!("{stock} {worker}")));
    check(&grid(&["lathe", "lamp"], &format!(r#"{stock} expect: [At(9, "cycles(lamp) == 5")]"#)));
}

#[test]
fn workers_never_overfill_a_store() {
    let rest = r#"colonists: [(at: (0, 0), count: 3)],
        expect: [Always(30, "stock(power) <= 10"), At(30, "stock(power) == 8 and blocked(wheel) == 3")]"#;
    check(&grid(&["wheel"; 3], rest));
}

#[test]
fn a_stopped_cycle_gives_back_what_it_took() {
    for command in
        ["Remove(at: (0, 0))", r#"SetRecipe(station: "kiln", recipe: "tick")"#, r#"Dismiss(colonist: "C1")"#]
    {
        let kind = if command.starts_with("Dismiss") { "lathe" } else { "kiln" };
        check(&grid(
            &[kind, "lamp"],
            &format!(
                r#"stock: [(item: "power", count: 4)], colonists: [(at: (0, 0))], script: [(5, {command})],
                expect: [At(4, "stock(power, S1) == 4"), At(15, "consumed(power) == 4 and stock(power) == 0")]"#
            ),
        ));
    }
}

#[test]
fn a_pool_takes_no_ids_and_survives_an_export() {
    let fields = grid(&["tax"], r#"stock: [(item: "money", count: 9000000000000)]"#);
    let world = after(3, &fields);
    assert_eq!(world.state().counters.items_ever, 0);
    let text = scenario::to_text(&scenario::Scenario { world, ..load(&fields) }).unwrap();
    assert!(text.contains("count: 8999999999997"), "{text}");
    refuse(&format!(r#"{GRID} stock: [(item: "power", count: 11)]"#), "room for 10 more, not 11");
    refuse(r#"items: {"ore": (cap: 5)}"#, "only a pooled item has a `cap`");
}

#[test]
fn a_rise_in_the_store_changes_only_the_station_whose_turn_it_is() {
    let mut world = after(20, &grid(&["dynamo", "lamp", "lamp", "lamp", "lamp", "lamp", "lamp"], ""));
    world.keep_full_journal(true);
    world.step();
    let count = |is: fn(&&Event) -> bool| world.journal().latest().iter().filter(is).count();
    assert_eq!(
        (count(|it| matches!(it, Event::State { .. })), count(|it| matches!(it, Event::Pooled { .. }))),
        (2, 2)
    );
}

#[test]
fn chains_pass_through_the_store() {
    let (chain, fixes) = story(&after(5, &grid(&["forge", "dynamo"], "")), "S1");
    let store = "power is in short supply: its store holds 5 of 10";
    assert_eq!(chain, ["S1 needs 9 power from the store", store, "S2 is at work, and can go no faster"]);
    assert!(fixes[0].starts_with("Place a new dynamo"), "{fixes:?}");

    let (chain, fixes) = story(&after(1, &grid(&["lamp"], "")), "S1");
    assert_eq!(chain[1], "power is made by nothing that is placed, and its store holds 0 of 10");
    assert_eq!(fixes.last().unwrap(), "Give 10 power");

    let (chain, _) = story(&after(20, &grid(&["dynamo"], "")), "S1");
    assert_eq!(
        chain,
        ["S1 has no room for power in the store", "power has nowhere to go: nothing takes it away"]
    );
}

#[test]
fn a_tag_stands_for_the_one_pooled_item_that_has_it() {
    let lamp = r#"recipes: {"glow": (ticks: 1, inputs: {"energy": 2, "power": 1})},
        stations: {"lamp": (recipes: ["glow"], upkeep: {"energy": 1})},"#;
    check(&format!(
        r#"items: {{"power": (pooled: true, tags: ["energy"])}}, {lamp}
        placed: [(kind: "lamp", at: (0, 0))], stock: [(item: "power", count: 9)],
        expect: [At(5, "cycles(lamp) == 2 and consumed(energy) == 8 and starved(lamp) == 1")]"#
    ));
    let shared = r#"items: {"power": (pooled: true, tags: ["energy"]), "coal": (tags: ["energy"])}"#;
    refuse(&format!("{shared}, {lamp}"), "shares the tag `energy`");
}
