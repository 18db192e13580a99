//! Benchmark worlds at any size, as scenario text.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const ROOM: (usize, usize) = (12, 8);
const PER_DISTRICT: usize = 10;
/// The station kind and count of each of a district's four rooms, in reading order.
const DISTRICT: [(&str, usize); 4] = [("field", 4), ("stove", 3), ("bed", 10), ("table", 4)];
const BEDROOM: usize = 2;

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
    /// One winding room, with a single way between any two districts.
    Maze,
    /// No needs, and stations in only one district of ten.
    Idle,
    /// An item on two tiles of three.
    Littered,
    /// Each colonist may use a different set of its own bedroom's doors, and no other bedroom's.
    Keys,
    /// Each district has items, recipes and kinds of station of its own.
    Recipes,
}

type Tile = (usize, usize);

/// The parts of a scenario, as text.
#[derive(Default)]
struct Plan {
    rows: Vec<Vec<char>>,
    placed: String,
    zones: String,
    stock: String,
    doors: String,
    colonists: String,
    script: String,
}

pub fn town(style: Town, colonists: usize) -> String {
    let mut rng = Pcg32::seed_from_u64(1);
    let districts = colonists.div_ceil(PER_DISTRICT);
    let across = (districts - 1).isqrt() + 1;
    let (width, height) = (2 * across * ROOM.0 + 1, 2 * districts.div_ceil(across) * ROOM.1 + 1);
    let rows = vec![vec![if style == Town::Open { '.' } else { '#' }; width]; height];
    let mut plan = Plan { rows, ..Plan::default() };
    let corner = |district: usize, room: usize| {
        ((2 * (district % across) + room % 2) * ROOM.0, (2 * (district / across) + room / 2) * ROOM.1)
    };
    for district in 0..districts {
        for room in 0..DISTRICT.len() {
            plan.carve(style, corner(district, room), room, &mut rng);
            plan.furnish(style, corner(district, room), district, room, &mut rng);
        }
    }
    (0..districts).for_each(|district| plan.settle(style, corner(district, BEDROOM), district));
    for tick in (1..=1800).filter(|_| style == Town::Digging) {
        let at = (ROOM.0 * rng.random_range(1..2 * across), rng.random_range(1..height - 1));
        if plan.rows[at.1][at.0] == '#' {
            plan.script += &format!("({tick}, Dig(at: {at:?})), ({}, Wall(at: {at:?})),\n", tick + 3);
        }
    }
    let Plan { rows, placed, zones, stock, doors, colonists, script } = plan;
    let rows: String = rows.iter().map(|row| format!("\"{}\",\n", String::from_iter(row))).collect();
    format!(
        "({}\nmap: Drawn([\n{rows}]),\nplaced: [{placed}],\nzones: [{zones}],\nstock: [{stock}],\n\
         doors: [{doors}],\ncolonists: [{colonists}],\nscript: [{script}])",
        household(style, districts)
    )
}

/// What follows the names of a district's items, recipes and kinds of station.
fn suffix(style: Town, district: usize) -> String {
    if style == Town::Recipes { district.to_string() } else { String::new() }
}

fn household(style: Town, districts: usize) -> String {
    let [mut items, mut recipes, mut stations] = [const { String::new() }; 3];
    let (needs, fed) = match style {
        Town::Idle => (r#""sleep": (hours: [])"#, ""),
        _ => (r#""hunger": (hours: [6, 12, 18]), "sleep": (hours: [22])"#, r#"satisfies: "hunger""#),
    };
    for n in (0..if style == Town::Recipes { districts } else { 1 }).map(|district| suffix(style, district)) {
        items += &format!(r#""wheat{n}": (), "meal{n}": (), "#);
        recipes += &format!(
            r#"
            "grow{n}": (ticks: 30, outputs: {{"wheat{n}": 1}}),
            "cook{n}": (ticks: 20, inputs: {{"wheat{n}": 1}}, outputs: {{"meal{n}": 1}}),
            "eat{n}": (ticks: 20, inputs: {{"meal{n}": 1}}, {fed}),
            "rest{n}": (ticks: 160, satisfies: "sleep"),"#
        );
        stations += &format!(
            r#"
            "field{n}": (recipes: ["grow{n}"], stand: (0, 0), priority: 10),
            "stove{n}": (recipes: ["cook{n}"], stand: (0, 1), priority: 11),
            "bed{n}": (recipes: ["rest{n}"], stand: (0, 0), priority: 20),
            "table{n}": (recipes: ["eat{n}"], stand: (0, 1), priority: 21),"#
        );
    }
    items += if style == Town::Littered { r#""rock": ()"# } else { "" };
    format!("items: {{{items}}},\nneeds: {{{needs}}},\nrecipes: {{{recipes}}},\nstations: {{{stations}}},")
}

impl Plan {
    fn carve(&mut self, style: Town, (left, top): Tile, room: usize, rng: &mut Pcg32) {
        self.rows[top + 1..top + ROOM.1].iter_mut().for_each(|row| row[left + 1..left + ROOM.0].fill('.'));
        let (mut west, mut north, mut way) = (left > 0, top > 0, '+');
        match style {
            Town::Open => return,
            Town::Maze => {
                self.rows[top + 4][left + 2..left + ROOM.0 - 1].fill('#');
                west &= room % 2 == 1 || room == 0 && (top == 0 || rng.random());
                north &= room == BEDROOM || room == 0 && !west;
                way = '.';
            }
            _ => {}
        }
        if west {
            self.rows[top + rng.random_range(1..ROOM.1)][left] = way;
        }
        if north {
            self.rows[top][left + rng.random_range(1..ROOM.0)] = way;
        }
    }

    fn furnish(&mut self, style: Town, (left, top): Tile, district: usize, room: usize, rng: &mut Pcg32) {
        let (kind, usual) = DISTRICT[room];
        let count = match style {
            Town::Famine if kind == "field" => usize::from(district.is_multiple_of(5)),
            Town::Idle if !district.is_multiple_of(10) => 0,
            _ => usual,
        };
        let mut spots: Vec<_> =
            (1..6).flat_map(|x| [(left + 2 * x, top + 2), (left + 2 * x, top + 5)]).collect();
        spots.shuffle(rng);
        let n = suffix(style, district);
        self.placed.extend(spots[..count].iter().map(|at| format!("(kind: \"{kind}{n}\", at: {at:?}),\n")));
        if style == Town::Stores && kind == "stove" {
            let (from, to) = ((left + 1, top + 7), (left + 11, top + 7));
            self.zones += &format!("(from: {from:?}, to: {to:?}, stack: 4, priority: 12),\n");
        }
        if style == Town::Littered {
            let item = if kind == "bed" { "wheat" } else { "rock" };
            self.stock += &format!("(item: {item:?}, count: 51, at: {:?}),\n", (left + 1, top + 1));
        }
    }

    fn settle(&mut self, style: Town, (left, top): Tile, district: usize) {
        let home = (left + 5, top + if style == Town::Maze { 3 } else { 4 });
        if style != Town::Keys {
            self.colonists += &format!("(at: {home:?}, count: {PER_DISTRICT}),\n");
            return;
        }
        let name = |resident: usize| format!("{district}-{resident}");
        self.colonists.extend((0..PER_DISTRICT).map(|it| format!("(at: {home:?}, name: {:?}),\n", name(it))));
        let walls = (top..=top + ROOM.1).flat_map(|y| (left..=left + ROOM.0).map(move |x| (x, y)));
        for (bit, at) in walls.filter(|&(x, y)| self.rows[y][x] == '+').enumerate() {
            let allow: Vec<_> = (0..PER_DISTRICT).filter(|it| (15 - it) >> bit & 1 == 1).map(name).collect();
            self.doors += &format!("(at: {at:?}, allow: {allow:?}),\n");
        }
    }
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
