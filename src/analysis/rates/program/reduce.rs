//! Settles the rows that leave no choice, such as that of an item which only one recipe makes.
//!
//! The simplex method takes a step for each row, and each step takes time in proportion to all of them.
//! Most rows of a production chain are of this sort, so it is left with only the choices and the loops.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::{Optimum, Program, add};

/// A column that is in no more rows than this may have become cheap to solve for.
const SHORT: usize = 3;

/// What is left of a program. Its rows and columns keep their places, and those that are settled are empty.
pub struct Reduced {
    pub rows: Vec<Row>,
    /// The rows that each one enters.
    pub columns: Vec<BTreeSet<usize>>,
    pub costs: Vec<f64>,
    steps: Vec<Step>,
}

#[derive(Default)]
pub struct Row {
    pub total: f64,
    /// The columns that add to it, and those that take from it.
    sides: [BTreeMap<usize, f64>; 2],
}

/// A way to settle a row.
#[derive(Clone, Copy)]
enum Move {
    /// Its total is 0 and all its columns pull one way, so they are all 0.
    Shut,
    /// This column alone balances the total and all the others, so it can't be negative whatever they are.
    SolveFor(usize),
}

/// A row as it was when it was settled, with the columns that went with it.
struct Step {
    place: usize,
    row: Row,
    how: Move,
    columns: Vec<Column>,
}

struct Column {
    cost: f64,
    /// In the row that settled it.
    amount: f64,
    others: Vec<(usize, f64)>,
}

impl Row {
    pub fn entries(&self) -> impl Iterator<Item = (usize, f64)> {
        self.sides.iter().flatten().map(|(&column, &amount)| (column, amount))
    }

    pub fn amount(&self, column: usize) -> f64 {
        self.sides.iter().find_map(|side| side.get(&column).copied()).unwrap_or(0.0)
    }

    pub fn len(&self) -> usize {
        self.sides.iter().map(BTreeMap::len).sum()
    }

    fn take(&mut self, column: usize) -> f64 {
        self.sides.iter_mut().find_map(|side| side.remove(&column)).unwrap_or(0.0)
    }

    /// Returns whether the column is still in the row.
    fn add(&mut self, column: usize, more: f64) -> bool {
        let amount = add(self.take(column), more);
        if amount != 0.0 {
            self.sides[usize::from(amount < 0.0)].insert(column, amount);
        }
        amount != 0.0
    }

    /// What is left of its total, beside these values of its columns.
    pub fn rest(&self, values: &[f64]) -> f64 {
        let [given, taken] = self
            .sides
            .each_ref()
            .map(|side| side.iter().map(|(&it, amount)| amount * values[it]).sum::<f64>());
        add(self.total.max(0.0) - taken, self.total.min(0.0) - given)
    }
}

impl Reduced {
    /// Of the `open` columns alone.
    pub fn of(program: &Program, open: &[usize], costs: &[f64]) -> Self {
        let mut reduced = Self {
            rows: program.totals.iter().map(|&total| Row { total, ..Row::default() }).collect(),
            columns: vec![BTreeSet::new(); program.columns.len()],
            costs: vec![0.0; program.columns.len()],
            steps: Vec::new(),
        };
        for &column in open {
            reduced.costs[column] = costs[column];
            program.columns[column].iter().for_each(|&(row, amount)| reduced.enter(row, column, amount));
        }
        // The least work first, or a chain would roll up into one row that is copied at every step.
        let rank = |reduced: &Self, row| Some((Reverse(reduced.best_move(row)?.0), row));
        let mut queue: BinaryHeap<_> = (0..reduced.rows.len()).filter_map(|it| rank(&reduced, it)).collect();
        while let Some((Reverse(expected), row)) = queue.pop() {
            match reduced.best_move(row) {
                Some((work, _)) if work > expected => queue.push((Reverse(work), row)),
                Some((_, how)) => {
                    let touched = reduced.settle(row, how);
                    queue.extend(touched.into_iter().filter_map(|it| rank(&reduced, it)));
                }
                None => {}
            }
        }
        reduced
    }

    /// A column that costs nothing and is in no other row, with its amount.
    pub fn slack_of(&self, row: &Row) -> Option<(usize, f64)> {
        row.entries().find(|&(it, _)| self.columns[it].len() == 1 && self.costs[it] == 0.0)
    }

    /// From the best of what was left, the best of the whole program.
    pub fn restore(self, Optimum { mut values, mut prices }: Optimum) -> Optimum {
        for Step { place, row, how, columns } in self.steps.into_iter().rev() {
            // The price at which a column would just pay its way.
            let break_even = |Column { cost, amount, others }: &Column| {
                others.iter().fold(*cost, |left, &(row, amount)| add(left, -amount * prices[row])) / amount
            };
            prices[place] = match how {
                Move::Shut if row.sides[0].is_empty() => columns.iter().map(break_even).fold(0.0, f64::max),
                Move::Shut => columns.iter().map(break_even).fold(0.0, f64::min),
                Move::SolveFor(column) => {
                    values[column] = (row.rest(&values) / columns[0].amount).abs();
                    break_even(&columns[0])
                }
            };
        }
        Optimum { values, prices }
    }

    /// With the entries that it touches. It never leaves the program with more entries than it had.
    fn best_move(&self, place: usize) -> Option<(usize, Move)> {
        let (row, length) = (&self.rows[place], self.rows[place].len());
        if length > 0 && row.total == 0.0 && row.sides.iter().any(BTreeMap::is_empty) {
            return Some((0, Move::Shut));
        }
        let lone = row.sides.iter().filter(|side| side.len() == 1).flatten();
        let heights = lone
            .filter(|&(_, amount)| amount * row.total >= 0.0)
            .map(|(&it, _)| (self.columns[it].len(), it));
        let (height, column) = heights.min()?;
        ((height - 1) * (length - 1) < height + length).then_some((height * length, Move::SolveFor(column)))
    }

    /// Returns the rows for which that may have opened a move.
    fn settle(&mut self, place: usize, how: Move) -> Vec<usize> {
        let row = std::mem::take(&mut self.rows[place]);
        row.entries().for_each(|(column, _)| _ = self.columns[column].remove(&place));
        let goes = |&(column, _): &(usize, f64)| !matches!(how, Move::SolveFor(solved) if solved != column);
        let (gone, kept): (Vec<_>, Vec<_>) = row.entries().partition(goes);
        let columns: Vec<_> = gone.into_iter().map(|(column, amount)| self.remove(column, amount)).collect();
        if let Move::SolveFor(_) = how {
            let Column { cost, amount: pivot, others } = &columns[0];
            for &(other, amount) in others {
                self.rows[other].total = add(self.rows[other].total, -amount * row.total / pivot);
                kept.iter().for_each(|&(column, share)| self.enter(other, column, -amount * share / pivot));
            }
            kept.iter().for_each(|&(it, share)| self.costs[it] = add(self.costs[it], -cost * share / pivot));
        }
        let shortened = kept.iter().map(|&(column, _)| &self.columns[column]).filter(|it| it.len() <= SHORT);
        let changed = columns.iter().flat_map(|column| &column.others).map(|&(row, _)| row);
        let touched = changed.chain(shortened.flatten().copied()).collect();
        self.steps.push(Step { place, row, how, columns });
        touched
    }

    fn remove(&mut self, column: usize, amount: f64) -> Column {
        let rows = std::mem::take(&mut self.columns[column]).into_iter();
        let others = rows.map(|row| (row, self.rows[row].take(column))).collect();
        Column { cost: std::mem::take(&mut self.costs[column]), amount, others }
    }

    fn enter(&mut self, row: usize, column: usize, amount: f64) {
        if self.rows[row].add(column, amount) {
            self.columns[column].insert(row);
        } else {
            self.columns[column].remove(&row);
        }
    }
}
