//! The rules of belts and machines, as plainly as they can be put: every tile is looked at in every
//! tick. It takes the layout from a world, and keeps its own items, buffers and turns.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::base::{Dir, StationId, Tick, Tile};
use undercroft::defs::{ItemKindId, Recipe};
use undercroft::world::{Belt, Caps, World};

/// A tile, or its edge towards a station that touches it.
type Spot = (Tile, Option<Dir>);
type Way = (Spot, Spot);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Belt(Spot),
    Station(StationId),
}

struct Machine {
    recipe: Recipe,
    caps: Caps,
    input_total: usize,
    on: bool,
    input: Vec<ItemKindId>,
    /// Oldest first.
    output: Vec<ItemKindId>,
    ends: Option<Tick>,
    cycles: u64,
}

#[derive(Default)]
pub struct Model {
    now: Tick,
    machines: BTreeMap<StationId, Machine>,
    cells: BTreeMap<Spot, Vec<Belt>>,
    ways: BTreeMap<Way, (Node, Node, Vec<Belt>)>,
    /// Each with the first tick at which it may move.
    items: BTreeMap<Spot, (ItemKindId, Tick)>,
    /// By way, and by whether it is the turn to enter or to leave.
    turns: BTreeMap<(Way, bool), u64>,
    pub moved: u64,
}

impl Model {
    /// Takes on a world's stations and belts, as it must after each edit.
    pub fn follow(&mut self, world: &World) {
        self.machines.retain(|&id, _| world.state().stations.contains(id));
        for (id, station) in world.state().stations.iter() {
            let kind = &world.defs().stations[station.kind];
            let machine = self.machines.entry(id).or_insert_with(|| Machine {
                recipe: world.defs().recipes[kind.recipes[0]].clone(),
                caps: station.caps.clone(),
                input_total: kind.input_total.unwrap_or(u32::MAX) as usize,
                on: true,
                input: Vec::new(),
                output: Vec::new(),
                ends: None,
                cycles: 0,
            });
            machine.on = station.on;
            machine.run(self.now);
        }

        (self.cells, self.ways) = Default::default();
        for belt in world.belts().rows().values() {
            let (source, target) = world.belt_links(belt);
            let edge = belt.is_direct().then(|| (belt.start(), belt.start().dir_to(belt.end())));
            let spots: Vec<Spot> = belt.tiles().map(|tile| (tile, None)).chain(edge).collect();
            spots.iter().for_each(|&spot| self.cells.entry(spot).or_default().push(belt.clone()));
            let port = |station: Option<_>, tile| station.map(|id| ((tile, None), Node::Station(id)));
            let stops: Vec<_> = (port(source, belt.start()).into_iter())
                .chain(spots.iter().map(|&spot| (spot, Node::Belt(spot))))
                .chain(port(target, belt.end()))
                .collect();
            for step in stops.windows(2) {
                let way =
                    self.ways.entry((step[0].0, step[1].0)).or_insert((step[0].1, step[1].1, Vec::new()));
                way.2.push(belt.clone());
            }
        }
        for (spot, (kind, leaves)) in std::mem::take(&mut self.items) {
            if self.cells.get(&spot).is_some_and(|belts| any_admits(belts, kind)) {
                self.items.insert(spot, (kind, leaves.min(self.now + self.ticks(spot))));
            }
        }
    }

    pub fn step(&mut self) {
        self.now += 1;
        self.machines.values_mut().for_each(|machine| machine.run(self.now));
        let junction_turns = self.turns.iter().filter(|&(&(way, entering), _)| {
            self.ways.contains_key(&way) && self.line(self.end(way, entering), entering).len() > 1
        });
        self.turns = junction_turns.map(|(&key, &turn)| (key, turn)).collect();

        let mut moves = self.contest();
        moves.extend(self.full_loops(&moves));
        self.carry_out(&moves);
        self.machines.values_mut().for_each(|machine| machine.run(self.now));
    }

    pub fn items(&self) -> Vec<(Tile, ItemKindId)> {
        let mut items: Vec<_> = self.items.iter().map(|(spot, item)| (spot.0, item.0)).collect();
        items.sort();
        items
    }

    /// Each machine's cycles, inputs and products.
    pub fn machines(&self) -> Vec<(u64, usize, usize)> {
        self.machines
            .values()
            .map(|machine| (machine.cycles, machine.input.len(), machine.output.len()))
            .collect()
    }

    /// Everything bids, and all that can't be taken is refused, until nothing more is.
    fn contest(&self) -> BTreeMap<Way, ItemKindId> {
        let mut refused = BTreeSet::new();
        loop {
            let mut bids = BTreeMap::new();
            for node in self.nodes() {
                let mut stock = self.ready(node);
                for way in self.line(node, false).into_iter().filter(|way| !refused.contains(way)) {
                    if let Some(first) = stock.iter().position(|&kind| self.admits(way, kind)) {
                        bids.insert(way, stock.remove(first));
                    }
                }
            }
            let before = refused.len();
            for node in self.nodes() {
                let mut taken = Vec::new();
                for way in self.line(node, true).into_iter().filter(|way| bids.contains_key(way)) {
                    let fits = match node {
                        Node::Belt(spot) => {
                            let empties = bids.keys().any(|way| way.0 == spot);
                            taken.is_empty() && (empties || !self.items.contains_key(&spot))
                        }
                        Node::Station(id) => self.machines[&id].takes(bids[&way], &taken),
                    };
                    if fits {
                        taken.push(bids[&way]);
                    } else {
                        refused.insert(way);
                    }
                }
            }
            if refused.len() == before {
                return bids;
            }
        }
    }

    /// The moves of the rings among the items that are ready and have not moved.
    fn full_loops(&self, moves: &BTreeMap<Way, ItemKindId>) -> BTreeMap<Way, ItemKindId> {
        let is_stuck =
            |&spot: &Spot| self.ready(Node::Belt(spot)).len() == 1 && moves.keys().all(|way| way.0 != spot);
        let mut stuck: BTreeSet<_> = self.items.keys().copied().filter(is_stuck).collect();
        let mut turning = BTreeMap::new();
        while !stuck.is_empty() {
            let choice = |&spot: &Spot| {
                let mut ways = self.line(Node::Belt(spot), false).into_iter();
                ways.find(|&way| stuck.contains(&way.1) && self.admits(way, self.items[&spot].0))
            };
            let next: BTreeMap<Spot, Spot> = stuck.iter().filter_map(choice).collect();
            stuck.retain(|spot| next.contains_key(spot));
            for (&from, &to) in &next {
                let ahead = std::iter::successors(Some(to), |spot| next.get(spot).copied());
                if ahead.take(next.len()).any(|spot| spot == from) {
                    turning.insert((from, to), self.items[&from].0);
                    stuck.remove(&from);
                }
            }
        }
        turning
    }

    fn carry_out(&mut self, moves: &BTreeMap<Way, ItemKindId>) {
        for (node, entering) in self.nodes().into_iter().flat_map(|node| [(node, false), (node, true)]) {
            for way in self.line(node, entering).into_iter().filter(|way| moves.contains_key(way)) {
                if let [_, .., last] = self.line(node, entering)[..] {
                    self.turns.insert((way, entering), self.turn(last, entering) + 1);
                }
                let kind = moves[&way];
                match (node, entering) {
                    (Node::Belt(spot), false) => {
                        self.items.remove(&spot);
                        self.moved += u64::from(self.cells.contains_key(&way.1));
                    }
                    (Node::Belt(spot), true) => {
                        assert!(self.items.insert(spot, (kind, self.now + self.ticks(spot))).is_none());
                    }
                    (Node::Station(id), false) => take(&mut self.machines.get_mut(&id).unwrap().output, kind),
                    (Node::Station(id), true) => self.machines.get_mut(&id).unwrap().input.push(kind),
                }
            }
        }
    }

    fn nodes(&self) -> Vec<Node> {
        let stations = self.machines.keys().map(|&id| Node::Station(id));
        self.cells.keys().map(|&spot| Node::Belt(spot)).chain(stations).collect()
    }

    fn ready(&self, node: Node) -> Vec<ItemKindId> {
        match node {
            Node::Belt(spot) => {
                self.items.get(&spot).iter().filter(|it| it.1 <= self.now).map(|it| it.0).collect()
            }
            Node::Station(id) => self.machines[&id].output.clone(),
        }
    }

    /// The ways into or out of a node, in order of turn.
    fn line(&self, node: Node, entering: bool) -> Vec<Way> {
        let ways = self.ways.iter().filter(|(_, (from, to, _))| node == if entering { *to } else { *from });
        let mut line: Vec<_> = ways.map(|(&way, _)| way).collect();
        line.sort_by_key(|&way| self.turn(way, entering));
        line
    }

    fn end(&self, way: Way, entering: bool) -> Node {
        if entering { self.ways[&way].1 } else { self.ways[&way].0 }
    }

    fn turn(&self, way: Way, entering: bool) -> u64 {
        self.turns.get(&(way, entering)).copied().unwrap_or(0)
    }

    fn admits(&self, way: Way, kind: ItemKindId) -> bool {
        let (_, to, belts) = &self.ways[&way];
        let onward = if let Node::Belt(_) = to { self.line(*to, false) } else { Vec::new() };
        any_admits(belts, kind)
            && (onward.is_empty() || onward.iter().any(|way| any_admits(&self.ways[way].2, kind)))
    }

    fn ticks(&self, spot: Spot) -> Tick {
        self.cells[&spot].iter().map(|belt| belt.ticks).max().unwrap()
    }
}

impl Machine {
    fn run(&mut self, now: Tick) {
        let Recipe { inputs, outputs, ticks, .. } = &self.recipe;
        let fit = outputs.iter().all(|out| {
            count(&self.output, out.item) + out.count.floor() as u32 <= self.caps.output(out.item)
        });
        if self.ends.take_if(|ends| *ends <= now && fit).is_some() {
            self.output.extend(outputs.iter().flat_map(|out| vec![out.item; out.count.floor() as usize]));
            self.cycles += 1;
        }
        if self.on
            && self.ends.is_none()
            && inputs.iter().all(|it| count(&self.input, it.item) >= it.count.ceil() as u32)
        {
            inputs.iter().for_each(|it| (0..it.count.ceil()).for_each(|_| take(&mut self.input, it.item)));
            self.ends = Some(now + ticks.ceil());
        }
    }

    fn takes(&self, kind: ItemKindId, others: &[ItemKindId]) -> bool {
        let held = [&self.input, others].concat();
        self.on && count(&held, kind) < self.caps.input(kind) && held.len() < self.input_total
    }
}

fn any_admits(belts: &[Belt], kind: ItemKindId) -> bool {
    belts.iter().any(|belt| belt.filter.admits(kind))
}

fn count(items: &[ItemKindId], kind: ItemKindId) -> u32 {
    items.iter().filter(|&&item| item == kind).count() as u32
}

fn take(items: &mut Vec<ItemKindId>, kind: ItemKindId) {
    items.remove(items.iter().position(|&item| item == kind).unwrap());
}
