//! Which part of the map is on the screen. A *place* is a point in tiles, from the map's top left corner.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::base::{Rect as Block, Tile};

/// The most points to a tile.
const CLOSEST: f32 = 112.0;
/// Framing a small map stops here, so that it doesn't fill the window with three tiles.
const CLOSEST_FRAMING: f32 = 52.0;
/// How far past the map's edge the view may go, in points.
const MARGIN: f32 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub screen: Rect,
    /// The place in the middle of the screen.
    pub centre: Pos2,
    /// Points to a tile.
    pub scale: f32,
}

pub fn corner(tile: Tile) -> Pos2 {
    pos2(tile.x.into(), tile.y.into())
}

pub fn middle(tile: Tile) -> Pos2 {
    corner(tile) + Vec2::splat(0.5)
}

pub fn extent(block: Block) -> Rect {
    Rect::from_min_max(corner(block.min), corner(block.max) + Vec2::splat(1.0))
}

/// The tile of `map` that is nearest to `place`.
pub fn nearest_tile(place: Pos2, map: Block) -> Tile {
    map.nearest_to(Tile::new(place.x as u16, place.y as u16))
}

pub fn overlap(a: Block, b: Block) -> Option<Block> {
    let min = Tile::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let max = Tile::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y));
    (min.x <= max.x && min.y <= max.y).then_some(Block { min, max })
}

impl Camera {
    pub fn framing(block: Block, screen: Rect) -> Self {
        let extent = extent(block);
        let room = (screen.size() - vec2(32.0, 32.0)).max(Vec2::splat(1.0));
        Self {
            screen,
            centre: extent.center(),
            scale: (room / extent.size()).min_elem().min(CLOSEST_FRAMING),
        }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.screen.center() + (place - self.centre) * self.scale
    }

    pub fn to_place(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.screen.center()) / self.scale
    }

    /// The tiles on the screen, and one more all round for what overhangs its tile.
    pub fn visible(self, map: Block) -> Block {
        let screen = self.screen.expand(self.scale);
        Block {
            min: nearest_tile(self.to_place(screen.min), map),
            max: nearest_tile(self.to_place(screen.max), map),
        }
    }

    /// With every place where it is, but with another part of the window for its screen.
    pub fn through(self, screen: Rect) -> Self {
        Self { screen, centre: self.to_place(screen.center()), ..self }
    }

    pub fn pan(&mut self, points: Vec2) {
        self.centre -= points / self.scale;
    }

    /// Keeps the place under `point` where it is.
    pub fn zoom(&mut self, factor: f32, point: Pos2, map: Block) {
        let place = self.to_place(point);
        let farthest = 0.6 * Self::framing(map, self.screen).scale;
        self.scale = (self.scale * factor).clamp(farthest, CLOSEST);
        self.centre += place - self.to_place(point);
    }

    /// A map larger than the screen covers all of it but the margin; a smaller one stays on it, as nearly.
    pub fn confine(&mut self, map: Block) {
        let extent = extent(map);
        let slack =
            (extent.size() - self.screen.size() / self.scale).abs() / 2.0 + Vec2::splat(MARGIN / self.scale);
        self.centre = self.centre.clamp(extent.center() - slack, extent.center() + slack);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Block = Block { min: Tile::new(0, 0), max: Tile::new(199, 99) };
    const SCREEN: Rect = Rect { min: pos2(50.0, 20.0), max: pos2(850.0, 620.0) };

    #[test]
    fn zooming_keeps_the_place_under_the_pointer_even_at_its_limits() {
        let (mut camera, pointer) = (Camera::framing(MAP, SCREEN), pos2(300.0, 400.0));
        let place = camera.to_place(pointer);
        for factor in [3.0, 1e6, 1e-6] {
            camera.zoom(factor, pointer, MAP);
            assert!(camera.to_screen(place).distance(pointer) < 0.01);
        }
    }

    #[test]
    fn panning_stops_a_margin_past_the_edge() {
        let mut camera = Camera { scale: 20.0, ..Camera::framing(MAP, SCREEN) };
        camera.pan(vec2(1e5, 1e5));
        camera.confine(MAP);
        assert!(camera.to_screen(Pos2::ZERO).distance(SCREEN.min + Vec2::splat(MARGIN)) < 0.01);
        assert_eq!(camera.visible(MAP).max, Tile::new(36, 26));
    }
}
