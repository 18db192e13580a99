//! Times, speeds, chances and counts, read exactly.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::{Ratio, Tick};

/// A number from 0 up, written `2`, `0.75` or `"1/3"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(pub Ratio);

/// Why some text or float is not a [`Number`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NumberError {
    #[error("expected a number such as 2, 0.75 or \"1/3\", found `{0}`")]
    Unreadable(String),
    #[error("expected a number above 0, found {0}")]
    Negative(f64),
    #[error("expected a number between 1e-18 and 1e18, found {0:e}")]
    OutOfRange(f64),
}

/// A decimal with more digits than this has been cut short by a program, and stands for some fraction.
const EXACT_DIGITS: usize = 14;

impl TryFrom<f64> for Number {
    type Error = NumberError;

    fn try_from(float: f64) -> Result<Self, NumberError> {
        if float < 0.0 {
            return Err(NumberError::Negative(float));
        } else if float != 0.0 && !(1e-18..=1e18).contains(&float) {
            return Err(NumberError::OutOfRange(float));
        } else if float.fract() == 0.0 {
            return Ok((float as u64).into());
        }
        // The shortest decimal that reads as this float is the one that was written.
        let decimal = float.to_string();
        let (whole, places) = decimal.split_once('.').unwrap_or((&decimal, ""));
        let digits = [whole, places].concat();
        Ok(Self(match (digits.parse(), 10_u64.checked_pow(places.len() as u32)) {
            (Ok(numerator), Some(scale)) if digits.trim_start_matches('0').len() <= EXACT_DIGITS => {
                Ratio::new(numerator, scale)
            }
            _ => simplest_fraction_near(float),
        }))
    }
}

/// The first convergent that agrees to 15 digits, so that 0.3333333333333333 is a third.
fn simplest_fraction_near(float: f64) -> Ratio {
    let (mut rest, mut before, mut last) = (float, (0.0, 1.0), (1.0, 0.0));
    while last.1 == 0.0 || (last.0 / last.1 - float).abs() > float * 5e-15 {
        let next = (rest.floor() * last.0 + before.0, rest.floor() * last.1 + before.1);
        if !(next.0 < 2e18 && next.1 < 2e18) {
            break;
        }
        (rest, before, last) = (rest.fract().recip(), last, next);
    }
    Ratio::new(last.0 as u64, last.1 as u64)
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let unreadable = || NumberError::Unreadable(text.to_owned());
        let term = |term: &str| match term.trim().parse::<u64>() {
            Ok(whole) => Ok(whole.into()),
            Err(_) => Self::try_from(term.trim().parse::<f64>().map_err(|_| unreadable())?),
        };
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (Self(above), Self(below)) = (term(above)?, term(below)?);
        if below.is_zero() { Err(unreadable()) } else { Ok(Self(above / below)) }
    }
}

impl From<u64> for Number {
    fn from(whole: u64) -> Self {
        Self(whole.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_string();
        match (self.0.as_whole(), text.parse::<f64>()) {
            (Some(whole), _) => serializer.serialize_u64(whole),
            (_, Ok(float)) if Self::try_from(float) == Ok(*self) => serializer.serialize_f64(float),
            _ => serializer.collect_str(&format_args!("{}/{}", self.0.numerator(), self.0.denominator())),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNumber)
    }
}

/// A wait of 2.5 ticks is first over at tick 3.
pub(super) fn whole_ticks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Tick>, D::Error> {
    Ok(Option::<Number>::deserialize(deserializer)?.map(|Number(ticks)| ticks.ceil()))
}

struct AnyNumber;

impl Visitor<'_> for AnyNumber {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Number, E> {
        Ok(whole.into())
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Number, E> {
        self.visit_f64(whole as f64)
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Number, E> {
        float.try_into().map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_and_written_as_a_person_would() {
        for (text, numerator, denominator, written) in [
            ("2.0", 2, 1, "2"),
            ("0.007", 7, 1000, "0.007"),
            ("1.1", 11, 10, "1.1"),
            ("1e3", 1000, 1, "1000"),
            ("0.30000000000000004", 3, 10, "0.3"),
            ("0.333333333333333", 1, 3, r#""1/3""#),
            ("6.666666666666667", 20, 3, r#""20/3""#),
            (r#""1.5 / 7""#, 3, 14, r#""3/14""#),
        ] {
            let number: Number = ron::from_str(text).unwrap();
            assert_eq!(number.0, Ratio::new(numerator, denominator), "{text}");
            assert_eq!(ron::to_string(&number).unwrap(), written);
        }
        for text in ["-1", "NaN", "inf", "1e-30", "1e30", r#""1/0""#, r#""soon""#, "[1]"] {
            assert!(ron::from_str::<Number>(text).is_err(), "{text}");
        }
    }
}
