//! Stations: the body with its progress and state, the stand, the slots and the buffers.

use egui::{Color32, Mesh, Rect, Stroke, vec2};

use super::stores::heap;
use super::{furniture, works};
use crate::gui::census::StationBrief;
use crate::gui::looks::Look;
use crate::gui::map::camera::overlap;
use crate::gui::map::pen::Detail;
use crate::gui::map::scene::Scene;
use crate::gui::map::scenery::{INK, darken, ink_on, lighten};
use crate::gui::map::specks::Specks;
use crate::gui::{economy, facts, theme};
use crate::world::{Blocker, Station, StationState};

/// With more in view, each is a block with its icon and a dot for its state.
const MOST_FINE: usize = 300;

pub fn in_view<'a>(scene: &Scene<'a>) -> Vec<&'a StationBrief> {
    let near =
        scene.view.frame.census.stations.iter().filter(|it| overlap(it.bounds, scene.pen.visible).is_some());
    near.filter(|it| !scene.has_secrets || scene.view.sees(it.body.min)).collect()
}

pub fn specks(scene: &Scene, stations: &[&StationBrief], specks: &mut Specks) {
    if scene.pen.detail == Detail::Far {
        let margin = (1.0 - scene.pen.scale / 2.0).max(0.0);
        stations.iter().for_each(|it| specks.add(it.body, margin, scene.looks.stations[it.kind].color));
    }
}

pub fn paint(scene: &Scene, stations: &[&StationBrief]) {
    match stations.len() {
        _ if scene.pen.detail == Detail::Far => {}
        ..=MOST_FINE => finely(scene, stations.iter().map(|it| &scene.world.state().stations[it.id])),
        _ => plainly(scene, stations),
    }
}

fn plainly(scene: &Scene, stations: &[&StationBrief]) {
    let (pen, mut blocks) = (&scene.pen, Mesh::default());
    let color =
        |it: &StationBrief| darken(scene.looks.stations[it.kind].color, if it.is_built { 0.0 } else { 0.5 });
    for station in stations {
        let body = pen.block(station.body);
        blocks.add_colored_rect(body, darken(color(station), 0.55));
        blocks.add_colored_rect(body.shrink(1.0), color(station));
    }
    pen.painter.add(blocks);
    for station in stations {
        let (body, icon) = (pen.block(station.body), scene.looks.stations[station.kind].icon);
        pen.icon(icon, body.center(), 0.75 * body.size().min_elem(), ink_on(color(station)));
    }
    for station in stations.iter().filter(|it| it.state != StationState::Standby) {
        let (corner, radius) = (pen.block(station.body).right_top(), (0.2 * pen.scale).min(5.0));
        pen.disc(corner, radius, theme::DARK.state(station.state).color, Stroke::new(1.0, INK));
    }
}

fn finely<'a>(scene: &Scene, stations: impl Iterator<Item = &'a Station> + Clone) {
    for station in stations.clone() {
        if !station.is_built() {
            works::site(scene, station);
            continue;
        }
        let look = &scene.looks.stations[station.kind];
        let dimmed = (!station.on || station.cycles_left() == Some(0))
            .then(|| Look { color: look.color.lerp_to_gamma(Color32::GRAY, 0.75), ..look.clone() });
        furniture::paint(
            scene,
            dimmed.as_ref().unwrap_or(look),
            &station.footprint,
            facts::progress(scene.view, station),
        );
    }
    // These overhang the body, so they wait until every neighbour is drawn.
    for station in stations {
        stores_and_deposit(scene, station);
        buffers(scene, station);
        badge(scene, station);
    }
}

/// Inputs lie on their slots or along the bottom from the left, and outputs from the right.
fn buffers(scene: &Scene, station: &Station) {
    let pen = &scene.pen;
    let body = pen.block(station.footprint.body);
    let radius = (0.2 * body.size().min_elem()).min(0.26 * pen.scale);
    let pitch = 2.45 * radius;
    let places = ((body.width() / pitch) as usize).max(2);
    let outputs = station.output.kinds().count().min(places / 2);
    let along = |index: usize| vec2(0.9 * radius + pitch * index as f32, 0.0);
    let (left, right) = (body.left_bottom() - vec2(0.0, radius), body.right_bottom() - vec2(0.0, radius));
    let mut unslotted = 0..places - outputs;
    for item in station.input.kinds() {
        let (look, count) = (&scene.looks.items[item], station.input.count(item));
        match station.slot(item) {
            Some(slot) => heap(scene, look, pen.centre(slot), 0.28 * pen.scale, count),
            None => unslotted
                .next()
                .into_iter()
                .for_each(|index| heap(scene, look, left + along(index), radius, count)),
        }
    }
    for (index, item) in station.output.kinds().take(outputs).enumerate() {
        heap(scene, &scene.looks.items[item], right - along(index), radius, station.output.count(item));
    }
}

/// Down its left side the pooled items that it deals in, grey while it waits for one; and under a deposit,
/// a bar for what is left.
fn stores_and_deposit(scene: &Scene, station: &Station) {
    let (pen, radius) = (&scene.pen, (0.22 * scene.pen.scale).min(11.0));
    let body = pen.block(station.footprint.body);
    for (index, share) in economy::shares(station).take(2).enumerate().filter(|_| pen.scale >= 14.0) {
        let mut look = scene.looks.items[share.item].clone();
        if matches!(station.blocker, Some(Blocker::StoreShort { item, .. }) if item == share.item) {
            look.color = Color32::GRAY;
        }
        pen.token(&look, body.left_top() + vec2(0.3, 0.1 + 2.1 * index as f32) * radius, radius);
    }
    if let Some((left, all)) = station.cycles_left().zip(station.deposit).filter(|&(left, _)| left > 0) {
        let height = (0.11 * pen.scale).clamp(2.0, 6.0);
        let bar =
            Rect::from_min_size(body.left_bottom(), vec2(body.width(), height)).shrink2(vec2(height, 0.0));
        pen.painter.rect_filled(bar.expand(1.0), height, INK);
        let rest = bar.with_max_x(bar.left() + bar.width() * left as f32 / all as f32);
        pen.painter.rect_filled(rest, height, lighten(scene.looks.stations[station.kind].color, 0.35));
    }
}

/// Its state's icon, or for one that works a ring that fills.
fn badge(scene: &Scene, station: &Station) {
    let (pen, state) = (&scene.pen, station.state());
    // Beds and tables stand by for most of the day, which is no news.
    if state == StationState::Standby && station.on && pen.scale < 28.0 {
        return;
    }
    // The colours of the light theme are for text on white, and too dull to stand out on the map.
    let badge = theme::DARK.state(state);
    let radius = (0.21 * pen.scale).clamp((0.33 * pen.scale).min(5.5), 13.0);
    let centre = pen.block(station.footprint.body).right_top() + vec2(-0.25, 0.1) * radius;
    if let Some(part) = facts::progress(scene.view, station).filter(|_| state == StationState::Working) {
        pen.painter.circle_filled(centre, radius + 1.0, INK);
        let ring = |color| Stroke::new(0.5 * radius, color);
        let track = INK.lerp_to_gamma(badge.color, 0.36);
        pen.disc(centre, 0.43 * radius, INK, ring(track));
        pen.arc(centre, 0.68 * radius, part, ring(badge.color));
    } else {
        pen.disc(centre, radius, badge.color, Stroke::new(1.0, INK));
        pen.symbol(badge.icon, centre, 1.7 * radius, INK);
    }
}
