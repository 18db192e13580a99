//! Benchmark worlds that are one open room, where no wall keeps a search short.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, PartialEq)]
pub enum Hall {
    /// A colonist on every other tile, and work for one in ten.
    Packed,
    /// Each step of the chain has its own third of the room, so nearly every haul is beyond reach.
    Bands,
    /// A heap in one corner is carried to a zone along the far side.
    Tidy,
    /// Lines of five stations, of which no two have the same recipe.
    Lines,
    /// Far more is made than is used, so the floor fills and every tile that comes free sets all the makers going.
    Full,
}

pub fn hall(style: Hall, colonists: usize) -> String {
    let mut rng = Pcg32::seed_from_u64(1);
    let (tiles_each, pitch, stations, steps) = match style {
        Hall::Packed => (2, 3, colonists / 10, 3),
        Hall::Bands => (38, 6, colonists, 3),
        Hall::Tidy => (38, 6, 0, 1),
        Hall::Lines => (38, 6, colonists, 5),
        Hall::Full => (12, 3, colonists, 2),
    };
    let side = (colonists * tiles_each).isqrt();
    let mut spots: Vec<_> =
        (0..side - 1).step_by(pitch).flat_map(|y| (0..side).step_by(pitch).map(move |x| (x, y))).collect();
    if style == Hall::Packed {
        spots.shuffle(&mut rng);
    }
    let kind_at = |place: usize| match style {
        Hall::Bands => place * steps / stations,
        Hall::Lines => place,
        Hall::Full => usize::from(place.is_multiple_of(10)),
        _ => place % steps,
    };
    let placed = spots.iter().take(stations).enumerate();
    let placed: String =
        placed.map(|(n, at)| format!("(kind: \"s{}\", at: {at:?}),\n", kind_at(n))).collect();
    let mut anywhere = || (rng.random_range(0..side), rng.random_range(0..side));
    let crowd: String = (0..colonists).map(|_| format!("(at: {:?}),\n", anywhere())).collect();
    let heap = format!(
        "stock: [(item: \"i0\", count: {}, at: (0, 0))], zones: [(from: ({}, 0), to: {:?}, stack: 4)],",
        10 * colonists,
        2 * side / 3,
        (side - 1, side - 1),
    );
    format!(
        "({}\nmap: Open({side}, {side}),\nplaced: [{placed}],\ncolonists: [{crowd}],\n{})",
        lines(if style == Hall::Lines { stations } else { steps }, steps),
        if style == Hall::Tidy { &heap } else { "" },
    )
}

/// So many kinds of station. Each feeds the next, but for the last of every so many steps.
fn lines(kinds: usize, steps: usize) -> String {
    let [mut items, mut recipes, mut stations] = [const { String::new() }; 3];
    for n in 0..kinds {
        let takes = if n % steps > 0 { format!("inputs: {{\"i{}\": 1}},", n - 1) } else { String::new() };
        let makes = if n % steps < steps - 1 { format!("outputs: {{\"i{n}\": 1}}") } else { String::new() };
        items += &format!("\"i{n}\": (), ");
        recipes +=
            &format!("\"r{n}\": (ticks: {}, {takes} {makes}),\n", if n % steps == 0 { 30 } else { 20 });
        stations += &format!("\"s{n}\": (recipes: [\"r{n}\"], stand: (0, 1), priority: {}),\n", n % steps);
    }
    format!("items: {{{items}}},\nrecipes: {{{recipes}}},\nstations: {{{stations}}},")
}
