//! Icons for what games have and Material Symbols lacks. They are installed as characters, so that any
//! label can hold one.

use egui::{Color32, ColorImage, GlyphBitmap, GlyphRasterizer, RasterizedGlyph, vec2};
use vello_cpu::kurbo::{Affine, BezPath, Circle, Shape, Stroke};
use vello_cpu::{Pixmap, RenderContext, Resources, color, peniko::Fill};

/// SVG path data on the same square of 24 units as Material Symbols.
pub struct Drawing {
    /// Filled, with holes where it overlaps itself.
    solid: &'static str,
    /// Centres and radii of circles that are part of `solid`.
    dots: &'static [(f64, f64, f64)],
    /// Traced with a round pen.
    lines: &'static str,
}

macro_rules! drawings {
    ($($name:ident { $($part:ident: $value:expr),* $(,)? })*) => {
        #[derive(Clone, Copy)]
        pub enum Drawn { $($name),* }

        #[allow(clippy::needless_update, reason = "some drawings have every part")]
        const DRAWINGS: &[Drawing] =
            &[$(Drawing { $($part: $value,)* ..Drawing { solid: "", dots: &[], lines: "" } }),*];
    };
}

drawings! {
    Anvil { solid: "M1.5 7H7V5.5H22V9Q16.5 9.5 16.5 13Q16.5 16 20 17V19.5H7V17Q10.5 16 10.5 12Q3.5 12 1.5 7Z" }
    Axe { solid: "M11.5 5.5L14.5 2.5Q17.5 6.5 22.5 7Q22 13.5 15.5 14.5Q15.5 9.5 11.5 5.5Z", lines: "M4 20.5L15 7" }
    Berries {
        solid: "M12 6.5Q12 1.5 18.5 2Q18 7 12 6.5Z",
        dots: &[(7.6, 11.4, 4.1), (16.4, 11.4, 4.1), (12.0, 18.4, 3.9)],
    }
    Bricks {
        solid: "M2 5H11.3V9H2ZM12.7 5H22V9H12.7ZM2 10.3H6.3V14.3H2ZM7.7 10.3H16.3V14.3H7.7Z\
                M17.7 10.3H22V14.3H17.7ZM2 15.6H11.3V19.6H2ZM12.7 15.6H22V19.6H12.7Z",
    }
    Field {
        solid: "M12 13Q3 14 2.5 5.5Q11.5 4.5 12 13ZM12 11Q12.5 2 21.5 3Q21 11.5 12 11Z",
        lines: "M12 10V20M6.5 20.5H17.5",
    }
    Fish { solid: "M2 12Q9 2.5 17 10.3L22 6.5V17.5L17 13.7Q9 21.5 2 12Z", dots: &[(7.0, 11.0, 1.2)] }
    Heap { solid: "M1.5 20Q6.5 17 9.5 10.5Q12 6 14.5 10.5Q17.5 17 22.5 20Z", dots: &[(10.0, 16.5, 1.0), (14.5, 17.0, 1.0), (12.3, 13.0, 1.0)] }
    Ingot { solid: "M3.7 12.5H14L16 18.5H1.5ZM4.3 11.3L10.5 6H20L14.3 11.3ZM15.2 12.1L20.8 7L22.7 12.3L17.1 17.9Z" }
    Logs {
        dots: &[
            (12.0, 7.2, 4.9), (12.0, 7.2, 2.9), (12.0, 7.2, 1.6),
            (6.6, 16.4, 4.9), (6.6, 16.4, 2.9), (6.6, 16.4, 1.6),
            (17.4, 16.4, 4.9), (17.4, 16.4, 2.9), (17.4, 16.4, 1.6),
        ],
    }
    Mushroom {
        solid: "M2.5 13C2.5 6.5 7 3 12 3S21.5 6.5 21.5 13Q21.5 14 20.5 14H3.5Q2.5 14 2.5 13Z\
                M9.5 15H14.5L15.3 20Q15.4 21.5 14 21.5H10Q8.6 21.5 8.7 20Z",
        dots: &[(7.5, 10.0, 1.5), (12.5, 7.0, 1.6), (16.8, 10.5, 1.3)],
    }
    Ore { solid: "M8 5L13.5 3L17.5 7L15.5 12L9.5 12.5L7 9.5ZM2 15L6 11.5L9 14.3L11 14.2L11.5 19L8.5 21L3.5 20ZM12.8 14L16.8 13.5L18.2 11L22 14.5L21 20L16 21L13.2 19Z" }
    Pickaxe { solid: "M5 3.5Q18.5 1.5 21.5 18.5Q15.5 8 5 3.5Z", lines: "M4 20.5L17.5 6" }
    Planks { solid: "M2 5H20V9H2ZM4 10.3H22V14.3H4ZM2.5 15.6H20.5V19.6H2.5Z", dots: &[(4.5, 7.0, 0.8), (19.5, 12.3, 0.8), (5.0, 17.6, 0.8)] }
    Plate { solid: "M6 4H18Q20 4 20 6V18Q20 20 18 20H6Q4 20 4 18V6Q4 4 6 4Z", dots: &[(7.3, 7.3, 1.2), (16.7, 7.3, 1.2), (7.3, 16.7, 1.2), (16.7, 16.7, 1.2)] }
    Rock { solid: "M2.5 15.5L6 7.5L12.5 4.5L13.5 10.5L8.5 19.5H4.5ZM14 4.7L19 8L21.5 15L15 10.4ZM14.4 11.7L21.3 16.6L19 19.5H10Z" }
    Sack { solid: "M8 2.5H16L14 6H10ZM10 7.3H14Q20.5 11.5 20.5 17.5Q20.5 21.5 16.5 21.5H7.5Q3.5 21.5 3.5 17.5Q3.5 11.5 10 7.3Z" }
    Table { solid: "M2 7H22V10H2Z", lines: "M6 10L5 19M18 10L19 19M6 13.5H18" }
    Wire { lines: "M2.5 18H5C11 18 11 6 8 6S5 18 11 18S17 6 14 6S11 18 17 18H21.5" }
}

/// The last private-use plane, which no font of ours touches.
const FIRST_CHARACTER: u32 = 0x10_0000;
const SIDE: f64 = 24.0;

impl Drawn {
    pub const fn character(self) -> char {
        char::from_u32(FIRST_CHARACTER + self as u32).expect("the plane has room")
    }
}

pub fn rasterizer() -> GlyphRasterizer {
    GlyphRasterizer::new(module_path!(), |request| {
        let index = u32::from(request.cluster.chars().next()?).checked_sub(FIRST_CHARACTER)?;
        Some(DRAWINGS.get(index as usize)?.rasterize(request.font_size_px))
    })
}

impl Drawing {
    fn rasterize(&self, size: f32) -> RasterizedGlyph {
        let parse = |data| BezPath::from_svg(data).expect("the drawings are valid path data");
        let mut solid = parse(self.solid);
        solid.extend(self.dots.iter().flat_map(|&(x, y, r)| Circle::new((x, y), r).path_elements(0.01)));

        let side = size.ceil() as u16;
        let mut canvas = RenderContext::new(side, side);
        canvas.set_transform(Affine::scale(f64::from(size) / SIDE));
        canvas.set_paint(color::palette::css::WHITE);
        canvas.set_fill_rule(Fill::EvenOdd);
        canvas.fill_path(&solid);
        canvas.set_fill_rule(Fill::NonZero);
        canvas.set_stroke(Stroke::new(2.2));
        canvas.stroke_path(&parse(self.lines));
        let mut pixmap = Pixmap::new(side, side);
        canvas.render(&mut pixmap, &mut Resources::new());

        let pixels = pixmap
            .data()
            .iter()
            .map(|pixel| Color32::from_rgba_premultiplied(pixel.a, pixel.a, pixel.a, pixel.a));
        let image = ColorImage::new([side.into(); 2], pixels.collect());
        // An icon hangs a little below the baseline, to be level with the letters beside it.
        let offset_px = vec2(0.0, (-0.85 * size).round());
        RasterizedGlyph { bitmap: GlyphBitmap { image, offset_px, is_color: false }, advance_px: size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_has_ink_and_paper() {
        for (index, drawing) in DRAWINGS.iter().enumerate() {
            let pixels = drawing.rasterize(24.0).bitmap.image.pixels;
            let inked = pixels.iter().filter(|pixel| pixel.a() > 127).count();
            assert!((50..400).contains(&inked), "drawing {index} inks {inked} of 576 pixels");
        }
    }
}
