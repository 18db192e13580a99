//! Why work waits, in the words of the rules that passed it over.

use super::FEW_KEYHOLDERS;
use super::range::Range;
use super::seeker::{Seeker, priority_for};
use crate::base::{ColonistId, Cost, StationId};
use crate::nav::Access;
use crate::world::{Blocker, Crew, Crowd, Outward, Topic, Want, Within, World};

#[doc(hidden)]
impl World {
    /// Why nobody has taken one of a station's [asks](crate::world::Station::asks).
    pub fn why_waiting(&self, id: StationId, want: Want) -> Blocker {
        self.try_nearest_idle(id, want).err().unwrap_or(Blocker::AllBusy)
    }

    /// Whether some colonist could do this for a station if it were free, however far it had to walk.
    pub fn could_serve(&self, id: StationId, want: Want) -> Result<(), Blocker> {
        let (station, nav) = (&self.state().stations[id], self.nav());
        let goal = station.tile_for(want);
        let goods = || self.ledger().goods(want.item(), None);
        if let Some(item) = want.item() {
            goods().next().ok_or(Blocker::NoFreeItem(item))?;
        }
        self.staffing(station, want, station.ask(want).and_then(|ask| ask.need))?;
        if let Some(item) = want.item() {
            let can_fetch = |crew: &Crew| {
                crew.preferences.allows(station.kind, want)
                    && goods().any(|it| it.on_island(nav, crew.island) > 0)
            };
            self.any_crew_at(goal, can_fetch).then_some(()).ok_or(Blocker::ItemCutOff(item))?;
        }
        Ok(())
    }

    /// For each sort of work that stations offer, one of them, and what keeps this idle colonist from it.
    pub fn why_idle(&self, colonist: ColonistId) -> Vec<(StationId, Want, Blocker)> {
        let Some(mut seeker) = Seeker::new(self, colonist) else { return Vec::new() };
        let row = &self.state().colonists[colonist];
        let passed_over = self.ledger().offers().filter_map(|shelf| {
            let (topic, goal) =
                (shelf.topic(), shelf.tiles().min_by_key(|&tile| (row.at.octile(tile), tile))?);
            let (station, offer) = (self.station_at(goal)?, topic.offer()?);
            let blocker = match (priority_for(row, topic), self.could_serve(station, offer.want)) {
                (None, _) if row.preferences.allows(offer.kind, offer.want) => return None,
                (None, _) => Blocker::NobodyWilling,
                (_, Err(blocker)) => blocker,
                _ if !self.nav().connected(self.access_of(colonist), row.at, goal) => Blocker::CutOff,
                (Some(priority), _) => {
                    (seeker.errand(topic, priority, offer.want.item(), Range::Far, Cost::MAX))
                        .and_then(|mut errand| seeker.weigh(&mut errand, goal))
                        .err()?
                }
            };
            Some((station, offer.want, blocker))
        });
        let mut passed_over: Vec<_> = passed_over.collect();
        passed_over.sort_by_key(|&(station, want, _)| (station, want));
        passed_over
    }

    fn try_nearest_idle(&self, id: StationId, want: Want) -> Result<(), Blocker> {
        let (station, nav) = (&self.state().stations[id], self.nav());
        let Some(ask) = station.ask(want) else { return station.blocker.map_or(Ok(()), Err) };
        let (topic, goal) = (Topic::Offer(station.offer(ask)), station.tile_for(want));
        self.could_serve(id, want)?;

        let crowd = ask.need.filter(|_| want == Want::Worker).map_or(Crowd::Idle, Crowd::Needing);
        let is_in_crowd =
            |&id: &ColonistId| self.crowd_at(crowd, self.state().colonists[id].at).any(|it| it == id);
        if self.keyholders_of(goal, FEW_KEYHOLDERS).is_some_and(|few| !few.iter().any(is_in_crowd)) {
            return Ok(());
        }
        let within = Within::walk_of(nav, Access::ALL, goal).ok_or(Blocker::CutOff)?;
        let Some(idle) = self.ledger().shelf(Topic::Colonists(crowd)) else { return Ok(()) };
        let mut idle = Outward::new(self, idle, goal, within, Cost::MAX);
        while let Some((_, tile)) = idle.next(self) {
            for colonist in self.crowd_at(crowd, tile) {
                if nav.connected(self.access_of(colonist), tile, goal)
                    && let Some(priority) = priority_for(&self.state().colonists[colonist], topic)
                    && let Some(mut seeker) = Seeker::new(self, colonist)
                {
                    let mut errand = seeker.errand(topic, priority, want.item(), Range::Far, Cost::MAX)?;
                    seeker.weigh(&mut errand, goal)?;
                }
            }
        }
        Ok(())
    }
}
