//! The examples in the manual do what it says they do.

use super::{Folder, load};

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// `…` in the manual stands for any text.
fn matches(shown: &str, printed: &str) -> bool {
    match shown.split_once('…') {
        None => shown == printed,
        Some((before, after)) => printed.strip_prefix(before).is_some_and(|rest| {
            (0..=rest.len()).any(|skipped| rest.get(skipped..).is_some_and(|it| matches(after, it)))
        }),
    }
}

/// A `ron` block that starts with `// NAME` is a file for the `console` blocks after it. Any other must pass.
/// A `diff` block changes such a file.
fn follow(page: &str) -> usize {
    let (page, folder) = (page.replace('\r', ""), Folder::with(&[]));
    let mut examples = 0;
    for (language, block) in blocks(&page) {
        match (language, block.strip_prefix("// ")) {
            ("ron" | "text", Some(file)) => {
                let (name, text) = file.split_once('\n').unwrap();
                folder.write(name, if language == "ron" { block } else { text });
            }
            ("ron", None) => assert_eq!(load(block).test().to_string(), "", "{block}"),
            ("diff", _) => patch(block, &folder),
            ("console", _) => block.split("$ ").skip(1).for_each(|exchange| replay(exchange, &folder)),
            _ => continue,
        }
        examples += 1;
    }
    examples
}

/// One hunk, under `--- NAME`.
fn patch(diff: &str, folder: &Folder) {
    let (name, hunk) = diff.trim_start_matches("--- ").split_once('\n').unwrap();
    let without = |mark| hunk.split_inclusive('\n').filter(move |line| !line.starts_with(mark));
    let [old, new] = ['+', '-'].map(|mark| without(mark).map(|line| &line[1..]).collect::<String>());
    let text = folder.read(name);
    assert_eq!(text.matches(&old).count(), 1, "{diff}");
    folder.write(name, text.replace(&old, &new));
}

fn replay(exchange: &str, folder: &Folder) {
    let (line, shown) = exchange.split_once('\n').unwrap();
    let (input, arguments) = line.split_once("undercroft ").unwrap();
    let ran = folder.run_on(arguments, input.trim_start_matches("echo ").trim_end_matches(" | "));
    let printed = (ran.err + &ran.out).replace(std::path::MAIN_SEPARATOR, "/");
    assert!(matches(shown, &printed), "$ {line}\n{printed}");
}

#[test]
fn the_page_on_the_format() {
    assert!(follow(include_str!("../../../docs/scenario-format.md")) >= 2);
}

#[test]
fn the_page_on_policies() {
    assert!(follow(include_str!("../../../docs/policies.md")) >= 1);
}

#[test]
fn the_page_on_the_command_line() {
    assert!(follow(include_str!("../../../docs/command-line.md")) >= 5);
}

#[test]
fn the_page_on_recipe_tables() {
    assert!(follow(include_str!("../../../docs/recipe-tables.md")) >= 2);
}

#[test]
fn the_page_on_check() {
    assert!(follow(include_str!("../../../docs/check.md")) >= 2);
}

#[test]
fn the_page_on_design() {
    assert!(follow(include_str!("../../../docs/design.md")) >= 5);
}

#[test]
fn the_design_tutorial() {
    assert_eq!(follow(include_str!("../../../docs/design-tutorial.md")), 11);
}

#[test]
fn the_page_on_economies() {
    assert_eq!(follow(include_str!("../../../docs/economies.md")), 3);
}

#[test]
fn the_page_on_testing() {
    assert!(follow(include_str!("../../../docs/testing.md")) >= 5);
}

#[test]
fn the_page_on_measuring() {
    assert!(follow(include_str!("../../../docs/measuring.md")) >= 4);
}

#[test]
fn the_page_on_sweeps() {
    assert!(follow(include_str!("../../../docs/sweeps.md")) >= 3);
}

#[test]
fn the_readme() {
    let readme = include_str!("../../../README.md");
    assert_eq!(follow(readme), 2);
    assert!(readme.contains(include_str!("../../../scenarios/minimal.ron")));
}

#[test]
fn the_page_on_games() {
    assert_eq!(follow(include_str!("../../../docs/game.md")), 1);
}

#[test]
fn the_page_on_generators_has_every_parameter_as_it_is() {
    let page = include_str!("../../../docs/generators.md");
    assert!(follow(page) >= 3);
    for kind in &undercroft::mapgen::KINDS {
        let row = |it: &undercroft::mapgen::Parameter| {
            format!("| `{}` | {} | {} | {} |\n", it.name, it.value(it.usual), it.values(), it.about)
        };
        let rows: String = kind.parameters.iter().map(row).collect();
        let about = format!("{} Its usual size is {} by {}.", kind.about, kind.size.0, kind.size.1);
        assert!(page.contains(&about) && page.replace('\r', "").contains(&rows), "{about}\n{rows}");
    }
}

#[test]
fn the_games_page_sweeps_the_opening() {
    assert_eq!(follow(include_str!("../../../docs/playing.md")), 1);
}
