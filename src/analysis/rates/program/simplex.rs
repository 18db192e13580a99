//! Hands what is left of a program to the solver, an independent part at a time.

use std::collections::BTreeMap;
use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::ceiling::Ceilings;
use super::reduce::Reduced;
use super::{DUST, Failure, Optimum, parts};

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

fn solve_part(reduced: &Reduced, part: &[usize], scale: f64, best: &mut Optimum) -> Result<(), Failure> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    problem.set_time_limit(PATIENCE);
    let mut ceilings = Ceilings::default();
    let others = Vec::from_iter(part.iter().copied().filter(|&place| !ceilings.take(reduced, place)));
    let bounded = ceilings
        .bounds()
        .map(|(column, most)| (column, problem.add_var(reduced.costs[column], (0.0, most * scale))));
    let (mut variables, mut constraints) = (BTreeMap::from_iter(bounded), Vec::new());
    for row in others.iter().map(|&place| &reduced.rows[place]) {
        // The solver starts from its own slacks, and would take a step to find each of ours.
        let slack = reduced.slack_of(row);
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
        if let Some((column, amount)) = reduced.slack_of(row) {
            best.values[column] = without_dust(row.rest(&best.values) / amount * scale);
        }
    }
    ceilings.price(reduced, best);
    Ok(())
}
