//! Whether a path can be a belt.

use std::collections::BTreeSet;

use super::belt::{corners, heading, trace};
use super::{Belt, Link, MAX_BELT_TICKS, Meter, Ports, Spot};
use crate::base::{BeltId, StationId, Terrain, Tick, Tile};
use crate::world::{BeltSpec, Obstruction, World};

/// Why a belt can't be laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BeltError {
    #[error("a belt's path needs two ends")]
    TooShort,
    #[error("a belt's `ticks` is {0}; it must be from 1 to 1,000,000")]
    Ticks(Tick),
    #[error("the path is not straight from {from} to {to}; add a corner, such as ({}, {})", to.x, from.y)]
    NotStraight { from: Tile, to: Tile },
    #[error("a belt can't cross {at}, which {by}")]
    Obstructed { at: Tile, by: Obstruction },
    #[error("a belt can't cross {0}, which is in a locked room")]
    Locked(Tile),
    #[error("the path runs along itself at {0}")]
    Retraced(Tile),
    #[error("the path runs head on into {belt} at {at}")]
    HeadOn { at: Tile, belt: BeltId },
    #[error("the path from {at} never leaves {station}")]
    Inside { at: Tile, station: StationId },
    #[error("a belt would end in a zone at {0}, and belts don't feed or drain zones")]
    EndInZone(Tile),
}

impl BeltError {
    /// The tile at fault.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::TooShort | Self::Ticks(_) => None,
            Self::NotStraight { to: at, .. }
            | Self::Obstructed { at, .. }
            | Self::Locked(at)
            | Self::Retraced(at)
            | Self::HeadOn { at, .. }
            | Self::Inside { at, .. }
            | Self::EndInZone(at) => Some(at),
        }
    }
}

impl World {
    /// The row that laying this belt would add, with its tiles and its links to stations.
    pub fn plan_belt(&self, spec: &BeltSpec) -> Result<Belt, BeltError> {
        check_ticks(spec.ticks)?;
        let tiles = self.trace_path(&spec.path)?;
        // An end may lie anywhere on a body. The port is the tile by which the path leaves or enters it.
        let (source, target) = (self.body_at(tiles[0]), self.body_at(tiles[tiles.len() - 1]));
        let is_off = |station: Option<_>, tile| station.is_none() || self.body_at(tile) != station;
        let leaves = tiles.iter().position(|&tile| is_off(source, tile));
        let enters = tiles.iter().rposition(|&tile| is_off(target, tile));
        let (Some(leaves), Some(enters)) = (leaves, enters) else {
            return Err(BeltError::Inside { at: tiles[0], station: source.expect("the path is on a body") });
        };
        let belt = Belt {
            path: corners(&tiles[leaves.saturating_sub(1)..tiles.len().min(enters + 2)]),
            ports: Ports { start: source.is_some(), end: target.is_some() },
            ticks: spec.ticks,
            filter: spec.filter.clone(),
            meter: Meter::new(self.belts.now),
        };
        self.check_ground(&belt)?;
        if let Some(end) = belt.open_ends().find(|&end| self.zone_at(end).is_some()) {
            return Err(BeltError::EndInZone(end));
        }
        // A tile that has a belt already may have had items piled on it, for want of a free one.
        let obstructed = |at| Some(BeltError::Obstructed { at, by: self.loose_obstruction(at)? });
        let obstruction = belt.tiles().filter(|&tile| !self.belts.covers(tile)).find_map(obstructed);
        obstruction.map_or(Ok(belt), Err)
    }

    /// The entry of a scenario's `belts` that gives the same tiles and links.
    pub fn belt_spec(&self, id: BeltId) -> BeltSpec {
        let belt = &self.belts.rows[id];
        let stops =
            belt.stops().into_iter().filter(|stop| !stop.is_port || self.body_at(stop.spot.tile).is_some());
        let tiles: Vec<_> = stops.filter_map(|stop| stop.spot.floor()).collect();
        BeltSpec { path: corners(&tiles), ticks: belt.ticks, filter: belt.filter.clone() }
    }

    /// The stations that a belt takes from and feeds.
    pub fn belt_links(&self, belt: &Belt) -> (Option<StationId>, Option<StationId>) {
        let link = |is_port: bool, tile| self.body_at(tile).filter(|_| is_port);
        (link(belt.ports.start, belt.start()), link(belt.ports.end, belt.end()))
    }

    pub(super) fn body_at(&self, tile: Tile) -> Option<StationId> {
        self.station_at(tile).filter(|&id| self.state.stations[id].footprint.body.contains(tile))
    }

    /// Every tile of a path. It takes no step twice, so the map bounds its length.
    pub(super) fn trace_path(&self, path: &[Tile]) -> Result<Vec<Tile>, BeltError> {
        if path.len() < 2 {
            return Err(BeltError::TooShort);
        }
        if let Some(&at) = path.iter().find(|&&corner| !self.terrain().contains(corner)) {
            return Err(BeltError::Obstructed { at, by: Obstruction::OffMap });
        }
        if let Some(leg) = path.windows(2).find(|leg| leg[0] != leg[1] && heading(leg[0], leg[1]).is_none()) {
            return Err(BeltError::NotStraight { from: leg[0], to: leg[1] });
        }
        let mut taken = BTreeSet::new();
        for (from, to) in trace(path).zip(trace(path).skip(1)) {
            if !taken.insert((from.min(to), from.max(to))) {
                return Err(BeltError::Retraced(from));
            }
        }
        Ok(trace(path).collect())
    }

    /// Checks a belt against what doesn't move: terrain, locks, stations and other belts.
    pub(super) fn check_ground(&self, belt: &Belt) -> Result<(), BeltError> {
        let mut before = None;
        for at in belt.tiles() {
            match self.fixture(at) {
                None | Some(Obstruction::Belt | Obstruction::Terrain(Terrain::Door)) => {}
                Some(by) => return Err(BeltError::Obstructed { at, by }),
            }
            if self.nav.room_at(at).is_some_and(|room| self.is_locked(room)) {
                return Err(BeltError::Locked(at));
            }
            let mut outs = self.belts.cells.get(&Spot::from(at)).into_iter().flat_map(|cell| &cell.outs);
            if let Some(step) = outs.find(|step| step.link == Link::Belt && Some(step.other.tile) == before) {
                return Err(BeltError::HeadOn { at, belt: step.belt });
            }
            before = Some(at);
        }
        Ok(())
    }
}

pub(crate) fn check_ticks(ticks: Tick) -> Result<(), BeltError> {
    if (1..=MAX_BELT_TICKS).contains(&ticks) { Ok(()) } else { Err(BeltError::Ticks(ticks)) }
}
