//! Whether a path can be a belt.

use std::collections::BTreeSet;

use super::belt::{corners, heading, trace};
use super::{Belt, Link, MAX_BELT_TICKS, Meter, Ports, Spot};
use crate::base::{BeltId, Ratio, StationId, Terrain, Tile};
use crate::world::{BeltSpec, Obstruction, World};

/// Why a belt can't be laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BeltError {
    #[error("a belt's path needs two ends")]
    TooShort,
    #[error("a belt's `ticks` is {0}; it must be from 1 to 1,000,000")]
    Ticks(Ratio),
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
    #[error("a belt that runs under must come up elsewhere than at {0}, where it goes down")]
    NoWayUp(Tile),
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
            | Self::NoWayUp(at) => Some(at),
        }
    }
}

#[doc(hidden)]
impl World {
    /// The row that laying this belt would add, with its tiles and its links to stations and zones.
    pub fn plan_belt(&self, spec: &BeltSpec) -> Result<Belt, BeltError> {
        self.plan_loose_belt(spec, Ports::default())
    }

    /// As [`Self::plan_belt`], but the `loose` ends are belt tiles wherever they lie.
    pub(crate) fn plan_loose_belt(&self, spec: &BeltSpec, loose: Ports) -> Result<Belt, BeltError> {
        check_ticks(spec.ticks)?;
        let tiles = self.trace_path(&spec.path)?;
        if spec.under && tiles[0] == tiles[tiles.len() - 1] {
            return Err(BeltError::NoWayUp(tiles[0]));
        }
        // Joining leaves alone an end that is a port already.
        let mut belt = self.join_ends(Belt {
            path: corners(&tiles),
            ports: loose,
            ticks: spec.ticks,
            filter: spec.filter.clone(),
            meter: Meter::new(self.belts.now),
            under: spec.under,
        })?;
        belt.ports = Ports { start: belt.ports.start && !loose.start, end: belt.ports.end && !loose.end };
        if let Some(at) = belt.port_tiles().find(|&port| self.is_in_locked_room(port)) {
            return Err(BeltError::Locked(at));
        }
        self.check_ground(&belt)?;
        // A tile that has a belt already may have had items piled on it, for want of a free one.
        let obstructed = |at| Some(BeltError::Obstructed { at, by: self.loose_obstruction(at)? });
        let obstruction = belt.tiles().filter(|&tile| !self.belts.covers(tile)).find_map(obstructed);
        obstruction.map_or(Ok(belt), Err)
    }

    /// Makes a port of each open end that lies on a body or in a zone, however deep. The port is the tile
    /// by which the path leaves or enters it.
    pub(super) fn join_ends(&self, belt: Belt) -> Result<Belt, BeltError> {
        let link = |is_port, tile| if is_port { Link::Vacant } else { self.link_at(tile) };
        let (source, target) = (link(belt.ports.start, belt.start()), link(belt.ports.end, belt.end()));
        let is_off = |link, tile| link == Link::Vacant || self.link_at(tile) != link;
        let tiles = belt.course();
        let leaves = tiles.iter().position(|&tile| is_off(source, tile));
        let enters = tiles.iter().rposition(|&tile| is_off(target, tile));
        let path = match (leaves.zip(enters), source) {
            (None, Link::Station(station)) => return Err(BeltError::Inside { at: tiles[0], station }),
            _ if tiles.len() == 1 => return Ok(belt),
            (Some((leaves, enters)), _) if !belt.under => {
                corners(&tiles[leaves.saturating_sub(1)..tiles.len().min(enters + 2)])
            }
            _ => belt.path,
        };
        let [start, end] = [source, target].map(|link| link != Link::Vacant);
        Ok(Belt {
            path,
            ports: Ports { start: start || belt.ports.start, end: end || belt.ports.end },
            ..belt
        })
    }

    /// The entry of a scenario's `belts` that gives the same tiles and links.
    pub fn belt_spec(&self, id: BeltId) -> BeltSpec {
        let belt = &self.belts.rows[id];
        let stops =
            belt.stops().into_iter().filter(|it| !it.is_port || self.link_at(it.spot.tile) != Link::Vacant);
        let tiles: Vec<_> = stops.filter_map(|stop| stop.spot.floor()).collect();
        let under = belt.under && tiles.len() == 2;
        let path = if under { belt.path.clone() } else { corners(&tiles) };
        BeltSpec { path, ticks: belt.ticks, filter: belt.filter.clone(), under }
    }

    /// What a belt takes from and feeds. An end that is a belt tile is [`Link::Belt`].
    pub fn belt_ends(&self, belt: &Belt) -> [Link; 2] {
        let link = |is_port, tile| if is_port { self.link_at(tile) } else { Link::Belt };
        [link(belt.ports.start, belt.start()), link(belt.ports.end, belt.end())]
    }

    /// The stations among [`Self::belt_ends`].
    pub fn belt_links(&self, belt: &Belt) -> (Option<StationId>, Option<StationId>) {
        self.belt_ends(belt).map(Link::station).into()
    }

    /// What a port on this tile is linked to.
    pub fn link_at(&self, tile: Tile) -> Link {
        self.body_at(tile).map(Link::Station).or(self.zone_at(tile).map(Link::Zone)).unwrap_or(Link::Vacant)
    }

    /// A belt with no tile lasts only while it has something to join at each end.
    pub(super) fn can_stand(&self, belt: &Belt) -> bool {
        let [source, target] = self.belt_ends(belt);
        let is_one_body = source == target && source.station().is_some();
        !belt.is_direct() || source != Link::Vacant && target != Link::Vacant && !is_one_body
    }

    pub(super) fn is_in_locked_room(&self, tile: Tile) -> bool {
        self.nav.room_at(tile).is_some_and(|room| self.is_locked(room))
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
            if self.is_in_locked_room(at) {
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

pub(crate) fn check_ticks(ticks: Ratio) -> Result<(), BeltError> {
    if (Ratio::ONE..=MAX_BELT_TICKS.into()).contains(&ticks) { Ok(()) } else { Err(BeltError::Ticks(ticks)) }
}
