//! The outline of a ship, and the parts of it where modules belong.

use serde::{Deserialize, Serialize};

use crate::base::{Rect, Terrain, Tile};
use crate::mapgen::tools::canvas::{Canvas, share};

/// Where in the hull a module belongs. The bow points east, so port is north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HullZone {
    /// Against the stern.
    Aft,
    /// As near the bow as it fits.
    Fore,
    /// Against that side.
    Port,
    Starboard,
    /// To port and to starboard by turns.
    Edge,
    /// With its middle clear of the other zones.
    Core,
    #[default]
    Anywhere,
}

impl HullZone {
    /// As in "it lies aft".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Aft => "aft",
            Self::Fore => "fore",
            Self::Port => "to port",
            Self::Starboard => "to starboard",
            Self::Edge => "on an edge",
            Self::Core => "in the core",
            Self::Anywhere => "anywhere",
        }
    }
}

/// A convex shape, with a tile of open space all round it.
pub struct Hull {
    pub bounds: Rect,
    /// For each column of the map, how many rows the hull is drawn in from either side of its bounds.
    insets: Vec<u16>,
    /// How deep the zones at the ends and at the sides are.
    depths: (u16, u16),
}

impl Hull {
    pub fn new(map: Rect, zone_depth: u16) -> Self {
        let bounds = Rect { min: Tile::new(1, 1), max: Tile::new(map.max.x - 1, map.max.y - 1) };
        let (length, beam) = (u64::from(bounds.width()), u64::from(bounds.height()));
        let (bow, stern) = ((length / 4).clamp(1, beam), (beam / 10).min(length / 10));
        let inset = |x: u64| {
            let taper = (x + bow).saturating_sub(length).pow(2) * ((beam - 3) / 2) / (bow * bow);
            taper.max((stern + 1).saturating_sub(x)) as u16
        };
        let depth = |side: u16| (share(side.into(), zone_depth) as u16).max(1);
        let depths = (depth(bounds.width()).max(bow as u16), depth(bounds.height()));
        Self { bounds, insets: (0..=u64::from(map.max.x)).map(inset).collect(), depths }
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.bounds.contains(tile) && {
            let inset = self.insets[usize::from(tile.x)];
            (self.bounds.min.y + inset..=self.bounds.max.y - inset).contains(&tile.y)
        }
    }

    /// Whether a tile can be dug without letting the air out.
    pub fn encloses(&self, tile: Tile) -> bool {
        corners(Rect::around(tile, 1)).into_iter().all(|corner| self.contains(corner))
    }

    pub fn zone(&self, zone: HullZone) -> Rect {
        let (Rect { min, max }, (ends, sides)) = (self.bounds, self.depths);
        let (waist, flanks) = ((min.x + ends, max.x - ends), (min.y + sides, max.y - sides));
        let ((west, east), (north, south)) = match zone {
            HullZone::Aft => ((min.x, waist.0 - 1), (min.y, max.y)),
            HullZone::Fore => ((waist.1 + 1, max.x), (min.y, max.y)),
            HullZone::Port => (waist, (min.y, flanks.0 - 1)),
            HullZone::Starboard => (waist, (flanks.1 + 1, max.y)),
            HullZone::Core => (waist, flanks),
            HullZone::Edge | HullZone::Anywhere => return self.bounds,
        };
        Rect { min: Tile::new(west, north), max: Tile::new(east, south) }
    }

    /// The five that between them make up the whole.
    pub fn zones(&self) -> Vec<(HullZone, Rect)> {
        let zones = [HullZone::Aft, HullZone::Port, HullZone::Core, HullZone::Starboard, HullZone::Fore];
        zones.map(|zone| (zone, self.zone(zone))).into()
    }

    /// Water stands for open space, as nobody can cross either.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas
            .bounds()
            .tiles()
            .filter(|&tile| !self.contains(tile))
            .for_each(|tile| canvas[tile] = Terrain::Water);
    }
}

pub fn corners(Rect { min, max }: Rect) -> [Tile; 4] {
    [min, Tile::new(max.x, min.y), Tile::new(min.x, max.y), max]
}
