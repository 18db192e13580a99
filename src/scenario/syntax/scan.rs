//! Finds where each value begins and ends. What the values mean is for `ron` to say, which keeps no positions.
//!
//! A library's full syntax tree takes hundreds of bytes for each byte of text: gigabytes, for a large town.

use super::{Node, Shape};

pub const BREAKS: [char; 2] = ['\r', '\n'];

/// Beyond `ron`'s own limit, so that whatever it reads has an outline.
const DEEPEST: usize = 160;

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    keeps_nones: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, keeps_nones: true }
    }

    pub fn without_nones(text: &'a str) -> Self {
        Self { keeps_nones: false, ..Self::new(text) }
    }

    pub fn document(mut self) -> Option<Node> {
        // Attributes, such as `#![enable(implicit_some)]`.
        while self.rest().starts_with('#') {
            while self.token()? != "]" {}
        }
        self.value(0).filter(|_| self.rest().is_empty())
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let token = self.token().filter(|_| depth < DEEPEST)?;
        let (start, end) = (self.at - token.len(), self.at);
        let leaf = |shape| Some(Node { key: None, span: start..end, shape, children: Vec::new() });
        let (shape, closer) = match token {
            "[" => (Shape::List, ']'),
            "{" => (Shape::Map, '}'),
            "(" => (Shape::Record(String::new()), ')'),
            "]" | "}" | ")" | "," | ":" | "/" => return None,
            _ if token.contains('"') => return leaf(Shape::Text(unquoted(token))),
            // Under `implicit_some`, `ron` passes over a `Some` that has no brackets.
            "Some" if !self.rest().starts_with(['(', ')', ']', '}', ',', ':']) => {
                return self.value(depth + 1);
            }
            _ if !self.takes('(') => return leaf(Shape::Atom),
            "Some" => (Shape::Some, ')'),
            name => (Shape::Record(name.to_owned()), ')'),
        };
        let mut children = Vec::new();
        while !self.takes(closer) {
            let entry = self.entry(depth + 1)?;
            let is_none = closer == ')' && entry.key.is_some() && &self.text[entry.span.clone()] == "None";
            children.extend((self.keeps_nones || !is_none).then_some(entry));
            if !self.takes(',') && !self.rest().starts_with(closer) {
                return None;
            }
        }
        children.shrink_to_fit();
        let is_whole = shape != Shape::Some || children.len() == 1;
        is_whole.then_some(Node { key: None, span: start..self.at, shape, children })
    }

    /// A value, after its key if it has one.
    fn entry(&mut self, depth: usize) -> Option<Node> {
        let first = self.value(depth)?;
        if !self.takes(':') {
            return Some(first);
        }
        let name = match first.shape {
            Shape::Text(name) => name,
            _ => self.text[first.span.clone()].trim_start_matches("r#").to_owned(),
        };
        Some(Node { key: Some((name, first.span)), ..self.value(depth)? })
    }

    /// Passes a string, a word or a mark.
    fn token(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let ends_word = |it: char| is_blank(it) || "()[]{},:/\"".contains(it);
        let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        let length = match (word.trim_end_matches('#'), after.strip_prefix('"')) {
            ("", Some(inside)) if word.is_empty() => 1 + closing_quote(inside)? + 1,
            ("r", Some(inside)) => 2 * word.len() + 1 + inside.find(&word.replace('r', "\""))?,
            _ if word.is_empty() => after.chars().next()?.len_utf8(),
            _ => word.len(),
        };
        self.at += length;
        Some(&rest[..length])
    }

    fn takes(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes any blanks.
    fn rest(&mut self) -> &'a str {
        self.at += blanks(&self.text[self.at..]).len();
        &self.text[self.at..]
    }
}

fn closing_quote(inside: &str) -> Option<usize> {
    let mut is_escaped = false;
    inside.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// One with an escape that only JSON has is left as it is written.
fn unquoted(string: &str) -> String {
    match string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.to_owned(),
        _ => ron::from_str(string).unwrap_or_else(|_| string.to_owned()),
    }
}

/// RON counts the two marks of direction among its blanks.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

/// The blanks and comments that `text` starts with.
pub fn blanks(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_blank);
    while let Some(length) = comment(rest) {
        rest = rest[length..].trim_start_matches(is_blank);
    }
    &text[..text.len() - rest.len()]
}

/// The length of the comment that `text` starts with. Those in `/* */` nest.
pub fn comment(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.find(BREAKS).or(Some(text.len()));
    }
    let (mut at, mut open) = (text.starts_with("/*").then_some(2)?, 1);
    while open > 0 {
        (at, open) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at + 2, open + 1),
            b"*/" => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    const ODD: &str = r###"#![enable(implicit_some)] // (
        Scenario /* [ /* " */ */ (r#name: r##"a "# ) b"##, "k\"\\": {"é,": Some (-1.5e3,),}, map: Open(1, 2), no: [])
    "###;

    #[test]
    fn every_part_is_found_whatever_lies_between() {
        let root = Node::parse(ODD).unwrap();
        let written = |node: &Node| &ODD[node.span.clone()];
        assert_eq!(root.shape, Shape::Record("Scenario".into()));
        assert_eq!(root.child("name").unwrap().text(), Some(r##"a "# ) b"##));
        let some = root.child("k\"\\").unwrap().child("é,").unwrap();
        assert_eq!((written(some), written(some.unwrapped())), ("Some (-1.5e3,)", "-1.5e3"));
        assert_eq!(written(root.child("map").unwrap().child("1").unwrap()), "2");
        assert_eq!(written(root.child("no").unwrap()), "[]");
    }

    #[test]
    fn what_is_amiss_has_no_outline() {
        let deep = "[".repeat(100_000);
        for text in
            ["", "(", "(a b)", "[1,,]", "(a: )", "[1)", "\"open", "r#\"open\"", "1/3", "Some()", &deep]
        {
            assert!(Node::parse(text).is_none(), "{text}");
        }
    }

    #[test]
    fn whatever_ron_reads_has_an_outline() {
        let letters: Vec<_> = "()[]{},:/*\"\\#r \n\u{200e}é1".chars().collect();
        let (mut dice, mut read) = (Pcg32::new(1, 1), 0);
        let mut below = |bound: usize| dice.next_u32() as usize % bound;
        let sound = ODD.replace(r#""k\"\\""#, "k");
        for _ in 0..20_000 {
            let mut text: Vec<_> = sound.chars().collect();
            for _ in 0..=below(2) {
                let at = below(text.len());
                text.splice(at..at + below(2), (below(3) > 0).then(|| letters[below(letters.len())]));
            }
            let text = String::from_iter(text);
            let outline = Node::parse(&text);
            if ron::from_str::<ron::Value>(&text).is_ok() {
                assert!(outline.is_some(), "{text}");
                read += 1;
            }
        }
        assert!(read > 1000, "{read}");
    }
}
