//! Things that are too small or too many to be more than a spot of colour.

use egui::{Color32, ColorImage, Mesh, TextureHandle};

use super::camera::overlap;
use super::pen::Pen;
use super::raster::{CRISP, Coverage};
use crate::base::Rect as Block;

/// More than this are quicker to draw as one texture than as a square each.
const MOST_SQUARES: usize = 6_000;

#[derive(Default)]
pub struct Specks {
    /// Each with the points by which it is larger than its tiles.
    all: Vec<(Block, f32, Color32)>,
    texture: Option<TextureHandle>,
}

impl Specks {
    pub fn add(&mut self, block: Block, margin: f32, color: Color32) {
        self.all.push((block, margin, color));
    }

    /// Draws those that were added since it last did, the latest on top.
    pub fn paint(&mut self, pen: &Pen) {
        if self.all.len() <= MOST_SQUARES {
            let mut squares = Mesh::default();
            for &(block, margin, color) in &self.all {
                squares.add_colored_rect(pen.block(block).expand(margin), color);
            }
            pen.painter.add(squares);
            self.texture = None;
        } else {
            let coverage = Coverage { block: pen.aligned_view(), stride: pen.stride };
            let image = self.image(coverage);
            match &mut self.texture {
                Some(texture) => texture.set(image, CRISP),
                None => self.texture = Some(pen.painter.ctx().load_texture("specks", image, CRISP)),
            }
            self.texture.iter().for_each(|texture| coverage.paint(pen, texture));
        }
        self.all.clear();
    }

    fn image(&self, coverage: Coverage) -> ColorImage {
        let (Coverage { block: whole, stride }, [width, _]) = (coverage, coverage.size());
        let mut image = ColorImage::filled(coverage.size(), Color32::TRANSPARENT);
        let texel = |tile: u16, first: u16| usize::from((tile - first) >> stride.ilog2());
        for &(block, _, color) in &self.all {
            if block.min == block.max && whole.contains(block.min) {
                image.pixels[texel(block.min.y, whole.min.y) * width + texel(block.min.x, whole.min.x)] =
                    color;
            } else if let Some(Block { min, max }) = overlap(block, whole) {
                for y in texel(min.y, whole.min.y)..=texel(max.y, whole.min.y) {
                    image.pixels[y * width..][texel(min.x, whole.min.x)..=texel(max.x, whole.min.x)]
                        .fill(color);
                }
            }
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Tile;

    #[test]
    fn a_speck_colours_every_texel_that_it_touches() {
        let block = |a: (u16, u16), b: (u16, u16)| Block::spanning(Tile::from(a), Tile::from(b));
        let mut specks = Specks::default();
        specks.add(block((0, 0), (6, 5)), 0.0, Color32::RED);
        specks.add(block((8, 7), (8, 7)), 0.0, Color32::BLUE);
        specks.add(block((9, 7), (9, 7)), 0.0, Color32::GREEN);
        let image = specks.image(Coverage { block: block((4, 4), (8, 7)), stride: 2 });
        let [red, blue, clear] = [Color32::RED, Color32::BLUE, Color32::TRANSPARENT];
        assert_eq!(image.pixels, [red, red, clear, clear, clear, blue]);
    }
}
