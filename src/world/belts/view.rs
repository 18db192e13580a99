//! Reading belts. Where items are is worked out when somebody asks.

use smallvec::SmallVec;

use super::graph::Node;
use super::lane::{Lane, Load};
use super::layout::{Cell, Link, Spot, Step, Steps};
use super::{Belt, Belts};
use crate::base::{BeltId, Dir, Ratio, Rect, Table, Tick, Tile};
use crate::world::Item;

/// One tile of belt, however many belts share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BeltTile {
    pub tile: Tile,
    /// In the order in which they were laid.
    pub belts: SmallVec<[BeltId; 2]>,
    pub ticks: Ratio,
    /// The sides by which items come, and what is there. More than one is a merge.
    pub ins: SmallVec<[(Dir, Link); 4]>,
    /// The sides by which items go, and what is there. More than one is a split.
    pub outs: SmallVec<[(Dir, Link); 4]>,
    /// Those of the sides by which a belt goes under, or comes up.
    pub mouths: SmallVec<[Dir; 2]>,
}

/// An item on a belt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BeltItem {
    pub item: Item,
    /// Between two stations that a belt joins directly, this is the tile of the first.
    pub tile: Tile,
    /// The tile that it came from and the tick in which it did, to glide from there over `ticks`.
    /// `None` if it hasn't moved since the belt was edited or loaded.
    pub came: Option<(Tile, Tick)>,
    /// How long it stays on this tile at least.
    pub ticks: Tick,
}

impl Belts {
    pub fn rows(&self) -> &Table<BeltId, Belt> {
        &self.rows
    }

    pub fn covers(&self, tile: Tile) -> bool {
        self.cells.get(&Spot::from(tile)).is_some()
    }

    pub fn tile(&self, tile: Tile) -> Option<BeltTile> {
        let cell = self.cells.get(&Spot::from(tile))?;
        let mouth = |step: &Step| {
            let belt = Some(&self.rows[step.belt]).filter(|belt| belt.under)?;
            belt.headings().map(|[down, up]| if belt.start() == tile { down } else { up.opposite() })
        };
        let side =
            |step: Step| mouth(&step).or(tile.dir_to(step.other.tile)).expect("a step is to a neighbour");
        let mut mouths: SmallVec<_> = cell.ins.iter().chain(&cell.outs).filter_map(mouth).collect();
        mouths.sort_unstable();
        let sides = |steps: &Steps| {
            let mut sides: SmallVec<_> = steps.iter().map(|step| (side(*step), step.link)).collect();
            // A belt sorts before a vacant port that it was later laid over.
            sides.sort_unstable();
            sides.dedup_by_key(|&mut (dir, _)| dir);
            sides
        };
        let mut belts = cell.belts.clone();
        belts.sort_unstable();
        Some(BeltTile {
            tile,
            belts,
            ticks: self.ticks_of(cell),
            ins: sides(&cell.ins),
            outs: sides(&cell.outs),
            mouths,
        })
    }

    /// Every belt tile, in reading order. Sorts them on each call: keep it while the layout is the same.
    pub fn tiles(&self) -> impl Iterator<Item = BeltTile> {
        self.cells.sorted().into_iter().filter_map(|(spot, _)| self.tile(spot.floor()?))
    }

    /// Every item, in no order that means anything.
    pub fn items(&self) -> impl Iterator<Item = BeltItem> {
        self.items_within(Rect::around(Tile::default(), u16::MAX))
    }

    /// As [`Self::items`]. Lanes that lie outside `area` cost one comparison each.
    pub fn items_within(&self, area: Rect) -> impl Iterator<Item = BeltItem> {
        let lanes = self.lanes().filter(move |lane| area.contains(lane.bounds.nearest_to(area.min)));
        let riding = lanes.flat_map(|lane| {
            lane.berths(self.now).map(|berth| {
                let from =
                    berth.index.checked_sub(1).map_or(lane.fed_from, |before| Some(lane.spots[before].tile));
                let came = from.zip(berth.since);
                BeltItem {
                    item: berth.load.item,
                    tile: lane.spots[berth.index].tile,
                    came,
                    ticks: lane.pace.0.floor(),
                }
            })
        });
        let loose = self.loose_loads().map(|(spot, cell, load)| BeltItem {
            item: load.item,
            tile: spot.tile,
            came: None,
            ticks: self.ticks_of(cell).floor(),
        });
        riding.chain(loose).filter(move |item| area.contains(item.tile))
    }

    /// Steps by items from belt tile to belt tile since tick 0. Takes time in proportion to the items.
    pub fn moved(&self) -> u64 {
        self.lanes().fold(self.steps, |steps, lane| steps.wrapping_add(lane.steps(self.now)))
    }

    pub(super) fn lanes(&self) -> impl Iterator<Item = &Lane> {
        self.nodes.iter().map(|(_, node)| node).filter_map(Node::lane)
    }

    pub(super) fn loose_loads(&self) -> impl Iterator<Item = (Spot, &Cell, Load)> {
        self.loose.iter().filter_map(|&spot| {
            let cell = &**self.cells.get(&spot)?;
            Some((spot, cell, cell.load?))
        })
    }
}
