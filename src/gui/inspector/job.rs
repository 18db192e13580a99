use egui::Ui;

use super::{fact, phases};
use crate::base::{ColonistId, JobId, Tick};
use crate::gui::tables::Cell;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::gui::{facts, looks};
use crate::world::{Claim, Event, JobKind, Phase, Task};

pub fn show(ui: &mut Ui, view: &mut View, id: JobId) {
    let (job, defs) = (view.world.state().jobs[id], view.world.defs());
    strip(ui, view, id);
    fact(ui, view, "Kind", Cell::Text(job.kind().name().into()));
    fact(ui, view, "Colonist", Cell::Title(job.colonist.into()));
    match job.task {
        Task::Production { recipe, .. } => {
            fact(ui, view, "Station", job.source().into());
            fact(ui, view, "Recipe", Cell::Look(looks::of(&defs.recipes[recipe])));
            let product = job.cargo().map(|item| Cell::Look(looks::of(&defs.items[item])));
            fact(ui, view, "Product", job.in_hand.map(|item| facts::item(view, item)).or(product).into());
        }
        Task::Transport { item, from, .. } => {
            fact(ui, view, "Item", facts::item(view, item));
            fact(ui, view, "From", from.into());
        }
    }
    fact(ui, view, "To", job.destination().map(Cell::from).into());
    fact(ui, view, "Age", Cell::Text(counted(view.world.now() - job.began, "tick")));
    let walk = view.world.state().colonists[job.colonist].walk.as_ref();
    let left = walk.map(|walk| walk.ends().saturating_sub(view.world.now()));
    fact(ui, view, "Arrives in", left.map(|ticks| Cell::Text(counted(ticks, "tick"))).into());

    widgets::section(ui, "Claims");
    for claim in job.claims().into_iter().flatten() {
        let text = match claim {
            Claim::Colonist(colonist) => view.title(colonist.into()),
            Claim::Item(item) => view.title(item.into()),
            Claim::Stand(station) => format!("The stand of {}", view.title(station.into())),
            Claim::Input(station, item) => {
                format!("Room for one {} in {}", defs.items[item].name, view.title(station.into()))
            }
            Claim::Tile(tile) => format!("Room for one item at {tile}"),
        };
        widgets::paragraph(ui, view, &text, palette(ui).text);
    }
}

/// The phases of a job that is under way.
pub fn strip(ui: &mut Ui, view: &View, id: JobId) {
    let job = &view.world.state().jobs[id];
    // The journal forgets, and is empty after a load, but the row itself knows these two.
    let mut visited = vec![(job.kind().first_phase(), job.began)];
    visited.extend(History::of(view, id).map(|history| history.visited).unwrap_or_default());
    visited.push((job.phase, job.phase_began));
    visited.dedup_by_key(|visit| visit.0);
    phases::strip(ui, job.kind(), &visited);
}

pub fn show_ended(ui: &mut Ui, view: &mut View, id: JobId) {
    let palette = palette(ui);
    let history = History::of(view, id);
    let cancellation = view.world.journal().notices().iter().find_map(|(tick, event)| match *event {
        Event::Cancelled { job, reason, .. } if job == id => Some((*tick, reason)),
        _ => None,
    });
    let (color, text) = match (cancellation, history.as_ref().and_then(|history| history.visited.last())) {
        (Some((tick, reason)), _) => {
            (palette.amber, format!("Cancelled at tick {}: {reason}.", grouped(tick)))
        }
        (_, Some(&(Phase::Done, tick))) => (palette.green, format!("Done at tick {}.", grouped(tick))),
        _ => (palette.weak, "Ended too long ago for the journal to say how.".into()),
    };
    widgets::callout(ui, color, |ui| ui.label(text));
    if let Some(History { kind, colonist, visited }) = history {
        phases::strip(ui, kind, &visited);
        fact(ui, view, "Colonist", Cell::Title(colonist.into()));
        fact(
            ui,
            view,
            "Its job now",
            view.world.state().jobs.of(colonist).map(|job| Cell::Id(job.into())).into(),
        );
    }
}

/// What the journal still remembers of a job.
struct History {
    kind: JobKind,
    colonist: ColonistId,
    visited: Vec<(Phase, Tick)>,
}

impl History {
    fn of(view: &View, id: JobId) -> Option<Self> {
        let mut history = None;
        for (tick, event) in view.world.journal().phase_changes() {
            let (job, kind, colonist, phase) = match *event {
                Event::Began { job, colonist, task } => {
                    (job, task.kind(), colonist, task.kind().first_phase())
                }
                Event::Phase { job, kind, colonist, phase, .. } => (job, kind, colonist, phase),
                _ => continue,
            };
            if job == id {
                history
                    .get_or_insert(Self { kind, colonist, visited: Vec::new() })
                    .visited
                    .push((phase, *tick));
            }
        }
        history
    }
}
