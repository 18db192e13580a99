//! Ground, water, walls and doors: flat colours at any scale, and relief on top when it is near enough.

use egui::{Color32, CornerRadius, Mesh, Rect, Shape, vec2};

use crate::base::{Dir, Tile};
use crate::gui::map::pen::{Detail, edge};
use crate::gui::map::scene::{Scene, Surface};
use crate::gui::map::scenery::{GOLD, PAPER, chance, darken, patchiness};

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
    let mut relief =
        Relief { scene, ground: Mesh::default(), banks: Vec::new(), water: Vec::new(), top: Mesh::default() };

    for tile in scene.pen.visible.tiles() {
        match scene.surface(tile) {
            Surface::Grass(_) => relief.grass(tile),
            Surface::Floor(_) => relief.shadows(tile),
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

/// Its layers, from the bottom up.
struct Relief<'a> {
    scene: &'a Scene<'a>,
    ground: Mesh,
    banks: Vec<Shape>,
    water: Vec<Shape>,
    top: Mesh,
}

impl Relief<'_> {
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
            if self.scene.surface(tile.step(side)) == Surface::Wall {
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
        let is_land = |dir| self.scene.surface(tile.step(dir)).room().is_some();
        if Dir::ALL.into_iter().any(is_land) {
            let round = |a, b| if is_land(a) && is_land(b) { (0.5 * pen.scale) as u8 } else { 0 };
            let (north, east, south, west) = Dir::STRAIGHT.into();
            let corners = CornerRadius {
                nw: round(north, west),
                ne: round(north, east),
                sw: round(south, west),
                se: round(south, east),
            };
            // The bank stops short of other water, which is not drawn again.
            let reach = |dir| if is_land(dir) { 0.22 * pen.scale } else { 0.0 };
            let bank = Rect::from_min_max(
                square.min - vec2(reach(west), reach(north)),
                square.max + vec2(reach(east), reach(south)),
            );
            self.banks.push(Shape::rect_filled(bank, corners * 1.44, scenery.sand));
            self.water.push(Shape::rect_filled(square.expand(0.5), corners, scenery.water));
        }
        if chance(tile, 4) < 0.4 {
            let swell = (0.12 * self.scene.beat() + 40.0 * chance(tile, 5)).sin();
            let centre = square.lerp_inside(vec2(0.5 + 0.12 * swell, 0.3 + 0.4 * chance(tile, 6)));
            let ripple = Rect::from_center_size(centre, vec2(0.36 * pen.scale, (0.05 * pen.scale).max(1.0)));
            self.top.add_colored_rect(ripple, scenery.ripple.gamma_multiply(0.6 + 0.35 * swell));
        }
    }

    /// Only the sides that face open ground are marked, which is what makes walls join up.
    fn wall(&mut self, tile: Tile) {
        let Scene { pen, scenery, .. } = self.scene;
        let is_open = |dir| !self.scene.surface(tile.step(dir)).is_solid();
        let (mut top, line) = (pen.square(tile), (0.05 * pen.scale).round().max(1.0));
        if is_open(Dir::South) {
            let face = edge(top, Dir::South, 0.34 * pen.scale);
            self.top.add_colored_rect(face, scenery.wall_face);
            if pen.detail == Detail::Near {
                let mortar = darken(scenery.wall_face, 0.22);
                let (upper, lower) = face.split_top_bottom_at_fraction(0.5);
                self.top.add_colored_rect(edge(lower, Dir::North, 1.0), mortar);
                for (course, along) in [(upper, 0.25), (upper, 0.75), (lower, 0.0), (lower, 0.5)] {
                    self.top.add_colored_rect(
                        edge(course.split_left_right_at_fraction(along).1, Dir::West, 1.0),
                        mortar,
                    );
                }
            }
            top.max.y = face.min.y;
        }
        for side in Dir::STRAIGHT.into_iter().filter(|&side| is_open(side)) {
            self.top.add_colored_rect(edge(top, side, line), scenery.wall_edge);
        }
        // Where the wall beside it shows its face, this one's edge runs down past that face.
        for (side, diagonal) in [(Dir::West, Dir::SouthWest), (Dir::East, Dir::SouthEast)] {
            if is_open(diagonal) && !is_open(side) && !is_open(Dir::South) {
                self.top.add_colored_rect(
                    edge(edge(top, Dir::South, 0.34 * pen.scale + line), side, line),
                    scenery.wall_edge,
                );
            }
        }
    }
}
