//! A bare map in flat colours, in which its shape is what stands out.

use egui::Color32;

use crate::base::{Grid, Terrain};
use crate::gui::map::pen::Pen;
use crate::gui::map::raster::Raster;
use crate::gui::map::scenery::Scenery;
use crate::gui::theme::rgb;

/// It is drawn again when its key or the theme changes.
#[derive(Default)]
pub struct Picture(Raster<((u64, usize), bool)>);

impl Picture {
    pub fn paint(&mut self, pen: &Pen, terrain: &Grid<Terrain>, key: (u64, usize), is_dark: bool) {
        self.0.paint(pen, terrain.bounds(), (key, is_dark), |tile| color(terrain[tile], is_dark));
    }
}

pub fn color(terrain: Terrain, is_dark: bool) -> Color32 {
    let scenery = Scenery::of(is_dark);
    match terrain {
        Terrain::Wall if is_dark => rgb(0x30343f),
        Terrain::Wall => scenery.wall_face,
        Terrain::Floor if is_dark => rgb(0xb5ae9f),
        Terrain::Floor => scenery.floor,
        Terrain::Door => rgb(0xe0862e),
        Terrain::Water => scenery.water,
    }
}
