//! Each tool, from its gesture to the change in the world.

use egui::Key;
use egui_kittest::kittest::Queryable;
use undercroft::base::{Rect, Terrain};
use undercroft::gui::selection::Thing;
use undercroft::world::{Command, ZoneSpec};

use super::{At, YARD};
use crate::harness::{VAULT, Window, thing};

fn holding(key: Key) -> Window {
    let mut window = Window::open(YARD);
    window.hold(key);
    window
}

fn terrain(window: &Window, tile: At) -> Terrain {
    window.world().terrain().at(tile.into())
}

#[test]
fn a_click_unlocks_a_room_on_offer_and_no_other() {
    let mut window = Window::open(VAULT);
    window.hold(Key::R);
    for (tile, unlocked) in [((9, 1), 0), ((5, 1), 1), ((9, 1), 2)] {
        window.click_tile(tile);
        assert_eq!(window.world().state().counters.unlocked, unlocked);
    }
    assert_eq!(window.world().state().counters.refused, 0);
}

#[test]
fn a_drag_between_rooms_makes_a_route() {
    let mut window = holding(Key::R);
    window.start_drag((10, 6), (21, 6));
    window.assert_says("Send everything from Yard to Store");
    window.end_drag((21, 6));
    let routes = window.world().state().routes.values().map(|route| [route.from, route.to].map(Thing::Room));
    assert_eq!(routes.collect::<Vec<_>>(), [[thing("R1"), thing("R2")]]);

    // The arrow bows to the north of the line between the rooms' middles.
    window.hold_shift();
    window.click_tile((14, 2));
    assert_eq!(window.world().state().routes.values().count(), 0);
}

#[test]
fn furniture_gives_the_reason_before_the_click_and_fits_once_turned() {
    let mut window = holding(Key::F);
    window.click_tile((12, 1));
    window.assert_says("(12, 2) is a wall");
    assert_eq!(
        (window.world().station_at((12, 1).into()), window.world().state().counters.refused),
        (None, 0)
    );

    window.press(Key::T);
    window.click_tile((12, 1));
    let id = window.world().station_at((12, 1).into()).expect("it was placed");
    assert_eq!(window.world().state().stations[id].footprint.stand, Some((11, 1).into()));

    window.hold_shift();
    window.click_tile((11, 1));
    assert_eq!(window.world().station_at((12, 1).into()), None);
}

#[test]
fn the_palette_is_chosen_from_by_click_or_key() {
    let mut window = holding(Key::F);
    window.click("Furnace");
    window.point_at((14, 6));
    window.assert_says("Place Furnace");
    window.press(Key::Q);
    window.assert_says("Place Mine");
}

#[test]
fn a_zone_is_made_even_if_the_key_is_let_go_first() {
    let mut window = holding(Key::S);
    window.start_drag((15, 7), (13, 6));
    window.let_go(Key::S);
    window.assert_says("Zone of 3 by 2");
    window.end_drag((13, 6));
    let areas: Vec<_> = window.world().state().zones.values().map(|zone| zone.area).collect();
    assert_eq!(areas, [Rect::spanning((13, 6).into(), (15, 7).into())]);

    window.click("Zones tool");
    window.click("Remove zones");
    window.click_tile((14, 6));
    assert_eq!(window.world().zone_at((14, 6).into()), None);
}

#[test]
fn a_belt_finds_its_way_round_a_wall_and_feeds_the_furnace() {
    let mut window = holding(Key::B);
    window.start_drag((9, 3), (16, 4));
    window.assert_says("from S1 Mine to S2 Furnace");
    window.end_drag((16, 4));
    window.step(60);
    assert!(window.world().state().stations.values().all(|station| station.record.cycles > 0));
}

#[test]
fn a_belt_that_ends_on_another_merges_and_a_stretch_can_be_taken_up() {
    let mut window = holding(Key::B);
    window.drag((11, 7), (16, 7));
    window.start_drag((14, 5), (14, 7));
    window.assert_says("Belt of 3 tiles, with 1 junction");
    window.end_drag((14, 7));
    assert_eq!(window.world().belts().tile((14, 7).into()).unwrap().ins.len(), 2);

    window.hold_shift();
    window.drag((15, 6), (17, 8));
    assert_eq!([14, 15, 16].map(|x| window.world().belts().covers((x, 7).into())), [true, false, false]);
}

#[test]
fn a_belt_goes_under_another_and_into_a_zone() {
    let mut window = holding(Key::B);
    let at = (14, 8).into();
    window.send(Command::Zone(ZoneSpec { from: at, to: at, name: None, storage: Default::default() }));
    window.drag((11, 7), (16, 7));
    window.click("Runs under");
    window.start_drag((14, 5), (14, 8));
    window.assert_says("Belt under 2 tiles to Z");
    window.end_drag((14, 8));
    let belts = window.world().belts();
    assert_eq!(
        [5, 6, 7, 8].map(|y| belts.tile((14, y).into()).map(|it| it.belts.len())),
        [Some(1), None, Some(1), None]
    );
}

#[test]
fn walls_go_round_a_box_and_skip_a_colonist() {
    let mut window = holding(Key::W);
    window.start_drag((9, 6), (11, 8));
    window.assert_says("Wall 7 tiles and skip 1. C1 is standing on (9, 7)");
    window.end_drag((11, 8));
    let row = |window: &Window| [9, 10, 11].map(|x| terrain(window, (x, 7)));
    assert_eq!(row(&window), [Terrain::Floor, Terrain::Floor, Terrain::Wall]);

    window.hold(Key::D);
    window.drag((10, 7), (12, 8));
    assert_eq!((row(&window), terrain(&window, (11, 6))), ([Terrain::Floor; 3], Terrain::Wall));
    assert_eq!(window.world().state().counters.refused, 0);
}

#[test]
fn a_click_beside_the_map_builds_nothing() {
    let mut window = holding(Key::W);
    window.press(Key::X);
    window.click_tile((25, 4));
    assert_eq!(terrain(&window, (23, 4)), Terrain::Floor);
}

#[test]
fn a_door_is_made_with_the_permissions_on_the_card() {
    let mut window = holding(Key::O);
    window.click_tile((18, 4));
    assert!(window.world().state().doors.is_empty());

    window.click("Only those ticked");
    window.click("Ada");
    window.click_tile((18, 6));
    assert_eq!(terrain(&window, (18, 6)), Terrain::Door);
    assert_eq!(window.world().state().doors[&(18, 6).into()], ["Ada"]);
}

#[test]
fn the_ruler_times_a_walk_or_names_the_door_in_the_way() {
    for (colonist, answer) in
        [("C2", "4 ticks, 4 steps, for C2 Bo"), ("C1", "The door at (18, 4) is shut to C1 Ada")]
    {
        let mut window = holding(Key::M);
        window.select(thing(colonist));
        window.start_drag((17, 4), (21, 4));
        window.assert_says(answer);
    }
}

#[test]
fn the_hint_keeps_off_a_toast() {
    let mut window = holding(Key::F);
    window.send(Command::Remove { at: (0, 0).into() });
    let dismiss = window.harness.get_by_label("Dismiss").rect();
    window.happen(egui::Event::PointerMoved(dismiss.left_top() - egui::vec2(200.0, 30.0)));
    let hint = window.harness.get_by_label_contains("Place Anvil").rect();
    assert!(hint.bottom() < dismiss.top(), "{hint:?} {dismiss:?}");
}
