//! A ship, bow to the east: prefab modules in a hull, hallways between them, and then vents.

mod berths;
mod hallways;
mod hull;
mod module;
mod router;
mod stock;
mod vents;

pub use self::berths::Berth;
use self::hull::Hull;
pub use self::hull::HullZone;
pub use self::module::{Module, ModuleError};
use super::{Build, Layout};
use crate::mapgen::parameter::parameters;
use crate::mapgen::tools::canvas::Canvas;
use crate::mapgen::tools::flood::Flood;
use crate::mapgen::{Dice, Error, Generator, Stream, Workings};

parameters! {
    /// Prefab modules in the zones of a hull, hallways that merge, and vents for those who may use them.
    struct Ship {
        /// The fewest tiles between two modules.
        padding: u16 = 3, 1..=12;
        /// How deep the zones along the hull are, in per cent of its length or width. The fore zone holds at least the bow.
        zone_depth: u16 = 25, 10..=40;
        /// The per cent of neighbouring modules that get a hallway which they could do without.
        loops: u16 = 8, 0..=100;
        /// The per cent of neighbours with no hallway between them that get a vent, where there is space.
        vents: u16 = 35, 0..=100;
        /// With no `modules` given, the per cent of the hull that the ship's own cover, if so many fit.
        cover: u16 = 40, 0..=60;
        /// How many seeds are tried for one on which every module fits.
        seeds: u16 = 20, 1..=100;
    }
}

/// From one seed that is tried to the next. With a step of 1, neighbouring seeds would often give one ship.
const SEED_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

impl Build for Ship {
    fn least(&self, generator: &Generator) -> (u16, u16) {
        if generator.modules.is_empty() { (34 + 2 * self.padding, 15) } else { (9, 9) }
    }

    fn build(&self, generator: &Generator, canvas: &mut Canvas, seed: u64) -> Result<Layout, Error> {
        let hull = Hull::new(canvas.bounds(), self.zone_depth);
        let own = stock::modules(&hull, self.cover);
        let modules = if generator.modules.is_empty() { &own } else { &generator.modules };
        let berths = self.berths(&hull, modules, seed, generator.size)?;

        canvas.stage("Laying the hull");
        hull.draw(canvas);
        canvas.stage("Placing modules");
        for berth in &berths {
            berth.draw(&modules[berth.module], canvas);
            canvas.step();
        }
        let areas = berths.iter().map(|berth| berth.area);
        let neighbours = Flood::between(areas, canvas.bounds(), |tile| hull.encloses(tile)).meetings;
        let neighbours: Vec<_> =
            neighbours.iter().map(|it| [it.areas.0 as usize, it.areas.1 as usize]).collect();
        let mut yard = router::Yard::new(canvas, &hull, &berths, modules);
        let apart = hallways::dig(&mut yard, &neighbours, self.loops, &mut Dice::new(seed, Stream::Doors));
        let hatches = vents::dig(&mut yard, &apart, self.vents, &mut Dice::new(seed, Stream::Vents));

        let rooms = berths.iter().flat_map(|berth| berth.rooms(&modules[berth.module])).collect();
        Ok(Layout { rooms, start: None, workings: Workings::Ship { zones: hull.zones(), berths, hatches } })
    }
}

impl Ship {
    /// If no seed will do, the module to blame is the one that failed most often.
    fn berths(
        &self,
        hull: &Hull,
        modules: &[Module],
        seed: u64,
        size: (u16, u16),
    ) -> Result<Vec<Berth>, Error> {
        let mut failures = vec![0; modules.len()];
        for attempt in 0..u64::from(self.seeds) {
            let mut dice = Dice::new(seed.wrapping_add(attempt.wrapping_mul(SEED_STEP)), Stream::Walls);
            match berths::find(hull, modules, self.padding, &mut dice) {
                Ok(berths) => return Ok(berths),
                Err(module) => failures[module] += 1,
            }
        }
        let module = (0..modules.len()).max_by_key(|&module| failures[module]).unwrap_or(0);
        let Module { name, zone, .. } = modules[module].clone();
        Err(Error::NoBerth { module, name, zone, size, seeds: self.seeds })
    }
}
