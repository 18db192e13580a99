//! The strip along the foot of the window, on which the whole run can be scrubbed.

use egui::{Align, Align2, Button, FontId, Layout, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};
use egui_material_icons::icons;

use super::marks::{Mark, Marks};
use super::replaying::progress_bar;
use super::scale::Scale;
use crate::base::Tick;
use crate::gui::actions::{Action, Actions};
use crate::gui::facts;
use crate::gui::simulation::{Errand, Simulation};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};

/// How near, in points, a mark has to be for the pointer to mean it.
const SNAP: f32 = 4.0;
const MOST_TOLD: usize = 5;

#[derive(Default)]
pub struct Timeline {
    marks: Marks,
}

impl Timeline {
    pub const HEIGHT: f32 = 30.0;

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, simulation: &Simulation, actions: &mut Actions) {
        ui.horizontal_centered(|ui| {
            branch_menu(ui, view);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                actions.extend(actions.icon_button(ui, Action::GoToEnd));
                actions.extend(actions.icon_button(ui, Action::GoToBeginning));
                self.track(ui, view, simulation);
            });
        });
    }

    pub fn wait(&mut self) {
        self.marks.wait();
    }

    fn track(&mut self, ui: &mut Ui, view: &mut View, simulation: &Simulation) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let (now, marks) = (simulation.destination(), &*self.marks.of(ui, view));
        response.widget_info(|| WidgetInfo::slider(true, now as f64, "Timeline"));
        let scale = Scale::of(view, rect.x_range().shrink(8.0));
        paint(ui, view, rect, scale, marks, now);

        let near = |x: f32| marks.iter().rev().filter(move |mark| (scale.x_of(mark.tick) - x).abs() <= SNAP);
        // A click is for the mark under it, and a drag for every tick.
        let pressed = response
            .interact_pointer_pos()
            .filter(|_| response.total_drag_delta().is_none_or(|it| it.x.abs() < SNAP));
        let mark = pressed.filter(|_| !response.drag_stopped()).and_then(|at| near(at.x).next());
        let wanted = mark.map(|mark| mark.tick).or(scale.pressed(&response, view));
        if let Some(tick) = wanted.filter(|&tick| tick != now) {
            view.seek(tick);
        }
        if let Some(at) = response.hover_pos() {
            let marks: Vec<_> = near(at.x).take(MOST_TOLD).collect();
            let tick = marks.first().map_or(scale.tick_at(at.x).min(view.frame.branch.end), |mark| mark.tick);
            explain(&response, view, tick, &marks);
        }

        if let Some(journey) = simulation.journey() {
            ui.request_repaint_after_secs(0.1);
            let place = egui::Area::new(egui::Id::unique("journey")).pivot(Align2::CENTER_BOTTOM);
            let card = |ui: &mut Ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| progress_bar(ui, &journey.progress))
            };
            if journey.is_long()
                && place.fixed_pos(rect.center_top() - vec2(0.0, 8.0)).show(ui, card).inner.inner
            {
                simulation.cancel_journeys();
            }
        }
    }
}

fn paint(ui: &Ui, view: &View, rect: Rect, scale: Scale, marks: &[Mark], now: Tick) {
    let (palette, painter, y) = (palette(ui), ui.painter(), rect.bottom() - 8.0);
    for (tick, day) in scale.days(view) {
        let (x, font) = (scale.x_of(tick), FontId::proportional(10.0));
        painter.vline(x, rect.top() + 2.0..=y, (1.0, palette.control));
        let label = pos2(x + 5.0, rect.top());
        let text = painter.layout_no_wrap(format!("Day {day}"), font, palette.weak);
        if label.x + text.size().x <= rect.right() {
            painter.galley(label, text, palette.weak);
        }
    }
    let recorded = palette.accent.lerp_to_gamma(palette.control, 0.65);
    for (last, color) in
        [(scale.end, palette.control), (view.frame.branch.end, recorded), (now, palette.accent)]
    {
        let bar = Rect::from_x_y_ranges(scale.x_of(scale.start)..=scale.x_of(last), y - 2.0..=y + 2.0);
        painter.rect_filled(bar, 2, color);
    }
    // One drag of a tool can be thousands of commands.
    let column = |mark: &Mark| scale.x_of(mark.tick) as i32;
    for mark in marks.chunk_by(|a, b| a.is_like(b) && column(a) == column(b)).filter_map(<[Mark]>::last) {
        mark.paint(painter, palette, pos2(scale.x_of(mark.tick), y));
    }
    let handle = Rect::from_center_size(pos2(scale.x_of(now), y), vec2(4.0, 14.0));
    painter.rect(handle, 2, palette.strong, (1.0, palette.panel), egui::StrokeKind::Outside);
}

fn explain(response: &Response, view: &View, tick: Tick, marks: &[&Mark]) {
    response.clone().on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.colored_label(palette(ui).strong, format!("Tick {} · {}", grouped(tick), facts::time(view, tick)));
        marks.iter().filter_map(|mark| mark.tell(view)).for_each(|text| _ = ui.label(text));
    });
}

fn branch_menu(ui: &mut Ui, view: &mut View) {
    let (palette, frame) = (palette(ui), view.frame);
    let name = widgets::icon_text(
        icons::ICON_FORK_RIGHT.codepoint,
        palette.violet,
        &frame.branch.id.to_string(),
        palette.text,
    );
    let button = Button::new(name).frame_when_inactive(false).min_size(vec2(92.0, 22.0));
    let (button, _) = egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        for branch in &frame.branches {
            if ui.selectable_label(branch.id == frame.branch.id, branch.id.to_string()).clicked() {
                view.errands.push(Errand::Go(branch.id, view.world.now()));
            }
        }
        ui.separator();
        if ui.button("New branch from here").clicked() {
            view.errands.push(Errand::Fork);
        }
    });
    button.accessible_name("Branch").on_hover_text("A command given in the past starts a new branch.");
}
