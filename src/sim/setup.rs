use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Referee, Refusal, commands};
use crate::base::{Grid, Terrain, Tick, Tile};
use crate::defs::{Defs, PerkId};
use crate::world::{BeltSpec, Command, Obstruction, Placement, Policy, Ports, RoomSpec, World};

/// A world before tick 0, in which nothing moves yet.
pub struct Setup {
    world: World,
    /// The tiles of the stations in locked rooms.
    hidden: BTreeSet<Tile>,
}

impl Setup {
    /// The definitions must be [sound](Defs::is_sound).
    pub fn new(defs: Arc<Defs>, terrain: Grid<Terrain>, policy: Policy, seed: u64) -> Self {
        Self { world: World::empty(defs, terrain, policy, seed), hidden: BTreeSet::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Names and locks rooms, before anything is put in them. Locked ones come on offer in this order.
    /// An error comes with the place in the list of the entry at fault.
    pub fn rooms(&mut self, specs: &[RoomSpec]) -> Result<(), (usize, Refusal)> {
        let (mut described, mut names, mut locked) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for (entry, spec) in specs.iter().enumerate() {
            let room = commands::room_at(&self.world, spec.at).map_err(|refusal| (entry, refusal))?;
            if !spec.terms.is_sound(self.world.defs()) {
                return Err((entry, Refusal::Undefined));
            }
            if !described.insert(room) {
                return Err((entry, Refusal::RoomListedTwice(spec.at)));
            }
            if let Some(name) = spec.name.as_ref().filter(|&name| !names.insert(name)) {
                return Err((entry, Refusal::NameTaken { what: "room", name: name.clone() }));
            }
            self.world.describe_room(room, spec.clone());
            locked.extend(spec.locked.then_some(room));
        }
        self.world.lock_rooms(locked);
        Ok(())
    }

    /// Leaves a station in a locked room, where it comes to exist when the room is opened.
    pub fn hide(&mut self, placement: &Placement) -> Result<(), Refusal> {
        commands::suits(&self.world, placement, |tile| match self.world.obstruction(tile) {
            Some(obstruction @ (Obstruction::Terrain(_) | Obstruction::OffMap)) => {
                Err(Refusal::Obstructed(tile, obstruction))
            }
            _ if self.hidden.contains(&tile) => Err(Refusal::HiddenThere(tile)),
            _ => Ok(()),
        })?;
        self.hidden.extend(
            self.world.defs().stations[placement.kind].footprint(placement.at, placement.turn).tiles(),
        );
        self.world.hide(placement.clone());
        Ok(())
    }

    /// Puts the lasting effects of a perk in force from the start.
    pub fn hold(&mut self, perk: PerkId) {
        self.world.hold_perk(perk);
    }

    /// Unlike a command in a running world, one that is refused here is not counted, and what it builds is free.
    pub fn run(&mut self, command: &Command) -> Result<(), Refusal> {
        commands::plan_for_free(&self.world, command).map(|deed| deed(&mut self.world))
    }

    /// As [`Self::run`], but at the usual price: a station begins as a site.
    pub fn order(&mut self, command: &Command) -> Result<(), Refusal> {
        commands::plan(&self.world, command).map(|deed| deed(&mut self.world))
    }

    /// Lays a belt whose `loose` ends are not linked to the zones that they lie in.
    pub fn lay_loose(&mut self, spec: &BeltSpec, loose: Ports) -> Result<(), Refusal> {
        let belt = self.world.plan_loose_belt(spec, loose)?;
        self.world.add_belt(belt);
        Ok(())
    }

    /// Scripts commands for once their tick has come to rest, which is when [`World::apply`] acts.
    pub fn then(&mut self, script: Vec<(Tick, Command)>) {
        self.world.script_then(script);
    }

    pub(crate) fn start_before(mut self, referee: Referee, script: Vec<(Tick, Command)>) -> World {
        self.world.set_script(script);
        self.world.await_needs(0);
        self.world.stir_demand();
        super::run_tick(&mut self.world, referee);
        self.world
    }
}
