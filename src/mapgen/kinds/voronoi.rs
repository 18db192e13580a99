use super::{Build, Layout};
use crate::base::{Dir, Grid, Rect, Terrain, Tile};
use crate::mapgen::parameter::{choice, parameters};
use crate::mapgen::tools::areas::Areas;
use crate::mapgen::tools::canvas::{Canvas, share};
use crate::mapgen::tools::{chambers, doors, tunnels};
use crate::mapgen::{Dice, Error, Generator, Stream};

choice! {
    enum Borders { Walls = "walls", Tunnels = "tunnels" }
}

choice! {
    enum Distance { Straight = "straight", Manhattan = "manhattan", Chessboard = "chessboard" }
}

parameters! {
    /// Cells round scattered points, whose borders are the walls of a hive or a web of tunnels.
    struct Voronoi {
        /// What the borders of the cells become.
        borders: Borders = Borders::Walls;
        /// The usual width of a cell.
        room_size: u16 = 10, 5..=64;
        /// How far the points stray, in per cent of a cell. At 0 they make a honeycomb.
        disorder: u16 = 70, 0..=100;
        /// How a tile's nearest point is judged.
        distance: Distance = Distance::Straight;
        /// With walls, the per cent that get a door which they could do without.
        loops: u16 = 20, 0..=100;
        /// With tunnels, the per cent of junctions that widen into a chamber.
        chambers: u16 = 20, 0..=100;
    }
}

impl Build for Voronoi {
    fn least(&self, _: &Generator) -> (u16, u16) {
        (self.room_size + 2, self.room_size + 2)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let (dice, inside) = (&mut Dice::new(seed, Stream::Walls), canvas.inside());
        let cells = self.cells(canvas.bounds(), dice);
        canvas.stage("Tracing borders");
        if self.borders == Borders::Walls {
            canvas.fill(inside, Terrain::Floor);
        }
        for tile in inside.tiles() {
            let mut meeting = [tile, tile.step(Dir::East), tile.step(Dir::South), tile.step(Dir::SouthEast)]
                .map(|it| cells[it]);
            if meeting == [meeting[0]; 4] {
                continue;
            }
            meeting.sort_unstable();
            let is_junction = meeting.chunk_by(u32::eq).count() > 2;
            match self.borders {
                Borders::Walls => canvas[tile] = Terrain::Wall,
                Borders::Tunnels if is_junction && dice.chance(self.chambers) => drop(canvas.dig(tile, 7)),
                Borders::Tunnels => drop(canvas.dig(tile, 1)),
            }
            canvas.step();
        }
        if self.borders == Borders::Walls {
            Areas::rooms(canvas).fill_smaller_than(tunnels::POCKET, canvas);
            doors::cut(canvas, self.loops, &mut Dice::new(seed, Stream::Doors));
            // Cells that meet only along a slant have no place for a door.
            tunnels::join(canvas, 1);
            doors::mend(canvas);
        } else {
            tunnels::join(canvas, 1);
            chambers::part(canvas, 6);
        }
        Ok(Layout::found_on(canvas))
    }
}

impl Voronoi {
    /// The number of each tile's point. There is one in each brick of a wall, so only nine can be nearest.
    fn cells(&self, bounds: Rect, dice: &mut Dice) -> Grid<u32> {
        let pitch = self.room_size + 1;
        let stray = share(usize::from(pitch) - 1, self.disorder) as u16;
        // Bricks are counted from one beyond the map's top left, and odd rows lie half a brick to the west.
        let lead = |row: u16| pitch + row % 2 * (pitch / 2);
        let mut points = Grid::filled(bounds.width() / pitch + 4, bounds.height() / pitch + 3, (0, 0));
        for brick in points.bounds().tiles() {
            let mut within =
                |brick: u16| i32::from(brick * pitch + (pitch - stray) / 2 + dice.roll(0..=stray));
            points[brick] = (within(brick.x) - i32::from(lead(brick.y)), within(brick.y) - i32::from(pitch));
        }
        let mut cells = Grid::filled(bounds.width(), bounds.height(), 0);
        for tile in bounds.tiles() {
            let mut nearest = (u32::MAX, 0);
            for row in tile.y / pitch..tile.y / pitch + 3 {
                let own = (tile.x + lead(row)) / pitch;
                for column in own - 1..own + 2 {
                    let (x, y) = points[Tile::new(column, row)];
                    let distance = self.measure(x.abs_diff(tile.x.into()), y.abs_diff(tile.y.into()));
                    nearest = nearest.min((distance, u32::from(row) << 16 | u32::from(column)));
                }
            }
            cells[tile] = nearest.1;
        }
        cells
    }

    fn measure(&self, across: u32, down: u32) -> u32 {
        match self.distance {
            Distance::Straight => across * across + down * down,
            Distance::Manhattan => across + down,
            Distance::Chessboard => across.max(down),
        }
    }
}
