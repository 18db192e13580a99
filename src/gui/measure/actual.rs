//! The page that sets what was planned beside what was made, and says where the difference went.

use std::sync::Arc;

use egui::{Color32, RichText, Sense, Ui, vec2};
use egui_extras::TableRow;
use egui_material_icons::icons;

use super::figures::{self, Heading, ROW_HEIGHT, figure, number_cell};
use super::surveyor::{Findings, Surveyor};
use super::{graph, plots};
use crate::analysis::actual::{Account, LOSSES, Occupation, Report, Totals};
use crate::defs::Defs;
use crate::gui::theme::{Palette, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, capitalised};
use crate::world::World;

#[derive(Default)]
pub struct Actual {
    findings: Findings<(), (Report, Arc<Defs>)>,
}

fn report((): (), samples: &[Arc<Totals>], world: &World) -> (Report, Arc<Defs>) {
    (Report::against_plan(samples, world), Arc::clone(world.defs()))
}

impl Actual {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, surveyor: &mut Surveyor) {
        let answer = surveyor.ask(ui, view, &mut self.findings, (), report);
        let found = answer.as_deref().and_then(|it| it.as_ref().ok());
        figures::page(ui, |ui| {
            let (shown, mut exports) = (found.map(|(report, _)| (report.from, report.to)), false);
            let export = |ui: &mut Ui| exports = figures::export_button(ui, "CSV", found.is_some());
            figures::toolbar(ui, |ui| surveyor.controls(ui, view, shown), export);
            let Some((report, defs)) = found else { return };
            if exports {
                figures::export_rows(view, "report.csv", report.rows(defs));
            }
            if report.from == report.to {
                return widgets::empty_state(
                    ui,
                    icons::ICON_TIMER,
                    "Let some time pass, and it is measured here.",
                );
            }
            colonists(ui, report);
            if report.stations.is_empty() {
                return widgets::empty_state(
                    ui,
                    icons::ICON_FACTORY,
                    "Place a station, and it is measured here.",
                );
            }
            // The two tables share the height, and each gives up what it doesn't need.
            let needed = (report.items.len() + 1) as f32 * ROW_HEIGHT;
            widgets::section(ui, "Stations, in cycles a day");
            let left = ui.available_height() - 34.0;
            ui.allocate_ui(vec2(ui.available_width(), (left - needed).max(left / 2.0)), |ui| {
                accounts(
                    ui,
                    ["Kind", "Working", "The share of their time that they worked"],
                    &report.stations,
                    defs,
                );
            });
            widgets::section(ui, "Items, made a day");
            let help = "Ticks from the start of work on its earliest ingredient until it was made";
            accounts(ui, ["Item", "Lead time", help], &report.items, defs);
        });
    }

    pub fn wait(&mut self) {
        self.findings.wait();
    }
}

fn colonists(ui: &mut Ui, report: &Report) {
    let palette = palette(ui);
    let color = |occupation| match occupation {
        Occupation::Working => palette.green,
        Occupation::Hauling => palette.violet,
        Occupation::Walking => palette.blue,
        Occupation::Needs => palette.amber,
        Occupation::Idle => palette.weak,
    };
    if report.colonists.iter().all(|&ticks| ticks == 0) {
        return;
    }
    widgets::section(ui, "Colonists' time");
    widgets::meter(ui, ui.available_width(), Occupation::ALL.map(|it| (report.share(it) as f32, color(it))));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        for it in Occupation::ALL {
            graph::key(
                ui,
                color(it),
                &format!("{} {:.0}%", capitalised(it.name()), 100.0 * report.share(it)),
            );
        }
    });
}

fn accounts(ui: &mut Ui, [subject, last, help]: [&str; 3], accounts: &[Account], defs: &Defs) {
    let palette = palette(ui);
    let mut headings = vec![
        Heading::text(subject, 116.0),
        Heading::number(
            "Planned",
            54.0,
            "With the most that the placed stations and colonists can make together",
        ),
        Heading::number("Actual", 50.0, "What was really done"),
        Heading::number(
            "Capacity",
            58.0,
            "If the stations never stopped. Actual and the losses add up to it",
        ),
        Heading {
            help: "The capacity, in its parts. The mark is the plan".into(),
            ..Heading::text("", 110.0)
        },
    ];
    headings.extend(LOSSES.map(|state| {
        let (name, width) = (state.name(), 16.0 + 5.6 * state.name().len() as f32);
        let heading = Heading::number(&capitalised(name), width, &format!("Lost while {name}"));
        Heading { color: Some(palette.state(state).color), ..heading }
    }));
    headings.push(Heading::number(
        "Other",
        42.0,
        "Luck, the workers' pace, and cycles cut by the span's ends",
    ));
    headings.push(Heading::number(last, 62.0, help));
    let decimals = Account::decimals(accounts);
    figures::table(ui, subject, &headings, accounts.len(), Sense::hover(), |row| {
        let account = &accounts[row.index()];
        cells(row, account, decimals, defs, palette)
    });
}

fn cells(mut row: TableRow, account: &Account, decimals: usize, defs: &Defs, palette: &Palette) {
    let rate =
        |rate: f64| RichText::new(if rate.is_nan() { figure(rate) } else { Account::shown(rate, decimals) });
    let loss = |lost: f64| if lost == 0.0 { RichText::new("·").color(palette.weak) } else { rate(lost) };
    row.col(|ui| _ = widgets::look_label(ui, &plots::look(account.subject, defs)));
    number_cell(&mut row, rate(account.planned));
    number_cell(&mut row, rate(account.actual).color(palette.strong));
    number_cell(&mut row, rate(account.capacity));
    row.col(|ui| bar(ui, account));
    account.lost.into_iter().for_each(|lost| number_cell(&mut row, loss(lost)));
    number_cell(&mut row, loss(account.other()).color(palette.weak));
    let last = match account.utilisation.is_finite() {
        true => format!("{:.0}%", 100.0 * account.utilisation),
        false => figure(account.lead_time),
    };
    number_cell(&mut row, last);
}

fn bar(ui: &mut Ui, account: &Account) {
    let palette = palette(ui);
    let share = |part: f64| (part / account.capacity.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32;
    let losses = LOSSES.map(|state| palette.state(state).color).into_iter().zip(account.lost);
    let worked: (Color32, _) = (palette.green, account.actual + account.other());
    ui.add_space(8.0);
    let parts = [worked].into_iter().chain(losses).map(|(color, part)| (share(part), color));
    let rect = widgets::meter(ui, ui.available_width() - 2.0, parts).rect;
    if account.planned.is_finite() {
        let x = egui::lerp(rect.x_range(), share(account.planned));
        ui.painter().vline(x, rect.y_range().expand(4.0), (2.0, palette.strong));
    }
}
