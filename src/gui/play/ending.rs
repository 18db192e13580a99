//! The screen that a game ends on, and going back to try again.

use egui::{Button, Label, Rect, Response, RichText, Slider, Ui, vec2};
use egui_material_icons::icons;

use super::parts;
use crate::base::Tick;
use crate::gui::actions::{Action, Actions};
use crate::gui::measure::{Plots, Span, Surveyor};
use crate::gui::simulation::Errand;
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::gui::widgets::{counted, dialog_buttons, primary_button};
use crate::gui::{facts, looks, plain};
use crate::world::{Ending, World};

/// What the screen has above and below its plots.
const AROUND_PLOTS: f32 = 250.0;

#[derive(Default)]
pub struct EndScreen {
    /// `None` until the player has chosen to put it away or to see it again.
    is_wanted: Option<bool>,
    /// `None` until the slider is moved.
    back_to: Option<Tick>,
    plots: Plots,
    surveyor: Surveyor,
}

impl EndScreen {
    /// A game that had ended before it was opened has been played on.
    pub fn is_due(&mut self, view: &View) -> bool {
        let Some((_, tick)) = view.world.state().score.ending else {
            self.is_wanted = None;
            return false;
        };
        self.is_wanted.unwrap_or(tick >= view.frame.branch.start())
    }

    /// The tick of an ending that the run has just gone past.
    pub fn overshot(&self, view: &View) -> Option<Tick> {
        view.world
            .state()
            .score
            .ending
            .map(|(_, tick)| tick)
            .filter(|_| view.running && self.is_wanted.is_none())
    }

    pub fn show_again(&mut self) {
        self.is_wanted = Some(true);
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View, over: Rect, actions: &mut Actions) {
        let (world, palette) = (view.world, palette(ui));
        let Some((ending, tick)) = world.state().score.ending else { return };
        let (icon, title, color) = match ending {
            Ending::Won => (icons::ICON_TROPHY, "You won", palette.green),
            Ending::Lost => (icons::ICON_SKULL, "You lost", palette.red),
        };
        parts::screen(ui, "ending", over, vec2(860.0, 620.0), |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(icon.codepoint).size(46.0).color(color));
                ui.vertical(|ui| {
                    ui.label(RichText::new(title).font(bold(26.0)).color(color));
                    if let Some(aim) = ending.aim(&world.defs().goal) {
                        parts::strong(ui, aim.title(), 14.0);
                    }
                });
            });
            ui.add(Label::new(format!("{}. {}", facts::time(view, tick), reckoning(world))).wrap());
            let size = vec2(ui.available_width(), (over.height() - 72.0 - AROUND_PLOTS).clamp(160.0, 340.0));
            let (_, space) = ui.allocate_space(size);
            let page = &mut ui.new_child(egui::UiBuilder::new().max_rect(space));
            page.reset_style();
            self.surveyor.span = Span::Between(view.frame.branch.start(), world.now());
            self.plots.show(page, view, &mut self.surveyor);
            ui.separator();
            self.rewinding(ui, view);
            dialog_buttons(ui, |ui| {
                if way_on(ui, "New game", ending == Ending::Won, true)
                    .on_hover_text("Choose a game, and a new map")
                    .clicked()
                {
                    actions.extend(Some(Action::NewGame));
                }
                if ui.button("Play on").on_hover_text("The ending stands, and the colony goes on").clicked() {
                    self.is_wanted = Some(false);
                }
            });
        });
    }

    /// Returns whether the player went back. The moves made since are left behind on their own branch.
    pub fn rewinding(&mut self, ui: &mut Ui, view: &mut View) -> bool {
        let (world, start) = (view.world, view.frame.branch.start());
        let end =
            world.state().score.ending.map_or(world.now(), |(_, tick)| tick.saturating_sub(1)).max(start);
        let day_ago = end.saturating_sub(world.defs().clock.ticks_per_day);
        // A game is mostly lost long before it ends.
        let usual = if world.ending().is_some() { day_ago.min(start.midpoint(end)) } else { day_ago };
        let mut tick = self.back_to.unwrap_or(usual).clamp(start, end);
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = ui.add(Slider::new(&mut tick, start..=end).show_value(false));
        if slider.accessible_name("Moment to go back to").on_hover_text("How far to go back").changed() {
            self.back_to = Some(tick);
        }
        let goes = ui.horizontal(|ui| {
            let button =
                way_on(ui, "Rewind and try again", world.ending() != Some(Ending::Won), tick < world.now());
            ui.label(format!("from {}", facts::time(view, tick)));
            button.on_hover_text("What you did after that is undone").clicked()
        });
        if start > 0 {
            let text =
                format!("It goes back no further than {}, where it was continued.", facts::time(view, start));
            ui.add(Label::new(RichText::new(text).weak()).wrap());
        }
        if goes.inner {
            view.seek(tick);
            view.errands.push(Errand::Fork);
            self.back_to = None;
        }
        goes.inner
    }

    pub fn wait(&mut self) {
        self.plots.wait();
    }
}

/// The likeliest way on stands out: a winner wants another game, and a loser another try.
fn way_on(ui: &mut Ui, text: &str, is_likeliest: bool, enabled: bool) -> Response {
    if is_likeliest { primary_button(ui, text, enabled) } else { ui.add_enabled(enabled, Button::new(text)) }
}

/// Who lived and who died.
fn reckoning(world: &World) -> String {
    let alive = match world.colonist_count() {
        0 => "Nobody".into(),
        count => counted(count.into(), "colonist"),
    };
    let deaths = world.defs().needs.iter().filter_map(|(need, def)| {
        let count = world.deaths().filter(|(_, death)| death.of == need).count();
        (count > 0).then(|| format!(" {}: {count} dead.", looks::label(def)))
    });
    let (lasted, seed) = (plain::days(world, world.now()), world.state().seed);
    format!("{alive} alive after {lasted}, with seed {seed}.{}", deaths.collect::<String>())
}
