use crate::base::{ColonistId, Cost, Ratio, Tile};
use crate::defs::NeedId;
use crate::nav::Access;
use crate::world::{
    Alarm, Arrival, Change, Colonist, Crowd, Death, DismissedColonist, Event, Outward, Preferences, Subject,
    Topic, Unmet, Walk, Within, World,
};

/// Buffers that are used again, so that a walk allocates nothing.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Spares {
    path: Vec<Tile>,
    timetables: Vec<Vec<(Tile, Cost)>>,
}

impl Spares {
    /// Or every colonist would in time hold one that is as long as the longest walk.
    const MOST_STEPS: usize = 32;

    fn timetable(&mut self) -> Vec<(Tile, Cost)> {
        self.timetables.pop().unwrap_or_else(|| Vec::with_capacity(Self::MOST_STEPS))
    }

    fn keep(&mut self, mut timetable: Vec<(Tile, Cost)>) {
        if timetable.capacity() <= Self::MOST_STEPS {
            timetable.clear();
            self.timetables.push(timetable);
        }
    }
}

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
            self.track(id);
            self.log_change(Subject::Colonist(id), Change::Added);
        }
        ids
    }

    /// The colonist must have no job.
    pub(crate) fn dismiss(&mut self, id: ColonistId) {
        self.take_out(id, None);
        self.log_change(Subject::Colonist(id), Change::Removed);
        self.regroup(&[id]);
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
        self.regroup(&[id]);
    }

    /// Starts a colonist who stands still on the quickest way to `stop`, and returns whether there is one.
    #[inline]
    pub(crate) fn head_for(&mut self, id: ColonistId, stop: Tile) -> bool {
        let mut path = std::mem::take(&mut self.index.spares.path);
        let is_found = self.nav.lay_path(self.access_of(id), self.state.colonists[id].at, stop, &mut path);
        if is_found {
            self.set_out(id, &path);
        }
        self.index.spares.path = path;
        is_found
    }

    /// Times a walk along `path` from where the colonist stands. An empty one ends within this tick.
    #[inline(always)]
    pub(crate) fn set_out(&mut self, id: ColonistId, path: &[Tile]) {
        if path.is_empty() {
            return self.set_alarm(self.now(), Alarm::WalkEnds(id));
        }
        let (mut steps, speed) = (self.index.spares.timetable(), self.walking_speed(id));
        steps.reserve_exact(path.len());
        steps.extend(path.iter().map(|&to| (to, Cost::ZERO)));
        self.nav.time_path(self.state.colonists[id].at, &mut steps);
        if speed != Ratio::ONE {
            steps.iter_mut().for_each(|(_, reached)| *reached = reached.at_speed(speed));
        }
        let walk = Walk { began: self.now(), steps };
        self.set_alarm(walk.ends(), Alarm::WalkEnds(id));
        self.state.colonists[id].walk = Some(walk);
        self.track(id);
    }

    /// Ends a walk on the last tile that it has reached.
    #[inline]
    pub(crate) fn halt(&mut self, id: ColonistId) {
        if let Some(walk) = self.state.colonists[id].walk.take() {
            self.leave_path(id, walk);
        }
    }

    #[inline]
    fn leave_path(&mut self, id: ColonistId, walk: Walk) {
        let taken = &walk.steps[..walk.steps_taken(self.now())];
        self.state.counters.steps += taken.len() as u64;
        self.journal.tread(taken.iter().map(|&(tile, _)| tile));
        if let Some(&(tile, _)) = taken.last() {
            self.change_colonist(id, |colonist| colonist.at = tile);
        }
        self.index.spares.keep(walk.steps);
    }

    /// Moves a colonist who isn't walking, in no time.
    pub(crate) fn shift(&mut self, id: ColonistId, to: Tile) {
        self.change_colonist(id, |colonist| colonist.at = to);
        self.track(id);
        self.regroup(&[id]);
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
        let Some(idle) = self.ledger().shelf(Topic::Colonists(Crowd::Idle)) else { return };
        let mut search = Outward::new(self, idle, tile, within, distance);
        let near = std::iter::from_fn(|| search.next(self)).map(|(_, tile)| tile);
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
