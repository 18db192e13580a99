//! The outline of some RON text: what is nested in what, and where each part lies.

mod scan;

use std::ops::Range;

use serde::Serialize;

use self::scan::Scanner;
pub use self::scan::{BREAKS, blanks, comment};

/// A name, and where it is written.
type Mention = (String, Range<usize>);

#[derive(Debug)]
pub struct Node {
    /// The field or key that it is the value of.
    pub key: Option<Mention>,
    pub span: Range<usize>,
    pub shape: Shape,
    pub children: Vec<Node>,
}

#[derive(Debug, PartialEq)]
pub enum Shape {
    Text(String),
    /// A number, `true`, `None` or the like.
    Atom,
    Some,
    List,
    Map,
    /// Round brackets, after a name that may be empty.
    Record(String),
}

/// A value as serde writes it, which is the same for equal values.
pub struct Spelt {
    pub text: String,
    /// Without the fields that are `None`, as most are.
    pub outline: Node,
}

impl Spelt {
    pub fn of(value: &impl Serialize) -> Self {
        let text = ron::to_string(value).expect("a file is plain data");
        let outline = Scanner::without_nones(&text).document().expect("serde writes RON");
        Self { text, outline }
    }
}

impl Node {
    /// JSON has an outline too. `None` if the brackets, commas or quotes are amiss.
    pub fn parse(text: &str) -> Option<Self> {
        Scanner::new(text).document()
    }

    /// An outline for text that is not RON: in each section, where each name is written.
    pub fn of_sections<const N: usize>(sections: [(&str, Vec<Mention>); N]) -> Self {
        let node = |key: Mention, children| Self {
            span: key.1.clone(),
            key: Some(key),
            shape: Shape::Map,
            children,
        };
        let section = |(title, names): (&str, Vec<_>)| {
            node((title.to_owned(), 0..0), names.into_iter().map(|name| node(name, Vec::new())).collect())
        };
        Self { key: None, span: 0..0, shape: Shape::Map, children: sections.map(section).into() }
    }

    pub fn text(&self) -> Option<&str> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { None }
    }

    /// What is inside `Some(…)`, `Drawn(…)` and any other wrapper round one value.
    pub fn unwrapped(&self) -> &Self {
        self.wrapped().map_or(self, Self::unwrapped)
    }

    /// What is inside the outermost such wrapper.
    pub fn wrapped(&self) -> Option<&Self> {
        match (&self.shape, self.children.as_slice()) {
            (Shape::Some | Shape::Record(_), [only]) if only.key.is_none() => Some(only),
            _ => None,
        }
    }

    /// The field or key that it is the value of.
    pub fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|(name, _)| name.as_str())
    }

    /// Where it begins, with its key.
    pub fn start(&self) -> usize {
        self.key.as_ref().map_or(self.span.start, |(_, key)| key.start)
    }

    /// The child that has this key, is this text or has this index.
    pub fn child(&self, step: &str) -> Option<&Self> {
        let children = &self.unwrapped().children;
        let is_named = |child: &&Self| child.name().or(child.text()) == Some(step);
        children.iter().find(is_named).or_else(|| children.get(step.parse::<usize>().ok()?))
    }

    /// Comments are the only slashes outside strings.
    pub fn has_comments(&self, source: &str) -> bool {
        self.slashes_in_strings(source) < source.matches('/').count()
    }

    /// As [`Self::has_comments`], but only between its key and its end.
    pub fn has_comments_within(&self, source: &str) -> bool {
        self.slashes_in_strings(source) < source[self.start()..self.span.end].matches('/').count()
    }

    fn slashes_in_strings(&self, source: &str) -> usize {
        let own = self.key.iter().map(|(_, span)| span).chain(self.text().map(|_| &self.span));
        let below = self.children.iter().map(|child| child.slashes_in_strings(source));
        own.map(|span| source[span.clone()].matches('/').count()).chain(below).sum()
    }
}
