//! Random edits of every scenario, each dressed in comments and saved in one of the ways that people save.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use undercroft::scenario::format::File;
use undercroft::scenario::{self, Draft, Origin};

fn texts() -> Vec<String> {
    let cases =
        walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).sort_by_file_name();
    let cases = cases.into_iter().map(|entry| entry.unwrap().into_path());
    let cases = cases.filter(|path| path.extension().is_some_and(|it| it == "ron")).map(Origin::File);
    let origins = scenario::bundled().iter().map(|it| Origin::Bundled(it.name)).chain(cases);
    let texts = origins.map(|origin| Draft::open(&origin).unwrap().text().to_owned());
    texts.chain([include_str!("everything.ron").to_owned()]).collect()
}

/// A numbered comment after each line that ends an entry, and above some.
fn dressed(text: &str, style: usize) -> String {
    let line = |(number, line): (usize, &str)| match number % 3 {
        _ if !line.ends_with(',') || line.contains("//") => format!("{line}\n"),
        0 => format!("{line} // after {number};\n"),
        1 => format!("/* above /* it */ {number}; */\n{line}\n"),
        _ => format!("{line}\n"),
    };
    let text: String =
        if style % 5 == 4 { text.into() } else { text.lines().enumerate().map(line).collect() };
    match style % 4 {
        0 => text,
        1 => format!("\u{feff}{}", text.replace('\n', "\r\n")),
        2 => text.replace("    ", "\t"),
        _ => text.replace('\n', "\r"),
    }
}

/// Changes, removes, repeats, renames or borrows something, somewhere in `value`.
fn mutate(value: &mut Value, donor: &Value, rng: &mut Pcg64) {
    let goes_deeper = rng.random_bool(0.7);
    match value {
        _ if !donor.is_null() && rng.random_bool(0.08) => *value = donor.clone(),
        Value::Array(entries) if !entries.is_empty() => {
            let (at, to) = (rng.random_range(0..entries.len()), rng.random_range(0..=entries.len()));
            match rng.random_range(0..3) {
                _ if goes_deeper => mutate(&mut entries[at], &donor[0], rng),
                0 => _ = entries.remove(at),
                1 => entries.insert(to, entries[at].clone()),
                _ => entries.extend(donor.as_array().cloned().unwrap_or_default()),
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            let (at, fresh) = (rng.random_range(0..entries.len()), format!("né/w \"{}", rng.random::<u16>()));
            let (key, entry) = entries.iter().nth(at).map(|(key, it)| (key.clone(), it.clone())).unwrap();
            match rng.random_range(0..3) {
                _ if goes_deeper => mutate(&mut entries[&key], &donor[&key], rng),
                0 => _ = entries.shift_remove(&key),
                1 => _ = entries.shift_insert(at, fresh, entry),
                _ => _ = entries.shift_remove(&key).and_then(|it| entries.shift_insert(at, fresh, it)),
            }
        }
        Value::String(text) => text.push_str(" // é"),
        Value::Bool(flag) => *flag ^= true,
        Value::Number(_) => *value = json!(rng.random_range(1..20)),
        _ => {
            *value = [json!(3), json!("word"), json!([]), json!([1, 2]), donor.clone()]
                .choose(rng)
                .unwrap()
                .clone()
        }
    }
}

fn spelt(file: &File) -> String {
    json!(file).to_string()
}

#[test]
fn random_edits_read_back_keep_other_comments_and_can_all_be_undone() {
    let texts = texts();
    let donors: Vec<_> = texts.iter().map(|text| json!(Draft::from_text(text).unwrap().file())).collect();
    let mut edits = 0;
    for (seed, text) in texts.iter().enumerate() {
        let (mut rng, text) = (Pcg64::seed_from_u64(seed as u64), dressed(text, seed));
        let mut draft = Draft::from_text(&text).unwrap();
        for _ in 0..24 {
            let (mut tree, before) = (json!(draft.file()), spelt(draft.file()));
            let field = tree
                .as_object()
                .unwrap()
                .keys()
                .cloned()
                .collect::<Vec<_>>()
                .choose(&mut rng)
                .unwrap()
                .clone();
            mutate(&mut tree[&field], &donors.choose(&mut rng).unwrap()[&field], &mut rng);
            let Ok(edited) = serde_json::from_value::<File>(tree) else { continue };
            if spelt(&edited) == before || spelt(&edited).contains(r#""path":[]"#) {
                continue;
            }
            edits += 1;
            draft.edit("Mutate", |file| *file = edited);
            let read =
                Draft::from_text(draft.text()).unwrap_or_else(|error| panic!("{}\n{error}", draft.text()));
            assert_eq!(spelt(read.file()), spelt(draft.file()), "seed {seed}:\n{}", draft.text());
            if seed % 4 == 1 {
                assert!(draft.text().starts_with('\u{feff}'));
                assert_eq!(draft.text().matches('\n').count(), draft.text().matches("\r\n").count());
            }
        }
        assert_untouched_fields_are_as_written(&text, &draft);
        let last = draft.text().to_owned();
        while draft.undo() {}
        assert!(draft.bytes() == text.as_bytes() && !draft.is_edited());
        while draft.redo() {}
        assert_eq!(draft.text(), last);
    }
    assert!(edits > 5 * texts.len(), "only {edits} edits were made");
}

/// Every line, comment and all, that holds one whole entry which the draft still has.
fn assert_untouched_fields_are_as_written(text: &str, draft: &Draft) {
    let (was, is) = (json!(Draft::from_text(text).unwrap().file()), json!(draft.file()));
    let mut field = String::new();
    for line in text.split(['\r', '\n']) {
        let name = line.trim_start().split(':').next().unwrap();
        if was.get(name).is_some() && line.len() - line.trim_start().len() <= 4 && !line.starts_with("\t\t") {
            field = name.into();
        }
        let Some((entry, _)) = line.split_once(" // after ") else { continue };
        let alone = |open, close| Draft::from_text(&format!("({field}: {open}{entry}{close})")).ok();
        let is_kept = |read: Draft| match (&json!(read.file())[&field], &is[&field]) {
            (Value::Object(own), all) => own.iter().all(|(key, it)| all.get(key) == Some(it)),
            (Value::Array(own), Value::Array(all)) => {
                let count = |list: &[Value], it| list.iter().filter(|&other| other == it).count();
                own.iter().all(|it| count(all, it) == 1 && count(was[&field].as_array().unwrap(), it) == 1)
            }
            _ => false,
        };
        if was[&field] == is[&field] || alone("[", "]").or_else(|| alone("{", "}")).is_some_and(is_kept) {
            let comment = &line[entry.len()..];
            assert!(draft.text().contains(comment), "`{line}` lost its comment:\n{}", draft.text());
        }
    }
}
