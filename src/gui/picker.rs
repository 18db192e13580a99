//! Lists of definitions that stay quick with thousands: a search runs when its text changes, and only the
//! rows in view are drawn.

use std::sync::Arc;

use egui::{Key, Response, RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_material_icons::icons;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::editors::popover;
pub use super::widgets::ROW;
use super::{economy, looks, widgets};
use crate::defs::{Defs, Named, RecipeId, StationKind};

/// A longer list gets a search field.
pub const FEW: usize = 16;

#[derive(Clone)]
pub struct Search<T> {
    text: String,
    /// Each choice and its [`words`], from the first search on.
    index: Option<Vec<(T, String)>>,
    found: Vec<T>,
}

impl<T> Default for Search<T> {
    fn default() -> Self {
        Self { text: String::new(), index: None, found: Vec::new() }
    }
}

impl<T: Copy> Search<T> {
    pub fn field(&mut self, ui: &mut Ui, name: &str, index: impl FnOnce() -> Vec<(T, String)>) -> Response {
        let field = TextEdit::singleline(&mut self.text).hint_text(name).margin(vec2(6.0, 3.0));
        let field = field.prefix(RichText::new(icons::ICON_SEARCH.codepoint).weak());
        let response = ui.add(field.desired_width(f32::INFINITY)).accessible_name(name);
        if response.changed() {
            let wanted = folded(&self.text);
            let (wanted, parts) = (wanted.trim(), wanted.split_whitespace());
            let index = self.index.get_or_insert_with(index).iter();
            let mut found: Vec<_> =
                index.filter(|(_, words)| parts.clone().all(|it| words.contains(it))).collect();
            // What is called just that comes first, then what starts so.
            found.sort_by_key(|(_, words)| {
                words.strip_prefix(wanted).map_or(2, |rest| u8::from(!rest.starts_with('\n')))
            });
            self.found = found.into_iter().map(|&(choice, _)| choice).collect();
        }
        response
    }

    /// `None` while nothing is searched for.
    pub fn found(&self) -> Option<&[T]> {
        (!self.text.trim().is_empty()).then_some(&self.found)
    }
}

/// What a search finds a definition by: its label, and its name.
pub fn words(def: &impl Named) -> String {
    folded(&format!("{}\n{}\n", looks::label(def), def.name()))
}

/// A recipe is also found by what it makes.
pub fn recipe_words(defs: &Defs, recipe: RecipeId) -> String {
    let recipe = &defs.recipes[recipe];
    recipe.products().fold(words(recipe), |found_by, made| found_by + &words(&defs.items[made.item]))
}

/// `Crème-brûlée` is found by `creme brulee`.
pub fn folded(text: &str) -> String {
    let text = text.to_lowercase().replace(['-', '_'], " ");
    if text.is_ascii() { text } else { text.nfd().filter(|&letter| !is_combining_mark(letter)).collect() }
}

/// Each `row` must be `height` high.
pub fn rows<T: Copy>(
    ui: &mut Ui,
    area: ScrollArea,
    height: f32,
    choices: &[T],
    mut row: impl FnMut(&mut Ui, T),
) {
    if choices.is_empty() {
        ui.weak("Nothing matches.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    area.show_rows(ui, height, choices.len(), |ui, shown| choices[shown].iter().for_each(|&it| row(ui, it)));
}

/// The list in a popover that `button` opened. Returns the best match, if Enter was pressed on it.
pub fn list<T: Copy + Send + Sync + 'static>(
    ui: &mut Ui,
    button: &Response,
    defs: &Arc<Defs>,
    choices: &[T],
    words: impl Fn(T) -> String,
    row: impl FnMut(&mut Ui, T),
) -> Option<T> {
    let id = button.id.with("search");
    let kept = ui.data_mut(|data| data.remove_temp::<(Arc<Defs>, Search<T>)>(id));
    let kept = kept.filter(|(known, _)| Arc::ptr_eq(known, defs) && !button.clicked());
    let (mut search, mut is_entered) = (kept.map(|(_, search)| search).unwrap_or_default(), false);
    if choices.len() > FEW {
        let field = search.field(ui, "Search", || choices.iter().map(|&it| (it, words(it))).collect());
        is_entered = take_the_keys(ui, &field, button);
    }
    let area = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink([false, true]);
    rows(ui, area, ROW, search.found().unwrap_or(choices), row);
    let best = search.found().and_then(<[T]>::first).copied().filter(|_| is_entered);
    ui.data_mut(|data| _ = data.insert_temp(id, (Arc::clone(defs), search)));
    best
}

/// Keeps the keys in the search `field` of the popover that `button` opened. Returns whether Enter was pressed.
pub fn take_the_keys(ui: &Ui, field: &Response, button: &Response) -> bool {
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none_or(|it| it == button.id)) {
        field.request_focus();
    }
    is_entered
}

/// Whether there is more than one recipe to choose from.
pub fn has_choice(kind: &StationKind) -> bool {
    kind.recipes.iter().any(|recipe| *recipe != kind.recipes[0])
}

/// A dropdown of one kind's recipes. The answer `Some(None)` is for all of them in turn.
pub fn recipe(
    ui: &mut Ui,
    defs: &Arc<Defs>,
    kind: &StationKind,
    pinned: Option<RecipeId>,
) -> Option<Option<RecipeId>> {
    let label =
        |choice: Option<_>| choice.map_or("Each in turn".into(), |it| looks::label(&defs.recipes[it]));
    let formula = |choice: Option<_>| choice.map(|it| economy::formula(defs, &defs.recipes[it]));
    let button = super::editors::dropdown(ui, "Choose a recipe", &label(pinned)).on_hover_text(
        formula(pinned).unwrap_or_else(|| "It takes its recipes in turn, unless you choose one".into()),
    );
    popover(&button, |ui| {
        ui.set_width(380.0);
        let mut choices: Vec<_> = kind.recipes.iter().copied().map(Some).chain([None]).collect();
        choices.sort();
        choices.dedup();
        let mut picked = None;
        let row = |ui: &mut Ui, choice| {
            let about = RichText::new(formula(choice).unwrap_or_default()).weak().small();
            let contents = (label(choice), egui::AtomExt::atom_shrink(about, true), egui::Atom::grow());
            let option = widgets::list_row(ui, choice == pinned, contents).accessible_name(label(choice));
            if formula(choice).into_iter().fold(option, Response::on_hover_text).clicked() {
                picked = Some(choice);
            }
        };
        let words = |choice: Option<_>| choice.map(|it| recipe_words(defs, it)).unwrap_or_default();
        list(ui, &button, defs, &choices, words, row).or(picked).inspect(|_| ui.close())
    })?
    .filter(|&choice| choice != pinned)
}
