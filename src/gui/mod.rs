//! The window: a face over the library that holds no rules. `docs/window.md` is its manual.
//!
//! The world runs on a thread of its own, and panels read a copy through a `View`. They change
//! it only by queueing commands.

mod actions;
mod app;
mod census;
mod design;
mod document;
mod drafting;
mod economy;
mod editors;
mod facts;
mod files;
mod forms;
pub mod frame;
mod help;
mod icon;
mod inspector;
mod layout;
pub mod looks;
pub mod map;
mod mapping;
mod measure;
mod menus;
mod perform;
mod picker;
mod plain;
mod play;
mod reloader;
pub mod selection;
mod settings;
mod simulation;
mod story;
mod sweep;
mod tables;
mod task;
pub mod theme;
mod toasts;
mod transport;
mod travel;
pub mod view;
mod why;
mod widgets;
mod workspace;

pub use app::App;
pub use workspace::Workspace;

use crate::scenario::{self, Origin};

const APP_ID: &str = "undercroft";
const SMALLEST_WINDOW: egui::Vec2 = egui::vec2(1200.0, 600.0);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Scenario(#[from] scenario::Error),
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("the window could not be opened: {0}")]
    Window(String),
}

/// Returns when the window is closed. With no `origin` it opens the first bundled scenario, and offers
/// to continue any game in progress.
pub fn open(origin: Option<Origin>) -> Result<(), Error> {
    let has_choice = origin.is_none();
    let origin = origin.unwrap_or_else(|| Origin::Bundled(scenario::bundled()[0].name));
    let scenario = scenario::open(&origin)?;
    let autosaves =
        eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID)).join("autosaves");
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon::draw())
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size(SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Undercroft",
        options,
        Box::new(|setup| {
            // Any fixed size would put the timeline below the edge of some screen. Later starts keep the last.
            if setup.storage.and_then(|storage| storage.get_string(eframe::APP_KEY)).is_none() {
                setup.egui_ctx.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
            }
            let mut app = App::new(setup, scenario, origin, autosaves);
            if has_choice {
                app.offer_to_continue();
            }
            Ok(Box::new(app))
        }),
    )
    .map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay,
        error => Error::Window(error.to_string()),
    })
}
