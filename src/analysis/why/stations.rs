//! From a station's blockers to what each of them waits for.

use super::question::{Ending, Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Reason};
use crate::base::{JobId, StationId};
use crate::defs::{ItemKindId, RecipeId};
use crate::world::{Blocker, Claim, Site, StationState, Task, Want};

impl Sleuth<'_> {
    pub fn station(&self, id: StationId) -> Finding {
        let station = &self.world.state().stations[id];
        match station.blocker {
            None => Finding::any([working(id)]),
            Some(blocker) if !station.is_built() && blocker.state() == StationState::Starved => {
                Finding::all(self.world.materials_lacking(id).into_iter().map(|it| Question::Held(id, it)))
            }
            Some(blocker) if matches!(blocker.state(), StationState::Starved | StationState::Blocked) => {
                let recipes = station.recipes_in_turn(self.world.defs());
                Finding::any(recipes.map(|(_, recipe)| Question::Run(id, recipe)))
            }
            Some(Blocker::TargetMet(_) | Blocker::Unwanted(_)) => {
                Finding::any(station.batches_in_turn().map(|batch| Question::Run(id, batch.recipe)))
            }
            Some(blocker) => Finding::any([Question::Held(id, blocker)]),
        }
    }

    pub fn run(&self, id: StationId, recipe: RecipeId) -> Finding {
        let state = self.world.state();
        let station = &state.stations[id];
        let running = station.cycle.as_ref().filter(|_| station.blocker.is_none()).map(|cycle| cycle.recipe);
        let taken = state.jobs.holder(Claim::Stand(id)).and_then(|job| match state.jobs[job].task {
            Task::Production { recipe, .. } => Some(recipe),
            Task::Transport { .. } | Task::Build { .. } => None,
        });
        let hindrances = self.world.hindrances(id, recipe);
        let lacks = |blocker: &Blocker| blocker.state() == StationState::Starved;
        if running == Some(recipe) && self.has_time_to_spare(id) && hindrances.iter().any(lacks) {
            return Finding::passes(hindrances.into_iter().map(|blocker| Question::Held(id, blocker)))
                .saying(Fact::Outpaced.of(id))
                .ending(Ending::at_worst(Reason::TooSlow.of(id)));
        }
        if hindrances.is_empty() || running.or(taken) == Some(recipe) {
            return Finding::any([station
                .blocker
                .map_or(working(id), |blocker| Question::Held(id, blocker))]);
        }
        Finding::all(hindrances.into_iter().map(|blocker| Question::Held(id, blocker)))
    }

    /// If so, the limit lies further up.
    fn has_time_to_spare(&self, id: StationId) -> bool {
        let time = |state| self.world.state().stations[id].time_in(state, self.world.now());
        time(StationState::Starved) > time(StationState::Working)
    }

    pub fn held(&mut self, id: StationId, blocker: Blocker) -> Finding {
        let (world, link) = (self.world, Fact::Held(blocker).of(id));
        let end = |finding: Finding, reason: Reason| finding.saying(link).ending(Ending::Yes(reason.of(id)));
        match blocker {
            Blocker::SwitchedOff | Blocker::NoRecipe => end(Finding::any([]), Reason::SwitchedOff),
            Blocker::Depleted => end(Finding::any([]), Reason::Depleted),
            Blocker::StoreShort { item, count } => self.short_store(id, item, count).saying(link),
            Blocker::StoreFull(item) => self.full_store(id, item).saying(link),
            Blocker::TargetMet(recipe) | Blocker::Unwanted(recipe) => {
                self.stands_by(id, recipe, blocker).saying(link)
            }
            Blocker::NobodyNeeds(need)
                if world.colonist_count() == 0 || world.defs().needs[need].hours.is_empty() =>
            {
                end(Finding::any([]), Reason::NoWorker)
            }
            Blocker::NobodyNeeds(_) => end(Finding::passes([]), Reason::TooSlow),
            Blocker::WorkerOnTheWay(_) => {
                let inputs = world.state().stations[id].caps.inputs.iter().map(|intake| intake.item);
                let is_the_limit = |&item: &_| {
                    self.has_time_to_spare(id) && world.ledger().goods(Some(item), None).next().is_none()
                };
                Finding::passes(inputs.filter(is_the_limit).map(|item| Question::Sources(item, None)))
                    .saying(link)
                    .ending(Ending::at_worst(Reason::NoWorker.of(id)))
            }
            Blocker::Missing { item, count } => {
                let claims = world.defs().members(item).map(|kind| Claim::Input(id, kind));
                let inbound: Vec<_> =
                    claims.flat_map(|claim| world.state().jobs.holders(claim)).copied().collect();
                let next = match inbound.first() {
                    Some(&job) if inbound.len() as u32 >= count => Question::Errand(job, id),
                    _ => Question::Supply(id, item),
                };
                Finding::any([next]).saying(link)
            }
            Blocker::NoFreeItem(item) | Blocker::ItemCutOff(item) => {
                Finding::any([Question::Supply(id, item)]).saying(link)
            }
            Blocker::OutputFull(item) => self.full_buffer(id, item).saying(link),
            // A floor that is full of what the station itself would use up is a lack of room, not a deadlock.
            Blocker::NoFreeTile(item) => {
                self.full_floor(id, item).saying(link).ending(Ending::InLoop(Reason::NoRoom.of(item)))
            }
            Blocker::CutOff => Finding::any([self.worker(id)]).saying(link),
            Blocker::OnOffer | Blocker::NobodyWilling | Blocker::AllBusy | Blocker::OutOfReach { .. } => {
                Finding::any([self.worker(id)])
            }
        }
    }

    fn worker(&mut self, id: StationId) -> Question {
        let station = &self.world.state().stations[id];
        if self.world.could_serve(id, Want::Worker).is_ok() {
            return unserved(id, Want::Worker);
        }
        // Those who can come don't have its need now, and may have it later.
        if self.world.staffing(station, Want::Worker, None).is_ok() {
            let reason =
                if station.blocker == Some(Blocker::CutOff) { Reason::NoPath } else { Reason::NoWorker };
            return Question::Passing(Fact::Unserved(Want::Worker).of(id), reason.of(id));
        }
        let willing = self.first_crew(|it| it.allows(station.kind, Want::Worker));
        self.nobody(willing, Want::Worker, station.tile_for(Want::Worker), id)
    }

    pub fn intake(&self, id: StationId, item: ItemKindId) -> Finding {
        let (station, defs) = (&self.world.state().stations[id], self.world.defs());
        if !station.on {
            return Finding::any([Question::Held(id, Blocker::SwitchedOff)]);
        }
        let kind = &defs.stations[station.kind];
        let uses =
            |&&it: &&RecipeId| kind.inputs_of(&defs.recipes[it]).any(|input| defs.covers(input.item, item));
        let runs = station.recipes(defs).iter().filter(uses).map(|&recipe| Question::Run(id, recipe));
        if station.is_spent() {
            return Finding::any([Question::Held(id, Blocker::Depleted)]);
        } else if self.world.input_room(id, item) > 0 {
            // It has room for a moment whenever it starts a cycle, and may be the limit all the same.
            return Finding::passes(runs.filter(|_| station.blocker.is_none()));
        } else if !station.is_built() {
            // A site will take no more, unless what is being built will use it too.
            let end =
                if kind.recipes.iter().any(|it| uses(&it)) { Question::Passing } else { Question::Stuck };
            return Finding::any([end(Fact::Sated(item).of(id), Reason::NoRoom.of(item))]);
        }
        Finding::any(runs).saying(Fact::Sated(item).of(id))
    }

    /// While the item is scarce, the limit is whatever makes it. Otherwise it is the carrying.
    pub fn errand(&mut self, id: JobId, waiter: StationId) -> Finding {
        let job = &self.world.state().jobs[id];
        let item = job.cargo().expect("only a job with a cargo is waited for");
        let want = self.world.want_for(waiter, item);
        let asked = want.item().unwrap_or(item);
        let is_scarce = job.destination() == Some(Site::Station(waiter))
            && self.world.ledger().goods(Some(asked), None).next().is_none();
        let at = self.world.state().stations[waiter].tile_for(want);
        Finding::passes(if is_scarce { self.sources_for(asked, at) } else { Vec::new() })
            .saying(Fact::Moves(item).of(id))
            .ending(Ending::at_worst(Reason::NoWorker.of(waiter)))
    }
}

fn working(id: StationId) -> Question {
    Question::Passing(Fact::Working.of(id), Reason::TooSlow.of(id))
}

pub fn unserved(id: StationId, want: Want) -> Question {
    Question::Passing(Fact::Unserved(want).of(id), Reason::NoWorker.of(id))
}
