use crate::base::{Grid, Terrain, Tile};
use crate::mapgen::Dice;

/// The columns that a river needs: its far bank, and its water at the widest.
pub(super) const NARROWEST_VALLEY: u16 = 5;

const ROWS_PER_FORD: u16 = 48;

/// Runs a river from north to south through the `valley` westmost columns, which must be floor.
///
/// The first column stays dry and there is always a ford, so the far bank is never cut off.
pub(super) fn carve(terrain: &mut Grid<Terrain>, valley: u16, dice: &mut Dice) {
    let height = terrain.height();
    let widest = (valley / 3).max(3);
    let west_bank = wave(height, 1, valley - widest, dice);
    let width = wave(height, widest - 1, widest, dice);
    let stretches = height.div_ceil(ROWS_PER_FORD);
    let length = height / stretches;
    let fords: Vec<_> = (0..stretches).map(|n| n * length + dice.roll(length / 4..=length * 3 / 4)).collect();
    for (y, (west, width)) in (0..height).zip(west_bank.into_iter().zip(width)) {
        if !fords.contains(&y) {
            for x in west..west + width {
                terrain[Tile::new(x, y)] = Terrain::Water;
            }
        }
    }
}

/// At least `length` values that swing between `low` and `high`, each within 1 of the last.
fn wave(length: u16, low: u16, high: u16, dice: &mut Dice) -> Vec<u16> {
    let slack = (high - low) / 3;
    let mut values = Vec::new();
    let (mut from, mut rising) = (dice.roll(low..=high), dice.roll(0..=1) == 1);
    while values.len() < usize::from(length) {
        let to = if rising { high - dice.roll(0..=slack) } else { low + dice.roll(0..=slack) };
        let rows = from.abs_diff(to) * 3 / 2 + dice.roll(3..=7);
        values.extend((0..rows).map(|row| ease(from, to, row, rows)));
        (from, rising) = (to, !rising);
    }
    values
}

/// The value `step` steps of `steps` along an S-curve, whose slope is at most 3/2 of a straight line's.
fn ease(from: u16, to: u16, step: u16, steps: u16) -> u16 {
    let [from, to, step, steps] = [from, to, step, steps].map(u64::from);
    let (part, whole) = (step * step * (3 * steps - 2 * step), steps.pow(3));
    ((from * (whole - part) + to * part + whole / 2) / whole) as u16
}
