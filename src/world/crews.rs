//! Who could come to work where: colonists grouped by all that a station cares about.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Blocker, Offer, Preferences, Station, Topic, Want, World};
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

/// The crews with the same preferences that can get to one area. Where everyone has keys of their own there
/// are as many crews as colonists, and no station could ask them all.
#[derive(Clone, Debug)]
struct Turnout {
    preferences: Preferences,
    /// How many of those crews have each need.
    needing: Catalog<NeedId, u32>,
}

type Turnouts = SmallVec<[Turnout; 1]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Crews {
    list: Vec<Crew>,
    /// Places in the list. A colonist who is shut in a doorway has none.
    by_island: BTreeMap<IslandId, Vec<usize>>,
    by_colonist: Column<ColonistId, Option<usize>>,
    by_area: Column<Area, Turnouts>,
    anywhere: Turnouts,
    /// The highest priority that anyone gives to each kind of station.
    keenest: BTreeMap<StationKindId, Priority>,
}

impl Crews {
    /// Lets `change` at each turnout that a crew counts in, with whether it is new. Returns the areas of those
    /// for which it returned true, where `None` stands for anywhere.
    fn change_turnouts(
        &mut self,
        nav: &Nav,
        place: usize,
        change: impl Fn(&mut Turnout, bool) -> bool,
    ) -> Vec<Option<Area>> {
        let Crew { island, preferences, needing, .. } = &self.list[place];
        let areas = nav.areas_of(island).iter().copied().map(Some).chain([None]);
        let has_changed = |area: &Option<Area>| {
            let turnouts = area.map_or(&mut self.anywhere, |area| self.by_area.entry(area));
            let known = turnouts.iter().position(|it| it.preferences == *preferences);
            let place = known.unwrap_or_else(|| {
                turnouts.push(Turnout { preferences: preferences.clone(), needing: needing.map(|_| 0) });
                turnouts.len() - 1
            });
            change(&mut turnouts[place], known.is_none())
        };
        areas.filter(has_changed).collect()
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
    pub fn crews(&self) -> &[Crew] {
        &self.index.crews.list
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

    pub(crate) fn muster_crews(&mut self) {
        self.index.crews = Crews::default();
        self.state.colonists.ids().into_iter().for_each(|id| _ = self.enlist(id));
        self.wake_stations_under(Topic::Stand, None);
    }

    pub(super) fn join_crew(&mut self, id: ColonistId) {
        let Some(newly_reached) = self.enlist(id) else { return };
        newly_reached.into_iter().for_each(|area| self.wake_stations_under(Topic::Stand, area));
        // A product's route may be open to this crew alone.
        self.wakes.rooms.extend(self.state.routes.values().map(|route| route.from));
    }

    /// If the colonist is the first of its crew, returns the areas that nobody like it could get to before.
    fn enlist(&mut self, id: ColonistId) -> Option<Vec<Option<Area>>> {
        let (colonist, access) = (&self.state.colonists[id], self.access_of(id));
        let crews = &mut self.index.crews;
        for (&kind, &priority) in &colonist.preferences.priorities {
            let keenest = crews.keenest.entry(kind).or_insert(priority);
            *keenest = priority.max(*keenest);
        }
        let island = self.nav.island_at(access, colonist.position(self.state.tick))?;
        let Preferences { never_works_at, never_hauls, .. } = &colonist.preferences;
        let preferences = Preferences {
            never_works_at: never_works_at.clone(),
            never_hauls: *never_hauls,
            ..Default::default()
        };
        let neighbours = crews.by_island.entry(island).or_default();
        let known = neighbours.iter().copied().find(|&place| crews.list[place].preferences == preferences);
        let place = known.unwrap_or(crews.list.len());
        if known.is_none() {
            neighbours.push(place);
            crews.list.push(Crew { access, island, preferences, needing: self.defs.needs.map(|_| 0) });
        }
        let newly_reached =
            known.is_none().then(|| crews.change_turnouts(&self.nav, place, |_, is_new| is_new));
        *crews.by_colonist.entry(id) = Some(place);
        for unmet in &colonist.needs {
            if tally(&mut crews.list[place].needing[unmet.need], true) {
                crews.change_turnouts(&self.nav, place, |it, _| tally(&mut it.needing[unmet.need], true));
            }
        }
        newly_reached
    }

    /// Counts a need that a colonist has gained or lost, and wakes the stations for it where the first
    /// who could come gains it or the last loses it.
    pub(super) fn count_need(&mut self, id: ColonistId, need: NeedId, gained: bool) {
        if tally(&mut self.index.needing[need], gained) {
            self.wake_stations_under(Topic::Serves(need), None);
        }
        let crews = &mut self.index.crews;
        if let Some(place) = crews.by_colonist.at(id)
            && tally(&mut crews.list[place].needing[need], gained)
        {
            for area in crews.change_turnouts(&self.nav, place, |it, _| tally(&mut it.needing[need], gained))
            {
                self.wake_stations_under(Topic::Serves(need), area);
            }
        }
    }
}
