//! The window as a whole: its panels on screens of each size, its menus, and its list of keys.

use egui::{Key, Rect, vec2};
use egui_kittest::kittest::Queryable;

use crate::harness::{SHOP, Window};

impl Window {
    fn resize(&mut self, width: f32, height: f32) {
        self.harness.set_size(vec2(width, height));
        self.settle();
    }

    fn rect_of(&self, label: &str) -> Rect {
        self.harness.query_all_by_label(label).next_back().expect(label).rect()
    }
}

#[test]
fn panels_take_their_share_of_a_large_screen_and_give_it_back() {
    let mut window = Window::open(SHOP);
    window.press(Key::F3);
    let small = window.rect_of("Map canvas").size();
    window.resize(2560.0, 1440.0);
    let large = window.rect_of("Map canvas").size();
    assert!((large / small).min_elem() > 1.9, "{small} and {large}");
    window.resize(1280.0, 720.0);
    assert_eq!(window.rect_of("Map canvas").size(), small);
}

#[test]
fn only_sizes_that_fit_the_window_can_be_chosen() {
    let mut window = Window::open(SHOP);
    window.click("View");
    window.click("150%");
    assert_eq!(window.harness.ctx.zoom_factor(), 1.0);
    window.resize(2560.0, 1440.0);
    window.click("150%");
    assert_eq!(window.harness.ctx.zoom_factor(), 1.5);
}

#[test]
fn a_long_name_leaves_room_for_the_tick() {
    let mut window = Window::open(&SHOP.replace("Tool shop", "A tool shop with a name that goes on and on"));
    window.step(12_345);
    window.assert_says("Tick 12,345");
}

#[test]
fn every_key_is_in_sight_on_a_small_screen() {
    let mut window = Window::open(SHOP);
    window.press(Key::Questionmark);
    let close = window.rect_of("Close");
    for last in ["Filter the table", "Delete it", "Size"] {
        assert!(window.rect_of(last).bottom() < close.top(), "{last}");
    }
    assert!(close.bottom() < 720.0);
}

#[test]
fn the_view_menu_sets_the_overlay_of_the_canvas_in_sight() {
    let mut window = Window::open(SHOP);
    window.press(Key::F4);
    window.click("View");
    window.click("Walking cost");
    window.press(Key::Escape);
    window.assert_says("Walking cost");
    window.press(Key::F2);
    assert!(!window.says("Walking cost"));
}
