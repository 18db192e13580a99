//! A script carried out on a copy of the world, with no time passing.

use std::iter::Peekable;

use crate::base::{Id, StationId, Tick};
use crate::defs::{Amount, StationKindId};
use crate::world::{Command, Gift, World};

pub struct Rehearsal<'w> {
    pub world: World,
    /// All of the script's, which are never given: with nothing used up, they would crowd the floor.
    pub gifts: Vec<(Tick, &'w Gift)>,
    /// The materials of the sites and openings that were supposed complete; of a site, with its kind.
    pub bills: Vec<(Option<StationKindId>, Amount)>,
    /// How many times it has stopped short of a tick that could take something away.
    pub upsets: usize,
    /// The stations before this index are all complete.
    built: usize,
    ahead: Peekable<std::vec::IntoIter<Vec<&'w Command>>>,
    has_paused: bool,
}

impl<'w> Rehearsal<'w> {
    pub fn new(world: &'w World) -> Self {
        let mut script: Vec<_> = world.state().script.iter().chain(&world.state().then).collect();
        script.sort_by_key(|&&(tick, _)| tick);
        let gifts = script.iter().filter_map(|(tick, command)| match command {
            Command::Give(gift) => Some((*tick, gift)),
            _ => None,
        });
        let by_tick = script.chunk_by(|a, b| a.0 == b.0).map(|tick| tick.iter().map(|it| &it.1).collect());
        let ahead = by_tick.collect::<Vec<_>>().into_iter().peekable();
        let mut rehearsal = Self {
            world: world.clone(),
            gifts: gifts.collect(),
            bills: Vec::new(),
            upsets: 0,
            built: 0,
            ahead,
            has_paused: false,
        };
        rehearsal.complete_works();
        rehearsal
    }

    fn complete_works(&mut self) {
        let stations = &self.world.state().stations;
        let new = (std::mem::replace(&mut self.built, stations.next_id().index())..self.built)
            .map(StationId::from_index);
        let unbuilt: Vec<_> =
            new.filter_map(|id| Some((id, stations.get(id)?.kind, stations[id].works.clone()?))).collect();
        for (id, kind, works) in unbuilt {
            self.bills
                .extend(works.price.items.iter().map(|&it| (works.opens.is_none().then_some(kind), it)));
            self.world.suppose_complete(id);
        }
    }

    pub fn finish(mut self) -> Self {
        while self.go_to_next_upset() {}
        self
    }

    /// Stops short of the next tick that could take something away, and tells whether there is one.
    pub fn go_to_next_upset(&mut self) -> bool {
        while let Some(commands) =
            self.ahead.next_if(|it| self.has_paused || it.iter().all(|it| only_adds(it)))
        {
            self.has_paused = false;
            for command in commands.into_iter().filter(|command| !matches!(command, Command::Give(_))) {
                // A refusal would be one in the run too, where it is logged.
                _ = self.world.apply(command);
                self.complete_works();
            }
        }
        self.has_paused = self.ahead.peek().is_some();
        self.upsets += usize::from(self.has_paused);
        self.has_paused
    }
}

fn only_adds(command: &Command) -> bool {
    use Command::{Belt, Dig, Give, Place, Route, Spawn, Unlock, Zone};
    matches!(
        command,
        Place(_) | Belt(_) | Zone(_) | Route(_) | Give(_) | Spawn(_) | Dig { .. } | Unlock { .. }
    )
}
