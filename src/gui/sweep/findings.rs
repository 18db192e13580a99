//! A finished sweep: the choice of how to look at it, its table, and the way into each run.

use std::cell::Cell;
use std::sync::Arc;

use egui::{Align, Button, CursorIcon, Layout, Popup, Response, ScrollArea, Sense, Ui};
use egui_material_icons::icons;

use super::{heat, lines};
use crate::gui::document::Document;
use crate::gui::files::Request;
use crate::gui::measure::figures::{self, Heading, ROW_HEIGHT, figure};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets;
use crate::history::sweep::{Estimate, Results, Sweep};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Table,
    Lines,
    HeatMap,
}

pub struct Findings {
    sweep: Arc<Sweep>,
    pub results: Results,
    shape: Shape,
    pub measure: usize,
    /// The axis along the bottom of a drawing, and that of its lines or rows if there are two.
    pub across: usize,
    down: usize,
    /// A combination, which has the values at which the other axes are held.
    held: usize,
    /// The one whose run is open.
    pub opened: Option<usize>,
    /// What was right-clicked, which the pointer leaves on its way to the menu.
    menu_run: Cell<Option<usize>>,
}

impl Findings {
    pub fn new(results: Results, sweep: Sweep) -> Self {
        let shape = [Shape::Table, Shape::Lines, Shape::HeatMap][results.plan.axes.len().min(2)];
        Self {
            sweep: Arc::new(sweep),
            results,
            shape,
            measure: 0,
            across: 0,
            down: 1,
            held: 0,
            opened: None,
            menu_run: Cell::new(None),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, document: &Document) {
        let run =
            document.swept.as_ref().filter(|(sweep, _)| Arc::ptr_eq(sweep, &self.sweep)).map(|&(_, run)| run);
        self.opened = run.map(|run| run / self.results.plan.seeds);
        let shapes = [(Shape::Table, "Table"), (Shape::Lines, "Lines"), (Shape::HeatMap, "Heat map")];
        let can_draw = !self.results.plan.axes.is_empty();
        let shape = |ui: &mut Ui| {
            _ = ui.add_enabled_ui(can_draw, |ui| widgets::segments(ui, &mut self.shape, shapes))
        };
        figures::toolbar(ui, shape, |ui| {
            if figures::export_button(ui, "JSON", true) {
                view.export("sweep.json", format!("{}\n", self.results.json()));
            }
            if figures::export_button(ui, "CSV", true) {
                figures::export_rows(view, "sweep.csv", self.results.rows());
            }
        });
        if self.shape != Shape::Table {
            ui.horizontal_wrapped(|ui| self.choices(ui));
            ui.add_space(8.0);
        }
        match self.shape {
            Shape::Table => self.table(ui, view),
            Shape::Lines => lines::show(ui, view, self),
            Shape::HeatMap => heat::show(ui, view, self),
        }
    }

    /// The values along the bottom.
    pub fn columns(&self) -> &[String] {
        &self.results.plan.axes[self.across].values
    }

    /// The value of each line or row. With only one axis there is one, which is empty.
    pub fn rows(&self) -> &[String] {
        const ONLY: &[String] = &[String::new()];
        self.results.plan.axes.get(self.down).map_or(ONLY, |axis| &axis.values)
    }

    pub fn combination(&self, column: usize, row: usize) -> usize {
        let plan = &self.results.plan;
        let moved = plan.moved(self.held, self.across, column);
        if self.down < plan.axes.len() { plan.moved(moved, self.down, row) } else { moved }
    }

    pub fn estimate(&self, column: usize, row: usize) -> Estimate {
        self.results.estimates[self.combination(column, row)][self.measure]
    }

    /// Makes a widget stand for the run that is `pointed` at: a click opens it, and a menu has the other seeds.
    pub fn stand_for(&self, response: Response, view: &mut View, pointed: Option<usize>) {
        let Results { plan, readings, estimates } = &self.results;
        let caption = |run: usize| {
            format!("seed {} ({})", readings[run].seed, figure(readings[run].values[self.measure]))
        };
        if response.secondary_clicked() {
            self.menu_run.set(pointed);
        }
        let from_menu = self.menu_run.get().and_then(|run| {
            let first = run - run % plan.seeds;
            let seeds =
                |ui: &mut Ui| pick(ui, plan.seeds, |seed| format!("Open {}", caption(first + seed)), None);
            Some(first + Popup::context_menu(&response).show(seeds)?.inner?)
        });
        if let Some(run) = from_menu.or(pointed.filter(|_| response.clicked())) {
            view.request = Some(Request::OpenRun(Arc::clone(&self.sweep), run));
        }
        let Some(run) = pointed.filter(|_| !response.context_menu_opened()) else { return };
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            plan.settings(run / plan.seeds)
                .iter()
                .for_each(|it| _ = ui.label(format!("{} = {}", it.path, it.value)));
            ui.strong(format!(
                "{}: {}",
                plan.measures[self.measure],
                estimates[run / plan.seeds][self.measure]
            ));
            ui.weak(format!("Click to open {}. Right-click for the others.", caption(run)));
        });
    }

    fn choices(&mut self, ui: &mut Ui) {
        let plan = &self.results.plan;
        let paths = Vec::from_iter(plan.axes.iter().map(|axis| axis.path.clone()));
        self.measure = menu(ui, "Measure shown", &plan.measures, self.measure);
        ui.weak("across");
        let across = menu(ui, "Along the bottom", &paths, self.across);
        let down = match paths.len() {
            1 => self.down,
            _ => {
                ui.weak("by");
                menu(ui, "Lines or rows", &paths, self.down)
            }
        };
        (self.across, self.down) = if across == down { (self.down, self.across) } else { (across, down) };
        for (index, axis) in
            plan.axes.iter().enumerate().filter(|(it, _)| ![self.across, self.down].contains(it))
        {
            ui.weak(format!("at {}", axis.path));
            let place = menu(ui, &axis.path, &axis.values, plan.place(self.held, index));
            self.held = plan.moved(self.held, index, place);
        }
    }

    fn table(&self, ui: &mut Ui, view: &mut View) {
        let Results { plan, estimates, .. } = &self.results;
        let strong = palette(ui).strong;
        let width = |title: &str| (24.0 + 6.4 * title.chars().count() as f32).clamp(90.0, 220.0);
        let paths = plan.axes.iter().map(|it| Heading::text(&it.path, width(&it.path)));
        let measures = plan
            .measures
            .iter()
            .map(|it| Heading::number(it, width(it), &format!("The mean of {it}, and its 95% interval")));
        figures::table(
            ui,
            "sweep",
            &Vec::from_iter(paths.chain(measures)),
            estimates.len(),
            Sense::click(),
            |mut row| {
                let combination = row.index();
                row.set_selected(self.opened == Some(combination));
                let settings = plan.settings(combination);
                settings.iter().for_each(|it| _ = row.col(|ui| _ = ui.label(&it.value)));
                for estimate in &estimates[combination] {
                    figures::number_cell(&mut row, egui::RichText::new(estimate.to_string()).color(strong));
                }
                let response = row.response();
                let name = || {
                    format!("Open {}", Vec::from_iter(settings.iter().map(ToString::to_string)).join(", "))
                };
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name()));
                self.stand_for(response, view, Some(self.results.typical_run(combination, self.measure)));
            },
        );
    }
}

/// Returns the choice, which may be the same as before.
fn menu(ui: &mut Ui, name: &str, choices: &[String], current: usize) -> usize {
    let button = ui.add(Button::new(&choices[current]).right_text(icons::ICON_EXPAND_MORE.codepoint));
    let button = button.accessible_name(name).on_hover_text(name);
    let shown =
        Popup::menu(&button).show(|ui| pick(ui, choices.len(), |it| choices[it].clone(), Some(current)));
    shown.and_then(|shown| shown.inner).unwrap_or(current)
}

/// A list of any length. Returns the entry that was clicked.
fn pick(ui: &mut Ui, count: usize, text: impl Fn(usize) -> String, current: Option<usize>) -> Option<usize> {
    let list = ScrollArea::vertical().max_height(280.0).show_rows(ui, ROW_HEIGHT, count, |ui, entries| {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            entries.filter(|&entry| ui.selectable_label(current == Some(entry), text(entry)).clicked()).max()
        })
    });
    list.inner.inner
}
