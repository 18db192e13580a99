//! What a designer asks of the solver.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use crate::defs::{Clock, ItemKindId, RecipeId, StationKindId};

/// What to make, and which recipes and stations may be used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub wants: Vec<(ItemKindId, Rate)>,
    pub without: BTreeSet<RecipeId>,
    /// Items that may come from outside, even though a recipe makes them.
    pub supplied: BTreeSet<ItemKindId>,
    /// The recipes that are not to run at the first kind listed for them.
    pub kinds: BTreeMap<RecipeId, StationKindId>,
    pub colonists: Colonists,
    /// Leaves by-products over, rather than add recipes that only use them up.
    pub allows_surplus: bool,
}

/// Whose needs a plan meets, besides what is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colonists {
    #[default]
    Nobody,
    Count(u32),
    /// Those that the plan itself takes, the cooks who feed them included.
    Crew,
}

/// So many a second, a minute or a day. It parses from text such as `30/min`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub count: f64,
    pub per: Per,
}

/// The unit of a rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Per {
    Second,
    Minute,
    #[default]
    Day,
}

impl Request {
    /// Whether it asks for anything. If not, the question is what the placed stations can make.
    pub fn has_target(&self) -> bool {
        !self.wants.is_empty() || matches!(self.colonists, Colonists::Count(_))
    }

    /// The unit of the answer.
    pub fn per(&self) -> Per {
        self.wants.first().map(|(_, rate)| rate.per).unwrap_or_default()
    }
}

impl Per {
    pub const ALL: [Self; 3] = [Self::Second, Self::Minute, Self::Day];

    pub fn ticks(self, clock: &Clock) -> f64 {
        match self {
            Self::Second => f64::from(clock.ticks_per_second),
            Self::Minute => f64::from(clock.ticks_per_second) * 60.0,
            Self::Day => clock.ticks_per_day as f64,
        }
    }

    pub const fn phrase(self) -> &'static str {
        match self {
            Self::Second => "per second",
            Self::Minute => "per minute",
            Self::Day => "per day",
        }
    }

    /// As it is written after a number.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Second => "/s",
            Self::Minute => "/min",
            Self::Day => "/day",
        }
    }
}

impl Rate {
    const RANGE: std::ops::RangeInclusive<f64> = 1e-9..=1e12;

    /// `count` is a number or a fraction.
    pub fn new(count: &str, per: Per) -> Result<Self, String> {
        let (above, below) = count.split_once('/').unwrap_or((count, "1"));
        let number = |text: &str| text.trim().parse::<f64>().ok();
        match number(above).zip(number(below)).map(|(above, below)| above / below) {
            Some(count) if Self::RANGE.contains(&count) => Ok(Self { count, per }),
            Some(0.0) => Ok(Self { count: 0.0, per }),
            Some(_) => Err(format!("a rate is from {:e} to {:e}", Self::RANGE.start(), Self::RANGE.end())),
            None => Err(format!("`{count}` is not a number")),
        }
    }

    pub fn a_tick(self, clock: &Clock) -> f64 {
        self.count / self.per.ticks(clock)
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let split = |per: Per| Some((text.trim().strip_suffix(per.suffix())?, per));
        let (count, per) =
            Per::ALL.into_iter().find_map(split).ok_or("a rate ends in /s, /min or /day, as in 30/min")?;
        Self::new(count, per)
    }
}

impl FromStr for Colonists {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "crew" => Ok(Self::Crew),
            _ => text.parse().map(Self::Count).map_err(|_| "expected a whole number, or `crew`"),
        }
    }
}
