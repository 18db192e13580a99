//! Controls that show a value of the world and answer with a new one. None keeps a copy that could go stale.

mod duties;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Button, DragValue, Popup, PopupCloseBehavior, Response, ScrollArea, Ui, vec2};
use egui_material_icons::icons;

pub use self::duties::{Duty, duty};
use super::view::View;
use super::{facts, looks, picker, widgets};
use crate::base::{ColonistId, Ratio};
use crate::defs::Priority;
use crate::scenario::format::Number;
use crate::world::{Filter, MAX_BELT_TICKS};

pub const ANY_PRIORITY: RangeInclusive<Priority> = Priority::MIN..=Priority::MAX;

/// A number to type, drag or nudge. A drag answers only when it ends, so that it is one command.
pub fn number<N: Numeric + Send + Sync>(
    ui: &mut Ui,
    name: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Option<N> {
    let id = ui.make_persistent_id(name);
    let mut draft = ui.data_mut(|data| data.get_temp(id)).unwrap_or(value);
    let nudge = |ui: &mut Ui, icon, verb: &str, by: f64| {
        let nudged = value.to_f64() + by;
        let is_allowed = (range.start().to_f64()..=range.end().to_f64()).contains(&nudged);
        widgets::icon_action(ui, icon, &format!("{verb} {}", name.to_lowercase()), is_allowed)
            .then(|| N::from_f64(nudged))
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let drag = DragValue::new(&mut draft).range(range.clone()).clamp_existing_to_range(false);
        let response =
            ui.add_sized([44.0, 22.0], drag.speed(0.1).update_while_editing(false)).accessible_name(name);
        let nudged =
            nudge(ui, icons::ICON_REMOVE, "Lower", -1.0).or(nudge(ui, icons::ICON_ADD, "Raise", 1.0));
        if response.dragged() {
            ui.data_mut(|data| _ = data.insert_temp(id, draft));
            return None;
        }
        ui.data_mut(|data| data.remove::<N>(id));
        nudged.or((draft != value).then_some(draft))
    })
    .inner
}

/// A belt's ticks a tile. Whole ones stay whole under a drag.
pub fn belt_ticks(ui: &mut Ui, name: &str, ticks: Ratio) -> Option<Ratio> {
    if let Some(whole) = ticks.as_whole() {
        return number(ui, name, whole, 1..=MAX_BELT_TICKS).map(Ratio::from);
    }
    let typed =
        number(ui, name, ticks.numerator() as f64 / ticks.denominator() as f64, 1.0..=MAX_BELT_TICKS as f64)?;
    Number::try_from(typed).ok().map(|Number(ticks)| ticks)
}

/// Opens on a click of `button`, and stays open while its controls are used.
pub fn popover<R>(button: &Response, contents: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let popup = Popup::from_toggle_button_response(button)
        .gap(3.0)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui)
    });
    shown.map(|shown| shown.inner)
}

/// A button that shows the present choice, as wide as there is room for.
pub fn dropdown(ui: &mut Ui, name: &str, choice: &str) -> Response {
    let button = Button::new(choice).right_text(icons::ICON_EXPAND_MORE.codepoint).truncate();
    ui.add(button.min_size(vec2(ui.available_size_before_wrap().x, 22.0))).accessible_name(name)
}

pub fn filter(ui: &mut Ui, view: &View, name: &str, filter: &Filter) -> Option<Filter> {
    let defs = view.world.defs();
    let button = dropdown(ui, name, &facts::filter(view, filter));
    popover(&button, |ui| {
        ui.set_width((button.rect.width() - 14.0).max(200.0));
        let mut all = *filter == Filter::All;
        let edited = ui.checkbox(&mut all, "Everything").changed().then(|| match all {
            true => Filter::All,
            false => Filter::Only([].into()),
        });
        ui.separator();
        let items: Vec<_> =
            defs.goods().filter(|(_, kind)| kind.is_carried()).map(|(item, _)| item).collect();
        let mut toggled = None;
        let row = |ui: &mut Ui, item| {
            let look = looks::of(&defs.items[item]);
            let text = widgets::look_text(ui, &look);
            ui.spacing_mut().interact_size.y = widgets::ROW;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if ui.checkbox(&mut filter.admits(item), text).accessible_name(look.label).changed() {
                toggled = Some(item);
            }
        };
        let entered = picker::list(ui, &button, defs, &items, |item| picker::words(&defs.items[item]), row);
        let admitted = |item| items.iter().copied().filter(|&id| filter.admits(id) != (id == item)).collect();
        entered.or(toggled).map(admitted).map(Filter::Only).or(edited)
    })?
}

/// Who may pass a door: names, ids and groups, or `None` for everyone.
pub fn permissions(ui: &mut Ui, view: &View, allowed: Option<&Vec<String>>) -> Option<Option<Vec<String>>> {
    let (state, mut edited) = (view.world.state(), None);
    if ui.radio(allowed.is_none(), "Everyone").clicked() && allowed.is_some() {
        edited = Some(None);
    }
    if ui.radio(allowed.is_some(), "Only those ticked").clicked() && allowed.is_none() {
        edited = Some(Some(Vec::new()));
    }
    let Some(allowed) = allowed else { return edited };

    // Names that are allowed but that nobody has yet stay listed, so that they can be unticked.
    let groups: BTreeSet<_> = state.colonists.values().flat_map(|colonist| &colonist.groups).collect();
    let names: BTreeSet<_> =
        state.colonists.values().filter_map(|colonist| colonist.name.as_ref()).chain(allowed).collect();
    let named: Vec<_> = groups.iter().chain(names.difference(&groups)).collect();
    let is_listed = |id: &ColonistId| allowed.iter().any(|name| name.parse() == Ok(*id));
    let nameless: Vec<_> = state
        .colonists
        .iter()
        .filter(|(id, row)| row.name.is_none() && !is_listed(id))
        .map(|(id, _)| id)
        .collect();
    ui.indent("choices", |ui| {
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            height,
            named.len() + nameless.len(),
            |ui, rows| {
                for row in rows {
                    let name = named
                        .get(row)
                        .map_or_else(|| nameless[row - named.len()].to_string(), |name| name.to_string());
                    let label = if row < groups.len() { format!("{name} (group)") } else { name.clone() };
                    let mut is_allowed = allowed.contains(&name);
                    if ui.checkbox(&mut is_allowed, label).changed() {
                        let others = allowed.iter().filter(|&other| *other != name).cloned();
                        edited = Some(Some(others.chain(is_allowed.then(|| name.clone())).collect()));
                    }
                }
            },
        );
    });
    edited
}

/// A priority that may override its kind's. The answer `Some(None)` goes back to the kind's.
pub fn priority(ui: &mut Ui, value: Priority, is_overridden: bool) -> Option<Option<Priority>> {
    ui.horizontal(|ui| {
        let edited = number(ui, "Priority", value, ANY_PRIORITY).map(Some);
        let undo = widgets::icon_button(ui, icons::ICON_UNDO, "Use the kind's priority", is_overridden);
        undo.on_hover_text("Use the priority of this kind of station").clicked().then_some(None).or(edited)
    })
    .inner
}
