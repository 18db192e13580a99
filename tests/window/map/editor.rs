//! The editor. The left of its canvas is kept clear for the tool's card.

use egui::{Event, Key, Modifiers};
use undercroft::scenario::{self, Origin};

use super::YARD;
use crate::harness::Window;

fn editing(text: &str) -> Window {
    let mut window = Window::open(text);
    window.press(Key::F4);
    window.settle();
    window
}

impl Window {
    fn define(&mut self, section: &str, noun: &str, name: &str) {
        self.click(section);
        self.click(&format!("New {noun}"));
        self.type_text(name);
        self.press(Key::Enter);
    }

    fn add_to(&mut self, field: &str, name: &str) {
        self.click(&format!("Add to {field}"));
        self.click(name);
    }

    fn saved(&mut self) -> String {
        self.save_draft();
        self.written("world.ron")
    }
}

const DRAWN: &str = r#"(
    name: "New scenario",
    items: {"ore": ()},
    recipes: {"dig": (ticks: 10, outputs: {"ore": 1})},
    stations: {"seam": (recipes: ["dig"], stand: (0, 1))},
    map: Drawn([
"#;

#[test]
fn a_file_of_definitions_is_included_from_the_scenario_page() {
    let mut window = editing("(map: Open(20, 9))");
    std::fs::write(window.path("parts.ron"), r#"(stations: {"lathe": ()})"#).unwrap();
    window.click("Scenario");
    window.type_in("Include", "parts.ron");
    window.press(Key::Enter);
    window.click("Stations tool");
    window.assert_says("Lathe");
    assert!(window.saved().contains(r#"include: ["parts.ron"]"#));
}

#[test]
fn a_scenario_is_drawn_from_nothing_saved_reloaded_and_run() {
    let mut window = Window::open(YARD);
    window.press_with(Modifiers::COMMAND, Key::N);
    window.open_definitions();
    window.define("Items", "item", "ore");
    window.define("Recipes", "recipe", "dig");
    window.add_to("Outputs", "ore");
    window.define("Stations", "station", "seam");
    window.add_to("Recipes", "dig");
    window.click("Stand");
    window.click("(0, 1)");

    window.press(Key::F4);
    window.click("Terrain tool");
    window.click("Rectangle");
    window.drag((12, 2), (22, 10));
    window.click("Line");
    window.drag((26, 0), (26, 19));
    window.click("Water");
    window.click("Fill");
    window.click_tile((29, 5));
    window.click("Brush");
    window.start_drag((12, 15), (14, 15));
    window.point_at((14, 16));
    window.end_drag((14, 16));
    window.click("Doors tool");
    window.click_tile((17, 10));
    window.click("Rooms tool");
    window.click_tile((13, 3));
    window.type_in("Name", "Pit");
    window.click("Stations tool");
    window.click_tile((15, 5));
    window.click_tile((17, 5));
    window.click("Zones tool");
    window.drag((18, 13), (20, 14));
    window.click("Belts tool");
    window.drag((15, 5), (20, 3));
    window.click("Stock tool");
    window.click_tile((23, 17));
    window.click("Colonists tool");
    window.click_tile((17, 17));
    window.click("Goal");
    window.click("Add an expectation");
    window.type_in("Expectation 1", "produced(oar) > 3");
    window.assert_says("1 fault");
    window.assert_says("oar");
    window.type_in("Expectation 1", "produced(ore) > 3");
    assert!(!window.says("fault"));

    window.save_draft();
    let path = window.path("drawn.ron");
    window.type_in("Path", path.to_str().unwrap());
    window.click("Save");
    let text = window.written("drawn.ron");
    assert!(text.starts_with(DRAWN), "{text}");
    for line in [
        r#"        "............#####+#####...#~~~~~","#,
        r#"        "............~~~...........#~~~~~","#,
        r#"        "..............~...........#~~~~~","#,
        r#"    rooms: [(at: (13, 3), name: "Pit")],"#,
        r#"    placed: [(kind: "seam", at: (15, 5), turn: 3)],"#,
        r#"    zones: [(from: (18, 13), to: (20, 14))],"#,
        r#"    stock: [(item: "ore", at: (23, 17))],"#,
        r#"    colonists: [(at: (17, 17))],"#,
        r#"    expect: [At(600, "produced(ore) > 3")],"#,
    ] {
        assert!(text.lines().any(|it| it == line), "no `{line}` in {text}");
    }
    assert!(text.contains("belts: [(path: [(15, 5), "));
    assert!(scenario::load(&Origin::File(path)).unwrap().test().passed());
    window.press(Key::F5);
    window.step(200);
    assert!(window.measure("produced(ore)") > 3.0);
}

#[test]
fn things_are_moved_turned_copied_and_deleted_and_all_of_it_is_undone() {
    let mut window = editing(YARD);
    window.drag((9, 3), (10, 5));
    window.press(Key::ArrowLeft);
    assert_eq!(window.saved(), YARD.replace("(9, 3)", "(9, 5)"));

    window.drag((11, 1), (17, 5));
    window.press(Key::T);
    window.press(Key::ArrowRight);
    let text = window.saved();
    assert!(text.contains(r#"(kind: "furnace", at: (12, 5), turn: 1)"#), "{text}");
    assert!(text.contains(r#""............###...#.....","#), "{text}");

    window.press(Key::Escape);
    window.click_tile((9, 7));
    window.happen(Event::Copy);
    window.click("Paste");
    window.click_tile((3, 3));
    window.click_tile((9, 5));
    window.press(Key::Delete);
    let text = window.saved();
    assert!(
        text.contains(r#"(at: (3, 3), name: "Ada 2", never: ["haul"])"#) && !text.contains("kind: \"mine"),
        "{text}"
    );

    (0..5).for_each(|_| window.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.saved(), YARD);
}

#[test]
fn an_entry_that_is_painted_over_is_marked_and_the_rest_still_shows() {
    let mut window = editing(YARD);
    window.press(Key::W);
    window.click_tile((15, 3));
    window.assert_says("Furnace: ");
    window.click("Try it");
    window.assert_says("until its faults are mended");
    // The wall has been built, so the tool knows of it.
    window.press(Key::P);
    window.point_at((15, 3));
    window.assert_says("This is not floor");
    window.press(Key::Escape);
    window.drag((16, 4), (16, 7));
    assert!(!window.says("1 fault"));
    window.click("Try it");
    assert!(window.world().station_at((15, 7).into()).is_some());
}

#[test]
fn the_script_is_made_by_clicking_and_checked_as_it_is_typed() {
    let mut window = editing(YARD);
    window.click_tile((9, 3));
    window.click("Move to the script");
    window.click("Add a command");
    window.click("Dig…");
    window.click_tile((12, 3));
    window.type_in("Command 1", "Place(kind: \"mine\", att: (9, 3))");
    window.assert_says("att");
    window.type_in("Command 1", "Place(kind: \"mime\", at: (9, 3))");
    window.assert_says("script 1: ");
    window.type_in("Command 1", "Place(kind: \"mine\", at: (9, 4))");

    window.click("Scenario");
    window.click("Grow…");
    window.press(Key::ArrowUp);
    let text = window.saved();
    assert!(text.contains(r#"(600, Place(kind: "mine", at: (9, 8))),"#), "{text}");
    assert!(text.contains("(600, Dig(at: (12, 7))),") && text.contains("doors: [(at: (18, 8),"), "{text}");
}

#[test]
fn a_file_with_faults_can_be_opened_to_be_mended() {
    let mut window = Window::open(YARD);
    let path = window.path("faulty.ron");
    std::fs::write(&path, YARD.replace("(9, 3)", "(12, 3)")).unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    window.type_in("Path", path.to_str().unwrap());
    window.click("Open");
    window.click("Mend it in the editor");
    window.settle();
    window.drag((12, 3), (9, 3));
    window.save_draft();
    assert_eq!(window.written("faulty.ron"), YARD);
}

#[test]
fn a_station_in_a_locked_room_is_hidden_there() {
    let mut window = editing(YARD);
    window.click_tile((21, 2));
    window.click("Locked");
    window.click_tile((22, 7));
    window.press(Key::Delete);
    window.press(Key::F);
    window.click_tile((21, 2));
    window.press(Key::ArrowDown);
    assert!(!window.says("fault"), "{:?}", window.texts());
    assert!(window.saved().contains(r#"(kind: "anvil", at: (21, 2), hidden: true)"#));
}

#[test]
fn spawn_tables_are_written_from_their_forms() {
    let mut window =
        editing(r#"(items: {"gem": ()}, room_kinds: {"vault": ()}, map: Generated(kind: "offgrid"))"#);
    window.click("Spawn");
    window.click("Add a room");
    window.click("Kind");
    window.click("vault");
    window.type_in("From", "50");
    window.click("Room 1");
    window.click("Add a table");
    window.click("Item");
    window.click("gem");
    window.type_in("Most rolls", "3");
    window.click("Add a find");
    window.click("Remove find 2");
    let text = window.saved();
    for row in [r#"(kind: "vault", east: (50, 100))"#, r#"(rolls: (1, 3), table: [(item: "gem")])"#] {
        assert!(text.contains(row), "{text}");
    }
    window.press(Key::F2);
    assert!(window.measure("stock(gem)") > 0.0);
}

#[test]
fn a_fault_in_a_spawn_table_leads_to_its_row() {
    let mut window = editing(r#"(map: Generated(kind: "offgrid"), spawn: (rooms: [(), (least: 2)]))"#);
    window.click("Spawn");
    window.click("Room 2");
    window.type_in("Least", "900");
    window.click("Room 1");
    window.click("Selection");
    let fault = window.texts().into_iter().find(|text| text.contains("spawn")).expect("a fault");
    window.click(&fault);
    window.type_in("Least", "3");
    assert!(window.saved().contains("[(), (least: 3)]"));
}

#[test]
fn a_tool_with_nothing_to_place_leads_to_the_definitions() {
    let mut window = editing(r#"(items: {"ore": ()}, map: Open(20, 9))"#);
    window.click("Stations tool");
    window.click("Open the definitions");
    window.assert_says("New recipe");
}
