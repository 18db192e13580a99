//! Linear programs in standard form: each row adds up to its total, and no column is negative.
//!
//! An inequality is a row with a column for its slack. So the best solutions of one aim are exactly
//! those that use no column with a reduced cost, and the next aim needs only a smaller program, with
//! no tolerance on the last one for it to trade against.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Stops a search that has lost its way. The largest data sets need about a second.
const PATIENCE: Duration = Duration::from_secs(30);

/// Smaller than this, beside the numbers that it came from, a value is round-off.
const NOISE: f64 = 1e-9;

/// Smaller than this, a value from the solver is round-off whatever it came from.
const DUST: f64 = 1e-11;

/// A solution is refused if a row is out by more than this share of its traffic, or of the largest total.
const IMBALANCE: f64 = 1e-6;

/// The solver's tolerance is absolute, and a deep chain has flows of a millionth of its product's. So it
/// is given totals scaled up to this.
const HEADROOM: f64 = 1e3;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub totals: Vec<f64>,
    /// The rows that each one enters, each at most once, and by how much.
    pub columns: Vec<Vec<(usize, f64)>>,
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
        let costs = self.aim(columns.into_iter().map(|column| (column, -1.0)));
        self.solve(&Vec::from_iter(0..self.columns.len()), &costs)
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
            let Optimum { values, prices } = self.solve(&open, costs).map_err(blame)?;
            open.retain(|&column| {
                let worth = self.columns[column].iter().map(|&(row, amount)| amount * prices[row]);
                let size = costs[column] + worth.clone().map(f64::abs).sum::<f64>();
                values[column] > 0.0 || costs[column] - worth.sum::<f64>() <= NOISE * size + DUST
            });
            best = values;
        }
        Ok(best)
    }

    /// Every column but the `open` ones stays at 0.
    fn solve(&self, open: &[usize], costs: &[f64]) -> Result<Optimum, Failure> {
        let largest = self.totals.iter().map(|total| total.abs()).filter(|&it| it > 0.0).reduce(f64::max);
        let largest = largest.unwrap_or(1.0);
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        problem.set_time_limit(PATIENCE);
        let mut rows = vec![Vec::new(); self.totals.len()];
        let mut variables = Vec::new();
        for &column in open {
            let variable = problem.add_var(costs[column], (0.0, f64::INFINITY));
            self.columns[column].iter().for_each(|&(row, amount)| rows[row].push((variable, amount)));
            variables.push(variable);
        }
        let constraints: Vec<_> = (rows.into_iter().zip(&self.totals))
            .map(|(row, total)| problem.add_constraint(row, ComparisonOp::Eq, total / largest * HEADROOM))
            .collect();
        let solution = match problem.solve() {
            Ok(outcome) if outcome.is_optimal() => outcome.into_solution().map_err(|_| Failure::Numerical)?,
            Err(microlp::Error::Infeasible) => return Err(Failure::Infeasible),
            _ => return Err(Failure::Numerical),
        };

        let mut values = vec![0.0; self.columns.len()];
        for (&column, variable) in open.iter().zip(variables) {
            let value = solution.var_value(variable);
            values[column] = if value > DUST { value / HEADROOM * largest } else { 0.0 };
        }
        let prices = constraints.into_iter().map(|row| solution.dual(row).unwrap_or(0.0)).collect();
        self.balances(&values, largest).then_some(Optimum { values, prices }).ok_or(Failure::Numerical)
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
        rows.into_iter().all(|(excess, traffic)| excess.abs() <= IMBALANCE * traffic)
    }
}
