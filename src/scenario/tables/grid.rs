//! Finds the table in what a spreadsheet saved: its delimiter, its header, and the rows that say something.

use std::ops::Range;

use super::columns::{COLUMNS, Column, REQUIRED};
use super::listed;
use crate::scenario::source::Source;
use crate::scenario::{Error, sheet};

/// How far down a header is looked for.
const MOST_TITLE_ROWS: usize = 100;

pub struct Grid {
    pub delimiter: u8,
    pub rows: Vec<Row>,
    /// The headings of the columns that are not ours.
    pub ignored: Vec<String>,
}

pub struct Row {
    /// As a spreadsheet counts, for which a cell with line breaks is still one row.
    pub number: usize,
    pub span: Range<usize>,
    /// None is blank.
    pub cells: Vec<(&'static Column, String)>,
}

struct Record {
    row: Row,
    texts: Vec<String>,
}

impl Grid {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let (delimiter, place) = find_header(source)?;
        let mut records = records(&source.text, delimiter).skip(place);
        let header = records.next().expect("it was just found");
        let columns: Vec<_> = header.texts.iter().map(|text| Column::headed(text)).collect();
        check_header(source, &header, &columns)?;

        let mut rows = Vec::new();
        for Record { mut row, texts } in records.filter(|record| record.texts != header.texts) {
            let written = &source.text[row.span.clone()];
            if written.contains('\n') && written.matches('"').count() % 2 == 1 {
                return Err(row.error(source, "a `\"` is never closed, so the rows below would be lost"));
            }
            if let Some(extra) = texts.iter().skip(columns.len()).find(|text| !text.is_empty()) {
                let message =
                    format!("`{extra}` is under no heading; a cell with a comma in it needs quotes");
                return Err(row.error_at(source, extra, message));
            }
            let cells = columns.iter().zip(texts).filter_map(|(&column, text)| Some((column?, text)));
            row.cells = cells.filter(|(_, text)| !["", "-", "–", "—"].contains(&text.as_str())).collect();
            // Items get their ids as they are met, which must not depend on the order of the columns.
            row.cells.sort_by_key(|(column, _)| COLUMNS.iter().position(|it| it.heading == column.heading));
            rows.extend((!row.cells.is_empty()).then_some(row));
        }
        let ignored =
            header.texts.into_iter().filter(|text| !text.is_empty() && Column::headed(text).is_none());
        Ok(Self { delimiter, rows, ignored: ignored.collect() })
    }
}

impl Row {
    pub fn get(&self, heading: &str) -> Option<&str> {
        self.cells.iter().find(|(column, _)| column.heading == heading).map(|(_, text)| text.as_str())
    }

    pub fn error(&self, source: &Source, message: impl ToString) -> Error {
        source.error(self.span.clone(), format!("row {}: {}", self.number, message.to_string()))
    }

    /// Marks `text`, if the row has it as written.
    pub fn error_at(&self, source: &Source, text: &str, message: impl ToString) -> Error {
        let start = source.text[self.span.clone()].find(text).map(|at| self.span.start + at);
        let span = start.map_or(self.span.clone(), |start| start..start + text.len());
        Self { span, number: self.number, cells: Vec::new() }.error(source, message)
    }
}

/// The delimiter and the row that give the most of our headings.
fn find_header(source: &Source) -> Result<(u8, usize), Error> {
    let declared =
        source.text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let candidates = declared.into_iter().chain(*b",;\t|").flat_map(|delimiter| {
        records(&source.text, delimiter).take(MOST_TITLE_ROWS).enumerate().map(move |(place, record)| {
            let known = record.texts.iter().filter_map(|text| Column::headed(text)).count();
            (known, delimiter, place)
        })
    });
    let best =
        candidates.filter(|&(known, ..)| known > 1).min_by_key(|&(known, ..)| std::cmp::Reverse(known));
    best.map(|(_, delimiter, place)| (delimiter, place)).ok_or_else(|| {
        Error::new("this table has no header row")
            .in_file(&source.name)
            .noting("its columns are `recipe`, `station`, `seconds` or `ticks`, `inputs` and `outputs`")
    })
}

fn check_header(source: &Source, header: &Record, columns: &[Option<&Column>]) -> Result<(), Error> {
    let headings: Vec<_> = columns.iter().flatten().map(|column| column.heading).collect();
    if let Some(twice) = (1..headings.len()).find(|&at| headings[..at].contains(&headings[at])) {
        return Err(header.row.error(source, format!("the column `{}` is given twice", headings[twice])));
    }
    match REQUIRED.iter().find(|choices| !choices.iter().any(|choice| headings.contains(choice))) {
        Some(missing) => {
            let message = format!("there is no column `{}`", missing.join("` or `"));
            let found = header.texts.iter().filter(|text| !text.is_empty());
            Err(header.row.error(source, message).noting(format!("the columns are {}", listed(found))))
        }
        None => Ok(()),
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        let written = &text[from..reader.position().byte() as usize];
        let empty_rows = written.len() - written.trim_start_matches('\n').len();
        number += 1 + empty_rows;
        let span = from + empty_rows..from + empty_rows + written.trim_matches('\n').len();
        Some(Record {
            row: Row { number, span, cells: Vec::new() },
            texts: record.iter().map(clean).collect(),
        })
    })
}

/// Without what can't be seen in a spreadsheet.
fn clean(cell: &str) -> String {
    let cell = cell.replace(['\u{200b}', '\u{feff}'], "").replace(['\u{a0}', '\u{202f}'], " ");
    // After `, ` a quote is not at the start of its cell, where CSV looks for one.
    let quoted = cell.strip_prefix(' ').and_then(|it| it.trim().strip_prefix('"')?.strip_suffix('"'));
    let cell = quoted.unwrap_or(&cell).trim();
    sheet::unguarded(cell).to_owned()
}
