//! Generated maps in scenarios: parameters, spawn tables, placing by room, ships, and `undercroft map`.

use undercroft::base::{Grid, RoomId, Terrain, Tile};
use undercroft::mapgen::KINDS;
use undercroft::nav::Access;
use undercroft::scenario::{self, Origin, Overrides, Scenario};
use undercroft::world::{Command, World};

use super::{Folder, advanced, assert_says, load, measure};

const DEFINITIONS: &str = r#"
    items: {"ore": (), "gem": ()},
    recipes: {"dig": (ticks: 5, outputs: {"ore": 1})},
    stations: {"seam": (recipes: ["dig"], rooms: ["mine"]), "bench": (size: (2, 1), stand: (0, 1))},
    room_kinds: {"camp": (), "mine": (), "farm": (), "vault": ()},
"#;

fn text(fields: &str) -> String {
    format!("({DEFINITIONS}{fields})")
}

fn on_seeds(fields: &str, seeds: u64) -> impl Iterator<Item = World> {
    (1..=seeds).map(move |seed| load(&text(&format!("seed: {seed}, {fields}"))).world)
}

fn bundled(name: &'static str, seed: u64, settings: &[&str]) -> Scenario {
    let settings = settings.iter().map(|it| it.parse().unwrap()).collect();
    scenario::load_with(&Origin::Bundled(name), &Overrides { seed: Some(seed), settings }).unwrap()
}

fn of_kind(world: &World, kind: &str) -> Vec<RoomId> {
    let kind = world.defs().room_kinds.find(kind);
    world.state().rooms.iter().filter(|(_, room)| room.kind == kind).map(|(id, _)| id).collect()
}

#[test]
fn the_bundled_colonies_feed_themselves_on_ten_seeds() {
    for name in ["caverns", "freighter"] {
        let mut maps = Vec::new();
        for seed in 1..=10 {
            let mut scenario = bundled(name, seed, &[]);
            assert!(!maps.contains(scenario.world.terrain()));
            maps.push(scenario.world.terrain().clone());
            // The invariants are checked at every tick of the first seed, with the other bundled scenarios.
            let mut counts = Vec::new();
            for ticks in [1150, 1800] {
                scenario = advanced(scenario, ticks);
                counts.push(measure(&scenario.world, "satisfied(hunger) / colonists"));
            }
            assert!(counts[1] - counts[0] > 2.6, "{name} on seed {seed}: {counts:?} meals each");
        }
    }
}

#[test]
fn one_colony_lives_on_every_kind_of_map() {
    for kind in &KINDS {
        let map = format!(r#"map=Generated(kind: "{}")"#, kind.name);
        let world = advanced(bundled("caverns", 1, &[&map]), 450).world;
        assert_eq!(world.nav().island_count(Access::ALL), 1, "{}", kind.name);
        assert!(measure(&world, "satisfied(hunger)") >= 6.0, "{}", kind.name);
    }
}

const TABLES: &str = r#"
    map: Generated(kind: "offgrid"),
    spawn: (
        rooms: [
            (pick: Start, kind: "camp", name: "Camp"),
            (pick: FarthestEast, kind: "vault", name: "Goal", locked: true),
            (kind: "mine", name: "Mine", weight: 0, least: 2, east: (70, 100), tiles: 30, locked: true),
            (kind: "farm", weight: 9, most: 3, east: (0, 60), locked: true),
            (weight: 1, locked: true),
        ],
        scatter: [(rolls: (2, 2), table: [(station: "seam", weight: 900), (item: "gem", count: 3, east: (0, 50), most: 4)])],
    ),
    colonists: [(room: "start", count: 2)],
"#;

#[test]
fn a_table_keeps_its_rules_on_every_seed() {
    for world in on_seeds(TABLES, 12) {
        let (nav, goal) = (world.nav(), world.room_named("Goal").unwrap());
        let reaches_east_edge = |room| (1..43).any(|y| nav.room_at(Tile::new(70, y)) == Some(room));
        assert!(reaches_east_edge(goal) && of_kind(&world, "vault") == [goal]);
        assert_eq!(
            nav.room_at(world.state().colonists.values().next().unwrap().position(0)),
            world.room_named("Camp")
        );
        assert_eq!(of_kind(&world, "farm").len(), 3);
        assert!(of_kind(&world, "farm").iter().all(|&farm| nav.first_tile(farm).x < 43));
        assert_eq!(of_kind(&world, "mine").len(), 2);
        assert!(["Mine", "Mine 2"].iter().all(|name| nav.room_size(world.room_named(name).unwrap()) >= 30));
        assert_eq!(world.state().locked.len(), nav.rooms().len() - 1);
        assert_eq!(measure(&world, "stock(gem)"), 12.0);
        assert!(world.items().all(|(_, whereabouts)| world.tile_of(whereabouts).x <= 36));
        assert_eq!((world.state().hidden.len(), measure(&world, "stations(seam)")), (4, 0.0));
    }
}

/// People script commands at the tiles that a seed gave them.
#[test]
fn a_seed_gives_the_rooms_and_finds_that_it_always_has() {
    let mut found = String::new();
    for world in on_seeds(&format!(r#"{TABLES} placed: [(kind: "bench", room: "start", count: 5)]"#), 3) {
        let state = world.state();
        let rooms = ["mine", "farm", "vault"].into_iter().flat_map(|kind| of_kind(&world, kind));
        let tiles = (rooms.map(|room| world.nav().first_tile(room)))
            .chain(state.hidden.iter().map(|it| it.at))
            .chain(state.stations.values().flat_map(|it| it.footprint.tiles()))
            .chain(state.piles.sorted().into_iter().map(|(&tile, _)| tile));
        found.extend(tiles.map(|tile| tile.to_string()));
    }
    assert_eq!(xxhash_rust::xxh3::xxh3_64(found.as_bytes()), 7289641076920862693);
}

#[test]
fn prices_rise_to_the_east() {
    let table = r#"map: Generated(kind: "offgrid"), spawn: (rooms: [(locked: true, cost: {"ore": 2}, rise: {"ore": 10, "gem": 1})])"#;
    let exported = scenario::to_text(&load(&text(table))).unwrap();
    let rooms: Vec<_> = exported.lines().filter(|line| line.contains("locked: true")).collect();
    assert_says(rooms[0], r#"cost: {"ore": 6})"#);
    assert_says(rooms[rooms.len() - 1], r#"cost: {"ore": 11, "gem": 1})"#);
}

#[test]
fn weights_are_the_odds() {
    let table = r#"map: Generated(kind: "interior", size: (200, 200)), spawn: (rooms: [(kind: "mine", weight: 3), (kind: "farm")])"#;
    let world = load(&text(table)).world;
    let odds = of_kind(&world, "mine").len() as f64 / of_kind(&world, "farm").len() as f64;
    assert!((2.3..3.9).contains(&odds), "{odds}");
}

#[test]
fn stations_in_a_locked_room_appear_when_it_opens_even_after_a_save_or_an_export() {
    let scenario = load(&text(TABLES));
    let folder = Folder::with(&[]);
    scenario::save(&scenario, &folder.path("a.save")).unwrap();
    for mut world in [
        folder.load("a.save").unwrap().world,
        load(&scenario::to_text(&scenario).unwrap()).world,
        scenario.world,
    ] {
        while let Some(&room) = world.rooms_on_offer().first() {
            world.apply(&Command::Unlock { at: world.nav().first_tile(room), crew: None }).unwrap();
        }
        (0..5).for_each(|_| world.step());
        world.check().unwrap();
        assert_eq!((measure(&world, "stations(seam)"), measure(&world, "produced(ore)")), (4.0, 4.0));
    }
}

#[test]
fn things_are_placed_by_room_on_a_drawn_map_too() {
    let world = load(&text(
        r#"map: Drawn([".....#....", ".....+....", ".....#....", ".....#...."]),
        rooms: [(at: (9, 0), kind: "mine")],
        placed: [(kind: "seam", room: "mine", count: 14, name: "Seam"), (kind: "seam", at: (7, 1))],
        zones: [(room: "start", size: (3, 2), name: "Store")],
        script: [(1, Spawn(room: "start")), (1, Place(kind: "bench", room: "start")), (1, Give(item: "gem", room: "mine"))],
        expect: [At(1, "stations(seam) + stations(Seam 14) + stations(bench) + colonists + stock(gem) == 19")]"#,
    ));
    assert_eq!(world.test().to_string(), "");
    assert_eq!(world.world.station_at(Tile::new(6, 1)), None, "the way in is kept clear");
    assert_eq!(world.world.state().zones.values().next().unwrap().area.area(), 6);
}

#[test]
fn only_the_chosen_group_uses_the_vents() {
    let world = bundled("freighter", 1, &[]).world;
    assert!(world.state().doors.len() >= 2);
    assert_eq!(measure(&world, "islands(Okoye)"), 1.0);
    assert_eq!(measure(&world, "islands(Ishii)"), 1.0 + world.state().doors.len() as f64 / 2.0);
    let crew = world.access_of(world.colonist_named("Ishii").unwrap());
    let mut stations = world.state().stations.values();
    let first = stations.next().unwrap().at;
    assert!(stations.all(|station| world.nav().connected(crew, first, station.at)));
}

#[test]
fn faults_are_reported_where_they_are_written() {
    let cabin = r######"name: "Cabin", rows: ["##+##", "#...#", "#...#", "#####"]"######;
    let ship =
        |module: &str| format!(r#"map: Generated(kind: "ship", size: (40, 20), modules: [({module})])"#);
    let on_rooms = |field: &str| format!(r#"map: Generated(kind: "rooms"), {field}"#);
    for (fields, message) in [
        (r#"map: Generated(kind: "caves", «fil: 3)"#.to_owned(), "did you mean `fill`?"),
        (
            r#"map: Generated(kind: "caves", «wilderness: 3)"#.into(),
            "`caves` has no `wilderness`; its parameters are `fill`",
        ),
        (r#"map: Generated(kind: "caves", «fill: 101)"#.into(), "from 0 to 100"),
        (r#"map: Generated(kind: "dla", «symmetry: "up")"#.into(), "`top-bottom` or `both`"),
        (r#"map: Generated(kind: "maze", «size: (4, 90))"#.into(), "`maze` needs 13 by 13"),
        (r#"map: Generated(kind: "wfc", «sample: Open(3, 3))"#.into(), "one chunk needs 7 by 7"),
        (r#"map: Generated(kind: "bsp", «vents_for: [])"#.into(), "only `ship` takes"),
        (ship(&format!("«{cabin}, zone: Aft, count: 9")), "the module `Cabin` didn't fit aft"),
        (ship(&format!(r#"{cabin}, «kind: "mime""#)), "did you mean `mine`?"),
        (
            ship(&format!(r#"{cabin}, furniture: [(kind: "bench", «at: (1, 2))]"#)),
            "isn't all on the floor of `Cabin`",
        ),
        (ship(r####"name: "Box", «rows: ["###", "#.#", "###"]"####), "needs an exit"),
        (on_rooms(r#"spawn: (rooms: [(weight: 0, «kind: "mime")])"#), "did you mean `mine`?"),
        (on_rooms(r#"spawn: (rooms: [«(least: 500)])"#), "needs 500 rooms"),
        (on_rooms(r#"spawn: (rooms: [(«east: (60, 40))])"#), "to a higher one"),
        (on_rooms(r#"spawn: (scatter: [(table: [(weight: 0, «station: "seem")])])"#), "did you mean `seam`?"),
        (on_rooms(r#"placed: [(kind: "bench", «room: "mime")]"#), "did you mean `mine`?"),
        (on_rooms(r#"placed: [(kind: "bench", «room: "start", count: 900)]"#), "no space for more than"),
        (on_rooms(r#"colonists: [(at: (1, 1), «room: "start")]"#), "not both"),
    ] {
        let error = scenario::from_text(&text(&fields.replace('«', ""))).err().expect(&fields);
        assert_says(error.message(), message);
        assert_says(error, &format!("scenario.ron:6:{}\n", fields.find('«').unwrap() + 1));
    }
}

#[test]
fn the_command_prints_the_map_that_a_scenario_gets() {
    let folder = Folder::with(&[("sample.txt", &"#.#.#.#\n.......\n".repeat(4))]);
    let printed = |line: &str| {
        Grid::from_rows(&folder.run(line).out.lines().collect::<Vec<_>>(), Terrain::from_glyph).unwrap()
    };
    for kind in KINDS.iter().map(|kind| kind.name) {
        let world = load(&format!(r#"(seed: 7, map: Generated(kind: "{kind}", size: (47, 31)))"#)).world;
        assert_eq!(&printed(&format!("map {kind} --size 47x31 --seed 7")), world.terrain());
    }
    folder.write(
        "a.ron",
        r#"(map: Generated(kind: "wfc", chunk: 2, variants: "none", sample: File("sample.txt")))"#,
    );
    let scenario = folder.load("a.ron").unwrap();
    assert_eq!(
        &printed("map wfc --set chunk=2 --set variants=none --sample sample.txt"),
        scenario.world.terrain()
    );
    assert_eq!(
        scenario.basis.parts(),
        [folder.path("sample.txt")],
        "a change to the sample reloads the scenario"
    );
    for (line, message) in [
        ("map cave", "did you mean `caves`?"),
        ("map ship --size 3x3", "too small"),
        ("map caves --size 5000x50", "4,096"),
        ("map caves --size 80", "WIDTHxHEIGHT"),
        ("map caves --set fill=soon", "from 0 to 100"),
    ] {
        let ran = folder.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
        assert_says(ran.err, message);
    }
}

#[test]
fn stock_spreads_round_what_is_scattered() {
    let fields = r#"map: Open(9, 9), stock: [(item: "ore", count: 60, room: "start")],
        spawn: (scatter: [(room: "start", rolls: (2, 2), table: [(station: "bench")])])"#;
    for world in on_seeds(fields, 5) {
        assert_eq!(measure(&world, "stations(bench) == 2 and stock(ore) == 60"), 1.0);
    }
}
