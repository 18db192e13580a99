//! How long each product of a data set takes to solve, and to lay out as a chain.
//!
//! `cargo bench --no-default-features --bench rates -- FILE [EVERY]` tries every product, or one in EVERY.

use std::hint::black_box;
use std::time::Instant;

use undercroft::analysis::chain::{Layout, Outline, Traffic};
use undercroft::analysis::rates::{self, Impossible, Per, Rate, Request};
use undercroft::scenario::{self, Origin};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let Some(file) = arguments.next() else {
        println!("give it a recipe table, such as FactorioLab's pyanodons.json");
        return Ok(());
    };
    let every = arguments.next().map_or(Ok(1), |every| every.parse())?;
    let world = scenario::open(&Origin::resolve(file)?)?.world;
    let defs = world.defs();

    let (mut solving, mut laying_out, mut refused, mut failed) = (Vec::new(), Vec::new(), 0, 0);
    for (item, kind) in defs.goods().step_by(every) {
        let wants = vec![(item, Rate { count: 1.0, per: Per::Second })];
        let began = Instant::now();
        let answer = rates::plan(defs, &Request { wants, ..Request::default() });
        solving.push((began.elapsed(), &kind.name));
        let began = Instant::now();
        black_box(Outline::of(defs, Some(item), &Traffic::default()).map(|it| Layout::new(defs, it)));
        laying_out.push((began.elapsed(), &kind.name));
        match answer {
            Ok(_) => {}
            Err(Impossible::Numerical) => {
                println!("{} could not be balanced", kind.name);
                failed += 1;
            }
            Err(_) => refused += 1,
        }
    }
    let tried = solving.len();
    println!("{tried} items: {} solved, {refused} refused, {failed} failed", tried - refused - failed);
    for (task, mut times) in [("solving", solving), ("laying out", laying_out)] {
        times.sort();
        let [median, slow, (worst, name)] = [50, 95, 100].map(|rank| times[(tried - 1) * rank / 100]);
        println!(
            "{task}: median {:.0?}, 95th percentile {:.0?}, worst {worst:.0?} ({name})",
            median.0, slow.0
        );
    }
    Ok(())
}
