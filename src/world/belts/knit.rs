//! Turning cells into lanes and back.
//!
//! An edit loosens the lanes that it touches into cells that each hold their own item. The next tick
//! knits all loose cells into lanes again, once, however many edits there were.

use super::Belts;
use super::graph::{Body, Dock, Node, NodeId, Way, Ways};
use super::lane::Lane;
use super::layout::{Link, Spot, both, live};
use super::pace::Pace;
use super::turn::Turn;
use crate::base::{Id, ZoneId};

impl Belts {
    /// Loosens every lane whose extent or ways may change when this cell does.
    pub(super) fn loosen_around(&mut self, spot: Spot) {
        let Some(cell) = self.cells.get(&spot) else { return };
        let neighbours = cell.ins.iter().chain(&cell.outs).filter(|step| step.link == Link::Belt);
        let spots: Vec<_> = neighbours.map(|step| step.other).chain([spot]).collect();
        for spot in spots {
            if let Some(lane) = self.cells.get(&spot).and_then(|cell| cell.lane) {
                self.loosen(lane);
            }
        }
    }

    fn loosen(&mut self, id: NodeId) {
        while let Some(&way) = self.nodes[id].ins.first().or(self.nodes[id].outs.first()) {
            let Way { from, to, ends, turn, .. } = self.ways.remove(way);
            self.nodes[from].outs.retain(|other| *other != way);
            self.nodes[to].ins.retain(|other| *other != way);
            self.loose_turns.insert(ends, turn);
            self.rewired.extend([from, to]);
        }
        let Body::Lane(lane) = self.nodes.remove(id).body else { unreachable!("cells lie in lanes") };
        self.steps = self.steps.wrapping_add(lane.steps(self.now));
        for &spot in &lane.spots {
            self.cell_mut(spot).lane = None;
        }
        for berth in lane.berths(self.now) {
            self.cell_mut(lane.spots[berth.index]).load = Some(berth.load);
        }
        self.loose.extend(lane.spots);
    }

    pub(super) fn knit(&mut self) {
        let mut lanes = Vec::new();
        for spot in std::mem::take(&mut self.loose) {
            if self.cells.get(&spot).is_some_and(|cell| cell.lane.is_none()) {
                lanes.push(self.make_lane(self.stretch_through(spot)));
            }
        }
        for &id in &lanes {
            let spots = &self.nodes[id].lane().expect("it was just made").spots;
            let (first, last) = (spots[0], spots[spots.len() - 1]);
            for from in live(&self.cell(first).ins) {
                self.connect(from, (first, Link::Belt));
            }
            for to in live(&self.cell(last).outs) {
                self.connect((last, Link::Belt), to);
            }
        }
        let mut changed = std::mem::take(&mut self.rewired);
        changed.extend(lanes);
        changed.sort_unstable_by_key(|id| id.place());
        changed.dedup();
        for id in changed {
            self.line_up(id);
            self.find_outlet(id);
            for n in 0..self.nodes[id].ins.len() {
                self.find_outlet(self.ways[self.nodes[id].ins[n]].from);
            }
            let ready = self.nodes[id].lane().map_or(0, |lane| lane.front().map_or(0, |_| lane.ready));
            self.alarms.add(ready.max(self.now + 1), id);
        }
        self.loose_turns.clear();
    }

    /// The longest lane that `spot` can be part of. A ring starts at its least spot.
    pub(super) fn stretch_through(&self, spot: Spot) -> Vec<Spot> {
        let before = |spot| match live(&self.cell(spot).ins)[..] {
            [(before, Link::Belt)] if self.next_in_lane(before).is_some() => Some(before),
            _ => None,
        };
        let (mut first, mut least) = (spot, spot);
        while let Some(earlier) = before(first) {
            if earlier == spot {
                first = least;
                break;
            }
            (first, least) = (earlier, least.min(earlier));
        }
        std::iter::successors(Some(first), |&spot| self.next_in_lane(spot).filter(|&next| next != first))
            .collect()
    }

    /// The next spot, if there is nothing to choose, check or count on the way to it.
    fn next_in_lane(&self, spot: Spot) -> Option<Spot> {
        let cell = self.cell(spot);
        let [to @ (next, Link::Belt)] = live(&cell.outs)[..] else { return None };
        let here = self.admitted_on(cell);
        let is_plain = live(&self.cell(next).ins).len() == 1
            && self.ticks_of(cell) == self.ticks_of(self.cell(next))
            && !cell.outs.iter().any(|step| step.is_last && step.link == Link::Belt)
            && both(self.admitted_between(spot, to), here.clone()) == here;
        is_plain.then_some(next)
    }

    fn make_lane(&mut self, spots: Vec<Spot>) -> NodeId {
        let id = self.nodes.insert(Node::default());
        let mut claim = |&spot| {
            let cell = self.cell_mut(spot);
            cell.lane = Some(id);
            cell.load.take()
        };
        let loads: Vec<_> = spots.iter().map(&mut claim).collect();
        let pace = Pace(self.ticks_of(self.cell(spots[0])));
        let lane = Lane::new(spots, pace, &loads, self.now);
        self.steps = self.steps.wrapping_sub(lane.steps(self.now));
        self.nodes[id].body = Body::Lane(lane);
        id
    }

    /// Adds a way, unless the lane at its other end just has.
    fn connect(&mut self, source: (Spot, Link), target: (Spot, Link)) {
        let (from, to, ends) = (self.node_at(source), self.node_at(target), (source.0, target.0));
        // One end is a lane, which has at most four ways a side; a station may have thousands.
        let known = if source.1 == Link::Belt { &self.nodes[from].outs } else { &self.nodes[to].ins };
        if known.iter().any(|&way| self.ways[way].ends == ends) {
            return;
        }
        let (steps, other) = match source.1 {
            Link::Belt => (&self.cell(source.0).outs, target),
            _ => (&self.cell(target.0).ins, source),
        };
        let last_steps = steps.iter().filter(|step| step.is_last && (step.other, step.link) == other);
        let mut last_of: Vec<_> = last_steps.map(|step| step.belt).collect();
        last_of.sort_unstable();
        let way = Way {
            from,
            to,
            ends,
            filter: self.admitted_between(source.0, target),
            last_of,
            steps: self.nodes[from]
                .lane()
                .map_or(0, |lane| lane.spots.len() - usize::from(target.1 != Link::Belt))
                as u64,
            turn: self.loose_turns.remove(&ends).unwrap_or_default(),
            ..Way::default()
        };
        let way = self.ways.insert(way);
        self.nodes[from].outs.push(way);
        self.nodes[to].ins.push(way);
        self.rewired.extend([from, to]);
    }

    fn node_at(&mut self, (spot, link): (Spot, Link)) -> NodeId {
        let station = match link {
            Link::Station(station) => station,
            Link::Zone(zone) => return self.node_of_zone(zone),
            Link::Belt | Link::Vacant => return self.cell(spot).lane.expect("every cell is in a lane"),
        };
        if self.docks.len() <= station.index() {
            self.docks.resize(station.index() + 1, Dock::default());
        }
        let dock = || self.nodes.insert(Node { body: Body::Station(station), ..Node::default() });
        *self.docks[station.index()].node.get_or_insert_with(dock)
    }

    fn node_of_zone(&mut self, zone: ZoneId) -> NodeId {
        self.zone_nodes.get(&zone).copied().unwrap_or_else(|| {
            let node = self.nodes.insert(Node { body: Body::Zone(zone), ..Node::default() });
            self.zone_nodes.insert(zone, node);
            node
        })
    }

    /// Notes the way from a station to a lane, or from a lane to a station, if neither end has a choice.
    fn find_outlet(&mut self, id: NodeId) {
        let sole = match self.nodes[id].outs[..] {
            [way] if self.nodes[self.ways[way].to].ins.len() == 1 => Some((way, self.ways[way].to)),
            _ => None,
        };
        let fed = sole.and_then(|(way, to)| match self.nodes[to].body {
            Body::Station(station) => Some((way, station)),
            Body::Lane(_) | Body::Zone(_) | Body::Gone => None,
        });
        match &mut self.nodes[id].body {
            Body::Lane(lane) => lane.outlet = fed,
            Body::Station(station) => self.docks[station.index()].outlet = sole,
            Body::Zone(_) | Body::Gone => {}
        }
    }

    /// Puts a node's ways in order of turn, and of place on the map among those that have had none.
    fn line_up(&mut self, id: NodeId) {
        let mut sort = |line: &mut Ways, place: fn(&mut Turn) -> &mut u64| {
            if let [only] = line[..] {
                *place(&mut self.ways[only].turn) = 0;
            }
            line.sort_by_key(|&way| (*place(&mut self.ways[way].turn), self.ways[way].ends));
        };
        let node = &mut self.nodes[id];
        sort(&mut node.ins, |turn| &mut turn.entering);
        sort(&mut node.outs, |turn| &mut turn.leaving);
        let is_alone = node.ins.is_empty() && node.outs.is_empty();
        match node.body {
            Body::Station(station) if is_alone => self.docks[station.index()] = Dock::default(),
            Body::Zone(zone) if is_alone => drop(self.zone_nodes.remove(&zone)),
            Body::Station(station) => {
                return self.docks[station.index()].has_ways_out = !node.outs.is_empty();
            }
            Body::Zone(_) | Body::Lane(_) | Body::Gone => return,
        }
        self.nodes.remove(id);
    }
}
