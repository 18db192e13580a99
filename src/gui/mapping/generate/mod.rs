//! The half of the Map workspace that tries generators out. It changes the draft only when a map is taken.

mod form;
mod picture;
mod preview;
mod sheet;
mod steps;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, Ui};
use egui_material_icons::icons;

use self::form::{Form, Take};
use self::preview::Preview;
use self::sheet::Sheet;
use self::steps::Steps;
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

#[derive(Default)]
pub struct Generate {
    form: Form,
    page: Page,
    /// Of a map with its seed, and whether it is filmed.
    making: Background<(Generated, bool), Result<Made, String>>,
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
                drafting.draft_mut().into_iter().for_each(|it| it.take_generated(map.clone(), follows))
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

    fn pages(&mut self, ui: &mut Ui, draft: &Draft) {
        let question = (self.form.map().clone(), self.page == Page::Steps);
        self.making.ask_once(ui, question.clone(), || {
            self.made_so_far += 1;
            let (draft, (map, is_filmed), serial) = (draft.clone(), question.clone(), self.made_so_far);
            move || make(&draft, &map, is_filmed, serial)
        });
        let made = self.making.latest().map(|(_, made)| made);
        let is_late = self.making.get(&question).is_none();

        let plain = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(10, 4));
        let sound = made.as_deref().and_then(|made| made.as_ref().ok());
        Panel::top("generator pages").resizable(false).exact_size(34.0).frame(plain).show(ui, |ui| {
            ui.horizontal_centered(|ui| self.bar(ui, sound, is_late));
        });
        let mut frame = None;
        if let Some(made) = sound.filter(|made| self.page == Page::Steps && !made.film.frames().is_empty()) {
            let strip = Panel::bottom("generator steps").resizable(false).exact_size(64.0).frame(plain);
            frame = Some(strip.show(ui, |ui| self.steps.show(ui, made)).inner);
        }
        CentralPanel::default().frame(Frame::new().fill(palette(ui).sunken)).show(ui, |ui| {
            match made.as_deref() {
                _ if self.page == Page::Seeds => {
                    if let Some((seed, is_opened)) = self.sheet.show(ui, draft, self.form.map()) {
                        self.form.set_seed(seed);
                        self.page = if is_opened { Page::Result } else { Page::Seeds };
                    }
                }
                Some(Ok(made)) => self.preview.show(ui, made, frame),
                Some(Err(reason)) => {
                    let reason = format!("{}.", widgets::capitalised(&widgets::unquoted(reason)));
                    Frame::new()
                        .inner_margin(40)
                        .show(ui, |ui| widgets::empty_state(ui, icons::ICON_ERROR, &reason));
                }
                None => widgets::empty_state(ui, icons::ICON_MAP, "Making the map…"),
            }
        });
    }

    fn bar(&mut self, ui: &mut Ui, made: Option<&Made>, is_late: bool) {
        for (page, name, purpose) in Page::ALL {
            ui.selectable_value(&mut self.page, page, name).on_hover_text(purpose);
        }
        ui.add_space(12.0);
        let workings = made.map(|made| &made.map.workings);
        let overlay = match workings {
            _ if self.page == Page::Seeds => {
                sheet::pager(ui, self.form.seed()).into_iter().for_each(|seed| self.form.set_seed(seed));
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
            if let Some(Made { map, .. }) = made {
                let (terrain, rooms) = (&map.terrain, widgets::counted(map.rooms.len() as u64, "room"));
                ui.weak(format!("{} × {} tiles, {rooms}", terrain.width(), terrain.height()));
            }
            // A small map is ready by the next frame, and a spinner for it would only flicker.
            if ui.ctx().animate_bool_with_time(ui.make_persistent_id("late"), is_late, 0.3) == 1.0 {
                ui.spinner();
            }
        });
    }
}

fn make(draft: &Draft, written: &Generated, is_filmed: bool, serial: u64) -> Result<Made, String> {
    let generator = draft.generator(written).map_err(|error| error.message().to_owned())?;
    let seed = written.seed_in(draft.file());
    let made = if is_filmed {
        generator.record(seed)
    } else {
        generator.generate(seed).map(|map| (map, Film::default()))
    };
    let (map, film) = made.map_err(|error| error.to_string())?;
    Ok(Made { serial, map, film, module_names: generator.modules.into_iter().map(|it| it.name).collect() })
}
