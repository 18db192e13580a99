//! Who can get where, and what is said when nobody can.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::directory::Heading;
use super::question::{CrewId, Finding, Question};
use super::sleuth::Sleuth;
use super::{Fact, Gap, Reason, Subject};
use crate::base::{Dir, Tile};
use crate::defs::{ItemKindId, Priority};
use crate::nav::{Access, IslandId};
use crate::world::{Crew, Preferences, Want};

impl Sleuth<'_> {
    pub fn first_crew(&self, is_willing: impl Fn(&Preferences) -> bool) -> Option<CrewId> {
        self.world.crews().iter().position(|crew| is_willing(&crew.preferences))
    }

    pub fn reaches(&self, crew: CrewId, tile: Tile) -> bool {
        self.world.crews()[crew].reaches(self.world.nav(), tile)
    }

    pub fn first_hauler(&self) -> Option<CrewId> {
        self.first_crew(|it| !it.never_hauls)
    }

    pub fn first_hauler_at(&self, tile: Tile) -> Option<CrewId> {
        self.roster.first_hauler(self.world.nav().areas_at(tile))
    }

    /// Whether a crew can get to a free item, outside zones of some priority and above.
    pub fn has_some(&self, crew: CrewId, item: ItemKindId, below: Option<Priority>) -> bool {
        let (world, island) = (self.world, self.world.crews()[crew].island);
        world.ledger().goods(Some(item), below).any(|shelf| shelf.on_island(world.nav(), island) > 0)
    }

    /// Whether any hauler who can get to a tile [has some](Self::has_some).
    pub fn can_fetch(&mut self, item: ItemKindId, below: Option<Priority>, to: Tile) -> bool {
        let key @ (.., address) = (item, below, self.world.nav().areas_at(to));
        let any = || self.roster.haulers(address).any(|crew| self.has_some(crew, item, below));
        let answer = self.fetchable.get(&key).copied().unwrap_or_else(any);
        *self.fetchable.entry(key).or_insert(answer)
    }

    /// A crew, with those that can hand an item on to it or from it.
    pub fn relay(&self, crew: CrewId, item: ItemKindId) -> Rc<[CrewId]> {
        let world = self.world;
        let relays = self.goods[item].relays.get_or_init(|| {
            let zones = world.state().zones.values();
            let taking =
                zones.filter(|zone| world.defs().members(item).any(|it| zone.storage.accepts.admits(it)));
            self.roster.relays(taking.map(|zone| world.nav().areas_at(zone.area.min)))
        });
        relays.of(crew)
    }

    /// Asks about each relay that can get to a tile, leaving out the questions that have no alternatives.
    pub fn ask_relays(
        &mut self,
        item: ItemKindId,
        at: Tile,
        ask: impl Fn(ItemKindId, CrewId) -> Question,
    ) -> Vec<Question> {
        let haulers = self.roster.haulers(self.world.nav().areas_at(at));
        let firsts: BTreeSet<_> = haulers.map(|crew| self.relay(crew, item)[0]).collect();
        let questions = firsts
            .into_iter()
            .map(|crew| ask(item, crew))
            .filter(|&it| !self.for_relay(it).is_empty())
            .collect();
        self.directory.abridge(questions)
    }

    pub fn any_for_relay(&mut self, question: Question) -> Finding {
        Finding::any(self.for_relay(question).iter().copied())
    }

    fn for_relay(&mut self, question: Question) -> Rc<[Question]> {
        if let Some(known) = self.of_relays.get(&question) {
            return Rc::clone(known);
        }
        let found = match question {
            Question::Sources(item, crew) => self.sources(item, crew),
            Question::Takers(item, crew) => self.in_reach(Heading::Takers(item), &self.relay(crew, item)),
            Question::Drains(item, crew) => {
                self.in_reach(Heading::DrainedStores(item), &self.relay(crew, item))
            }
            _ => unreachable!("no other question is about a relay"),
        };
        Rc::clone(self.of_relays.entry(question).or_insert(found.into()))
    }

    /// The end of a chain in which a crew can't get to a tile.
    pub fn no_way(&mut self, crew: CrewId, to: Tile, sufferer: impl Into<Subject>) -> Question {
        let (world, sufferer) = (self.world, sufferer.into());
        let Crew { access, island, .. } = world.crews()[crew];
        let beyond = world.nav().island_at(access, to);
        let known = self.doors.get(&(island, beyond)).copied();
        let door = known.unwrap_or_else(|| self.door_between(island, beyond, to));
        self.doors.insert((island, beyond), door);
        let link = Fact::NoWay(Gap { access, island, to }).of(door.map_or(sufferer, Subject::Door));
        Question::Stuck(link, Reason::NoPath.of(sufferer))
    }

    /// The shut door that is nearest to a tile, of those that open straight onto its island if any do.
    fn door_between(&self, island: IslandId, beyond: Option<IslandId>, to: Tile) -> Option<Tile> {
        let (nav, access) = (self.world.nav(), island.access());
        let borders = |door: Tile, side| {
            Dir::STRAIGHT.iter().any(|&dir| nav.island_at(access, door.step(dir)) == Some(side))
        };
        let nearest = |sides: &[IslandId]| {
            let lists = sides.iter().map(|side| self.gates_of(side));
            let fewest = lists.min_by_key(|lists| lists.iter().map(|doors| doors.len()).sum::<usize>())?;
            let shut = fewest.into_iter().flatten().copied().filter(|&door| !nav.is_passable(access, door));
            let between = shut.filter(|&door| sides.iter().all(|&side| borders(door, side)));
            let leading_there = between.filter(|&door| nav.connected(Access::ALL, door, to));
            leading_there.min_by_key(|&door| (door.octile(to), door))
        };
        beyond.and_then(|far| nearest(&[island, far])).or_else(|| nearest(&[island]))
    }

    /// Those beside each of its areas.
    fn gates_of(&self, island: &IslandId) -> Vec<&[Tile]> {
        let nav = self.world.nav();
        let gates = self.gates.get_or_init(|| {
            let mut gates = FxHashMap::<_, Vec<_>>::default();
            for &door in self.world.state().doors.keys() {
                let sides = Dir::STRAIGHT.iter().flat_map(|&dir| nav.areas_at(door.step(dir))).flatten();
                sides.for_each(|area| gates.entry(area).or_default().push(door));
            }
            gates
        });
        nav.areas_of(island).iter().filter_map(|area| Some(&gates.get(area)?[..])).collect()
    }

    /// The end of a chain in which nobody who would do some work can come to this tile.
    pub fn nobody(
        &mut self,
        willing: Option<CrewId>,
        want: Want,
        at: Tile,
        sufferer: impl Into<Subject>,
    ) -> Question {
        let sufferer = sufferer.into();
        if let Some(crew) = willing {
            return self.no_way(crew, at, sufferer);
        }
        let would = |tastes: &&Preferences| match sufferer {
            Subject::Station(id) => tastes.allows(self.world.state().stations[id].kind, want),
            _ => !tastes.never_hauls,
        };
        let fact = if self.shut_in().iter().any(would) { Fact::ShutIn(want) } else { Fact::Shunned(want) };
        Question::Stuck(fact.of(sufferer), Reason::NoWorker.of(sufferer))
    }

    /// The preferences of those who stand in a doorway that they may not use, and so are in no crew.
    fn shut_in(&self) -> &[&Preferences] {
        self.shut_in.get_or_init(|| {
            let (world, colonists) = (self.world, self.world.state().colonists.iter());
            let is_shut_in = |id, at| world.nav().island_at(world.access_of(id), at).is_none();
            colonists
                .filter(|(id, it)| is_shut_in(*id, it.position(world.now())))
                .map(|(_, it)| &it.preferences)
                .collect()
        })
    }
}
