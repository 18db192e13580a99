//! The small parts that panels are built from, so that all of them look alike.

mod dialogs;
mod links;
mod words;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align, Button, Color32, FontId, IntoAtoms, Label, Layout, Margin, Rect, Response, RichText, Role,
};
use egui::{Sense, Stroke, TextEdit, TextFormat, Ui, WidgetInfo, vec2};
use egui_material_icons::{MaterialIcon, icons};

pub use self::dialogs::*;
pub use self::links::*;
pub use self::words::*;
use super::looks::Look;
use super::theme::{Badge, bold, palette};

/// The height of a row in a list.
pub const ROW: f32 = 22.0;

/// A coloured icon and its text, as one run of text.
pub fn icon_text(icon: &str, icon_color: Color32, text: &str, text_color: Color32) -> LayoutJob {
    let format = |size, color| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(FontId::proportional(size), color)
    };
    let mut job = LayoutJob::default();
    job.append(icon, 0.0, format(14.0, icon_color));
    job.append(text, if text.is_empty() { 0.0 } else { 4.0 }, format(12.5, text_color));
    job
}

/// Screen readers get the text without the icon.
pub fn icon_label(ui: &mut Ui, icon: &str, icon_color: Color32, text: &str, text_color: Color32) -> Response {
    let response = ui.label(icon_text(icon, palette(ui).legible(icon_color), text, text_color));
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

pub fn look_text(ui: &Ui, look: &Look) -> LayoutJob {
    icon_text(&look.icon.to_string(), palette(ui).legible(look.color), &look.label, palette(ui).text)
}

pub fn look_label(ui: &mut Ui, look: &Look) -> Response {
    icon_label(ui, &look.icon.to_string(), look.color, &look.label, palette(ui).text)
}

pub fn badge(ui: &mut Ui, badge: Badge) -> Response {
    icon_label(ui, badge.icon.codepoint, badge.color, badge.label, badge.color)
}

/// A button that is only an icon. `name` is what it is called; the caller adds the tooltip.
pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str, enabled: bool) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 0.0);
        let button = Button::new(RichText::new(icon.codepoint).size(17.0)).frame_when_inactive(false);
        ui.add_enabled(enabled, button.min_size(vec2(25.0, 22.0))).accessible_name(name)
    })
    .inner
}

/// An [`icon_button`] whose name is all that its tooltip need say. Returns whether it was clicked.
pub fn icon_action(ui: &mut Ui, icon: MaterialIcon, name: &str, enabled: bool) -> bool {
    icon_button(ui, icon, name, enabled).on_hover_text(name).clicked()
}

/// Takes `what` off a list. Returns whether it was clicked.
pub fn remove_button(ui: &mut Ui, what: &str) -> bool {
    icon_action(ui, icons::ICON_CLOSE, &format!("Remove {what}"), true)
}

/// Ends a list that it adds to.
pub fn add_button(ui: &mut Ui, name: &str) -> Response {
    let accent = palette(ui).accent;
    let button = Button::new(icon_text(icons::ICON_ADD.codepoint, accent, name, accent));
    ui.add(button.frame_when_inactive(false)).accessible_name(name)
}

/// One row of a list. An [`egui::Atom::grow`] among its `contents` says where the spare room goes.
pub fn list_row<'a>(ui: &mut Ui, is_selected: bool, contents: impl IntoAtoms<'a>) -> Response {
    ui.add_sized([ui.available_width(), ROW], Button::selectable(is_selected, contents).truncate())
}

/// A few choices side by side, in this order whichever way the layout runs.
pub fn segments<T: PartialEq, const N: usize>(ui: &mut Ui, value: &mut T, mut choices: [(T, &str); N]) {
    if ui.layout().prefer_right_to_left() {
        choices.reverse();
    }
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let row = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let buttons = choices.map(|(choice, name)| ui.selectable_value(value, choice, name).rect);
        buttons.into_iter().fold(Rect::NOTHING, Rect::union)
    });
    ui.painter().set(backdrop, egui::Shape::rect_filled(row.inner, 5, palette(ui).sunken));
}

/// One of a row of tabs, named as its variant is.
pub fn tab<T: PartialEq + std::fmt::Debug>(ui: &mut Ui, current: &mut T, tab: T) -> Response {
    let palette = palette(ui);
    let text =
        RichText::new(format!("{tab:?}")).color(if tab == *current { palette.strong } else { palette.weak });
    let response = ui.add(Button::new(text).frame_when_inactive(false).min_size(vec2(0.0, 26.0)));
    if tab == *current {
        let underline = response.rect.shrink2(vec2(4.0, 0.0));
        ui.painter().hline(underline.x_range(), underline.bottom() + 2.0, Stroke::new(2.0, palette.accent));
    }
    if response.clicked() {
        *current = tab;
    }
    response
}

/// The button that a dialog or a page is there for.
pub fn primary_button(ui: &mut Ui, text: &str, enabled: bool) -> Response {
    let palette = palette(ui);
    ui.add_enabled(
        enabled,
        Button::new(RichText::new(text).font(bold(12.5)).color(palette.raised)).fill(palette.accent),
    )
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    eyebrow(ui, title, palette(ui).weak);
}

/// A small heading in capitals.
pub fn eyebrow(ui: &mut Ui, text: &str, color: Color32) {
    ui.label(RichText::new(text.to_uppercase()).font(bold(10.5)).extra_letter_spacing(0.6).color(color));
}

/// Puts the keys in a text field, so that what is typed next replaces its `text`.
pub fn offer_to_retype(field: &Response, text: &str) {
    offer_to_retype_part(field, 0..text.chars().count());
}

pub fn offer_to_retype_part(field: &Response, letters: std::ops::Range<usize>) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(letters.start), CCursor::new(letters.end))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// One line of a form: a name, and its value in a column of values.
pub fn field<R>(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(88.0, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(88.0, 22.0));
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        });
        ui.horizontal_wrapped(value).inner
    })
    .inner
}

/// A box in a wash of one colour, as wide as there is room for.
pub fn callout<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new()
        .fill(palette(ui).wash(color))
        .corner_radius(7)
        .inner_margin(Margin::symmetric(10, 8));
    frame
        .show(ui, |ui| {
            ui.take_available_width();
            // The usual grey of a button is lost on a wash.
            ui.visuals_mut().widgets.inactive.weak_bg_fill = palette(ui).panel;
            contents(ui)
        })
        .inner
}

/// A thin bar of parts side by side, each a share of the whole from 0 to 1.
pub fn meter(ui: &mut Ui, width: f32, parts: impl IntoIterator<Item = (f32, Color32)>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(0.0), 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, palette(ui).control);
    let mut left = rect.left();
    for (share, color) in parts {
        let right = (left + share * rect.width()).min(rect.right());
        let color = if palette(ui).dark { color } else { color.lerp_to_gamma(Color32::WHITE, 0.22) };
        let part = Rect::from_x_y_ranges(left..=right, rect.y_range());
        ui.painter().with_clip_rect(part).rect_filled(rect, 3, color);
        left = right;
    }
    response
}

/// A key, drawn as on a keyboard.
pub fn keycap(ui: &mut Ui, key: &str) {
    let palette = palette(ui);
    let frame =
        egui::Frame::new().fill(palette.control).stroke(Stroke::new(1.0, palette.line)).corner_radius(4);
    frame.inner_margin(Margin::symmetric(5, 1)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(key).size(11.0).color(palette.strong)).extend());
    });
}

/// Fills a panel that has nothing to show with why, and what to do about it.
pub fn empty_state(ui: &mut Ui, icon: MaterialIcon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 34.0).max(4.0));
        ui.label(RichText::new(icon.codepoint).size(28.0).color(palette(ui).weak.gamma_multiply(0.6)));
        ui.weak(text);
    });
}
