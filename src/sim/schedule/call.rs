//! New work, or a new item, calling for the idle colonists who might want it.

use smallvec::SmallVec;

use super::bid::{Rank, Urgency};
use super::range::Range;
use super::seeker::priority_for;
use crate::base::{ColonistId, Cost, Tile};
use crate::defs::Priority;
use crate::nav::Access;
use crate::world::{Crowd, Grade, Outward, Shelf, Topic, Want, Within, World};

/// Spreads from a new ledger entry, one tile of colonists at a time.
pub(super) struct Call {
    entry: (Topic, Tile),
    /// The work that a hearer might do: the entry itself, or something that wants its goods.
    work: Topic,
    crowd: Crowd,
    /// No bid for that work by way of the entry can beat this, plus the bidder's distance.
    hope: Rank,
    search: Outward,
    reached: Tile,
}

/// Makes the calls that a new ledger entry warrants, which are none if nobody could act on it.
pub(super) fn for_entry(world: &World, topic: Topic, tile: Tile, mut make: impl FnMut(Call)) {
    let ledger = world.ledger();
    let Some(within) = Within::walk_of(world.nav(), Access::ALL, tile).filter(|_| ledger.has(topic, tile))
    else {
        return;
    };
    let mut call_for = |work: Topic, urgency: Urgency, last_leg: Cost| {
        let Some((priority, audiences)) = audiences(world, work) else { return };
        for (crowd, range) in audiences {
            // Within reach of one colonist, an item and its goal are at most twice that apart.
            let limit = range.limit(world);
            let Some(shelf) = ledger.shelf(Topic::Colonists(crowd)).filter(|_| last_leg <= limit + limit)
            else {
                continue;
            };
            let mut hope = range.rank(priority).farther(last_leg);
            if range == Range::Reach {
                hope.urgency = urgency;
            }
            let search = Outward::new([shelf], tile, within, limit);
            make(Call { entry: (topic, tile), work, crowd, hope, search, reached: tile });
        }
    };
    if let Topic::Goods(..) = topic {
        for shelf in
            ledger.offers().chain(ledger.overdue()).chain(ledger.spaces()).filter(|s| wants(world, s, topic))
        {
            if let Some(last_leg) = Outward::new([shelf], tile, within, Cost::MAX).bound(world) {
                let urgency =
                    if shelf.topic().offer().is_some() { Urgency::HIGHEST } else { Urgency::ORDINARY };
                call_for(shelf.topic(), urgency, last_leg);
            }
        }
    } else if has_cargo(world, topic, within) {
        call_for(topic, Urgency::at(world, topic, tile), Cost::ZERO);
    }
}

/// The highest priority that anyone gives some work, and who may take it from how far.
fn audiences(world: &World, work: Topic) -> Option<(Priority, impl Iterator<Item = (Crowd, Range)> + use<>)> {
    let crowd = match work.offer() {
        Some(offer) if offer.want == Want::Worker => offer.need.map_or(Crowd::Idle, Crowd::Needing),
        _ => Crowd::Idle,
    };
    let (priority, first, second) = match work {
        Topic::Offer(offer) => {
            let pressed = offer.need.map(|need| (Crowd::Pressed(need), Range::Pressed));
            (world.highest_priority_of(&offer), Range::Reach, pressed)
        }
        Topic::Overdue(offer) => (world.highest_priority_of(&offer), Range::Far, None),
        Topic::Space(priority, _) => (priority, Range::Reach, Some((crowd, Range::Far))),
        _ => return None,
    };
    Some((priority, [(crowd, first)].into_iter().chain(second)))
}

fn wants(world: &World, work: &Shelf, goods: Topic) -> bool {
    match (work.topic(), goods) {
        (Topic::Space(priority, accepted), Topic::Goods(kind, grade)) => {
            accepted.is_none_or(|accepted| accepted == kind) && grade < Grade::Stored(priority)
        }
        (work, _) => {
            let asked = work.offer().and_then(|offer| offer.want.item());
            asked.zip(goods.goods()).is_some_and(|(asked, kind)| world.defs().covers(asked, kind))
        }
    }
}

/// Whether there is anything to haul for this work, if it is a haul.
fn has_cargo(world: &World, work: Topic, within: Within) -> bool {
    work.cargo().is_none_or(|(kind, below)| world.ledger().goods(kind, below).any(|it| within.count(it) > 0))
}

impl Call {
    /// Moves on to the next colonists, and returns the best that any bid of theirs for this could be.
    pub fn advance(&mut self, world: &World) -> Option<Rank> {
        let (bound, tile, _) = self.search.next(world)?;
        self.reached = tile;
        Some(self.hope.farther(bound))
    }

    /// Whether there is still anything to call for.
    pub fn is_open(&self, world: &World) -> bool {
        let (topic, tile) = self.entry;
        world.ledger().has(topic, tile)
            && world.ledger().shelf(self.work).is_some()
            && has_cargo(world, self.work, self.search.within())
    }

    /// The colonists whom it has reached, and who could do the work.
    pub fn hearers(&self, world: &World) -> SmallVec<[ColonistId; 4]> {
        let could = |&id: &ColonistId| {
            priority_for(&world.state().colonists[id], self.work).is_some()
                && world.nav().connected(world.access_of(id), self.reached, self.entry.1)
        };
        world.crowd_at(self.crowd, self.reached).filter(could).collect()
    }
}
