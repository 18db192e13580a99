//! A plan, as sentences and two tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Button, Response, RichText, Sense, Ui, vec2};
use egui_extras::TableRow;
use egui_material_icons::{MaterialIcon, icons};

use super::Form;
use crate::analysis::chain::placed;
use crate::analysis::rates::{Balance, Impossible, Line, Plan, Request, figure};
use crate::base::StationId;
use crate::defs::{Defs, ItemKindId, RecipeId, StationKind};
use crate::gui::design::{choose, is_among, select_next};
use crate::gui::looks::{self, Look};
use crate::gui::measure::figures::{self, Heading, ROW_HEIGHT, number_cell};
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::world::World;

pub struct Answer {
    pub request: Request,
    plan: Result<Plan, Impossible>,
    remarks: Vec<String>,
    /// Most stations first, each with whether another kind could run it.
    lines: Vec<(Line, Look, bool)>,
    /// What comes in or goes out first, then what most is made of.
    items: Vec<(ItemKindId, Look)>,
}

/// What there is now.
pub struct Placed {
    stations: BTreeMap<RecipeId, Vec<StationId>>,
    /// The most that they make, a tick.
    items: BTreeMap<ItemKindId, Balance>,
}

impl Placed {
    pub fn new(world: &World, capacity: &Answer) -> Self {
        let items = capacity.plan.as_ref().map(|plan| plan.items.clone()).unwrap_or_default();
        Self { stations: placed(world), items }
    }
}

impl Answer {
    pub fn new(defs: &Arc<Defs>, plan: Result<Plan, Impossible>, request: Request) -> Self {
        let (mut lines, mut items, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
        if let Ok(plan) = &plan {
            let has_choice = |line: &Line| {
                let able =
                    |(id, kind): (_, &StationKind)| id != line.kind && kind.recipes.contains(&line.recipe);
                request.has_target() && defs.stations.iter().any(able)
            };
            lines.extend(
                plan.lines.iter().map(|it| (*it, looks::of(&defs.recipes[it.recipe]), has_choice(it))),
            );
            lines.sort_by(|a, b| b.0.stations.total_cmp(&a.0.stations));
            items.extend(plan.items.keys().map(|&item| (item, looks::of(&defs.items[item]))));
            items.sort_by(|a, b| plan.items[&b.0].made.total_cmp(&plan.items[&a.0].made));
            items.sort_by_key(|(item, _)| {
                let is_wanted = request.wants.iter().any(|(wanted, _)| wanted == item);
                (!is_wanted, plan.items[item].supply == 0.0, plan.items[item].surplus == 0.0)
            });
            remarks.extend(plan.remarks(defs).iter().map(|remark| widgets::unquoted(remark)));
        }
        Self { request, plan, remarks, lines, items }
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        view: &mut View,
        placed: Option<&Placed>,
        form: &mut Form,
        is_stale: bool,
    ) {
        let (palette, has_target) = (palette(ui), self.request.has_target());
        let plan = match &self.plan {
            Ok(plan) if !plan.lines.is_empty() || has_target => plan,
            Ok(_) => {
                let advice = "Nothing that is placed can run. Want an item, to see what it takes.";
                return widgets::empty_state(ui, icons::ICON_CALCULATE, advice);
            }
            Err(impossible) => return refusal(ui, view.world.defs(), impossible, form),
        };
        ui.horizontal(|ui| {
            let title =
                if has_target { "What it takes" } else { "The most that the placed stations can make" };
            ui.label(RichText::new(title).font(bold(14.0)).color(palette.strong));
            if is_stale {
                ui.spinner();
            }
        });
        self.remarks.iter().for_each(|remark| _ = ui.label(remark));

        widgets::section(ui, "Stations");
        let (left, needed) = (ui.available_height() - 34.0, (self.items.len() + 1) as f32 * ROW_HEIGHT);
        let mut headings = vec![
            Heading::text("Recipe", 130.0),
            Heading::text("Station", 130.0),
            Heading::number(if has_target { "Needed" } else { "Busy" }, 60.0, "Stations that never stop"),
            Heading::number(
                "Placed",
                56.0,
                "Stations that may run it now, some of which may have other recipes too",
            ),
        ];
        headings.extend(
            has_target.then(|| Heading::number("To add", 56.0, "Whole stations more than are placed")),
        );
        headings.push(Heading::text("", 28.0));
        ui.allocate_ui(vec2(ui.available_width(), (left - needed).max(left * 0.6)), |ui| {
            let row = |row: TableRow| self.line(row, view, placed, form);
            figures::table(ui, "planned stations", &headings, self.lines.len(), Sense::click(), row);
        });

        widgets::section(ui, &format!("Items {}", form.per.phrase()));
        let mut headings = vec![
            Heading::text("Item", 150.0),
            Heading::number("Made", 60.0, "By the recipes"),
            Heading::number("Used", 60.0, "By the recipes"),
            Heading::number("Supply", 60.0, "From outside"),
            Heading::number(if has_target { "Surplus" } else { "Output" }, 60.0, "Left over"),
        ];
        headings.extend(
            has_target
                .then(|| Heading::number("Capacity", 68.0, "The most that the placed stations can make")),
        );
        headings.push(Heading::text("", 28.0));
        let row = |row: TableRow| self.item(row, view.world.defs(), plan, placed, form);
        figures::table(ui, "planned items", &headings, self.items.len(), Sense::hover(), row);
    }

    fn line(&self, mut row: TableRow, view: &mut View, placed: Option<&Placed>, form: &mut Form) {
        let (defs, (line, look, has_choice)) = (view.world.defs(), &self.lines[row.index()]);
        let stations = placed.and_then(|it| it.stations.get(&line.recipe)).map_or(&[][..], Vec::as_slice);
        row.set_selected(is_among(view.selected(), stations));
        row.col(|ui| _ = widgets::look_label(ui, look));
        row.col(|ui| {
            let label = looks::label(&defs.stations[line.kind]);
            if !has_choice {
                ui.label(label);
                return;
            }
            ui.spacing_mut().button_padding.x = 0.0;
            let button = Button::new(label).right_text(icons::ICON_EXPAND_MORE.codepoint).truncate();
            let button = ui.push_id(line.recipe, |ui| ui.add(button.frame_when_inactive(false))).inner;
            let button = button
                .accessible_name(format!("Station for {}", look.label))
                .on_hover_text("Choose another kind");
            let able = || {
                defs.stations
                    .iter()
                    .filter(|(_, it)| it.recipes.contains(&line.recipe))
                    .map(|(id, _)| id)
                    .collect()
            };
            let chosen = choose::one_of(&button, defs, able, |kind| &defs.stations[kind]);
            form.terms.kinds.extend(chosen.map(|kind| (line.recipe, kind)));
        });
        number_cell(&mut row, RichText::new(figure(line.stations)).strong());
        number_cell(&mut row, quiet(stations.len() as f64));
        if self.request.has_target() {
            // Round-off must not turn 12 stations into 13.
            let whole = (line.stations * (1.0 - 1e-9)).ceil();
            number_cell(&mut row, quiet((whole - stations.len() as f64).max(0.0)));
        }
        row.col(|ui| {
            let button = row_button(ui, icons::ICON_CLOSE, &format!("Leave out {}", look.label));
            form.terms
                .without
                .extend(button.on_hover_text("Leave this recipe out").clicked().then_some(line.recipe));
        });
        select_next(&row.response(), view, stations);
    }

    fn item(&self, mut row: TableRow, defs: &Defs, plan: &Plan, placed: Option<&Placed>, form: &mut Form) {
        let ((item, look), ticks) = (&self.items[row.index()], form.per.ticks(&defs.clock));
        let Balance { made, used, supply, surplus } = plan.items[item];
        row.col(|ui| _ = widgets::look_label(ui, look));
        [made, used, supply, surplus].into_iter().for_each(|rate| number_cell(&mut row, quiet(rate * ticks)));
        if self.request.has_target() {
            number_cell(
                &mut row,
                quiet(placed.and_then(|it| it.items.get(item)).map_or(0.0, |it| it.made * ticks)),
            );
        }
        row.col(|ui| {
            if supply == 0.0 && used > 0.0 {
                let button = row_button(ui, icons::ICON_INPUT, &format!("Supply {}", look.label));
                form.terms
                    .supplied
                    .extend(button.on_hover_text("Take this item from outside").clicked().then_some(*item));
            }
        });
    }
}

/// Faint until it is hovered, since every row has one.
fn row_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    ui.visuals_mut().widgets.inactive.fg_stroke.color = palette(ui).weak.gamma_multiply(0.7);
    widgets::icon_button(ui, icon, name, true)
}

fn quiet(value: f64) -> RichText {
    if value == 0.0 { RichText::new("·").weak() } else { figure(value).into() }
}

fn refusal(ui: &mut Ui, defs: &Defs, impossible: &Impossible, form: &mut Form) {
    widgets::callout(ui, palette(ui).red, |ui| {
        ui.label(RichText::new("This can't be made").font(bold(14.0)).color(palette(ui).strong));
        ui.label(widgets::sentence(&impossible.text(defs)) + ".");
        if let Some(item) = impossible.missing() {
            let button = ui.button(format!("Supply {}", looks::label(&defs.items[item])));
            form.terms
                .supplied
                .extend(button.on_hover_text("Take it from outside").clicked().then_some(item));
        }
    });
}
