//! How what has changed reaches the colonists of a round.

use smallvec::SmallVec;

use super::bid::Rank;
use super::call::{self, Call};
use super::turn::{Step, Turn};
use super::{FEW_KEYHOLDERS, Moment, Round};
use crate::base::ColonistId;
use crate::world::{Assign, World};

impl Round {
    pub(super) fn hear_news(&mut self, world: &mut World) {
        // With many calls for few colonists it is quicker to ask them all.
        if world.wakes().calls.len() > 2 * world.idle_count() as usize {
            world.wakes().calls.clear();
            self.list_woken(world);
            let idle: SmallVec<[_; 8]> = world.idle_colonists().collect();
            world.wakes().colonists.extend_from_slice(&idle);
        }
        let known = self.woken.len();
        self.woken.extend_from_slice(&world.wakes().colonists);
        world.wakes().colonists.clear();
        let is_under_way = self.now > 0;
        if is_under_way && world.wakes().calls.iter().any(|(topic, _)| topic.goods().is_some()) {
            self.lineups.forget();
        }
        if is_under_way && !world.wakes().calls.is_empty() || world.state().policy.assign == Assign::LeastWalk
        {
            self.list_woken(world);
        }
        (known..self.woken.len()).for_each(|place| self.wake(world, self.woken[place], self.now));

        let has_hearers = is_under_way || self.quests.len() < world.idle_count();
        while has_hearers && let Some((topic, tile)) = world.wakes().calls.pop() {
            match world.keyholders_of(tile, FEW_KEYHOLDERS) {
                Some(few) => few.into_iter().for_each(|id| self.wake(world, id, self.now)),
                None => call::for_entry(world, topic, tile, |hope, call| self.send(hope, call, self.now)),
            }
        }
        world.wakes().calls.clear();
    }

    /// Most who end a job take another at once, so they go in the ledger only if a call must reach them.
    pub(super) fn list_woken(&mut self, world: &mut World) {
        if self.listed < self.woken.len() {
            self.woken[self.listed..].iter().for_each(|&id| world.list_if_idle(id));
            self.listed = self.woken.len();
            self.lineups.forget();
        }
    }

    fn send(&mut self, hope: Rank, call: Call, news: Moment) {
        self.queue.push(hope, Turn::Call(self.calls.len() as u32));
        self.calls.push((call, news));
    }

    /// A colonist's search costs many times what it does to see that this call isn't worth one yet.
    pub(super) fn spread(&mut self, world: &World, hope: Rank, place: u32) {
        let &mut (ref mut call, news) = &mut self.calls[place as usize];
        if !call.is_open(world) {
            return;
        }
        let relay = call.relay();
        if relay.is_none()
            && let Some(first) = call.hearers(world).find(|&id| !self.quests.has_sought_since(id, news))
            && let Some(rank) = call.best_from(world, first)
        {
            self.queue.push(rank, Turn::Of(first, Step::Hear(place)));
        }
        call.fall_in(world, &mut self.lineups);
        if let Some(hope) = call.advance(world) {
            self.queue.push(hope, Turn::Call(place));
        }
        if let Some(relay) = relay
            && self.relayed.get(&relay.cause()).is_none_or(|&earlier| earlier < news)
        {
            self.relayed.insert(relay.cause(), news);
            self.send(hope, relay, news);
        }
    }

    pub(super) fn hear(&mut self, world: &World, rank: Rank, id: ColonistId, place: u32) {
        let &(ref call, news) = &self.calls[place as usize];
        if call.is_open(world) {
            if let Some(next) = call.hearers_at(world, world.state().colonists[id].at, Some(id)).next() {
                self.queue.push(rank, Turn::Of(next, Step::Hear(place)));
            }
            self.wake(world, id, news);
        }
    }
}
