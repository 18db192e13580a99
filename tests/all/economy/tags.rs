use super::{after, check, refuse, story};

const LARDER: &str = r#"items: {
    "fish": (tags: ["food"]), "meat": (tags: ["food"]), "oil": (tags: ["food", "fuel"]), "coal": (tags: ["fuel"]),
},"#;

fn kitchen(inputs: &str, stock: &[(&str, u32)], expect: &str) -> String {
    let stock = stock
        .iter()
        .zip(0..)
        .map(|((item, count), x)| format!(r#"(item: "{item}", count: {count}, onto: ({}, 2)),"#, 3 * x + 1));
    format!(
        r#"{LARDER} recipes: {{"cook": (ticks: 3, inputs: {{{inputs}}})}}, stations: {{"pot": (recipes: ["cook"])}},
        placed: [(kind: "pot", at: (0, 0))], colonists: [(at: (0, 2))], stock: [{}], expect: [At(150, "{expect}")]"#,
        stock.collect::<String>()
    )
}

#[test]
fn an_item_asked_for_by_name_keeps_its_place_from_others_with_its_tag() {
    let inputs = r#""food": 2, "fish": 1"#;
    check(&kitchen(inputs, &[("meat", 5), ("fish", 1)], "cycles(pot) == 1 and stock(meat, pot) == 2"));
    check(&kitchen(inputs, &[("fish", 6)], "cycles(pot) == 2 and consumed(food) == 6"));
    check(&kitchen(inputs, &[("meat", 5)], "stock(food, pot) == 2 and cause(pot, no_source, fish)"));
}

#[test]
fn an_item_with_two_tags_serves_as_whichever_is_lacking() {
    for other in ["fish", "coal"] {
        check(&kitchen(r#""food": 1, "fuel": 1"#, &[("oil", 1), (other, 1)], "cycles(pot) == 1"));
    }
    check(&kitchen(r#""food": 1, "fuel": 1"#, &[("oil", 1)], "cycles(pot) == 0"));
}

#[test]
fn a_tag_stands_in_filters_zones_caps_and_slots() {
    check(&format!(
        r#"{LARDER}
        recipes: {{
            "hunt": (ticks: 1, outputs: {{"fish": 1, "meat": 1, "coal": 1}}),
            "cook": (ticks: 999, inputs: {{"food": 1}}),
        }},
        stations: {{
            "camp": (recipes: ["hunt"], output_cap: {{"food": 4, "fuel": 4}}),
            "pot": (recipes: ["cook"], input_cap: {{"food": 3}}, slots: {{"food": (0, 1)}}),
        }},
        placed: [(kind: "camp", at: (0, 0), cycles: 4), (kind: "pot", at: (2, 0))],
        belts: [(path: [(0, 0), (2, 0)], filter: ["food"])],
        zones: [(name: "larder", from: (5, 3), to: (6, 3), stack: 9, accepts: ["food"])],
        script: [(20, Spawn(at: (1, 2)))],
        expect: [At(99, "stock(food, pot) == 4 and stock(food, larder) == 3 and stock(fuel, camp) == 4")]"#
    ));
}

#[test]
fn two_belts_do_not_both_fill_a_tags_last_place() {
    check(&format!(
        r#"{LARDER}
        recipes: {{
            "net": (ticks: 1, outputs: {{"fish": 1}}), "hunt": (ticks: 1, outputs: {{"meat": 1}}),
            "cook": (ticks: 4, inputs: {{"food": 1}}),
        }},
        stations: {{"boat": (recipes: ["net"]), "camp": (recipes: ["hunt"]), "pot": (recipes: ["cook"])}},
        placed: [(kind: "boat", at: (0, 0)), (kind: "pot", at: (3, 0)), (kind: "camp", at: (6, 0))],
        belts: [(path: [(0, 0), (3, 0)]), (path: [(6, 0), (3, 0)])],
        expect: [Over(20, 60, "consumed(fish) == 5 and consumed(meat) == 5")]"#
    ));
}

#[test]
fn a_chain_names_the_tag_and_its_fix_an_item() {
    let (chain, fixes) = story(&after(1, &kitchen(r#""food": 2"#, &[], "tick")), "S1");
    assert_eq!(chain, ["S1 needs 2 food", "food is made by nothing that is placed, and none is free"]);
    assert_eq!(fixes, ["Give 20 fish"]);
}

#[test]
fn a_tag_is_refused_where_it_would_leave_the_item_open() {
    refuse(&format!(r#"{LARDER} recipes: {{"a": (ticks: 1, outputs: {{"food": 1}})}}"#), "such as `fish`");
    refuse(&format!(r#"{LARDER} stock: [(item: "fuel", at: (0, 0))]"#), "`fuel` is a tag");
    refuse(r#"items: {"fuel": (), "coal": (tags: ["fuel"])}"#, "`fuel` is an item");
}

#[test]
fn a_cap_for_an_item_that_is_below_that_of_its_tag_is_refused() {
    refuse(
        r#"items: {"fish": (tags: ["food"])}, recipes: {"feast": (ticks: 1, inputs: {"food": 2})},
        stations: {"tavern": (recipes: ["feast"], input_cap: {"fish": 1})}"#,
        "its cap can't be below that of `food`",
    );
}
