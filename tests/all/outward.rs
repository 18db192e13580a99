//! A search of the ledger gives what a sort of every tile would, however full the shelf and small the island.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use undercroft::base::{Cost, Rect, Tile};
use undercroft::nav::Access;
use undercroft::scenario;
use undercroft::world::{Outward, Within};

const SIDE: u16 = 60;

#[test]
fn entries_come_nearest_first_inside_a_walled_yard_and_outside_it() {
    let yard = Rect::spanning(Tile::new(20, 20), Tile::new(28, 40));
    let is_wall = |tile| yard.grown(1).contains(tile) && !yard.contains(tile);
    let row = |y| String::from_iter((0..SIDE).map(|x| if is_wall(Tile::new(x, y)) { '#' } else { '.' }));
    let rows = Vec::from_iter((0..SIDE).map(row));
    let floor =
        || Rect::spanning(Tile::new(0, 0), Tile::new(SIDE - 1, SIDE - 1)).tiles().filter(|&it| !is_wall(it));

    for (seed, count) in (0..).zip([3, 40, 120, 900, 3000]) {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let items = floor().sample(rng, count);
        let stock =
            String::from_iter(items.iter().map(|at| format!(r#"(item: "ore", at: ({}, {})),"#, at.x, at.y)));
        let text = format!(r#"(items: {{"ore": ()}}, map: Drawn({rows:?}), stock: [{stock}])"#);
        let world = scenario::from_text(&text).unwrap().world;
        let shelf = world.ledger().goods(None, None).next().unwrap();

        for centre in [yard.tiles().sample(rng, 5), floor().sample(rng, 5)].concat() {
            for limit in [Cost::tiles(9), Cost::MAX] {
                let island = Within::walk_of(world.nav(), Access::ALL, centre).unwrap();
                let mut search = Outward::new(&world, shelf, centre, island, limit);
                let found = Vec::from_iter(std::iter::from_fn(|| search.next(&world)));

                let same_side = items.iter().filter(|&&at| yard.contains(at) == yard.contains(centre));
                let mut expected = Vec::from_iter(same_side.map(|&at| (centre.octile(at), at)));
                expected.retain(|&(distance, _)| distance <= limit);
                expected.sort_unstable();
                assert_eq!(found, expected, "{count} items, from {centre}");
            }
        }
    }
}
