//! Fixes for an item that is lacking, in the way, or needed to start a loop.

use std::collections::BTreeSet;

use super::{Fix, Mender, siting};
use crate::analysis::why::{Fact, Jam, Link, Subject};
use crate::base::{BeltId, Rect, StationId};
use crate::defs::ItemKindId;
use crate::world::{Blocker, Command, Filter, Gift, Recipient, Side};

/// A gift of what nothing makes lasts for this many cycles.
const CYCLES_GIVEN: u64 = 10;

impl Mender<'_> {
    pub(super) fn add_source(&mut self, asked: ItemKindId) {
        let defs = self.world.defs();
        for kind in self.kinds_that(|_, recipe| recipe.yields(asked, defs)) {
            let products = defs.stations[kind].recipes.iter().flat_map(|&it| defs.recipes[it].products());
            let item = products.map(|made| made.item).find(|&made| defs.covers(asked, made)).unwrap_or(asked);
            self.fixes.extend(self.place_beside(kind, self.scene(), item, siting::Flow::In));
        }
        let drawn = self.chain.links.iter().rev().find_map(|link| match link.fact {
            Fact::Held(Blocker::StoreShort { item, count }) if item == asked => Some(count),
            _ => None,
        });
        let cap = self.station.map_or(1, |id| self.world.state().stations[id].caps.input(asked));
        self.give(asked, CYCLES_GIVEN * drawn.unwrap_or(cap.max(1).into()), self.scene());
    }

    /// Ways to be rid of an item that collects in some place.
    pub(super) fn outlets(&self, item: ItemKindId, place: Rect) -> Vec<Fix> {
        let defs = self.world.defs();
        let users =
            self.kinds_that(|kind, recipe| kind.inputs_of(recipe).any(|it| defs.covers(it.item, item)));
        let placed =
            users.into_iter().filter_map(|kind| self.place_beside(kind, place, item, siting::Flow::Out));
        placed.chain(self.zone(item, place.min).filter(|_| defs.items[item].is_carried())).collect()
    }

    pub(super) fn keep_out(&mut self, item: ItemKindId, last: Link) {
        let name = &self.world.defs().items[item].name;
        match (last.subject, last.fact) {
            (Subject::Belt(belt), Fact::Jammed { by: Jam::Filter, .. }) => {
                self.fixes.extend(self.outlets(item, self.scene()));
                self.offer(format!("Let everything onto {belt}"), [self.refilter(belt, Filter::All)]);
            }
            (Subject::Belt(belt), _) => {
                let row = &self.world.belts().rows()[belt];
                let items =
                    self.world.defs().goods().filter(|(_, it)| it.is_carried()).map(|(other, _)| other);
                let others = items.filter(|&other| other != item && row.filter.admits(other));
                let filter = self.refilter(belt, Filter::Only(others.collect()));
                let text = format!("Filter {name} out of {belt}");
                // Kept off the belt, it would only fill the station that makes it.
                let source = self.world.station_at(row.start()).map(|id| self.body(id));
                for Fix { text: more, commands } in source.map_or(Vec::new(), |body| self.outlets(item, body))
                {
                    let more = more[..1].to_lowercase() + &more[1..];
                    self.offer(format!("{text}, and {more}"), [filter.clone()].into_iter().chain(commands));
                }
                self.offer(text, [filter]);
            }
            (Subject::Station(id), _) => {
                let station = &self.world.state().stations[id];
                let first = station.recipes(self.world.defs()).first().copied();
                let turns = [first.filter(|_| station.pinned.is_none()), station.pinned];
                let commands = turns.map(|recipe| Command::SetRecipe { station: id.to_string(), recipe });
                self.offer(format!("Empty the {name} out of {}", self.title(id)), commands);
            }
            _ => {}
        }
    }

    pub(super) fn break_loop(&mut self) {
        let mut offered = BTreeSet::new();
        for link in &self.chain.links[self.chain.loops_to.unwrap_or(0)..] {
            let (Subject::Station(id), Fact::Held(blocker)) = (link.subject, link.fact) else { continue };
            match blocker {
                Blocker::Missing { item, count } if offered.insert(item) => {
                    self.give(item, count.into(), self.body(id));
                    self.put_first(id, self.example_of(item), count.into());
                }
                Blocker::StoreShort { item, count } if offered.insert(item) => {
                    self.give(item, count, self.body(id))
                }
                Blocker::OutputFull(item) | Blocker::NoFreeTile(item) | Blocker::StoreFull(item)
                    if offered.insert(item) =>
                {
                    self.fixes.extend(self.outlets(item, self.body(id)))
                }
                _ => {}
            }
        }
    }

    /// A first item is no use to a loop if some station outside it gets them all.
    fn put_first(&mut self, id: StationId, item: ItemKindId, count: u64) {
        let (stations, name) = (&self.world.state().stations, &self.world.defs().items[item].name);
        let rivals =
            stations.iter().filter(|(_, it)| it.kind != stations[id].kind && it.caps.input(item) > 0);
        if let Some(top) = rivals.map(|(_, it)| it.priority).max().filter(|&top| top >= stations[id].priority)
        {
            let commands = [
                Command::SetPriority { station: id.to_string(), priority: Some(top.saturating_add(1)) },
                Command::Give(Gift { item, count, to: Recipient::Into(id.to_string()) }),
            ];
            self.offer(format!("Give {count} {name}, and supply {} first", self.title(id)), commands);
        }
    }

    /// On the floor for a hauler to bring, or with no hauler, as much as fits straight into the station.
    fn give(&mut self, asked: ItemKindId, count: u64, place: Rect) {
        let item = self.example_of(asked);
        let def = &self.world.defs().items[item];
        let (count, to) = match self.world.station_at(place.min).filter(|_| !self.has_hauler(place.min)) {
            _ if def.pooled => (count.min(self.world.unclaimed(item, Side::Give)), Recipient::Store),
            Some(id) => (count.min(self.world.input_room(id, item).into()), Recipient::Into(id.to_string())),
            None => (count, Recipient::At(place.min)),
        };
        self.offer(format!("Give {count} {}", def.name), [Command::Give(Gift { item, count, to })]);
    }

    /// The item itself, or one that has the tag.
    fn example_of(&self, asked: ItemKindId) -> ItemKindId {
        self.world.defs().members(asked).next().unwrap_or(asked)
    }

    fn refilter(&self, belt: BeltId, filter: Filter) -> Command {
        Command::SetBelt { belt, ticks: self.world.belts().rows()[belt].ticks, filter }
    }
}
