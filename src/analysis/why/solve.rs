//! The graph of waits: which of them end by themselves, which are loops, and where each leads.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::{Direction, visit::NodeFiltered};
use rustc_hash::{FxHashMap, FxHashSet};

use super::question::{Ending, Finding, Question, Rule};
use super::{Chain, Fact, Link, Reason, Root, Subject};

pub struct Waits(DiGraph<Wait, ()>);

struct Wait {
    link: Option<Link>,
    rule: Rule,
    ending: Ending,
    /// The graph's own edges, in the order in which they were found.
    next: Vec<NodeIndex>,
    passes: bool,
    /// Set where a chain ends.
    root: Option<Root>,
    /// In a deadlock, the next wait on the way round to its oldest station.
    round: Option<NodeIndex>,
    /// The next wait of its leading chain that has anything to tell, and the last.
    via: Option<NodeIndex>,
    end: Option<NodeIndex>,
}

impl Waits {
    /// Asks these questions, and all that they raise. Returns their nodes too.
    pub fn explore(
        questions: Vec<Question>,
        mut examine: impl FnMut(Question) -> Finding,
    ) -> (Self, Vec<NodeIndex>) {
        let (mut asked, mut nodes) = (Vec::new(), FxHashMap::default());
        let mut node_of = |asked: &mut Vec<Question>, question| {
            *nodes.entry(question).or_insert_with(|| {
                asked.push(question);
                NodeIndex::new(asked.len() - 1)
            })
        };
        let starts = questions.into_iter().map(|question| node_of(&mut asked, question)).collect();
        let mut graph = DiGraph::new();
        while let Some(&question) = asked.get(graph.node_count()) {
            let Finding { link, rule, next, ending } = examine(question);
            let next = next.into_iter().map(|question| node_of(&mut asked, question)).collect();
            let root = if let Ending::Yes(root) = ending { Some(root) } else { None };
            graph.add_node(Wait {
                link,
                rule,
                ending,
                next,
                passes: false,
                root,
                round: None,
                via: None,
                end: None,
            });
        }
        for node in graph.node_indices() {
            for place in 0..graph[node].next.len() {
                graph.add_edge(node, graph[node].next[place], ());
            }
        }
        let mut waits = Self(graph);
        waits.find_what_passes();
        waits.find_deadlocks();
        waits.find_leading_chains();
        (waits, starts)
    }

    /// The least fixed point, so that waits which only each other could end never do.
    fn find_what_passes(&mut self) {
        let needed = |wait: &Wait| match wait.rule {
            Rule::All => wait.next.len(),
            Rule::Any => 1,
            Rule::Passes => 0,
        };
        let mut lacking: Vec<_> = self.0.node_weights().map(needed).collect();
        let mut passing: Vec<_> = self.0.node_indices().filter(|node| lacking[node.index()] == 0).collect();
        while let Some(node) = passing.pop() {
            self.0[node].passes = true;
            for waiter in self.0.neighbors_directed(node, Direction::Incoming) {
                let count = &mut lacking[waiter.index()];
                passing.extend((*count == 1).then_some(waiter));
                *count = count.saturating_sub(1);
            }
        }
    }

    fn find_deadlocks(&mut self) {
        let loops = kosaraju_scc(&NodeFiltered::from_fn(&self.0, |node| !self.0[node].passes));
        for members in loops.into_iter().filter(|members| members.len() > 1) {
            let mut is_explained = false;
            for &node in &members {
                if let Ending::InLoop(root) = self.0[node].ending {
                    (self.0[node].root, is_explained) = (Some(root), true);
                }
            }
            // A loop with no station in it is a belt that goes round.
            let oldest = members.iter().filter_map(|&node| Some((self.held_station(node)?, node))).min();
            let Some((station, anchor)) = oldest.filter(|_| !is_explained) else { continue };
            self.0[anchor].root = Some(Reason::Deadlock.of(station));
            let mut unvisited: FxHashSet<_> = members.into_iter().collect();
            let mut queue = VecDeque::from([anchor]);
            while let Some(node) = queue.pop_front() {
                for waiter in self.waiters(node).into_iter().filter(|waiter| unvisited.remove(waiter)) {
                    self.0[waiter].round = Some(node);
                    queue.push_back(waiter);
                }
            }
        }
    }

    /// A wait that passes is led to a cause that passes, and one that doesn't to one that doesn't.
    fn find_leading_chains(&mut self) {
        for reason in Reason::ALL {
            let has_reason = |&node: &NodeIndex| self.0[node].root.is_some_and(|root| root.reason == reason);
            self.lead_to(self.0.node_indices().filter(has_reason).collect());
        }
        // Furthest first, so that a last resort is taken only where there is none beyond it.
        let lost = kosaraju_scc(&NodeFiltered::from_fn(&self.0, |node| self.0[node].end.is_none()));
        for node in lost.into_iter().flatten() {
            let wait = &mut self.0[node];
            if let (None, Ending::AtWorst { stuck, passing }) = (wait.end, wait.ending) {
                wait.root = Some(if wait.passes { passing } else { stuck });
                self.lead_to([node].into());
            }
        }
    }

    fn lead_to(&mut self, mut queue: VecDeque<NodeIndex>) {
        queue.retain(|&node| self.0[node].end.is_none());
        queue.iter().for_each(|&node| self.0[node].end = Some(node));
        while let Some(node) = queue.pop_front() {
            let passes = self.0[node].passes;
            for waiter in self.waiters(node) {
                if self.0[waiter].end.is_none() && self.0[waiter].passes == passes {
                    let leads_on =
                        |&next: &NodeIndex| self.0[next].passes == passes && self.0[next].end.is_some();
                    let via = self.0[waiter].next.iter().copied().find(leads_on).unwrap_or(node);
                    let Wait { link, via: further, end, .. } = self.0[via];
                    self.0[waiter].via = further.filter(|_| link.is_none()).or(Some(via));
                    self.0[waiter].end = end;
                    queue.push_back(waiter);
                }
            }
        }
    }

    fn waiters(&self, node: NodeIndex) -> Vec<NodeIndex> {
        self.0.neighbors_directed(node, Direction::Incoming).collect()
    }

    fn held_station(&self, node: NodeIndex) -> Option<Subject> {
        self.0[node].link.filter(|link| matches!(link.fact, Fact::Held(_))).map(|link| link.subject)
    }

    pub fn passes(&self, node: NodeIndex) -> bool {
        self.0[node].passes
    }

    pub fn link_at(&self, node: NodeIndex) -> Option<Link> {
        self.0[node].link
    }

    pub fn end_of(&self, node: NodeIndex) -> Option<NodeIndex> {
        self.0[node].end
    }

    pub fn root_at(&self, node: NodeIndex) -> Option<Root> {
        self.0[node].root
    }

    /// As [`Self::root_at`], with a deadlock under the name of each of its stations.
    pub fn roots_at(&self, node: NodeIndex) -> impl Iterator<Item = Root> + use<> {
        let deadlocked = self.0[node].round.and(self.held_station(node));
        self.0[node].root.into_iter().chain(deadlocked.map(|station| Reason::Deadlock.of(station)))
    }

    /// The waits that account for this one.
    pub fn causes(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        let wait = &self.0[node];
        wait.next.iter().copied().filter(move |&next| wait.rule != Rule::Passes || self.0[next].passes)
    }

    pub fn leading_path(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        std::iter::successors(Some(node), |&node| self.0[node].via)
    }

    /// Tells a path to the root cause at `end`, and goes once round if that is a deadlock. After `most` links
    /// it stops at the next station that is held up, unless that is the end.
    pub fn chain(&self, path: impl IntoIterator<Item = NodeIndex>, end: NodeIndex, most: usize) -> Chain {
        let Wait { root, passes, round, .. } = self.0[end];
        let root = root.expect("the path ends in a root cause");
        let is_loop = root.reason == Reason::Deadlock;
        let round = std::iter::successors(round.filter(|_| is_loop), |&node| self.0[node].round);
        let mut chain = Chain { links: Vec::new(), root, passes, loops_to: None };
        let mut places = FxHashMap::default();
        for node in path.into_iter().chain(round) {
            if is_loop && let Some(place) = places.insert(node, chain.links.len()) {
                return Chain { loops_to: Some(place), ..chain };
            }
            if let Some(station) =
                self.held_station(node).filter(|_| chain.links.len() >= most && node != end)
            {
                chain.links.push(Fact::HeldInTurn.of(station));
                break;
            }
            chain.links.extend(self.0[node].link);
        }
        chain
    }
}
