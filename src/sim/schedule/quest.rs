//! What a round remembers of each colonist who has sought work in it.

use smallvec::SmallVec;

use super::Moment;
use crate::base::{ColonistId, Column};
use crate::defs::Priority;

/// One colonist's one look for work. The next makes void all that this one has in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    pub colonist: ColonistId,
    number: u32,
}

struct Quest {
    latest: Attempt,
    /// When it last looked at all the work that there is.
    sought: Moment,
    /// The priority of the best work that it found within reach.
    best: Option<Priority>,
}

#[derive(Default)]
pub(super) struct Quests {
    list: SmallVec<[Quest; 8]>,
    /// Left over from earlier rounds, so a place holds only if the quest there is that colonist's.
    places: Column<ColonistId, u32>,
}

impl Quests {
    pub fn new(places: Column<ColonistId, u32>, expected: usize) -> Self {
        Self { list: SmallVec::with_capacity(expected), places }
    }

    pub fn into_places(self) -> Column<ColonistId, u32> {
        self.places
    }

    pub fn len(&self) -> u32 {
        self.list.len() as u32
    }

    #[inline]
    pub fn has_sought_since(&self, id: ColonistId, news: Moment) -> bool {
        self.of(id).is_some_and(|quest| quest.sought >= news)
    }

    #[inline]
    pub fn is_latest(&self, attempt: Attempt) -> bool {
        self.of(attempt.colonist).is_some_and(|quest| quest.latest == attempt)
    }

    /// For a look at all the work that there is.
    #[inline]
    pub fn begin(&mut self, colonist: ColonistId, now: Moment) -> Attempt {
        if let Some(last) = self.of(colonist).map(|quest| quest.latest) {
            self.known(last).sought = now;
            return self.retry(last).0;
        }
        let latest = Attempt { colonist, number: 0 };
        *self.places.entry(colonist) = self.len();
        self.list.push(Quest { latest, sought: now, best: None });
        latest
    }

    /// Also returns the priority of the best work that the `last` attempt found within reach.
    #[inline]
    pub fn retry(&mut self, last: Attempt) -> (Attempt, Option<Priority>) {
        let quest = self.known(last);
        quest.latest.number += 1;
        (quest.latest, quest.best)
    }

    #[inline]
    pub fn note_best(&mut self, attempt: Attempt, best: Option<Priority>) {
        self.known(attempt).best = best;
    }

    #[inline]
    fn of(&self, id: ColonistId) -> Option<&Quest> {
        self.list.get(self.places.at(id) as usize).filter(|quest| quest.latest.colonist == id)
    }

    #[inline]
    fn known(&mut self, attempt: Attempt) -> &mut Quest {
        &mut self.list[self.places.at(attempt.colonist) as usize]
    }
}
