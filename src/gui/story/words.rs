//! Events in words, for the log, life stories and toasts.

use egui_material_icons::icons;

use crate::analysis::EventKind;
use crate::base::{Id, ItemId, StationId};
use crate::defs::Aim;
use crate::gui::looks;
use crate::gui::selection::Thing;
use crate::gui::theme::{Badge, Palette};
use crate::gui::view::View;
use crate::gui::widgets::{capitalised, counted, grouped, unquoted};
use crate::world::{
    Blocker, Change, Command, Event, Gift, Handling, Lot, Phase, Recipient, Site, StationState, Subject, Task,
};

/// `None` for an event that would give a locked room away.
pub fn tell(view: &View, event: &Event) -> Option<String> {
    let defs = view.world.defs();
    let ticks = |lasted| counted(lasted, "tick");
    let station = |id: StationId| title(view, id.into());
    let site = |site| match site {
        Site::Floor(tile) => tile.to_string(),
        Site::Station(id) => station(id),
    };
    let text = match *event {
        _ if is_secret(view, event) => return None,
        Event::Began { job, colonist, task: Task::Production { station: id, recipe, .. } } => {
            format!("{colonist} took {job}: {} at {}", defs.recipes[recipe].name, station(id))
        }
        Event::Began { job, colonist, task: Task::Build { station: id } } => {
            format!("{colonist} took {job}: work on {}", station(id))
        }
        Event::Began { job, colonist, task: Task::Transport { item, from, to } } => {
            let item = items(view, Lot { first: item, count: 1 });
            format!("{colonist} took {job}: carry {item} from {} to {}", site(from), site(to))
        }
        Event::Phase { job, colonist, from, lasted, phase, in_hand, .. } => match (phase, in_hand) {
            (Phase::Done, Some(item)) => {
                format!("{colonist} put {item} down after {}, and {job} was done", ticks(lasted))
            }
            (Phase::Done, None) => {
                format!("{colonist} finished {job} after {} of {}", ticks(lasted), from.name())
            }
            (_, Some(item)) => {
                format!("{colonist} set out with {item} for {job} after {} of {}", ticks(lasted), from.name())
            }
            (_, None) => format!(
                "{colonist} began to {} on {job} after {} of {}",
                phase.name(),
                ticks(lasted),
                from.name()
            ),
        },
        Event::Cancelled { job, colonist, reason, .. } => {
            format!("{job} of {colonist} was cancelled: {reason}")
        }
        Event::State { station: id, from, lasted, blocker } => {
            let before =
                if lasted == 0 { String::new() } else { format!(" after {} {}", ticks(lasted), being(from)) };
            let reason = blocker.map(|blocker| format!(": {}", blocker.describe(view.world)));
            format!("{} was {}{before}{}", station(id), being(state_of(blocker)), reason.unwrap_or_default())
        }
        Event::Demolished { station: id, .. } => format!("{} was removed", station(id)),
        Event::Pooled { item, count, handling } => {
            let amount = format!("{} {}", grouped(count), defs.items[item].name);
            match handling {
                Handling::Made(id) => format!("{} added {amount} to the store", station(id)),
                Handling::Consumed(id) => format!("{} used {amount}", station(id)),
                Handling::Spent => format!("The store paid {amount}"),
                _ => format!("The store was given {amount}"),
            }
        }
        Event::Items(lot, handling) => {
            let items = items(view, lot);
            let was = if lot.count == 1 { "was" } else { "were" };
            match handling {
                Handling::Given => format!("{} {was} given", capitalised(&items)),
                Handling::Dropped(tile) => {
                    format!("{} {was} left on the floor at {tile}", capitalised(&items))
                }
                Handling::Spent => format!("{} {was} spent", capitalised(&items)),
                Handling::Made(id) => format!("{} made {items}", station(id)),
                Handling::Consumed(id) => format!("{} used up {items}", station(id)),
                Handling::OntoBelt(id) => format!("{} put {items} on a belt", station(id)),
                Handling::OffBelt(id) => format!("{} took {items} off a belt", station(id)),
                Handling::Gathered(job) => format!("{job} also picked up {items}"),
                Handling::OutOfZone(id) => format!("A belt took {items} from {}", title(view, id.into())),
                Handling::IntoZone(id) => format!("A belt left {items} in {}", title(view, id.into())),
            }
        }
        Event::NeedArose(need) => format!("{} arose for every colonist", looks::label(&defs.needs[need])),
        Event::NeedMet { colonist, need, lasted } => {
            format!("{colonist} had its {} met after {}", defs.needs[need].name, ticks(lasted))
        }
        Event::Slowed { colonist, by: Some(need) } => {
            format!("{colonist} fell to half speed from {}", defs.needs[need].name)
        }
        Event::Slowed { colonist, by: None } => format!("{colonist} was back at full speed"),
        Event::Died { colonist, of } => format!("{colonist} died of {}", defs.needs[of].name),
        Event::Tired { colonist, need } => {
            format!("{colonist} was left with the need {} by opening a room", defs.needs[need].name)
        }
        Event::Built(id) => format!("{} was built", station(id)),
        Event::PerkGained(perk) => format!("The perk {} took effect", looks::label(&defs.perks[perk])),
        Event::StepDone(step) => format!("A step was done: {}", defs.goal.steps[step].title()),
        Event::Ended(ending) => {
            format!("The game was {}: {}", ending.name(), ending.aim(&defs.goal).map_or("", Aim::title))
        }
        Event::Changed(subject, change) => {
            format!("{} {}", title(view, subject.into()), changed(view, subject, change))
        }
        Event::Unlocked(room) => format!("{} was opened", view.title(room.into())),
        Event::Commanded(ref command) => command.describe(defs),
        Event::Refused { ref verb, ref reason } => format!("{verb} was refused: {}", unquoted(reason)),
    };
    Some(text)
}

/// An event that enters a phase or a state looks like it.
pub fn badge(palette: &Palette, event: &Event) -> Badge {
    match *event {
        Event::Began { task, .. } => palette.phase(task.kind().first_phase()),
        Event::Phase { phase, .. } => palette.phase(phase),
        Event::State { blocker, .. } => palette.state(state_of(blocker)),
        _ => kind_badge(palette, EventKind::of(event)),
    }
}

pub fn kind_badge(palette: &Palette, kind: EventKind) -> Badge {
    let (icon, color) = match kind {
        EventKind::Job => (icons::ICON_ASSIGNMENT, palette.text),
        EventKind::Cancelled => (icons::ICON_CANCEL, palette.red),
        EventKind::State => (icons::ICON_FACTORY, palette.text),
        EventKind::Item => (icons::ICON_CATEGORY, palette.text),
        EventKind::Need => (icons::ICON_FAVORITE, palette.text),
        EventKind::Change => (icons::ICON_EDIT, palette.text),
        EventKind::Command => (icons::ICON_TERMINAL, palette.text),
        EventKind::Refused => (icons::ICON_ERROR, palette.red),
    };
    Badge { label: kind.name(), icon, color }
}

/// What a click on the event selects.
pub fn chief_subject(event: &Event) -> Option<Thing> {
    let mut chief = if let Event::Items(lot, _) = event { Some(Subject::Item(lot.first.id)) } else { None };
    event.for_each_subject(|subject| _ = chief.get_or_insert(subject));
    chief.map(Thing::from)
}

fn is_secret(view: &View, event: &Event) -> bool {
    if !view.has_secrets() {
        return false;
    }
    let mut is_secret = match *event {
        Event::Items(_, Handling::Dropped(tile)) => !view.sees(tile),
        Event::Commanded(ref command) => reaches_a_locked_room(view, command),
        Event::Items(lot, Handling::Given) => view.hides(lot.first.id.into()),
        _ => false,
    };
    event.for_each_subject(|subject| {
        is_secret |= !matches!(subject, Subject::Item(_)) && view.hides(subject.into())
    });
    is_secret
}

/// Most commands are refused there, but a script can stock a room before it is opened.
fn reaches_a_locked_room(view: &View, command: &Command) -> bool {
    match command {
        Command::Give(Gift { to: Recipient::At(tile) | Recipient::Onto(tile), .. }) => !view.sees(*tile),
        Command::Zone(zone) => !view.sees(zone.from),
        Command::Route(route) => [&route.from, &route.to]
            .into_iter()
            .any(|name| view.world.room_named(name).is_some_and(|room| !view.knows(room))),
        _ => false,
    }
}

/// As [`View::title`], but a station that is gone keeps its name.
pub fn title(view: &View, thing: Thing) -> String {
    let state = view.world.state();
    let removed = match thing {
        Thing::Station(id) if !state.stations.contains(id) => {
            state.counters.removed.iter().find(|it| it.id == id)
        }
        _ => None,
    };
    match removed {
        Some(station) => {
            let kind = || looks::label(&view.world.defs().stations[station.kind]);
            format!("{thing} {}", station.name.clone().unwrap_or_else(kind))
        }
        None => view.title(thing),
    }
}

fn items(view: &View, lot: Lot) -> String {
    let (name, first) = (&view.world.defs().items[lot.first.kind].name, lot.first.id);
    match lot.count {
        1 => format!("{name} {first}"),
        count => format!(
            "{} {name} ({first} to {})",
            grouped(count.into()),
            ItemId::from_index(lot.indices().end - 1)
        ),
    }
}

fn changed(view: &View, subject: Subject, change: Change) -> String {
    match (change, subject) {
        (Change::Added, Subject::Colonist(_)) => "arrived".into(),
        (Change::Added, _) => "was added".into(),
        (Change::Removed, Subject::Colonist(_)) => "was dismissed".into(),
        (Change::Removed, _) => "was removed".into(),
        (Change::Switched { on }, _) => format!("was switched {}", if on { "on" } else { "off" }),
        (Change::Pinned(Some(recipe)), _) => format!("was set to {}", view.world.defs().recipes[recipe].name),
        (Change::Pinned(None), _) => "was set to take its recipes in turn".into(),
        (Change::Priority(priority), _) => format!("was given priority {priority}"),
        (Change::Settings, Subject::Colonist(_)) => "was given other priorities".into(),
        (Change::Settings, _) => "had its settings changed".into(),
    }
}

fn state_of(blocker: Option<Blocker>) -> StationState {
    blocker.map_or(StationState::Working, Blocker::state)
}

/// To follow "was".
fn being(state: StationState) -> &'static str {
    if state == StationState::Standby { "on standby" } else { state.name() }
}
