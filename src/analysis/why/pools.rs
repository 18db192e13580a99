//! Through the store of a pooled item, to whatever fills it or drains it.

use super::outlets::untaken;
use super::question::{Ending, Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Reason};
use crate::base::StationId;
use crate::defs::ItemKindId;
use crate::world::Side;

impl Sleuth<'_> {
    pub fn short_store(&self, id: StationId, item: ItemKindId, count: u64) -> Finding {
        if let Some(too_small) = self.too_small(item, count) {
            too_small
        } else if count <= self.world.unclaimed(item, Side::Take) {
            // It is kept back for an earlier station, and only for as long as more is coming.
            Finding::passes([Question::Refill(item)]).ending(Ending::at_worst(Reason::TooSlow.of(id)))
        } else {
            Finding::any([Question::Refill(item)])
        }
    }

    pub fn full_store(&self, id: StationId, item: ItemKindId) -> Finding {
        let waits = self.world.state().stations[id].turns.waits.iter().flat_map(|wait| &wait.shares);
        let least = waits.filter(|it| (it.item, it.side) == (item, Side::Give)).map(|it| it.count).min();
        least.and_then(|count| self.too_small(item, count)).unwrap_or(Finding::any([Question::Drain(item)]))
    }

    pub fn refill(&self, item: ItemKindId) -> Finding {
        match &self.goods[item].makers[..] {
            [] => Finding::any([Question::Stuck(Fact::Unmade.of(item), Reason::NoSource.of(item))]),
            makers => Finding::any(makers.iter().map(|&(maker, recipe)| Question::Run(maker, recipe)))
                .saying(Fact::StoreLow.of(item)),
        }
    }

    pub fn drain(&self, item: ItemKindId) -> Finding {
        match &self.goods[item].drawers[..] {
            [] => Finding::any([untaken(item)]),
            drawers => Finding::any(drawers.iter().map(|&(user, recipe)| Question::Run(user, recipe)))
                .saying(Fact::StoreFull.of(item)),
        }
    }

    fn too_small(&self, item: ItemKindId, count: u64) -> Option<Finding> {
        let stuck = Question::Stuck(Fact::StoreTooSmall.of(item), Reason::NoRoom.of(item));
        self.world.defs().items[item].cap.filter(|&cap| cap < count).map(|_| Finding::any([stuck]))
    }
}
