//! Building sites, and rooms that are being opened.
//!
//! Each is a row among the stations, which asks for its materials and then for workers as any station
//! would. It has no recipes, so nothing that makes or counts products sees it.

use serde::{Deserialize, Serialize};

use super::batch::split;
use super::{
    Alarm, Blocker, Claim, Event, Handling, Item, Phase, Placement, Portion, Share, Side, Station, World,
};
use crate::base::{ColonistId, Ratio, RoomId, StationId, Tick, Tile};
use crate::defs::{Defs, Footprint, MAX_TICK, NeedId, Price, Priority, StationKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Works {
    /// The room that it opens. `None` for the site of a station.
    pub opens: Option<RoomId>,
    pub price: Price,
    /// How many may work at once.
    pub crew: u32,
    /// All the materials are in, and any pooled ones are set aside.
    pub is_supplied: bool,
    /// The work done up to `since`, in ticks at a speed of 1.
    pub done: Ratio,
    pub since: Tick,
    /// The sum of the speeds of those who have been at work since then.
    pub speed: Ratio,
}

impl Works {
    pub fn work_left(&self, now: Tick) -> Ratio {
        self.price.ticks.saturating_sub(self.done + self.speed * (now - self.since).into())
    }

    /// The tick on which it will be finished, if those who are at work go on.
    pub fn ends(&self) -> Option<Tick> {
        let left = self.price.ticks.saturating_sub(self.done);
        match (self.is_supplied, left.is_zero(), self.speed.is_zero()) {
            (true, true, _) => Some(self.since),
            (true, false, false) => Some(self.since + (left / self.speed).ceil().min(MAX_TICK)),
            _ => None,
        }
    }

    pub fn is_finished(&self, now: Tick) -> bool {
        self.ends().is_some_and(|ends| ends <= now)
    }

    /// The part of its cost that is carried to it.
    pub fn materials(&self, defs: &Defs) -> Vec<Portion> {
        self.cost(defs).0
    }

    /// The part that is pooled. It is set aside once the materials are in, and spent with them.
    pub fn dues(&self, defs: &Defs) -> Vec<Share> {
        self.cost(defs).1
    }

    fn cost(&self, defs: &Defs) -> (Vec<Portion>, Vec<Share>) {
        split(defs, self.price.items.iter().map(|it| (it.item, it.count.floor())), Side::Take)
    }

    pub(super) fn is_sound(&self, defs: &Defs, locked: &[RoomId], now: Tick) -> bool {
        self.price.is_sound(defs)
            && self.crew > 0
            && self.since <= now
            && !self.is_finished(now)
            && self.opens.is_none_or(|room| locked.contains(&room))
    }
}

impl Station {
    /// Whether it exists, and is not a site or an opening.
    #[inline]
    pub fn is_built(&self) -> bool {
        self.works.is_none()
    }

    /// The room that it opens, if it is an opening.
    #[inline]
    pub fn opens(&self) -> Option<RoomId> {
        self.works.as_ref()?.opens
    }

    /// An opening is just its door.
    pub(super) fn lay_out(&self, defs: &Defs) -> Footprint {
        match self.opens() {
            Some(_) => StationKind::default().footprint(self.at, 0),
            None => defs.stations[self.kind].footprint(self.at, self.turn),
        }
    }
}

#[doc(hidden)]
impl World {
    /// The stations that exist: without sites and openings.
    pub fn built_stations(&self) -> impl Iterator<Item = (StationId, &Station)> + Clone {
        self.state.stations.iter().filter(|(_, station)| station.is_built())
    }

    /// The row that stands in a room's door while it is being opened.
    pub fn opening_of(&self, room: RoomId) -> Option<StationId> {
        let in_doors = self.nav.doors_of(room).into_iter().filter_map(|door| self.station_at(door));
        in_doors.into_iter().find(|&id| self.state.stations[id].opens() == Some(room))
    }

    /// Those who have arrived at a site or an opening and are at work, in the order that they set out.
    pub fn builders(&self, id: StationId) -> impl Iterator<Item = ColonistId> {
        let jobs = self.state.jobs.holders(Claim::Stand(id)).iter().map(|&job| &self.state.jobs[job]);
        jobs.filter(|job| job.phase == Phase::Work).map(|job| job.colonist)
    }

    pub(crate) fn lay_out_site(&mut self, placement: &Placement) {
        let price = self.defs.stations[placement.kind].price.clone();
        self.place_row(placement, Some(self.new_works(None, price, 1)));
    }

    pub(crate) fn begin_opening(&mut self, room: RoomId, door: Tile, crew: u32) {
        let kind = self.defs.opening_kind().expect("a world with a price on a room has the kind");
        let works = self.new_works(Some(room), self.state.rooms[room].terms.price.clone(), crew);
        self.place_row(&Placement::new(kind, door), Some(works));
    }

    fn new_works(&self, opens: Option<RoomId>, price: Price, crew: u32) -> Box<Works> {
        let (done, speed) = (Ratio::ZERO, Ratio::ZERO);
        Box::new(Works { opens, price, crew, is_supplied: false, done, since: self.now(), speed })
    }

    /// Its workers are wanted at `priority` from now on.
    pub(crate) fn mark_supplied(&mut self, id: StationId, priority: Priority) {
        let (station, now) = (&mut self.state.stations[id], self.state.tick);
        let works = station.works.as_mut().expect("it is a site");
        (works.is_supplied, works.since, station.priority) = (true, now, priority);
        self.index.listings[id].outdate();
        self.await_works(id);
    }

    pub(crate) fn set_works_speed(&mut self, id: StationId, speed: Ratio) {
        let (works, now) = (self.state.stations[id].works.as_mut().expect("it is a site"), self.state.tick);
        if works.speed != speed {
            works.done = works.price.ticks.saturating_sub(works.work_left(now));
            (works.since, works.speed) = (now, speed);
            self.await_works(id);
        }
    }

    pub(super) fn await_works(&mut self, id: StationId) {
        if let Some(ends) = self.state.stations[id].works.as_deref().and_then(Works::ends) {
            self.set_alarm(ends, Alarm::WorksEnd(id));
        }
    }

    /// Takes items out of the world without their counting as consumed. They must be nowhere already.
    pub(crate) fn spend(&mut self, items: &[Item]) {
        items.iter().for_each(|item| self.state.counters.items[item.kind].spent += 1);
        self.stock_has_changed();
        self.log_items(items, Handling::Spent);
    }

    /// Turns an empty site into its station, which keeps its id, name and settings.
    pub(crate) fn commission(&mut self, id: StationId) {
        self.set_asks(id, Default::default());
        self.set_blocker(id, Some(Blocker::NoRecipe));
        self.cover_station(id, false);
        let station = &mut self.state.stations[id];
        station.works = None;
        station.left_to_belts.clear();
        station.record.state_since = self.state.tick;
        self.rederive(id);
        self.cover_station(id, true);
        self.log(|_| Event::Built(id));
    }

    /// Gives a need to a crew that has opened a room.
    pub(crate) fn tire(&mut self, crew: &[ColonistId], need: NeedId) {
        self.give_need(crew, need);
        crew.iter().for_each(|&colonist| self.log(|_| Event::Tired { colonist, need }));
    }

    /// Works out again what follows from a station's row and the perks.
    pub(super) fn rederive(&mut self, id: StationId) {
        let luck = self.luck_of(id);
        self.state.stations[id].derive(&self.defs, &self.state.perks, self.state.top_speed, luck);
        self.index.listings[id].outdate();
        self.wake_station(id);
    }
}
