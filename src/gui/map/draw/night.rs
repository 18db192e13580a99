//! The tint of night, and the lamps of the stations that work through it.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Vec2};

use crate::gui::census::StationBrief;
use crate::gui::looks::{self, Form};
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::world::StationState;

const LAMP: Color32 = Color32::from_rgba_premultiplied(52, 38, 14, 16);

/// From 0 by day to 1 at night.
#[derive(Default)]
pub struct Darkness(f32);

impl Darkness {
    /// Lags behind a running clock, so that at full speed the days blur and don't flash.
    pub fn follow(&mut self, scene: &Scene) {
        let minute = scene.world.defs().clock.minute_of_day(scene.world.now());
        let now = at_hour(minute as f32 / 60.0);
        let catching_up =
            if scene.view.running { scene.pen.painter.ctx().input(|input| input.stable_dt) } else { 1.0 };
        self.0 += (now - self.0) * catching_up.min(1.0);
    }

    pub fn paint(&self, scene: &Scene, stations: &[&StationBrief]) {
        let pen = &scene.pen;
        if self.0 < 0.02 {
            return;
        }
        pen.painter.rect_filled(pen.block(pen.visible), 0.0, scene.scenery.night.gamma_multiply(self.0));
        if pen.detail == Detail::Far {
            return;
        }
        const RAYS: u32 = 16;
        let rays = Vec::from_iter((0..RAYS).map(|ray| Vec2::angled(TAU * ray as f32 / RAYS as f32)));
        let mut light = Mesh::default();
        for station in stations.iter().filter(|station| has_lamp(scene, station)) {
            let (body, hub) = (pen.block(station.body), light.vertices.len() as u32);
            let reach = body.size() / 2.0 + Vec2::splat(1.5 * pen.scale);
            light.colored_vertex(body.center(), LAMP.gamma_multiply(self.0));
            for (ray, &way) in (0..).zip(&rays) {
                light.colored_vertex(body.center() + way * reach, Color32::TRANSPARENT);
                light.add_triangle(hub, hub + 1 + ray, hub + 1 + (ray + 1) % RAYS);
            }
        }
        pen.painter.add(light);
    }
}

fn has_lamp(scene: &Scene, station: &StationBrief) -> bool {
    station.state == StationState::Working
        && matches!(looks::form(&scene.looks.stations[station.kind]), Form::Built)
}

/// Dusk is from 18:30 to 21:30, and dawn from 4:30 to 7:30.
fn at_hour(hour: f32) -> f32 {
    let from_noon = (hour - 13.0).abs().min(hour + 11.0);
    egui::remap_clamp(from_noon, 5.5..=8.5, 0.0..=1.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn night_falls_and_lifts_by_degrees() {
        assert_eq!(
            [0.0, 4.5, 6.0, 7.5, 13.0, 20.0, 23.9].map(super::at_hour),
            [1.0, 1.0, 0.5, 0.0, 0.0, 0.5, 1.0]
        );
    }
}
