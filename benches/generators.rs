//! How each generator's time grows with the map.

#[expect(dead_code, reason = "only its timing suits rows of four sizes")]
mod growth;

use undercroft::maps::{Generator, KINDS};

/// Each has about ten times the tiles of the one before, and the last is the largest map.
const SIDES: [u16; 4] = [128, 400, 1280, 4096];

/// Small maps are made on more seeds, so that each figure is of at least this many tiles.
const TILES: usize = 1280 * 1280;

fn main() {
    println!("{:<12}{}   the worst step", "ns a tile", SIDES.map(|side| format!("{side:>8}")).concat());
    for kind in KINDS.iter().filter(|kind| growth::is_wanted(kind.name)) {
        let times = SIDES.map(|side| {
            let (mut generator, tiles) = (Generator::new(kind), usize::from(side).pow(2));
            generator.size = (side, side);
            let seeds = (TILES / tiles).max(1);
            let make = |seed| generator.generate(seed as u64).expect("the size suits every kind").rooms.len();
            1e6 * growth::least(|| (0..seeds).map(make).sum::<usize>()) / (seeds * tiles) as f64
        });
        let worst = times.windows(2).map(|pair| pair[1] / pair[0]).fold(0.0, f64::max);
        println!("{:<12}{}{worst:>17.2}", kind.name, times.map(|time| format!("{time:>8.0}")).concat());
    }
}
