//! The chain graph's layout, on tangles with loops.

use undercroft::analysis::chain::{Card, Layout, Node, Outline, Point, Reading, Traffic};
use undercroft::analysis::rates::Per;
use undercroft::base::Id;
use undercroft::defs::ItemKindId;
use undercroft::scenario::{self, Origin};

use super::random::tangle;

fn covers(card: &Card, point: Point, margin: f32) -> bool {
    (0..2).all(|axis| (point[axis] - card.centre[axis]).abs() < card.size[axis] / 2.0 + margin)
}

#[test]
fn cards_keep_apart_and_arrows_go_round_them() {
    for seed in 0..40 {
        let defs = tangle(seed, 10, 8);
        let lay_out = || Layout::new(&defs, Outline::of(&defs, None, &Traffic::default()).unwrap());
        let layout = lay_out();
        assert_eq!(layout.cards, lay_out().cards, "{seed}: it is the same every time");
        assert_eq!(
            layout.routes.len(),
            defs.recipes.values().map(|it| it.inputs.len() + it.outputs.len()).sum::<usize>()
        );
        for card in &layout.cards {
            let meets = |other: &&Card| {
                (0..2).all(|it| {
                    (card.centre[it] - other.centre[it]).abs() < card.size[it].midpoint(other.size[it])
                })
            };
            assert_eq!(layout.cards.iter().filter(meets).count(), 1, "{seed}: {card:?}");
            for route in &layout.routes {
                let ends = [(route.edge.from, route.points[0]), (route.edge.to, route.head()[0])];
                assert!(
                    ends.iter().all(|&(node, point)| node != card.node || covers(card, point, 0.1)),
                    "{seed}"
                );
                let mut middles =
                    route.curves().map(|[from, .., to]| [0, 1].map(|it| from[it].midpoint(to[it])));
                assert!(
                    !middles.any(|point| covers(card, point, -0.1)),
                    "{seed}: {route:?} crosses {card:?}"
                );
            }
        }
    }
}

#[test]
fn a_large_data_set_shows_a_bounded_part_that_feeds_one_item() {
    let (defs, item) = (tangle(1, 300, 900), ItemKindId::from_index(0));
    assert_eq!(Outline::of(&defs, None, &Traffic::default()), None);
    let layout = Layout::new(&defs, Outline::of(&defs, Some(item), &Traffic::default()).unwrap());
    assert!((40..=80).contains(&layout.routes.len()), "{}", layout.routes.len());
    assert!(!layout.outline.hidden.is_empty());
    let mut feeding = vec![Node::Item(item)];
    while let Some(route) =
        layout.routes.iter().find(|it| feeding.contains(&it.edge.to) && !feeding.contains(&it.edge.from))
    {
        feeding.push(route.edge.from);
    }
    assert!(layout.outline.recipes.keys().all(|&recipe| feeding.contains(&Node::Recipe(recipe))));
}

#[test]
fn neither_a_spare_that_is_off_nor_a_store_that_fills_hides_the_bottleneck() {
    // One engine of the two is on, and the coal pit never stops, as it fills a bunker.
    let mut world = scenario::load(&Origin::Bundled("powered-factory")).unwrap().world;
    let mut starts = Vec::new();
    for _ in 0..2 {
        starts.push(Reading::of(&world));
        (0..300).for_each(|_| world.step());
    }
    for start in starts {
        assert_eq!(Traffic::measured(&start, &world, Per::Day).bottleneck, world.defs().recipes.find("burn"));
    }
}
