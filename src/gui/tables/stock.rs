//! The totals of each kind of item and each tag. Pooled items have no ids, so only this table has them.

use egui_material_icons::{MaterialIcon, icons};

use super::cell::Cell;
use super::sheet::{Column, Sheet};
use crate::defs::{ItemKind, ItemKindId};
use crate::gui::selection::Thing;
use crate::gui::view::View;
use crate::gui::{economy, facts, looks};
use crate::world::Pool;

pub struct Stock;

impl Sheet for Stock {
    type Row = ItemKindId;
    const NOUN: &'static str = "kind";
    const ICON: MaterialIcon = icons::ICON_INVENTORY_2;
    const WHEN_EMPTY: &'static str = "This scenario defines no items.";

    fn rows(view: &View) -> Vec<ItemKindId> {
        view.world.defs().items.iter().map(|(item, _)| item).collect()
    }

    fn columns(_: &View) -> Vec<Column<ItemKindId>> {
        let of_pool = |cell: fn(&View, ItemKindId, &Pool) -> Cell| {
            move |view: &View, item| {
                view.world.state().pools.get(&item).map(|pool| cell(view, item, pool)).into()
            }
        };
        vec![
            Column::new("Kind", 130.0, |view, item| Cell::Look(looks::of(&view.world.defs().items[item]))),
            Column::new("Tags", 190.0, |view, item| tags(view, &view.world.defs().items[item])),
            Column::numeric("Stock", 80.0, |view, item| Cell::count(facts::known_stock(view, item))),
            Column::numeric("Produced", 90.0, |view, item| Cell::count(view.world.flow_of(item).produced)),
            Column::numeric("Consumed", 90.0, |view, item| Cell::count(view.world.flow_of(item).consumed)),
            Column::numeric(
                "In store",
                100.0,
                of_pool(|view, item, _| Cell::Text(economy::level(view, item))),
            ),
            Column::numeric("In line", 70.0, of_pool(|_, _, pool| Cell::count(pool.takers.waiting.len()))),
        ]
    }

    fn thing(_: &View, _: ItemKindId) -> Option<Thing> {
        None
    }

    fn shows(_: &View, _: ItemKindId) -> bool {
        true
    }
}

fn tags(view: &View, kind: &ItemKind) -> Cell {
    let names =
        |ids: &[ItemKindId]| -> Vec<_> { ids.iter().map(|&id| &*view.world.defs().items[id].name).collect() };
    match kind.is_tag() {
        true => Cell::Faint(format!("any of {}", names(&kind.members).join(", "))),
        false => (!kind.tags.is_empty()).then(|| Cell::Text(names(&kind.tags).join(", "))).into(),
    }
}
