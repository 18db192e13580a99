//! The page that lists what stops the run.

use egui::{Button, RichText, ScrollArea, Ui};
use egui_material_icons::icons;

use super::formula::{self, Formula};
use crate::analysis::Expr;
use crate::gui::simulation::Errand;
use crate::gui::tables::Page;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets;
use crate::history::Breakpoint;

pub struct Breakpoints {
    formula: Formula,
    /// Each with whether it is on. The one for invariants is always listed.
    list: Vec<(Breakpoint, bool)>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self { formula: Formula::default(), list: vec![(Breakpoint::Fault, false)] }
    }
}

impl Page for Breakpoints {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let before = self.list.clone();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_space(4.0);
        let entered = ui.horizontal(|ui| {
            self.formula.show(ui, view, "Breakpoint", "idle > 2 and hour >= 6", "Stop when true")
        });
        self.add(entered.inner.map(Breakpoint::When));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.list
                .retain_mut(|(breakpoint, is_on)| ui.horizontal(|ui| row(ui, view, breakpoint, is_on)).inner);
            self.offer_selection(ui, view);
        });
        if self.list != before {
            let on = self.list.iter().filter(|(_, is_on)| *is_on).map(|(breakpoint, _)| breakpoint.clone());
            view.errands.push(Errand::SetBreakpoints(on.collect()));
        }
    }
}

impl Breakpoints {
    fn add(&mut self, new: Option<Breakpoint>) {
        self.list.retain(|(old, _)| Some(old) != new.as_ref());
        self.list.extend(new.map(|breakpoint| (breakpoint, true)));
    }

    fn offer_selection(&mut self, ui: &mut Ui, view: &View) {
        let Some(actor) = super::selected_actor(view) else {
            ui.weak("Select a job, colonist or station to stop when its phase or state changes.");
            return;
        };
        let breakpoint = Breakpoint::Change(actor);
        let is_new = self.list.iter().all(|(old, _)| *old != breakpoint);
        if is_new && ui.add(Button::new(format!("Stop when {actor} changes"))).clicked() {
            self.add(Some(breakpoint));
        }
    }
}

/// Returns whether it stays in the list.
fn row(ui: &mut Ui, view: &View, breakpoint: &mut Breakpoint, is_on: &mut bool) -> bool {
    match breakpoint {
        Breakpoint::Fault => {
            ui.checkbox(is_on, "An invariant breaks");
            ui.weak("Checks the whole world at every tick, which is slow.");
            return true;
        }
        Breakpoint::Change(actor) => _ = ui.checkbox(is_on, format!("{actor} changes")),
        Breakpoint::When(expr) => {
            ui.checkbox(is_on, RichText::new(expr.text()).font(formula::font()));
            // A reload may have taken away something that it names.
            if let Err(error) = Expr::compile(expr.text(), view.world.defs()) {
                *is_on = false;
                ui.colored_label(palette(ui).red, error.message);
            }
        }
    }
    !widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the breakpoint", true)
        .on_hover_text("Remove")
        .clicked()
}
