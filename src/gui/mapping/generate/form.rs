//! The choice of generator, and a control for each row of its table of parameters.

use egui::{Button, DragValue, Popup, Slider, Ui, vec2};
use egui_material_icons::icons;

use crate::base::MAX_SIDE;
use crate::gui::theme::palette;
use crate::gui::{editors, widgets};
use crate::mapgen::{KINDS, Kind, Parameter};
use crate::scenario::format::{File, Generated, Map};

const KINDS_IN_A_ROW: usize = 4;

pub struct Form {
    /// One for each kind, so that looking at another loses nothing. Only the current one's seed counts.
    maps: Vec<Generated>,
    current: usize,
    /// The draft's map and its seed, when they were last taken up.
    followed: Option<(Generated, u64)>,
    pub follows_scenario: bool,
}

/// How a map is written into the scenario.
#[derive(Clone, Copy)]
pub enum Take {
    Generated,
    Drawn,
}

impl Default for Form {
    fn default() -> Self {
        let usual = |kind: &Kind| Generated { kind: kind.name.into(), seed: Some(1), ..Generated::default() };
        Self { maps: KINDS.iter().map(usual).collect(), current: 0, followed: None, follows_scenario: true }
    }
}

impl Form {
    pub fn map(&self) -> &Generated {
        &self.maps[self.current]
    }

    pub fn seed(&self) -> u64 {
        self.map().seed.unwrap_or_default()
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.maps[self.current].seed = Some(seed);
    }

    /// Turns to the scenario's own map, whenever that has changed.
    pub fn follow(&mut self, file: &File) {
        let Some(Map::Generated(own)) = &file.map else { return };
        let seed = own.seed_in(file);
        if self.followed.as_ref().is_none_or(|known| (&known.0, known.1) != (own, seed))
            && let Some(place) = KINDS.iter().position(|kind| kind.name == own.kind)
        {
            self.maps[place] = Generated { seed: Some(seed), ..own.clone() };
            (self.current, self.follows_scenario) = (place, own.seed.is_none());
            self.followed = Some((own.clone(), seed));
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.kinds(ui);
        let (kind, map) = (&KINDS[self.current], &mut self.maps[self.current]);
        ui.add_space(4.0);
        ui.weak(kind.about);
        ui.add_space(4.0);
        widgets::field(ui, "Size", |ui| size(ui, kind, map));
        widgets::field(ui, "Seed", |ui| seed(ui, map.seed.get_or_insert_default()));

        widgets::section(ui, "Parameters");
        kind.parameters.iter().for_each(|it| parameter(ui, it, map));
        let given = match (&map.sample, map.modules.len()) {
            (Some(_), _) => Some("The chunks come from the scenario's sample.".to_owned()),
            (None, 0) => None,
            (None, modules) => {
                Some(format!("Made of the scenario's {}.", widgets::counted(modules as u64, "module")))
            }
        };
        if let Some(note) = given {
            ui.weak(note);
        }
        ui.add_space(4.0);
        let reset = ui.add_enabled(!map.parameters.is_empty(), Button::new("Reset"));
        if reset.on_hover_text("Put every parameter back to its usual value").clicked() {
            map.parameters.clear();
        }
    }

    fn kinds(&mut self, ui: &mut Ui) {
        let (seed, gaps) = (self.seed(), ui.spacing().item_spacing.x * (KINDS_IN_A_ROW - 1) as f32);
        let size = vec2(((ui.available_width() - gaps) / KINDS_IN_A_ROW as f32).floor(), 24.0);
        for (row, kinds) in KINDS.chunks(KINDS_IN_A_ROW).enumerate() {
            ui.horizontal(|ui| {
                for (place, kind) in (row * KINDS_IN_A_ROW..).zip(kinds) {
                    let button = Button::new(kind.name).selected(place == self.current);
                    if ui.add_sized(size, button).on_hover_text(kind.about).clicked() {
                        self.current = place;
                    }
                }
            });
        }
        self.set_seed(seed);
    }

    pub fn ways_to_take(&mut self, ui: &mut Ui, file: &File, is_sound: bool) -> Option<Take> {
        let by_tile = file.entries_with_tiles() as u64;
        let is_own = self
            .followed
            .as_ref()
            .is_some_and(|(own, seed)| Generated { seed: Some(*seed), ..own.clone() } == *self.map());
        if by_tile > 0 && !is_own {
            let things = widgets::counted(by_tile, "thing");
            let warning = format!("The scenario has {things} placed by tile, which may not fit this map.");
            ui.colored_label(palette(ui).amber, warning);
        }
        ui.checkbox(&mut self.follows_scenario, "A new map for each seed").on_hover_text(
            "The map follows the scenario's seed, so a sweep tries many. Otherwise it keeps this one",
        );
        ui.horizontal(|ui| {
            let generated = widgets::primary_button(ui, "Take as a generator", is_sound).on_hover_text(
                "Write the generator and its parameters into the scenario, and open the editor",
            );
            let drawn = ui
                .add_enabled(is_sound, Button::new("Take as drawn rows"))
                .on_hover_text("Write this very map into the scenario, to be painted in the editor");
            generated.clicked().then_some(Take::Generated).or(drawn.clicked().then_some(Take::Drawn))
        })
        .inner
    }
}

fn size(ui: &mut Ui, kind: &Kind, map: &mut Generated) {
    let before = map.size.unwrap_or((kind.size.0.into(), kind.size.1.into()));
    let (mut width, mut height) = before;
    let side = |ui: &mut Ui, name: &str, tiles: &mut usize| {
        let drag = DragValue::new(tiles).range(1..=MAX_SIDE).speed(0.5).update_while_editing(false);
        ui.add_sized([56.0, 22.0], drag).accessible_name(name).on_hover_text(format!("{name} in tiles"));
    };
    side(ui, "Width", &mut width);
    ui.weak("×");
    side(ui, "Height", &mut height);
    if (width, height) != before {
        map.size = Some((width, height));
    }
}

fn seed(ui: &mut Ui, seed: &mut u64) {
    // A `DragValue` works in floats, which can't hold every seed, so it is heeded only when it is used.
    let mut shown = *seed;
    let drag = DragValue::new(&mut shown).speed(0.1).update_while_editing(false);
    if ui
        .add_sized([56.0, 22.0], drag)
        .accessible_name("Map seed")
        .on_hover_text("Each seed is another map")
        .changed()
    {
        *seed = shown;
    }
    for (icon, name, next) in [
        (icons::ICON_CHEVRON_LEFT, "Previous seed", seed.checked_sub(1)),
        (icons::ICON_CHEVRON_RIGHT, "Next seed", seed.checked_add(1)),
    ] {
        if widgets::icon_action(ui, icon, name, next.is_some()) {
            *seed = next.unwrap_or(*seed);
        }
    }
}

/// A usual value is left out of what is written.
fn parameter(ui: &mut Ui, parameter: &'static Parameter, map: &mut Generated) {
    let before =
        map.value(parameter.name).and_then(|value| parameter.number(value)).unwrap_or(parameter.usual);
    let (mut number, title) = (before, widgets::capitalised(&parameter.name.replace('_', " ")));
    let response = widgets::field(ui, &title, |ui| match parameter.words.get(usize::from(number)) {
        Some(&word) => {
            let button = editors::dropdown(ui, &title, word);
            Popup::menu(&button).show(|ui| {
                ui.set_min_width(button.rect.width() - 14.0);
                for (choice, &word) in (0..).zip(parameter.words) {
                    ui.selectable_value(&mut number, choice, word);
                }
            });
            button
        }
        None => {
            ui.spacing_mut().slider_width = 138.0;
            ui.add(
                Slider::new(&mut number, parameter.least..=parameter.most).logarithmic(parameter.most > 100),
            )
        }
    });
    response.accessible_name(&title).on_hover_text(parameter.about);
    if number != before {
        map.parameters.retain(|(name, _)| *name != parameter.name);
        map.parameters.extend((number != parameter.usual).then(|| (parameter.name, parameter.value(number))));
    }
}
