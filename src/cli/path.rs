//! `undercroft path`

use std::f64::consts::SQRT_2;
use std::io;
use std::path::PathBuf;

use super::output::say;
use super::{Status, Stop};
use crate::base::{Cost, Tile};
use crate::nav::{Access, Nav};
use crate::scenario::{self, Origin};

#[derive(clap::Args)]
pub struct Path {
    /// A map, a scenario, a save, or the name of a bundled scenario
    file: PathBuf,
}

impl Path {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let world = scenario::load(&Origin::resolve(self.file)?)?.world;
        for (number, line) in (1..).zip(io::stdin().lines()) {
            let line = line?;
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() {
                continue;
            }
            let misread = || format!("line {number} of standard input is `{line}`; expected `x1 y1 x2 y2`");
            let (from, to) = ends(line).ok_or_else(|| Stop::Other(misread()))?;
            let cost = cost(world.nav(), from, to);
            if !say(cost.map_or("unreachable".to_owned(), |cost| format!("{cost:.3}")))? {
                break;
            }
        }
        Ok(Status::Fine)
    }
}

fn ends(line: &str) -> Option<(Tile, Tile)> {
    // Beyond the edge is wall, however far and in whichever direction.
    let coordinate = |word: &str| Some(word.parse::<i64>().ok()?.try_into().unwrap_or(u16::MAX));
    let numbers: Vec<_> = line.split_whitespace().map(coordinate).collect::<Option<_>>()?;
    let [x1, y1, x2, y2] = numbers.try_into().ok()?;
    Some((Tile::new(x1, y1), Tile::new(x2, y2)))
}

/// With the true root of 2, where the simulation has a fraction, so as to compare with published lengths.
fn cost(nav: &Nav, mut from: Tile, to: Tile) -> Option<f64> {
    let mut cost = 0.0;
    for next in nav.path(Access::ALL, from, to)? {
        let length = if next.x == from.x || next.y == from.y { 1.0 } else { SQRT_2 };
        cost += if nav.is_cluttered(next) { length * f64::from(Cost::CLUTTER_FACTOR) } else { length };
        from = next;
    }
    Some(cost)
}
