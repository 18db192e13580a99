//! The pieces that a player's cards and screens are made of.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Align2, Area, Button, Color32, Frame, Id, Label, Margin, Rect, Response, RichText, ScrollArea};
use egui::{Role, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use egui_material_icons::icons;

use super::COLUMN;
use super::survey::Survey;
use crate::defs::{Amount, Recipe};
use crate::gui::looks::{self, Look};
use crate::gui::plain;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{capitalised, grouped, icon_label, icon_text};

/// Cards one below another, in a corner of the map.
pub fn column(ui: &Ui, name: &str, map: Rect, corner: Align2, cards: impl FnOnce(&mut Ui)) {
    let space = map.shrink(8.0);
    let area = Area::new(Id::unique(("play", name))).pivot(corner).fixed_pos(corner.pos_in_rect(&space));
    area.constrain_to(map).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_width(COLUMN);
        ui.set_max_height(space.height());
        ScrollArea::vertical().max_height(space.height()).show(ui, cards);
    });
}

/// A card as wide as there is room for. An `edge` calls attention to it.
pub fn card(ui: &mut Ui, edge: Option<Color32>, contents: impl FnOnce(&mut Ui)) -> Response {
    let palette = palette(ui);
    let frame = Frame::new()
        .fill(edge.map_or(palette.raised, |edge| palette.panel.lerp_to_gamma(edge, 0.03)))
        .stroke(Stroke::new(1.5, edge.unwrap_or(palette.line)))
        .corner_radius(9)
        .inner_margin(Margin::symmetric(10, 8));
    let shown = frame.show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().interact_size.y = 18.0;
        contents(ui);
    });
    shown.response
}

/// The controls on it come first, and the card takes any other click.
pub fn clickable_card(
    ui: &mut Ui,
    salt: impl Hash + Debug,
    name: &str,
    edge: Option<Color32>,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let id = Id::unique(("play card", salt));
    let whole =
        ui.scope_builder(UiBuilder::new().id_salt(id).sense(Sense::click()), |ui| card(ui, edge, contents));
    // A scope has no bounds for a screen reader.
    ui.interact(whole.inner.rect, id, Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    whole.response
}

/// A screen over the dimmed map, which leaves the menus within reach.
pub fn screen<R>(ui: &Ui, name: &str, over: Rect, size: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().rect_filled(over, 0, palette(ui).sunken.gamma_multiply(0.7));
    ui.interact(over, Id::unique("backdrop"), Sense::click_and_drag());
    let size = size.min(over.size() - Vec2::splat(72.0));
    let area = Area::new(Id::unique(("play", name))).pivot(Align2::CENTER_CENTER).fixed_pos(over.center());
    let shown = area.fade_in(false).show(ui.ctx(), |ui| {
        let framed = Frame::window(ui.style()).inner_margin(22).show(ui, |ui| {
            ui.set_width(size.x);
            ui.set_max_height(size.y);
            ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
            ui.spacing_mut().button_padding = vec2(12.0, 5.0);
            contents(ui)
        });
        framed.inner
    });
    shown.inner
}

/// Returns whether it was clicked.
pub fn pause_notice(ui: &Ui, over: Rect) -> bool {
    let (palette, words) = (palette(ui), "Paused. Press Space to play");
    let text = icon_text(icons::ICON_PLAY_ARROW.codepoint, palette.raised, words, palette.raised);
    let button = Button::new(text).fill(palette.accent).corner_radius(14).min_size(vec2(0.0, 28.0));
    let area = Area::new(Id::unique("pause notice")).pivot(Align2::CENTER_TOP).fade_in(false);
    let shown = area.fixed_pos(over.center_top() + vec2(0.0, 10.0)).show(ui.ctx(), |ui| ui.add(button));
    shown.inner.accessible_name(words).on_hover_text("You can build and plan while paused").clicked()
}

pub fn strong(ui: &mut Ui, text: &str, size: f32) -> Response {
    ui.add(Label::new(RichText::new(text).font(bold(size)).color(palette(ui).strong)).wrap())
}

pub fn emblem(ui: &mut Ui, look: &Look, size: f32) {
    ui.label(RichText::new(look.icon).size(size).color(palette(ui).legible(look.color)));
}

/// The icon of a definition, and some text beside it.
pub fn chip(ui: &mut Ui, look: &Look, text: &str, color: Color32) -> Response {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let response = icon_label(ui, &look.icon.to_string(), look.color, text, color);
    ui.style_mut().wrap_mode = None;
    response
}

/// Each part of a price, in red with what there is of it if that is too little.
pub fn price(ui: &mut Ui, view: &View, survey: &Survey, items: &[Amount]) {
    let defs = view.world.defs();
    for amount in items {
        let (look, count) = (looks::of(&defs.items[amount.item]), amount.count.ceil());
        let (text, color) = match survey.stock_of(defs, amount.item) {
            held if held < count => (format!("{held} of {} {}", grouped(count), look.label), palette(ui).red),
            _ => (format!("{} {}", grouped(count), look.label), palette(ui).strong),
        };
        chip(ui, &look, &text, color);
    }
}

/// As in `2 Grain → 1 Bread`, or `1 Berry → satisfies hunger`.
pub fn formula(view: &View, recipe: &Recipe) -> String {
    let defs = view.world.defs();
    let amount = |it: &Amount| format!("{} {}", it.count, looks::label(&defs.items[it.item]));
    let takes: Vec<_> = recipe.inputs.iter().map(amount).collect();
    let need =
        recipe.satisfies.map(|need| format!("satisfies {}", looks::label(&defs.needs[need]).to_lowercase()));
    let gives = recipe.products().map(amount).chain(need).collect::<Vec<_>>().join(" + ");
    let time = plain::duration(view.world, recipe.ticks.ceil());
    match (takes.is_empty(), gives.is_empty()) {
        (true, true) => format!("{}, {time}", looks::label(recipe)),
        (true, false) => format!("{}, {time}", capitalised(&gives)),
        (false, true) => format!("Uses {}, {time}", takes.join(" + ")),
        (false, false) => format!("{} → {gives}, {time}", takes.join(" + ")),
    }
}
