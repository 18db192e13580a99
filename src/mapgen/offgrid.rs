//! Rooms from Chris Cox's offgrid pattern: a grid whose walls are each slid a little off their line.
//!
//! Colour the grid's corners like a chessboard. A north-south wall runs through each black corner and
//! an east-west wall through each white one, as far as the corners on either side. However the walls
//! slide, the rooms still tile the plane, and each keeps the four neighbours that it had in the grid.

use super::dice::{Dice, Stream};
use super::{Error, Generated, river};
use crate::base::{Grid, Offset, Rect, Terrain, Tile};

/// A river on the west, then wilderness, then rooms with a door in their west and north walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offgrid {
    /// Width and height in tiles.
    pub size: (u16, u16),
    /// The usual side of a room's floor, from 3 to 64. Rooms are from about half to 1.5 times this.
    pub room_size: u16,
    /// The part of the width that is out of doors, in per cent. It always leaves space for the river
    /// and for one column of rooms.
    pub wilderness: u16,
}

impl Default for Offgrid {
    fn default() -> Self {
        Self { size: (72, 44), room_size: 7, wilderness: 30 }
    }
}

const NARROWEST_OUTDOORS: u16 = 2 * river::NARROWEST_VALLEY;
const WIDEST_VALLEY: u16 = 16;
const SMALLEST_ROOM: u16 = 3;

impl Offgrid {
    pub(super) fn generate(&self, seed: u64) -> Result<Generated, Error> {
        within("room_size", self.room_size, SMALLEST_ROOM, 64)?;
        within("wilderness", self.wilderness, 0, 100)?;
        let (width, height) = self.size;
        let indoors = self.slide() + self.room_size + 2;
        let least = (NARROWEST_OUTDOORS + indoors, self.room_size + 2);
        if width < least.0 || height < least.1 {
            return Err(Error::TooSmall { size: self.size, least });
        }
        let mut terrain = Grid::of(Terrain::Floor, width.into(), height.into())?;

        let wanted = (u32::from(width) * u32::from(self.wilderness) / 100) as u16;
        let outdoors = wanted.clamp(NARROWEST_OUTDOORS, width - indoors);
        river::carve(&mut terrain, (outdoors / 2).min(WIDEST_VALLEY), &mut Dice::new(seed, Stream::River));

        let floors = self.floors(outdoors, &mut Dice::new(seed, Stream::Walls));
        for (_, &floor) in floors.iter() {
            let walls = Rect::around(floor.min, 1).union(Rect::around(floor.max, 1));
            for tile in walls.tiles().filter(|&tile| !floor.contains(tile)) {
                terrain[tile] = Terrain::Wall;
            }
        }
        cut_doors(&mut terrain, &floors, &mut Dice::new(seed, Stream::Doors));

        let start = Tile::new(outdoors - 3, height / 2);
        Ok(Generated {
            terrain,
            start,
            rooms: floors.iter().map(|(_, &floor)| middle(floor)).collect(),
            seed,
        })
    }

    /// How far a wall may slide either way.
    fn slide(&self) -> u16 {
        ((self.room_size - SMALLEST_ROOM) / 2).min(self.room_size / 3)
    }

    /// The floor of each room, by its column and row in the grid.
    fn floors(&self, outdoors: u16, dice: &mut Dice) -> Grid<Rect> {
        let slide = self.slide();
        let xs = self.lines(outdoors + slide, self.size.0 - 1);
        let ys = self.lines(0, self.size.1 - 1);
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
fn cut_doors(terrain: &mut Grid<Terrain>, floors: &Grid<Rect>, dice: &mut Dice) {
    // A door in a corner looks like a mistake, and rooms share at least three tiles of wall.
    let mut between = |first: u16, last: u16| dice.roll(first + 1..=last - 1);
    for (cell, floor) in floors.iter() {
        // The wilderness runs the whole length of a wall that faces it.
        let west = floors.get(cell.shifted(Offset::new(-1, 0))).unwrap_or(floor);
        let y = between(floor.min.y.max(west.min.y), floor.max.y.min(west.max.y));
        terrain[Tile::new(floor.min.x - 1, y)] = Terrain::Door;
        if let Some(north) = floors.get(cell.shifted(Offset::new(0, -1))) {
            let x = between(floor.min.x.max(north.min.x), floor.max.x.min(north.max.x));
            terrain[Tile::new(x, floor.min.y - 1)] = Terrain::Door;
        }
    }
}

fn middle(rect: Rect) -> Tile {
    Tile::new(rect.min.x.midpoint(rect.max.x), rect.min.y.midpoint(rect.max.y))
}

fn within(name: &'static str, value: u16, least: u16, most: u16) -> Result<(), Error> {
    if (least..=most).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name, value, least, most }) }
}
