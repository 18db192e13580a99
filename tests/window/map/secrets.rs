//! Two worlds that differ only in what is locked away must look the same, whatever the player tries.

use std::cell::RefCell;
use std::rc::Rc;

use egui::epaint::ClippedShape;
use egui::{ImageData, Key, TextureId, TexturesDelta};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, TestRenderer};
use undercroft::gui::frame::Frame;
use undercroft::gui::map::MapView;
use undercroft::gui::selection::Selection;
use undercroft::gui::view::View;
use undercroft::gui::{looks, theme};
use undercroft::scenario;

use super::At;
use crate::harness::thing;

const WORLD: &str = r#"(
    items: {"gold": ()},
    room_kinds: {"treasury": (), "crypt": ()},
    recipes: {"mint": (ticks: 50, outputs: {"gold": 1})},
    stations: {"press": (recipes: ["mint"], size: (3, 1))},
    map: Drawn(["..........#...#BEYOND", "..........+...+BEYOND", "..........#...#.....", "..........#...#....."]),
    rooms: [(at: (11, 0), kind: "KIND", locked: true), (at: (19, 3), kind: "KIND", locked: true)],
    colonists: [(at: (8, 2))],
    EXTRAS
)"#;

/// Keeps the map's textures, which hold the colours of the land and of overlays.
#[derive(Clone, Default)]
struct Textures(Rc<RefCell<Vec<ImageData>>>);

impl TestRenderer for Textures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut set: Vec<_> = delta.set.drain().filter(|(id, _)| *id != TextureId::default()).collect();
        set.sort_by_key(|&(id, _)| id);
        self.0
            .borrow_mut()
            .extend(set.into_iter().flat_map(|(_, changes)| changes).map(|change| change.image));
        delta.free.clear();
    }
}

/// Every frame of a tour of the overlays and tools, and every texture.
fn tour([beyond, kind, extras]: [&str; 3], reveal_all: bool) -> (Vec<Vec<ClippedShape>>, Vec<ImageData>) {
    let text = WORLD.replace("BEYOND", beyond).replace("KIND", kind).replace("EXTRAS", extras);
    let (frame, mut selection) =
        (Frame::new(scenario::from_text(&text).unwrap().world), Selection::default());
    selection.select(Some(thing("C1")));
    let (textures, mut has_fonts) = (Textures::default(), false);
    let show = |ui: &mut egui::Ui, map: &mut MapView| {
        if !std::mem::replace(&mut has_fonts, true) {
            theme::install(ui.ctx());
            return looks::install(ui.ctx());
        }
        let commands = &mut Vec::new();
        let mut view = View::new(&frame, &mut selection, commands);
        view.reveal_all = reveal_all;
        map.show(ui, &mut view);
        selection.end_frame();
    };
    let builder = Harness::builder().with_size([1000.0, 600.0]).renderer(textures.clone());
    let mut harness = builder.build_ui_state(show, MapView::default());
    // One step out brings the whole map into view.
    harness.key_press(Key::X);
    harness.run_steps(3);

    let mut frames = Vec::new();
    let mut film = |harness: &mut Harness<MapView>| {
        harness.run_steps(3);
        frames.push(harness.output().shapes.clone());
    };
    for overlay in ["Regions", "Rooms", "Move masks", "Walking cost", "Priorities", "Foot traffic", "Reach"] {
        for label in ["Overlays", overlay] {
            harness.get_all_by_label(label).last().unwrap().click();
            film(&mut harness);
        }
    }
    let point = |harness: &Harness<MapView>, tile: At| harness.state().point_of(tile.into()).unwrap();
    for key in [Key::A, Key::R, Key::F, Key::S, Key::B, Key::D, Key::W, Key::O, Key::M] {
        harness.key_down(key);
        for is_dragging in [false, true] {
            harness.hover_at(point(&harness, (8, 0)));
            if is_dragging && ![Key::A, Key::F, Key::O].contains(&key) {
                harness.drag_at(point(&harness, (8, 0)));
            }
            for tile in [(10, 1), (12, 1), (12, 3), (14, 1), (16, 0), (17, 2)] {
                harness.hover_at(point(&harness, tile));
                film(&mut harness);
            }
        }
        harness.drop_at(point(&harness, (8, 0)));
        harness.key_up(key);
    }
    (frames, textures.0.take())
}

#[test]
fn nothing_gives_a_locked_room_away_until_all_is_revealed() {
    let hoard = r#"stock: [(item: "gold", count: 4, at: (12, 1))], zones: [(from: (11, 3), to: (13, 3), name: "Vault")],"#;
    let worlds = [[".....", "treasury", hoard], [".##..", "crypt", ""]];
    let [(frames, textures), (other_frames, other_textures)] = worlds.map(|world| tour(world, false));
    assert_eq!(
        frames.iter().zip(&other_frames).position(|(a, b)| a != b),
        None,
        "the first frame that differs"
    );
    assert!(!textures.is_empty() && textures == other_textures);

    let [(frames, textures), (other_frames, other_textures)] = worlds.map(|world| tour(world, true));
    assert!(frames[0] != other_frames[0] && textures[0] != other_textures[0]);
}
