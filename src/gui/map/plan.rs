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
use crate::world::World;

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

/// The shapes of the rooms.
pub struct Plan {
    pub revision: u64,
    outdoors: FxHashSet<RoomId>,
    /// Filled as rooms come into view: a large map has hundreds of thousands.
    plots: RefCell<FxHashMap<RoomId, Plot>>,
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
        Self { revision: world.layout_revision(), outdoors, plots: RefCell::default() }
    }

    /// A room is out of doors if no wall parts it from the edge of the map.
    pub fn is_outdoors(&self, room: RoomId) -> bool {
        self.outdoors.contains(&room)
    }

    /// The rooms that the player can see, with their walls.
    pub fn explored(&self, view: &View) -> Block {
        let (world, map) = (view.world, view.world.terrain().bounds());
        if view.reveal_all || world.state().locked.is_empty() {
            return map;
        }
        let rooms = world.state().rooms.iter().map(|(room, _)| room).filter(|&room| view.shows(room.into()));
        let floor = rooms.map(|room| self.plot(world, room).bounds).reduce(Block::union).unwrap_or(map);
        Block { min: Block::around(floor.min, 1).min, max: map.nearest_to(Block::around(floor.max, 1).max) }
    }

    pub fn plot(&self, world: &World, room: RoomId) -> Plot {
        *self.plots.borrow_mut().entry(room).or_insert_with(|| Plot::survey(world, room))
    }
}

impl Plot {
    /// A sign is looked for in this many regions round the middle of a room.
    const SEARCHED: usize = 24;
    /// A longer row than this is no better for a sign.
    const AMPLE: u16 = 5;

    fn survey(world: &World, room: RoomId) -> Self {
        let mut regions: Vec<_> = world.nav().regions_of(room).collect();
        let first = world.nav().first_tile(room);
        let bounds = regions.iter().fold(Block::around(first, 0), |bounds, &(sector, mask)| {
            if mask.len() == u32::from(Sector::SIDE).pow(2) {
                bounds.union(sector.bounds())
            } else {
                mask.tiles(sector).fold(bounds, |bounds, tile| bounds.union(Block::around(tile, 0)))
            }
        });
        let middle = camera::extent(bounds).center();
        let remoteness = |block| (camera::extent(block).center().distance(middle) * 8.0) as u32;
        regions.sort_by_cached_key(|&(sector, _)| (remoteness(sector.bounds()), sector));
        let mut tiles: Vec<_> =
            regions.iter().take(Self::SEARCHED).flat_map(|&(sector, mask)| mask.tiles(sector)).collect();
        tiles.sort_unstable();

        let nearest =
            tiles.iter().copied().min_by_key(|&tile| remoteness(Block::around(tile, 0))).unwrap_or(first);
        let holds_middle = world.nav().room_at(camera::nearest_tile(middle, bounds)) == Some(room);
        // The furniture of a locked room must not move its sign.
        let is_clear = |&tile: &Tile| world.fixture(tile).is_none() && world.zone_at(tile).is_none();
        tiles.retain(|tile| world.is_locked(room) || is_clear(tile));
        let rows = tiles
            .chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x)
            .map(|row| Block::spanning(row[0], row[row.len() - 1]));
        let sign =
            rows.min_by_key(|&row| (Self::AMPLE.saturating_sub(row.max.x - row.min.x + 1), remoteness(row)));
        Self {
            bounds,
            heart: if holds_middle { middle } else { camera::middle(nearest) },
            sign: sign.unwrap_or(Block::around(nearest, 0)),
        }
    }
}
