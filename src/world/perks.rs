//! What the perks that a colony holds do to it. All of it follows from the list of them.

use super::{Event, MAX_CARRY, Station, World};
use crate::base::{ColonistId, Ratio};
use crate::defs::{Defs, Doing, Effect, Locked, NeedId, OPENING, PerkId, RecipeId, StationKindId};

/// However perks pile up, a step takes at least one unit of [`Cost`](crate::base::Cost) and at most a day or two.
const MOST_WALKING_FACTOR: u64 = 64;

/// How a station differs from its kind, for the perks that are held or awaited. Most don't.
#[derive(Clone, Debug, PartialEq)]
pub struct Perked {
    /// Without those that are locked. A site has none.
    pub recipes: Vec<RecipeId>,
    speed: Ratio,
    /// With only the perks that quicken it.
    top_speed: Ratio,
}

impl Station {
    /// Its kind's, as the perks leave it.
    pub fn speed(&self, defs: &Defs) -> Ratio {
        self.perked.as_ref().map_or(defs.stations[self.kind].speed, |perked| perked.speed)
    }

    /// What its buffers are sized for. It never falls, so no perk leaves one too full.
    pub(super) fn top_speed(&self, defs: &Defs) -> Ratio {
        self.perked.as_ref().map_or(defs.stations[self.kind].speed, |perked| perked.top_speed)
    }

    pub(super) fn heed_perks(&mut self, defs: &Defs, held: &[PerkId]) {
        self.perked = None;
        if defs.perks.is_empty() && self.is_built() {
            return;
        }
        let usual = Perked {
            recipes: self.recipes(defs).to_vec(),
            speed: self.speed(defs),
            top_speed: self.speed(defs),
        };
        let mut perked = usual.clone();
        perked.recipes.retain(|&it| self.is_built() && defs.lock_on(Locked::Recipe(it), held).is_none());
        for (_, by) in defs.perks_on(Doing::Station(self.kind), held) {
            (perked.speed, perked.top_speed) = (perked.speed * by, perked.top_speed * by.max(Ratio::ONE));
        }
        self.perked = (perked != usual).then(|| Box::new(perked));
    }
}

#[doc(hidden)]
impl World {
    /// The effects of the perks that are held, oldest first.
    pub fn effects(&self) -> impl DoubleEndedIterator<Item = (PerkId, &Effect)> {
        self.defs.effects(&self.state.perks)
    }

    /// Each perk that bears on the speed of something, and its factor.
    pub fn perks_on(&self, doing: Doing) -> impl Iterator<Item = (PerkId, Ratio)> {
        self.defs.perks_on(doing, &self.state.perks)
    }

    /// `speed`, as the perks leave it.
    #[inline]
    pub fn with_perks(&self, doing: Doing, speed: Ratio) -> Ratio {
        self.perks_on(doing).fold(speed, |speed, (_, by)| speed * by)
    }

    #[inline]
    pub fn walking_speed(&self, id: ColonistId) -> Ratio {
        let (vigour, most) = (self.state.colonists[id].vigour(), MOST_WALKING_FACTOR);
        match self.state.perks.is_empty() {
            true => vigour,
            false => self.with_perks(Doing::Walking, vigour).clamp(Ratio::new(1, most), most.into()),
        }
    }

    pub fn working_speed(&self, id: ColonistId) -> Ratio {
        let colonist = &self.state.colonists[id];
        let own = if colonist.is_slowed { colonist.speed * colonist.vigour() } else { colonist.speed };
        self.with_perks(Doing::Working, own)
    }

    /// How many items a colonist takes in one haul.
    #[inline]
    pub fn carry_of(&self, id: ColonistId) -> u32 {
        let own = self.state.colonists[id].carry;
        let more =
            || self.effects().map(|(_, effect)| if let &Effect::Carry(more) = effect { more } else { 0 });
        if self.state.perks.is_empty() { own } else { more().fold(own, u32::saturating_add).min(MAX_CARRY) }
    }

    /// The perk that last abolished or moved a need, and the hours at which it arises since, if it still exists.
    pub fn perk_over(&self, need: NeedId) -> Option<(PerkId, Option<&[Ratio]>)> {
        self.effects().rev().find_map(|(perk, effect)| match effect {
            Effect::Abolish(of) if *of == need => Some((perk, None)),
            Effect::NeedAt(of, hours) if *of == need => Some((perk, Some(&hours[..]))),
            _ => None,
        })
    }

    pub fn is_abolished(&self, need: NeedId) -> bool {
        matches!(self.perk_over(need), Some((_, None)))
    }

    /// The hours at which a need arises, as things are.
    pub fn hours_of(&self, need: NeedId) -> &[Ratio] {
        self.perk_over(need).map_or(&self.defs.needs[need].hours, |(_, hours)| hours.unwrap_or_default())
    }

    /// The perk that this waits for, if it is locked.
    pub fn lock_on(&self, thing: Locked) -> Option<PerkId> {
        self.defs.lock_on(thing, &self.state.perks)
    }

    /// Whether `Place` takes this kind: what belongs in a player's palette.
    pub fn can_build(&self, kind: StationKindId) -> bool {
        self.defs.stations[kind].name != OPENING && self.lock_on(Locked::Station(kind)).is_none()
    }

    /// Puts a perk's lasting effects in force. Cycles and walks that are under way keep their times.
    pub(crate) fn hold_perk(&mut self, perk: PerkId) {
        self.state.perks.push(perk);
        self.log(|_| Event::PerkGained(perk));
        self.state.stations.ids().into_iter().for_each(|id| self.rederive(id));
    }
}
