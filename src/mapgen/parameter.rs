//! The one table of a generator's parameters, which serves files, the command line, the window and the docs.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

/// Something about a kind of map that can be set.
#[derive(Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub about: &'static str,
    pub usual: u16,
    pub least: u16,
    pub most: u16,
    /// For a choice, what each number is called. Empty for a quantity.
    pub words: &'static [&'static str],
}

/// What a person writes for a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u64),
    Word(String),
}

impl Parameter {
    /// The number that stands for a value, if it is one of this parameter's.
    pub fn number(&self, value: &Value) -> Option<u16> {
        let number = match value {
            Value::Number(number) => u16::try_from(*number).ok().filter(|_| self.words.is_empty())?,
            Value::Word(word) => self.words.iter().position(|known| known == word)? as u16,
        };
        (self.least..=self.most).contains(&number).then_some(number)
    }

    pub fn value(&self, number: u16) -> Value {
        let word = self.words.get(usize::from(number));
        word.map_or(Value::Number(number.into()), |&word| Value::Word(word.to_owned()))
    }

    /// What it may be, in words.
    pub fn values(&self) -> String {
        match self.words.split_last() {
            Some((last, others)) => format!("`{}` or `{last}`", others.join("`, `")),
            None => format!("from {} to {}", self.least, self.most),
        }
    }
}

impl FromStr for Value {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Word(text.trim_matches('"').to_owned()), Self::Number))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => write!(f, "{word:?}"),
        }
    }
}

/// The type of a parameter, inside its generator.
pub(super) trait Dial {
    const WORDS: &'static [&'static str] = &[];

    fn from_number(number: u16) -> Self;
}

impl Dial for u16 {
    fn from_number(number: u16) -> Self {
        number
    }
}

/// A generator's own struct, with a field for each parameter.
pub(super) trait Parameters {
    const ABOUT: &'static str;
    const TABLE: &'static [Parameter];

    /// `numbers` has one for each row of the table, within its range.
    fn from_numbers(numbers: &[u16]) -> Self;
}

/// Defines a struct and its [`Parameters`]. The doc comments are what users read.
macro_rules! parameters {
    ($(#[doc = $about:literal])+ struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $usual:expr $(, $least:literal..=$most:literal)?;)+
    }) => {
        $(#[doc = $about])+
        pub(in $crate::mapgen) struct $name {
            $($(#[doc = $help])+ $field: $type,)+
        }

        const _: () = {
            use $crate::mapgen::parameter::{Dial, Parameter, Parameters};

            impl Parameters for $name {
                const ABOUT: &'static str = concat!($($about),+).trim_ascii();
                const TABLE: &'static [Parameter] = &[$({
                    let words = <$type as Dial>::WORDS;
                    let (least, most) = [$(($least, $most),)? (0, words.len().saturating_sub(1) as u16)][0];
                    let (name, about) = (stringify!($field), concat!($($help),+).trim_ascii());
                    Parameter { name, about, usual: $usual as u16, least, most, words }
                }),+];

                fn from_numbers(numbers: &[u16]) -> Self {
                    let &[$($field),+] = numbers else { unreachable!("there is a number for each row") };
                    Self { $($field: Dial::from_number($field)),+ }
                }
            }
        };
    };
}

/// Defines an enum that a parameter can be, with the word for each variant.
macro_rules! choice {
    (enum $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        enum $name {
            $($variant),+
        }

        impl $crate::mapgen::parameter::Dial for $name {
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn from_number(number: u16) -> Self {
                [$(Self::$variant),+][usize::from(number)]
            }
        }
    };
}

pub(super) use {choice, parameters};
