//! The graph's cards and arrows, at any zoom.

use std::collections::BTreeSet;

use egui::emath::TSTransform;
use egui::epaint::CubicBezierShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::camera::text_scale;
use crate::analysis::chain::{Card, Drawing, Node, Point, Route};
use crate::gui::looks::Look;
use crate::gui::theme::{Palette, bold};

/// Text smaller than this is left out.
const SMALLEST_TEXT: f32 = 4.5;

pub struct Brush<'a> {
    pub painter: &'a Painter,
    pub camera: TSTransform,
    pub palette: &'a Palette,
    pub drawing: &'a Drawing,
}

pub struct Emphasis {
    pub is_selected: bool,
    pub is_hovered: bool,
    /// Whether it takes a pooled item that is lit.
    pub is_tapping: bool,
}

impl Brush<'_> {
    pub fn rect(&self, card: &Card) -> Rect {
        self.camera * Rect::from_center_size(card.centre.into(), card.size.into())
    }

    /// Those that touch a `lit` card stand out, and go on top.
    pub fn routes(&self, lit: &BTreeSet<Node>) {
        let is_lit = |route: &Route| lit.contains(&route.edge.from) || lit.contains(&route.edge.to);
        for on_top in [false, true] {
            let routes = self.drawing.layout.routes.iter().filter(|route| is_lit(route) == on_top);
            routes.clone().for_each(|route| self.arrow(route, on_top));
            routes.for_each(|route| self.label(route, on_top));
        }
    }

    pub fn card(&self, card: &Card, look: &Look, emphasis: Emphasis) {
        let (palette, scale, rect) = (self.palette, self.camera.scaling, self.rect(card));
        let (is_recipe, is_bottleneck) =
            (matches!(card.node, Node::Recipe(_)), self.drawing.is_bottleneck(card.node));
        let (radius, fill) = match is_recipe {
            true => (7.0 * scale, palette.raised),
            false => (rect.height() / 2.0, palette.panel.lerp_to_gamma(look.color, 0.14)),
        };
        let stroke = match emphasis {
            Emphasis { is_selected: true, .. } => Stroke::new(2.0, palette.accent),
            Emphasis { is_hovered: true, .. } => Stroke::new(1.5, palette.strong),
            _ if is_bottleneck => Stroke::new(1.5, palette.red),
            _ => Stroke::new(1.0, fill.lerp_to_gamma(palette.text, 0.2)),
        };
        self.painter.rect(rect, radius, fill, stroke, StrokeKind::Inside);

        let note = self.drawing.notes.get(&card.node).map_or("", String::as_str);
        let at = |x: f32, y: f32| rect.left_center() + vec2(x, y) * scale;
        let (y, font) = if is_recipe { (-8.0, bold(12.0)) } else { (0.0, FontId::proportional(12.0)) };
        let has_icon = text_scale(scale) <= scale;
        if has_icon {
            let (icon, color) = (look.icon.to_string(), palette.legible(look.color));
            self.text(at(17.0, y), Align2::CENTER_CENTER, &icon, FontId::proportional(15.0), color, 30.0);
        }
        let (place, anchor, margins) = match (has_icon, is_recipe || !note.is_empty()) {
            (true, _) => (at(29.0, y), Align2::LEFT_CENTER, 31.0),
            (false, true) => (at(6.0, y), Align2::LEFT_CENTER, 8.0),
            (false, false) => (rect.center(), Align2::CENTER_CENTER, 8.0),
        };
        self.text(place, anchor, &look.label, font, palette.strong, card.size[0] - margins);
        let (place, anchor) = match is_recipe {
            true => (at(if has_icon { 10.0 } else { 6.0 }, 10.0), Align2::LEFT_CENTER),
            false => (at(card.size[0] - 9.0, 0.0), Align2::RIGHT_CENTER),
        };
        self.text(place, anchor, note, FontId::proportional(11.0), palette.weak, card.size[0] - 10.0);
        if let Some(footnote) = self.drawing.footnotes.get(&card.node) {
            let (place, font) = (rect.center_bottom() + vec2(0.0, 7.0 * scale), FontId::proportional(10.5));
            let color = if emphasis.is_tapping { palette.accent } else { palette.weak };
            self.text(place, Align2::CENTER_CENTER, footnote, font, color, card.size[0] + 40.0);
        }
        if is_bottleneck {
            // It doesn't shrink, so that it can be found from far out.
            let tag = Rect::from_center_size(rect.center_top() - vec2(0.0, 5.0), vec2(68.0, 14.0));
            self.painter.rect_filled(tag, 7, palette.red);
            self.painter.text(tag.center(), Align2::CENTER_CENTER, "bottleneck", bold(10.0), palette.panel);
        }
    }

    fn arrow(&self, route: &Route, is_lit: bool) {
        let (palette, weight) =
            (self.palette, self.drawing.flows.get(&route.edge).and_then(|flow| flow.weight));
        let color = match (is_lit, weight) {
            (true, _) => palette.accent,
            (false, Some(_)) => palette.sunken.lerp_to_gamma(palette.teal, 0.62),
            (false, None) => palette.sunken.lerp_to_gamma(palette.weak, 0.55),
        };
        let stroke = Stroke::new(((1.0 + 2.2 * weight.unwrap_or(0.0)) * self.camera.scaling).max(1.0), color);
        let mut line = Vec::new();
        for curve in route.curves() {
            let curve = CubicBezierShape::from_points_stroke(
                self.on_screen(curve),
                false,
                Color32::TRANSPARENT,
                stroke,
            );
            line.pop();
            line.extend(curve.flatten(Some(0.2)));
        }
        // The line stops inside the head, whose point it would blunt.
        let head = self.on_screen(route.head());
        if let Some(end) = line.last_mut() {
            end.x = egui::lerp(head[0].x..=head[1].x, 0.7);
        }
        if route.is_backward() {
            self.painter.extend(Shape::dashed_line(&line, stroke, 6.0, 4.0));
        } else {
            self.painter.line(line, stroke);
        }
        self.painter.add(Shape::convex_polygon(head.to_vec(), color, Stroke::NONE));
    }

    fn label(&self, route: &Route, is_lit: bool) {
        let (Some(flow), Some(font)) =
            (self.drawing.flows.get(&route.edge), self.scaled(FontId::proportional(11.0)))
        else {
            return;
        };
        let color = if is_lit { self.palette.strong } else { self.palette.text };
        let galley = self.painter.layout_no_wrap(flow.label.clone(), font, color);
        let rect = Rect::from_center_size(self.camera * Pos2::from(route.label_at), galley.size());
        self.painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 4, self.palette.sunken);
        self.painter.galley(rect.min, galley, color);
    }

    /// `font` and `width` are as at a zoom of 1.
    fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) {
        let Some(font) = self.scaled(font) else { return };
        let mut job = LayoutJob::simple_singleline(text.into(), font, color);
        job.wrap = TextWrapping::truncate_at_width(width * self.camera.scaling);
        let galley = self.painter.layout_job(job);
        self.painter.galley(anchor.anchor_size(at, galley.size()).min, galley, color);
    }

    /// In steps, since every size takes glyphs of its own.
    fn scaled(&self, font: FontId) -> Option<FontId> {
        let size = (font.size * text_scale(self.camera.scaling) * 2.0).floor() / 2.0;
        (size >= SMALLEST_TEXT).then_some(FontId { size, ..font })
    }

    fn on_screen<const N: usize>(&self, points: [Point; N]) -> [Pos2; N] {
        points.map(|point| self.camera * Pos2::from(point))
    }
}
