//! A `Nav` that has taken over the tables and charts of another map answers as one that started with none.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Terrain, Tile};
use undercroft::nav::{Access, Keys, Nav};

use crate::nav_edits::draw;

const SIZE: (u16, u16) = (90, 60);

#[test]
fn what_is_inherited_changes_no_answer() {
    for seed in 0..6 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut terrain = draw(&mut rng, SIZE, (9, 6), 200, 0);
        let any_tile = |rng: &mut Pcg32| Tile::new(rng.random_range(0..SIZE.0), rng.random_range(0..SIZE.1));
        let errands: Vec<_> = (0..60).map(|_| (any_tile(&mut rng), any_tile(&mut rng))).collect();
        let answers = |nav: &Nav| -> Vec<_> {
            let asked =
                [Access::ALL, Access(1)].into_iter().flat_map(|it| errands.iter().map(move |to| (it, to)));
            asked.map(|(access, &(from, to))| nav.path(access, from, to)).collect()
        };
        let doors = terrain.iter().filter(|&(_, &it)| it == Terrain::Door).map(|(tile, _)| tile);
        let mut keys = Keys { gates: doors.step_by(4).collect(), rings: vec![Default::default()] };

        let mut forebear = Nav::new(terrain.clone());
        for generation in 0..6 {
            for tile in (0..20).map(|_| any_tile(&mut rng)).filter(|tile| !keys.gates.contains(tile)) {
                terrain[tile] = if terrain[tile] == Terrain::Wall { Terrain::Door } else { Terrain::Wall };
            }
            if generation == 4 {
                keys.rings[0] = keys.gates.iter().copied().step_by(2).collect();
            }
            let mut fresh = Nav::new(terrain.clone());
            fresh.set_keys(keys.clone());
            fresh.set_locked(&Vec::from_iter(fresh.room_at(any_tile(&mut rng))), true);
            let mut heir = fresh.clone();
            heir.inherit(&forebear);
            assert!(answers(&heir) == answers(&fresh), "seed {seed}, generation {generation}");
            forebear = heir;
        }
    }
}
