//! As much of a draft as can be built, and what is wrong with the rest.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;

use super::{Draft, Section};
use crate::scenario::format::{File, Goal};
use crate::scenario::include::Sources;
use crate::scenario::map::Ground;
use crate::scenario::problem::Problem;
use crate::scenario::{Contents, Error, Scenario, resolve};

/// How many times it is built again without an entry. Refusals by the world cost no new try.
const MOST_TRIES: usize = 64;

pub struct Preview {
    /// Without the entries at fault. With no map, it gets an empty one. `None` if the map or a definition is at fault.
    pub scenario: Option<Scenario>,
    /// Why the draft as a whole would not open.
    pub error: Option<Error>,
    pub faults: Vec<Fault>,
    pub inherited: Inherited,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Fields, keys and indices, as in `placed`, `3`, `kind`.
    pub path: Vec<String>,
    pub message: String,
    /// The bytes at fault, if it is in an expression.
    pub part: Option<Range<usize>>,
}

/// The definitions that a draft has from the files it includes, whether or not it overrides them.
#[derive(Clone, Default)]
pub struct Inherited {
    pub file: File,
    homes: HashMap<(&'static str, String), String>,
}

impl Inherited {
    /// The name of the file that it comes from.
    pub fn home(&self, section: Section, name: &str) -> Option<&str> {
        self.homes.get(&(section.field(), name.into())).map(String::as_str)
    }
}

impl Fault {
    /// Whether it lies in this entry of this field of the file.
    pub fn is_in(&self, field: &str, entry: &str) -> bool {
        matches!(self.path.as_slice(), [first, second, ..] if first == field && second == entry)
    }
}

/// As in `placed 4: that tile is wall`, counting entries from 1 as the forms do.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.message.replace('`', "");
        match self.path.as_slice() {
            [] => f.write_str(&message),
            [field] => write!(f, "{field}: {message}"),
            [list, entry, ..] if let Ok(index) = entry.parse::<usize>() => {
                write!(f, "{list} {}: {message}", index + 1)
            }
            [field, name, ..] => write!(f, "{field}, {name}: {message}"),
        }
    }
}

impl Draft {
    pub fn preview(&self) -> Preview {
        let mut preview =
            Preview { scenario: None, error: None, faults: Vec::new(), inherited: self.inherited() };
        match self.read() {
            Ok(Contents::Scenario(scenario)) => preview.scenario = Some(*scenario),
            Ok(Contents::Definitions(_, basis)) => {
                preview.scenario = basis.on_empty_map(self.file().name.clone().unwrap_or_default()).ok()
            }
            Err(error) => {
                preview.scenario = self.salvage(&mut preview.faults);
                if preview.faults.is_empty() {
                    preview.faults.push(Fault {
                        path: Vec::new(),
                        message: error.message().into(),
                        part: None,
                    });
                }
                preview.error = Some(error);
            }
        }
        preview
    }

    fn inherited(&self) -> Inherited {
        let only_includes = File { include: self.file().include.clone(), ..File::default() };
        let gather = || {
            let source = Self::new(&only_includes)?.source()?;
            Sources::gather(&self.origin, source)
        };
        // What is wrong with an include is told by building the draft.
        gather().map_or_else(
            |_: Error| Inherited::default(),
            |(file, sources)| Inherited { file, homes: sources.homes().collect() },
        )
    }

    fn salvage(&self, faults: &mut Vec<Fault>) -> Option<Scenario> {
        let (mut file, _) = Sources::gather(&self.origin, self.source().ok()?).ok()?;
        let mut gone = Gone::default();
        for tries in 1.. {
            let mut refused = Vec::new();
            let built = match file
                .map
                .as_ref()
                .map(|map| Ground::of(map, &file, &self.origin, |it| Error::new(it.message)))
            {
                None => resolve::definitions(file.clone()).map(|_| None),
                Some(Ok(ground)) => resolve::forgiving(file.clone(), ground, Some(&mut refused)).map(Some),
                Some(Err(error)) => Err(Problem::new(error.message()).within("map")),
            };
            let problem = match built {
                Ok(scenario) => {
                    faults.extend(refused.into_iter().map(|problem| gone.fault(problem)));
                    return scenario;
                }
                Err(problem) => problem,
            };
            let path = problem.path.clone();
            faults.push(gone.fault(problem));
            gone.leave_out(&mut file, path.front()?, path.get(1)?, tries >= MOST_TRIES)?;
        }
        None
    }
}

/// For each list, the places of the entries that were left out, each as it was at the time.
#[derive(Default)]
struct Gone(BTreeMap<String, Vec<usize>>);

impl Gone {
    /// With the entry's place in the draft.
    fn fault(&self, Problem { message, path, part }: Problem) -> Fault {
        let mut path = Vec::from(path);
        if let [list, entry, ..] = path.as_mut_slice()
            && let Some((gone, place)) = self.0.get(list).zip(entry.parse::<usize>().ok())
        {
            *entry = gone.iter().rfold(place, |place, &gone| place + usize::from(gone <= place)).to_string();
        }
        Fault { path, message, part }
    }

    /// `None` if nothing can be built without it.
    fn leave_out(&mut self, file: &mut File, field: &str, entry: &str, and_the_rest: bool) -> Option<()> {
        if field == "goal" {
            let Goal { win, lose, steps, .. } = &mut file.goal;
            return match entry {
                "win" => win.take().map(drop),
                "lose" => lose.take().map(drop),
                _ => (!std::mem::take(steps).is_empty()).then_some(()),
            };
        }
        let place: usize = entry.parse().ok()?;
        macro_rules! from {
            ($($list:ident)*) => {
                match field {
                    $(stringify!($list) if place < file.$list.len() => {
                        file.$list.drain(place..if and_the_rest { file.$list.len() } else { place + 1 });
                    })*
                    _ => return None,
                }
            };
        }
        from!(rooms doors placed belts zones routes stock colonists script expect);
        self.0.entry(field.into()).or_default().push(place);
        Some(())
    }
}
