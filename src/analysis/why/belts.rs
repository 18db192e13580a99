//! Along belts, from junction to junction: upstream for what doesn't come, downstream for what doesn't go.

use rustc_hash::FxHashSet;

use super::question::{Ending, Finding, Question, Rule};
use super::sleuth::Sleuth;
use super::{Fact, Jam, Reason};
use crate::base::{BeltId, StationId, ZoneId};
use crate::defs::ItemKindId;
use crate::world::{Hop, Spot, Traffic};

impl Sleuth<'_> {
    /// Only belts that join the station to a maker of the item, or that have some on them, count.
    pub fn belts_into(&mut self, id: StationId, item: ItemKindId) -> Vec<Question> {
        let mut inlets = self.traffic().inlets(id, item);
        inlets.retain(|spot| self.belt_range(item).contains(spot));
        inlets.into_iter().map(|spot| Question::ByBelt(id, spot, item)).collect()
    }

    /// What the station has no use for, stuck at the inlets by which an item would come.
    pub fn strays_at(&self, id: StationId, wanted: ItemKindId) -> Vec<Question> {
        let traffic = self.traffic();
        let mut inlets: Vec<_> =
            self.world.defs().members(wanted).flat_map(|kind| traffic.inlets(id, kind)).collect();
        inlets.sort_unstable();
        inlets.dedup();
        inlets.retain(|&spot| traffic.is_stuck(spot) && !self.uses(id, self.stuck_item(spot)));
        let stray = |spot: Spot| {
            let item = self.stuck_item(spot);
            let jam = Fact::Jammed { at: spot.tile, item, by: Jam::Unwanted(id) };
            Question::Stuck(jam.of(traffic.belt(spot)), Reason::WrongItem.of(item))
        };
        inlets.into_iter().map(stray).collect()
    }

    pub fn belt_range(&mut self, item: ItemKindId) -> &FxHashSet<Spot> {
        if !self.belt_ranges.contains_key(&item) {
            self.belt_ranges.insert(item, self.find_belt_range(item));
        }
        &self.belt_ranges[&item]
    }

    fn find_belt_range(&self, item: ItemKindId) -> FxHashSet<Spot> {
        let (traffic, makers) = (self.traffic(), &self.goods[item].makers);
        let riding = self.riding(item).iter().copied();
        let made = makers.iter().flat_map(|&(id, _)| traffic.outlets(id, item));
        let mut open: Vec<_> = made.chain(riding).chain(self.stocked_outlets(item)).collect();
        let mut range = FxHashSet::default();
        while let Some(spot) = open.pop() {
            if range.insert(spot) {
                for exit in traffic.exits(spot, item) {
                    match exit {
                        Hop::Spot(next) => open.push(next),
                        Hop::Zone(id) => open.extend(traffic.zone_outlets(id, item)),
                        Hop::Station(_) => {}
                    }
                }
            }
        }
        range
    }

    pub fn by_belt(&self, id: StationId, spot: Spot, item: ItemKindId) -> Finding {
        Finding::any([Question::Feed { spot, item, behind_jam: false }])
            .saying(Fact::Brings(item).of(self.traffic().belt(spot)))
            .ending(Ending::AtWorst { stuck: Reason::NoPath.of(id), passing: Reason::TooSlow.of(id) })
    }

    pub fn feed(&mut self, spot: Spot, item: ItemKindId, behind_jam: bool) -> Finding {
        let (world, traffic) = (self.world, self.traffic());
        let mut is_coming = traffic.load(spot).is_some_and(|load| load.kind == item);
        if !behind_jam && !is_coming && traffic.is_stuck(spot) {
            return Finding::all([
                Question::InTheWay(spot, item),
                Question::Feed { spot, item, behind_jam: true },
            ]);
        }
        self.belt_range(item);
        let (range, is_item) =
            (&self.belt_ranges[&item], |spot| traffic.load(spot).is_some_and(|it| it.kind == item));
        let before = |spot| match traffic.entries(spot, item)[..] {
            [Hop::Spot(before)] if range.contains(&before) => Some(before),
            _ => None,
        };
        let is_plain = |spot| {
            traffic.exits(spot, item).len() == 1 && (behind_jam || is_item(spot) || !traffic.is_stuck(spot))
        };
        if let Some(far) = stretch(spot, before, is_plain, |passed| is_coming |= is_item(passed)) {
            return passing_if(is_coming, [Question::Feed { spot: far, item, behind_jam }]);
        }
        let mut next = Vec::new();
        for entry in traffic.entries(spot, item) {
            match entry {
                Hop::Spot(spot) if range.contains(&spot) => {
                    next.push(Question::Feed { spot, item, behind_jam })
                }
                Hop::Zone(id) if traffic.stored(id).any(|kind| kind == item) => is_coming = true,
                Hop::Zone(id) if self.accepts(id, item) => next.push(self.restock(id, item)),
                Hop::Spot(_) | Hop::Zone(_) => {}
                Hop::Station(id) => {
                    let (station, defs) = (&world.state().stations[id], world.defs());
                    let recipes = station.recipes(defs).iter().copied();
                    let makes = recipes.filter(|&it| defs.recipes[it].yields(item, defs));
                    next.extend(makes.map(|recipe| Question::Run(id, recipe)));
                    is_coming |= station.output.count(item) > 0;
                }
            }
        }
        passing_if(is_coming, next)
    }

    /// If the jam in turn waits for the item that it keeps back, the fault is that they share a belt.
    pub fn in_the_way(&self, spot: Spot, wanted: ItemKindId) -> Finding {
        let item = self.stuck_item(spot);
        Finding::any([Question::Jam(spot)])
            .saying(Fact::InTheWay { at: spot.tile, item, of: wanted }.of(self.traffic().belt(spot)))
            .ending(Ending::InLoop(Reason::WrongItem.of(item)))
    }

    pub fn onto_belt(&self, id: StationId, spot: Spot, item: ItemKindId) -> Finding {
        Finding::any([Question::Away(spot, item)])
            .saying(Fact::TakesAway(item).of(self.traffic().belt(spot)))
            .ending(Ending::AtWorst { stuck: Reason::NoRoom.of(item), passing: Reason::TooSlow.of(id) })
    }

    /// A belt that is moving has room once there is a gap ahead, or any item leaves it.
    pub fn away(&self, spot: Spot, item: ItemKindId) -> Finding {
        let traffic = self.traffic();
        if traffic.is_stuck(spot) {
            return Finding::any([Question::Jam(spot)]);
        }
        let has_other = |spot| traffic.load(spot).is_some_and(|load| load.kind != item);
        let is_plain =
            |spot| traffic.entries(spot, item).len() == 1 && !traffic.is_stuck(spot) && !has_other(spot);
        let mut has_gap = traffic.load(spot).is_none();
        if !has_other(spot)
            && let Some(far) = stretch(
                spot,
                |it| only_way(&traffic, it, item),
                is_plain,
                |it| has_gap |= traffic.load(it).is_none(),
            )
        {
            return passing_if(has_gap, [Question::Away(far, item)]);
        }
        let onward = traffic.exits(spot, item).into_iter().filter_map(|exit| match exit {
            Hop::Spot(next) => Some(Question::Away(next, item)),
            Hop::Station(id) => self.uses(id, item).then_some(Question::Intake(id, item)),
            Hop::Zone(id) => self.accepts(id, item).then_some(Question::Room(id, item)),
        });
        match traffic.load(spot) {
            None => Finding::passes(onward),
            Some(load) => {
                Finding::any(onward.chain((load.kind != item).then_some(Question::Away(spot, load.kind))))
            }
        }
    }

    pub fn jam(&self, spot: Spot) -> Finding {
        let (traffic, item) = (self.traffic(), self.stuck_item(spot));
        let ahead = |spot| only_way(&traffic, spot, self.stuck_item(spot));
        if let Some(far) = stretch(spot, ahead, |it| traffic.entries(it, item).len() == 1, |_| {}) {
            return Finding::any([Question::Jam(far)]);
        }
        let jammed = |by| Fact::Jammed { at: spot.tile, item, by }.of(traffic.belt(spot));
        let stuck = |by, reason: Reason| Question::Stuck(jammed(by), reason.of(item));
        let exits = traffic.exits(spot, item);
        let waits_at = exits.iter().find_map(|&exit| match exit {
            Hop::Station(id) if self.uses(id, item) => Some(jammed(Jam::Waiting(id))),
            Hop::Zone(id) if self.accepts(id, item) => Some(jammed(Jam::Full(id))),
            _ => None,
        });
        let onward = exits.iter().map(|&exit| match exit {
            Hop::Spot(next) => Question::Jam(next),
            Hop::Station(id) if self.uses(id, item) => Question::Intake(id, item),
            Hop::Station(id) => stuck(Jam::Unwanted(id), Reason::WrongItem),
            Hop::Zone(id) if self.accepts(id, item) => Question::Room(id, item),
            Hop::Zone(id) => stuck(Jam::Unaccepted(id), Reason::WrongItem),
        });
        match exits[..] {
            [] if traffic.is_dead_end(spot) => Finding::any([stuck(Jam::DeadEnd, Reason::NoRoom)]),
            [] => Finding::any([stuck(Jam::Filter, Reason::WrongItem)]),
            _ => Finding { link: waits_at, ..Finding::any(onward) },
        }
    }

    /// Why it is jammed, or else why it is empty.
    pub fn belt(&mut self, id: BeltId) -> Finding {
        let traffic = self.traffic();
        let spots: Vec<_> = traffic.spots(id).collect();
        if let Some(&head) = spots.iter().rfind(|&&spot| traffic.is_stuck(spot)) {
            return Finding::any([Question::Jam(head)]);
        }
        let is_empty = spots.iter().all(|&spot| traffic.load(spot).is_none());
        let Some(&spot) = spots.last().filter(|_| is_empty) else { return Finding::passes([]) };
        let items = self.world.defs().goods().map(|(item, _)| item);
        let expected = items.filter(|&item| self.belt_range(item).contains(&spot));
        Finding::any(expected.map(|item| Question::Feed { spot, item, behind_jam: false }))
            .saying(Fact::Empty.of(id))
    }

    fn stuck_item(&self, spot: Spot) -> ItemKindId {
        self.traffic().load(spot).expect("only an item is stuck").kind
    }

    fn accepts(&self, id: ZoneId, item: ItemKindId) -> bool {
        self.world.state().zones[id].storage.accepts.admits(item)
    }

    fn uses(&self, id: StationId, item: ItemKindId) -> bool {
        self.world.state().stations[id].caps.intake(item).is_some()
    }
}

/// Follows a belt from `start` over the spots that are plain, and tells of each. Returns the first that is not
/// plain or has no `next`, or `None` if `start` has none. Two ways must never join at a plain spot.
fn stretch(
    start: Spot,
    next: impl Fn(Spot) -> Option<Spot>,
    is_plain: impl Fn(Spot) -> bool,
    mut pass: impl FnMut(Spot),
) -> Option<Spot> {
    let mut spot = next(start)?;
    while let Some(further) = next(spot).filter(|&further| further != start && is_plain(spot)) {
        pass(spot);
        spot = further;
    }
    Some(spot)
}

fn only_way(traffic: &Traffic, spot: Spot, item: ItemKindId) -> Option<Spot> {
    if let [Hop::Spot(next)] = traffic.exits(spot, item)[..] { Some(next) } else { None }
}

fn passing_if(passes: bool, next: impl IntoIterator<Item = Question>) -> Finding {
    Finding::new(if passes { Rule::Passes } else { Rule::Any }, next)
}
