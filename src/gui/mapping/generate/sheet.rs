//! Twelve seeds side by side. Large maps arrive one at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use egui_material_icons::icons;

use super::picture::Picture;
use super::{Made, make};
use crate::gui::map::camera::{self, Camera};
use crate::gui::map::pen::Pen;
use crate::gui::task::Task;
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::scenario::Draft;
use crate::scenario::format::Generated;

const SEEDS: usize = 12;
const CAPTION: f32 = 20.0;
/// A thread reports after about this long, so that the sheet fills as it goes.
const BATCH: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Sheet {
    maps: [Option<Result<Made, String>>; SEEDS],
    pictures: [Picture; SEEDS],
    /// What the first so many of `maps` were made from, with the first seed. The rest are older.
    fresh: (Generated, usize),
    task: Option<Task<Vec<Result<Made, String>>>>,
    made_so_far: u64,
}

/// The first seed on the sheet that has this one: 1, 13 and so on. Seed 0 is on none.
fn first_beside(seed: u64) -> u64 {
    (seed.saturating_sub(1) / SEEDS as u64 * SEEDS as u64).min(u64::MAX - SEEDS as u64) + 1
}

fn first_map_beside(chosen: &Generated) -> Generated {
    Generated { seed: Some(first_beside(chosen.seed.unwrap_or_default())), ..chosen.clone() }
}

/// Returns a seed on another sheet.
pub fn pager(ui: &mut Ui, seed: u64) -> Option<u64> {
    let first = first_beside(seed);
    let turn = |ui: &mut Ui, icon, name: &str, to: Option<u64>| {
        let is_clicked = widgets::icon_action(ui, icon, name, to.is_some());
        to.filter(|_| is_clicked)
    };
    let earlier = turn(ui, icons::ICON_CHEVRON_LEFT, "Earlier seeds", first.checked_sub(SEEDS as u64));
    ui.weak(format!("Seeds {first} to {}", first + (SEEDS as u64 - 1)));
    earlier.or(turn(ui, icons::ICON_CHEVRON_RIGHT, "Later seeds", first.checked_add(SEEDS as u64)))
}

impl Sheet {
    /// Returns the seed that was clicked, and whether it was clicked twice.
    pub fn show(&mut self, ui: &mut Ui, chosen: &Generated) -> Option<(u64, bool)> {
        let first = first_beside(chosen.seed.unwrap_or_default());
        let (space, palette) = (ui.available_rect_before_wrap().shrink(6.0), palette(ui));
        let shape = self
            .maps
            .iter()
            .flatten()
            .flatten()
            .next()
            .map_or(vec2(8.0, 5.0), |made| camera::extent(made.map.terrain.bounds()).size());
        let cell = |columns: usize| space.size() / vec2(columns as f32, (SEEDS / columns) as f32);
        let scale = |&columns: &usize| ((cell(columns) - vec2(12.0, 12.0 + CAPTION)) / shape).min_elem();
        let columns = [2, 3, 4, 6].into_iter().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(4);

        let mut clicked = None;
        for (place, (made, picture)) in self.maps.iter().zip(&mut self.pictures).enumerate() {
            let (seed, column_and_row) =
                (first + place as u64, vec2((place % columns) as f32, (place / columns) as f32));
            let card =
                Rect::from_min_size(space.min + cell(columns) * column_and_row, cell(columns)).shrink(3.0);
            let response = ui.interact(card, ui.make_persistent_id(place), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Seed {seed}")));
            let outline = match chosen.seed == Some(seed) {
                true => Stroke::new(2.0, palette.accent),
                false => Stroke::new(1.0, if response.hovered() { palette.weak } else { palette.line }),
            };
            ui.painter().rect(card, 6, palette.panel, outline, StrokeKind::Inside);
            let (screen, foot) = card.shrink(5.0).split_top_bottom_at_y(card.bottom() - CAPTION - 2.0);
            let caption = |corner: Align2, text: String, color| {
                ui.painter().text(corner.pos_in_rect(&foot), corner, text, FontId::proportional(12.0), color);
            };
            caption(Align2::LEFT_BOTTOM, format!("Seed {seed}"), palette.strong);
            let mut tip = "Click to choose this seed, and twice to see its map".to_owned();
            match made {
                Some(Ok(Made { serial, map, .. })) => {
                    let bounds = map.terrain.bounds();
                    let scale = (screen.size() / camera::extent(bounds).size()).min_elem().max(0.01);
                    let camera = Camera { scale, ..Camera::framing(bounds, screen) };
                    let mut painter = ui.painter_at(screen);
                    painter.set_opacity(if place < self.fresh.1 || bounds.area() < 100_000 {
                        1.0
                    } else {
                        0.3
                    });
                    picture.paint(
                        &Pen::new(painter, camera, bounds),
                        &map.terrain,
                        (*serial, 0),
                        palette.dark,
                    );
                    caption(
                        Align2::RIGHT_BOTTOM,
                        widgets::counted(map.rooms.len() as u64, "room"),
                        palette.weak,
                    );
                }
                Some(Err(reason)) => {
                    caption(Align2::RIGHT_BOTTOM, "No map".to_owned(), palette.red);
                    tip = widgets::sentence(reason);
                }
                None => {}
            }
            clicked = clicked.or(response.clicked().then_some((seed, response.double_clicked())));
            response.on_hover_text(tip);
        }
        clicked
    }

    pub fn wait(&mut self) {
        self.task.iter_mut().for_each(Task::wait);
    }

    pub fn is_whole(&self, chosen: &Generated) -> bool {
        self.fresh == (first_map_beside(chosen), SEEDS)
    }

    pub fn abandon(&mut self) {
        self.task = None;
    }

    pub fn keep_fresh(&mut self, ui: &Ui, draft: &Draft, chosen: &Generated, stop: &Arc<AtomicBool>) {
        let (wanted, stop) = (first_map_beside(chosen), Arc::clone(stop));
        if let Some(batch) = Task::finish(&mut self.task) {
            for made in batch.unwrap_or_else(|report| vec![Err(report)]) {
                self.maps[self.fresh.1] = Some(made);
                self.fresh.1 += 1;
            }
        }
        if self.task.is_none() && self.fresh.0 != wanted {
            self.fresh = (wanted.clone(), 0);
        }
        if self.task.is_some() || self.fresh.1 == SEEDS {
            return;
        }
        self.made_so_far += SEEDS as u64;
        let (draft, places, serial) = (draft.clone(), self.fresh.1 as u64..SEEDS as u64, self.made_so_far);
        self.task = Some(Task::spawn(ui.ctx(), move || {
            let (began, mut batch) = (Instant::now(), Vec::new());
            for place in places {
                let map = Generated { seed: wanted.seed.map(|first| first + place), ..wanted.clone() };
                batch.push(make(&draft, &map, false, serial + place, Arc::clone(&stop)));
                if began.elapsed() > BATCH {
                    break;
                }
            }
            Ok(batch)
        }));
    }
}
