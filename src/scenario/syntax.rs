//! The outline of some RON text: what is nested in what, and where each part lies.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

/// A name, and where it is written.
type Mention = (String, Range<usize>);

#[derive(Debug)]
pub struct Node {
    /// The field or key that it is the value of, and where that is written.
    pub key: Option<(String, Range<usize>)>,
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

impl Node {
    pub fn parse(text: &str) -> Option<Self> {
        ron2::ast::parse_document(text).ok()?.value.as_ref().map(Self::new)
    }

    /// An outline for text that is not RON: in each section, where each name is written.
    pub fn of_sections<const N: usize>(sections: [(&str, Vec<Mention>); N]) -> Self {
        let node = |span, children| Self { key: None, span, shape: Shape::Map, children };
        let entry = |(name, span): Mention| node(span.clone(), Vec::new()).keyed(name, span);
        let section = |(title, names): (&str, Vec<_>)| {
            node(0..0, names.into_iter().map(entry).collect()).keyed(title.to_owned(), 0..0)
        };
        node(0..0, sections.map(section).into())
    }

    fn new(expr: &Expr) -> Self {
        let elements = |elements: &[TupleElement]| elements.iter().map(|it| Self::new(&it.expr)).collect();
        let field =
            |it: &StructField| Self::new(&it.value).keyed(it.name.name.to_string(), range(&it.name.span));
        let (shape, children) = match expr {
            Expr::String(string) => (Shape::Text(string.value.clone()), Vec::new()),
            Expr::Option(option) if let Some(some) = &option.value => {
                (Shape::Some, vec![Self::new(&some.expr)])
            }
            Expr::Seq(list) => (Shape::List, list.items.iter().map(|it| Self::new(&it.expr)).collect()),
            Expr::Map(map) => {
                let entries = map.entries.iter().map(|entry| {
                    let key = Self::new(&entry.key);
                    Self::new(&entry.value).keyed(key.text().unwrap_or_default().to_owned(), key.span)
                });
                (Shape::Map, entries.collect())
            }
            Expr::Unit(_) => (Shape::Record(String::new()), Vec::new()),
            Expr::Tuple(tuple) => (Shape::Record(String::new()), elements(&tuple.elements)),
            Expr::AnonStruct(record) => {
                (Shape::Record(String::new()), record.fields.iter().map(field).collect())
            }
            Expr::Struct(record) if let Some(body) = &record.body => {
                let children = match body {
                    StructBody::Tuple(body) => elements(&body.elements),
                    StructBody::Fields(body) => body.fields.iter().map(field).collect(),
                };
                (Shape::Record(record.name.name.to_string()), children)
            }
            _ => (Shape::Atom, Vec::new()),
        };
        Self { key: None, span: range(expr.span()), shape, children }
    }

    fn keyed(self, key: String, span: Range<usize>) -> Self {
        Self { key: Some((key, span)), ..self }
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

fn range(span: &ron2::error::Span) -> Range<usize> {
    span.start_offset..span.end_offset
}
