//! A belt as a person laid it: one row of the table.

use serde::{Deserialize, Serialize};

use super::Spot;
use crate::base::{Dir, Ratio, Tick, Tile};
use crate::world::Filter;
use crate::world::validate::MAX_COUNT;

/// The longest that an item may take to cross one tile. Times the longest path, it fits a `Tick`.
pub const MAX_BELT_TICKS: Tick = 1_000_000;

/// A belt as it was laid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Belt {
    /// Ends and corners: at least two, which are the same for a belt of one tile.
    pub path: Vec<Tile>,
    pub ports: Ports,
    /// A tile: from 1 to [`MAX_BELT_TICKS`].
    pub ticks: Ratio,
    pub filter: Filter,
    pub meter: Meter,
    /// Only the two ends are on the map. An item goes from one to the other in a single step.
    #[serde(default)]
    pub under: bool,
}

/// Which ends of a path are not belt tiles, but link it to the station whose body is there, or
/// else to the zone.
///
/// A port outlives what it is linked to, so one that is put back in the same place is linked again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ports {
    pub start: bool,
    pub end: bool,
}

/// Counts the items that reach the end of a belt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meter {
    pub carried: u64,
    /// The two latest readings of `carried`, older first, and when each was taken.
    readings: [(Tick, u64); 2],
}

/// So many items in so many ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throughput {
    pub items: u64,
    /// At least 1.
    pub ticks: Tick,
}

/// One place on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub spot: Spot,
    pub is_port: bool,
}

impl Belt {
    pub fn start(&self) -> Tile {
        self.path[0]
    }

    pub fn end(&self) -> Tile {
        self.path[self.path.len() - 1]
    }

    /// The tiles that it covers, in order. Ports are not among them.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.spots().filter_map(Spot::floor)
    }

    /// Whether it has nothing but ports. It then has no tile, and holds one item between them.
    pub fn is_direct(&self) -> bool {
        self.ports.start
            && self.ports.end
            && (self.under || self.path.len() == 2 && self.start().dir_to(self.end()).is_some())
    }

    /// The ways in which it leaves its start and comes to its end, unless it is one tile long.
    pub fn headings(&self) -> Option<[Dir; 2]> {
        let before_end = self.path[self.path.len() - 2];
        Some([heading(self.start(), self.path[1])?, heading(before_end, self.end())?])
    }

    pub(super) fn port_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        [self.ports.start.then(|| self.start()), self.ports.end.then(|| self.end())].into_iter().flatten()
    }

    /// Its tiles and its ports, in order.
    pub(super) fn course(&self) -> Vec<Tile> {
        if self.under { vec![self.start(), self.end()] } else { trace(&self.path).collect() }
    }

    /// What has reached its end lately: over the last few hundred times `ticks`.
    pub fn throughput(&self, now: Tick) -> Throughput {
        let (since, before) = self.meter.readings_at(now, Meter::period(self.ticks))[0];
        Throughput { items: self.meter.carried - before, ticks: (now - since).max(1) }
    }

    /// The most that it can carry, unless it shares a tile with a slower belt.
    pub fn capacity(&self) -> Throughput {
        Throughput { items: self.ticks.denominator(), ticks: self.ticks.numerator() }
    }

    /// The places where it holds an item.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.stops().into_iter().filter(|stop| !stop.is_port).map(|stop| stop.spot)
    }

    /// The first and the last of [`Self::spots`], without tracing the path.
    pub(super) fn end_spots(&self) -> [Spot; 2] {
        let (start, end) = (self.start(), self.end());
        let Some([first, last]) = self.headings() else { return [start.into(); 2] };
        if self.is_direct() {
            return [Spot { tile: start, edge: Some(first) }; 2];
        }
        let next = if self.under { [end, start] } else { [start.step(first), end.step(last.opposite())] };
        [if self.ports.start { next[0] } else { start }, if self.ports.end { next[1] } else { end }]
            .map(Spot::from)
    }

    pub(super) fn stops(&self) -> Vec<Stop> {
        let mut stops: Vec<_> =
            self.course().into_iter().map(|tile| Stop { spot: tile.into(), is_port: false }).collect();
        let last = stops.len() - 1;
        stops[0].is_port |= self.ports.start;
        stops[last].is_port |= self.ports.end;
        if self.is_direct() {
            let spot = Spot { tile: self.start(), edge: heading(self.start(), self.path[1]) };
            stops.insert(1, Stop { spot, is_port: false });
        }
        stops
    }

    /// What is left when `gap` is taken out. The cut ends become ports, for a station put in the gap.
    pub(super) fn pieces_without(&self, gap: Tile, now: Tick) -> Vec<Self> {
        let mut stops = self.stops();
        stops.iter_mut().for_each(|stop| stop.is_port |= stop.spot == gap.into());
        let mut cuts: Vec<_> = (0..stops.len()).filter(|&n| stops[n].is_port).collect();
        cuts.insert(0, 0);
        cuts.push(stops.len() - 1);
        let runs = cuts.windows(2).filter(|cut| cut[0] < cut[1]).map(|cut| &stops[cut[0]..=cut[1]]);
        runs.filter(|run| run.iter().any(|stop| !stop.is_port))
            .map(|run| Self {
                path: match self.under {
                    true => self.path.clone(),
                    false => corners(&run.iter().map(|stop| stop.spot.tile).collect::<Vec<_>>()),
                },
                ports: Ports { start: run[0].is_port, end: run[run.len() - 1].is_port },
                meter: Meter::new(now),
                ..self.clone()
            })
            .collect()
    }
}

impl Meter {
    /// Readings are this many times a belt's `ticks` apart: enough items for a steady figure.
    const PERIOD: Tick = 240;

    pub(super) fn new(now: Tick) -> Self {
        Self { carried: 0, readings: [(now, 0); 2] }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, now: Tick, ticks: Ratio) {
        let period = Self::period(ticks);
        if now - self.readings[1].0 > period {
            self.readings = self.readings_at(now - 1, period);
        }
        self.carried += 1;
    }

    /// Spares the inner loop a division, for most belts.
    #[inline(always)]
    fn period(ticks: Ratio) -> Tick {
        Self::PERIOD * ticks.as_whole().unwrap_or_else(|| ticks.ceil())
    }

    pub(super) fn is_sound(&self, now: Tick) -> bool {
        let [older, newer] = self.readings;
        [older.0, newer.0, now].is_sorted() && [older.1, newer.1, self.carried, MAX_COUNT].is_sorted()
    }

    /// Readings that fell due since the last item are all of the same count, so none needs a timer.
    fn readings_at(&self, now: Tick, period: Tick) -> [(Tick, u64); 2] {
        let latest = self.readings[1];
        let reading = |periods| (latest.0 + periods * period, self.carried);
        match (now - latest.0) / period {
            0 => self.readings,
            1 => [latest, reading(1)],
            periods => [reading(periods - 1), reading(periods)],
        }
    }
}

/// The way from one corner to the next, if they differ and are in line.
pub(super) fn heading(from: Tile, to: Tile) -> Option<Dir> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Equal, Less) => Some(Dir::North),
        (Greater, Equal) => Some(Dir::East),
        (Equal, Greater) => Some(Dir::South),
        (Less, Equal) => Some(Dir::West),
        _ => None,
    }
}

/// Every tile of a path that is straight between corners.
pub(super) fn trace(path: &[Tile]) -> impl Iterator<Item = Tile> {
    let legs = path.windows(2).flat_map(|leg| {
        std::iter::successors(Some(leg[0]), |&tile| Some(tile.step(heading(tile, leg[1])?))).skip(1)
    });
    path.first().copied().into_iter().chain(legs)
}

/// The ends and corners of a run of one or more tiles.
pub(super) fn corners(tiles: &[Tile]) -> Vec<Tile> {
    let bends = tiles.windows(3).filter(|run| heading(run[0], run[1]) != heading(run[1], run[2]));
    [tiles[0]].into_iter().chain(bends.map(|run| run[1])).chain([tiles[tiles.len() - 1]]).collect()
}
