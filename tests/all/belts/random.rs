use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{BeltId, ItemId};
use undercroft::world::{Arrival, Caps, Link, Storage, Whereabouts, ZoneSpec};

use super::model::Model;
use super::model_zones::Zones;
use super::*;

const SIDE: u16 = 9;
const SLOWEST: Tick = 3;

/// Makes commands for a map so small that belts often meet.
struct Dice {
    rng: Pcg32,
    /// A second item brings filters into play, but also jams most networks.
    has_slag: bool,
    /// Zones, and belts that run under.
    has_extras: bool,
    has_fractions: bool,
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self {
            rng: Pcg32::seed_from_u64(seed),
            has_slag: seed.is_multiple_of(2),
            has_extras: seed % 4 >= 2,
            has_fractions: seed % 5 == 4,
        }
    }

    fn tile(&mut self) -> Tile {
        Tile::new(self.rng.random_range(0..SIDE), self.rng.random_range(0..SIDE))
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())].clone()
    }

    fn machine(&mut self) -> Command {
        use Kind::*;
        let kinds = [Drill, Drill, Pit, Pit, SlowPit, SlagHeap, Quarry, SlagPit, SlagPit, Mixer, Burner];
        place(self.pick(if self.has_slag { &kinds } else { &kinds[..5] }), self.tile())
    }

    fn ticks(&mut self) -> Ratio {
        let whole = self.pick(&[1, 1, 1, 2, SLOWEST]);
        if self.has_fractions {
            self.pick(&[whole.into(), Ratio::new(4, 3), Ratio::new(5, 2)])
        } else {
            whole.into()
        }
    }

    fn filter(&mut self) -> Filter {
        let index = self.rng.random_range(0..8);
        if index <= SLAG && self.has_slag { only(index) } else { Filter::All }
    }

    fn storage(&mut self) -> Storage {
        Storage { accepts: self.filter(), stack: self.pick(&[1, 1, 2, 5]), priority: 0 }
    }

    fn zone(&mut self) -> Command {
        let from = self.tile();
        let to = from.shifted(Offset::new(self.pick(&[0, 0, 1, 2]), self.pick(&[0, 1])));
        Command::Zone(ZoneSpec { from, to, name: None, storage: self.storage() })
    }

    /// Mostly on a belt, in a zone, or on a station that suits.
    fn end(&mut self, world: &World, suits: fn(&Caps) -> bool) -> Tile {
        let belts_will_do = self.rng.random_ratio(1, 3);
        let will_do = |&tile: &Tile| match world.station_at(tile) {
            Some(id) => suits(&world.state().stations[id].caps),
            None => belts_will_do && world.belts().covers(tile) || world.zone_at(tile).is_some(),
        };
        (0..100).map(|_| self.tile()).find(will_do).unwrap_or_else(|| self.tile())
    }

    fn belt(&mut self, world: &World) -> Command {
        let from = self.end(world, |caps| !caps.outputs.is_empty());
        let to = self.end(world, |caps| !caps.inputs.is_empty());
        let (one_way, other_way) = (Tile::new(to.x, from.y), Tile::new(from.x, to.y));
        let path = match self.rng.random_range(0..5) {
            0 => vec![from, one_way, to, other_way, from],
            1 | 2 => vec![from, one_way, to],
            _ => vec![from, other_way, to],
        };
        Command::Belt(BeltSpec {
            path,
            ticks: self.ticks(),
            filter: self.filter(),
            under: self.has_extras && self.rng.random_ratio(1, 5),
        })
    }

    fn edit(&mut self, world: &World) -> Command {
        let belt = BeltId::from_index(self.rng.random_range(0..=world.belts().rows().next_id().index()));
        let zone = format!("Z{}", self.rng.random_range(1..5));
        match self.rng.random_range(0..if self.has_extras { 16 } else { 12 }) {
            12 => Command::RemoveZone { zone },
            13 => Command::SetZone { zone, storage: self.storage() },
            14.. => self.zone(),
            0..2 => Command::Remove { at: self.end(world, |_| true) },
            2 => Command::Remove { at: self.tile() },
            3 => Command::RemoveBelt { belt },
            4 => Command::SetBelt { belt, ticks: self.ticks(), filter: self.filter() },
            5 => Command::Switch {
                station: format!("S{}", self.rng.random_range(1..9)),
                on: self.rng.random(),
            },
            6..9 => self.machine(),
            _ => self.belt(world),
        }
    }

    /// The stations and zones, and then the belts of a network.
    fn network(&mut self) -> [Vec<Command>; 2] {
        let mut setup = open(SIDE, SIDE);
        let count = if self.has_extras { 11 } else { 8 };
        let stations = (0..count)
            .map(|n| if n < 8 { self.machine() } else { self.zone() })
            .filter(|command| setup.run(command).is_ok())
            .collect();
        let tries = self.rng.random_range(4..40);
        let belts =
            (0..tries).filter_map(|_| Some(self.belt(setup.world())).filter(|belt| setup.run(belt).is_ok()));
        [stations, belts.collect()]
    }

    fn world(&mut self) -> World {
        build(open(SIDE, SIDE), &self.network().concat())
    }
}

fn on_belts(world: &World) -> Vec<(Tile, ItemKindId)> {
    let mut items: Vec<_> = world.belts().items().map(|riding| (riding.tile, riding.item.kind)).collect();
    items.sort();
    items
}

fn places(world: &World) -> BTreeMap<ItemId, Whereabouts> {
    world.items().map(|(item, whereabouts)| (item.id, whereabouts)).collect()
}

fn cycles_by_tile(world: &World) -> BTreeMap<Tile, u64> {
    world.state().stations.values().map(|station| (station.at, station.record.cycles)).collect()
}

#[test]
fn lanes_move_as_a_model_of_single_tiles_does() {
    let mut moved = 0;
    for seed in 0..200 {
        let mut dice = Dice::new(seed);
        let (mut world, mut model) = (dice.world(), Model::default());
        model.follow(&world);
        for tick in 1..=120 {
            world.step();
            model.step();
            // A lane knows when an item will move, which may be after it could have, so it parts from
            // the model if the item in its way is removed within `ticks` of an earlier edit.
            if tick > 30 && tick % (2 * SLOWEST + 1) == 0 {
                for _ in 0..2 {
                    world.apply(&dice.edit(&world)).ok();
                    model.follow(&world);
                }
            }
            assert_eq!(Zones::of(&world).piles, model.zones.piles, "seed {seed}, tick {tick}");
            let stations = world.state().stations.values();
            let machines =
                stations.map(|it| (it.record.cycles, it.input.total() as usize, it.output.total() as usize));
            assert_eq!(
                (on_belts(&world), machines.collect(), world.moved()),
                (model.items(), model.machines(), model.moved),
                "seed {seed}, tick {tick}"
            );
        }
        moved += model.moved;
    }
    assert!(moved > 30_000, "the networks are too quiet to show much: {moved}");
}

#[test]
fn no_item_is_lost_doubled_or_hurried_and_a_reloaded_twin_keeps_step() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut setup = open(SIDE, SIDE);
        setup.run(&place(Kind::Seam, dice.tile())).ok();
        let colonists = Arrival {
            speed: 1.into(),
            at: dice.tile(),
            count: 2,
            name: None,
            groups: vec![],
            preferences: Default::default(),
            carry: 2,
        };
        for command in dice.network().concat().iter().chain([&Command::Spawn(colonists)]) {
            setup.run(command).ok();
        }
        let script = (0..20).map(|_| (dice.rng.random_range(0..100), dice.edit(setup.world()))).collect();
        let mut world = setup.start(script);
        for tick in 1..=100 {
            let (mut twin, before) = (World::restore(world.snapshot()).unwrap(), places(&world));
            let edit = dice.rng.random_ratio(1, 3).then(|| dice.edit(&world));
            for world in [&mut world, &mut twin] {
                world.step();
                edit.iter().for_each(|edit| drop(world.apply(edit)));
            }
            world.check().unwrap_or_else(|fault| panic!("seed {seed}, tick {tick}: {fault}"));
            assert!(world.snapshot() == twin.snapshot(), "seed {seed}, tick {tick}: the twins differ");
            for riding in world.belts().items() {
                let Some(&Whereabouts::Belt(was)) = before.get(&riding.item.id) else { continue };
                let steps = was.x.abs_diff(riding.tile.x) + was.y.abs_diff(riding.tile.y);
                assert!(steps <= 1 || dice.has_extras, "seed {seed}");
            }
        }
    }
}

#[test]
fn an_item_glides_from_where_it_was_and_stays_its_ticks() {
    for seed in 0..40 {
        let mut world = Dice { has_extras: false, has_fractions: false, ..Dice::new(seed) }.world();
        let mut last_seen = BTreeMap::new();
        for now in 1..=100 {
            world.step();
            for riding in world.belts().items() {
                match last_seen.insert(riding.item.id, riding) {
                    Some(old) if old.tile != riding.tile => {
                        assert_eq!(riding.came, Some((old.tile, now)), "seed {seed}");
                        assert!(old.came.unwrap().1 + old.ticks <= now, "seed {seed}");
                    }
                    Some(old) => assert_eq!(riding, old, "seed {seed}"),
                    None => assert_eq!(riding.came.unwrap().1, now, "seed {seed}"),
                }
            }
        }
    }
}

#[test]
fn the_order_of_listing_changes_nothing() {
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let mut network = dice.network();
        let [listed, shuffled] = [(); 2].map(|()| {
            let mut world = build(open(SIDE, SIDE), &network.concat());
            (0..300).for_each(|_| world.step());
            network.iter_mut().for_each(|commands| commands.shuffle(&mut dice.rng));
            (cycles_by_tile(&world), on_belts(&world), world.moved())
        });
        assert_eq!(listed, shuffled, "seed {seed}");
    }
}

#[test]
fn edited_belts_export_as_plain_entries_with_the_same_tiles_and_links() {
    for seed in 0..100 {
        let mut dice = Dice::new(seed);
        let mut world = dice.world();
        for _ in 0..30 {
            world.apply(&dice.edit(&world)).ok();
        }
        let stations = world.state().stations.values().map(|station| {
            Command::Place(Placement {
                cycles: None,
                kind: station.kind,
                at: station.at,
                name: None,
                turn: 0,
                recipe: None,
            })
        });
        let belts = world.belts().rows().iter().map(|(id, _)| Command::Belt(world.belt_spec(id)));
        // A belt that is cut short at a zone's very edge can't be told from one that ends in the zone.
        let is_cut_in_a_zone = world.belts().rows().values().any(|belt| {
            let ends = [belt.tiles().next(), belt.tiles().last()].into_iter().zip(world.belt_ends(belt));
            ends.filter_map(|(tile, link)| Some((world.zone_at(tile?)?, link)))
                .any(|(zone, link)| link == Link::Vacant || link == Link::Zone(zone))
        });
        if is_cut_in_a_zone {
            continue;
        }
        let zones = world.state().zones.values().map(|it| {
            Command::Zone(ZoneSpec {
                from: it.area.min,
                to: it.area.max,
                name: None,
                storage: it.storage.clone(),
            })
        });
        let copy = build(open(SIDE, SIDE), &stations.chain(zones).chain(belts).collect::<Vec<_>>());
        let [original, copy] = [&world, &copy].map(|world| {
            let at = |station: Option<_>| station.map(|id| world.state().stations[id].at);
            let rows = world.belts().rows().values().map(|belt| (belt, world.belt_links(belt)));
            rows.map(|(belt, (from, to))| (belt.tiles().collect::<Vec<_>>(), at(from), at(to)))
                .collect::<Vec<_>>()
        });
        assert_eq!(original, copy, "seed {seed}");
    }
}
