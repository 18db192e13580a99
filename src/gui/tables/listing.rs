//! A table's rows, filtered and sorted a slice at a time so that no frame waits for a large table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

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
    words: Vec<String>,
    unread: std::iter::Enumerate<std::vec::IntoIter<S::Row>>,
    ranked: BTreeMap<(Place, usize), S::Row>,
    found: Vec<S::Row>,
}

impl<S: Sheet> Listing<S> {
    const SLICE: Duration = Duration::from_millis(3);
    const ROWS_PER_LOOK_AT_THE_CLOCK: usize = 32;

    pub fn begin(view: &View, query: Query) -> Self {
        Self {
            words: query.filter.split_whitespace().map(str::to_lowercase).collect(),
            query,
            serial: view.frame.serial,
            unread: S::rows(view).into_iter().enumerate(),
            ranked: BTreeMap::new(),
            found: Vec::new(),
        }
    }

    /// Works for one slice of time. Returns the rows once all have been read.
    pub fn advance(&mut self, view: &View, columns: &[Column<S::Row>]) -> Option<Vec<S::Row>> {
        let deadline = Instant::now() + Self::SLICE;
        for steps in 1.. {
            if let Some((index, row)) = self.unread.next() {
                self.read(view, columns, index, row);
            } else if let Some((_, row)) = self.ranked.pop_first() {
                self.found.push(row);
            } else {
                return Some(std::mem::take(&mut self.found));
            }
            if steps % Self::ROWS_PER_LOOK_AT_THE_CLOCK == 0 && Instant::now() >= deadline {
                break;
            }
        }
        None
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
        if self.words.is_empty() {
            return true;
        }
        let texts: Vec<_> =
            columns.iter().map(|column| (column.cell)(view, row).text(view).to_lowercase()).collect();
        self.words.iter().all(|word| {
            let titled = word.split_once(':').and_then(|(title, word)| {
                Some((columns.iter().position(|column| column.title.eq_ignore_ascii_case(title))?, word))
            });
            match titled {
                Some((column, word)) => texts[column].contains(word),
                None => texts.iter().any(|text| text.contains(word)),
            }
        })
    }
}
