//! What has happened lately. It is for showing: no rule reads it, and it is not saved.

use std::collections::VecDeque;

use super::Event;
use crate::base::{Grid, Tick, Tile};

#[derive(Clone, Debug)]
pub struct Journal {
    jobs: VecDeque<(Tick, Event)>,
    notices: VecDeque<(Tick, Event)>,
    is_full: bool,
    latest: Vec<Event>,
    traffic: Grid<u32>,
}

impl Journal {
    const KEPT: usize = 4096;

    pub(super) fn new(width: u16, height: u16) -> Self {
        Self {
            jobs: VecDeque::new(),
            notices: VecDeque::new(),
            is_full: false,
            latest: Vec::new(),
            traffic: Grid::filled(width, height, 0),
        }
    }

    /// Whether it notes every event, for a recorder to take.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Every event of the last step or command, in order, if the journal is full.
    pub fn latest(&self) -> &[Event] {
        &self.latest
    }

    /// The latest changes of phase, oldest first.
    pub fn phase_changes(&self) -> &VecDeque<(Tick, Event)> {
        &self.jobs
    }

    /// The latest other events, oldest first. They are kept apart so that a busy colony doesn't bury them.
    pub fn notices(&self) -> &VecDeque<(Tick, Event)> {
        &self.notices
    }

    /// Steps onto each tile by walks that have ended since the world was loaded.
    pub fn traffic(&self) -> &Grid<u32> {
        &self.traffic
    }

    pub(super) fn set_full(&mut self, is_full: bool) {
        (self.is_full, self.latest) = (is_full, Vec::new());
    }

    pub(super) fn turn_page(&mut self) {
        self.latest.clear();
    }

    pub(super) fn record(&mut self, now: Tick, event: Event) {
        if self.is_full {
            self.latest.push(event.clone());
        }
        let events = match event {
            Event::Began { .. } | Event::Phase { .. } => &mut self.jobs,
            Event::Cancelled { .. } | Event::Refused { .. } | Event::NeedArose(_) | Event::Unlocked(_) => {
                &mut self.notices
            }
            _ => return,
        };
        if events.len() == Self::KEPT {
            events.pop_front();
        }
        events.push_back((now, event));
    }

    pub(super) fn set_traffic(&mut self, traffic: Grid<u32>) {
        self.traffic = traffic;
    }

    pub(super) fn tread(&mut self, tile: Tile) {
        self.traffic[tile] = self.traffic[tile].saturating_add(1);
    }
}
