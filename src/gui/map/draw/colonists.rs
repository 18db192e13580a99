//! Colonists: where each is between ticks, and its figure with what it carries and needs.

use std::f32::consts::{PI, TAU};

use egui::{Color32, CornerRadius, Mesh, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::base::{ColonistId, Cost, Id, Tick, Tile};
use crate::gui::looks;
use crate::gui::map::camera::middle;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, PAPER, REFUSED, darken};
use crate::gui::theme::rgb;
use crate::world::{Colonist, Phase};

/// So many on one spot are drawn side by side; a number tells of the rest.
const ABREAST: u32 = 4;
/// With more in view, each is only a coat and a head; and with more than the next, a dot.
const MOST_FINE: usize = 200;
const MOST_FIGURES: usize = 1_000;
/// Of more dots than this, an even sample is drawn.
const MOST_DOTS: usize = 12_000;
/// At fewer points to a tile, nobody would see a colonist glide.
const GLIDING_SCALE: f32 = 3.0;

const SKINS: [Color32; 4] = [rgb(0xf7d6b4), rgb(0xe2b085), rgb(0xb88158), rgb(0x875c3e)];
const HAIRS: [Color32; 5] = [rgb(0x483022), rgb(0xd6aa54), rgb(0x222026), rgb(0xa84e2c), rgb(0xceccc8)];

/// A colonist who is in view.
pub struct Pawn {
    pub id: ColonistId,
    /// On the screen.
    pub point: Pos2,
    pub stride: Stride,
    /// Its turn among those on the same spot, and how many they are.
    rank: u32,
    crowd: u32,
}

/// The step that a colonist is in the middle of. One who stands steps from a tile to itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    from: Tile,
    to: Tile,
    part: f32,
    /// How many steps of its walk are behind it.
    pub taken: usize,
}

impl Stride {
    fn standing(at: Tile, taken: usize) -> Self {
        Self { from: at, to: at, part: 0.0, taken }
    }

    pub fn of(colonist: &Colonist, now: Tick, fraction: f32) -> Self {
        let Some(walk) = &colonist.walk else { return Self::standing(colonist.at, 0) };
        let elapsed = (now.saturating_sub(walk.began) as f32 + fraction) * Cost::STRAIGHT.0 as f32;
        let taken = walk.steps.partition_point(|&(_, reached)| reached.0 as f32 <= elapsed);
        let (from, left) = walk.steps[..taken].last().copied().unwrap_or((colonist.at, Cost::ZERO));
        walk.steps.get(taken).map_or(Self::standing(from, taken), |&(to, reached)| Self {
            from,
            to,
            part: (elapsed - left.0 as f32) / (reached.0 - left.0) as f32,
            taken,
        })
    }

    /// Its two tiles, and how near it is to each, from 0 to 1.
    pub fn ends(self) -> [(Tile, f32); 2] {
        [(self.from, 1.0 - self.part), (self.to, self.part)]
    }

    pub fn place(self) -> Pos2 {
        middle(self.from).lerp(middle(self.to), self.part)
    }
}

pub fn in_view(scene: &Scene) -> Vec<Pawn> {
    let Scene { pen, world, view, .. } = scene;
    let pawn = |&(id, tile): &(ColonistId, Tile)| {
        let stride = match pen.scale < GLIDING_SCALE {
            true => Stride::standing(tile, 0),
            false => Stride::of(&world.state().colonists[id], world.now(), view.fraction),
        };
        let point = pen.camera.to_screen(stride.place());
        (!scene.has_secrets || view.sees(stride.from)).then_some(Pawn {
            id,
            point,
            stride,
            rank: 0,
            crowd: 1,
        })
    };
    let mut pawns: Vec<_> =
        view.frame.census.colonists.iter().filter(|it| scene.shows(it.1)).filter_map(pawn).collect();
    if pen.detail > Detail::Far {
        spread_out(&mut pawns, pen.scale);
    }
    pawns
}

fn spread_out(pawns: &mut [Pawn], scale: f32) {
    let spot = |pawn: &Pawn| (pawn.stride.from, pawn.stride.to, (pawn.stride.part * 4.0) as u8);
    let mut crowds = FxHashMap::<_, u32>::default();
    for pawn in pawns.iter_mut() {
        let crowd = crowds.entry(spot(pawn)).or_default();
        pawn.rank = std::mem::replace(crowd, *crowd + 1);
    }
    for pawn in pawns.iter_mut() {
        pawn.crowd = crowds[&spot(pawn)];
        if pawn.crowd > 1 {
            let turn = (pawn.rank % ABREAST) as f32 / pawn.crowd.min(ABREAST) as f32;
            pawn.point += Vec2::angled(PI + 0.4 + TAU * turn) * vec2(0.29, 0.2) * scale;
        }
    }
}

pub fn paint(scene: &Scene, pawns: &[Pawn]) {
    let pen = &scene.pen;
    let mut shown: Vec<_> = pawns.iter().filter(|pawn| pawn.rank < ABREAST).collect();
    if pen.detail == Detail::Far || shown.len() > MOST_FIGURES {
        return dots(scene, &shown);
    }
    shown.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
    let draw = if shown.len() > MOST_FINE { peg } else { figure };
    shown.iter().for_each(|pawn| draw(scene, pawn));
    for pawn in shown.iter().filter(|pawn| pawn.rank == 0) {
        let spot = pen.camera.to_screen(pawn.stride.place());
        let name = scene.world.state().colonists[pawn.id].name.as_ref();
        if pawn.crowd > ABREAST {
            pen.tag(format!("×{}", pawn.crowd), spot + vec2(0.0, 0.5 * pen.scale), 0.3 * pen.scale);
        } else if let Some(name) = name.filter(|_| pawn.crowd == 1 && pen.scale >= 30.0) {
            pen.tag(name, spot + vec2(0.0, 0.42 * pen.scale + 6.0), 0.22 * pen.scale);
        }
    }
}

fn dots(scene: &Scene, pawns: &[&Pawn]) {
    let (mut mesh, half) = (Mesh::default(), (0.275 * scene.pen.scale).max(0.75));
    let sample = pawns.iter().step_by(pawns.len().div_ceil(MOST_DOTS).max(1));
    mesh.reserve_vertices(8 * sample.len());
    mesh.reserve_triangles(4 * sample.len());
    for pawn in sample {
        let dot = Rect { min: pawn.point, max: pawn.point };
        mesh.add_colored_rect(dot.expand(half + 0.75), INK);
        mesh.add_colored_rect(dot.expand(half), PAPER);
    }
    scene.pen.painter.add(mesh);
}

fn peg(scene: &Scene, pawn: &Pawn) {
    let (pen, size, outline) = (&scene.pen, (1.08 * scene.pen.scale).max(17.0), Stroke::new(1.0, INK));
    pen.disc(
        pawn.point + vec2(0.0, 0.14 * size),
        0.23 * size,
        looks::color_of_number(pawn.id.index()),
        outline,
    );
    pen.disc(pawn.point - vec2(0.0, 0.2 * size), 0.16 * size, SKINS[pawn.id.index() % SKINS.len()], outline);
}

fn figure(scene: &Scene, pawn: &Pawn) {
    let (pen, state) = (&scene.pen, scene.world.state());
    let size = (1.08 * pen.scale).max(17.0) * if pawn.crowd > 1 { 0.85 } else { 1.0 };
    let job = state.jobs.of(pawn.id).map(|job| &state.jobs[job]);
    let is_working = job.is_some_and(|job| job.phase == Phase::Work);
    let sway = if is_working { 0.025 * (0.9 * scene.beat() + pawn.id.index() as f32).sin() } else { 0.0 };
    let hop = 0.05 * (PI * pawn.stride.part).sin();
    let at = |x: f32, y: f32| pawn.point + vec2(x, y - hop) * size;
    let facing = f32::from(pawn.stride.to.x) - f32::from(pawn.stride.from.x);
    let pick = |colors: &[Color32]| colors[pawn.id.index() % colors.len()];

    let (coat, outline) =
        (looks::color_of_number(pawn.id.index()), Stroke::new((0.035 * size).clamp(1.0, 2.5), INK));
    let shadow = pawn.point + vec2(0.0, 0.36 * size);
    pen.painter.add(Shape::ellipse_filled(shadow, vec2(0.32, 0.11) * size, Color32::from_black_alpha(60)));
    let (shoulder, hem) = ((0.22 * size) as u8, (0.09 * size) as u8);
    let shape = CornerRadius { nw: shoulder, ne: shoulder, sw: hem, se: hem };
    let body = Rect::from_min_max(at(-0.23, -0.08), at(0.23, 0.36));
    pen.painter.add(
        egui::epaint::RectShape::new(body, shape, coat, outline, StrokeKind::Outside)
            .with_round_to_pixels(false),
    );
    let head = at(sway, sway.abs() - 0.2);
    pen.disc(head, 0.19 * size, pick(&HAIRS), outline);
    let face = head + vec2(0.035 * facing, 0.045) * size;
    pen.painter.circle_filled(face, 0.145 * size, pick(&SKINS));
    if size >= 28.0 {
        for eye in [-0.055, 0.055] {
            pen.painter.circle_filled(face + vec2(eye + 0.025 * facing, 0.0) * size, 0.022 * size, INK);
        }
    }

    // An armful is a heap, of which three show.
    for (layer, item) in job.into_iter().flat_map(|job| job.held()).take(3).enumerate() {
        pen.token(&scene.looks.items[item.kind], at(0.22 * facing, 0.19 - 0.11 * layer as f32), 0.23 * size);
    }
    let needs = state.colonists[pawn.id].needs.iter().take(3).filter(|_| pen.scale >= 12.0);
    for (index, unmet) in needs.enumerate() {
        let (look, radius) = (&scene.looks.needs[unmet.need], (0.17 * size).max(5.5));
        let bubble = at(0.3, -0.5) + vec2(1.9 * radius * index as f32, 0.0);
        // A need that slows the colonist is shown in reverse, on red.
        let is_dire = unmet.slows_at(scene.world.defs()).is_some_and(|tick| tick <= state.tick);
        let (fill, ink) = if is_dire { (REFUSED, PAPER) } else { (PAPER, darken(look.color, 0.3)) };
        pen.disc(bubble, radius, fill, Stroke::new(1.0, ink));
        pen.icon(look.icon, bubble, 1.55 * radius, ink);
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::world::Walk;

    #[test]
    fn a_colonist_glides_at_the_pace_of_each_step() {
        let steps = vec![(Tile::new(1, 0), Cost::tiles(1)), (Tile::new(2, 0), Cost::tiles(5))];
        let colonist = Colonist {
            speed: 1.into(),
            name: None,
            groups: Vec::new(),
            preferences: Default::default(),
            carry: 1,
            at: Tile::new(0, 0),
            walk: Some(Walk { began: 10, steps }),
            needs: Default::default(),
            done: 0,
            is_slowed: false,
        };
        for (now, fraction, x) in
            [(10, 0.0, 0.5), (10, 0.5, 1.0), (11, 0.0, 1.5), (12, 0.0, 1.75), (15, 0.9, 2.5)]
        {
            assert_eq!(Stride::of(&colonist, now, fraction).place(), pos2(x, 0.5));
        }
    }

    #[test]
    fn those_who_share_a_tile_stand_apart() {
        let stride = Stride { from: Tile::new(1, 1), to: Tile::new(1, 1), part: 0.0, taken: 0 };
        let pawn =
            |index| Pawn { id: ColonistId::from_index(index), point: Pos2::ZERO, stride, rank: 0, crowd: 1 };
        let mut pawns = [0, 1, 2].map(pawn);
        spread_out(&mut pawns, 40.0);
        for (a, b) in [(0, 1), (1, 2), (0, 2)] {
            assert!(pawns[a].point.distance(pawns[b].point) > 12.0);
        }
    }
}
