//! What is worked out from a world's definitions and layout, and kept until they change.

use std::cell::RefCell;
use std::sync::Arc;

use egui::Pos2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::camera;
use crate::base::{Catalog, Rect as Block, RoomId, Sector, Tile};
use crate::defs::{Defs, ItemKindId, NeedId, RoomKindId, StationKindId};
use crate::gui::looks::{self, Look};
use crate::gui::view::View;
use crate::world::{BeltTile, World};

/// The look of every definition.
pub struct Wardrobe {
    defs: Arc<Defs>,
    pub items: Catalog<ItemKindId, Look>,
    pub needs: Catalog<NeedId, Look>,
    pub stations: Catalog<StationKindId, Look>,
    pub rooms: Catalog<RoomKindId, Look>,
}

impl Wardrobe {
    pub fn new(defs: &Arc<Defs>) -> Self {
        Self {
            defs: Arc::clone(defs),
            items: defs.items.map(looks::of),
            needs: defs.needs.map(looks::of),
            stations: defs.stations.map(looks::of),
            rooms: defs.room_kinds.map(looks::of),
        }
    }

    pub fn is_for(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.defs, world.defs())
    }
}

/// The shapes of the rooms and belts.
pub struct Plan {
    pub revision: u64,
    outdoors: FxHashSet<RoomId>,
    /// Filled as rooms come into view: a large map has hundreds of thousands.
    plots: RefCell<FxHashMap<RoomId, Plot>>,
    belts: RefCell<FxHashMap<Sector, Arc<[BeltTile]>>>,
}

#[derive(Clone, Copy)]
pub struct Plot {
    pub bounds: Block,
    /// A place near the middle that is in the room, whatever its shape.
    pub heart: Pos2,
    /// A row of clear floor to write its name on.
    pub sign: Block,
}

impl Plan {
    pub fn new(world: &World) -> Self {
        let Tile { x: right, y: bottom } = world.terrain().bounds().max;
        let top_and_bottom = (0..=right).flat_map(|x| [Tile::new(x, 0), Tile::new(x, bottom)]);
        let sides = (0..=bottom).flat_map(|y| [Tile::new(0, y), Tile::new(right, y)]);
        let outdoors = top_and_bottom.chain(sides).filter_map(|tile| world.nav().room_at(tile)).collect();
        Self {
            revision: world.layout_revision(),
            outdoors,
            plots: RefCell::default(),
            belts: RefCell::default(),
        }
    }

    /// A room is out of doors if no wall parts it from the edge of the map.
    pub fn is_outdoors(&self, room: RoomId) -> bool {
        self.outdoors.contains(&room)
    }

    /// The rooms that the player can see, with their walls.
    pub fn explored(&self, view: &View) -> Block {
        let (world, map) = (view.world, view.world.terrain().bounds());
        if !view.has_secrets() {
            return map;
        }
        let rooms = view.frame.census.known_rooms.iter().copied();
        let floor = rooms.map(|room| self.plot(world, room).bounds).reduce(Block::union).unwrap_or(map);
        camera::overlap(floor.grown(1), map).unwrap_or(map)
    }

    pub fn plot(&self, world: &World, room: RoomId) -> Plot {
        *self.plots.borrow_mut().entry(room).or_insert_with(|| Plot::survey(world, room))
    }

    /// In reading order.
    pub fn belts_in(&self, world: &World, sector: Sector) -> Arc<[BeltTile]> {
        let find = || sector.bounds().tiles().filter_map(|tile| world.belts().tile(tile)).collect();
        Arc::clone(self.belts.borrow_mut().entry(sector).or_insert_with(find))
    }
}

impl Plot {
    /// A sign is looked for in this many regions round the middle of a room.
    const SEARCHED: usize = 24;
    /// A longer row than this is no better for a sign.
    const AMPLE: u16 = 5;

    fn survey(world: &World, room: RoomId) -> Self {
        let mut regions: Vec<_> = world.nav().regions_of(room).collect();
        // Only the outermost sectors can hold its outermost tiles.
        let around = regions
            .iter()
            .map(|(sector, _)| sector.bounds())
            .reduce(Block::union)
            .expect("a room has a region");
        let outermost = regions.iter().filter(|(sector, _)| {
            let Block { min, max } = sector.bounds();
            min.x == around.min.x || min.y == around.min.y || max.x == around.max.x || max.y == around.max.y
        });
        let tiles = outermost.flat_map(|&(sector, mask)| mask.tiles(sector));
        let bounds = tiles.map(|tile| Block::around(tile, 0)).reduce(Block::union).unwrap_or(around);
        let middle = camera::extent(bounds).center();
        let remoteness = |block| (camera::extent(block).center().distance(middle) * 8.0) as u32;
        if regions.len() > Self::SEARCHED {
            let centre = camera::nearest_tile(middle, bounds);
            regions.select_nth_unstable_by_key(Self::SEARCHED, |&(sector, _)| {
                (sector.bounds().middle().octile(centre), sector)
            });
        }
        let mut tiles: Vec<_> =
            regions.iter().take(Self::SEARCHED).flat_map(|&(sector, mask)| mask.tiles(sector)).collect();
        tiles.sort_unstable();

        let nearest = tiles
            .iter()
            .copied()
            .min_by_key(|&tile| remoteness(Block::around(tile, 0)))
            .unwrap_or(bounds.min);
        let holds_middle = world.nav().room_at(camera::nearest_tile(middle, bounds)) == Some(room);
        // The furniture of a locked room must not move its sign.
        let is_clear = |&tile: &Tile| world.fixture(tile).is_none() && world.zone_at(tile).is_none();
        tiles.retain(|tile| world.is_locked(room) || is_clear(tile));
        let rows = tiles
            .chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x)
            .map(|row| Block::spanning(row[0], row[row.len() - 1]));
        // Colonists and stock start in the middle, so the sign hangs above them.
        let above = middle - egui::vec2(0.0, 2.0);
        let offness = |row| (camera::extent(row).center().distance(above) * 8.0) as u32;
        let sign = rows.min_by_key(|&row| (Self::AMPLE.saturating_sub(row.width()), offness(row)));
        Self {
            bounds,
            heart: if holds_middle { middle } else { camera::middle(nearest) },
            sign: sign.unwrap_or(Block::around(nearest, 0)),
        }
    }
}
