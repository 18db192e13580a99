//! Random stakes, prices and perks.

use std::collections::BTreeSet;

use undercroft::base::{Ratio, Tile};
use undercroft::defs::{
    Aim, Amount, Defs, Doing, Effect, Goal, Locked, OPENING, Perk, Price, Reveal, StationKind, Terms,
};
use undercroft::world::{Command, World};

use super::{Chaos, KINDS, NEEDS, RECIPES, bell};

const PERKS: usize = 4;

impl Chaos {
    pub(super) fn add_stakes(&mut self, defs: &mut Defs) {
        for id in defs.needs.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            defs.needs[id].slows_after = self.sometimes(2, |chaos| 10 * chaos.below(8) as u64);
            defs.needs[id].fatal_after = self.sometimes(4, |chaos| 20 * chaos.below(15) as u64);
        }
        for id in defs.stations.iter().map(|(id, _)| id).filter(|&id| id != bell()).collect::<Vec<_>>() {
            defs.stations[id].price = self.price();
        }
        defs.stations.push(StationKind { name: OPENING.into(), ..StationKind::default() });
        defs.belt_cost = self
            .sometimes(3, |chaos| Amount { item: chaos.any_item(), count: Ratio::ONE })
            .into_iter()
            .collect();
        for n in 0..PERKS {
            let effects = self.several(4, Self::effect);
            defs.perks.push(Perk { name: format!("perk {n}"), effects, ..Perk::default() });
        }
        let aim = |when: &str| Aim::new(when.into(), None);
        let steps = ["hauls >= 3", "idle == 0", "slowed > 0"].map(aim).into();
        defs.goal =
            Goal { win: Some(aim("unlocked >= 2")), lose: Some(aim("died > 1 or refused > 70")), steps };
    }

    pub(super) fn terms(&mut self) -> Terms {
        Terms {
            price: self.price(),
            crew: self.sometimes(3, |chaos| chaos.within(1..4) as u32),
            tires: self.sometimes(2, |chaos| chaos.id(NEEDS)),
            perk: Some(self.id(PERKS)),
            reveals: self.several(2, |chaos| [Reveal::Kind, Reveal::Contents, Reveal::Perk][chaos.below(3)]),
        }
    }

    /// Usually of a room that is on offer.
    pub(super) fn unlock(&mut self, world: &World, anywhere: Tile) -> Command {
        let room = world.rooms_on_offer().get(self.below(3));
        let at = room.map_or(anywhere, |&room| world.nav().first_tile(room));
        Command::Unlock { at, crew: self.sometimes(2, |chaos| chaos.within(0..5) as u32) }
    }

    fn price(&mut self) -> Price {
        let asked: BTreeSet<_> =
            self.several(2, |chaos| chaos.sometimes(4, Self::tag).unwrap_or_else(|| chaos.any_item()));
        let items =
            asked.into_iter().map(|item| Amount { item, count: (1 + self.below(2) as u64).into() }).collect();
        Price { items, ticks: Ratio::new([0, 3, 20, 70][self.below(4)], 2) }
    }

    fn effect(&mut self) -> Effect {
        let by = [Ratio::new(1, 2), Ratio::new(4, 3), Ratio::whole(3)][self.below(3)];
        match self.below(11) {
            0 => Effect::Abolish(self.id(NEEDS)),
            1 => {
                Effect::NeedAt(self.id(NEEDS), self.several(6, |chaos| Ratio::new(chaos.below(48) as u64, 2)))
            }
            2 => Effect::Speed(Doing::Walking, by),
            3 => Effect::Speed(Doing::Working, by),
            4 => Effect::Speed(Doing::Station(self.id(KINDS)), by),
            5 => Effect::Unlock(Locked::Recipe(self.id(RECIPES))),
            6 => Effect::Unlock(Locked::Station(self.id(KINDS))),
            7 => Effect::Carry(1),
            8 => Effect::Multiply(Ratio::new(4, 3)),
            9 => Effect::Newcomers(2),
            _ => Effect::Gift(self.any_item(), 3),
        }
    }
}
