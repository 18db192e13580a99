use super::super::{Folder, assert_says};
use super::{defs_of, read, station_names};

const CLEAN: &str = "\
recipe,station,seconds,inputs,outputs,worker,priority
smelt,furnace,3.2,1 ore + 0.5 coal,1 iron,no,
brew,café,1.5,2 blé,1 bière,yes,2
";

const AS_RON: &str = r#"(
    items: {"ore": (), "coal": (), "iron": (), "blé": (), "bière": ()},
    recipes: {
        "smelt": (seconds: 3.2, inputs: {"ore": 1, "coal": 0.5}, outputs: {"iron": 1}),
        "brew": (seconds: 1.5, inputs: {"blé": 2}, outputs: {"bière": 1}),
    },
    stations: {"furnace": (recipes: ["smelt"]), "café": (recipes: ["brew"], stand: (0, 1), priority: 2)},
)"#;

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let tabbed = CLEAN.replace(',', "\t");
    let quoted = CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let texts = [
        CLEAN.to_owned(),
        european.clone(),
        tabbed.clone(),
        quoted,
        format!("sep=;\r\n{european}"),
        format!("sep=:\n{}", CLEAN.replace(',', ":")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("Recipes; by station, v2,,\n\n,,,,\n{CLEAN}\n,,,,,,\n"),
        CLEAN.replace("\nbrew", "\n\n , ,\nbrew"),
        CLEAN.replace(',', " , "),
        CLEAN.replace("2 blé", " \"2 blé\""),
        CLEAN.replace("3.2", "\"3,2\""),
        CLEAN.replace(" + ", "\u{a0}+\u{a0}"),
        CLEAN.replacen('é', "e\u{301}", 1).replace('è', "e\u{300}"),
        CLEAN.replace("yes", "TRUE").replace("no,", "FALSE,-"),
        "Notes,STATION,Recipe,cost,Outputs,Input,Seconds,Priority,Worker\n\
         \"hot,\nand slow\",furnace,smelt,$4,iron,ore+1/2 coal,3.20\n\
         ,café,brew,,1 bière,2x blé,1.5,2,Y"
            .to_owned(),
    ];
    let utf16 = format!("\u{feff}{tabbed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = european.chars().map(|letter| letter as u8).collect();
    let expected = read("t.ron", AS_RON).unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        assert_eq!(read("t.CSV", &bytes).unwrap(), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_line_and_cause() {
    let cases = [
        ("saw,mill,\"1,500\",1 log,1 plank", "row 4: in `seconds`, `1,500` may be thousands or decimals"),
        ("saw,mill,1,1 000 log,1 plank", "row 4: in `inputs`, `1 000 log` has two readings"),
        ("saw,mill,1,2log,1 plank", "`2log` has no count"),
        ("saw,mill,1,2 ore+coal,1 plank", "`ore+coal` may be one item or several"),
        ("saw,mill,1,2 ore 1 coal,1 plank", "`ore 1 coal` may be one item or several"),
        ("saw,mill,1,2 log & 1 nail,1 plank", "`log & 1 nail` may be one item or several"),
        ("saw,mill,1,2 #REF!,1 plank", "row 4: in `inputs`, `#REF!` is what is left of a formula"),
        ("saw,#N/A,1,,", "in `station`, `#N/A` is what is left of a formula"),
        ("saw,mill,1,1 log + 1 log,", "`log` is given twice"),
        ("saw,mill,1,5,1 log,1 plank", "in `inputs`, `5` has no item after it"),
        ("saw,mill,1,,,,,late", "`late` is under no heading"),
        ("saw,mill,3-Jan,,", "`3-Jan` is not a number"),
        ("saw,mill,-1,,", "expected a number above 0"),
        ("saw,mill,,1 log,", "takes no time"),
        ("saw,mill,1,,1 plank (oak)", "can't have commas or parentheses"),
        ("saw,mill,1,,,maybe", "`maybe` is neither `yes` nor `no`"),
        ("saw,mill,1,,,,0.5", "expected a whole number"),
        ("saw,café,1,,,no", "an earlier row says otherwise of `café`"),
        ("smelt,kiln,4,1 ore,1 iron", "`smelt` is given twice, and differs from row 2"),
        ("smelt,furnace", "`smelt` is given twice for `furnace`"),
        (",mill,1,,", "the `recipe` has no name"),
        ("saw,mill,1,\"1 log\nplane,mill,1,,", "is never closed"),
    ];
    for (row, message) in cases {
        let error = read("t.csv", format!("{CLEAN}{row}\n")).unwrap_err();
        assert_says(error.message(), message);
        assert_eq!(error.line(), Some(4), "{error}");
    }
    assert_says(
        read("t.csv", CLEAN.replace("seconds", "time")).unwrap_err(),
        "no column `seconds` or `ticks`",
    );
    assert_says(read("t.csv", CLEAN.replace("worker", "Inputs")).unwrap_err(), "`inputs` is given twice");
    assert_says(read("t.csv", "").unwrap_err(), "no header row");
}

#[test]
fn a_recipe_may_have_a_row_for_each_station_and_the_first_is_its_usual_one() {
    let table = "recipe,station,ticks,inputs,outputs\n\
                 melt,arc,5,,1 slag\n\
                 smelt,stone,32,1 ore,1 iron\n\
                 smelt,arc,32,1 ore,1 iron\n\
                 smelt,steel,,,\n";
    let defs = read("t.csv", table).unwrap();
    assert_eq!(station_names(&defs), ["stone", "arc", "steel"]);
    assert_eq!(defs.stations.values().map(|kind| kind.recipes.len()).collect::<Vec<_>>(), [1, 2, 1]);
    assert_eq!(defs.recipes.len(), 2);
}

#[test]
fn an_included_table_adds_to_what_other_files_say() {
    let folder = Folder::with(&[
        ("looks.ron", r#"(items: {"ore": (label: "Ore")}, stations: {"furnace": (size: (2, 2))})"#),
        ("a.csv", CLEAN),
        ("b.csv", "recipe,station,ticks,inputs,outputs\nburn,furnace,5,1 fuel,\n"),
        (
            "main.ron",
            "(include: [\"looks.ron\", \"a.csv\", \"b.csv\"], items: {\"ble\u{301}\": (tags: [\"fuel\"])},
              map: Open(5, 5), placed: [(kind: \"cafe\u{301}\", at: (1, 1))])",
        ),
    ]);
    let defs = defs_of(&folder, "main.ron").unwrap();
    let items: Vec<_> = defs.goods().map(|(_, item)| (&*item.name, item.looks.label.is_some())).collect();
    assert_eq!(items.len(), 5, "`fuel` is a tag, and `blé` is one item: {items:?}");
    assert!(items.contains(&("ore", true)));
    let furnace = &defs.stations[defs.stations.find("furnace").unwrap()];
    assert_eq!((furnace.size, furnace.recipes.len()), ((2, 2), 2));

    folder.write("b.csv", "recipe,station,ticks,inputs,outputs\n\nburn,furnace,0,1 fuel,\n");
    let error = folder.error("main.ron");
    assert!(error.file().unwrap().ends_with("b.csv") && error.line() == Some(3), "{error}");
}
