//! Widgets that stand for a thing of the world, and so share its selection and its hovering.

use egui::{Color32, CursorIcon, Label, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;

/// Makes a widget stand for a thing: hovering lights it, a click selects it, and a double click shows it on the map.
pub fn stand_for(response: &Response, view: &mut View, thing: Thing) {
    if response.hovered() {
        view.selection.hover_unless_taken(thing);
    }
    if response.clicked() {
        view.select(Some(thing));
    }
    if response.double_clicked() {
        view.focus(thing);
    }
}

pub fn link(ui: &mut Ui, view: &mut View, thing: Thing, text: &str) -> Response {
    let palette = palette(ui);
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let response = ui.add(Label::new(RichText::new(text).color(palette.accent)).sense(Sense::click()));
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, text));
    if view.hovered() == Some(thing) || response.has_focus() {
        let lit = egui::Shape::rect_filled(
            response.rect.expand2(vec2(3.0, 1.0)),
            4,
            ui.visuals().selection.bg_fill,
        );
        ui.painter().set(backdrop, lit);
    }
    stand_for(&response, view, thing);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn titled_link(ui: &mut Ui, view: &mut View, thing: Thing) -> Response {
    link(ui, view, thing, &view.title(thing))
}

/// Text in which every id is a link.
pub fn prose(ui: &mut Ui, view: &mut View, text: &str, color: Color32) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut rest = text;
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric());
    while let Some((id, thing)) = words(rest).find_map(|word| Some((word, word.parse::<Thing>().ok()?))) {
        let (before, after) = rest.split_once(id).unwrap_or_default();
        if !before.is_empty() {
            ui.colored_label(color, before);
        }
        link(ui, view, thing, id);
        rest = after;
    }
    if !rest.is_empty() {
        ui.colored_label(color, rest);
    }
}

/// [`prose`] that wraps.
pub fn paragraph(ui: &mut Ui, view: &mut View, text: &str, color: Color32) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal_wrapped(|ui| prose(ui, view, text, color));
    });
}
