//! The rules of belts and machines, as plainly as they can be put: every tile is looked at in every
//! tick. It takes the layout from a world, and keeps its own items, buffers and turns.

use std::collections::{BTreeMap, BTreeSet};

use super::model_zones::Zones;
use undercroft::base::{Dir, Id, Ratio, StationId, Tick, Tile, ZoneId};
use undercroft::defs::{ItemKindId, Recipe};
use undercroft::world::{Belt, Caps, Item, Link, World};

/// A tile, or its edge towards a station that touches it.
type Spot = (Tile, Option<Dir>);
type Way = (Spot, Spot);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Belt(Spot),
    Station(StationId),
    Zone(ZoneId),
}

struct Machine {
    recipe: Recipe,
    caps: Caps,
    input_total: usize,
    on: bool,
    input: Vec<Item>,
    /// Oldest first.
    output: Vec<Item>,
    ends: Option<Tick>,
    cycles: u64,
}

#[derive(Default)]
pub struct Model {
    now: Tick,
    machines: BTreeMap<StationId, Machine>,
    pub zones: Zones,
    made: usize,
    cells: BTreeMap<Spot, Vec<Belt>>,
    ways: BTreeMap<Way, (Node, Node, Vec<Belt>)>,
    /// Each with the first tick at which it may move.
    items: BTreeMap<Spot, (Item, Tick)>,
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
            machine.run(self.now, &mut self.made);
        }
        self.zones = Zones::of(world);

        (self.cells, self.ways) = Default::default();
        for belt in world.belts().rows().values() {
            let [source, target] = world.belt_ends(belt);
            let edge = belt.is_direct().then(|| (belt.start(), belt.headings().map(|[first, _]| first)));
            let spots: Vec<Spot> = belt.tiles().map(|tile| (tile, None)).chain(edge).collect();
            spots.iter().for_each(|&spot| self.cells.entry(spot).or_default().push(belt.clone()));
            let port = |link, tile| match link {
                Link::Station(id) => Some(((tile, None), Node::Station(id))),
                Link::Zone(id) => Some(((tile, Some(Dir::NorthEast)), Node::Zone(id))),
                Link::Belt | Link::Vacant => None,
            };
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
        for (spot, (item, leaves)) in std::mem::take(&mut self.items) {
            if self.cells.get(&spot).is_some_and(|belts| any_admits(belts, item.kind)) {
                self.items.insert(spot, (item, leaves.min(self.now + self.ticks(spot).ceil())));
            }
        }
    }

    pub fn step(&mut self) {
        self.now += 1;
        self.machines.values_mut().for_each(|machine| machine.run(self.now, &mut self.made));
        let junction_turns = self.turns.iter().filter(|&(&(way, entering), _)| {
            self.ways.contains_key(&way) && self.line(self.end(way, entering), entering).len() > 1
        });
        self.turns = junction_turns.map(|(&key, &turn)| (key, turn)).collect();

        // Only a zone that has changed can let more move in the same tick.
        loop {
            let (before, mut moves) = (self.zones.piles.clone(), self.contest());
            moves.extend(self.full_loops(&moves));
            self.carry_out(&moves);
            if self.zones.piles == before {
                break;
            }
        }
        self.machines.values_mut().for_each(|machine| machine.run(self.now, &mut self.made));
    }

    pub fn items(&self) -> Vec<(Tile, ItemKindId)> {
        let mut items: Vec<_> = self.items.iter().map(|(spot, item)| (spot.0, item.0.kind)).collect();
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
    fn contest(&self) -> BTreeMap<Way, Item> {
        let mut refused = BTreeSet::new();
        loop {
            let mut bids = BTreeMap::new();
            for node in self.nodes() {
                let mut stock = self.ready(node);
                for way in self.line(node, false).into_iter().filter(|way| !refused.contains(way)) {
                    if let Some(first) = stock.iter().position(|&item| self.admits(way, item)) {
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
                        Node::Zone(id) => self.zones.takes(id, bids[&way], &taken),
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
    fn full_loops(&self, moves: &BTreeMap<Way, Item>) -> BTreeMap<Way, Item> {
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

    fn carry_out(&mut self, moves: &BTreeMap<Way, Item>) {
        for (node, entering) in self.nodes().into_iter().flat_map(|node| [(node, false), (node, true)]) {
            for way in self.line(node, entering).into_iter().filter(|way| moves.contains_key(way)) {
                if let [_, .., last] = self.line(node, entering)[..] {
                    self.turns.insert((way, entering), self.turn(last, entering) + 1);
                }
                let item = moves[&way];
                match (node, entering) {
                    (Node::Belt(spot), false) => {
                        self.items.remove(&spot);
                        self.moved += u64::from(self.cells.contains_key(&way.1));
                    }
                    (Node::Belt(spot), true) => {
                        assert!(self.items.insert(spot, (item, self.next_move(spot))).is_none());
                    }
                    (Node::Station(id), false) => {
                        take(&mut self.machines.get_mut(&id).unwrap().output, item.kind)
                    }
                    (Node::Station(id), true) => self.machines.get_mut(&id).unwrap().input.push(item),
                    (Node::Zone(_), false) => self.zones.take(item),
                    (Node::Zone(id), true) => self.zones.put(id, item),
                }
            }
        }
    }

    fn nodes(&self) -> Vec<Node> {
        let stations = self.machines.keys().map(|&id| Node::Station(id));
        self.cells
            .keys()
            .map(|&spot| Node::Belt(spot))
            .chain(stations)
            .chain(self.zones.ids().map(Node::Zone))
            .collect()
    }

    fn ready(&self, node: Node) -> Vec<Item> {
        match node {
            Node::Belt(spot) => {
                self.items.get(&spot).iter().filter(|it| it.1 <= self.now).map(|it| it.0).collect()
            }
            Node::Station(id) => self.machines[&id].output.clone(),
            Node::Zone(id) => self.zones.stock(id),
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

    fn admits(&self, way: Way, Item { kind, .. }: Item) -> bool {
        let (_, to, belts) = &self.ways[&way];
        let onward = if let Node::Belt(_) = to { self.line(*to, false) } else { Vec::new() };
        any_admits(belts, kind)
            && (onward.is_empty() || onward.iter().any(|way| any_admits(&self.ways[way].2, kind)))
    }

    /// Of an item that comes to this spot now.
    fn next_move(&self, spot: Spot) -> Tick {
        let ticks = self.ticks(spot);
        let on_a_beat = || (1..).map(|nth: u64| (ticks * nth.into()).ceil()).find(|&beat| beat > self.now);
        ticks.as_whole().map(|whole| self.now + whole).or_else(on_a_beat).unwrap()
    }

    fn ticks(&self, spot: Spot) -> Ratio {
        self.cells[&spot].iter().map(|belt| belt.ticks).max().unwrap()
    }
}

impl Machine {
    fn run(&mut self, now: Tick, made: &mut usize) {
        let Recipe { inputs, outputs, ticks, .. } = &self.recipe;
        let fit = outputs.iter().all(|out| {
            count(&self.output, out.item) + out.count.floor() as u32 <= self.caps.output(out.item)
        });
        if self.ends.take_if(|ends| *ends <= now && fit).is_some() {
            for kind in outputs.iter().flat_map(|out| vec![out.item; out.count.floor() as usize]) {
                self.output.push(Item { id: Id::from_index(*made), kind });
                *made += 1;
            }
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

    fn takes(&self, Item { kind, .. }: Item, others: &[Item]) -> bool {
        let held = [&self.input, others].concat();
        self.on && count(&held, kind) < self.caps.input(kind) && held.len() < self.input_total
    }
}

fn any_admits(belts: &[Belt], kind: ItemKindId) -> bool {
    belts.iter().any(|belt| belt.filter.admits(kind))
}

fn count(items: &[Item], kind: ItemKindId) -> u32 {
    items.iter().filter(|item| item.kind == kind).count() as u32
}

fn take(items: &mut Vec<Item>, kind: ItemKindId) {
    items.remove(items.iter().position(|item| item.kind == kind).unwrap());
}
