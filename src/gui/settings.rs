//! What the window remembers between runs. Sizes of panels and the theme are in egui's own memory.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Workspace;
use super::tables::Tab;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub workspace: Workspace,
    pub shows_inspector: bool,
    pub shows_tables: bool,
    pub tab: Tab,
    pub design_tab: super::design::Tab,
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            workspace: Workspace::default(),
            shows_inspector: true,
            shows_tables: true,
            tab: Tab::default(),
            design_tab: Default::default(),
            recent: Vec::new(),
        }
    }
}
