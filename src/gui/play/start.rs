//! The start screen: games to continue, and new ones with their difficulty and seed.

use std::sync::Arc;
use std::time::SystemTime;

use egui::{Key, Label, Rect, RichText, ScrollArea, Sides, TextEdit, Ui, vec2};
use egui_material_icons::icons;

use super::{is_game, parts};
use crate::gui::files::{Request, Slot, ago};
use crate::gui::map::mode::pressed;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{capitalised, eyebrow, icon_action, icon_button, primary_button};
use crate::scenario::{self, Bundled};

pub struct StartScreen {
    in_progress: Vec<Arc<Slot>>,
    games: Vec<Game>,
    seed: String,
}

/// A bundled game, and those that are named after it as `NAME-easy` is.
struct Game {
    title: &'static str,
    difficulties: Vec<(String, &'static Bundled)>,
    chosen: usize,
}

impl Game {
    fn all() -> Vec<Self> {
        let games = || scenario::bundled().iter().filter(|it| it.is_game);
        let suffix = |of: &Bundled, base: &Bundled| of.name.strip_prefix(base.name)?.strip_prefix('-');
        let game = |base: &'static Bundled| {
            let others = games().filter_map(|it| Some((capitalised(suffix(it, base)?), it)));
            let mut difficulties: Vec<_> = [("Normal".to_owned(), base)].into_iter().chain(others).collect();
            difficulties.sort_by_key(|(name, _)| name != "Easy");
            let chosen = difficulties.iter().position(|&(_, it)| it == base).unwrap_or(0);
            Self { title: &base.title, difficulties, chosen }
        };
        games().filter(|it| games().all(|base| suffix(it, base).is_none())).map(game).collect()
    }

    fn show(&mut self, ui: &mut Ui, view: &mut View, seed: Option<u64>) {
        parts::card(ui, None, |ui| {
            let bundled = self.difficulties[self.chosen].1;
            let buttons = |ui: &mut Ui| {
                let play = primary_button(ui, "Play", seed.is_some())
                    .accessible_name(format!("Play {}", self.title));
                if let Some(seed) = seed.filter(|_| play.on_hover_text("Start a new game").clicked()) {
                    view.request = Some(Request::NewGame(bundled.name, seed));
                }
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.add_space(8.0);
                let choices =
                    self.difficulties.iter().enumerate().rev().filter(|_| self.difficulties.len() > 1);
                for (place, (name, it)) in choices {
                    ui.selectable_value(&mut self.chosen, place, name).on_hover_text(&it.about);
                }
            };
            let title = self.title;
            Sides::new().height(28.0).shrink_left().show(ui, |ui| parts::strong(ui, title, 17.0), buttons);
            ui.add(Label::new(bundled.about.split_whitespace().collect::<Vec<_>>().join(" ")).wrap());
        });
    }
}

impl StartScreen {
    pub fn new(in_progress: Vec<Arc<Slot>>) -> Self {
        Self { in_progress, games: Game::all(), seed: fresh_seed() }
    }

    /// Returns whether it was closed.
    pub fn show(&mut self, ui: &Ui, view: &mut View, over: Rect) -> bool {
        let (palette, seed) = (palette(ui), self.seed.trim().parse().ok());
        parts::screen(ui, "start", over, vec2(620.0, 640.0), |ui| {
            let back = if is_game(view.world) { "Back to the game" } else { "Back to the workbench" };
            let close = |ui: &mut Ui| ui.button(back).on_hover_text("Close this screen (Esc)").clicked();
            let (_, closes) =
                Sides::new().height(32.0).show(ui, |ui| parts::strong(ui, "Play a game", 24.0), close);
            ScrollArea::vertical().max_height(over.height() - 130.0).show(ui, |ui| {
                if !self.in_progress.is_empty() {
                    eyebrow(ui, "In progress", palette.weak);
                }
                self.in_progress.retain(|slot| !in_progress(ui, view, slot));
                let seed_field = |ui: &mut Ui| {
                    if icon_action(ui, icons::ICON_CASINO, "Another seed", true) {
                        self.seed = fresh_seed();
                    }
                    ui.add(TextEdit::singleline(&mut self.seed).desired_width(90.0))
                        .accessible_name("Seed")
                        .on_hover_text("The same seed gives the same map");
                    match seed {
                        Some(_) => ui.weak("Seed"),
                        None => ui.label(RichText::new("A seed is a whole number").color(palette.red)),
                    };
                };
                Sides::new().height(26.0).show(ui, |ui| eyebrow(ui, "New game", palette.weak), seed_field);
                self.games.iter_mut().for_each(|game| game.show(ui, view, seed));
            });
            closes || pressed(ui, Key::Escape) && !ui.any_popup_open()
        })
    }
}

/// Returns whether it was given up.
fn in_progress(ui: &mut Ui, view: &mut View, slot: &Arc<Slot>) -> bool {
    let mut is_given_up = false;
    parts::card(ui, Some(palette(ui).accent), |ui| {
        let name = |ui: &mut Ui| {
            parts::strong(ui, &slot.title, 15.0);
            ui.weak(format!("played {}", ago(slot.age)));
        };
        Sides::new().height(28.0).shrink_left().show(ui, name, |ui| {
            if primary_button(ui, "Continue", true).on_hover_text("Go on from where you left it").clicked() {
                view.request = Some(Request::Continue(Arc::clone(slot)));
            }
            let more =
                icon_button(ui, icons::ICON_DELETE, "Give up", true).on_hover_text("Give this game up");
            egui::Popup::menu(&more).show(|ui| is_given_up = ui.button("Delete it for good").clicked());
        });
    });
    if is_given_up {
        slot.spend();
    }
    is_given_up
}

/// Short enough to tell a friend.
fn fresh_seed() -> String {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() % 100_000).to_string()
}
