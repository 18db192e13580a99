//! Running, pausing and stepping.

use std::rc::Rc;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use undercroft::base::Tile;
use undercroft::scenario::{self, Origin};
use undercroft::world::{Command, Phase};

use crate::harness::{SHOP, Window, thing};

#[test]
fn a_bundled_scenario_opens_running_and_space_pauses_it() {
    let mut window =
        Window::start(Origin::Bundled(scenario::bundled()[0].name), Rc::new(tempfile::tempdir().unwrap()));
    window.press(Key::Num4);
    while window.world().now() < 50 {
        window.settle();
    }
    window.press(Key::Space);
    window.assert_says("Paused");
    let paused_at = window.world().now();
    window.press(Key::Period);
    assert_eq!(window.world().now(), paused_at + 1);
}

#[test]
fn the_window_runs_the_same_world_as_the_library() {
    let mut window = Window::open(SHOP);
    let mut twin = window.world().clone();
    window.select(thing("S1"));
    for tab in ["Waiting", "Items", "Stations"] {
        window.click(tab);
        window.step(40);
    }
    (0..120).for_each(|_| twin.step());
    assert_eq!(window.world().state(), twin.state());
    window.assert_says("Day 0, 04:48");
}

#[test]
fn paused_and_untouched_it_asks_for_no_frame() {
    let mut window = Window::open(SHOP);
    window.step(10);
    window.select(thing("C1"));
    window.harness.run();
    let delays: Vec<_> =
        window.harness.output().viewport_output.values().map(|output| output.repaint_delay).collect();
    assert_eq!(delays, [std::time::Duration::MAX]);
}

#[test]
fn stepping_to_the_next_phase_stops_on_the_tick_of_the_change() {
    let mut window = Window::open(SHOP);
    window.step(1);
    let job = "J1".parse().unwrap();
    window.select(thing("J1"));
    window.assert_says("Current phase: pickup");

    window.press(Key::N);
    let row = window.world().state().jobs[job].clone();
    assert_eq!((row.phase, row.phase_began), (Phase::Dropoff, window.world().now()));
    window.assert_says("Current phase: dropoff");

    window.press(Key::N);
    window.assert_says(&format!("Done at tick {}.", window.world().now()));
}

#[test]
fn a_seek_gives_up_after_a_day() {
    let mut window = Window::open(SHOP);
    window.step(400);
    window.select(thing("S1"));
    window.press(Key::N);
    assert_eq!(window.world().now(), 1000);
    window.assert_says("did not change");
}

#[test]
fn reset_goes_back_to_the_world_as_opened() {
    let mut window = Window::open(SHOP);
    let opened = window.world().state().clone();
    window.step(100);
    window.press_with(Modifiers::COMMAND, Key::R);
    assert_eq!(window.world().state(), &opened);
}

#[test]
fn refusals_and_cancellations_show_at_once_and_stay_in_the_list() {
    let mut window = Window::open(SHOP);
    window.step(2);
    window.send(Command::Wall { at: Tile::new(9, 3) });
    window.assert_says("Wall was refused");
    window.send(Command::Remove { at: Tile::new(9, 3) });
    window.assert_says("J1 of C1 was cancelled: its station was removed");

    window.harness.run_steps(200);
    assert!(!window.says("was refused"));
    window.open_tab("Events");
    window.assert_says("Wall was refused");
    window.assert_says("J1 of C1 was cancelled");
}

#[test]
fn the_help_lists_the_keys_of_the_window_and_of_the_map() {
    let mut window = Window::open(SHOP);
    window.press(Key::Questionmark);
    window.assert_says("Hold F");
    window.press(Key::Period);
    assert_eq!(window.world().now(), 0, "keys do nothing behind a dialog");
    window.press(Key::Escape);
    assert!(!window.says("Hold F"));
}

#[test]
fn the_clock_never_runs_into_the_controls() {
    let mut window = Window::open(r#"(name: "A name that is much too long for the bar", map: Open(2, 2))"#);
    window.step(1_000_000);
    for width in [1200.0, 1280.0] {
        window.harness.set_size(egui::vec2(width, 720.0));
        window.settle();
        let clock = window
            .harness
            .query_by_label("Tick 1,000,000")
            .or(window.harness.query_by_label("Day 1666, 16:00"));
        assert!(
            window.harness.get_by_label("Paused").rect().right() < clock.unwrap().rect().left(),
            "at {width}"
        );
    }
}
