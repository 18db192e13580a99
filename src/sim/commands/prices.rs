//! The price of a belt, which is paid as it is laid.

use std::collections::BTreeSet;

use super::{Deed, Refusal};
use crate::base::Tile;
use crate::defs::Amount;
use crate::world::{Belt, Side, World};

#[doc(hidden)]
impl World {
    /// What laying this belt costs. A tile that has a belt already is free.
    pub fn cost_of_belt(&self, belt: &Belt) -> Vec<Amount> {
        let tiles: BTreeSet<_> = belt.tiles().filter(|&tile| !self.belts().covers(tile)).collect();
        let for_all = |each: &Amount| Amount { count: each.count * (tiles.len() as u64).into(), ..*each };
        self.defs().belt_cost.iter().map(for_all).filter(|amount| !amount.count.is_zero()).collect()
    }
}

/// Takes the spare items that are nearest to a tile.
pub(super) fn pay(world: &World, cost: &[Amount], near: Tile) -> Result<Deed<'static>, Refusal> {
    let (mut payment, mut dues, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    // Items before tags, which any of several would do for.
    let (tags, items): (Vec<&Amount>, _) = cost.iter().partition(|it| world.defs().items[it.item].is_tag());
    for &Amount { item, count } in items.into_iter().chain(tags) {
        let mut spare: Vec<_> = world.spare_items(item).filter(|(it, ..)| !taken.contains(&it.id)).collect();
        let is_pooled = world.defs().items[item].pooled;
        let (costs, free) =
            (count.ceil(), if is_pooled { world.unclaimed(item, Side::Take) } else { spare.len() as u64 });
        if free < costs {
            return Err(Refusal::TooDear { item: world.defs().items[item].name.clone(), costs, free });
        }
        dues.extend(is_pooled.then_some((item, costs)));
        spare.sort_unstable_by_key(|&(item, tile, _)| (near.octile(tile), item.id));
        spare.truncate(costs as usize);
        taken.extend(spare.iter().map(|(item, ..)| item.id));
        payment.extend(spare);
    }
    Ok(Box::new(|world| {
        payment.into_iter().for_each(|(item, _, site)| world.spend_from(site, item));
        dues.into_iter().for_each(|(item, count)| world.spend_pooled(item, count));
    }))
}
