//! Taking a pooled share back from a station to which no worker is coming.
//!
//! A share is set aside when a job goes on offer, so that whoever takes the job can do it. Once the
//! colonists have passed the job over, it goes to a station that has a better prospect of starting.

use std::collections::BTreeMap;

use super::{pools, schedule};
use crate::base::StationId;
use crate::defs::Priority;
use crate::world::{Share, Side, Station, Topic, Want, World};

/// Serves one waiting station from shares that lie unused, and returns whether there was one.
#[inline]
pub(super) fn pass_on_a_share(world: &mut World) -> bool {
    !world.state().pools.is_empty() && next_loan(world).map(|loan| loan.make(world)).is_some()
}

struct Loan {
    lenders: Vec<StationId>,
    borrower: StationId,
    shares: Vec<Share>,
}

impl Loan {
    /// The lenders go to the back of the line when they are reviewed.
    fn make(self, world: &mut World) {
        self.lenders.iter().for_each(|&id| world.grant(id, &[]));
        pools::admit(world, self.borrower, &self.shares);
        self.lenders.into_iter().chain([self.borrower]).for_each(|id| world.wake_station(id));
    }
}

#[inline(never)]
fn next_loan(world: &World) -> Option<Loan> {
    let stations = &world.state().stations;
    let lines =
        world.state().pools.values().flat_map(|pool| [Side::Take, Side::Give].map(|it| pool.line(it)));
    let mut waiters = lines.filter(|line| line.set_aside > 0).flat_map(|line| &line.waiting).peekable();
    waiters.peek()?;
    let holders = unattended_holders(world);
    holders.first()?;
    let mut willing = BTreeMap::new();
    waiters.find_map(|&(borrower, place)| {
        let (shares, claim) = (&stations[borrower].turns.waits[place].shares, claim_of(&stations[borrower]));
        let willing = willing.entry(claim).or_insert_with(|| {
            Vec::from_iter(holders.iter().copied().filter(|&id| yields_to(world, &stations[id], claim)))
        });
        let lenders = lenders_for(world, borrower, shares, willing)?;
        Some(Loan { lenders, borrower, shares: shares.clone() })
    })
}

/// Those whose job is on offer, and that no idle colonist would go to when its patience ends. Oldest offer first.
fn unattended_holders(world: &World) -> Vec<StationId> {
    let offers = world.ledger().offers().filter(|shelf| shelf.topic().cargo().is_none());
    let ids = offers.flat_map(|shelf| shelf.tiles()).filter_map(|tile| world.station_at(tile));
    // All the idle may have to be asked, and they answer alike for the same work in the same area.
    let mut answers = BTreeMap::new();
    let unattended = |id| {
        let station = &world.state().stations[id];
        let ask =
            station.ask(Want::Worker).filter(|_| station.is_built() && !station.turns.granted.is_empty())?;
        let (work, stand) = (Topic::Offer(station.offer(ask)), station.tile_for(Want::Worker));
        let ask_all = || world.idle_colonists().any(|idle| schedule::could_take(world, idle, work, stand));
        let is_awaited = !world.is_overdue(ask.since)
            && *answers.entry((work, world.nav().areas_at(stand))).or_insert_with(ask_all);
        (!is_awaited).then_some((ask.since, id))
    };
    let mut holders: Vec<_> = ids.filter_map(unattended).collect();
    holders.sort_unstable();
    holders.into_iter().map(|(_, id)| id).collect()
}

/// The priority at which a station would need a worker, or `None` if it could use a share at once.
fn claim_of(station: &Station) -> Option<Priority> {
    (station.is_built() && station.footprint.stand.is_some()).then_some(station.priority)
}

/// One that needs a worker too may fare no better, so among equals a share moves only once in `patience` ticks.
fn yields_to(world: &World, holder: &Station, claim: Option<Priority>) -> bool {
    let has_had_its_chance = |since| since < world.now() && world.is_overdue(since);
    claim.is_none_or(|priority| priority > holder.priority)
        || holder.ask(Want::Worker).is_some_and(|ask| has_had_its_chance(ask.since))
}

/// Enough of the `willing` to make up what a station lacks of these shares.
fn lenders_for(
    world: &World,
    id: StationId,
    shares: &[Share],
    willing: &[StationId],
) -> Option<Vec<StationId>> {
    willing.first()?;
    let mut lenders = Vec::new();
    for &share in shares {
        let held = |&lender: &StationId| {
            let granted = world.state().stations[lender].turns.granted.iter();
            granted
                .filter(|it| (it.item, it.side) == (share.item, share.side))
                .map(|it| it.count)
                .sum::<u64>()
        };
        let mut short = pools::shortfall(world, id, share).saturating_sub(lenders.iter().map(held).sum());
        let mut others = willing.iter().filter(|&lender| held(lender) > 0);
        while short > 0 {
            let lender = others.find(|lender| !lenders.contains(lender))?;
            short = short.saturating_sub(held(lender));
            lenders.push(*lender);
        }
    }
    Some(lenders)
}
