//! Changes a designer's text as a value has changed.
//!
//! Three outlines are walked together: the text's, and those of the old and the new value as serde writes
//! them. The last two spell everything one way, so they are equal exactly where their text is.

use super::align::align;
use super::row::{Entry, Row};
use crate::scenario::export::layout::{INDENT, Layout};
use crate::scenario::format::File;
use crate::scenario::syntax::{BREAKS, Node, Shape, Spelt};

/// What is the same for every edit of one text.
pub struct Outlines {
    written: Node,
    old: Spelt,
}

impl Outlines {
    /// `text` reads as `file`.
    pub fn of(text: &str, file: &File) -> Self {
        // Read as `Source` reads it, but with every byte where it was.
        let plain = text.replace('\u{feff}', "   ").replace("\r\n", " \n").replace('\r', "\n");
        Self { written: Node::parse(&plain).expect("serde has read it"), old: Spelt::of(file) }
    }
}

/// `text`, changed to read as `new`.
pub fn apply(text: &str, Outlines { written, old }: &Outlines, new: &File) -> String {
    let new = Spelt::of(new);
    let first_break = text.find(BREAKS).map_or("", |at| &text[at..]);
    let newline = ["\r\n", "\r"].into_iter().find(|it| first_break.starts_with(it)).unwrap_or("\n");
    let first_field = written.children.first().map_or("", |field| margin(text, field.start()));
    let unit = first_field.strip_prefix(margin(text, written.span.start)).filter(|unit| !unit.is_empty());
    let patch = Patch { text, old: &old.text, new: &new.text, newline, unit: unit.unwrap_or(INDENT) };
    let changed = patch.value(written, &old.outline, &new.outline, 0);
    [&text[..written.span.start], &changed, &text[written.span.end..]].concat()
}

pub struct Patch<'a> {
    pub text: &'a str,
    old: &'a str,
    new: &'a str,
    pub newline: &'static str,
    /// One level of the designer's indentation.
    pub unit: &'a str,
}

/// The blanks that begin the line with this byte on it.
pub fn margin(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind(BREAKS).map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl Patch<'_> {
    /// The text that takes the place of `written`.
    fn value(&self, written: &Node, old: &Node, new: &Node, depth: usize) -> String {
        if self.is_same(old, new) {
            return self.text[written.span.clone()].into();
        }
        let (inner, was, is) = (written.unwrapped(), old.unwrapped(), new.unwrapped());
        let is_container = |node: &Node| !matches!(node.shape, Shape::Atom | Shape::Text(_));
        let replacement = match (is_container(inner), is_container(was), is_container(is)) {
            _ if variants(old) != variants(new) => None,
            (false, false, false) => Some(self.afresh(inner, is, depth)),
            (true, true, true) if was.shape == is.shape => self.container(inner, was, is, depth),
            _ => None,
        };
        let Some(replacement) = replacement else { return self.afresh(written, new, depth) };
        let (before, after) = (written.span.start..inner.span.start, inner.span.end..written.span.end);
        [&self.text[before], &replacement, &self.text[after]].concat()
    }

    /// As [`Self::value`], keeping nothing of what is written.
    fn afresh(&self, written: &Node, new: &Node, depth: usize) -> String {
        self.indented(&self.fresh(new, "", depth), margin(self.text, written.span.start))
    }

    /// `None` if nothing of the text is worth keeping.
    fn container(&self, written: &Node, old: &Node, new: &Node, depth: usize) -> Option<String> {
        let has_fields =
            matches!(new.shape, Shape::Record(_)) && new.children.iter().all(|it| it.key.is_some());
        let entries = if has_fields {
            self.fields(written, old, new, depth)
        } else if written.children.len() == old.children.len() {
            self.elements(written, old, new, depth)
        } else {
            return None;
        };
        let keeps_nothing = entries.iter().all(|entry| entry.place.is_none());
        (!keeps_nothing || self.has_comments(written)).then(|| Row::of(self, written).with(entries, depth))
    }

    /// The designer's order stands. A new field follows the nearest of those that come before it in the format.
    fn fields(&self, written: &Node, old: &Node, new: &Node, depth: usize) -> Vec<Entry> {
        let place_in =
            |record: &Node, field: &Node| record.children.iter().position(|it| it.name() == field.name());
        let (layout, mut ranked, mut after) = (Layout { source: self.new }, Vec::new(), None);
        for is in &new.children {
            let was = place_in(old, is).map(|place| &old.children[place]);
            let is_same = was.is_some_and(|was| self.is_same(was, is));
            let Some(place) = place_in(written, is) else {
                if !is_same && !layout.is_blank(is) {
                    let text = self.fresh(is, &layout.key(new, is), depth + 1);
                    ranked.push((after, Entry { place: None, text }));
                }
                continue;
            };
            let field = &written.children[place];
            if is_same || !layout.is_blank(is) || self.has_comments(field) {
                let value = match was {
                    Some(was) => self.value(field, was, is, depth + 1),
                    None => self.afresh(field, is, depth + 1),
                };
                ranked.push((
                    Some(place),
                    Entry { place: Some(place), text: self.key_of(field).to_owned() + &value },
                ));
            }
            after = Some(place);
        }
        // Those that were written as `None`, and still are.
        for (place, field) in written.children.iter().enumerate() {
            if place_in(old, field).or(place_in(new, field)).is_none() {
                let text = self.text[field.start()..field.span.end].into();
                ranked.push((Some(place), Entry { place: Some(place), text }));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    fn elements(&self, written: &Node, old: &Node, new: &Node, depth: usize) -> Vec<Entry> {
        let is_drawing =
            old.children.len() == new.children.len() && new.children.iter().all(|it| it.text().is_some());
        let places = if is_drawing && new.shape == Shape::List || matches!(new.shape, Shape::Record(_)) {
            (0..new.children.len()).map(|place| (place < old.children.len()).then_some(place)).collect()
        } else {
            let likeness = |was: usize, is: usize| self.likeness(&old.children[was], &new.children[is]);
            align(&identities(old, self.old), &identities(new, self.new), likeness)
        };
        let layout = Layout { source: self.new };
        let entry = |(is, place): (&Node, Option<usize>)| {
            let Some(at) = place else {
                return Entry { place, text: self.fresh(is, &layout.key(new, is), depth + 1) };
            };
            let (written, was) = (&written.children[at], &old.children[at]);
            let key = match &written.key {
                Some((_, span)) if was.name() != is.name() => {
                    format!("{:?}{}", is.name().unwrap_or_default(), &self.text[span.end..written.span.start])
                }
                _ => self.key_of(written).into(),
            };
            Entry { place, text: key + &self.value(written, was, is, depth + 1) }
        };
        new.children.iter().zip(places).map(entry).collect()
    }

    /// How many of the parts that say anything two entries share.
    fn likeness(&self, old: &Node, new: &Node) -> usize {
        let (was, is, layout) = (old.unwrapped(), new.unwrapped(), Layout { source: self.new });
        let parts =
            was.children.iter().enumerate().filter_map(|(place, part)| match (&was.shape, part.name()) {
                (Shape::Record(_), Some(field)) => Some((part, is.child(field)?)),
                _ => Some((part, is.children.get(place)?)),
            });
        let shared = parts.filter(|(was, is)| self.is_same(was, is) && !layout.is_blank(is)).count();
        shared + usize::from(self.is_same(old, new) || is.text().is_some())
    }

    fn is_same(&self, old: &Node, new: &Node) -> bool {
        self.old[old.span.clone()] == self.new[new.span.clone()]
    }

    pub fn has_comments(&self, written: &Node) -> bool {
        written.has_comments_within(self.text)
    }

    /// From the key to the value, or nothing.
    fn key_of(&self, written: &Node) -> &str {
        &self.text[written.start()..written.span.start]
    }

    /// New text, as if it began at the left edge.
    fn fresh(&self, new: &Node, key: &str, depth: usize) -> String {
        let mut text = String::new();
        Layout { source: self.new }.write(new, key, depth, &mut text);
        let in_style = |line: &str| {
            let words = line.trim_start();
            self.unit.repeat(((line.len() - words.len()) / INDENT.len()).saturating_sub(depth)) + words
        };
        text.lines().map(in_style).collect::<Vec<_>>().join(self.newline)
    }

    pub fn indented(&self, text: &str, margin: &str) -> String {
        text.replace(self.newline, &[self.newline, margin].concat())
    }
}

/// The `Then` and `Place` of `Then(Place(…))`. `None` is one too: `Some(1)` can't become `Some(None)`.
fn variants(node: &Node) -> Vec<&str> {
    let inner = std::iter::successors(Some(node), |node| node.wrapped());
    let name = |node| match node {
        &Node { shape: Shape::Record(ref name), .. } => Some(name.as_str()),
        Node { shape: Shape::Some, .. } => Some("Some"),
        _ => None,
    };
    inner.filter_map(name).collect()
}

/// An entry of a map is known by its key, and one of a list by all that it says.
fn identities<'a>(container: &'a Node, source: &'a str) -> Vec<&'a str> {
    container.children.iter().map(|it| it.name().unwrap_or(&source[it.span.clone()])).collect()
}
