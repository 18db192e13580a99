//! How each generator's time grows with the map. `-- 4096` adds other sides to the usual three.

use std::hint::black_box;

use cpu_time::ProcessTime;
use undercroft::mapgen::{Error, Generator, KINDS};

/// Small maps are made on more seeds, so that each figure is of about this many tiles.
const TILES: usize = 1280 * 1280;

fn main() -> Result<(), Error> {
    let more = std::env::args().filter_map(|argument| argument.parse().ok());
    let sides: Vec<u16> = [128, 400, 1280].into_iter().chain(more).collect();
    let heads: String = sides.iter().map(|side| format!("{side:>8}")).collect();
    println!("{:<12}{heads}   1280 over 128", "ns a tile");
    for kind in &KINDS {
        let mut generator = Generator::new(kind);
        let mut times = Vec::new();
        for &side in &sides {
            generator.size = (side, side);
            times.push(per_tile(&generator)?);
        }
        let cells: String = times.iter().map(|time| format!("{time:>8.0}")).collect();
        println!("{:<12}{cells}{:>16.2}", kind.name, times[2] / times[0]);
    }
    Ok(())
}

/// In nanoseconds of CPU time, the best of three, or of one if the map is huge.
fn per_tile(generator: &Generator) -> Result<f64, Error> {
    let tiles = usize::from(generator.size.0).pow(2);
    let (seeds, mut best) = ((TILES / tiles).max(1), f64::MAX);
    for _ in 0..if tiles > TILES { 1 } else { 3 } {
        let began = ProcessTime::now();
        for seed in 0..seeds {
            black_box(generator.generate(seed as u64)?);
        }
        best = best.min(began.elapsed().as_secs_f64());
    }
    Ok(1e9 * best / (seeds * tiles) as f64)
}
