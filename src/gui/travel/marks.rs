//! What is worth finding on the timeline: commands, forks and the events that are out of the ordinary.

use std::time::Instant;

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::analysis::{Entry, EventKind, Query};
use crate::base::Tick;
use crate::gui::story::words;
use crate::gui::theme::Palette;
use crate::gui::view::View;
use crate::history::BranchId;
use crate::world::Event;

/// The newest so many events are marked. More would only be a smear.
const MOST_EVENTS: usize = 300;

pub struct Mark {
    pub tick: Tick,
    what: What,
}

enum What {
    Event(Event),
    /// Its place in the branch's log.
    Command(usize),
    Fork {
        from: BranchId,
        to: BranchId,
    },
}

#[derive(Default)]
pub struct Marks {
    marks: Vec<Mark>,
    /// The frame that they are from, and until when they will do for a running world.
    found: Option<(u64, Instant)>,
}

impl Marks {
    /// In the order of painting, so the most important come last.
    pub fn of(&mut self, view: &View) -> &[Mark] {
        let (began, serial) = (Instant::now(), view.frame.serial);
        if self.found.is_none_or(|(seen, until)| seen != serial && !(view.running && began < until)) {
            self.marks = find(view);
            self.found = Some((serial, began + began.elapsed() * 50));
        }
        &self.marks
    }
}

fn find(view: &View) -> Vec<Mark> {
    let branch = &view.frame.branch;
    let kinds = [EventKind::Cancelled, EventKind::Refused, EventKind::Change].into_iter().collect();
    let events = view.chronicle().events(Query { kinds, subject: None }, 0..=branch.end).take(MOST_EVENTS);
    let events = events.filter(|entry| !matches!(entry.event, Event::Changed(..)));
    let events = events.map(|Entry { tick, event, .. }| Mark { tick, what: What::Event(event) });
    let forks = view.frame.branches.iter().filter_map(|other| {
        let fork = other.fork.filter(|fork| other.id == branch.id || fork.from == branch.id)?;
        Some(Mark { tick: fork.tick, what: What::Fork { from: fork.from, to: other.id } })
    });
    let commands = branch.commands().enumerate().filter(|(_, given)| !given.was_refused);
    let commands = commands.map(|(index, given)| Mark { tick: given.tick, what: What::Command(index) });
    events.chain(forks).chain(commands).collect()
}

impl Mark {
    pub fn tell(&self, view: &View) -> Option<String> {
        match &self.what {
            What::Event(event) => words::tell(view, event),
            What::Command(index) => {
                Some(view.frame.branch.commands().nth(*index)?.describe(view.world.defs()))
            }
            What::Fork { from, to } => Some(format!("{to} leaves {from}")),
        }
    }

    /// Each sort has a shape of its own: a stroke, a diamond or a ring.
    pub fn paint(&self, painter: &Painter, palette: &Palette, at: Pos2) {
        match &self.what {
            What::Event(event) => {
                let color = words::badge(palette, event).color;
                painter.line_segment([at - vec2(0.0, 4.0), at + vec2(0.0, 4.0)], (1.5, color));
            }
            What::Command(_) => {
                let corners = [vec2(0.0, -4.5), vec2(4.5, 0.0), vec2(0.0, 4.5), vec2(-4.5, 0.0)];
                let outline = Stroke::new(1.0, palette.panel);
                painter.add(Shape::convex_polygon(corners.map(|it| at + it).into(), palette.green, outline));
            }
            What::Fork { .. } => _ = painter.circle(at, 6.0, Color32::TRANSPARENT, (1.5, palette.violet)),
        }
    }
}
