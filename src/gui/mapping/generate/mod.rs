//! The half of the Map workspace that tries generators out. It changes the draft only when a map is taken.

mod form;
mod picture;
mod preview;
mod sheet;
mod steps;
mod work;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, Ui};
use egui_material_icons::icons;

use self::form::{Form, Take};
use self::preview::Preview;
use self::sheet::Sheet;
use self::steps::Steps;
use self::work::Work;
use crate::gui::drafting::Drafting;
use crate::gui::theme::palette;
use crate::gui::why::Background;
use crate::gui::widgets;
use crate::mapgen::{self, Film, Workings};
use crate::scenario::Draft;
use crate::scenario::format::Generated;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Result,
    Seeds,
    Steps,
}

impl Page {
    const ALL: [(Self, &str, &str); 3] = [
        (Self::Result, "Result", "The map that these parameters and this seed make"),
        (Self::Seeds, "Seeds", "Twelve seeds side by side"),
        (Self::Steps, "Steps", "Step or scrub through the making of the map"),
    ];
}

/// A map with its seed, and whether it is filmed.
type Question = (Generated, bool);

#[derive(Default)]
pub struct Generate {
    form: Form,
    page: Page,
    making: Background<Question, Result<Made, String>>,
    work: Option<Work>,
    cancelled: Option<Question>,
    made_so_far: u64,
    preview: Preview,
    sheet: Sheet,
    steps: Steps,
}

/// What a generator made.
struct Made {
    /// Tells it from every other.
    serial: u64,
    map: mapgen::Generated,
    /// Empty unless it was asked for.
    film: Film,
    module_names: Vec<String>,
}

impl Generate {
    /// Fills `ui`, and returns whether a map was taken into the draft.
    pub fn show(&mut self, ui: &mut Ui, drafting: &mut Drafting) -> bool {
        let Some(draft) = drafting.draft() else { return false };
        self.form.follow(draft.file());
        let plain = Frame::new().fill(palette(ui).panel);
        let side = Panel::left("generator").resizable(false).exact_size(324.0);
        let take = side.frame(plain).show(ui, |ui| {
            let margin = Margin::symmetric(12, 8);
            let is_sound = self.making.latest().is_none_or(|(_, made)| made.is_ok());
            let foot = Panel::bottom("take the map").resizable(false).frame(plain.inner_margin(margin));
            let take = foot.show(ui, |ui| self.form.ways_to_take(ui, draft.file(), is_sound)).inner;
            ScrollArea::vertical()
                .show(ui, |ui| Frame::new().inner_margin(margin).show(ui, |ui| self.form.show(ui)));
            take
        });
        self.pages(ui, draft);

        let (map, follows) = (self.form.map().clone(), self.form.follows_scenario);
        match take.inner {
            Some(Take::Generated) => {
                if let Some(draft) = drafting.draft_mut() {
                    draft.take_generated(map, follows);
                }
            }
            Some(Take::Drawn) => drafting.later(move |draft| draft.take_drawn(map)),
            None => return false,
        }
        true
    }

    pub fn wait(&mut self) {
        self.making.wait();
        self.sheet.wait();
    }

    fn question(&self) -> Question {
        (self.form.map().clone(), self.page == Page::Steps)
    }

    /// Whether the page shows less than its settings ask for.
    fn is_late(&self) -> bool {
        self.making.get(&self.question()).is_none()
            || self.page == Page::Seeds && !self.sheet.is_whole(self.form.map())
    }

    /// Starts what is missing, and stops what is no longer wanted.
    fn keep_up(&mut self, ui: &Ui, draft: &Draft) {
        let question = self.question();
        self.cancelled.take_if(|cancelled| *cancelled != question);
        let is_wanted = self.is_late() && self.cancelled.is_none();
        if self.work.take_if(|work| !is_wanted || work.is_in_the_way_of(&question)).is_some() {
            self.making.abandon();
            self.sheet.abandon();
        }
        if !is_wanted {
            return;
        }
        let stop = &self.work.get_or_insert_with(|| Work::new(question.clone())).stop;
        self.making.ask_once(ui, question.clone(), || {
            self.made_so_far += 1;
            let (draft, (map, is_filmed), serial) = (draft.clone(), question, self.made_so_far);
            let stop = Arc::clone(stop);
            move || make(&draft, &map, is_filmed, serial, stop)
        });
        if self.page == Page::Seeds {
            self.sheet.keep_fresh(ui, draft, self.form.map(), stop);
        }
    }

    fn pages(&mut self, ui: &mut Ui, draft: &Draft) {
        self.keep_up(ui, draft);
        let made = self.making.latest().map(|(_, made)| made);

        let plain = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(10, 4));
        let sound = made.as_deref().and_then(|made| made.as_ref().ok());
        Panel::top("generator pages").resizable(false).exact_size(34.0).frame(plain).show(ui, |ui| {
            ui.horizontal_centered(|ui| self.bar(ui, sound));
        });
        let mut frame = None;
        if let Some(made) = sound.filter(|made| self.page == Page::Steps && !made.film.frames().is_empty()) {
            let strip = Panel::bottom("generator steps").resizable(false).exact_size(64.0).frame(plain);
            frame = Some(strip.show(ui, |ui| self.steps.show(ui, made)).inner);
        }
        CentralPanel::default().frame(Frame::new().fill(palette(ui).sunken)).show(ui, |ui| {
            match made.as_deref() {
                _ if self.page == Page::Seeds => {
                    if let Some((seed, is_opened)) = self.sheet.show(ui, self.form.map()) {
                        self.form.set_seed(seed);
                        self.page = if is_opened { Page::Result } else { Page::Seeds };
                    }
                }
                Some(Ok(made)) => self.preview.show(ui, made, frame),
                Some(Err(reason)) => {
                    let reason = format!("{}.", widgets::sentence(reason));
                    Frame::new()
                        .inner_margin(40)
                        .show(ui, |ui| widgets::empty_state(ui, icons::ICON_ERROR, &reason));
                }
                None if self.cancelled.is_some() => {
                    widgets::empty_state(ui, icons::ICON_MAP, "No map was made.")
                }
                None => widgets::empty_state(ui, icons::ICON_MAP, "Making the map…"),
            }
        });
    }

    fn bar(&mut self, ui: &mut Ui, made: Option<&Made>) {
        for (page, name, purpose) in Page::ALL {
            ui.selectable_value(&mut self.page, page, name).on_hover_text(purpose);
        }
        ui.add_space(12.0);
        let workings = made.map(|made| &made.map.workings);
        let overlay = match workings {
            _ if self.page == Page::Seeds => {
                if let Some(seed) = sheet::pager(ui, self.form.seed()) {
                    self.form.set_seed(seed);
                }
                None
            }
            Some(Workings::Ship { .. }) => {
                Some(("Zones", "Show the parts of the hull, and the modules in them"))
            }
            Some(Workings::Chunks { .. }) => Some(("Chunks", "Show the chunks, and where each one went")),
            Some(Workings::None) | None => None,
        };
        if let Some((name, purpose)) = overlay {
            ui.checkbox(&mut self.preview.shows_workings, name).on_hover_text(purpose);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // A small map is ready by the next frame, and a spinner for it would only flicker.
            let is_slow =
                ui.ctx().animate_bool_with_time(ui.make_persistent_id("late"), self.is_late(), 0.3) == 1.0;
            if self.cancelled.is_some() {
                if ui.button("Make the map").on_hover_text("Start again with these settings").clicked() {
                    self.cancelled = None;
                }
                ui.weak("Cancelled");
            } else if is_slow {
                if ui.button("Cancel").on_hover_text("Stop making this map").clicked() {
                    self.cancelled = Some(self.question());
                }
                ui.label("Making the map…");
                ui.spinner();
            } else if let Some(Made { map, .. }) = made {
                let (terrain, rooms) = (&map.terrain, widgets::counted(map.rooms.len() as u64, "room"));
                ui.weak(format!("{} × {} tiles, {rooms}", terrain.width(), terrain.height()));
            }
        });
    }
}

fn make(
    draft: &Draft,
    written: &Generated,
    is_filmed: bool,
    serial: u64,
    stop: Arc<AtomicBool>,
) -> Result<Made, String> {
    let generator = draft.generator(written).map_err(|error| error.message().to_owned())?;
    let made =
        generator.make_until(stop, written.seed_in(draft.file()), is_filmed).ok_or("it was cancelled")?;
    let (map, film) = made.map_err(|error| error.to_string())?;
    Ok(Made { serial, map, film, module_names: generator.modules.into_iter().map(|it| it.name).collect() })
}
