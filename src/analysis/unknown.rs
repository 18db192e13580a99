use std::fmt;

/// A name that nothing has, and the best help that can be given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{name}`{hint}")]
pub struct Unknown {
    what: &'static str,
    name: String,
    hint: Hint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Hint {
    Near(String),
    Choices(Vec<String>),
    None,
}

/// More choices than this would bury the message.
const MOST_LISTED: usize = 12;

/// Comparing takes quadratic time, and nobody types a name longer than this.
const LONGEST_COMPARED: usize = 200;

impl Unknown {
    pub fn new<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let hint = match nearest(name, &known) {
            Some(near) => Hint::Near(near.to_owned()),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                Hint::Choices(known.into_iter().map(str::to_owned).collect())
            }
            None => Hint::None,
        };
        Self { what, name: name.to_owned(), hint }
    }

    /// Whether a known name is so near that this one is likely a slip.
    pub fn is_slip(&self) -> bool {
        matches!(self.hint, Hint::Near(_))
    }
}

/// The likeliest slip of the fingers: at most one edit in three letters, whatever their case, or a
/// file's extension left off.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let allowed = name.chars().count().div_ceil(3);
    let edits = |candidate: &str| {
        let lacks_extension = candidate.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        if lacks_extension { 0 } else { strsim::osa_distance(&name, candidate) }
    };
    known
        .iter()
        .filter(|candidate| candidate.len().max(name.len()) <= LONGEST_COMPARED)
        .map(|&candidate| (edits(&candidate.to_lowercase()), candidate))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Near(name) => write!(f, "; did you mean `{name}`?"),
            Self::Choices(names) => write!(f, "; the choices are `{}`", names.join("`, `")),
            Self::None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_a_suggestion_and_a_stranger_gets_the_list() {
        let message = |name| Unknown::new("item", name, ["wood", "iron"]).to_string();
        assert_eq!(message("irno"), "unknown item `irno`; did you mean `iron`?");
        assert_eq!(message("WOOD"), "unknown item `WOOD`; did you mean `wood`?");
        assert_eq!(message("cheese"), "unknown item `cheese`; the choices are `wood`, `iron`");
        assert_eq!(Unknown::new("item", "x", []).to_string(), "unknown item `x`");
    }
}
