//! Many hauls from beyond reach, called for in one tick, go out as a comparison of every pair would give them.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use undercroft::base::{Id, Rect, Tile};
use undercroft::scenario;
use undercroft::world::{Site, Task};

/// A colonist's number, the tile of its item, and that of the mill.
type Haul = (usize, Tile, Tile);

fn by_brute_force(colonists: &[Tile], mut items: Vec<Tile>, mut mills: Vec<Tile>) -> Vec<Haul> {
    let mut hauls: Vec<Haul> = Vec::new();
    while !mills.is_empty() {
        let idle = colonists.iter().enumerate().filter(|&(id, _)| hauls.iter().all(|haul| haul.0 != id));
        let bids = idle.flat_map(|(id, &at)| {
            let item = *items.iter().min_by_key(|&&item| (at.octile(item), item)).unwrap();
            mills.iter().map(move |&mill| (at.octile(item) + item.octile(mill), id, mill, item))
        });
        let (_, id, mill, item) = bids.min().unwrap();
        items.retain(|&it| it != item);
        mills.retain(|&it| it != mill);
        hauls.push((id, item, mill));
    }
    hauls
}

#[test]
fn the_idle_between_mills_and_ore_are_sent_in_order_of_their_whole_walk() {
    // With little ore the calls spread from it, and with much they spread from the mills and share a lineup.
    for (seed, ore) in (0..12).zip([30, 90, 400].into_iter().cycle()) {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut scatter = |left, right, count| {
            Rect::spanning(Tile::new(left, 0), Tile::new(right, 39)).tiles().sample(rng, count)
        };
        let (mills, colonists, items) = (scatter(0, 3, 25), scatter(4, 28, 60), scatter(32, 46, ore));
        let list = |fields: &str, tiles: &[Tile]| {
            String::from_iter(tiles.iter().map(|at| format!("({fields} at: ({}, {})),", at.x, at.y)))
        };
        let text = format!(
            r#"(items: {{"ore": ()}}, recipes: {{"crush": (ticks: 5, inputs: {{"ore": 1}})}},
            stations: {{"mill": (recipes: ["crush"], input_cap: {{"ore": 1}})}},
            map: Open(47, 40), policy: (reach: 2, patience: 5), placed: [{}], colonists: [{}], stock: [{}])"#,
            list(r#"kind: "mill","#, &mills),
            list("", &colonists),
            list(r#"item: "ore","#, &items),
        );
        let mut world = scenario::from_text(&text).unwrap().world;
        (0..5).for_each(|_| world.step());
        let given = world.state().jobs.iter().map(|(_, job)| match job.task {
            Task::Transport { from: Site::Floor(item), to: Site::Station(mill), .. } => {
                (job.colonist.index(), item, world.state().stations[mill].at)
            }
            _ => panic!("{job:?} is no haul"),
        });
        assert_eq!(Vec::from_iter(given), by_brute_force(&colonists, items, mills), "seed {seed}");
    }
}
