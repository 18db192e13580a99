//! Which runs could ever start, and the first thing that is lacking for those that can't.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::plant::{Plant, RunId, ShopId, series};
use super::stock::Stock;
use super::ways::{Place, Reach, Ways};
use super::{Code, Fault};
use crate::analysis::why::Reason;
use crate::defs::{ItemKindId, StationKind};
use crate::world::{Blocker, Want};

pub struct Supply<'p> {
    pub plant: &'p Plant<'p>,
    pub ways: &'p Ways<'p>,
    pub stock: &'p Stock,
    /// Where products would get to if every run were going.
    pub made: Reach,
    stocked: Reach,
    pub outcome: Outcome,
}

/// The runs that start, one after another, and where their products get to.
#[derive(Default)]
pub struct Outcome {
    pub starts: Vec<bool>,
    pub reach: Reach,
}

impl Outcome {
    /// `is_met` tells which inputs need no run to make them.
    pub fn new(
        ways: &Ways,
        is_able: impl Fn(RunId) -> bool,
        is_met: impl Fn(ShopId, ItemKindId, u64) -> bool,
    ) -> Self {
        let (plant, mut waiting) = (ways.plant, FxHashMap::<_, Vec<RunId>>::default());
        let mut lacks = vec![0; plant.runs.len()];
        for (id, run) in plant.runs.iter().enumerate() {
            for &(asked, _) in run.inputs.iter().filter(|&&(asked, count)| !is_met(run.shop, asked, count)) {
                waiting.entry((run.shop, asked)).or_default().push(id);
                lacks[id] += 1;
            }
        }
        let mut outcome = Self { starts: vec![false; lacks.len()], reach: Reach::default() };
        let mut ready: Vec<_> = (0..lacks.len()).filter(|&run| lacks[run] == 0).collect();
        while let Some(run) = ready.pop() {
            outcome.starts[run] = is_able(run);
            outcome.reach.spread(ways, ways.products(run).filter(|_| outcome.starts[run]), |shop, item| {
                for run in
                    plant.defs.with_tags(item).filter_map(|name| waiting.remove(&(shop, name))).flatten()
                {
                    lacks[run] -= 1;
                    ready.extend((lacks[run] == 0).then_some(run));
                }
            });
        }
        outcome
    }
}

impl<'p> Supply<'p> {
    pub fn new(ways: &'p Ways<'p>, stock: &'p Stock) -> Self {
        let plant = ways.plant;
        let made = Reach::from(ways, (0..plant.runs.len()).flat_map(|run| ways.products(run)));
        let stocked = stock.in_the_end.reach(ways);
        let mut supply = Self { plant, ways, stock, made, stocked, outcome: Outcome::default() };
        let is_able = |run| supply.lack_of_worker(run).is_none();
        supply.outcome =
            Outcome::new(ways, is_able, |shop, asked, count| supply.is_at_hand(shop, asked, count));
        supply
    }

    /// Whether stock is enough for a cycle. With no map, so is a raw material.
    fn is_at_hand(&self, shop: ShopId, asked: ItemKindId, count: u64) -> bool {
        let plant = self.plant;
        plant.world.is_none() && plant.makers[asked].is_empty()
            || self.stocked.serves(plant, shop, asked)
                && self.stock.in_the_end.count(plant.defs, asked) >= count
    }

    fn lacking(&self, run: RunId) -> impl Iterator<Item = (ItemKindId, u64)> {
        let run = &self.plant.runs[run];
        run.inputs.iter().copied().filter(|&(asked, count)| {
            !self.is_at_hand(run.shop, asked, count)
                && !self.outcome.reach.serves(self.plant, run.shop, asked)
        })
    }

    /// The runs that can't start and are missed. A station that has other work may skip a recipe, unless
    /// something waits for it.
    pub fn wanted_in_vain(&self) -> BTreeSet<RunId> {
        let (plant, starts) = (self.plant, &self.outcome.starts);
        let met: FxHashSet<_> = plant
            .runs
            .iter()
            .zip(starts)
            .filter_map(|(it, &on)| it.recipe.satisfies.filter(|_| on))
            .collect();
        let mut open = Vec::new();
        for shop in plant.shops.iter().filter(|shop| shop.placed.is_none_or(|(_, station)| station.on)) {
            let is_idle = shop.placed.is_none() || !starts[shop.runs.clone()].contains(&true);
            let is_needed =
                |run: RunId| plant.runs[run].recipe.satisfies.is_some_and(|need| !met.contains(&need));
            open.extend(shop.runs.clone().filter(|&run| is_idle || is_needed(run)));
        }
        let (mut wanted, mut traced) = (BTreeSet::new(), FxHashSet::default());
        while let Some(run) = open.pop() {
            if !starts[run] && wanted.insert(run) {
                let untraced = self.lacking(run).filter(|&(asked, _)| traced.insert(asked));
                open.extend(untraced.flat_map(|(asked, _)| &plant.makers[asked]));
            }
        }
        wanted
    }

    pub fn faults(&self, wanted: &BTreeSet<RunId>) -> Vec<Fault> {
        let Some(world) = self.plant.world else { return Vec::new() };
        let (plant, defs) = (self.plant, self.plant.defs);
        let places = self.stock.in_the_end.places.iter();
        let free: FxHashSet<_> =
            places.filter(|(place, _)| !matches!(place, Place::Input(_))).map(|it| it.1).collect();
        let (mut unmade, mut cut_off, mut of_stations) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new(), BTreeMap::new());
        let mut is_made_in_reach = FxHashMap::default();
        for &run in wanted {
            let (id, _) = plant.station_of(run).expect("a world's shops are placed");
            if let Some((reason, text)) = self.lack_of_worker(run) {
                of_stations.entry(id).or_insert_with(|| Fault::of_station(world, reason, id, text));
            }
            for (asked, count) in
                self.lacking(run).filter(|it| !self.made.serves(plant, plant.runs[run].shop, it.0))
            {
                let is_stocked = defs.members(asked).any(|item| free.contains(&item))
                    && self.stock.in_the_end.count(defs, asked) >= count;
                let is_shut_in =
                    |&maker: &RunId| matches!(self.lack_of_worker(maker), Some((Reason::NoPath, _)));
                if !is_stocked && plant.makers[asked].is_empty() {
                    unmade.entry(asked).or_default().push(run);
                } else if is_stocked
                    || *is_made_in_reach
                        .entry(asked)
                        .or_insert_with(|| !plant.makers[asked].iter().all(is_shut_in))
                {
                    cut_off.entry(id).or_insert_with(BTreeSet::new).insert(plant.item_name(asked).to_owned());
                }
            }
        }
        for (id, items) in cut_off {
            let (reason, how) = match (self.ways.has_haulers(), world.colonist_count()) {
                (true, _) => (Reason::NoPath, "no hauler can walk the whole way"),
                (false, 0) => (Reason::NoPath, "there are no colonists"),
                (false, _) => (Reason::NoWorker, "no colonist ever hauls"),
            };
            let text = format!("can't get {}: no belt brings any, and {how}", series(Vec::from_iter(items)));
            of_stations.entry(id).or_insert_with(|| Fault::of_station(world, reason, id, &text));
        }
        let (promised, mut able) = (plant.promised(), FxHashMap::default());
        for kind in defs.stations.values().take_while(|_| !unmade.is_empty()) {
            let products = kind.recipes.iter().flat_map(|&it| defs.recipes[it].products());
            products
                .flat_map(|it| defs.with_tags(it.item))
                .for_each(|name| _ = able.entry(name).or_insert(kind));
        }
        let unmade = unmade.into_iter().filter(|(asked, _)| !promised.contains(asked));
        let unmade = unmade.map(|(asked, runs)| self.no_source(asked, &runs, able.get(&asked).copied()));
        unmade.chain(of_stations.into_values()).collect()
    }

    /// `able` is a kind of station that could make it.
    fn no_source(&self, asked: ItemKindId, runs: &[RunId], able: Option<&StationKind>) -> Fault {
        let (plant, defs) = (self.plant, self.plant.defs);
        let stock = match self.stock.in_the_end.count(defs, asked) {
            0 => "there is none",
            _ => "too little is free",
        };
        let (name, users) = (plant.item_name(asked), plant.titles(runs.iter().copied()));
        let hint =
            able.map(|kind| format!("; the kind `{}` has a recipe for it", kind.name)).unwrap_or_default();
        Fault {
            code: Code::Cause(Reason::NoSource),
            subject: name.to_owned(),
            text: format!("nothing placed makes {name}, and {stock} for {users}{hint}"),
            cites: plant.cite_input(runs[0], asked),
            things: plant.stations_of(runs.iter().copied()),
        }
    }

    fn lack_of_worker(&self, run: RunId) -> Option<(Reason, &'static str)> {
        let (world, (_, station)) = self.plant.world.zip(self.plant.station_of(run))?;
        station.footprint.stand?;
        Some(match world.staffing(station, Want::Worker, None).err()? {
            Blocker::CutOff => {
                (Reason::NoPath, "needs a worker, and none who would work there can get to it")
            }
            _ if world.colonist_count() == 0 => {
                (Reason::NoWorker, "needs a worker, and there are no colonists")
            }
            _ => (Reason::NoWorker, "needs a worker, and every colonist is set never to work there"),
        })
    }
}
