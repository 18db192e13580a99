//! Searchable lists of items and recipes, under a button.

use std::sync::Arc;

use egui::{Atom, Response, Ui};

use crate::base::Id;
use crate::defs::{Defs, ItemKindId, Named, RecipeId};
use crate::gui::editors::popover;

use crate::gui::{looks, picker, widgets};

pub fn item(button: &Response, defs: &Arc<Defs>) -> Option<ItemKindId> {
    one_of(button, defs, || defs.items.iter().map(|(id, _)| id).collect(), |id| &defs.items[id])
}

pub fn recipe(button: &Response, defs: &Arc<Defs>) -> Option<RecipeId> {
    one_of(button, defs, || defs.recipes.iter().map(|(id, _)| id).collect(), |id| &defs.recipes[id])
}

/// The `choices` are listed only while the list is open.
pub fn one_of<'a, I: Id + Send + Sync + 'static, T: Named + 'a>(
    button: &Response,
    defs: &Arc<Defs>,
    choices: impl FnOnce() -> Vec<I>,
    def: impl Fn(I) -> &'a T,
) -> Option<I> {
    popover(button, |ui| {
        ui.set_width(250.0);
        let mut picked = None;
        let row = |ui: &mut Ui, id| {
            let look = looks::of(def(id));
            let contents = (widgets::look_text(ui, &look), Atom::grow());
            if widgets::list_row(ui, false, contents).accessible_name(look.label).clicked() {
                picked = Some(id);
            }
        };
        let entered = picker::list(ui, button, defs, &choices(), |id| picker::words(def(id)), row);
        entered.or(picked).inspect(|_| ui.close())
    })?
}
