//! Who could make and use each item: the stations of a world, or else one of every kind.

use rustc_hash::FxHashMap;

use super::{Citation, Code, Fault};
use crate::analysis::why::{Reason, Subject};
use crate::base::{Catalog, StationId};
use crate::defs::{Amount, Defs, ItemKindId, Recipe, RecipeId, StationKindId};
use crate::world::{Station, World};

/// A place in [`Plant::shops`].
pub type ShopId = usize;
/// A place in [`Plant::runs`].
pub type RunId = usize;

/// A step on the way that goods take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Run(RunId),
    Item(ItemKindId),
}

pub struct Plant<'w> {
    pub defs: &'w Defs,
    pub world: Option<&'w World>,
    pub shops: Vec<Shop<'w>>,
    pub runs: Vec<Run<'w>>,
    /// The runs that yield each item, or any with each tag.
    pub makers: Catalog<ItemKindId, Vec<RunId>>,
    /// The runs that would take each item, by name or by tag.
    pub users: Catalog<ItemKindId, Vec<RunId>>,
    pub shop_of: FxHashMap<StationId, ShopId>,
}

/// A placed station, or a kind of station, or what stands in for one where a recipe has none.
pub struct Shop<'w> {
    pub placed: Option<(StationId, &'w Station)>,
    pub kind: Option<StationKindId>,
    pub runs: std::ops::Range<RunId>,
}

/// One recipe at one shop.
pub struct Run<'w> {
    pub shop: ShopId,
    pub id: RecipeId,
    pub recipe: &'w Recipe,
    /// The most that a cycle takes of each item or tag, with upkeep.
    pub inputs: Vec<(ItemKindId, u64)>,
}

impl<'w> Plant<'w> {
    pub fn of_world(world: &'w World) -> Self {
        let mut plant = Self::empty(world.defs(), Some(world));
        for (id, station) in world.state().stations.iter() {
            plant.shop_of.insert(id, plant.shops.len());
            plant.add(Some((id, station)), Some(station.kind), station.recipes(world.defs()));
        }
        plant
    }

    pub fn of_definitions(defs: &'w Defs) -> Self {
        let (mut plant, mut is_housed) = (Self::empty(defs, None), defs.recipes.map(|_| false));
        for (id, kind) in defs.stations.iter() {
            plant.add(None, Some(id), &kind.recipes);
            kind.recipes.iter().for_each(|&recipe| is_housed[recipe] = true);
        }
        let homeless: Vec<_> = is_housed.iter().filter(|&(_, housed)| !housed).map(|(id, _)| id).collect();
        plant.add(None, None, &homeless);
        plant
    }

    fn empty(defs: &'w Defs, world: Option<&'w World>) -> Self {
        let (makers, users) = (defs.items.map(|_| Vec::new()), defs.items.map(|_| Vec::new()));
        Self {
            defs,
            world,
            shops: Vec::new(),
            runs: Vec::new(),
            makers,
            users,
            shop_of: FxHashMap::default(),
        }
    }

    fn add(
        &mut self,
        placed: Option<(StationId, &'w Station)>,
        kind: Option<StationKindId>,
        recipes: &[RecipeId],
    ) {
        let (defs, first, mut recipes) = (self.defs, self.runs.len(), recipes.to_vec());
        recipes.sort();
        recipes.dedup();
        for id in recipes {
            let (recipe, run) = (&defs.recipes[id], self.runs.len());
            let inputs =
                most_of(recipe.inputs.iter().chain(kind.iter().flat_map(|&it| &defs.stations[it].upkeep)));
            let taken = inputs.iter().flat_map(|&(asked, _)| defs.members(asked));
            taken.for_each(|item| self.users[item].push(run));
            let made = recipe.products().flat_map(|it| defs.with_tags(it.item));
            made.for_each(|name| self.makers[name].push(run));
            self.runs.push(Run { shop: self.shops.len(), id, recipe, inputs });
        }
        self.shops.push(Shop { placed, kind, runs: first..self.runs.len() });
    }

    pub fn station_of(&self, run: RunId) -> Option<(StationId, &'w Station)> {
        self.shops[self.runs[run].shop].placed
    }

    /// The oldest first, and each once.
    pub fn stations_of(&self, runs: impl IntoIterator<Item = RunId>) -> Vec<Subject> {
        let mut stations: Vec<_> =
            runs.into_iter().filter_map(|run| Some(self.station_of(run)?.0.into())).collect();
        stations.sort();
        stations.dedup();
        stations
    }

    pub fn item_name(&self, item: ItemKindId) -> &'w str {
        &self.defs.items[item].name
    }

    /// Its station's name, or with no map its recipe's.
    pub fn title(&self, run: RunId) -> String {
        match self.station_of(run).zip(self.world) {
            Some(((id, _), world)) => Subject::Station(id).title(world),
            None => self.runs[run].recipe.name.clone(),
        }
    }

    /// As in `Mill, Oven and 3 more`.
    pub fn titles(&self, runs: impl IntoIterator<Item = RunId>) -> String {
        let titles: indexmap::IndexSet<_> = runs.into_iter().map(|run| self.title(run)).collect();
        series(titles.into_iter().collect())
    }

    /// Where a run's asking for this item is written.
    pub fn cite_input(&self, run: RunId, asked: ItemKindId) -> Citation {
        let run = &self.runs[run];
        match self.shops[run.shop].kind {
            Some(kind) if run.recipe.inputs.iter().all(|it| it.item != asked) => {
                Citation::Kind(kind, "upkeep", Some(asked))
            }
            _ => Citation::Recipe(run.id, "inputs", asked),
        }
    }
}

impl Fault {
    /// One whose subject is a station, and whose `text` goes on from that station's title.
    pub(super) fn of_station(world: &World, reason: Reason, id: StationId, text: &str) -> Self {
        let subject = Subject::Station(id);
        Self {
            code: Code::Cause(reason),
            subject: subject.name(world),
            text: format!("{} {text}", subject.title(world)),
            cites: Citation::Station(id),
            things: vec![subject],
        }
    }
}

/// A fraction's cycles take or yield the whole number above it, sooner or later.
pub fn most_of<'a>(amounts: impl Iterator<Item = &'a Amount>) -> Vec<(ItemKindId, u64)> {
    let mut sums = indexmap::IndexMap::<_, u64>::new();
    amounts.for_each(|amount| *sums.entry(amount.item).or_default() += amount.count.ceil());
    sums.into_iter().collect()
}

/// As in `a, b and c`.
pub fn series(mut names: Vec<String>) -> String {
    const MOST: usize = 4;
    if names.len() > MOST {
        let more = names.drain(MOST - 1..).count();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
