//! Random worlds and random commands, small and crowded enough that things collide.

mod economy;
mod game;
mod sparse;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use undercroft::base::{Catalog, Grid, Id, Offset, Ratio, Terrain, Tile};
use undercroft::defs::{Amount, Clock, Defs, ItemKind, Need, Recipe, StationKind, StationKindId};
use undercroft::sim::Setup;
use undercroft::world::{
    Arrival, Assign, BeltSpec, Command, DoorSpec, Filter, Flow, Gift, Placement, Policy, PolicyChange,
    Preferences, Recipient, RoomSpec, RouteSpec, Storage, World, ZoneSpec,
};

const ITEMS: usize = 3;
const NEEDS: usize = 2;
const RECIPES: usize = 7;
const KINDS: usize = 7;

/// A kind that no random command places: it needs only a worker, and outranks everything.
pub fn bell() -> StationKindId {
    StationKindId::from_index(KINDS)
}

/// From this seed on, worlds have stakes, prices and perks.
pub const FIRST_GAME: u64 = 1_000_000;

/// The seeds to try, and half as many games. `UNDERCROFT_SEEDS=5000` runs more than the usual number, and
/// `UNDERCROFT_FROM=1000000` leaves out those below a seed.
pub fn seeds(usual: u64) -> impl Iterator<Item = u64> + Clone {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().expect("a number"));
    let (count, from) = (number("UNDERCROFT_SEEDS", usual), number("UNDERCROFT_FROM", 0));
    (0..count).chain(FIRST_GAME..FIRST_GAME + count.div_ceil(2)).filter(move |&seed| seed >= from)
}

/// Its dice, and whether its worlds are games.
pub struct Chaos(Pcg64, bool);

impl Chaos {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed), seed >= FIRST_GAME)
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end as u32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn within(&mut self, range: Range<i32>) -> i32 {
        self.0.random_range(range)
    }

    fn id<I: Id>(&mut self, count: usize) -> I {
        I::from_index(self.below(count))
    }

    fn sometimes<T>(&mut self, odds: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(odds).then(|| make(self))
    }

    fn several<T, C: FromIterator<T>>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> C {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    pub fn world(&mut self) -> World {
        let (defs, terrain) = (self.defs(), self.terrain());
        let (mut defs, is_game) = (self.enrich(defs), self.1);
        if is_game {
            self.add_stakes(&mut defs);
        }
        let policy = Policy::default().changed(&PolicyChange {
            reach: Some(self.reach()),
            patience: Some(self.patience()),
            ..self.policy_change()
        });
        let mut setup = Setup::new(Arc::new(defs), terrain, policy, 1);
        let rooms = setup.world().state().rooms.ids().into_iter().map(|room| RoomSpec {
            at: setup.world().nav().first_tile(room),
            name: Some(format!("room {}", room.index())),
            locked: self.one_in(if is_game { 3 } else { 5 }),
            kind: None,
            terms: if is_game { self.terms() } else { Default::default() },
        });
        let rooms: Vec<_> = rooms.collect();
        setup.rooms(&rooms).unwrap();
        for round in 0..50 {
            let world = setup.world();
            let command = match round % 10 {
                0 => Command::Spawn(self.arrival(world)),
                1..5 => Command::Place(self.placement(world)),
                _ => self.command(world),
            };
            if !matches!(command, Command::Dismiss { .. }) {
                setup.run(&command).ok();
            }
        }
        let script = (0..10).map(|_| (self.below(200) as u64, self.command(setup.world()))).collect();
        setup.start(script)
    }

    fn reach(&mut self) -> u32 {
        [3, 7, 40][self.below(3)]
    }

    fn patience(&mut self) -> u64 {
        [0, 5, 25][self.below(3)]
    }

    fn policy_change(&mut self) -> PolicyChange {
        let target = |chaos: &mut Self| (chaos.id(ITEMS), chaos.below(20) as u64);
        PolicyChange {
            flow: self.sometimes(2, |chaos| if chaos.one_in(2) { Flow::Pull } else { Flow::Push }),
            assign: self.sometimes(2, |chaos| [Assign::Nearest, Assign::LeastWalk][chaos.below(2)]),
            reach: self.sometimes(3, Self::reach),
            patience: self.sometimes(3, Self::patience),
            targets: self.sometimes(2, |chaos| chaos.several(3, target)),
        }
    }

    fn amounts(&mut self) -> Vec<Amount> {
        let items: BTreeSet<_> = self.several(2, |chaos| chaos.id(ITEMS));
        items.into_iter().map(|item| Amount { item, count: (1 + u64::from(self.one_in(3))).into() }).collect()
    }

    fn defs(&mut self) -> Defs {
        let recipes: Catalog<_, _> = (0..RECIPES)
            .map(|n| Recipe {
                name: format!("recipe {n}"),
                ticks: (1 + self.below(12) as u64).into(),
                inputs: self.amounts(),
                outputs: self.amounts(),
                satisfies: self.sometimes(3, |chaos| chaos.id(NEEDS)),
                ..Recipe::default()
            })
            .chain([Recipe { name: "ring".into(), ticks: 1.into(), ..Recipe::default() }])
            .collect();
        let bell = StationKind {
            name: "bell".into(),
            recipes: vec![Id::from_index(RECIPES)],
            stand: Some(Offset::default()),
            priority: 100,
            ..StationKind::default()
        };
        let stations = (0..KINDS).map(|n| {
            let own: Vec<_> = (0..1 + usize::from(self.one_in(4))).map(|_| self.id(RECIPES)).collect();
            let offset =
                |chaos: &mut Self| Offset::new(chaos.within(-1..2) as i16, chaos.within(-1..2) as i16);
            let cap = |chaos: &mut Self| (chaos.id(ITEMS), chaos.within(1..5) as u32);
            let has_stand = own.iter().any(|&recipe| recipes[recipe].satisfies.is_some()) || !self.one_in(3);
            StationKind {
                name: format!("kind {n}"),
                recipes: own,
                size: (1 + u16::from(self.one_in(3)), 1 + u16::from(self.one_in(3))),
                stand: has_stand.then(|| offset(self)),
                slots: self.several(1, |chaos| (chaos.id(ITEMS), offset(chaos))),
                priority: self.within(0..3),
                input_cap: self.several(2, cap),
                output_cap: self.several(2, cap),
                input_total: self.sometimes(6, |chaos| chaos.within(2..6) as u32),
                output_total: self.sometimes(6, |chaos| chaos.within(2..6) as u32),
                ..StationKind::default()
            }
        });
        Defs {
            stations: stations.chain([bell]).collect(),
            clock: Clock { ticks_per_day: 100, ..Clock::default() },
            items: (0..ITEMS)
                .map(|n| ItemKind { name: format!("item {n}"), ..ItemKind::default() })
                .collect(),
            needs: (0..NEEDS)
                .map(|n| Need {
                    name: format!("need {n}"),
                    hours: vec![(self.below(24) as u64).into()],
                    ..Need::default()
                })
                .collect(),
            recipes,
            ..Defs::default()
        }
    }

    /// A lattice of walls with doors and gaps in it.
    fn terrain(&mut self) -> Grid<Terrain> {
        let mut terrain = Grid::of(Terrain::Floor, 6 + self.below(24), 4 + self.below(12)).unwrap();
        let (across, down) = (self.within(4..14) as u16, self.within(3..9) as u16);
        for tile in terrain.bounds().tiles() {
            if (tile.x + 1) % across == 0 || (tile.y + 1) % down == 0 || self.one_in(40) {
                terrain[tile] = match self.below(30) {
                    0 => Terrain::Floor,
                    1 => Terrain::Water,
                    2..8 => Terrain::Door,
                    _ => Terrain::Wall,
                };
            }
        }
        terrain
    }

    /// Half the time a tile where something is going on, and now and then one off the map.
    fn tile(&mut self, world: &World) -> Tile {
        let state = world.state();
        let busy: Vec<Tile> = match self.below(8) {
            0 => state.stations.values().map(|station| station.at).collect(),
            1 => state.colonists.values().flat_map(|colonist| colonist.path_ahead(world.now())).collect(),
            2 => state.colonists.values().map(|colonist| colonist.position(world.now())).collect(),
            3 => world
                .terrain()
                .iter()
                .filter(|&(_, &terrain)| terrain == Terrain::Door)
                .map(|(at, _)| at)
                .collect(),
            _ => Vec::new(),
        };
        if !busy.is_empty() {
            return busy[self.below(busy.len())];
        }
        let (width, height) = (world.terrain().width(), world.terrain().height());
        Tile::new(self.below(usize::from(width) + 1) as u16, self.below(height.into()) as u16)
    }

    fn belt_ticks(&mut self) -> Ratio {
        [Ratio::ONE, 2.into(), Ratio::new(5, 2)][self.within(1..4) as usize - 1]
    }

    fn filter(&mut self) -> Filter {
        self.sometimes(2, |chaos| Filter::Only(chaos.several(2, |chaos| chaos.id(ITEMS)))).unwrap_or_default()
    }

    fn storage(&mut self) -> Storage {
        Storage { accepts: self.filter(), stack: self.within(1..4) as u32, priority: self.within(-1..3) }
    }

    fn groups(&mut self) -> Vec<String> {
        self.several(2, |chaos| ["red", "blue", "C1"][chaos.below(3)].to_owned())
    }

    fn preferences(&mut self) -> Preferences {
        let choosy = |chaos: &mut Self| Preferences {
            priorities: chaos.several(2, |chaos| (chaos.id(KINDS), chaos.within(-1..5))),
            never_works_at: chaos.several(2, |chaos| chaos.id(KINDS)),
            never_hauls: chaos.one_in(4),
        };
        self.sometimes(3, choosy).unwrap_or_default()
    }

    fn arrival(&mut self, world: &World) -> Arrival {
        let (at, count) = (self.tile(world), self.within(1..4) as u32);
        Arrival {
            at,
            count,
            name: None,
            speed: self.speed(),
            groups: self.groups(),
            preferences: self.preferences(),
            carry: [1, 1, 2, 5][self.below(4)],
        }
    }

    fn placement(&mut self, world: &World) -> Placement {
        let name = self.sometimes(4, |chaos| format!("station {}", chaos.below(5)));
        Placement {
            kind: self.id(KINDS),
            at: self.tile(world),
            name,
            turn: self.below(4) as u8,
            recipe: None,
            cycles: self.sometimes(5, |chaos| chaos.below(6) as u64),
        }
    }

    /// From one station's body or zone to another, if the world has two.
    fn belt_between_stations(&mut self, world: &World) -> Option<BeltSpec> {
        let bodies: Vec<_> = world
            .state()
            .stations
            .values()
            .map(|station| station.at)
            .chain(world.state().zones.values().map(|zone| zone.area.max))
            .collect();
        let mut any = || bodies.get(self.below(bodies.len().max(1))).copied();
        let (from, to) = (any()?, any()?);
        let mut path = vec![from, Tile::new(to.x, from.y), to];
        path.dedup();
        Some(BeltSpec { path, ticks: self.belt_ticks(), filter: self.filter(), under: self.one_in(3) })
    }

    /// Many are refused, as they should be.
    pub fn command(&mut self, world: &World) -> Command {
        let state = world.state();
        let mut any = |prefix: &str, next: usize| format!("{prefix}{}", 1 + self.below(next + 1));
        let station = any("S", state.stations.next_id().index());
        let colonist = any("C", state.colonists.next_id().index());
        let zone = any("Z", state.zones.next_id().index());
        let (from, to) = (any("R", state.rooms.next_id().index()), any("R", state.rooms.next_id().index()));
        let (at, item) = (self.tile(world), self.any_item());
        if self.1 && self.one_in(10) {
            return self.unlock(world, at);
        }
        match self.below(35) {
            0..4 => Command::Place(self.placement(world)),
            4..7 => Command::Remove { at },
            7..9 => Command::Dig { at },
            9..11 => Command::Wall { at },
            11..14 => Command::Door(DoorSpec { at, allow: self.sometimes(2, Self::groups) }),
            14 => Command::Unlock { at, crew: None },
            15..17 => Command::Give(Gift { item, count: self.within(0..6) as u64, to: Recipient::At(at) }),
            17 => Command::Give(Gift { item, count: 1, to: Recipient::Into(station) }),
            18 => Command::Spawn(self.arrival(world)),
            19 => Command::Dismiss { colonist },
            20 => Command::Prefer { colonist, preferences: self.preferences() },
            21 => Command::Switch { station, on: !self.one_in(3) },
            22 => Command::SetRecipe { station, recipe: self.sometimes(2, |chaos| chaos.id(RECIPES)) },
            23 => Command::SetPriority { station, priority: self.sometimes(2, |chaos| chaos.within(0..4)) },
            24 => {
                let to = at.shifted(Offset::new(self.within(0..3) as i16, self.within(0..2) as i16));
                Command::Zone(ZoneSpec { from: at, to, name: None, storage: self.storage() })
            }
            25 => Command::SetZone { zone, storage: self.storage() },
            26 => Command::RemoveZone { zone },
            27 => Command::RemoveRoute { route: self.id(3) },
            28 => Command::Give(Gift { item, count: 3, to: Recipient::Onto(at) }),
            29..31 if let Some(belt) = self.belt_between_stations(world) => Command::Belt(belt),
            29..32 => {
                let path = vec![at, at.shifted(Offset::new(2, 0)), at.shifted(Offset::new(2, 1))];
                Command::Belt(BeltSpec {
                    path,
                    ticks: self.belt_ticks(),
                    filter: self.filter(),
                    under: self.one_in(4),
                })
            }
            33 if self.one_in(2) => Command::SetPolicy(self.policy_change()),
            32 if self.one_in(2) => Command::RemoveBelt { belt: self.id(4) },
            32 => Command::SetBelt { belt: self.id(4), ticks: self.belt_ticks(), filter: self.filter() },
            _ => Command::Route(RouteSpec { from, to, items: self.filter() }),
        }
    }
}
