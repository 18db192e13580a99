//! The changes that can be made to a world. Callers have already checked that each is legal.

mod colonists;
mod cycles;
mod islands;
mod items;
mod jobs;
mod map;
mod pools;
mod stations;
mod workings;
mod zones;

use std::collections::VecDeque;

pub(super) use colonists::Spares;
pub(crate) use items::Spread;
pub(crate) use workings::Workings;

use super::{Change, Command, Event, Handling, Item, Lot, Subject, World};
use crate::base::Tick;

#[doc(hidden)]
impl World {
    /// Has the journal note every event, or only refusals. The future is the same either way.
    pub fn keep_full_journal(&mut self, is_full: bool) {
        (self.journal.is_full, self.journal.latest) = (is_full, Vec::new());
    }

    /// Has the journal count the steps onto each tile from now on. The future is the same either way.
    pub fn count_traffic(&mut self) {
        self.journal.counts_traffic = true;
    }

    /// Forgets the events of the last step or command, as the next begins.
    pub(crate) fn turn_page(&mut self) {
        self.journal.latest.clear();
    }

    /// Unless the journal is full, the event isn't even made.
    #[inline(always)]
    pub(crate) fn log(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.journal.is_full() {
            let event = event(self);
            self.journal.latest.push(event);
        }
    }

    #[inline]
    pub(in crate::world) fn log_items(&mut self, items: &[Item], handling: Handling) {
        if self.journal.is_full() {
            self.journal.latest.extend(Lot::split(items).map(|lot| Event::Items(lot, handling)));
        }
    }

    #[inline(always)]
    pub(in crate::world) fn log_item(&mut self, first: Item, handling: Handling) {
        self.log(|_| Event::Items(Lot { first, count: 1 }, handling));
    }

    pub(in crate::world) fn log_change(&mut self, subject: Subject, change: Change) {
        self.log(|_| Event::Changed(subject, change));
    }

    pub(crate) fn count_refusal(&mut self, verb: &'static str, reason: String) {
        self.state.counters.refused += 1;
        self.journal
            .note_refusal(self.state.tick, Event::Refused { verb: verb.into(), reason: reason.into() });
    }

    /// Commands of one tick keep their order.
    pub(crate) fn set_script(&mut self, mut script: Vec<(Tick, Command)>) {
        script.sort_by_key(|&(tick, _)| tick);
        self.state.script = VecDeque::from(script);
    }

    /// Adds commands for once their tick has come to rest, after any that it has already.
    pub(crate) fn script_then(&mut self, commands: impl IntoIterator<Item = (Tick, Command)>) {
        self.state.then.extend(commands);
        self.state.then.make_contiguous().sort_by_key(|&(tick, _)| tick);
    }

    pub(crate) fn take_command_at_rest(&mut self) -> Option<Command> {
        let now = self.now();
        self.state.then.pop_front_if(|(tick, _)| *tick <= now).map(|(_, command)| command)
    }

    pub(crate) fn take_scripted_command(&mut self) -> Option<Command> {
        let now = self.now();
        self.state.script.pop_front_if(|(tick, _)| *tick <= now).map(|(_, command)| command)
    }
}
