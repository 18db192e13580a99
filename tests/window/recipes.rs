//! Recipe tables in the window, lists of thousands, and the Check page.

use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Modifiers, PointerButton};
use undercroft::base::Tile;
use undercroft::gui::Workspace;

use crate::files::Dropped;
use crate::harness::{SHOP, Window, thing};

/// 2,000 recipes, shared between 100 kinds of station.
fn with_a_large_table() -> Window {
    let row = |n| format!("part {n},maker {},5,1 ore,1 pièce {n},{n}\n", n % 100);
    let rows: String = (0..2000).map(row).collect();
    let mut window = Window::open(SHOP);
    let path = window.path("parts.csv");
    std::fs::write(&path, format!("recipe,station,ticks,inputs,outputs,notes\n{rows}")).unwrap();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.settle();
    window
}

fn place(window: &mut Window, tile: Tile) {
    let pos = window.app().map().point_of(tile).unwrap();
    window.harness.hover_at(pos);
    window.settle();
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        window.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        window.harness.step();
    }
    window.settle();
}

/// The kind and the pinned recipe of the only station.
fn placed(window: &Window) -> (&str, &str) {
    let (defs, station) = (window.world().defs(), window.world().state().stations.values().next().unwrap());
    (&defs.stations[station.kind].name, &defs.recipes[station.pinned.unwrap()].name)
}

#[test]
fn a_dropped_table_opens_on_an_empty_map_and_any_recipe_can_be_found_and_placed() {
    let mut window = with_a_large_table();
    window.assert_says("parts.csv: columns not read: notes");
    let drawn = window.texts().iter().filter(|text| text.starts_with("Maker ")).count();
    assert!((3..40).contains(&drawn), "only the rows in view are drawn, not {drawn}");

    window.type_in("Station or recipe", "PIECE 1234");
    window.click("Part 1234 at Maker 34");
    place(&mut window, Tile::new(30, 15));
    assert_eq!(placed(&window), ("maker 34", "part 1234"));

    window.press(Key::Escape);
    window.select(thing("S1"));
    window.click("Choose a recipe");
    window.type_in("Search", "1934");
    window.press(Key::Enter);
    assert_eq!(placed(&window), ("maker 34", "part 1934"));
}

#[test]
fn a_table_is_read_again_when_it_is_saved_and_what_was_placed_stays() {
    let mut window = with_a_large_table();
    place(&mut window, Tile::new(30, 15));
    std::fs::write(window.path("parts.csv"), "recipe;station;ticks;inputs;outputs\npart 0;maker 0;7;;1 cog")
        .unwrap();
    for _ in 0..500 {
        if window.world().defs().recipes.len() > 1 {
            std::thread::sleep(Duration::from_millis(20));
            window.settle();
        }
    }
    assert_eq!((window.world().defs().recipes.len(), placed(&window)), (1, ("maker 0", "part 0")));
}

#[test]
fn the_check_page_links_each_fault_and_follows_the_world() {
    let mut window = Window::open(SHOP);
    window.app().set_workspace(Workspace::Design);
    window.settle();
    window.click("Check");
    window.assert_says("Nothing placed satisfies the need hunger");
    window.assert_says("world.ron:5");

    window.send(undercroft::world::Command::Dismiss { colonist: "Ada".into() });
    assert!(!window.says("hunger"));
    window.click("Fault: no_worker S1");
    assert_eq!(window.selected(), Some(thing("S1")));
}
