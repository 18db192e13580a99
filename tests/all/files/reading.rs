//! Files as people save them, and the files that they name.

use undercroft::base::{Terrain, Tile};
use undercroft::scenario::{self, Contents, MAX_FILE, MAX_INCLUDE_DEPTH, Origin, Overrides, Scenario};
use undercroft::world::World;

use super::{Folder, SHOP, assert_says, load};

fn ticks_of(scenario: &Scenario, recipe: &str) -> u64 {
    let recipes = &scenario.world.defs().recipes;
    recipes[recipes.find(recipe).unwrap()].ticks.as_whole().unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = SHOP.replace("Ada", "Zoë").replace("own slots, ", "own slots,\n");
    let (clean, folder) = (load(&text), Folder::with(&[]));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace("    ", "\t")];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        folder.write("shop.ron", bytes);
        let read = folder.load("shop.ron").unwrap();
        assert_eq!((read.world.hash(), &read.about), (clean.world.hash(), &clean.about));
    }
    folder.write("latin.ron", b"(\nname: \"Zo\xeb\")");
    let error = folder.error("latin.ron");
    assert_eq!((error.message(), error.line()), ("this file is not UTF-8 text; save it as UTF-8", Some(2)));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("big.ron")).unwrap().set_len(MAX_FILE as u64 + 1).unwrap();
    assert_says(folder.error("big.ron"), "64 MiB");
}

#[test]
fn includes_add_definitions_and_the_including_file_wins() {
    let folder = Folder::with(&[
        (
            "lib/base.ron",
            r#"(recipes: {"a": (ticks: 1), "b": (ticks: 1), "c": (seconds: 1.1)}, map: Open(9, 9))"#,
        ),
        ("lib/tuned.ron", r#"(include: ["base.ron"], recipes: {"a": (ticks: 2), "b": (ticks: 2)})"#),
        ("lib/other.ron", r#"(include: ["../lib/base.ron"])"#),
        (
            "game.ron",
            r#"(include: ["lib/tuned.ron", "lib\\other.ron"], clock: (ticks_per_second: 50),
                recipes: {"a": (ticks: 3)}, map: Open(2, 2))"#,
        ),
    ]);
    let game = folder.load("game.ron").unwrap();
    assert_eq!(["a", "b", "c"].map(|recipe| ticks_of(&game, recipe)), [3, 2, 55]);
    assert_eq!((game.name.as_str(), game.world.terrain().width()), ("game", 2));

    folder.write(
        "lib/tuned.ron",
        "(\nrecipes: {\"b\": (ticks: 2, inputs: {\"ore\": 1})}, include: [\"base.ron\"])",
    );
    let error = folder.error("game.ron");
    assert!(error.file().unwrap().ends_with("tuned.ron") && error.line() == Some(2), "{error}");
}

#[test]
fn includes_must_exist_and_end() {
    let folder = Folder::with(&[
        ("loop.ron", r#"(include: ["./loop.ron"])"#),
        ("typo.ron", r#"(include: ["lop.ron"])"#),
    ]);
    assert_says(folder.error("loop.ron"), "includes itself");
    assert_says(folder.error("typo.ron"), "loop.ron`?");
    folder.write("0.ron", "()");
    for depth in 1..=MAX_INCLUDE_DEPTH + 1 {
        folder.write(
            &format!("{depth}.ron"),
            format!(r#"(include: ["{0}.ron", "{0}.ron"], map: Open(1, 1))"#, depth - 1),
        );
    }
    assert!(folder.load("16.ron").is_ok());
    assert_says(folder.error("17.ron"), "the limit is 16 deep");
}

#[test]
fn a_file_with_no_map_holds_only_definitions() {
    let folder =
        Folder::with(&[("defs.ron", r#"(items: {"ore": ()})"#), ("lost.ron", "(colonists: [(at: (0, 0))])")]);
    let contents = scenario::read(&Origin::File(folder.path("defs.ron")), &Overrides::default());
    assert!(matches!(contents, Ok(Contents::Definitions(defs, _)) if defs.items.len() == 1));
    assert_says(folder.error("defs.ron"), "holds only definitions");
    assert_says(folder.error("lost.ron"), "`colonists` needs a `map`");
}

#[test]
fn a_map_file_has_rows_or_is_a_moving_ai_map() {
    let folder = Folder::with(&[
        ("rows.txt", "\u{feff}#..\r\n~.# \r\n\r\n"),
        ("maps/bench.map", "type octile\nheight 2\nwidth 3\nmap\n@.G\nWST\n"),
        ("game.ron", r#"(map: File("maps/bench.map"))"#),
    ]);
    for name in ["rows.txt", "maps/bench.map", "game.ron"] {
        assert_eq!(folder.load(name).unwrap().world.terrain().to_rows(), ["#..", "~.#"], "{name}");
    }
    for (map, line, cause) in [
        ("type octile\nheight 3\nwidth 1\nmap\n.\n.\n", 2, "the rows make it 2"),
        ("type octile\nheight 1\nwidth 1\nmap\n#\n", 5, "not a tile of a Moving AI map"),
        ("type octile\n..\n", 1, "must end with the line `map`"),
        ("\n...\n..\n", 3, "this row has 2 tiles"),
    ] {
        folder.write("maps/bench.map", map);
        let error = folder.error("game.ron");
        assert!(error.file().unwrap().ends_with("bench.map") && error.line() == Some(line), "{error}");
        assert_says(error, cause);
    }
}

fn generated(map_seed: &str, rest: &str) -> World {
    let kinds = r#"room_kinds: {"farm": (), "mine": ()}"#;
    load(&format!(r#"({kinds}, map: Generated(kind: "offgrid", size: (60, 30), {map_seed}), {rest})"#)).world
}

#[test]
fn generated_rooms_start_locked_unless_they_are_listed() {
    let plain = generated("", "");
    let (locked, rooms) = (&plain.state().locked, &plain.state().rooms);
    assert!(locked.len() == rooms.values().count() - 1 && locked.iter().all(|&id| rooms[id].kind.is_some()));
    assert_eq!(plain.rooms_on_offer()[0], locked[0]);

    let [first, second]: [Tile; 2] = [0, 1].map(|place| plain.nav().first_tile(locked[place]));
    let listed =
        generated("", &format!(r#"rooms: [(at: {second}, name: "vault", locked: true), (at: {first})]"#));
    assert_eq!(listed.state().locked, locked[1..]);
    assert_eq!(listed.room_named("vault"), Some(locked[1]));
    assert_eq!(listed.state().rooms[locked[0]].kind, rooms[locked[0]].kind);
    assert!(listed.terrain().iter().any(|(_, &tile)| tile == Terrain::Water));
}

#[test]
fn a_map_follows_the_scenarios_seed_unless_it_has_its_own() {
    assert_ne!(generated("", "seed: 2").terrain(), generated("", "").terrain());
    assert_eq!(generated("seed: 2", "seed: 3").terrain(), generated("", "seed: 2").terrain());
}

#[test]
fn a_name_is_a_file_or_else_a_bundled_scenario() {
    assert_eq!(Origin::resolve("colony"), Ok(Origin::Bundled(scenario::bundled()[0].name)));
    assert_says(Origin::resolve("colny").unwrap_err(), "did you mean `colony`?");
    assert!(scenario::bundled().iter().all(|it| !it.title.is_empty() && !it.about.is_empty()));
    let folder = Folder::with(&[("colony", SHOP), ("shop.ron", SHOP)]);
    assert_says(folder.run("run colony --ticks 0").out, "Tool shop");
    assert_says(folder.run("run shop --ticks 0").err, "did you mean `shop.ron`?");
}
