//! Linear programs in standard form: each row adds up to its total, and no column is negative.
//!
//! An inequality is a row with a column for its slack. So the best solutions of one aim are exactly
//! those that use no column with a reduced cost, and the next aim needs only a smaller program, with
//! no tolerance on the last one for it to trade against.

mod ceiling;
mod reduce;
mod simplex;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use self::reduce::Reduced;

/// Smaller than this, beside the numbers that it came from, a value is round-off.
const NOISE: f64 = 1e-9;

/// Smaller than this, a value from the solver is round-off whatever it came from.
const DUST: f64 = 1e-11;

/// A solution is refused if a row is out by more than this share of its traffic, or of the largest total.
const IMBALANCE: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub totals: Vec<f64>,
    /// The rows that each one enters, each at most once, and by how much.
    pub columns: Vec<Vec<(usize, f64)>>,
    /// Columns that the best solution seldom needs, and without which far more rows leave no choice. They are
    /// left out until the prices show that one would pay.
    pub reserves: BTreeSet<usize>,
}

pub struct Optimum {
    /// By column.
    pub values: Vec<f64>,
    /// By row: how much the cost would rise with its total.
    pub prices: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Infeasible,
    /// The arithmetic gave out.
    Numerical,
}

impl Optimum {
    /// Whether this row holds the result back.
    pub fn is_binding(&self, row: usize) -> bool {
        self.prices[row].abs() > NOISE
    }
}

impl Program {
    /// Takes the columns that enter it, and by how much.
    pub fn add_row(&mut self, entries: impl IntoIterator<Item = (usize, f64)>, total: f64) -> usize {
        let row = self.totals.len();
        self.totals.push(total);
        entries.into_iter().for_each(|(column, amount)| self.columns[column].push((row, amount)));
        row
    }

    /// A row that adds up to `most` or less.
    pub fn add_limit(&mut self, entries: impl IntoIterator<Item = (usize, f64)>, most: f64) -> usize {
        let row = self.add_row(entries, most);
        self.add_column(vec![(row, 1.0)]);
        row
    }

    pub fn add_column(&mut self, entries: Vec<(usize, f64)>) -> usize {
        self.columns.push(entries);
        self.columns.len() - 1
    }

    /// The columns' values with the least of each aim in turn. An aim gives each column a cost of 0 or more.
    pub fn least(&self, aims: &[Vec<f64>]) -> Result<Vec<f64>, Failure> {
        // The first aims can usually be met in full, and to try so is quicker than to find it out.
        let assuming = |met: usize| {
            let is_free = |&column: &usize| aims[..met].iter().all(|costs| costs[column] == 0.0);
            self.in_turn((0..self.columns.len()).filter(is_free).collect(), &aims[met..])
        };
        (1..aims.len()).rev().find_map(|met| assuming(met).ok()).map_or_else(|| assuming(0), Ok)
    }

    /// With the greatest sum of these columns, which must be bounded.
    pub fn most(&self, columns: impl IntoIterator<Item = usize>) -> Result<Optimum, Failure> {
        self.cheapest(&self.aim(columns.into_iter().map(|column| (column, -1.0))))
    }

    /// With the least cost, which must be bounded.
    pub fn cheapest(&self, costs: &[f64]) -> Result<Optimum, Failure> {
        self.solve(&Vec::from_iter(0..self.columns.len()), costs)
    }

    /// A label for each row, which is the same for two if columns join them, however indirectly.
    pub fn parts(&self) -> Vec<usize> {
        parts(self.totals.len(), self.columns.iter().map(|entries| entries.iter().map(|&(row, _)| row)))
    }

    /// These costs, and none for the other columns.
    pub fn aim(&self, costs: impl IntoIterator<Item = (usize, f64)>) -> Vec<f64> {
        let mut aim = vec![0.0; self.columns.len()];
        costs.into_iter().for_each(|(column, cost)| aim[column] = cost);
        aim
    }

    fn in_turn(&self, mut open: Vec<usize>, aims: &[Vec<f64>]) -> Result<Vec<f64>, Failure> {
        let mut best = Vec::new();
        for (place, costs) in aims.iter().enumerate() {
            // What one aim has reached the next can reach, unless round-off is in the way.
            let blame = |failure| if place == 0 { failure } else { Failure::Numerical };
            let optimum = self.solve(&open, costs).map_err(blame)?;
            open.retain(|&it| optimum.values[it] > 0.0 || self.margin(it, costs, &optimum).is_ge());
            best = optimum.values;
        }
        Ok(best)
    }

    /// What a column is worth at these prices, against its cost. Round-off is no difference.
    fn margin(&self, column: usize, costs: &[f64], Optimum { prices, .. }: &Optimum) -> Ordering {
        let worth = self.columns[column].iter().map(|&(row, amount)| amount * prices[row]);
        let size = costs[column].abs() + worth.clone().map(f64::abs).sum::<f64>();
        let gain = worth.sum::<f64>() - costs[column];
        if gain.abs() <= NOISE * size + DUST { Ordering::Equal } else { gain.total_cmp(&0.0) }
    }

    /// Every column but the `open` ones stays at 0.
    fn solve(&self, open: &[usize], costs: &[f64]) -> Result<Optimum, Failure> {
        let (mut reserves, mut active): (Vec<_>, Vec<_>) =
            open.iter().partition(|it| self.reserves.contains(it));
        loop {
            let outcome = self.solve_with(&active, costs);
            let is_called = |column: &mut usize| match &outcome {
                Ok(best) => self.margin(*column, costs, best).is_gt(),
                Err(_) => true,
            };
            let called: Vec<_> = reserves.extract_if(.., is_called).collect();
            if called.is_empty() {
                return outcome;
            }
            active.extend(called);
        }
    }

    fn solve_with(&self, open: &[usize], costs: &[f64]) -> Result<Optimum, Failure> {
        let largest = self.totals.iter().map(|total| total.abs()).filter(|&it| it > 0.0).reduce(f64::max);
        let largest = largest.unwrap_or(1.0);
        let reduced = Reduced::of(self, open, costs);
        let best = simplex::solve(&reduced, largest)?;
        Some(reduced.restore(best)).filter(|it| self.balances(&it.values, largest)).ok_or(Failure::Numerical)
    }

    fn balances(&self, values: &[f64], largest: f64) -> bool {
        let mut rows: Vec<_> = self.totals.iter().map(|&total| (-total, largest)).collect();
        for (entries, value) in self.columns.iter().zip(values) {
            for &(row, amount) in entries {
                let (excess, traffic) = &mut rows[row];
                *excess += amount * value;
                *traffic += (amount * value).abs();
            }
        }
        rows.into_iter().all(|(excess, traffic)| traffic.is_finite() && excess.abs() <= IMBALANCE * traffic)
    }
}

/// What is left of terms that cancel is round-off, which must not pass for a gain.
fn add(a: f64, b: f64) -> f64 {
    if (a + b).abs() < NOISE * a.abs() { 0.0 } else { a + b }
}

/// See [`Program::parts`]. Each column is given as its rows.
fn parts(rows: usize, columns: impl Iterator<Item = impl Iterator<Item = usize>>) -> Vec<usize> {
    let mut parts = UnionFind::new(rows);
    for mut rows in columns {
        let Some(first) = rows.next() else { continue };
        rows.for_each(|row| _ = parts.union(first, row));
    }
    parts.into_labeling()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    /// Prices at which no column pays, and the totals are worth the cost, prove that nothing is cheaper.
    #[test]
    fn every_solution_comes_with_prices_that_prove_it_the_best() {
        for seed in 0..400 {
            let mut random = Pcg32::seed_from_u64(seed);
            let mut program = Program { totals: vec![0.0; 10], ..Program::default() };
            for _ in 0..16 {
                let amounts = (0..10).map(|row| (row, f64::from(random.random_range(-20..=20))));
                let entries: Vec<_> = amounts.filter(|&(_, it)| it != 0.0 && it.abs() <= 3.0).collect();
                // Some columns are known to balance the totals, so there is a solution.
                let value = f64::from(random.random_range(-6..=3).max(0));
                entries.iter().for_each(|&(row, amount)| program.totals[row] += amount * value);
                program.add_column(entries);
            }
            if seed % 2 == 0 {
                program.add_limit((0..16).map(|column| (column, 1.0)), 50.0);
            }
            for _ in 0..seed % 7 {
                let (column, amount) = (random.random_range(0..16), f64::from(random.random_range(1..4)));
                program.add_limit([(column, amount)], amount * f64::from(random.random_range(3..6)));
            }
            program.reserves.extend((0..16).filter(|_| seed % 3 == 0 && random.random()));
            let least = if seed % 2 == 0 { -3 } else { 0 };
            let costs = program.aim((0..16).map(|column| (column, f64::from(random.random_range(least..4)))));

            let Optimum { values, prices } = program.cheapest(&costs).unwrap();
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
            assert!((dot(&costs, &values) - dot(&prices, &program.totals)).abs() < 1e-6, "seed {seed}");
            for ((entries, cost), value) in program.columns.iter().zip(costs).zip(values) {
                let worth: f64 = entries.iter().map(|&(row, amount)| amount * prices[row]).sum();
                assert!(value >= 0.0 && worth <= cost + 1e-6, "seed {seed}");
            }
        }
    }
}
