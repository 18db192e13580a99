//! Where the items on belts could go, and which of them can't: for explaining a stall.

use smallvec::SmallVec;

use super::layout::{Cell, Link, Spot, Steps, live};
use crate::base::{BeltId, Lookup, StationId};
use crate::defs::ItemKindId;
use crate::world::{Item, World};

/// What an item passes to, or comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Spot(Spot),
    Station(StationId),
}

type Hops = SmallVec<[Hop; 4]>;

/// The belts of a world at one tick. Making it takes time in proportion to the items on them.
pub struct Traffic<'w> {
    world: &'w World,
    loads: Lookup<Spot, Item>,
    stuck: Lookup<Spot, ()>,
}

impl<'w> Traffic<'w> {
    pub fn of(world: &'w World) -> Self {
        let belts = world.belts();
        let riding = belts
            .lanes()
            .flat_map(|lane| lane.berths(belts.now).map(|berth| (lane.spots[berth.index], berth.load.item)));
        let mut traffic = Self { world, loads: Lookup::default(), stuck: Lookup::default() };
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

    /// Whether an item is here that can't move until some station takes one in, or the belts change.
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
        let linked = self.linked_to(id, |cell| &cell.outs);
        linked.filter(|&spot| self.exits(spot, kind).contains(&Hop::Station(id))).collect()
    }

    /// The spots onto which a station may put this kind of item.
    pub fn outlets(&self, id: StationId, kind: ItemKindId) -> Vec<Spot> {
        let linked = self.linked_to(id, |cell| &cell.ins);
        linked.filter(|&spot| self.entries(spot, kind).contains(&Hop::Station(id))).collect()
    }

    fn linked_to(&self, id: StationId, side: fn(&Cell) -> &Steps) -> impl Iterator<Item = Spot> {
        let cells = &self.world.belts().cells;
        let around = (!cells.is_empty()).then(|| self.world.state().stations[id].footprint.body.grown(1));
        around.into_iter().flat_map(|area| area.tiles()).flat_map(Spot::all_of).filter(move |spot| {
            cells.get(spot).is_some_and(|cell| side(cell).iter().any(|step| step.link == Link::Station(id)))
        })
    }

    fn is_shut_in(&self, spot: Spot, kind: ItemKindId) -> bool {
        self.exits(spot, kind).into_iter().all(|exit| match exit {
            Hop::Spot(next) => self.is_stuck(next),
            Hop::Station(id) => !self.world.takes_from_belt(id, kind, &[]),
        })
    }

    fn cell(&self, spot: Spot) -> &Cell {
        self.world.belts().cell(spot)
    }
}

fn hop((spot, link): (Spot, Link)) -> Hop {
    if let Link::Station(id) = link { Hop::Station(id) } else { Hop::Spot(spot) }
}
