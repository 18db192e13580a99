//! One map, to pan and zoom, with the ship's zones or the chunks of `wfc` drawn over it.

use egui::{ColorImage, Frame, Panel, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle};
use egui::{TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::Made;
use super::picture::{self, Picture};
use crate::base::{Grid, Rect as Block, Terrain, Tile};
use crate::gui::map::camera::{self, Camera};
use crate::gui::map::pen::Pen;
use crate::gui::map::pointer::Press;
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::mapgen::{Berth, HullZone, Workings};

/// With fewer points to a tile than this, marks on single tiles and modules would only hide the map.
const LEGIBLE_SCALE: f32 = 3.0;
const CHUNK_SIDE: f32 = 35.0;
const CHUNKS_IN_ATLAS_ROW: usize = 16;

pub struct Preview {
    pub shows_workings: bool,
    picture: Picture,
    /// With the map that it was moved on. Until then the whole map is in frame.
    moved: Option<(Block, Camera)>,
    /// The chunks of the palette, for a serial and a theme.
    atlas: Option<((u64, bool), TextureHandle)>,
    /// The chunk under the pointer, on the map or in the palette.
    lit: Option<u8>,
}

impl Default for Preview {
    fn default() -> Self {
        Self { shows_workings: true, picture: Picture::default(), moved: None, atlas: None, lit: None }
    }
}

impl Preview {
    /// The finished map, or a frame of its film.
    pub fn show(&mut self, ui: &mut Ui, made: &Made, frame: Option<usize>) {
        let workings = if self.shows_workings { &made.map.workings } else { &Workings::None };
        let mut hovered = None;
        if let Workings::Chunks { palette: chunks, .. } = workings {
            let plain = Frame::new().fill(palette(ui).panel).inner_margin(8);
            let side = Panel::right("chunks").resizable(false).exact_size(4.0 * (CHUNK_SIDE + 4.0) + 24.0);
            hovered = side.frame(plain).show(ui, |ui| self.palette(ui, made.serial, chunks)).inner;
        }

        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Generated map"));
        let bounds = made.map.terrain.bounds();
        self.moved.take_if(|(moved_on, _)| *moved_on != bounds || canvas.double_clicked());
        let mut camera = match self.moved {
            Some((_, camera)) => Camera { screen: canvas.rect, ..camera },
            None => Camera::framing(bounds, canvas.rect),
        };
        if Press::Up.steer(&canvas, &mut camera, bounds) {
            camera.confine(bounds);
            self.moved = Some((bounds, camera));
        }

        let (pen, frames) = (Pen::new(painter, camera, bounds), made.film.frames());
        let unfinished = frame.filter(|&frame| frame + 1 < frames.len());
        let terrain = unfinished.map_or(&made.map.terrain, |frame| &frames[frame].terrain);
        self.picture.paint(&pen, terrain, (made.serial, unfinished.unwrap_or(usize::MAX)), palette(ui).dark);
        let is_detailed = unfinished.is_none() && camera.scale >= LEGIBLE_SCALE;
        match workings {
            Workings::Ship { zones, berths, hatches } => {
                hull_zones(ui, &pen, zones);
                if is_detailed {
                    modules(ui, &pen, berths, &made.module_names, hatches);
                }
            }
            Workings::Chunks { palette: chunks, origin, chosen } => {
                let grid = ChunkGrid { origin: *origin, pitch: chunks[0].width() - 1, chosen };
                let pointed = canvas.hover_pos().map(|point| camera.to_place(point));
                let pointed = pointed.filter(|&place| camera::extent(bounds).contains(place));
                let lit =
                    hovered.or(pointed.map(|place| chosen[grid.cell(camera::nearest_tile(place, bounds))]));
                if std::mem::replace(&mut self.lit, lit) != lit {
                    ui.ctx().request_repaint();
                }
                if camera.scale * f32::from(grid.pitch) >= 4.0 * LEGIBLE_SCALE {
                    grid.paint(ui, &pen, camera, lit);
                }
            }
            Workings::None => {}
        }
        if is_detailed && made.module_names.is_empty() {
            pen.colored_tag("Start", pen.centre(made.map.start), 11.0, palette(ui).green);
        }
    }

    /// Returns the chunk under the pointer.
    fn palette(&mut self, ui: &mut Ui, serial: u64, chunks: &[Grid<Terrain>]) -> Option<u8> {
        let key = (serial, palette(ui).dark);
        self.atlas.take_if(|(known, _)| *known != key);
        let load = || (key, ui.ctx().load_texture("chunks", atlas(chunks, key.1), TextureOptions::NEAREST));
        let texture = self.atlas.get_or_insert_with(load).1.id();
        ui.weak(widgets::counted(chunks.len() as u64, "chunk"));
        let (mut hovered, share) = (None, 1.0 / CHUNKS_IN_ATLAS_ROW as f32);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal_wrapped(|ui| {
                for number in 0..chunks.len() {
                    let (rect, response) = ui.allocate_exact_size(Vec2::splat(CHUNK_SIDE), Sense::hover());
                    let corner =
                        pos2((number % CHUNKS_IN_ATLAS_ROW) as f32, (number / CHUNKS_IN_ATLAS_ROW) as f32);
                    ui.painter().image(
                        texture,
                        rect,
                        Rect::from_min_size(corner * share, Vec2::splat(share)),
                        egui::Color32::WHITE,
                    );
                    let edge = if self.lit == Some(number as u8) {
                        (2.0, palette(ui).accent)
                    } else {
                        (1.0, palette(ui).line)
                    };
                    ui.painter().rect_stroke(rect, 0, edge, StrokeKind::Outside);
                    hovered = hovered.or(response.hovered().then_some(number as u8));
                }
            });
        });
        hovered
    }
}

fn atlas(chunks: &[Grid<Terrain>], is_dark: bool) -> ColorImage {
    let side = usize::from(chunks[0].width());
    let mut image = ColorImage::filled([side * CHUNKS_IN_ATLAS_ROW; 2], egui::Color32::TRANSPARENT);
    for (number, chunk) in chunks.iter().enumerate() {
        let (left, top) = (number % CHUNKS_IN_ATLAS_ROW * side, number / CHUNKS_IN_ATLAS_ROW * side);
        for (tile, &terrain) in chunk.iter() {
            image[(left + usize::from(tile.x), top + usize::from(tile.y))] = picture::color(terrain, is_dark);
        }
    }
    image
}

fn hull_zones(ui: &Ui, pen: &Pen, zones: &[(HullZone, Block)]) {
    let palette = palette(ui);
    for &(zone, block) in zones {
        let color = match zone {
            HullZone::Aft => palette.red,
            HullZone::Fore => palette.teal,
            HullZone::Core => palette.blue,
            _ => palette.green,
        };
        let rect = pen.block(block);
        pen.painter.rect(rect, 0, color.gamma_multiply(0.13), Stroke::new(1.5, color), StrokeKind::Inside);
        pen.colored_tag(format!("{zone:?}"), pos2(rect.left() + 38.0, rect.top() + 14.0), 11.0, color);
    }
}

fn modules(ui: &Ui, pen: &Pen, berths: &[Berth], names: &[String], hatches: &[Tile]) {
    for &hatch in hatches.iter().filter(|&&hatch| pen.visible.contains(hatch)) {
        pen.painter.rect_filled(pen.square(hatch), 0, palette(ui).violet);
    }
    for berth in berths.iter().filter(|berth| pen.visible.contains(berth.area.middle())) {
        if let Some(name) = names.get(berth.module) {
            pen.tag(name, pen.block(berth.area).center(), 10.0);
        }
    }
}

struct ChunkGrid<'a> {
    origin: Tile,
    pitch: u16,
    chosen: &'a Grid<u8>,
}

impl ChunkGrid<'_> {
    /// The nearest column and row of chunks.
    fn cell(&self, tile: Tile) -> Tile {
        let along = |place: u16, origin: u16| place.saturating_sub(origin) / self.pitch;
        self.chosen.bounds().nearest_to(Tile::new(along(tile.x, self.origin.x), along(tile.y, self.origin.y)))
    }

    /// Neighbours share an edge, so the lines run through the middle of tiles.
    fn paint(&self, ui: &Ui, pen: &Pen, camera: Camera, lit: Option<u8>) {
        let (accent, pitch) = (palette(ui).accent, f32::from(self.pitch));
        let corner =
            |x: u16, y: u16| camera.to_screen(camera::middle(self.origin) + vec2(x.into(), y.into()) * pitch);
        let cells @ Block { min, max } =
            Block { min: self.cell(pen.visible.min), max: self.cell(pen.visible.max) };
        let line =
            |from, to| pen.painter.line_segment([from, to], Stroke::new(1.0, accent.gamma_multiply(0.55)));
        (min.x..=max.x + 1).for_each(|x| _ = line(corner(x, min.y), corner(x, max.y + 1)));
        (min.y..=max.y + 1).for_each(|y| _ = line(corner(min.x, y), corner(max.x + 1, y)));
        for Tile { x, y } in cells.tiles().filter(|&cell| Some(self.chosen[cell]) == lit) {
            let rect = Rect::from_min_max(corner(x, y), corner(x + 1, y + 1));
            pen.painter.rect(
                rect,
                0,
                accent.gamma_multiply(0.3),
                Stroke::new(2.0, accent),
                StrokeKind::Middle,
            );
        }
    }
}
