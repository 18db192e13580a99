//! The order in which the layers are painted, and what they keep between frames.

use egui::Stroke;

use super::draw::colonists::Pawn;
use super::draw::highlight::Light;
use super::draw::night::Darkness;
use super::draw::{belts, colonists, doors, land, riders, rooms, stations, stores, trail, works};
use super::overlay::Overlay;
use super::pen::Detail;
use super::raster::Raster;
use super::scene::Scene;
use super::specks::Specks;
use crate::base::ColonistId;

/// What the designer has chosen to see.
pub struct Layers {
    pub overlay: Option<Overlay>,
    pub night: bool,
    pub labels: bool,
    pub routes: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { overlay: None, night: true, labels: true, routes: true }
    }
}

/// All that the flat colours of the land depend on.
#[derive(Clone, Copy, PartialEq)]
struct Edition {
    layout: u64,
    dark: bool,
    far: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct OverlayEdition {
    land: Edition,
    /// The frame's serial and the selected colonist, if they matter.
    live: Option<(u64, Option<ColonistId>)>,
}

#[derive(Default)]
pub struct Picture {
    land: Raster<Edition>,
    overlay: Raster<OverlayEdition>,
    /// Whether all was revealed, and the overlay. Colours that were made for others must not linger.
    shown: (bool, Option<Overlay>),
    specks: Specks,
    darkness: Darkness,
}

impl Picture {
    pub fn paint(&mut self, scene: &Scene, pawns: &[Pawn]) {
        let Scene { pen, view, palette, layers, .. } = scene;
        let map = scene.world.terrain().bounds();
        let (layout, far) = (scene.plan.revision, pen.detail == Detail::Far);
        let edition = Edition { layout, dark: palette.dark, far };
        let before = std::mem::replace(&mut self.shown, (view.reveal_all, layers.overlay));
        if before != self.shown {
            self.overlay = Raster::default();
        }
        if before.0 != view.reveal_all {
            self.land = Raster::default();
        }
        let stations = stations::in_view(scene);

        self.land.paint(pen, map, edition, |tile| land::color(scene, tile));
        land::relief(scene);
        pen.painter.rect_stroke(pen.block(map), 0.0, (1.0, palette.line), egui::StrokeKind::Outside);
        if layers.overlay.is_some() {
            // Greys the land, so that an overlay's colours are those of its legend.
            pen.painter.rect_filled(pen.block(pen.visible), 0.0, scene.scenery.rock.gamma_multiply(0.52));
        }
        stores::zones(scene);
        belts::paint(scene);
        doors::paint(scene, pawns);
        let mut tint = |overlay: Overlay| {
            let live = overlay.is_live().then(|| (view.frame.serial, scene.colonist()));
            self.overlay.paint(pen, map, OverlayEdition { land: edition, live }, overlay.tint(scene));
        };
        layers.overlay.filter(|overlay| !overlay.is_about_things()).into_iter().for_each(&mut tint);
        if layers.night && layers.overlay.is_none() {
            self.darkness.follow(scene);
            self.darkness.paint(scene, &stations);
        }
        rooms::offers(scene);
        works::graves(scene);
        riders::paint(scene, &mut self.specks);
        stores::piles(scene, &mut self.specks);
        stations::specks(scene, &stations, &mut self.specks);
        self.specks.paint(pen);
        stations::paint(scene, &stations);
        belts::signs(scene);
        layers.overlay.filter(|overlay| overlay.is_about_things()).into_iter().for_each(&mut tint);
        if layers.labels {
            rooms::labels(scene);
            stores::zone_names(scene);
        }
        if layers.routes {
            rooms::routes(scene);
        }
        colonists::paint(scene, pawns);
        layers.overlay.into_iter().for_each(|overlay| overlay.annotate(scene));

        trail::paint(&Light { scene, pawns, stroke: Stroke::new(2.0, palette.amber) }, palette.red);
        let hovered = view.hovered().filter(|&thing| view.selected() != Some(thing));
        for (thing, stroke) in
            [(hovered, Stroke::new(1.5, palette.strong)), (view.selected(), Stroke::new(2.5, palette.accent))]
        {
            thing.into_iter().for_each(|thing| Light { scene, pawns, stroke }.shine(thing));
        }
    }
}
