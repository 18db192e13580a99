//! Why something is slower or faster than its definition says, or can't be had yet.

use std::collections::BTreeSet;

use crate::base::{ColonistId, Ratio, StationId};
use crate::defs::{Doing, Locked, NeedId, PerkId, Recipe};
use crate::world::{Claim, World};

/// One factor of a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Influence {
    pub doing: Doing,
    pub by: Ratio,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Perk(PerkId),
    /// It has gone unmet too long.
    Need(ColonistId, NeedId),
}

impl Influence {
    /// As in `work at 0.5× from the hunger of C3`.
    pub fn describe(self, world: &World) -> String {
        let what = match self.doing {
            Doing::Walking => "walking",
            Doing::Working => "work",
            Doing::Station(kind) => &world.defs().stations[kind].name,
        };
        let cause = match self.cause {
            Cause::Perk(perk) => format!("the perk {}", world.defs().perks[perk].name),
            Cause::Need(colonist, need) => format!("the {} of {colonist}", world.defs().needs[need].name),
        };
        format!("{what} at {}× from {cause}", self.by)
    }
}

#[doc(hidden)]
impl World {
    /// What bears on a colonist's walking or working.
    pub fn influences_on(&self, id: ColonistId, doing: Doing) -> impl Iterator<Item = Influence> {
        self.perk_influences(doing).chain(self.hardship(id, doing))
    }

    /// What bears on the pace of a station or a site, with whoever works there now.
    pub fn influences_at(&self, id: StationId) -> Vec<Influence> {
        let (station, jobs) = (&self.state().stations[id], &self.state().jobs);
        let own = self.perk_influences(Doing::Station(station.kind)).filter(|_| station.is_built());
        let is_worked = station.footprint.stand.is_some() || !station.is_built();
        let workers = jobs.holders(Claim::Stand(id)).iter().map(|&job| jobs[job].colonist);
        own.chain(self.perk_influences(Doing::Working).filter(|_| is_worked))
            .chain(workers.filter_map(|worker| self.hardship(worker, Doing::Working)))
            .collect()
    }

    /// The perks that would unlock a recipe of this sort, or a kind of station that has one.
    pub fn perks_awaited(&self, is_wanted: impl Fn(&Recipe) -> bool) -> BTreeSet<PerkId> {
        let defs = self.defs();
        let kinds = defs.stations.iter().take_while(|_| !defs.perks.is_empty());
        let ways = kinds.flat_map(|(kind, def)| def.recipes.iter().map(move |&recipe| (kind, recipe)));
        ways.filter(|&(_, recipe)| is_wanted(&defs.recipes[recipe]))
            .flat_map(|(kind, recipe)| [Locked::Station(kind), Locked::Recipe(recipe)])
            .filter_map(|thing| self.lock_on(thing))
            .collect()
    }

    fn perk_influences(&self, doing: Doing) -> impl Iterator<Item = Influence> {
        self.perks_on(doing).map(move |(perk, by)| Influence { doing, by, cause: Cause::Perk(perk) })
    }

    fn hardship(&self, id: ColonistId, doing: Doing) -> Option<Influence> {
        let colonist = &self.state().colonists[id];
        let need = colonist.slowing_needs(self.defs(), self.now()).next()?;
        Some(Influence { doing, by: colonist.vigour(), cause: Cause::Need(id, need) })
    }
}
