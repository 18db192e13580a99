//! What the inspector says of each thing, and the edits that it makes.

use egui::Key;
use undercroft::base::Tile;
use undercroft::gui::selection::Thing;
use undercroft::world::{Command, Filter, Station};

use crate::harness::{SHOP, VAULT, Window, thing};

fn bench(window: &Window) -> &Station {
    window.world().state().stations.values().next().unwrap()
}

#[test]
fn with_nothing_selected_it_tells_of_the_scenario() {
    Window::open(SHOP).assert_says("Two of each input make two axes.");
}

#[test]
fn a_station_shows_its_blocker_and_takes_edits() {
    let mut window = Window::open(SHOP);
    window.select(thing("S1"));
    window.assert_says("Needs 1 iron");
    window.click("Lower priority");
    window.click("Choose a recipe");
    window.click("Draw");
    window.assert_says("Needs 5 axe");
    window.click("On");
    window.assert_says("Switched off");
    assert_eq!((bench(&window).on, bench(&window).priority), (false, 1));

    window.click("Remove station");
    window.assert_says("Removed after 0 cycles.");
}

#[test]
fn a_zone_takes_a_filter_a_stack_and_a_priority() {
    let mut window = Window::open(
        r#"(items: {"iron": (), "wood": ()}, map: Open(5, 5), zones: [(from: (0, 0), to: (1, 2))])"#,
    );
    window.select(thing("Z1"));
    for control in ["Raise stack size", "Lower zone priority", "Choose items", "Iron"] {
        window.click(control);
    }
    let storage = &window.world().state().zones.values().next().unwrap().storage;
    let wood = window.world().defs().items.find("wood").unwrap();
    assert_eq!((&storage.accepts, storage.stack, storage.priority), (&Filter::Only([wood].into()), 2, -1));
    window.assert_says("0 of 12");
}

#[test]
fn a_door_admits_groups_names_and_ids() {
    let mut window = Window::open(VAULT);
    let door = Tile::new(3, 1);
    window.select(Thing::Door(door));
    for control in ["Only those ticked", "guards (group)", "Ada", "C2", "Ada"] {
        window.click(control);
    }
    assert_eq!(window.world().state().doors[&door], ["guards", "C2"]);
    window.click("Everyone");
    assert!(window.world().state().doors.is_empty());
}

#[test]
fn a_room_on_offer_is_unlocked_from_its_page() {
    let mut window = Window::open(VAULT);
    window.select(thing("R2"));
    window.click("Unlock");
    window.assert_says("R2 Hoard");
    window.assert_says("Gold");
}

#[test]
fn a_selected_room_is_followed_into_the_one_it_merges_with() {
    let mut window = Window::open(r#"(map: Drawn(["....#.", "....#."]))"#);
    window.select(thing("R2"));
    window.send(Command::Dig { at: Tile::new(4, 0) });
    assert_eq!(window.selected(), Some(thing("R1")));
}

#[test]
fn what_is_gone_says_what_became_of_it() {
    let mut window = Window::open(SHOP);
    window.step(1);
    window.select(thing("C1"));
    window.assert_says("smiths");
    window.send(Command::Dismiss { colonist: "Ada".into() });
    window.assert_says("Dismissed after 0 jobs.");
    window.select(thing("J1"));
    window.assert_says("Cancelled at tick 1: its colonist was dismissed.");

    let mut window = Window::open(SHOP);
    window.select(thing("I1"));
    window.assert_says("on the floor at (0, 0)");
    window.step(400);
    window.assert_says("Used up by a recipe, or spent.");
}

#[test]
fn a_belt_shows_its_throughput_against_a_capacity_that_can_be_changed() {
    let mut window = Window::open(
        r#"(
        items: {"ore": ()},
        recipes: {"dig": (ticks: 4, outputs: {"ore": 1}), "dump": (ticks: 1, inputs: {"ore": 1})},
        stations: {"drill": (recipes: ["dig"]), "pit": (recipes: ["dump"])},
        map: Open(8, 2),
        placed: [(kind: "drill", at: (0, 0)), (kind: "pit", at: (7, 0))],
        belts: [(path: [(0, 0), (7, 0)])],
    )"#,
    );
    window.step(960);
    window.click("Belts");
    window.click("B1");
    window.assert_says("150 of 600 a minute");
    window.click("Raise ticks per tile");
    window.assert_says("of 300 a minute");
    window.click("Remove belt");
    window.assert_says("There are no belts.");
}

#[test]
fn escape_closes_a_menu_or_leaves_a_field_before_it_clears_the_selection() {
    let mut window = Window::open(SHOP);
    window.select(thing("S1"));
    window.click("File");
    window.press(Key::Escape);
    window.type_in("Filter", "x");
    window.press(Key::Escape);
    assert_eq!(window.selected(), Some(thing("S1")));
    window.press(Key::Escape);
    assert_eq!(window.selected(), None);
}

#[test]
fn the_overview_edits_the_policy() {
    let mut window = Window::open(
        r#"(items: {"ore": ()}, recipes: {"dig": (ticks: 1, outputs: {"ore": 1})}, map: Open(3, 3),
        stations: {"drill": (recipes: ["dig"], output_cap: {"ore": 99})}, placed: [(kind: "drill", at: (1, 1))])"#,
    );
    for control in ["Pull", "Least walk", "Lower reach", "Add a target", "Ore", "Lower target for ore"] {
        window.click(control);
    }
    window.step(30);
    let policy = &window.world().state().policy;
    assert_eq!(
        (format!("{:?} {:?}", policy.flow, policy.assign), policy.reach),
        ("Pull LeastWalk".into(), 39)
    );
    window.assert_says("9 of");
    window.click("Remove the target for Ore");
    window.select(thing("S1"));
    window.assert_says("o more ore is wanted");
}
