//! Hands what is left of a program to the solver, an independent part at a time.

use std::collections::BTreeMap;
use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::reduce::{Reduced, Row};
use super::{DUST, Failure, Optimum, add, parts};

/// Stops a search that has lost its way. The largest data sets need under a second.
const PATIENCE: Duration = Duration::from_secs(30);

/// The solver's tolerance is absolute, and a deep chain has flows of a millionth of its product's. So it
/// is given totals scaled up to this.
const HEADROOM: f64 = 1e3;

/// `largest` is the greatest total of the program that was reduced.
pub fn solve(reduced: &Reduced, largest: f64) -> Result<Optimum, Failure> {
    let Reduced { rows, columns, costs, .. } = reduced;
    if columns.iter().zip(costs).any(|(rows, &cost)| rows.is_empty() && cost < 0.0) {
        return Err(Failure::Numerical);
    }
    let labels = parts(rows.len(), columns.iter().map(|rows| rows.iter().copied()));
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for (place, _) in
        rows.iter().enumerate().filter(|(_, it)| it.total != 0.0 || it.entries().next().is_some())
    {
        parts.entry(labels[place]).or_default().push(place);
    }
    let mut best = Optimum { values: vec![0.0; columns.len()], prices: vec![0.0; rows.len()] };
    parts.values().try_for_each(|part| solve_part(reduced, part, HEADROOM / largest, &mut best))?;
    Ok(best)
}

/// A row that only holds one column down, as the count of a station mostly does. The solver takes it as a
/// bound on that column, which makes none of its steps longer.
#[derive(Clone, Copy)]
struct Ceiling {
    place: usize,
    column: usize,
    amount: f64,
    height: f64,
}

impl Ceiling {
    fn of(reduced: &Reduced, place: usize) -> Option<Self> {
        let row = Some(&reduced.rows[place]).filter(|row| row.len() == 2)?;
        let (slack, give) = slack_of(reduced, row)?;
        let (column, amount) = row.entries().find(|&(it, _)| it != slack)?;
        let height = row.total / amount;
        (amount * give > 0.0 && height >= 0.0).then_some(Self { place, column, amount, height })
    }

    /// What the column would still gain at the other rows' prices.
    fn price(self, reduced: &Reduced, prices: &[f64]) -> f64 {
        let worth =
            reduced.columns[self.column].iter().map(|&it| -reduced.rows[it].amount(self.column) * prices[it]);
        worth.fold(reduced.costs[self.column], add).min(0.0) / self.amount
    }
}

/// The solver starts from its own slacks, and would take a step to find each of ours.
fn slack_of(reduced: &Reduced, row: &Row) -> Option<(usize, f64)> {
    row.entries().find(|&(it, _)| reduced.columns[it].len() == 1 && reduced.costs[it] == 0.0)
}

fn solve_part(reduced: &Reduced, part: &[usize], scale: f64, best: &mut Optimum) -> Result<(), Failure> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    problem.set_time_limit(PATIENCE);
    let (mut lowest, mut others) = (BTreeMap::new(), Vec::new());
    for &place in part {
        let Some(ceiling) = Ceiling::of(reduced, place) else {
            others.push(place);
            continue;
        };
        let known = lowest.entry(ceiling.column).or_insert(ceiling);
        if ceiling.height < known.height {
            *known = ceiling;
        }
    }
    let bounded = lowest
        .values()
        .map(|it| (it.column, problem.add_var(reduced.costs[it.column], (0.0, it.height * scale))));
    let (mut variables, mut constraints) = (BTreeMap::from_iter(bounded), Vec::new());
    for row in others.iter().map(|&place| &reduced.rows[place]) {
        let slack = slack_of(reduced, row);
        let comparison = match slack {
            Some((_, 0.0..)) => ComparisonOp::Le,
            Some(_) => ComparisonOp::Ge,
            None => ComparisonOp::Eq,
        };
        let terms = row.entries().filter(|&entry| Some(entry) != slack).map(|(column, amount)| {
            let new = || problem.add_var(reduced.costs[column], (0.0, f64::INFINITY));
            (*variables.entry(column).or_insert_with(new), amount)
        });
        let terms: Vec<_> = terms.collect();
        constraints.push(problem.add_constraint(terms, comparison, row.total * scale));
    }
    let solution = match problem.solve() {
        Ok(outcome) if outcome.is_optimal() => outcome.into_solution().map_err(|_| Failure::Numerical)?,
        Err(microlp::Error::Infeasible) => return Err(Failure::Infeasible),
        _ => return Err(Failure::Numerical),
    };

    let without_dust = |scaled: f64| if scaled > DUST { scaled / scale } else { 0.0 };
    for (column, variable) in variables {
        best.values[column] = without_dust(solution.var_value(variable));
    }
    for (place, constraint) in others.into_iter().zip(constraints) {
        best.prices[place] = solution.dual(constraint).unwrap_or(0.0);
    }
    for row in part.iter().map(|&place| &reduced.rows[place]) {
        if let Some((column, amount)) = slack_of(reduced, row) {
            best.values[column] = without_dust(row.rest(&best.values) / amount * scale);
        }
    }
    for ceiling in lowest.into_values() {
        if add(best.values[ceiling.column], -ceiling.height) == 0.0 {
            best.prices[ceiling.place] = ceiling.price(reduced, &best.prices);
        }
    }
    Ok(())
}
