//! The Problems page, and the count over the map that leads to it.

use egui::{
    Align2, Area, Button, Id, Label, Rect, RichText, ScrollArea, Sense, Sides, Stroke, Ui, UiBuilder, vec2,
};
use egui_material_icons::icons;

use super::told::{Told, thing_of};
use crate::analysis::{Chronicle, Problem, Trouble, problems};
use crate::base::Tick;
use crate::gui::facts;
use crate::gui::selection::Thing;
use crate::gui::tables::Page;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, counted};
use crate::world::World;

const ROW_HEIGHT: f32 = 44.0;
const LINKS_SHOWN: usize = 5;
/// Clear of the buttons in the corner of the map.
const ALARM_INSET: f32 = 150.0;

pub struct Row {
    headline: String,
    detail: String,
    is_stuck: bool,
    affected: Vec<Thing>,
    /// As in `3 colonists, 4 stations`.
    toll: String,
    since: Tick,
}

pub fn survey(world: &World, chronicle: &Chronicle, reveal: bool) -> Vec<Row> {
    let row = |problem: Problem| {
        let told = problem.chain.clone().map(|chain| Told::of(world, chain, reveal));
        let secret = told.as_ref().filter(|told| told.is_secret).map(|told| told.headline.clone());
        let affected: Vec<_> = problem.affected.iter().copied().filter_map(thing_of).collect();
        let sorts = affected.chunk_by(|a, b| a.noun() == b.noun());
        let toll: Vec<_> =
            sorts.map(|sort| counted(sort.len() as u64, &sort[0].noun().to_lowercase())).collect();
        Row {
            headline: secret.unwrap_or_else(|| problem.text(world)),
            detail: told.as_ref().map(Told::summary).unwrap_or_default(),
            is_stuck: matches!(problem.trouble, Trouble::Stuck(_)),
            toll: toll.join(", "),
            affected,
            since: problem.since,
        }
    };
    problems(world, chronicle).into_iter().map(row).collect()
}

pub struct Problems;

impl Page for Problems {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let Some(rows) = view.findings.problems.clone() else { return };
        if rows.is_empty() {
            return widgets::empty_state(
                ui,
                icons::ICON_CHECK_CIRCLE,
                "No problems. Every wait will pass by itself.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            rows[visible].iter().for_each(|row| show_row(ui, view, row));
        });
    }
}

fn show_row(ui: &mut Ui, view: &mut View, row: &Row) {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let response = response.accessible_name(format!("Problem: {}", row.headline));
    if response.hovered() || view.selected().is_some_and(|thing| row.affected.contains(&thing)) {
        ui.painter().rect_filled(rect, 5, palette.control.gamma_multiply(0.6));
    }
    let (icon, color) =
        if row.is_stuck { (icons::ICON_ERROR, palette.red) } else { (icons::ICON_WARNING, palette.amber) };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 4.0))));
    ui.style_mut().interaction.selectable_labels = false;
    ui.spacing_mut().interact_size.y = 18.0;
    let since = format!("{}, since {}", row.toll, facts::time(view, row.since));
    let headline = |ui: &mut Ui| {
        ui.label(RichText::new(icon.codepoint).size(15.0).color(color));
        ui.label(RichText::new(&row.headline).font(bold(12.5)).color(palette.strong));
    };
    Sides::new().height(18.0).shrink_left().truncate().show(ui, headline, |ui| ui.weak(since));
    let detail = |ui: &mut Ui| {
        ui.add_space(15.0 + ui.spacing().item_spacing.x);
        ui.add(Label::new(&row.detail).truncate());
    };
    Sides::new().height(18.0).shrink_left().show(ui, detail, |ui| {
        if row.affected.len() > LINKS_SHOWN {
            ui.weak(format!("+{}", row.affected.len() - LINKS_SHOWN));
        }
        row.affected
            .iter()
            .take(LINKS_SHOWN)
            .rev()
            .for_each(|&it| _ = widgets::link(ui, view, it, &it.to_string()));
    });
    if let Some(&first) = row.affected.first() {
        widgets::stand_for(&response, view, first);
    }
}

/// Shows at the top of the map while anything is wrong. Returns whether it was clicked.
pub fn alarm(ui: &Ui, view: &mut View, map: Rect) -> bool {
    let Some(rows) = view.findings.problems.clone().filter(|rows| !rows.is_empty()) else { return false };
    let (palette, text) = (palette(ui), counted(rows.len() as u64, "problem"));
    let color = if rows.iter().any(|row| row.is_stuck) { palette.red } else { palette.amber };
    let label = widgets::icon_text(icons::ICON_WARNING.codepoint, palette.sunken, &text, palette.sunken);
    let button =
        Button::new(label).fill(color).stroke(Stroke::NONE).corner_radius(13).min_size(vec2(0.0, 26.0));
    let area = Area::new(Id::unique("problem count")).pivot(Align2::RIGHT_TOP).fade_in(false);
    let response =
        area.fixed_pos(map.right_top() + vec2(-ALARM_INSET, 10.0)).show(ui.ctx(), |ui| ui.add(button)).inner;
    let was_clicked = response.accessible_name(&text).on_hover_text(&rows[0].headline).clicked();
    if was_clicked {
        view.select(rows[0].affected.first().copied());
    }
    was_clicked
}
