//! Lays RON out as a person would: an entry to a line, and nothing that goes without saying.

use crate::scenario::format::File;
use crate::scenario::syntax::{Node, Shape, Spelt};

pub const WIDTH: usize = 110;
pub const INDENT: &str = "    ";

pub fn lay_out(file: &File) -> String {
    let (Spelt { text, outline }, mut lines) = (Spelt::of(file), String::new());
    Layout { source: &text }.spread(&outline, "", 0, &mut lines);
    lines + "\n"
}

pub struct Layout<'a> {
    pub source: &'a str,
}

impl Layout<'_> {
    /// Writes a value on the rest of this line if it fits there, and with a line for each child if not.
    pub fn write(&self, node: &Node, key: &str, depth: usize, out: &mut String) {
        let (open, inner, _) = self.brackets(node);
        let count = self.children(inner).count();
        // A map must look like one, and the lists at the top are read downwards.
        let is_listing =
            depth == 1 && count > 1 && (inner.shape == Shape::List || self.has_fields_within(inner));
        if open.starts_with("Drawn") || key == "rows: " || is_listing {
            return self.spread(node, key, depth, out);
        }
        let line = self.line(node);
        if count == 0 || INDENT.len() * depth + key.chars().count() + line.chars().count() < WIDTH {
            out.extend([key, &line]);
        } else {
            self.spread(node, key, depth, out);
        }
    }

    fn spread(&self, node: &Node, key: &str, depth: usize, out: &mut String) {
        let (open, inner, close) = self.brackets(node);
        out.extend([key, &open, "\n"]);
        for child in self.children(inner) {
            out.push_str(&INDENT.repeat(depth + 1));
            self.write(child, &self.key(inner, child), depth + 1, out);
            out.push_str(",\n");
        }
        out.extend([&INDENT.repeat(depth), close]);
    }

    pub fn line(&self, node: &Node) -> String {
        let (open, inner, close) = self.brackets(node);
        let children: Vec<_> = self.children(inner).map(|it| self.key(inner, it) + &self.line(it)).collect();
        open + &children.join(", ") + close
    }

    /// What comes before a value's children, the node that has them, and what comes after.
    fn brackets<'n>(&self, node: &'n Node) -> (String, &'n Node, &'static str) {
        let inner = node.unwrapped();
        match (&node.shape, &inner.shape) {
            (Shape::Some, _) => self.brackets(&node.children[0]),
            (Shape::Record(name), _) if name == "Then" => {
                (format!("Then({}", self.brackets(&node.children[0]).0), inner, "))")
            }
            (Shape::Record(name), Shape::List) => (format!("{name}(["), inner, "])"),
            (Shape::Record(name), Shape::Text(_) | Shape::Atom) => (format!("{name}("), node, ")"),
            (Shape::Record(name), _) => (format!("{name}("), inner, ")"),
            (Shape::List, _) => ("[".to_owned(), node, "]"),
            (Shape::Map, _) => ("{".to_owned(), node, "}"),
            (Shape::Text(text), _) => (format!("{text:?}"), node, ""),
            (Shape::Atom, _) => (self.source[node.span.clone()].to_owned(), node, ""),
        }
    }

    pub fn key(&self, parent: &Node, child: &Node) -> String {
        match &child.key {
            Some((key, _)) if parent.shape == Shape::Map => format!("{key:?}: "),
            Some((key, _)) => format!("{key}: "),
            None => String::new(),
        }
    }

    /// All but the fields that say nothing.
    fn children<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'n Node> {
        node.children
            .iter()
            .filter(|child| node.shape == Shape::Map || child.key.is_none() || !self.is_blank(child))
    }

    /// `Some([])` is not blank: an empty `allow` differs from none.
    pub fn is_blank(&self, node: &Node) -> bool {
        match node.shape {
            Shape::Atom | Shape::Text(_) | Shape::Some => false,
            Shape::List | Shape::Map | Shape::Record(_) => self.children(node).next().is_none(),
        }
    }

    fn has_fields_within(&self, node: &Node) -> bool {
        node.shape == Shape::Map && !node.children.iter().all(|child| self.is_blank(child))
    }
}
