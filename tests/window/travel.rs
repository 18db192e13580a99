//! Going back in time: the timeline, branches, breakpoints, watches, hot reload and export.

use std::time::Duration;

use egui::{Key, Modifiers, Role, pos2};
use egui_kittest::kittest::Queryable;
use undercroft::base::Tile;
use undercroft::scenario::{self, Origin};
use undercroft::world::{Command, Gift, Recipient, StationState};

use crate::harness::{SHOP, Window, thing};

const WALL: Command = Command::Wall { at: Tile::new(12, 7) };

/// The watcher and the replays have threads that `settle` doesn't know of.
#[track_caller]
fn wait_until_it_says(window: &mut Window, text: &str) {
    for _ in 0..400 {
        if window.says(text) {
            return;
        }
        std::thread::sleep(Duration::from_millis(25));
        window.settle();
    }
    window.assert_says(text);
}

fn seek(window: &mut Window, tick: u64) {
    window.app().seek(tick);
    window.settle();
}

fn give(window: &mut Window, name: &str) {
    let item = window.world().defs().items.find(name).unwrap();
    window.send(Command::Give(Gift { item, count: 1, to: Recipient::At(Tile::new(8, 6)) }));
}

fn has_wall(window: &Window) -> bool {
    window.world().terrain().to_rows()[7].contains('#')
}

#[test]
fn the_timeline_is_scrubbed_and_the_comma_steps_back() {
    let mut window = Window::open(SHOP);
    window.step(149);
    let hash = window.world().hash();
    window.step(1);
    window.send(WALL);
    window.step(450);

    let track = window.harness.get_by_role_and_label(Role::Slider, "Timeline").rect().shrink(8.0);
    let at = |tick: f32| pos2(track.left() + track.width() * tick / 600.0, track.center().y);
    window.harness.hover_at(at(500.0));
    window.harness.drag_at(at(500.0));
    window.settle();
    window.harness.hover_at(at(60.0));
    window.settle();
    assert_eq!((window.world().now(), has_wall(&window)), (60, false));
    window.harness.drop_at(at(60.0));
    window.settle();

    // A click beside a command's mark is taken to mean the mark.
    window.harness.hover_at(at(151.5));
    window.harness.drag_at(at(151.5));
    window.harness.drop_at(at(151.5));
    window.settle();
    assert_eq!((window.world().now(), has_wall(&window)), (150, true));
    window.press(Key::Comma);
    assert_eq!(window.world().hash(), hash);
    window.press(Key::End);
    assert_eq!((window.world().now(), has_wall(&window)), (600, true));
}

#[test]
fn a_stall_is_rewound_and_mended_on_a_branch_that_is_compared_with_the_old_future() {
    let mut window = Window::open(SHOP);
    window.step(400);
    let (old_end, id) = (window.world().hash(), "S1".parse().unwrap());
    let state = |window: &Window| window.world().state().stations[id].state();
    window.select(thing("S1"));
    window.press(Key::G);
    let began = window.world().now();
    assert_eq!(state(&window), StationState::Starved);
    window.press(Key::Comma);
    assert_eq!(state(&window), StationState::Working);
    window.press(Key::Period);

    window.send(Command::Dig { at: Tile::new(1, 1) });
    window.assert_says("Dig was refused");
    assert!(!window.says("Branch 1"));
    give(&mut window, "iron");
    give(&mut window, "wood");
    window.step(400 - began);
    window.open_tab("Branches");
    wait_until_it_says(&mut window, &format!("They first differ at tick {began}"));
    window.assert_says("Stock of axe: 2 in Main, 3 in Branch 1");
    window.assert_says("produced(axe)23+1");

    window.click("Main");
    assert_eq!(window.world().hash(), old_end);
    window.click("Delete Branch 1");
    window.assert_says("Go back in time and give a command");
}

#[test]
fn a_breakpoint_is_checked_as_it_is_typed_and_stops_the_run() {
    let mut window = Window::open(SHOP);
    let mut twin = window.world().clone();
    window.open_tab("Breakpoints");
    window.type_in("Breakpoint", "produced(ax) >= 1");
    window.assert_says("`axe`");
    window.type_in("Breakpoint", "produced(axe) >= 1");
    window.press(Key::Enter);
    window.step(500);
    let axe = twin.defs().items.find("axe").unwrap();
    while twin.state().counters.items[axe].produced == 0 {
        twin.step();
    }
    window.assert_says(&format!("Stopped at tick {}: produced(axe) >= 1 became true.", twin.now()));
    assert_eq!(window.world().now(), twin.now());

    window.select(thing("S1"));
    window.click("Stop when S1 changes");
    window.press(Key::Num4);
    wait_until_it_says(&mut window, "Paused");
    let now = window.world().now();
    assert!(now > twin.now() && now < 300, "it stopped at {now}");

    window.click("S1 changes");
    seek(&mut window, 0);
    window.step(500);
    assert_eq!(window.world().now(), twin.now(), "a replay is stopped too");
}

#[test]
fn a_new_watch_is_plotted_from_the_start() {
    let mut window = Window::open(SHOP);
    window.step(200);
    window.open_tab("Watches");
    window.type_in("Watch", "produced(axe) / hauls");
    window.click("Plot");
    wait_until_it_says(&mut window, "Plot of produced(axe) / hauls: 201 samples");
    window.step(10);
    window.assert_says("211 samples");
    window.click("Remove the watch");
    let field = window.harness.get_by_role_and_label(Role::TextInput, "Watch").rect();
    assert!(field.top() < 540.0, "the panel shrank to fit an empty page: {field:?}");
    assert!(!window.says("samples"));
}

#[test]
fn saving_the_scenario_or_an_include_replays_to_the_same_tick() {
    let folder = std::rc::Rc::new(tempfile::tempdir().unwrap());
    let (main, part) = (folder.path().join("world.ron"), folder.path().join("parts/extra.ron"));
    let text = SHOP.replace("map:", "include: [\"parts/extra.ron\"], map:");
    std::fs::create_dir(folder.path().join("parts")).unwrap();
    std::fs::write(&part, "()").unwrap();
    std::fs::write(&main, &text).unwrap();
    let mut window = Window::start(Origin::File(main.clone()), folder);
    window.step(20);
    window.send(WALL);
    window.step(30);
    let before = window.world().hash();

    std::fs::write(&part, "(itmes: {})").unwrap();
    wait_until_it_says(&mut window, "Not reloaded");
    window.assert_says("extra.ron:1");
    assert_eq!(window.world().hash(), before);

    // As many editors do it.
    std::fs::write(part.with_extension("tmp"), r#"(items: {"gold": ()})"#).unwrap();
    std::fs::rename(part.with_extension("tmp"), &part).unwrap();
    wait_until_it_says(&mut window, "Reloaded, and replayed to tick 50");
    assert!(
        window.world().defs().items.find("gold").is_some()
            && has_wall(&window)
            && !window.says("Not reloaded")
    );

    std::fs::write(&main, text.replace("at: (9, 3)", "at: (12, 6)")).unwrap();
    wait_until_it_says(&mut window, "1 command no longer applies");
    window.assert_says("Wall at (12, 7), at tick 20");
    assert_eq!((window.world().now(), has_wall(&window)), (50, false));
}

#[test]
fn a_run_is_exported_as_a_test_even_over_its_own_file() {
    let mut window = Window::open(SHOP);
    window.step(30);
    give(&mut window, "iron");
    window.step(120);
    let path = window.path("world.ron");
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.type_in("Path", path.to_str().unwrap());
    window.click("Export");
    window.click("Replace");

    let mut exported = scenario::load(&Origin::File(path)).unwrap();
    assert!(exported.test().passed() && !exported.expect.is_empty());
    (0..150).for_each(|_| exported.world.step());
    std::thread::sleep(Duration::from_millis(200));
    window.settle();
    assert_eq!(exported.world.hash(), window.world().hash(), "the command must not be given a second time");
}

#[test]
fn an_idle_colonist_leads_back_to_when_its_need_arose() {
    let mut window =
        Window::open(r#"(needs: {"hunger": (hours: [12])}, map: Open(3, 3), colonists: [(at: (0, 0))])"#);
    window.step(window.world().defs().clock.ticks_per_day);
    let arose = window.world().state().colonists.values().next().unwrap().needs[0].since;
    assert!(arose < window.world().now());
    window.select(thing("C1"));
    window.press(Key::G);
    assert_eq!(window.world().now(), arose);
}
