//! The panel that shows, and edits, whatever is selected.

mod belt;
mod colonist;
mod economy;
mod fate;
mod game;
mod job;
mod overview;
mod phases;
mod places;
mod policy;
mod station;

pub use game::perk;

use egui::{Align2, FontId, Label, RichText, ScrollArea, Sense, Sides, Ui, vec2};
use egui_material_icons::icons;

use super::actions::{Action, Actions};
use super::census::Tally;
use super::document::Document;
use super::selection::Thing;
use super::story::LifeStory;
use super::tables::Cell;
use super::theme::{bold, palette};
use super::view::View;
use super::why::Detective;
use super::{facts, looks, widgets};
use crate::base::{ItemId, Tile};
use crate::world::Command;

#[derive(Default)]
pub struct Inspector {
    /// Where the selected room was, and in which layout, so that if it merges into another the selection can follow.
    last_seen: Option<(Thing, Tile, u64)>,
    pub story: LifeStory,
}

impl Inspector {
    pub fn repair_selection(&mut self, view: &mut View) {
        let Some(room @ Thing::Room(_)) = view.selected() else { return };
        let (layout, last_seen) = (view.world.layout_revision(), self.last_seen.filter(|it| it.0 == room));
        if last_seen.is_some_and(|(.., seen_in)| seen_in == layout) {
            return;
        }
        if let Some(tile) = view.locate(room) {
            self.last_seen = Some((room, tile, layout));
        } else if let Some((_, tile, _)) = last_seen
            && let Some(successor) = view.world.nav().room_at(tile)
        {
            view.selection.repair(successor.into());
        }
    }
}

pub fn show(
    ui: &mut Ui,
    view: &mut View,
    story: &mut LifeStory,
    document: &Document,
    detective: &mut Detective,
    actions: &mut Actions,
) {
    toolbar(ui, view, actions);
    let selected = view.selected();
    let margin = egui::Margin { left: 14, right: 14, top: 6, bottom: 14 };
    ScrollArea::vertical().id_salt(selected).auto_shrink(false).content_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        match selected {
            None => overview::show(ui, view, document),
            Some(thing) => {
                heading(ui, view, thing);
                detective.explain(ui, view, thing);
                details(ui, view, thing);
                detective.justify(ui, view, thing);
                story.show(ui, view, thing);
            }
        }
    });
}

fn toolbar(ui: &mut Ui, view: &View, actions: &mut Actions) {
    egui::Frame::new().inner_margin(egui::Margin { left: 8, right: 8, top: 6, bottom: 0 }).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let buttons = |ui: &mut Ui, actions: &Actions, pair: [Action; 2]| {
            pair.map(|action| actions.icon_button(ui, action)).into_iter().flatten().next()
        };
        let (left, right) = Sides::new().height(24.0).show(
            ui,
            |ui| {
                let clicked = buttons(ui, actions, [Action::Back, Action::Forward]);
                ui.add_space(6.0);
                ui.weak(view.selected().map_or("Scenario", Thing::noun));
                clicked
            },
            |ui| view.selected().and_then(|_| buttons(ui, actions, [Action::Deselect, Action::Locate])),
        );
        actions.extend(left.or(right));
    });
}

fn heading(ui: &mut Ui, view: &mut View, thing: Thing) {
    let palette = palette(ui);
    let (state, defs) = (view.world.state(), view.world.defs());
    let look = match thing {
        _ if !view.shows(thing) => None,
        Thing::Station(id) => Some(looks::of(&defs.stations[state.stations[id].kind])),
        Thing::Item(id) => view.frame.item(id).map(|(item, _)| looks::of(&defs.items[item.kind])),
        Thing::Room(id) => view.room_kind(id).map(|kind| looks::of(&defs.room_kinds[kind])),
        _ => None,
    };
    let plain = match thing {
        Thing::Colonist(_) => icons::ICON_PERSON,
        Thing::Station(_) => icons::ICON_FACTORY,
        Thing::Job(_) => icons::ICON_ASSIGNMENT,
        Thing::Item(_) => icons::ICON_PACKAGE_2,
        Thing::Room(_) => icons::ICON_MEETING_ROOM,
        Thing::Zone(_) => icons::ICON_SELECT,
        Thing::Route(_) => icons::ICON_ROUTE,
        Thing::Belt(_) => icons::ICON_CONVEYOR_BELT,
        Thing::Door(_) => icons::ICON_DOOR_FRONT,
    };
    let (icon, color) = look.map_or((plain.codepoint.into(), palette.accent), |look| {
        (look.icon.to_string(), palette.legible(look.color))
    });
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::hover());
        ui.painter().rect_filled(rect, 8, palette.wash(color));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(19.0), color);
        ui.add_space(3.0);
        let title = RichText::new(view.title(thing)).font(bold(16.0)).color(palette.strong);
        if ui.add(Label::new(title).truncate()).hovered() {
            view.hover(thing);
        }
    });
    ui.add_space(6.0);
}

fn details(ui: &mut Ui, view: &mut View, thing: Thing) {
    match thing {
        _ if !view.shows(thing) => fate::show(ui, view, thing),
        Thing::Colonist(id) => colonist::show(ui, view, id),
        Thing::Station(id) => station::show(ui, view, id),
        Thing::Job(id) => job::show(ui, view, id),
        Thing::Item(id) => item(ui, view, id),
        Thing::Room(id) => places::room(ui, view, id),
        Thing::Zone(id) => places::zone(ui, view, id),
        Thing::Route(id) => places::route(ui, view, id),
        Thing::Belt(id) => belt::show(ui, view, id),
        Thing::Door(tile) => places::door(ui, view, tile),
    }
}

fn item(ui: &mut Ui, view: &mut View, id: ItemId) {
    let Some((item, place)) = view.frame.item(id) else { return };
    fact(ui, view, "Where", Cell::Text(facts::whereabouts(view, place)));
    fact(ui, view, "Room", Cell::room_at(view, view.world.tile_of(place)));
    let job = view.frame.job_moving(id);
    fact(ui, view, "Claimed by", job.map_or(Cell::Faint("no job".into()), |job| Cell::Id(job.into())));

    widgets::section(ui, "All of this kind");
    let flow = view.world.state().counters.items[item.kind];
    fact(ui, view, "Produced", Cell::count(flow.produced));
    fact(ui, view, "Consumed", Cell::count(flow.consumed));
}

/// A named value, left out when there is none.
fn fact(ui: &mut Ui, view: &mut View, name: &str, value: Cell) {
    if !matches!(value, Cell::Empty) {
        widgets::field(ui, name, |ui| value.show(ui, view));
    }
}

/// Links to the first few of `things`, and how many more there are.
fn links(ui: &mut Ui, view: &mut View, name: &str, things: &[impl Into<Thing> + Copy]) {
    const MOST: usize = 24;

    if things.is_empty() {
        return;
    }
    widgets::field(ui, name, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        for &thing in things.iter().take(MOST) {
            widgets::titled_link(ui, view, thing.into());
        }
        if things.len() > MOST {
            ui.weak(format!("and {} more", widgets::grouped((things.len() - MOST) as u64)));
        }
    });
}

/// A row of a list: something on the left, and its amount on the right.
fn entry(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    Sides::new().height(20.0).shrink_left().truncate().show(ui, left, right);
}

/// Rows that are all as high as the first. Of a long list, only those in view are made.
fn list<T: Copy>(ui: &mut Ui, rows: &[T], mut row: impl FnMut(&mut Ui, T)) {
    const FEW: usize = 48;
    let Some((&first, rest)) = rows.split_first() else { return };
    let top = ui.cursor().top();
    row(ui, first);
    let (start, clip) = (ui.cursor().top(), ui.clip_rect());
    let pitch = start - top;
    let place = |y: f32| (((y - start) / pitch) as usize).min(rest.len());
    let (above, end) =
        if rest.len() > FEW { (place(clip.top()), place(clip.bottom() + pitch)) } else { (0, rest.len()) };
    ui.add_space(pitch * above as f32);
    (above..end).for_each(|index| _ = ui.push_id(index, |ui| row(ui, rest[index])));
    ui.add_space(pitch * (rest.len() - end) as f32);
}

fn stock(ui: &mut Ui, view: &View, title: &str, tally: &Tally) {
    if !tally.is_empty() {
        widgets::section(ui, title);
    }
    list(ui, &Vec::from_iter(tally), |ui, (&item, &count)| {
        let look = looks::of(&view.world.defs().items[item]);
        entry(ui, |ui| _ = widgets::look_label(ui, &look), |ui| _ = ui.label(widgets::grouped(count)));
    });
}

/// The button at the foot of the panel that takes the selection out of the world.
fn removal(ui: &mut Ui, view: &mut View, text: &str, command: Command) {
    ui.add_space(14.0);
    let red = palette(ui).red;
    if ui
        .button(widgets::icon_text(icons::ICON_DELETE.codepoint, red, text, red))
        .accessible_name(text)
        .clicked()
    {
        view.send(command);
    }
}
