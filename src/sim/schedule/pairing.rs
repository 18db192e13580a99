//! The assignment problem behind `LeastWalk`: colonists to work, by way of goods that may run out.
//!
//! It is a flow, put to the Hungarian method. An item that several colonists vie for is both a column,
//! which a colonist takes, and a row, which takes work. The row takes its own column if nobody else does.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

use super::bid::Bid;
use crate::base::{ColonistId, Cost, Tile};
use crate::world::{Topic, Want, World};

/// The items of one kind in one place, as the ledger files them.
pub(super) type Goods = (Tile, Topic);

/// The first leg of a haul.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fetch {
    pub goods: Goods,
    pub walk: Cost,
}

pub(super) struct Proposal {
    pub bid: Bid,
    pub fetch: Option<Fetch>,
    /// Nearer goods, which others must have taken first.
    pub after: Vec<Goods>,
}

/// What two colonists can't both have, or only up to a count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    Ask(Topic, Tile),
    /// A zone's tile, which is filed under another topic once it has its first item.
    Space(Tile),
}

/// A row or a column of the matrix.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Colonist(ColonistId),
    Item(Goods),
    Work(Work),
    Idleness,
}

/// Each node as many times as it can be used, in order.
struct Side(Vec<Node>);

/// The most urgent work first, then as much work as can be, then the least walk; and the goods that this
/// uses up and that others wanted too. The proposals must be in order of their bids.
pub(super) fn choose<'p>(world: &World, all: &'p [Proposal]) -> (Vec<&'p Proposal>, Vec<Goods>) {
    let colonists: BTreeSet<_> = all.iter().map(|it| it.bid.colonist).collect();
    let scarce = scarce_goods(world, all);
    let items = scarce.iter().flat_map(|(&goods, &count)| std::iter::repeat_n(Node::Item(goods), count));
    let rows = Side(colonists.iter().map(|&id| Node::Colonist(id)).chain(items.clone()).collect());
    let idleness = colonists.iter().map(|_| Node::Idleness);
    let columns = Side(items.chain(places(world, all)).chain(idleness).collect());

    // A step down in urgency outweighs every walk of the batch, and so does leaving a colonist idle.
    let step = i64::from(Cost::MAX.0) * (colonists.len() as i64 + 1);
    let mut urgencies: Vec<_> = all.iter().map(|it| it.bid.rank.urgency()).collect();
    urgencies.dedup();
    let idle = step * urgencies.len() as i64;
    let mut costs = Matrix::new(rows.0.len(), columns.0.len(), idle * (rows.0.len() as i64 + 1));
    let mut link = |from, to, cost: i64| {
        for cell in rows.of(from).flat_map(|row| columns.of(to).map(move |column| (row, column))) {
            costs[cell] = cost.min(costs[cell]);
        }
    };
    colonists.iter().for_each(|&id| link(Node::Colonist(id), Node::Idleness, idle));
    scarce.keys().for_each(|&goods| link(Node::Item(goods), Node::Item(goods), 0));
    let mut routes = BTreeMap::new();
    for proposal @ Proposal { bid, fetch, .. } in all {
        let (colonist, work) = (Node::Colonist(bid.colonist), Node::Work(Work::of(bid)));
        let level = urgencies.partition_point(|&urgency| urgency < bid.rank.urgency());
        let cost = step * level as i64 + i64::from(bid.rank.distance().0);
        let via = fetch.filter(|it| scarce.contains_key(&it.goods));
        if let Some(Fetch { goods, walk }) = via {
            link(colonist, Node::Item(goods), walk.0.into());
            link(Node::Item(goods), work, cost - i64::from(walk.0));
        } else {
            link(colonist, work, cost);
        }
        routes.entry((colonist, via.map(|it| Node::Item(it.goods)), work)).or_insert(proposal);
    }

    let taken = kuhn_munkres_min(&costs).1;
    let mut takers: Vec<_> = (0..colonists.len()).map(|row| (rows.0[row], columns.0[taken[row]])).collect();
    let direct = takers.iter().filter_map(|&(colonist, work)| routes.get(&(colonist, None, work)));
    let mut chosen: Vec<_> = direct.copied().collect();
    let is_used_up = |goods, count| takers.iter().filter(|it| it.1 == Node::Item(goods)).count() == count;
    let used_up =
        scarce.iter().filter(|&(&goods, &count)| is_used_up(goods, count)).map(|it| *it.0).collect();
    // An item may be sent where the colonist who fetches it wouldn't go. Both are then left for a later batch.
    for (&item, work) in rows.0.iter().zip(taken.iter().map(|&it| columns.0[it])).skip(colonists.len()) {
        let route = |colonist| routes.get(&(colonist, Some(item), work)).copied();
        if let Some(place) = takers.iter().position(|&(colonist, to)| to == item && route(colonist).is_some())
        {
            chosen.extend(route(takers.remove(place).0));
        }
    }
    (chosen, used_up)
}

/// Most urgent first, and each after those who take the goods that it would otherwise go by; if that can be.
pub(super) fn in_order(world: &World, mut chosen: Vec<&Proposal>) -> Option<Vec<Bid>> {
    chosen.sort_unstable_by_key(|it| it.bid);
    let (mut order, mut taken, mut gone) = (Vec::new(), BTreeMap::<Goods, usize>::new(), BTreeSet::new());
    while let Some(top) = chosen.first().map(|it| it.bid.rank.urgency()) {
        let is_due =
            |it: &&Proposal| it.bid.rank.urgency() == top && it.after.iter().all(|it| gone.contains(it));
        let Proposal { bid, fetch, .. } = chosen.remove(chosen.iter().position(is_due)?);
        if let Some(Fetch { goods, .. }) = *fetch {
            let count = taken.entry(goods).or_default();
            *count += 1;
            gone.extend((items_for(world, bid, *count + 1) <= *count).then_some(goods));
        }
        order.push(*bid);
    }
    Some(order)
}

/// The goods that have fewer items than colonists who bid by way of them, and how many items that is.
fn scarce_goods(world: &World, all: &[Proposal]) -> BTreeMap<Goods, usize> {
    let mut fetchers = BTreeMap::<Goods, (&Bid, BTreeSet<ColonistId>)>::new();
    for (bid, fetch) in all.iter().filter_map(|it| Some((&it.bid, it.fetch?))) {
        fetchers.entry(fetch.goods).or_insert((bid, BTreeSet::new())).1.insert(bid.colonist);
    }
    let scarce = |(goods, (bid, fetchers)): (_, (_, BTreeSet<_>))| {
        Some((goods, items_for(world, bid, fetchers.len()))).filter(|&(_, count)| count < fetchers.len())
    };
    fetchers.into_iter().filter_map(scarce).collect()
}

/// How many items are free where a bid's cargo is, up to `most`.
fn items_for(world: &World, bid: &Bid, most: usize) -> usize {
    bid.cargo.map_or(0, |(item, site)| world.free_items(site, item.kind).take(most).count())
}

/// Each piece of work, once for each of the colonists who bid for it that could have it.
fn places(world: &World, all: &[Proposal]) -> impl Iterator<Item = Node> {
    let mut rivals = BTreeMap::<Work, (u32, BTreeSet<ColonistId>)>::new();
    for Proposal { bid, .. } in all {
        rivals
            .entry(Work::of(bid))
            .or_insert_with(|| (room_for(world, bid), BTreeSet::new()))
            .1
            .insert(bid.colonist);
    }
    let places = |(work, (room, rivals)): (_, (u32, BTreeSet<_>))| {
        std::iter::repeat_n(Node::Work(work), rivals.len().min(room.max(1) as usize))
    };
    rivals.into_iter().flat_map(places)
}

fn room_for(world: &World, bid: &Bid) -> u32 {
    match (bid.topic.offer().map(|offer| offer.want), world.station_at(bid.goal), bid.cargo) {
        (Some(Want::Input(asked)), Some(id), _) => world.input_room(id, asked),
        (None, _, Some((item, _))) => world.room_on(bid.goal, item.kind),
        _ => 1,
    }
}

impl Work {
    pub fn of(bid: &Bid) -> Self {
        match bid.topic {
            Topic::Space(..) => Self::Space(bid.goal),
            topic => Self::Ask(topic, bid.goal),
        }
    }
}

impl Side {
    fn of(&self, node: Node) -> Range<usize> {
        self.0.partition_point(|&it| it < node)..self.0.partition_point(|&it| it <= node)
    }
}
