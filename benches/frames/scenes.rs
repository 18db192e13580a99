//! What is done in the window. Each scene starts from the whole map in the Debug workspace, running flat out.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use undercroft::gui::selection::Thing;
use undercroft::world::World;

use crate::window::Window;

/// How long each view is watched for.
const FRAMES: u16 = 16;
/// Points to a tile: the least at which each level of detail is drawn, which is the dearest, and a close view.
const ZOOMS: [f32; 5] = [2.0, 4.1, 10.5, 17.1, 40.0];
const OVERLAYS: [&str; 7] =
    ["Regions", "Rooms", "Move masks", "Walking cost", "Priorities", "Foot traffic", "Reach"];
/// Each with a column to sort by.
const TABLES: [(&str, &str); 11] = [
    ("Jobs", "Item"),
    ("Waiting", "Reason"),
    ("Colonists", "Status"),
    ("Priorities", "Haul"),
    ("Stations", "Progress"),
    ("Items", "Where"),
    ("Stock", "Stock"),
    ("Rooms", "Items on the floor"),
    ("Zones", "Full"),
    ("Routes", "Items"),
    ("Belts", "Of capacity"),
];
const PAGES: [&str; 7] = ["Problems", "States", "Gantt", "Events", "Branches", "Breakpoints", "Watches"];
const DESIGN: [&str; 8] = ["Chain", "Rates", "Check", "Actual", "Plots", "Policies", "Sweep", "Definitions"];

type Pick = fn(&World) -> Option<Thing>;
const SELECTIONS: [(&str, Pick); 6] = [
    ("colonist", |world| Some(world.state().colonists.iter().last()?.0.into())),
    ("station", |world| Some(world.state().stations.iter().max_by_key(|it| it.1.asks.len())?.0.into())),
    ("job", |world| Some(world.state().jobs.iter().next()?.0.into())),
    ("item", |world| Some(world.items().next()?.0.id.into())),
    ("room", |world| {
        world.nav().rooms().into_iter().max_by_key(|&it| world.nav().room_size(it)).map(Thing::from)
    }),
    ("belt", |world| Some(world.belts().rows().iter().next()?.0.into())),
];

pub struct Scene {
    pub name: String,
    /// Whether it is played in every world, and not only in the first.
    pub is_usual: bool,
    pub play: Box<dyn Fn(&mut Window)>,
}

/// `save` is a file that may be written.
pub fn all(save: PathBuf) -> Vec<Scene> {
    let mut scenes = Scenes(Vec::new());
    scenes.maps();
    scenes.tables();
    scenes.selections();
    for page in DESIGN {
        scenes.add(format!("Design: {page}"), page == "Chain", move |window| {
            window.press(Key::F3);
            window.click(page);
            window.watch(FRAMES);
        });
    }
    scenes.add("Map: Generate".into(), false, |window| {
        window.press(Key::F4);
        window.click("Generate");
        window.watch(FRAMES);
        window.click("Edit");
    });
    scenes.travels(save);
    scenes.0
}

/// Goes back to how every scene starts.
pub fn reset(window: &mut Window) {
    for key in [Key::Escape, Key::F2, Key::Home, Key::Num4] {
        window.press(key);
    }
    window.app.select(None);
}

struct Scenes(Vec<Scene>);

impl Scenes {
    fn add(&mut self, name: String, is_usual: bool, play: impl Fn(&mut Window) + 'static) {
        self.0.push(Scene { name, is_usual, play: Box::new(play) });
    }

    fn maps(&mut self) {
        for (workspace, key) in [("Debug", Key::F2), ("Play", Key::F1), ("Map", Key::F4)] {
            for zoom in [None].into_iter().chain(ZOOMS.map(Some)) {
                let is_usual =
                    matches!((workspace, zoom), ("Debug", None | Some(4.0..20.0)) | ("Play", Some(10.5)));
                self.add(format!("{workspace}: {}", zoom_name(zoom)), is_usual, move |window| {
                    window.press(key);
                    window.press(Key::Home);
                    window.watch_until(|app| app.map().point_of((0, 0).into()).is_some());
                    look_about(window, zoom);
                });
            }
        }
        for overlay in OVERLAYS {
            for zoom in [None, Some(12.1)] {
                self.add(format!("Overlay: {overlay}, {}", zoom_name(zoom)), false, move |window| {
                    window.app.select(SELECTIONS[0].1(window.app.world()).filter(|_| overlay == "Reach"));
                    choose_overlay(window, overlay);
                    look_about(window, zoom);
                    choose_overlay(window, "No overlay");
                });
            }
        }
    }

    fn tables(&mut self) {
        for (table, column) in TABLES {
            self.add(format!("Table: {table}"), false, move |window| on_tab(window, table, watch));
            let is_usual = matches!(table, "Waiting" | "Items");
            self.add(format!("Table: {table}, sorted and filtered"), is_usual, move |window| {
                on_tab(window, table, |window| {
                    let heading = format!("Sort by {column}");
                    window.click(&heading);
                    window.watch(FRAMES / 2);
                    filtered(window, "1");
                    (0..2).for_each(|_| window.click(&heading));
                });
            });
        }
        for page in PAGES {
            self.add(format!("Page: {page}"), false, move |window| on_tab(window, page, watch));
        }
        for page in ["Gantt", "Events"] {
            self.add(format!("Page: {page}, filtered"), false, move |window| {
                on_tab(window, page, |window| filtered(window, "777"));
            });
        }
    }

    fn selections(&mut self) {
        for (noun, pick) in SELECTIONS {
            self.add(
                format!("Inspector: {noun}"),
                matches!(noun, "colonist" | "station" | "room"),
                move |window| {
                    if let Some(thing) = pick(window.app.world()) {
                        window.app.select(Some(thing));
                        watch(window);
                    } else {
                        window.costs.clear();
                    }
                },
            );
        }
    }

    fn travels(&mut self, save: PathBuf) {
        self.add("Run: seek".into(), false, |window| {
            let tick = window.app.world().now() / 2;
            window.app.seek(tick);
            window.watch_until(|app| app.world().now() == tick);
            watch(window);
        });
        self.add("Run: save and open".into(), false, move |window| {
            let choose = |window: &mut Window, modifiers, key| {
                window.press_with(modifiers, key);
                window.watch(2);
                window.retype(&save.to_string_lossy());
                window.press(Key::Enter);
            };
            choose(window, Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
            window.watch_until(|_| save.exists());
            watch(window);
            let defs = Arc::clone(window.app.world().defs());
            choose(window, Modifiers::COMMAND, Key::O);
            window.watch_until(|app| !Arc::ptr_eq(app.world().defs(), &defs));
            watch(window);
            _ = std::fs::remove_file(&save);
        });
    }
}

fn zoom_name(zoom: Option<f32>) -> String {
    zoom.map_or("whole map".into(), |zoom| format!("zoom {zoom:.0}"))
}

fn watch(window: &mut Window) {
    window.watch(FRAMES);
}

fn look_about(window: &mut Window, zoom: Option<f32>) {
    zoom.into_iter().for_each(|zoom| window.zoom(zoom));
    window.pan(FRAMES);
}

fn choose_overlay(window: &mut Window, overlay: &str) {
    window.click("Overlays");
    window.click(overlay);
}

/// Goes back to the first tab afterwards.
fn on_tab(window: &mut Window, tab: &str, act: impl FnOnce(&mut Window)) {
    let open = |window: &mut Window, tab| {
        window.click(if PAGES.contains(&tab) { "Debug" } else { "Tables" });
        window.click(tab);
    };
    open(window, tab);
    act(window);
    let costs = std::mem::take(&mut window.costs);
    open(window, "Jobs");
    window.costs = costs;
}

fn filtered(window: &mut Window, words: &str) {
    window.press(Key::Slash);
    window.draw(vec![Event::Text(words.into())]);
    watch(window);
    window.retype("");
    window.press(Key::Enter);
}
