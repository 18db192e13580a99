//! `LeastWalk`: the colonists who bid for work of one priority, paired with it so that they walk least.
//!
//! A batch has at most [`BATCH`] colonists, those whose bids are best, and each of them weighs no more
//! pieces of work than that. So a job costs no more in a city than in a town of that size.

use std::cmp::Reverse;

use super::bid::{Bid, Rank, Urgency};
use super::pairing::{self, Fetch, Goods, Proposal, Work};
use super::search::Shortlist;
use super::seeker::{Seeker, are_alike};
use super::{Round, Step, Turn};
use crate::base::{ColonistId, Cost};
use crate::world::{Crowd, World};

const BATCH: usize = 64;

/// How many times a batch looks past the goods that it has used up. Who is left goes in the next batch.
const DEPTH: usize = 8;

/// The best few bids of one colonist, best first, each for different work or by way of different goods.
struct Few {
    most: usize,
    proposals: Vec<Proposal>,
    fetch: Option<Fetch>,
}

impl Round {
    /// Gives out the best bid's work, and what else of its priority can be given with it.
    pub(super) fn pair_up(&mut self, world: &mut World, best: Bid) {
        // With nothing else for this colonist to do, no swap could shorten the walk.
        if proposals(world, best, 2, &[]).len() < 2 {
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
            && self.queue.next_rank().is_some_and(|rank| rank.class() <= best.rank.class())
            && let Some((rank, turn)) = self.queue.pop()
        {
            match (&turn, self.standing_bid(world, &turn)) {
                (Turn::Of(colonist, Step::Bid(_)), _)
                    if bidders.iter().any(|it| it.colonist == *colonist) => {}
                (_, Some(bid)) => enlist(&mut bidders, world, bid),
                _ => self.take_turn(world, rank, turn),
            }
        }
        bidders
    }
}

/// A colonist, and those on its tile who wait for it because they would make the same bids.
fn crowd_from(world: &World, first: ColonistId) -> impl Iterator<Item = ColonistId> {
    let tile = world.state().colonists[first].at;
    let later = world.crowd_after(Crowd::Idle, tile, Some(first));
    [first].into_iter().chain(later.take_while(move |&id| are_alike(world, first, id)))
}

/// The pairs, in the order in which to give them out.
///
/// A haul goes by way of the nearest free item, so who goes where depends on what the others take. All
/// begin with their nearest. Those who vie for goods that run out are then shown the next nearest too,
/// for as long as the pairs that result could really come about.
fn solve(world: &World, bidders: &[Bid]) -> Vec<Bid> {
    let (mut pairs, mut all) = (vec![bidders[0]], Vec::<Proposal>::new());
    let mut passed = vec![Vec::<Fetch>::new(); bidders.len()];
    let mut seekers: Vec<_> = (0..bidders.len()).collect();
    for _ in 0..DEPTH {
        for &place in &seekers {
            all.extend(proposals(world, bidders[place], bidders.len(), &passed[place]));
        }
        // Of two that are the same, the earlier asks less of the others.
        all.sort_by_key(|it| it.bid);
        all.dedup_by_key(|it| it.bid);
        let (chosen, used_up) = pairing::choose(world, &all);
        match pairing::in_order(world, chosen) {
            Some(order) if order.first().is_some_and(|it| it.rank.urgency() <= bidders[0].rank.urgency()) => {
                pairs = order
            }
            _ => break,
        }
        seekers.clear();
        for Proposal { bid, fetch, .. } in &all {
            let place = bidders.iter().position(|it| it.colonist == bid.colonist).expect("it is a bidder");
            let is_news = |it: &Fetch| used_up.contains(&it.goods) && !passed[place].contains(it);
            if let Some(fetch) = fetch.filter(is_news) {
                passed[place].push(fetch);
                seekers.extend((!seekers.contains(&place)).then_some(place));
            }
        }
        if seekers.is_empty() {
            break;
        }
    }
    pairs
}

/// The same work as things now stand, unless the jobs given since have taken it, or have made other
/// work more urgent.
fn renew(world: &World, planned: Bid) -> Option<Bid> {
    let mut bids = proposals(world, planned, BATCH, &[]).into_iter().map(|it| it.bid).peekable();
    let (top, kind) = (bids.peek()?.rank.urgency(), |bid: &Bid| bid.cargo.map(|(item, _)| item.kind));
    bids.find(|bid| {
        Work::of(bid) == Work::of(&planned) && kind(bid) == kind(&planned) && bid.rank.urgency() == top
    })
}

/// A colonist's bids of the same class as this one, if the goods that it has `passed` were gone.
fn proposals(world: &World, like: Bid, most: usize, passed: &[Fetch]) -> Vec<Proposal> {
    let gone: Vec<_> = passed.iter().map(|it| it.goods).collect();
    let mut few = Few { most, proposals: Vec::new(), fetch: None };
    if let Some(mut seeker) = Seeker::new(world, like.colonist) {
        seeker.gone = &gone;
        seeker.list_like(like, &mut few);
    }
    for Proposal { bid, fetch, after } in &mut few.proposals {
        let (Some(fetch), Some((item, _)), Some((asked, _))) = (*fetch, bid.cargo, bid.topic.cargo()) else {
            continue;
        };
        let would_do = |kind| world.defs().covers(asked.unwrap_or(item.kind), kind);
        let nearer =
            passed.iter().filter(|it| it.walk <= fetch.walk && it.goods.1.goods().is_some_and(would_do));
        after.extend(nearer.map(|it| it.goods));
    }
    few.proposals
}

impl Shortlist for Few {
    fn bar(&self) -> Option<Rank> {
        self.proposals.get(self.most - 1).map(|it| it.bid.rank)
    }

    fn go_by(&mut self, goods: Goods, walk: Cost) {
        self.fetch = Some(Fetch { goods, walk });
    }

    fn enter(&mut self, bid: Bid) {
        let fetch = self.fetch.filter(|_| bid.cargo.is_some());
        let is_same = |it: &Proposal| Work::of(&it.bid) == Work::of(&bid) && it.fetch == fetch;
        let bid = self.proposals.iter().find(|it| is_same(it)).map_or(bid, |other| other.bid.min(bid));
        self.proposals.retain(|other| !is_same(other));
        let place = self.proposals.partition_point(|other| other.bid < bid);
        self.proposals.insert(place, Proposal { bid, fetch, after: Vec::new() });
        self.proposals.truncate(self.most);
    }
}

impl Rank {
    /// Bids of one class are for work of one priority, under one part of the rules.
    fn class(self) -> impl Ord {
        (self.tier(), Reverse(self.priority()), self.urgency() == Urgency::BEYOND_REACH)
    }
}
