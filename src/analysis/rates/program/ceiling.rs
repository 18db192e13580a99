//! Rows that only hold one column down, as the count of a kind of station mostly does.
//!
//! The solver takes the lowest as a bound on its column, which makes none of its steps longer.

use std::collections::BTreeMap;

use super::reduce::Reduced;
use super::{Optimum, add};

struct Ceiling {
    place: usize,
    amount: f64,
    height: f64,
}

/// By column.
#[derive(Default)]
pub struct Ceilings(BTreeMap<usize, Vec<Ceiling>>);

impl Ceilings {
    /// Takes a row if it is one, and returns whether it was.
    pub fn take(&mut self, reduced: &Reduced, place: usize) -> bool {
        let row = &reduced.rows[place];
        if row.len() == 2
            && let Some((slack, sign)) = reduced.slack_of(row)
            && let Some((column, amount)) = row.entries().find(|&(it, _)| it != slack)
            && amount * sign > 0.0
            && row.total / amount >= 0.0
        {
            self.0.entry(column).or_default().push(Ceiling { place, amount, height: row.total / amount });
            return true;
        }
        false
    }

    /// Each column that has any, and the most that it may be.
    pub fn bounds(&self) -> impl Iterator<Item = (usize, f64)> {
        self.0.iter().map(|(&column, all)| (column, all.iter().map(|it| it.height).fold(f64::MAX, f64::min)))
    }

    /// Gives them what their column would still gain at the other rows' prices. Those that it reaches together
    /// share that, so that all are blamed: raising only one of them would gain nothing.
    pub fn price(self, reduced: &Reduced, best: &mut Optimum) {
        for (column, mut reached) in self.0 {
            reached.retain(|ceiling| add(best.values[column], -ceiling.height) == 0.0);
            let worth = |&row: &usize| -reduced.rows[row].amount(column) * best.prices[row];
            let margin = reduced.columns[column].iter().map(worth).fold(reduced.costs[column], add).min(0.0);
            for Ceiling { place, amount, .. } in &reached {
                best.prices[*place] = margin / amount / reached.len() as f64;
            }
        }
    }
}
