//! New work, or a new item, calling for the idle colonists who might want it.

use super::bid::{Bid, Rank, Urgency};
use super::lineup::{Lineup, Lineups};
use super::neighbourhood::Neighbourhood;
use super::range::Range;
use super::seeker::{Seeker, could_take, has_cargo};
use crate::base::{ColonistId, Cost, Tile};
use crate::defs::Priority;
use crate::nav::{Access, Survey};
use crate::world::{Age, Crowd, Outward, Topic, Want, Window, Within, World};

/// Spreads from a new ledger entry, one tile at a time.
pub(super) struct Call {
    entry: (Topic, Tile),
    /// The work that a hearer might do: the entry itself, or something that wants its goods.
    work: Topic,
    within: Within,
    crowd: Crowd,
    range: Range,
    /// The colonists; or else the goods for a far haul, each of which then calls for itself.
    over: Topic,
    /// No bid for that work by way of the entry can beat this, plus the walk.
    hope: Rank,
    spread: Option<Box<Spread>>,
}

struct Spread {
    search: Outward,
    /// Takes the place of the search.
    lineup: Option<Lineup>,
    reached: Tile,
    /// From there to the entry in a straight line, or in a lineup to the nearest item.
    distance: Cost,
    last_leg: LastLeg,
}

/// The least walk between goods and goal, and the entry at its other end.
#[derive(Clone, Copy, Default)]
struct LastLeg {
    length: Cost,
    end: Option<(Topic, Tile)>,
}

/// What tells one call from another.
pub(super) type Cause = (Topic, Tile, Topic, Range);

/// Makes the calls that a new ledger entry warrants, each with the best that any bid in answer could be.
pub(super) fn for_entry(world: &World, topic: Topic, tile: Tile, mut make: impl FnMut(Rank, Call)) {
    let ledger = world.ledger();
    let Some(within) = Within::walk_of(world.nav(), Access::ALL, tile).filter(|_| ledger.has(topic, tile))
    else {
        return;
    };
    let mut call_for = |work: Topic| {
        let Some((priority, audiences)) = audiences(world, work) else { return };
        for (crowd, range) in audiences {
            let Some(idle) = ledger.shelf(Topic::Colonists(crowd)) else { continue };
            let (entry, hope) = ((topic, tile), range.rank(priority));
            let call = |over| Call { entry, work, within, crowd, range, over, hope, spread: None };
            let goods = || topic.cargo().into_iter().flat_map(|(kind, below)| ledger.goods(kind, below));
            if range == Range::Reach {
                let mut call = call(idle.topic());
                call.hope = hope.with(Urgency::at(world, topic, tile));
                if let Some(hope) = call.advance(world) {
                    make(hope, call);
                }
            } else if matches!(topic.cargo(), Some((Some(_), _)))
                && goods().map(|it| it.len()).sum::<u32>() < idle.len()
            {
                // The best for a long haul is near an item, and may be farther from the goal than thousands.
                goods().for_each(|goods| make(hope, call(goods.topic())));
            } else {
                // One from beyond reach waits to begin, since someone near has mostly answered by its turn.
                make(hope, call(idle.topic()));
            }
        }
    };
    if let Topic::Goods(kind, grade) = topic {
        ledger.takers_of(kind, grade).for_each(|taker| call_for(taker.topic()));
    } else if has_cargo(world, topic, within) {
        call_for(topic);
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
        Topic::Space(priority, _, age) => {
            (priority, Range::Reach, (age == Age::Overdue).then_some((crowd, Range::Far)))
        }
        _ => return None,
    };
    Some((priority, [(crowd, first)].into_iter().chain(second)))
}

impl Call {
    pub fn cause(&self) -> Cause {
        (self.entry.0, self.entry.1, self.work, self.range)
    }

    /// Whether there is still anything to call for.
    pub fn is_open(&self, world: &World) -> bool {
        let (topic, tile) = self.entry;
        world.ledger().has(topic, tile)
            && world.ledger().shelf(self.work).is_some()
            && has_cargo(world, self.work, self.within)
    }

    /// Moves on to the next tile, and returns the best that any bid for this could be from there on.
    pub fn advance(&mut self, world: &World) -> Option<Rank> {
        let ((_, centre), limit) = (self.entry, self.range.limit(world));
        let spread = match self.spread.take() {
            Some(mut spread) => {
                (spread.distance, spread.reached) = match &mut spread.lineup {
                    Some(lineup) => {
                        let crowd = world.ledger().shelf(self.over)?;
                        lineup.find(|&(_, tile)| crowd.contains(tile))?
                    }
                    None => spread.search.next(world)?,
                };
                if spread.last_leg.end.is_some_and(|(topic, tile)| !world.ledger().has(topic, tile)) {
                    spread.last_leg = self.aim(world)?;
                }
                spread
            }
            None => {
                let shelf = world.ledger().shelf(self.over)?;
                if !shelf.may_show_in(&Window::within(centre, limit)) {
                    return None;
                }
                let mut search = Outward::new(world, shelf, centre, self.within, limit).while_it_fills();
                let (distance, reached) = search.next(world)?;
                Box::new(Spread { search, lineup: None, reached, distance, last_leg: self.aim(world)? })
            }
        };
        let (distance, last_leg) = (spread.distance, spread.last_leg.length);
        let walk = match spread.lineup {
            Some(_) => distance + last_leg,
            None if self.is_by_way_of_goods() => distance.max(last_leg),
            None => self.range.at_least(distance) + last_leg,
        };
        self.spread = Some(spread);
        Some(self.hope.farther(walk))
    }

    /// Goes on by a lineup, if it is a haul's from beyond reach and there is one.
    #[inline]
    pub fn fall_in(&mut self, world: &World, lineups: &mut Lineups) {
        if self.range != Range::Reach
            && self.is_by_way_of_goods()
            && self.spread.as_ref().is_some_and(|spread| spread.lineup.is_none())
            && let Some(crowd) = world.ledger().shelf(self.over)
        {
            let walk_from = |tile| Some((self.nearest_cargo(world, tile)?.0, tile));
            let inside = crowd.tiles().filter(|&tile| self.within.contains(world.nav(), tile));
            let (haul, count) = ((self.work, self.over, self.within), self.within.count(world.nav(), crowd));
            let lineup = lineups.join(haul, count, || inside.filter_map(walk_from).collect());
            self.spread.iter_mut().zip(lineup).for_each(|(spread, lineup)| spread.lineup = Some(lineup));
        }
    }

    /// Whether it spreads from the goal of a haul to colonists, whose walks go round by some item.
    fn is_by_way_of_goods(&self) -> bool {
        self.entry.0.cargo().is_some() && self.over.goods().is_none()
    }

    /// Finds the best that a haul's last leg could be, and how urgent. `None` if there can be none.
    fn aim(&mut self, world: &World) -> Option<LastLeg> {
        let ((topic, centre), ledger, within) = (self.entry, world.ledger(), self.within);
        let nearest = match (topic.goods().is_some(), self.range) {
            (true, Range::Reach) => {
                // Within reach of one colonist, an item and its goal are at most twice that apart.
                let around = Neighbourhood { world, centre, within, radius: world.reach() + world.reach() };
                let (urgency, length, goal) = around.best_goal(ledger.shelf(self.work)?)?;
                self.hope = self.hope.with(urgency);
                (length, goal, self.work)
            }
            (true, _) => {
                let survey = &mut self.survey(world, centre);
                world.nearest_entry(ledger.shelf(self.work), survey, within, Cost::MAX, &[])?
            }
            (false, range) if range != Range::Reach && self.is_by_way_of_goods() => {
                self.nearest_cargo(world, centre)?
            }
            (false, _) => return Some(LastLeg::default()),
        };
        Some(LastLeg { length: nearest.0, end: Some((nearest.2, nearest.1)) })
    }

    /// The call of the goods that it has reached, if it spreads over goods.
    pub fn relay(&self) -> Option<Self> {
        let reached = self.spread.as_ref().filter(|_| self.over.goods().is_some())?.reached;
        Some(Self { entry: (self.over, reached), over: Topic::Colonists(self.crowd), spread: None, ..*self })
    }

    /// Of the colonists whom it has reached, those who could do the work, in order.
    pub fn hearers(&self, world: &World) -> impl Iterator<Item = ColonistId> {
        self.spread.iter().flat_map(move |spread| self.hearers_at(world, spread.reached, None))
    }

    pub fn hearers_at(
        &self,
        world: &World,
        tile: Tile,
        after: Option<ColonistId>,
    ) -> impl Iterator<Item = ColonistId> {
        world
            .crowd_after(self.crowd, tile, after)
            .filter(move |&id| could_take(world, id, self.work, self.entry.1))
    }

    /// What no bid for this can beat from the tile of a hearer, whoever makes it and whatever is taken first.
    /// `None` if there can be none.
    pub fn best_from(&self, world: &World, hearer: ColonistId) -> Option<Rank> {
        let ((topic, centre), here) = (self.entry, world.state().colonists[hearer].at);
        let spread = self.spread.as_ref()?;
        let last_leg = spread.last_leg.length;
        let to_entry = || self.survey(world, here).distance(centre, self.range.limit(world));
        if self.is_by_way_of_goods() {
            let direct = if self.range == Range::Reach { to_entry()? } else { here.octile(centre) };
            let first_leg =
                if spread.lineup.is_some() { spread.distance } else { self.nearest_cargo(world, here)?.0 };
            return Some(self.hope.farther(direct.max(first_leg + last_leg)));
        }
        let walk = to_entry()?;
        if topic == self.work || self.range != Range::Reach {
            return Some(self.hope.farther(walk + last_leg));
        }
        let (shelf, mut best) = (world.ledger().shelf(self.work)?, None::<Bid>);
        let mut seeker = Seeker::with_access(world, hearer, Access::ALL)?;
        let mut errand = seeker.errand_by(self.work, self.hope.priority(), self.range, (walk, centre, topic));
        seeker.search_goals(shelf, &mut errand, &mut best);
        best.map(|bid| bid.rank)
    }

    fn nearest_cargo(&self, world: &World, from: Tile) -> Option<(Cost, Tile, Topic)> {
        let ((kind, below), limit) = (self.work.cargo()?, self.range.limit(world));
        let survey = &mut self.survey(world, from);
        match kind {
            Some(_) => {
                world.nearest_entry(world.ledger().goods(kind, below), survey, self.within, limit, &[])
            }
            None => world.nearest_entry(
                world.ledger().goods_near(from, limit, below),
                survey,
                self.within,
                limit,
                &[],
            ),
        }
    }

    /// No keys make a walk shorter than this does.
    fn survey<'w>(&self, world: &'w World, from: Tile) -> Survey<'w> {
        self.range.measuring(world.nav().survey(Access::ALL, from))
    }
}
