//! One varied value, written `recipes.cook.ticks=10,20,40..80:20`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::MAX_RUNS;
use crate::scenario::Setting;

/// The digits after the point that a range may have. Its sums are done in whole units of the last.
const MOST_DECIMALS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    pub path: String,
    /// Each as `--set` would take it.
    pub values: Vec<String>,
}

impl Axis {
    /// `values` are separated by commas, and any of them may be a range.
    pub fn new(path: &str, values: &str) -> Result<Self, String> {
        let mut axis = Self { path: path.trim().to_owned(), values: Vec::new() };
        for part in split(values)? {
            match range(part) {
                Some(range) => axis.values.extend(range?),
                None if part.is_empty() => return Err("a value is missing; write them as 10,20,30".into()),
                None => axis.values.push(part.to_owned()),
            }
            if axis.values.len() > MAX_RUNS {
                return Err(too_many());
            }
        }
        Ok(axis)
    }

    /// Its values as numbers, if all of them are.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| value.parse().ok().filter(|it: &f64| it.is_finite())).collect()
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let setting: Setting =
            text.parse().map_err(|_| "write PATH=A,B,C, as in recipes.cook.ticks=10,20,30")?;
        Self::new(&setting.path, &setting.value)
    }
}

/// At the commas that are outside all brackets and quotes.
fn split(text: &str) -> Result<Vec<&str>, String> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_i32, false, false);
    let is_separator = |letter| {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => is_escaped = letter == '\\',
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' => return depth == 0,
            _ => {}
        }
        false
    };
    let parts = text.split(is_separator).map(str::trim).collect();
    if depth == 0 && !is_quoted { Ok(parts) } else { Err("its brackets or quotes don't pair up".into()) }
}

/// `None` unless it starts like `10..50:5`, with a number and two dots.
fn range(text: &str) -> Option<Result<Vec<String>, String>> {
    let (first, rest) = text.split_once("..")?;
    scaled(first)?;
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (Some(first), Some(last), Some(step @ 1..)) = (scaled(first), scaled(last), scaled(step)) else {
        return Some(Err(format!("write the range `{text}` as FIRST..LAST:STEP, with a step above 0")));
    };
    let steps = (last - first).abs() / step;
    let values = (0..=steps).map(|index| written(first + index * step * (last - first).signum()));
    Some(if steps < MAX_RUNS as i128 { Ok(values.collect()) } else { Err(too_many()) })
}

/// Exactly, since a range that steps by 0.1 must reach its end.
fn scaled(number: &str) -> Option<i128> {
    let (whole, decimals) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    let is_plain = whole.ends_with(|it: char| it.is_ascii_digit()) && decimals.len() <= MOST_DECIMALS;
    let scaled: i128 = format!("{whole}{decimals:0<MOST_DECIMALS$}").parse().ok()?;
    (is_plain && scaled.unsigned_abs() < 1 << 100).then_some(scaled)
}

fn written(scaled: i128) -> String {
    let (sign, one) = (if scaled < 0 { "-" } else { "" }, 10_i128.pow(MOST_DECIMALS as u32));
    let text = format!("{sign}{}.{:0MOST_DECIMALS$}", scaled.abs() / one, scaled.abs() % one);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn too_many() -> String {
    format!("these are too many values; the limit is {MAX_RUNS} runs")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        Axis::new("path", text).map(|axis| axis.values.join(" | "))
    }

    #[test]
    fn commas_inside_a_value_stay_in_it() {
        assert_eq!(values("(1, 2), Open(3, 4),Pull").unwrap(), "(1, 2) | Open(3, 4) | Pull");
        assert_eq!(values(r#"[],["a,(\"", "b"],"1..2""#).unwrap(), r#"[] | ["a,(\"", "b"] | "1..2""#);
        assert_eq!(values("../a.map").unwrap(), "../a.map");
    }

    #[test]
    fn a_range_holds_both_its_ends() {
        assert_eq!(values("0,10..30:10, 1..=2").unwrap(), "0 | 10 | 20 | 30 | 1 | 2");
        assert_eq!(values("0.1..-0.2:0.1").unwrap(), "0.1 | 0 | -0.1 | -0.2");
        assert_eq!(values("1..6:2,7..7").unwrap(), "1 | 3 | 5 | 7");
    }

    #[test]
    fn slips_are_refused() {
        for text in
            ["", "1,,2", "(1, 2", "1)", "\"a", "1..", "1..x", "1..5:0", "1..5:-1", "1..99999999999999"]
        {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
