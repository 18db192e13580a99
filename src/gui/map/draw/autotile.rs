//! The shape of a tile of wall or water, from which of its eight neighbours join it.

use egui::{Rect, pos2};

use crate::base::Dir;
use crate::gui::map::pen::edge;

/// How much of a wall's tile its face takes, where there is open ground to the south.
const FACE: f32 = 0.34;

/// A bit for each [`Dir`], set if that neighbour joins the tile.
#[derive(Clone, Copy, Debug)]
pub struct Joins(u8);

/// Each diagonal, with the upright and the level side that meet there.
pub const CORNERS: [(Dir, Dir, Dir); 4] = [
    (Dir::NorthWest, Dir::West, Dir::North),
    (Dir::NorthEast, Dir::East, Dir::North),
    (Dir::SouthWest, Dir::West, Dir::South),
    (Dir::SouthEast, Dir::East, Dir::South),
];

/// What the outline does at one corner of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Corner {
    /// It turns round the tile.
    Outer,
    /// It runs straight past, along this side.
    Along(Dir),
    /// It turns round the diagonal neighbour.
    Inner,
    Inside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPart {
    Face,
    /// The rim of its top.
    Edge,
}

impl Joins {
    pub fn of(joins: impl Fn(Dir) -> bool) -> Self {
        Self(Dir::ALL.into_iter().map(|dir| u8::from(joins(dir)) << dir as u8).sum())
    }

    pub fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    pub fn is_surrounded(self) -> bool {
        self.0 == u8::MAX
    }

    /// In the order of [`CORNERS`]. A diagonal counts only between two sides that join.
    pub fn corners(self) -> [Corner; 4] {
        CORNERS.map(|(diagonal, upright, level)| match (self.has(upright), self.has(level)) {
            (false, false) => Corner::Outer,
            (false, true) => Corner::Along(upright),
            (true, false) => Corner::Along(level),
            (true, true) if self.has(diagonal) => Corner::Inside,
            (true, true) => Corner::Inner,
        })
    }

    /// What to draw over the flat top of a wall that fills `square`, with a rim `line` wide.
    pub fn wall(self, square: Rect, line: f32, mut draw: impl FnMut(WallPart, Rect)) {
        let (face, mut top) = (FACE * square.height(), square);
        if !self.has(Dir::South) {
            draw(WallPart::Face, edge(square, Dir::South, face));
            top.max = pos2(top.max.x, top.max.y - face);
        }
        for side in Dir::STRAIGHT.into_iter().filter(|&side| !self.has(side)) {
            draw(WallPart::Edge, edge(top, side, line));
        }
        for ((_, upright, level), _) in
            CORNERS.into_iter().zip(self.corners()).filter(|it| it.1 == Corner::Inner)
        {
            // Where the wall beside it shows its face, this one's rim runs down past that face.
            let length = if level == Dir::South { face + line } else { line };
            draw(WallPart::Edge, edge(edge(top, level, length), upright, line));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use egui::{Pos2, vec2};

    use super::*;

    fn every_case() -> impl Iterator<Item = Joins> {
        (0..=u8::MAX).map(Joins)
    }

    /// Whether the tile under this point joins the one from `(0, 0)` to `(1, 1)`, or is it.
    fn is_joined(joins: Joins, point: Pos2) -> bool {
        let offset = crate::base::Offset::new(point.x.floor() as i16, point.y.floor() as i16);
        Dir::ALL.into_iter().find(|dir| dir.offset() == offset).is_none_or(|dir| joins.has(dir))
    }

    #[test]
    fn in_all_256_cases_a_wall_has_a_rim_exactly_where_its_top_ends() {
        const LINE: f32 = 0.1;
        for joins in every_case() {
            let mut parts = Vec::new();
            joins.wall(Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), LINE, |part, rect| {
                parts.push((part, rect))
            });
            let is_top = |point: Pos2| is_joined(joins, point) && is_joined(joins, point + vec2(0.0, FACE));
            for point in
                (0..400).map(|n| pos2((n % 20) as f32 / 20.0 + 0.025, (n / 20) as f32 / 20.0 + 0.025))
            {
                let around = Dir::ALL.map(|dir| point + LINE * crate::gui::map::pen::heading(dir));
                let expected = match is_top(point) {
                    false => Some(WallPart::Face),
                    true => (!around.into_iter().all(is_top)).then_some(WallPart::Edge),
                };
                let drawn = parts.iter().rfind(|(_, rect)| rect.contains(point)).map(|&(part, _)| part);
                assert_eq!(drawn, expected, "at {point} with {:08b}", joins.0);
            }
        }
    }

    #[test]
    fn in_all_256_cases_a_shore_turns_where_the_water_does_which_makes_47_shapes() {
        for joins in every_case() {
            for ((diagonal, ..), corner) in CORNERS.into_iter().zip(joins.corners()) {
                let towards = crate::gui::map::pen::heading(diagonal);
                let wet = |x: f32, y: f32| is_joined(joins, pos2(0.5, 0.5) + towards * vec2(x, y));
                let (beside, across) = (u8::from(wet(1.0, 0.0)) + u8::from(wet(0.0, 1.0)), wet(1.0, 1.0));
                assert_eq!(corner == Corner::Outer, beside == 0);
                assert_eq!(corner == Corner::Inner, beside == 2 && !across);
                assert!(!matches!(corner, Corner::Along(side) if joins.has(side)));
            }
            assert_eq!(Joins::of(|dir| joins.has(dir)).0, joins.0);
        }
        assert_eq!(every_case().map(Joins::corners).collect::<BTreeSet<_>>().len(), 47);
    }
}
