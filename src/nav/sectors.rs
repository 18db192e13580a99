//! Grids with a cell for each sector.

use crate::base::{Grid, Rect, Sector, Terrain, Tile};

pub fn sector_grid<T: Clone>(map: &Grid<Terrain>, value: T) -> Grid<T> {
    Grid::filled(map.width().div_ceil(Sector::SIDE), map.height().div_ceil(Sector::SIDE), value)
}

pub const fn cell(sector: Sector) -> Tile {
    Tile::new(sector.column, sector.row)
}

pub const fn sector_at(cell: Tile) -> Sector {
    Sector { row: cell.y, column: cell.x }
}

/// The cells of the sectors that overlap `area`, which may reach past the edge of the map.
pub fn cells_over<T>(grid: &Grid<T>, area: Rect) -> impl Iterator<Item = Tile> + use<T> {
    Rect { min: cell(Sector::of(area.min)), max: grid.bounds().nearest_to(cell(Sector::of(area.max))) }
        .tiles()
}
