use super::{Build, Layout};
use crate::base::Terrain;
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::lattice;
use crate::mapgen::tools::partition::Partition;
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// The map cut in two again and again, a room in each part, and corridors between neighbours.
    struct Bsp {
        /// The usual side of a room, and the shortest of a part.
        room_size: u16 = 7, 3..=64;
        /// The per cent of parts that get no room.
        empty: u16 = 10, 0..=90;
        /// The per cent of neighbours that get a corridor which they could do without.
        loops: u16 = 12, 0..=100;
    }
}

impl Build for Bsp {
    fn least(&self, _: &Generator) -> (u16, u16) {
        ((self.room_size | 1) + 2, (self.room_size | 1) + 2)
    }

    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let (dice, bounds) = (&mut Dice::new(seed, Stream::Walls), lattice::bounds(canvas));
        let parts = Partition { least: self.room_size | 1, grain: 2, whole: 0 }.cut(canvas, bounds, dice);
        canvas.stage("Shrinking parts to rooms");
        let mut rooms = Vec::new();
        for part in parts {
            canvas.fill(part, Terrain::Wall);
            let floor = lattice::room(part, self.room_size, dice);
            if !dice.chance(self.empty) || rooms.is_empty() {
                canvas.fill(floor, Terrain::Floor);
                rooms.push(floor);
            }
            canvas.step();
        }
        lattice::join(canvas, &rooms, self.loops, &mut Dice::new(seed, Stream::Doors));
        Ok(Layout::of_blocks(rooms))
    }
}
