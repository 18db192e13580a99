//! Choosing what to place: a kind of station, and perhaps one of its recipes.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Atom, Button, FontId, Key, Response, ScrollArea, TextFormat, Ui};

use crate::defs::{Defs, OPENING, RecipeId, StationKindId};
use crate::gui::map::mode::pressed;
use crate::gui::map::plan::Wardrobe;
use crate::gui::picker::{self, FEW, ROW, Search};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::icon_text;
use crate::gui::{economy, looks};

/// What a search finds has two lines: a recipe, and where it is made.
const FOUND_ROW: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub kind: StationKindId,
    pub recipe: Option<RecipeId>,
}

#[derive(Default)]
pub struct Palette {
    chosen: Option<Choice>,
    search: Search<Choice>,
    /// Those that were searched. The editor keeps its tools while they change.
    defs: Arc<Defs>,
}

impl Choice {
    /// A station that took dozens of recipes in turn would ask for every item that there is.
    fn of(defs: &Defs, kind: StationKindId) -> Self {
        let recipes = &defs.stations[kind].recipes;
        Self { kind, recipe: recipes.first().copied().filter(|_| recipes.len() > FEW) }
    }
}

impl Palette {
    /// `None` if there are no kinds of station.
    pub fn chosen(&self, defs: &Defs) -> Option<Choice> {
        let exists = |&Choice { kind, recipe }: &Choice| {
            defs.stations.contains(kind)
                && defs.stations[kind].name != OPENING
                && recipe.is_none_or(|it| defs.stations[kind].recipes.contains(&it))
        };
        self.chosen.filter(exists).or_else(|| placeable(defs).next().map(|kind| Choice::of(defs, kind)))
    }

    pub fn choose(&mut self, defs: &Defs, kind: StationKindId) {
        self.chosen = Some(Choice::of(defs, kind));
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, looks: &Wardrobe) {
        let defs = view.world.defs();
        if !Arc::ptr_eq(&self.defs, defs) {
            (self.defs, self.search) = (Arc::clone(defs), Search::default());
        }
        let Some(mut chosen) = self.chosen(defs) else { return };
        let kinds: Vec<_> = placeable(defs).collect();
        let Some(place) = kinds.iter().position(|&kind| kind == chosen.kind) else { return };
        let (count, mut area) = (kinds.len(), ScrollArea::vertical());
        let stepped =
            (place + count + usize::from(pressed(ui, Key::E)) - usize::from(pressed(ui, Key::Q))) % count;
        if stepped != place {
            (chosen, self.search) = (Choice::of(defs, kinds[stepped]), Search::default());
            area = area.vertical_scroll_offset(stepped.saturating_sub(3) as f32 * (ROW + 1.0));
        }
        // It is there for every kind or for none, so that the list holds still.
        if defs.stations.values().any(picker::has_choice) {
            let kind = &defs.stations[chosen.kind];
            let shown = chosen.recipe.or(kind.recipes.first().copied().filter(|_| !picker::has_choice(kind)));
            let row = ui.horizontal(|ui| {
                ui.weak("Recipe");
                ui.add_enabled_ui(picker::has_choice(kind), |ui| picker::recipe(ui, defs, kind, shown)).inner
            });
            chosen.recipe = row.inner.unwrap_or(chosen.recipe);
        }
        if count.max(defs.recipes.len()) > FEW {
            let field = self.search.field(ui, "Station or recipe", || index(defs));
            if field.changed() {
                area = area.vertical_scroll_offset(0.0);
            } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                chosen = self.search.found().and_then(<[_]>::first).copied().unwrap_or(chosen);
            }
        }

        let before = chosen;
        let mut choose = |row: Response, choice| chosen = if row.clicked() { choice } else { chosen };
        match self.search.found() {
            Some(found) => picker::rows(ui, area, FOUND_ROW, found, |ui, choice| {
                choose(found_row(ui, defs, looks, choice, choice == before), choice);
            }),
            None => {
                picker::rows(ui, area, ROW, &kinds, |ui, kind| {
                    let (look, is_chosen) = (&looks.stations[kind], kind == before.kind);
                    let text = icon_text(&look.icon.to_string(), look.color, &look.label, palette(ui).text);
                    let row = row(ui, text, ROW, is_chosen).accessible_name(&look.label);
                    let choice = if is_chosen { before } else { Choice::of(defs, kind) };
                    choose(
                        row.on_hover_text(format!("{}\nQ and E step through the kinds", look.label)),
                        choice,
                    );
                });
            }
        }
        self.chosen = Some(chosen);
    }
}

fn placeable(defs: &Defs) -> impl Iterator<Item = StationKindId> {
    defs.stations.iter().filter(|(_, kind)| kind.name != OPENING).map(|(id, _)| id)
}

/// Every kind, and then every recipe at each kind that has it.
fn index(defs: &Defs) -> Vec<(Choice, String)> {
    let kinds = defs.stations.map(picker::words);
    let mut makers = defs.recipes.map(|_| Vec::new());
    for (id, kind) in defs.stations.iter() {
        kind.recipes.iter().for_each(|&recipe| makers[recipe].push(id));
    }
    let mut index: Vec<_> =
        placeable(defs).map(|kind| (Choice::of(defs, kind), kinds[kind].clone())).collect();
    for (recipe, makers) in makers.iter() {
        let words = picker::recipe_words(defs, recipe);
        let distinct = makers.chunk_by(PartialEq::eq).map(|same| same[0]);
        index.extend(
            distinct.map(|kind| (Choice { kind, recipe: Some(recipe) }, [&*words, &kinds[kind]].concat())),
        );
    }
    index
}

fn found_row(ui: &mut Ui, defs: &Defs, looks: &Wardrobe, choice: Choice, is_chosen: bool) -> Response {
    let (station, recipe) = (&looks.stations[choice.kind], choice.recipe.map(|recipe| &defs.recipes[recipe]));
    let task = recipe.map_or_else(|| "Any of its recipes".into(), looks::label);
    let name = format!("{task} at {}", station.label);
    let row = row(ui, LayoutJob::default(), FOUND_ROW, is_chosen).accessible_name(&name);
    let (space, palette) = (row.rect.shrink2(egui::vec2(6.0, 2.0)), palette(ui));
    let lines = [
        icon_text(&station.icon.to_string(), station.color, &station.label, palette.text),
        LayoutJob::single_section(task, TextFormat::simple(FontId::proportional(11.5), palette.strong)),
    ];
    for (mut line, indent) in lines.into_iter().zip([egui::vec2(0.0, 0.0), egui::vec2(18.0, 17.0)]) {
        line.wrap = egui::text::TextWrapping::truncate_at_width(space.width() - indent.x);
        ui.painter().galley(space.min + indent, ui.painter().layout_job(line), palette.text);
    }
    row.on_hover_ui(|ui| {
        ui.strong(name);
        recipe.map(|recipe| ui.label(economy::formula(defs, recipe)));
    })
}

fn row(ui: &mut Ui, text: LayoutJob, height: f32, is_chosen: bool) -> Response {
    ui.add_sized(
        [ui.available_width(), height],
        Button::selectable(is_chosen, (text, Atom::grow())).truncate(),
    )
}
