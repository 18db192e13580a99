//! `LeastWalk` against every way of giving out hauls, on a line where a walk is a difference.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::scenario;
use undercroft::world::{Site, Task};

/// Where along the line, and for which kind of item.
type Spot = (u16, usize);

/// The least total walk, over every order in which colonists could choose stations.
fn least(colonists: &[u16], items: &[Spot], stations: &[Spot]) -> u16 {
    fn without<T: Copy + PartialEq>(all: &[T], one: T) -> Vec<T> {
        all.iter().copied().filter(|&it| it != one).collect()
    }
    let pairs = colonists.iter().flat_map(|&from| stations.iter().map(move |&station| (from, station)));
    let walks = pairs.map(|(from, station)| {
        let suitable = items.iter().copied().filter(|item| item.1 == station.1);
        let item = suitable.min_by_key(|item| (item.0.abs_diff(from), item.0)).unwrap();
        let rest = least(&without(colonists, from), &without(items, item), &without(stations, station));
        from.abs_diff(item.0) + item.0.abs_diff(station.0) + rest
    });
    walks.min().unwrap_or(0)
}

#[test]
fn hauls_are_paired_for_the_least_total_walk() {
    for seed in 0..200 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (count, kinds) = (rng.random_range(2..=4), rng.random_range(1..=3));
        let mut tiles: Vec<u16> = (0..36).collect();
        tiles.shuffle(&mut rng);
        let spots = |nth: usize| Vec::from_iter((0..count).map(|n| (tiles[nth * count + n], n % kinds)));
        let (colonists, items, stations) = (&tiles[..count], spots(1), spots(2));
        let list =
            |spots: &[Spot], entry: fn(Spot) -> String| String::from_iter(spots.iter().copied().map(entry));
        let text = format!(
            r#"(items: {{"0": (), "1": (), "2": ()}}, map: Open(36, 1), policy: (assign: LeastWalk),
            recipes: {{{}}}, stations: {{"shop": (recipes: ["0", "1", "2"])}},
            placed: [{}], stock: [{}], colonists: [{}])"#,
            list(&[(0, 0), (0, 1), (0, 2)], |(_, kind)| format!(
                r#""{kind}": (ticks: 9, inputs: {{"{kind}": 1}}),"#
            )),
            list(&stations, |(x, kind)| format!(r#"(kind: "shop", at: ({x}, 0), recipe: "{kind}"),"#)),
            list(&items, |(x, kind)| format!(r#"(item: "{kind}", at: ({x}, 0)),"#)),
            list(&spots(0), |(x, _)| format!("(at: ({x}, 0)),")),
        );
        let world = scenario::from_text(&text).unwrap().world;
        let state = world.state();
        let walks = state.jobs.iter().map(|(_, job)| match job.task {
            Task::Transport { from: Site::Floor(item), to: Site::Station(id), .. } => {
                state.colonists[job.colonist].at.x.abs_diff(item.x) + item.x.abs_diff(state.stations[id].at.x)
            }
            other => panic!("{other:?} is no haul from the floor"),
        });
        assert_eq!(walks.sum::<u16>(), least(colonists, &items, &stations), "seed {seed}: {text}");
    }
}
