//! The whole app at 1280×720, with its real threads. Each input waits for them, so tests are repeatable.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Key, Modifiers, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;
use undercroft::gui::App;
use undercroft::gui::selection::Thing;
use undercroft::scenario::{self, Origin};
use undercroft::world::{Command, World};

/// Ada makes two axes from items in the far corners, and then the bench is starved.
pub const SHOP: &str = r#"(
    name: "Tool shop",
    about: "Two of each input make two axes.",
    items: {"iron": (), "wood": (), "axe": (), "nail": ()},
    needs: {"hunger": (hours: [12])},
    recipes: {
        "forge": (ticks: 60, inputs: {"iron": 1, "wood": 1}, outputs: {"axe": 1}),
        "draw": (ticks: 9, inputs: {"axe": 5}, outputs: {"nail": 1}),
    },
    stations: {"bench": (recipes: ["forge", "draw"], stand: (0, 1), priority: 2)},
    map: Open(20, 9),
    placed: [(kind: "bench", at: (9, 3), recipe: "forge")],
    stock: [(item: "iron", count: 2, at: (0, 0)), (item: "wood", count: 2, at: (19, 8))],
    colonists: [(at: (5, 5), name: "Ada", groups: ["smiths"])],
)"#;

/// A hall, a locked room on offer, and another behind it.
pub const VAULT: &str = r#"(
    items: {"gold": ()},
    room_kinds: {"treasury": (), "crypt": ()},
    map: Drawn(["...#...#...", "...+...+...", "...#...#..."]),
    rooms: [
        (at: (0, 0), name: "Hall"),
        (at: (4, 0), kind: "treasury", name: "Hoard", locked: true),
        (at: (8, 0), kind: "crypt", locked: true),
    ],
    stock: [(item: "gold", count: 3, at: (5, 1))],
    colonists: [(at: (0, 0), name: "Ada", groups: ["guards"]), (at: (0, 1))],
)"#;

pub struct Window {
    pub harness: Harness<'static, App>,
    pub folder: Rc<TempDir>,
}

pub fn thing(id: &str) -> Thing {
    id.parse().expect("an id")
}

impl Window {
    /// Opens this text as the file `world.ron`, paused.
    pub fn open(text: &str) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        let path = folder.path().join("world.ron");
        std::fs::write(&path, text).unwrap();
        Self::start(Origin::File(path), folder)
    }

    /// Windows that share a `folder` share their autosaves.
    pub fn start(origin: Origin, folder: Rc<TempDir>) -> Self {
        let (scenario, autosaves) = (scenario::load(&origin).unwrap(), folder.path().join("autosaves"));
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
        let mut window = Self {
            harness: builder.build_eframe(|setup| App::new(setup, scenario, origin, autosaves)),
            folder,
        };
        window.settle();
        window
    }

    /// Runs frames until input has been read, acted on by the other threads, and drawn.
    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.harness.step();
            self.app().settle();
        }
        self.harness.try_run().ok();
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    pub fn world(&self) -> &World {
        self.harness.state().world()
    }

    pub fn selected(&self) -> Option<Thing> {
        self.harness.state().selected()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn select(&mut self, thing: Thing) {
        self.app().select(Some(thing));
        self.settle();
    }

    pub fn send(&mut self, command: Command) {
        self.app().send(command);
        self.settle();
    }

    pub fn step(&mut self, ticks: u64) {
        self.app().step(ticks);
        self.settle();
    }

    /// Clicks the control or link with this name. Of several, it takes the last drawn, which is on top.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let control =
            self.harness.query_all_by_label(name).rfind(|node| node.accesskit_node().role() != Role::Label);
        control.unwrap_or_else(|| panic!("no `{name}` among {:#?}", self.texts())).click();
        self.settle();
    }

    /// Opens a tab below the map, in whichever group it is.
    #[track_caller]
    pub fn open_tab(&mut self, name: &str) {
        for group in ["Tables", "Debug"] {
            if self.harness.query_all_by_role_and_label(Role::Button, name).next().is_none() {
                self.click(group);
            }
        }
        self.click(name);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what is in the text field with this name.
    pub fn type_in(&mut self, name: &str, text: &str) {
        let is_field = |role| matches!(role, Role::TextInput | Role::MultilineTextInput);
        let field = self.harness.query_all_by_label(name).find(|node| is_field(node.accesskit_node().role()));
        field.unwrap_or_else(|| panic!("no field `{name}` among {:#?}", self.texts())).focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    /// Into whatever has the keys.
    pub fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.into()));
        self.settle();
    }

    /// All that a screen reader could say, in the order drawn.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes
            .filter(|node| node.role() != Role::TextRun)
            .filter_map(|node| node.label().or_else(|| node.value()))
            .collect()
    }

    pub fn says(&self, text: &str) -> bool {
        self.texts().concat().contains(text)
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) {
        assert!(self.says(text), "no `{text}` among {:#?}", self.texts());
    }
}
