//! The changes that can be made to a world. Callers have already checked that each is legal.

mod colonists;
mod items;
mod jobs;
mod map;
mod stations;
mod zones;

use std::collections::VecDeque;

pub(crate) use items::Spread;

use super::{Command, Event, World};
use crate::base::Tick;

impl World {
    pub(crate) fn log(&mut self, event: Event) {
        self.journal.record(self.state.tick, event);
    }

    pub(crate) fn count_refusal(&mut self, verb: &'static str, reason: String) {
        self.state.counters.refused += 1;
        self.log(Event::Refused { verb, reason: reason.into() });
    }

    /// Commands of one tick keep their order.
    pub(crate) fn set_script(&mut self, mut script: Vec<(Tick, Command)>) {
        script.sort_by_key(|&(tick, _)| tick);
        self.state.script = VecDeque::from(script);
    }

    pub(crate) fn take_scripted_command(&mut self) -> Option<Command> {
        let now = self.now();
        self.state.script.pop_front_if(|(tick, _)| *tick <= now).map(|(_, command)| command)
    }
}
