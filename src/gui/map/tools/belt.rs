//! Laying a belt between the two ends of a drag, and taking belts up.

use egui::Ui;

use super::belt_way::{Ground, find_way};
use super::earthworks::each_tile;
use super::{Gesture, Proposal, filter_setting, mark, turn_button};
use crate::base::{Dir, Rect as Block, Terrain, Tick, Tile};
use crate::gui::editors;
use crate::gui::map::draw::belts::piece;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, DOOMED, REFUSED};
use crate::gui::view::View;
use crate::gui::widgets::{counted, field};
use crate::world::{self, BeltSpec, BeltTile, Command, Filter, Link, MAX_BELT_TICKS, Obstruction, World};

pub struct Belt {
    ticks: Tick,
    filter: Filter,
    /// Whether the shorter leg of a corner comes first.
    flipped: bool,
}

impl Default for Belt {
    fn default() -> Self {
        Self { ticks: 1, filter: Filter::All, flipped: false }
    }
}

impl Belt {
    pub fn propose(&self, scene: &Scene, gesture: Gesture) -> Proposal {
        let Scene { world, view, .. } = scene;
        if gesture.removing {
            let (tiles, is_belt) = (gesture.block().tiles(), |tile| world.belts().covers(tile));
            return each_tile(
                scene,
                gesture,
                tiles,
                is_belt,
                |at| Command::Remove { at },
                ("Take up", DOOMED),
            );
        }
        let [(from, source), (to, target)] = [gesture.from, gesture.to].map(|tile| end_at(world, tile));
        if from == to {
            mark(scene, source.unwrap_or(gesture.block()), ALLOWED);
            return Proposal::inform("Drag to where the belt should end");
        }
        let ground = |tile| match world.obstruction(tile) {
            _ if !view.sees(tile) => Ground::Barred,
            None | Some(Obstruction::Terrain(Terrain::Door)) => Ground::Clear,
            Some(_) if tile == to || source.into_iter().chain(target).any(|body| body.contains(tile)) => {
                Ground::Clear
            }
            Some(Obstruction::Belt) => Ground::Belt,
            Some(_) => Ground::Barred,
        };
        let is_wide = from.x.abs_diff(to.x) >= from.y.abs_diff(to.y);
        let across_first = is_wide != self.flipped;
        // With no way round, the plain corner is offered, and the world says what is wrong with it.
        let corner = if across_first { Tile::new(to.x, from.y) } else { Tile::new(from.x, to.y) };
        let path = find_way(from, to, across_first, ground).unwrap_or_else(|| vec![from, corner, to]);

        let spec = BeltSpec { path, ticks: self.ticks, filter: self.filter.clone() };
        let caption = match world.plan_belt(&spec) {
            Ok(belt) => preview(scene, &belt),
            Err(_) => {
                scene.pen.trail(spec.path.iter().map(|&tile| scene.pen.centre(tile)).collect(), REFUSED);
                String::new()
            }
        };
        Proposal::of(scene, Command::Belt(spec), caption)
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View) {
        self.flipped ^= turn_button(ui, "Flip the corner");
        self.ticks = field(ui, "Ticks a tile", |ui| {
            editors::number(ui, "Ticks a tile", self.ticks, 1..=MAX_BELT_TICKS)
        })
        .unwrap_or(self.ticks);
        filter_setting(ui, view, "Lets in", &mut self.filter);
    }
}

/// An end on a station's stand or slot means its body.
fn end_at(world: &World, tile: Tile) -> (Tile, Option<Block>) {
    let body = world.station_at(tile).map(|id| world.state().stations[id].footprint.body);
    (body.map_or(tile, |body| body.nearest_to(tile)), body)
}

/// Draws it as it would be, with the junctions that it would make, and says what it would link.
fn preview(scene: &Scene, belt: &world::Belt) -> String {
    let Scene { world, view, pen, .. } = scene;
    let (source, target) = world.belt_links(belt);
    let tiles: Vec<_> = belt.tiles().collect();
    let mut junctions = 0;
    for (index, &tile) in tiles.iter().enumerate() {
        let way = |neighbour: Option<&Tile>, station: Option<_>, port| -> Option<(Dir, Link)> {
            let (other, link) =
                neighbour.map(|&other| (other, Link::Belt)).or(station.map(|id| (port, Link::Station(id))))?;
            Some((tile.dir_to(other)?, link))
        };
        let bare = || BeltTile {
            tile,
            belts: Default::default(),
            ticks: 0,
            ins: Default::default(),
            outs: Default::default(),
        };
        let mut merged = world.belts().tile(tile).unwrap_or_else(bare);
        let new_ways =
            [way(tiles[..index].last(), source, belt.start()), way(tiles.get(index + 1), target, belt.end())];
        for (ways, new) in [&mut merged.ins, &mut merged.outs].into_iter().zip(new_ways) {
            ways.retain(|(dir, link)| *link != Link::Vacant && new.is_none_or(|(new, _)| new != *dir));
            ways.extend(new);
        }
        merged.ticks = merged.ticks.max(belt.ticks);
        junctions += u64::from(merged.ins.len() > 1 || merged.outs.len() > 1);
        if pen.visible.contains(tile) {
            piece(scene, &merged);
            pen.painter.rect_filled(pen.square(tile), 0.0, ALLOWED.gamma_multiply(0.2));
        }
    }
    let mut caption = format!("Belt of {}", counted(tiles.len() as u64, "tile"));
    for (word, id) in
        [("from", source), ("to", target)].into_iter().filter_map(|(word, id)| Some((word, id?)))
    {
        mark(scene, world.state().stations[id].footprint.body, ALLOWED);
        caption += &format!(" {word} {}", view.title(id.into()));
    }
    if junctions > 0 {
        caption += &format!(", with {}", counted(junctions, "junction"));
    }
    caption
}
