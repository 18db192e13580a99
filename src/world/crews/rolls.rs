//! The crews' books: who is in each, and which of them can get to each area.

use std::cell::OnceCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::Crew;
use crate::base::{Catalog, ColonistId, Column, Tile};
use crate::defs::{NeedId, Priority, StationKindId};
use crate::nav::{Area, IslandId, Nav};
use crate::world::{Preferences, Topic, Unmet};

#[derive(Clone, Debug)]
pub(super) struct Roll {
    pub crew: Crew,
    /// None once it is disbanded.
    pub members: BTreeSet<ColonistId>,
    /// Those of its island, which an edit may have changed by then.
    pub areas: SmallVec<[Area; 1]>,
}

/// The crews with the same preferences that can get to one area. Where everyone has keys of their own there
/// are as many crews as colonists, and no station could ask them all.
#[derive(Clone, Debug)]
pub(super) struct Turnout {
    pub preferences: Preferences,
    /// Their places in the list.
    pub crews: BTreeSet<usize>,
    /// How many of those crews have each need.
    pub needing: Catalog<NeedId, u32>,
}

pub(super) type Turnouts = SmallVec<[Turnout; 1]>;

/// Whom a change of crews concerns.
#[derive(Default)]
pub(super) struct News {
    /// Those under a topic, in an area or else anywhere.
    pub stations: BTreeSet<(Topic, Option<Area>)>,
    pub has_other_crews: bool,
}

#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Crews {
    pub(super) list: Vec<Roll>,
    /// The places of those that are disbanded.
    vacant: Vec<usize>,
    /// What [`World::crews`](crate::world::World::crews) gives, which no rule needs.
    pub(super) in_order: OnceCell<Vec<Crew>>,
    /// Places in the list. A colonist who is shut in a doorway has none.
    pub(super) by_island: BTreeMap<IslandId, Vec<usize>>,
    pub(super) by_colonist: Column<ColonistId, Option<usize>>,
    pub(super) by_area: Column<Area, Turnouts>,
    pub(super) anywhere: Turnouts,
    /// The highest priority that anyone gives, or has given, to each kind of station.
    pub(super) keenest: BTreeMap<StationKindId, Priority>,
}

impl Crews {
    /// Lets `change` at each turnout that a crew counts in. Returns the areas of those for which it returned
    /// true, where `None` stands for anywhere.
    fn change_turnouts(&mut self, place: usize, change: impl Fn(&mut Turnout) -> bool) -> Vec<Option<Area>> {
        let Roll { crew: Crew { preferences, needing, .. }, areas, .. } = &self.list[place];
        let has_changed = |area: &Option<Area>| {
            let turnouts = area.map_or(&mut self.anywhere, |area| self.by_area.entry(area));
            let known = turnouts.iter().position(|it| it.preferences == *preferences);
            let place = known.unwrap_or_else(|| {
                turnouts.push(Turnout {
                    preferences: preferences.clone(),
                    crews: BTreeSet::new(),
                    needing: needing.map(|_| 0),
                });
                turnouts.len() - 1
            });
            let has_changed = change(&mut turnouts[place]);
            if turnouts[place].crews.is_empty() {
                turnouts.swap_remove(place);
            }
            has_changed
        };
        areas.iter().copied().map(Some).chain([None]).filter(has_changed).collect()
    }

    /// Returns the areas where the first who could come has gained the need, or the last has lost it.
    #[inline]
    pub(super) fn count_need(&mut self, place: usize, need: NeedId, gained: bool) -> Vec<Option<Area>> {
        self.in_order.take();
        match tally(&mut self.list[place].crew.needing[need], gained) {
            true => self.change_turnouts(place, |it| tally(&mut it.needing[need], gained)),
            false => Vec::new(),
        }
    }

    pub(super) fn count_needs(&mut self, place: usize, needs: &[Unmet], gained: bool, news: &mut News) {
        for &Unmet { need, .. } in needs {
            let areas = self.count_need(place, need, gained);
            news.stations.extend(areas.into_iter().map(|area| (Topic::Serves(need), area)));
        }
    }

    fn count_crew(&mut self, place: usize, is_new: bool, news: &mut News) {
        let mut areas = self.change_turnouts(place, |it| {
            _ = if is_new { it.crews.insert(place) } else { it.crews.remove(&place) };
            it.crews.len() == usize::from(is_new)
        });
        // No station would notice, where others do all that this crew does.
        let own = &self.list[place].crew.preferences;
        areas.retain(|area| {
            let turnouts = area.map_or(Some(&self.anywhere), |area| self.by_area.get(area));
            !turnouts.into_iter().flatten().any(|it| it.preferences != *own && it.preferences.covers(own))
        });
        news.stations.extend(areas.into_iter().map(|area| (Topic::Stand, area)));
        news.has_other_crews = true;
    }

    /// Returns its place.
    pub(super) fn form(&mut self, roll: Roll, news: &mut News) -> usize {
        let place = self.vacant.pop().unwrap_or(self.list.len());
        self.by_island.entry(roll.crew.island).or_default().push(place);
        match self.list.get_mut(place) {
            Some(disbanded) => *disbanded = roll,
            None => self.list.push(roll),
        }
        self.count_crew(place, true, news);
        place
    }

    fn disband(&mut self, place: usize, news: &mut News) {
        self.count_crew(place, false, news);
        self.vacant.push(place);
        if let Entry::Occupied(mut neighbours) = self.by_island.entry(self.list[place].crew.island) {
            neighbours.get_mut().retain(|&other| other != place);
            if neighbours.get().is_empty() {
                neighbours.remove();
            }
        }
    }

    pub(super) fn discharge(&mut self, id: ColonistId, needs: &[Unmet], news: &mut News) {
        let Some(place) = self.by_colonist.entry(id).take() else { return };
        self.count_needs(place, needs, false, news);
        self.list[place].members.remove(&id);
        if self.list[place].members.is_empty() {
            self.disband(place, news);
        }
    }

    pub(super) fn turnouts_at(&self, nav: &Nav, tile: Tile) -> impl Iterator<Item = &Turnout> {
        nav.areas_at(tile).into_iter().filter_map(|area| self.by_area.get(area?)).flatten()
    }
}

/// Returns whether the count has just left zero or come back to it.
pub(super) fn tally(count: &mut u32, gained: bool) -> bool {
    *count = if gained { *count + 1 } else { *count - 1 };
    *count == u32::from(gained)
}
