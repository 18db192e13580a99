//! A command in the log, and how it finds its mark again in a world whose ids have shifted.

use crate::base::{BeltId, ColonistId, RoomId, RouteId, StationId, Tick, Tile, ZoneId};
use crate::defs::Defs;
use crate::world::{Command, Gift, Recipient, RouteSpec, World};

/// A command that a person gave, once its tick had come to rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub tick: Tick,
    pub command: Command,
    /// It changed nothing but the count of refusals.
    pub was_refused: bool,
    /// One for each of the command's names; `None` for a name that is no id.
    landmarks: Vec<Option<Landmark>>,
}

/// What tells a thing apart when its id can't be trusted.
#[derive(Clone, Debug, PartialEq)]
enum Landmark {
    Station(Tile),
    Zone(Tile),
    Room(Tile),
    Belt(Tile, Tile),
    /// The first tiles of its two rooms.
    Route(Tile, Tile),
    Colonist(String),
}

impl Given {
    pub(super) fn new(mut command: Command, world: &World) -> Self {
        let mut landmarks = Vec::new();
        visit_names(&mut command, |name| landmarks.push(Landmark::of(name, world)));
        Self { tick: world.now(), was_refused: world.vet(&command).is_err(), command, landmarks }
    }

    /// With the ids that its subjects have in this world, or else why it no longer applies.
    pub(super) fn fit(&self, world: &World) -> Result<Self, String> {
        let (mut fitted, mut landmarks, mut missing) = (self.clone(), self.landmarks.iter(), None);
        visit_names(&mut fitted.command, |name| {
            let Some(Some(landmark)) = landmarks.next() else { return };
            if Landmark::of(name, world).as_ref() != Some(landmark) {
                match landmark.find(world) {
                    Some(id) => *name = id,
                    None => missing = Some(format!("what was {name} is no longer there")),
                }
            }
        });
        let refusal = || world.vet(&fitted.command).err().filter(|_| !self.was_refused);
        missing.or_else(|| Some(refusal()?.to_string())).map_or(Ok(fitted), Err)
    }

    pub(super) fn with_command(&self, command: Command) -> Self {
        Self { command, ..self.clone() }
    }

    pub fn describe(&self, defs: &Defs) -> String {
        self.command.describe(defs)
    }
}

/// Each name or id by which a command picks something out of the world.
fn visit_names(command: &mut Command, mut visit: impl FnMut(&mut String)) {
    fn as_text<I: ToString + std::str::FromStr>(id: &mut I, visit: impl FnOnce(&mut String)) {
        let mut text = id.to_string();
        visit(&mut text);
        if let Ok(found) = text.parse() {
            *id = found;
        }
    }
    match command {
        Command::Switch { station: name, .. }
        | Command::SetRecipe { station: name, .. }
        | Command::SetPriority { station: name, .. }
        | Command::Give(Gift { to: Recipient::Into(name), .. })
        | Command::Dismiss { colonist: name }
        | Command::Prefer { colonist: name, .. }
        | Command::SetZone { zone: name, .. }
        | Command::RemoveZone { zone: name } => visit(name),
        Command::Route(RouteSpec { from, to, .. }) => [from, to].into_iter().for_each(visit),
        Command::Door(door) => door.allow.iter_mut().flatten().for_each(visit),
        Command::SetBelt { belt, .. } | Command::RemoveBelt { belt } => as_text(belt, visit),
        Command::RemoveRoute { route } => as_text(route, visit),
        _ => {}
    }
}

impl Landmark {
    fn of(name: &str, world: &World) -> Option<Self> {
        let state = world.state();
        let corner = |room| state.rooms.contains(room).then(|| world.nav().first_tile(room));
        if let Ok(id) = name.parse::<StationId>() {
            Some(Self::Station(state.stations.get(id)?.at))
        } else if let Ok(id) = name.parse::<ZoneId>() {
            Some(Self::Zone(state.zones.get(id)?.area.min))
        } else if let Ok(id) = name.parse::<RoomId>() {
            corner(id).map(Self::Room)
        } else if let Ok(id) = name.parse::<BeltId>() {
            world.belts().rows().get(id).map(|belt| Self::Belt(belt.start(), belt.end()))
        } else if let Ok(id) = name.parse::<RouteId>() {
            let route = state.routes.get(id)?;
            Some(Self::Route(corner(route.from)?, corner(route.to)?))
        } else {
            state.colonists.get(name.parse::<ColonistId>().ok()?)?.name.clone().map(Self::Colonist)
        }
    }

    fn find(&self, world: &World) -> Option<String> {
        fn text(ids: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
            ids.into_iter().map(|id| id.to_string()).collect()
        }
        let state = world.state();
        let candidates = match self {
            Self::Room(tile) => return world.nav().room_at(*tile).map(|room| room.to_string()),
            Self::Station(tile) => text(world.terrain().get(*tile).and_then(|_| world.station_at(*tile))),
            Self::Zone(_) => text(state.zones.ids()),
            Self::Belt(..) => text(world.belts().rows().ids()),
            Self::Route(..) => text(state.routes.ids()),
            Self::Colonist(name) => text(world.colonist_named(name)),
        };
        candidates.into_iter().find(|id| Self::of(id, world).as_ref() == Some(self))
    }
}
