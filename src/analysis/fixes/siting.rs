//! Where a fix would put a station, a zone, a belt or a door.

use super::{Fix, Mender};
use crate::analysis::why::Gap;
use crate::base::{Dir, Ratio, Rect, Terrain, Tile};
use crate::defs::{ItemKindId, StationKindId};
use crate::nav::Access;
use crate::world::{BeltSpec, Command, Filter, Placement, Storage, World, ZoneSpec};

/// How far from the trouble a site is looked for, in tiles.
const RADIUS: u16 = 40;
/// With no hauler, how many of the nearest sites are tried for one that a belt can join.
const SITES_TRIED: usize = 24;
const ZONE_STACK: u32 = 20;

/// Which way an item is to travel, as seen from where the trouble is.
#[derive(Clone, Copy)]
pub enum Flow {
    In,
    Out,
}

impl Mender<'_> {
    pub fn place(&self, kind: StationKindId, near: Rect) -> Option<Fix> {
        self.place_like(Placement::new(kind, near.min), near)
    }

    pub fn place_like(&self, model: Placement, near: Rect) -> Option<Fix> {
        self.sites(model.kind, near).next().map(|site| self.placing(Placement { at: site.at, ..model }, None))
    }

    /// With a belt, unless a colonist could do the carrying.
    pub fn place_beside(
        &self,
        kind: StationKindId,
        place: Rect,
        item: ItemKindId,
        flow: Flow,
    ) -> Option<Fix> {
        let is_pooled = self.world.defs().items[item].pooled;
        if is_pooled || self.has_hauler(place.min) && !self.world.belts().covers(place.min) {
            return self.place(kind, place);
        }
        self.sites(kind, place).take(SITES_TRIED).find_map(|placement| {
            let mut copy = self.world.clone();
            copy.apply(&Command::Place(placement.clone())).ok()?;
            let body = copy.defs().stations[kind].footprint(placement.at, 0).body;
            let joined = match flow {
                Flow::In => belt(&copy, body, place, item),
                Flow::Out => belt(&copy, place, body, item),
            };
            joined.map(|belt| self.placing(placement, Some(belt)))
        })
    }

    fn placing(&self, placement: Placement, belt: Option<Command>) -> Fix {
        let (name, at) = (&self.world.defs().stations[placement.kind].name, placement.at);
        let text = format!("Place a new {name} at {at}{}", if belt.is_some() { ", with a belt" } else { "" });
        Fix { text, commands: [Command::Place(placement)].into_iter().chain(belt).collect() }
    }

    /// Nearest first, leaving a tile clear of doors and of other stations.
    fn sites(&self, kind: StationKindId, near: Rect) -> impl Iterator<Item = Placement> {
        let (world, def) = (self.world, &self.world.defs().stations[kind]);
        let is_clear = move |tile: Tile| {
            let mut around = Rect::around(tile, 1).tiles();
            world.zone_at(tile).is_none()
                && around.all(|it| {
                    world.station_at(it).is_none() && world.terrain().get(it) != Some(&Terrain::Door)
                })
        };
        let placements = self.around(near.min).map(move |at| Placement::new(kind, at));
        placements.filter(move |placement| {
            world.vet(&Command::Place(placement.clone())).is_ok()
                && def.footprint(placement.at, 0).tiles().all(is_clear)
        })
    }

    /// `None` with nobody to fill it.
    pub fn zone(&self, item: ItemKindId, near: Tile) -> Option<Fix> {
        let world = self.world;
        let storage = Storage { accepts: Filter::Only([item].into()), stack: ZONE_STACK, priority: 0 };
        let mut areas = self.around(near).map(|at| Rect::spanning(at, at.step(Dir::East).step(Dir::South)));
        let command = |area: Rect| {
            Command::Zone(ZoneSpec { from: area.min, to: area.max, name: None, storage: storage.clone() })
        };
        let suits = |&area: &Rect| {
            area.tiles().all(|it| world.fixture(it).is_none()) && world.vet(&command(area)).is_ok()
        };
        let area = areas.find(suits).filter(|_| self.has_hauler(near))?;
        let text = format!("Add a zone for {} at {}", world.defs().items[item].name, area.min);
        Some(Fix { text, commands: vec![command(area)] })
    }

    /// The wall nearest to the goal that has the colonists on one side and the goal on the other.
    pub fn thin_wall(&self, Gap { access, island, to }: Gap) -> Option<Tile> {
        let nav = self.world.nav();
        let parts = |&wall: &Tile| {
            Dir::STRAIGHT.iter().any(|&dir| {
                nav.island_at(access, wall.step(dir)) == Some(island)
                    && nav.connected(access, wall.step(dir.opposite()), to)
            })
        };
        let walls = self.world.terrain().iter().filter(|&(_, &terrain)| terrain == Terrain::Wall);
        walls.map(|(tile, _)| tile).filter(parts).min_by_key(|wall| wall.octile(to))
    }

    pub fn has_hauler(&self, tile: Tile) -> bool {
        let mut haulers = self.world.crews().iter().filter(|crew| !crew.preferences.never_hauls);
        haulers.any(|crew| crew.reaches(self.world.nav(), tile))
    }

    /// The tiles that can be walked to from `centre`: those of its own room first, and the nearest first.
    fn around(&self, centre: Tile) -> impl Iterator<Item = Tile> + use<> {
        let nav = self.world.nav();
        let mut tiles: Vec<_> = Rect::around(centre, RADIUS)
            .tiles()
            .filter(|&tile| nav.connected(Access::ALL, centre, tile))
            .collect();
        tiles.sort_by_cached_key(|&tile| (nav.room_at(tile) != nav.room_at(centre), tile.octile(centre)));
        tiles.into_iter()
    }
}

/// A belt for one item with at most one corner, over tiles that nothing else uses.
pub fn belt(world: &World, from: Rect, to: Rect, item: ItemKindId) -> Option<Command> {
    let start = from.nearest_to(to.min);
    let end = to.nearest_to(start);
    [Tile::new(end.x, start.y), Tile::new(start.x, end.y)].into_iter().find_map(|corner| {
        let mut tiles = Rect::spanning(start, corner).tiles().chain(Rect::spanning(corner, end).tiles());
        let is_clear = tiles.all(|tile| tile == start || tile == end || !world.belts().covers(tile));
        let mut path = vec![start, corner, end];
        path.dedup();
        let command = Command::Belt(BeltSpec {
            path,
            ticks: Ratio::ONE,
            filter: Filter::Only([item].into()),
            under: false,
        });
        (is_clear && world.vet(&command).is_ok()).then_some(command)
    })
}
