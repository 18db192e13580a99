//! How the cost of explaining every stall, of listing the problems and of `check` grows with the world.

mod questions;

use questions::worlds::{self, Town};
use questions::{Chain, after, compare, heading};
use undercroft::analysis::why::Inquiry;
use undercroft::analysis::{Chronicle, check, problems};
use undercroft::world::World;

fn main() {
    let towns =
        [("Town", Town::Plain), ("Open", Town::Open), ("Famine", Town::Famine), ("Littered", Town::Littered)];
    for (name, style) in towns {
        ask(&format!("{name}, colonists"), 1000, |size| after(400, &worlds::town(style, size)));
    }
    // Before the first harvest, when every table and stove waits on every crew.
    ask("Keys, colonists", 1000, |size| after(10, &worlds::town(Town::Keys, size)));
    ask("Maze, colonists", 300, |size| after(400, &worlds::town(Town::Maze, size)));
    ask("Jammed factory, cells", 100, |size| after(400, &worlds::factory(size, false)));
    for shape in [Chain::Deep, Chain::Wide, Chain::Web] {
        ask(&format!("{shape:?} chain, recipes"), 500, |size| after(100, &questions::chain(shape, size)));
    }
}

fn ask(title: &str, size: usize, build: impl Fn(usize) -> World) {
    let sizes = [size, 10 * size];
    let worlds = sizes.map(build);
    heading(title, sizes);
    let [few, many] = worlds.each_ref().map(|world| Inquiry::of_every_station(world).stalls().count());
    compare(&format!("why, of {few} and {many} stalls"), &worlds, explain);
    compare("problems", &worlds, |world| problems(world, &Chronicle::default()));
    compare("check", &worlds, |world| check::check(world).0);
}

/// Puts the chain of every stalled station into words, as `undercroft why` does.
fn explain(world: &World) -> usize {
    let inquiry = Inquiry::of_every_station(world);
    inquiry.stalls().flat_map(|stall| stall.abridged().links).map(|link| link.text(world).len()).sum()
}
