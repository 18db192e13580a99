//! What is under the pointer, and what its tooltip says.

use egui::{Pos2, RichText, Ui};

use super::draw::colonists::Pawn;
use super::draw::{riders, rooms};
use super::scene::{Scene, Surface};
use super::tools::who_may_pass;
use crate::base::{ColonistId, Rect as Block, StationId, Tile};
use crate::gui::looks::Look;
use crate::gui::selection::Thing;
use crate::gui::theme::bold;
use crate::gui::widgets::{badge, capitalised, counted, icon_label, meter};
use crate::gui::{facts, plain};
use crate::world::Store;

/// A click steps through at most this many colonists of a crowd.
const MOST_COLONISTS: usize = 8;

/// From the top down.
pub fn things_at(scene: &Scene, pawns: &[Pawn], point: Pos2, tile: Tile) -> Vec<Thing> {
    let Scene { pen, world, view, .. } = scene;
    let mut near: Vec<_> =
        pawns.iter().filter(|pawn| pawn.point.distance(point) < (0.42 * pen.scale).max(5.0)).collect();
    near.sort_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)));
    let mut things: Vec<Thing> = near.iter().take(MOST_COLONISTS).map(|pawn| pawn.id.into()).collect();
    if view.sees(tile) {
        let riders = riders::within(scene, Block::around(tile, 1))
            .filter(|(_, at)| at.distance(point) < 0.26 * pen.scale);
        things.extend(riders.map(|(rider, _)| Thing::Item(rider.item.id)));
        things
            .extend(world.pile_at(tile).and_then(|pile| pile.iter().next()).map(|item| Thing::Item(item.id)));
        things.extend(world.station_at(tile).map(Thing::Station));
        things.extend(world.belts().tile(tile).into_iter().flat_map(|on| on.belts).map(Thing::Belt));
    }
    things.extend((scene.surface(tile) == Surface::Door).then_some(Thing::Door(tile)));
    things.extend(
        rooms::arrows(scene)
            .filter(|(_, arrow)| scene.layers.routes && arrow.touches(point))
            .map(|(id, _)| Thing::Route(id)),
    );
    if let Some(room) = scene.surface(tile).room() {
        things.extend(world.zone_at(tile).filter(|_| view.knows(room)).map(Thing::Zone));
        things.push(room.into());
    }
    things
}

/// The first click takes the top thing, and each further one the thing beneath, and at last nothing.
pub fn next_choice(things: &[Thing], selected: Option<Thing>) -> Option<Thing> {
    // Otherwise nothing in a selected room could be clicked.
    let stuck_on_ground = |index: usize| index > 0 && index + 1 == things.len();
    match things.iter().position(|&thing| Some(thing) == selected) {
        Some(index) if !stuck_on_ground(index) => things.get(index + 1).copied(),
        _ => things.first().copied(),
    }
}

/// Where the pointer is, in a few words.
pub fn whereabouts(scene: &Scene, tile: Tile) -> String {
    let what = match scene.surface(tile) {
        Surface::Unseen => "Unexplored".into(),
        Surface::Offered(room) | Surface::Floor(room) | Surface::Grass(room) => scene.view.title(room.into()),
        Surface::Wall | Surface::Water | Surface::Door => capitalised(scene.world.terrain().at(tile).name()),
    };
    format!("{tile}  {what}")
}

pub fn tooltip(ui: &mut Ui, scene: &Scene, thing: Thing, tile: Tile) {
    let (view, state) = (scene.view, scene.world.state());
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(RichText::new(view.title(thing)).font(bold(12.5)).color(scene.palette.strong));
    match thing {
        _ if view.is_player => drop(plain::status(view, thing).map(|status| ui.label(status))),
        Thing::Colonist(id) => colonist(ui, scene, id),
        Thing::Station(id) => station(ui, scene, id),
        Thing::Item(_) => {
            scene.world.pile_at(tile).into_iter().for_each(|pile| contents(ui, scene, pile, "here"))
        }
        Thing::Door(tile) => drop(ui.label(format!("Open to {}", who_may_pass(state.doors.get(&tile))))),
        Thing::Zone(id) => {
            let storage = &state.zones[id].storage;
            ui.label(format!("Accepts {}", scene.describe(&storage.accepts)));
            ui.weak(format!(
                "{} a tile, at priority {}",
                counted(storage.stack.into(), "item"),
                storage.priority
            ));
        }
        Thing::Route(id) => {
            let route = &state.routes[id];
            let (items, [from, to]) =
                (scene.describe(&route.items), [route.from, route.to].map(|room| view.room_label(room)));
            ui.label(format!("Sends {items} from {from} to {to}"));
        }
        Thing::Belt(id) => {
            let belt = &scene.world.belts().rows()[id];
            ui.label(format!("Carries {}", scene.describe(&belt.filter)));
            let ticks = belt
                .ticks
                .as_whole()
                .map_or_else(|| format!("{} ticks", belt.ticks), |it| counted(it, "tick"));
            ui.weak(format!("{ticks} a tile"));
        }
        Thing::Room(_) | Thing::Job(_) => {}
    }
}

fn line(ui: &mut Ui, scene: &Scene, look: &Look, text: String) {
    icon_label(ui, &look.icon.to_string(), look.color, &text, scene.palette.text);
}

fn contents(ui: &mut Ui, scene: &Scene, store: &Store, place: &str) {
    for item in store.kinds() {
        let look = &scene.looks.items[item];
        line(ui, scene, look, format!("{} {} {place}", store.count(item), look.label));
    }
}

fn colonist(ui: &mut Ui, scene: &Scene, id: ColonistId) {
    let state = scene.world.state();
    if let Some(job_id) = state.jobs.of(id) {
        let job = &state.jobs[job_id];
        ui.horizontal(|ui| {
            badge(ui, scene.palette.phase(job.phase));
            ui.label(facts::activity(scene.view, id).text(scene.view));
        });
        if let Some(look) = job.in_hand.map(|item| &scene.looks.items[item.kind]) {
            line(ui, scene, look, format!("Carries {} {}", job.held().count(), look.label));
        }
    } else {
        ui.weak("Idle");
    }
    for unmet in &state.colonists[id].needs {
        let look = &scene.looks.needs[unmet.need];
        line(ui, scene, look, format!("{} for {}", look.label, counted(state.tick - unmet.since, "tick")));
    }
}

fn station(ui: &mut Ui, scene: &Scene, id: StationId) {
    let station = &scene.world.state().stations[id];
    let state = scene.palette.state(station.state());
    ui.horizontal(|ui| {
        badge(ui, state);
        match (station.blocker, facts::progress(scene.view, station)) {
            (Some(blocker), _) => drop(ui.label(blocker.describe(scene.world))),
            (None, part) => drop(meter(ui, 80.0, part.map(|part| (part, state.color)))),
        }
    });
    contents(ui, scene, &station.input, "in");
    contents(ui, scene, &station.output, "out");
}
