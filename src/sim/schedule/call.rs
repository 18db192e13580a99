//! New work, or a new item, calling for the idle colonists who might want it.

use smallvec::SmallVec;

use super::bid::{Rank, Urgency};
use super::range::Range;
use super::seeker::{has_cargo, priority_for};
use crate::base::{ColonistId, Tile};
use crate::defs::Priority;
use crate::nav::Access;
use crate::world::{Crowd, Grade, Outward, Shelf, Topic, Want, Window, Within, World};

/// Spreads from a new ledger entry, one tile of colonists at a time.
pub(super) struct Call {
    entry: (Topic, Tile),
    /// The work that a hearer might do: the entry itself, or something that wants its goods.
    work: Topic,
    within: Within,
    crowd: Crowd,
    range: Range,
    /// No bid for that work by way of the entry can beat this, plus the bidder's distance.
    hope: Rank,
    /// Once it has begun, with the tile that it has got to.
    spread: Option<Box<(Outward, Tile)>>,
}

/// Makes the calls that a new ledger entry warrants, each with the best that any bid in answer could be.
pub(super) fn for_entry(world: &World, topic: Topic, tile: Tile, mut make: impl FnMut(Rank, Call)) {
    let ledger = world.ledger();
    let Some(within) = Within::walk_of(world.nav(), Access::ALL, tile).filter(|_| ledger.has(topic, tile))
    else {
        return;
    };
    let mut call_for = |work: Topic, urgency: Urgency| {
        let Some((priority, audiences)) = audiences(world, work) else { return };
        for (crowd, range) in audiences.filter(|&(crowd, _)| ledger.shelf(Topic::Colonists(crowd)).is_some())
        {
            let mut call = Call {
                entry: (topic, tile),
                work,
                within,
                crowd,
                range,
                hope: range.rank(priority),
                spread: None,
            };
            // One from beyond reach waits to begin, since someone near has mostly answered by its turn.
            if range != Range::Reach {
                make(call.hope, call);
                continue;
            }
            call.hope = call.hope.with(urgency);
            if let Some(hope) = call.advance(world) {
                make(hope, call);
            }
        }
    };
    if let Topic::Goods(kind, grade) = topic {
        let takes_it = |space: &&Shelf| {
            matches!(space.topic(), Topic::Space(priority, accepted)
                if accepted.is_none_or(|it| it == kind) && grade < Grade::Stored(priority))
        };
        ledger.asks_for(kind).for_each(|asks| call_for(asks.topic(), Urgency::HIGHEST));
        ledger.spaces().filter(takes_it).for_each(|space| call_for(space.topic(), Urgency::ORDINARY));
    } else if has_cargo(world, topic, within) {
        call_for(topic, Urgency::at(world, topic, tile));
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

impl Call {
    /// Moves on to the next colonists, and returns the best that any bid of theirs for this could be.
    pub fn advance(&mut self, world: &World) -> Option<Rank> {
        let Some(spread) = &mut self.spread else { return self.begin(world) };
        let (bound, tile) = spread.0.next(world)?;
        spread.1 = tile;
        Some(self.hope.farther(bound))
    }

    fn begin(&mut self, world: &World) -> Option<Rank> {
        let ((topic, centre), limit) = (self.entry, self.range.limit(world));
        let (crowd, work) =
            (world.ledger().shelf(Topic::Colonists(self.crowd))?, || world.ledger().shelf(self.work));
        if !crowd.may_show_in(&Window::within(centre, limit)) {
            return None;
        }
        let mut search = Outward::new(world, crowd, centre, self.within, limit).while_it_fills();
        let (bound, tile) = search.next(world)?;
        if topic != self.work {
            // Within reach of one colonist, an item and its goal are at most twice that apart.
            self.hope =
                self.hope.farther(world.least_distance(work(), centre, self.within, limit + limit)?);
        }
        self.spread = Some(Box::new((search, tile)));
        Some(self.hope.farther(bound))
    }

    /// Whether there is still anything to call for.
    pub fn is_open(&self, world: &World) -> bool {
        let (topic, tile) = self.entry;
        world.ledger().has(topic, tile)
            && world.ledger().shelf(self.work).is_some()
            && has_cargo(world, self.work, self.within)
    }

    /// The colonists whom it has reached, and who could do the work.
    pub fn hearers(&self, world: &World) -> SmallVec<[ColonistId; 4]> {
        let Some(&(_, reached)) = self.spread.as_deref() else { return SmallVec::new() };
        let could = |&id: &ColonistId| {
            priority_for(&world.state().colonists[id], self.work).is_some()
                && world.nav().connected(world.access_of(id), reached, self.entry.1)
        };
        world.crowd_at(self.crowd, reached).filter(could).collect()
    }
}
