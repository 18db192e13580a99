//! Opening, saving, and never losing work.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use undercroft::base::{Terrain, Tile};
use undercroft::scenario::{self, Origin};
use undercroft::world::{Command, World};

use crate::harness::{SHOP, VAULT, Window};

const WALL: Tile = Tile::new(15, 1);

fn edited_shop() -> Window {
    let mut window = Window::open(SHOP);
    window.step(30);
    window.send(Command::Wall { at: WALL });
    window
}

fn has_wall(world: &World) -> bool {
    world.terrain().get(WALL) == Some(&Terrain::Wall)
}

fn enter_path(window: &mut Window, name: &str) {
    window.type_in("Path", window.path(name).to_str().unwrap());
    window.press(Key::Enter);
}

fn read(window: &Window, name: &str) -> World {
    scenario::load(&Origin::File(window.path(name))).unwrap().world
}

fn autosaves(window: &Window) -> usize {
    std::fs::read_dir(window.path("autosaves")).map_or(0, Iterator::count)
}

fn another_window(folder: &Rc<tempfile::TempDir>) -> Window {
    Window::start(Origin::File(folder.path().join("world.ron")), Rc::clone(folder))
}

#[derive(Debug)]
pub struct Dropped(pub PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_bad_file_shows_its_error_and_leaves_the_world_as_it_was() {
    let mut window = edited_shop();
    let before = window.world().state().clone();
    std::fs::write(window.path("bad.ron"), SHOP.replace(r#"item: "iron""#, r#"item: "irno""#)).unwrap();
    window.press_with(Modifiers::COMMAND, Key::O);
    enter_path(&mut window, "bad.ron");
    window.assert_says("did you mean `iron`?");
    window.click("Cancel");
    assert_eq!(window.world().state(), &before);
}

#[test]
fn a_dropped_file_opens_and_the_last_one_is_in_the_recent_list() {
    let mut window = Window::open(SHOP);
    let path = window.path("vault.ron");
    std::fs::write(&path, VAULT).unwrap();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.settle();
    assert_eq!(window.world().colonist_count(), 2);

    window.press_with(Modifiers::COMMAND, Key::O);
    window.click("world.ron");
    assert_eq!(window.world().colonist_count(), 1);
}

#[test]
fn every_bundled_scenario_opens_from_the_menu() {
    let mut window = Window::open(SHOP);
    for bundled in scenario::bundled() {
        let expected = scenario::load(&Origin::Bundled(bundled.name)).unwrap();
        window.click("Scenarios");
        window.harness.get_all_by_label(&expected.name).next_back().unwrap().scroll_to_me();
        window.settle();
        window.click(&expected.name);
        assert_eq!(window.world().defs(), expected.world.defs());
    }
}

#[test]
fn a_save_holds_the_state_and_later_saves_go_to_the_same_file() {
    let mut window = edited_shop();
    window.press_with(Modifiers::COMMAND, Key::S);
    enter_path(&mut window, "shop");
    assert_eq!(read(&window, "shop.save").state(), window.world().state());
    window.step(5);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(read(&window, "shop.save").now(), 35);
    assert_eq!(autosaves(&window), 0);
}

#[test]
fn the_set_up_is_saved_as_a_scenario_but_over_a_file_only_when_told_twice() {
    let mut window = edited_shop();
    std::fs::write(window.path("taken.ron"), "()").unwrap();
    window.press_with(Modifiers::COMMAND, Key::E);
    enter_path(&mut window, "taken.ron");
    assert_eq!(std::fs::read_to_string(window.path("taken.ron")).unwrap(), "()");
    window.click("Replace");
    let exported = read(&window, "taken.ron");
    assert!(has_wall(&exported) && exported.now() == 0);
}

#[test]
fn a_save_that_fails_says_so_and_the_work_stays_unsaved() {
    let mut window = edited_shop();
    window.press_with(Modifiers::COMMAND, Key::R);
    window.click("Save");
    enter_path(&mut window, "world.ron/under-a-file.save");
    window.assert_says("under-a-file.save");
    window.click("Cancel");
    assert!(has_wall(window.world()));
    window.press_with(Modifiers::COMMAND, Key::R);
    window.assert_says("Save before starting again?");
}

#[test]
fn unsaved_work_is_kept_saved_or_discarded_as_the_designer_says() {
    let mut window = edited_shop();
    window.press_with(Modifiers::COMMAND, Key::R);
    window.click("Cancel");
    assert!(has_wall(window.world()));

    window.press(Key::F5);
    window.click("Save");
    enter_path(&mut window, "kept.save");
    assert!(has_wall(&read(&window, "kept.save")) && !has_wall(window.world()));

    window.send(Command::Wall { at: WALL });
    window.press_with(Modifiers::COMMAND, Key::R);
    window.click("Discard changes");
    assert!(!has_wall(window.world()));
    assert_eq!(autosaves(&window), 0);
}

#[test]
fn closing_asks_only_if_there_is_an_edit_to_lose() {
    let closes = |window: &mut Window| {
        window
            .harness
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .events
            .push(ViewportEvent::Close);
        window.harness.step();
        window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
    };
    let mut window = Window::open(SHOP);
    window.step(30);
    window.send(Command::Wall { at: Tile::new(9, 3) });
    assert!(closes(&mut window), "neither time nor a refused command is an edit");

    let mut window = edited_shop();
    assert!(!closes(&mut window));
    window.settle();
    window.assert_says("Save before quitting?");
}

#[test]
fn work_left_by_a_crash_is_offered_but_that_of_an_open_window_is_not() {
    let crashing = edited_shop();
    let (folder, state) = (Rc::clone(&crashing.folder), crashing.world().state().clone());
    assert!(!another_window(&folder).says("Recover"));
    drop(crashing);

    another_window(&folder).click("Ask next time");
    let mut window = another_window(&folder);
    window.click("Recover");
    assert_eq!(window.world().state(), &state);

    drop(window);
    let mut window = another_window(&folder);
    window.click("Discard");
    assert_eq!(autosaves(&window), 0);
}

#[test]
fn typing_replaces_the_suggested_name_and_keeps_its_folder_and_extension() {
    let mut window = Window::open(SHOP);
    window.press_with(Modifiers::COMMAND, Key::S);
    window.type_text("première");
    window.press(Key::Enter);
    assert!(window.path("première.save").is_file());
}

#[test]
fn a_missing_file_is_not_offered_for_mending() {
    let mut window = Window::open(SHOP);
    window.press_with(Modifiers::COMMAND, Key::O);
    window.type_text("missing.ron");
    window.press(Key::Enter);
    window.assert_says("can't read");
    assert!(!window.says("Mend it"));
}
