//! Why something is not happening, followed down to its root causes. `docs/why.md` is the manual.
//!
//! Each [`Blocker`] raises questions, and each answer raises more. They form one
//! graph of who waits for what, in which a question is asked once however many stations lead to it.
//! `stations`, `supply`, `outlets`, `belts`, `stores` and `people` answer the questions; `solve` finds
//! which waits will end by themselves, and the loops among those that won't. `roster` and
//! `directory` find who and what is within reach.

mod belts;
mod chain;
mod crews;
mod directory;
mod outlets;
mod people;
mod policy;
mod pools;
mod question;
mod roster;
mod sleuth;
mod solve;
mod stakes;
mod stations;
mod stores;
mod supply;
mod words;

use std::collections::VecDeque;

use petgraph::graph::NodeIndex;
use rustc_hash::{FxHashMap, FxHashSet};

pub use chain::{Chain, Fact, Gap, Jam, Link, Reason, Root, Subject};

use self::sleuth::Sleuth;
use self::solve::Waits;
use crate::world::{Blocker, World};

/// See [`Stall::abridged`].
const LINKS_IN_A_LIST: usize = 40;

/// The answers to "why?" for some subjects, found together. It holds no borrow of the world.
pub struct Inquiry {
    waits: Waits,
    /// Only those that are held up.
    starts: Vec<(Subject, NodeIndex)>,
}

/// Every chain for one subject: the leading one, and then the shortest to each other root cause.
pub fn why(world: &World, subject: Subject) -> Vec<Chain> {
    Inquiry::new(world, [subject]).chains(subject).collect()
}

impl Inquiry {
    /// Takes time in proportion to the stations, and to what the subjects wait for.
    pub fn new(world: &World, subjects: impl IntoIterator<Item = Subject>) -> Self {
        let mut sleuth = Sleuth::new(world);
        let (subjects, questions): (Vec<_>, Vec<_>) =
            subjects.into_iter().filter_map(|subject| Some((subject, sleuth.open(subject)?))).unzip();
        let (waits, nodes) = Waits::explore(questions, |question| sleuth.examine(question));
        let starts =
            subjects.into_iter().zip(nodes).filter(|&(_, node)| waits.end_of(node).is_some()).collect();
        Self { waits, starts }
    }

    /// One that stands by under the policy is no stall, though [`why`] explains it.
    pub fn of_every_station(world: &World) -> Self {
        let stalled =
            world.state().stations.iter().filter(|(_, it)| !it.blocker.is_some_and(Blocker::is_policy));
        Self::new(world, stalled.map(|(id, _)| Subject::Station(id)))
    }

    /// Each subject that is held up, and where its leading chain ends.
    pub fn stalls(&self) -> impl Iterator<Item = Stall<'_>> {
        self.starts.iter().map(|&(subject, node)| Stall { subject, node, waits: &self.waits })
    }

    /// The root cause of every chain of every subject. One may come more than once.
    pub fn roots(&self) -> impl Iterator<Item = Root> {
        let reached = self.spread(self.starts.iter().map(|&(_, node)| node)).0;
        reached.into_iter().flat_map(|node| self.waits.roots_at(node))
    }

    /// As [`why`]. A chain is put together only when it is taken.
    pub fn chains(&self, subject: Subject) -> impl Iterator<Item = Chain> {
        let stall = self.stalls().find(|stall| stall.subject == subject);
        let (reached, came_from) = self.spread(stall.map(|stall| stall.node));
        let mut told: FxHashSet<_> = stall.map(Stall::root).into_iter().collect();
        let mut ends: Vec<_> = (reached.into_iter())
            .filter(|&node| self.waits.root_at(node).is_some_and(|root| told.insert(root)))
            .collect();
        ends.sort_by_key(|&end| self.waits.passes(end));
        let others = ends.into_iter().map(move |end| {
            let mut path: Vec<_> =
                std::iter::successors(Some(end), |node| came_from.get(node).copied()).collect();
            path.reverse();
            self.waits.chain(path, end, usize::MAX)
        });
        stall.map(Stall::chain).into_iter().chain(others)
    }

    /// All that these wait for, nearest first, and the node from which each was reached.
    fn spread(
        &self,
        starts: impl IntoIterator<Item = NodeIndex>,
    ) -> (Vec<NodeIndex>, FxHashMap<NodeIndex, NodeIndex>) {
        let mut queue: VecDeque<_> = starts.into_iter().collect();
        let mut seen: FxHashSet<_> = queue.iter().copied().collect();
        let (mut reached, mut came_from) = (Vec::new(), FxHashMap::default());
        while let Some(node) = queue.pop_front() {
            reached.push(node);
            for next in self.waits.causes(node).filter(|&next| seen.insert(next)) {
                came_from.insert(next, node);
                queue.push_back(next);
            }
        }
        (reached, came_from)
    }
}

/// One subject that is held up. Only its chain takes any time.
#[derive(Clone, Copy)]
pub struct Stall<'i> {
    pub subject: Subject,
    node: NodeIndex,
    waits: &'i Waits,
}

impl Stall<'_> {
    /// Whether it will end by itself.
    pub fn passes(self) -> bool {
        self.waits.passes(self.node)
    }

    pub fn root(self) -> Root {
        self.waits.root_at(self.end()).expect("a chain ends in a root cause")
    }

    /// The link in which its chain comes to the root cause.
    pub fn last_link(self) -> Option<Link> {
        self.waits.link_at(self.end())
    }

    /// What holds it up for good, if anything does, or else what it is waiting for.
    pub fn chain(self) -> Chain {
        self.waits.chain(self.waits.leading_path(self.node), self.end(), usize::MAX)
    }

    /// As [`Self::chain`], for a list of many: a long one stops at a station that is held up in its turn.
    /// Told in full, the chains of a line of stations would grow as the square of its length.
    pub fn abridged(self) -> Chain {
        self.waits.chain(self.waits.leading_path(self.node), self.end(), LINKS_IN_A_LIST)
    }

    fn end(self) -> NodeIndex {
        self.waits.end_of(self.node).expect("only a subject with a chain is a stall")
    }
}
