//! What is worth finding on the timeline: commands, forks and the events that are out of the ordinary.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Ui, vec2};

use crate::analysis::{Entry, EventKind, Query};
use crate::base::Tick;
use crate::gui::story::words;
use crate::gui::theme::Palette;
use crate::gui::view::View;
use crate::gui::why::Background;
use crate::history::{Branch, BranchId};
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
pub struct Marks(Background<BranchId, Vec<Mark>>);

impl Marks {
    /// In the order of painting, so the most important come last.
    pub fn of(&mut self, ui: &Ui, view: &View) -> Arc<Vec<Mark>> {
        self.0.keep_fresh(ui, view, view.frame.branch.id, || {
            let (branch, branches) = (view.frame.branch.clone(), view.frame.branches.clone());
            move || find(&branch, &branches)
        });
        self.0.get(&view.frame.branch.id).unwrap_or_default()
    }

    pub fn wait(&mut self) {
        self.0.wait();
    }
}

fn find(branch: &Branch, branches: &[Branch]) -> Vec<Mark> {
    let kinds = [EventKind::Cancelled, EventKind::Refused, EventKind::Change].into_iter().collect();
    let events = branch.chronicle.events(Query { kinds, subject: None }, 0..=branch.end).take(MOST_EVENTS);
    let events = events.filter(|entry| !matches!(entry.event, Event::Changed(..)));
    let events = events.map(|Entry { tick, event, .. }| Mark { tick, what: What::Event(event) });
    let forks = branches.iter().filter_map(|other| {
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

    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.what) == std::mem::discriminant(&other.what)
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
