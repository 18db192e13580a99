//! Cells like `2 iron + 1 coal`.
//!
//! A name may start with a digit or hold a `+`. It can't hold parentheses, so those serve to quote one that
//! would be misread: `1 (salt + pepper)`.

use super::numbers::is_number;

/// Each count as written, and its item.
pub fn split(cell: &str) -> Result<Vec<(&str, &str)>, String> {
    if ["none", "n/a", "nothing", "0"].contains(&cell.to_lowercase().as_str()) {
        return Ok(Vec::new());
    }
    let (mut terms, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in cell.char_indices() {
        is_quoted = letter == '(' || is_quoted && letter != ')';
        if !is_quoted && separates(&cell[start..at], letter, &cell[at + letter.len_utf8()..]) {
            terms.push(cell[start..at].trim());
            start = at + 1;
        }
    }
    terms.push(cell[start..].trim());
    terms.into_iter().filter(|term| !term.is_empty()).map(term).collect()
}

pub fn join<'a>(terms: impl Iterator<Item = (String, &'a str)>) -> String {
    let written = terms.map(|(count, name)| {
        let plain = format!("{count} {name}");
        let has_count_inside = name.split(' ').skip(1).any(is_number);
        let is_safe = !name.contains('+')
            && !has_count_inside
            && split(&plain).is_ok_and(|read| read == [(&*count, name)]);
        if is_safe { plain } else { format!("{count} ({name})") }
    });
    written.collect::<Vec<_>>().join(" + ")
}

fn separates(before: &str, letter: char, after: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let starts_term = || counted(after.trim_start()).is_some_and(|(_, name)| !name.starts_with('+'));
    match letter {
        '\n' => true,
        ',' => !is_number(before.trim_start()) || !after.starts_with(is_digit),
        '+' if before.is_empty() || before.ends_with(' ') => {
            after.is_empty() || after.starts_with(char::is_whitespace) || starts_term()
        }
        // The pluses of `c++` are its own.
        '+' => !before.ends_with('+') && starts_term(),
        ';' => starts_term(),
        _ => false,
    }
}

/// `2 iron`, `2x iron`, `2 × iron` and `25% gem`.
fn counted(term: &str) -> Option<(&str, &str)> {
    let (count, name) = term.split_once([' ', '×', '*'])?;
    let (count, name) = (count.strip_suffix(['x', 'X', '%']).unwrap_or(count), name.trim_start());
    let bare = ["x ", "× ", "* ", "% "].iter().find_map(|sign| name.strip_prefix(sign));
    is_number(count).then(|| (count, bare.unwrap_or(name).trim_start()))
}

fn term(term: &str) -> Result<(&str, &str), String> {
    let (count, name) = match counted(term) {
        Some(parts) => parts,
        None if is_number(term) => return Err(format!("`{term}` has no item after it")),
        None if term.starts_with(|it: char| it.is_ascii_digit() || it == '=') => {
            return Err(format!("`{term}` has no count; put a space after one, or write `1 {term}`"));
        }
        None => ("1", term),
    };
    if let Some(quoted) = name.strip_prefix('(').and_then(|name| name.strip_suffix(')')) {
        return Ok((count, quoted));
    }
    let words: Vec<_> = name.split(' ').collect();
    let is_tally = |word: &str| word.strip_prefix(['x', '×']).is_some_and(is_number);
    if words.len() > 1 && is_number(&format!("{count} {}", words[0])) {
        Err(format!("`{term}` has two readings; write its count with no space, or `{count} ({name})`"))
    } else if name == term
        && words.len() > 1
        && words.last().is_some_and(|word| is_tally(word) || is_number(word))
    {
        Err(format!("`{term}` has two readings; put its count first, or write `1 {term}`"))
    } else {
        Ok((count, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_that_people_write_a_sum_read_alike() {
        let cells = [
            "2 iron ore + 1 coal",
            "2 iron ore+1 coal",
            "2  iron ore +1 coal +",
            "2x iron ore + coal",
            "2 × iron ore, 1 x coal",
            "2×iron ore; 1 coal",
            "2 iron ore +\n1 coal",
        ];
        for cell in cells {
            assert_eq!(split(cell), Ok(vec![("2", "iron ore"), ("1", "coal")]), "{cell}");
        }
        assert_eq!(split("0,5 oil,1/3 tar"), Ok(vec![("0,5", "oil"), ("1/3", "tar")]));
    }

    #[test]
    fn names_keep_their_digits_and_pluses() {
        let terms = vec![("2", "9mm"), ("1", "c++"), ("3", "7 up"), ("1", "sword+1"), ("4", "a+b")];
        assert_eq!(split("2 9mm + 1 c++ + 3 7 up + 1 sword+1 + 4 a+b"), Ok(terms));
        for name in ["a + b", "x ray", "500 ml", "1/2 cup", "+1 sword", "a; 2 b", "+", "none", "12"] {
            let cell = join([("2".to_owned(), name), ("1".to_owned(), "coal")].into_iter());
            assert_eq!(split(&cell), Ok(vec![("2", name), ("1", "coal")]), "{cell}");
        }
    }

    #[test]
    fn a_term_with_two_readings_is_refused() {
        for cell in ["2iron", "1 000 iron", "1 1/2 iron", "iron x2", "iron 2", "2 + 1 coal"] {
            assert!(split(cell).is_err(), "{cell}");
        }
    }
}
