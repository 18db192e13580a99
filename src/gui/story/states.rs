//! The state machines of jobs and stations, live: who is in each state, and the traffic between them.

use egui::{ScrollArea, Sides, Ui, UiBuilder, vec2};

use super::machine::{self, Arrow, Card};
use super::{diagram, warn_of_gap, words};
use crate::analysis::{EventKind, Flows, Tally};
use crate::base::Tick;
use crate::gui::tables::{Page, Tab};
use crate::gui::theme::{Badge, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, counted, grouped};
use crate::world::{Cancellation, JobKind, Phase, StationState};

/// In the order in which a station usually goes through them.
const STATES: [StationState; 6] = {
    use StationState::{Blocked, Standby, Starved, Unreachable, Unstaffed, Working};
    [Unreachable, Standby, Starved, Unstaffed, Working, Blocked]
};
const CANCELLATIONS_WIDTH: f32 = 215.0;

#[derive(Clone, Copy, PartialEq)]
enum Machine {
    Job(JobKind),
    Station,
}

pub struct States {
    machine: Machine,
    is_last_day: bool,
    /// The frame and period that these figures are for.
    figures: Option<((u64, bool), Figures)>,
    referral: Option<(Tab, String)>,
}

struct Figures {
    tally: Tally,
    jobs: [u64; Phase::ALL.len()],
    stations: [u64; StationState::ALL.len()],
    /// The ticks of the period in states that stations are still in, which may be most of them.
    open_ticks: [Tick; StationState::ALL.len()],
}

impl Default for States {
    fn default() -> Self {
        Self { machine: Machine::Job(JobKind::Production), is_last_day: false, figures: None, referral: None }
    }
}

impl Page for States {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let key = (view.frame.serial, self.is_last_day);
        self.figures.take_if(|(known, _)| *known != key);
        let (_, figures) = self.figures.get_or_insert_with(|| (key, Figures::of(view, self.is_last_day)));
        let kind = if self.machine == Machine::Station { EventKind::State } else { EventKind::Job };
        let period = if self.is_last_day { view.world.defs().clock.ticks_per_day } else { 0 };
        warn_of_gap(ui, view, kind, view.world.now().saturating_sub(period));
        ScrollArea::both().id_salt("states").auto_shrink(false).show(ui, |ui| {
            let (_, area) = ui.allocate_space(ui.available_size().max(vec2(880.0, 150.0)));
            let area = area.shrink2(vec2(12.0, 0.0));
            self.referral = match self.machine {
                Machine::Job(kind) => {
                    let (diagram, list) = area.split_left_right_at_x(area.right() - CANCELLATIONS_WIDTH);
                    let phases = diagram::phases_in_order(kind);
                    figures.cancellations(&mut ui.new_child(UiBuilder::new().max_rect(list)), &phases);
                    let (cards, arrows) = figures.of_jobs(ui, kind, &phases);
                    let clicked =
                        machine::show(ui, diagram.with_max_x(diagram.right() - 28.0), &cards, &arrows);
                    clicked.map(|n| (Tab::Jobs, format!("phase:{}", phases[n].name())))
                }
                Machine::Station => {
                    let (cards, arrows) = figures.of_stations(ui);
                    let clicked = machine::show(ui, area, &cards, &arrows);
                    clicked.map(|n| (Tab::Stations, format!("state:{}", STATES[n].name())))
                }
            };
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        widgets::segments(ui, &mut self.is_last_day, [(false, "Whole run"), (true, "Last day")]);
        let machines = [
            (Machine::Job(JobKind::Production), "Production"),
            (Machine::Job(JobKind::Transport), "Transport"),
            (Machine::Station, "Station"),
        ];
        widgets::segments(ui, &mut self.machine, machines);
    }

    fn take_referral(&mut self) -> Option<(Tab, String)> {
        self.referral.take()
    }
}

impl Figures {
    fn of(view: &View, is_last_day: bool) -> Self {
        let (now, chronicle) = (view.world.now(), view.chronicle());
        let start = now.checked_sub(view.world.defs().clock.ticks_per_day).filter(|_| is_last_day);
        let earlier = start.map(|tick| chronicle.tally(tick)).unwrap_or_default();
        let (jobs, stations, open_ticks) = Default::default();
        let mut figures = Self { tally: chronicle.tally(now).since(&earlier), jobs, stations, open_ticks };
        for &(_, phase) in &view.frame.census.jobs {
            figures.jobs[phase as usize] += 1;
        }
        for station in &view.frame.census.stations {
            figures.stations[station.state as usize] += 1;
            figures.open_ticks[station.state as usize] += now - station.state_since.max(start.unwrap_or(0));
        }
        figures
    }

    fn of_jobs(&self, ui: &Ui, kind: JobKind, phases: &[Phase]) -> (Vec<Card>, Vec<Arrow>) {
        let flows = &self.tally.phases;
        let all_ticks = phases.iter().map(|&phase| flows.ticks[phase as usize]).sum();
        let card = |&phase: &Phase| {
            let (badge, n) = (palette(ui).phase(phase), phase as usize);
            if kind.transitions().any(|row| row.from == phase) {
                let stays = flows.exits(n) + self.tally.cancelled[n].iter().sum::<u64>();
                return occupied(badge, self.jobs[n], mean_stay(flows, n, stays), flows.ticks[n], all_ticks);
            }
            let done: u64 = phases.iter().map(|&from| flows.moves[from as usize][n]).sum();
            let begun = grouped(self.tally.begun[kind as usize]);
            let explanation = format!(
                "{} done, and {begun} begun. A job that is done leaves the table.",
                counted(done, "job")
            );
            Card { badge, count: None, caption: counted(done, "job"), share: 0.0, explanation }
        };
        let place = |phase| phases.iter().position(|&other| other == phase).unwrap_or_default();
        let arrows = kind.transitions().map(|row| Arrow {
            from: place(row.from),
            to: place(row.to),
            traffic: flows.moves[row.from as usize][row.to as usize],
            trigger: Some(diagram::when(row.on)),
        });
        (phases.iter().map(card).collect(), arrows.collect())
    }

    /// A station can go from any state to any other, so only the ways that were taken are drawn.
    fn of_stations(&self, ui: &Ui) -> (Vec<Card>, Vec<Arrow>) {
        let flows = &self.tally.states;
        let all_ticks = flows.ticks.iter().chain(&self.open_ticks).sum();
        let cards = STATES.map(|state| {
            let n = state as usize;
            let (stay, ticks) = (mean_stay(flows, n, flows.exits(n)), flows.ticks[n] + self.open_ticks[n]);
            occupied(palette(ui).state(state), self.stations[n], stay, ticks, all_ticks)
        });
        let ways = (0..STATES.len()).flat_map(|from| (0..STATES.len()).map(move |to| (from, to)));
        let arrows = ways.map(|(from, to)| Arrow {
            from,
            to,
            traffic: flows.moves[STATES[from] as usize][STATES[to] as usize],
            trigger: None,
        });
        (cards.into(), arrows.filter(|arrow| arrow.traffic > 0).collect())
    }

    fn cancellations(&self, ui: &mut Ui, phases: &[Phase]) {
        let palette = palette(ui);
        let mut rows: Vec<_> = (phases.iter())
            .flat_map(|&phase| {
                let reasons = self.tally.cancelled[phase as usize].into_iter().zip(Cancellation::NAMES);
                reasons.filter(|&(count, _)| count > 0).map(move |(count, reason)| (count, reason, phase))
            })
            .collect();
        rows.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
        ui.painter().vline(
            ui.max_rect().left() - 12.0,
            ui.max_rect().shrink(10.0).y_range(),
            (1.0, palette.line),
        );
        widgets::section(ui, "Cancelled");
        ui.add_space(4.0);
        if rows.is_empty() {
            ui.weak("None.");
        }
        let badge = words::kind_badge(palette, EventKind::Cancelled);
        ScrollArea::vertical().show(ui, |ui| {
            for (count, reason, phase) in rows {
                let text = format!("{reason}, in {}", phase.name());
                let left = |ui: &mut Ui| {
                    widgets::icon_label(ui, badge.icon.codepoint, badge.color, &text, palette.text)
                };
                Sides::new()
                    .height(20.0)
                    .shrink_left()
                    .truncate()
                    .show(ui, left, |ui| ui.label(grouped(count)));
            }
        });
    }
}

fn mean_stay<const N: usize>(flows: &Flows<N>, state: usize, stays: u64) -> Option<f64> {
    (stays > 0).then(|| flows.ticks[state] as f64 / stays as f64)
}

fn occupied(badge: Badge, count: u64, stay: Option<f64>, ticks: Tick, all_ticks: Tick) -> Card {
    let share = ticks as f32 / all_ticks.max(1) as f32;
    let caption = stay.map(|stay| match stay {
        ..10.0 => format!("{stay:.1} ticks"),
        _ => counted(stay.round() as u64, "tick"),
    });
    let explanation = format!(
        "{} now; click to list them. {:.0}% of the time was spent here{}.",
        grouped(count),
        share * 100.0,
        caption.as_ref().map(|stay| format!(", in stays of {stay} on average")).unwrap_or_default()
    );
    Card { badge, count: Some(count), caption: caption.unwrap_or_default(), share, explanation }
}
