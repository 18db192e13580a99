//! Panning, zooming, selecting, overlays, and the keys that change what the pointer does.

use egui::{Event, Key, Modifiers, vec2};
use undercroft::gui::selection::Thing;

use super::YARD;
use crate::harness::{VAULT, Window, thing};

#[test]
fn a_drag_pans_and_selects_nothing() {
    let mut window = Window::open(YARD);
    let target = window.point((11, 4));
    window.start_drag((9, 3), (11, 4));
    window.end_drag((9, 3));
    assert!(window.point((9, 3)).distance(target) < 1.0);
    assert_eq!(window.selected(), None);
}

#[test]
fn a_pinch_zooms_on_the_pointer_and_home_goes_back() {
    let mut window = Window::open(YARD);
    let [pointer, beside] = [(15, 3), (16, 3)].map(|tile| window.point(tile));
    window.point_at((15, 3));
    window.happen(Event::Zoom(2.0));
    assert!(window.point((15, 3)).distance(pointer) < 1.0);
    assert!(window.point((16, 3)).distance(beside + vec2(beside.x - pointer.x, 0.0)) < 1.0);
    window.press(Key::Home);
    assert_eq!(window.point((16, 3)), beside);
}

#[test]
fn clicks_step_down_through_what_is_on_a_tile() {
    let mut window = Window::open(YARD);
    for (tile, expected) in [
        ((9, 7), thing("C1")),
        ((9, 7), thing("R1")),
        ((16, 4), thing("S2")),
        ((18, 4), Thing::Door((18, 4).into())),
    ] {
        window.click_tile(tile);
        assert_eq!(window.selected(), Some(expected));
    }
}

#[test]
fn a_thing_is_shown_in_the_middle_when_asked_for() {
    let mut window = Window::open(YARD);
    let middle = window.point((0, 0)).lerp(window.point((23, 8)), 0.5);
    window.press(Key::Z);
    window.select(thing("S1"));
    window.press(Key::C);
    assert!(window.point((9, 3)).distance(middle) < 1.0);
}

#[test]
fn only_what_is_in_view_is_drawn() {
    let shapes = |side: u16| {
        let crowd: String = (0..side).step_by(4).map(|x| format!("(at: ({x}, {x})),")).collect();
        let mut window = Window::open(&format!("(map: Open({side}, {side}), colonists: [{crowd}])"));
        window.select(thing("C8"));
        window.press(Key::C);
        window.harness.output().shapes.len()
    };
    let [small, large] = [100, 600].map(shapes);
    assert!(large < small + small / 10, "{small} shapes for the small map and {large} for the large");
}

#[test]
fn a_paused_map_asks_for_no_frames_with_a_tool_in_hand() {
    let mut window = Window::open(YARD);
    window.hold(Key::B);
    window.start_drag((9, 3), (16, 4));
    window.harness.run_steps(40);
    assert_eq!(window.harness.try_run().ok(), Some(1));
}

#[test]
fn hovering_tells_what_a_thing_is_doing() {
    let mut window = Window::open(YARD);
    assert!(!window.says("Open to only guards"));
    window.point_at((18, 4));
    window.assert_says("Open to only guards");
}

#[test]
fn a_held_key_acts_without_the_pointer_moving_and_ends_with_it() {
    let mut window = Window::open(VAULT);
    window.point_at((5, 1));
    window.hold(Key::R);
    window.assert_says("Unlock this room");
    window.let_go(Key::R);
    assert!(!window.says("Unlock this room"));
}

#[test]
fn no_key_is_left_stuck() {
    let mut window = Window::open(YARD);
    let key = |key, pressed| Event::Key {
        key,
        physical_key: Some(Key::R),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    for ending in
        [key(Key::P, false), Event::WindowFocused(false), Event::ModifiersChanged(Modifiers::COMMAND)]
    {
        window.happen(key(Key::R, true));
        window.hold_shift();
        assert!(window.has_tool());
        window.happen(ending.clone());
        assert!(!window.has_tool(), "{ending:?}");
        window.happen(key(Key::R, false));
    }
}

#[test]
fn typing_in_a_field_picks_up_no_tool() {
    let mut window = Window::open(YARD);
    window.press(Key::Slash);
    window.hold(Key::F);
    assert!(!window.has_tool());
}

#[test]
fn escape_gives_up_the_drag_and_the_tool_and_then_the_selection() {
    let mut window = Window::open(YARD);
    window.select(thing("C1"));
    window.click("Zones tool");
    window.start_drag((13, 6), (15, 7));
    window.press(Key::Escape);
    window.end_drag((15, 7));
    assert_eq!((window.has_tool(), window.world().zone_at((14, 6).into())), (false, None));
    assert_eq!(window.selected(), Some(thing("C1")));
    window.press(Key::Escape);
    assert_eq!(window.selected(), None);
}

#[test]
fn every_overlay_has_a_legend() {
    let mut window = Window::open(YARD);
    window.select(thing("C1"));
    for (overlay, legend) in [
        ("Regions", "12 by 12"),
        ("Rooms", "connected floor"),
        ("Move masks", "Fewer than eight steps"),
        ("Walking cost", "4 ticks"),
        ("Priorities", "As C1 Ada ranks"),
        ("Foot traffic", "10,000 or more"),
        ("Reach", "For C1 Ada, the map is 2 islands"),
    ] {
        window.click("Overlays");
        window.click(overlay);
        window.assert_says(legend);
    }
}
