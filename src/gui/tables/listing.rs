//! A table's rows, filtered and sorted a slice at a time so that no frame waits for a large table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Instant;

use super::cell::Rank;
use super::sheet::{Column, Sheet};
use crate::gui::view::View;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// Words that must all be somewhere in the row; or, as in `phase:work`, in the column of that title.
    pub filter: String,
    /// `None` for the rows' natural order.
    pub sort: Option<Sort>,
    pub reveal_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Rising(Rank),
    Falling(Reverse<Rank>),
    Last,
}

/// One pass over a sheet's rows.
pub struct Listing<S: Sheet> {
    pub query: Query,
    /// The frame that it began with.
    pub serial: u64,
    /// Each with the column that it must be in, if it names one.
    words: Vec<(Option<usize>, String)>,
    unread: std::iter::Enumerate<std::vec::IntoIter<S::Row>>,
    ranked: BTreeMap<(Place, usize), S::Row>,
    found: Vec<S::Row>,
}

impl<S: Sheet> Listing<S> {
    pub fn begin(view: &View, columns: &[Column<S::Row>], query: Query) -> Self {
        let word = |word: &str| {
            let titled = word.split_once(':').and_then(|(title, word)| {
                Some((
                    Some(columns.iter().position(|column| column.title.eq_ignore_ascii_case(title))?),
                    word,
                ))
            });
            let (column, word) = titled.unwrap_or((None, word));
            (column, word.to_lowercase())
        };
        let words: Vec<_> = query.filter.split_whitespace().map(word).collect();
        let (mut unread, mut found) = (S::rows(view), Vec::new());
        if words.is_empty() && query.sort.is_none() && !view.has_secrets() {
            std::mem::swap(&mut unread, &mut found);
        }
        Self {
            words,
            query,
            serial: view.frame.serial,
            unread: unread.into_iter().enumerate(),
            ranked: BTreeMap::new(),
            found,
        }
    }

    /// Works for one slice of time. Returns the rows once all have been read.
    pub fn advance(&mut self, view: &View, columns: &[Column<S::Row>]) -> Option<Vec<S::Row>> {
        let deadline = view.deadline();
        loop {
            if let Some((index, row)) = self.unread.next() {
                self.read(view, columns, index, row);
            } else if let Some((_, row)) = self.ranked.pop_first() {
                self.found.push(row);
            } else {
                return Some(std::mem::take(&mut self.found));
            }
            if Instant::now() >= deadline {
                return None;
            }
        }
    }

    fn read(&mut self, view: &View, columns: &[Column<S::Row>], index: usize, row: S::Row) {
        if !S::shows(view, row) || !self.matches(view, columns, row) {
            return;
        }
        let Some(sort) = self.query.sort else { return self.found.push(row) };
        let place = match (columns[sort.column].cell)(view, row).rank(view) {
            Some(rank) if sort.descending => Place::Falling(Reverse(rank)),
            Some(rank) => Place::Rising(rank),
            None => Place::Last,
        };
        self.ranked.insert((place, index), row);
    }

    fn matches(&self, view: &View, columns: &[Column<S::Row>], row: S::Row) -> bool {
        // A cell is put into words only if those before it lack a word.
        let mut texts: Vec<String> = Vec::new();
        let text = |column: usize| (columns[column].cell)(view, row).text(view).to_lowercase();
        self.words.iter().all(|(column, word)| match *column {
            Some(column) => text(column).contains(word),
            None => (0..columns.len()).any(|column| {
                texts.extend((texts.len()..=column).map(text));
                texts[column].contains(word)
            }),
        })
    }
}
