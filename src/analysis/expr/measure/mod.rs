//! The measures that an expression can name, and how each is written.

mod read;

use std::ops::Range;

pub use read::Reader;

use super::{ExprError, Mention};
use crate::analysis::why::Reason;
use crate::analysis::{Role, Unknown};
use crate::base::{Catalog, Id};
use crate::defs::{Defs, ItemKindId, Named, NeedId, PerkId, RoomKindId, StationKindId};
use crate::world::{Ending, Phase, StationState};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Measure {
    Counter(Counter),
    Reading(Reading),
}

/// A total since tick 0. It never falls.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Counter {
    Produced(ItemKindId),
    Consumed(ItemKindId),
    Cycles(Subject),
    Time(Subject, StationState),
    Hauls,
    Done(String),
    Cancelled,
    Walked,
    Moved,
    Satisfied(NeedId),
    Refused,
    Died,
    Spent(ItemKindId),
}

/// How things are now.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reading {
    Tick,
    Day,
    Hour,
    Stock(ItemKindId),
    StockIn(ItemKindId, Subject),
    InState(Subject, StationState),
    Stations(Subject),
    Colonists,
    Idle,
    Needing(NeedId),
    Jobs,
    JobsIn(Phase),
    Islands(String),
    Unlocked,
    Unlockable,
    /// The room with this name, or else the rooms of this kind.
    Open(String, Option<RoomKindId>),
    Slowed,
    Ended(Ending),
    Steps,
    /// Openings too.
    Sites(Subject),
    Perk(PerkId),
    Cause(Subject, Reason, Option<Subject>),
}

/// A name that is looked up at each reading, since what has it may come and go.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Subject {
    name: String,
    /// The kind of station that it means if nothing has that name.
    kind: Option<StationKindId>,
}

/// Every way to write a measure, for help with one that is written wrongly.
const FORMS: &[&str] = &[
    "produced(item)",
    "consumed(item)",
    "cycles(station)",
    "time(station, state)",
    "hauls",
    "done(colonist)",
    "cancelled",
    "walked",
    "moved",
    "satisfied(need)",
    "refused",
    "died",
    "spent(item)",
    "tick",
    "day",
    "hour",
    "stock(item)",
    "stock(item, place)",
    "working(station)",
    "standby(station)",
    "blocked(station)",
    "starved(station)",
    "unreachable(station)",
    "unstaffed(station)",
    "stations(station)",
    "colonists",
    "idle",
    "needing(need)",
    "jobs",
    "jobs(phase)",
    "islands(colonist)",
    "unlocked",
    "unlockable",
    "open(room)",
    "slowed",
    "won",
    "lost",
    "steps",
    "sites(station)",
    "perk(perk)",
    "cause(station, reason)",
    "cause(station, reason, subject)",
];

/// The names between a measure's brackets, and what it takes to resolve them.
pub(super) struct Arguments<'a> {
    pub text: &'a str,
    pub defs: &'a Defs,
    pub names: &'a [Range<usize>],
    pub mentions: &'a mut Vec<Mention>,
}

impl Measure {
    pub fn resolve(name: &str, span: &Range<usize>, mut given: Arguments) -> Result<Self, ExprError> {
        use self::{Counter as C, Reading as R};
        let defs = given.defs;
        let item = |given: &Arguments| given.definition("item", &defs.items);
        let need = |given: &Arguments| given.definition("need", &defs.needs);
        let state = StationState::ALL.into_iter().find(|state| state.name() == name);
        Ok(match (name, given.names.len()) {
            ("produced", 1) => Self::Counter(C::Produced(item(&given)?)),
            ("consumed", 1) => Self::Counter(C::Consumed(item(&given)?)),
            ("cycles", 1) => Self::Counter(C::Cycles(given.subject(0, Role::Stations))),
            ("time", 2) => {
                let state = given.choice(1, "state", StationState::ALL.map(|state| (state, state.name())))?;
                Self::Counter(C::Time(given.subject(0, Role::Stations), state))
            }
            ("hauls", 0) => Self::Counter(C::Hauls),
            ("done", 1) => Self::Counter(C::Done(given.subject(0, Role::Colonist).name)),
            ("cancelled", 0) => Self::Counter(C::Cancelled),
            ("walked", 0) => Self::Counter(C::Walked),
            ("moved", 0) => Self::Counter(C::Moved),
            ("satisfied", 1) => Self::Counter(C::Satisfied(need(&given)?)),
            ("refused", 0) => Self::Counter(C::Refused),
            ("died", 0) => Self::Counter(C::Died),
            ("spent", 1) => Self::Counter(C::Spent(item(&given)?)),
            ("tick", 0) => Self::Reading(R::Tick),
            ("day", 0) => Self::Reading(R::Day),
            ("hour", 0) => Self::Reading(R::Hour),
            ("stock", 1) => Self::Reading(R::Stock(item(&given)?)),
            ("stock", 2) => Self::Reading(R::StockIn(item(&given)?, given.subject(1, Role::Place))),
            (_, 1) if let Some(state) = state => {
                Self::Reading(R::InState(given.subject(0, Role::Stations), state))
            }
            ("stations", 1) => Self::Reading(R::Stations(given.subject(0, Role::Stations))),
            ("colonists", 0) => Self::Reading(R::Colonists),
            ("idle", 0) => Self::Reading(R::Idle),
            ("needing", 1) => Self::Reading(R::Needing(need(&given)?)),
            ("jobs", 0) => Self::Reading(R::Jobs),
            ("jobs", 1) => Self::Reading(R::JobsIn(given.choice(
                0,
                "phase",
                Phase::ALL.map(|phase| (phase, phase.name())),
            )?)),
            ("islands", 1) => Self::Reading(R::Islands(given.subject(0, Role::Colonist).name)),
            ("unlocked", 0) => Self::Reading(R::Unlocked),
            ("unlockable", 0) => Self::Reading(R::Unlockable),
            ("open", 1) => Self::Reading(given.open()),
            ("slowed", 0) => Self::Reading(R::Slowed),
            ("won", 0) => Self::Reading(R::Ended(Ending::Won)),
            ("lost", 0) => Self::Reading(R::Ended(Ending::Lost)),
            ("steps", 0) => Self::Reading(R::Steps),
            ("sites", 1) => Self::Reading(R::Sites(given.subject(0, Role::Stations))),
            ("perk", 1) => Self::Reading(R::Perk(given.definition("perk", &defs.perks)?)),
            ("cause", 2 | 3) => Self::Reading(given.cause()?),
            _ => return Err(ExprError::new(span, why_not(name))),
        })
    }
}

fn why_not(name: &str) -> String {
    let name_of = |form: &'static str| form.split_once('(').map_or(form, |(name, _)| name);
    let forms: Vec<_> = FORMS.iter().copied().filter(|form| name_of(form) == name).collect();
    if forms.is_empty() {
        Unknown::new("measure", name, FORMS.iter().copied().map(name_of).chain(["abs", "min", "max"]))
            .to_string()
    } else {
        format!("write `{}`", forms.join("` or `"))
    }
}

impl Arguments<'_> {
    /// A definition is always the first argument.
    fn definition<I: Id>(&self, what: &'static str, defs: &Catalog<I, impl Named>) -> Result<I, ExprError> {
        self.choice(0, what, defs.iter().map(|(id, def)| (id, def.name())))
    }

    fn choice<'c, T>(
        &self,
        index: usize,
        what: &'static str,
        choices: impl IntoIterator<Item = (T, &'c str)> + Clone,
    ) -> Result<T, ExprError> {
        let span = &self.names[index];
        let name = &self.text[span.clone()];
        let chosen = choices.clone().into_iter().find(|&(_, known)| known == name).map(|(choice, _)| choice);
        let known = choices.into_iter().map(|(_, known)| known);
        chosen.ok_or_else(|| ExprError::new(span, Unknown::new(what, name, known)))
    }

    fn cause(&mut self) -> Result<Reading, ExprError> {
        let stations = self.subject(0, Role::Stations);
        let reason = self.choice(1, "root cause", Reason::ALL.map(|reason| (reason, reason.name())))?;
        let subject = match self.names.len() {
            2 => None,
            _ if reason.is_about_an_item() => {
                let items = self.defs.items.values().map(|item| (&item.name, item.name()));
                Some(Subject { name: self.choice(2, "item", items)?.clone(), kind: None })
            }
            _ => Some(self.subject(2, Role::Stations)),
        };
        Ok(Reading::Cause(stations, reason, subject))
    }

    fn open(&mut self) -> Reading {
        let name = &self.text[self.names[0].clone()];
        match self.defs.room_kinds.find(name) {
            Some(kind) => Reading::Open(name.to_owned(), Some(kind)),
            None => Reading::Open(self.subject(0, Role::Room).name, None),
        }
    }

    fn subject(&mut self, index: usize, role: Role) -> Subject {
        let span = self.names[index].clone();
        let name = self.text[span.clone()].to_owned();
        self.mentions.push(Mention { role, span });
        Subject { kind: self.defs.stations.find(&name), name }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Expr;
    use crate::defs::{ItemKind, Need, Perk};

    #[test]
    fn every_form_that_the_help_offers_is_a_measure() {
        let mut defs = Defs::default();
        defs.items.push(ItemKind { name: "item".into(), ..ItemKind::default() });
        defs.needs.push(Need { name: "need".into(), ..Need::default() });
        defs.perks.push(Perk { name: "perk".into(), ..Perk::default() });
        for form in FORMS {
            let text = form.replace("state", "starved").replace("phase", "work").replace("reason", "no_path");
            assert_eq!(Expr::compile(&text, &defs).map(|expr| expr.measures.len()), Ok(1), "{form}");
        }
    }
}
