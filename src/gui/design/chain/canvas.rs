//! Panning and zooming the graph, and its link to the selection.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Align, CursorIcon, Label, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use egui_material_icons::icons;

use super::Picture;
use super::camera::{Camera, zoomed};
use super::paint::{Brush, Emphasis};
use crate::analysis::chain::{Layout, Node};
use crate::defs::ItemKindId;
use crate::gui::design::select_next;
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::{economy, widgets};
use crate::world::Task;

const FOOT: f32 = 30.0;

#[derive(Default)]
pub struct Canvas {
    camera: Camera,
    layout: Option<Arc<Layout>>,
    /// The card under the pointer in the frame before.
    hovered: Option<Node>,
    /// The item that was last clicked, which may have no example in the world to select.
    marked: Option<(Node, Option<Thing>)>,
}

impl Canvas {
    /// Returns an item whose feeding has been asked for.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, picture: &Picture) -> Option<ItemKindId> {
        let (drawing, palette) = (&picture.drawing, palette(ui));
        let layout = &drawing.layout;
        if self.layout.replace(Arc::clone(layout)).is_none_or(|old| old.cards != layout.cards) {
            (self.camera, self.hovered, self.marked) = Default::default();
        }
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Chain graph"));
        painter.rect_filled(canvas.rect, 0.0, palette.sunken);
        let camera =
            self.camera.steer(ui, &canvas, canvas.rect.with_max_y(canvas.rect.bottom() - FOOT), picture);
        if canvas.clicked() {
            self.marked = None;
        }

        let mut selected = nodes_of(view, view.selected());
        selected.extend(self.marked.filter(|&(_, thing)| thing == view.selected()).map(|(node, _)| node));
        let mut hovered = nodes_of(view, view.hovered());
        if let Some(node) = self.hovered {
            hovered = BTreeSet::from([node]);
        }
        let brush = Brush { painter: &painter, camera, palette, drawing };
        let lit = if hovered.is_empty() { &selected } else { &hovered };
        brush.routes(lit);

        let (mut opened, mut under_pointer) = (None, None);
        for (card, look) in layout.cards.iter().zip(&picture.looks) {
            let (node, rect) = (card.node, brush.rect(card));
            if !rect.intersects(canvas.rect) {
                continue;
            }
            brush.card(
                card,
                look,
                Emphasis {
                    is_selected: selected.contains(&node),
                    is_hovered: hovered.contains(&node),
                    is_tapping: layout.taps.iter().any(|tap| tap.to == node && lit.contains(&tap.from)),
                },
            );
            let response = ui.interact(rect.intersect(canvas.rect), canvas.id.with(node), Sense::click());
            let name = |noun: &str| {
                format!(
                    "{noun} {}{}",
                    look.label,
                    if drawing.is_bottleneck(node) { ", the bottleneck" } else { "" }
                )
            };
            let noun = match node {
                Node::Item(_) => "Item",
                Node::Recipe(_) => "Recipe",
                Node::Need(_) => "Need",
            };
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, selected.contains(&node), name(noun))
            });
            under_pointer = under_pointer.or(response.hovered().then_some(node));
            match node {
                Node::Recipe(recipe) => {
                    select_next(
                        &response,
                        view,
                        drawing.traffic.placed.get(&recipe).map_or(&[], Vec::as_slice),
                    );
                }
                Node::Item(item) if response.double_clicked() => opened = Some(item),
                Node::Item(item) if response.clicked() => {
                    let of_kind = view
                        .frame
                        .census
                        .items
                        .iter()
                        .filter(|(it, _)| view.world.defs().covers(item, it.kind));
                    view.select(of_kind.map(|(it, _)| Thing::Item(it.id)).find(|&thing| view.shows(thing)));
                    self.marked = Some((node, view.selected()));
                }
                Node::Item(_) | Node::Need(_) => {}
            }
            response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
                widgets::look_label(ui, look);
                explain(ui, view, picture, node);
            });
        }
        if std::mem::replace(&mut self.hovered, under_pointer) != under_pointer {
            ui.request_repaint();
        }
        let whole = camera * Rect::from_min_size(egui::Pos2::ZERO, layout.size.into());
        let hint = if canvas.rect.expand(1.0).contains_rect(whole) { "" } else { " Drag to see the rest." };
        self.foot(ui, canvas.rect, camera, &(drawing.caption() + hint));
        opened
    }

    fn foot(&mut self, ui: &mut Ui, canvas: Rect, camera: TSTransform, caption: &str) {
        let (foot, palette) = (canvas.with_min_y(canvas.bottom() - FOOT), palette(ui));
        ui.painter().rect_filled(foot, 0.0, palette.panel);

        let corner = UiBuilder::new().max_rect(foot.shrink2(vec2(6.0, 0.0)));
        let ui = &mut ui.new_child(corner.layout(egui::Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, name, factor) in [
            (icons::ICON_FIT_SCREEN, "Fit the whole graph", None),
            (icons::ICON_ADD, "Enlarge the graph", Some(1.4)),
            (icons::ICON_REMOVE, "Shrink the graph", Some(1.0 / 1.4)),
        ] {
            if widgets::icon_action(ui, icon, name, true) {
                self.camera = factor
                    .map_or(Camera::Whole, |factor| Camera::Moved(zoomed(camera, factor, canvas.center())));
            }
        }
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(6.0);
            ui.add(Label::new(RichText::new(caption).size(11.5).weak()).truncate());
        });
    }
}

/// The cards that stand for a thing: a station's recipes, an item's kind, or what a job is about.
fn nodes_of(view: &View, thing: Option<Thing>) -> BTreeSet<Node> {
    let state = view.world.state();
    match thing.filter(|&thing| view.shows(thing)) {
        Some(Thing::Station(id)) => {
            state.stations[id].recipes(view.world.defs()).iter().map(|&it| Node::Recipe(it)).collect()
        }
        Some(Thing::Item(id)) => view.frame.item(id).iter().map(|(item, _)| Node::Item(item.kind)).collect(),
        Some(Thing::Job(id)) => match state.jobs[id].task {
            Task::Production { recipe, .. } => [Node::Recipe(recipe)].into(),
            Task::Transport { item, .. } => [Node::Item(item.kind)].into(),
            _ => BTreeSet::new(),
        },
        _ => BTreeSet::new(),
    }
}

fn explain(ui: &mut Ui, view: &View, picture: &Picture, node: Node) {
    let (defs, drawing) = (view.world.defs(), &picture.drawing);
    match node {
        Node::Recipe(recipe) => {
            ui.label(economy::formula(defs, &defs.recipes[recipe]));
            ui.label(&drawing.notes[&node]);
            if let Some(footnote) = drawing.footnotes.get(&node) {
                ui.label(footnote);
            }
            if drawing.is_bottleneck(node) {
                ui.colored_label(palette(ui).red, "The bottleneck: the rest of the chain waits for it.");
            }
            if drawing.traffic.placed.contains_key(&recipe) {
                ui.weak("Click to select its stations in turn.");
            }
        }
        Node::Item(_) => _ = ui.weak("Click to select one, or double-click to see what feeds it."),
        Node::Need(_) => {}
    }
}
