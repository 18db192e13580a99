//! The map.

use super::view::View;
#[derive(Default)]
pub struct MapView;
impl MapView {
    pub fn reset(&mut self) {}
    pub fn view_menu(&mut self, _: &mut egui::Ui) {}
    pub fn show(&mut self, _: &mut egui::Ui, _: &mut View) {}
}
pub fn key_help() -> Vec<(String, &'static str)> {
    vec![]
}
