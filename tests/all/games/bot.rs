//! A plain player of the main game. It builds from a fixed list and opens one room at a time.
//!
//! It sees the open rooms and the cards, and gives only `Place`, `Belt` and `Unlock`.

use undercroft::base::{Offset, RoomId, Tick, Tile};
use undercroft::defs::StationKindId;
use undercroft::world::{BeltSpec, Command, Filter, Placement, World};

/// It looks at the screen every ten seconds.
const TURN: Tick = 100;
const SITES_AT_ONCE: usize = 2;

/// A kind of station, and how many it wants.
type Wish = (&'static str, usize);

const CAMP: &[Wish] = &[("campfire", 1), ("stump", 3), ("lean-to", 4), ("campfire", 2)];
const FURNITURE: &[Wish] = &[
    ("field", 1),
    ("stove", 1),
    ("rock face", 1),
    ("workbench", 3),
    ("table", 3),
    ("bed", 6),
    ("rock face", 2),
];
const SMELTING: &[Wish] = &[("smelter", 1)];
const MACHINES: &[Wish] = &[
    ("wheel", 1),
    ("lathe", 1),
    ("drill", 1),
    ("lathe", 2),
    ("wheel", 2),
    ("smelter", 2),
    ("sawmill", 1),
    ("lathe", 3),
    ("wheel", 3),
    ("drill", 2),
    ("lathe", 4),
];

/// What it thinks a perk is worth, in crafts. To others it is indifferent.
const TASTES: &[(&str, i64)] = &[
    ("refugees", 40),
    ("miners", 40),
    ("patterns", 30),
    ("bell", 20),
    ("hoard", 10),
    ("boots", 10),
    ("mirrors", -60),
    ("damp", -30),
];
const NEW_KIND_OF_ROOM: i64 = 30;

/// How far up its list it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ambition {
    /// With the smelter that the last door's iron takes.
    Furniture,
    Machines,
}

/// Plays to the end.
pub fn play(mut world: World, ambition: Ambition) -> World {
    while world.ending().is_none() {
        if world.now().is_multiple_of(TURN) {
            build(&mut world, ambition);
            open_a_room(&mut world);
        }
        world.step();
    }
    world
}

fn kind(world: &World, name: &str) -> StationKindId {
    world.defs().stations.find(name).expect("the game defines it")
}

/// Where those of a kind stand, sites too.
fn places_of(world: &World, name: &str) -> Vec<Tile> {
    let kind = kind(world, name);
    world.state().stations.values().filter(|it| it.kind == kind).map(|it| it.at).collect()
}

fn open_rooms(world: &World) -> impl Iterator<Item = RoomId> {
    world.nav().rooms().into_iter().filter(|&room| !world.is_locked(room))
}

fn build(world: &mut World, ambition: Ambition) {
    let has_smelter = world.built_stations().any(|(_, it)| it.kind == kind(world, "smelter"));
    let machines = if has_smelter && ambition == Ambition::Machines { MACHINES } else { &[] };
    for (name, wanted) in [CAMP, FURNITURE, SMELTING, machines].concat() {
        let sites = world.state().stations.values().filter(|it| !it.is_built() && it.opens().is_none());
        if sites.count() >= SITES_AT_ONCE {
            return;
        }
        let is_too_soon = match name {
            "workbench" => places_of(world, "rock face").is_empty(),
            "smelter" => places_of(world, "rock face").is_empty() || places_of(world, "seam").is_empty(),
            _ => false,
        };
        if places_of(world, name).len() < wanted && !is_too_soon {
            let is_placed = name == "drill" && place_drill_on_a_belt(world);
            if !is_placed {
                place(world, kind(world, name));
            }
        }
    }
}

/// In the first kind of room that suits it, near the middle of the colony, and with a way left round it if possible.
fn place(world: &mut World, kind: StationKindId) {
    let (def, nav) = (&world.defs().stations[kind], world.nav());
    let usual = def.rooms.iter().flatten().next().copied();
    let rooms: Vec<_> = open_rooms(world).filter(|&room| world.state().rooms[room].kind == usual).collect();
    let floor =
        rooms.iter().flat_map(|&room| nav.regions_of(room)).flat_map(|(sector, mask)| mask.tiles(sector));
    let fits = |&at: &Tile| def.footprint(at, 0).tiles().all(|tile| world.obstruction(tile).is_none());
    let is_cramped =
        |at| def.footprint(at, 0).body.grown(1).tiles().any(|tile| world.fixture(tile).is_some());
    let bounds = world.terrain().bounds();
    let middle = Tile::new(bounds.width() * 2 / 5, bounds.height() / 2);
    let best = floor.filter(fits).min_by_key(|&at| (is_cramped(at), at.octile(middle), at));
    if let Some(at) = best {
        world.apply(&Command::Place(Placement::new(kind, at))).expect("its tiles are free");
    }
}

/// In line with a smelter, with a belt between them.
fn place_drill_on_a_belt(world: &mut World) -> bool {
    let (drill, smelters) = (kind(world, "drill"), places_of(world, "smelter"));
    let offsets = [(0, -3), (0, 3), (-4, 0), (4, 0)].map(Offset::from);
    let mut pairs = smelters.into_iter().flat_map(|to| offsets.map(|by| (to.shifted(by), to)));
    pairs.any(|(from, to)| {
        let belt = BeltSpec { path: vec![from, to], ticks: 1.into(), filter: Filter::All, under: false };
        let is_placed = world.apply(&Command::Place(Placement::new(drill, from))).is_ok();
        if is_placed {
            // If the belt is refused, the ore is hauled.
            world.apply(&Command::Belt(belt)).ok();
        }
        is_placed
    })
}

fn open_a_room(world: &mut World) {
    if world.state().stations.values().any(|it| it.opens().is_some()) {
        return;
    }
    let Some(room) = world.rooms_on_offer().iter().copied().max_by_key(|&room| appeal(world, room)) else {
        return;
    };
    let crew = world.prospect(room).and_then(|card| card.crew);
    world.apply(&Command::Unlock { at: world.nav().first_tile(room), crew }).expect("it is on offer");
}

fn appeal(world: &World, room: RoomId) -> i64 {
    let (defs, card) = (world.defs(), world.prospect(room).expect("it is on offer"));
    if card.kind == defs.room_kinds.find("vault") {
        return i64::MAX;
    }
    let is_new = open_rooms(world).all(|open| world.state().rooms[open].kind != card.kind);
    let taste = TASTES.iter().find(|(name, _)| card.perk.is_some_and(|perk| defs.perks[perk].name == *name));
    let price: u64 = card.price.items.iter().map(|it| it.count.floor()).sum();
    i64::from(is_new) * NEW_KIND_OF_ROOM + taste.map_or(0, |it| it.1) - price as i64
}
