use super::{Build, Layout};
use crate::base::{Dir, Rect, Terrain, Tile};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::{doors, lattice};
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// A maze that fills all the rock between a few rooms.
    struct Maze {
        /// The per cent of the time that a passage goes on from its newest tile: high for long ones, low for many forks.
        winding: u16 = 85, 0..=100;
        /// The per cent of dead ends that are dug through.
        loops: u16 = 15, 0..=100;
        /// The per cent of the map that rooms cover. At 0 the maze itself is the only room.
        cover: u16 = 12, 0..=50;
        /// The usual side of a room.
        room_size: u16 = 6, 3..=64;
    }
}

impl Build for Maze {
    fn least(&self, _: &Generator) -> (u16, u16) {
        let side = if self.cover == 0 { 5 } else { (self.room_size | 1) + 6 };
        (side, side)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let (dice, bounds) = (&mut Dice::new(seed, Stream::Walls), lattice::bounds(canvas));
        let rooms = match self.cover {
            0 => Vec::new(),
            cover => lattice::scatter(canvas, self.room_size, cover, dice),
        };
        let cells = || bounds.tiles().filter(|tile| tile.x % 2 == 1 && tile.y % 2 == 1);
        let outdoors = canvas.clone();
        canvas.stage("Growing passages");
        // Rooms can cut a corner of the map off, which then has a maze of its own.
        for cell in cells() {
            if canvas[cell] == Terrain::Wall {
                self.grow(canvas, cell, bounds, dice);
            }
        }
        canvas.stage("Opening dead ends");
        for cell in cells() {
            let walled = Dir::STRAIGHT.into_iter().filter(|&dir| canvas[cell.step(dir)] == Terrain::Wall);
            if walled.clone().count() == 3 && dice.chance(self.loops) {
                let leads_on = |&dir: &Dir| {
                    bounds.contains(leap(cell, dir)) && outdoors[leap(cell, dir)] == Terrain::Wall
                };
                if let Some(dir) = dice.weighted(walled.filter(leads_on).map(|dir| (dir, 1))) {
                    canvas[cell.step(dir)] = Terrain::Floor;
                    canvas.step();
                }
            }
        }
        doors::cut(canvas, 100, &mut Dice::new(seed, Stream::Doors));
        Ok(if rooms.is_empty() { Layout::found_on(canvas) } else { Layout::of_blocks(rooms) })
    }
}

impl Maze {
    /// The growing tree: a passage goes on from a tile that has rock beside it, until none has.
    fn grow(&self, canvas: &mut Canvas, first: Tile, bounds: Rect, dice: &mut Dice) {
        canvas[first] = Terrain::Floor;
        let mut growing = vec![first];
        while let Some(newest) = growing.len().checked_sub(1) {
            let place = if dice.chance(self.winding) { newest } else { dice.below(growing.len()) };
            let cell = growing[place];
            let is_rock = |tile| bounds.contains(tile) && canvas[tile] == Terrain::Wall;
            let Some(dir) =
                dice.weighted(Dir::STRAIGHT.map(|dir| (dir, is_rock(leap(cell, dir)).into())).into_iter())
            else {
                growing.swap_remove(place);
                continue;
            };
            canvas.fill(Rect::spanning(cell, leap(cell, dir)), Terrain::Floor);
            canvas.step();
            growing.push(leap(cell, dir));
        }
    }
}

/// The next tile of the lattice.
fn leap(cell: Tile, dir: Dir) -> Tile {
    cell.step(dir).step(dir)
}
