use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul};

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An exact number from 0 up, in lowest terms.
///
/// Arithmetic never overflows: a result whose terms pass 63 bits is rounded until they fit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: u64,
    denominator: u64,
}

impl Ratio {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);
    pub const MAX: Self = Self::whole(u64::MAX);

    /// Leaves room for the sum of two products of terms.
    const TERM_BITS: u32 = 63;

    /// Saturates at [`Self::MAX`].
    pub const fn whole(number: u64) -> Self {
        let most = (1 << Self::TERM_BITS) - 1;
        Self { numerator: if number < most { number } else { most }, denominator: 1 }
    }

    /// Dividing by 0 gives [`Self::MAX`].
    pub fn new(numerator: u64, denominator: u64) -> Self {
        Self::fitted(numerator.into(), denominator.into())
    }

    /// As `Ratio::ONE`, for serde's `default`.
    pub const fn one() -> Self {
        Self::ONE
    }

    pub const fn numerator(self) -> u64 {
        self.numerator
    }

    pub const fn denominator(self) -> u64 {
        self.denominator
    }

    pub const fn is_zero(self) -> bool {
        self.numerator == 0
    }

    pub const fn as_whole(self) -> Option<u64> {
        if self.denominator == 1 { Some(self.numerator) } else { None }
    }

    pub const fn floor(self) -> u64 {
        self.numerator / self.denominator
    }

    pub const fn ceil(self) -> u64 {
        self.numerator.div_ceil(self.denominator)
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        let (own, others, denominator) = self.over_common_denominator(other);
        Self::fitted(own.saturating_sub(others), denominator)
    }

    /// The whole numbers that add up to this on average, each as late as can be: 0, 1, 0, 1 for a half.
    pub fn instalment_in_arrears(self, nth: u64) -> u64 {
        self.instalment(nth, 0)
    }

    /// As [`Self::instalment_in_arrears`], but each as early as can be: 1, 0, 1, 0 for a half.
    pub fn instalment_in_advance(self, nth: u64) -> u64 {
        self.instalment(nth, self.denominator - 1)
    }

    fn instalment(self, nth: u64, head_start: u64) -> u64 {
        if let Some(whole) = self.as_whole() {
            return whole;
        }
        let before = u128::from(nth) * u128::from(self.numerator) + u128::from(head_start);
        ((before % u128::from(self.denominator)) as u64 + self.numerator) / self.denominator
    }

    fn over_common_denominator(self, other: Self) -> (u128, u128, u128) {
        (
            product(self.numerator, other.denominator),
            product(other.numerator, self.denominator),
            product(self.denominator, other.denominator),
        )
    }

    fn fitted(numerator: u128, denominator: u128) -> Self {
        if denominator == 0 {
            return Self::MAX;
        }
        let (numerator, denominator) = match (u64::try_from(numerator), u64::try_from(denominator)) {
            // Much the commoner case, and several times as quick.
            (Ok(above), Ok(below)) => {
                let (above, below) = num_rational::Ratio::new(above, below).into_raw();
                (above.into(), below.into())
            }
            _ => num_rational::Ratio::new(numerator, denominator).into_raw(),
        };
        match (u128::BITS - (numerator | denominator).leading_zeros()).saturating_sub(Self::TERM_BITS) {
            0 => Self { numerator: numerator as u64, denominator: denominator as u64 },
            excess => Self::fitted(numerator >> excess, denominator >> excess),
        }
    }
}

fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

impl Default for Ratio {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Ratio {
    fn from(number: u64) -> Self {
        Self::whole(number)
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (own, others, denominator) = self.over_common_denominator(other);
        Self::fitted(own + others, denominator)
    }
}

impl Mul for Ratio {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::fitted(product(self.numerator, other.numerator), product(self.denominator, other.denominator))
    }
}

impl Div for Ratio {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let (own, others, _) = self.over_common_denominator(other);
        Self::fitted(own, others)
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let (own, others, _) = self.over_common_denominator(*other);
        own.cmp(&others)
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Exactly, as a person would: `2`, `0.75` or `1/3`.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { numerator, denominator } = *self;
        match (0..=18).find(|&places| 10_u64.pow(places).is_multiple_of(denominator)) {
            Some(0) => write!(f, "{numerator}"),
            Some(places) => {
                let digits = numerator % denominator * (10_u64.pow(places) / denominator);
                write!(f, "{}.{digits:0width$}", self.floor(), width = places as usize)
            }
            None => write!(f, "{numerator}/{denominator}"),
        }
    }
}

impl fmt::Debug for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// In text, a whole number or else the pair of terms.
impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_whole().filter(|_| serializer.is_human_readable()) {
            Some(whole) => whole.serialize(serializer),
            None => (self.numerator, self.denominator).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Ratio {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(Terms),
            false => deserializer.deserialize_tuple(2, Terms),
        }
    }
}

struct Terms;

impl<'de> Visitor<'de> for Terms {
    type Value = Ratio;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number, or a numerator and a denominator")
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Ratio, E> {
        Ok(whole.into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, terms: A) -> Result<Ratio, A::Error> {
        let (numerator, denominator) =
            Deserialize::deserialize(de::value::SeqAccessDeserializer::new(terms))?;
        Ok(Ratio::new(numerator, denominator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instalments_never_stray_a_whole_one_from_the_exact_sum() {
        for ratio in [Ratio::new(7, 1000), Ratio::new(20, 3), Ratio::whole(4)] {
            let (mut early, mut late) = (0, 0);
            for nth in 0..2000 {
                early += ratio.instalment_in_advance(nth);
                late += ratio.instalment_in_arrears(nth);
                let exact = ratio * (nth + 1).into();
                assert_eq!((late, early), (exact.floor(), exact.ceil()));
            }
        }
    }

    #[test]
    fn huge_terms_are_rounded_and_never_overflow() {
        let nearly_one = Ratio::new((1 << 62) - 1, (1 << 62) + 1);
        assert_eq!((nearly_one * nearly_one + nearly_one + Ratio::new(1, 2)).floor(), 2);
        assert_eq!(
            [Ratio::MAX * Ratio::MAX, Ratio::MAX + Ratio::MAX, Ratio::ONE / Ratio::ZERO],
            [Ratio::MAX; 3]
        );
    }

    #[test]
    fn it_is_shown_and_saved_exactly() {
        for (ratio, shown) in
            [(Ratio::new(6, 3), "2"), (Ratio::new(21, 20), "1.05"), (Ratio::new(2, 6), "1/3")]
        {
            assert_eq!(ratio.to_string(), shown);
            assert_eq!(ron::from_str(&ron::to_string(&ratio).unwrap()), Ok(ratio));
            assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&ratio).unwrap()), Ok(ratio));
        }
    }
}
