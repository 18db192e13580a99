//! The strip above the map: what the colony has, and how its colonists are.

use egui::{Align2, FontId, RichText, Role, ScrollArea, Sense, Sides, Stroke, Ui, Vec2, WidgetInfo, vec2};
use egui_material_icons::icons;

use super::parts;
use super::survey::Survey;
use crate::base::{ColonistId, Id};
use crate::gui::map::scenery::INK;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{counted, grouped, icon_label};
use crate::gui::{looks, plain};
use crate::world::Colonist;

pub const HEIGHT: f32 = 30.0;
const MOST_FACES: usize = 12;
const MOST_STOCKS: usize = 60;

pub fn show(ui: &mut Ui, view: &mut View, survey: &Survey) {
    let (world, defs) = (view.world, view.world.defs());
    let stocks = |ui: &mut Ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (&item, &count) in survey.stocks.iter().take(MOST_STOCKS) {
                let (look, palette) = (looks::of(&defs.items[item]), palette(ui));
                parts::emblem(ui, &look, 20.0);
                let ink = if count == 0 { palette.weak } else { palette.strong };
                let figure = ui.label(RichText::new(grouped(count)).font(bold(14.0)).color(ink));
                let name = format!("{}: {}", look.label, grouped(count));
                figure.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
                ui.weak(&look.label);
                ui.add_space(12.0);
            }
        });
    };
    Sides::new().height(HEIGHT).shrink_left().show(ui, stocks, |ui| {
        let faces: Vec<_> = world.state().colonists.iter().take(MOST_FACES).collect();
        ui.spacing_mut().item_spacing.x = 3.0;
        faces.into_iter().rev().for_each(|(id, colonist)| face(ui, view, id, colonist));
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.add_space(6.0);
        let (count, palette) = (u64::from(world.colonist_count()), palette(ui));
        let idle = count.saturating_sub(world.state().jobs.len() as u64);
        icon_label(
            ui,
            icons::ICON_GROUP.codepoint,
            palette.text,
            &counted(count, "colonist"),
            palette.strong,
        )
        .on_hover_text(format!("{idle} with nothing to do"));
        for (need, def) in defs.needs.iter().filter(|&(need, _)| world.needing(need) > 0) {
            let (look, count) = (looks::of(def), world.needing(need));
            parts::chip(ui, &look, &format!("{} {count}", look.label), palette.amber)
                .on_hover_text(format!("{} with this need", counted(count.into(), "colonist")));
        }
    });
}

/// In its colour on the map, with its oldest need. The ring closes as that comes nearer to killing it.
fn face(ui: &mut Ui, view: &mut View, id: ColonistId, colonist: &Colonist) {
    let (palette, defs, name) = (palette(ui), view.world.defs(), view.name(id.into()));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let (painter, centre) = (ui.painter(), rect.center());
    let is_lit = [view.selected(), view.hovered()].contains(&Some(id.into()));
    let ring = if is_lit { Stroke::new(2.0, palette.strong) } else { Stroke::NONE };
    painter.circle(centre, 11.0, looks::color_of_number(id.index()), ring);
    painter.text(centre, Align2::CENTER_CENTER, name.chars().next().unwrap_or('?'), bold(12.0), INK);
    if let Some(unmet) = colonist.needs.iter().min_by_key(|it| (it.kills_at(defs).is_none(), it.since)) {
        let color = if colonist.is_slowed { palette.red } else { palette.amber };
        if let Some(end) = unmet.kills_at(defs) {
            let turn = (view.world.now() - unmet.since) as f32 / (end - unmet.since).max(1) as f32;
            let at = |step: u8| Vec2::angled((f32::from(step) / 24.0 * turn - 0.25) * std::f32::consts::TAU);
            painter.line((0..=24).map(|step| centre + 13.5 * at(step)).collect(), Stroke::new(2.0, color));
        }
        let (corner, icon) = (centre + vec2(8.0, 8.0), looks::of(&defs.needs[unmet.need]).icon);
        painter.circle_filled(corner, 7.0, palette.panel);
        painter.text(corner, Align2::CENTER_CENTER, icon, FontId::proportional(11.0), color);
    }
    if response.hovered() {
        view.hover(id.into());
    }
    if response.clicked() {
        view.select(Some(id.into()));
        view.focus(id.into());
    }
    response.on_hover_ui(|ui| {
        parts::strong(ui, &name, 12.5);
        if let Some(status) = plain::status(view, id.into()) {
            ui.label(status);
        }
    });
}
