//! How the cost of solving and drawing a chain grows with its recipes.
//!
//! `cargo bench --no-default-features --bench rates -- FILE [EVERY]` tries each product of a recipe table
//! instead, or one in EVERY.

mod questions;

use std::error::Error;

use questions::worlds::{self, Town};
use questions::{Chain, after, compare, heading, seconds};
use undercroft::analysis::chain::{Layout, Outline, Traffic};
use undercroft::analysis::rates::{self, Impossible, Per, Plan, Rate, Request};
use undercroft::defs::{Defs, ItemKindId};
use undercroft::scenario::{self, Origin};
use undercroft::world::World;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    if let Some(file) = arguments.next() {
        let every = arguments.next().map_or(Ok(1), |every| every.parse())?;
        each_product(scenario::open(&Origin::resolve(file)?)?.world.defs(), every);
        return Ok(());
    }
    for shape in [Chain::Deep, Chain::Wide, Chain::Tree, Chain::Pairs, Chain::Web] {
        solve(&format!("{shape:?} chain"), [500, 5000].map(|size| after(0, &questions::chain(shape, size))));
    }
    solve("Town of many kinds", [1000, 10_000].map(|size| after(0, &worlds::town(Town::Recipes, size))));
    Ok(())
}

fn solve(title: &str, worlds: [World; 2]) {
    heading(&format!("{title}, recipes"), worlds.each_ref().map(|world| world.defs().recipes.len()));
    let last = |world: &World| world.defs().goods().last().expect("it has items").0;
    compare("the plan for its last item", &worlds, |it| plan(it.defs(), last(it)).expect("it can be made"));
    compare("the most that is placed can make", &worlds, |world| {
        rates::capacity(world, &Request::default()).expect("it can be solved")
    });
    compare("the graph of its last item", &worlds, |world| lay_out(world.defs(), last(world)));
}

fn each_product(defs: &Defs, every: usize) {
    let (mut solving, mut laying_out, mut refused, mut failed) = (Vec::new(), Vec::new(), 0, 0);
    for (item, kind) in defs.goods().step_by(every) {
        let solve = || match plan(defs, item) {
            Ok(_) => {}
            Err(Impossible::Numerical) => {
                println!("{} could not be balanced", kind.name);
                failed += 1;
            }
            Err(_) => refused += 1,
        };
        solving.push((1e3 * seconds(solve), &kind.name));
        laying_out.push((1e3 * seconds(|| lay_out(defs, item)), &kind.name));
    }
    let tried = solving.len();
    println!("{tried} items: {} solved, {refused} refused, {failed} failed", tried - refused - failed);
    for (task, mut times) in [("solving", solving), ("laying out", laying_out)] {
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(median, _), (slow, _), (worst, name)] = [50, 95, 100].map(|it| times[(tried - 1) * it / 100]);
        println!("{task}: median {median:.0} ms, 95th percentile {slow:.0} ms, worst {worst:.0} ms ({name})");
    }
}

fn plan(defs: &Defs, item: ItemKindId) -> Result<Plan, Impossible> {
    let wants = vec![(item, Rate { count: 1.0, per: Per::Second })];
    rates::plan(defs, &Request { wants, ..Request::default() })
}

fn lay_out(defs: &Defs, item: ItemKindId) -> Option<Layout> {
    Outline::of(defs, Some(item), &Traffic::default()).map(|outline| Layout::new(defs, outline))
}
