//! Who can get where, and what is said when nobody can.

use petgraph::unionfind::UnionFind;

use super::question::{CrewId, Question};
use super::sleuth::Sleuth;
use super::{Fact, Gap, Reason, Subject};
use crate::base::{Dir, Tile};
use crate::defs::ItemKindId;
use crate::nav::Access;
use crate::world::{Crew, Preferences, Want};

impl Sleuth<'_> {
    pub fn crews(&self, wanted: impl Fn(&Crew) -> bool) -> Vec<CrewId> {
        (0..self.world.crews().len()).filter(|&crew| wanted(&self.world.crews()[crew])).collect()
    }

    pub fn reaches(&self, crew: CrewId, tile: Tile) -> bool {
        self.world.crews()[crew].reaches(self.world.nav(), tile)
    }

    pub fn haulers(&self) -> Vec<CrewId> {
        self.crews(|crew| !crew.preferences.never_hauls)
    }

    pub fn haulers_at(&self, tile: Tile) -> Vec<CrewId> {
        self.crews(|crew| !crew.preferences.never_hauls && crew.reaches(self.world.nav(), tile))
    }

    /// A crew, and then those that can hand an item on to it, or from it, by way of zones that they share.
    pub fn relay(&self, crew: CrewId, item: ItemKindId) -> Vec<CrewId> {
        let (world, count) = (self.world, self.world.crews().len());
        let labels = self.goods[item].relays.get_or_init(|| {
            let mut relays = UnionFind::new(count);
            for zone in world.state().zones.values().take_while(|_| count > 1) {
                if world.defs().members(item).any(|kind| zone.storage.accepts.admits(kind)) {
                    self.haulers_at(zone.area.min).array_windows().for_each(|&[a, b]| _ = relays.union(a, b));
                }
            }
            relays.into_labeling()
        });
        let others = (0..count).filter(|&other| other != crew && labels[other] == labels[crew]);
        [crew].into_iter().chain(others).collect()
    }

    /// The end of a chain in which a crew can't get to a tile.
    pub fn no_way(&mut self, crew: CrewId, to: Tile, sufferer: impl Into<Subject>) -> Question {
        let (world, sufferer) = (self.world, sufferer.into());
        let Crew { access, island, .. } = world.crews()[crew];
        let beyond = world.nav().island_at(access, to);
        let door = *self.doors.entry((island, beyond)).or_insert_with(|| {
            let borders = |door: Tile, side| {
                Dir::STRAIGHT.iter().any(|&dir| world.nav().island_at(access, door.step(dir)) == Some(side))
            };
            let shut =
                world.state().doors.keys().copied().filter(|&door| !world.nav().is_passable(access, door));
            let leading_there = |&door: &Tile| world.nav().connected(Access::ALL, door, to);
            let in_the_way = shut.filter(|&door| borders(door, island)).filter(leading_there);
            in_the_way.min_by_key(|&door| (!beyond.is_some_and(|far| borders(door, far)), door.octile(to)))
        });
        let link = Fact::NoWay(Gap { access, island, to }).of(door.map_or(sufferer, Subject::Door));
        Question::Stuck(link, Reason::NoPath.of(sufferer))
    }

    /// The end of a chain in which nobody who would do some work can come to this tile.
    pub fn nobody(
        &mut self,
        willing: &[CrewId],
        want: Want,
        at: Tile,
        sufferer: impl Into<Subject>,
    ) -> Question {
        let sufferer = sufferer.into();
        if let Some(&crew) = willing.first() {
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
