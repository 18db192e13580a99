use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::*;
use crate::base::Rect;

fn offgrid(size: (u16, u16), room_size: u16, wilderness: u16, seed: u64) -> Result<Generated, Error> {
    generate(&Generator::Offgrid(Offgrid { size, room_size, wilderness }), seed)
}

fn usual(seed: u64) -> Generated {
    generate(&Generator::Offgrid(Offgrid::default()), seed).unwrap()
}

/// The floor around `middle`, which must be a block with nothing but wall and doors around it.
fn room_around(middle: Tile, terrain: &Grid<Terrain>) -> Rect {
    let end = |dir| {
        let line = std::iter::successors(Some(middle), |tile| Some(tile.step(dir)));
        line.take_while(|&tile| terrain.at(tile) == Terrain::Floor).last().unwrap()
    };
    let [north, east, south, west] = Dir::STRAIGHT.map(end);
    let floor = Rect::spanning(Tile::new(west.x, north.y), Tile::new(east.x, south.y));
    for tile in Rect::around(floor.min, 1).union(Rect::around(floor.max, 1)).tiles() {
        assert_eq!(terrain[tile] == Terrain::Floor, floor.contains(tile), "{tile}");
    }
    floor
}

fn check(map: &Generated) {
    let terrain = &map.terrain;
    let steps = steps_from(map.start, terrain);
    assert_eq!(terrain[map.start], Terrain::Floor);
    for (tile, &kind) in terrain.iter() {
        assert_eq!(steps[tile].is_some(), kind.is_passable(), "{tile} is cut off");
        if kind == Terrain::Door {
            let sides = Dir::STRAIGHT.map(|dir| terrain.at(tile.step(dir)).glyph());
            assert!(matches!(sides, ['#', '.', '#', '.'] | ['.', '#', '.', '#']), "{tile} leads nowhere");
        }
    }
    let wet_rows = terrain.rows().filter(|row| row.contains(&Terrain::Water)).count();
    assert!(wet_rows * 5 >= usize::from(terrain.height()) * 4);
    assert!(map.rooms.is_sorted_by_key(|&room| steps[room]));

    let floors: Vec<_> = map.rooms.iter().map(|&room| room_around(room, terrain)).collect();
    assert_eq!(floors.iter().map(|floor| floor.min).collect::<BTreeSet<_>>().len(), floors.len());
    for floor in floors {
        let doors = |end, dir| {
            Rect::spanning(floor.min, end).tiles().filter(|t| terrain[t.step(dir)] == Terrain::Door).count()
        };
        assert!(
            floor.max.x - floor.min.x >= 2 && floor.max.y - floor.min.y >= 2 && !floor.contains(map.start)
        );
        assert_eq!(doors(Tile::new(floor.min.x, floor.max.y), Dir::West), 1);
        assert_eq!(doors(Tile::new(floor.max.x, floor.min.y), Dir::North), usize::from(floor.min.y > 1));
    }
}

#[test]
fn any_parameters_give_a_sound_map_or_the_size_that_would() {
    let mut dice = Dice::new(0, Stream::Walls);
    for seed in 0..600 {
        let size = (dice.roll(0..=120), dice.roll(0..=110));
        let (room_size, wilderness) =
            (dice.roll(3..=if seed % 8 == 0 { 64 } else { 12 }), dice.roll(0..=100));
        match offgrid(size, room_size, wilderness, seed) {
            Ok(map) => {
                assert_eq!((map.terrain.width(), map.terrain.height()), size);
                check(&map);
            }
            Err(Error::TooSmall { least, .. }) => {
                assert!(size.0 < least.0 || size.1 < least.1);
                check(&offgrid(least, room_size, wilderness, seed).unwrap());
            }
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn bad_parameters_are_named() {
    let message = |size, room_size| offgrid(size, room_size, 30, 1).unwrap_err().to_string();
    assert_eq!(
        message((12, 40), 7),
        "a map of 12 by 40 tiles is too small; a river, wilderness and one room need 21 by 9"
    );
    assert_eq!(message((80, 50), 2), "`room_size` is 2; it must be from 3 to 64");
    assert!(message((u16::MAX, 50), 7).contains("4,096"));
}

#[test]
fn every_kind_is_dealt_before_any_repeats() {
    let hands: BTreeSet<Vec<_>> =
        (0..10).map(|seed| usual(seed).deal(&[0, 1, 2, 3, 4]).iter().map(|room| room.1).collect()).collect();
    assert_eq!(hands.len(), 10);
    for round in hands.iter().flat_map(|hand| hand.chunks(5)) {
        assert_eq!(round.iter().flatten().collect::<BTreeSet<_>>().len(), round.len());
    }
    assert!(usual(1).deal::<u8>(&[]).iter().all(|(_, kind)| kind.is_none()));
}

/// Scenarios place things by tile on generated maps, so a change here breaks people's files.
#[test]
fn a_seed_gives_the_map_that_it_always_has() {
    let hash = |seed| {
        let map = usual(seed);
        let mut text = map.terrain.to_rows().join("\n") + &map.start.to_string();
        text.extend(map.deal(&['a', 'b', 'c']).iter().map(|(room, kind)| format!("{room}{}", kind.unwrap())));
        xxh3_64(text.as_bytes())
    };
    assert_eq!([1, 2, u64::MAX].map(hash), [6453147353572576009, 18393175944061197316, 3982001137678454575]);
}
