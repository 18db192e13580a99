//! Who may use which doors.

use std::collections::{BTreeMap, BTreeSet};

use super::{Colonist, World};
use crate::base::{ColonistId, Column, Lookup, Tile};
use crate::nav::{Access, Keys};

#[derive(Clone, Debug, Default)]
pub(super) struct Permissions {
    by_colonist: Column<ColonistId, Access>,
    gates: usize,
    /// For each entry of any door's `allow`, the doors that have it.
    passes: Vec<Vec<Tile>>,
    pass_of_name: Lookup<String, usize>,
    passes_of_id: Lookup<ColonistId, Vec<usize>>,
    /// The first spares a large group from gathering its keys once for each member.
    by_passes: BTreeMap<Vec<usize>, Access>,
    by_ring: BTreeMap<BTreeSet<Tile>, Access>,
}

impl Permissions {
    fn new(doors: &BTreeMap<Tile, Vec<String>>) -> Self {
        let mut new = Self { gates: doors.len(), ..Self::default() };
        for (door, name) in doors.iter().flat_map(|(&door, allow)| allow.iter().map(move |name| (door, name)))
        {
            let pass = new.pass_of_name.get(name).copied().unwrap_or_else(|| new.add_pass(name));
            new.passes[pass].push(door);
        }
        new
    }

    fn add_pass(&mut self, name: &str) -> usize {
        let pass = self.passes.len();
        self.passes.push(Vec::new());
        self.pass_of_name.insert(name.into(), pass);
        if let Ok(id) = name.parse() {
            self.passes_of_id.get_or_default(id).push(pass);
        }
        pass
    }

    #[inline]
    pub(super) fn of(&self, colonist: ColonistId) -> Access {
        self.by_colonist.at(colonist)
    }

    /// `add_ring` makes an access of keys that nobody has had before.
    fn issue(
        &mut self,
        id: ColonistId,
        colonist: &Colonist,
        add_ring: impl FnOnce(BTreeSet<Tile>) -> Access,
    ) {
        let by_name = colonist.name.iter().chain(&colonist.groups).filter_map(|it| self.pass_of_name.get(it));
        let held = by_name.chain(self.passes_of_id.get(&id).into_iter().flatten()).copied().collect();
        *self.by_colonist.entry(id) = *self.by_passes.entry(held).or_insert_with_key(|held| {
            let ring: BTreeSet<_> = held.iter().flat_map(|&pass| &self.passes[pass]).copied().collect();
            match ring.len() == self.gates {
                true => Access::ALL,
                false => *self.by_ring.entry(ring).or_insert_with_key(|ring| add_ring(ring.clone())),
            }
        });
    }
}

#[doc(hidden)]
impl World {
    /// Works out the doors and crews of colonists who are new to the index.
    pub(super) fn grant_access(&mut self, newcomers: &[ColonistId]) {
        if self.index.permissions.gates != self.state.doors.len() {
            return self.reissue_keys();
        }
        let had_wards = !self.nav.keys().rings.is_empty();
        for &id in newcomers {
            self.index.permissions.issue(id, &self.state.colonists[id], |ring| self.nav.add_ring(ring));
        }
        if had_wards || self.nav.keys().rings.is_empty() {
            newcomers.iter().for_each(|&id| self.join_crew(id));
        } else {
            self.islands_changed();
        }
    }

    /// Sets who may use a door; `None` for everyone. The caller sees to those whom it shuts in or out.
    pub(crate) fn set_door(&mut self, door: Tile, allow: Option<Vec<String>>) {
        if self.state.doors.get(&door) == allow.as_ref() {
            return;
        }
        match allow {
            Some(allow) => self.state.doors.insert(door, allow),
            None => self.state.doors.remove(&door),
        };
        self.index.layout_revision += 1;
        // Until the first colonist comes, the doors of a scenario only pile up.
        if self.index.colonists > 0 || self.index.permissions.gates > 0 {
            self.reissue_keys();
        }
    }

    fn reissue_keys(&mut self) {
        self.index.permissions = Permissions::new(&self.state.doors);
        let mut keys = Keys { gates: self.state.doors.keys().copied().collect(), rings: Vec::new() };
        for (id, colonist) in self.state.colonists.iter() {
            self.index.permissions.issue(id, colonist, |ring| keys.add_ring(ring));
        }
        self.nav.set_keys(keys);
        self.islands_changed();
    }

    /// Recounts what is kept by island, and wakes all who may be cut off or no longer are.
    pub(super) fn islands_changed(&mut self) {
        self.index.ledger.recount_areas(&self.nav);
        self.muster_crews();
        self.wake_all_idle();
    }
}
