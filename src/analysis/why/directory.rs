//! What lies within a crew's reach, found without a look at everything else.
//!
//! Where everyone has keys of their own there are as many crews as colonists, and most of what they can get to
//! is the same. So questions are filed by area, and a long list is one node that all who get there share.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::question::{CrewId, Question};
use super::sleuth::Sleuth;
use crate::defs::{ItemKindId, NeedId};
use crate::nav::Area;

/// A longer list of alternatives is not repeated for each who has them.
const MOST_REPEATED: usize = 16;

/// The areas that hold a tile. Two tiles with the same are reached by the same crews.
pub type Address = [Option<Area>; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    Makers(ItemKindId),
    /// Jobs that are about to put one down.
    Landings(ItemKindId),
    Takers(ItemKindId),
    /// Zones to which a belt brings it.
    FedStores(ItemKindId),
    /// Zones that are full, and from which a belt takes it.
    DrainedStores(ItemKindId),
    /// These two are for all crews with the preferences of this one.
    Servers(NeedId, CrewId),
    Work(CrewId),
}

#[derive(Default)]
pub struct Directory {
    /// Each question has its place among all of its heading, since the numbers of areas must decide nothing.
    pages: FxHashMap<Heading, FxHashMap<Area, Vec<(usize, Question)>>>,
    /// What each [`Question::AnyOf`] stands for.
    lists: Vec<Vec<Question>>,
}

impl Directory {
    /// Alternatives that come to the same as these, and are few enough to repeat.
    pub fn abridge(&mut self, alternatives: Vec<Question>) -> Vec<Question> {
        if alternatives.len() <= MOST_REPEATED {
            return alternatives;
        }
        self.lists.push(alternatives);
        vec![Question::AnyOf(self.lists.len() - 1)]
    }

    pub fn list(&self, id: usize) -> &[Question] {
        &self.lists[id]
    }

    pub fn first_of(&self, alternatives: &[Question]) -> Option<Question> {
        match *alternatives.first()? {
            Question::AnyOf(id) => self.first_of(self.list(id)),
            first => Some(first),
        }
    }

    fn file(&mut self, heading: Heading, entries: Vec<(Question, Address)>) {
        let mut page = FxHashMap::<_, Vec<_>>::default();
        for (place, (question, address)) in entries.into_iter().enumerate() {
            address.into_iter().flatten().for_each(|it| page.entry(it).or_default().push((place, question)));
        }
        for filed in page.values_mut() {
            let alternatives = self.abridge(filed.iter().map(|&(_, question)| question).collect());
            *filed = filed.iter().map(|&(place, _)| place).zip(alternatives).collect();
        }
        self.pages.insert(heading, page);
    }
}

impl Sleuth<'_> {
    /// The alternatives under a heading that any of these crews can get to, in the order of the heading.
    pub fn in_reach(&mut self, heading: Heading, crews: &[CrewId]) -> Vec<Question> {
        if !self.directory.pages.contains_key(&heading) {
            let entries = self.entries(heading);
            self.directory.file(heading, entries);
        }
        let (world, page) = (self.world, &self.directory.pages[&heading]);
        let areas = crews.iter().flat_map(|&crew| world.nav().areas_of(&world.crews()[crew].island));
        let mut found: Vec<_> = areas.filter_map(|area| page.get(area)).flatten().copied().collect();
        found.sort_by_key(|&(place, _)| place);
        let distinct: IndexSet<_, FxBuildHasher> = found.into_iter().map(|(_, question)| question).collect();
        Vec::from_iter(distinct)
    }

    fn entries(&mut self, heading: Heading) -> Vec<(Question, Address)> {
        match heading {
            Heading::Makers(item) => self.makers(item),
            Heading::Landings(item) => self.landings(item),
            Heading::Takers(item) => self.all_takers(item),
            Heading::FedStores(item) => self.fed_stores(item),
            Heading::DrainedStores(item) => self.drained_stores(item),
            Heading::Servers(need, crew) => self.all_servers(need, crew),
            Heading::Work(crew) => self.all_work(crew),
        }
    }
}
