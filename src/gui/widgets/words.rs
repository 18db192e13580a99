//! Numbers and messages, as the window spells them.

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As in `1 tick` and `2 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A refusal without the quotes that set its names off in a terminal.
pub fn unquoted(reason: &str) -> String {
    reason.replace('`', "")
}

/// A refusal, to stand on its own.
pub fn sentence(reason: &str) -> String {
    capitalised(&unquoted(reason))
}
