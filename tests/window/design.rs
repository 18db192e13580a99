//! The Design workspace's chain graph and rates.

use egui::Key;
use egui_kittest::kittest::Queryable;
use undercroft::scenario::Origin;

use crate::harness::{Window, thing};

const WORKS: &str = r#"(
    items: {"ore": (), "bar": (), "gem": ()},
    recipes: {
        "dig": (ticks: 5, outputs: {"ore": 1}),
        "smelt": (ticks: 35, inputs: {"ore": 2}, outputs: {"bar": 1}),
        "sell": (ticks: 2, inputs: {"bar": 1}),
    },
    stations: {
        "drill": (recipes: ["dig"]), "furnace": (recipes: ["smelt"]), "stall": (recipes: ["sell"]),
        "arc": (recipes: ["smelt"], speed: 4),
    },
    map: Open(7, 3),
    placed: [(kind: "drill", at: (0, 0)), (kind: "furnace", at: (3, 0)), (kind: "stall", at: (6, 0)),
             (kind: "drill", at: (0, 2))],
    belts: [(path: [(0, 0), (3, 0)]), (path: [(3, 0), (6, 0)])],
)"#;

fn design() -> Window {
    let mut window = Window::open(WORKS);
    window.press(Key::F3);
    window
}

impl Window {
    fn exported_graph(&mut self, format: &str) -> String {
        let path = self.path("graph").with_extension(format.to_lowercase());
        self.click(&format!("Export {format}"));
        self.type_in("Path", &path.display().to_string());
        self.press(Key::Enter);
        std::fs::read_to_string(path).unwrap()
    }
}

fn is_lit(window: &Window, card: &str) -> bool {
    use egui_kittest::kittest::NodeT;
    window.harness.get_by_label(card).accesskit_node().toggled() == Some(egui::accesskit::Toggled::True)
}

#[test]
fn the_graph_and_the_selection_follow_each_other() {
    let mut window = design();
    window.step(300);
    window.assert_says("Recipe Smelt, the bottleneck");
    for expected in ["S1", "S4", "S1"] {
        // Or two clicks would be a double one.
        window.harness.run_steps(20);
        window.click("Recipe Dig");
        assert_eq!(window.selected(), Some(thing(expected)));
    }
    window.select(thing("S3"));
    assert_eq!([is_lit(&window, "Recipe Sell"), is_lit(&window, "Recipe Dig")], [true, false]);
    window.click("Item Ore");
    assert!(window.selected().is_some_and(|it| it.noun() == "Item") && is_lit(&window, "Item Ore"));
}

#[test]
fn the_graph_zooms_narrows_to_an_item_and_exports() {
    let mut window = design();
    let width = |window: &Window| window.harness.get_by_label("Item Ore").rect().width();
    let fitted = width(&window);
    window.click("Shrink the graph");
    assert!(width(&window) < fitted);
    window.click("Fit the whole graph");
    assert_eq!(width(&window), fitted);

    window.click("Part shown");
    window.click("Bar");
    assert!(window.says("Recipe Dig") && !window.says("Recipe Sell"));
    for (format, start) in [("SVG", "<svg"), ("DOT", "digraph")] {
        let text = window.exported_graph(format);
        assert!(text.starts_with(start) && text.contains("smelt") && !text.contains("sell"), "{text}");
    }
}

#[test]
fn rates_are_solved_as_the_form_changes() {
    let mut window = design();
    window.click("Rates");
    window.assert_says("The pace is set by furnace.");
    window.click("Want an item");
    window.click("Bar");
    window.type_text("90");
    // Needed, placed and to add.
    window.assert_says("5.2515");
    window.click("Station for Smelt");
    window.click("Arc");
    window.assert_says("1.3111");
    window.click("Supply Ore");
    assert!(!window.says("Dig"));
    window.click("Leave out Smelt");
    window.assert_says("Bar is missing");
    window.click("Remove Smelt");
    window.type_in("Rate of Bar", "9o");
    window.assert_says("9o is not a number");

    window.click("Chain");
    window.click("Plan");
    assert!(window.says("Recipe Smelt") && !window.says("Recipe Dig"));
}

#[test]
fn wide_graphs_open_whole() {
    for name in ["mining-village", "powered-factory"] {
        let mut window = Window::start(Origin::Bundled(name), tempfile::tempdir().unwrap().into());
        window.step(1);
        window.press(Key::F3);
        let cards = |window: &Window| {
            Vec::from_iter(window.harness.query_all_by_label_contains("Recipe ").map(|card| card.rect()))
        };
        let opened = cards(&window);
        assert!(opened.len() >= window.world().defs().recipes.len(), "{name}");
        window.click("Fit the whole graph");
        assert_eq!(cards(&window), opened, "{name}");
    }
}

#[test]
fn power_is_written_under_the_recipes_that_take_it() {
    let mut window = Window::start(Origin::Bundled("powered-factory"), tempfile::tempdir().unwrap().into());
    window.step(1);
    window.press(Key::F3);
    let svg = window.exported_graph("SVG");
    assert_eq!(svg.lines().filter(|line| line.starts_with("power ")).count(), 8, "{svg}");
}

#[test]
fn the_chain_and_the_rates_share_a_unit() {
    let mut window = design();
    for name in ["Rates", "Want an item", "Bar", "Chain", "Plan"] {
        window.click(name);
    }
    assert!(window.exported_graph("SVG").contains("Rates are per minute"));
    window.click("/s");
    window.click("Rates");
    window.assert_says("ITEMS PER SECOND");
    window.assert_says("0.167");
}
