//! Whose turn it is at the store of a pooled item.
//!
//! Stations are served in the order in which they began to wait. While more is coming, the first in line
//! keeps the others from what it needs, so that small takers can't starve a large one. Once nothing is
//! coming, whoever can be served is, so that a large one can't stop them all.

use crate::base::StationId;
use crate::defs::ItemKindId;
use crate::world::{Blocker, Share, Side, Wait, World};

/// A station, and a place in its waits.
type Waiter = (StationId, usize);

/// The next thing to be done about a line.
enum Turn {
    Grant(Waiter),
    /// What it was told to be waiting for is there, and this is not.
    Blame(Waiter, Share),
}

/// Sets shares aside for all whose turn has come, and wakes them. Returns whether there were any.
#[inline]
pub(super) fn serve(world: &mut World) -> bool {
    std::mem::take(&mut world.wakes().pools) && serve_in_turn(world)
}

fn serve_in_turn(world: &mut World) -> bool {
    let mut any = false;
    while let Some(turn) = next_turn(world) {
        let (Turn::Grant((id, place)) | Turn::Blame((id, place), _)) = turn;
        match turn {
            Turn::Grant(_) => admit(world, id, &world.state().stations[id].turns.waits[place].shares.clone()),
            Turn::Blame(_, share) => world.set_lacking(id, place, share),
        }
        world.wake_station(id);
        any = true;
    }
    any
}

pub(super) fn are_at_rest(world: &World) -> bool {
    next_turn(world).is_none()
}

/// Gets a station the first of its `wishes` that is to be had without passing anyone who could be served.
/// Failing that it keeps what is `enough` for another cycle, or else waits for them all.
pub(super) fn seek(world: &mut World, id: StationId, wishes: Vec<Vec<Share>>, enough: Option<&[Share]>) {
    world.grant(id, enough.unwrap_or_default());
    let is_free = |share: &Share| turn_in(world, share.item, share.side).is_none();
    let at_once =
        wishes.iter().find(|shares| lacking(world, id, shares).is_none() && shares.iter().all(is_free));
    if let Some(shares) = at_once.map(Vec::as_slice).or(enough) {
        return admit(world, id, shares);
    }
    if !world.state().stations[id].turns.waits.iter().map(|wait| &wait.shares).eq(&wishes) {
        let wait =
            |shares: Vec<Share>| Wait { lacking: lacking(world, id, &shares).unwrap_or(shares[0]), shares };
        world.line_up(id, wishes.into_iter().map(wait).collect());
    }
}

/// What a station would have to wait for, of these.
pub(super) fn hindrances(world: &World, id: StationId, shares: &[Share]) -> impl Iterator<Item = Blocker> {
    let turns = &world.state().stations[id].turns;
    shares
        .iter()
        .filter(move |&&share| !turns.has(share) && is_short(world, id, share))
        .map(|share| share.blocker())
}

pub(super) fn admit(world: &mut World, id: StationId, shares: &[Share]) {
    world.line_up(id, Vec::new());
    world.grant(id, shares);
}

fn next_turn(world: &World) -> Option<Turn> {
    let mut lines = world.state().pools.keys().flat_map(|&item| [(item, Side::Take), (item, Side::Give)]);
    lines.find_map(|(item, side)| turn_in(world, item, side))
}

fn turn_in(world: &World, item: ItemKindId, side: Side) -> Option<Turn> {
    let (line, unclaimed) = (world.pool(item).line(side), world.unclaimed(item, side));
    if unclaimed < line.least {
        return None;
    }
    // What the keeper leaves is often too little for anyone else, and then a long line costs nothing.
    let alone =
        keeper(world, item, side).filter(|&(_, kept)| unclaimed < kept + line.least).map(|(id, _)| id);
    let turn = |waiter: Waiter| {
        let wait = wait_of(world, waiter);
        match lacking(world, waiter.0, &wait.shares) {
            None => Some(Turn::Grant(waiter)),
            Some(share) => (!is_short(world, waiter.0, wait.lacking)).then_some(Turn::Blame(waiter, share)),
        }
    };
    match alone {
        Some(id) => (0..world.state().stations[id].turns.waits.len()).find_map(|place| turn((id, place))),
        None => line.waiting.iter().copied().find_map(turn),
    }
}

fn lacking(world: &World, id: StationId, shares: &[Share]) -> Option<Share> {
    shares.iter().copied().find(|&share| is_short(world, id, share))
}

fn is_short(world: &World, id: StationId, share: Share) -> bool {
    shortfall(world, id, share) > 0
}

/// How much more a store must have to spare before a station can have this share.
pub(super) fn shortfall(world: &World, id: StationId, Share { item, side, count }: Share) -> u64 {
    let kept = keeper(world, item, side).filter(|&(keeper, _)| keeper != id).map_or(0, |(_, kept)| kept);
    (count + kept).saturating_sub(world.unclaimed(item, side))
}

/// The first station in line that has reason to hope for all of its shares, and how much it keeps back.
fn keeper(world: &World, item: ItemKindId, side: Side) -> Option<(StationId, u64)> {
    let may_come = |&Share { item, side, count }: &Share| {
        count <= world.unclaimed(item, side)
            || is_coming(world, item, side) && world.defs().items[item].cap.is_none_or(|cap| count <= cap)
    };
    let mut waiting = world.pool(item).line(side).waiting.iter().take_while(|_| is_coming(world, item, side));
    let &first = waiting.find(|&&waiter| wait_of(world, waiter).shares.iter().all(may_come))?;
    let share = wait_of(world, first).shares.iter().find(|share| (share.item, share.side) == (item, side))?;
    Some((first.0, share.count))
}

/// A store in which a maker waits for room gets no fuller by waiting.
fn is_coming(world: &World, item: ItemKindId, side: Side) -> bool {
    let pool = world.pool(item);
    side == Side::Take && world.now() < pool.supplied_until && pool.givers.waiting.is_empty()
}

fn wait_of(world: &World, (id, place): Waiter) -> &Wait {
    &world.state().stations[id].turns.waits[place]
}
