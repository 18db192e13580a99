//! Writes CSV in which a spreadsheet takes no cell for a formula.

use std::borrow::Cow;
use std::path::Path;

use super::Error;
use super::write::{self, Kind};

/// A spreadsheet takes a cell that starts with this for text.
const GUARD: char = '\'';

/// Rows of cells, on their way to being CSV.
pub struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    pub fn new(header: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut sheet = Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()));
        sheet.row(header);
        sheet
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| guarded(cell.as_ref()).into_owned());
        self.0.write_record(cells).expect("memory takes any row");
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory takes any row")).expect("the cells were text")
    }

    /// As [`Self::into_text`], with the byte order mark without which Excel garbles accents.
    pub fn into_file_text(self) -> String {
        let text = self.into_text();
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }

    /// Writes it whole or not at all. It replaces only a table whose first column has the same heading.
    pub fn save(self, path: &Path) -> Result<(), Error> {
        let text = self.into_file_text();
        write::replace(path, Kind::Sheet(first_heading(&text)), &text)
    }
}

/// The first row is the header.
impl<R: IntoIterator<Item: AsRef<str>>> FromIterator<R> for Sheet {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut rows = rows.into_iter();
        let mut sheet = Self::new(rows.next().into_iter().flatten());
        rows.for_each(|row| sheet.row(row));
        sheet
    }
}

pub(super) fn first_heading(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').split([',', '\n']).next().unwrap_or_default()
}

fn guarded(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("{GUARD}{cell}").into() } else { cell.into() }
}

/// Undoes [`guarded`]: Excel and LibreOffice keep the mark when they save the file again.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix(GUARD).filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that already looks guarded is guarded again, so that it reads back as it was.
fn needs_guard(cell: &str) -> bool {
    let text = cell.trim_start_matches(GUARD);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number;
    // `1/3` would become the third of January.
    let is_date = text.split_once('/').is_some_and(|(month, day)| is_digits(month) && is_digits(day));
    is_formula || is_date || text.starts_with(['\t', '\r'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let mut sheet = Sheet::new(["=a", "b"]);
        sheet.row(["+1+2", "-2.5", "@x", " =1", "-inf", "1/3", "a,b", "'quoted'", "'=a"]);
        assert_eq!(sheet.into_text(), "'=a,b\n'+1+2,-2.5,'@x,' =1,'-inf,'1/3,\"a,b\",'quoted',''=a\n");
    }
}
