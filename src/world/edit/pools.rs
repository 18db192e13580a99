use crate::base::{StationId, Tick};
use crate::defs::ItemKindId;
use crate::world::{Alarm, Cycle, Event, Handling, Pool, Share, Side, Wait, World};

impl World {
    /// Adds to a store from nowhere.
    pub(crate) fn endow(&mut self, item: ItemKindId, count: u64) {
        self.state.counters.items[item].given += count;
        self.stock_has_changed();
        self.pool_mut(item).level += count;
        self.log(|_| Event::Pooled { item, count, handling: Handling::Given });
    }

    /// Takes what is set aside for nobody out of a store, without its counting as consumed.
    pub(crate) fn spend_pooled(&mut self, item: ItemKindId, count: u64) {
        self.state.counters.items[item].spent += count;
        self.stock_has_changed();
        self.pool_mut(item).level -= count;
        self.log(|_| Event::Pooled { item, count, handling: Handling::Spent });
    }

    /// Sets these aside for a station, in place of any that it had.
    pub(crate) fn grant(&mut self, id: StationId, shares: &[Share]) {
        if self.state.stations[id].turns.granted == shares {
            return;
        }
        for share in std::mem::replace(&mut self.state.stations[id].turns.granted, shares.to_vec()) {
            self.pool_mut(share.item).line_mut(share.side).set_aside -= share.count;
        }
        for share in shares {
            self.pool_mut(share.item).line_mut(share.side).set_aside += share.count;
        }
    }

    /// Takes a station out of every line, and puts it at the back of those for these waits.
    pub(crate) fn line_up(&mut self, id: StationId, waits: Vec<Wait>) {
        for (place, wait) in std::mem::take(&mut self.state.stations[id].turns.waits).into_iter().enumerate()
        {
            for share in wait.shares {
                let waiting = &mut self.pool_mut(share.item).line_mut(share.side).waiting;
                waiting.remove(waiting.iter().position(|&it| it == (id, place)).expect("it is in line"));
            }
        }
        for (place, wait) in waits.iter().enumerate() {
            for share in &wait.shares {
                let line = self.pool_mut(share.item).line_mut(share.side);
                line.least = if line.waiting.is_empty() { share.count } else { line.least.min(share.count) };
                line.waiting.push_back((id, place));
            }
        }
        self.state.stations[id].turns.waits = waits;
    }

    pub(crate) fn set_lacking(&mut self, id: StationId, wait: usize, share: Share) {
        self.state.stations[id].turns.waits[wait].lacking = share;
    }

    /// Gives up a station's shares and its places in line.
    pub(super) fn leave_pools(&mut self, id: StationId) {
        self.grant(id, &[]);
        self.line_up(id, Vec::new());
    }

    /// Takes the pooled inputs of a cycle that has just begun. Any room that it had for its products it keeps.
    pub(super) fn draw_from_pools(&mut self, id: StationId) {
        let station = &self.state.stations[id];
        let Cycle { recipe, ends, .. } = *station.cycle.as_ref().expect("a cycle is running");
        let batch = station.caps.batch(recipe).clone();
        let has_room = station.footprint.stand.is_some() || station.caps.takes_turns;
        self.grant(id, if has_room { &batch.gives } else { &[] });
        batch.takes.iter().for_each(|share| self.pool_mut(share.item).level -= share.count);
        batch.gives.iter().for_each(|share| self.expect_supply(share.item, ends));
    }

    /// Uses up the pooled inputs of a cycle that is finishing, and stores its pooled products.
    pub(super) fn pay_into_pools(&mut self, id: StationId, shares: impl Iterator<Item = Share>) {
        self.grant(id, &[]);
        for Share { item, side, count } in shares {
            let handling = if side == Side::Take {
                self.state.counters.items[item].consumed += count;
                Handling::Consumed(id)
            } else {
                self.state.counters.items[item].produced += count;
                self.pool_mut(item).level += count;
                self.expect_supply(item, self.now());
                Handling::Made(id)
            };
            self.log(|_| Event::Pooled { item, count, handling });
        }
    }

    /// Puts back the pooled inputs of a cycle that is being stopped.
    pub(super) fn refund_pools(&mut self, id: StationId) {
        for share in self.state.stations[id].drawn().to_vec() {
            self.pool_mut(share.item).level += share.count;
        }
        self.leave_pools(id);
    }

    fn expect_supply(&mut self, item: ItemKindId, at: Tick) {
        let until = at + self.state.policy.patience + 1;
        if until > self.pool(item).supplied_until {
            self.pool_mut(item).supplied_until = until;
            self.set_alarm(until, Alarm::SupplyEnds);
        }
    }

    fn pool_mut(&mut self, item: ItemKindId) -> &mut Pool {
        self.wakes.pools = true;
        self.state.pools.get_mut(&item).expect("a pooled item has a store")
    }
}
