//! Where the items on belts could go, and which of them can't: for explaining a stall.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::layout::{Cell, Link, Spot, live};
use crate::base::{BeltId, Lookup, Rect, StationId, ZoneId};
use crate::defs::ItemKindId;
use crate::world::{Item, World};

/// What an item passes to, or comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Spot(Spot),
    Station(StationId),
    Zone(ZoneId),
}

type Hops = SmallVec<[Hop; 4]>;

/// The belts of a world at one tick. Making it takes time in proportion to the items on them.
pub struct Traffic<'w> {
    world: &'w World,
    loads: Lookup<Spot, Item>,
    stuck: Lookup<Spot, ()>,
    /// The spots next to the ports of each zone.
    zone_ends: Lookup<ZoneId, BTreeSet<Spot>>,
}

impl<'w> Traffic<'w> {
    pub fn of(world: &'w World) -> Self {
        let belts = world.belts();
        let riding = belts
            .lanes()
            .flat_map(|lane| lane.berths(belts.now).map(|berth| (lane.spots[berth.index], berth.load.item)));
        let mut traffic =
            Self { world, loads: Lookup::default(), stuck: Lookup::default(), zone_ends: Lookup::default() };
        for belt in belts.rows.values().filter(|_| world.state().zones.values().next().is_some()) {
            for (end, link) in world.belt_ends(belt).into_iter().enumerate() {
                if let Link::Zone(id) = link {
                    traffic.zone_ends.get_or_default(id).insert(belt.end_spots()[end]);
                }
            }
        }
        let mut doubtful = Vec::new();
        for (spot, item) in riding.chain(belts.loose_loads().map(|(spot, _, load)| (spot, load.item))) {
            traffic.loads.insert(spot, item);
            doubtful.push(spot);
        }
        // A jam grows back from its head, so a full loop, which has none, is rightly left turning.
        while let Some(spot) = doubtful.pop() {
            if !traffic.is_stuck(spot)
                && traffic.load(spot).is_some_and(|it| traffic.is_shut_in(spot, it.kind))
            {
                traffic.stuck.insert(spot, ());
                let behind =
                    live(&traffic.cell(spot).ins).into_iter().filter(|&(_, link)| link == Link::Belt);
                doubtful.extend(behind.map(|(behind, _)| behind));
            }
        }
        traffic
    }

    pub fn load(&self, spot: Spot) -> Option<Item> {
        self.loads.get(&spot).copied()
    }

    pub fn loads(&self) -> impl Iterator<Item = (Spot, Item)> {
        self.loads.sorted().into_iter().map(|(&spot, &item)| (spot, item))
    }

    /// Whether an item is here that can't move until a station or zone takes one in, or the belts change.
    pub fn is_stuck(&self, spot: Spot) -> bool {
        self.stuck.get(&spot).is_some()
    }

    /// The oldest of the belts that cover it.
    pub fn belt(&self, spot: Spot) -> BeltId {
        *self.cell(spot).belts.iter().min().expect("a cell has a belt")
    }

    /// In the order in which items pass them.
    pub fn spots(&self, belt: BeltId) -> impl Iterator<Item = Spot> + use<> {
        self.world.belts().rows[belt].spots()
    }

    pub fn is_dead_end(&self, spot: Spot) -> bool {
        live(&self.cell(spot).outs).is_empty()
    }

    /// Where the filters let this kind of item go from here.
    pub fn exits(&self, spot: Spot, kind: ItemKindId) -> Hops {
        let admits = |&to: &(Spot, Link)| self.world.belts().admitted_between(spot, to).admits(kind);
        live(&self.cell(spot).outs).into_iter().filter(admits).map(hop).collect()
    }

    /// Where the filters let this kind of item come from.
    pub fn entries(&self, spot: Spot, kind: ItemKindId) -> Hops {
        let admits = |&(from, _): &(Spot, Link)| {
            self.world.belts().admitted_between(from, (spot, Link::Belt)).admits(kind)
        };
        live(&self.cell(spot).ins).into_iter().filter(admits).map(hop).collect()
    }

    /// The spots from which this kind of item may enter a station.
    pub fn inlets(&self, id: StationId, kind: ItemKindId) -> Vec<Spot> {
        let body = self.world.state().stations[id].footprint.body;
        self.ends_at(body, |spot| self.exits(spot, kind).contains(&Hop::Station(id)))
    }

    /// The spots onto which a station may put this kind of item.
    pub fn outlets(&self, id: StationId, kind: ItemKindId) -> Vec<Spot> {
        let body = self.world.state().stations[id].footprint.body;
        self.ends_at(body, |spot| self.entries(spot, kind).contains(&Hop::Station(id)))
    }

    /// As [`Self::inlets`]. There are none for what the zone doesn't accept.
    pub fn zone_inlets(&self, id: ZoneId, kind: ItemKindId) -> Vec<Spot> {
        self.ends_at_zone(id, kind, |spot| self.exits(spot, kind).contains(&Hop::Zone(id)))
    }

    pub fn zone_outlets(&self, id: ZoneId, kind: ItemKindId) -> Vec<Spot> {
        self.ends_at_zone(id, kind, |spot| self.entries(spot, kind).contains(&Hop::Zone(id)))
    }

    /// The zones that a belt feeds or drains, oldest first.
    pub fn zones(&self) -> impl Iterator<Item = ZoneId> {
        self.zone_ends.sorted().into_iter().map(|(&id, _)| id)
    }

    /// Whether one of [`Self::zones`] has room for this kind of item.
    pub fn has_room(&self, id: ZoneId, kind: ItemKindId) -> bool {
        self.world.zone_takes(id, kind)
    }

    /// What one of [`Self::zones`] has for its belts.
    pub fn stored(&self, id: ZoneId) -> impl Iterator<Item = ItemKindId> {
        self.world.stored_kinds(id)
    }

    fn ends_at_zone(&self, id: ZoneId, kind: ItemKindId, suits: impl Fn(Spot) -> bool) -> Vec<Spot> {
        let ends =
            self.zone_ends.get(&id).filter(|_| self.world.state().zones[id].storage.accepts.admits(kind));
        ends.into_iter().flatten().copied().filter(|&spot| suits(spot)).collect()
    }

    fn ends_at(&self, body: Rect, suits: impl Fn(Spot) -> bool) -> Vec<Spot> {
        let belts = self.world.belts();
        let ends = belts.with_port_on(body).into_iter().flat_map(|id| belts.rows[id].end_spots());
        BTreeSet::from_iter(ends).into_iter().filter(|&spot| suits(spot)).collect()
    }

    fn is_shut_in(&self, spot: Spot, kind: ItemKindId) -> bool {
        self.exits(spot, kind).into_iter().all(|exit| match exit {
            Hop::Spot(next) => self.is_stuck(next),
            Hop::Station(id) => !self.world.station_takes(id, kind),
            Hop::Zone(id) => !self.world.zone_takes(id, kind),
        })
    }

    fn cell(&self, spot: Spot) -> &Cell {
        self.world.belts().cell(spot)
    }
}

fn hop((spot, link): (Spot, Link)) -> Hop {
    match link {
        Link::Station(id) => Hop::Station(id),
        Link::Zone(id) => Hop::Zone(id),
        Link::Belt | Link::Vacant => Hop::Spot(spot),
    }
}
