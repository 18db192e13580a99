use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Amount, Defs, ItemKindId, Looks, Price, Priority, Recipe, RecipeId, RoomKindId};
use crate::base::{MAX_SIDE, Offset, Ratio, Rect, Tile};

/// The highest speed of a station or a colonist.
pub const MAX_SPEED: u64 = 1_000_000_000;

/// A piece of furniture or a machine: with a `stand` it needs a worker, and without one it runs alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StationKind {
    pub name: String,
    pub looks: Looks,
    /// Taken in turn. One that satisfies a need requires a `stand`.
    pub recipes: Vec<RecipeId>,
    /// Width and height, each from 1 to [`MAX_SIDE`].
    pub size: (u16, u16),
    /// Like `slots`, at most [`MAX_SIDE`] from the body's top left tile.
    pub stand: Option<Offset>,
    pub slots: BTreeMap<ItemKindId, Offset>,
    pub priority: Priority,
    /// The kinds of room that it may be built in; `None` for any.
    pub rooms: Option<Vec<RoomKindId>>,
    /// Only the caps that the designer wrote: the others are what one cycle can need or yield.
    pub input_cap: BTreeMap<ItemKindId, u32>,
    pub output_cap: BTreeMap<ItemKindId, u32>,
    pub input_total: Option<u32>,
    pub output_total: Option<u32>,
    /// More inputs, for every cycle of any recipe.
    #[serde(default)]
    pub upkeep: Vec<Amount>,
    /// Above 0. It divides the time of every recipe.
    #[serde(default = "Ratio::one")]
    pub speed: Ratio,
    /// What it takes to build one by command.
    #[serde(default)]
    pub price: Price,
}

/// The tiles of one station. Those that fall off the top or left wrap round to tiles that no map has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub body: Rect,
    pub stand: Option<Tile>,
    pub slots: SmallVec<[(ItemKindId, Tile); 2]>,
}

impl StationKind {
    /// Where it would lie after `turn` quarter turns clockwise, with the body's top left tile on `at`.
    pub fn footprint(&self, at: Tile, turn: u8) -> Footprint {
        let turned = |offset: Offset| {
            let (mut offset, (mut width, mut height)) = (offset, self.size);
            for _ in 0..turn % 4 {
                offset = Offset::new(height as i16 - 1 - offset.y, offset.x);
                (width, height) = (height, width);
            }
            at.shifted(offset)
        };
        let (width, height) = if turn.is_multiple_of(2) { self.size } else { (self.size.1, self.size.0) };
        let far_corner = Tile::new(at.x.saturating_add(width - 1), at.y.saturating_add(height - 1));
        Footprint {
            body: Rect { min: at, max: far_corner },
            stand: self.stand.map(turned),
            slots: self.slots.iter().map(|(&item, &offset)| (item, turned(offset))).collect(),
        }
    }

    /// All that a cycle of this recipe takes here, on average. An item may come twice.
    pub fn inputs_of<'a>(&'a self, recipe: &'a Recipe) -> impl Iterator<Item = &'a Amount> + Clone {
        recipe.inputs.iter().chain(&self.upkeep)
    }

    /// An item whose `input_cap` can't hold, since it comes in only under a tag that has more room; and that tag.
    pub fn cap_below_its_tag(&self, defs: &Defs) -> Option<(ItemKindId, ItemKindId)> {
        let asked = self.recipes.iter().flat_map(|&recipe| self.inputs_of(&defs.recipes[recipe]));
        let room = |it: &Amount| self.input_cap.get(&it.item).map_or(it.count.ceil(), |&cap| cap.into());
        let mut unnamed = self.input_cap.iter().filter(|&(&item, _)| asked.clone().all(|it| it.item != item));
        unnamed.find_map(|(&item, &cap)| {
            Some((item, asked.clone().find(|it| defs.covers(it.item, item) && room(it) > cap.into())?.item))
        })
    }

    pub(super) fn is_sound(&self, defs: &Defs) -> bool {
        let side = 1..=MAX_SIDE;
        let mut offsets = self.stand.iter().chain(self.slots.values());
        let mut items = self.slots.keys().chain(self.input_cap.keys()).chain(self.output_cap.keys());
        side.contains(&self.size.0)
            && side.contains(&self.size.1)
            && offsets.all(|offset| offset.x.unsigned_abs().max(offset.y.unsigned_abs()) <= MAX_SIDE)
            && items.all(|&item| defs.items.contains(item))
            && self.price.is_sound(defs)
            && defs.has_sound_amounts(&self.upkeep)
            && !self.speed.is_zero()
            && self.rooms.iter().flatten().all(|&kind| defs.room_kinds.contains(kind))
            && self.recipes.iter().all(|&recipe| {
                defs.recipes.contains(recipe)
                    && (self.stand.is_some() || defs.recipes[recipe].satisfies.is_none())
            })
    }
}

impl Default for StationKind {
    fn default() -> Self {
        Self {
            name: String::new(),
            looks: Looks::default(),
            recipes: Vec::new(),
            size: (1, 1),
            stand: None,
            slots: BTreeMap::new(),
            priority: 0,
            rooms: None,
            input_cap: BTreeMap::new(),
            output_cap: BTreeMap::new(),
            input_total: None,
            output_total: None,
            upkeep: Vec::new(),
            speed: Ratio::ONE,
            price: Price::default(),
        }
    }
}

impl Footprint {
    /// Body, stand and slots. A tile that is two of these comes twice.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        self.body.tiles().chain(self.stand).chain(self.slots.iter().map(|&(_, tile)| tile))
    }

    pub fn slot(&self, item: ItemKindId) -> Option<Tile> {
        self.slots.iter().find(|&&(slotted, _)| slotted == item).map(|&(_, tile)| tile)
    }
}

impl Default for Footprint {
    fn default() -> Self {
        StationKind::default().footprint(Tile::default(), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_turns_with_the_body() {
        let kind = StationKind { size: (3, 2), stand: Some(Offset::new(0, 2)), ..StationKind::default() };
        let corner_and_stand = |turn| {
            let footprint = kind.footprint(Tile::new(10, 10), turn);
            (footprint.body.max.into(), footprint.stand.unwrap().into())
        };
        assert_eq!(corner_and_stand(0), ((12, 11), (10, 12)));
        assert_eq!(corner_and_stand(1), ((11, 12), (9, 10)));
        assert_eq!(corner_and_stand(2), ((12, 11), (12, 9)));
        assert_eq!(corner_and_stand(3), ((11, 12), (12, 12)));
    }
}
