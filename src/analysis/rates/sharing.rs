//! Fair shares: every end rises together, and each stops only when it can rise no further.

use std::collections::BTreeMap;

use super::program::{Failure, Optimum, Program};

/// A rise of share so small that all the ends which can rise at all can usually have it together.
const NUDGE: f64 = 1e-4;
/// Shares that are no further apart than this are the same.
const TIE: f64 = 1e-9;

/// Something to have as much of as can be.
pub struct End {
    pub column: usize,
    /// What there would be if nothing held its stations back.
    pub full: f64,
}

/// The ends of one independent part of the program.
struct Party {
    /// The column of their common share, which enters the row of each that is still rising.
    share: usize,
    level: Option<f64>,
    is_tied: bool,
}

/// Leaves the program bound to what each end has reached. Returns those of the rows `limits` that held any
/// back, the tightest first.
pub fn share_out(program: &mut Program, ends: Vec<End>, limits: &[usize]) -> Result<Vec<usize>, Failure> {
    let rows = ends.into_iter().map(|end| program.add_row([(end.column, 1.0 / end.full)], 0.0));
    let (rows, labels) = (Vec::from_iter(rows), program.parts());
    let mut parties = BTreeMap::new();
    for row in rows {
        let new = || Party { share: program.add_column(Vec::new()), level: None, is_tied: false };
        let share = parties.entry(labels[row]).or_insert_with(new).share;
        program.columns[share].push((row, -1.0));
        // More than its share is of use to an end only if it can't help having more, as with a joint product.
        let excess = program.add_column(vec![(row, -1.0)]);
        program.reserves.insert(excess);
    }
    let mut binding = BTreeMap::new();
    while !parties.is_empty() {
        let best = program.most(parties.values().map(|party| party.share))?;
        for party in parties.values_mut() {
            let level = best.values[party.share];
            party.is_tied = party.level.replace(level).is_some_and(|before| level - before <= TIE);
        }
        let (tied, proof) = tied_ends(program, &parties).unzip();
        let is_held = |row: usize| best.is_binding(row) || tied.as_ref().is_some_and(|it| it[row]);
        for party in parties.values() {
            let held: Vec<_> =
                program.columns[party.share].extract_if(.., |(row, _)| is_held(*row)).collect();
            if held.is_empty() {
                return Err(Failure::Numerical);
            }
            held.into_iter().for_each(|(row, _)| program.totals[row] = best.values[party.share]);
        }
        for &row in limits.iter().filter(|&&row| proof.iter().chain([&best]).any(|it| it.is_binding(row))) {
            if let Some(party) = parties.get(&labels[row]) {
                binding.entry(row).or_insert((best.values[party.share] / TIE).round() as u64);
            }
        }
        parties.retain(|_, party| !program.columns[party.share].is_empty());
    }
    let mut binding = Vec::from_iter(binding);
    binding.sort_by_key(|&(_, level)| level);
    Ok(binding.into_iter().map(|(row, _)| row).collect())
}

/// Where many ends stop at one share, a solution names only one of them. This finds the rest together:
/// by row, those that can't rise, and a solution whose prices say why.
fn tied_ends(program: &Program, parties: &BTreeMap<usize, Party>) -> Option<(Vec<bool>, Optimum)> {
    parties.values().find(|party| party.is_tied)?;
    let (mut trial, mut suspects) = (program.clone(), Vec::new());
    for party in parties.values().filter(|party| party.is_tied) {
        for (row, _) in std::mem::take(&mut trial.columns[party.share]) {
            trial.totals[row] = party.level?;
            let rise = trial.add_column(vec![(row, -1.0)]);
            trial.add_limit([(rise, 1.0)], NUDGE);
            suspects.push((row, rise));
        }
    }
    loop {
        let best = trial.most(suspects.iter().map(|&(_, rise)| rise)).ok()?;
        if suspects.extract_if(.., |&mut (_, rise)| best.values[rise] > TIE).count() == 0 {
            let mut is_tied = vec![false; program.totals.len()];
            suspects.into_iter().for_each(|(row, _)| is_tied[row] = true);
            return Some((is_tied, best));
        }
    }
}
