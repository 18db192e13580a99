//! Reading and writing large files.
//!
//! `-- town script` runs only those rows.

mod growth;
#[path = "ticks/worlds.rs"]
#[expect(dead_code, reason = "it has worlds for every benchmark")]
mod worlds;

use undercroft::history::{History, Progress};
use undercroft::scenario::{self, Origin};
use undercroft::{Command, Scenario, Tile};

use self::growth::{least, lines};
use self::worlds::{Town, factory, town};

/// Each has a name and a zone, and a route to the next.
fn rooms(count: usize) -> String {
    let across = count.isqrt() + 1;
    let glyph = |x: usize, y: usize| match (x % 4, y % 4) {
        (0, 2) | (2, 0) => '+',
        (0, _) | (_, 0) => '#',
        _ => '.',
    };
    let rows =
        lines(4 * across, |y| format!("{:?}", String::from_iter((0..4 * across).map(|x| glyph(x, y)))));
    let at = |room: usize| format!("({}, {})", room % across * 4 + 1, room / across * 4 + 1);
    let rooms = lines(count, |n| format!(r#"(at: {}, name: "room {n}")"#, at(n)));
    let zones = lines(count, |n| format!(r#"(from: {0}, to: {0}, name: "zone {n}")"#, at(n)));
    let routes = lines(count - 1, |n| format!(r#"(from: "room {n}", to: "room {}")"#, n + 1));
    format!("(map: Drawn([{rows}]), rooms: [{rooms}], zones: [{zones}], routes: [{routes}])")
}

/// Stations and colonists come and go, by id and by name.
fn script(commands: usize) -> String {
    let script = lines(commands, |index| {
        let n = index / 5 + 1;
        let command = match index % 5 {
            0 => r#"Place(kind: "post", at: (1, 1))"#.into(),
            1 => format!(r#"Switch(station: "S{n}", on: false)"#),
            2 => format!(r#"Spawn(at: (0, 0), name: "guest {n}")"#),
            3 => format!(r#"Dismiss(colonist: "guest {n}")"#),
            _ => "Remove(at: (1, 1))".into(),
        };
        format!("({n}, {command})")
    });
    format!(r#"(stations: {{"post": ()}}, map: Open(9, 9), script: [{script}])"#)
}

fn times(text: &str) -> [f64; 6] {
    let folder = tempfile::tempdir().expect("there is a folder for scratch files");
    let [source, save, export, table, back] =
        ["in.ron", "out.save", "out.ron", "out.csv", "back.ron"].map(|name| folder.path().join(name));
    std::fs::write(&source, text).expect("the folder takes files");
    let open = |path| Scenario::open(path).expect("it is sound");
    let convert = |from: &std::path::Path, to| scenario::convert(&Origin::File(from.into()), to, true);
    let scenario = open(&source);

    // A reload gives the commands so far to the new file, and runs it to the same tick.
    let mut history = History::new(scenario.world.clone());
    for _ in 0..10 {
        history.step();
        history.apply(Command::Dig { at: Tile::default() }).ok();
    }
    [
        least(|| open(&source)),
        least(|| scenario.save(&save).expect("it replaces a save")),
        least(|| open(&save)),
        least(|| scenario.export(&export).expect("it replaces a scenario")),
        least(|| convert(&source, &table).and_then(|_| convert(&table, &back)).expect("a table holds it")),
        least(|| history.reloaded(open(&source).world, &Progress::default()).is_ok()),
    ]
}

fn main() {
    growth::heading(&["load", "save", "resume", "export", "convert", "reload"]);
    growth::compare("town", 1000, |colonists| times(&town(Town::Plain, colonists)));
    growth::compare("factory", 100, |cells| times(&factory(cells, true)));
    growth::compare("recipes", 1000, |count| times(&growth::recipes(count)));
    growth::compare("script", 10_000, |commands| times(&script(commands)));
    growth::compare("rooms", 1000, |count| times(&rooms(count)));
    growth::compare("keys", 100, |colonists| times(&town(Town::Keys, colonists)));
}
