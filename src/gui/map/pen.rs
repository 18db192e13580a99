//! Drawing in terms of tiles, and the marks that many things share: icons, tokens, tags and outlines.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use egui_material_icons::MaterialIcon;
use rustc_hash::FxHashMap;

use super::camera::{self, Camera};
use super::scenery::{INK, darken, ink_on};
use crate::base::{Dir, Rect as Block, Sector, Tile};
use crate::gui::looks::Look;
use crate::gui::theme;

/// With room for more tiles than this on the screen, they are flat colours at any scale.
const MOST_IN_RELIEF: f32 = 16_000.0;
/// With room for more than this, a texel stands for several.
const MOST_TEXELS: f32 = 500_000.0;
/// In texels. It is within what any graphics card takes.
const LONGEST_SIDE: f32 = 2_000.0;
/// In points.
const SMALLEST_TEXEL: f32 = 0.7;
/// Up to this radius in pixels, egui has a disc ready, whereas any ring takes dozens of triangles.
const LARGEST_READY_DISC: f32 = 6.7;

/// How much is worth drawing at a scale.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Flat colours.
    Far,
    /// Shapes and large icons.
    Middle,
    /// Brickwork, names of zones and the like too.
    Near,
}

pub struct Pen {
    pub painter: Painter,
    pub camera: Camera,
    pub scale: f32,
    pub detail: Detail,
    pub visible: Block,
    /// Tiles along the side of a texel. It is a power of two.
    pub stride: u16,
    pixels_per_point: f32,
    glyphs: RefCell<FxHashMap<(char, u32), Arc<Galley>>>,
}

pub fn heading(dir: Dir) -> Vec2 {
    vec2(dir.offset().x.into(), dir.offset().y.into())
}

/// Every size of text takes room in the font atlas, so a smooth zoom must pass through few of them.
pub fn type_size(wanted: f32) -> f32 {
    let step = if wanted < 20.0 { 1.0 } else { (wanted / 10.0).log2().floor().exp2() };
    ((wanted / step).floor() * step).clamp(1.0, 160.0)
}

impl Pen {
    pub fn new(painter: Painter, camera: Camera, map: Block) -> Self {
        let room = (camera.screen.size() / camera.scale).min(camera::extent(map).size());
        let stride = (room.x * room.y / MOST_TEXELS).sqrt().max(room.max_elem() / LONGEST_SIDE);
        let stride = stride.max(SMALLEST_TEXEL / camera.scale);
        let detail = match camera.scale {
            _ if room.x * room.y > MOST_IN_RELIEF => Detail::Far,
            ..9.0 => Detail::Far,
            ..17.0 => Detail::Middle,
            _ => Detail::Near,
        };
        Self {
            stride: (stride.ceil().clamp(1.0, 64.0) as u16).next_power_of_two(),
            pixels_per_point: painter.pixels_per_point(),
            painter,
            camera,
            scale: camera.scale,
            detail,
            visible: camera.visible(map),
            glyphs: RefCell::default(),
        }
    }

    /// What is visible, from the corner of a texel, so that texels hold still as the view moves.
    pub fn aligned_view(&self) -> Block {
        let Tile { x, y } = self.visible.min;
        Block { min: Tile::new(x - x % self.stride, y - y % self.stride), ..self.visible }
    }

    /// Those that are in view.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> + use<> {
        let (first, last) = (Sector::of(self.visible.min), Sector::of(self.visible.max));
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Sector { row, column }))
    }

    pub fn centre(&self, tile: Tile) -> Pos2 {
        self.camera.to_screen(camera::middle(tile))
    }

    pub fn square(&self, tile: Tile) -> Rect {
        self.block(Block { min: tile, max: tile })
    }

    pub fn block(&self, block: Block) -> Rect {
        let extent = camera::extent(block);
        Rect::from_min_max(self.camera.to_screen(extent.min), self.camera.to_screen(extent.max))
    }

    /// A line this many tiles wide, but never too thin to see.
    pub fn stroke(&self, tiles: f32, color: Color32) -> Stroke {
        Stroke::new((tiles * self.scale).max(1.0), color)
    }

    pub fn icon(&self, icon: char, centre: Pos2, size: f32, color: Color32) {
        if size < 6.0 {
            return;
        }
        let size = type_size(size);
        let lay_out = || self.painter.layout_no_wrap(icon.into(), theme::bold(size), Color32::PLACEHOLDER);
        let galley = self.glyphs.borrow_mut().entry((icon, size as u32)).or_insert_with(lay_out).clone();
        if galley.mesh_bounds.is_positive() {
            self.painter.galley(centre - galley.mesh_bounds.center().to_vec2(), galley, color);
        }
    }

    pub fn symbol(&self, symbol: MaterialIcon, centre: Pos2, size: f32, color: Color32) {
        symbol.codepoint.chars().for_each(|icon| self.icon(icon, centre, size, color));
    }

    /// With its rim outside the radius. `fill` must be opaque.
    pub fn disc(&self, centre: Pos2, radius: f32, fill: Color32, rim: Stroke) {
        if (radius + rim.width) * self.pixels_per_point > LARGEST_READY_DISC {
            self.painter.circle(centre, radius, fill, rim);
        } else {
            let discs = [(radius + rim.width, rim.color), (radius, fill)];
            self.painter.extend(discs.map(|(radius, color)| Shape::circle_filled(centre, radius, color)));
        }
    }

    /// An item. Nothing else on the floor is a plain disc.
    pub fn token(&self, look: &Look, centre: Pos2, radius: f32) {
        let rim = Stroke::new((radius * 0.12).clamp(0.7, 2.0), darken(look.color, 0.55));
        self.disc(centre, radius, look.color, rim);
        self.icon(look.icon, centre, radius * 1.5, ink_on(look.color));
    }

    /// A few characters on a pill, legible on any ground.
    pub fn tag(&self, text: impl ToString, centre: Pos2, size: f32) {
        self.colored_tag(text, centre, size, INK.gamma_multiply(0.85));
    }

    pub fn colored_tag(&self, text: impl ToString, centre: Pos2, size: f32, fill: Color32) {
        let galley = self.lay_out(text.to_string(), theme::bold(type_size(size.clamp(9.0, 15.0))));
        let text = Rect::from_center_size(centre, galley.size());
        let pill = text.expand2(vec2((0.3 * text.height()).max((text.height() - text.width()) / 2.0), 0.0));
        self.painter.rect_filled(pill, pill.height() / 2.0, fill);
        self.painter.galley(text.min, galley, ink_on(fill));
    }

    pub fn lay_out(&self, text: String, font: FontId) -> Arc<Galley> {
        self.painter.layout_no_wrap(text, font, Color32::PLACEHOLDER)
    }

    /// Part of a ring, clockwise from the top.
    pub fn arc(&self, centre: Pos2, radius: f32, part: f32, stroke: Stroke) {
        let steps = (part * radius.clamp(16.0, 48.0)).ceil().max(1.0);
        let point = |step| centre + radius * Vec2::angled(TAU * (part * step as f32 / steps - 0.25));
        self.painter.line((0..=steps as u32).map(point).collect(), stroke);
    }

    pub fn chevron(&self, centre: Pos2, towards: Vec2, size: f32, stroke: Stroke) {
        let (ahead, aside) = (towards * size / 2.0, towards.rot90() * size);
        self.painter.line(vec![centre - ahead - aside, centre + ahead, centre - ahead + aside], stroke);
    }

    /// A line with a dark edge, so that it shows on any ground.
    pub fn trail(&self, points: Vec<Pos2>, color: Color32) {
        let width = (0.09 * self.scale).clamp(1.5, 4.0);
        self.painter.line(points.clone(), Stroke::new(width + 2.0, INK.gamma_multiply(0.45)));
        self.painter.line(points, Stroke::new(width, color));
    }

    pub fn frame(&self, rect: Rect, stroke: Stroke) {
        self.painter.rect_stroke(rect, (0.16 * self.scale).min(8.0), stroke, StrokeKind::Outside);
    }

    /// Fills and outlines the tiles of `bounds` that are `inside`. Far out, it settles for `bounds`.
    pub fn patch(&self, bounds: Block, inside: impl Fn(Tile) -> bool, fill: Color32, stroke: Stroke) {
        if self.scale < 4.0 || self.detail == Detail::Far && bounds.area() <= 16 {
            self.painter.rect(self.block(bounds), 0.0, fill, stroke, StrokeKind::Inside);
            return;
        }
        let Some(shown) = camera::overlap(bounds, self.visible) else { return };
        let (mut area, mut edges) = (Mesh::default(), Mesh::default());
        // From one tile before the row to one after it.
        let read = |y: u16| {
            Vec::from_iter(
                (0..shown.width() + 2).map(|n| inside(Tile::new((shown.min.x + n).wrapping_sub(1), y))),
            )
        };
        let (mut above, mut row) = (read(shown.min.y.wrapping_sub(1)), read(shown.min.y));
        for y in shown.min.y..=shown.max.y {
            let below = read(y + 1);
            let mut x = 1;
            for run in row[1..row.len() - 1].chunk_by(bool::eq) {
                let (first, last) = (x, x + run.len() - 1);
                x = last + 1;
                if !run[0] {
                    continue;
                }
                let square = |n: usize| self.square(Tile::new(shown.min.x + n as u16 - 1, y));
                area.add_colored_rect(square(first).union(square(last)), fill);
                let mut rule =
                    |n, side| edges.add_colored_rect(edge(square(n), side, stroke.width), stroke.color);
                [(first, first - 1, Dir::West), (last, last + 1, Dir::East)]
                    .into_iter()
                    .filter(|&(_, beyond, _)| !row[beyond])
                    .for_each(|(n, _, side)| rule(n, side));
                for (other, side) in [(&above, Dir::North), (&below, Dir::South)] {
                    (first..=last).filter(|&n| !other[n]).for_each(|n| rule(n, side));
                }
            }
            (above, row) = (row, below);
        }
        self.painter.extend([area, edges].map(Shape::from));
    }
}

/// A line with hard edges, which is a tenth of the work of a smooth one.
pub fn add_line(mesh: &mut Mesh, [from, to]: [Pos2; 2], stroke: Stroke) {
    let (aside, first) = ((to - from).normalized().rot90() * stroke.width / 2.0, mesh.vertices.len() as u32);
    for corner in [from - aside, from + aside, to - aside, to + aside] {
        mesh.colored_vertex(corner, stroke.color);
    }
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
}

/// The strip of `rect` along one of its sides.
pub fn edge(rect: Rect, side: Dir, width: f32) -> Rect {
    match side {
        Dir::North => rect.with_max_y(rect.min.y + width),
        Dir::South => rect.with_min_y(rect.max.y - width),
        Dir::West => rect.with_max_x(rect.min.x + width),
        _ => rect.with_min_x(rect.max.x - width),
    }
}
