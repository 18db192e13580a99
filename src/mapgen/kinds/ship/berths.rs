//! Finds each module a place in the hull.

use std::cmp::Reverse;

use super::hull::{Hull, corners};
use super::{HullZone, Module};
use crate::base::{Dir, Grid, Rect, Terrain, Tile};
use crate::mapgen::Dice;
use crate::mapgen::tools::canvas::{Canvas, turn_tile, turned};

/// How many places are tried for a module before it is said not to fit.
const TRIES: u16 = 400;

/// Where one copy of a module lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Berth {
    /// Its place in the list of modules.
    pub module: usize,
    /// With its outer wall.
    pub area: Rect,
    /// Quarter turns clockwise.
    pub turn: u8,
}

impl Berth {
    /// Where a tile of the module's plan is on the map.
    pub fn locate(&self, tile: Tile) -> Tile {
        let (width, height) = (self.area.width(), self.area.height());
        let size = if self.turn.is_multiple_of(2) { (width, height) } else { (height, width) };
        let turned = turn_tile(tile, size, self.turn);
        Tile::new(self.area.min.x + turned.x, self.area.min.y + turned.y)
    }

    /// The middle of each room of the module.
    pub fn rooms(self, module: &Module) -> impl Iterator<Item = Tile> {
        module.rooms().iter().map(move |&room| self.locate(room))
    }

    /// Each exit's door, and the tile outside it.
    pub(super) fn exits(self, module: &Module) -> impl Iterator<Item = (Tile, Tile)> + Clone {
        module.exits().iter().map(move |&(door, out)| {
            let door = self.locate(door);
            (door, door.step(Dir::STRAIGHT[(out as usize + usize::from(self.turn)) % 4]))
        })
    }

    /// With its exits walled up, until a hallway comes to them.
    pub(super) fn draw(self, module: &Module, canvas: &mut Canvas) {
        canvas.stamp(&turned(module.plan(), self.turn), self.area.min);
        self.exits(module).for_each(|(door, _)| canvas[door] = Terrain::Wall);
    }
}

/// The choosiest and largest go first, and extra copies last. An error is the module that didn't fit.
pub fn find(hull: &Hull, modules: &[Module], padding: u16, dice: &mut Dice) -> Result<Vec<Berth>, usize> {
    let mut order: Vec<_> = (0..modules.len()).collect();
    order.sort_by_key(|&it| (modules[it].zone, Reverse(modules[it].plan().bounds().area())));
    let taken = Grid::filled(hull.bounds.max.x + 1, hull.bounds.max.y + 1, false);
    let mut dock = Dock { hull, modules, padding, taken, berths: Vec::new(), next_edge: HullZone::Port };
    for &module in &order {
        (0..modules[module].count).try_for_each(|_| dock.moor(module, dice)).ok_or(module)?;
    }
    for &module in &order {
        (0..modules[module].extra).try_for_each(|_| dock.moor(module, dice));
    }
    if dock.berths.is_empty() { Err(order[0]) } else { Ok(dock.berths) }
}

struct Dock<'a> {
    hull: &'a Hull,
    modules: &'a [Module],
    padding: u16,
    /// The modules and their padding.
    taken: Grid<bool>,
    berths: Vec<Berth>,
    next_edge: HullZone,
}

impl Dock<'_> {
    fn moor(&mut self, module: usize, dice: &mut Dice) -> Option<()> {
        let other = |edge| if edge == HullZone::Port { HullZone::Starboard } else { HullZone::Port };
        let zones = match self.modules[module].zone {
            HullZone::Edge => vec![self.next_edge, other(self.next_edge)],
            zone => vec![zone],
        };
        let mut tries = zones.into_iter().flat_map(|zone| (0..TRIES).map(move |tried| (zone, tried)));
        let (zone, berth) =
            tries.find_map(|(zone, tried)| Some((zone, self.try_one(module, zone, tried, dice)?)))?;
        if matches!(zone, HullZone::Port | HullZone::Starboard) {
            self.next_edge = other(zone);
        }
        for tile in berth.area.grown(self.padding).tiles().filter(|&tile| self.hull.bounds.contains(tile)) {
            self.taken[tile] = true;
        }
        self.berths.push(berth);
        Some(())
    }

    /// A place at random in the zone, if it will do.
    fn try_one(&self, number: usize, zone: HullZone, tried: u16, dice: &mut Dice) -> Option<Berth> {
        let (module, hull) = (&self.modules[number], self.hull.bounds);
        let turn = module.turns.get(dice.below(module.turns.len())).map_or(0, |turn| turn % 4);
        let size = (module.plan().width(), module.plan().height());
        let (width, height) = if turn.is_multiple_of(2) { size } else { (size.1, size.0) };
        let middle = dice.tile(self.hull.zone(zone));
        let (x, y) = (middle.x.checked_sub(width / 2), middle.y.checked_sub(height / 2));
        let min = match zone {
            HullZone::Aft => Tile::new(hull.min.x, y?),
            HullZone::Fore => {
                // The tries work back from the bow, so the first that fits is well forward.
                let back =
                    usize::from(self.hull.zone(zone).width()) * usize::from(tried) / usize::from(TRIES);
                Tile::new((hull.max.x + 1 - back as u16).checked_sub(width)?, y?)
            }
            HullZone::Port => Tile::new(x?, hull.min.y),
            HullZone::Starboard => Tile::new(x?, (hull.max.y + 1).checked_sub(height)?),
            _ => Tile::new(x?, y?),
        };
        let area = Rect { min, max: Tile::new(min.x + width - 1, min.y + height - 1) };
        // A hallway must be able to go round it, on all sides but the one against the hull.
        let mut ring = area.grown(1);
        match zone {
            HullZone::Aft => ring.min.x = area.min.x + 1,
            HullZone::Port => ring.min.y = area.min.y + 1,
            HullZone::Starboard => ring.max.y = area.max.y - 1,
            _ => {}
        }
        let berth = Berth { module: number, area, turn };
        let fits = corners(ring).into_iter().all(|tile| self.hull.encloses(tile))
            && corners(area).into_iter().chain(area.tiles()).all(|tile| !self.taken[tile])
            && berth.exits(module).any(|(_, outside)| self.hull.encloses(outside));
        fits.then_some(berth)
    }
}
