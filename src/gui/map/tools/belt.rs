//! Laying a belt between the two ends of a drag, and taking belts up.

use egui::Ui;

use super::belt_way::{Ground, find_way};
use super::earthworks::each_tile;
use super::kept::Kept;
use super::{Gesture, Proposal, filter_setting, mark, turn_button};
use crate::base::{Dir, Ratio, Rect as Block, Terrain, Tile};
use crate::gui::map::draw::belts::{piece, tunnel};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{ALLOWED, DOOMED, REFUSED};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::widgets::{counted, field};
use crate::gui::{editors, facts};
use crate::world::{self, BeltSpec, BeltTile, Command, Filter, Link, Obstruction, World};

pub struct Belt {
    ticks: Ratio,
    filter: Filter,
    /// Whether the shorter leg of a corner comes first.
    flipped: bool,
    under: bool,
    /// Asked of its ends, and whether it starts across.
    way: Kept<(Tile, Tile, bool), Option<Vec<Tile>>>,
}

impl Default for Belt {
    fn default() -> Self {
        Self { ticks: Ratio::ONE, filter: Filter::All, flipped: false, under: false, way: Kept::default() }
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
        let [from, to] = [gesture.from, gesture.to].map(|tile| end_at(world, tile));
        let linked = [from, to].map(|end| Some(world.link_at(end)).filter(|&link| link != Link::Vacant));
        if from == to {
            mark(
                scene,
                terminal(world, world.link_at(from)).map_or(gesture.block(), |(area, _)| area),
                ALLOWED,
            );
            return Proposal::inform("Drag to where the belt should end");
        }
        let ground = |tile| match world.obstruction(tile) {
            _ if !view.sees(tile) => Ground::Barred,
            None | Some(Obstruction::Terrain(Terrain::Door)) => Ground::Clear,
            Some(_) if tile == to || linked.contains(&Some(world.link_at(tile))) => Ground::Clear,
            Some(Obstruction::Belt) => Ground::Belt,
            Some(_) => Ground::Barred,
        };
        let is_wide = from.x.abs_diff(to.x) >= from.y.abs_diff(to.y);
        let across_first = is_wide != self.flipped;
        // With no way round, the plain corner is offered, and the world says what is wrong with it.
        let corner = if across_first { Tile::new(to.x, from.y) } else { Tile::new(from.x, to.y) };
        let search = || find_way(from, to, across_first, ground);
        let way = (!self.under).then(|| self.way.get(view, (from, to, across_first), search)).flatten();
        let path = way.unwrap_or_else(|| vec![from, corner, to]);

        let spec = BeltSpec { path, ticks: self.ticks, filter: self.filter.clone(), under: self.under };
        let caption = match world.plan_belt(&spec) {
            Ok(belt) => scene.priced(preview(scene, &belt), &world.cost_of_belt(&belt)),
            Err(_) => {
                scene.pen.trail(spec.path.iter().map(|&tile| scene.pen.centre(tile)).collect(), REFUSED);
                String::new()
            }
        };
        Proposal::of(scene, Command::Belt(spec), caption)
    }

    pub fn settings(&mut self, ui: &mut Ui, view: &View) {
        self.flipped ^= turn_button(ui, "Flip the corner");
        if !view.is_player {
            self.ticks = field(ui, "Ticks a tile", |ui| editors::belt_ticks(ui, "Ticks a tile", self.ticks))
                .unwrap_or(self.ticks);
        }
        filter_setting(ui, view, "Lets in", &mut self.filter);
        ui.checkbox(&mut self.under, "Runs under")
            .on_hover_text("Only its two ends are belt tiles, so it crosses whatever lies between them");
    }
}

/// An end on a station's stand or slot means its body.
fn end_at(world: &World, tile: Tile) -> Tile {
    world.station_at(tile).map_or(tile, |id| world.state().stations[id].footprint.body.nearest_to(tile))
}

/// The station or zone that an end is linked to, and its tiles.
fn terminal(world: &World, link: Link) -> Option<(Block, Thing)> {
    match link {
        Link::Station(id) => Some((world.state().stations[id].footprint.body, id.into())),
        Link::Zone(id) => Some((world.state().zones[id].area, id.into())),
        Link::Belt | Link::Vacant => None,
    }
}

/// Draws it as it would be, with the junctions that it would make, and says what it would link.
fn preview(scene: &Scene, belt: &world::Belt) -> String {
    let Scene { world, view, pen, .. } = scene;
    let [source, target] = world.belt_ends(belt);
    let tiles: Vec<_> = belt.tiles().collect();
    let mut junctions = 0;
    for (index, &tile) in tiles.iter().enumerate() {
        let under = belt.headings().filter(|_| belt.under);
        let mouth = under.map(|[down, up]| if tile == belt.start() { down } else { up.opposite() });
        let way = |neighbour: Option<&Tile>, link: Link, port| -> Option<(Dir, Link)> {
            let (other, link) = neighbour
                .map(|&other| (other, Link::Belt))
                .or((link != Link::Belt).then_some((port, link)))?;
            Some((mouth.or(tile.dir_to(other))?, link))
        };
        let bare = || BeltTile { tile, ..BeltTile::default() };
        let mut merged = world.belts().tile(tile).unwrap_or_else(bare);
        let new_ways =
            [way(tiles[..index].last(), source, belt.start()), way(tiles.get(index + 1), target, belt.end())];
        for (ways, new) in [&mut merged.ins, &mut merged.outs].into_iter().zip(new_ways) {
            ways.retain(|(dir, link)| *link != Link::Vacant && new.is_none_or(|(new, _)| new != *dir));
            ways.extend(new);
        }
        merged.mouths.extend(mouth);
        merged.ticks = merged.ticks.max(belt.ticks);
        junctions += u64::from(merged.ins.len() > 1 || merged.outs.len() > 1);
        if pen.visible.contains(tile) {
            piece(scene, &merged);
            pen.painter.rect_filled(pen.square(tile), 0.0, ALLOWED.gamma_multiply(0.2));
        }
    }
    if belt.under {
        tunnel(scene, belt);
    }
    let mut caption = format!("Belt {}{}", if belt.under { "" } else { "of " }, facts::belt_length(belt));
    for (word, link) in [("from", source), ("to", target)] {
        if let Some((area, thing)) = terminal(world, link) {
            mark(scene, area, ALLOWED);
            caption += &format!(" {word} {}", view.title(thing));
        }
    }
    if junctions > 0 {
        caption += &format!(", with {}", counted(junctions, "junction"));
    }
    caption
}
