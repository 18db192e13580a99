//! The journal's notices in words, for the table of events and for toasts.

use super::looks;
use super::selection::Thing;
use super::view::View;
use crate::base::Tick;
use crate::world::{Event, World};

/// The `nth` notice of a tick. Unlike its place in the journal, this stays put as old ones are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NoticeId {
    pub tick: Tick,
    nth: usize,
}

impl NoticeId {
    /// Oldest first.
    pub fn all_after(world: &World, last: Option<Self>) -> Vec<Self> {
        let first = last.map_or(0, |last| Self::start_of(world, last.tick));
        let ticks = world.journal().notices().range(first..).map(|&(tick, _)| tick);
        let ids = ticks.scan(None, |before: &mut Option<Self>, tick| {
            let nth = before.filter(|before| before.tick == tick).map_or(0, |before| before.nth + 1);
            Some(*before.insert(Self { tick, nth }))
        });
        ids.filter(|&id| Some(id) > last).collect()
    }

    pub fn event(self, world: &World) -> Option<&Event> {
        let (tick, event) = world.journal().notices().get(Self::start_of(world, self.tick) + self.nth)?;
        (*tick == self.tick).then_some(event)
    }

    fn start_of(world: &World, tick: Tick) -> usize {
        world.journal().notices().partition_point(|&(at, _)| at < tick)
    }
}

pub struct Notice {
    pub kind: &'static str,
    pub text: String,
    pub subject: Option<Thing>,
}

impl Notice {
    pub fn of(view: &View, id: NoticeId) -> Option<Self> {
        let (kind, text, subject) = match id.event(view.world)? {
            Event::Cancelled { job, colonist, reason, .. } => {
                ("cancelled", format!("{job} of {colonist} was cancelled: {reason}"), Some((*job).into()))
            }
            Event::Refused { verb, reason } => ("refused", format!("{verb} was refused: {reason}"), None),
            Event::NeedArose(need) => {
                let need = looks::of(&view.world.defs().needs[*need]).label;
                ("need", format!("{need} arose for every colonist"), None)
            }
            Event::Unlocked(room) => {
                ("unlocked", format!("{} was opened", view.title((*room).into())), Some((*room).into()))
            }
            _ => return None,
        };
        Some(Self { kind, text, subject })
    }
}
