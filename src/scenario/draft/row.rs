//! What lies between the entries in one pair of brackets: commas, blanks and comments.
//!
//! An entry that goes takes with it only the comment at the end of its own line. One above it may be the
//! heading of others, so it stays.

use super::patch::{Patch, margin};
use crate::scenario::export::layout::WIDTH;
use crate::scenario::syntax::{BREAKS, Node, blanks, comment};

pub struct Entry {
    /// Which of the written entries it was.
    pub place: Option<usize>,
    /// With its key. A new one is written as if at the left edge.
    pub text: String,
}

pub struct Row<'a> {
    patch: &'a Patch<'a>,
    written: &'a Node,
    /// To the opening bracket, and any comment on the rest of that line.
    head: &'a str,
    gaps: Vec<Gaps<'a>>,
    /// What is left before the closing bracket.
    tail: &'a str,
    ends_in_comma: bool,
}

#[derive(Clone, Copy, Default)]
struct Gaps<'a> {
    lead: &'a str,
    before_comma: &'a str,
    /// The rest of the line, if nothing but a comment is on it.
    trail: &'a str,
}

impl<'a> Row<'a> {
    pub fn of(patch: &'a Patch<'a>, written: &'a Node) -> Self {
        let text = &patch.text[..written.span.end];
        let name = text[written.span.start..].find(|c: char| !c.is_alphanumeric()).unwrap_or(0);
        let opened = written.span.start + name + blanks(&text[written.span.start + name..]).len() + 1;
        let mut at = opened + rest_of_line(&text[opened..]).len();
        let (head, mut gaps, mut ends_in_comma) = (&text[written.span.start..at], Vec::new(), true);
        for entry in &written.children {
            let (lead, gap) = (&text[at..entry.start()], blanks(&text[entry.span.end..]));
            ends_in_comma = text[entry.span.end + gap.len()..].starts_with(',');
            let before_comma = if ends_in_comma { gap } else { "" };
            at = entry.span.end + before_comma.len() + usize::from(ends_in_comma);
            let trail = rest_of_line(&text[at..]);
            at += trail.len();
            gaps.push(Gaps { lead, before_comma, trail });
        }
        Self { patch, written, head, gaps, tail: &text[at..text.len() - 1], ends_in_comma }
    }

    /// The text of the brackets, with these entries in them.
    pub fn with(&self, entries: Vec<Entry>, depth: usize) -> String {
        let (text, span) = (self.patch.text, self.written.span.clone());
        let woven = self.weave(&entries);
        if entries.iter().all(|entry| entry.place.is_some()) || text[span.clone()].contains(BREAKS) {
            return woven;
        }
        let column = text[..span.start].chars().rev().take_while(|c| !BREAKS.contains(c)).take(WIDTH).count();
        // As in a new file, the lists at the top are read downwards once they grow.
        let is_listing = depth == 1 && entries.len() > 1 && entries.iter().any(|it| it.text.ends_with(')'));
        let is_cramped = woven.contains(BREAKS) || column + woven.chars().count() >= WIDTH;
        if (is_listing || is_cramped) && !self.patch.has_comments(self.written) {
            self.spread(&entries)
        } else {
            woven
        }
    }

    /// An entry to a line.
    fn spread(&self, entries: &[Entry]) -> String {
        let Patch { text, newline, unit, .. } = *self.patch;
        let outer = margin(text, self.written.span.start);
        let inner = [outer, unit].concat();
        let line = |entry: &Entry| {
            let shift = if entry.place.is_some() { unit } else { &inner };
            [newline, &inner, &self.patch.indented(&entry.text, shift), ","].concat()
        };
        [self.head, &entries.iter().map(line).collect::<String>(), newline, outer, self.closer()].concat()
    }

    fn weave(&self, entries: &[Entry]) -> String {
        let (mut out, mut next) = (self.head.to_owned(), 0);
        // The gap before the next entry, if those that went have left one.
        let mut left: Option<String> = None;
        for (index, entry) in entries.iter().enumerate() {
            let gaps = entry.place.map_or(Gaps::default(), |place| self.gaps[place]);
            if let Some(place) = entry.place {
                self.skip(next..place, &mut left, &mut out);
                next = place + 1;
                let lead = join(left.take(), gaps.lead);
                out += if lead.is_empty() && index > 0 && place == 0 { " " } else { &lead };
                out += &entry.text;
            } else {
                let (lead, margin) = self.lead_of_new(next, index == 0);
                out += &lead;
                out += &self.patch.indented(&entry.text, &margin);
            }
            out += gaps.before_comma;
            out += if index + 1 < entries.len() || self.ends_in_comma { "," } else { "" };
            out += gaps.trail;
        }
        self.skip(next..self.gaps.len(), &mut left, &mut out);
        let left = left.filter(|left| left.contains(BREAKS) || !left.trim().is_empty());
        out + &join(left, self.tail) + self.closer()
    }

    /// Passes over entries that go.
    fn skip(&self, places: std::ops::Range<usize>, left: &mut Option<String>, out: &mut String) {
        for Gaps { lead, trail, .. } in &self.gaps[places] {
            let has_line = lead.contains(BREAKS) || left.as_ref().is_some_and(|left| left.contains(BREAKS));
            *left = Some(join(left.take(), lead));
            if !has_line {
                *out += trail;
            }
        }
    }

    /// What goes before a new entry, ahead of the written one at `next`; and the margin of its line.
    fn lead_of_new(&self, next: usize, is_first: bool) -> (String, String) {
        let Patch { text, newline, unit, .. } = *self.patch;
        let outer = margin(text, self.written.span.start);
        let neighbour = self.written.children.get(next.saturating_sub(1));
        let own = neighbour.map_or(outer, |entry| margin(text, entry.start()));
        let before = self.gaps.get(next.saturating_sub(1)).copied().unwrap_or_default();
        let ends_line = self.gaps.get(next).map_or(self.tail, |gaps| gaps.lead).contains(BREAKS);
        let is_alone = before.lead.contains(BREAKS) && (ends_line || next == self.gaps.len());
        let follows_comment = if next == 0 { self.head.contains('/') } else { !before.trail.is_empty() };
        let is_full = || {
            let end = neighbour.map_or(0, |entry| entry.span.end);
            ends_line
                && text[..end].chars().rev().take_while(|c| !BREAKS.contains(c)).take(WIDTH).count()
                    > WIDTH * 3 / 4
        };
        if is_alone || follows_comment || neighbour.is_none() && ends_line || is_full() {
            let own = if own == outer && !before.lead.contains(BREAKS) {
                [outer, unit].concat()
            } else {
                own.into()
            };
            ([newline, &own].concat(), own)
        } else {
            ((if is_first { "" } else { " " }).into(), own.into())
        }
    }

    fn closer(&self) -> &'a str {
        &self.patch.text[self.written.span.end - 1..self.written.span.end]
    }
}

/// One gap out of two, when the entry between them has gone.
fn join(first: Option<String>, second: &str) -> String {
    let Some(first) = first else { return second.into() };
    if !second.contains(BREAKS) {
        return first + second.trim_start();
    }
    let line = first.trim_end_matches([' ', '\t']);
    let above = line.strip_suffix('\n').unwrap_or(line);
    let above = above.strip_suffix('\r').unwrap_or(above);
    // A blank line on either side of the entry would otherwise become two.
    let is_spaced = second.trim_start_matches([' ', '\t']).replace("\r\n", "\n").starts_with("\n\n");
    [if is_spaced { above.trim_end() } else { above }, second].concat()
}

/// The comments that `text` starts with, if the line ends after them.
fn rest_of_line(text: &str) -> &str {
    let mut rest = text.trim_start_matches([' ', '\t']);
    while let Some(length) = comment(rest) {
        rest = rest[length..].trim_start_matches([' ', '\t']);
    }
    if rest.starts_with(BREAKS) { &text[..text.len() - rest.len()] } else { "" }
}
