//! What flows through the recipes, in a run or in a plan, and what holds it back.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::flows;
use crate::analysis::rates::{self, Impossible, Limit, Line, Per, Plan, Request};
use crate::base::{Catalog, Id, StationId, Tick};
use crate::defs::{Defs, ItemKindId, RecipeId, StationKindId};
use crate::world::{StationState, World};

/// The default is of no run and no plan, for a graph of the recipes alone.
#[derive(Clone, Debug, Default)]
pub struct Traffic {
    /// Each recipe at each kind that is placed or planned for it, even if it stands still.
    pub lines: Vec<Line>,
    /// The stations that may run each recipe. A plan for a target has none.
    pub placed: BTreeMap<RecipeId, Vec<StationId>>,
    pub bottleneck: Option<RecipeId>,
    /// The unit to show rates in, if there are any.
    pub per: Option<Per>,
    /// Where the rates come from.
    pub source: String,
}

/// A world's counters at the start of a span.
pub struct Reading {
    tick: Tick,
    cycles: Vec<u64>,
    /// How many have been made, and how many used.
    items: Catalog<ItemKindId, [u64; 2]>,
    stations: BTreeMap<StationId, Effort>,
}

#[derive(Clone, Copy, Default)]
struct Effort {
    cycles: f64,
    time: [f64; StationState::ALL.len()],
}

impl Reading {
    pub fn of(world: &World) -> Self {
        let (state, tick) = (world.state(), world.now());
        let stations = state.stations.iter().map(|(id, station)| {
            let time = StationState::ALL.map(|state| station.time_in(state, tick) as f64);
            (id, Effort { cycles: station.record.cycles as f64, time })
        });
        let items = state.counters.items.map(|flow| [flow.produced, flow.consumed + flow.spent]);
        Self { tick, cycles: state.counters.cycles.clone(), items, stations: stations.collect() }
    }

    fn since(mut self, earlier: &Self) -> Self {
        self.cycles
            .iter_mut()
            .zip(&earlier.cycles)
            .for_each(|(now, before)| *now = now.saturating_sub(*before));
        for (id, effort) in &mut self.stations {
            effort.add(earlier.stations.get(id).copied().unwrap_or_default(), -1.0);
        }
        let items = self.items.values().zip(earlier.items.values());
        let items = items.map(|(now, before)| [0, 1].map(|it| now[it].saturating_sub(before[it]))).collect();
        Self { tick: self.tick - earlier.tick, items, ..self }
    }

    /// The share of what was made of an item that was used, and didn't only pile up.
    fn uptake(&self, item: ItemKindId) -> f64 {
        let [made, used] = self.items[item];
        if used < made { used as f64 / made as f64 } else { 1.0 }
    }
}

impl Effort {
    fn add(&mut self, other: Self, times: f64) {
        self.cycles += times * other.cycles;
        self.time.iter_mut().zip(other.time).for_each(|(sum, time)| *sum += times * time);
    }

    fn share(&self, state: StationState) -> f64 {
        self.time[state as usize] / self.time.iter().sum::<f64>().max(1.0)
    }
}

impl Traffic {
    /// Of the ticks since `start`, which must be some.
    pub fn measured(start: &Reading, world: &World, per: Per) -> Self {
        let (defs, span, placed) = (world.defs(), Reading::of(world).since(start), placed(world));
        let (mut lines, mut efforts) = (Vec::new(), BTreeMap::<RecipeId, Effort>::new());
        for (&recipe, stations) in &placed {
            let mut by_kind = BTreeMap::<StationKindId, Effort>::new();
            let (effort, mut is_shared) = (efforts.entry(recipe).or_default(), false);
            for id in stations {
                let station = &world.state().stations[*id];
                is_shared |= station.recipes(defs).iter().any(|&other| other != recipe);
                // A spare that is switched off or used up takes no strain from the others.
                let (own, is_in_use) = (span.stations[id], station.on && !station.is_spent());
                effort.add(
                    if is_in_use { own } else { Effort { cycles: own.cycles, ..Effort::default() } },
                    1.0,
                );
                by_kind.entry(station.kind).or_default().add(span.stations[id], 1.0);
            }
            let all = span.cycles.get(recipe.index()).map_or(0.0, |&cycles| cycles as f64 / span.tick as f64);
            lines.extend(by_kind.into_iter().map(|(kind, theirs)| {
                let cycles = all * theirs.cycles / effort.cycles.max(1.0);
                let working = theirs.time[StationState::Working as usize] / span.tick as f64;
                // A station's clock doesn't say which of its recipes it worked at.
                let estimate = cycles * flows(defs, Some(kind), recipe).ticks;
                Line {
                    recipe,
                    kind,
                    stations: if is_shared { working.min(estimate) } else { working },
                    cycles,
                }
            }));
        }
        let bottleneck = bottleneck(defs, &lines, &efforts, &span);
        let source = format!("Measured from tick {} to {}", start.tick, world.now());
        Self { lines, placed, bottleneck, per: Some(per), source }
    }

    /// Of the plan for the request's target, or else of what is placed, if anything is.
    pub fn solved(
        defs: &Defs,
        world: Option<&World>,
        request: &Request,
        per: Per,
    ) -> Result<Self, Impossible> {
        Ok(match world.filter(|world| world.built_stations().next().is_some()) {
            _ if request.has_target() => Self::planned(&rates::plan(defs, request)?, None, per),
            Some(world) => Self::planned(&rates::capacity(world, request)?, Some(world), per),
            None => Self::default(),
        })
    }

    /// Of a plan for a target, or with a `world`, of what its stations can make.
    pub fn planned(plan: &Plan, world: Option<&World>, per: Per) -> Self {
        let (mut lines, placed) = (plan.lines.clone(), world.map(placed).unwrap_or_default());
        let running = plan.stations();
        for (&recipe, stations) in placed.iter().filter(|(recipe, _)| !running.contains_key(recipe)) {
            let kind = world.map(|world| world.state().stations[stations[0]].kind);
            lines.extend(kind.map(|kind| Line { recipe, kind, stations: 0.0, cycles: 0.0 }));
        }
        let tightest = lines.iter().filter(|line| plan.limits.first() == Some(&Limit::Stations(line.kind)));
        let bottleneck = tightest.max_by(|a, b| a.stations.total_cmp(&b.stations)).map(|line| line.recipe);
        let source =
            if world.is_some() { "The most that the placed stations can make" } else { "As planned" };
        Self { lines, placed, bottleneck, per: Some(per), source: source.into() }
    }
}

/// The stations that may run each recipe, in order.
pub fn placed(world: &World) -> BTreeMap<RecipeId, Vec<StationId>> {
    let mut placed = BTreeMap::<_, Vec<_>>::new();
    for (id, station) in world.built_stations() {
        for &recipe in BTreeSet::from_iter(station.recipes(world.defs())) {
            placed.entry(recipe).or_default().push(id);
        }
    }
    placed
}

/// The recipe whose stations wait least for the rest of the chain, and most leave it waiting. If all of
/// them mostly wait there is none: the chain is stuck, or has time to spare. Work that only fills a
/// store is waiting that has yet to begin.
fn bottleneck(
    defs: &Defs,
    lines: &[Line],
    efforts: &BTreeMap<RecipeId, Effort>,
    span: &Reading,
) -> Option<RecipeId> {
    let mut starved = BTreeMap::<_, f64>::new();
    for line in lines {
        for (asked, _) in flows(defs, Some(line.kind), line.recipe).inputs {
            for item in defs.members(asked) {
                let most = starved.entry(item).or_default();
                *most = most.max(efforts[&line.recipe].share(StationState::Starved));
            }
        }
    }
    let ranked = lines.iter().filter_map(|line| {
        let effort = &efforts[&line.recipe];
        // More hands would help a station that lacks them, and more stations would not: it counts for half.
        let shorthanded = effort.share(StationState::Unstaffed) + effort.share(StationState::Unreachable);
        let taken =
            defs.recipes[line.recipe].products().map(|it| it.item).filter(|it| starved.contains_key(it));
        let uptake = taken.clone().map(|item| span.uptake(item)).reduce(f64::max).unwrap_or(1.0);
        let strain = (effort.share(StationState::Working) + shorthanded / 2.0) * uptake;
        let demand = taken.map(|item| starved[&item]).reduce(f64::max).unwrap_or(0.1);
        (strain >= 0.5).then_some((strain + demand / 10.0 + line.stations * 1e-9, line.recipe))
    });
    ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, recipe)| recipe)
}
