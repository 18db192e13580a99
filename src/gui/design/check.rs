//! The Check page: the faults of the world as it stands, each linked to what it concerns.

use egui::{Button, Label, RichText, ScrollArea, Sense, Sides, Ui, UiBuilder, vec2};
use egui_material_icons::icons;

use crate::gui::document::Document;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::why::{Background, thing_of};
use crate::gui::widgets::{self, capitalised, counted, unquoted};
use crate::scenario::{self, Finding};

const ROW_HEIGHT: f32 = 70.0;
const LINKS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Check {
    findings: Background<(), Vec<Finding>>,
}

impl Check {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, document: &Document) {
        let opened = document.as_opened();
        self.findings.follow(ui, view, (), |world, _| scenario::check(&world, &opened().basis));
        let Some(findings) = self.findings.get(&()) else {
            return widgets::empty_state(ui, icons::ICON_HOURGLASS_EMPTY, "Checking…");
        };
        if findings.is_empty() {
            return widgets::empty_state(ui, icons::ICON_CHECK_CIRCLE, "No faults found in this design.");
        }
        egui::Frame::new().inner_margin(12).show(ui, |ui| {
            ui.weak(format!("{}, found without running.", counted(findings.len() as u64, "fault")));
            ui.add_space(2.0);
            ui.spacing_mut().item_spacing.y = 6.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                findings.len(),
                |ui, shown| {
                    findings[shown].iter().for_each(|finding| row(ui, view, finding));
                },
            );
        });
    }

    pub fn wait(&mut self) {
        self.findings.wait();
    }
}

fn row(ui: &mut Ui, view: &mut View, Finding { fault, report }: &Finding) {
    let (palette, code) = (palette(ui), fault.code.name());
    // What the script has yet to place can't be shown.
    let things: Vec<_> =
        fault.things.iter().filter_map(|&it| thing_of(it)).filter(|&it| view.shows(it)).collect();
    let (rect, card) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let card = card.accessible_name(format!("Fault: {code} {}", fault.subject));
    let is_lit = card.hovered() || view.selected().is_some_and(|thing| things.contains(&thing));
    ui.painter().rect_filled(rect, 7, palette.control.gamma_multiply(if is_lit { 0.9 } else { 0.45 }));

    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 7.0))));
    ui.style_mut().interaction.selectable_labels = false;
    ui.spacing_mut().item_spacing.y = 2.0;
    let heading = |ui: &mut Ui| {
        widgets::icon_label(ui, icons::ICON_ERROR.codepoint, palette.red, code, palette.red);
        // A bare id would only repeat its link.
        if things.first().is_none_or(|thing| thing.to_string() != fault.subject) {
            ui.label(RichText::new(&fault.subject).font(bold(12.5)).color(palette.strong));
        }
        ui.add_space(6.0);
        things.iter().take(LINKS_SHOWN).for_each(|&thing| _ = widgets::titled_link(ui, view, thing));
        if things.len() > LINKS_SHOWN {
            ui.weak(format!("+{}", things.len() - LINKS_SHOWN));
        }
    };
    Sides::new().height(20.0).shrink_left().truncate().show(ui, heading, |ui| place(ui, report));
    let sentence = unquoted(&fault.text);
    let starts_with_name = sentence.starts_with(&fault.subject);
    ui.add(Label::new(if starts_with_name { sentence } else { capitalised(&sentence) } + ".").wrap());
    if let Some(&first) = things.first() {
        widgets::stand_for(&card, view, first);
    }
}

fn place(ui: &mut Ui, report: &scenario::Error) {
    let Some((path, line)) = report.file().zip(report.line()) else { return };
    let name = std::path::Path::new(path).file_name().unwrap_or_default().display();
    let button =
        ui.add(Button::new(RichText::new(format!("{name}:{line}")).weak()).frame_when_inactive(false));
    let button = button.on_hover_ui(|ui| {
        ui.add(Label::new(RichText::new(report.to_string()).monospace()).extend());
        ui.weak("Click to copy its path and line.");
    });
    if button.clicked() {
        ui.ctx().copy_text(format!("{path}:{line}"));
    }
}
