use super::{Build, Layout};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::lattice;
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// Rooms placed at random where they fit, and corridors between neighbours.
    struct Rooms {
        /// The usual side of a room. Rooms are from two thirds to four thirds of this.
        room_size: u16 = 7, 3..=64;
        /// The per cent of the map that rooms cover, if so many fit.
        cover: u16 = 32, 1..=60;
        /// The per cent of neighbours that get a corridor which they could do without.
        loops: u16 = 12, 0..=100;
    }
}

impl Build for Rooms {
    fn least(&self, _: &Generator) -> (u16, u16) {
        ((self.room_size | 1) + 2, (self.room_size | 1) + 2)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let rooms = lattice::scatter(canvas, self.room_size, self.cover, &mut Dice::new(seed, Stream::Walls));
        lattice::join(canvas, &rooms, self.loops, &mut Dice::new(seed, Stream::Doors));
        Ok(Layout::of_blocks(rooms))
    }
}
