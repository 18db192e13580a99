//! Belts as plain data, tile by tile.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lane::Load;
use super::turn::Turn;
use super::{Belt, Belts, Spot, check_ticks};
use crate::base::{BeltId, Id, Table, Tick};
use crate::world::validate::MAX_COUNT;
use crate::world::{Fault, Item, World, ensure};

/// All that the future of a world's belts depends on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedBelts {
    rows: Table<BeltId, Belt>,
    /// In order of spot: each item, and in how many ticks it may move on.
    items: Vec<(Spot, Item, Tick)>,
    /// In order: the ways that have had a turn at a junction.
    turns: Vec<(Spot, Spot, Turn)>,
    moved: u64,
}

impl Belts {
    pub(in crate::world) fn save(&self) -> SavedBelts {
        let riding = self
            .lanes()
            .flat_map(|lane| lane.berths(self.now).map(|berth| (lane.spots[berth.index], berth.load)));
        let loads = riding.chain(self.loose_loads().map(|(spot, _, load)| (spot, load)));
        let mut items: Vec<_> = loads.map(|(spot, load)| (spot, load.item, load.wait)).collect();
        items.sort_unstable();

        let turns = self.ways.iter().map(|(_, way)| (&way.ends, &way.turn)).chain(&self.loose_turns);
        let turns: BTreeMap<_, _> = turns.filter(|(_, turn)| **turn != Turn::default()).collect();
        let turns = turns.into_iter().map(|(&(from, to), &turn)| (from, to, turn)).collect();
        SavedBelts { rows: self.rows.clone(), items, turns, moved: self.moved() }
    }
}

impl World {
    /// Lays saved belts in a world that has none, or says what is wrong with them.
    pub(in crate::world) fn restore_belts(&mut self, saved: SavedBelts) -> Result<(), Fault> {
        let SavedBelts { rows, items, turns, moved } = saved;
        let mut counts = turns.iter().flat_map(|(.., turn)| [turn.leaving, turn.entering]).chain([moved]);
        ensure!(counts.all(|count| count < MAX_COUNT), "a belt's counter is out of range");
        self.belts = Belts { rows, now: self.now(), steps: moved, ..Belts::default() };
        self.belts.loose_turns = turns.into_iter().map(|(from, to, turn)| ((from, to), turn)).collect();

        for id in self.belts.rows.ids() {
            self.check_saved_belt(&self.belts.rows[id])
                .map_err(|why| Fault::new(format!("{id} is wrong: {why}")))?;
            self.lay_belt(id);
        }
        for (spot, item, wait) in items {
            let is_known = self.defs.items.contains(item.kind)
                && (item.id.index() as u64) < self.state.counters.items_ever;
            let fits = self.belts.cells.get(&spot).is_some_and(|cell| {
                cell.load.is_none()
                    && self.belts.admitted_on(cell).admits(item.kind)
                    && (1..=self.belts.ticks_of(cell).ceil()).contains(&wait)
            });
            ensure!(is_known && fits, "{} can't be on a belt at {}", item.id, spot.tile);
            self.belts.cell_mut(spot).load = Some(Load { item, wait });
        }
        Ok(())
    }

    fn check_saved_belt(&self, belt: &Belt) -> Result<(), Box<dyn std::error::Error>> {
        check_ticks(belt.ticks)?;
        let length = self.trace_path(&belt.path)?.len();
        let is_sound = belt.filter.is_sound(&self.defs)
            && belt.meter.is_sound(self.now())
            && (belt.headings().is_some() && belt.start() != belt.end() || !belt.under)
            && self.can_stand(belt)
            && if belt.is_direct() { belt.headings().is_some() } else { length > belt.port_tiles().count() };
        is_sound.then_some(()).ok_or("its filter, count or ends make no sense")?;
        Ok(self.check_ground(belt)?)
    }
}
