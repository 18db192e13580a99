//! The controls that play, step and scrub through the film of a map.

use std::time::Duration;

use egui::{RichText, Slider, Ui};
use egui_material_icons::icons;

use super::Made;
use crate::gui::theme::{bold, palette};
use crate::gui::widgets;

/// In seconds: how long a stage takes to play, unless that would hold a frame for too long.
const STAGE: f64 = 2.5;
const LONGEST_FRAME: f64 = 0.5;

#[derive(Default)]
pub struct Steps {
    /// The film that `at` is a frame of.
    serial: u64,
    at: usize,
    /// While it plays, when the next frame is due.
    due: Option<f64>,
}

impl Steps {
    /// Returns the frame to show. The film has at least one.
    pub fn show(&mut self, ui: &mut Ui, made: &Made) -> usize {
        let (frames, now) = (made.film.frames(), ui.input(|input| input.time));
        let last = frames.len() - 1;
        if std::mem::replace(&mut self.serial, made.serial) != made.serial {
            (self.at, self.due) = (last, None);
        }
        let hold = |at: usize| {
            let in_stage = frames.iter().filter(|frame| frame.stage == frames[at].stage).count();
            (STAGE / in_stage as f64).min(LONGEST_FRAME)
        };
        if self.due.is_some_and(|due| now >= due) {
            self.at = (self.at + 1).min(last);
            self.due = (self.at < last).then(|| now + hold(self.at));
        }

        let before = self.at;
        let mut is_played = false;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let button = widgets::icon_action;
            if button(ui, icons::ICON_SKIP_PREVIOUS, "First step", before > 0) {
                self.at = 0;
            }
            self.at -= usize::from(button(ui, icons::ICON_CHEVRON_LEFT, "Previous step", before > 0));
            is_played = match self.due {
                Some(_) => button(ui, icons::ICON_PAUSE, "Pause the steps", true),
                None => button(ui, icons::ICON_PLAY_ARROW, "Play the steps", last > 0),
            };
            self.at += usize::from(button(ui, icons::ICON_CHEVRON_RIGHT, "Next step", before < last));
            ui.add_space(10.0);
            ui.label(RichText::new(frames[self.at].stage).font(bold(12.5)).color(palette(ui).strong));
            ui.add_space(8.0);
            ui.weak(format!("step {} of {}", self.at + 1, frames.len()));
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut self.at, 0..=last).show_value(false).smart_aim(false);
        let track = ui.add(slider).accessible_name("Step").on_hover_text("Drag to scrub").rect.shrink(7.0);
        for at in (1..=last).filter(|&at| frames[at].stage != frames[at - 1].stage) {
            let x = egui::lerp(track.x_range(), at as f32 / last as f32);
            ui.painter().vline(x, track.bottom() + 3.0..=track.bottom() + 8.0, (1.0, palette(ui).weak));
        }

        if is_played && self.due.is_none() {
            self.at = if self.at == last { 0 } else { self.at };
            self.due = Some(now + hold(self.at));
        } else if is_played || self.at != before {
            self.due = None;
        }
        if let Some(due) = self.due {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((due - now).max(0.0)));
        }
        self.at
    }
}
