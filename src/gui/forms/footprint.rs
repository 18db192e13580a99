//! Choosing a tile beside a station by clicking on a plan of it.

use egui::{Button, Grid, RichText, Ui, Vec2};
use egui_material_icons::icons;
use serde_json::{Value, json};

use crate::gui::editors::popover;
use crate::gui::theme::palette;

/// How far the plan reaches beyond the body.
const MARGIN: i64 = 2;
/// Of a larger body, only the top left is shown.
const LONGEST: i64 = 12;

/// `station` is the whole definition. With a `nothing`, the tile may be left out.
pub fn spot(ui: &mut Ui, name: &str, station: &Value, spot: &Value, nothing: &str) -> Option<Value> {
    let text = match (spot[0].as_i64(), spot[1].as_i64()) {
        (Some(x), Some(y)) => RichText::new(format!("({x}, {y})")),
        _ => RichText::new(nothing).weak(),
    };
    let button =
        ui.add(Button::new(text).right_text(icons::ICON_EXPAND_MORE.codepoint)).accessible_name(name);
    popover(&button, |ui| {
        let is_cleared = !nothing.is_empty() && ui.selectable_label(spot.is_null(), nothing).clicked();
        let chosen = is_cleared.then_some(Value::Null).or(plan(ui, station, spot));
        chosen.inspect(|_| ui.close())
    })?
}

fn plan(ui: &mut Ui, station: &Value, spot: &Value) -> Option<Value> {
    let [width, height] = [0, 1].map(|side| station["size"][side].as_i64().unwrap_or(1));
    let (palette, mut chosen) = (palette(ui), None);
    ui.spacing_mut().button_padding = Vec2::ZERO;
    Grid::new("plan").spacing(Vec2::splat(2.0)).min_col_width(0.0).show(ui, |ui| {
        for y in -MARGIN..height.min(LONGEST) + MARGIN {
            for x in -MARGIN..width.min(LONGEST) + MARGIN {
                let here = json!([x, y]);
                let slots = station["slots"].as_object();
                let icon = match slots.is_some_and(|slots| slots.values().any(|slot| *slot == here)) {
                    _ if station["stand"] == here => icons::ICON_PERSON.codepoint,
                    true => icons::ICON_INVENTORY_2.codepoint,
                    false => "",
                };
                let fill = match (0..width).contains(&x) && (0..height).contains(&y) {
                    _ if *spot == here => ui.visuals().selection.bg_fill,
                    true => palette.weak,
                    false => palette.control,
                };
                let tile = ui.add(Button::new(icon).fill(fill).min_size(Vec2::splat(24.0)));
                if tile.accessible_name(format!("({x}, {y})")).clicked() {
                    chosen = Some(here);
                }
            }
            ui.end_row();
        }
    });
    chosen
}
