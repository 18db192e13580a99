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
mod errand;
mod explain;
mod least_walk;
mod pairing;
mod range;
mod seeker;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bid::{Bid, Rank};
use call::Call;
pub use choice::{Candidate, Verdict};
use range::Range;
use seeker::Seeker;
use smallvec::SmallVec;

use super::{jobs, stations, walks};
use crate::base::{ColonistId, Column, ItemId, Lookup, Tile};
use crate::world::{Assign, World};

pub(super) fn assign_jobs(world: &mut World) {
    if world.idle_count() == 0 {
        world.wakes().calls.clear();
        world.wakes().colonists.clear();
    } else if world.wakes().has_news() {
        Round::run(world);
    }
}

pub(super) fn has_work(world: &World, id: ColonistId) -> bool {
    Seeker::new(world, id).is_some_and(|mut seeker| {
        seeker.best_near().or_else(|| seeker.best_pressing()).or_else(|| seeker.best_far()).is_some()
    })
}

/// Rises as each round begins and as each job is given out: whatever was worked out at one moment still
/// holds at the same.
type Moment = u64;

/// Among equal ranks, whatever might yet produce a better bid goes before any bid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Call(u32),
    /// A search beyond reach is costly, and often made needless by the jobs given out before its turn.
    Search {
        colonist: ColonistId,
        range: Range,
        deferred: Moment,
    },
    /// In the order of the bids themselves. Of two by one colonist for one goal, the later knows more.
    Bid {
        colonist: ColonistId,
        goal: Tile,
        place: Reverse<u32>,
    },
}

#[derive(Default)]
struct Round {
    queue: BinaryHeap<Reverse<(Rank, Turn)>>,
    /// Both with the moment at which each was made.
    calls: Vec<(Call, Moment)>,
    bids: SmallVec<[(Bid, Moment); 4]>,
    began: Moment,
    now: Moment,
    /// When each colonist last sought work, and how many have in this round.
    sought: Column<ColonistId, Moment>,
    seekers: u32,
    /// Who must seek again once something is taken.
    watchers: Lookup<Watched, SmallVec<[ColonistId; 4]>>,
    /// Those whom the news named, and how many of them calls can reach.
    woken: SmallVec<[ColonistId; 8]>,
    listed: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Watched {
    /// They weighed a haul by way of it. The next nearest item may make for a shorter walk in all, so
    /// their bids can get better, and can't wait to be found stale.
    Item(ItemId),
    /// A crowd on one tile would all bid for the same work, so each waits for the one before it.
    Neighbour(ColonistId),
}

impl Round {
    #[inline(never)]
    fn run(world: &mut World) {
        let (sought, last) = std::mem::take(&mut world.wakes().sought);
        let mut round = Self { sought, began: last + 1, now: last + 1, ..Self::default() };
        round.hear_news(world);
        while let Some(Reverse((_, turn))) = round.queue.pop() {
            round.take_turn(world, turn);
        }
        round.list_woken(world);
        round.woken.iter().for_each(|&id| walks::step_aside(world, id));
        world.wakes().sought = (std::mem::take(&mut round.sought), round.now);
    }

    fn hear_news(&mut self, world: &mut World) {
        // With many calls for few colonists it is quicker to ask them all.
        if world.wakes().calls.len() > 2 * world.idle_count() as usize {
            world.wakes().calls.clear();
            self.list_woken(world);
            let idle: SmallVec<[_; 8]> = world.idle_colonists().collect();
            world.wakes().colonists.extend_from_slice(&idle);
        }
        let known = self.woken.len();
        self.woken.extend_from_slice(&world.wakes().colonists);
        world.wakes().colonists.clear();
        let is_under_way = self.now > self.began;
        if is_under_way && !world.wakes().calls.is_empty() || world.state().policy.assign == Assign::LeastWalk
        {
            self.list_woken(world);
        }
        (known..self.woken.len()).for_each(|place| self.wake(world, self.woken[place], self.now));

        let has_hearers = is_under_way || self.seekers < world.idle_count();
        while has_hearers && let Some((topic, tile)) = world.wakes().calls.pop() {
            call::for_entry(world, topic, tile, |mut call| {
                if let Some(hope) = call.advance(world) {
                    self.queue.push(Reverse((hope, Turn::Call(self.calls.len() as u32))));
                    self.calls.push((call, self.now));
                }
            });
        }
        world.wakes().calls.clear();
    }

    /// Most who end a job take another at once, so they go in the ledger only if a call must reach them.
    fn list_woken(&mut self, world: &mut World) {
        self.woken[self.listed..].iter().for_each(|&id| world.list_if_idle(id));
        self.listed = self.woken.len();
    }

    fn take_turn(&mut self, world: &mut World, turn: Turn) {
        match turn {
            Turn::Call(place) => {
                let (call, made) = &mut self.calls[place as usize];
                if call.is_open(world) {
                    let (hearers, made) = (call.hearers(world), *made);
                    self.queue.extend(call.advance(world).map(|hope| Reverse((hope, turn))));
                    hearers.into_iter().for_each(|id| self.wake(world, id, made));
                }
            }
            Turn::Search { colonist, range, deferred } => {
                let Some(mut seeker) = Seeker::new(world, colonist) else { return };
                match range {
                    _ if deferred < self.now => self.defer(&seeker, range, None),
                    Range::Pressed => self.offer(seeker.best_pressing()),
                    _ => self.offer(seeker.best_far()),
                }
                self.note_items(&seeker);
            }
            Turn::Bid { colonist, .. } => {
                match (self.standing_bid(world, &turn), world.state().policy.assign) {
                    (Some(bid), Assign::Nearest) => self.accept(world, bid),
                    (Some(bid), Assign::LeastWalk) => self.pair_up(world, bid),
                    (None, _) => self.wake(world, colonist, self.now),
                }
            }
        }
    }

    fn standing_bid(&self, world: &World, turn: &Turn) -> Option<Bid> {
        let &Turn::Bid { place: Reverse(place), .. } = turn else { return None };
        let (bid, made) = &self.bids[place as usize];
        (*made == self.now || bid.still_stands(world)).then_some(*bid)
    }

    /// Has a colonist seek work, unless it has done so since the `news`.
    #[inline]
    fn wake(&mut self, world: &World, id: ColonistId, news: Moment) {
        if self.sought.at(id) < news && world.state().jobs.of(id).is_none() {
            self.seek(world, id);
        }
    }

    fn seek(&mut self, world: &World, id: ColonistId) {
        let Some(mut seeker) = Seeker::new(world, id) else { return };
        self.seekers += u32::from(std::mem::replace(self.sought.entry(id), self.now) < self.began);
        if let Some(other) = world.idle_before(id).filter(|&other| seeker::are_alike(world, other, id)) {
            return self.watchers.get_or_default(Watched::Neighbour(other)).push(id);
        }
        let near = seeker.best_near();
        self.note_items(&seeker);
        self.defer(&seeker, Range::Pressed, near.as_ref().map(|bid| bid.rank));
        match near {
            Some(_) => self.offer(near),
            None => self.defer(&seeker, Range::Far, None),
        }
    }

    fn note_items(&mut self, seeker: &Seeker<'_>) {
        for &item in &seeker.nearest_items[..] {
            self.watchers.get_or_default(Watched::Item(item)).push(seeker.id);
        }
    }

    fn defer(&mut self, seeker: &Seeker<'_>, range: Range, rival: Option<Rank>) {
        if let Some(hope) = seeker.hope(range, rival) {
            self.queue.push(Reverse((hope, Turn::Search { colonist: seeker.id, range, deferred: self.now })));
        }
    }

    #[inline]
    fn offer(&mut self, bid: Option<Bid>) {
        if let Some(bid @ Bid { rank, colonist, goal, .. }) = bid {
            self.queue
                .push(Reverse((rank, Turn::Bid { colonist, goal, place: Reverse(self.bids.len() as u32) })));
            self.bids.push((bid, self.now));
        }
    }

    fn accept(&mut self, world: &mut World, bid: Bid) {
        world.keep_vigil();
        jobs::begin(world, bid.colonist, bid.task(world));
        self.now += 1;
        stations::review_woken(world);
        if let Some((item, _)) = bid.cargo {
            self.alert(world, Watched::Item(item.id));
        }
        self.alert(world, Watched::Neighbour(bid.colonist));
        if world.wakes().has_news() {
            self.hear_news(world);
        }
    }

    fn alert(&mut self, world: &World, watched: Watched) {
        if let Some(watchers) = self.watchers.remove(&watched) {
            watchers.iter().for_each(|&id| self.wake(world, id, self.now));
        }
    }
}
