//! Who may use which doors.

use std::collections::{BTreeMap, BTreeSet};

use super::{Colonist, State, World};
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
    /// Who has each name or is in each group, or once was. Empty while there are no gates.
    bearers: Lookup<String, Vec<ColonistId>>,
    /// The first spares a large group from gathering its keys once for each member.
    by_passes: BTreeMap<Vec<usize>, Access>,
    by_ring: BTreeMap<BTreeSet<Tile>, Access>,
    /// The most keys that anyone has been given.
    longest: usize,
    /// How many more keys may be cut before the rings that nobody has any more are worth clearing out.
    allowance: usize,
}

impl Permissions {
    fn new(doors: &BTreeMap<Tile, Vec<String>>) -> Self {
        let mut new = Self { gates: doors.len(), ..Self::default() };
        doors.iter().for_each(|(&door, allow)| new.allow(door, allow));
        new
    }

    fn allow(&mut self, door: Tile, names: &[String]) {
        for name in names {
            let pass = self.pass_of_name.get(name).copied().unwrap_or_else(|| self.add_pass(name));
            self.passes[pass].push(door);
        }
    }

    fn disallow(&mut self, door: Tile, names: &[String]) {
        for &pass in names.iter().filter_map(|name| self.pass_of_name.get(name)) {
            self.passes[pass].retain(|&other| other != door);
        }
    }

    /// Those whom an entry of `allow` may mean.
    fn meant_by(&self, name: &str) -> impl Iterator<Item = ColonistId> {
        self.bearers.get(name).into_iter().flatten().copied().chain(name.parse().ok())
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

    fn enrol(
        &mut self,
        id: ColonistId,
        colonist: &Colonist,
        add_ring: impl FnOnce(BTreeSet<Tile>) -> Access,
    ) {
        for name in colonist.name.iter().chain(&colonist.groups).filter(|_| self.gates > 0) {
            self.bearers.get_or_default(name.clone()).push(id);
        }
        self.issue(id, colonist, add_ring);
    }

    /// `add_ring` makes an access of keys that nobody has had before. Returns whether the colonist's has changed.
    fn issue(
        &mut self,
        id: ColonistId,
        colonist: &Colonist,
        add_ring: impl FnOnce(BTreeSet<Tile>) -> Access,
    ) -> bool {
        let by_name = colonist.name.iter().chain(&colonist.groups).filter_map(|it| self.pass_of_name.get(it));
        let held = by_name.chain(self.passes_of_id.get(&id).into_iter().flatten()).copied().collect();
        let access = *self.by_passes.entry(held).or_insert_with_key(|held| {
            let ring: BTreeSet<_> = held.iter().flat_map(|&pass| &self.passes[pass]).copied().collect();
            self.longest = self.longest.max(ring.len());
            match ring.len() == self.gates {
                true => Access::ALL,
                false => *self.by_ring.entry(ring).or_insert_with_key(|ring| {
                    self.allowance = self.allowance.saturating_sub(ring.len());
                    add_ring(ring.clone())
                }),
            }
        });
        std::mem::replace(self.by_colonist.entry(id), access) != access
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
            self.index.permissions.enrol(id, &self.state.colonists[id], |ring| self.nav.add_ring(ring));
        }
        if had_wards || self.nav.keys().rings.is_empty() {
            self.regroup(newcomers);
        } else {
            self.recount_islands();
        }
    }

    /// Sets who may use a door; `None` for everyone. The caller sees to those whom it shuts in or out: these are
    /// the ones who may be cut off from where their jobs lead.
    pub(crate) fn set_door(&mut self, door: Tile, allow: Option<Vec<String>>) -> BTreeSet<ColonistId> {
        if self.state.doors.get(&door) == allow.as_ref() {
            return BTreeSet::new();
        }
        let before = match allow {
            Some(allow) => self.state.doors.insert(door, allow),
            None => self.state.doors.remove(&door),
        };
        self.index.layout_revision += 1;
        let Permissions { gates, allowance, .. } = self.index.permissions;
        if !(self.nav.keys().rings.is_empty() || self.state.doors.is_empty() || allowance == 0) {
            return self.rekey(door, &before.unwrap_or_default());
        }
        // Until the first colonist comes, the doors of a scenario only pile up.
        if self.index.colonists > 0 || gates > 0 {
            self.reissue_keys();
        }
        self.state.colonists.ids().into_iter().collect()
    }

    /// Changes the keys of those whom a door names, or named `before`.
    fn rekey(&mut self, door: Tile, before: &[String]) -> BTreeSet<ColonistId> {
        let (State { doors, colonists, .. }, permissions) = (&self.state, &mut self.index.permissions);
        let after = doors.get(&door).map_or(&[][..], |allow| allow);
        permissions.disallow(door, before);
        permissions.allow(door, after);
        permissions.by_passes.clear();
        // With a gate more or fewer, anyone may come to hold every key, or cease to.
        let gates = std::mem::replace(&mut permissions.gates, doors.len());
        let named: BTreeSet<_> = match gates != doors.len() && permissions.longest >= gates.min(doors.len()) {
            true => colonists.ids().into_iter().collect(),
            false => before.iter().chain(after).flat_map(|name| permissions.meant_by(name)).collect(),
        };
        let change = self.nav.set_gate(door, doors.contains_key(&door));
        let is_rekeyed = |&id: &ColonistId| {
            colonists.get(id).is_some_and(|it| permissions.issue(id, it, |ring| self.nav.add_ring(ring)))
        };
        let rekeyed = named.into_iter().filter(is_rekeyed).collect();
        self.follow_islands(&change, rekeyed)
    }

    fn reissue_keys(&mut self) {
        let mut permissions = Permissions::new(&self.state.doors);
        let mut keys = Keys { gates: self.state.doors.keys().copied().collect(), rings: Vec::new() };
        for (id, colonist) in self.state.colonists.iter() {
            permissions.enrol(id, colonist, |ring| keys.add_ring(ring));
        }
        // As many as this has cost, so that the next time costs no more than the edits before it.
        let keys_cut: usize = keys.rings.iter().map(BTreeSet::len).sum();
        let allowance = self.state.colonists.iter().count() + keys_cut;
        self.index.permissions = Permissions { allowance, ..permissions };
        self.nav.set_keys(keys);
        self.recount_islands();
    }
}
