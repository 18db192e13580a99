//! Who could come to work where: colonists grouped by all that a station cares about.

use std::cell::OnceCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::{Blocker, Offer, Preferences, Station, Topic, Unmet, Want, World};
use crate::base::{Catalog, ColonistId, Column, Tile};
use crate::defs::{NeedId, Priority, StationKindId};
use crate::nav::{Access, Area, IslandId, Nav};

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

#[derive(Clone, Debug)]
struct Roll {
    crew: Crew,
    /// None once it is disbanded.
    members: BTreeSet<ColonistId>,
    /// Those of its island, which an edit may have changed by then.
    areas: SmallVec<[Area; 1]>,
}

/// The crews with the same preferences that can get to one area. Where everyone has keys of their own there
/// are as many crews as colonists, and no station could ask them all.
#[derive(Clone, Debug)]
struct Turnout {
    preferences: Preferences,
    /// Their places in the list.
    crews: BTreeSet<usize>,
    /// How many of those crews have each need.
    needing: Catalog<NeedId, u32>,
}

type Turnouts = SmallVec<[Turnout; 1]>;

/// Whom a change of crews concerns.
#[derive(Default)]
struct News {
    /// Those under a topic, in an area or else anywhere.
    stations: BTreeSet<(Topic, Option<Area>)>,
    has_other_crews: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crews {
    list: Vec<Roll>,
    /// The places of those that are disbanded.
    vacant: Vec<usize>,
    /// What [`World::crews`] gives, which no rule needs.
    in_order: OnceCell<Vec<Crew>>,
    /// Places in the list. A colonist who is shut in a doorway has none.
    by_island: BTreeMap<IslandId, Vec<usize>>,
    by_colonist: Column<ColonistId, Option<usize>>,
    by_area: Column<Area, Turnouts>,
    anywhere: Turnouts,
    /// The highest priority that anyone gives to each kind of station.
    keenest: BTreeMap<StationKindId, Priority>,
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
    fn count_need(&mut self, place: usize, need: NeedId, gained: bool) -> Vec<Option<Area>> {
        self.in_order.take();
        match tally(&mut self.list[place].crew.needing[need], gained) {
            true => self.change_turnouts(place, |it| tally(&mut it.needing[need], gained)),
            false => Vec::new(),
        }
    }

    fn count_needs(&mut self, place: usize, needs: &[Unmet], gained: bool, news: &mut News) {
        for &Unmet { need, .. } in needs {
            let areas = self.count_need(place, need, gained);
            news.stations.extend(areas.into_iter().map(|area| (Topic::Serves(need), area)));
        }
    }

    fn count_crew(&mut self, place: usize, is_new: bool, news: &mut News) {
        let areas = self.change_turnouts(place, |it| {
            _ = if is_new { it.crews.insert(place) } else { it.crews.remove(&place) };
            it.crews.len() == usize::from(is_new)
        });
        news.stations.extend(areas.into_iter().map(|area| (Topic::Stand, area)));
        news.has_other_crews = true;
    }

    /// Returns its place.
    fn form(&mut self, roll: Roll, news: &mut News) -> usize {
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

    fn discharge(&mut self, id: ColonistId, needs: &[Unmet], news: &mut News) {
        let Some(place) = self.by_colonist.entry(id).take() else { return };
        self.count_needs(place, needs, false, news);
        self.list[place].members.remove(&id);
        if self.list[place].members.is_empty() {
            self.disband(place, news);
        }
    }

    fn turnouts_at(&self, nav: &Nav, tile: Tile) -> impl Iterator<Item = &Turnout> {
        nav.areas_at(tile).into_iter().filter_map(|area| self.by_area.get(area?)).flatten()
    }
}

impl Preferences {
    /// Whether this is work that the colonist does at all.
    #[inline]
    pub fn allows(&self, kind: StationKindId, want: Want) -> bool {
        match want {
            Want::Worker => !self.never_works_at.contains(&kind),
            Want::Input(_) => !self.never_hauls,
        }
    }

    #[inline]
    pub fn priority_of(&self, offer: &Offer) -> Priority {
        self.priorities.get(&offer.kind).copied().unwrap_or(offer.priority)
    }
}

/// Returns whether the count has just left zero or come back to it.
fn tally(count: &mut u32, gained: bool) -> bool {
    *count = if gained { *count + 1 } else { *count - 1 };
    *count == u32::from(gained)
}

#[doc(hidden)]
impl World {
    /// In order of their first members, so that no explanation depends on past edits.
    pub fn crews(&self) -> &[Crew] {
        self.index.crews.in_order.get_or_init(|| {
            let mut rolls: Vec<_> =
                self.index.crews.list.iter().filter(|it| !it.members.is_empty()).collect();
            rolls.sort_by_cached_key(|roll| roll.members.first());
            rolls.into_iter().map(|roll| roll.crew.clone()).collect()
        })
    }

    /// Everyone who can get to a tile, if keys keep that to at most so many.
    #[inline]
    pub(crate) fn keyholders_of(&self, tile: Tile, most: usize) -> Option<Vec<ColonistId>> {
        let crews = Some(&self.index.crews).filter(|_| !self.nav.keys().rings.is_empty())?;
        let places = crews.turnouts_at(&self.nav, tile).flat_map(|turnout| &turnout.crews);
        let members = places.flat_map(|&place| &crews.list[place].members).copied();
        Some(members.take(most + 1).collect::<Vec<_>>()).filter(|it| it.len() <= most)
    }

    /// Of the crews that can get to a tile.
    pub(crate) fn any_crew_at(&self, tile: Tile, is_wanted: impl Fn(&Crew) -> bool) -> bool {
        let crews = &self.index.crews;
        let mut places = crews.turnouts_at(&self.nav, tile).flat_map(|turnout| &turnout.crews);
        places.any(|&place| is_wanted(&crews.list[place].crew))
    }

    /// No colonist gives this offer a higher priority.
    pub(crate) fn highest_priority_of(&self, offer: &Offer) -> Priority {
        self.index.crews.keenest.get(&offer.kind).map_or(offer.priority, |&own| own.max(offer.priority))
    }

    /// Whether anyone, busy or not, both would do this for a station and can get to it. Work that satisfies
    /// a need is only for those who have it.
    pub(crate) fn staffing(
        &self,
        station: &Station,
        want: Want,
        need: Option<NeedId>,
    ) -> Result<(), Blocker> {
        let (crews, need) = (&self.index.crews, need.filter(|_| want == Want::Worker));
        let any_would = |turnouts: &Turnouts| {
            let has_need = |it: &Turnout| need.is_none_or(|need| it.needing[need] > 0);
            turnouts.iter().any(|it| it.preferences.allows(station.kind, want) && has_need(it))
        };
        let can_come =
            |area: Option<Area>| area.and_then(|area| crews.by_area.get(area)).is_some_and(any_would);
        match self.nav.region_at(station.tile_for(want)).map(|region| self.nav.areas_holding(region)) {
            Some([whole, ward]) if can_come(whole) || can_come(ward) => Ok(()),
            _ if any_would(&crews.anywhere) => Err(Blocker::CutOff),
            _ => Err(Blocker::NobodyWilling),
        }
    }

    pub(super) fn colonists_with(&self, access: Access) -> impl Iterator<Item = ColonistId> {
        let crews = &self.index.crews;
        let places = crews.by_island.range(IslandId::all_of(access)).flat_map(|(_, places)| places);
        places.flat_map(|&place| &crews.list[place].members).copied()
    }

    pub(super) fn muster_crews(&mut self) {
        self.index.crews = Crews::default();
        self.state.colonists.ids().into_iter().for_each(|id| self.enlist(id, &mut News::default()));
        self.wake_stations_under(Topic::Stand, None);
    }

    /// Finds the crews of colonists who are new or gone, or whose islands may have changed. The crews of an
    /// island that has gained or lost an area must be given whole.
    pub(crate) fn regroup(&mut self, ids: &[ColonistId]) {
        let mut news = News::default();
        for &id in ids {
            let needs = self.state.colonists.get(id).map_or(&[][..], |colonist| &colonist.needs);
            self.index.crews.discharge(id, needs, &mut news);
            self.index.crews.in_order.take();
        }
        ids.iter().for_each(|&id| self.enlist(id, &mut news));
        news.stations.into_iter().for_each(|(topic, area)| self.wake_stations_under(topic, area));
        if news.has_other_crews {
            // A product's route may be open to one crew alone.
            self.wakes.rooms.extend(self.state.routes.values().map(|route| route.from));
        }
    }

    fn enlist(&mut self, id: ColonistId, news: &mut News) {
        let Some(colonist) = self.state.colonists.get(id) else { return };
        let (access, crews) = (self.access_of(id), &mut self.index.crews);
        for (&kind, &priority) in &colonist.preferences.priorities {
            let keenest = crews.keenest.entry(kind).or_insert(priority);
            *keenest = priority.max(*keenest);
        }
        let Some(island) = self.nav.island_at(access, colonist.position(self.state.tick)) else {
            return;
        };
        let Preferences { never_works_at, never_hauls, .. } = &colonist.preferences;
        let preferences = Preferences {
            never_works_at: never_works_at.clone(),
            never_hauls: *never_hauls,
            ..Default::default()
        };
        let mut neighbours = crews.by_island.get(&island).into_iter().flatten().copied();
        let known = neighbours.find(|&place| crews.list[place].crew.preferences == preferences);
        let place = known.unwrap_or_else(|| {
            let crew = Crew { access, island, preferences, needing: self.defs.needs.map(|_| 0) };
            crews
                .form(Roll { crew, members: BTreeSet::new(), areas: self.nav.areas_of(&island).into() }, news)
        });
        *crews.by_colonist.entry(id) = Some(place);
        crews.list[place].members.insert(id);
        crews.count_needs(place, &colonist.needs, true, news);
    }

    /// Counts a need that a colonist has gained or lost, and wakes the stations for it where the first
    /// who could come gains it or the last loses it.
    pub(super) fn count_need(&mut self, id: ColonistId, need: NeedId, gained: bool) {
        if tally(&mut self.index.needing[need], gained) {
            self.wake_stations_under(Topic::Serves(need), None);
        }
        if let Some(place) = self.index.crews.by_colonist.at(id) {
            for area in self.index.crews.count_need(place, need, gained) {
                self.wake_stations_under(Topic::Serves(need), area);
            }
        }
    }
}
