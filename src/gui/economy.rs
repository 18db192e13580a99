//! Exact numbers, recipes and pooled items, as the tables, the inspector and the map all put them.

use egui::Ui;

use super::looks;
use super::view::View;
use super::widgets::{self, grouped};
use crate::base::Ratio;
use crate::defs::{Amount, Defs, ItemKindId, Recipe};
use crate::world::{Share, Side, Station};

/// Exactly, unless that would be too long to take in.
pub fn number(ratio: Ratio) -> String {
    match (ratio.as_whole(), ratio.to_string()) {
        (Some(whole), _) => grouped(whole),
        (None, exact) if exact.len() <= 7 => exact,
        _ => crate::analysis::rates::figure(ratio.into()),
    }
}

/// As in `2 iron + 0.5 coal`.
pub fn amounts(defs: &Defs, amounts: &[Amount]) -> String {
    let terms = amounts.iter().map(|it| format!("{} {}", number(it.count), defs.items[it.item].name));
    terms.collect::<Vec<_>>().join(" + ")
}

/// As in `1 iron + 1 wood → 1 axe + 5% gem, 60 ± 10 ticks`.
pub fn formula(defs: &Defs, recipe: &Recipe) -> String {
    let chance = |it: &Amount| format!("{}% {}", number(it.count * 100.into()), defs.items[it.item].name);
    let need = recipe.satisfies.map(|need| format!("ends {}", defs.needs[need].name));
    let certain = (!recipe.outputs.is_empty()).then(|| amounts(defs, &recipe.outputs));
    let results: Vec<_> = certain.into_iter().chain(recipe.chances.iter().map(chance)).chain(need).collect();
    let sides = match (amounts(defs, &recipe.inputs), results.join(" + ")) {
        (inputs, results) if inputs.is_empty() && results.is_empty() => recipe.name.clone(),
        (inputs, results) if results.is_empty() => format!("uses {inputs}"),
        (inputs, results) if !inputs.is_empty() => format!("{inputs} → {results}"),
        (_, results) if recipe.products().next().is_some() => format!("makes {results}"),
        (_, need) => need,
    };
    let jitter =
        if recipe.jitter.is_zero() { String::new() } else { format!(" ± {}", number(recipe.jitter)) };
    let plural = if recipe.ticks == Ratio::ONE && jitter.is_empty() { "" } else { "s" };
    format!("{sides}, {}{jitter} tick{plural}", number(recipe.ticks))
}

/// What a station's present or next cycle takes from the stores, and gives to them.
pub fn shares(station: &Station) -> impl Iterator<Item = Share> {
    let running = station.cycle.as_ref().map(|cycle| station.caps.batch(cycle.recipe));
    let batch = running.or_else(|| station.batches_in_turn().next()).filter(|_| station.caps.uses_pools);
    batch.into_iter().flat_map(|batch| batch.takes.iter().chain(&batch.gives).copied())
}

/// As in `−3` or `+60`.
pub fn signed(share: Share) -> String {
    format!("{}{}", if share.side == Side::Take { "−" } else { "+" }, grouped(share.count))
}

/// As in `40/240`, or just the level of a store with no cap.
pub fn level(view: &View, item: ItemKindId) -> String {
    let cap = view.world.defs().items[item].cap.map(|cap| format!("/{}", grouped(cap)));
    grouped(view.world.pool(item).level) + &cap.unwrap_or_default()
}

/// How full a store is, from 0 to 1, if it has a cap.
pub fn fullness(view: &View, item: ItemKindId) -> Option<f32> {
    let cap = view.world.defs().items[item].cap?;
    Some((view.world.pool(item).level as f32 / cap.max(1) as f32).min(1.0))
}

/// A store's meter and level, from right to left.
pub fn gauge(ui: &mut Ui, view: &View, item: ItemKindId, width: f32) {
    if let Some(part) = fullness(view, item) {
        widgets::meter(ui, width, [(part, looks::of(&view.world.defs().items[item]).color)]);
    }
    ui.label(level(view, item));
}
