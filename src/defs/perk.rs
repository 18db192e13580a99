use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Defs, ItemKindId, Looks, NeedId, PerkId, RecipeId, StationKindId};
use crate::base::Ratio;

/// The most that one effect may multiply or divide by.
pub const MAX_FACTOR: u64 = 100;

/// What comes of opening a room: good and bad together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub name: String,
    pub looks: Looks,
    pub about: String,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Nobody has the need any more, or gets it again.
    Abolish(NeedId),
    /// The need arises at these hours from now on.
    NeedAt(NeedId, Vec<Ratio>),
    Speed(Doing, Ratio),
    /// It can't be had until some perk that unlocks it is held.
    Unlock(Locked),
    /// Every colonist carries so many more.
    Carry(u32),
    /// Once: copies join the colonists until there are so many times as many.
    Multiply(Ratio),
    /// Once: so many colonists come out of the room.
    Newcomers(u32),
    /// Once: so many items lie in the room.
    Gift(ItemKindId, u32),
}

/// Something that can be made faster or slower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    Walking,
    Working,
    Station(StationKindId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locked {
    Recipe(RecipeId),
    Station(StationKindId),
}

impl Effect {
    /// For a player, as in `Colonists walk at 0.5× speed`.
    pub fn describe(&self, defs: &Defs) -> String {
        let label = |looks: &Looks, name: &String| looks.label.as_ref().unwrap_or(name).clone();
        let need = |id: NeedId| label(&defs.needs[id].looks, &defs.needs[id].name);
        let station = |id: StationKindId| label(&defs.stations[id].looks, &defs.stations[id].name);
        match *self {
            Self::Abolish(id) => format!("No more {}", need(id)),
            Self::NeedAt(id, ref hours) if hours.is_empty() => format!("At no hour does {} arise", need(id)),
            Self::NeedAt(id, ref hours) => {
                format!("From now on {} arises at {}", need(id), super::Clock::times(hours))
            }
            Self::Speed(Doing::Walking, by) => format!("Colonists walk at {by}× speed"),
            Self::Speed(Doing::Working, by) => format!("Colonists work at {by}× speed"),
            Self::Speed(Doing::Station(id), by) => format!("Every {} runs at {by}× speed", station(id)),
            Self::Unlock(Locked::Recipe(id)) => {
                format!("A new recipe: {}", label(&defs.recipes[id].looks, &defs.recipes[id].name))
            }
            Self::Unlock(Locked::Station(id)) => format!("A new thing to build: {}", station(id)),
            Self::Carry(more) => format!("Colonists carry {more} more"),
            Self::Multiply(by) => format!("{by}× as many colonists"),
            Self::Newcomers(1) => "A newcomer".into(),
            Self::Newcomers(count) => format!("{count} newcomers"),
            Self::Gift(id, count) => {
                format!("A gift of {count} {}", label(&defs.items[id].looks, &defs.items[id].name))
            }
        }
    }

    /// `Greater` if it helps a colony and `Less` if it hinders, next to the scenario as it begins.
    pub fn worth(&self, defs: &Defs) -> Ordering {
        match self {
            Self::NeedAt(need, hours) => defs.needs[*need].hours.len().cmp(&hours.len()),
            Self::Speed(_, by) => by.cmp(&Ratio::ONE),
            _ => Ordering::Greater,
        }
    }

    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        match *self {
            Self::Abolish(need) => defs.needs.contains(need),
            Self::NeedAt(need, ref hours) => {
                defs.needs.contains(need) && hours.iter().all(|&hour| hour < 24.into())
            }
            Self::Speed(doing, by) => {
                (Ratio::new(1, MAX_FACTOR)..=MAX_FACTOR.into()).contains(&by)
                    && !matches!(doing, Doing::Station(kind) if !defs.stations.contains(kind))
            }
            Self::Unlock(Locked::Recipe(recipe)) => defs.recipes.contains(recipe),
            Self::Unlock(Locked::Station(kind)) => defs.stations.contains(kind),
            Self::Multiply(by) => (Ratio::ONE..=MAX_FACTOR.into()).contains(&by),
            Self::Gift(item, _) => defs.items.contains(item) && !defs.items[item].is_tag(),
            Self::Carry(_) | Self::Newcomers(_) => true,
        }
    }
}

impl Defs {
    /// The effects of some perks, in order.
    pub fn effects(&self, perks: &[PerkId]) -> impl DoubleEndedIterator<Item = (PerkId, &Effect)> {
        perks.iter().flat_map(|&id| self.perks[id].effects.iter().map(move |effect| (id, effect)))
    }

    /// Each of these perks that bears on the speed of something, and its factor.
    pub fn perks_on(&self, doing: Doing, perks: &[PerkId]) -> impl Iterator<Item = (PerkId, Ratio)> {
        self.effects(perks).filter_map(move |(perk, effect)| match *effect {
            Effect::Speed(of, by) if of == doing => Some((perk, by)),
            _ => None,
        })
    }

    /// The first perk that would unlock this, unless one that does is `held` or none does.
    pub fn lock_on(&self, thing: Locked, held: &[PerkId]) -> Option<PerkId> {
        let unlocks = |&perk: &PerkId| self.perks[perk].effects.contains(&Effect::Unlock(thing));
        self.perks.iter().map(|(id, _)| id).find(unlocks).filter(|_| !held.iter().any(unlocks))
    }
}
