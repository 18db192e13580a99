//! Editing a designer's file.

use std::fs;

use undercroft::base::Tile;
use undercroft::scenario::format::{File, Item, Map};
use undercroft::scenario::{self, Draft, Origin, SaveError, Section};

use super::Folder;

const MINE: &str = r#"// A mine.
(
    name: "Mine",
    items: {"ore": ()},
    recipes: {
        // Slow, on purpose.
        "dig": (ticks: 5,   outputs: {"ore": 1}), // per pick
        "sell": (ticks: 9, inputs: {"ore": 1}), // at market
    },
    stations: {"ore": (recipes: ["dig"])},

    map: Open(4, 2),
    placed: [(at: (0, 0), kind: "ore")],
    expect: [By(9, "produced(ore) + cycles( ore ) > max(1, stock(ore, ore))")],
)
"#;

fn edited(change: impl FnOnce(&mut File)) -> String {
    let mut draft = Draft::from_text(MINE).unwrap();
    draft.edit("Edit", change);
    draft.text().into()
}

fn opened(folder: &Folder, name: &str) -> Draft {
    Draft::open(&Origin::File(folder.0.path().join(name))).unwrap()
}

#[test]
fn only_what_was_edited_changes() {
    let check = |text: String, old: &str, new: &str| assert_eq!(text, MINE.replacen(old, new, 1));
    check(edited(|file| file.name = Some("Pit".into())), r#""Mine""#, r#""Pit""#);
    check(edited(|file| file.name = None), "    name: \"Mine\",\n", "");
    check(edited(|file| file.seed = Some(7)), "    items", "    seed: 7,\n    items");
    check(
        edited(|file| file.recipes["dig"].label = Some("Dig".into())),
        "(ticks: 5",
        "(label: \"Dig\", ticks: 5",
    );
    check(edited(|file| file.recipes["dig"].outputs.clear()), r#",   outputs: {"ore": 1}"#, "");
    check(
        edited(|file| _ = file.recipes.shift_remove("dig")),
        "        \"dig\": (ticks: 5,   outputs: {\"ore\": 1}), // per pick\n",
        "",
    );
    check(
        edited(|file| _ = file.items.insert("gem".into(), Item::default())),
        r#"{"ore": ()}"#,
        "{\n        \"ore\": (),\n        \"gem\": (),\n    }",
    );
    check(
        edited(|file| file.map = Some(Map::Drawn(vec!["..#".into(), "~.#".into()]))),
        "Open(4, 2)",
        "Drawn([\n        \"..#\",\n        \"~.#\",\n    ])",
    );
}

#[test]
fn a_rename_is_followed_only_where_the_name_means_that_kind_of_thing() {
    let renamed = |section| {
        let mut draft = Draft::from_text(MINE).unwrap();
        draft.rename(section, "ore", "gold ore", &draft.preview().inherited).unwrap();
        draft.build().unwrap();
        draft.text().replace("gold ore", "X")
    };
    let expected = MINE.replace(r#""ore": ()"#, r#""X": ()"#).replace(r#""ore": 1"#, r#""X": 1"#);
    assert_eq!(renamed(Section::Items), expected.replace("d(ore)", "d(X)").replace("(ore,", "(X,"));
    let expected = MINE.replace(r#""ore": (r"#, r#""X": (r"#).replace(r#": "ore""#, r#": "X""#);
    assert_eq!(renamed(Section::Stations), expected.replace("( ore )", "( X )").replace(" ore))", " X))"));
}

#[test]
fn every_definition_of_every_scenario_can_be_renamed() {
    for bundled in scenario::bundled() {
        let mut draft = Draft::open(&Origin::Bundled(bundled.name)).unwrap();
        let inherited = draft.preview().inherited;
        for section in Section::ALL {
            let names: Vec<String> = section.names(draft.file()).into_iter().cloned().collect();
            for name in names.iter().filter(|name| inherited.home(section, name).is_none()) {
                draft.rename(section, name, &format!("new {name}"), &inherited).unwrap();
            }
        }
        draft.build().unwrap();
    }
}

#[test]
fn entries_at_fault_are_named_and_the_rest_is_built() {
    let mut draft = Draft::from_text(
        r#"(stations: {"box": ()}, map: Drawn(["..#."]), expect: [At(1, "tick > oops")], placed: [
            (kind: "bux", at: (0, 0)), (kind: "box", at: (1, 0)), (kind: "box", at: (2, 0)), (kind: "bix", at: (3, 0)),
        ])"#,
    )
    .unwrap();
    let preview = draft.preview();
    let mut places: Vec<_> = preview.faults.iter().map(|fault| fault.path[..2].join(" ")).collect();
    places.sort();
    assert_eq!(places, ["expect 0", "placed 0", "placed 2", "placed 3"]);
    assert!(preview.faults.iter().any(|fault| fault.part == Some(7..11)));
    assert!(preview.scenario.unwrap().world.station_at(Tile::new(1, 0)).is_some());
    assert_eq!(preview.error.unwrap().line(), Some(2));
    draft.edit("Mend", |file| (file.placed, file.expect) = Default::default());
    assert!(draft.preview().faults.is_empty());
}

#[test]
fn saving_never_overwrites_a_change_on_disk_unasked() {
    let folder = Folder::with(&[("mine.ron", MINE)]);
    let (mut draft, path) = (opened(&folder, "mine.ron"), folder.0.path().join("mine.ron"));
    draft.edit("Seed", |file| file.seed = Some(2));
    draft.save().unwrap();
    assert!(!draft.is_edited() && fs::read_to_string(&path).unwrap().contains("seed: 2"));

    let theirs = MINE.replace("A mine", "Their mine");
    folder.write("mine.ron", &theirs);
    draft.edit("Seed", |file| file.seed = Some(3));
    let stash = folder.0.path().join("stash");
    draft.stash(&stash).unwrap();
    for mut draft in [draft.clone(), Draft::unstash(&stash).unwrap()] {
        assert!(matches!(draft.save(), Err(SaveError::ChangedOnDisk(_))) && draft.is_edited());
        assert!(matches!(draft.save_as(&path), Err(SaveError::ChangedOnDisk(_))));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    draft.revert().unwrap();
    assert_eq!(draft.text(), theirs);
    assert!(draft.undo() && draft.text().contains("seed: 3"));
}

#[test]
fn utf_16_is_saved_as_it_was_read() {
    let utf_16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::with(&[]);
    let path = folder.0.path().join("mine.ron");
    fs::write(&path, utf_16(MINE)).unwrap();
    let mut draft = opened(&folder, "mine.ron");
    draft.edit("Name", |file| file.name = Some("Carrière".into()));
    draft.save().unwrap();
    assert_eq!(fs::read(&path).unwrap(), utf_16(&MINE.replace("Mine", "Carrière")));
}

#[test]
fn includes_are_found_from_another_folder_and_follow_a_rename() {
    let folder = Folder::with(&[
        ("base.ron", r#"(recipes: {"dig": (ticks: 5, outputs: {"ore": 1}), "wait": (ticks: 1)})"#),
        ("mine.ron", r#"(include: ["base.ron"], items: {"ore": ()}, map: Open(2, 2))"#),
    ]);
    let mut draft = opened(&folder, "mine.ron");
    let inherited = draft.preview().inherited;
    assert!(draft.rename(Section::Recipes, "dig", "mine", &inherited).unwrap_err().contains("base.ron"));
    draft.rename(Section::Items, "ore", "gem", &inherited).unwrap();
    assert_eq!(Section::Recipes.names(draft.file()), ["dig"]);

    let elsewhere = folder.0.path().join("deep/mine.ron");
    fs::create_dir(elsewhere.parent().unwrap()).unwrap();
    draft.save_as(&elsewhere).unwrap();
    assert_eq!(draft.file().include, ["../base.ron"]);
    assert_eq!(scenario::load(&Origin::File(elsewhere)).unwrap().world.defs().recipes.len(), 2);
}

#[test]
fn a_field_written_as_none_stays_until_it_is_set() {
    let mut draft = Draft::from_text(r#"(name: None, about: None, seed: 1)"#).unwrap();
    draft.edit("Edit", |file| (file.about, file.seed) = (Some("Deep".into()), None));
    assert_eq!(draft.text(), r#"(name: None, about: "Deep")"#);
}

#[test]
fn a_table_of_any_kind_is_edited_through_a_file_that_includes_it() {
    let folder =
        Folder::with(&[("a.tsv", "recipe\tstation\tticks\tinputs\toutputs\ndig\tpit\t5\t\t1 ore\n")]);
    let origin = Origin::File(folder.path("a.tsv"));
    let draft = Draft::behind(&scenario::open(&origin).unwrap(), Some(&origin)).unwrap();
    assert_eq!(draft.file().include, ["a.tsv"]);
}
