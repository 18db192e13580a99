//! Input buffers whose recipes ask for tags.
//!
//! An item may do for several of the things asked for, so what a buffer lacks, and what it has room
//! for, is a maximum matching. No item is set down as one or the other until a cycle takes it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::{Item, Portion, Station, Want, World};
use crate::base::{StationId, Tick};
use crate::defs::{Defs, ItemKindId};

type Portions = SmallVec<[Portion; 4]>;

/// Items that are shared out among some wants.
pub(super) struct Matching<'a> {
    defs: &'a Defs,
    /// Both count down as they are matched.
    wanted: Portions,
    held: Portions,
    /// For each want, how many it has of each kind held.
    matched: SmallVec<[u32; 16]>,
}

impl<'a> Matching<'a> {
    fn new(
        defs: &'a Defs,
        wanted: impl Iterator<Item = Portion>,
        held: impl Iterator<Item = Portion>,
    ) -> Self {
        let (wanted, held): (Portions, Portions) = (wanted.collect(), held.collect());
        Self { defs, matched: smallvec![0; wanted.len() * held.len()], wanted, held }
    }

    /// A cycle's inputs, from a station's buffer. The kind with the oldest item is used first.
    pub fn of_buffer(defs: &'a Defs, station: &Station, inputs: &[Portion]) -> Self {
        let held = station.input.kinds().map(|item| Portion { item, count: station.input.count(item) });
        let mut matching = Self::new(defs, inputs.iter().copied(), held);
        matching.held.sort_by_key(|held| station.input.of_kind(held.item).next());
        matching.fill_all();
        matching
    }

    pub fn unmet(&self) -> impl Iterator<Item = Portion> {
        self.wanted.iter().copied().filter(|want| want.count > 0)
    }

    /// The items that have been matched, want by want.
    pub fn used(&self) -> impl Iterator<Item = Portion> {
        self.held.iter().cycle().zip(&self.matched).map(|(held, &count)| Portion { count, ..*held })
    }

    /// The most that one want can be left short, with the others as full as they can be.
    fn room_in(mut self, asked: ItemKindId) -> u32 {
        let Some(last) = self.wanted.iter().position(|want| want.item == asked) else { return 0 };
        (0..self.wanted.len()).filter(|&want| want != last).chain([last]).for_each(|want| self.fill(want));
        self.wanted[last].count
    }

    fn fill_all(&mut self) {
        (0..self.wanted.len()).for_each(|want| self.fill(want));
    }

    fn fill(&mut self, want: usize) {
        while let short @ 1.. = self.wanted[want].count {
            match self.find(want, short, &mut smallvec![false; self.wanted.len()]) {
                0 => break,
                found => self.wanted[want].count -= found,
            }
        }
    }

    /// Gets up to `most` for a want: items to spare, or else those of a want that can do with others.
    fn find(&mut self, want: usize, most: u32, asked: &mut SmallVec<[bool; 8]>) -> u32 {
        asked[want] = true;
        let (defs, item, kinds) = (self.defs, self.wanted[want].item, self.held.len());
        let suitable: SmallVec<[usize; 4]> =
            (0..kinds).filter(|&kind| defs.covers(item, self.held[kind].item)).collect();
        if let Some(&kind) = suitable.iter().find(|&&kind| self.held[kind].count > 0) {
            let found = most.min(self.held[kind].count);
            self.held[kind].count -= found;
            self.matched[want * kinds + kind] += found;
            return found;
        }
        for kind in suitable {
            for other in 0..asked.len() {
                if let theirs @ 1.. = self.matched[other * kinds + kind]
                    && !asked[other]
                    && let found @ 1.. = self.find(other, most.min(theirs), asked)
                {
                    self.matched[other * kinds + kind] -= found;
                    self.matched[want * kinds + kind] += found;
                    return found;
                }
            }
        }
        0
    }
}

#[doc(hidden)]
impl World {
    /// What a station's input buffer lacks of these inputs.
    pub fn shortages(&self, station: &Station, inputs: &[Portion]) -> SmallVec<[Portion; 2]> {
        if station.caps.has_tags() {
            return Matching::of_buffer(&self.defs, station, inputs).unmet().collect();
        }
        let short =
            |it: &Portion| Portion { count: it.count.saturating_sub(station.input.count(it.item)), ..*it };
        inputs.iter().map(short).filter(|short| short.count > 0).collect()
    }

    /// As [`Self::supplied`], for an item or a tag.
    pub fn supplied_as(&self, id: StationId, asked: ItemKindId) -> u32 {
        self.defs.members(asked).map(|item| self.supplied(id, item)).sum()
    }

    /// Whether more of this item or tag would bring a station closer to these inputs, counting those on their way.
    pub(crate) fn would_lack(&self, id: StationId, inputs: &[Portion], asked: ItemKindId) -> bool {
        Matching::new(&self.defs, inputs.iter().copied(), self.supplies(id)).room_in(asked) > 0
    }

    /// Of an item or a tag, in a station that asks for a tag, if it also had the `others`.
    #[inline(never)]
    pub(super) fn room_among_tags(&self, id: StationId, asked: ItemKindId, others: &[Portion]) -> u32 {
        let caps = input_caps(&self.state.stations[id]);
        let held = self.supplies(id).chain(others.iter().copied());
        let room = if self.defs.items[asked].is_tag() {
            Matching::new(&self.defs, caps, held).room_in(asked)
        } else {
            let mut matching =
                Matching::new(&self.defs, caps, [Portion { item: asked, count: 0 }].into_iter().chain(held));
            matching.fill_all();
            matching.held[0].count = u32::MAX;
            matching.fill_all();
            u32::MAX - matching.held[0].count
        };
        room.min(self.input_room_in_all(id).saturating_sub(others.iter().map(|it| it.count).sum()))
    }

    /// What a station would want this item as: one that it is asking for, if there is a choice.
    pub fn want_for(&self, id: StationId, item: ItemKindId) -> Want {
        let station = &self.state.stations[id];
        let names =
            self.defs.with_tags(item).filter(|&name| station.caps.inputs.iter().any(|it| it.item == name));
        names.map(Want::Input).min_by_key(|&want| station.ask(want).is_none()).unwrap_or(Want::Input(item))
    }

    /// As [`Station::left_to_belts_until`], for an item or a tag.
    pub fn left_to_belts_as(&self, id: StationId, asked: ItemKindId) -> Option<Tick> {
        let left = self.state.stations[id].left_to_belts.iter();
        left.filter(|&&(item, _)| self.defs.covers(asked, item)).map(|&(_, until)| until).max()
    }

    /// Whether all that is in a station's input buffer, or on its way, has a place under the caps.
    pub(super) fn keeps_to_input_caps(&self, id: StationId) -> bool {
        self.has_place_for(&self.state.stations[id], self.supplies(id))
    }

    /// Whether a station, if it were placed afresh and given what is `held`, would take one more item.
    pub fn would_hold(&self, id: StationId, held: &BTreeMap<ItemKindId, u32>, item: ItemKindId) -> bool {
        let mut station = Cow::Borrowed(&self.state.stations[id]);
        // A scenario's stock is given before its colonists come, and so before they have widened any cap.
        if self.state.top_speed.is_some() {
            station.to_mut().derive(&self.defs, &self.state.perks, None, self.luck_of(id));
        }
        let all =
            held.iter().map(|(&item, &count)| Portion { item, count }).chain([Portion { item, count: 1 }]);
        station.cycles_left() != Some(0)
            && self.defs.stations[station.kind]
                .input_total
                .is_none_or(|most| held.values().sum::<u32>() < most || !station.is_built())
            && self.has_place_for(&station, all)
    }

    fn has_place_for(&self, station: &Station, held: impl Iterator<Item = Portion>) -> bool {
        let mut matching = Matching::new(&self.defs, input_caps(station), held);
        matching.fill_all();
        matching.held.iter().all(|held| held.count == 0)
    }

    /// Whether these are just the items for these inputs.
    pub(super) fn make_up(&self, items: &[Item], inputs: &[Portion]) -> bool {
        let runs = items.chunk_by(|a, b| a.kind == b.kind);
        let held = runs.map(|run| Portion { item: run[0].kind, count: run.len() as u32 });
        let mut matching = Matching::new(&self.defs, inputs.iter().copied(), held);
        matching.fill_all();
        matching.wanted.iter().chain(&matching.held).all(|left| left.count == 0)
    }

    fn supplies(&self, id: StationId) -> impl Iterator<Item = Portion> {
        let kinds = self.state.stations[id].caps.kinds_taken();
        kinds.map(move |item| Portion { item, count: self.supplied(id, item) }).filter(|held| held.count > 0)
    }
}

fn input_caps(station: &Station) -> impl Iterator<Item = Portion> {
    station.caps.inputs.iter().map(|it| Portion { item: it.item, count: it.cap })
}
