//! The page that turns a wanted rate into stations, and sets them beside those that are placed.

mod form;
mod results;

use std::sync::Arc;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

pub use self::form::Form;
use self::results::{Answer, Placed};
use crate::analysis::rates::{self, Request};
use crate::gui::measure::figures;
use crate::gui::view::View;
use crate::gui::why::Background;

#[derive(Default)]
pub struct Rates {
    pub form: Form,
    /// Each is asked with the form's edition of the definitions.
    target: Background<(u32, Request), Answer>,
    placed: Background<(u32, Request), (Placed, Answer)>,
}

impl Rates {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let defs = view.world.defs();
        let side = Panel::left("rates form").exact_size(272.0).resizable(false);
        side.frame(Frame::new().inner_margin(Margin::symmetric(12, 0)))
            .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form.show(ui, defs)));

        let (edition, request) = (self.form.edition(), self.form.request());
        let has_target = request.has_target();
        // Beside a target goes what is placed as it is, whatever the form leaves out.
        let of_placed = if has_target { Request::default() } else { request.clone() };
        self.placed.follow(ui, view, (edition, of_placed.clone()), |world, _| {
            let answer = Answer::new(world.defs(), rates::capacity(&world, &of_placed), of_placed);
            (Placed::new(&world, &answer), answer)
        });
        if has_target {
            self.target.ask_once(ui, (edition, request.clone()), || {
                let (defs, request) = (Arc::clone(defs), request.clone());
                move || Answer::new(&defs, rates::plan(&defs, &request), request)
            });
        }

        // The last answer stays until there is a new one, so that typing doesn't make the page blink.
        let placed = self.placed.latest().filter(|(asked, _)| asked.0 == edition).map(|(_, it)| it);
        let target = self.target.latest().filter(|(asked, _)| asked.0 == edition).map(|(_, it)| it);
        let answer = if has_target { target.as_deref() } else { placed.as_ref().map(|it| &it.1) };
        figures::page(ui, |ui| match answer {
            Some(answer) => {
                let is_stale = answer.request != request;
                answer.show(ui, view, placed.as_ref().map(|it| &it.0), &mut self.form, is_stale)
            }
            None => _ = ui.spinner(),
        });
    }

    pub fn wait(&mut self) {
        self.target.wait();
        self.placed.wait();
    }
}
