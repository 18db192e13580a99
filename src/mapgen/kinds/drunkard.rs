use super::{Build, Layout};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::{Canvas, share};
use crate::mapgen::tools::{chambers, tunnels};
use crate::mapgen::{Dice, Error, Generator, Stream};

parameters! {
    /// Miners who stagger through the rock and dig as they go, with tunnels to join what they dug.
    struct Drunkard {
        /// The per cent of the map that is dug before they stop.
        floor: u16 = 40, 1..=80;
        /// How many steps a miner takes before the next begins somewhere else.
        stamina: u16 = 70, 1..=2000;
        /// The chance in per cent that a miner keeps going the same way.
        momentum: u16 = 10, 0..=95;
        /// How wide they dig.
        brush: u16 = 2, 1..=5;
        /// A room has at least as many tiles as a square of this side.
        room_size: u16 = 7, 3..=64;
    }
}

impl Build for Drunkard {
    fn build(&self, _: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        canvas.stage("Staggering");
        let (mut dice, inside) = (Dice::new(seed, Stream::Walls), canvas.inside());
        let mut to_dig = share(inside.area(), self.floor);
        // Miners who all began on dug ground would spend ever longer crossing it as the map grew.
        while to_dig > 0 {
            let (mut at, mut dir) = (dice.tile(inside), dice.dir());
            for _ in 0..self.stamina {
                to_dig = to_dig.saturating_sub(canvas.dig(at, self.brush));
                canvas.step();
                if !dice.chance(self.momentum) {
                    dir = dice.dir();
                }
                at = at.step(dir);
                if to_dig == 0 || !inside.contains(at) {
                    break;
                }
            }
        }
        tunnels::join(canvas, self.brush.min(2));
        chambers::part(canvas, self.room_size);
        Ok(Layout::found_on(canvas))
    }
}
