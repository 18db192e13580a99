//! What is particular to each kind.

use super::*;
use crate::mapgen::tools::canvas::rim;

fn maps(words: &str, seeds: u64) -> impl Iterator<Item = Generated> {
    (0..seeds).map(move |seed| check(&generator(words), seed).unwrap())
}

fn count(map: &Generated, terrain: Terrain) -> usize {
    map.terrain.iter().filter(|&(_, &it)| it == terrain).count()
}

fn plan(rows: &str) -> Grid<Terrain> {
    Grid::from_rows(&rows.split(' ').collect::<Vec<_>>(), Terrain::from_glyph).unwrap()
}

/// The floor around `middle`, which must be a block with nothing but wall and doors around it.
fn room_around(middle: Tile, terrain: &Grid<Terrain>) -> Rect {
    let end = |dir| {
        let line = std::iter::successors(Some(middle), |tile| Some(tile.step(dir)));
        line.take_while(|&tile| terrain.at(tile) == Terrain::Floor).last().unwrap()
    };
    let [north, east, south, west] = Dir::STRAIGHT.map(end);
    let floor = Rect::spanning(Tile::new(west.x, north.y), Tile::new(east.x, south.y));
    assert!(floor.grown(1).tiles().all(|tile| (terrain[tile] == Terrain::Floor) == floor.contains(tile)));
    floor
}

#[test]
fn offgrid_has_a_river_and_rooms_with_doors_west_and_north() {
    for Generated { terrain, rooms, start, .. } in
        (3..13).flat_map(|size| maps(&format!("offgrid room_size={size}"), 5).collect::<Vec<_>>())
    {
        let wet_rows = terrain.rows().filter(|row| row.contains(&Terrain::Water)).count();
        assert!(wet_rows * 5 >= usize::from(terrain.height()) * 4);
        for floor in rooms.iter().map(|&room| room_around(room, &terrain)) {
            let doors = |side| {
                rim(floor.grown(1)).filter(|&(it, out)| out == side && terrain[it] == Terrain::Door).count()
            };
            assert!(floor.width() >= 3 && floor.height() >= 3 && !floor.contains(start));
            assert_eq!((doors(Dir::West), doors(Dir::North)), (1, usize::from(floor.min.y > 1)));
        }
    }
}

#[test]
fn an_interior_is_all_rooms_and_the_others_have_corridors() {
    for (words, has_corridors) in [("interior", false), ("rooms", true), ("bsp", true), ("maze", true)] {
        for map in maps(words, 5) {
            let indoors: usize = map.rooms.iter().map(|&room| room_around(room, &map.terrain).area()).sum();
            assert_eq!(indoors < count(&map, Terrain::Floor), has_corridors, "{words}");
        }
    }
}

#[test]
fn a_maze_without_loops_has_one_way_between_any_two_tiles() {
    for map in maps("maze loops=0 cover=0", 5) {
        assert_eq!(count(&map, Terrain::Floor), 2 * 40 * 25 - 1);
    }
}

#[test]
fn the_rule_of_the_caves_is_the_one_given() {
    let floor = |words| count(&generator(words).generate(1).unwrap(), Terrain::Floor);
    assert_eq!(floor("caves birth=9 survival=9 pillars=0"), 78 * 48);
    assert!(floor("caves birth=4") < floor("caves") && floor("caves") < floor("caves birth=6"));
}

#[test]
fn a_symmetric_cave_is_its_own_mirror_image_doors_and_all() {
    for (symmetry, expected) in
        [("left-right", (true, false)), ("top-bottom", (false, true)), ("both", (true, true))]
    {
        for Generated { terrain, .. } in maps(&format!("dla symmetry={symmetry}"), 3) {
            let rows: Vec<_> = terrain.rows().collect();
            let across = rows.iter().all(|row| row.iter().eq(row.iter().rev()));
            assert_eq!((across, rows.iter().eq(rows.iter().rev())), expected);
        }
    }
}

#[test]
fn chunks_come_from_the_sample_and_their_edges_agree() {
    let mut wfc = generator("wfc chunk=4");
    wfc.sample = Some(plan(
        "############# #...#...#...# #...+...+...# #...#...#...# ##+###+###+## #...#...#...# #...+.~.+...# #...#...#...# ##+###+###+## #...#...#...# #...+...+...# #...#...#...# #############",
    ));
    wfc.size = (41, 29);
    let map = check(&wfc, 1).unwrap();
    let Workings::Chunks { palette, chosen, .. } = &map.workings else { panic!() };
    assert_eq!(palette.len(), 9);
    for (cell, &chunk) in chosen.iter() {
        let on_map = |tile: Tile| map.terrain[Tile::new(cell.x * 4 + tile.x, cell.y * 4 + tile.y)];
        assert!(palette[usize::from(chunk)].iter().all(|(tile, &it)| on_map(tile) == it), "{cell}");
    }
    wfc.sample = Some(plan("#### #..# ####"));
    assert_eq!(wfc.generate(1), Err(Error::SampleTooSmall { size: (4, 3), side: 5 }));
}

fn module(name: &str, zone: HullZone, turns: &[u8], count: u32) -> Module {
    let mut module = Module::new(name, plan("####### #.....# #.....+ #.....# ###+###")).unwrap();
    (module.zone, module.turns, module.count) = (zone, turns.into(), count);
    module
}

#[test]
fn modules_keep_to_their_zones_turns_and_padding() {
    let mut ship = generator("ship padding=4 vents=100");
    let zones = [HullZone::Aft, HullZone::Edge, HullZone::Fore, HullZone::Core];
    ship.modules = zones.map(|zone| module("any", zone, &[0, 3], 2)).into();
    let mut vents = 0;
    for map in (0..30).map(|seed| check(&ship, seed).unwrap()) {
        let Workings::Ship { berths, zones: parts, hatches } = &map.workings else { panic!() };
        let lies_in = |tile, zone| parts.iter().any(|it| it.0 == zone && it.1.contains(tile));
        assert_eq!(berths.len(), 8);
        for berth in berths {
            assert!([0, 3].contains(&berth.turn));
            assert_eq!(
                berths.iter().filter(|it| it.area.tiles().any(|it| berth.area.grown(4).contains(it))).count(),
                1
            );
            assert!(match zones[berth.module] {
                HullZone::Aft => berth.area.min.x == 1,
                HullZone::Edge => berth.area.min.y == 1 || berth.area.max.y == 42,
                HullZone::Fore => lies_in(berth.area.max, HullZone::Fore),
                zone => lies_in(berth.area.middle(), zone),
            });
        }
        // Those who may not use the vents can still get to every module.
        let mut sealed = map.terrain.clone();
        hatches.iter().for_each(|&hatch| sealed[hatch] = Terrain::Wall);
        let steps = steps_from(map.start, &sealed);
        assert!(map.rooms.iter().all(|&room| steps[room] != UNREACHED));
        assert_eq!(Areas::islands(&sealed).sizes.len(), 1 + hatches.len() / 2);
        vents += hatches.len() / 2;
    }
    assert!(vents > 30, "{vents}");
}

#[test]
fn a_module_that_cannot_fit_is_named() {
    let mut ship = generator("ship");
    ship.modules =
        vec![module("cabin", HullZone::Anywhere, &[0], 2), module("engine", HullZone::Aft, &[0], 9)];
    let message = ship.generate(1).unwrap_err().to_string();
    assert!(
        message.starts_with(
            "the module `engine` didn't fit aft in a ship of 88 by 44 tiles, on any of 20 seeds"
        )
    );
}

#[test]
fn a_plan_that_is_no_module_is_refused() {
    let error = |rows| Module::new("", plan(rows)).unwrap_err();
    assert_eq!(error("#.# #.# #+#"), ModuleError::Gap(Tile::new(1, 0)));
    assert_eq!(error("### #.# ###"), ModuleError::NoExit);
    assert_eq!(error("+## #.# #+#"), ModuleError::IdleDoor(Tile::new(0, 0)));
    assert_eq!(error("##### #.#.# #+###"), ModuleError::Divided);
}
