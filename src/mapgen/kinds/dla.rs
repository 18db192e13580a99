//! Diffusion-limited aggregation: walkers wander through the rock until they meet the cave, and dig there.
//!
//! A walker from anywhere on the map would take longer the larger the map is. So each begins in an untouched
//! block of rock that borders a touched one, and gives up if it strays.

use super::{Build, Layout};
use crate::base::{Dir, Grid, Rect, Terrain, Tile};
use crate::mapgen::parameter::{choice, parameters};
use crate::mapgen::tools::canvas::{Canvas, share};
use crate::mapgen::tools::chambers;
use crate::mapgen::{Dice, Error, Generator, Stream};

choice! {
    enum Symmetry { None = "none", LeftRight = "left-right", TopBottom = "top-bottom", Both = "both" }
}

parameters! {
    /// A branching cave that grows from the centre, where wandering walkers bump into it.
    struct Dla {
        /// The per cent of the map that is dug.
        floor: u16 = 30, 1..=60;
        /// The per cent of a walker's steps that head for the centre.
        pull: u16 = 3, 0..=100;
        /// Which halves of the map mirror each other.
        symmetry: Symmetry = Symmetry::None;
        /// How wide a walker digs.
        brush: u16 = 2, 1..=5;
        /// The per cent of walkers that dig a whole chamber.
        chambers: u16 = 4, 0..=100;
        /// A room has at least as many tiles as a square of this side.
        room_size: u16 = 6, 3..=64;
    }
}

const CHAMBER: u16 = 6;
const WIDEST_BLOCK: u16 = 14;
/// A walker's steps, for each tile of its block.
const PATIENCE: u16 = 4;

impl Build for Dla {
    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        canvas.stage("Aggregating");
        let (mut dice, centre) = (Dice::new(seed, Stream::Walls), canvas.bounds().middle());
        let mut to_dig = share(canvas.inside().area(), self.floor);
        to_dig = to_dig.saturating_sub(self.dig(canvas, centre, CHAMBER + 1, |_| {}));
        // When no block is left untouched, smaller ones are.
        for side in (1..=WIDEST_BLOCK).rev() {
            if to_dig == 0 {
                break;
            }
            let mut shore = Shore::new(canvas, side);
            while let Some(start) = shore.launch(&mut dice).filter(|_| to_dig > 0) {
                let start = canvas.inside().nearest_to(start);
                if let Some(end) = self.walk(canvas, start, PATIENCE * side * side, &mut dice) {
                    let width = if dice.chance(self.chambers) { CHAMBER } else { self.brush };
                    to_dig = to_dig.saturating_sub(self.dig(canvas, end, width, |tile| shore.touch(tile)));
                    canvas.step();
                }
            }
        }
        self.part_into_rooms(canvas);
        Ok(Layout::found_on(canvas))
    }
}

impl Dla {
    /// The last tile of rock that a walker is on, if it meets the cave in time.
    fn walk(&self, canvas: &Canvas, mut at: Tile, steps: u16, dice: &mut Dice) -> Option<Tile> {
        let (inside, centre) = (canvas.inside(), canvas.bounds().middle());
        for _ in 0..steps {
            let dir = if dice.chance(self.pull) { towards(centre, at, dice) } else { dice.dir() };
            let next = inside.nearest_to(at.step(dir));
            if canvas[next] == Terrain::Floor {
                return Some(at);
            }
            at = next;
        }
        None
    }

    /// Digs at a tile and at its mirror images, and tells `touch` of all the floor there.
    fn dig(&self, canvas: &mut Canvas, at: Tile, width: u16, mut touch: impl FnMut(Tile)) -> usize {
        let (mut dug, bounds) = (canvas.dig(at, width), canvas.bounds());
        for tile in Rect::around(at, width / 2).tiles() {
            if canvas.at(tile) == Terrain::Floor {
                for image in self.images(tile, bounds) {
                    dug += usize::from(canvas[image] != Terrain::Floor);
                    canvas[image] = Terrain::Floor;
                    touch(image);
                }
            }
        }
        dug
    }

    /// Parts the north-west half or quarter, and mirrors it, so that the doors are symmetric too.
    fn part_into_rooms(&self, canvas: &mut Canvas) {
        if self.symmetry == Symmetry::None {
            return chambers::part(canvas, self.room_size);
        }
        let bounds = canvas.bounds();
        let (mirrors_x, mirrors_y) = self.mirrors();
        let half = |side: u16, is_mirrored| if is_mirrored { side.div_ceil(2) } else { side };
        let corner =
            Grid::filled(half(bounds.width(), mirrors_x), half(bounds.height(), mirrors_y), Terrain::Wall);
        let mut corner = Canvas::new(corner, false);
        corner.bounds().tiles().for_each(|tile| corner[tile] = canvas[tile]);
        chambers::part(&mut corner, self.room_size);
        canvas.stage("Walling off rooms");
        for (tile, &terrain) in corner.iter() {
            self.images(tile, bounds).into_iter().for_each(|image| canvas[image] = terrain);
        }
    }

    fn mirrors(&self) -> (bool, bool) {
        let is = |one_way| self.symmetry == one_way || self.symmetry == Symmetry::Both;
        (is(Symmetry::LeftRight), is(Symmetry::TopBottom))
    }

    /// The tile and its mirror images, some of which may be the same.
    fn images(&self, tile: Tile, bounds: Rect) -> [Tile; 4] {
        let (mirrors_x, mirrors_y) = self.mirrors();
        let x = if mirrors_x { bounds.max.x - tile.x } else { tile.x };
        let y = if mirrors_y { bounds.max.y - tile.y } else { tile.y };
        [tile, Tile::new(x, tile.y), Tile::new(tile.x, y), Tile::new(x, y)]
    }
}

/// A straight step that on average follows the line to `goal`.
fn towards(goal: Tile, from: Tile, dice: &mut Dice) -> Dir {
    let (across, down) = (usize::from(goal.x.abs_diff(from.x)), usize::from(goal.y.abs_diff(from.y)));
    match dice.below(across + down) < across {
        true if goal.x < from.x => Dir::West,
        true => Dir::East,
        false if goal.y < from.y => Dir::North,
        false => Dir::South,
    }
}

/// The square blocks of untouched rock that border the cave.
struct Shore {
    side: u16,
    blocks: Grid<Block>,
    /// Some have been touched since they were listed.
    listed: Vec<Tile>,
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Far,
    /// How many more walkers may begin here. With a strong pull, some blocks would never send one home.
    Near(u8),
    Spent,
}

impl Shore {
    const WALKERS_PER_BLOCK: u8 = 200;

    fn new(canvas: &Canvas, side: u16) -> Self {
        let inside = canvas.inside();
        let blocks = Grid::filled(inside.width().div_ceil(side), inside.height().div_ceil(side), Block::Far);
        let mut shore = Self { side, blocks, listed: Vec::new() };
        canvas.iter().filter(|&(_, &it)| it == Terrain::Floor).for_each(|(tile, _)| shore.touch(tile));
        shore
    }

    fn touch(&mut self, tile: Tile) {
        let block = Tile::new((tile.x - 1) / self.side, (tile.y - 1) / self.side);
        if std::mem::replace(&mut self.blocks[block], Block::Spent) != Block::Spent {
            for next in Dir::STRAIGHT.map(|dir| block.step(dir)) {
                if self.blocks.get(next) == Some(&Block::Far) {
                    self.blocks[next] = Block::Near(Self::WALKERS_PER_BLOCK);
                    self.listed.push(next);
                }
            }
        }
    }

    /// Where the next walker begins, which may be just beyond the map.
    fn launch(&mut self, dice: &mut Dice) -> Option<Tile> {
        while !self.listed.is_empty() {
            let place = dice.below(self.listed.len());
            let block = self.listed[place];
            if let Block::Near(walkers @ 1..) = &mut self.blocks[block] {
                *walkers -= 1;
                let mut within = |block: u16| 1 + block * self.side + dice.roll(0..=self.side - 1);
                return Some(Tile::new(within(block.x), within(block.y)));
            }
            self.listed.swap_remove(place);
        }
        None
    }
}
