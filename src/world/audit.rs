//! The invariants that hold between the tables, and between the tables and their indices.

use std::collections::BTreeSet;

use super::validate::ensure;
use super::{Alarm, Claim, Fault, Job, Phase, Station, Task, Want, World};
use crate::base::{ColonistId, JobId, StationId};

impl World {
    /// Checks that the state makes sense, and that every index is what a rebuild from it gives.
    pub(crate) fn audit(&self) -> Result<(), Fault> {
        let fresh = Self::rebuild(self.snapshot())?;
        self.audit_indices(&fresh)?;
        self.audit_belts(&fresh)?;
        self.audit_tables()
    }

    pub(super) fn audit_tables(&self) -> Result<(), Fault> {
        self.audit_items()?;
        self.audit_pools()?;
        for (id, zone) in self.state.zones.iter() {
            ensure!(
                zone.area.tiles().all(|tile| self.zone_at(tile) == Some(id)),
                "{id} overlaps another zone"
            );
        }
        self.state.stations.iter().try_for_each(|(id, station)| self.audit_station(id, station))?;
        self.state.colonists.iter().try_for_each(|(id, _)| self.audit_walk(id))?;
        self.state.jobs.iter().try_for_each(|(id, job)| self.audit_job(id, job))
    }

    fn audit_items(&self) -> Result<(), Fault> {
        let mut counted = self.defs.items.map(|_| 0);
        let mut ids: Vec<_> =
            self.items().inspect(|(item, _)| counted[item.kind] += 1).map(|(i, _)| i.id).collect();
        self.state.pools.iter().for_each(|(&item, pool)| counted[item] += pool.level);
        let drawn = self.state.stations.values().flat_map(Station::drawn);
        drawn.for_each(|share| counted[share.item] = share.count.saturating_add(counted[share.item]));
        for (kind, flow) in self.state.counters.items.iter() {
            let (name, found, expected) = (&self.defs.items[kind].name, counted[kind], flow.stock());
            ensure!(found == expected, "there are {found} {name}, and there should be {expected}");
        }
        ids.sort_unstable();
        ids.windows(2).try_for_each(|pair| {
            ensure!(pair[0] != pair[1], "{} is in two places", pair[0]);
            Ok(())
        })
    }

    fn audit_station(&self, id: StationId, station: &Station) -> Result<(), Fault> {
        let kind = &self.defs.stations[station.kind];
        ensure!(
            station.footprint.tiles().all(|tile| self.station_at(tile) == Some(id)),
            "{id} overlaps another"
        );
        let is_in_place = station
            .opens()
            .map_or(!self.is_locked(self.room_of_station(id)), |room| self.opening_of(room) == Some(id));
        ensure!(is_in_place, "{id} is in a locked room, or opens one from elsewhere than its one door");
        let named = station.name.as_ref().is_none_or(|name| self.station_named(name) == Some(id));
        ensure!(named, "{id} shares its name with another station");

        let held = || station.caps.kinds_taken().map(|item| self.supplied(id, item)).sum::<u32>();
        let within_caps = station.input.kinds().all(|item| station.caps.input(item) > 0)
            && self.keeps_to_input_caps(id)
            && kind.input_total.is_none_or(|total| held() <= total || !station.is_built())
            && station.output.kinds().all(|item| station.output.count(item) <= station.caps.output(item))
            && kind.output_total.is_none_or(|total| station.output.total() <= total);
        ensure!(within_caps, "{id} holds more than its caps allow");

        if let Some(works) = &station.works {
            let sent = self.state.jobs.holders(Claim::Stand(id)).len();
            let places = if works.is_supplied { works.crew as usize } else { 0 };
            ensure!(sent <= places && station.cycle.is_none(), "{id} has more at work than it has work for");
            return Ok(());
        }
        let at_work =
            self.state.jobs.holder(Claim::Stand(id)).is_some_and(|j| self.state.jobs[j].phase == Phase::Work);
        let Some(cycle) = &station.cycle else {
            ensure!(!at_work, "{id} has a worker and no cycle");
            return Ok(());
        };
        let batch = station.caps.batch(cycle.recipe);
        ensure!(self.make_up(&cycle.inputs, &batch.inputs), "{id} runs a cycle without its inputs");
        ensure!(
            !at_work || station.turns.allow(&batch.gives).is_ok(),
            "{id} has no room for its pooled products"
        );
        ensure!(
            kind.stand.is_none() || at_work && cycle.ends > self.now(),
            "{id} runs a cycle without its worker"
        );
        Ok(())
    }

    fn audit_walk(&self, id: ColonistId) -> Result<(), Fault> {
        let colonist = &self.state.colonists[id];
        let here = colonist.position(self.now());
        ensure!(self.nav.room_at(here).is_none_or(|room| !self.is_locked(room)), "{id} is in a locked room");
        ensure!(self.impossible_step(id).is_none(), "{id} is on a walk that is impossible");
        ensure!(self.is_tracked(id), "an edit to the map would not find {id}");
        let stays_put = here == colonist.at;
        ensure!(stays_put || self.state.jobs.of(id).is_some(), "{id} is on a walk with no job");
        let is_slowed = colonist.slowing_needs(&self.defs, self.now()).next().is_some();
        ensure!(colonist.is_slowed == is_slowed, "{id} is at the wrong speed for its needs");
        ensure!(colonist.doom(&self.defs).is_none_or(|(tick, _)| tick > self.now()), "{id} should be dead");
        Ok(())
    }

    fn audit_job(&self, id: JobId, job: &Job) -> Result<(), Fault> {
        for claim in job.claims() {
            let shared = matches!(
                (claim, job.task),
                (Claim::Input(..) | Claim::Tile(_), _) | (Claim::Stand(_), Task::Build { .. })
            );
            ensure!(
                shared || self.state.jobs.holders(claim) == [id],
                "{id} is not alone in holding {claim:?}"
            );
        }
        let colonist = &self.state.colonists[job.colonist];
        let in_step = job.kind().transitions().any(|transition| transition.from == job.phase)
            && job.in_hand.map(|item| item.kind) == job.cargo().filter(|_| job.phase.carries())
            && job.in_hand.is_some() == job.phase.carries()
            && job.more.len() < self.carry_of(job.colonist) as usize
            && colonist.walk.is_none() == (job.phase == Phase::Work);
        ensure!(in_step, "{id} can't be in phase {} as things are", job.phase.name());

        match job.task {
            Task::Transport { item, .. } if job.in_hand.is_some() => {
                ensure!(job.in_hand == Some(item), "{id} carries another item than it fetched");
            }
            Task::Transport { item, from, .. } => {
                let there = self.store_at(from).into_iter().flat_map(|store| store.of_kind(item.kind));
                let claimed = there.filter(|it| self.state.jobs.holder(Claim::Item(it.id)) == Some(id));
                let is_there = claimed.count() == job.load().count();
                ensure!(is_there, "{id} is fetching {}, which isn't there", item.id);
            }
            Task::Production { station, recipe, delivery } if job.in_hand.is_none() => {
                let (station, def) = (&self.state.stations[station], &self.defs.recipes[recipe]);
                let batch = || station.caps.batch(recipe);
                let has_inputs = || {
                    self.shortages(station, &batch().inputs).is_empty()
                        && station.turns.allow(&batch().to_start).is_ok()
                        && !station.is_spent()
                };
                let can_work = station.footprint.stand.is_some()
                    && station.recipes(&self.defs).contains(&recipe)
                    && station.cycle.as_ref().map_or_else(has_inputs, |cycle| cycle.recipe == recipe)
                    && def.satisfies.is_none_or(|need| colonist.has_need(need))
                    && delivery.is_none_or(|to| batch().outputs.iter().any(|made| made.item == to.product));
                ensure!(can_work, "{id} is for work that can't be done");
            }
            Task::Build { station } => {
                ensure!(!self.state.stations[station].is_built(), "{id} builds what is built")
            }
            _ => {}
        }
        let (access, here) = (self.access_of(job.colonist), colonist.position(self.now()));
        for tile in self.stops_ahead(job, here) {
            ensure!(self.nav.connected(access, here, tile), "{id} has no way to {tile}");
        }
        Ok(())
    }

    fn audit_indices(&self, fresh: &Self) -> Result<(), Fault> {
        let (kept, rebuilt) = (&self.index, &fresh.index);
        ensure!(self.state == fresh.state, "the claims, caps or footprints are out of date");
        ensure!(
            kept.station_at == rebuilt.station_at && kept.zone_at == rebuilt.zone_at,
            "a tile's owner is wrong"
        );
        ensure!(kept.station_names == rebuilt.station_names, "the stations' names are out of date");
        ensure!(kept.names == rebuilt.names, "the names of colonists, rooms or zones are out of date");
        ensure!(kept.demand == rebuilt.demand, "the policy is wrong about what is wanted");
        ensure!(kept.routes == rebuilt.routes, "the routes' index is out of date");
        ensure!(kept.crowds == rebuilt.crowds, "the list of idle colonists is out of date");
        ensure!(
            (kept.colonists, &kept.needing) == (rebuilt.colonists, &rebuilt.needing),
            "a head count is wrong"
        );
        ensure!(kept.items_given == rebuilt.items_given, "the count of items given is wrong");
        ensure!(kept.on_offer == rebuilt.on_offer, "the wrong rooms are on offer");
        for tile in self.terrain().bounds().tiles() {
            let facts = |world: &Self| (world.nav.is_cluttered(tile), world.nav.room_at(tile));
            ensure!(facts(self) == facts(fresh), "the walking cost or room of {tile} is out of date");
        }

        let topics =
            |world: &Self| world.ledger().shelves().map(|shelf| shelf.topic()).collect::<BTreeSet<_>>();
        for topic in &topics(self) | &topics(fresh) {
            let shelves = self.ledger().shelf(topic).zip(fresh.ledger().shelf(topic));
            ensure!(shelves.is_some_and(|(a, b)| a.agrees_with(b)), "the ledger is wrong about {topic:?}");
        }
        for shelf in self.ledger().shelves() {
            ensure!(shelf.is_live == self.ledger().should_be_live(shelf), "{:?} is mislisted", shelf.topic());
        }

        let mut islands_seen = BTreeSet::new();
        for (id, colonist) in self.state.colonists.iter() {
            let [ours, theirs] = [self, fresh].map(|world| world.nav.keys().ring(world.access_of(id)));
            ensure!(ours == theirs, "{id} has the wrong doors");
            let home = |world: &Self| world.nav.island_at(world.access_of(id), colonist.position(self.now()));
            let Some((island, theirs)) = home(self).zip(home(fresh)) else { continue };
            ensure!(self.crews().iter().any(|crew| crew.island == island), "{id} is in no crew");
            if islands_seen.insert(island) {
                for (shelf, twin) in
                    self.ledger().shelves().filter_map(|s| Some((s, fresh.ledger().shelf(s.topic())?)))
                {
                    ensure!(
                        shelf.on_island(&self.nav, island) == twin.on_island(&fresh.nav, theirs),
                        "an island miscounts {:?}",
                        shelf.topic()
                    );
                }
            }
        }
        let needs = |world: &Self| Vec::from_iter(world.crews().iter().map(|it| it.needing.clone()));
        ensure!(needs(self) == needs(fresh), "the crews are out of date");
        for (id, station) in self.state.stations.iter() {
            for need in self.defs.needs.iter().map(|(need, _)| Some(need)).chain([None]) {
                let [ours, theirs] = [self, fresh].map(|world| world.staffing(station, Want::Worker, need));
                ensure!(ours == theirs, "{id} is wrong about who could come");
            }
        }

        // An early `AsksChange` sets the next, and the ledger above shows whether it did.
        let alarms: BTreeSet<_> = self.agenda.alarms.iter().collect();
        for (due, alarm) in fresh
            .agenda
            .alarms
            .iter()
            .filter(|&(due, alarm)| due > self.now() && !matches!(alarm, Alarm::AsksChange(_)))
        {
            ensure!(alarms.contains(&(due, alarm)), "no alarm is set for {alarm:?} at tick {due}");
        }
        let cycle_ends: BTreeSet<_> = self.agenda.cycle_ends.iter().collect();
        for (due, id) in fresh.agenda.cycle_ends.iter() {
            ensure!(cycle_ends.contains(&(due, id)), "no alarm is set for the cycle of {id} at tick {due}");
        }
        Ok(())
    }
}
