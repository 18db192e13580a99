//! The small parts that panels are built from, so that all of them look alike.

use egui::text::{CCursorRange, LayoutJob};
use egui::{
    Align, Button, Color32, CursorIcon, FontId, Label, Layout, Margin, Rect, Response, RichText, Role,
};
use egui::{Sense, Stroke, TextEdit, TextFormat, Ui, WidgetInfo, vec2};
use egui_material_icons::MaterialIcon;

use super::looks::Look;
use super::selection::Thing;
use super::theme::{Badge, bold, palette};
use super::view::View;

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As in `1 tick` and `2 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A refusal without the quotes that set its names off in a terminal.
pub fn unquoted(reason: &str) -> String {
    reason.replace('`', "")
}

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

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    let text = RichText::new(title.to_uppercase()).font(bold(10.5)).extra_letter_spacing(0.6);
    ui.label(text.color(palette(ui).weak));
}

/// Puts the keys in a text field, so that what is typed next replaces its `text`.
pub fn offer_to_retype(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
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

pub fn dialog<R>(
    ui: &Ui,
    id: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::ModalResponse<R> {
    let frame = egui::Frame::window(ui.style()).inner_margin(20);
    egui::Modal::new(egui::Id::unique(id)).frame(frame).show(ui, |ui| {
        ui.set_width(width.min(ui.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        contents(ui)
    })
}

pub fn dialog_title(ui: &mut Ui, title: &str, help: &str) {
    ui.heading(RichText::new(title).color(palette(ui).strong));
    ui.weak(help);
    ui.add_space(2.0);
}

/// The last row of a dialog, from the right.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(6.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        buttons,
    )
    .inner
}
