//! What one edit of a large scenario costs.
//!
//! Only `edit` and `rename` run on the window's thread.

mod growth;
#[path = "ticks/worlds.rs"]
#[expect(dead_code, reason = "it has worlds for every benchmark")]
mod worlds;

use undercroft::scenario::{Draft, Section};

use self::growth::least;
use self::worlds::{Town, town};

fn times(text: &str) -> [f64; 5] {
    let opened = Draft::from_text(text).expect("it is well formed");
    let edited = || {
        let mut draft = opened.clone();
        draft.edit("Time", |file| file.recipes[0].ticks = Some(3.into()));
        draft
    };
    let (draft, item) = (edited(), opened.file().items.keys().next().expect("it has items"));
    // The first text also finds the outline of what was read, which later ones reuse.
    draft.text();
    [
        least(|| Draft::from_text(text)),
        least(edited),
        least(|| edited().text().len()),
        least(|| draft.build().expect("it is sound")),
        least(|| {
            opened.clone().rename(Section::Items, item, "new", &Default::default()).expect("it is free")
        }),
    ]
}

fn main() {
    growth::heading(&["open", "edit", "text", "build", "rename"]);
    growth::compare("town", 1000, |colonists| times(&town(Town::Plain, colonists)));
    growth::compare("recipes", 1000, |count| times(&growth::recipes(count)));
}
