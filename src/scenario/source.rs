//! The text of one file, and the errors that point into it.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::error::line_starts;
use super::problem::Problem;
use super::syntax::Node;
use super::tables::Layout;
use super::{Error, save};
use crate::analysis::Unknown;

/// The largest scenario or map file, in bytes. A save may be as large as its world needs.
pub const MAX_FILE: usize = 64 << 20;

pub struct Source {
    /// What errors call it.
    pub name: String,
    /// With `\n` for every line end.
    pub text: String,
    /// If it is a recipe table.
    pub layout: Option<Layout>,
    /// Both are made for the first error. `check` may then have thousands more.
    lines: OnceLock<Vec<usize>>,
    sections: OnceLock<HashMap<String, Section>>,
}

/// The outline of one of a file's own fields.
struct Section {
    node: Node,
    /// The place of each entry that has a name.
    named: HashMap<String, usize>,
}

impl Section {
    fn new(node: Node) -> Option<(String, Self)> {
        let entries = node.unwrapped().children.iter().enumerate().rev();
        let named =
            entries.filter_map(|(place, it)| Some((it.name().or(it.text())?.to_owned(), place))).collect();
        Some((node.name()?.to_owned(), Self { node, named }))
    }

    /// As [`Node::child`].
    fn entry(&self, step: &str) -> Option<&Node> {
        self.node.unwrapped().children.get(self.named.get(step).copied().or_else(|| step.parse().ok())?)
    }
}

impl Source {
    pub fn new(name: impl ToString, text: &str) -> Result<Self, Error> {
        Self::decode(name.to_string(), text.as_bytes())
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::decode(path.display().to_string(), &Self::bytes(path)?)
    }

    /// Stops a byte past the limit.
    pub fn bytes(path: &Path) -> Result<Vec<u8>, Error> {
        let read = || {
            let (mut file, mut bytes) = (fs::File::open(path)?, Vec::new());
            file.by_ref().take(MAX_FILE as u64 + 1).read_to_end(&mut bytes)?;
            if save::is_save(&bytes) {
                file.read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        read()
            .map_err(|cause: std::io::Error| Error::new(format!("can't read `{}`: {cause}", path.display())))
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE && !save::is_save(bytes) {
            return Err(Error::new("this file is too large; the limit is 64 MiB").in_file(name));
        }
        let layout = Layout::of(&name).filter(|_| !save::is_save(bytes));
        let (text, _, malformed) = match encoding_rs::UTF_8.decode(bytes) {
            // What Excel calls plain "CSV".
            (.., true) if layout == Some(Layout::Csv) => encoding_rs::WINDOWS_1252.decode(bytes),
            decoded => decoded,
        };
        // Cells are pasted from many places, and `é` must be one name however it was typed.
        let text = if layout.is_some() && !text.is_ascii() { text.nfc().collect() } else { text };
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        };
        let source = Self { name, text, layout, lines: OnceLock::new(), sections: OnceLock::new() };
        match source.text.find(if malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
            Some(at) => Err(source.error(at..at + 1, "this file is not UTF-8 text; save it as UTF-8")),
            None => Ok(source),
        }
    }

    pub fn error(&self, span: Range<usize>, message: impl ToString) -> Error {
        Error::new(message).in_file(&self.name).marking(&self.text, self.lines(), span)
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Error> {
        if self.text.trim().is_empty() {
            return Err(Error::new("this file is empty").in_file(&self.name));
        } else if self.layout.is_some() {
            let error =
                Error::new("this is a recipe table, which is edited where it was made").in_file(&self.name);
            return Err(
                error.noting("`include` it in a scenario, or make RON of it with `undercroft convert`")
            );
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|SpannedError { code, span }| {
            let (start, end) = (self.offset(span.start), self.offset(span.end));
            let found = self.text[start..end].trim();
            // When it stopped short of a token, what it last passed is only the space before it.
            let start = if found.is_empty() { end } else { end - self.text[start..end].trim_start().len() };
            self.error(
                start.min(self.text.trim_end().len())..start + found.len(),
                explain(code, &self.text[start..]),
            )
        })
    }

    /// Points as far along the problem's path as this file goes.
    pub fn report(&self, problem: Problem) -> Error {
        let mut steps = problem.path.iter();
        let Some(section) = steps.next().and_then(|title| self.sections().get(title)) else {
            return Error::new(problem.message).in_file(&self.name);
        };
        let entry = steps.next().and_then(|step| section.entry(step));
        let way = std::iter::successors(entry, |node| node.child(steps.next()?));
        let node = way.last().unwrap_or(&section.node);
        let whole = node.start()..node.span.end;
        let part = problem.part.and_then(|part| {
            // With escapes in it, a string's bytes are not where they are written.
            let start = node.span.start + self.text[node.span.clone()].find(node.text()?)?;
            Some(start + part.start..start + part.end)
        });
        self.error(part.unwrap_or(whole), problem.message)
    }

    /// Counts from 1. Past the last line is the end of the text.
    pub fn start_of_line(&self, line: usize) -> usize {
        self.lines().get(line.saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    fn lines(&self) -> &[usize] {
        self.lines.get_or_init(|| line_starts(&self.text))
    }

    fn sections(&self) -> &HashMap<String, Section> {
        self.sections.get_or_init(|| {
            let root = self.layout.map_or_else(|| Node::parse(&self.text), |it| it.outline(self));
            root.into_iter().flat_map(|root| root.children).filter_map(Section::new).collect()
        })
    }

    fn offset(&self, Position { line, col }: Position) -> usize {
        let start = self.start_of_line(line);
        start + self.text[start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
    }
}

/// Says it in the format's words, not Rust's. `rest` is the text from the fault on.
fn explain(error: ron::Error, rest: &str) -> String {
    use ron::Error as E;
    let unseen = rest.chars().next().filter(|&next| next.escape_debug().len() > 2);
    match error {
        _ if let Some(unseen) = unseen => {
            format!("delete the invisible character U+{:04X} here", u32::from(unseen))
        }
        E::ExpectedComma if rest.starts_with('.') => "expected a whole number, with no decimals".to_owned(),
        E::ExpectedIdentifier | E::SuggestRawIdentifier(_) => {
            "expected the name of a field or command".to_owned()
        }
        E::ExpectedDifferentLength { found, .. } => {
            format!("there should be more than {found} in these brackets")
        }
        E::NoSuchStructField { expected, found, .. } => {
            Unknown::new("field", &found, expected.iter().copied()).to_string()
        }
        E::NoSuchEnumVariant { expected, found, .. } => {
            Unknown::new("word", &found, expected.iter().copied()).to_string()
        }
        E::MissingStructField { field, .. } => format!("`{field}` is missing"),
        E::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
        E::ExpectedNamedStructLike(_) => "expected opening `(`".to_owned(),
        E::ExpectedDifferentStructName { found, .. } => format!("expected opening `(`, found `{found}`"),
        E::ExpectedString => "expected text in straight double quotes".to_owned(),
        E::ExpectedFloat => "expected a number".to_owned(),
        E::ExpectedInteger | E::InvalidIntegerDigit { .. } => "expected a whole number".to_owned(),
        E::IntegerOutOfBounds => "this number is out of range".to_owned(),
        E::ExceededRecursionLimit => "brackets nest too deeply here".to_owned(),
        E::Eof => "the file ends too soon".to_owned(),
        E::Message(message) => message,
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            message
        }
    }
}
