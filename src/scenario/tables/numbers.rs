//! Numbers as spreadsheets write them: `1.5`, `1,5`, `1,234.5`, `1 234`, `1/3`.
//!
//! Only `1,500` and `1.500` can be read in two ways. The table's other numbers decide, or else it is an error.

use serde_json::Value;

/// The mark that a table is known to put before its decimals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decimals {
    Known(char),
    /// No number shows it, and the delimiter suggests a comma.
    LikelyComma,
    /// It uses both.
    Mixed,
}

enum Reading {
    /// As Rust would write it, and the decimal mark that it had.
    Plain(String, Option<char>),
    /// This mark has three digits after it and no more than three before.
    Either(char),
}

impl Decimals {
    pub fn of<'a>(words: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let mut marks = words.filter_map(|word| match read(word)? {
            Reading::Plain(_, mark) => mark,
            Reading::Either(_) => None,
        });
        match marks.next() {
            Some(first) if marks.all(|mark| mark == first) => Self::Known(first),
            Some(_) => Self::Mixed,
            None if delimiter == b';' => Self::LikelyComma,
            None => Self::Known('.'),
        }
    }

    pub fn parse(self, text: &str) -> Result<Value, String> {
        let plain = match read(text) {
            _ if let Some(fraction) = fraction(text) => return Ok(fraction),
            Some(Reading::Plain(plain, _)) => plain,
            Some(Reading::Either(mark)) if self == Self::Known(mark) => text.replace(',', "."),
            // A spreadsheet drops the last zeros of decimals, and keeps those of thousands.
            Some(Reading::Either(',')) if self == Self::LikelyComma && !text.ends_with('0') => {
                text.replace(',', ".")
            }
            Some(Reading::Either(mark)) => {
                let whole = text.replace(mark, "");
                return Err(format!("`{text}` may be thousands or decimals; write `{whole}` or `{text}0`"));
            }
            None => return Err(format!("`{text}` is not a number; write one like `2`, `0.5` or `1/3`")),
        };
        let number: f64 = plain.parse().expect("`read` tried it");
        Ok(if (number as i64) as f64 == number { (number as i64).into() } else { number.into() })
    }
}

pub fn is_number(text: &str) -> bool {
    read(text).is_some() || fraction(text).is_some()
}

/// `1/3` or `1 1/3`, as the string that the format takes for it.
fn fraction(text: &str) -> Option<Value> {
    let (whole, part) = text.split_once(' ').unwrap_or(("0", text));
    let (over, under) = part.split_once('/')?;
    let [whole, over, under] = [whole, over, under].map(|digits| digits.parse::<u64>().ok());
    Some(format!("{}/{}", whole?.checked_mul(under?)?.checked_add(over?)?, under?).into())
}

fn read(text: &str) -> Option<Reading> {
    let (sign, digits) = match text.strip_prefix(['-', '−']) {
        Some(digits) => ("-", digits),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let ungrouped = |whole: &str| {
        let mark = whole.chars().find(|it| !it.is_ascii_digit())?;
        let groups: Vec<_> = whole.split(mark).collect();
        let is_grouped = ",. '’".contains(mark)
            && (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3)
            && groups.iter().all(|group| is_digits(group));
        is_grouped.then(|| (groups.concat(), mark, groups.len()))
    };
    let (plain, mark) = match (ungrouped(digits), digits.rfind([',', '.'])) {
        (Some((_, mark @ (',' | '.'), 2)), _) => return Some(Reading::Either(mark)),
        (Some((whole, ..)), _) => (whole, None),
        (None, None) => (digits.to_owned(), None),
        (None, Some(at)) => {
            let (whole, mark) = (&digits[..at], digits[at..].chars().next());
            let grouped = ungrouped(whole).filter(|&(_, other, _)| Some(other) != mark);
            (format!("{}.{}", grouped.as_ref().map_or(whole, |it| &it.0), &digits[at + 1..]), mark)
        }
    };
    let is_sound = plain.starts_with(|it: char| it.is_ascii_digit() || it == '.');
    (is_sound && plain.parse().is_ok_and(f64::is_finite))
        .then(|| Reading::Plain(format!("{sign}{plain}"), mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, others: &[&str], delimiter: u8) -> Option<String> {
        Decimals::of(others.iter().copied(), delimiter).parse(text).ok().map(|value| value.to_string())
    }

    #[test]
    fn what_has_one_reading_is_read_in_any_table() {
        let cases = [
            ("2", "2"),
            ("2,00", "2"),
            ("-3", "-3"),
            (".5", "0.5"),
            ("0,125", "0.125"),
            ("1234,567", "1234.567"),
            ("1,234.5", "1234.5"),
            ("1.234,5", "1234.5"),
            ("1.234.567", "1234567"),
            ("1 234", "1234"),
            ("1'234", "1234"),
            ("1,5E+03", "1500"),
            ("1 1/3", "\"4/3\""),
        ];
        for (text, value) in cases {
            assert_eq!(parse(text, &["0.5", "0,5"], b',').as_deref(), Some(value), "{text}");
        }
        for text in ["", ".", "inf", "NaN", "1e999", "1,2,3", "1.234.5", "5 s", "3-Jan", "1/3/2024", "--1"] {
            assert_eq!(parse(text, &[], b','), None, "{text}");
        }
    }

    #[test]
    fn three_decimals_are_read_only_where_they_cannot_be_thousands() {
        let decimal = Some("1.125".to_owned());
        assert_eq!(parse("1.125", &[], b','), decimal);
        assert_eq!(parse("1,125", &[], b';'), decimal);
        assert_eq!(parse("1,125", &["0,5"], b'\t'), decimal);
        assert_eq!(parse("1.125", &["0.5"], b';'), decimal);
        assert_eq!(parse("1,125", &[], b','), None);
        assert_eq!(parse("1.125", &[], b';'), None);
        assert_eq!(parse("1,200", &[], b';'), None);
        assert_eq!(parse("1.125", &["0,5"], b'\t'), None);
    }
}
