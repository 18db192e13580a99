use crate::base::{ColonistId, Cost, Ratio, Tile};
use crate::defs::NeedId;
use crate::nav::Access;
use crate::world::{
    Alarm, Arrival, Change, Colonist, Crowd, Death, DismissedColonist, Event, Preferences, Subject, Topic,
    Unmet, Walk, Within, World,
};

impl World {
    pub(crate) fn spawn(&mut self, arrival: &Arrival) -> Vec<ColonistId> {
        let colonist = Colonist {
            name: arrival.name.clone(),
            speed: arrival.speed,
            groups: arrival.groups.clone(),
            preferences: arrival.preferences.clone(),
            carry: arrival.carry,
            at: arrival.at,
            walk: None,
            needs: Default::default(),
            done: 0,
            is_slowed: false,
        };
        let ids: Vec<_> = (0..arrival.count).map(|_| self.state.colonists.insert(colonist.clone())).collect();
        self.index.colonists += arrival.count;
        self.grant_access(&ids);
        if arrival.speed > self.state.top_speed.unwrap_or(Ratio::ONE) && !ids.is_empty() {
            self.state.top_speed = Some(arrival.speed);
            self.state.stations.ids().into_iter().for_each(|id| self.rederive(id));
        }
        for &id in &ids {
            self.index.names.colonists.add(id, &arrival.name);
            self.list_colonist(id, true);
            self.log_change(Subject::Colonist(id), Change::Added);
        }
        ids
    }

    /// The colonist must have no job.
    pub(crate) fn dismiss(&mut self, id: ColonistId) {
        self.take_out(id, None);
        self.log_change(Subject::Colonist(id), Change::Removed);
        self.muster_crews();
    }

    pub(in crate::world) fn take_out(&mut self, id: ColonistId, death: Option<Death>) {
        self.halt(id);
        self.list_colonist(id, false);
        let Colonist { name, needs, done, .. } =
            self.state.colonists.remove(id).expect("the colonist exists");
        needs.iter().for_each(|unmet| self.count_need(id, unmet.need, false));
        self.index.names.colonists.remove(id, &name);
        self.state.counters.dismissed.push(DismissedColonist { id, name, done, death });
        self.index.colonists -= 1;
    }

    pub(crate) fn set_preferences(&mut self, id: ColonistId, preferences: Preferences) {
        self.change_colonist(id, |colonist| colonist.preferences = preferences);
        self.log_change(Subject::Colonist(id), Change::Settings);
        self.muster_crews();
    }

    /// Times a walk along `path` from where the colonist stands. An empty one ends within this tick.
    pub(crate) fn set_out(&mut self, id: ColonistId, path: Vec<Tile>) {
        let (mut from, mut elapsed) = (self.state.colonists[id].at, Cost::ZERO);
        let speed = self.walking_speed(id);
        let timed = |to: Tile| {
            elapsed += self.nav.step_cost(std::mem::replace(&mut from, to), to);
            (to, elapsed.at_speed(speed))
        };
        let walk = Walk { began: self.now(), steps: path.into_iter().map(timed).collect() };
        self.set_alarm(walk.ends(), Alarm::WalkEnds(id));
        self.state.colonists[id].walk = Some(walk).filter(|walk| !walk.steps.is_empty());
    }

    /// Ends a walk on the last tile that it has reached.
    pub(crate) fn halt(&mut self, id: ColonistId) {
        let Some(walk) = self.state.colonists[id].walk.take() else { return };
        let taken = &walk.steps[..walk.steps_taken(self.now())];
        self.state.counters.steps += taken.len() as u64;
        taken.iter().for_each(|&(tile, _)| self.journal.tread(tile));
        if let Some(&(tile, _)) = taken.last() {
            self.shift(id, tile);
        }
    }

    /// Moves a colonist who isn't walking, in no time.
    pub(crate) fn shift(&mut self, id: ColonistId, to: Tile) {
        self.change_colonist(id, |colonist| colonist.at = to);
    }

    /// Gives the need to everyone who doesn't have it yet.
    pub(crate) fn raise_need(&mut self, need: NeedId) {
        self.give_need(&self.state.colonists.ids(), need);
        self.log(|_| Event::NeedArose(need));
    }

    pub(crate) fn give_need(&mut self, colonists: &[ColonistId], need: NeedId) {
        let since = self.now();
        for &id in colonists {
            if !self.state.colonists[id].has_need(need) {
                self.change_colonist(id, |colonist| colonist.needs.push(Unmet { need, since }));
                self.count_need(id, need, true);
            }
        }
        self.await_patience(since);
        self.await_hardship(Unmet { need, since });
    }

    pub(crate) fn satisfy(&mut self, id: ColonistId, need: NeedId) {
        self.log(|world| {
            let unmet = world.state.colonists[id].needs.iter().find(|unmet| unmet.need == need);
            Event::NeedMet { colonist: id, need, lasted: unmet.map_or(0, |unmet| world.now() - unmet.since) }
        });
        self.state.counters.satisfied[need] += 1;
        self.end_need(id, need);
    }

    /// The colonist must have the need.
    pub(crate) fn end_need(&mut self, id: ColonistId, need: NeedId) {
        self.change_colonist(id, |colonist| colonist.needs.retain(|unmet| unmet.need != need));
        self.count_need(id, need, false);
        self.review_slowness(id);
    }

    /// Also files afresh those whose need has become pressing.
    pub(crate) fn wake_all_idle(&mut self) {
        for id in self.idle_colonists().collect::<Vec<_>>() {
            self.list_colonist(id, true);
        }
    }

    /// Wakes the idle who may be within a walk of `distance` from `tile`.
    pub(crate) fn wake_idle_near(&mut self, tile: Tile, distance: Cost) {
        let Some(within) = Within::walk_of(&self.nav, Access::ALL, tile) else { return };
        let idle = self.ledger().shelf(Topic::Colonists(Crowd::Idle)).into_iter();
        let near = idle.flat_map(|shelf| shelf.around(&self.nav, tile, within, distance));
        let ids: Vec<_> = near.flat_map(|tile| self.crowd_at(Crowd::Idle, tile)).collect();
        self.wakes.colonists.extend(ids);
    }

    fn change_colonist(&mut self, id: ColonistId, change: impl FnOnce(&mut Colonist)) {
        let idle = self.state.jobs.of(id).is_none();
        if idle {
            self.list_colonist(id, false);
        }
        change(&mut self.state.colonists[id]);
        if idle {
            self.list_colonist(id, true);
        }
    }
}
