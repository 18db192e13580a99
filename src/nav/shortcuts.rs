//! The part of a door table that distances are read from.

use std::array::from_fn;

use crate::base::{Cost, Tile};

pub const LANES: usize = 4;

/// Passages that are the shortest for some two tiles; only clutter needs the rest. They are laid out so that
/// their first and last legs are all measured at once, in one vector register.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    /// The tiles inside their first doors, and then those inside their second.
    xs: [i16; 2 * LANES],
    ys: [i16; 2 * LANES],
    between: [i16; LANES],
    pub places: [u8; LANES],
}

impl Shortcuts {
    /// Spare lanes repeat the last.
    pub fn new(some: &[Shortcut]) -> Self {
        let at = |lane: usize| some[(lane % LANES).min(some.len() - 1)];
        Self {
            xs: from_fn(|lane| at(lane).steps[lane / LANES].x as i16),
            ys: from_fn(|lane| at(lane).steps[lane / LANES].y as i16),
            between: from_fn(|lane| at(lane).between.0 as i16),
            places: from_fn(|lane| at(lane).place),
        }
    }

    /// A hall is small enough for any leg to fit, and a whole that doesn't is far out of range.
    /// Inlined, it would be taken apart lane by lane.
    #[inline(never)]
    pub fn lengths(&self, ends: [Tile; 2]) -> [i16; LANES] {
        let (straight, bend) = (Cost::STRAIGHT.0 as i16, (Cost::DIAGONAL.0 - Cost::STRAIGHT.0) as i16);
        let legs: [i16; 2 * LANES] = from_fn(|lane| {
            let dx = self.xs[lane].wrapping_sub(ends[lane / LANES].x as i16).wrapping_abs();
            let dy = self.ys[lane].wrapping_sub(ends[lane / LANES].y as i16).wrapping_abs();
            dx.max(dy).wrapping_mul(straight).wrapping_add(dx.min(dy).wrapping_mul(bend))
        });
        from_fn(|lane| legs[lane].saturating_add(legs[LANES + lane]).saturating_add(self.between[lane]))
    }
}

/// The tiles inside two doors, the walk between them, and its place in its table.
#[derive(Clone, Copy)]
pub struct Shortcut {
    pub steps: [Tile; 2],
    pub between: Cost,
    pub place: u8,
}

impl Shortcut {
    pub fn length(&self, [from, to]: [Tile; 2]) -> Cost {
        Cost(self.steps[0].octile(from).0 + self.between.0 + self.steps[1].octile(to).0)
    }
}
