//! What is wanted, and on what terms.

use std::sync::Arc;

use egui::{Label, RichText, Sides, TextEdit, Ui, vec2};

use crate::analysis::rates::{Colonists, Per, Rate, Request};
use crate::base::{Catalog, Id};
use crate::defs::{Defs, ItemKindId, Named};
use crate::gui::design::choose;
use crate::gui::theme::palette;
use crate::gui::{editors, looks, widgets};
use crate::world::MAX_COLONISTS;

#[derive(Default)]
pub struct Form {
    wants: Vec<Want>,
    /// The unit that rates are shown in: the one last chosen, for the first want or on the Chain page.
    pub per: Per,
    /// All of the request but what is wanted.
    pub(super) terms: Request,
    /// What its ids are of, and how often that has changed.
    defs: Arc<Defs>,
    edition: u32,
}

struct Want {
    item: ItemKindId,
    typed: String,
    /// The last that made sense.
    rate: Rate,
    is_new: bool,
}

impl Form {
    pub fn request(&self) -> Request {
        Request {
            wants: self.wants.iter().map(|want| (want.item, want.rate)).collect(),
            ..self.terms.clone()
        }
    }

    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// When the file has been read again, finds everything anew by name, and drops what is gone.
    pub fn follow(&mut self, defs: &Arc<Defs>) {
        if Arc::ptr_eq(&self.defs, defs) {
            return;
        }
        let old = std::mem::replace(&mut self.defs, Arc::clone(defs));
        let item = |id| defs.items.find(&old.items[id].name);
        let recipe = |id| defs.recipes.find(&old.recipes[id].name);
        let choice = |(&id, &kind)| {
            let (recipe, kind) = (recipe(id)?, defs.stations.find(old.stations[kind].name())?);
            defs.stations[kind].recipes.contains(&recipe).then_some((recipe, kind))
        };
        self.wants.retain_mut(|want| item(want.item).map(|item| want.item = item).is_some());
        let terms = &mut self.terms;
        terms.without = terms.without.iter().copied().filter_map(recipe).collect();
        terms.supplied = terms.supplied.iter().copied().filter_map(item).collect();
        terms.kinds = terms.kinds.iter().filter_map(choice).collect();
        self.edition += 1;
    }

    fn first_per(&self) -> Option<Per> {
        self.wants.first().map(|want| want.rate.per)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, defs: &Arc<Defs>) {
        widgets::section(ui, "Wanted");
        let (mut place, per_before) = (0.., self.first_per());
        self.wants.retain_mut(|want| ui.push_id(place.next(), |ui| want.show(ui, defs)).inner);
        let button = add_button(ui, "Want an item", "Work out what it takes to make an item at some rate");
        if let Some(item) = choose::item(&button, defs) {
            let per = self.first_per().unwrap_or(Per::Minute);
            self.wants.push(Want { item, typed: "10".into(), rate: Rate { count: 10.0, per }, is_new: true });
        }
        self.per = self.first_per().filter(|&per| Some(per) != per_before).unwrap_or(self.per);
        if !defs.needs.is_empty() {
            widgets::section(ui, "Also meet the needs of");
            colonists(ui, &mut self.terms.colonists);
        }

        let Request { without, supplied, kinds, allows_surplus, .. } = &mut self.terms;
        widgets::section(ui, "From outside");
        supplied.retain(|&item| entry(ui, &defs.items, item, ""));
        let button =
            add_button(ui, "Supply an item", "Take an item from outside, even though a recipe makes it");
        supplied.extend(choose::item(&button, defs));

        widgets::section(ui, "Left out");
        without.retain(|&recipe| entry(ui, &defs.recipes, recipe, ""));
        without.extend(choose::recipe(
            &add_button(ui, "Leave out a recipe", "Plan as if it didn't exist"),
            defs,
        ));
        ui.checkbox(allows_surplus, "Recipes that only use up by-products")
            .on_hover_text("Allow a surplus, which can make a plan far smaller");

        if !kinds.is_empty() {
            widgets::section(ui, "Chosen stations");
            kinds.retain(|&recipe, &mut kind| {
                entry(ui, &defs.recipes, recipe, &looks::label(&defs.stations[kind]))
            });
        }
    }
}

impl Want {
    /// Returns whether it stays.
    fn show(&mut self, ui: &mut Ui, defs: &Arc<Defs>) -> bool {
        let label = looks::label(&defs.items[self.item]);
        let pick = |ui: &mut Ui| {
            choose::item(
                &editors::dropdown(ui, "Wanted item", &label).on_hover_text("Want another item"),
                defs,
            )
        };
        let (picked, stays) =
            Sides::new().height(22.0).shrink_left().show(ui, pick, |ui| !widgets::remove_button(ui, &label));
        self.item = picked.unwrap_or(self.item);
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.typed).margin(vec2(6.0, 3.0)).desired_width(80.0);
            let field = ui.add(field).accessible_name(format!("Rate of {label}"));
            if std::mem::take(&mut self.is_new) {
                widgets::offer_to_retype(&field, &self.typed);
            }
            field.on_hover_text("A number, or a fraction");
            widgets::segments(ui, &mut self.rate.per, Per::ALL.map(|per| (per, per.suffix())));
        });
        match Rate::new(&self.typed, self.rate.per) {
            Ok(rate) => self.rate = rate,
            Err(_) if self.typed.is_empty() => {}
            Err(reason) => {
                let reason = widgets::sentence(&reason);
                ui.label(RichText::new(reason).small().color(palette(ui).red));
            }
        }
        ui.add_space(4.0);
        stays
    }
}

fn colonists(ui: &mut Ui, colonists: &mut Colonists) {
    ui.radio_value(colonists, Colonists::Nobody, "Nobody").on_hover_text("Plan only for what is wanted");
    ui.radio_value(colonists, Colonists::Crew, "Its own crew")
        .on_hover_text("Those that the plan takes, the cooks who feed them included");
    ui.horizontal(|ui| {
        let count = if let Colonists::Count(count) = *colonists { count } else { 10 };
        ui.radio_value(colonists, Colonists::Count(count), "So many colonists")
            .on_hover_text("Whatever work there is");
        if *colonists == Colonists::Count(count)
            && let Some(count) = editors::number(ui, "Colonists", count, 1..=MAX_COLONISTS)
        {
            *colonists = Colonists::Count(count);
        }
    });
}

fn add_button(ui: &mut Ui, name: &str, help: &str) -> egui::Response {
    widgets::add_button(ui, name).on_hover_text(help)
}

/// One line of a list. Returns whether it stays.
fn entry<I: Id, T: Named>(ui: &mut Ui, defs: &Catalog<I, T>, id: I, note: &str) -> bool {
    let look = looks::of(&defs[id]);
    let words = |ui: &mut Ui| {
        widgets::look_label(ui, &look);
        ui.add(Label::new(RichText::new(note).weak()));
    };
    Sides::new()
        .height(22.0)
        .shrink_left()
        .truncate()
        .show(ui, words, |ui| !widgets::remove_button(ui, format!("{} {note}", look.label).trim_end()))
        .1
}
