//! Who could come to work where: colonists grouped by all that a station cares about.

mod rolls;

use std::collections::BTreeSet;

pub(super) use rolls::Crews;
use rolls::{News, Roll, Turnout, Turnouts, tally};

use super::{Blocker, Offer, Preferences, Station, Topic, Want, World};
use crate::base::{Catalog, ColonistId, Tile};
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

impl Preferences {
    /// Whether this is work that the colonist does at all.
    #[inline]
    pub fn allows(&self, kind: StationKindId, want: Want) -> bool {
        match want {
            Want::Worker => !self.never_works_at.contains(&kind),
            Want::Input(_) => !self.never_hauls,
        }
    }

    /// Whether it allows all that the other does.
    fn covers(&self, other: &Self) -> bool {
        self.never_works_at.is_subset(&other.never_works_at) && (other.never_hauls || !self.never_hauls)
    }

    #[inline]
    pub fn priority_of(&self, offer: &Offer) -> Priority {
        self.priorities.get(&offer.kind).copied().unwrap_or(offer.priority)
    }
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
