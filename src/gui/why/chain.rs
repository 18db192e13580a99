//! The chain in the inspector.

use egui::{Button, Color32, Rect, RichText, Stroke, Ui, pos2, vec2};
use egui_material_icons::icons;

use super::Reading;
use super::remedies::Remedies;
use super::told::{Answer, Line, Told};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, capitalised};

const RAIL_WIDTH: f32 = 16.0;
/// A longer chain shows its first few links and its last few.
const MOST_LINES: usize = 24;

pub fn show(
    ui: &mut Ui,
    view: &mut View,
    answer: Option<&Answer>,
    reading: &mut Reading,
    remedies: &Remedies,
) {
    let palette = palette(ui);
    let (chosen, open) = (answer.and_then(|it| reading.chosen(it)), answer.and_then(|it| reading.open(it)));
    let color =
        chosen.map_or(palette.weak, |told| if told.chain.passes { palette.amber } else { palette.red });
    // One line in every state, so that what is below holds still while waits come and go.
    let (icon, headline) = match chosen {
        None if answer.is_none() => (icons::ICON_MORE_HORIZ, ""),
        None => (icons::ICON_CHECK, "Nothing holds it up"),
        Some(told) if open.is_some() => (icons::ICON_EXPAND_MORE, &*told.headline),
        Some(told) => (icons::ICON_CHEVRON_RIGHT, &*told.headline),
    };
    let ink = if chosen.is_some() { palette.strong } else { palette.weak };
    let text = widgets::icon_text(icon.codepoint, color, &format!("Why?  {headline}"), ink);
    let header = Button::new(text).right_text("").fill(palette.wash(color)).stroke(Stroke::NONE).truncate();
    let header =
        ui.add(header.min_size(vec2(ui.available_width(), 26.0))).accessible_name(format!("Why? {headline}"));
    if header.on_hover_text("The chain from here to the root cause").clicked() {
        reading.is_open = Some(open.is_none());
    }
    let Some((answer, told)) = answer.zip(open) else { return };

    links(ui, view, told, color);
    remedies.show(ui, view, told);
    if answer.chains.len() > 1 {
        widgets::section(ui, "Other causes");
    }
    for (place, other) in answer.chains.iter().enumerate().filter(|(_, other)| !std::ptr::eq(*other, told)) {
        if ui.link(&other.headline).clicked() {
            reading.place = place;
        }
    }
    if !answer.passed_over.is_empty() {
        widgets::section(ui, "Work on offer");
    }
    answer.passed_over.iter().for_each(|line| _ = sentence(ui, view, line, palette.text, 0.0));
    ui.separator();
}

/// Beads on a rail, the last of them the root cause. A deadlock's rail closes into its loop.
fn links(ui: &mut Ui, view: &mut View, told: &Told, color: Color32) {
    let (palette, count) = (palette(ui), told.lines.len());
    let left_out = MOST_LINES / 2..count.saturating_sub(MOST_LINES / 2);
    let mut beads = Vec::new();
    for (place, line) in told.lines.iter().enumerate() {
        if place == left_out.start && !left_out.is_empty() {
            ui.weak(format!("      {} more", widgets::counted(left_out.len() as u64, "link")));
        }
        if !left_out.contains(&place) {
            let ink = if place + 1 == count { palette.strong } else { palette.text };
            let rect = sentence(ui, view, line, ink, RAIL_WIDTH);
            beads.push((place, pos2(rect.left() + 6.0, rect.top() + 8.0)));
        }
    }
    let (painter, last) = (ui.painter().clone(), beads[beads.len() - 1].1);
    painter.line_segment([beads[0].1, last], Stroke::new(1.5, palette.weak.gamma_multiply(0.5)));
    if let Some(place) = told.chain.loops_to {
        let back = beads.iter().find(|bead| bead.0 >= place).map_or(last, |bead| bead.1);
        let (out, stroke) = (vec2(-9.0, 0.0), Stroke::new(1.5, color));
        painter.line(vec![last, last + out, back + out, back, last], stroke);
        ui.horizontal(|ui| {
            ui.add_space(RAIL_WIDTH);
            ui.label(RichText::new(format!("and so back to {}", told.lines[place].title)).color(color));
        });
    }
    for (place, bead) in beads {
        let is_root = place >= told.chain.loops_to.unwrap_or(count - 1);
        painter.circle_filled(
            bead,
            if is_root { 4.0 } else { 2.5 },
            if is_root { color } else { palette.weak },
        );
    }
}

fn sentence(ui: &mut Ui, view: &mut View, line: &Line, ink: Color32, indent: f32) -> Rect {
    let row = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        ui.horizontal_top(|ui| {
            ui.add_space(indent);
            ui.horizontal_wrapped(|ui| {
                match line.thing {
                    Some(thing) => widgets::link(ui, view, thing, &capitalised(&line.title)),
                    None => ui.colored_label(ink, capitalised(&line.title)),
                };
                widgets::prose(ui, view, &format!(" {}", line.text), ink);
            });
        });
    });
    row.response.rect
}
