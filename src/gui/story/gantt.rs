//! What each colonist and station was doing, as bars along the time of day.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use egui::{Rect, ScrollArea, Ui, vec2};
use egui_material_icons::icons;

use super::axis::{Axis, Window};
use super::lane::{ROW_HEIGHT, row};
use super::{warn_of_gap, words};
use crate::analysis::{EventKind, Span};
use crate::base::Tick;
use crate::gui::selection::Thing;
use crate::gui::tables::{Page, filter_field};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::why::Background;
use crate::gui::widgets;
use crate::history::BranchId;
use crate::world::{Phase, StationState, Subject};

const NAMES_WIDTH: f32 = 132.0;
const ZOOM_STEP: f32 = 2.0;

pub struct Gantt {
    of_stations: bool,
    filter: String,
    window: Window,
    rows: Vec<Subject>,
    listed_for: Option<Roll>,
    in_view: Vec<Subject>,
    /// Asked of the rows in view, and of the stretch of time unless that is moving on with the run.
    bars: Background<(Vec<Subject>, Option<Range<Tick>>), Bars>,
    /// The selection that was last scrolled into view.
    revealed: Option<Thing>,
}

type Bars = BTreeMap<Subject, Vec<Span>>;

/// All that the list of rows depends on.
#[derive(PartialEq)]
struct Roll {
    branch: BranchId,
    /// The id that is next to be given out. Every one before it has a row.
    next: Subject,
    filter: String,
    /// A name that is a secret can't be found.
    secrets: usize,
}

impl Default for Gantt {
    fn default() -> Self {
        let (of_stations, filter, window, rows, listed_for, in_view, revealed) = Default::default();
        Self { of_stations, filter, window, rows, listed_for, in_view, bars: Background::eager(), revealed }
    }
}

impl Page for Gantt {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        self.list_rows(view);
        let area = ui.available_rect_before_wrap();
        let axis = self.window.axis(view, (area.left() + NAMES_WIDTH..=area.right() - 8.0).into());
        ui.horizontal(|ui| self.toolbar(ui, view, axis));
        if self.rows.is_empty() {
            let noun = if self.of_stations { "station" } else { "colonist" };
            return widgets::empty_state(
                ui,
                icons::ICON_VIEW_TIMELINE,
                &format!("There is no {noun} to show."),
            );
        }
        let ruler = Rect::from_x_y_ranges(axis.across, ui.allocate_space(vec2(0.0, 16.0)).1.y_range());
        let chart = Rect::from_x_y_ranges(axis.across, ruler.bottom()..=area.bottom());
        axis.draw(ui, view, ruler, chart);

        let mut scroll = ScrollArea::vertical().id_salt(("gantt", self.of_stations)).auto_shrink(false);
        if std::mem::replace(&mut self.revealed, view.selected()) != view.selected()
            && let Some(subject) = view.selected().and_then(Thing::subject)
            && !self.in_view.contains(&subject)
            && let Ok(row) = self.rows.binary_search(&subject)
        {
            scroll = scroll.vertical_scroll_offset(row.saturating_sub(1) as f32 * ROW_HEIGHT);
        }
        scroll.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, in_view| {
            self.in_view = self.rows[in_view].to_vec();
            let bars = self.bars(ui, view, axis.ticks());
            for subject in &self.in_view {
                let lane = row(ui, view, axis, *subject, bars.get(subject).map_or(&[], Vec::as_slice));
                if lane.dragged() {
                    self.window.pan(view, axis, lane.drag_delta().x);
                }
                if let Some(pointer) = lane.interact_pointer_pos().filter(|_| lane.double_clicked()) {
                    self.window.start = Some(axis.start);
                    view.seek((axis.tick_at(pointer.x) as Tick).min(view.world.now()));
                }
            }
        });
        let present = axis.x_of(view.world.now());
        if axis.across.contains(present) {
            ui.painter().vline(present, chart.y_range(), (1.5, palette(ui).accent));
        }
        if ui.rect_contains_pointer(ruler.union(chart)) {
            self.follow_gestures(ui, view, axis, ruler);
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        filter_field(ui, &mut self.filter, "rows");
        widgets::segments(ui, &mut self.of_stations, [(false, "Colonists"), (true, "Stations")]);
    }

    fn wait(&mut self) {
        self.bars.wait();
    }
}

impl Gantt {
    /// Those that are gone keep their rows, since the chart is of the past.
    fn list_rows(&mut self, view: &View) {
        let (state, gone) = (view.world.state(), &view.world.state().counters);
        let next = match self.of_stations {
            true => Subject::Station(state.stations.next_id()),
            false => Subject::Colonist(state.colonists.next_id()),
        };
        let secrets = if view.has_secrets() { state.locked.len() } else { 0 };
        let roll = Roll { branch: view.frame.branch.id, next, filter: self.filter.to_lowercase(), secrets };
        if self.listed_for.as_ref() == Some(&roll) {
            return;
        }
        self.rows = if self.of_stations {
            let ids = view.frame.census.stations.iter().map(|it| it.id);
            ids.chain(gone.removed.iter().map(|it| it.id)).map(Subject::Station).collect()
        } else {
            let ids = view.frame.census.colonists.iter().map(|&(id, _)| id);
            ids.chain(gone.dismissed.iter().map(|it| it.id)).map(Subject::Colonist).collect()
        };
        for word in roll.filter.split_whitespace() {
            self.rows.retain(|&row| words::title(view, row.into()).to_lowercase().contains(word));
        }
        self.rows.sort();
        self.listed_for = Some(roll);
    }

    /// The latest that have been read, which takes a large colony longer than a frame.
    fn bars(&mut self, ui: &Ui, view: &View, ticks: Range<Tick>) -> Arc<Bars> {
        let is_moving = view.running && self.window.start.is_none();
        let (subjects, fixed) = (self.in_view.clone(), (!is_moving).then(|| ticks.clone()));
        self.bars.follow(ui, view, (subjects.clone(), fixed), move |world, branch| {
            let end = if is_moving { ticks.end.max(world.now()) } else { ticks.end };
            branch.chronicle.spans(&world, &subjects, ticks.start..end)
        });
        self.bars.latest().map(|(_, bars)| bars).unwrap_or_default()
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &View, axis: Axis) {
        ui.set_min_height(24.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for (icon, name, factor) in [
            (icons::ICON_ZOOM_OUT, "Show more time", 1.0 / ZOOM_STEP),
            (icons::ICON_ZOOM_IN, "Show less time", ZOOM_STEP),
        ] {
            let tooltip = format!("{name}. Or pinch, scroll with Ctrl, or scroll on the times.");
            if widgets::icon_button(ui, icon, name, true).on_hover_text(tooltip).clicked() {
                self.window.zoom(view, axis, factor, None);
            }
        }
        let name = "Keep up with the present";
        if widgets::icon_button(ui, icons::ICON_LAST_PAGE, name, self.window.start.is_some())
            .on_hover_text(name)
            .clicked()
        {
            self.window.start = None;
        }
        ui.add_space(axis.across.min - ui.cursor().left());
        ui.spacing_mut().item_spacing.x = 14.0;
        let palette = palette(ui);
        let legend: Vec<_> = if self.of_stations {
            StationState::ALL.map(|state| palette.state(state)).into()
        } else {
            let phases =
                Phase::ALL.into_iter().filter(|&phase| phase != Phase::Done).map(|it| palette.phase(it));
            phases.chain([words::kind_badge(palette, EventKind::Cancelled)]).collect()
        };
        legend.into_iter().for_each(|badge| _ = widgets::badge(ui, badge));
        let kind = if self.of_stations { EventKind::State } else { EventKind::Job };
        warn_of_gap(ui, view, kind, axis.ticks().start);
    }

    fn follow_gestures(&mut self, ui: &Ui, view: &View, axis: Axis, ruler: Rect) {
        let (pinch, scroll, pointer) =
            ui.input(|it| (it.zoom_delta(), it.smooth_scroll_delta(), it.pointer.hover_pos()));
        let factor = if ui.rect_contains_pointer(ruler) { pinch * (scroll.y / 200.0).exp() } else { pinch };
        if factor != 1.0 {
            self.window.zoom(view, axis, factor, pointer.map(|at| at.x));
        } else if scroll.x != 0.0 {
            self.window.pan(view, axis, scroll.x);
        } else {
            return;
        }
        ui.request_repaint();
    }
}
