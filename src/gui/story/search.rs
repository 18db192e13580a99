//! The newest events that match, in words. They are found a slice at a time, so that no frame waits for
//! a search through a long history.

use std::time::Instant;

use egui::Ui;

use super::words;
use crate::analysis::{Entry, Query};
use crate::base::Tick;
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;

/// The chronicle is asked for about so many events' worth of ticks at a time, since it searches until it finds.
const EVENTS_PER_STRETCH: u64 = 2048;
const EVENTS_PER_LOOK_AT_THE_CLOCK: usize = 32;
const SECONDS_BETWEEN_SEARCHES: f64 = 0.3;

pub struct Line {
    pub entry: Entry,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terms {
    pub query: Query,
    /// Words that must all be in the line.
    pub filter: String,
    pub reveal_all: bool,
}

#[derive(Default)]
pub struct Search {
    terms: Terms,
    shown: Option<Pass>,
    /// A pass over a newer frame, which is shown once it has caught up.
    next: Option<Pass>,
}

struct Pass {
    frame: u64,
    began: f64,
    lines: Vec<Line>,
    /// The latest tick that is not done with, and the serial of the last event looked at, until there are no more.
    reached: Option<(Tick, u64)>,
}

impl Search {
    pub fn lines(&self) -> &[Line] {
        self.shown.as_ref().map_or(&[], |pass| &pass.lines)
    }

    /// Whether it has been through the whole record.
    pub fn is_exhausted(&self) -> bool {
        self.shown.as_ref().is_some_and(|pass| pass.reached.is_none())
    }

    /// Works towards having `wanted` lines. While the world runs, lines that are `held` keep their places.
    pub fn update(&mut self, ui: &Ui, view: &View, terms: Terms, wanted: usize, held: bool) {
        let time = ui.input(|input| input.time);
        let begin = || Pass {
            frame: view.frame.serial,
            began: time,
            lines: Vec::new(),
            reached: Some((view.world.now(), u64::MAX)),
        };
        if terms != self.terms {
            *self = Self { terms, shown: None, next: None };
        }
        let shown = self.shown.get_or_insert_with(begin);
        let is_due =
            !view.running || !held && shown.has(wanted) && time - shown.began >= SECONDS_BETWEEN_SEARCHES;
        // A world that is paused may have gone back, and a pass that began in its future is no use.
        self.next.take_if(|next| !view.running && next.frame != view.frame.serial);
        if shown.frame != view.frame.serial && is_due {
            self.next.get_or_insert_with(begin);
        }
        let pass = self.next.as_mut().unwrap_or(shown);
        if !pass.has(wanted) {
            pass.advance(ui, view, &self.terms, wanted);
            ui.request_repaint();
        }
        if let Some(next) = self.next.take_if(|next| next.has(wanted)) {
            self.shown = Some(next);
        }
    }
}

impl Pass {
    fn has(&self, wanted: usize) -> bool {
        self.lines.len() >= wanted || self.reached.is_none()
    }

    fn advance(&mut self, ui: &Ui, view: &View, terms: &Terms, wanted: usize) {
        let (chronicle, filter, deadline) = (view.chronicle(), terms.filter.to_lowercase(), view.deadline());
        let stretch = EVENTS_PER_STRETCH.saturating_mul(view.frame.branch.end - chronicle.began() + 1)
            / (chronicle.next_serial() + 1);
        while let Some((last, serial)) = self.reached {
            let first = Some(last.saturating_sub(stretch)).filter(|&it| it > chronicle.began()).unwrap_or(0);
            let unread =
                chronicle.events(terms.query, first..=last).skip_while(|entry| entry.serial >= serial);
            for (count, entry) in (1..).zip(unread) {
                self.reached = Some((entry.tick, entry.serial));
                let label = words::badge(palette(ui), &entry.event).label;
                let text = words::tell(view, &entry.event)
                    .filter(|text| matches(&format!("{label} {text}"), &filter));
                self.lines.extend(text.map(|text| Line { entry, text }));
                if self.lines.len() >= wanted
                    || count % EVENTS_PER_LOOK_AT_THE_CLOCK == 0 && Instant::now() >= deadline
                {
                    return;
                }
            }
            self.reached = first.checked_sub(1).map(|tick| (tick, u64::MAX));
            if Instant::now() >= deadline {
                return;
            }
        }
    }
}

/// An id must match whole, so that `C1` doesn't find C12.
fn matches(text: &str, filter: &str) -> bool {
    let text = text.to_lowercase();
    filter.split_whitespace().all(|word| match word.to_uppercase().parse::<Thing>() {
        Ok(_) => text.split(|c: char| !c.is_alphanumeric()).any(|other| other == word),
        Err(()) => text.contains(word),
    })
}
