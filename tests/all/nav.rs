use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Cost, Grid, Id, Rect, RoomId, Terrain, Tile};
use undercroft::nav::{Access, Keys, Nav};

use crate::nav_edits::draw;
use crate::nav_model::Model;

fn map(rows: &[&str]) -> Grid<Terrain> {
    Grid::from_rows(rows, Terrain::from_glyph).unwrap()
}

#[test]
fn a_save_needs_one_anchor_with_an_id_of_its_own_in_each_room() {
    let room = RoomId::from_index;
    let restore = |anchors: &[(usize, u16)]| {
        let anchors: Vec<_> = anchors.iter().map(|&(id, x)| (room(id), Tile::new(x, 0))).collect();
        Nav::restore(map(&["..+."]), &anchors, room(7))
    };
    assert_eq!(restore(&[(6, 1), (2, 3)]).unwrap().room_at(Tile::new(0, 0)), Some(room(6)));
    assert!(restore(&[(0, 0)]).is_none(), "a room without an anchor");
    assert!(restore(&[(0, 0), (1, 1), (2, 3)]).is_none(), "two in one room");
    assert!(restore(&[(0, 0), (1, 3), (2, 2)]).is_none(), "one on a door");
    assert!(restore(&[(0, 0), (1, 3), (2, 9)]).is_none(), "one off the map");
    assert!(restore(&[(0, 0), (0, 3)]).is_none(), "one id twice");
    assert!(restore(&[(0, 0), (7, 3)]).is_none(), "an id not yet given out");
}

#[test]
fn the_ruler_names_the_first_barred_door() {
    let mut nav = Nav::new(map(&[".+.+.+."]));
    nav.set_keys(Keys { gates: [Tile::new(3, 0), Tile::new(5, 0)].into(), rings: vec![BTreeSet::new()] });
    let door =
        |from, to| nav.barring_door(Access(1), Tile::new(from, 0), Tile::new(to, 0)).map(|door| door.x);
    assert_eq!([door(0, 6), door(6, 0), door(0, 2)], [Some(3), Some(5), None]);
}

#[test]
fn a_long_walk_goes_round_clutter_for_as_long_as_it_is_there() {
    let mut nav = Nav::new(Grid::filled(300, 100, Terrain::Floor));
    let (from, to) = (Tile::new(0, 50), Tile::new(299, 50));
    let patch = Rect::around(Tile::new(150, 50), 20);
    for cluttered in [false, true, false] {
        patch.tiles().for_each(|tile| nav.set_cluttered(tile, cluttered));
        let path = nav.path(Access::ALL, from, to).unwrap();
        assert_eq!(path.iter().any(|&tile| patch.contains(tile)), !cluttered);
        let least = Cost::octile(299, if cluttered { 42 } else { 0 });
        assert!(nav.path_cost(from, &path).0 <= least.0 * 102 / 100);
    }
}

#[test]
fn long_walks_average_within_two_per_cent_of_the_best_and_none_is_fifteen_over() {
    let rng = &mut Pcg32::seed_from_u64(1);
    for (room, doors, stray) in
        [((12, 8), 150, 0), ((37, 29), 60, 5), ((500, 500), 0, 100), ((500, 500), 0, 300)]
    {
        let model = Model::new(draw(rng, (200, 130), room, doors, stray));
        let (nav, from) = (model.rebuild(), model.rooms.values().max_by_key(|tiles| tiles.len()).unwrap()[0]);
        let far =
            model.costs(Access::ALL, from, false).into_iter().filter(|&(_, cost)| cost > Cost::tiles(48));
        let excess = far.step_by(61).map(|(to, least)| {
            f64::from(nav.path_cost(from, &nav.path(Access::ALL, from, to).unwrap()).0) / f64::from(least.0)
                - 1.0
        });
        let excess: Vec<_> = excess.collect();
        let mean = excess.iter().sum::<f64>() / excess.len() as f64;
        assert!(mean < 0.02, "{mean} with {stray} stray walls");
        assert!(excess.iter().all(|&excess| excess < 0.15));
    }
}

#[test]
fn a_path_is_the_same_after_its_charts_have_made_room_for_others() {
    let mut terrain = Grid::filled(4096, 400, Terrain::Wall);
    for (tile, &drawn) in draw(&mut Pcg32::seed_from_u64(1), (150, 40), (12, 8), 400, 0).iter() {
        terrain[tile] = drawn;
    }
    let nav = Nav::new(terrain);
    let path = || nav.path(Access::ALL, Tile::new(0, 0), Tile::new(149, 37)).unwrap();
    let first = path();
    nav.prepare(Access::ALL, nav.terrain().bounds());
    assert_eq!(path(), first);
}

#[test]
fn a_path_reaches_the_last_tile_of_the_largest_sides() {
    for (width, height) in [(4096, 3), (3, 4096)] {
        let mut nav = Nav::new(Grid::filled(width, height, Terrain::Floor));
        let Rect { min, max } = nav.terrain().bounds();
        nav.set_terrain(Tile::new(max.x - 1, max.y - 1), Terrain::Wall);
        nav.set_cluttered(Tile::new(1, 1), true);
        let path = nav.path(Access::ALL, max, min).unwrap();
        assert!(nav.path_cost(max, &path) < Cost::tiles(4099));
        assert_eq!(nav.survey(Access::ALL, min).distance(max, Cost::MAX), Some(Cost::octile(4095, 2)));
    }
}

#[test]
fn it_can_be_sent_to_another_thread() {
    let nav = Nav::new(map(&[".+."]));
    assert_eq!(std::thread::spawn(move || nav.island_count(Access::ALL)).join().unwrap(), 1);
}

#[test]
fn a_new_door_far_from_the_old_one_shortens_the_walk_between_two_rooms() {
    let mut nav = Nav::new(map(&["............", "+###########", "............"]));
    let distance =
        |nav: &Nav| nav.survey(Access::ALL, Tile::new(11, 0)).distance(Tile::new(11, 2), Cost::MAX);
    assert_eq!(distance(&nav), Some(Cost::tiles(24)));
    nav.set_terrain(Tile::new(11, 1), Terrain::Door);
    assert_eq!(distance(&nav), Some(Cost::tiles(2)));
}

#[test]
fn a_short_walk_takes_the_further_door_to_save_one_tick() {
    let mut nav = Nav::new(map(&[".......", "+#####+", "......."]));
    let (from, to) = (Tile::new(2, 0), Tile::new(3, 2));
    let door =
        |nav: &Nav| nav.path(Access::ALL, from, to).unwrap().iter().find(|tile| tile.y == 1).unwrap().x;
    assert_eq!(door(&nav), 0);
    nav.set_cluttered(Tile::new(0, 1), true);
    assert_eq!(door(&nav), 6, "seven steps and three for the clutter, against nine");
}

#[test]
fn a_rough_survey_gives_up_on_a_way_that_winds_too_far() {
    let hairpin = |length: usize| {
        let (open, wall) = (".".repeat(length + 1), "#".repeat(length) + ".");
        let nav = Nav::new(map(&[&open, &wall, &open]));
        let survey = nav.survey(Access::ALL, Tile::new(0, 0));
        [survey, survey.rough()].map(|mut it| it.distance(Tile::new(0, 2), Cost::MAX).unwrap().ticks())
    };
    assert_eq!([hairpin(90), hairpin(500)], [[182, 182], [1002, 194]]);
}

/// A wall down the middle, with a gate at the top, on the way, and a door for everyone at the bottom.
#[test]
fn a_key_shortens_walks_near_and_far_for_its_holder_alone() {
    for half in [5, 24, 100] {
        let mut terrain = Grid::filled(2 * half + 1, 12, Terrain::Floor);
        let (gate, door) = (Tile::new(half, 1), Tile::new(half, 11));
        Rect::spanning(Tile::new(half, 0), door).tiles().for_each(|tile| terrain[tile] = Terrain::Wall);
        (terrain[gate], terrain[door]) = (Terrain::Door, Terrain::Door);
        let mut nav = Nav::new(terrain);
        nav.set_keys(Keys { gates: [gate].into(), rings: vec![BTreeSet::new(), [gate].into()] });

        let (from, to) = (Tile::new(0, 1), Tile::new(2 * half, 1));
        let round = Cost(2 * (Cost::octile(u32::from(half) - 1, 10) + Cost::STRAIGHT).0);
        // Often enough for searches to give way to tables.
        for _ in 0..20 {
            for (access, way, length) in [(Access(1), door, round), (Access(2), gate, from.octile(to))] {
                assert_eq!(nav.survey(access, from).distance(to, Cost::MAX), Some(length));
                assert!(nav.clone().path(access, from, to).unwrap().contains(&way));
            }
        }
        assert_eq!(nav.path(Access(2), from, gate).unwrap().len(), usize::from(half));
        assert_eq!(nav.path(Access(2), gate, to).unwrap().len(), usize::from(half));
    }
}

#[test]
fn walling_off_a_corner_shifts_that_corner_and_rejoins_only_those_with_a_key_to_it() {
    let mut nav = Nav::new(map(&[&format!(".+{}+.", ".".repeat(50))]));
    let gates = [Tile::new(1, 0), Tile::new(52, 0)];
    nav.set_keys(Keys { gates: gates.into(), rings: gates.map(|gate| [gate].into()).into() });
    let change = nav.set_terrain(Tile::new(4, 0), Terrain::Wall);
    let shifted = change.shifts.iter().flat_map(|it| it.tiles.tiles(it.sector)).map(|tile| tile.x);
    assert_eq!(BTreeSet::from_iter(shifted), [0, 1, 2, 3].into());
    assert_eq!(change.rejoined, [Access(1)]);
}

#[test]
fn long_walks_through_deep_clutter_average_within_three_per_cent_of_the_best() {
    let rng = &mut Pcg32::seed_from_u64(1);
    let mut model = Model::new(draw(rng, (260, 200), (12, 8), 150, 0));
    model.terrain.bounds().tiles().for_each(|tile| model.cluttered[tile] = rng.random_ratio(2, 3));
    let (nav, from) = (model.rebuild(), Tile::new(15, 11));
    let far = model.costs(Access::ALL, from, true).into_iter().filter(|(to, _)| to.x > 200 && to.y > 150);
    let excess = far.step_by(97).map(|(to, least)| {
        100 * nav.path_cost(from, &nav.path(Access::ALL, from, to).unwrap()).0 / least.0 - 100
    });
    let excess: Vec<_> = excess.collect();
    assert!(excess.len() > 10 && excess.iter().sum::<u32>() < 3 * excess.len() as u32, "{excess:?}");
    assert!(excess.iter().all(|&excess| excess < 15), "{excess:?}");
}
