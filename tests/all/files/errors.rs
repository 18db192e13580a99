//! Each fault of a scenario is reported with its cause, and marked where it is written.

use undercroft::scenario;

use super::{SHOP, assert_says, load};

const SOUND: [&str; 9] = [
    r#"items: {"iron": (), "axe": ()}"#,
    r#"needs: {"sleep": (hours: [22])}"#,
    r#"recipes: {"forge": (ticks: 6, inputs: {"iron": 1}), "rest": (ticks: 9, satisfies: "sleep")}"#,
    r#"stations: {"bench": (recipes: ["forge"])}"#,
    r#"room_kinds: {"smithy": ()}"#,
    r#"map: Drawn(["....#..", "....+.."])"#,
    r#"rooms: [(at: (0, 0), name: "hall")]"#,
    r#"placed: [(kind: "bench", at: (0, 0), name: "first")]"#,
    r#"colonists: [(at: (1, 1), name: "Ada", groups: ["smiths"])]"#,
];

/// A sound scenario with this field put in as its last line.
fn with(field: &str) -> String {
    let name = |field: &str| field.split(':').next().unwrap().to_owned();
    let others: Vec<_> = SOUND.into_iter().filter(|other| name(other) != name(field)).collect();
    format!("(\n{},\n{field})", others.join(",\n"))
}

/// `«` stands where the mark must begin.
#[track_caller]
fn check(faults: &[(&str, &str)]) {
    for (field, message) in faults {
        let text = with(&field.replace('«', ""));
        let error = scenario::from_text(&text).err().unwrap_or_else(|| panic!("`{field}` was accepted"));
        assert_says(error.message(), message);
        let column = field.chars().position(|c| c == '«').unwrap() + 1;
        assert_says(error, &format!("scenario.ron:{}:{column}\n", text.lines().count()));
    }
}

#[test]
fn the_report_shows_file_line_cause_and_near_name() {
    let error = scenario::from_text(&SHOP.replace(r#"{"iron": 1"#, r#"{"irno": 1"#)).err().unwrap();
    let report = r#"error: unknown item `irno`; did you mean `iron`?
 --> scenario.ron:5:45
  |
5 |     recipes: {"forge": (ticks: 60, inputs: {"irno": 1, "wood": 1}, outputs: {"axe": 1})},
  |                                             ^^^^^^^^^"#;
    assert_eq!((error.to_string().as_str(), error.line()), (report, Some(5)));
}

#[test]
#[rustfmt::skip]
fn every_kind_of_unknown_name_gets_a_near_one() {
    check(&[
        ("«colonits: []", "unknown field `colonits`; did you mean `colonists`?"),
        (r#"recipes: {"forge": (ticks: 1, «satisfies: "slepe")}"#, "`sleep`?"),
        (r#"stations: {"bench": (recipes: ["forge", «"froge"])}"#, "`forge`?"),
        (r#"stations: {"bench": (rooms: Some([«"smity"]))}"#, "`smithy`?"),
        (r#"stations: {"bench": (slots: {«"Iron": (0, 1)})}"#, "`iron`?"),
        (r#"stations: {"bench": (output_cap: {«"ax": 1})}"#, "`axe`?"),
        (r#"map: Generated(«kind: "ofgrid")"#, "`offgrid`?"),
        ("map: «Opne(3, 3)", "`Open`?"),
        (r#"rooms: [(at: (0, 0), «kind: "smith")]"#, "`smithy`?"),
        (r#"doors: [(at: (4, 1), allow: ["Ada", «"smith"])]"#, "`smiths`?"),
        (r#"placed: [(«kind: "bnech", at: (0, 0))]"#, "`bench`?"),
        (r#"belts: [(path: [(1, 0), (3, 0)], filter: [«"irn"])]"#, "`iron`?"),
        (r#"zones: [(from: (1, 0), to: (1, 0), accepts: [«"irn"])]"#, "`iron`?"),
        (r#"routes: [(from: "hall", «to: "hal")]"#, "unknown room `hal`; did you mean `hall`?"),
        (r#"stock: [(item: "iron", «into: "frist")]"#, "`first`?"),
        (r#"colonists: [(at: (1, 1), never: [«"hual"])]"#, "`haul`?"),
        (r#"colonists: [(at: (1, 1), priorities: {«"bnch": 1})]"#, "`bench`?"),
        ("script: [(1, «Dgi(at: (4, 0)))]", "`Dig`?"),
        (r#"script: [(1, Place(kind: "bench", at: (1, 0), «nmae: "b"))]"#, "`name`?"),
        (r#"script: [(1, Dig(at: (4, 0))), (1, Dismiss(«colonist: "Aad"))]"#, "`Ada`?"),
        (r#"script: [(1, Switch(«station: "frst", on: false))]"#, "`first`?"),
        (r#"script: [(1, RemoveBelt(«belt: "B1"))]"#, "unknown belt `B1`"),
        (r#"expect: [At(1, "1 < produced(«irno)")]"#, "`iron`?"),
        (r#"expect: [Over(1, 2, "done(Ada) + done(«Ado)")]"#, "`Ada`?"),
        (r#"expect: [By(1, "time(bench, «starvd)")]"#, "`starved`?"),
        (r#"expect: [By(1, "stock(iron, «hal)")]"#, "`hall`?"),
        (r#"expect: [By(1, "cycles(«S2)")]"#, "unknown station or station kind `S2`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn values_that_make_no_world_are_refused() {
    check(&[
        (r#"items: {"é": (), "«é": ()}"#, "`é` is given twice"),
        ("seed:«\u{a0}1", "invisible character U+00A0"),
        ("doors: [(at: (4«.5, 1))]", "whole number"),
        (r#"seed: 1, «seed: 2"#, "`seed` is given twice"),
        (r#"items: {«"a, b": ()}"#, "can't have commas or parentheses"),
        (r#"items: {"iron": («color: "red")}"#, "#rrggbb"),
        (r#"needs: {"sleep": (hours: [6, «24])}"#, "from 0 to 23"),
        (r#"recipes: {«"forge": ()}"#, "`forge` takes no time"),
        (r#"recipes: {"forge": («ticks: 0)}"#, "takes no time"),
        (r#"recipes: {"forge": (ticks: 1, «seconds: 1)}"#, "not both"),
        (r#"recipes: {"forge": (ticks: 1, inputs: {«"iron": 0})}"#, "above 0"),
        (r#"stations: {"bench": (recipes: [«"rest"])}"#, "must have a `stand`"),
        (r#"stations: {"bench": («size: (0, 1))}"#, "from 1 to 4096"),
        ("clock: («ticks_per_day: 0)", "from 1 to"),
        ("«version: 2, novelty: 1", "needs a newer Undercroft"),
        (r#"map: Drawn(["...", "«.."])"#, "this row has 2 tiles"),
        (r#"map: Drawn(["...", ".«é."])"#, "`é` at (1, 1) is not a tile"),
        ("rooms: [(at: (0, 0)), «(at: (1, 0))]", "listed twice"),
        ("doors: [(«at: (4, 0))]", "no door, `+`, at (4, 0)"),
        (r#"placed: [«(kind: "bench", at: (4, 0))]"#, "(4, 0) is a wall"),
        ("belts: [«(path: [(1, 0), (6, 0)])]", "(4, 0)"),
        (r#"stock: [«(item: "iron")]"#, "just one of"),
        (r#"expect: [«Over(9, 1, "1")]"#, "ends before it begins"),
        (r#"script: [(1, «Place(kind: "bench", at: (1, 0), on: false))]"#, "needs a `name`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_limit_is_named() {
    check(&[
        ("«map: Open(4097, 1)", "4,096 tiles a side"),
        ("«map: Open(9999999999, 9999999999)", "4,096 tiles a side"),
        (r#"map: Generated(kind: "offgrid", «size: (70000, 50))"#, "4,096 tiles a side"),
        ("colonists: [(at: (1, 1), count: 200000), «(at: (1, 1))]", "200,000 colonists"),
        ("script: [(1, Spawn(at: (1, 1), «count: 99999999999))]", "200,000 colonists"),
        (r#"stock: [(item: "iron", «count: 5000001, at: (1, 1))]"#, "5,000,000 items"),
    ]);
}

#[test]
fn a_default_may_be_written_out() {
    let plain = load(&with("seed: 1")).world.hash();
    for field in [
        "policy: (flow: Push, assign: Nearest, reach: 40, patience: 60, targets: {}), goal: (), version: 1",
        r#"items: {"iron": (tags: [], pooled: false, cap: None), "axe": ()}"#,
        r#"stations: {"bench": (recipes: ["forge"], speed: 1, build_ticks: 0, cost: {}, size: Some((1, 1)))}"#,
        r#"colonists: [(at: (1, 1), name: "Ada", groups: ["smiths"], speed: 1.0, carry: 1, count: 1)]"#,
    ] {
        assert_eq!(load(&with(field)).world.hash(), plain, "{field}");
    }
}

#[test]
fn what_a_script_creates_may_be_named_anywhere() {
    let scenario = load(&with(
        r#"doors: [(at: (4, 1), allow: ["Bo", "guests", "C2"])],
        script: [
            (9, Switch(station: "late", on: true)),
            (5, Place(kind: "bench", at: (2, 0), name: "late", on: false, priority: 3)),
            (5, Spawn(at: (1, 1), name: "Bo", groups: ["guests"])),
            (5, Zone(from: (6, 0), to: (6, 1), name: "rack")),
        ],
        expect: [At(8, "standby(late) == 1"), At(9, "starved(S2) + done(Bo) + stock(axe, rack) + refused == 1")]"#,
    ));
    assert_eq!(scenario.test().to_string(), "");
}

#[test]
fn a_file_cut_or_spoilt_anywhere_is_an_error_and_no_panic() {
    let text = SHOP.replace("Ada", "Zoë");
    for (at, _) in text.trim_end().char_indices() {
        assert_says(scenario::from_text(&text[..at]).err().unwrap(), "scenario.ron");
        for stray in ["é", "\"", "(", "9", "\n-"] {
            let spoilt = scenario::from_text(&[&text[..at], stray, &text[at..]].concat());
            spoilt.err().into_iter().for_each(|error| assert_says(error, "scenario.ron"));
        }
    }
}

#[test]
fn endless_nesting_is_refused_in_plain_words() {
    let text = format!("(script: [(1, {}", "Then(".repeat(10_000));
    assert_eq!(scenario::from_text(&text).err().unwrap().message(), "brackets nest too deeply here");
}
