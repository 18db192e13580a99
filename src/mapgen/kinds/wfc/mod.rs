//! Wave function collapse: a new map from the chunks of another, laid so that their edges agree.

mod palette;
mod wave;

use self::palette::Palette;
use self::wave::Wave;
use super::{Build, Layout};
use crate::base::{Grid, Rect, Terrain, Tile};
use crate::mapgen::parameter::{Dial, choice, parameters};
use crate::mapgen::tools::canvas::{Canvas, rim};
use crate::mapgen::tools::{chambers, doors, tunnels};
use crate::mapgen::{Dice, Error, Generator, Kind, Stream, Workings};

choice! {
    enum Source {
        Temple = "temple", Offgrid = "offgrid", Rooms = "rooms", Bsp = "bsp", Interior = "interior",
        Caves = "caves", Drunkard = "drunkard", Dla = "dla", Maze = "maze", Voronoi = "voronoi", Ship = "ship",
    }
}

choice! {
    enum Variants { None = "none", Mirrored = "mirrored", Turned = "turned" }
}

parameters! {
    /// Chunks of a drawn sample or of another generator's map, laid so that their edges agree.
    struct Wfc {
        /// What the chunks are cut from, unless a `sample` is given: a drawing, or another generator's map.
        from: Source = Source::Temple;
        /// How far apart the cuts are. Chunks are one tile larger, and share their edges.
        chunk: u16 = 6, 2..=24;
        /// Whether chunks may also be mirrored, or both turned and mirrored.
        variants: Variants = Variants::Turned;
        /// A room with no door of its own gets one, if it has as many tiles as a square of this side.
        room_size: u16 = 8, 3..=64;
    }
}

const TEMPLE: &str = include_str!("temple.txt");

impl Build for Wfc {
    fn least(&self, _: &Generator) -> (u16, u16) {
        ((self.chunk + 1).max(7), (self.chunk + 1).max(7))
    }

    fn build(&self, generator: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let dice = &mut Dice::new(seed, Stream::Walls);
        let palette = match &generator.sample {
            Some(sample) => Palette::cut(sample, self.chunk, self.variants, dice),
            None => Palette::cut(&self.from.map(seed)?, self.chunk, self.variants, dice),
        }?;
        canvas.stage("Collapsing");
        // What is left over of the map is shared between the walls on either side.
        let last = canvas.bounds().max;
        let origin = Tile::new(last.x % self.chunk / 2, last.y % self.chunk / 2);
        let corner = |cell: Tile| Tile::new(origin.x + cell.x * self.chunk, origin.y + cell.y * self.chunk);
        let mut chosen = Grid::filled(last.x / self.chunk, last.y / self.chunk, 0);
        let mut wave = Wave::new(&palette, chosen.bounds(), dice);
        while let Some((cell, chunk)) = wave.collapse(dice) {
            chosen[cell] = chunk;
            canvas.stamp(&palette.chunks[usize::from(chunk)], corner(cell));
            canvas.step();
        }
        let outline = Rect { min: origin, max: corner(Tile::new(chosen.width(), chosen.height())) };
        rim(outline).for_each(|(tile, _)| canvas[tile] = Terrain::Wall);
        doors::mend(canvas);
        tunnels::join(canvas, 1);
        doors::mend(canvas);
        chambers::part(canvas, self.room_size);
        let workings = Workings::Chunks { palette: palette.chunks, origin, chosen };
        Ok(Layout { workings, ..Layout::found_on(canvas) })
    }
}

impl Source {
    fn map(self, seed: u64) -> Result<Grid<Terrain>, Error> {
        match Kind::named(Self::WORDS[self as usize]) {
            Some(kind) => Ok(Generator::new(kind).generate(seed)?.terrain),
            None => Ok(Grid::from_rows(&TEMPLE.lines().collect::<Vec<_>>(), Terrain::from_glyph)?),
        }
    }
}
