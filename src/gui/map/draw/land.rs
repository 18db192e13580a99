//! Ground, water, walls and doors: flat colours at any scale, and relief on top when it is near enough.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, Shape, Vec2, vec2};

use super::autotile::{CORNERS, Corner, Joins, WallPart};
use crate::base::{Dir, Rect as Block, Tile};
use crate::gui::map::pen::{Detail, edge, heading};
use crate::gui::map::scene::{Scene, Surface};
use crate::gui::map::scenery::{GOLD, PAPER, chance, darken, patchiness};

/// How far sand reaches inland, in tiles.
const BANK: f32 = 0.22;
/// With more tiles in view, the grass has no tufts or flowers.
const MOST_TUFTED: usize = 6_000;

/// The flat colour of a tile.
pub fn color(scene: &Scene, tile: Tile) -> Color32 {
    let scenery = scene.scenery;
    let rock = || darken(scenery.rock, 0.07 * patchiness(tile) + 0.02 * chance(tile, 3));
    let is_exposed = || Dir::ALL.iter().any(|&dir| !scene.surface(tile.step(dir)).is_solid());
    match scene.surface(tile) {
        Surface::Wall if scene.pen.detail == Detail::Far || is_exposed() => scenery.wall,
        Surface::Wall | Surface::Unseen => rock(),
        Surface::Offered(_) => scenery.offered,
        Surface::Water => scenery.water,
        Surface::Door if scene.pen.detail == Detail::Far => scenery.door,
        Surface::Door => scenery.floor.lerp_to_gamma(scenery.wall, 0.3),
        _ if scene.pen.detail == Detail::Far && scene.world.belts().covers(tile) => scenery.belt,
        Surface::Grass(_) => {
            scenery.grass[0].lerp_to_gamma(scenery.grass[1], 0.85 * patchiness(tile) + 0.15 * chance(tile, 3))
        }
        Surface::Floor(room) => {
            let floor = scene
                .room_color(room)
                .map_or(scenery.floor, |kind| scenery.floor.lerp_to_gamma(kind, scenery.tint));
            let floor = darken(floor, 0.025 * f32::from((tile.x + tile.y) % 2) + 0.015 * chance(tile, 3));
            if scene.world.is_locked(room) { floor.lerp_to_gamma(scenery.rock, 0.55) } else { floor }
        }
    }
}

pub fn relief(scene: &Scene) {
    if scene.pen.detail == Detail::Far {
        return;
    }
    let (visible, (ground, banks, water, top)) = (scene.pen.visible, Default::default());
    let around = visible.grown(1);
    let surfaces = around.tiles().map(|tile| scene.surface(tile)).collect();
    let mut relief = Relief { scene, around, surfaces, ground, banks, water, top };
    for tile in visible.tiles() {
        match relief.surface(tile) {
            Surface::Grass(_) if visible.area() <= MOST_TUFTED => relief.grass(tile),
            Surface::Grass(_) | Surface::Floor(_) => relief.shadows(tile),
            Surface::Water => relief.water(tile),
            Surface::Wall => relief.wall(tile),
            Surface::Door | Surface::Unseen | Surface::Offered(_) => {}
        }
    }
    // Banks spill over their tiles, but never off the map.
    let painter = scene.pen.painter.with_clip_rect(scene.pen.block(scene.world.terrain().bounds()));
    painter.add(relief.ground);
    painter.extend(relief.banks.into_iter().chain(relief.water));
    painter.add(relief.top);
}

struct Relief<'a> {
    scene: &'a Scene<'a>,
    /// What is in view and beside it. Each surface is asked for by all of its neighbours.
    around: Block,
    surfaces: Vec<Surface>,
    /// The layers, from the bottom up.
    ground: Mesh,
    banks: Vec<Shape>,
    water: Vec<Shape>,
    top: Mesh,
}

impl Relief<'_> {
    fn surface(&self, tile: Tile) -> Surface {
        let Block { min, max } = self.around;
        if tile.x > max.x || tile.y > max.y {
            return Surface::Unseen;
        }
        self.surfaces
            [usize::from(tile.y - min.y) * usize::from(max.x - min.x + 1) + usize::from(tile.x - min.x)]
    }

    fn grass(&mut self, tile: Tile) {
        self.shadows(tile);
        let Scene { pen, scenery, .. } = self.scene;
        let root =
            pen.square(tile).lerp_inside(vec2(0.2 + 0.6 * chance(tile, 4), 0.35 + 0.55 * chance(tile, 5)));
        match chance(tile, 6) {
            ..0.22 => {
                for lean in [-1.0_f32, 0.0, 1.0] {
                    let foot = root + vec2(0.06 * lean, 0.0) * pen.scale;
                    let blade =
                        [vec2(-0.035, 0.0), vec2(0.035, 0.0), vec2(0.07 * lean, 0.06 * lean.abs() - 0.24)];
                    let blade = blade.map(|corner| foot + corner * pen.scale).to_vec();
                    self.banks.push(Shape::convex_polygon(blade, scenery.tuft, egui::Stroke::NONE));
                }
            }
            ..0.25 => {
                let petals =
                    if chance(tile, 7) < 0.5 { GOLD } else { PAPER }.lerp_to_gamma(scenery.tuft, 0.35);
                for offset in [vec2(0.0, 0.0), vec2(0.15, -0.11)] {
                    self.banks.push(Shape::circle_filled(
                        root + offset * pen.scale,
                        0.045 * pen.scale,
                        petals,
                    ));
                }
            }
            _ => {}
        }
    }

    /// The light comes from the north-west.
    fn shadows(&mut self, tile: Tile) {
        let pen = &self.scene.pen;
        for (side, depth) in [(Dir::North, 0.24), (Dir::West, 0.13)] {
            if self.surface(tile.step(side)) == Surface::Wall {
                self.ground.add_colored_rect(
                    edge(pen.square(tile), side, depth * pen.scale),
                    Color32::from_black_alpha(34),
                );
            }
        }
    }

    fn water(&mut self, tile: Tile) {
        let Scene { pen, scenery, .. } = self.scene;
        let square = pen.square(tile);
        let joins = Joins::of(|dir| self.surface(tile.step(dir)).room().is_none());
        if !joins.is_surrounded() {
            let [nw, ne, sw, se] =
                joins.corners().map(|it| if it == Corner::Outer { (0.5 * pen.scale) as u8 } else { 0 });
            let (corners, (north, east, south, west)) =
                (CornerRadius { nw, ne, sw, se }, Dir::STRAIGHT.into());
            // The bank stops short of other water, which is not drawn again.
            let reach = |dir| if joins.has(dir) { 0.0 } else { BANK * pen.scale };
            let bank = Rect::from_min_max(
                square.min - vec2(reach(west), reach(north)),
                square.max + vec2(reach(east), reach(south)),
            );
            self.banks.push(Shape::rect_filled(bank, corners * 1.44, scenery.sand));
            self.water.push(Shape::rect_filled(square.expand(0.5), corners, scenery.water));
            for ((diagonal, upright, level), corner) in CORNERS.into_iter().zip(joins.corners()) {
                if corner == Corner::Inner
                    && [upright, level].iter().all(|&dir| self.surface(tile.step(dir)) == Surface::Water)
                {
                    let (tip, inland) = (
                        square.center() + heading(diagonal) * pen.scale / 2.0,
                        heading(diagonal) * pen.scale,
                    );
                    self.banks.extend(fillet(tip + BANK * inland, (0.5 - BANK) * inland, scenery.sand));
                    self.water.extend(fillet(tip, 0.5 * inland, scenery.water));
                }
            }
        }
        if chance(tile, 4) < 0.4 {
            let swell = (0.12 * self.scene.beat() + 40.0 * chance(tile, 5)).sin();
            let centre = square.lerp_inside(vec2(0.5 + 0.12 * swell, 0.3 + 0.4 * chance(tile, 6)));
            let ripple = Rect::from_center_size(centre, vec2(0.36 * pen.scale, (0.05 * pen.scale).max(1.0)));
            self.top.add_colored_rect(ripple, scenery.ripple.gamma_multiply(0.6 + 0.35 * swell));
        }
    }

    fn wall(&mut self, tile: Tile) {
        let Scene { pen, scenery, .. } = self.scene;
        let joins = Joins::of(|dir| self.surface(tile.step(dir)).is_solid());
        joins.wall(pen.square(tile), (0.05 * pen.scale).round().max(1.0), |part, rect| {
            self.top.add_colored_rect(
                rect,
                if part == WallPart::Face { scenery.wall_face } else { scenery.wall_edge },
            );
            if part == WallPart::Face && pen.detail == Detail::Near {
                let mortar = darken(scenery.wall_face, 0.22);
                let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
                self.top.add_colored_rect(edge(lower, Dir::North, 1.0), mortar);
                for (course, along) in [(upper, 0.25), (upper, 0.75), (lower, 0.0), (lower, 0.5)] {
                    self.top.add_colored_rect(
                        edge(course.split_left_right_at_fraction(along).1, Dir::West, 1.0),
                        mortar,
                    );
                }
            }
        });
    }
}

/// Rounds off a headland: what lies between its `tip` and a quarter circle whose centre is `inland` of that.
fn fillet(tip: Pos2, inland: Vec2, color: Color32) -> [Shape; 2] {
    const STEPS: u32 = 6;
    let point = |step| tip + inland - inland * Vec2::angled(FRAC_PI_2 * step as f32 / STEPS as f32);
    let (arc, mut fan) = ((0..=STEPS).map(point).collect::<Vec<_>>(), Mesh::default());
    std::iter::once(&tip).chain(&arc).for_each(|&vertex| fan.colored_vertex(vertex, color));
    (1..=STEPS).for_each(|step| fan.add_triangle(0, step, step + 1));
    // A mesh has hard edges, and a line has soft ones.
    [fan.into(), Shape::line(arc, egui::Stroke::new(1.0, color))]
}
