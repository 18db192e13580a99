use super::bid::{Rank, Tier, Urgency};
use crate::base::Cost;
use crate::defs::Priority;
use crate::nav::Survey;
use crate::world::World;

/// Under which part of the rules a colonist looks at some work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Range {
    Reach,
    /// Any distance, for a need that it has had too long.
    Pressed,
    /// Any distance, for work that has been on offer too long.
    Far,
}

impl Range {
    pub fn limit(self, world: &World) -> Cost {
        if self == Self::Reach { world.reach() } else { Cost::MAX }
    }

    /// Beyond reach, where exactness would cost most and matter least, a very long walk is estimated.
    pub fn measuring(self, survey: Survey<'_>) -> Survey<'_> {
        if self == Self::Reach { survey } else { survey.rough() }
    }

    /// The least that it measures for a tile that is so far away in a straight line.
    pub fn at_least(self, direct: Cost) -> Cost {
        if self == Self::Reach { direct } else { Survey::roughly_at_least(direct) }
    }

    pub fn rank(self, priority: Priority) -> Rank {
        match self {
            Self::Reach => Rank::new(Tier::Near, priority, Urgency::ORDINARY),
            Self::Pressed => Rank::new(Tier::Near, priority, Urgency::BEYOND_REACH),
            Self::Far => Rank::new(Tier::Far, priority, Urgency::ORDINARY),
        }
    }
}
