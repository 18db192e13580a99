//! Links and root causes in plain words.

use super::{Chain, Fact, Jam, Link, Reason, Root, Subject};
use crate::defs::ItemKindId;
use crate::world::{Blocker, Want, World};

impl Subject {
    /// What an expression or the command line would call it: its own name, or else its id.
    pub fn name(self, world: &World) -> String {
        let (state, defs) = (world.state(), world.defs());
        let or_id = |name: Option<&Option<String>>, id: String| name.cloned().flatten().unwrap_or(id);
        match self {
            Self::Station(id) | Self::Work(id, _) => {
                or_id(state.stations.get(id).map(|it| &it.name), id.to_string())
            }
            Self::Colonist(id) => or_id(state.colonists.get(id).map(|it| &it.name), id.to_string()),
            Self::Zone(id) => or_id(state.zones.get(id).map(|it| &it.name), id.to_string()),
            Self::Job(id) => id.to_string(),
            Self::Item(id) => id.to_string(),
            Self::Belt(id) => id.to_string(),
            Self::Door(tile) => format!("door {tile}"),
            Self::Goods(item) => defs.items[item].name.clone(),
            Self::Need(need) => defs.needs[need].name.clone(),
        }
    }

    /// Whether it is a station that is on, and that the policy keeps from one of its recipes.
    pub fn is_held_by_policy(self, world: &World) -> bool {
        let Self::Station(id) = self else { return false };
        let station = world.state().stations.get(id).filter(|it| it.on && it.blocker.is_some());
        station.is_some_and(|it| it.caps.batches.iter().any(|batch| world.standby(batch.recipe).is_some()))
    }

    /// As [`Self::name`], with the kind of a station that has none, as in `S9 stove`.
    pub fn title(self, world: &World) -> String {
        match self {
            Self::Station(id) | Self::Work(id, _)
                if let Some(station) = world.state().stations.get(id).filter(|it| it.name.is_none()) =>
            {
                match (station.opens(), &world.defs().stations[station.kind].name) {
                    (Some(room), _) => format!("{id} opening of {room}"),
                    (_, kind) if station.is_built() => format!("{id} {kind}"),
                    (_, kind) => format!("{id} {kind} site"),
                }
            }
            _ => self.name(world),
        }
    }
}

impl Link {
    /// The rest of a sentence that starts with its subject. `world` is the one that was asked.
    pub fn text(self, world: &World) -> String {
        self.statement(world) + &self.stakes(world).map(|note| format!(" ({note})")).unwrap_or_default()
    }

    fn statement(self, world: &World) -> String {
        let name = |item: ItemKindId| &world.defs().items[item].name;
        let station = |id| Subject::Station(id).title(world);
        match (self.fact, self.subject) {
            (Fact::Held(blocker), _) => held(blocker, world),
            (Fact::Working, Subject::Station(id)) if let Some(works) = &world.state().stations[id].works => {
                format!("is being worked on, until tick {}", works.ends().unwrap_or(world.now()))
            }
            (Fact::Working, _) => "is at work, and can go no faster".into(),
            (Fact::Outpaced, _) => "is at work, but spends more of its time starved".into(),
            (Fact::Unserved(want), Subject::Station(id))
                if world.state().stations[id].ask(want).is_none() =>
            {
                format!("waits for {} from its belts, and will soon ask for it by hand", wanted(want, world))
            }
            (Fact::Unserved(want), Subject::Station(id)) => {
                format!("waits for {}: {}", wanted(want, world), world.why_waiting(id, want).describe(world))
            }
            (Fact::Unserved(want), _) => format!("waits for {}", wanted(want, world)),
            (Fact::Shunned(want), _) => {
                let why = match want {
                    _ if world.colonist_count() == 0 => "there are no colonists",
                    Want::Worker => "no colonist will work there",
                    Want::Input(_) => "no colonist hauls",
                };
                format!("waits for {}, and {why}", wanted(want, world))
            }
            (Fact::ShutIn(want), _) => {
                format!("waits for {}, and anyone who would is shut in a doorway", wanted(want, world))
            }
            (Fact::HeldInTurn, _) => "is held up in its turn, and its own chain tells the rest".into(),
            (Fact::Unconnected(item), _) => format!("has no belt that brings {}", name(item)),
            (Fact::Sated(item), _) => format!("takes no more {} until it has used some", name(item)),
            (Fact::Crowded(item), _) => format!("has an input buffer full of {}", name(item)),
            (Fact::CapTooSmall(item), _) => format!("has a buffer too small for one cycle's {}", name(item)),
            (Fact::Forbidden(need), _) => {
                format!("would end {}, but this colonist never works there", world.defs().needs[need].name)
            }
            (Fact::NoWay(gap), subject) => {
                let goal = world.station_at(gap.to).map_or(gap.to.to_string(), station);
                match subject {
                    Subject::Door(_) => format!("bars the way to {goal}"),
                    _ if world.station_at(gap.to).map(Subject::Station) == Some(subject) => {
                        "is walled off from the colonists".into()
                    }
                    _ => format!("depends on {goal}, and there is no way there"),
                }
            }
            (Fact::Moves(item), Subject::Job(id)) => {
                let colonist = Subject::Colonist(world.state().jobs[id].colonist).name(world);
                format!("is under way: {colonist} is moving {}", name(item))
            }
            (Fact::Moves(item), _) => format!("is moving {}", name(item)),
            (Fact::Scarce, _) => "is in short supply: none is free".into(),
            (Fact::Unmade, Subject::Need(_)) => "is satisfied by nothing that is placed".into(),
            (Fact::Unmade, Subject::Goods(item)) if world.defs().items[item].pooled => {
                format!("is made by nothing that is placed, and {}", store(item, world))
            }
            (Fact::StoreLow, Subject::Goods(item)) => format!("is in short supply: {}", store(item, world)),
            (Fact::StoreFull, Subject::Goods(item)) => format!("waits to be used: {}", store(item, world)),
            (Fact::StoreLow | Fact::StoreFull, _) => "waits for a store".into(),
            (Fact::StoreTooSmall, _) => "has a store too small for one cycle; raise its `cap`".into(),
            (Fact::Unmade, _) => "is made by nothing that is placed, and none is free".into(),
            (Fact::Plentiful, _) => "waits for a station to take it".into(),
            (Fact::Unstored, _) => "waits for a hauler to take it to a zone".into(),
            (Fact::Untaken, _) => "has nowhere to go: nothing takes it away".into(),
            (Fact::Brings(item), _) => format!("is its way in for {}", name(item)),
            (Fact::TakesAway(item), _) => format!("is its way out for {}, and is full", name(item)),
            (Fact::Empty, _) => "is empty".into(),
            (Fact::Jammed { at, item, by }, _) => {
                let why = match by {
                    Jam::DeadEnd => "where it ends at nothing".into(),
                    Jam::Filter => "which no filter ahead admits".into(),
                    Jam::Unwanted(id) => format!("which {} doesn't use", station(id)),
                    Jam::Waiting(id) => format!("which waits to enter {}", station(id)),
                    Jam::Unaccepted(id) => format!("which {} doesn't accept", Subject::Zone(id).name(world)),
                    Jam::Full(id) => format!("which waits to enter {}", Subject::Zone(id).name(world)),
                };
                format!("is stopped at {at} by {}, {why}", name(item))
            }
            (Fact::InTheWay { item, of, .. }, _) => {
                format!("has {} in the way of the {}", name(item), name(of))
            }
            (Fact::Needs(need), _) => format!("has the need {}", world.defs().needs[need].name),
            (Fact::Idle, _) => "is idle: there is no work that it can take".into(),
            (Fact::HasRoomFor(item), _) => format!("has room for {}", name(item)),
            (Fact::NoRoomFor(item), _) => format!("has no room for more {}", name(item)),
            (Fact::LiesUnclaimed, _) => "is claimed by no job".into(),
        }
    }
}

fn held(blocker: Blocker, world: &World) -> String {
    match blocker {
        Blocker::Missing { .. } | Blocker::StoreShort { .. } | Blocker::NoRecipe | Blocker::OnOffer => {
            blocker.describe(world)
        }
        Blocker::SwitchedOff | Blocker::Depleted => format!("is {}", blocker.describe(world)),
        Blocker::NobodyNeeds(_) | Blocker::TargetMet(_) | Blocker::Unwanted(_) => {
            format!("stands by: {}", blocker.describe(world))
        }
        Blocker::OutputFull(_) | Blocker::NoFreeTile(_) | Blocker::StoreFull(_) => {
            format!("has {}", blocker.describe(world))
        }
        _ => format!("is {}: {}", blocker.state().name(), blocker.describe(world)),
    }
}

fn store(item: ItemKindId, world: &World) -> String {
    let of_cap = world.defs().items[item].cap.map(|cap| format!(" of {cap}")).unwrap_or_default();
    format!("its store holds {}{of_cap}", world.pool(item).level)
}

fn wanted(want: Want, world: &World) -> String {
    want.item()
        .map_or("a worker".into(), |item| format!("someone to bring {}", world.defs().items[item].name))
}

impl Chain {
    /// Its root cause in a few words, which are milder for one that will pass.
    pub fn headline(&self, world: &World) -> String {
        match self.root.reason {
            Reason::NoWorker if self.passes => {
                format!("{} waits for a colonist", self.root.subject.title(world))
            }
            Reason::TooSlow
                if let Some(belt @ Subject::Belt(_)) = self.links.last().map(|link| link.subject) =>
            {
                Reason::TooSlow.of(belt).text(world)
            }
            _ => self.root.text(world),
        }
    }
}

impl Root {
    /// A headline, as in `Nothing makes wheat`.
    pub fn text(self, world: &World) -> String {
        let subject = self.subject.title(world);
        match self.reason {
            Reason::NoSource if matches!(self.subject, Subject::Need(_)) => {
                format!("Nothing satisfies {subject}")
            }
            Reason::NoSource => format!("Nothing makes {subject}"),
            Reason::NoRoom => format!("Nothing takes {subject} away"),
            Reason::WrongItem => format!("A jam of {subject}"),
            Reason::NoWorker => format!("Nobody comes to {subject}"),
            Reason::NoPath => format!("No path for {subject}"),
            Reason::SwitchedOff | Reason::TooSlow if self.subject.is_held_by_policy(world) => {
                format!("The policy holds {subject} back")
            }
            Reason::SwitchedOff => format!("{subject} is switched off"),
            Reason::Depleted => format!("{subject} is used up"),
            Reason::TooSlow => format!("{subject} sets the pace"),
            Reason::Deadlock => format!("Deadlock at {subject}"),
        }
    }
}
