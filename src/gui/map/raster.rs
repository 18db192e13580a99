//! A colour for every tile in view, drawn as one texture, so that its cost doesn't grow with the map.

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use super::camera;
use super::pen::Pen;
use super::scenery::chance;
use crate::base::{Rect as Block, Tile};

/// Past this many tiles in view, one texel stands for several.
const MOST_TEXELS: f32 = 200_000.0;
/// Well within what any graphics card takes.
const LONGEST_SIDE: f32 = 1500.0;
/// Its edges fall on multiples of this many texels, so that a small pan needs no new picture.
const SNAP: u16 = 32;

/// `K` is whatever the colours depend on.
pub struct Raster<K>(Option<(Coverage, K, TextureHandle)>);

#[derive(Clone, Copy, PartialEq)]
struct Coverage {
    block: Block,
    /// Tiles along the side of a texel.
    stride: u16,
}

impl<K> Default for Raster<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> Raster<K> {
    pub fn paint(&mut self, pen: &Pen, map: Block, key: K, color: impl Fn(Tile) -> Color32) {
        let wanted = Coverage::of(pen.visible, map);
        if !self.0.as_ref().is_some_and(|(coverage, known, _)| *coverage == wanted && *known == key) {
            let texture =
                pen.painter.ctx().load_texture("map", wanted.sample(color), TextureOptions::NEAREST);
            self.0 = Some((wanted, key, texture));
        }
        if let Some((coverage, _, texture)) = &self.0 {
            // The last texel of a row may reach past the map.
            let used =
                camera::extent(coverage.block).size() / (texture.size_vec2() * f32::from(coverage.stride));
            let uv = Rect::from_min_size(pos2(0.0, 0.0), used);
            pen.painter.image(texture.id(), pen.block(coverage.block), uv, Color32::WHITE);
        }
    }
}

impl Coverage {
    fn of(visible: Block, map: Block) -> Self {
        let extent = camera::extent(visible);
        let stride =
            (extent.area() / MOST_TEXELS).sqrt().max(extent.size().max_elem() / LONGEST_SIDE).ceil() as u16;
        let snap = SNAP * stride;
        let min = Tile::new(visible.min.x / snap * snap, visible.min.y / snap * snap);
        let end = |last: u16| (last + 1).next_multiple_of(snap) - 1;
        Self {
            block: Block { min, max: map.nearest_to(Tile::new(end(visible.max.x), end(visible.max.y))) },
            stride,
        }
    }

    fn sample(self, color: impl Fn(Tile) -> Color32) -> ColorImage {
        let Self { block, stride } = self;
        let [xs, ys] =
            [block.min.x..=block.max.x, block.min.y..=block.max.y].map(|all| all.step_by(stride.into()));
        let size = [xs.clone().count(), ys.clone().count()];
        let corners = ys.flat_map(|y| xs.clone().map(move |x| Tile::new(x, y)));
        // Samples on a lattice would beat against the lattice of the rooms.
        let scatter = |tile| if stride > 1 { vec2(chance(tile, 1), chance(tile, 2)) } else { Vec2::ZERO };
        let sample =
            |tile| camera::nearest_tile(camera::corner(tile) + scatter(tile) * f32::from(stride), block);
        ColorImage::new(size, corners.map(sample).map(color).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_map_takes_no_more_texels_than_a_middling_one() {
        let map = Block::spanning(Tile::new(0, 0), Tile::new(4095, 4095));
        let picture = Coverage::of(map, map).sample(|tile| {
            assert!(map.contains(tile));
            Color32::RED
        });
        assert_eq!(picture.size, [410, 410]);
        let strip = Block::spanning(map.min, Tile::new(4095, 2));
        assert_eq!(Coverage::of(strip, strip).sample(|_| Color32::RED).size, [1366, 1]);
        assert_eq!(
            Coverage::of(Block::around(Tile::new(100, 100), 20), map).sample(|_| Color32::RED).size,
            [64, 64]
        );
    }
}
