//! Each folder of `src` imports only from those above it, and the core keeps clear of the outside world.

use std::path::Path;

const LAYERS: [&str; 11] =
    ["base", "defs", "nav", "world", "sim", "mapgen", "analysis", "scenario", "history", "cli", "gui"];
const CORE: usize = 5;

/// Floats, hash maps and clocks are clippy's to find, which this lint level has it do.
const CORE_LINTS: &str = "#![deny(clippy::float_arithmetic, clippy::disallowed_types)]";
const NOT_IN_CORE: [&str; 8] =
    ["std::fs", "std::io", "std::env", "std::thread", "thread_local!", "static ", "println!", "rand::"];

fn faults(layer: usize, source: &str) -> Vec<String> {
    // The command line opens the window, so it may name it.
    let below =
        LAYERS[layer + 1..].iter().filter(|_| LAYERS[layer] != "cli").map(|name| format!("crate::{name}"));
    let outside = NOT_IN_CORE.iter().filter(|_| layer < CORE).map(|word| word.to_string());
    let code = source.split("#[cfg(test)]").next().unwrap_or_default().replace("'static ", "");
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    // `errand::` is no use of `rand::`.
    let has = |line: &str, word: &str| {
        line.match_indices(word).any(|(at, _)| !line[..at].ends_with(char::is_alphabetic))
    };
    below.chain(outside).filter(|word| code.iter().any(|line| has(line, word))).collect()
}

#[test]
fn data_flows_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in walkdir::WalkDir::new(&src).min_depth(2).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&src).unwrap();
        let layer = LAYERS.iter().position(|layer| path.starts_with(layer)).expect("every folder is a layer");
        if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(entry.path()).unwrap();
            assert_eq!(faults(layer, &source), [""; 0], "in {}", path.display());
            let is_core_root = layer < CORE && *path == Path::new(LAYERS[layer]).join("mod.rs");
            assert!(
                !is_core_root || source.contains(CORE_LINTS),
                "{} lacks the core's lints",
                path.display()
            );
        }
    }
}

#[test]
fn the_check_finds_what_it_looks_for() {
    assert_eq!(faults(3, "use crate::sim::Setup;\nstatic COUNT: u32 = 0;"), ["crate::sim", "static "]);
    assert_eq!(faults(7, "use crate::sim::Setup;\nuse std::fs;"), [""; 0]);
}
