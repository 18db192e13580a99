//! Why work waits, in the words of the rules that passed it over.

use super::seeker::{Range, Seeker, priority_for};
use crate::base::{Cost, StationId};
use crate::nav::Access;
use crate::sim::stations;
use crate::world::{Blocker, Crowd, Outward, Topic, Want, Within, World};

impl World {
    /// Why nobody has taken one of a station's [asks](crate::world::Station::asks).
    pub fn why_waiting(&self, id: StationId, want: Want) -> Blocker {
        self.try_nearest_idle(id, want).err().unwrap_or(Blocker::AllBusy)
    }

    fn try_nearest_idle(&self, id: StationId, want: Want) -> Result<(), Blocker> {
        let (station, nav) = (&self.state().stations[id], self.nav());
        let Some(ask) = station.ask(want) else { return station.blocker.map_or(Ok(()), Err) };
        let (topic, goal) = (Topic::Offer(station.offer(ask)), station.tile_for(want));
        let goods = || self.ledger().goods(want.item(), None);
        if let Some(item) = want.item() {
            goods().next().ok_or(Blocker::NoFreeItem(item))?;
        }
        stations::staffing(self, id, want)?;
        if let Some(item) = want.item() {
            let mut haulers = self.crews().iter().filter(|crew| {
                crew.preferences.allows(station.kind, want)
                    && nav.island_at(crew.access, goal) == Some(crew.island)
            });
            haulers
                .find(|crew| goods().any(|shelf| shelf.on_island(crew.island) > 0))
                .ok_or(Blocker::ItemCutOff(item))?;
        }

        let within = Within::walk_of(nav, Access::ALL, goal).ok_or(Blocker::CutOff)?;
        let mut idle =
            Outward::new(self.ledger().shelf(Topic::Colonists(Crowd::Idle)), goal, within, Cost::MAX);
        while let Some((_, tile, _)) = idle.next(self) {
            for colonist in self.crowd_at(Crowd::Idle, tile) {
                if nav.connected(self.access_of(colonist), tile, goal)
                    && let Some(priority) = priority_for(&self.state().colonists[colonist], topic)
                    && let Some(mut seeker) = Seeker::new(self, colonist)
                {
                    let mut errand = seeker.errand(topic, priority, want.item(), Range::Far)?;
                    seeker.weigh(&mut errand, goal)?;
                }
            }
        }
        Ok(())
    }
}
