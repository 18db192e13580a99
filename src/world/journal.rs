//! What has just happened. It is for showing: no rule reads it, and it is not saved.

use std::collections::VecDeque;

use super::Event;
use crate::base::{Grid, Tick, Tile};

#[derive(Clone, Debug)]
pub struct Journal {
    pub(super) is_full: bool,
    pub(super) latest: Vec<Event>,
    refusals: VecDeque<(Tick, Event)>,
    traffic: Grid<u32>,
    pub(super) counts_traffic: bool,
}

impl Journal {
    const REFUSALS_KEPT: usize = 4096;

    pub(super) fn new(width: u16, height: u16) -> Self {
        let traffic = Grid::filled(width, height, 0);
        Self { is_full: false, latest: Vec::new(), refusals: VecDeque::new(), traffic, counts_traffic: false }
    }

    /// Whether it notes every event, for a recorder to take.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Every event of the last step or command, in order, if the journal is full.
    pub fn latest(&self) -> &[Event] {
        &self.latest
    }

    /// The latest refusals that no recorder was there to take, oldest first.
    pub fn refusals(&self) -> &VecDeque<(Tick, Event)> {
        &self.refusals
    }

    /// Steps onto each tile by walks that have ended since [`World::count_traffic`](super::World::count_traffic).
    pub fn traffic(&self) -> &Grid<u32> {
        &self.traffic
    }

    pub(super) fn note_refusal(&mut self, now: Tick, refusal: Event) {
        if self.is_full {
            return self.latest.push(refusal);
        }
        if self.refusals.len() == Self::REFUSALS_KEPT {
            self.refusals.pop_front();
        }
        self.refusals.push_back((now, refusal));
    }

    pub(super) fn set_traffic(&mut self, traffic: Grid<u32>) {
        (self.traffic, self.counts_traffic) = (traffic, true);
    }

    #[inline]
    pub(super) fn tread(&mut self, tiles: impl Iterator<Item = Tile>) {
        if self.counts_traffic {
            tiles.for_each(|tile| self.traffic[tile] = self.traffic[tile].saturating_add(1));
        }
    }
}
