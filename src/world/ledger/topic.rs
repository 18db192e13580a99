//! What the ledger's shelves are for.

use std::hash::{Hash, Hasher};

use crate::base::Id;
use crate::defs::{ItemKindId, NeedId, Priority, StationKindId};
use crate::world::Want;

/// A sort of thing that can be looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A free tile outside any zone.
    Bare,
    /// A free tile in a zone.
    Vacant,
    /// A zone's tile with room for this item, or for any.
    Space(Priority, Option<ItemKindId>, Age),
    /// Also `Space`, on a tile that has some of this item already, or on the way.
    Stack(ItemKindId),
    /// At least one item that no job has claimed.
    Goods(ItemKindId, Grade),
    Offer(Offer),
    /// Also an `Offer`, and has been for `patience` ticks.
    Overdue(Offer),
    Colonists(Crowd),
    Stand,
    /// A station with a recipe that satisfies this need.
    Serves(NeedId),
}

impl Topic {
    /// Whether a new entry may give an idle colonist something to do.
    #[inline(always)]
    pub(in crate::world) fn calls_the_idle(self) -> bool {
        matches!(self, Self::Space(..) | Self::Goods(..) | Self::Offer(_) | Self::Overdue(_))
    }

    pub fn offer(self) -> Option<Offer> {
        match self {
            Self::Offer(offer) | Self::Overdue(offer) => Some(offer),
            _ => None,
        }
    }

    /// `None` unless it is work.
    pub(super) fn priority(self) -> Option<Priority> {
        match self {
            Self::Space(priority, ..) => Some(priority),
            _ => self.offer().map(|offer| offer.priority),
        }
    }

    /// If this is a haul, what it could carry, as the arguments of [`goods`](super::Ledger::goods).
    pub fn cargo(self) -> Option<(Option<ItemKindId>, Option<Priority>)> {
        match self {
            Self::Space(priority, kind, _) => Some((kind, Some(priority))),
            _ => Some((Some(self.offer()?.want.item()?), None)),
        }
    }

    pub fn goods(self) -> Option<ItemKindId> {
        match self {
            Self::Goods(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub(super) fn grade(self) -> Option<Grade> {
        match self {
            Self::Goods(_, grade) => Some(grade),
            _ => None,
        }
    }
}

/// One word that tells most topics apart, where deriving would hash up to seven.
impl Hash for Topic {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let of_item = |item: Option<ItemKindId>| item.map_or(0, |item| item.index() as u64 + 1);
        let of_offer =
            |it: Offer| (it.kind.index() as u64) << 20 ^ of_item(it.want.item()) ^ (it.priority as u64) << 40;
        hasher.write_u64(match *self {
            Self::Offer(offer) => of_offer(offer) << 2,
            Self::Overdue(offer) => of_offer(offer) << 2 | 1,
            Self::Goods(item, _) | Self::Stack(item) | Self::Space(_, Some(item), _) => {
                of_item(Some(item)) << 2 | 2
            }
            Self::Bare => 3,
            Self::Colonists(Crowd::Idle) => 7,
            Self::Colonists(Crowd::Needing(need) | Crowd::Pressed(need)) | Self::Serves(need) => {
                (need.index() as u64) << 4 | 11
            }
            Self::Vacant | Self::Stand | Self::Space(_, None, _) => 15,
        });
    }
}

/// Whether a zone has stood for `patience` ticks, and so is filled from any distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Age {
    #[default]
    Recent,
    Overdue,
}

/// How settled an item is. A zone takes those of a lower grade than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Loose,
    Output,
    Stored(Priority),
}

/// What a colonist needs to know of a station's job before asking how far it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub priority: Priority,
    pub kind: StationKindId,
    pub want: Want,
    pub need: Option<NeedId>,
}

/// Colonists without a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crowd {
    Idle,
    Needing(NeedId),
    /// Has had the need for `patience` ticks.
    Pressed(NeedId),
}
