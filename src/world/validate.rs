//! Checks that every id, tile and number in a state is in range, so that it is safe to index.

use std::collections::BTreeSet;

use super::{
    Blocker, Colonist, Command, Item, Job, MAX_CARRY, MAX_COLONISTS, Site, State, Station, Store, Task,
    Turns, Want,
};
use crate::base::{Cost, Grid, Id, Ratio, Terrain, Tick, Tile};
use crate::defs::{Defs, Locked, MAX_TICK, RecipeId};

/// A broken invariant, or what makes a save inconsistent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    pub fn new(what: impl Into<String>) -> Self {
        Self(what.into())
    }
}

/// Returns a [`Fault`] with this message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::world::Fault::new(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// No run gets a counter this far, and below it no sum of counters overflows.
pub(super) const MAX_COUNT: u64 = 1 << 56;

pub(super) fn state(defs: &Defs, terrain: &Grid<Terrain>, state: &State) -> Result<(), Fault> {
    ensure!(defs.is_sound(), "the definitions refer to something that isn't defined, or are out of range");
    ensure!(state.tick <= MAX_TICK && state.policy.is_sound(defs), "the tick or the policy is out of range");
    let scope = Scope { defs, terrain, state };
    ensure!(scope.has_sound_counters(), "the counters don't fit the definitions");
    ensure!(state.perks.iter().all(|&perk| defs.perks.contains(perk)), "a perk is held that isn't defined");
    ensure!(state.score.steps.len() <= defs.goal.steps.len(), "more steps are done than the goal has");
    let pooled = defs.goods().filter(|(_, kind)| kind.pooled).map(|(item, _)| item);
    ensure!(
        pooled.eq(state.pools.keys().copied())
            && state
                .pools
                .values()
                .all(|pool| pool.level.max(pool.takers.least).max(pool.givers.least) < MAX_COUNT),
        "the stores don't fit the pooled items"
    );
    ensure!(state.locked.iter().all(|&room| state.rooms.contains(room)), "a locked room doesn't exist");
    ensure!(
        state.locked.iter().collect::<BTreeSet<_>>().len() == state.locked.len(),
        "a room is locked twice"
    );
    ensure!(state.colonists.values().count() <= MAX_COLONISTS as usize, "there are over 200,000 colonists");
    for script in [&state.script, &state.then] {
        ensure!(script.iter().is_sorted_by_key(|(tick, _)| tick), "the script is out of order");
    }
    for (tick, command) in state.script.iter().chain(&state.then) {
        ensure!(
            command.is_sound(defs),
            "the {} scripted for tick {tick} names nothing defined",
            command.verb()
        );
    }
    for placement in &state.hidden {
        let has_recipe = |recipe| defs.stations[placement.kind].recipes.contains(&recipe);
        ensure!(
            Command::Place(placement.clone()).is_sound(defs) && placement.recipe.is_none_or(has_recipe),
            "the station hidden at {} is not of a known kind and recipe",
            placement.at
        );
    }
    for (id, room) in state.rooms.iter() {
        ensure!(room.kind.is_none_or(|kind| defs.room_kinds.contains(kind)), "{id} is of no known kind");
        ensure!(room.terms.is_sound(defs), "the price or the perk of {id} is out of range");
    }
    for &door in state.doors.keys() {
        ensure!(terrain.at(door) == Terrain::Door, "{door} has permissions and is not a door");
    }
    for (id, zone) in state.zones.iter() {
        let (min, max) = (zone.area.min, zone.area.max);
        ensure!(terrain.contains(max) && min.x <= max.x && min.y <= max.y, "{id} is not on the map");
        ensure!(zone.storage.is_sound(defs) && scope.is_past(zone.since), "{id} is out of range");
    }
    for (id, route) in state.routes.iter() {
        let joins =
            route.from != route.to && state.rooms.contains(route.from) && state.rooms.contains(route.to);
        ensure!(joins && route.items.is_sound(defs), "{id} doesn't join two rooms");
    }
    for (&tile, pile) in state.piles.sorted() {
        ensure!(
            scope.is_passable(tile) && !pile.is_empty() && scope.has_store(pile),
            "the pile at {tile} is wrong"
        );
    }
    for (id, station) in state.stations.iter() {
        ensure!(
            scope.has_station(station),
            "{id} is off the floor or refers to something that doesn't exist"
        );
    }
    for (id, colonist) in state.colonists.iter() {
        ensure!(
            scope.has_colonist(colonist),
            "{id} is off the floor or refers to something that doesn't exist"
        );
    }
    for (id, job) in state.jobs.iter() {
        ensure!(
            id < state.jobs.next_id() && scope.has_job(job),
            "{id} refers to something that doesn't exist"
        );
    }
    Ok(())
}

struct Scope<'a> {
    defs: &'a Defs,
    terrain: &'a Grid<Terrain>,
    state: &'a State,
}

impl Scope<'_> {
    fn is_past(&self, tick: Tick) -> bool {
        tick <= self.state.tick
    }

    fn is_passable(&self, tile: Tile) -> bool {
        self.terrain.at(tile).is_passable()
    }

    fn has_item(&self, item: Item) -> bool {
        self.defs.items.contains(item.kind)
            && self.defs.items[item.kind].is_carried()
            && (item.id.index() as u64) < self.state.counters.items_ever
    }

    fn has_store(&self, store: &Store) -> bool {
        store.has_one_stack_per_kind() && store.iter().all(|item| self.has_item(item))
    }

    fn has_sound_counters(&self) -> bool {
        let counters = &self.state.counters;
        let records = (self.state.stations.values().map(|station| &station.record))
            .chain(counters.removed.iter().map(|station| &station.record));
        let mut counts = (counters
            .items
            .values()
            .flat_map(|flow| [flow.given, flow.produced, flow.consumed, flow.spent]))
        .chain(counters.satisfied.values().copied())
        .chain([counters.items_ever, counters.hauls, counters.cancelled, counters.refused, counters.unlocked])
        .chain([counters.steps, counters.died, self.state.jobs.next_id().index() as u64])
        .chain(records.flat_map(|record| record.time.into_iter().chain([record.cycles])))
        .chain(self.state.colonists.values().map(|colonist| colonist.done))
        .chain(counters.dismissed.iter().map(|colonist| colonist.done));
        counters.items.len() == self.defs.items.len()
            && counters.satisfied.len() == self.defs.needs.len()
            && counts.all(|count| count < MAX_COUNT)
            && counters.items.values().all(|flow| flow.consumed + flow.spent <= flow.given + flow.produced)
            && counters.removed.iter().all(|station| self.defs.stations.contains(station.kind))
            && (counters.dismissed.iter().filter_map(|gone| gone.death))
                .all(|death| self.defs.needs.contains(death.of) && self.terrain.contains(death.at))
    }

    fn has_station(&self, station: &Station) -> bool {
        let defs = self.defs;
        if !defs.stations.contains(station.kind) {
            return false;
        }
        let kind = &defs.stations[station.kind];
        let ground = if station.opens().is_some() { Terrain::Door } else { Terrain::Floor };
        let has_blocker = match station.blocker {
            Some(Blocker::TargetMet(recipe) | Blocker::Unwanted(recipe)) => defs.recipes.contains(recipe),
            Some(Blocker::NobodyNeeds(need)) => defs.needs.contains(need),
            Some(
                Blocker::OutputFull(item)
                | Blocker::NoFreeTile(item)
                | Blocker::Missing { item, .. }
                | Blocker::StoreShort { item, .. }
                | Blocker::StoreFull(item)
                | Blocker::NoFreeItem(item)
                | Blocker::ItemCutOff(item),
            ) => defs.items.contains(item),
            _ => true,
        };
        has_blocker
            && station.turn < 4
            && station.lay_out(defs).tiles().all(|tile| self.terrain.at(tile) == ground)
            && station.works.iter().all(|works| works.is_sound(defs, &self.state.locked, self.state.tick))
            && station.pinned.is_none_or(|recipe| kind.recipes.contains(&recipe))
            && station.cycle.iter().all(|cycle| self.may_run(station, cycle.recipe))
            && station.remainders.head_start < Ratio::ONE
            && station.remainders.runs.values().all(|&runs| runs < MAX_COUNT)
            && self.has_turns(&station.turns)
            && self.has_store(&station.input)
            && self.has_store(&station.output)
            && self.is_past(station.record.state_since)
            && station
                .left_to_belts
                .iter()
                .all(|&(item, until)| defs.items.contains(item) && until <= 3 * MAX_TICK)
            && station
                .cycle
                .iter()
                .all(|c| c.ends <= 2 * MAX_TICK && c.inputs.iter().all(|&i| self.has_item(i)))
            && station.asks.iter().map(|ask| ask.want).collect::<BTreeSet<_>>().len() == station.asks.len()
            && station.asks.iter().all(|ask| {
                self.is_past(ask.since.max(ask.unserved_since))
                    && ask.need.is_none_or(|need| defs.needs.contains(need))
                    && !matches!(ask.want, Want::Input(item) if !defs.items.contains(item))
            })
    }

    /// Of a station whose kind is defined.
    fn may_run(&self, station: &Station, recipe: RecipeId) -> bool {
        station.is_built()
            && self.defs.stations[station.kind].recipes.contains(&recipe)
            && station.pinned.is_none_or(|pinned| pinned == recipe)
            && self.defs.lock_on(Locked::Recipe(recipe), &self.state.perks).is_none()
    }

    fn has_turns(&self, turns: &Turns) -> bool {
        let mut shares = turns.granted.iter().chain(turns.waits.iter().flat_map(|wait| &wait.shares));
        shares.all(|share| self.state.pools.contains_key(&share.item) && share.count < MAX_COUNT)
            && turns.waits.iter().all(|wait| wait.shares.contains(&wait.lacking))
    }

    fn has_colonist(&self, colonist: &Colonist) -> bool {
        let needs: BTreeSet<_> = colonist.needs.iter().map(|unmet| unmet.need).collect();
        self.terrain.contains(colonist.at)
            && colonist.preferences.is_sound(self.defs)
            && (1..=MAX_CARRY).contains(&colonist.carry)
            && needs.len() == colonist.needs.len()
            && colonist
                .needs
                .iter()
                .all(|unmet| self.defs.needs.contains(unmet.need) && self.is_past(unmet.since))
            && colonist.walk.iter().all(|walk| {
                self.is_past(walk.began)
                    && !self.is_past(walk.ends())
                    && walk.steps.is_sorted_by_key(|&(_, reached)| reached)
                    && walk
                        .steps
                        .iter()
                        .all(|&(tile, reached)| self.terrain.contains(tile) && reached > Cost::ZERO)
            })
            && self.is_passable(colonist.position(self.state.tick))
    }

    fn has_job(&self, job: &Job) -> bool {
        let has_task = match job.task {
            Task::Production { station, recipe, .. } => {
                let can_work = || self.state.stations.get(station).is_some_and(|it| self.may_run(it, recipe));
                self.defs.recipes.contains(recipe)
                    && job.more.is_empty()
                    && (job.in_hand.is_some() || can_work())
            }
            Task::Build { .. } => job.in_hand.is_none() && job.more.is_empty(),
            Task::Transport { .. } => job.load().all(|item| self.has_item(item)),
        };
        has_task
            && self.state.colonists.contains(job.colonist)
            && self.is_past(job.began.max(job.phase_began))
            && job.cargo().is_none_or(|kind| self.defs.items.contains(kind))
            && job.in_hand.is_none_or(|item| self.has_item(item))
            && !matches!(job.source(), Site::Floor(tile) if !self.terrain.contains(tile))
            && job.sites_ahead().all(|site| match site {
                Site::Floor(tile) => self.is_passable(tile),
                Site::Station(station) => self.state.stations.contains(station),
            })
    }
}
