//! Which part of the graph is in sight.

use egui::emath::TSTransform;
use egui::{CursorIcon, Pos2, Rect, Response, Ui, Vec2};

use super::Picture;
use crate::gui::theme::Roominess;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.1..=2.5;

/// Below this, cards drop their icons so that their words need not shrink.
const SMALLEST_READABLE: f32 = 0.72;
/// Below this the words would not fit even so.
const SMALLEST_FIT: f32 = 0.54;
const SCROLL_PER_ZOOM: f32 = 300.0;
/// This much of the graph always stays in sight.
const HOLD: f32 = 60.0;

#[derive(Clone, Copy, Default)]
pub enum Camera {
    /// The whole if that can be read, or else as much as can, around its subject.
    #[default]
    Readable,
    Whole,
    Moved(TSTransform),
}

impl Camera {
    /// Follows the pointer, and returns where the graph goes in `space`.
    pub fn steer(&mut self, ui: &Ui, canvas: &Response, space: Rect, picture: &Picture) -> TSTransform {
        let before = self.transform(space, picture, Roominess::of(ui).between(1.15, 1.75));
        let mut after = before;
        if canvas.dragged() {
            after.translation += canvas.drag_delta();
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(point) = ui.pointer_hover_pos().filter(|_| canvas.contains_pointer()) {
            let factor =
                ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp());
            after = zoomed(after, factor, point);
        }
        if after != before {
            let reach = space.shrink2((space.size() / 2.0).min(Vec2::splat(HOLD)));
            let least = reach.min.to_vec2() - Vec2::from(picture.drawing.layout.size) * after.scaling;
            after.translation = after.translation.clamp(least, reach.max.to_vec2());
            *self = Self::Moved(after);
        }
        after
    }

    /// A small graph is blown up to fill the page, but no more than `largest` times.
    fn transform(self, space: Rect, Picture { drawing, subject, .. }: &Picture, largest: f32) -> TSTransform {
        let (layout, size) = (&drawing.layout, Vec2::from(drawing.layout.size));
        let fit = (space.size() / size).min_elem();
        let smallest = match self {
            Self::Readable if fit >= SMALLEST_FIT => SMALLEST_FIT,
            Self::Readable => SMALLEST_READABLE,
            Self::Whole => *ZOOMS.start(),
            Self::Moved(transform) => return transform,
        };
        let scaling = fit.clamp(smallest, largest);
        let card = layout.cards.iter().find(|card| Some(card.node) == *subject);
        let play = ((size - space.size() / scaling) / 2.0).max(Vec2::ZERO);
        let aim =
            card.map_or(Vec2::ZERO, |card| card.centre.into()).clamp(size / 2.0 - play, size / 2.0 + play);
        TSTransform::new(space.center().to_vec2() - aim * scaling, scaling)
    }
}

/// How much words are scaled, at a zoom.
pub fn text_scale(zoom: f32) -> f32 {
    zoom.max(SMALLEST_READABLE * (zoom / SMALLEST_FIT).min(1.0))
}

/// What is under `point` stays there.
pub fn zoomed(camera: TSTransform, factor: f32, point: Pos2) -> TSTransform {
    let scaling = (camera.scaling * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
    let shift = (camera.translation - point.to_vec2()) * (scaling / camera.scaling - 1.0);
    TSTransform::new(camera.translation + shift, scaling)
}
