//! A save continues exactly, or is refused whole; and writing one loses nothing.

use undercroft::scenario::{self, Scenario};

use super::{Folder, SHOP, advanced, assert_says, every_scenario, load};

#[test]
fn a_save_continues_as_the_uncut_run_would() {
    let folder = Folder::with(&[]);
    for (origin, scenario) in every_scenario() {
        let uncut = advanced(scenario, 11);
        scenario::save(&uncut, &folder.path("it.save")).unwrap();
        let resumed = folder.load("it.save").unwrap();
        assert_eq!(
            (&resumed.name, &resumed.about, &resumed.expect),
            (&uncut.name, &uncut.about, &uncut.expect)
        );
        assert_eq!(advanced(resumed, 150).world.hash(), advanced(uncut, 150).world.hash(), "{origin}");
    }
}

fn saved_shop() -> (Folder, String) {
    let folder = Folder::with(&[]);
    scenario::save(&advanced(load(SHOP), 30), &folder.path("shop.save")).unwrap();
    let text = folder.read("shop.save");
    (folder, text)
}

#[test]
fn a_save_that_is_cut_changed_or_newer_is_refused() {
    let (folder, text) = saved_shop();
    let refusal = |text: &str| {
        folder.write("bad.save", text);
        folder.error("bad.save")
    };
    (20..text.len() - 1)
        .step_by(7)
        .for_each(|length| assert_says(refusal(&text[..length]), "this save is damaged"));
    assert_says(refusal(&text.replace("tick:30", "tick:31")), "changed since it was written");
    assert_says(refusal(&text.replace("version: 1", "version: 2, novelty: 1")), "needs a newer Undercroft");

    // With its checksum put right, only the world's own checks stand in the way.
    let body = text.lines().nth(1).unwrap().replace("given:2", "given:1");
    let checksum = xxhash_rust::xxh3::xxh3_64(body.as_bytes());
    let error = refusal(&format!("UndercroftSave(version: 1, checksum: \"{checksum:016x}\")\n{body}"));
    assert!(
        error.message().starts_with("this save is damaged") && !error.message().contains("cut short"),
        "{error}"
    );

    folder.write("windows.save", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(folder.load("windows.save").unwrap().world.now(), 30);
}

#[test]
fn a_file_is_replaced_only_by_its_own_kind_and_never_with_its_comments() {
    type Write = fn(&Scenario, &std::path::Path) -> Result<(), scenario::Error>;
    let ((folder, save), shop) = (saved_shop(), load(SHOP));
    let slashes = SHOP.replace("Tool shop", "a // b /* c */").replace("\"axe\"", "\"axe/2\"");
    let cases: [(Write, &str, Option<&str>); 12] = [
        (scenario::save, "", None),
        (scenario::save, &save, None),
        (scenario::save, &save[..99], None),
        (scenario::save, &format!("{save}// before the fire\n"), Some("notes")),
        (scenario::save, SHOP, Some("is a scenario")),
        (scenario::save, "Dear diary", Some("some other kind of file")),
        (scenario::export, &slashes, None),
        (scenario::export, &save, Some("is a save")),
        (scenario::export, &format!("// Mine.\n{SHOP}"), Some("has comments")),
        (scenario::export, &format!("{SHOP}// Mine."), Some("has comments")),
        (scenario::export, &slashes.replace("(4, 3)", "(4, /* mine */ 3)"), Some("has comments")),
        (scenario::export, "( // Half written", Some("would be lost")),
    ];
    for (write, old, objection) in cases {
        folder.write("it.ron", old);
        let written = write(&shop, &folder.path("it.ron"));
        assert_eq!(
            (written.is_err(), folder.read("it.ron") == old),
            (objection.is_some(), objection.is_some()),
            "{old}"
        );
        if let Some((error, objection)) = written.err().zip(objection) {
            assert_says(&error, objection);
            assert_says(&error, "it-2.ron");
        }
    }
    assert_says(scenario::save(&shop, &folder.path("no/such.save")).unwrap_err(), "no such folder");
    assert_says(scenario::save(&shop, &folder.path("")).unwrap_err(), "not a file");
}

/// The files in `tests/saves` were written by released versions, and must never be made again.
#[test]
fn released_saves_open_whole_and_run_on() {
    let saves = [
        (
            "v1-mill-town.save",
            "tick == 700 and stock(wheat) == 3 and stock(flour) == 3 and stock(bread) == 8 and jobs == 5 \
             and hauls == 64 and walked == 1744 and moved == 500 and time(mill, working) == 528",
            4,
            "satisfied(hunger) > 15 and moved > 500 and cancelled == 0",
        ),
        (
            "v1-everything.save",
            "tick == 3 and stock(ore) == 6 and stock(bar, rack) == 3 and stations(bed) == 2 and jobs == 1",
            4,
            "unlocked == 1 and refused == 1 and colonists == 3",
        ),
        (
            "v1-mining-village.save",
            "tick == 500 and stock(coin) == 36 and stock(food) == 15 and hauls == 29 and moved == 225",
            3,
            "hauls > 29 and cancelled == 0",
        ),
        (
            "v1-powered-factory.save",
            "tick == 300 and stock(power) == 76 and produced(power) == 1500 and moved == 1250",
            2,
            "moved > 1250 and cancelled == 0",
        ),
        (
            "v1-cellar.save",
            "tick == 20 and sites(bench) == 1 and sites(room opening) == 1 and stock(log) == 2 and steps == 0",
            1,
            "won and perk(crowd) == 1 and colonists == 4",
        ),
    ];
    for (name, as_saved, expectations, later) in saves {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(name);
        let saved = scenario::load(&scenario::Origin::File(path)).unwrap();
        assert_eq!(
            (super::measure(&saved.world, as_saved), saved.expect.len()),
            (1.0, expectations),
            "{name}"
        );
        let world = advanced(saved, 300).world;
        assert_eq!((world.check(), super::measure(&world, later)), (Ok(()), 1.0), "{name}");
    }
}
