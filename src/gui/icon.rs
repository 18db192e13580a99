//! The window's icon: a lit arch in a dark tile.

use egui::{Color32, IconData, Vec2, vec2};

use super::theme::DARK;

const SIDE: u32 = 128;

pub fn draw() -> IconData {
    let pixels = (0..SIDE * SIDE).map(|index| vec2((index % SIDE) as f32, (index / SIDE) as f32));
    let from_centre = pixels.map(|pixel| pixel - Vec2::splat((SIDE - 1) as f32 / 2.0));
    let rgba = from_centre.flat_map(|point| color_at(point).to_srgba_unmultiplied()).collect();
    IconData { rgba, width: SIDE, height: SIDE }
}

/// Each shape is a distance from its edge, negative inside, which smooths the edges for free.
fn color_at(point: Vec2) -> Color32 {
    let tile = (point.abs() - Vec2::splat(34.0)).max(Vec2::ZERO).length() - 26.0;
    let arch = |radius: f32| (vec2(point.x, point.y.min(0.0)).length() - radius).max(point.y - 38.0);
    let layers =
        [(tile, DARK.raised), (arch(40.0), DARK.accent), (arch(26.0), DARK.raised), (arch(14.0), DARK.amber)];
    layers.into_iter().fold(Color32::TRANSPARENT, |under, (distance, color)| {
        under.lerp_to_gamma(color, (0.5 - distance).clamp(0.0, 1.0))
    })
}
