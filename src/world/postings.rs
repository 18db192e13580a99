//! What each station has in the ledger: its offers, and its free products.

use smallvec::SmallVec;

use super::ledger::Slot;
use super::{Alarm, Ask, Grade, Offer, Seniority, Site, Topic, Want, World};
use crate::base::{StationId, Tick, Tile};
use crate::defs::ItemKindId;

#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    postings: SmallVec<[Posting; 1]>,
    products: SmallVec<[ItemKindId; 2]>,
    /// When its next `AsksChange` rings. One at a time is enough, and spares a busy machine the rest.
    alarm: Tick,
    /// Until this tick, the entries are right so long as the asks are the same and there are no products.
    good_until: Tick,
}

impl Listing {
    /// Has its station's next review list it afresh.
    #[inline]
    pub fn outdate(&mut self) {
        self.good_until = 0;
    }
}

/// One ask, as the ledger has it.
#[derive(Clone, Copy, Debug)]
struct Posting {
    offer: Offer,
    tile: Tile,
    seniority: Seniority,
    shelf: Slot,
    /// The second shelf that it is on, once it is overdue.
    overdue: Option<Slot>,
}

impl World {
    /// As [`Self::list_station`], for a station whose asks are the same. A busy machine's entries seldom change.
    #[inline]
    pub(crate) fn refresh_listing(&mut self, id: StationId) {
        if self.index.listings[id].good_until <= self.now() || !self.state.stations[id].output.is_empty() {
            self.list_station(id);
        }
    }

    /// Files a station's offers and free products as they now are.
    pub(crate) fn list_station(&mut self, id: StationId) {
        let (station, now) = (&self.state.stations[id], self.now());
        let holds = station.left_to_belts.iter().map(|&(_, until)| until);
        let mut next_change = holds.filter(|&until| until > now).min().unwrap_or(Tick::MAX);
        let (asks, has_products) = (station.asks.len(), !station.output.is_empty());
        for place in 0..asks {
            let ask = self.state.stations[id].asks[place];
            self.post(id, place, &ask);
            if !self.is_overdue(ask.since) {
                next_change = next_change.min(ask.since + self.state.policy.patience);
            }
        }
        self.withdraw_from(id, asks);
        if has_products || !self.index.listings[id].products.is_empty() {
            let kinds = self.state.stations[id].output.kinds();
            self.list_products(
                id,
                kinds.filter(|&it| self.free_item(Site::Station(id), it).is_some()).collect(),
            );
        }

        self.await_asks_change(id, next_change);
        let listing = &mut self.index.listings[id];
        // An alarm that rings early must set the next.
        let next_look = if next_change == Tick::MAX { Tick::MAX } else { listing.alarm.min(next_change) };
        listing.good_until = if has_products { 0 } else { next_look };
    }

    /// Sets a station's alarm, unless it has one that will ring by then.
    #[inline]
    pub(super) fn await_asks_change(&mut self, id: StationId, due: Tick) {
        let listing = &mut self.index.listings[id];
        if due < if listing.alarm > self.state.tick { listing.alarm } else { Tick::MAX } {
            listing.alarm = due;
            self.set_alarm(due, Alarm::AsksChange(id));
        }
    }

    pub(super) fn unlist_station(&mut self, id: StationId) {
        self.withdraw_from(id, 0);
        self.list_products(id, SmallVec::new());
    }

    /// Calls again for everything that a station offers, since it may suit someone new.
    pub(super) fn renew_calls(&mut self, id: StationId) {
        for &Posting { offer, tile, overdue, .. } in &self.index.listings[id].postings {
            self.wakes.calls.push((Topic::Offer(offer), tile));
            self.wakes.calls.extend(overdue.map(|_| (Topic::Overdue(offer), tile)));
        }
    }

    /// Makes the posting at this place that of the ask. Those before it are the earlier asks'.
    #[inline(always)]
    fn post(&mut self, id: StationId, place: usize, ask: &Ask) {
        let station = &self.state.stations[id];
        let (offer, tile, seniority) = (station.offer(ask), station.tile_for(ask.want), Seniority::of(ask));
        let postings = &self.index.listings[id].postings;
        let known =
            (place..postings.len()).find(|&it| postings[it].tile == tile && postings[it].offer == offer);
        let known = known.unwrap_or_else(|| {
            let shelf = self.file(Topic::Offer(offer), tile, true);
            let posting = Posting { offer, tile, seniority, shelf, overdue: None };
            self.queue_up(&posting, true);
            self.index.listings[id].postings.push(posting);
            self.index.listings[id].postings.len() - 1
        });
        let postings = &mut self.index.listings[id].postings[..];
        if known != place {
            postings.swap(place, known);
        }
        let mut posting = postings[place];
        if posting.seniority != seniority || posting.overdue.is_some() != self.is_overdue(ask.since) {
            self.repost(&mut posting, ask);
            self.index.listings[id].postings[place] = posting;
        }
    }

    fn repost(&mut self, posting: &mut Posting, ask: &Ask) {
        if posting.seniority != Seniority::of(ask) {
            // Those who passed it over may now prefer it.
            if ask.completes_cycle && !posting.seniority.completes_cycle() {
                self.wakes.calls.push((Topic::Offer(posting.offer), posting.tile));
            }
            self.queue_up(posting, false);
            posting.seniority = Seniority::of(ask);
            self.queue_up(posting, true);
        }
        let is_overdue = self.is_overdue(ask.since);
        if posting.overdue.is_some() != is_overdue {
            let shelf = self.file(Topic::Overdue(posting.offer), posting.tile, is_overdue);
            posting.overdue = is_overdue.then_some(shelf);
        }
    }

    /// Takes down the postings from this place on.
    #[inline(always)]
    fn withdraw_from(&mut self, id: StationId, place: usize) {
        while self.index.listings[id].postings.len() > place
            && let Some(posting) = self.index.listings[id].postings.pop()
        {
            self.queue_up(&posting, false);
            self.index.ledger.set(&self.nav, posting.shelf, posting.tile, false);
            if let Some(shelf) = posting.overdue {
                self.index.ledger.set(&self.nav, shelf, posting.tile, false);
            }
        }
    }

    /// Only supplies are shared out; workers go to the nearest.
    #[inline(always)]
    fn queue_up(&mut self, posting: &Posting, present: bool) {
        if posting.offer.want != Want::Worker {
            self.index.ledger.line_up(posting.shelf, (posting.seniority, posting.tile), present);
        }
    }

    fn list_products(&mut self, id: StationId, after: SmallVec<[ItemKindId; 2]>) {
        let before = std::mem::take(&mut self.index.listings[id].products);
        for (kinds, others, present) in [(&before, &after, false), (&after, &before, true)] {
            for &kind in kinds.iter().filter(|kind| !others.contains(kind)) {
                self.file(Topic::Goods(kind, Grade::Output), self.state.stations[id].at, present);
            }
        }
        self.index.listings[id].products = after;
    }
}
