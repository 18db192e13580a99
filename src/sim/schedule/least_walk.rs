//! `LeastWalk`: the colonists who bid for work of one priority, paired with it so that they walk least.
//!
//! A batch has at most [`BATCH`] colonists, those whose bids are best, and each of them weighs no more
//! pieces of work than that. So a job costs no more in a city than in a town of that size.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use super::bid::{Bid, Rank, Urgency};
use super::seeker::{Seeker, Shortlist, are_alike};
use super::{Round, Turn};
use crate::base::{ColonistId, Cost, Tile};
use crate::defs::ItemKindId;
use crate::world::{Site, Topic, Want, World};

const BATCH: usize = 64;

/// What two colonists can't both have, or only up to a count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Ask(Topic, Tile),
    /// Taking goods from one place to a zone. Whoever finds its tile taken looks for the next.
    Tidying(Site, ItemKindId),
}

/// The best few bids of one colonist, best first, each for different work.
struct Few {
    most: usize,
    bids: Vec<Bid>,
}

impl Round {
    /// Gives out the best bid's work, and what else of its priority can be given with it.
    pub(super) fn pair_up(&mut self, world: &mut World, best: Bid) {
        // With nothing else for this colonist to do, no swap could shorten the walk.
        if options(world, best, 2).len() < 2 {
            return self.accept(world, best);
        }
        let bidders = self.gather(world, best);
        let pairs = if bidders.len() == 1 { vec![best] } else { solve(world, &bidders) };
        for (place, planned) in pairs.into_iter().enumerate() {
            if let Some(bid) = if place == 0 { Some(planned) } else { renew(world, planned) } {
                self.accept(world, bid);
            }
        }
        bidders.into_iter().for_each(|bid| self.wake(world, bid.colonist, self.now));
    }

    /// Takes the queue's turns for as long as they could give work of the same priority as `best`.
    /// Returns one bid for each colonist, in order of rank.
    fn gather(&mut self, world: &mut World, best: Bid) -> Vec<Bid> {
        let mut bidders = Vec::<Bid>::new();
        let enlist = |bidders: &mut Vec<Bid>, world: &World, bid: Bid| {
            let crowd = crowd_from(world, bid.colonist).take(BATCH - bidders.len());
            bidders.extend(crowd.map(|colonist| Bid { colonist, ..bid }));
        };
        enlist(&mut bidders, world, best);
        while bidders.len() < BATCH
            && self.queue.peek().is_some_and(|Reverse((rank, _))| rank.class() <= best.rank.class())
            && let Some(Reverse((_, turn))) = self.queue.pop()
        {
            match (&turn, self.standing_bid(world, &turn)) {
                (Turn::Bid { colonist, .. }, _) if bidders.iter().any(|it| it.colonist == *colonist) => {}
                (_, Some(bid)) => enlist(&mut bidders, world, bid),
                _ => self.take_turn(world, turn),
            }
        }
        bidders
    }
}

/// A colonist, and those on its tile who wait for it because they would make the same bids.
fn crowd_from(world: &World, first: ColonistId) -> impl Iterator<Item = ColonistId> {
    let tile = world.state().colonists[first].at;
    let next = move |&id: &ColonistId| world.idle_after(tile, id).filter(|&it| are_alike(world, id, it));
    std::iter::successors(Some(first), next)
}

/// The most urgent work first, then as much work as can be, then the least walk. Best bid first.
fn solve(world: &World, bidders: &[Bid]) -> Vec<Bid> {
    let mut bids: Vec<_> = bidders.iter().flat_map(|&bid| options(world, bid, bidders.len())).collect();
    bids.sort_unstable();
    ration_goods(world, &mut bids);

    let mut rows: Vec<_> = bidders.iter().map(|bid| bid.colonist).collect();
    rows.sort_unstable();
    let mut rivals = BTreeMap::<Work, usize>::new();
    bids.iter().for_each(|bid| *rivals.entry(Work::of(bid)).or_default() += 1);
    let places = |(work, rivals): (Work, usize)| std::iter::repeat_n(work, work.places(world, rivals));
    let columns: Vec<_> = rivals.into_iter().flat_map(places).collect();

    // A step down in urgency outweighs every walk of the batch, and so does leaving a colonist idle.
    let step = i64::from(Cost::MAX.0) * BATCH as i64;
    let mut urgencies: Vec<_> = bids.iter().map(|bid| bid.rank.urgency).collect();
    urgencies.dedup();
    let mut costs = Matrix::new(rows.len(), columns.len().max(rows.len()), step * urgencies.len() as i64);
    let mut cells = BTreeMap::new();
    for bid in bids {
        let (row, work) = (rows.partition_point(|&id| id < bid.colonist), Work::of(&bid));
        let level = urgencies.partition_point(|&urgency| urgency < bid.rank.urgency);
        for column in columns.partition_point(|&it| it < work)..columns.partition_point(|&it| it <= work) {
            costs[(row, column)] = step * level as i64 + i64::from(bid.rank.distance.0);
            cells.insert((row, column), bid);
        }
    }
    let chosen = kuhn_munkres_min(&costs).1.into_iter().enumerate();
    let mut pairs: Vec<_> = chosen.filter_map(|cell| cells.remove(&cell)).collect();
    pairs.sort_unstable();
    pairs
}

/// Leaves the goods in each place to as many colonists as there are items, best bid first. The others
/// go by way of their next nearest item in a later batch.
fn ration_goods(world: &World, bids: &mut Vec<Bid>) {
    let mut fetchers = BTreeMap::<_, Vec<ColonistId>>::new();
    bids.retain(|bid| {
        let Some((item, site)) = bid.cargo else { return true };
        let fetchers = fetchers.entry((site, item.kind)).or_default();
        if !fetchers.contains(&bid.colonist)
            && world.free_items(site, item.kind).nth(fetchers.len()).is_some()
        {
            fetchers.push(bid.colonist);
        }
        fetchers.contains(&bid.colonist)
    });
}

/// The same work as things now stand, unless the jobs given since have taken it, or have made other
/// work more urgent.
fn renew(world: &World, planned: Bid) -> Option<Bid> {
    let bids = options(world, planned, BATCH);
    let top = bids.first()?.rank.urgency;
    bids.into_iter().find(|bid| Work::of(bid) == Work::of(&planned) && bid.rank.urgency == top)
}

fn options(world: &World, like: Bid, most: usize) -> Vec<Bid> {
    let mut few = Few { most, bids: Vec::new() };
    if let Some(mut seeker) = Seeker::new(world, like.colonist) {
        seeker.list_like(like, &mut few);
    }
    few.bids
}

impl Work {
    fn of(bid: &Bid) -> Self {
        match (bid.topic, bid.cargo) {
            (Topic::Space(..), Some((item, site))) => Self::Tidying(site, item.kind),
            _ => Self::Ask(bid.topic, bid.goal),
        }
    }

    /// How many of the colonists who bid for it could have it.
    fn places(self, world: &World, rivals: usize) -> usize {
        let Self::Ask(topic, goal) = self else { return rivals };
        match (topic.offer().map(|offer| offer.want), world.station_at(goal)) {
            (Some(Want::Input(item)), Some(id)) => rivals.min(world.input_room(id, item).max(1) as usize),
            _ => 1,
        }
    }
}

impl Shortlist for Few {
    fn bar(&self, topic: Topic, cargo: Option<(Site, ItemKindId)>) -> Option<Rank> {
        let tidying = cargo.filter(|_| matches!(topic, Topic::Space(..)));
        let same = tidying
            .and_then(|(site, kind)| self.bids.iter().find(|it| Work::of(it) == Work::Tidying(site, kind)));
        same.or(self.bids.get(self.most - 1)).map(|bid| bid.rank)
    }

    fn enter(&mut self, bid: Bid) {
        let is_same = |other: &Bid| Work::of(other) == Work::of(&bid);
        let bid = self.bids.iter().copied().find(is_same).map_or(bid, |other| other.min(bid));
        self.bids.retain(|other| !is_same(other));
        self.bids.insert(self.bids.partition_point(|&other| other < bid), bid);
        self.bids.truncate(self.most);
    }
}

impl Rank {
    /// Bids of one class are for work of one priority, under one part of the rules.
    fn class(self) -> impl Ord {
        (self.tier, self.priority, self.urgency == Urgency::BEYOND_REACH)
    }
}
