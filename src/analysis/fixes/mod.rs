//! The commands that might mend a root cause. Whether they do is for a trial to show.

mod goods;
mod labour;
mod policy;
mod siting;

use super::why::{Chain, Fact, Link, Reason, Subject};
use crate::base::{Rect, StationId, Tile};
use crate::defs::{Locked, Recipe, StationKind, StationKindId};
use crate::world::{Command, Placement, World};

/// Kinds of station to offer for one purpose.
const KINDS_TRIED: usize = 2;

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

    fn offer(&mut self, text: String, commands: impl IntoIterator<Item = Command>) {
        self.fixes.push(Fix { text, commands: commands.into_iter().collect() });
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
