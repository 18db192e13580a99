//! Which entries of an edited list or map were there before.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

/// Past this, what is left of two very different lists is paired by position and likeness.
const PATIENCE: Duration = Duration::from_secs(1);
/// How far ahead a changed entry is looked for.
const REACH: usize = 64;

/// For each of `new`, its place in `old`; the places rise. Equal identities are paired first, and
/// between those, entries by their `likeness`, of which 0 is none.
pub fn align(old: &[&str], new: &[&str], likeness: impl Fn(usize, usize) -> usize) -> Vec<Option<usize>> {
    let mut places = vec![None; new.len()];
    let deadline = Some(Instant::now() + PATIENCE);
    for run in similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline) {
        let (tag, was, is) = run.as_tag_tuple();
        if tag == DiffTag::Equal || was.len() == is.len() {
            is.zip(was).for_each(|(is, was)| places[is] = Some(was));
        } else if was.len() < is.len() {
            pair(was, is, &likeness).for_each(|(was, is)| places[is] = Some(was));
        } else {
            pair(is, was, |is, was| likeness(was, is)).for_each(|(is, was)| places[is] = Some(was));
        }
    }
    places
}

/// Gives each of the `few`, in order, the most alike of the `many` that leaves enough for the rest.
fn pair(
    few: Range<usize>,
    mut many: Range<usize>,
    likeness: impl Fn(usize, usize) -> usize,
) -> impl Iterator<Item = (usize, usize)> {
    let end = few.end;
    few.filter_map(move |one| {
        let candidates = (many.start..=many.end - (end - one)).take(REACH);
        let scored = candidates.map(|other| (likeness(one, other), other)).filter(|&(score, _)| score > 0);
        let (_, other) = scored.min_by_key(|&(score, _)| std::cmp::Reverse(score))?;
        many.start = other + 1;
        Some((one, other))
    })
}
