//! Benchmark worlds at any size, as scenario text.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const ROOM: (usize, usize) = (12, 8);
const PER_DISTRICT: usize = 10;
/// The station kind and count of each of a district's four rooms, in reading order.
const DISTRICT: [(&str, usize); 4] = [("field", 4), ("stove", 3), ("bed", 10), ("table", 4)];

const HOUSEHOLD: &str = r#"
    items: {"wheat": (), "meal": ()},
    needs: {"hunger": (hours: [6, 12, 18]), "sleep": (hours: [22])},
    recipes: {
        "grow": (ticks: 30, outputs: {"wheat": 1}),
        "cook": (ticks: 20, inputs: {"wheat": 1}, outputs: {"meal": 1}),
        "eat": (ticks: 20, inputs: {"meal": 1}, satisfies: "hunger"),
        "rest": (ticks: 160, satisfies: "sleep"),
    },
    stations: {
        "field": (recipes: ["grow"], stand: (0, 0), priority: 10),
        "stove": (recipes: ["cook"], stand: (0, 1), priority: 11),
        "bed": (recipes: ["rest"], stand: (0, 0), priority: 20),
        "table": (recipes: ["eat"], stand: (0, 1), priority: 21),
    },"#;

const PRODUCTION_LINE: &str = r#"
    items: {"ore": (), "plate": (), "gear": ()},
    recipes: {
        "dig": (ticks: 4, outputs: {"ore": 1}),
        "smelt": (ticks: 4, inputs: {"ore": 1}, outputs: {"plate": 1}),
        "stamp": (ticks: 4, inputs: {"plate": 2}, outputs: {"gear": 1}),
        "ship": (ticks: 1, inputs: {"gear": 1}),
    },
    stations: {
        "mine": (recipes: ["dig"]),
        "furnace": (recipes: ["smelt"]),
        "press": (recipes: ["stamp"]),
        "dock": (recipes: ["ship"]),
    },"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Town {
    /// Districts of four rooms that feed and bed their own ten, with a door to every neighbour.
    Plain,
    /// No walls: one huge room.
    Open,
    /// A field in only one district of five, so most are hungry and idle.
    Famine,
    /// With a store in every kitchen, which wheat and meals pass through.
    Stores,
    /// A wall is dug out and built again at every tick.
    Digging,
}

pub fn town(style: Town, colonists: usize) -> String {
    let mut rng = Pcg32::seed_from_u64(1);
    let districts = colonists.div_ceil(PER_DISTRICT);
    let across = (districts - 1).isqrt() + 1;
    let (width, height) = (2 * across * ROOM.0 + 1, 2 * districts.div_ceil(across) * ROOM.1 + 1);
    let mut rows = vec![vec![if style == Town::Open { '.' } else { '#' }; width]; height];
    let [mut placed, mut homes, mut zones, mut script] = [const { String::new() }; 4];
    for district in 0..districts {
        for (room, (kind, count)) in DISTRICT.into_iter().enumerate() {
            let left = (2 * (district % across) + room % 2) * ROOM.0;
            let top = (2 * (district / across) + room / 2) * ROOM.1;
            rows[top + 1..top + ROOM.1].iter_mut().for_each(|row| row[left + 1..left + ROOM.0].fill('.'));
            if left > 0 && style != Town::Open {
                rows[top + rng.random_range(1..ROOM.1)][left] = '+';
            }
            if top > 0 && style != Town::Open {
                rows[top][left + rng.random_range(1..ROOM.0)] = '+';
            }
            let mut spots: Vec<_> =
                (1..6).flat_map(|x| [(left + 2 * x, top + 2), (left + 2 * x, top + 5)]).collect();
            spots.shuffle(&mut rng);
            let count =
                if style == Town::Famine && kind == "field" { usize::from(district % 5 == 0) } else { count };
            placed.extend(spots[..count].iter().map(|at| format!("(kind: {kind:?}, at: {at:?}),\n")));
            match kind {
                "bed" => homes += &format!("(at: {:?}, count: {PER_DISTRICT}),\n", (left + 5, top + 4)),
                "stove" if style == Town::Stores => {
                    let (from, to) = ((left + 1, top + 7), (left + 11, top + 7));
                    zones += &format!("(from: {from:?}, to: {to:?}, stack: 4, priority: 12),\n");
                }
                _ => {}
            }
        }
    }
    for tick in (1..=1800).filter(|_| style == Town::Digging) {
        let at = (ROOM.0 * rng.random_range(1..2 * across), rng.random_range(1..height - 1));
        if rows[at.1][at.0] == '#' {
            script += &format!("({tick}, Dig(at: {at:?})), ({}, Wall(at: {at:?})),\n", tick + 3);
        }
    }
    let rows: String = rows.iter().map(|row| format!("\"{}\",\n", String::from_iter(row))).collect();
    format!(
        "({HOUSEHOLD}\nmap: Drawn([\n{rows}]),\nplaced: [{placed}],\nzones: [{zones}],\ncolonists: [{homes}],\n\
         script: [{script}])"
    )
}

/// In each cell two mines feed two furnaces, whose belts merge into a press that feeds a dock.
/// Without docks every belt fills and stops.
pub fn factory(cells: usize, docks: bool) -> String {
    const CELL: (usize, usize) = (100, 4);
    let mut rng = Pcg32::seed_from_u64(1);
    let across = (cells * CELL.1).div_ceil(CELL.0).saturating_sub(1).isqrt() + 1;
    let (mut placed, mut belts) = (String::new(), String::new());
    let mut place = |kind: &str, at: (usize, usize)| placed += &format!("(kind: {kind:?}, at: {at:?}),\n");
    let mut lay = |path: &[(usize, usize)]| belts += &format!("(path: {path:?}, ticks: 2),\n");
    for cell in 0..cells {
        let (left, top) = (cell % across * CELL.0, cell / across * CELL.1);
        let [furnace, press, dock] = [24, 56, 88].map(|x| left + x + rng.random_range(0..9));
        for y in [top, top + 2] {
            place("mine", (left, y));
            place("furnace", (furnace, y));
            lay(&[(left, y), (furnace, y)]);
        }
        place("press", (press, top));
        if docks {
            place("dock", (dock, top));
        }
        lay(&[(furnace, top), (press, top)]);
        lay(&[(furnace, top + 2), (furnace + 3, top + 2), (furnace + 3, top)]);
        lay(&[(press, top), (dock, top)]);
    }
    let (width, height) = (across * CELL.0, cells.div_ceil(across) * CELL.1);
    format!("({PRODUCTION_LINE}\nmap: Open({width}, {height}),\nplaced: [{placed}],\nbelts: [{belts}])")
}
