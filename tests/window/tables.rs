//! The live tables, and the links in them.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use undercroft::gui::selection::Thing;

use crate::harness::{SHOP, VAULT, Window, thing};

/// The links on screen that start with `prefix`, from the top.
fn links(window: &Window, prefix: &str) -> Vec<String> {
    let links = window.harness.query_all_by_role(Role::Link).filter_map(|node| node.accesskit_node().label());
    links.filter(|link| link.starts_with(prefix)).collect()
}

#[test]
fn a_column_sorts_up_then_down_then_not_at_all() {
    let mut window = Window::open(
        r#"(map: Open(5, 5), colonists: [(at: (0, 0), name: "Ada"), (at: (1, 0), name: "Bo", never: ["haul"]), (at: (2, 0), name: "Cy")])"#,
    );
    window.click("Priorities");
    for expected in [["C1 Ada", "C2 Bo", "C3 Cy"], ["C3 Cy", "C2 Bo", "C1 Ada"], ["C1 Ada", "C2 Bo", "C3 Cy"]]
    {
        window.click("Sort by Colonist");
        assert_eq!(links(&window, "C"), expected);
    }
    window.click("Sort by Haul");
    assert_eq!(links(&window, "C"), ["C1 Ada", "C3 Cy", "C2 Bo"]);
}

#[test]
fn a_filter_finds_words_in_any_column_and_typing_triggers_no_key() {
    let mut window = Window::open(SHOP);
    window.click("Items");
    assert_eq!(links(&window, "I"), ["I1", "I2", "I3", "I4"]);
    window.type_in("Filter", "WOOD floor");
    assert_eq!(links(&window, "I"), ["I3", "I4"]);
    window.press(Key::Period);
    assert_eq!(window.world().now(), 0);
    window.type_in("Filter", "wood iron");
    window.assert_says("No item matches “wood iron”.");
}

#[test]
fn a_huge_table_draws_only_what_is_in_view_and_still_sorts_all_of_it() {
    let mut window = Window::open(
        r#"(items: {"ore": ()}, map: Open(4, 4), stock: [(item: "ore", count: 100000, at: (0, 0))])"#,
    );
    window.click("Items");
    window.click("Sort by Item");
    window.click("Sort by Item");
    while window.harness.try_run().is_err() {}
    let shown = links(&window, "I");
    assert_eq!(shown[..2], ["I100000", "I99999"]);
    assert!(shown.len() < 20);
}

#[test]
fn waiting_work_comes_with_its_reason() {
    let mut window = Window::open(SHOP);
    window.click("Waiting");
    window.step(1);
    window.assert_says("everyone who could do it is busy");
    window.step(400);
    window.assert_says("no iron is free");
}

#[test]
fn links_hover_select_and_are_retraced() {
    let mut window = Window::open(SHOP);
    window.step(1);
    window.harness.get_by_role_and_label(Role::Link, "C1 Ada").hover();
    window.settle();
    assert_eq!(window.app().hovered(), Some(thing("C1")));

    window.click("J1");
    window.click("S1 Bench");
    assert_eq!(window.selected(), Some(thing("S1")));
    window.press_with(Modifiers::ALT, Key::ArrowLeft);
    assert_eq!(window.selected(), Some(thing("J1")));
    window.click("Forward");
    assert_eq!(window.selected(), Some(thing("S1")));
}

#[test]
fn rows_keep_their_places_under_the_pointer_while_the_world_runs() {
    let mut window = Window::open(SHOP);
    window.step(1);
    window.harness.get_by_role_and_label(Role::Link, "J1").hover();
    window.press(Key::Num4);
    while window.world().now() < 400 {
        window.settle();
    }
    assert!(window.world().state().jobs.is_empty());
    assert_eq!(links(&window, "J"), ["J1"]);
    window.harness.remove_cursor();
    window.settle();
    assert_eq!(links(&window, "J"), [""; 0]);
}

#[test]
fn the_grid_sets_priorities_and_refusals_to_work() {
    let mut window = Window::open(SHOP);
    let preferences =
        |window: &Window| window.world().state().colonists.values().next().unwrap().preferences.clone();
    window.click("Priorities");
    window.click("Haul for C1");
    window.click("Bench for C1");
    window.click("Raise priority");
    assert_eq!(preferences(&window).priorities.into_values().collect::<Vec<_>>(), [3]);
    window.click("Use the kind's priority");
    window.click("Never works here");
    let chosen = preferences(&window);
    assert_eq!((chosen.never_hauls, chosen.priorities.len(), chosen.never_works_at.len()), (true, 0, 1));
}

#[test]
fn nothing_gives_a_locked_room_away_until_all_is_revealed() {
    let leaks = |window: &mut Window| {
        let mut said = String::new();
        for tab in ["Rooms", "Items", "Events"] {
            window.open_tab(tab);
            said += &window.texts().concat();
        }
        let door = Thing::Door(undercroft::base::Tile::new(3, 1));
        for subject in [thing("R2"), thing("R3"), thing("I1"), door] {
            window.select(subject);
            said += &window.texts().concat();
        }
        window.press(Key::Escape);
        ["Hoard", "Treasury", "Crypt", "Gold"].map(|secret| said.contains(secret))
    };
    let mut window = Window::open(VAULT);
    assert_eq!(leaks(&mut window), [false; 4]);
    window.click("View");
    window.click("Reveal all");
    window.press(Key::Escape);
    assert_eq!(leaks(&mut window), [true; 4]);
}

#[test]
fn every_column_is_on_screen_in_the_smallest_window() {
    let mut window = Window::open(SHOP);
    let inspector = window.harness.get_by_label("Back").rect().left();
    for tab in [
        "Jobs",
        "Waiting",
        "Colonists",
        "Priorities",
        "Stations",
        "Items",
        "Rooms",
        "Zones",
        "Routes",
        "Belts",
    ] {
        window.open_tab(tab);
        let right = window
            .harness
            .get_all_by_label_contains("Sort by")
            .map(|header| header.rect().right())
            .fold(0.0, f32::max);
        assert!(right < inspector, "{tab} reaches to {right}");
    }
}

/// Ada, and so many items, and kinds of station with one of each placed.
fn with_kinds(count: usize) -> String {
    let each = |entry: fn(usize) -> String| (0..count).map(entry).collect::<String>();
    format!(
        r#"(items: {{{}}}, recipes: {{"idle": (ticks: 9)}}, stations: {{{}}}, map: Open(99, 3), placed: [{}],
            colonists: [(at: (0, 2), name: "Ada")])"#,
        each(|n| format!(r#""item{n}": (),"#)),
        each(|n| format!(r#""kind{n}": (recipes: ["idle"], priority: {}),"#, 100 + n)),
        each(|n| format!(r#"(kind: "kind{n}", at: ({n}, 0)),"#)),
    )
}

fn reload(window: &mut Window, kinds: usize) {
    std::fs::write(window.path("world.ron"), with_kinds(kinds)).unwrap();
    let began = std::time::Instant::now();
    while window.world().defs().items.len() != kinds {
        assert!(began.elapsed().as_secs() < 60, "the change was never noticed");
        window.settle();
    }
    window.settle();
}

#[test]
fn a_table_outlives_the_column_that_it_was_sorted_by() {
    let mut window = Window::open(&with_kinds(3));
    window.click("Priorities");
    window.click("Sort by Kind2");
    reload(&mut window, 1);
    assert!(window.says("Sort by Kind0") && !window.says("Sort by Kind2"));
    assert_eq!(links(&window, "C"), ["C1 Ada"]);
}

#[test]
fn a_held_table_drops_the_rows_of_definitions_that_are_gone() {
    let mut window = Window::open(&with_kinds(3));
    window.click("Stock");
    window.press(Key::Space);
    window.harness.get_by_label("Item2").hover();
    window.settle();
    window.assert_says("Held");
    reload(&mut window, 1);
    assert!(window.says("Item0") && !window.says("Item2"));
}

#[test]
fn only_the_part_of_a_long_list_that_is_in_view_is_made() {
    let mut window = Window::open(&with_kinds(90));
    let scroll = |window: &mut Window, over: &str, delta| {
        window.harness.get_by_label(over).hover();
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        let (source, modifiers) = (egui::MouseWheelSource::Trackpad, Modifiers::NONE);
        window.harness.event(egui::Event::MouseWheel { unit, delta, phase, source, modifiers });
        (0..3).for_each(|_| window.settle());
    };
    window.click("Priorities");
    assert!(window.says("Sort by Kind3") && !window.says("Sort by Kind89"));
    scroll(&mut window, "Kind3 for C1", egui::vec2(-9000.0, 0.0));
    assert!(window.says("Kind89 for C1") && !window.says("Sort by Kind3"));

    window.click("Jobs");
    window.select(thing("C1"));
    assert!(window.says("Kind3 for C1") && !window.says("Kind89 for C1"));
    scroll(&mut window, "Kind3 for C1", egui::vec2(0.0, -9000.0));
    assert!(window.says("Kind89 for C1") && !window.says("Kind3 for C1"));
}
