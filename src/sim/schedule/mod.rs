//! "Who does what". Of all pairs of idle colonist and work, the best is taken, and then the next.
//!
//! A world at rest has no such pair, so any that exists involves something that has just changed.
//! A changed colonist [seeks](seeker) its best work. Changed work sends out a [call] that wakes idle
//! colonists nearest first, and ends as soon as the work is taken. Both wait in one queue, in order of
//! the best that they could be, so the outcome is that of comparing every pair. Under
//! [`LeastWalk`](least_walk), the best pair instead opens a batch that is solved as a whole.

mod bid;
mod call;
mod choice;
mod explain;
mod least_walk;
mod seeker;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bid::{Bid, Rank};
use call::Call;
pub use choice::{Candidate, Verdict};
use seeker::{Range, Seeker};
use smallvec::SmallVec;

use super::{jobs, stations, walks};
use crate::base::{ColonistId, ItemId, Lookup};
use crate::world::{Assign, World};

pub(super) fn assign_jobs(world: &mut World) {
    if world.idle_count() == 0 {
        world.wakes().calls.clear();
        world.wakes().colonists.clear();
        return;
    }
    let mut round = Round::default();
    round.hear_news(world);
    while let Some(Reverse((_, turn))) = round.queue.pop() {
        round.take_turn(world, turn);
    }
    round.woken.into_iter().for_each(|id| walks::step_aside(world, id));
}

pub(super) fn has_work(world: &World, id: ColonistId) -> bool {
    Seeker::new(world, id).is_some_and(|mut seeker| {
        seeker.best_near().or_else(|| seeker.best_pressing()).or_else(|| seeker.best_far()).is_some()
    })
}

/// Among equal ranks, whatever might yet produce a better bid goes before any bid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Call(usize),
    /// A search beyond reach is costly, and often made needless by the jobs given out before its turn.
    Search {
        colonist: ColonistId,
        range: Range,
        jobs_given: u32,
    },
    Bid(Bid),
}

#[derive(Default)]
struct Round {
    queue: BinaryHeap<Reverse<(Rank, Turn)>>,
    /// With the number of jobs given out before each was made.
    calls: Vec<(Call, u32)>,
    jobs_given: u32,
    /// The number of jobs given out before each colonist last sought work.
    sought: Lookup<ColonistId, u32>,
    /// Who has weighed a haul by way of each item. The next nearest item may make for a shorter walk in
    /// all, so when one is taken their bids can get better, and can't wait to be found stale.
    counting_on: Lookup<ItemId, SmallVec<[ColonistId; 2]>>,
    woken: Vec<ColonistId>,
}

impl Round {
    fn hear_news(&mut self, world: &mut World) {
        let mut news = std::mem::take(world.wakes());
        // With many calls for few colonists it is quicker to ask them all.
        if news.calls.len() > 2 * world.idle_count() as usize {
            news.calls.clear();
            news.colonists.extend(world.idle_colonists());
        }
        for id in news.colonists.drain(..) {
            self.woken.push(id);
            self.wake(world, id, self.jobs_given);
        }
        if self.jobs_given > 0 || self.sought.len() < world.idle_count() as usize {
            for (topic, tile) in news.calls.drain(..) {
                call::for_entry(world, topic, tile, |call| {
                    self.calls.push((call, self.jobs_given));
                    self.continue_call(world, self.calls.len() - 1);
                });
            }
        }
        news.calls.clear();
        *world.wakes() = news;
    }

    fn take_turn(&mut self, world: &mut World, turn: Turn) {
        match turn {
            Turn::Call(index) if self.calls[index].0.is_open(world) => {
                let (call, made_at) = &self.calls[index];
                let (hearers, made_at) = (call.hearers(world), *made_at);
                hearers.into_iter().for_each(|id| self.wake(world, id, made_at));
                self.continue_call(world, index);
            }
            Turn::Call(_) => {}
            Turn::Search { colonist, range, jobs_given } => {
                let Some(mut seeker) = Seeker::new(world, colonist) else { return };
                match range {
                    _ if jobs_given < self.jobs_given => self.defer(&seeker, range, None),
                    Range::Pressed => self.offer(seeker.best_pressing()),
                    _ => self.offer(seeker.best_far()),
                }
                self.note_items(&seeker);
            }
            Turn::Bid(bid) if bid.still_stands(world) => match world.state().policy.assign {
                Assign::Nearest => self.accept(world, bid),
                Assign::LeastWalk => self.pair_up(world, bid),
            },
            Turn::Bid(bid) => self.wake(world, bid.colonist, self.jobs_given),
        }
    }

    fn continue_call(&mut self, world: &World, index: usize) {
        self.queue.extend(self.calls[index].0.advance(world).map(|hope| Reverse((hope, Turn::Call(index)))));
    }

    /// Has a colonist seek work, unless it has done so since `news_at` jobs had been given out.
    fn wake(&mut self, world: &World, id: ColonistId, news_at: u32) {
        if self.sought.get(&id).is_some_and(|&sought_at| sought_at >= news_at) {
            return;
        }
        let Some(mut seeker) = Seeker::new(world, id) else { return };
        self.sought.insert(id, self.jobs_given);
        // A crowd on one tile would all bid for the same work, so each waits for the one before it.
        if world.idle_before(id).is_some_and(|other| seeker::are_alike(world, other, id)) {
            return;
        }
        let near = seeker.best_near();
        self.offer(near);
        self.note_items(&seeker);
        self.defer(&seeker, Range::Pressed, near.map(|bid| bid.rank));
        if near.is_none() {
            self.defer(&seeker, Range::Far, None);
        }
    }

    fn note_items(&mut self, seeker: &Seeker<'_>) {
        seeker.nearest_items.iter().for_each(|&item| self.counting_on.get_or_default(item).push(seeker.id));
    }

    fn defer(&mut self, seeker: &Seeker<'_>, range: Range, rival: Option<Rank>) {
        let turn = Turn::Search { colonist: seeker.id, range, jobs_given: self.jobs_given };
        self.queue.extend(seeker.hope(range, rival).map(|hope| Reverse((hope, turn))));
    }

    fn offer(&mut self, bid: Option<Bid>) {
        self.queue.extend(bid.map(|bid| Reverse((bid.rank, Turn::Bid(bid)))));
    }

    fn accept(&mut self, world: &mut World, bid: Bid) {
        let tile = world.state().colonists[bid.colonist].at;
        world.keep_vigil();
        jobs::begin(world, bid.colonist, bid.task(world));
        self.jobs_given += 1;
        stations::review_woken(world);
        let forestalled = bid.cargo.and_then(|(item, _)| self.counting_on.remove(&item.id));
        for id in forestalled.into_iter().flatten().chain(world.idle_after(tile, bid.colonist)) {
            self.wake(world, id, self.jobs_given);
        }
        self.hear_news(world);
    }
}
