use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::tools::areas::Areas;
use super::tools::doors;
use super::*;

/// A kind's name, and then any settings, as in `"caves fill=40"`.
fn generator(words: &str) -> Generator {
    let mut words = words.split(' ');
    let mut generator = Generator::new(Kind::named(words.next().unwrap()).unwrap());
    for (name, value) in words.map(|setting| setting.split_once('=').unwrap()) {
        generator.set(generator.kind().parameter(name).unwrap(), value.parse().unwrap()).unwrap();
    }
    generator
}

/// What is true of every map: one floor, closed in, with doors that part rooms.
fn fault(map: &Generated) -> Option<String> {
    let (terrain, rooms) = (&map.terrain, Areas::rooms(&map.terrain));
    let steps = steps_from(map.start, terrain);
    let parts_rooms = |door| {
        doors::way_through(terrain, door).map(|dir| rooms.either_side(door, dir)).is_some_and(|(a, b)| a != b)
    };
    let listed: BTreeSet<_> = map.rooms.iter().map(|&room| rooms.of[room]).collect();
    if let Some((tile, _)) =
        terrain.iter().find(|&(tile, kind)| kind.is_passable() && steps[tile] == UNREACHED)
    {
        Some(format!("{tile} is cut off"))
    } else if let Some((tile, _)) =
        terrain.iter().find(|&(tile, &it)| it == Terrain::Door && !parts_rooms(tile))
    {
        Some(format!("{tile} leads nowhere"))
    } else if map.rooms.iter().chain([&map.start]).any(|&room| terrain[room] != Terrain::Floor) {
        Some("a room is not floor".into())
    } else if listed.is_empty()
        || listed.len() != map.rooms.len()
        || !map.rooms.is_sorted_by_key(|&it| steps[it])
    {
        Some("the rooms are not listed once each, nearest first".into())
    } else {
        None
    }
}

fn check(generator: &Generator, seed: u64) -> Result<Generated, Error> {
    let map = generator.generate(seed)?;
    assert_eq!((map.terrain.width(), map.terrain.height()), generator.size);
    if let Some(fault) = fault(&map) {
        let settings: Vec<_> =
            generator.settings().map(|(parameter, number)| (parameter.name, number)).collect();
        panic!(
            "{fault} in {} {settings:?}, seed {seed}:\n{}",
            generator.kind().name,
            map.terrain.to_rows().join("\n")
        );
    }
    Ok(map)
}

#[test]
fn the_check_finds_what_it_looks_for() {
    let map = generator("interior loops=0").generate(1).unwrap();
    let door = map.terrain.iter().find(|&(_, &it)| it == Terrain::Door).unwrap().0;
    for (tile, terrain, found) in
        [(door, Terrain::Wall, "cut off"), (map.rooms[1], Terrain::Door, "leads nowhere")]
    {
        let mut spoiled = map.clone();
        spoiled.terrain[tile] = terrain;
        assert!(fault(&spoiled).unwrap().contains(found));
    }
}

#[test]
fn any_parameters_give_a_sound_map_or_the_size_that_would() {
    let seeds = std::env::var("UNDERCROFT_SEEDS").map_or(200, |seeds| seeds.parse().unwrap());
    for (kind, seed) in KINDS.iter().flat_map(|kind| (0..seeds).map(move |seed| (kind, seed))) {
        let (mut generator, mut dice) = (Generator::new(kind), Dice::new(seed, Stream::Scatter));
        generator.size = (dice.roll(0..=75), dice.roll(0..=55));
        for parameter in kind.parameters {
            let (least, most) = (parameter.least, parameter.most);
            let number = [least, most, dice.roll(least..=most), parameter.usual][dice.below(7).min(3)];
            generator.set(parameter, parameter.value(number)).unwrap();
        }
        if let Err(Error::TooSmall { least, size, .. }) = generator.generate(seed) {
            assert!(size.0 < least.0 || size.1 < least.1);
            generator.size = (least.0.max(size.0), least.1.max(size.1));
        }
        match check(&generator, seed) {
            Ok(_) => {}
            Err(Error::NoBerth { seeds: ..5, .. }) => {}
            Err(error) => panic!("{error}: {generator:?}, seed {seed}"),
        }
    }
}

#[test]
fn the_longest_and_thinnest_maps_are_sound() {
    for (kind, size) in KINDS.iter().flat_map(|kind| [(kind, (4096, 15)), (kind, (41, 1024))]) {
        let mut generator = Generator::new(kind);
        generator.size = size;
        check(&generator, 1).unwrap();
    }
}

#[test]
fn with_its_usual_parameters_every_kind_has_rooms_and_doors() {
    for (kind, seed) in KINDS.iter().flat_map(|kind| (0..12).map(move |seed| (kind, seed))) {
        let map = check(&Generator::new(kind), seed).unwrap();
        assert!(map.rooms.len() >= 4, "{} has {} rooms on seed {seed}", kind.name, map.rooms.len());
    }
}

/// Scenarios place things by tile on generated maps, so a change here breaks people's files.
#[test]
fn a_seed_gives_the_map_that_it_always_has() {
    let hash = |generator: &Generator, seed| {
        let map = generator.generate(seed).unwrap();
        let mut text = map.terrain.to_rows().join("\n") + &map.start.to_string();
        text.extend(map.deal(&['a', 'b', 'c']).iter().map(|(room, kind)| format!("{room}{}", kind.unwrap())));
        xxh3_64(text.as_bytes())
    };
    let hashes = |words| [1, 2, u64::MAX].map(|seed| hash(&generator(words), seed));
    assert_eq!(hashes("offgrid"), [6453147353572576009, 18393175944061197316, 3982001137678454575]);
    let pinned = include_str!("pinned.txt");
    let settings = pinned.lines().map(|line| line.split_once(' ').unwrap().1);
    let line = |words| format!("{:016x} {words}\n", hashes(words).into_iter().fold(0, |all, one| all ^ one));
    let found: String = settings.map(line).collect();
    assert!(found == pinned, "the maps have changed, to\n{found}");
    assert!(KINDS.iter().all(|kind| pinned.contains(&format!(" {}\n", kind.name))));
}

#[test]
fn a_film_ends_on_the_same_map_and_keeps_few_frames() {
    for kind in &KINDS {
        let (map, film) = Generator::new(kind).record(3).unwrap();
        assert_eq!(map, Generator::new(kind).generate(3).unwrap());
        assert_eq!(film.frames().last().unwrap().terrain, map.terrain);
        assert!(film.frames().len() > 10, "{}", kind.name);
        assert!(film.frames().chunk_by(|a, b| a.stage == b.stage).all(|stage| stage.len() <= 65));
    }
}

#[test]
fn bad_parameters_are_named() {
    let sized = |words, size| {
        let mut generator = generator(words);
        generator.size = size;
        generator.generate(1).unwrap_err().to_string()
    };
    let small = "a map of 12 by 40 tiles is too small; with these parameters `offgrid` needs 21 by 9";
    assert_eq!(sized("offgrid", (12, 40)), small);
    assert!(sized("caves", (u16::MAX, 50)).contains("4,096"));
    let set = |kind, name, value: &str| {
        let mut generator = generator(kind);
        generator
            .set(generator.kind().parameter(name).unwrap(), value.parse().unwrap())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(set("offgrid", "room_size", "2"), "`room_size` is 2; it must be from 3 to 64");
    assert_eq!(set("voronoi", "borders", "1"), "`borders` is 1; it must be `walls` or `tunnels`");
}

#[test]
fn every_kind_is_dealt_before_any_repeats() {
    let usual = |seed| generator("offgrid").generate(seed).unwrap();
    let hands: BTreeSet<Vec<_>> =
        (0..10).map(|seed| usual(seed).deal(&[0, 1, 2, 3, 4]).iter().map(|room| room.1).collect()).collect();
    assert_eq!(hands.len(), 10);
    for round in hands.iter().flat_map(|hand| hand.chunks(5)) {
        assert_eq!(round.iter().flatten().collect::<BTreeSet<_>>().len(), round.len());
    }
    assert!(usual(1).deal::<u8>(&[]).iter().all(|(_, kind)| kind.is_none()));
}

mod kinds;

#[test]
fn every_generator_can_be_stopped() {
    for kind in &KINDS {
        let make = |stop: bool| Generator::new(kind).make_until(std::sync::Arc::new(stop.into()), 1, false);
        assert!(make(true).is_none(), "{}", kind.name);
        assert_eq!(make(false).unwrap().unwrap().0, Generator::new(kind).generate(1).unwrap());
    }
}
