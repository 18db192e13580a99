//! Who may use which doors, and who is where: colonists grouped by all that the map cares about.

use std::collections::{BTreeMap, BTreeSet};

use super::{Colonist, Offer, Preferences, Topic, Want, World};
use crate::base::{Catalog, ColonistId, Id, Lookup, Tile};
use crate::defs::{NeedId, Priority, StationKindId};
use crate::nav::{Access, IslandId, Nav};

/// Colonists who can get to the same places, with the same preferences.
#[derive(Clone, Debug, PartialEq)]
pub struct Crew {
    pub access: Access,
    pub island: IslandId,
    /// Without `priorities`, which decide what is done first and never whether it is done.
    pub preferences: Preferences,
    /// How many of them have each need.
    pub needing: Catalog<NeedId, u32>,
}

impl Crew {
    pub fn reaches(&self, nav: &Nav, tile: Tile) -> bool {
        nav.island_at(self.access, tile) == Some(self.island)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Permissions {
    /// The distinct sets of doors that someone may not use, by [`Access`].
    barred: Vec<BTreeSet<Tile>>,
    accesses: BTreeMap<BTreeSet<Tile>, Access>,
    by_colonist: Vec<Access>,
    pub crews: Vec<Crew>,
    /// Each colonist's place in `crews`. One who is shut in a doorway has none.
    crew_of: Lookup<ColonistId, usize>,
    /// The highest priority that anyone gives to each kind of station.
    pub keenest: BTreeMap<StationKindId, Priority>,
}

impl Permissions {
    pub(super) fn of(&self, colonist: ColonistId) -> Access {
        self.by_colonist[colonist.index()]
    }

    pub(super) fn barred_to(&self, colonist: ColonistId) -> &BTreeSet<Tile> {
        &self.barred[self.of(colonist).0 as usize]
    }

    fn intern(&mut self, doors: BTreeSet<Tile>) -> Access {
        *self.accesses.entry(doors).or_insert_with_key(|doors| {
            self.barred.push(doors.clone());
            Access(self.barred.len() as u32 - 1)
        })
    }
}

impl Preferences {
    /// Whether this is work that the colonist does at all.
    pub fn allows(&self, kind: StationKindId, want: Want) -> bool {
        match want {
            Want::Worker => !self.never_works_at.contains(&kind),
            Want::Input(_) => !self.never_hauls,
        }
    }

    pub fn priority_of(&self, offer: &Offer) -> Priority {
        self.priorities.get(&offer.kind).copied().unwrap_or(offer.priority)
    }
}

fn is_allowed(allow: &[String], id: ColonistId, colonist: &Colonist) -> bool {
    (allow.iter()).any(|name| {
        colonist.name.as_ref() == Some(name) || colonist.groups.contains(name) || name.parse() == Ok(id)
    })
}

#[doc(hidden)]
impl World {
    pub fn crews(&self) -> &[Crew] {
        &self.index.permissions.crews
    }

    /// No colonist gives this offer a higher priority.
    pub(crate) fn highest_priority_of(&self, offer: &Offer) -> Priority {
        self.index.permissions.keenest.get(&offer.kind).map_or(offer.priority, |&own| own.max(offer.priority))
    }

    /// Works out the doors and crews of colonists who are new to the index.
    pub(super) fn grant_access(&mut self, newcomers: &[ColonistId]) {
        let permissions = &mut self.index.permissions;
        let known = permissions.barred.len();
        permissions.intern(BTreeSet::new());
        permissions.by_colonist.resize(self.state.colonists.next_id().index(), Access::ALL);
        for &id in newcomers {
            let barred = self
                .state
                .doors
                .iter()
                .filter(|(_, allow)| !is_allowed(allow, id, &self.state.colonists[id]));
            permissions.by_colonist[id.index()] = permissions.intern(barred.map(|(&door, _)| door).collect());
        }
        if permissions.barred.len() > known {
            self.nav.set_barred(&permissions.barred);
            self.islands_changed();
        } else if newcomers.iter().fold(false, |any_new, &id| self.join_crew(id) | any_new) {
            self.wake_stations_under(Topic::Stand);
        }
    }

    /// Sets who may use a door; `None` for everyone. The caller sees to those whom it shuts in or out.
    pub(crate) fn set_door(&mut self, door: Tile, allow: Option<Vec<String>>) {
        if self.state.doors.get(&door) == allow.as_ref() {
            return;
        }
        let old = std::mem::take(&mut self.index.permissions);
        let new = &mut self.index.permissions;
        new.intern(BTreeSet::new());
        new.by_colonist = old.by_colonist.clone();
        let mut successors = Lookup::default();
        for (id, colonist) in self.state.colonists.iter() {
            let allowed = allow.as_ref().is_none_or(|allow| is_allowed(allow, id, colonist));
            let successor: &mut Option<Access> = successors.get_or_default((old.of(id), allowed));
            new.by_colonist[id.index()] = *successor.get_or_insert_with(|| {
                let others = old.barred_to(id).iter().copied().filter(|&other| other != door);
                new.intern(others.chain((!allowed).then_some(door)).collect())
            });
        }
        match allow {
            Some(allow) => self.state.doors.insert(door, allow),
            None => self.state.doors.remove(&door),
        };
        self.index.layout_revision += 1;
        if self.index.colonists > 0 || old.barred.len() > 1 {
            self.nav.set_barred(&new.barred);
            self.islands_changed();
        }
    }

    /// Recounts what is kept by island, and wakes all who may be cut off or no longer are.
    pub(super) fn islands_changed(&mut self) {
        self.index.ledger.recount_islands(&self.nav);
        self.muster_crews();
        self.wake_all_idle();
    }

    pub(crate) fn muster_crews(&mut self) {
        self.index.permissions.crews.clear();
        self.index.permissions.crew_of.clear();
        self.index.permissions.keenest.clear();
        for id in self.state.colonists.ids() {
            self.join_crew(id);
        }
        self.wake_stations_under(Topic::Stand);
    }

    /// Returns whether the colonist is the first of its crew.
    fn join_crew(&mut self, id: ColonistId) -> bool {
        let (colonist, permissions) = (&self.state.colonists[id], &mut self.index.permissions);
        for (&kind, &priority) in &colonist.preferences.priorities {
            let keenest = permissions.keenest.entry(kind).or_insert(priority);
            *keenest = priority.max(*keenest);
        }
        let access = permissions.of(id);
        let Some(island) = self.nav.island_at(access, colonist.position(self.state.tick)) else {
            return false;
        };
        let Preferences { never_works_at, never_hauls, .. } = &colonist.preferences;
        let preferences = Preferences {
            never_works_at: never_works_at.clone(),
            never_hauls: *never_hauls,
            ..Default::default()
        };
        let crews = &mut permissions.crews;
        let is_own = |crew: &Crew| crew.island == island && crew.preferences == preferences;
        let found = crews.iter().position(is_own);
        let place = found.unwrap_or_else(|| {
            crews.push(Crew { access, island, preferences, needing: self.defs.needs.map(|_| 0) });
            crews.len() - 1
        });
        colonist.needs.iter().for_each(|unmet| crews[place].needing[unmet.need] += 1);
        permissions.crew_of.insert(id, place);
        found.is_none()
    }

    /// Counts a need that a colonist has gained or lost, and wakes the stations for it when the first of
    /// a crew gains it or the last loses it.
    pub(super) fn count_need(&mut self, id: ColonistId, need: NeedId, gained: bool) {
        let count = |needing: &mut u32| {
            *needing = if gained { *needing + 1 } else { *needing - 1 };
            *needing == u32::from(gained)
        };
        let Permissions { crews, crew_of, .. } = &mut self.index.permissions;
        let crew_has_changed = crew_of.get(&id).is_some_and(|&place| count(&mut crews[place].needing[need]));
        if count(&mut self.index.needing[need]) || crew_has_changed {
            self.wake_stations_under(Topic::Serves(need));
        }
    }
}
