//! The crews, by where they can get to and by what they have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::directory::Address;
use super::question::CrewId;
use crate::nav::{Area, IslandId};
use crate::world::{Crew, Preferences, World};

/// Every list is in order.
#[derive(Default)]
pub struct Roster {
    haulers: FxHashMap<Area, Vec<CrewId>>,
    on_island: FxHashMap<IslandId, Vec<CrewId>>,
    /// For each crew, the first with the same preferences.
    pub exemplars: Vec<CrewId>,
}

/// The crews that can hand an item on to each other, by way of zones that they share. The first of a relay
/// speaks for all. A crew that is not here is on its own.
pub struct Relays(FxHashMap<CrewId, Rc<[CrewId]>>);

impl Roster {
    pub fn of(world: &World) -> Self {
        let (mut roster, mut exemplars) = (Self::default(), BTreeMap::new());
        for (id, Crew { island, preferences, .. }) in world.crews().iter().enumerate() {
            let Preferences { never_works_at, never_hauls, .. } = preferences;
            for &area in world.nav().areas_of(island).iter().filter(|_| !never_hauls) {
                roster.haulers.entry(area).or_default().push(id);
            }
            roster.on_island.entry(*island).or_default().push(id);
            roster.exemplars.push(*exemplars.entry((never_works_at, never_hauls)).or_insert(id));
        }
        roster
    }

    pub fn on_island(&self, island: IslandId) -> &[CrewId] {
        self.on_island.get(&island).map_or(&[], Vec::as_slice)
    }

    pub fn first_hauler(&self, at: Address) -> Option<CrewId> {
        self.lists_of_haulers(at).map(|crews| crews[0]).min()
    }

    /// In no particular order.
    pub fn haulers(&self, at: Address) -> impl Iterator<Item = CrewId> {
        self.lists_of_haulers(at).flatten().copied()
    }

    fn lists_of_haulers(&self, at: Address) -> impl Iterator<Item = &Vec<CrewId>> {
        at.into_iter().filter_map(|area| self.haulers.get(&area?))
    }

    /// Given where the zones are that take the item.
    pub fn relays(&self, zones: impl Iterator<Item = Address>) -> Relays {
        let count = self.exemplars.len();
        let (mut sets, mut sharing) = (UnionFind::new(count), BTreeSet::new());
        for at in BTreeSet::from_iter(zones.take_while(|_| count > 1)) {
            self.haulers(at).zip(self.haulers(at).skip(1)).for_each(|(a, b)| _ = sets.union(a, b));
            sharing.extend(self.haulers(at));
        }
        let mut relays = FxHashMap::<_, Vec<_>>::default();
        sharing.into_iter().for_each(|crew| relays.entry(sets.find_mut(crew)).or_default().push(crew));
        let mut of_crew = FxHashMap::default();
        for relay in relays.into_values().map(Rc::<[_]>::from) {
            of_crew.extend(relay.iter().map(|&crew| (crew, Rc::clone(&relay))));
        }
        Relays(of_crew)
    }
}

impl Relays {
    pub fn of(&self, crew: CrewId) -> Rc<[CrewId]> {
        self.0.get(&crew).map_or_else(|| [crew].into(), Rc::clone)
    }
}
