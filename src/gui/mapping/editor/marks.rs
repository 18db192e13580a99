//! What the editor draws over the world: the selection, entries at fault, and things not yet put down.

use egui::{Color32, Mesh, Stroke};
use egui_material_icons::icons;

use super::{Bench, Desk};
use crate::base::{Offset, Rect as Block, Terrain, Tile};
use crate::gui::map::camera::overlap;
use crate::gui::map::draw::furniture;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, PAPER, REFUSED};
use crate::gui::map::tools::mark;
use crate::scenario::format::Placed;
use crate::scenario::sketch::{Entry, List, Piece};

impl Bench {
    pub(super) fn mark(&self, scene: &Scene, desk: &Desk) {
        let (pen, accent) = (&scene.pen, scene.palette.accent);
        let mut faulty: Vec<_> = desk.verdict.faults.iter().filter_map(Entry::at_fault).collect();
        faulty.sort();
        // Until the next verdict, its entries may not be these.
        faulty.retain(|_| desk.drafting.is_current());
        let selected = self.selection.as_ref().map_or(&[][..], |selection| &selection.entries);
        for &(entry, block) in self.places.iter().filter(|(_, block)| overlap(*block, pen.visible).is_some())
        {
            let is_faulty = faulty.binary_search(&entry).is_ok();
            if entry.list == List::Placed
                && let placed = &desk.file.placed[entry.index]
                && (is_faulty || placed.hidden == Some(true))
            {
                station(scene, placed, block.min);
            }
            if is_faulty {
                mark(scene, block, REFUSED);
                pen.painter.circle_filled(
                    pen.square(block.min).left_top(),
                    (0.3 * pen.scale).min(11.0),
                    REFUSED,
                );
                pen.symbol(
                    icons::ICON_PRIORITY_HIGH,
                    pen.square(block.min).left_top(),
                    (0.45 * pen.scale).min(16.0),
                    PAPER,
                );
            }
            match scene.world.nav().room_at(block.min) {
                _ if selected.binary_search(&entry).is_err() => {}
                Some(room) if entry.list == List::Rooms && selected.len() == 1 => {
                    let is_inside = |tile| scene.world.nav().room_at(tile) == Some(room);
                    pen.patch(
                        scene.plot(room).bounds,
                        is_inside,
                        accent.gamma_multiply(0.12),
                        Stroke::new(2.0, accent),
                    );
                }
                _ => pen.frame(pen.block(block), Stroke::new(2.0, accent)),
            }
        }
        if let Some(selection) = self.selection.as_ref().filter(|it| it.has_ground || it.entries.len() > 1) {
            marquee(scene, selection.block);
        }
    }
}

pub fn marquee(scene: &Scene, block: Block) {
    let (rect, accent) = (scene.pen.block(block), scene.palette.accent);
    scene.pen.painter.rect(rect, 0.0, accent.gamma_multiply(0.1), (1.0, accent), egui::StrokeKind::Outside);
}

fn paint_of(scene: &Scene, terrain: Terrain) -> Color32 {
    match terrain {
        Terrain::Wall => scene.scenery.wall,
        Terrain::Floor => scene.scenery.floor,
        Terrain::Door => scene.scenery.door,
        Terrain::Water => scene.scenery.water,
    }
}

/// Terrain that is about to be painted.
pub fn wet_paint(scene: &Scene, blocks: impl IntoIterator<Item = (Block, Terrain)>) {
    let mut mesh = Mesh::default();
    for (block, terrain) in blocks {
        let color = paint_of(scene, terrain).lerp_to_gamma(scene.palette.accent, 0.2);
        if let Some(seen) = overlap(block, scene.pen.visible) {
            mesh.add_colored_rect(scene.pen.block(seen), color);
        }
    }
    scene.pen.painter.add(mesh);
}

/// A piece as it would be with its top left tile on `at`, or as near to that as it fits.
pub fn ghost(scene: &Scene, piece: &Piece, at: Tile) {
    let file = &piece.file;
    let landing = piece.landing(at, scene.world.terrain().bounds());
    let by = Offset::new(landing.min.x as i16, landing.min.y as i16);
    let seen = overlap(landing, scene.pen.visible).into_iter().flat_map(Block::tiles);
    let ground =
        |tile: Tile| Some((Block::around(tile, 0), piece.ground(tile.shifted(Offset::new(-by.x, -by.y)))?));
    wet_paint(scene, seen.map_while(ground));
    for entry in Entry::all(file).filter(|entry| entry.list != List::Rooms) {
        for Block { min, max } in entry.blocks(file, file) {
            let block = Block { min: min.shifted(by), max: max.shifted(by) };
            if entry.list == List::Placed && overlap(block, scene.pen.visible).is_some() {
                station(scene, &file.placed[entry.index], block.min);
            }
            mark(scene, block, ALLOWED);
        }
    }
    marquee(scene, landing);
}

/// One that is not in the world.
pub fn station(scene: &Scene, placed: &Placed, at: Tile) {
    if let Some((id, kind)) = scene.world.defs().stations.iter().find(|(_, kind)| kind.name == placed.kind) {
        let footprint = kind.footprint(at, placed.turn.unwrap_or(0).rem_euclid(4) as u8);
        furniture::paint(scene, &scene.looks.stations[id], &footprint, None);
    }
}
