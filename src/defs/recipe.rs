use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Defs, ItemKind, ItemKindId, Looks, MAX_TICK, NeedId};
use crate::base::Ratio;

/// The most of one item that a cycle may take or yield. Every item has an id, and so takes memory.
pub const MAX_AMOUNT: u32 = 1_000_000;

/// As [`MAX_AMOUNT`], for a pooled item.
pub const MAX_POOLED_AMOUNT: u64 = 1_000_000_000_000;

/// So many of one item, on average. What is asked for may be a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amount {
    pub item: ItemKindId,
    pub count: Ratio,
}

/// What one cycle of a station takes and makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    pub looks: Looks,
    /// Above 0, at a speed of 1.
    pub ticks: Ratio,
    /// Each item or tag at most once, with a count above 0.
    pub inputs: Vec<Amount>,
    /// As `inputs`, without tags, in the order written: a worker carries off one of the first.
    pub outputs: Vec<Amount>,
    pub satisfies: Option<NeedId>,
    /// How many ticks longer or shorter a cycle may be. At most `ticks`.
    #[serde(default)]
    pub jitter: Ratio,
    /// More products, by luck. A count of 0.25 is a chance of 25 per cent.
    #[serde(default)]
    pub chances: Vec<Amount>,
}

impl Recipe {
    /// All that it yields on average, by luck or not. An item may come twice.
    pub fn products(&self) -> impl Iterator<Item = &Amount> + Clone {
        self.outputs.iter().chain(&self.chances)
    }

    /// Whether it can yield this item, or one with this tag.
    pub fn yields(&self, asked: ItemKindId, defs: &Defs) -> bool {
        self.products().any(|made| defs.covers(asked, made.item))
    }

    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        !self.ticks.is_zero()
            && self.ticks <= MAX_TICK.into()
            && self.jitter <= self.ticks
            && [&self.inputs, &self.outputs, &self.chances].into_iter().all(|it| defs.has_sound_amounts(it))
            && self.products().all(|made| !defs.items[made.item].is_tag())
            && self.satisfies.is_none_or(|need| defs.needs.contains(need))
    }
}

impl ItemKind {
    /// The most that one entry of a recipe may count.
    pub fn max_amount(&self) -> u64 {
        if self.pooled { MAX_POOLED_AMOUNT } else { MAX_AMOUNT.into() }
    }
}

impl Defs {
    pub(super) fn has_sound_amounts(&self, amounts: &[Amount]) -> bool {
        let is_sound = |&Amount { item, count }: &Amount| {
            self.items.contains(item)
                && !count.is_zero()
                && count <= self.items[item].max_amount().into()
                && self.items[item].members.iter().all(|&member| !self.items[member].pooled)
        };
        amounts.iter().map(|amount| amount.item).collect::<BTreeSet<_>>().len() == amounts.len()
            && amounts.iter().all(is_sound)
    }
}
