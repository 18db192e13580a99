//! The items that nothing has to make: those that are there, and those that the script gives.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::plant::Plant;
use super::script::Rehearsal;
use super::ways::{Place, Reach, Ways};
use super::{Citation, Code, Fault};
use crate::analysis::why::Reason;
use crate::base::{Catalog, Tick};
use crate::defs::{Amount, Defs, ItemKindId};
use crate::world::{Recipient, Traffic, Whereabouts};

pub struct Stock {
    /// With gifts that come within the policy's `patience`, which are as good as there.
    pub at_once: Goods,
    pub in_the_end: Goods,
    /// When each item is first given, if that is later.
    pub late: Catalog<ItemKindId, Option<Tick>>,
}

#[derive(Clone)]
pub struct Goods {
    pub places: FxHashSet<(Place, ItemKindId)>,
    counts: Catalog<ItemKindId, u64>,
}

impl Stock {
    pub fn none(defs: &Defs) -> Self {
        let goods = Goods { places: FxHashSet::default(), counts: defs.items.map(|_| 0) };
        Self { at_once: goods.clone(), in_the_end: goods, late: defs.items.map(|_| None) }
    }

    pub fn of(plant: &Plant, Rehearsal { world, gifts, .. }: &Rehearsal) -> Self {
        let (mut stock, state) = (Self::none(plant.defs), world.state());
        let goods = &mut stock.at_once;
        goods.counts = state.counters.items.map(|flow| flow.stock());
        let pooled = goods.counts.iter().filter(|&(item, &count)| count > 0 && plant.defs.items[item].pooled);
        goods.places.extend(pooled.map(|(item, _)| (Place::Pool, item)));
        goods.places.extend(Traffic::of(world).loads().map(|(spot, item)| (Place::Belt(spot), item.kind)));
        goods.places.extend(world.items().filter_map(|(item, at)| match at {
            Whereabouts::Belt(_) => None,
            Whereabouts::Floor(_) | Whereabouts::Carried(_) => {
                Some((Place::Floor(world.tile_of(at)), item.kind))
            }
            Whereabouts::Input(id) | Whereabouts::Cycle(id) => {
                Some((Place::Input(plant.shop_of[&id]), item.kind))
            }
            Whereabouts::Output(id) => Some((Place::Output(plant.shop_of[&id]), item.kind)),
        }));

        stock.in_the_end = stock.at_once.clone();
        for &(tick, gift) in gifts {
            let place = match &gift.to {
                Recipient::Store => Some(Place::Pool),
                Recipient::At(tile) | Recipient::Onto(tile) => Some(Place::Floor(*tile)),
                Recipient::Into(name) => world.station_named(name).map(|id| Place::Input(plant.shop_of[&id])),
            };
            let is_soon = tick <= world.now() + state.policy.patience;
            for goods in [&mut stock.in_the_end].into_iter().chain(is_soon.then_some(&mut stock.at_once)) {
                goods.places.extend(place.map(|place| (place, gift.item)));
                goods.counts[gift.item] += gift.count;
            }
            stock.late[gift.item] = stock.late[gift.item].or((!is_soon).then_some(tick));
        }
        stock
    }

    /// Costs in an item that nothing makes, and of which there was never enough.
    pub fn unpayable(&self, plant: &Plant, Rehearsal { world, bills, .. }: &Rehearsal) -> Vec<Fault> {
        let (defs, mut owed) = (plant.defs, BTreeMap::new());
        for &(kind, Amount { item, count }) in
            bills.iter().filter(|(_, bill)| plant.makers[bill.item].is_empty())
        {
            owed.entry(item).or_insert((kind, 0)).1 += count.ceil();
        }
        let promised = plant.promised();
        let fault = |(item, (kind, owed)): (_, (Option<_>, u64))| {
            let spent: u64 = defs.members(item).map(|it| world.state().counters.items[it].spent).sum();
            let (name, ever) = (plant.item_name(item), self.in_the_end.count(defs, item) + spent);
            (ever < owed && !promised.contains(&item)).then(|| Fault {
                code: Code::Cause(Reason::NoSource),
                subject: name.to_owned(),
                text: format!("nothing placed makes {name}, and what is to be built or opened costs {owed}, with {ever} in stock"),
                cites: kind.map_or(Citation::Toll(item), |kind| Citation::Kind(kind, "cost", Some(item))),
                things: Vec::new(),
            })
        };
        owed.into_iter().filter_map(fault).collect()
    }
}

impl Goods {
    /// Of an item, or of all with a tag.
    pub fn count(&self, defs: &Defs, asked: ItemKindId) -> u64 {
        defs.members(asked).map(|item| self.counts[item]).sum()
    }

    pub fn reach(&self, ways: &Ways) -> Reach {
        Reach::from(ways, self.places.iter().copied())
    }
}
