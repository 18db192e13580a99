//! Binary space partition: a block is cut in two by a wall, and so is each half, until none is large enough.

use std::collections::VecDeque;

use super::canvas::Canvas;
use super::dice::Dice;
use crate::base::{Rect, Terrain, Tile};

pub struct Partition {
    /// The shortest side of a part.
    pub least: u16,
    /// Walls lie a multiple of this apart, past the first place where one could be.
    pub grain: u16,
    /// The chance in per cent that a part which could be cut once more each way is left whole.
    pub whole: u16,
}

impl Partition {
    /// Makes the block floor, draws the walls, and returns the parts between them.
    pub fn cut(&self, canvas: &mut Canvas, block: Rect, dice: &mut Dice) -> Vec<Rect> {
        canvas.stage("Cutting in two");
        canvas.fill(block, Terrain::Floor);
        let (mut pending, mut parts) = (VecDeque::from([block]), Vec::new());
        while let Some(part) = pending.pop_front() {
            canvas.step();
            let (Rect { min, max }, longest) = (part, part.width().max(part.height()));
            if longest <= 2 * self.least || longest <= 3 * self.least && dice.chance(self.whole) {
                parts.push(part);
                continue;
            }
            let slack = longest - 2 * self.least - 1;
            // Two rolls favour the middle, which keeps the tree shallow and the parts squarish.
            let steps = dice.roll(0..=slack / self.grain).midpoint(dice.roll(0..=slack / self.grain));
            let offset = self.least + self.grain * steps;
            let (wall, before, after) = if part.width() == longest {
                let x = min.x + offset;
                let wall = Rect::spanning(Tile::new(x, min.y), Tile::new(x, max.y));
                (wall, Tile::new(x - 1, max.y), Tile::new(x + 1, min.y))
            } else {
                let y = min.y + offset;
                let wall = Rect::spanning(Tile::new(min.x, y), Tile::new(max.x, y));
                (wall, Tile::new(max.x, y - 1), Tile::new(min.x, y + 1))
            };
            canvas.fill(wall, Terrain::Wall);
            pending.extend([Rect { min, max: before }, Rect { min: after, max }]);
        }
        parts
    }
}
