//! The map that a generator is drawing, and the film of it if one is wanted.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::{Dir, Grid, Rect, Terrain, Tile};
use crate::mapgen::Film;

pub struct Canvas {
    terrain: Grid<Terrain>,
    film: Option<Film>,
    stop: Arc<AtomicBool>,
}

/// What a canvas unwinds with when it is stopped, so that no generator needs a way out of its loops.
pub struct Stopped;

impl Canvas {
    pub fn new(terrain: Grid<Terrain>, is_filmed: bool) -> Self {
        Self { terrain, film: is_filmed.then(Film::default), stop: Arc::default() }
    }

    /// Once `stop` is set, the next step unwinds with [`Stopped`].
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Says what the steps from here on are for.
    pub fn stage(&mut self, name: &'static str) {
        self.film.iter_mut().for_each(|film| film.begin(name, &self.terrain));
    }

    /// Marks a moment that is worth seeing.
    pub fn step(&mut self) {
        if self.stop.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new(Stopped));
        }
        self.film.iter_mut().for_each(|film| film.step(&self.terrain));
    }

    pub fn finish(mut self) -> (Grid<Terrain>, Option<Film>) {
        self.film.iter_mut().for_each(|film| film.cut(&self.terrain));
        (self.terrain, self.film)
    }

    /// All but the outer wall.
    pub fn inside(&self) -> Rect {
        Rect { min: Tile::new(1, 1), max: Tile::new(self.width() - 2, self.height() - 2) }
    }

    pub fn fill(&mut self, area: Rect, terrain: Terrain) {
        area.tiles().for_each(|tile| self.terrain[tile] = terrain);
    }

    /// Copies a smaller map onto this one, with its top left tile on `at`.
    pub fn stamp(&mut self, piece: &Grid<Terrain>, at: Tile) {
        for (tile, &terrain) in piece.iter() {
            self.terrain[Tile::new(at.x + tile.x, at.y + tile.y)] = terrain;
        }
    }

    /// Makes a round patch of floor, `width` tiles across, inside the outer wall. Tells how much is new.
    pub fn dig(&mut self, at: Tile, width: u16) -> usize {
        let inside = self.inside();
        let (before, after) = (Rect::around(at, (width - 1) / 2), Rect::around(at, width / 2));
        let patch = Rect { min: inside.nearest_to(before.min), max: inside.nearest_to(after.max) };
        // In half tiles, since the middle of an even width lies on a corner.
        let from_middle = |it: u16, at: u16| (2 * it).abs_diff(2 * at + 1 - width % 2).pow(2);
        let mut dug = 0;
        for tile in patch.tiles() {
            if from_middle(tile.x, at.x) + from_middle(tile.y, at.y) <= width * width {
                dug += usize::from(self.terrain[tile] != Terrain::Floor);
                self.terrain[tile] = Terrain::Floor;
            }
        }
        dug
    }
}

impl Deref for Canvas {
    type Target = Grid<Terrain>;

    fn deref(&self) -> &Grid<Terrain> {
        &self.terrain
    }
}

impl DerefMut for Canvas {
    fn deref_mut(&mut self) -> &mut Grid<Terrain> {
        &mut self.terrain
    }
}

/// So many per cent of `whole`, rounded down.
pub fn share(whole: usize, per_cent: u16) -> usize {
    whole * usize::from(per_cent) / 100
}

pub fn manhattan(a: Tile, b: Tile) -> u32 {
    u32::from(a.x.abs_diff(b.x)) + u32::from(a.y.abs_diff(b.y))
}

/// The straight direction a quarter turn clockwise from this one.
pub fn right_of(dir: Dir) -> Dir {
    Dir::STRAIGHT[(dir as usize + 1) % 4]
}

/// The tiles on the rim of a block that is at least two high, each with the way out. Corners come once.
pub fn rim(block: Rect) -> impl Iterator<Item = (Tile, Dir)> {
    let Rect { min, max } = block;
    let rows = (min.x..=max.x)
        .flat_map(move |x| [(Tile::new(x, min.y), Dir::North), (Tile::new(x, max.y), Dir::South)]);
    let columns = (min.y + 1..max.y)
        .flat_map(move |y| [(Tile::new(min.x, y), Dir::West), (Tile::new(max.x, y), Dir::East)]);
    rows.chain(columns)
}

/// Where a tile of a map of this size goes when the map is given quarter turns clockwise.
pub fn turn_tile(mut tile: Tile, (mut width, mut height): (u16, u16), turns: u8) -> Tile {
    for _ in 0..turns % 4 {
        (tile, width, height) = (Tile::new(height - 1 - tile.y, tile.x), height, width);
    }
    tile
}

pub fn turned(piece: &Grid<Terrain>, turns: u8) -> Grid<Terrain> {
    let size = (piece.width(), piece.height());
    let (width, height) = if turns.is_multiple_of(2) { size } else { (size.1, size.0) };
    let mut turned = Grid::filled(width, height, Terrain::Wall);
    piece.iter().for_each(|(tile, &terrain)| turned[turn_tile(tile, size, turns)] = terrain);
    turned
}
