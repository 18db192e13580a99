//! A colour for every tile in view, drawn as patches of texture. Only a few are made in a frame, so that
//! its cost doesn't grow with the map.

use egui::{Color32, ColorImage, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::camera;
use super::pen::{Detail, Pen};
use super::scenery::chance;
use crate::base::{Rect as Block, Tile};

/// In texels.
const PATCH_SIDE: u16 = 64;
/// How many are worked out in a frame. One that stands for several tiles counts twice, as they lie far apart in memory.
const TEXELS_PER_FRAME: usize = 12_000;
/// Until its turn comes, a new patch has one texel for so many along each side.
const ROUGHNESS: u16 = 8;

pub const CRISP: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

/// `K` is whatever the colours depend on. When that changes, the old ones may show for a few frames more.
pub struct Raster<K> {
    /// The map, and the tiles along the side of a texel.
    grid: Option<(Block, u16)>,
    /// By their top left tiles.
    patches: FxHashMap<Tile, Patch<K>>,
    frames: u64,
}

struct Patch<K> {
    coverage: Coverage,
    texture: TextureHandle,
    /// What it shows, and the frame that it was made in. `None` while it is rough.
    made: Option<(K, u64)>,
}

/// What a texture is a picture of.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub block: Block,
    /// Tiles along the side of a texel.
    pub stride: u16,
}

impl<K> Default for Raster<K> {
    fn default() -> Self {
        Self { grid: None, patches: FxHashMap::default(), frames: 0 }
    }
}

impl<K: Copy + PartialEq> Raster<K> {
    pub fn paint(&mut self, pen: &Pen, map: Block, key: K, color: impl Fn(Tile) -> Color32) {
        let (ctx, stride) = (pen.painter.ctx(), pen.stride);
        if self.grid.replace((map, stride)) != Some((map, stride)) {
            self.patches.clear();
        }
        let near = pen.visible.grown(PATCH_SIDE * stride);
        self.patches.retain(|_, patch| camera::overlap(patch.coverage.block, near).is_some());
        self.frames += 1;

        let made = |block: &Block| self.patches.get(&block.min).and_then(|patch| patch.made);
        let blocks = patches_over(pen.visible, map, stride);
        let mut due: Vec<_> =
            blocks.clone().filter(|it| made(it).is_none_or(|(shown, _)| shown != key)).collect();
        due.sort_by_cached_key(|it| {
            (made(it).map(|(_, frame)| frame), it.middle().octile(pen.visible.middle()))
        });
        let mut spent = 0;
        for block in due {
            let is_new = !self.patches.contains_key(&block.min);
            // Close up, a rough patch would be glaring, and few are in view.
            let is_exact = spent < TEXELS_PER_FRAME || is_new && pen.detail > Detail::Far;
            if is_exact || is_new {
                let coverage = Coverage { block, stride: if is_exact { stride } else { stride * ROUGHNESS } };
                let image = coverage.sample(&color);
                spent += image.pixels.len() * usize::from(stride.min(2));
                let (texture, made) =
                    (ctx.load_texture("map", image, CRISP), is_exact.then_some((key, self.frames)));
                self.patches.insert(block.min, Patch { coverage, texture, made });
            }
            if !is_exact {
                ctx.request_repaint();
            }
        }
        for patch in blocks.map(|block| &self.patches[&block.min]) {
            patch.coverage.paint(pen, &patch.texture);
        }
    }
}

/// The blocks of the patches that `visible` reaches into.
fn patches_over(visible: Block, map: Block, stride: u16) -> impl Iterator<Item = Block> + Clone {
    let side = PATCH_SIDE * stride;
    let [min, max] = [visible.min, visible.max].map(|tile| Tile::new(tile.x / side, tile.y / side));
    Block { min, max }.tiles().map(move |place| {
        let min = Tile::new(place.x * side, place.y * side);
        Block { min, max: map.nearest_to(Tile::new(min.x + side - 1, min.y + side - 1)) }
    })
}

impl Coverage {
    /// In texels.
    pub fn size(self) -> [usize; 2] {
        [self.block.width(), self.block.height()].map(|tiles| tiles.div_ceil(self.stride).into())
    }

    pub fn paint(self, pen: &Pen, texture: &TextureHandle) {
        // The last texel of a row may reach past the block.
        let [across, down] = self.size().map(|texels| texels as f32 * f32::from(self.stride));
        let used = camera::extent(self.block).size() / vec2(across, down);
        pen.painter.image(
            texture.id(),
            pen.block(self.block),
            Rect::from_min_size(Pos2::ZERO, used),
            Color32::WHITE,
        );
    }

    fn sample(self, color: impl Fn(Tile) -> Color32) -> ColorImage {
        let Self { block, stride } = self;
        // Samples on a lattice would beat against the lattice of the rooms.
        let scattered = |tile| {
            let shift: Vec2 = vec2(chance(tile, 1), chance(tile, 2)) * f32::from(stride);
            camera::nearest_tile(camera::corner(tile) + shift, block)
        };
        let mut pixels = Vec::with_capacity(self.size().iter().product());
        for y in (block.min.y..=block.max.y).step_by(stride.into()) {
            let row = (block.min.x..=block.max.x).step_by(stride.into()).map(|x| Tile::new(x, y));
            pixels.extend(row.map(|tile| color(if stride > 1 { scattered(tile) } else { tile })));
        }
        ColorImage::new(self.size(), pixels)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::gui::map::camera::Camera;

    #[test]
    fn the_largest_map_is_drawn_a_little_in_each_frame_even_while_it_changes() {
        let map = Block::spanning(Tile::new(0, 0), Tile::new(4095, 4000));
        let (ctx, mut raster) = (egui::Context::default(), Raster::default());
        let camera = Camera::framing(map, Rect::from_min_size(Pos2::ZERO, vec2(1500.0, 800.0)));
        let mut samples_for = |key: u32| {
            let (samples, painter) = (Cell::new(0), ctx.debug_painter());
            raster.paint(&Pen::new(painter, camera, map), map, key, |tile| {
                assert!(map.contains(tile));
                samples.set(samples.get() + 1);
                Color32::RED
            });
            (
                samples.get(),
                raster.patches.values().map(|patch| patch.made.map(|made| made.0)).min().flatten(),
            )
        };
        let changing: Vec<_> = (0..100).map(&mut samples_for).collect();
        assert!(changing.iter().all(|&(samples, _)| (1..2 * TEXELS_PER_FRAME).contains(&samples)));
        assert!(changing[0].1.is_none() && changing[99].1 > Some(50), "each patch has its turn");
        assert_eq!((0..50).map(|_| samples_for(100)).last(), Some((0, Some(100))));
    }
}
