//! A scenario with a slip in it is refused, or else it runs and keeps every invariant.

use std::ops::Range;

use undercroft::scenario;

use crate::chaos::{Chaos, seeds};

/// One for each part of the format.
const SCENARIOS: [&str; 5] = [
    include_str!("files/everything.ron"),
    include_str!("../cases/economy/fractions-add-up.ron"),
    include_str!("../cases/design/pull-for-power.ron"),
    include_str!("../cases/game/costs-in-tags-and-money.ron"),
    include_str!("../cases/logistics/a-store-fills-and-sorts.ron"),
];

/// The edges of the types. What lies just under a limit is left out, since it is slow and no fault.
const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.5",
    "0.000001",
    "255",
    "-2147483648",
    "2147483647",
    "4294967295",
    "18446744073709551615",
];

const MARKS: [&str; 8] = ["", "(", ")", "\"", ",", "-", "é", "\\"];

/// The runs of characters of one kind.
fn runs(text: &str, is_part: fn(char) -> bool) -> Vec<Range<usize>> {
    let start = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let runs = text.split(|c| !is_part(c)).filter(|run| !run.is_empty());
    runs.map(|run| start(run)..start(run) + run.len()).collect()
}

/// Changes a number, puts one word for another, or puts a mark for a word.
fn mutate(text: &str, chaos: &mut Chaos) -> String {
    let (numbers, words) = (runs(text, |c| c.is_ascii_digit()), runs(text, char::is_alphabetic));
    let (places, new) = match chaos.below(6) {
        0 => (&words, &text[words[chaos.below(words.len())].clone()]),
        1 => (&words, MARKS[chaos.below(MARKS.len())]),
        _ => (&numbers, NUMBERS[chaos.below(NUMBERS.len())]),
    };
    let mut changed = text.to_owned();
    changed.replace_range(places[chaos.below(places.len())].clone(), new);
    changed
}

#[test]
fn no_slip_in_a_scenario_makes_it_panic_or_break_an_invariant() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in seeds(30) {
        let mut chaos = Chaos::new(seed);
        for text in SCENARIOS {
            let changed = mutate(text, &mut chaos);
            let Ok(mut scenario) = scenario::from_text(&changed) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            (0..30).for_each(|_| scenario.world.step());
            assert_eq!(scenario.world.check(), Ok(()), "seed {seed}:\n{changed}");
        }
    }
    assert!(refused > 30 && accepted > 30, "{refused} refused and {accepted} accepted");
}
