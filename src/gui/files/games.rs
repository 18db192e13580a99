//! Games in progress. Each is autosaved in a slot of its own, which outlasts the window.

use std::sync::Arc;

use super::recovery::Slot;
use super::{Files, Loaded, Next};
use crate::gui::document::Document;

use crate::gui::toasts::{Toasts, Tone};
use crate::scenario::{self, Origin, Overrides};

/// Within the folder of autosaves.
pub(super) const FOLDER: &str = "games";

impl Files {
    /// Those that no window is playing, newest first. No other window sees them until they are dropped.
    pub fn games_in_progress(&self) -> Vec<Arc<Slot>> {
        let mut games = Slot::abandoned(self.game.folder());
        games.sort_by_key(|slot| slot.age);
        games
    }

    pub(super) fn start_game(&mut self, name: &'static str, seed: u64) {
        self.load_game(Origin::Bundled(name), Overrides { seed: Some(seed), ..Overrides::default() }, None);
    }

    pub(super) fn continue_game(&mut self, slot: Arc<Slot>) {
        self.source = slot.path();
        self.load_game(Origin::File(slot.path()), Overrides::default(), Some(slot));
    }

    /// It has no origin, since reading that again would give another map.
    fn load_game(&mut self, origin: Origin, overrides: Overrides, recovered_from: Option<Arc<Slot>>) {
        self.read(move |window| {
            let scenario = scenario::load_with(&origin, &overrides).map_err(|error| error.to_string())?;
            let mut document = Document::new(scenario, None, window);
            (document.is_dealt, document.is_kept) = (true, recovered_from.is_some());
            document.saved_mark = Some(0);
            Ok(Loaded { recovered_from, ..Loaded::new(document) })
        });
    }

    pub(super) fn keep_game(&mut self, document: &mut Document, toasts: &mut Toasts) {
        if let Err(report) = self.game.keep(document, None, document.is_kept, &self.window) {
            give_up_keeping(document, toasts, &report);
        }
    }

    /// A game stays to be continued, unless it ended and nobody played on.
    pub(super) fn leave_game(&mut self, document: &Document) {
        let frame = document.simulation.frame();
        let last_move = frame.branch.commands().next_back().map_or(frame.branch.start(), |given| given.tick);
        let is_over = frame.world.state().score.ending.is_some_and(|(_, tick)| tick >= last_move);
        if document.is_kept && !is_over {
            self.game.part_with(document, &self.window);
        } else {
            self.game.forget();
        }
    }

    /// What comes next, once the game's last autosave is safely written.
    pub(super) fn finish_leaving(&mut self, document: &mut Document, toasts: &mut Toasts) -> Option<Next> {
        match self.game.has_parted() {
            Ok(has_parted) => self.leaving_for.take_if(|_| has_parted),
            Err(report) => {
                give_up_keeping(document, toasts, &report);
                self.next = self.leaving_for.take();
                None
            }
        }
    }
}

/// A game that can't be kept is unsaved work again, and leaving it asks first.
fn give_up_keeping(document: &mut Document, toasts: &mut Toasts, report: &str) {
    toasts.say(Tone::Bad, format!("The game could not be autosaved. {report}"));
    (document.is_kept, document.saved_mark) = (false, None);
}
