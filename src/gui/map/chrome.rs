//! The controls beside and over the canvas.

use egui::{Align, Layout, Vec2, WidgetInfo, vec2};
use egui::{Align2, Area, Color32, FontId, Frame, Id, Margin, Rect, RichText, Role, ScrollArea, Sense, Ui};
use egui_material_icons::icons;

use super::mode::{About, Mode, Modes};
use super::overlay::{Legend, Overlay};
use super::tools::{Proposal, Verdict};
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, icon_label, keycap};
use crate::gui::{economy, looks};

pub const STRIP_WIDTH: f32 = 66.0;
const CARD_WIDTH: f32 = 196.0;
const INSET: f32 = 8.0;

pub fn tool_strip(ui: &mut Ui, modes: &mut Modes) {
    let height = (ui.available_height() / Mode::ALL.len() as f32 - 2.0).clamp(36.0, 50.0).floor();
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().show(ui, |ui| {
        for mode in Mode::ALL {
            if tool_button(ui, &mode.about(), mode != Mode::Select, modes.current() == mode, height) {
                modes.chosen = if modes.chosen == mode { Mode::Select } else { mode };
            }
        }
    });
}

/// `is_held` says whether its key must be kept down.
pub fn tool_button(ui: &mut Ui, about: &About, is_held: bool, is_current: bool, height: f32) -> bool {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, format!("{} tool", about.name)));
    let (fill, ink) = match (is_current, response.hovered() || response.has_focus()) {
        (true, _) => (ui.visuals().selection.bg_fill, palette.accent),
        (false, true) => (palette.control, palette.strong),
        (false, false) => (Color32::TRANSPARENT, palette.text),
    };
    let write = |at, anchor, text: &str, size, color| {
        ui.painter().text(at, anchor, text, FontId::proportional(size), color)
    };
    ui.painter().rect_filled(rect, 6, fill);
    write(rect.center() - vec2(0.0, 7.0), Align2::CENTER_CENTER, about.icon.codepoint, 19.0, ink);
    write(rect.center() + vec2(0.0, 10.0), Align2::CENTER_CENTER, about.name, 10.5, ink);
    if about.key != egui::Key::Escape {
        write(rect.right_top() + vec2(-7.0, 2.0), Align2::CENTER_TOP, about.key.name(), 9.5, palette.weak);
    }
    let tip = |ui: &mut Ui| {
        ui.label(about.purpose);
        ui.horizontal(|ui| {
            ui.weak(if is_held { "Hold" } else { "Press" });
            keycap(ui, about.key.name());
        });
    };
    response.on_hover_ui(tip).clicked()
}

/// Floats in a corner of the canvas.
pub fn card<R>(
    ui: &Ui,
    name: &str,
    canvas: Rect,
    corner: Align2,
    margin: i8,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let space = canvas.shrink(INSET);
    let area = Area::new(Id::unique(("map", name))).pivot(corner).fixed_pos(corner.pos_in_rect(&space));
    let frame = Frame::popup(ui.style()).inner_margin(Margin::same(margin)).shadow(egui::Shadow::NONE);
    let framed = |ui: &mut Ui| {
        // Leaves the bottom of the canvas to the line that says where the pointer is.
        ui.set_max_height((space.height() - 30.0).max(60.0));
        frame.show(ui, contents).inner
    };
    area.constrain_to(canvas).fade_in(false).show(ui.ctx(), framed).inner
}

fn heading(ui: &mut Ui, text: &str) {
    ui.set_width(CARD_WIDTH);
    ui.label(RichText::new(text).font(bold(12.5)).color(palette(ui).strong));
}

pub fn tool_card(ui: &mut Ui, about: &About, removing: &mut bool, settings: impl FnOnce(&mut Ui)) {
    heading(ui, about.name);
    ui.label(RichText::new(about.purpose).small().weak());
    if let Some(what) = about.removes {
        ui.horizontal(|ui| {
            ui.checkbox(removing, format!("Remove {what}")).on_hover_text("Or hold Shift");
            keycap(ui, "Shift");
        });
    }
    settings(ui);
}

pub fn overlay_choices(ui: &mut Ui, overlay: &mut Option<Overlay>) {
    ui.radio_value(overlay, None, "No overlay");
    for choice in Overlay::ALL {
        ui.radio_value(overlay, Some(choice), choice.name());
    }
}

pub fn legend(ui: &mut Ui, overlay: Overlay, legend: Legend) {
    ui.spacing_mut().interact_size.y = 14.0;
    heading(ui, overlay.name());
    ui.label(RichText::new(legend.note).small().weak());
    for (color, text) in legend.entries {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
            ui.painter().rect(swatch, 3, color, (1.0, palette(ui).weak), egui::StrokeKind::Inside);
            ui.small(text);
        });
    }
}

/// The levels of the first few pooled items, which have no place on the map.
pub fn stores(ui: &Ui, view: &View, canvas: Rect) {
    const MOST: usize = 3;
    /// On a lower map the card would hide too much.
    const LEAST_HEIGHT: f32 = 240.0;
    if view.world.state().pools.is_empty() || canvas.height() < LEAST_HEIGHT {
        return;
    }
    card(ui, "stores", canvas, Align2::CENTER_BOTTOM, 5, |ui| {
        ui.horizontal(|ui| {
            for &item in view.world.state().pools.keys().take(MOST) {
                widgets::look_label(ui, &looks::of(&view.world.defs().items[item]));
                // Wide enough for most numbers, so that the card holds still as they change.
                let width = if view.world.defs().items[item].cap.is_some() { 124.0 } else { 44.0 };
                ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::right_to_left(Align::Center), |ui| {
                    ui.set_min_width(width);
                    economy::gauge(ui, view, item, 60.0);
                });
            }
        });
    });
}

pub fn caption(ui: &mut Ui, view: &View, proposal: &Proposal) {
    let palette = palette(ui);
    let (icon, color) = match proposal.verdict {
        Verdict::Do(_) => (icons::ICON_CHECK_CIRCLE, palette.green),
        Verdict::Refuse => (icons::ICON_CANCEL, palette.red),
        Verdict::Inform => (icons::ICON_INFO, palette.weak),
    };
    icon_label(ui, icon.codepoint, color, &view.words(&proposal.caption), palette.strong);
}

/// Painted, and not a card, so that the pointer reaches the map through it.
pub fn status_line(ui: &Ui, canvas: Rect, text: String) {
    let palette = palette(ui);
    let galley = ui.painter().layout_no_wrap(text, FontId::proportional(11.5), palette.text);
    let rect = Align2::LEFT_BOTTOM
        .align_size_within_rect(galley.size(), canvas.shrink2(vec2(INSET + 7.0, INSET + 3.0)));
    ui.painter().rect_filled(rect.expand2(vec2(7.0, 3.0)), 5, palette.raised.gamma_multiply(0.9));
    ui.painter().galley(rect.min, galley, palette.text);
}
