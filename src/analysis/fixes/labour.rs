//! Fixes for a station that nobody comes to, or that there is no way to.

use super::{Mender, siting};
use crate::analysis::why::{Fact, Gap, Link, Subject};
use crate::base::{StationId, Tile};
use crate::world::{Arrival, Command, DoorSpec, Preferences, Station, Want};

impl Mender<'_> {
    pub(super) fn add_labour(&mut self, id: StationId, fact: Fact) {
        let (state, station) = (self.world.state(), &self.world.state().stations[id]);
        let want = match fact {
            Fact::Shunned(want) | Fact::ShutIn(want) | Fact::Unserved(want) => want,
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

    pub(super) fn add_colonist(&mut self, at: Tile) {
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

    pub(super) fn open_way(&mut self, last: Link) {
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
}
