//! The commands that might mend a root cause. Whether they do is for a trial to show.

mod policy;
mod siting;

use std::collections::BTreeSet;

use super::why::{Chain, Fact, Gap, Jam, Link, Reason, Subject};
use crate::base::{BeltId, Rect, StationId, Tile};
use crate::defs::{ItemKindId, Locked, Recipe, StationKind, StationKindId};
use crate::world::{
    Arrival, Blocker, Command, DoorSpec, Filter, Gift, Placement, Preferences, Recipient, Side, Station,
    Want, World,
};

/// Kinds of station to offer for one purpose.
const KINDS_TRIED: usize = 2;
/// A gift of what nothing makes lasts for this many cycles.
const CYCLES_GIVEN: u64 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// As in `Switch on S2 field`.
    pub text: String,
    /// None is refused, if they are given in this order.
    pub commands: Vec<Command>,
}

/// `world` is the one in which the chain was found. This may search the whole map, and copies the world.
pub fn fixes(world: &World, chain: &Chain) -> Vec<Fix> {
    let station = chain.links.iter().rev().find_map(|link| match link.subject {
        Subject::Station(id) => Some(id),
        _ => None,
    });
    let mut mender = Mender { world, chain, station, fixes: Vec::new() };
    mender.propose();
    let mut fixes = mender.fixes;
    fixes.dedup();
    fixes.retain(|fix| match &fix.commands[..] {
        [] => false,
        [only] => world.vet(only).is_ok(),
        several => {
            let mut copy = world.clone();
            several.iter().all(|command| copy.apply(command).is_ok())
        }
    });
    fixes
}

struct Mender<'a> {
    world: &'a World,
    chain: &'a Chain,
    /// The one nearest to the root cause.
    station: Option<StationId>,
    fixes: Vec<Fix>,
}

impl Mender<'_> {
    fn propose(&mut self) {
        let last = self.chain.links[self.chain.links.len() - 1];
        match (self.chain.root.reason, self.chain.root.subject) {
            (Reason::SwitchedOff | Reason::TooSlow, held) if held.is_held_by_policy(self.world) => {
                self.relax_policy()
            }
            (Reason::SwitchedOff, Subject::Station(id)) => self.offer(
                format!("Switch on {}", self.title(id)),
                [Command::Switch { station: id.to_string(), on: true }],
            ),
            (Reason::NoSource, Subject::Goods(item)) => self.add_source(item),
            (Reason::NoSource, Subject::Need(need)) => {
                for kind in self.kinds_that(|_, recipe| recipe.satisfies == Some(need)) {
                    self.fixes.extend(self.place(kind, self.scene()));
                }
            }
            // Only the scenario can raise a cap.
            (Reason::NoRoom, _) if last.fact == Fact::StoreTooSmall => {}
            (Reason::NoRoom, Subject::Goods(item)) => self.fixes.extend(self.outlets(item, self.scene())),
            (Reason::WrongItem, Subject::Goods(item)) => self.keep_out(item, last),
            (Reason::NoWorker, Subject::Station(id)) => self.add_labour(id, last.fact),
            (Reason::NoWorker, _) => self.add_colonist(self.scene().min),
            (Reason::NoPath, _) => self.open_way(last),
            (Reason::TooSlow | Reason::Depleted, Subject::Station(id)) => self.add_capacity(id, last),
            (Reason::Deadlock, _) => self.break_loop(),
            _ => {}
        }
    }

    fn add_source(&mut self, asked: ItemKindId) {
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
    fn outlets(&self, item: ItemKindId, place: Rect) -> Vec<Fix> {
        let defs = self.world.defs();
        let users =
            self.kinds_that(|kind, recipe| kind.inputs_of(recipe).any(|it| defs.covers(it.item, item)));
        let placed =
            users.into_iter().filter_map(|kind| self.place_beside(kind, place, item, siting::Flow::Out));
        placed.chain(self.zone(item, place.min).filter(|_| defs.items[item].is_carried())).collect()
    }

    fn keep_out(&mut self, item: ItemKindId, last: Link) {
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

    fn add_labour(&mut self, id: StationId, fact: Fact) {
        let (state, station) = (self.world.state(), &self.world.state().stations[id]);
        let want = match fact {
            Fact::Shunned(want) | Fact::Unserved(want) => want,
            _ => Want::Worker,
        };
        let unwilling = state.colonists.iter().filter(|(_, it)| !it.preferences.allows(station.kind, want));
        if let Some((who, colonist)) = unwilling.min_by_key(|(_, it)| it.at.octile(station.at)) {
            let mut preferences = colonist.preferences.clone();
            let work = match want {
                Want::Worker => {
                    preferences.never_works_at.remove(&station.kind);
                    format!("work at {}", self.title(id))
                }
                Want::Input(_) => {
                    preferences.never_hauls = false;
                    "haul".into()
                }
            };
            let text = format!("Let {} {work}", Subject::Colonist(who).name(self.world));
            self.offer(text, [Command::Prefer { colonist: who.to_string(), preferences }]);
        }
        let rivals = state.stations.iter().filter(|&(other, _)| other != id).map(|(_, it)| it.priority);
        let top = rivals.chain(state.zones.values().map(|zone| zone.storage.priority)).max();
        if let Some(top) = top.filter(|&top| self.chain.passes && top >= station.priority) {
            let priority = top.saturating_add(1);
            let command = Command::SetPriority { station: id.to_string(), priority: Some(priority) };
            self.offer(format!("Raise the priority of {} to {priority}", self.title(id)), [command]);
        }
        self.add_colonist(station.tile_for(Want::Worker));
    }

    fn add_colonist(&mut self, at: Tile) {
        let arrival = Arrival {
            at,
            count: 1,
            name: None,
            speed: 1.into(),
            groups: Vec::new(),
            preferences: Preferences::default(),
            carry: 1,
        };
        self.offer(format!("Add a colonist at {at}"), [Command::Spawn(arrival)]);
    }

    fn open_way(&mut self, last: Link) {
        let open = |at| [Command::Door(DoorSpec { at, allow: None })];
        match (last.subject, last.fact) {
            (subject, Fact::NoWay(gap @ Gap { to, .. })) => {
                if let Subject::Door(at) = subject {
                    self.offer(format!("Open the door at {at} to everyone"), open(at));
                } else if self.world.nav().room_at(to).is_some_and(|room| self.world.is_locked(room)) {
                    for &room in self.world.rooms_on_offer() {
                        self.offer(
                            format!("Unlock {room}"),
                            [Command::Unlock { at: self.world.nav().first_tile(room), crew: None }],
                        );
                    }
                } else if let Some(at) = self.thin_wall(gap) {
                    self.offer(format!("Make a door at {at}"), open(at));
                }
                self.add_colonist(to);
            }
            (Subject::Station(id), Fact::Unconnected(item)) => {
                let made =
                    |it: &Station| self.world.defs().members(item).find(|&kind| it.caps.output(kind) > 0);
                let makers =
                    self.world.state().stations.iter().filter_map(|(maker, it)| Some((maker, made(it)?)));
                if let Some((maker, item)) =
                    makers.min_by_key(|&(it, _)| self.body(it).min.octile(self.body(id).min))
                {
                    let belt = siting::belt(self.world, self.body(maker), self.body(id), item);
                    self.offer(format!("Lay a belt from {} to {}", self.title(maker), self.title(id)), belt);
                }
                self.add_colonist(self.body(id).min);
            }
            _ => self.add_colonist(self.scene().min),
        }
    }

    fn add_capacity(&mut self, id: StationId, last: Link) {
        if let Subject::Belt(belt) = last.subject {
            let row = &self.world.belts().rows()[belt];
            let ticks = (row.ticks.ceil() / 2).into();
            let faster = Command::SetBelt { belt, ticks, filter: row.filter.clone() };
            return self.offer(format!("Make {belt} faster"), [faster]);
        }
        let station = &self.world.state().stations[id];
        let another = Placement {
            recipe: station.pinned,
            cycles: station.deposit,
            ..Placement::new(station.kind, station.at)
        };
        self.fixes.extend(self.place_like(another, station.footprint.body));
    }

    fn break_loop(&mut self) {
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

    fn offer(&mut self, text: String, commands: impl IntoIterator<Item = Command>) {
        self.fixes.push(Fix { text, commands: commands.into_iter().collect() });
    }

    fn refilter(&self, belt: BeltId, filter: Filter) -> Command {
        Command::SetBelt { belt, ticks: self.world.belts().rows()[belt].ticks, filter }
    }

    fn kinds_that(&self, suits: impl Fn(&StationKind, &Recipe) -> bool) -> Vec<StationKindId> {
        let defs = self.world.defs();
        let will_do = |kind, recipe| {
            suits(kind, &defs.recipes[recipe]) && self.world.lock_on(Locked::Recipe(recipe)).is_none()
        };
        let kinds = defs.stations.iter().filter(|&(id, kind)| {
            self.world.can_build(id) && kind.recipes.iter().any(|&it| will_do(kind, it))
        });
        kinds.map(|(id, _)| id).take(KINDS_TRIED).collect()
    }

    /// Where the trouble is: the last place that the chain names.
    fn scene(&self) -> Rect {
        let (state, spot) = (self.world.state(), |tile| Some(Rect::around(tile, 0)));
        let place = self.chain.links.iter().rev().find_map(|link| match (link.subject, link.fact) {
            (_, Fact::Jammed { at, .. }) => spot(at),
            (Subject::Station(id), _) => Some(self.body(id)),
            (Subject::Colonist(id), _) => spot(state.colonists[id].position(state.tick)),
            (Subject::Zone(id), _) => Some(state.zones[id].area),
            (Subject::Item(id), _) => {
                spot(self.world.tile_of(self.world.items().find(|it| it.0.id == id)?.1))
            }
            _ => None,
        });
        place.unwrap_or(Rect::around(Tile::default(), 0))
    }

    fn body(&self, id: StationId) -> Rect {
        self.world.state().stations[id].footprint.body
    }

    fn title(&self, id: StationId) -> String {
        Subject::Station(id).title(self.world)
    }
}
