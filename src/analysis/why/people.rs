//! Why a colonist's need goes unmet, and why it has nothing to do.

use super::question::{CrewId, Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Reason};
use crate::base::ColonistId;
use crate::defs::NeedId;
use crate::world::{Phase, Task, Want};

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
        let (world, defs) = (self.world, self.world.defs());
        let (mut ways, mut cut_off, mut refused) = (Vec::new(), None, None);
        for (id, station) in world.state().stations.iter() {
            for &recipe in
                station.recipes(defs).iter().filter(|&&it| defs.recipes[it].satisfies == Some(need))
            {
                let stand = station.tile_for(Want::Worker);
                if !world.crews()[crew].preferences.allows(station.kind, Want::Worker) {
                    refused = refused.or(Some(id));
                } else if self.reaches(crew, stand) {
                    ways.push(Question::Run(id, recipe));
                } else {
                    cut_off = cut_off.or(Some((id, stand)));
                }
            }
        }
        if ways.is_empty() {
            ways.push(match (cut_off, refused) {
                (Some((id, stand)), _) => self.no_way(crew, stand, id),
                (_, Some(id)) => Question::Stuck(Fact::Forbidden(need).of(id), Reason::NoWorker.of(id)),
                _ => Question::Stuck(Fact::Unmade.of(need), Reason::NoSource.of(need)),
            });
        }
        Finding::any(ways)
    }

    /// The stalls of the stations that a crew would work at or supply.
    pub fn work(&mut self, id: CrewId) -> Finding {
        let (world, crew) = (self.world, &self.world.crews()[id]);
        let (mut ways, mut cut_off) = (Vec::new(), None);
        for (station, row) in world.state().stations.iter() {
            let would_work = row.footprint.stand.is_some() && crew.preferences.allows(row.kind, Want::Worker);
            if would_work || !crew.preferences.never_hauls && !row.caps.inputs.is_empty() {
                match self.reaches(id, row.at) {
                    true => ways.extend(self.open(station.into())),
                    false => cut_off = cut_off.or(Some((station, row.at))),
                }
            }
        }
        if let Some((station, at)) = cut_off.filter(|_| ways.is_empty()) {
            ways.push(self.no_way(id, at, station));
        }
        Finding::any(ways)
    }

    fn crew_of(&self, id: ColonistId) -> Option<CrewId> {
        let (colonist, access) = (&self.world.state().colonists[id], self.world.access_of(id));
        let (own, at) = (&colonist.preferences, colonist.position(self.world.now()));
        let alike = self.crews(|crew| {
            let theirs = &crew.preferences;
            crew.access == access
                && theirs.never_hauls == own.never_hauls
                && theirs.never_works_at == own.never_works_at
        });
        alike.into_iter().find(|&crew| self.reaches(crew, at))
    }
}
