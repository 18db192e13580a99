use super::{Build, Layout};
use crate::base::{Grid, Terrain, Tile};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::{chambers, tunnels};
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// Noise smoothed into caves by a cellular automaton, with doors across their necks.
    struct Caves {
        /// The per cent of tiles that begin as rock.
        fill: u16 = 46, 0..=100;
        /// How many times the rule is applied.
        passes: u16 = 5, 0..=20;
        /// Floor turns to rock if at least this many of its eight neighbours are rock.
        birth: u16 = 5, 0..=9;
        /// Rock stays if at least this many of its eight neighbours are rock.
        survival: u16 = 4, 0..=9;
        /// For this many of the first passes, floor with no rock beside it turns to rock, which breaks up halls.
        pillars: u16 = 2, 0..=20;
        /// A room has at least as many tiles as a square of this side.
        room_size: u16 = 7, 3..=64;
    }
}

impl Build for Caves {
    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        canvas.stage("Scattering rock");
        let mut dice = Dice::new(seed, Stream::Walls);
        for tile in canvas.inside().tiles().filter(|_| !dice.chance(self.fill)) {
            canvas[tile] = Terrain::Floor;
        }
        canvas.stage("Applying the rule");
        for pass in 0..self.passes {
            self.apply_rule(canvas, pass < self.pillars);
            canvas.step();
        }
        tunnels::join(canvas, 2);
        chambers::part(canvas, self.room_size);
        Ok(Layout::found_on(canvas))
    }
}

impl Caves {
    fn apply_rule(&self, terrain: &mut Grid<Terrain>, raises_pillars: bool) {
        let before = terrain.clone();
        let rows: Vec<_> = before.rows().collect();
        let rock = |terrain: Terrain| u16::from(terrain == Terrain::Wall);
        for (y, band) in (1..).zip(rows.windows(3)) {
            let column = |x: usize| rock(band[0][x]) + rock(band[1][x]) + rock(band[2][x]);
            let columns: Vec<_> = (0..band[0].len()).map(column).collect();
            for ((x, block), &own) in (1..).zip(columns.windows(3)).zip(&band[1][1..]) {
                let neighbours = block.iter().sum::<u16>() - rock(own);
                let is_rock = match own {
                    Terrain::Wall => neighbours >= self.survival,
                    _ => neighbours >= self.birth || raises_pillars && neighbours == 0,
                };
                terrain[Tile::new(x, y)] = if is_rock { Terrain::Wall } else { Terrain::Floor };
            }
        }
    }
}
