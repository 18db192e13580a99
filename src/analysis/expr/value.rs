//! A number, as each kind of output writes it.

use std::fmt;

/// Shows a number as a person would write it: `3`, `0.333333`, `undefined`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(pub f64);

impl Value {
    /// Whole if it is, and `null` if it is undefined or infinite.
    pub fn json(self) -> serde_json::Value {
        if (self.0 as i64) as f64 == self.0 { (self.0 as i64).into() } else { self.0.into() }
    }

    /// For CSV: every digit, and nothing if it is undefined or infinite.
    pub fn cell(self) -> String {
        if self.0.is_finite() { (self.0 + 0.0).to_string() } else { String::new() }
    }

    /// To three figures, or to a whole number if that has more.
    #[must_use]
    pub fn rounded(self) -> Self {
        let scale = 10_f64.powf((2.0 - self.0.abs().log10().floor()).clamp(0.0, 6.0));
        Self((self.0 * scale).round() / scale)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_nan() {
            return f.pad("undefined");
        }
        // Adding zero turns -0 into 0.
        f.pad(format!("{:.6}", self.0 + 0.0).trim_end_matches('0').trim_end_matches('.'))
    }
}
