//! The state machines, the Gantt chart, the event log and life stories.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::kittest::Queryable;
use undercroft::base::Tile;
use undercroft::world::Command;

use crate::harness::{SHOP, Window, thing};

/// The script hides rubies behind a locked door.
const HOARD: &str = r#"(
    items: {"ruby": ()},
    map: Drawn(["...#...", "...+...", "...#..."]),
    rooms: [(at: (4, 0), locked: true)],
    colonists: [(at: (0, 0))],
    script: [(3, Give(item: "ruby", count: 2, at: (6, 2)))],
)"#;

/// Both axes have been made.
fn shop_after_work() -> Window {
    let mut window = Window::open(SHOP);
    window.step(280);
    window
}

fn lane(window: &Window, id: &str) -> Rect {
    window.harness.get_by_label_contains(&format!("{id} over time")).rect()
}

/// In the shop's Gantt chart as it opens, which shows 300 ticks.
fn point_at(lane: Rect, tick: u64) -> Pos2 {
    lane.left_center() + egui::vec2(lane.width() * (tick as f32 + 0.5) / 300.0, 0.0)
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn play(window: &mut Window, events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| window.harness.event(event));
    window.settle();
}

#[test]
fn the_state_machines_count_traffic_and_cancellations() {
    let mut window = shop_after_work();
    window.open_tab("States");
    window.assert_says("2 from move to work on arrival");
    window.assert_says("2 from work to deliver with a product to carry");
    window.assert_says("0 from work to done");
    window.click("Transport");
    window.assert_says("4 from pickup to dropoff");
    window.click("Station");
    window.assert_says("2 from unstaffed to working");
    window.assert_says("starved: 1 now");

    window.step(900);
    window.assert_says("2 from unstaffed to working");
    window.click("Last day");
    assert!(!window.says("to working"));

    let mut window = Window::open(SHOP);
    window.step(2);
    window.send(Command::Remove { at: Tile::new(9, 3) });
    window.open_tab("States");
    window.assert_says("CANCELLEDNone.");
    window.click("Transport");
    window.assert_says("station removed, in pickup");
}

#[test]
fn a_click_on_a_state_lists_the_jobs_in_it() {
    let mut window = Window::open(SHOP);
    window.open_tab("States");
    window.click("Transport");
    window.click("dropoff: 0 now");
    window.assert_says("No job matches “phase:dropoff”");
    window.open_tab("States");
    window.click("pickup: 1 now");
    window.assert_says("1 job");
    window.assert_says("J1");
}

#[test]
fn the_gantt_chart_selects_zooms_pans_and_seeks() {
    let mut window = Window::open(SHOP);
    while window.world().state().stations.values().all(|bench| bench.cycle.is_none()) {
        window.step(10);
    }
    let (working, job) = (window.world().now(), window.world().state().jobs.iter().next().unwrap().0);
    window.step(280 - working);
    window.open_tab("Gantt");
    window.assert_says("C1 over time: 14 bars");

    let at = point_at(lane(&window, "C1"), working);
    play(&mut window, [Event::PointerMoved(at), button(at, true), button(at, false)]);
    assert_eq!(window.selected(), Some(job.into()));

    for _ in 0..4 {
        window.click("Show less time");
    }
    window.assert_says("C1 over time: 0 bars");
    let far = at + egui::vec2(20_000.0, 0.0);
    play(
        &mut window,
        [Event::PointerMoved(at), button(at, true), Event::PointerMoved(far), button(far, false)],
    );
    assert!(!window.says("0 bars"), "the start of the run is in view");
}

#[test]
fn a_double_click_in_the_gantt_chart_goes_to_that_tick() {
    let mut window = shop_after_work();
    window.open_tab("Gantt");
    window.click("Stations");
    window.harness.run_steps(20);
    let at = point_at(lane(&window, "S1"), 100);
    let click = [button(at, true), button(at, false)];
    play(&mut window, [&[Event::PointerMoved(at)][..], &click, &click].concat());
    assert_eq!((window.world().now(), window.selected()), (100, Some(thing("S1"))));
}

#[test]
fn the_log_is_filtered_by_kind_word_and_selection() {
    let mut window = shop_after_work();
    window.open_tab("Events");
    window.click("Show item events");
    window.assert_says("made axe I6");
    assert!(!window.says("was starved"));
    window.type_in("Filter", "wood");
    window.assert_says("used up wood");
    assert!(!window.says("made axe"));
    window.type_in("Filter", "no such thing");
    window.assert_says("No event matches.");

    window.type_in("Filter", " ");
    window.click("All kinds");
    window.select(thing("I5"));
    window.click("Of the selection");
    assert!(window.says("made axe I5") && !window.says("I6"));
}

#[test]
fn a_click_on_a_tick_goes_there_and_the_log_forgets_what_came_later() {
    let mut window = Window::open(SHOP);
    window.step(7);
    window.send(Command::Wall { at: Tile::new(15, 1) });
    window.step(273);
    window.open_tab("Events");
    window.click("Show command events");
    window.assert_says("Wall at (15, 1)");
    window.click("Go to tick 7");
    window.click("All kinds");
    assert_eq!(window.world().now(), 7);
    assert!(window.says("Wall at") && !window.says("made axe"));
}

#[test]
fn things_that_are_gone_keep_their_life_stories() {
    let mut window = shop_after_work();
    window.select(thing("I1"));
    for text in
        ["Used up by a recipe, or spent.", "C1 set out with I1", "C1 put I1 down", "S1 Bench used up iron I1"]
    {
        window.assert_says(text);
    }
    window.send(Command::Remove { at: Tile::new(9, 3) });
    window.select(thing("S1"));
    window.assert_says("S1 Bench was removed");
    assert!(!window.says("made axe I5"));
    window.click("Show earlier");
    window.assert_says("S1 Bench made axe I5");
}

#[test]
fn a_life_story_does_not_widen_the_inspector() {
    let mut window = shop_after_work();
    let edge = |window: &Window| window.harness.get_by_label("Back").rect().left();
    let before = edge(&window);
    for id in ["S1", "C1", "I1", "J1"] {
        window.select(thing(id));
        window.harness.run_steps(5);
        assert_eq!(edge(&window), before, "{id}");
    }
}

#[test]
fn no_story_gives_a_locked_room_away() {
    let leaks = |window: &mut Window| {
        window.open_tab("Events");
        window.select(thing("I1"));
        ["Give 2 ruby", "were given", "left on the floor", "LIFE STORY"].map(|secret| window.says(secret))
    };
    let mut window = Window::open(HOARD);
    window.step(6);
    assert_eq!(leaks(&mut window), [false; 4]);
    window.click("View");
    window.click("Reveal all");
    window.press(Key::Escape);
    assert_eq!(leaks(&mut window), [true; 4]);
}
