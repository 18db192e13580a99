//! What the answers share: who makes and uses each item, and who can get where.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::question::{CrewId, Ending, Finding, Question};
use super::{Fact, Gap, Reason, Subject};
use crate::base::{Catalog, Dir, JobId, RoomId, StationId, Tile};
use crate::defs::{ItemKindId, RecipeId};
use crate::nav::{Access, IslandId};
use crate::world::{Blocker, Crew, Site, Spot, Traffic, Want, World};

pub struct Sleuth<'w> {
    pub world: &'w World,
    pub goods: Catalog<ItemKindId, Trade>,
    /// For each room, a job that is about to clear a tile of its floor or to fill one.
    pub floor_jobs: FxHashMap<RoomId, JobId>,
    traffic: OnceCell<Rc<Traffic<'w>>>,
    /// The spots that each item could come to.
    pub belt_ranges: FxHashMap<ItemKindId, FxHashSet<Spot>>,
    /// What each crew has to draw on for an item, and where it could take one.
    pub sources: FxHashMap<(ItemKindId, Option<CrewId>), Vec<Question>>,
    pub takers: FxHashMap<(ItemKindId, CrewId), Vec<Question>>,
    doors: FxHashMap<(IslandId, Option<IslandId>), Option<Tile>>,
}

/// Of an item, or of all with a tag.
#[derive(Default)]
pub struct Trade {
    pub makers: Vec<(StationId, RecipeId)>,
    pub users: Vec<StationId>,
    /// Those that take it from its store, if it is pooled.
    pub drawers: Vec<(StationId, RecipeId)>,
    /// The jobs that will leave one on a tile, where it is free again.
    pub landings: Vec<(JobId, Tile)>,
}

impl<'w> Sleuth<'w> {
    pub fn new(world: &'w World) -> Self {
        let (defs, state) = (world.defs(), world.state());
        let mut goods = defs.items.map(|_| Trade::default());
        for (id, station) in state.stations.iter() {
            for &recipe in station.recipes(defs) {
                let def = &defs.recipes[recipe];
                for name in def.products().flat_map(|made| defs.with_tags(made.item)) {
                    goods[name].makers.push((id, recipe));
                }
                let pooled =
                    defs.stations[station.kind].inputs_of(def).filter(|it| defs.items[it.item].pooled);
                pooled.for_each(|input| goods[input.item].drawers.push((id, recipe)));
            }
            let tags =
                station.caps.inputs.iter().map(|intake| intake.item).filter(|&it| defs.items[it].is_tag());
            station.caps.kinds_taken().chain(tags).for_each(|item| goods[item].users.push(id));
        }
        let mut floor_jobs = FxHashMap::default();
        for (id, job) in state.jobs.iter() {
            if let (Some(item), Some(Site::Floor(tile))) = (job.cargo(), job.destination()) {
                defs.with_tags(item).for_each(|name| goods[name].landings.push((id, tile)));
            }
            for site in job.sites_ahead() {
                let Site::Floor(tile) = site else { continue };
                floor_jobs.extend(world.nav().room_at(tile).map(|room| (room, id)));
            }
        }
        Self {
            world,
            goods,
            floor_jobs,
            traffic: OnceCell::new(),
            belt_ranges: FxHashMap::default(),
            sources: FxHashMap::default(),
            takers: FxHashMap::default(),
            doors: FxHashMap::default(),
        }
    }

    /// `None` for what is gone, is getting on with it, or has nothing to do.
    pub fn open(&self, subject: Subject) -> Option<Question> {
        let state = self.world.state();
        match subject {
            Subject::Station(id) => match state.stations.get(id)?.blocker? {
                Blocker::NoRecipe | Blocker::NobodyNeeds(_) => None,
                _ => Some(Question::Station(id)),
            },
            Subject::Work(id, want) => state.stations.get(id)?.ask(want).map(|_| match want {
                Want::Worker => Question::Station(id),
                Want::Input(item) => Question::Supply(id, item),
            }),
            Subject::Colonist(id) => state.colonists.get(id).map(|_| Question::Colonist(id)),
            Subject::Item(id) => {
                self.world.items().find(|(item, _)| item.id == id).map(|(item, at)| Question::Item(item, at))
            }
            Subject::Belt(id) => self.world.belts().rows().get(id).map(|_| Question::Belt(id)),
            Subject::Zone(id) => state.zones.get(id).map(|_| Question::Zone(id)),
            Subject::Job(_) | Subject::Door(_) | Subject::Goods(_) | Subject::Need(_) => None,
        }
    }

    pub fn examine(&mut self, question: Question) -> Finding {
        match question {
            Question::Station(id) => self.station(id),
            Question::Run(id, recipe) => self.run(id, recipe),
            Question::Held(id, blocker) => self.held(id, blocker),
            Question::Supply(id, item) => self.supply(id, item),
            Question::Sources(item, crew) => self.sources(item, crew),
            Question::Takers(item, crew) => self.takers(item, crew),
            Question::Refill(item) => self.refill(item),
            Question::Drain(item) => self.drain(item),
            Question::Intake(id, item) => self.intake(id, item),
            Question::Errand(job, station) => self.errand(job, station),
            Question::ByBelt(id, spot, item) => self.by_belt(id, spot, item),
            Question::Feed { spot, item, behind_jam } => self.feed(spot, item, behind_jam),
            Question::InTheWay(spot, item) => self.in_the_way(spot, item),
            Question::OntoBelt(id, spot, item) => self.onto_belt(id, spot, item),
            Question::Away(spot, item) => self.away(spot, item),
            Question::Jam(spot) => self.jam(spot),
            Question::Colonist(id) => self.colonist(id),
            Question::Need(id, need) => self.need(id, need),
            Question::Servers(need, crew) => self.servers(need, crew),
            Question::Work(crew) => self.work(crew),
            Question::Item(item, at) => self.item(item, at),
            Question::Belt(id) => self.belt(id),
            Question::Zone(id) => self.zone(id),
            Question::Stock(id, item) => self.stock(id, item),
            Question::Room(id, item) => self.room(id, item),
            Question::Stuck(link, root) => Finding::any([]).saying(link).ending(Ending::Yes(root)),
            Question::Passing(link, root) => Finding::passes([]).saying(link).ending(Ending::Yes(root)),
        }
    }

    pub fn traffic(&self) -> Rc<Traffic<'w>> {
        self.traffic.get_or_init(|| Rc::new(Traffic::of(self.world))).clone()
    }

    pub fn crews(&self, wanted: impl Fn(&Crew) -> bool) -> Vec<CrewId> {
        (0..self.world.crews().len()).filter(|&crew| wanted(&self.world.crews()[crew])).collect()
    }

    pub fn reaches(&self, crew: CrewId, tile: Tile) -> bool {
        let crew = &self.world.crews()[crew];
        crew.reaches(self.world.nav(), tile)
    }

    pub fn haulers(&self) -> Vec<CrewId> {
        self.crews(|crew| !crew.preferences.never_hauls)
    }

    pub fn haulers_at(&self, tile: Tile) -> Vec<CrewId> {
        self.haulers().into_iter().filter(|&crew| self.reaches(crew, tile)).collect()
    }

    /// A crew, and those that can hand an item on to it, or from it, by way of zones that they share.
    pub fn relay(&self, crew: CrewId, item: ItemKindId) -> Vec<CrewId> {
        let kinds = self.world.defs().members(item);
        let zones = self
            .world
            .state()
            .zones
            .values()
            .filter(|zone| kinds.clone().any(|it| zone.storage.accepts.admits(it)));
        let (mut relay, mut others) = (vec![crew], self.haulers());
        let mut done = 0;
        others.retain(|&other| other != crew);
        while let Some(&near) = relay.get(done) {
            let shares = |far: &mut CrewId| {
                zones
                    .clone()
                    .any(|zone| self.reaches(near, zone.area.min) && self.reaches(*far, zone.area.min))
            };
            relay.extend(others.extract_if(.., shares));
            done += 1;
        }
        relay
    }

    /// The end of a chain in which a crew can't get to a tile.
    pub fn no_way(&mut self, crew: CrewId, to: Tile, sufferer: impl Into<Subject>) -> Question {
        let (world, sufferer) = (self.world, sufferer.into());
        let Crew { access, island, .. } = world.crews()[crew];
        let beyond = world.nav().island_at(access, to);
        let door = *self.doors.entry((island, beyond)).or_insert_with(|| {
            let borders = |door: Tile, side| {
                Dir::STRAIGHT.iter().any(|&dir| world.nav().island_at(access, door.step(dir)) == Some(side))
            };
            let shut =
                world.state().doors.keys().copied().filter(|&door| !world.nav().is_passable(access, door));
            let leading_there = |&door: &Tile| world.nav().connected(Access::ALL, door, to);
            let in_the_way = shut.filter(|&door| borders(door, island)).filter(leading_there);
            in_the_way.min_by_key(|&door| (!beyond.is_some_and(|far| borders(door, far)), door.octile(to)))
        });
        let link = Fact::NoWay(Gap { access, island, to }).of(door.map_or(sufferer, Subject::Door));
        Question::Stuck(link, Reason::NoPath.of(sufferer))
    }

    /// The end of a chain in which nobody who would do some work can come to this tile.
    pub fn nobody(
        &mut self,
        willing: &[CrewId],
        want: Want,
        at: Tile,
        sufferer: impl Into<Subject>,
    ) -> Question {
        let sufferer = sufferer.into();
        match willing.first() {
            Some(&crew) => self.no_way(crew, at, sufferer),
            None => Question::Stuck(Fact::Shunned(want).of(sufferer), Reason::NoWorker.of(sufferer)),
        }
    }
}
