//! Rooms from Chris Cox's offgrid pattern: a grid whose walls are each slid a little off their line.
//!
//! Colour the grid's corners like a chessboard. A north-south wall runs through each black corner and
//! an east-west wall through each white one, as far as the corners on either side. However the walls
//! slide, the rooms still tile the plane, and each keeps the four neighbours that it had in the grid.

use super::{Build, Layout, river};
use crate::base::{Grid, Offset, Rect, Terrain, Tile};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::{Canvas, rim, share};
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// A river on the west, then wilderness, then locked rooms with a door in their west and north walls.
    struct Offgrid {
        /// The usual side of a room. Rooms are from about half to 1.5 times this.
        room_size: u16 = 7, 3..=64;
        /// The per cent of the width that is out of doors. It leaves space for the river and a column of rooms.
        wilderness: u16 = 30, 0..=100;
    }
}

const NARROWEST_OUTDOORS: u16 = 2 * river::NARROWEST_VALLEY;
const WIDEST_VALLEY: u16 = 16;
const SMALLEST_ROOM: u16 = 3;

impl Build for Offgrid {
    const LOCKS_ROOMS: bool = true;

    fn least(&self, _: &Generator) -> (u16, u16) {
        (NARROWEST_OUTDOORS + self.narrowest_indoors(), self.room_size + 2)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let bounds = canvas.bounds();
        let wanted = share(bounds.width().into(), self.wilderness) as u16;
        let outdoors = wanted.clamp(NARROWEST_OUTDOORS, bounds.width() - self.narrowest_indoors());
        canvas.stage("Running the river");
        canvas.fill(bounds, Terrain::Floor);
        canvas.step();
        river::carve(canvas, (outdoors / 2).min(WIDEST_VALLEY), &mut Dice::new(seed, Stream::River));

        canvas.stage("Building rooms");
        let floors = self.floors(outdoors, bounds.max, &mut Dice::new(seed, Stream::Walls));
        for (_, floor) in floors.iter() {
            rim(floor.grown(1)).for_each(|(tile, _)| canvas[tile] = Terrain::Wall);
            canvas.step();
        }
        canvas.stage("Cutting doors");
        cut_doors(canvas, &floors, &mut Dice::new(seed, Stream::Doors));

        let start = Some(Tile::new(outdoors - 3, bounds.height() / 2));
        Ok(Layout { start, ..Layout::of_blocks(floors.iter().map(|(_, &floor)| floor)) })
    }
}

impl Offgrid {
    fn narrowest_indoors(&self) -> u16 {
        self.slide() + self.room_size + 2
    }

    /// How far a wall may slide either way.
    fn slide(&self) -> u16 {
        ((self.room_size - SMALLEST_ROOM) / 2).min(self.room_size / 3)
    }

    /// The floor of each room, by its column and row in the grid.
    fn floors(&self, outdoors: u16, last: Tile, dice: &mut Dice) -> Grid<Rect> {
        let slide = self.slide();
        let xs = self.lines(outdoors + slide, last.x);
        let ys = self.lines(0, last.y);
        let (columns, rows) = (xs.len() as u16 - 1, ys.len() as u16 - 1);

        let is_black = |corner: Tile| (corner.x + corner.y).is_multiple_of(2);
        let mut walls = Grid::filled(columns + 1, rows + 1, 0);
        for corner in walls.bounds().tiles() {
            let (line, on_map_edge) = if is_black(corner) {
                (xs[usize::from(corner.x)], corner.x == columns)
            } else {
                (ys[usize::from(corner.y)], corner.y == 0 || corner.y == rows)
            };
            walls[corner] = if on_map_edge { line } else { dice.roll(line - slide..=line + slide) };
        }

        let mut floors = Grid::filled(columns, rows, walls.bounds());
        for cell in floors.bounds().tiles() {
            let [nw, ne, sw, se] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|to| walls[cell.shifted(to.into())]);
            let (west, north, east, south) = if is_black(cell) { (nw, ne, se, sw) } else { (sw, nw, ne, se) };
            floors[cell] = Rect { min: Tile::new(west + 1, north + 1), max: Tile::new(east - 1, south - 1) };
        }
        floors
    }

    /// Evenly spaced lines of the grid, with at least `room_size` tiles between them.
    fn lines(&self, first: u16, last: u16) -> Vec<u16> {
        let span = u32::from(last - first);
        let rooms = span / u32::from(self.room_size + 1);
        (0..=rooms).map(|n| first + (n * span / rooms) as u16).collect()
    }
}

/// Opens each room to the west, and to the north unless it is in the top row.
fn cut_doors(canvas: &mut Canvas, floors: &Grid<Rect>, dice: &mut Dice) {
    // A door in a corner looks like a mistake, and rooms share at least three tiles of wall.
    let mut between = |first: u16, last: u16| dice.roll(first + 1..=last - 1);
    for (cell, floor) in floors.iter() {
        // The wilderness runs the whole length of a wall that faces it.
        let west = floors.get(cell.shifted(Offset::new(-1, 0))).unwrap_or(floor);
        let y = between(floor.min.y.max(west.min.y), floor.max.y.min(west.max.y));
        canvas[Tile::new(floor.min.x - 1, y)] = Terrain::Door;
        if let Some(north) = floors.get(cell.shifted(Offset::new(0, -1))) {
            let x = between(floor.min.x.max(north.min.x), floor.max.x.min(north.max.x));
            canvas[Tile::new(x, floor.min.y - 1)] = Terrain::Door;
        }
        canvas.step();
    }
}
