//! Definitions, as a file would write them.

use super::{game, unless};
use crate::base::{Catalog, Id, Ratio};
use crate::defs::{Amount, Clock, Defs, ItemKind, ItemKindId, Looks, Named, Recipe, StationKind};
use crate::scenario::format::{self, File, Names, Number};

/// A file with only the definitions and the clock filled in.
pub fn describe(defs: &Defs) -> File {
    let usual = Clock::default();
    File {
        clock: format::Clock {
            ticks_per_day: unless(defs.clock.ticks_per_day, usual.ticks_per_day),
            start_hour: unless(defs.clock.start_hour, usual.start_hour),
            ticks_per_second: unless(defs.clock.ticks_per_second, usual.ticks_per_second),
        },
        items: defs.goods().map(|(_, it)| (it.name.clone(), item(it, defs))).collect(),
        needs: section(&defs.needs, |need| format::Need {
            hours: need.hours.iter().copied().map(Number).collect(),
            slows_after: need.slows_after,
            fatal_after: need.fatal_after,
            ..looks(&need.looks).into()
        }),
        recipes: section(&defs.recipes, |it| recipe(it, defs)),
        stations: section(&defs.stations, |it| station(it, defs)),
        room_kinds: section(&defs.room_kinds, |kind| looks(&kind.looks)),
        perks: section(&defs.perks, |it| game::perk(it, defs)),
        game: game::rules(defs),
        ..File::default()
    }
}

pub fn name<I: Id>(catalog: &Catalog<I, impl Named>, id: I) -> String {
    catalog[id].name().to_owned()
}

pub fn names<I: Id>(catalog: &Catalog<I, impl Named>, ids: impl IntoIterator<Item = I>) -> Vec<String> {
    ids.into_iter().map(|id| name(catalog, id)).collect()
}

fn section<I: Id, T: Named, U>(catalog: &Catalog<I, T>, describe: impl Fn(&T) -> U) -> Names<U> {
    catalog.values().map(|it| (it.name().to_owned(), describe(it))).collect()
}

pub fn looks(Looks { label, icon, color }: &Looks) -> format::Looks {
    let color = color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    format::Looks { label: label.clone(), icon: icon.clone(), color }
}

fn item(kind: &ItemKind, defs: &Defs) -> format::Item {
    format::Item {
        tags: names(&defs.items, kind.tags.iter().copied()),
        pooled: unless(kind.pooled, false),
        cap: kind.cap.map(Number::from),
        ..looks(&kind.looks).into()
    }
}

pub fn amounts(amounts: &[Amount], defs: &Defs) -> Names<Number> {
    amounts.iter().map(|it| (name(&defs.items, it.item), Number(it.count))).collect()
}

fn recipe(recipe: &Recipe, defs: &Defs) -> format::Recipe {
    let per_cent = |it: &Amount| (name(&defs.items, it.item), Number(it.count * 100.into()));
    format::Recipe {
        ticks: Some(Number(recipe.ticks)),
        jitter: unless(recipe.jitter, Ratio::ZERO).map(Number),
        inputs: amounts(&recipe.inputs, defs),
        outputs: amounts(&recipe.outputs, defs),
        chances: recipe.chances.iter().map(per_cent).collect(),
        satisfies: recipe.satisfies.map(|need| name(&defs.needs, need)),
        ..looks(&recipe.looks).into()
    }
}

fn station(kind: &StationKind, defs: &Defs) -> format::Station {
    format::Station {
        recipes: names(&defs.recipes, kind.recipes.iter().copied()),
        size: unless(kind.size, (1, 1)),
        stand: kind.stand,
        slots: by_item(&kind.slots, defs),
        priority: unless(kind.priority, 0),
        rooms: kind.rooms.clone().map(|kinds| names(&defs.room_kinds, kinds)),
        input_cap: by_item(&kind.input_cap, defs),
        output_cap: by_item(&kind.output_cap, defs),
        input_total: kind.input_total,
        output_total: kind.output_total,
        cost: amounts(&kind.price.items, defs),
        build_ticks: game::ticks(kind.price.ticks),
        upkeep: amounts(&kind.upkeep, defs),
        speed: unless(kind.speed, Ratio::ONE).map(Number),
        ..looks(&kind.looks).into()
    }
}

fn by_item<T: Copy>(map: &std::collections::BTreeMap<ItemKindId, T>, defs: &Defs) -> Names<T> {
    map.iter().map(|(&item, &value)| (name(&defs.items, item), value)).collect()
}
