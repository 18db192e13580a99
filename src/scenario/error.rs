use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::analysis::ExprError;

/// Why a file could not be read or written.
///
/// `Display` gives the whole report as plain text, for a font of fixed width: the cause, the file and
/// line, and that line with the fault marked.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Report>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Report {
    message: String,
    /// Of a fault of design.
    code: Option<&'static str>,
    file: Option<String>,
    excerpt: Option<Excerpt>,
    notes: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    text: String,
    marked: Range<usize>,
}

impl Error {
    pub(super) fn new(message: impl ToString) -> Self {
        Self(Box::new(Report { message: message.to_string(), ..Report::default() }))
    }

    /// The report for an expression that came from no file; `origin` says where it did come from.
    #[doc(hidden)]
    pub fn in_expression(origin: &str, text: &str, error: &ExprError) -> Self {
        Self::new(error).in_file(origin).marking(text, &line_starts(text), error.span.clone())
    }

    pub(super) fn in_file(mut self, file: impl ToString) -> Self {
        self.0.file = Some(file.to_string());
        self
    }

    /// Shows the line of `text` on which `span` starts. `lines` are its [`line_starts`].
    pub(super) fn marking(mut self, text: &str, lines: &[usize], span: Range<usize>) -> Self {
        let at = text.floor_char_boundary(span.start);
        let line = lines.partition_point(|&start| start <= at);
        let (start, end) = (lines[line - 1], lines.get(line).map_or(text.len(), |next| next - 1));
        self.0.excerpt = Some(Excerpt {
            line,
            text: text[start..end].to_owned(),
            marked: at - start..text.ceil_char_boundary(span.end.clamp(at, end)) - start,
        });
        self
    }

    pub(super) fn coded(mut self, code: &'static str) -> Self {
        self.0.code = Some(code);
        self
    }

    pub(super) fn noting(mut self, note: impl ToString) -> Self {
        self.0.notes.push(note.to_string());
        self
    }

    /// The cause alone, on one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault, which may be an included one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Counts from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.0.excerpt.as_ref()?.line)
    }
}

pub(super) fn line_starts(text: &str) -> Vec<usize> {
    std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { message, code, file, excerpt, notes } = &*self.0;
        let snippet = excerpt.as_ref().map(|Excerpt { line, text, marked }| {
            let mark = AnnotationKind::Primary.span(marked.clone());
            Snippet::source(text).line_start(*line).path(file.as_deref()).annotation(mark)
        });
        let bare_file = file.as_ref().filter(|_| excerpt.is_none()).map(annotate_snippets::Origin::path);
        let title = code.map_or_else(
            || Level::ERROR.primary_title(message),
            |code| Level::ERROR.with_name("fault").primary_title(message).id(code),
        );
        let report = Group::with_title(title)
            .elements(snippet)
            .elements(bare_file)
            .elements(notes.iter().map(|note| Level::NOTE.message(note)));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

/// The same report, since this is what `unwrap` and `?` show in a test.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
