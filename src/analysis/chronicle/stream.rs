//! The pages of one strand, in order.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::packing::Brief;
use super::page::Page;
use super::{Entry, EventKind, Query, Tally};
use crate::base::Tick;
use crate::world::Event;

#[derive(Clone, Debug)]
pub(super) struct Stream {
    full: Arc<VecDeque<Arc<Page>>>,
    full_bytes: usize,
    open: Box<Page>,
    /// The totals of every event so far.
    totals: Box<Tally>,
    forgotten_until: Option<Tick>,
}

impl Default for Stream {
    fn default() -> Self {
        Self::resuming(VecDeque::new(), Tally::default(), None)
    }
}

impl Stream {
    fn resuming(full: VecDeque<Arc<Page>>, totals: Tally, forgotten_until: Option<Tick>) -> Self {
        Self {
            full_bytes: full.iter().map(|page| page.bytes()).sum(),
            full: Arc::new(full),
            open: Box::new(Page::new(totals.clone())),
            totals: Box::new(totals),
            forgotten_until,
        }
    }

    pub fn bytes(&self) -> usize {
        self.full_bytes + self.open.bytes()
    }

    pub fn forgotten_until(&self) -> Option<Tick> {
        self.forgotten_until
    }

    pub fn first_page_ends(&self) -> Option<Tick> {
        self.full.front().map(|page| page.last_tick)
    }

    #[inline(always)]
    pub fn push(&mut self, tick: Tick, serial: u64, event: &Event, budget: usize) {
        // No total counts a brief event.
        if !Brief::of(event).is_some_and(|brief| self.open.push_brief(tick, serial, brief)) {
            self.open.push(tick, serial, event);
            self.totals.count(event);
        }
        if self.open.is_full() {
            self.turn_the_page(budget);
        }
    }

    #[cold]
    fn turn_the_page(&mut self, budget: usize) {
        let mut page = std::mem::replace(&mut *self.open, Page::new((*self.totals).clone()));
        page.shrink();
        self.full_bytes += page.bytes();
        Arc::make_mut(&mut self.full).push_back(Arc::new(page));
        while self.full_bytes > budget {
            self.forget_a_page();
        }
    }

    pub fn forget_before(&mut self, tick: Tick) {
        while self.full.front().is_some_and(|page| page.last_tick < tick) {
            self.forget_a_page();
        }
    }

    fn forget_a_page(&mut self) {
        let page = Arc::make_mut(&mut self.full).pop_front().expect("there is a full page");
        self.full_bytes -= page.bytes();
        self.forgotten_until = Some(page.last_tick);
    }

    pub fn until(&self, tick: Tick) -> Self {
        let (whole, cut) = self.cut_at(tick);
        let forgotten_until = self.forgotten_until.map(|until| until.min(tick));
        let mut stream =
            Self::resuming(self.full.range(..whole).cloned().collect(), cut.opening.clone(), forgotten_until);
        for entry in cut.entries().take_while(|entry| entry.tick <= tick) {
            stream.push(entry.tick, entry.serial, &entry.event, usize::MAX);
        }
        stream
    }

    pub fn tally(&self, tick: Tick) -> Tally {
        let (_, cut) = self.cut_at(tick);
        let mut tally = cut.opening.clone();
        cut.entries().take_while(|entry| entry.tick <= tick).for_each(|entry| tally.count(&entry.event));
        tally
    }

    /// How many pages are over by the end of `tick`, and the next one.
    fn cut_at(&self, tick: Tick) -> (usize, &Page) {
        let whole = self.full.partition_point(|page| page.last_tick <= tick);
        (whole, self.full.get(whole).map_or(&self.open, |page| page))
    }

    /// The pages that may have events in these ticks, oldest first.
    pub fn pages(&self, ticks: RangeInclusive<Tick>) -> impl DoubleEndedIterator<Item = &Page> + use<'_> {
        let first = self.full.partition_point(|page| page.last_tick < *ticks.start());
        let end = self.full.partition_point(|page| page.first_tick <= *ticks.end()).max(first);
        let open = Some(&*self.open).filter(|page| page.first_tick <= *ticks.end());
        self.full.range(first..end).map(|page| &**page).chain(open)
    }

    /// Newest first.
    pub fn search(&self, query: Query, ticks: RangeInclusive<Tick>) -> impl Iterator<Item = Entry> {
        let pages = self.pages(ticks.clone()).rev().filter(move |page| page.may_match(query));
        pages.flat_map(move |page| {
            let matches = page.entries().filter(|entry| {
                ticks.contains(&entry.tick)
                    && query.kinds.contains(EventKind::of(&entry.event))
                    && query.subject.is_none_or(|subject| entry.event.concerns(subject))
            });
            matches.collect::<Vec<_>>().into_iter().rev()
        })
    }
}
