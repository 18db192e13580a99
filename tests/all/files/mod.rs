//! Scenario files, saves, expressions and the command line, as their users meet them.

mod cases;
mod check;
mod cli;
mod draft;
mod draft_random;
mod errors;
mod export;
mod generated;
mod graph;
#[cfg(unix)]
mod interrupted;
mod manual;
mod measures;
mod rates;
mod reading;
mod saves;
mod settings;
mod sketch;
mod sweeps;
mod tables;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use undercroft::analysis::Expr;
use undercroft::scenario::{self, Origin, Scenario};
use undercroft::world::World;

const SHOP: &str = include_str!("../../cases/colony/tool-shop.ron");

fn load(text: &str) -> Scenario {
    scenario::from_text(text).unwrap()
}

fn advanced(mut scenario: Scenario, ticks: u64) -> Scenario {
    (0..ticks).for_each(|_| scenario.world.step());
    scenario
}

fn measure(world: &World, text: &str) -> f64 {
    Expr::parse(text, world).unwrap().value(world)
}

/// Every bundled scenario, and every acceptance case that has a map.
fn every_scenario() -> impl Iterator<Item = (Origin, Scenario)> {
    let cases =
        walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).sort_by_file_name();
    let cases = cases.into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let cases = cases.filter(|path| !path.parent().is_some_and(|folder| folder.ends_with("rates")));
    let bundled = scenario::bundled().iter().map(|it| Origin::Bundled(it.name));
    cases.map(Origin::File).chain(bundled).map(|origin| (origin.clone(), scenario::load(&origin).unwrap()))
}

/// A scratch folder to put files in and run the program from.
struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap_or(Path::new(""))).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn load(&self, name: &str) -> Result<Scenario, scenario::Error> {
        scenario::load(&Origin::File(self.path(name)))
    }

    #[track_caller]
    fn error(&self, name: &str) -> scenario::Error {
        self.load(name).err().expect("the file is refused")
    }

    /// Words are split at spaces, except within single quotes.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 0 {
                command.args(part.split_whitespace())
            } else {
                command.arg(part)
            };
        }
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.run_on(line, "")
    }

    fn run_on(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

#[track_caller]
fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
