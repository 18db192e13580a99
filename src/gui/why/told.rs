//! Chains put into words while their world is at hand, with the secrets of locked rooms left out.

use std::sync::{Arc, Mutex};

use crate::analysis::why::{Chain, Fact, Inquiry, Subject};
use crate::base::{Tick, Tile};
use crate::gui::selection::Thing;
use crate::gui::widgets::capitalised;
use crate::history::Branch;
use crate::world::{Blocker, World};

const MOST_CHAINS: usize = 6;
const MOST_IDLE_REASONS: usize = 4;

pub struct Answer {
    pub chains: Vec<Told>,
    /// For an idle colonist with no needs, the work on offer and what keeps it from each.
    pub passed_over: Vec<Line>,
    /// The one that was asked, for trying fixes in.
    pub world: Arc<Mutex<World>>,
    pub branch: Branch,
    pub tick: Tick,
    pub layout: u64,
}

pub struct Told {
    pub chain: Chain,
    pub headline: String,
    pub lines: Arc<[Line]>,
    /// It ends in a locked room, so even a fix would give something away.
    pub is_secret: bool,
}

pub struct Line {
    /// `None` for a kind of item, or a need.
    pub thing: Option<Thing>,
    pub title: String,
    pub text: String,
    /// Where on a belt the trouble is.
    pub at: Option<Tile>,
}

impl Answer {
    pub fn of(world: World, branch: Branch, subject: Subject, reveal: bool) -> Self {
        let inquiry = Inquiry::new(&world, [subject]);
        let chains =
            inquiry.chains(subject).take(MOST_CHAINS).map(|it| Told::of(&world, it, reveal)).collect();
        let offers = match subject {
            Subject::Colonist(id)
                if world.state().colonists.get(id).is_some_and(|it| it.needs.is_empty()) =>
            {
                world.why_idle(id)
            }
            _ => Vec::new(),
        };
        let passed_over = offers.into_iter().take(MOST_IDLE_REASONS).map(|(station, want, blocker)| {
            let why = match blocker {
                Blocker::NobodyWilling => "this colonist never does that".into(),
                Blocker::CutOff => "there is no way there".into(),
                Blocker::ItemCutOff(_) => "there is none within reach".into(),
                _ => blocker.describe(&world),
            };
            let wanted = want.item().map_or("a worker", |item| &world.defs().items[item].name);
            line(&world, station.into(), format!("wants {wanted}, but {why}"))
        });
        Self {
            chains,
            branch,
            passed_over: passed_over.collect(),
            tick: world.now(),
            layout: world.layout_revision(),
            world: Arc::new(Mutex::new(world)),
        }
    }
}

impl Told {
    pub fn of(world: &World, chain: Chain, reveal: bool) -> Self {
        let is_locked = |tile| !reveal && world.nav().room_at(tile).is_some_and(|room| world.is_locked(room));
        let mut is_secret = false;
        let lines = chain.links.iter().map(|link| match link.fact {
            Fact::NoWay(gap) if is_locked(gap.to) => {
                is_secret = true;
                line(world, chain.root.subject, "finds none in the open rooms".into())
            }
            Fact::Jammed { at, .. } => Line { at: Some(at), ..line(world, link.subject, link.text(world)) },
            _ => line(world, link.subject, link.text(world)),
        });
        let lines = lines.collect();
        let headline =
            if is_secret { "Not to be had in the open rooms".into() } else { chain.headline(world) };
        Self { chain, headline, lines, is_secret }
    }

    /// Its last link, or else its loop.
    pub fn summary(&self) -> String {
        let Some(place) = self.chain.loops_to else {
            let last = &self.lines[self.lines.len() - 1];
            return capitalised(&format!("{} {}", last.title, last.text));
        };
        let stations =
            self.lines[place..].iter().filter(|line| matches!(line.thing, Some(Thing::Station(_))));
        let mut titles: Vec<_> = stations.map(|line| &*line.title).collect();
        titles.dedup();
        titles.extend(titles.first().copied());
        titles.join(" waits for ")
    }
}

fn line(world: &World, subject: Subject, text: String) -> Line {
    Line { thing: thing_of(subject), title: subject.title(world), text, at: None }
}

pub fn subject_of(thing: Thing) -> Option<Subject> {
    match thing {
        Thing::Station(id) => Some(id.into()),
        Thing::Colonist(id) => Some(id.into()),
        Thing::Item(id) => Some(id.into()),
        Thing::Belt(id) => Some(id.into()),
        Thing::Zone(id) => Some(id.into()),
        Thing::Job(_) | Thing::Room(_) | Thing::Route(_) | Thing::Door(_) => None,
    }
}

pub fn thing_of(subject: Subject) -> Option<Thing> {
    match subject {
        Subject::Station(id) | Subject::Work(id, _) => Some(id.into()),
        Subject::Colonist(id) => Some(id.into()),
        Subject::Job(id) => Some(id.into()),
        Subject::Item(id) => Some(id.into()),
        Subject::Belt(id) => Some(id.into()),
        Subject::Zone(id) => Some(id.into()),
        Subject::Door(tile) => Some(Thing::Door(tile)),
        Subject::Goods(_) | Subject::Need(_) => None,
    }
}
