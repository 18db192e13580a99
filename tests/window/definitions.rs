//! Editing definitions in forms, and what becomes of the edits.

use std::fs;
use std::rc::Rc;

use egui::{Key, Modifiers};
use tempfile::TempDir;
use undercroft::scenario::Origin;

use crate::harness::Window;

const MINE: &str = r#"// A mine.
(
    include: ["base.ron"],
    items: {"ore": ()},
    recipes: {
        "dig": (ticks: 10,  outputs: {"ore": 1}), // by hand
    },
    stations: {"drill": (recipes: ["dig"], output_cap: {"ore": 99})},
    map: Open(4, 4),
    placed: [(kind: "drill", at: (1, 1))],
    expect: [By(99, "produced(ore) > 1")],
)
"#;
const BASE: &str = r#"(recipes: {"wait": (ticks: 7)})"#;

impl Window {
    pub fn open_definitions(&mut self) {
        self.press(Key::F3);
        self.click("Definitions");
        self.settle();
    }

    pub fn save_draft(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::S);
    }

    pub fn written(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn measure(&self, text: &str) -> f64 {
        undercroft::analysis::Expr::parse(text, self.world()).unwrap().value(self.world())
    }
}

/// With the form of `dig` open.
fn mine() -> Window {
    let folder = Rc::new(TempDir::new().unwrap());
    fs::write(folder.path().join("base.ron"), BASE).unwrap();
    fs::write(folder.path().join("world.ron"), MINE).unwrap();
    let mut window = Window::start(Origin::File(folder.path().join("world.ron")), folder);
    window.open_definitions();
    window.click("dig");
    window
}

#[test]
fn the_running_colony_follows_a_form_and_the_file_keeps_its_comments() {
    let mut window = mine();
    window.step(40);
    window.type_in("Ticks", "4");
    assert_eq!((window.world().now(), window.measure("produced(ore)")), (40, 10.0));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.measure("produced(ore)"), 4.0);
    window.click("Redo");

    window.type_in("Outputs: ore", "lots");
    window.assert_says("Expected a number such as");
    window.type_in("Outputs: ore", "1/3");
    window.save_draft();
    assert_eq!(window.written("world.ron"), MINE.replace("10, ", "4, ").replace(r#": 1})"#, r#": "1/3"})"#));
}

#[test]
fn a_fault_is_shown_at_its_field_and_the_colony_runs_on() {
    let mut window = mine();
    window.type_in("Ticks", "0");
    window.assert_says("1 fault");
    window.step(10);
    assert_eq!(window.measure("produced(ore)"), 1.0);
    // The field keeps the keyboard while the fault comes and goes.
    for digit in [".", "5"] {
        window.harness.event(egui::Event::Text(digit.into()));
        window.settle();
    }
    window.save_draft();
    assert_eq!(window.written("world.ron"), MINE.replace("10, ", "0.5, "));
}

#[test]
fn mentions_follow_a_rename_and_a_deletion_says_what_it_leaves_behind() {
    let mut window = mine();
    window.click("Items");
    window.type_in("Name", "gem");
    window.press(Key::Enter);
    window.save_draft();
    assert_eq!(window.written("world.ron"), MINE.replace("ore", "gem"));
    window.click("Delete item");
    window.assert_says("recipes, dig: ");
}

#[test]
fn an_included_definition_is_overridden_here_and_visibly() {
    let mut window = mine();
    window.click("wait");
    window.assert_says("From base.ron");
    window.type_in("Seconds", "3");
    window.assert_says("overrides the one in base.ron");
    window.save_draft();
    assert!(window.written("world.ron").contains("// by hand\n        \"wait\": (seconds: 3),\n"));
    window.click("Use the included one");
    window.save_draft();
    assert_eq!([window.written("world.ron"), window.written("base.ron")], [MINE, BASE]);
}

#[test]
fn a_change_on_disk_is_asked_about_before_it_is_overwritten() {
    let mut window = mine();
    window.type_in("Ticks", "4");
    let theirs = MINE.replace("A mine", "Their mine");
    fs::write(window.path("world.ron"), &theirs).unwrap();
    window.save_draft();
    window.assert_says("has changed on disk");
    assert_eq!(window.written("world.ron"), theirs);
    window.click("Overwrite it");
    assert_eq!(window.written("world.ron"), MINE.replace("10, ", "4, "));
}

#[test]
fn unsaved_edits_outlast_a_reset_and_a_crash_and_are_asked_about_on_leaving() {
    let mut window = mine();
    window.type_in("Ticks", "4");
    window.press_with(Modifiers::COMMAND, Key::R);
    assert!(!window.says("Save before"));
    window.press_with(Modifiers::COMMAND, Key::Q);
    window.assert_says("Save before quitting?");
    window.click("Cancel");
    let folder = Rc::clone(&window.folder);
    drop(window);

    let mut window = Window::start(Origin::Bundled("minimal"), folder);
    window.click("Recover");
    window.step(8);
    assert_eq!(window.measure("produced(ore)"), 2.0);
    window.press_with(Modifiers::COMMAND, Key::N);
    window.click("Save");
    assert_eq!(window.written("world.ron"), MINE.replace("10, ", "4, "));
    assert_eq!(fs::read_dir(window.path("autosaves")).unwrap().count(), 0);
}

#[test]
fn a_perks_effects_are_typed_as_in_a_file() {
    let mut window = mine();
    window.click("Perks");
    window.click("New perk");
    window.type_in("Effects", r#"WalkSpeed(1.5), UnlockRecipe("wait"), Gift("ore", 2)"#);
    window.save_draft();
    let expected =
        r#"perks: {"new perk": (effects: [WalkSpeed(1.5), UnlockRecipe("wait"), Gift("ore", 2)])},"#;
    assert!(window.written("world.ron").contains(expected), "{}", window.written("world.ron"));
}
