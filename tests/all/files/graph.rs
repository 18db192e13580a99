//! `undercroft graph`

use super::{Folder, assert_says};

/// The ore would do for two furnaces.
const LINE: &str = r#"(
    items: {"ore": (), "bar": (), "nail": ()},
    recipes: {
        "dig": (ticks: 5, outputs: {"ore": 1}),
        "smelt": (ticks: 20, inputs: {"ore": 2}, outputs: {"bar": 1}),
        "sell": (ticks: 2, inputs: {"bar": 1}),
        "draw": (ticks: 9, inputs: {"bar": 1}, outputs: {"nail": 8}),
    },
    stations: {"drill": (recipes: ["dig"]), "furnace": (recipes: ["smelt"]), "stall": (recipes: ["sell", "draw"])},
    map: Open(7, 1),
    placed: [(kind: "drill", at: (0, 0)), (kind: "furnace", at: (3, 0)), (kind: "stall", at: (6, 0), recipe: "sell")],
    belts: [(path: [(0, 0), (3, 0)]), (path: [(3, 0), (6, 0)])],
)"#;

fn graph(text: &str, flags: &str) -> String {
    let ran = Folder::with(&[("it.ron", text)]).run(&format!("graph it.ron {flags}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_run_and_the_solver_mark_the_same_bottleneck() {
    let (ideal, run) = (graph(LINE, "--format dot"), graph(LINE, "--format dot --ticks 6000"));
    for (text, parts) in [
        (&ideal, [r"smelt\n1 of 1 busy\nbottleneck", r"dig\n0.5 of 1 busy", r#"[label="60"]"#]),
        (&run, [r"busy\nbottleneck", "from tick 0 to 6000", r#"[label="29.9"]"#]),
    ] {
        parts.into_iter().for_each(|part| assert_says(text, part));
        let marked: Vec<_> = text.lines().filter(|line| line.contains("bottleneck")).collect();
        assert!(matches!(marked[..], [line] if line.contains("smelt")), "{text}");
        assert_says(text, r"draw\nnone placed");
    }
    let slow_drill = graph(&LINE.replace("ticks: 5,", "ticks: 15,"), "--format dot --ticks 600");
    assert!(
        slow_drill.lines().any(|line| line.contains("dig") && line.contains("bottleneck")),
        "{slow_drill}"
    );
}

#[test]
fn it_shows_what_feeds_an_item_or_a_plan() {
    let part = graph(LINE, "--format dot --item bar");
    assert!(part.contains("dig") && !part.contains("sell") && !part.contains("nail"), "{part}");
    let plan = graph(LINE, "--format dot --want nail=8/s");
    assert!(plan.contains(r"smelt\n2 × furnace") && !plan.contains("sell"), "{plan}");
}

#[test]
fn names_stay_text() {
    let text = LINE.replace(r#""nail": ()"#, r#""nail": (label: "<b>&\"\\N\u{1}")"#);
    assert_says(graph(&text, "--format dot"), r#"[label="<b>&amp;\"\\N ", shape"#);
    let svg = graph(&text, "");
    assert!(svg.starts_with("<svg") && svg.contains("&lt;b&gt;&amp;") && !svg.contains(['\u{1}']), "{svg}");
}
