//! The files of `scenarios/`, built into the program so that it needs nothing beside it.

use std::sync::LazyLock;

use super::format::File;
use super::source::Source;
use crate::analysis::Unknown;

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../scenarios/", $path))),)*]
    };
}

/// In the order that the window lists them. The first is the default.
#[rustfmt::skip]
const SCENARIOS: &[(&str, &str)] = embed![
    "colony.ron",
    "empty.ron",
    "minimal.ron",
    "airlock.ron",
    "rocket-drill.ron",
    "circuits.ron",
    "mill-town.ron",
    "mining-village.ron",
    "powered-factory.ron",
    "caverns.ron",
    "freighter.ron",
    "broken-bakery.ron",
    "broken-smelter.ron",
    "broken-smithy.ron",
    "undercroft-easy.ron",
    "undercroft.ron",
    "undercroft-hard.ron",
    "asteroid.ron",
    "adrift.ron",
];

/// What they include, and the maps that they name, by the paths that they use.
#[rustfmt::skip]
const PARTS: &[(&str, &str)] = embed![
    "parts/undercroft-parts.ron",
];

/// A scenario that comes with the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundled {
    /// What the command line and [`Origin::Bundled`](super::Origin::Bundled) call it.
    pub name: &'static str,
    pub title: String,
    pub about: String,
    /// Whether it has a goal.
    pub is_game: bool,
}

/// The first is the default.
pub fn bundled() -> &'static [Bundled] {
    static ALL: LazyLock<Vec<Bundled>> = LazyLock::new(|| {
        let describe = |&(path, text)| {
            let file = parse(path, text);
            Bundled {
                is_game: has_goal(&file),
                name: stem(path),
                title: file.name.unwrap_or_default(),
                about: file.about.unwrap_or_default(),
            }
        };
        SCENARIOS.iter().map(describe).collect()
    });
    &ALL
}

fn parse(path: &str, text: &str) -> File {
    Source::new(path, text).and_then(|it| it.parse()).expect("the tests load each one")
}

fn has_goal(file: &File) -> bool {
    file.goal.win.is_some() || file.goal.lose.is_some() || !file.goal.steps.is_empty()
}

/// Those of [`bundled`], without reading any.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    SCENARIOS.iter().map(|(path, _)| stem(path))
}

/// The name and text of the file with this name or path.
pub(super) fn find(wanted: &str) -> Result<(&'static str, &'static str), Unknown> {
    let mut files = SCENARIOS.iter().chain(PARTS).map(|&(path, text)| (stem(path), text));
    let found = files.find(|&(name, _)| name == stem(wanted));
    found.ok_or_else(|| Unknown::new("bundled scenario", wanted, names()))
}

fn stem(path: &str) -> &str {
    path.strip_suffix(".ron").unwrap_or(path)
}
