//! Paths, edits and distances, beside two other crates in the same run.
//!
//! `cargo bench --bench paths [-- FOLDER]`, where the folder holds Moving AI maps and their scenarios.

mod maps;
mod peers;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use undercroft::base::{Cost, Rect, Terrain, Tile};
use undercroft::nav::{Access, Nav};

use self::maps::{Map, any_floor, in_tiles};
use self::peers::{Chunked, a_star};

/// About this many queries of each map are timed, evenly spread. All are checked for length.
const SAMPLE: usize = 150;

/// Each edit that is timed builds a wall and digs it out again.
const TURNS: [Terrain; 2] = [Terrain::Wall, Terrain::Floor];

fn main() -> Result<(), Box<dyn Error>> {
    let mut maps = vec![maps::colony()];
    if let Some(folder) = std::env::args().skip(1).find(|argument| argument != "--bench") {
        maps.extend(maps::read_folder(Path::new(&folder)).map_err(|error| format!("{folder}: {error}"))?);
    }
    println!("Times are microseconds, and each × is a peer's time over ours.\n");
    heading("Map | Mean excess | Worst | Path | Chunked | A* | First pass");
    maps.iter().for_each(queries);
    heading("Map | Edit | Chunked | Edit and redraw | Chunked");
    maps.iter().for_each(edits);
    edits_among_rooms(&maps[0]);
    heading("Town | Build, ms | Distance | Path, 5% clutter | 15% | 30% | Unreachable");
    [(8, 6), (64, 64), (341, 511)].into_iter().for_each(|(columns, rows)| town(columns, rows));
    Ok(())
}

fn heading(columns: &str) {
    println!("\n| {columns} |\n|{}", " --- |".repeat(columns.split('|').count()));
}

/// Microseconds for each of `inputs`.
fn once<I, T>(inputs: &[I], mut work: impl FnMut(&I) -> T) -> f64 {
    let start = Instant::now();
    inputs.iter().for_each(|input| _ = black_box(work(black_box(input))));
    start.elapsed().as_secs_f64() * 1e6 / inputs.len() as f64
}

/// The same, from the best of five passes over each small batch: whatever else the machine does can only add time.
/// A batch is never repeated at once, or the processor would learn its branches.
fn best<I, T>(inputs: &[I], mut work: impl FnMut(&I) -> T) -> f64 {
    let mut batches: Vec<_> =
        inputs.chunks(inputs.len().div_ceil(SAMPLE)).map(|batch| (batch, f64::MAX)).collect();
    for _ in 0..5 {
        for (batch, least) in &mut batches {
            *least = least.min(once(batch, &mut work) * batch.len() as f64);
        }
    }
    batches.iter().map(|&(_, least)| least).sum::<f64>() / inputs.len() as f64
}

fn queries(Map { name, terrain, queries }: &Map) {
    let (nav, chunked) = (Nav::new(terrain.clone()), Chunked::new(terrain.clone()));
    let sample: Vec<_> = queries.iter().step_by(queries.len().div_ceil(SAMPLE)).collect();
    let cold = once(&sample, |query| nav.path(Access::ALL, query.from, query.to));
    let ours = best(&sample, |query| nav.path(Access::ALL, query.from, query.to));
    let chunked = best(&sample, |query| chunked.path(query.from, query.to)) / ours;
    let a_star = best(&sample, |query| a_star(&nav, query.from, query.to)) / ours;

    let excess = queries.iter().filter(|query| query.optimum > 0.0).map(|query| {
        let path = nav.path(Access::ALL, query.from, query.to).expect("every query has an answer");
        100.0 * (in_tiles(nav.path_cost(query.from, &path)) / query.optimum - 1.0)
    });
    let excess: Vec<_> = excess.collect();
    let (mean, worst) =
        (excess.iter().sum::<f64>() / excess.len() as f64, excess.into_iter().fold(0.0, f64::max));
    println!("| {name} | {mean:.2}% | {worst:.1}% | {ours:.1} | {chunked:.1}× | {a_star:.1}× | {cold:.1} |");
}

/// `Nav` redraws charts only when a route needs them, so the second figure
/// redraws all that each edit dropped.
fn edits(Map { name, terrain, .. }: &Map) {
    let (mut nav, mut chunked) = (Nav::new(terrain.clone()), Chunked::new(terrain.clone()));
    let rng = &mut Pcg32::seed_from_u64(2);
    let sites: Vec<_> = (0..SAMPLE).map(|_| any_floor(terrain, terrain.bounds(), rng)).collect();
    let theirs = best(&sites, |&site| TURNS.map(|terrain| chunked.set_terrain(site, terrain))) / 2.0;
    let bare = best(&sites, |&site| TURNS.map(|terrain| nav.set_terrain(site, terrain))) / 2.0;
    let redrawn = best(&sites, |&site| {
        for terrain in TURNS {
            nav.set_terrain(site, terrain);
            nav.prepare(Access::ALL, Rect::spanning(site, site));
        }
    }) / 2.0;
    println!("| {name} | {bare:.1} | {:.0}× | {redrawn:.1} | {:.1}× |", theirs / bare, theirs / redrawn);
}

/// In the colony's town an edit also spoils door tables. So after each, ask for the distance between every two
/// neighbouring rooms for some way around, and count what that takes beyond the same questions with no edit.
fn edits_among_rooms(Map { terrain, .. }: &Map) {
    let (mut nav, mut chunked) = (Nav::new(terrain.clone()), Chunked::new(terrain.clone()));
    let rng = &mut Pcg32::seed_from_u64(2);
    let sites: Vec<_> =
        (0..SAMPLE).map(|_| any_floor(terrain, Rect::around(Tile::new(200, 200), 60), rng)).collect();
    let centres = |area: Rect| area.tiles().filter(|tile| tile.x % 12 == 2 && tile.y % 8 == 4);
    let pairs_near = |site| {
        let pairs =
            |from| centres(Rect::around(from, 12)).filter(move |&to| to > from).map(move |to| (from, to));
        centres(Rect::around(site, 40)).flat_map(pairs).collect()
    };
    let sites: Vec<(Tile, Vec<_>)> = sites.into_iter().map(|site| (site, pairs_near(site))).collect();
    let mut ours = |turns: [Terrain; 2]| {
        best(&sites, |(site, pairs)| {
            for terrain in turns {
                nav.set_terrain(*site, terrain);
                nav.prepare(Access::ALL, Rect::spanning(*site, *site));
                pairs.iter().for_each(|&(from, to)| _ = black_box(distance(&nav, from, to)));
            }
        })
    };
    let ours = (ours(TURNS) - ours([Terrain::Floor; 2])) / 2.0;
    let theirs = best(&sites, |&(site, _)| TURNS.map(|terrain| chunked.set_terrain(site, terrain))) / 2.0;
    println!("| colony, with door tables | | | {ours:.1} | {:.1}× |", theirs / ours);
}

/// The walks of a colonist's day: up to twelve tiles each way, around a few hundred places.
fn town(columns: u16, rows: u16) {
    let rng = &mut Pcg32::seed_from_u64(3);
    let mut terrain = maps::town(columns, rows, rng);
    let walled_in = Tile::new(2, 2);
    Rect::around(walled_in, 1)
        .tiles()
        .filter(|&tile| tile != walled_in)
        .for_each(|tile| terrain[tile] = Terrain::Wall);
    let start = Instant::now();
    let mut nav = Nav::new(terrain.clone());
    print!("| {}×{} | {:.1} |", terrain.width(), terrain.height(), start.elapsed().as_secs_f64() * 1e3);

    let homes: Vec<_> = (0..300).map(|_| any_floor(&terrain, terrain.bounds(), rng)).collect();
    let mut errand = |&home| (home, any_floor(&terrain, Rect::around(home, 12), rng));
    let walks: Vec<_> = homes.iter().cycle().take(6000).map(&mut errand).collect();
    print!(" {:.3} |", best(&walks, |&(from, to)| distance(&nav, from, to)));
    for per_cent in [5, 15, 30] {
        for tile in homes
            .iter()
            .flat_map(|&home| Rect::around(home, 24).tiles())
            .filter(|&tile| terrain.contains(tile))
        {
            nav.set_cluttered(tile, rng.random_ratio(per_cent, 100));
        }
        print!(" {:.2} |", best(&walks, |&(from, to)| path(&nav, from, to)));
    }
    println!(" {:.3} |", best(&walks, |&(from, _)| nav.path(Access::ALL, from, walled_in)));
}

// These two stay out of line so that a profiler can count their instructions.

#[inline(never)]
fn distance(nav: &Nav, from: Tile, to: Tile) -> Option<Cost> {
    nav.survey(Access::ALL, from).distance(to, Cost::MAX)
}

#[inline(never)]
fn path(nav: &Nav, from: Tile, to: Tile) -> Option<Vec<Tile>> {
    nav.path(Access::ALL, from, to)
}
