//! Where and when moves have changed, so that a cached answer can tell whether an edit concerns it.
//!
//! The edit itself then has nothing to search for and throw away.

use super::sectors::{cells_over, sector_at, sector_grid};
use crate::base::{Grid, Rect, Terrain};

/// The last two edits of a sector.
#[derive(Clone, Copy)]
struct Stamp {
    latest: u64,
    latest_area: Rect,
    previous: u64,
}

#[derive(Clone)]
pub struct EditClock {
    now: u64,
    stamps: Grid<Stamp>,
}

impl EditClock {
    pub fn new(map: &Grid<Terrain>) -> Self {
        Self { now: 0, stamps: sector_grid(map, Stamp { latest: 0, latest_area: map.bounds(), previous: 0 }) }
    }

    #[inline]
    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn record(&mut self, area: Rect) {
        self.now += 1;
        for cell in cells_over(&self.stamps, area) {
            self.stamps[cell] =
                Stamp { latest: self.now, latest_area: area, previous: self.stamps[cell].latest };
        }
    }

    /// Blocks that cover every tile of `area` whose moves have changed since `then`, and perhaps more.
    pub fn edits_since(&self, then: u64, area: Rect) -> impl Iterator<Item = Rect> {
        cells_over(&self.stamps, area).filter_map(move |cell| {
            let Stamp { latest, latest_area, previous } = self.stamps[cell];
            (latest > then).then(|| if previous > then { sector_at(cell).bounds() } else { latest_area })
        })
    }
}
