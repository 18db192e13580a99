//! What every panel is given each frame: the world to read, the selection, and a queue for commands.
//!
//! This is also the one place that keeps the secrets of locked rooms.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::files::Request;
use super::frame::Frame;
use super::looks;
use super::selection::{Selection, Thing};
use super::simulation::{Errand, Simulation};
use super::why::Findings;
use super::widgets::capitalised;
use crate::analysis::{Chronicle, Prospect};
use crate::base::{Dir, Id, RoomId, Terrain, Tick, Tile};
use crate::defs::{Reveal, RoomKindId};
use crate::history::Branch;
use crate::world::{Command, World};

pub struct View<'a> {
    pub world: &'a World,
    pub frame: &'a Frame,
    /// How much of the next tick has passed, from 0 to 1, for gliding.
    pub fraction: f32,
    pub reveal_all: bool,
    pub running: bool,
    /// In the Play workspace, where nothing has an id and no time is in ticks.
    pub is_player: bool,
    /// `None` for a world that does not run, as in the editor.
    pub(super) simulation: Option<&'a Simulation>,
    pub(super) selection: &'a mut Selection,
    commands: &'a mut Vec<Command>,
    /// Run at the end of the frame, before its commands.
    pub(super) errands: Vec<Errand>,
    /// For the files, at the end of the frame.
    pub(super) request: Option<Request>,
    pub(super) findings: Findings,
}

impl<'a> View<'a> {
    /// Paused, and with locked rooms secret.
    pub fn new(frame: &'a Frame, selection: &'a mut Selection, commands: &'a mut Vec<Command>) -> Self {
        Self {
            world: &frame.world,
            frame,
            fraction: 0.0,
            reveal_all: false,
            running: false,
            is_player: false,
            simulation: None,
            selection,
            commands,
            errands: Vec::new(),
            request: None,
            findings: Findings::default(),
        }
    }

    /// All that has happened on this branch, which in the past goes on beyond the world's tick.
    pub fn chronicle(&self) -> &'a Chronicle {
        &self.frame.branch.chronicle
    }

    /// A function for another thread, which gives a world of its own: this one, or one a little later.
    /// The simulation makes the copy, which for a large world would take the window several frames.
    /// It gives none if the run has been reloaded or has changed branch meanwhile.
    pub(super) fn copy(&self) -> impl FnOnce() -> Option<(World, Branch)> + Send + use<> {
        let (copy, defs) = (self.simulation.map(Simulation::copy), Arc::clone(self.world.defs()));
        let id = self.frame.branch.id;
        move || {
            copy?.recv().ok().filter(|(world, branch)| Arc::ptr_eq(world.defs(), &defs) && branch.id == id)
        }
    }

    /// When work that is spread over frames, and starts now, should stop for this one.
    pub(super) fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_micros(if self.running { 700 } else { 2_000 })
    }

    /// Until when something that was begun at `began`, and is now done, will do for a running world.
    /// What is quick is made again for the next frame, and what is slow takes a small share of the time.
    pub(super) fn good_until(began: Instant) -> Instant {
        began + (began.elapsed() * 200).min(Duration::from_millis(500))
    }

    /// Pauses, and goes to a tick of this branch.
    pub fn seek(&mut self, tick: Tick) {
        self.errands.push(Errand::Go(self.frame.branch.id, tick));
    }

    pub fn selected(&self) -> Option<Thing> {
        self.selection.current()
    }

    pub fn hovered(&self) -> Option<Thing> {
        self.selection.hovered()
    }

    pub fn select(&mut self, thing: Option<Thing>) {
        self.selection.select(thing);
    }

    /// Lights it everywhere. Call it in every frame that the pointer is on the thing.
    pub fn hover(&mut self, thing: Thing) {
        self.selection.hover(thing);
    }

    /// Asks the map to centre on it.
    pub fn focus(&mut self, thing: Thing) {
        self.selection.focus = Some(thing);
    }

    pub fn take_focus(&mut self) -> Option<Thing> {
        self.selection.focus.take()
    }

    /// Queues a command. Its effect, or its refusal, shows in a later frame.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Asks where to write some text, and suggests a name with this `ending`, such as `plot.csv`.
    pub fn export(&mut self, ending: &'static str, text: String) {
        self.request = Some(Request::Export(ending, text));
    }

    pub fn has_secrets(&self) -> bool {
        !self.reveal_all && !self.world.state().locked.is_empty()
    }

    /// Whether the player may know what is on this tile. Doors and walls show from an open room beside them.
    pub fn sees(&self, tile: Tile) -> bool {
        if !self.has_secrets() {
            return self.world.terrain().contains(tile);
        }
        let is_open = |tile| self.world.nav().room_at(tile).is_some_and(|room| self.knows(room));
        let borders_open = |dirs: &[Dir]| dirs.iter().any(|&dir| is_open(tile.step(dir)));
        match self.world.terrain().get(tile) {
            None => false,
            Some(Terrain::Floor) => is_open(tile),
            Some(Terrain::Door) => borders_open(&Dir::STRAIGHT),
            Some(Terrain::Wall) => borders_open(&Dir::ALL),
            Some(Terrain::Water) => true,
        }
    }

    /// Whether the player may know this room's kind, name and contents.
    pub fn knows(&self, room: RoomId) -> bool {
        !self.has_secrets() || !self.world.is_locked(room)
    }

    /// Whether it exists, and the player may know so. Of the locked rooms, those on offer show.
    pub fn shows(&self, thing: Thing) -> bool {
        match thing {
            Thing::Room(room) => {
                self.world.state().rooms.contains(room)
                    && (self.knows(room) || self.world.is_in_prospect(room))
            }
            _ => self.locate(thing).is_some_and(|tile| self.sees(tile)),
        }
    }

    /// Whether it exists, but is a secret.
    pub fn hides(&self, thing: Thing) -> bool {
        !self.shows(thing) && self.locate(thing).is_some()
    }

    pub fn room_kind(&self, room: RoomId) -> Option<RoomKindId> {
        self.world
            .state()
            .rooms
            .get(room)
            .filter(|_| self.knows(room) || self.world.reveals(room, Reveal::Kind))?
            .kind
    }

    /// What the player may know of a locked room.
    pub fn prospect(&self, room: RoomId) -> Option<Prospect<'a>> {
        match self.reveal_all && self.world.is_locked(room) {
            true => Some(self.world.prospect_showing(room, |_| true)),
            false => self.world.prospect(room),
        }
    }

    /// Its name, or else its kind.
    pub fn room_label(&self, room: RoomId) -> String {
        let Some(row) = self.world.state().rooms.get(room) else { return "Room".into() };
        if !self.knows(room) {
            let kind = self.room_kind(room).map(|kind| looks::label(&self.world.defs().room_kinds[kind]));
            return kind.unwrap_or_else(|| "Locked room".into());
        }
        let kind = || row.kind.map(|kind| looks::label(&self.world.defs().room_kinds[kind]));
        row.name().map(str::to_owned).or_else(kind).unwrap_or_else(|| "Room".into())
    }

    /// Its id and name, as in `S9 Stove`.
    pub fn title(&self, thing: Thing) -> String {
        match thing {
            _ if self.is_player => self.name(thing),
            Thing::Door(tile) => format!("Door {tile}"),
            _ => format!("{thing} {}", self.name(thing)),
        }
    }

    /// Its own name, or else that of its kind.
    pub fn name(&self, thing: Thing) -> String {
        let (state, defs) = (self.world.state(), self.world.defs());
        let name = || match thing {
            Thing::Room(room) => Some(self.room_label(room)),
            Thing::Colonist(id) if !state.colonists.contains(id) => {
                state.counters.dismissed.iter().find(|gone| gone.id == id)?.name.clone()
            }
            _ if !self.shows(thing) => None,
            Thing::Colonist(id) => state.colonists[id].name.clone(),
            Thing::Station(id) => {
                let station = &state.stations[id];
                let name = station.name.clone().unwrap_or_else(|| looks::label(&defs.stations[station.kind]));
                Some(if station.is_built() || station.opens().is_some() {
                    name
                } else {
                    format!("{name} site")
                })
            }
            Thing::Item(id) => Some(looks::label(&defs.items[self.frame.item(id)?.0.kind])),
            Thing::Zone(id) => state.zones[id].name.clone(),
            Thing::Job(id) => Some(capitalised(state.jobs[id].kind().name())),
            Thing::Route(_) | Thing::Belt(_) | Thing::Door(_) => None,
        };
        name().unwrap_or_else(|| match thing {
            Thing::Colonist(id) if self.is_player => format!("Colonist {}", id.index() + 1),
            Thing::Zone(_) if self.is_player => "Storage".into(),
            _ => thing.noun().into(),
        })
    }

    /// What a player knows a room on offer by, on its card and on the map.
    pub fn numeral_of(&self, room: RoomId) -> &'static str {
        let mut offers = self.world.rooms_on_offer().iter().zip(["I", "II", "III"]);
        offers.find(|&(&offer, _)| offer == room).map_or("•", |(_, numeral)| numeral)
    }

    /// A tile of it, or `None` once it is gone. A job is where its colonist is.
    pub fn locate(&self, thing: Thing) -> Option<Tile> {
        let state = self.world.state();
        match thing {
            Thing::Colonist(id) => Some(state.colonists.get(id)?.position(state.tick)),
            Thing::Station(id) => Some(state.stations.get(id)?.at),
            Thing::Job(id) => self.locate(state.jobs.get(id)?.colonist.into()),
            Thing::Item(id) => Some(self.world.tile_of(self.frame.item(id)?.1)),
            Thing::Room(id) => state.rooms.contains(id).then(|| self.world.nav().first_tile(id)),
            Thing::Zone(id) => Some(state.zones.get(id)?.area.min),
            Thing::Route(id) => self.locate(state.routes.get(id)?.from.into()),
            Thing::Belt(id) => {
                self.world.belts().rows().get(id).map(|belt| belt.tiles().next().unwrap_or(belt.start()))
            }
            Thing::Door(tile) => (self.world.terrain().get(tile) == Some(&Terrain::Door)).then_some(tile),
        }
    }
}
