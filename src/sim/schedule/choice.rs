//! "Why this colonist and not that one?", answered by weighing each for the job as the scheduler did.

use super::bid::{Rank, Tier, Urgency};
use super::range::Range;
use super::seeker::{Seeker, priority_for};
use crate::base::{ColonistId, Cost, JobId, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::sim::{jobs, stations};
use crate::world::{Blocker, Cancellation, Job, Site, Task, Topic, Want, World};

/// A colonist, as it stood at the moment that a job was given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub colonist: ColonistId,
    /// The priority that the job had for it, and its whole walk, if it could have taken the job.
    pub bid: Option<(Priority, Cost)>,
    pub verdict: Verdict,
}

/// The first rule that tells a candidate from the one who was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Chosen,
    BeyondReach,
    LowerPriority,
    FartherAway,
    /// Equal in every way, and so the older colonist goes first.
    Younger,
    /// It had better work on offer.
    Elsewhere,
    Busy(JobId),
    /// It never does such work.
    Unwilling,
    LacksTheNeed,
    Unable(Blocker),
}

#[derive(Clone, Copy)]
struct Work {
    topic: Topic,
    goal: Tile,
    cargo: Option<ItemKindId>,
}

#[doc(hidden)]
impl World {
    /// The colonist who got a job, and then the `rivals` who stood nearest to it, idle ones first.
    /// This world is the one from just before the job was given: see [`World::await_job`].
    pub fn candidates(&self, job: &Job, rivals: usize) -> Vec<Candidate> {
        let (state, first_stop) = (
            self.state(),
            self.stops_ahead(&Job { in_hand: None, ..job.clone() }, Default::default()).next(),
        );
        let Some(work) = self.work_behind(job) else { return Vec::new() };
        let Ok(best) = self.rank_for(job.colonist, work) else { return Vec::new() };
        let mut others: Vec<_> = state.colonists.iter().filter(|&(id, _)| id != job.colonist).collect();
        others.sort_by_cached_key(|&(id, it)| {
            (state.jobs.of(id).is_some(), first_stop.map(|tile| it.position(state.tick).octile(tile)))
        });
        let weighed = [job.colonist].into_iter().chain(others.into_iter().take(rivals).map(|(id, _)| id));
        let candidate = |colonist| {
            let rank = self.rank_for(colonist, work);
            let is_near = |rank: Rank| rank.tier() == Tier::Near && rank.urgency() != Urgency::BEYOND_REACH;
            let verdict = match rank {
                Err(verdict) => verdict,
                _ if colonist == job.colonist => Verdict::Chosen,
                Ok(rank) if (rank, colonist) < (best, job.colonist) => Verdict::Elsewhere,
                Ok(rank) if rank.tier() != best.tier() => Verdict::BeyondReach,
                Ok(rank) if rank.priority() != best.priority() => Verdict::LowerPriority,
                Ok(rank) if is_near(rank) != is_near(best) => Verdict::BeyondReach,
                Ok(rank) if rank != best => Verdict::FartherAway,
                Ok(_) => Verdict::Younger,
            };
            Candidate { colonist, bid: rank.ok().map(|rank| (rank.priority(), rank.distance())), verdict }
        };
        weighed.map(candidate).collect()
    }

    /// Tick 0 has no tick before it to replay from. Nobody has moved by its end, though, so taking
    /// back a job and all later ones leaves things as they stood.
    pub fn before_opening_job(mut self, job: JobId) -> Self {
        let later: Vec<_> = self.state().jobs.iter().map(|(id, _)| id).filter(|&id| id >= job).collect();
        later.into_iter().for_each(|id| jobs::cancel(&mut self, id, Cancellation::RecipeChanged));
        stations::review_woken(&mut self);
        self
    }

    /// The work on which a job was won. Its task doesn't always tell: a haul may go on to top up another tile of
    /// the zone, and one item may answer several asks.
    fn work_behind(&self, job: &Job) -> Option<Work> {
        let mut seeker = Seeker::new(self, job.colonist)?;
        let bids = [seeker.best_near(Priority::MAX), seeker.best_pressing(), seeker.best_far()];
        let offered = |station, want| {
            let station = self.state().stations.get(station)?;
            Some((Topic::Offer(station.offer(station.ask(want)?)), station.tile_for(want)))
        };
        let (topic, goal) =
            match (bids.into_iter().flatten().find(|bid| bid.task(self) == job.task), job.task) {
                (Some(bid), _) => (bid.topic.offer().map_or(bid.topic, Topic::Offer), bid.goal),
                // Under `LeastWalk` a colonist may be given other work than its best.
                (None, Task::Production { station, .. } | Task::Build { station }) => {
                    offered(station, Want::Worker)?
                }
                (None, Task::Transport { item, to: Site::Station(to), .. }) => {
                    offered(to, self.want_for(to, item.kind))?
                }
                (None, Task::Transport { item, to: Site::Floor(tile), .. }) => {
                    (self.space_in(self.zone_at(tile)?, Some(item.kind)), tile)
                }
            };
        Some(Work { topic, goal, cargo: topic.cargo().and_then(|(kind, _)| kind.or(job.cargo())) })
    }

    fn rank_for(&self, id: ColonistId, Work { topic, goal, cargo }: Work) -> Result<Rank, Verdict> {
        let (state, cut_off) = (self.state(), Verdict::Unable(Blocker::CutOff));
        state.jobs.of(id).map_or(Ok(()), |job| Err(Verdict::Busy(job)))?;
        let colonist = &state.colonists[id];
        let is_willing =
            topic.offer().is_some_and(|offer| colonist.preferences.allows(offer.kind, offer.want));
        let priority = priority_for(colonist, topic).ok_or(if is_willing {
            Verdict::LacksTheNeed
        } else {
            Verdict::Unwilling
        })?;
        let seeker =
            Seeker::new(self, id).filter(|_| self.nav().connected(self.access_of(id), colonist.at, goal));
        let mut seeker = seeker.ok_or(cut_off)?;
        let need = topic.offer().and_then(|offer| offer.need);
        let pressing = seeker.best_pressing().and_then(|bid| bid.topic.offer()?.need);
        let beyond = if need.is_some() && pressing == need { Range::Pressed } else { Range::Far };
        let mut weigh = |range| {
            let mut errand = seeker.errand(topic, priority, cargo, range, range.limit(self))?;
            seeker.weigh(&mut errand, goal)
        };
        weigh(Range::Reach).or_else(|_| weigh(beyond)).map_err(Verdict::Unable)
    }
}
