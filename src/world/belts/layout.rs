//! Which belts cover each tile, and where they lead.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::belt::Stop;
use super::graph::NodeId;
use super::lane::Load;
use super::{Belt, Belts};
use crate::base::{BeltId, Dir, Ratio, Rect, StationId, Tile, ZoneId};
use crate::world::{Filter, Item};

/// A place for one item: a belt tile, or the edge between two ports that a belt joins directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub tile: Tile,
    #[serde(default)]
    pub edge: Option<Dir>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    pub belts: SmallVec<[BeltId; 2]>,
    pub ins: Steps,
    pub outs: Steps,
    /// `None` from an edit until the next tick, while the cell holds its own `load`.
    pub lane: Option<NodeId>,
    pub load: Option<Load>,
}

pub(super) type Steps = SmallVec<[Step; 1]>;

/// One belt's step onto or off a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub other: Spot,
    pub link: Link,
    pub belt: BeltId,
    pub is_last: bool,
}

/// What is at the other end of a way on or off a belt tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    Belt,
    Station(StationId),
    Zone(ZoneId),
    /// A port with no station or zone on it. Nothing passes.
    Vacant,
}

impl Link {
    pub fn station(self) -> Option<StationId> {
        if let Self::Station(id) = self { Some(id) } else { None }
    }
}

impl From<Tile> for Spot {
    fn from(tile: Tile) -> Self {
        Self { tile, edge: None }
    }
}

impl Spot {
    pub fn floor(self) -> Option<Tile> {
        self.edge.is_none().then_some(self.tile)
    }

    /// Another belt may run over a zone's port, and ways are told apart by their ends. So such a port
    /// counts as a corner of its tile, where no cell ever is.
    fn of_port(tile: Tile, link: Link) -> Self {
        Self { tile, edge: matches!(link, Link::Zone(_)).then_some(Dir::NorthEast) }
    }
}

/// The distinct places that items can pass to or from by these steps.
pub(super) fn live(steps: &Steps) -> SmallVec<[(Spot, Link); 4]> {
    let live = steps.iter().filter(|step| step.link != Link::Vacant);
    let mut ends: SmallVec<_> = live.map(|step| (step.other, step.link)).collect();
    ends.sort_unstable();
    ends.dedup();
    ends
}

impl Belts {
    /// Enters a row in the cells that it covers, given what it takes from and feeds.
    pub(super) fn lay(&mut self, id: BeltId, [source, target]: [Link; 2]) {
        self.rows[id].port_tiles().for_each(|tile| self.ports.get_or_default(tile).push(id));
        if let Link::Station(source) = source {
            *self.outlets.get_or_default(source) += 1;
        }
        if let Link::Station(target) = target {
            *self.inlets.get_or_default(target) += 1;
        }
        let stops = self.rows[id].stops();
        let step = |other: Stop, link: Link, is_last| match other.is_port {
            true => Step { other: Spot::of_port(other.spot.tile, link), link, belt: id, is_last },
            false => Step { other: other.spot, link: Link::Belt, belt: id, is_last },
        };
        for (n, stop) in stops.iter().enumerate().filter(|(_, stop)| !stop.is_port) {
            self.loosen_around(stop.spot);
            let cell = self.cells.get_or_default(stop.spot);
            if !cell.belts.contains(&id) {
                cell.belts.push(id);
            }
            cell.ins.extend(stops[..n].last().map(|&before| step(before, source, n + 1 == stops.len())));
            cell.outs.extend(stops.get(n + 1).map(|&after| step(after, target, n + 2 == stops.len())));
            self.loose.insert(stop.spot);
        }
    }

    /// Takes a row out of its cells, which keep their items until [`Self::settle`].
    pub(super) fn lift(&mut self, id: BeltId) {
        self.rows[id].port_tiles().for_each(|tile| self.ports.get_or_default(tile).retain(|&it| it != id));
        for spot in self.rows[id].spots() {
            self.loosen_around(spot);
            let cell = self.cell_mut(spot);
            cell.belts.retain(|belt| *belt != id);
            let (own_outs, others): (Steps, _) = cell.outs.drain(..).partition(|step| step.belt == id);
            cell.outs = others;
            let (own, others): (Steps, _) = cell.ins.drain(..).partition(|step| step.belt == id);
            cell.ins = others;
            for step in own_outs {
                if let Link::Station(target) = step.link {
                    *self.inlets.get_or_default(target) -= 1;
                }
            }
            for step in own {
                if let Link::Station(source) = step.link {
                    *self.outlets.get_or_default(source) -= 1;
                }
            }
        }
    }

    /// Fits the items on what was `old` to the belts now there, and returns those that none admits.
    pub(super) fn settle(&mut self, old: &Belt) -> Vec<(Item, Tile)> {
        let mut dropped = Vec::new();
        for spot in old.spots() {
            let (ticks, admitted) = (self.ticks_of(self.cell(spot)), self.admitted_on(self.cell(spot)));
            let load = &mut self.cell_mut(spot).load;
            dropped.extend(
                load.take_if(|load| !admitted.admits(load.item.kind)).map(|load| (load.item, spot.tile)),
            );
            if let Some(load) = load {
                load.wait = load.wait.min(ticks.ceil());
            }
        }
        dropped
    }

    /// The belts that have a port on one of these tiles.
    pub(super) fn with_port_on(&self, area: Rect) -> BTreeSet<BeltId> {
        area.tiles().filter_map(|tile| self.ports.get(&tile)).flatten().copied().collect()
    }

    pub(super) fn cell(&self, spot: Spot) -> &Cell {
        self.cells.get(&spot).expect("a belt covers the spot")
    }

    pub(super) fn cell_mut(&mut self, spot: Spot) -> &mut Cell {
        self.cells.get_mut(&spot).expect("a belt covers the spot")
    }

    /// A shared tile is as slow as its slowest belt.
    pub(super) fn ticks_of(&self, cell: &Cell) -> Ratio {
        cell.belts.iter().map(|&belt| self.rows[belt].ticks).max().unwrap_or(Ratio::ONE)
    }

    /// What may lie on a cell.
    pub(super) fn admitted_on(&self, cell: &Cell) -> Filter {
        self.admitted_by(cell.belts.iter().copied())
    }

    /// What may pass from one spot to the next.
    ///
    /// An item stays off a tile that it could not leave again. Otherwise a side belt could push
    /// onto a filtered belt the very item that the filter is there to keep out, and jam it.
    pub(super) fn admitted_between(&self, from: Spot, to: (Spot, Link)) -> Filter {
        if to.1 != Link::Belt {
            let steps = self.cell(from).outs.iter().filter(|step| (step.other, step.link) == to);
            return self.admitted_by(steps.map(|step| step.belt));
        }
        let Cell { ins, outs, .. } = self.cell(to.0);
        let steps = ins.iter().filter(|step| step.other == from && step.link != Link::Vacant);
        let entering = self.admitted_by(steps.map(|step| step.belt));
        let mut onward =
            outs.iter().filter(|step| step.link != Link::Vacant).map(|step| step.belt).peekable();
        if onward.peek().is_none() { entering } else { both(entering, self.admitted_by(onward)) }
    }

    fn admitted_by(&self, belts: impl Iterator<Item = BeltId>) -> Filter {
        let mut items = BTreeSet::new();
        for belt in belts {
            match &self.rows[belt].filter {
                Filter::All => return Filter::All,
                Filter::Only(more) => items.extend(more),
            }
        }
        Filter::Only(items)
    }
}

/// What passes two filters.
pub(super) fn both(first: Filter, second: Filter) -> Filter {
    match first {
        Filter::All => second,
        Filter::Only(items) => Filter::Only(items.into_iter().filter(|&item| second.admits(item)).collect()),
    }
}
