//! The richer economies of random worlds: tags, pooled items, upkeep, fractions, speeds and luck.

use undercroft::base::{Id, Offset, Ratio};
use undercroft::defs::{Amount, Defs, ItemKind, ItemKindId};

use super::{Chaos, ITEMS, KINDS, RECIPES};

/// Their ids follow those of the items that are carried, and those of the tags follow theirs.
const POOLED: usize = 2;
const TAGS: usize = 2;

impl Chaos {
    /// One world in three uses none of it. Every other uses each field now and then.
    pub(super) fn enrich(&mut self, mut defs: Defs) -> Defs {
        for n in 0..POOLED {
            let cap = (!self.one_in(4)).then(|| 2 + self.below(8) as u64);
            defs.items.push(ItemKind {
                name: format!("pooled {n}"),
                pooled: true,
                cap,
                ..ItemKind::default()
            });
        }
        for n in 0..TAGS {
            // The two overlap in one item.
            let members: Vec<_> = [n, n + 1].map(ItemKindId::from_index).into();
            let tag = defs.items.push(ItemKind { name: format!("tag {n}"), members, ..ItemKind::default() });
            [n, n + 1].into_iter().for_each(|item| defs.items[Id::from_index(item)].tags.push(tag));
        }
        if self.one_in(3) {
            return defs;
        }
        for recipe in (0..RECIPES).map(Id::from_index) {
            let recipe = &mut defs.recipes[recipe];
            recipe.ticks = recipe.ticks / self.speed();
            recipe.jitter = self.sometimes(4, |chaos| recipe.ticks / chaos.parts()).unwrap_or_default();
            recipe.inputs.truncate(1 + self.below(2));
            self.add(&mut recipe.inputs, 3, Self::tag);
            self.add(&mut recipe.inputs, 6, Self::tag);
            self.add(&mut recipe.inputs, 6, Self::pooled);
            self.add(&mut recipe.outputs, 3, Self::pooled);
            self.add(&mut recipe.chances, 4, Self::any_item);
            for amount in recipe.inputs.iter_mut().chain(&mut recipe.outputs) {
                amount.count = amount.count / self.sometimes(5, Self::parts).unwrap_or(Ratio::ONE);
            }
        }
        for kind in (0..KINDS).map(Id::from_index) {
            let kind = &mut defs.stations[kind];
            kind.speed = self.speed();
            self.add(&mut kind.upkeep, 4, Self::pooled);
            self.add(&mut kind.upkeep, 8, Self::any_item);
            kind.slots.extend(self.sometimes(3, |chaos| (chaos.tag(), Offset::new(-1, -1))));
            kind.input_cap.extend(self.sometimes(3, |chaos| (chaos.tag(), chaos.within(1..5) as u32)));
            kind.output_cap.extend(self.sometimes(6, |chaos| (chaos.tag(), chaos.within(1..5) as u32)));
        }
        defs
    }

    /// Usually 1, and sometimes high enough for several cycles a tick.
    pub(super) fn speed(&mut self) -> Ratio {
        self.sometimes(4, |chaos| Ratio::from([1, 2, 7][chaos.below(3)]) / chaos.parts())
            .unwrap_or(Ratio::ONE)
    }

    pub(super) fn any_item(&mut self) -> ItemKindId {
        if self.one_in(3) { self.pooled() } else { self.id(ITEMS) }
    }

    fn pooled(&mut self) -> ItemKindId {
        Id::from_index(ITEMS + self.below(POOLED))
    }

    pub(super) fn tag(&mut self) -> ItemKindId {
        Id::from_index(ITEMS + POOLED + self.below(TAGS))
    }

    fn parts(&mut self) -> Ratio {
        (1 + self.below(3) as u64).into()
    }

    fn add(&mut self, amounts: &mut Vec<Amount>, odds: usize, item: fn(&mut Self) -> ItemKindId) {
        let item = self.sometimes(odds, item).filter(|&item| amounts.iter().all(|it| it.item != item));
        amounts.extend(
            item.map(|item| Amount { item, count: self.parts() / (1 + self.below(2) as u64).into() }),
        );
    }
}
