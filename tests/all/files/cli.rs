//! The program itself: what it prints, where, and its exit status.

use std::io::Write;

use serde_json::{Value, json};

use super::{Folder, Ran, SHOP, assert_says};

fn shop() -> Folder {
    Folder::with(&[("shop.ron", SHOP)])
}

fn json(ran: Ran) -> Value {
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn run_reports_measures_as_json() {
    let measures = "--measure produced(axe) --measure '-tick / 800' --measure 0/0 --measure hauls==4";
    let report = json(shop().run(&format!("run shop.ron --ticks 600 --check --json {measures}")));
    let measures = json!({ "produced(axe)": 2, "-tick / 800": -0.75, "0/0": null, "hauls==4": 1 });
    assert_eq!(report, json!({ "tick": 600, "hash": report["hash"], "measures": measures }));
}

#[test]
fn run_takes_more_steps_from_a_save() {
    let folder = shop();
    let hash = |line: &str| json(folder.run(&format!("run {line} --json")))["hash"].clone();
    let halfway = hash("shop.ron --ticks 40 --save half");
    assert_eq!(hash("half --ticks 60 --save half"), hash("shop.ron --ticks 100"));
    assert_ne!(hash("half --ticks 0"), halfway);
    assert_ne!(hash("shop.ron --ticks 40 --seed 2"), halfway);
    assert_says(folder.run("run half --ticks 1 --seed 2").err, "not a save's");
}

#[test]
fn run_stops_at_the_first_tick_that_it_may() {
    let tick = |until: &str| {
        json(shop().run(&format!("run shop.ron --ticks 50 --json --until {until}")))["tick"].clone()
    };
    assert_eq!([tick("tick>=7"), tick("1"), tick("0")], [7, 0, 50]);
}

#[test]
fn bad_input_is_status_2_with_nothing_on_standard_output() {
    let folder = shop();
    folder.write("bad.ron", SHOP.replace("kind: \"bench", "kind: \"bnech"));
    folder.write("bare/notes.txt", "");
    for (line, cause) in [
        ("bad.ron", "bad.ron:10:"),
        ("shop.ron", "undercroft run"),
        ("run bad.ron --ticks 1 --json", "did you mean `bench`?"),
        ("run bare --ticks 1", "can't read `bare`"),
        ("run shop.ron", "--ticks"),
        ("run shop.ron --ticks 1 --set seed", "PATH=VALUE"),
        ("run shop.ron --ticks 1 --measure stock(ax)", "did you mean `axe`?"),
        ("run shop.ron --ticks 1000000000000 --save shop.ron", "is a scenario"),
        ("test bare", "no .ron file"),
        ("test nowhere.ron", "unknown file"),
        ("rnu shop.ron --ticks 1", "did you mean `run`?"),
        ("shop.ron --ticks 1", "`undercroft run shop.ron"),
    ] {
        let ran = folder.run(line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
        assert_says(ran.err, cause);
    }
    assert_eq!(folder.read("shop.ron"), SHOP);
}

#[test]
fn test_goes_through_every_file_and_exits_with_the_worst() {
    let folder = Folder::with(&[("a/shop.ron", SHOP), ("a/b/defs.ron", "()"), ("a/.hidden/x.ron", "?")]);
    assert_eq!(
        json(folder.run("test a --json"))[1]["expectations"][0]["found"],
        json!({ "produced(axe)": 1 })
    );

    folder.write("a/greedy.ron", SHOP.replace("produced(axe) == 2", "produced(axe) == 3"));
    let ran = folder.run("test a");
    assert_eq!(ran.status, 1);
    assert_says(&ran.out, "is still false at tick 300\n          produced(axe) = 2\n");

    folder.write("a/broken.ron", "(");
    let ran = folder.run("test a");
    assert_eq!(ran.status, 2);
    assert_says(ran.out, "2 passed, 1 failed, 1 could not be read");
}

#[test]
fn path_answers_line_by_line() {
    let folder = Folder::with(&[
        ("yard.txt", "...#.\n...#.\n...#.\n"),
        ("rock.ron", r#"(items: {"rock": ()}, map: Open(3, 1), stock: [(item: "rock", at: (1, 0))])"#),
    ]);
    let ran = folder
        .run_on("path yard.txt", "0 0 2 2\r\n\n0\t0 2 1\n1 1 1 1\n0 0 4 0\n3 0 3 0\n-1 0 0 0\n0 0 65536 0");
    assert_eq!((ran.status, ran.out), (0, format!("2.828\n2.414\n0.000\n{}", "unreachable\n".repeat(4))));

    let ran = folder.run_on("path rock.ron", "0 0 2 0\n0 0 2\n");
    assert_eq!((ran.status, ran.out.as_str()), (2, "5.000\n"));
    assert_says(ran.err, "line 2");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = shop();
    let mut child = folder.command("path shop.ron").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"0 0 1 1\n0 0 1 1\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn why_explains_one_thing_or_every_stall() {
    let folder = shop();
    let all = json(folder.run("why broken-smelter --ticks 300 --json"));
    assert_eq!(all.as_array().map(Vec::len), Some(4));
    let furnace = json(folder.run("why broken-smelter --ticks 300 Furnace --json"));
    assert_eq!(furnace, json!([all[1]]));
    assert_eq!(furnace[0]["chain"][0], json!({ "subject": "Furnace", "text": "needs 1 ore" }));
    assert_eq!(furnace[0]["root"], json!({ "reason": "wrong_item", "subject": "gravel" }));
    assert_says(folder.run("why broken-smelter --ticks 0 drill").out, "drill is not held up");
    let misspelt = folder.run("why broken-smelter --ticks 0 Furnce");
    assert_eq!(misspelt.status, 2);
    assert_says(misspelt.err, "`Furnace`");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let ran = Folder::with(&[]).run("completions fish");
    assert_eq!(ran.status, 0, "{}", ran.err);
    ["sweep", "-l shard", "-l want"].into_iter().for_each(|word| assert_says(&ran.out, word));
}
