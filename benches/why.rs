//! How the cost of explaining every stall grows with the size of the world.

#[allow(dead_code, reason = "only two of the tick benchmark's worlds are needed")]
#[path = "ticks/worlds.rs"]
mod worlds;

use std::hint::black_box;
use std::time::Instant;

use undercroft::analysis::why::Inquiry;
use undercroft::scenario;
use undercroft::world::World;

fn main() -> Result<(), scenario::Error> {
    let town = |colonists| worlds::town(worlds::Town::Plain, colonists);
    // Without docks, every belt backs up.
    let factory = |cells| worlds::factory(cells, false);
    for (name, texts) in [("town", [1_000, 10_000].map(town)), ("factory", [100, 1_000].map(factory))] {
        let mut seconds = Vec::new();
        for text in texts {
            let mut world = scenario::from_text(&text)?.world;
            (0..400).for_each(|_| world.step());
            let (stalls, links) = explain(&world);
            let time = |_| {
                let began = Instant::now();
                black_box(explain(&world));
                began.elapsed().as_secs_f64()
            };
            let best = (0..5).map(time).fold(f64::MAX, f64::min);
            println!("{name}: {stalls} stalls, {links} links, {:.1} ms", 1e3 * best);
            seconds.push(best);
        }
        println!("{name}: ten times the size takes {:.1} times as long", seconds[1] / seconds[0]);
    }
    Ok(())
}

/// Puts the leading chain of every stalled station into words. Returns the number of chains and of links.
fn explain(world: &World) -> (usize, usize) {
    let inquiry = Inquiry::of_every_station(world);
    let links = inquiry.stalls().flat_map(|stall| stall.chain().links);
    (inquiry.stalls().count(), links.filter(|link| !link.text(world).is_empty()).count())
}
