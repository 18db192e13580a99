//! The modules of a ship whose scenario gives none.

use super::hull::Hull;
use super::{HullZone, Module};
use crate::base::{Grid, Terrain};
use crate::mapgen::tools::canvas::share;

const ENGINE: &str = "
    #####+#####
    #.........#
    #.........#
    #.........+
    #.........#
    #.........#
    #####+#####";

const BRIDGE: &str = "
    ###+#####
    #.....###
    #......##
    +.......#
    #......##
    #.....###
    ###+#####";

const GUN: &str = "
    #########
    ##.....##
    +.......+
    #.......#
    ####+####";

const HOLD: &str = "
    #######+#######
    ##...........##
    #.............#
    #.............#
    #.............#
    +.............+
    #.............#
    #.............#
    #.............#
    ##...........##
    #######+#######";

const LAB: &str = "
    #####+#####
    #.........#
    #.........#
    #.........#
    +.........+
    #.........#
    #.........#
    #.........#
    #####+#####";

const CABIN: &str = "
    ####+####
    #.......#
    #.......#
    +.......+
    #.......#
    #.......#
    ####+####";

/// An engine and a bridge, and more of everything the larger the hull is.
pub fn modules(hull: &Hull, cover: u16) -> Vec<Module> {
    let (bounds, covered) = (hull.bounds, share(hull.bounds.area(), cover));
    let module = |name, rows: &str, zone, turns: &[u8], extra: usize| {
        let plan = Grid::from_rows(&rows.split_whitespace().collect::<Vec<_>>(), Terrain::from_glyph);
        let mut module = Module::new(name, plan.expect("the rows are even")).expect("the plan is sound");
        (module.zone, module.turns, module.extra) = (zone, turns.into(), extra as u32);
        module.count = matches!(zone, HullZone::Aft | HullZone::Fore).into();
        module
    };
    vec![
        module("engine", ENGINE, HullZone::Aft, &[0], usize::from(bounds.height()) / 16),
        module("bridge", BRIDGE, HullZone::Fore, &[0], 0),
        module("gun", GUN, HullZone::Edge, &[0, 2], usize::from(bounds.width()) / 22),
        module("hold", HOLD, HullZone::Core, &[0, 1], covered / 800),
        module("lab", LAB, HullZone::Anywhere, &[0, 1, 2, 3], covered / 300),
        module("cabin", CABIN, HullZone::Anywhere, &[0, 1, 2, 3], covered / 150),
    ]
}
