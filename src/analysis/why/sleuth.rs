//! What the answers share: who makes and uses each item, and whatever is worked out only once.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::directory::{Address, Directory};
use super::question::{Ending, Finding, Question};
use super::roster::{Relays, Roster};
use super::{Fact, Subject};
use crate::base::{Catalog, JobId, RoomId, StationId, Tile, ZoneId};
use crate::defs::{ItemKindId, NeedId, Priority, RecipeId};
use crate::nav::{Area, IslandId};
use crate::world::{Blocker, Preferences, Site, Spot, Traffic, Want, World};

pub struct Sleuth<'w> {
    pub world: &'w World,
    pub goods: Catalog<ItemKindId, Trade>,
    /// The stations that satisfy each need.
    pub servers: Catalog<NeedId, Vec<(StationId, RecipeId)>>,
    pub roster: Roster,
    pub directory: Directory,
    /// For each room, a job that is about to clear a tile of its floor or to fill one.
    pub floor_jobs: FxHashMap<RoomId, JobId>,
    /// For each zone, the first job that is about to bring it an item or to fetch one.
    pub zone_jobs: FxHashMap<ZoneId, (JobId, ItemKindId)>,
    /// The kinds of item that lie free on the floor of each room.
    pub floors: FxHashMap<RoomId, Rc<[ItemKindId]>>,
    traffic: OnceCell<Rc<Traffic<'w>>>,
    riding: OnceCell<Catalog<ItemKindId, Vec<Spot>>>,
    pub shut_in: OnceCell<Vec<&'w Preferences>>,
    /// The spots that each item could come to.
    pub belt_ranges: FxHashMap<ItemKindId, FxHashSet<Spot>>,
    /// What the haulers who can get to a place have to draw on for an item.
    pub sources: FxHashMap<(ItemKindId, Address), Vec<Question>>,
    /// Whether they would store one, and where else they could take it.
    pub outlets: FxHashMap<(ItemKindId, Address), (bool, Vec<Question>)>,
    /// Whether they could fetch one now.
    pub fetchable: FxHashMap<(ItemKindId, Option<Priority>, Address), bool>,
    /// The alternatives of each question about a relay.
    pub of_relays: FxHashMap<Question, Rc<[Question]>>,
    /// The doors with keys that lead into each area.
    pub gates: OnceCell<FxHashMap<Area, Vec<Tile>>>,
    /// The door that best parts one island from another.
    pub doors: FxHashMap<(IslandId, Option<IslandId>), Option<Tile>>,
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
    /// Whether it is the cargo of any job.
    pub is_carried: bool,
    pub is_on_its_way: OnceCell<bool>,
    pub relays: OnceCell<Relays>,
}

impl<'w> Sleuth<'w> {
    pub fn new(world: &'w World) -> Self {
        let (defs, state) = (world.defs(), world.state());
        let (mut goods, mut servers) = (defs.items.map(|_| Trade::default()), defs.needs.map(|_| Vec::new()));
        for (id, station) in state.stations.iter() {
            for &recipe in station.recipes(defs) {
                let def = &defs.recipes[recipe];
                def.satisfies.into_iter().for_each(|need| servers[need].push((id, recipe)));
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
        let (mut floor_jobs, mut zone_jobs) = (FxHashMap::default(), FxHashMap::default());
        for (id, job) in state.jobs.iter() {
            job.cargo().into_iter().for_each(|item| goods[item].is_carried = true);
            if let (Some(item), Some(Site::Floor(tile))) = (job.cargo(), job.destination()) {
                defs.with_tags(item).for_each(|name| goods[name].landings.push((id, tile)));
            }
            for site in job.sites_ahead() {
                let Site::Floor(tile) = site else { continue };
                floor_jobs.extend(world.nav().room_at(tile).map(|room| (room, id)));
                if let Some((zone, item)) = world.zone_at(tile).zip(job.cargo()) {
                    zone_jobs.entry(zone).or_insert((id, item));
                }
            }
        }
        Self {
            world,
            goods,
            servers,
            roster: Roster::of(world),
            directory: Directory::default(),
            floor_jobs,
            zone_jobs,
            floors: FxHashMap::default(),
            traffic: OnceCell::new(),
            riding: OnceCell::new(),
            shut_in: OnceCell::new(),
            belt_ranges: FxHashMap::default(),
            sources: FxHashMap::default(),
            outlets: FxHashMap::default(),
            fetchable: FxHashMap::default(),
            of_relays: FxHashMap::default(),
            gates: OnceCell::new(),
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
            Question::Sources(item, _) => self.any_for_relay(question).saying(Fact::Scarce.of(item)),
            Question::Takers(item, _) => self.any_for_relay(question).saying(Fact::Plentiful.of(item)),
            Question::Drains(..) => self.any_for_relay(question),
            Question::Users(item) => self.users(item),
            Question::Litter(room) => self.litter(room),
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
            Question::AnyOf(list) => Finding::any(self.directory.list(list).iter().copied()),
            Question::Stuck(link, root) => Finding::any([]).saying(link).ending(Ending::Yes(root)),
            Question::Passing(link, root) => Finding::passes([]).saying(link).ending(Ending::Yes(root)),
        }
    }

    pub fn traffic(&self) -> Rc<Traffic<'w>> {
        self.traffic.get_or_init(|| Rc::new(Traffic::of(self.world))).clone()
    }

    /// The spots that have this kind of item on them.
    pub fn riding(&self, item: ItemKindId) -> &[Spot] {
        &self.riding.get_or_init(|| {
            let mut riding = self.world.defs().items.map(|_| Vec::new());
            self.traffic().loads().for_each(|(spot, load)| riding[load.kind].push(spot));
            riding
        })[item]
    }
}
