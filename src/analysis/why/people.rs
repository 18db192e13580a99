//! Why a colonist's need goes unmet, and why it has nothing to do.

use super::directory::{Address, Heading};
use super::question::{CrewId, Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Reason};
use crate::base::{ColonistId, StationId, Tile};
use crate::defs::{NeedId, RecipeId};
use crate::world::{Phase, Station, Task, Want};

impl Sleuth<'_> {
    pub fn colonist(&self, id: ColonistId) -> Finding {
        let (state, defs) = (self.world.state(), self.world.defs());
        let job = state.jobs.of(id).map(|job| &state.jobs[job]);
        let seeing_to = job.filter(|job| job.phase != Phase::Deliver).and_then(|job| match job.task {
            Task::Production { recipe, .. } => defs.recipes[recipe].satisfies,
            Task::Transport { .. } | Task::Build { .. } => None,
        });
        let unmet = state.colonists[id].needs.iter().filter(|unmet| Some(unmet.need) != seeing_to);
        let needs: Vec<_> = unmet.map(|unmet| Question::Need(id, unmet.need)).collect();
        match job {
            None if needs.is_empty() => {
                Finding::any(self.crew_of(id).map(Question::Work)).saying(Fact::Idle.of(id))
            }
            _ => Finding::all(needs),
        }
    }

    pub fn need(&self, id: ColonistId, need: NeedId) -> Finding {
        Finding::any(self.crew_of(id).map(|crew| Question::Servers(need, crew)))
            .saying(Fact::Needs(need).of(id))
    }

    pub fn servers(&mut self, need: NeedId, crew: CrewId) -> Finding {
        let ways = self.in_reach(Heading::Servers(need, self.roster.exemplars[crew]), &[crew]);
        if !ways.is_empty() {
            return Finding::any(ways);
        }
        let cut_off = self.servers_for(need, crew).next();
        Finding::any([match (cut_off, self.servers[need].first()) {
            (Some((id, _, stand)), _) => self.no_way(crew, stand, id),
            (_, Some(&(id, _))) => Question::Stuck(Fact::Forbidden(need).of(id), Reason::NoWorker.of(id)),
            _ => Question::Stuck(Fact::Unmade.of(need), Reason::NoSource.of(need)),
        }])
    }

    pub fn all_servers(&self, need: NeedId, crew: CrewId) -> Vec<(Question, Address)> {
        let entry = |(id, recipe, stand)| (Question::Run(id, recipe), self.world.nav().areas_at(stand));
        self.servers_for(need, crew).map(entry).collect()
    }

    /// Those that a crew would use, each with its stand.
    fn servers_for(&self, need: NeedId, crew: CrewId) -> impl Iterator<Item = (StationId, RecipeId, Tile)> {
        self.servers[need].iter().filter_map(move |&(id, recipe)| {
            let station = &self.world.state().stations[id];
            let would_use = self.world.crews()[crew].preferences.allows(station.kind, Want::Worker);
            would_use.then(|| (id, recipe, station.tile_for(Want::Worker)))
        })
    }

    /// The stalls of the stations that a crew would work at or supply.
    pub fn work(&mut self, crew: CrewId) -> Finding {
        let ways = self.in_reach(Heading::Work(self.roster.exemplars[crew]), &[crew]);
        if !ways.is_empty() {
            return Finding::any(ways);
        }
        let cut_off =
            self.workplaces(crew).find(|(_, it)| !self.reaches(crew, it.at)).map(|(id, it)| (id, it.at));
        Finding::any(cut_off.map(|(id, at)| self.no_way(crew, at, id)))
    }

    pub fn all_work(&self, crew: CrewId) -> Vec<(Question, Address)> {
        let entry =
            |(id, it): (StationId, &Station)| Some((self.open(id.into())?, self.world.nav().areas_at(it.at)));
        self.workplaces(crew).filter_map(entry).collect()
    }

    fn workplaces(&self, crew: CrewId) -> impl Iterator<Item = (StationId, &Station)> {
        let tastes = &self.world.crews()[crew].preferences;
        self.world.state().stations.iter().filter(|(_, it)| {
            it.footprint.stand.is_some() && tastes.allows(it.kind, Want::Worker)
                || !tastes.never_hauls && !it.caps.inputs.is_empty()
        })
    }

    fn crew_of(&self, id: ColonistId) -> Option<CrewId> {
        let (world, colonist) = (self.world, &self.world.state().colonists[id]);
        let island = world.nav().island_at(world.access_of(id), colonist.position(world.now()))?;
        self.roster.on_island(island).iter().copied().find(|&crew| {
            let (own, theirs) = (&colonist.preferences, &world.crews()[crew].preferences);
            theirs.never_hauls == own.never_hauls && theirs.never_works_at == own.never_works_at
        })
    }
}
