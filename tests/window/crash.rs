//! A panic of the simulation costs neither the window nor the run that led to it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use undercroft::base::{Terrain, Tile};
use undercroft::scenario::{self, Origin, Scenario};
use undercroft::world::{Command, World};

use crate::harness::{SHOP, Window};

const CORNER: Tile = Tile::new(19, 0);
const TITLE: &str = "The simulation stopped";

fn fails_later(world: &World) {
    assert!(world.now() < 25 || world.terrain()[CORNER] != Terrain::Wall, "planted at {}", world.now());
}

fn fails_at_once(world: &World) {
    assert!(world.terrain()[CORNER] != Terrain::Wall, "planted");
}

fn accept_offer(window: &mut Window) -> Scenario {
    window.click("Export the run…");
    window.click("Export");
    assert!(!window.says(TITLE));
    scenario::load(&Origin::File(window.path("tool-shop-fault.ron"))).unwrap()
}

/// The tick at which the fault strikes, in a run as long as `undercroft test` makes it.
fn strikes_at(mut scenario: Scenario, fault: fn(&World)) -> Option<u64> {
    let trial = scenario.clone().test();
    assert!(trial.passed(), "{trial}");
    let world = &mut scenario.world;
    while catch_unwind(AssertUnwindSafe(|| fault(world))).is_ok() {
        if world.now() == trial.tick {
            return None;
        }
        world.step();
    }
    Some(world.now())
}

#[test]
fn the_run_that_panicked_is_offered_with_what_was_never_shown() {
    let mut window = Window::open(SHOP);
    window.app().inspect(fails_later);
    window.step(10);
    window.app().send(Command::Wall { at: CORNER });
    window.step(100);
    window.assert_says(TITLE);
    window.assert_says("planted at 25");
    let shown = window.world().now();
    assert!((10..25).contains(&shown));

    let exported = accept_offer(&mut window);
    assert!(exported.about.ends_with("planted at 25"), "{}", exported.about);
    assert_eq!(strikes_at(exported, fails_later), Some(25));
    window.step(3);
    assert_eq!(window.world().now(), shown + 3);
}

#[test]
fn a_fatal_command_is_in_the_export_of_a_scenario_or_a_save() {
    let mut window = Window::open(SHOP);
    let path = window.path("shop.save");
    scenario::save(&scenario::from_text(SHOP).unwrap(), &path).unwrap();
    window.step(7);
    window.app().inspect(fails_at_once);
    window.send(Command::Wall { at: CORNER });
    assert_eq!(window.world().terrain()[CORNER], Terrain::Floor);
    assert_eq!(strikes_at(accept_offer(&mut window), fails_at_once), Some(7));

    std::fs::remove_file(window.path("tool-shop-fault.ron")).unwrap();
    let folder = Rc::clone(&window.folder);
    drop(window);
    _ = std::fs::remove_dir_all(folder.path().join("autosaves"));
    let mut window = Window::start(Origin::File(path), folder);
    window.app().inspect(fails_at_once);
    window.send(Command::Wall { at: CORNER });
    assert_eq!(strikes_at(accept_offer(&mut window), fails_at_once), Some(1));
}

#[test]
fn the_offer_can_be_declined() {
    let mut window = Window::open(SHOP);
    window.app().inspect(fails_at_once);
    window.send(Command::Wall { at: CORNER });
    window.assert_says(TITLE);
    window.click("Close");
    assert!(!window.says(TITLE));
}
