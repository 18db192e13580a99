//! The colours of the land, in light and dark, and the noise that keeps it from looking flat.

use egui::{Color32, lerp};

use crate::base::Tile;
use crate::gui::theme::rgb;

pub struct Scenery {
    /// Solid rock, and whatever the player has not seen.
    pub rock: Color32,
    pub offered: Color32,
    pub wall: Color32,
    pub wall_face: Color32,
    pub wall_edge: Color32,
    pub floor: Color32,
    /// How much of its kind's colour a floor takes.
    pub tint: f32,
    pub grass: [Color32; 2],
    pub tuft: Color32,
    pub sand: Color32,
    pub water: Color32,
    pub ripple: Color32,
    pub door: Color32,
    pub belt: Color32,
    /// Lettering on the floor.
    pub label: Color32,
    /// The tint at midnight.
    pub night: Color32,
}

/// Outlines, and text on light colours.
pub const INK: Color32 = rgb(0x14171d);
pub const PAPER: Color32 = rgb(0xfdfbf5);
/// What a click would do, and what it can't: bright enough for any ground.
pub const ALLOWED: Color32 = rgb(0x3ed17f);
pub const REFUSED: Color32 = rgb(0xf4564e);
/// What a click would take away.
pub const DOOMED: Color32 = rgb(0xf5a031);
pub const GOLD: Color32 = rgb(0xf7c948);

const DARK: Scenery = Scenery {
    rock: rgb(0x1a1d24),
    offered: rgb(0x252a34),
    wall: rgb(0x6d7280),
    wall_face: rgb(0x454956),
    wall_edge: rgb(0x8d93a3),
    floor: rgb(0x34353b),
    tint: 0.2,
    grass: [rgb(0x35553a), rgb(0x446340)],
    tuft: rgb(0x5b8050),
    sand: rgb(0x77704f),
    water: rgb(0x27567f),
    ripple: rgb(0x4d86b3),
    door: rgb(0xb07f4c),
    belt: rgb(0x23262d),
    label: rgb(0xe9e6df),
    night: Color32::from_rgba_unmultiplied_const(6, 10, 40, 84),
};

const LIGHT: Scenery = Scenery {
    rock: rgb(0xbfbcb8),
    offered: rgb(0xd3d0ca),
    wall: rgb(0x8a8890),
    wall_face: rgb(0x63616b),
    wall_edge: rgb(0x55535c),
    floor: rgb(0xf0eadd),
    tint: 0.24,
    grass: [rgb(0xa5ce86), rgb(0xbbd993)],
    tuft: rgb(0x82b268),
    sand: rgb(0xeadfb0),
    water: rgb(0x72b6e3),
    ripple: rgb(0xb4dcf5),
    door: rgb(0xbd8549),
    belt: rgb(0x4a4e59),
    label: rgb(0x2c2a28),
    night: Color32::from_rgba_unmultiplied_const(24, 34, 104, 62),
};

impl Scenery {
    pub fn of(dark: bool) -> &'static Self {
        if dark { &DARK } else { &LIGHT }
    }
}

pub fn darken(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::BLACK, amount)
}

pub fn lighten(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::WHITE, amount)
}

pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.68 { darken(fill, 0.76) } else { PAPER }
}

/// From 0 to 1, and always the same for one tile and `salt`.
pub fn chance(tile: Tile, salt: u32) -> f32 {
    let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    let place = u32::from(tile.x) << 16 | u32::from(tile.y);
    (mix(mix(place.wrapping_add(salt.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x297a_2d39))) >> 16) as f32
        / 65536.0
}

/// As [`chance`], but changing gently over a few tiles.
pub fn patchiness(tile: Tile) -> f32 {
    const SPAN: u16 = 5;
    let at = |dx, dy| chance(Tile::new(tile.x / SPAN + dx, tile.y / SPAN + dy), 0);
    let [across, down] = [tile.x, tile.y].map(|n| f32::from(n % SPAN) / f32::from(SPAN));
    lerp(lerp(at(0, 0)..=at(1, 0), across)..=lerp(at(0, 1)..=at(1, 1), across), down)
}
