use super::{Build, Layout};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::doors;
use crate::mapgen::tools::partition::Partition;
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// The inside of a building: the map cut in two again and again, with every part a room and no corridors.
    struct Interior {
        /// The usual side of a room.
        room_size: u16 = 7, 3..=64;
        /// The per cent of large rooms that are left whole.
        halls: u16 = 25, 0..=100;
        /// The per cent of walls that get a door which they could do without.
        loops: u16 = 25, 0..=100;
    }
}

impl Build for Interior {
    fn least(&self, _: &Generator) -> (u16, u16) {
        (self.room_size + 2, self.room_size + 2)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let partition = Partition { least: (self.room_size * 3 / 4).max(3), grain: 1, whole: self.halls };
        let inside = canvas.inside();
        let rooms = partition.cut(canvas, inside, &mut Dice::new(seed, Stream::Walls));
        doors::cut(canvas, self.loops, &mut Dice::new(seed, Stream::Doors));
        Ok(Layout::of_blocks(rooms))
    }
}
