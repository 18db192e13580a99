//! Worlds of two or three stations under a tight policy.
//!
//! In a crowded world something else changes in nearly every tick, and that covers for a change that
//! nobody was told of. Its targets are also seldom near the stock. Here one cycle is all that happens.

use std::sync::Arc;

use undercroft::base::{Grid, Id, Ratio, Terrain, Tile};
use undercroft::sim::Setup;
use undercroft::world::{
    Arrival, BeltSpec, Command, Filter, Flow, Gift, Placement, Policy, PolicyChange, Recipient, World,
};

use super::{Chaos, ITEMS, KINDS};

impl Chaos {
    pub fn sparse_world(&mut self) -> World {
        let defs = self.defs();
        let mut defs = self.enrich(defs);
        // Recipes 0 and 1 are sources and 2 and 3 are sinks, so that goods flow.
        for n in 0..2 {
            defs.recipes[Id::from_index(n)].inputs.clear();
            defs.recipes[Id::from_index(n)].satisfies = None;
            let made = defs.recipes[Id::from_index(n)].outputs.clone();
            let sink = &mut defs.recipes[Id::from_index(n + 2)];
            (sink.inputs, sink.outputs, sink.chances, sink.satisfies) = (made, Vec::new(), Vec::new(), None);
        }
        let line = self.below(2);
        defs.stations[Id::from_index(0)].recipes = vec![Id::from_index(line)];
        defs.stations[Id::from_index(1)].recipes = vec![Id::from_index(line + 2)];
        if self.1 {
            self.add_stakes(&mut defs);
        }
        let made = defs.recipes[Id::from_index(line)].products().map(|product| product.item);
        let mut targets: Vec<_> = made.filter(|_| !self.one_in(4)).collect();
        targets.extend(self.sometimes(4, Self::tag));
        let policy = Policy::default().changed(&PolicyChange {
            flow: self.sometimes(2, |_| Flow::Pull),
            targets: Some(targets.into_iter().map(|item| (item, 1 + self.below(3) as u64)).collect()),
            ..self.policy_change()
        });
        let mut setup = Setup::new(Arc::new(defs), Grid::of(Terrain::Floor, 15, 6).unwrap(), policy, 1);
        let spot = |n: usize| Tile::new(2 + 5 * n as u16, 2);
        let kinds = [Id::from_index(0), Id::from_index(1), self.id(KINDS)];
        for (n, &kind) in kinds.iter().enumerate().take(2 + self.below(2)) {
            setup.run(&Command::Place(Placement::new(kind, spot(n)))).ok();
        }
        // To the next station, or to nowhere.
        let end = [spot(1), Tile::new(2, 5), Tile::new(0, 2)][self.below(3)];
        let belt =
            BeltSpec { path: vec![spot(0), end], ticks: Ratio::ONE, filter: Filter::All, under: false };
        let gift = Gift { item: self.id(ITEMS), count: 1, to: Recipient::At(Tile::new(14, 5)) };
        let crew = Arrival { at: Tile::new(5, 5), count: 1, ..self.arrival(setup.world()) };
        let extras = [self.sometimes(2, |_| Command::Belt(belt)), self.sometimes(3, |_| Command::Give(gift))];
        for command in extras.into_iter().flatten().chain([Command::Spawn(crew)]) {
            setup.run(&command).ok();
        }
        let site = Command::Place(Placement::new(self.id(KINDS), Tile::new(9, 4)));
        setup.start(vec![(self.below(30) as u64, site)])
    }
}
