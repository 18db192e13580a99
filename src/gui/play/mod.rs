//! The Play workspace: a game as its player sees it. `docs/play.md` is its manual.
//!
//! A game is any scenario with a goal, and nothing here is particular to one.

mod alerts;
mod card;
mod ending;
mod goal;
mod palette;
mod parts;
mod rooms;
mod start;
mod stocks;
mod survey;
mod troubles;

use egui::{Align2, CentralPanel, Frame, Margin, Panel, Rect, Ui};

use self::alerts::Alerts;
use self::card::Card;
use self::ending::EndScreen;
use self::start::StartScreen;
use self::survey::Survey;
use super::actions::{Action, Actions};
use super::files::Files;
use super::map::{MapView, Tool};
use super::theme;
use super::view::View;
use super::why::Background;
use crate::world::World;

/// The width of the cards on either side of the map.
const COLUMN: f32 = 262.0;

#[derive(Default)]
pub struct Play {
    pub map: MapView,
    tool: Option<Tool>,
    survey: Background<(), Survey>,
    alerts: Alerts,
    card: Card,
    ending: EndScreen,
    start: Option<StartScreen>,
}

pub fn is_game(world: &World) -> bool {
    world.defs().goal.aims().next().is_some()
}

impl Play {
    pub fn has_tool(&self) -> bool {
        self.tool.is_some()
    }

    pub fn open_start_screen(&mut self, files: &Files) {
        self.start.get_or_insert_with(|| StartScreen::new(files.games_in_progress()));
    }

    /// Fills `ui`, and returns where notices go.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, files: &Files, actions: &mut Actions) -> Rect {
        let (world, whole) = (view.world, ui.available_rect_before_wrap());
        if !is_game(world) {
            self.open_start_screen(files);
        }
        let has_ended = self.start.is_none() && self.ending.is_due(view);
        if self.start.is_some() || has_ended {
            // Time is not to run out behind a screen. A world that is no game is only its backdrop.
            match self.ending.overshot(view).filter(|_| has_ended) {
                Some(tick) => view.seek(tick),
                None => actions.extend((view.running && is_game(world)).then_some(Action::Play)),
            }
            self.tool = None;
            self.map.show_backdrop(ui, view);
            match &mut self.start {
                Some(start) => {
                    if start.show(ui, view, whole) {
                        self.start = None;
                        actions.extend((!is_game(world)).then_some(Action::LeavePlay));
                    }
                }
                None => self.ending.show(ui, view, whole, actions),
            }
            return whole;
        }

        self.survey.follow(ui, view, (), |world, branch| Survey::of(&world, &branch.chronicle));
        let survey = self.survey.get(&()).filter(|survey| survey.is_for(world)).unwrap_or_default();
        let bar = Frame::new().fill(theme::palette(ui).panel).inner_margin(Margin::symmetric(10, 6));
        let top = Panel::top("stocks").resizable(false).exact_size(stocks::HEIGHT + 12.0);
        top.frame(bar).show(ui, |ui| stocks::show(ui, view, &survey));
        let foot = Panel::bottom("palette").resizable(false).exact_size(palette::HEIGHT + 14.0);
        foot.frame(bar).show(ui, |ui| palette::show(ui, view, &survey, &mut self.tool));

        let board = CentralPanel::no_frame().show(ui, |ui| {
            let heading = |ui: &mut Ui, view: &View, tool| palette::describe(ui, view, &survey, tool);
            let right = if world.state().locked.is_empty() { 0.0 } else { COLUMN + 10.0 };
            self.map.show_board(ui, view, [COLUMN + 10.0, right], &mut self.tool, heading)
        });
        let (map, clear) = (board.response.rect, board.inner);
        parts::column(ui, "goals", map, Align2::LEFT_TOP, |ui| {
            goal::step(ui, view);
            goal::standing(ui, view, &survey, &mut self.ending);
            self.alerts.show(ui, view, &survey);
        });
        parts::column(ui, "rooms", map, Align2::RIGHT_TOP, |ui| rooms::show(ui, view, &survey));
        if self.tool.is_none() {
            self.card.show(ui, view, clear);
        }
        actions.extend((!view.running && parts::pause_notice(ui, clear)).then_some(Action::Play));
        clear
    }

    pub fn wait(&mut self) {
        self.survey.wait();
        self.card.wait();
        self.ending.wait();
    }
}
