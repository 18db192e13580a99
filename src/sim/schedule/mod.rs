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
mod lineup;
mod neighbourhood;
mod news;
mod pairing;
mod quest;
mod range;
mod search;
mod seeker;
mod turn;

use bid::{Bid, Rank};
use call::{Call, Cause};
pub use choice::{Candidate, Verdict};
use lineup::Lineups;
use quest::{Attempt, Quests};
use range::Range;
use seeker::Seeker;
pub(super) use seeker::could_take;
use smallvec::SmallVec;
use turn::{Step, Turn, Turns};

use super::{jobs, stations, walks};
use crate::base::{ColonistId, ItemId, Lookup, Tile};
use crate::defs::Priority;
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
        seeker
            .best_near(Priority::MAX)
            .or_else(|| seeker.best_pressing())
            .or_else(|| seeker.best_far())
            .is_some()
    })
}

/// Rises as each job is given out: whatever was worked out at one moment still holds at the same.
type Moment = u32;

const NEVER: Moment = Moment::MAX;

/// A call from a room that so few may enter would mostly reach others, so they are simply woken.
const FEW_KEYHOLDERS: usize = 12;

#[derive(Default)]
struct Round {
    queue: Turns,
    /// Both with the moment at which each was made.
    calls: Vec<(Call, Moment)>,
    bids: SmallVec<[(Bid, Moment, Attempt); 4]>,
    /// The calls that others have set off, and the moment of the latest news behind each.
    relayed: Lookup<Cause, Moment>,
    lineups: Lineups,
    now: Moment,
    quests: Quests,
    /// Who weighed a haul by way of each item. The next nearest may make for a shorter walk in all, so once
    /// it is taken their bids can get better, and can't wait to be found stale.
    fetchers: Lookup<ItemId, SmallVec<[(Rank, Attempt); 1]>>,
    /// Who would go any distance for a need, but for the job at each goal.
    held_back: Lookup<Tile, SmallVec<[Attempt; 2]>>,
    /// A crowd on one tile would all bid for the same work, so each waits for the one before it.
    followers: Lookup<ColonistId, SmallVec<[ColonistId; 4]>>,
    /// Those whom the news named, and how many of them calls can reach.
    woken: SmallVec<[ColonistId; 8]>,
    listed: usize,
}

impl Round {
    #[inline(never)]
    fn run(world: &mut World) {
        let (places, seekers) = (std::mem::take(&mut world.wakes().places), world.wakes().colonists.len());
        let mut round = Self {
            queue: Turns::with_capacity(2 * seekers),
            bids: SmallVec::with_capacity(3 * seekers),
            quests: Quests::new(places, seekers),
            fetchers: Lookup::with_capacity(seekers),
            ..Self::default()
        };
        round.hear_news(world);
        while let Some((rank, turn)) = round.queue.pop() {
            round.take_turn(world, rank, turn);
        }
        round.list_woken(world);
        round.woken.iter().for_each(|&id| walks::step_aside(world, id));
        world.wakes().places = round.quests.into_places();
    }

    fn take_turn(&mut self, world: &mut World, rank: Rank, turn: Turn) {
        match turn {
            Turn::Call(place) => self.spread(world, rank, place),
            Turn::Of(colonist, Step::Hear(place)) => self.hear(world, rank, colonist, place),
            Turn::Revise(attempt) => self.revise(world, attempt),
            Turn::Search { attempt, range, hoped } => {
                let Some(mut seeker) = self.resume(world, attempt) else { return };
                match range {
                    _ if hoped != self.now => self.defer(attempt, range, seeker.hope(range), self.now),
                    Range::Pressed => {
                        self.offer(attempt, seeker.best_pressing(), &seeker);
                        seeker
                            .close_at_hand
                            .iter()
                            .for_each(|&goal| self.held_back.get_or_default(goal).push(attempt));
                    }
                    _ => self.offer(attempt, seeker.best_far(), &seeker),
                }
            }
            Turn::Of(_, Step::Bid(place)) => {
                match (self.standing_bid(world, &turn), world.state().policy.assign) {
                    (Some(bid), Assign::Nearest) => self.accept(world, bid),
                    (Some(bid), Assign::LeastWalk) => self.pair_up(world, bid),
                    (None, _) => self.revise(world, self.bids[place as usize].2),
                }
            }
        }
    }

    fn standing_bid(&self, world: &World, turn: &Turn) -> Option<Bid> {
        let &Turn::Of(_, Step::Bid(place)) = turn else { return None };
        let &(ref bid, made, attempt) = &self.bids[place as usize];
        (self.quests.is_latest(attempt) && (made == self.now || bid.still_stands(world))).then_some(*bid)
    }

    /// Has a colonist seek work, unless it has done so since the `news`.
    #[inline]
    fn wake(&mut self, world: &World, id: ColonistId, news: Moment) {
        if !self.quests.has_sought_since(id, news)
            && let Some(mut seeker) = Seeker::new(world, id)
        {
            let attempt = self.quests.begin(id, self.now);
            self.seek(&mut seeker, attempt, Some(Priority::MAX));
        }
    }

    /// For one whose bid or item has gone to another. Any work of a higher priority than that bid's is new,
    /// and will call for it.
    fn revise(&mut self, world: &World, last: Attempt) {
        if let Some(mut seeker) = self.resume(world, last) {
            let (attempt, ceiling) = self.quests.retry(last);
            self.seek(&mut seeker, attempt, ceiling);
        }
    }

    /// `None` if the colonist has a job, or has tried again since.
    #[inline(always)]
    fn resume<'w>(&self, world: &'w World, attempt: Attempt) -> Option<Seeker<'w>> {
        self.quests.is_latest(attempt).then(|| Seeker::new(world, attempt.colonist))?
    }

    fn seek(&mut self, seeker: &mut Seeker<'_>, attempt: Attempt, ceiling: Option<Priority>) {
        let (world, id) = (seeker.world, seeker.id);
        if let Some(other) = world.idle_before(id).filter(|&other| seeker::are_alike(world, other, id)) {
            return self.followers.get_or_default(other).push(id);
        }
        let near = ceiling.and_then(|ceiling| seeker.best_near(ceiling));
        let rival = near.as_ref().map(|bid| bid.rank);
        self.quests.note_best(attempt, rival.map(Rank::priority));
        self.defer(attempt, Range::Pressed, seeker.faint_hope(Range::Pressed, rival), NEVER);
        match near {
            Some(_) => self.offer(attempt, near, seeker),
            None => self.defer(attempt, Range::Far, seeker.faint_hope(Range::Far, None), NEVER),
        }
    }

    #[inline]
    fn defer(&mut self, attempt: Attempt, range: Range, hope: Option<Rank>, hoped: Moment) {
        if let Some(hope) = hope {
            self.queue.push(hope, Turn::Search { attempt, range, hoped });
        }
    }

    #[inline(always)]
    fn offer(&mut self, attempt: Attempt, bid: Option<Bid>, seeker: &Seeker<'_>) {
        if let Some(bid @ Bid { rank, colonist, .. }) = bid {
            let place = self.bids.len() as u32;
            self.queue.push(rank, Turn::Of(colonist, Step::Bid(place)));
            self.bids.push((bid, self.now, attempt));
        }
        for &(item, hope) in &seeker.nearest_items {
            if bid.is_none_or(|bid| hope <= bid.rank) {
                self.fetchers.get_or_default(item).push((hope, attempt));
            }
        }
    }

    fn accept(&mut self, world: &mut World, bid: Bid) {
        world.keep_vigil();
        jobs::begin(world, bid.colonist, bid.task(world));
        self.now += 1;
        stations::review_woken(world);
        if let Some(fetchers) = bid.cargo.and_then(|(item, _)| self.fetchers.remove(&item.id)) {
            for &(hope, attempt) in fetchers.iter().filter(|(_, it)| it.colonist != bid.colonist) {
                self.queue.push(hope, Turn::Revise(attempt));
            }
        }
        if !self.held_back.is_empty()
            && let Some(held_back) = self.held_back.remove(&bid.goal)
        {
            held_back.iter().for_each(|&it| self.revise(world, it));
        }
        if !self.followers.is_empty()
            && let Some(followers) = self.followers.remove(&bid.colonist)
        {
            followers.iter().for_each(|&id| self.wake(world, id, self.now));
        }
        if world.wakes().has_news() {
            self.hear_news(world);
        }
    }
}
