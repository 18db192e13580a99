//! Lights a selected or hovered thing; a job shows its path, its item and where that is going.

use egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};
use egui_material_icons::icons;

use super::colonists::{Pawn, Stride};
use super::{belts, riders, rooms, stores};
use crate::base::{ColonistId, JobId, Rect as Block, StationId, Tile};
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, ink_on};
use crate::gui::selection::Thing;
use crate::world::{Claim, Site, Want, Whereabouts};

pub struct Light<'a> {
    pub scene: &'a Scene<'a>,
    pub pawns: &'a [Pawn],
    pub stroke: Stroke,
}

impl Light<'_> {
    pub fn shine(&self, thing: Thing) {
        let Self { scene, stroke, .. } = *self;
        let state = scene.world.state();
        if !scene.view.shows(thing) {
            return;
        }
        match thing {
            Thing::Colonist(id) => match state.jobs.of(id) {
                Some(job) => self.job(job),
                None => self.colonist(id),
            },
            Thing::Job(id) => self.job(id),
            Thing::Station(id) => self.station(id),
            Thing::Item(id) => match (state.jobs.holder(Claim::Item(id)), scene.view.frame.item(id)) {
                (Some(job), _) | (_, Some((_, Whereabouts::Carried(job)))) => self.job(job),
                (_, Some((_, Whereabouts::Belt(tile)))) => {
                    riders::point_of(scene, id, tile).into_iter().for_each(|point| self.ring(point, 0.38))
                }
                (_, Some((_, place))) => self.ring(scene.pen.centre(scene.world.tile_of(place)), 0.45),
                (_, None) => {}
            },
            Thing::Room(id) => rooms::shade(scene, id, Color32::TRANSPARENT, stroke),
            Thing::Zone(id) => stores::shade_zone(scene, id, stroke.color.gamma_multiply(0.12), stroke),
            Thing::Route(id) => {
                for (_, arrow) in rooms::arrows(scene).filter(|&(route, _)| route == id) {
                    arrow.paint(scene, stroke.color.gamma_multiply(0.55));
                }
            }
            Thing::Belt(id) => belts::shade(scene, id, stroke),
            Thing::Door(tile) => self.frame(Block::around(tile, 0)),
        }
    }

    fn ring(&self, centre: Pos2, tiles: f32) {
        let (painter, radius) = (&self.scene.pen.painter, (tiles * self.scene.pen.scale).max(7.0));
        painter.circle_stroke(
            centre,
            radius - 1.0,
            Stroke::new(self.stroke.width + 2.0, INK.gamma_multiply(0.4)),
        );
        painter.circle_stroke(centre, radius, self.stroke);
    }

    fn frame(&self, block: Block) {
        let rect = self.scene.pen.block(block).expand(1.0);
        self.scene
            .pen
            .frame(rect.union(Rect::from_center_size(rect.center(), Vec2::splat(10.0))), self.stroke);
    }

    fn station(&self, id: StationId) {
        let footprint = &self.scene.world.state().stations[id].footprint;
        self.frame(footprint.body);
        for tile in footprint.stand.into_iter().chain(footprint.slots.iter().map(|&(_, tile)| tile)) {
            let pad = self.scene.pen.square(tile).shrink(0.1 * self.scene.pen.scale);
            self.scene.pen.frame(pad, Stroke::new(1.0, self.stroke.color));
        }
    }

    fn colonist(&self, id: ColonistId) {
        let Scene { pen, world, view, .. } = self.scene;
        let colonist = &world.state().colonists[id];
        let stride = Stride::of(colonist, world.now(), view.fraction);
        let drawn = self.pawns.iter().find(|pawn| pawn.id == id);
        let point = drawn.map_or(pen.camera.to_screen(stride.place()), |pawn| pawn.point);
        let ahead = colonist
            .walk
            .iter()
            .flat_map(|walk| &walk.steps[stride.taken..])
            .map(|&(tile, _)| pen.centre(tile));
        let outside_ring = ahead.skip_while(|step| step.distance(point) < 0.62 * pen.scale);
        let mut path: Vec<_> = outside_ring.collect();
        if let Some(&next) = path.first() {
            path.insert(0, point + (next - point).normalized() * 0.6 * pen.scale);
            pen.trail(path, self.stroke.color);
        }
        self.ring(point, 0.6);
    }

    fn job(&self, id: JobId) {
        let Scene { pen, world, .. } = self.scene;
        let job = &world.state().jobs[id];
        let cargo = job.cargo();
        let tile_of = |site, want| match site {
            Site::Floor(tile) => Some(tile),
            Site::Station(station) => Some(world.state().stations.get(station)?.tile_for(want)),
        };
        let destination =
            job.destination().zip(cargo).and_then(|(site, item)| tile_of(site, Want::Input(item)));
        // The second leg is not planned until the first is over, so it is only hinted at.
        if let Some((from, to)) =
            tile_of(job.source(), Want::Worker).zip(destination).filter(|_| job.in_hand.is_none())
        {
            let ends = [from, to].map(|tile| pen.centre(tile));
            let dash = (ends[0].distance(ends[1]) / 200.0).max(5.0);
            pen.painter.extend(egui::Shape::dashed_line(
                &ends,
                Stroke::new(1.5, self.stroke.color),
                dash,
                dash,
            ));
        }
        self.colonist(job.colonist);
        for site in job.sites_ahead() {
            match site {
                Site::Floor(tile) => self.ring(pen.centre(tile), 0.42),
                Site::Station(id) => world
                    .state()
                    .stations
                    .get(id)
                    .into_iter()
                    .for_each(|station| self.frame(station.footprint.body)),
            }
        }
        if let Some((tile, item)) = destination.zip(cargo) {
            self.pin(tile, self.scene.looks.items[item].icon);
        }
    }

    /// Stands over the tile that an item is going to.
    fn pin(&self, tile: Tile, icon: char) {
        let (pen, color) = (&self.scene.pen, self.stroke.color);
        let radius = (0.28 * pen.scale).clamp(8.0, 15.0);
        let head = pen.centre(tile) - vec2(0.0, 1.9 * radius);
        pen.symbol(icons::ICON_ARROW_DROP_DOWN, head + vec2(0.0, 1.2 * radius), 3.4 * radius, color);
        pen.painter.circle_filled(head, radius, color);
        pen.icon(icon, head, 1.4 * radius, ink_on(color));
    }
}
