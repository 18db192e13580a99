//! What the crate's root offers. `docs/library.md` has more, as doctests.

#[path = "../../examples/workshop.rs"]
#[expect(dead_code, reason = "its `main` only chooses where to print")]
mod workshop;

use undercroft::{Command, Scenario, Tile};

#[test]
fn the_example_prints_what_the_manual_shows() {
    let mut printed = Vec::new();
    workshop::run(&mut printed).unwrap();
    let shown = format!("```text\n{}```", String::from_utf8(printed).unwrap());
    assert!(include_str!("../../docs/library.md").replace('\r', "").contains(&shown), "{shown}");
}

#[test]
fn a_command_is_read_as_a_script_writes_it_or_not_at_all() {
    let world = Scenario::open("minimal").unwrap().world;
    assert_eq!(Command::parse("Dig(at: (1, 2))", &world).unwrap(), Command::Dig { at: Tile::new(1, 2) });
    for (text, cause) in [
        (r#"Place(kind: "bnech", at: (1, 1))"#, "did you mean `bench`?"),
        (r#"Place(kind: "bench", at: (1, 1), on: false)"#, "only a file can"),
        (r#"Spawn(at: (1, 1), room: "start")"#, "only a file can"),
        ("Dgi(at: (1, 2))", "did you mean `Dig`?"),
    ] {
        let error = Command::parse(text, &world).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_world_is_written_as_its_snapshot_is() {
    for name in ["colony", "circuits", "undercroft"] {
        let mut world = Scenario::open(name).unwrap().world;
        (0..50).for_each(|_| world.step());
        assert_eq!(ron::to_string(&world).unwrap(), ron::to_string(&world.snapshot()).unwrap(), "{name}");
    }
}
