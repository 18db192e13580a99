//! Who is near a tile, or is on a walk that leads past it.
//!
//! Only edits to the map ask. So the index is made for the first of them, and is dropped again once enough walks
//! have been added to pay for making another.

use std::collections::BTreeSet;

use super::{Colonist, World};
use crate::base::{ColonistId, Lookup, Rect, Sector, Tile};

/// For each colonist. Nothing is ever taken out, so this also bounds how many in a list have long since left.
const MOST_ADDED: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Whereabouts {
    by_sector: Lookup<Sector, Vec<ColonistId>>,
    added: usize,
}

impl Whereabouts {
    fn add(&mut self, id: ColonistId, colonist: &Colonist) {
        let steps = colonist.walk.iter().flat_map(|walk| &walk.steps).map(|&(tile, _)| tile);
        let mut last = None;
        for sector in std::iter::once(colonist.at).chain(steps).map(Sector::of) {
            if last.replace(sector) != Some(sector) {
                self.by_sector.get_or_default(sector).push(id);
                self.added += 1;
            }
        }
    }

    /// In order.
    fn seen_in(&self, sectors: impl IntoIterator<Item = Sector>) -> Vec<ColonistId> {
        let mut ids: Vec<_> =
            sectors.into_iter().filter_map(|it| self.by_sector.get(&it)).flatten().copied().collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl World {
    /// For a colonist who has appeared somewhere, or has set out.
    #[inline(always)]
    pub(super) fn track(&mut self, id: ColonistId) {
        if self.index.whereabouts.is_some() {
            self.add_whereabouts(id);
        }
    }

    #[cold]
    fn add_whereabouts(&mut self, id: ColonistId) {
        self.index.whereabouts.take_if(|it| {
            it.add(id, &self.state.colonists[id]);
            it.added > MOST_ADDED * self.index.colonists as usize
        });
    }

    /// All who are in these sectors or have yet to walk through them, and perhaps others. In order.
    pub(super) fn colonists_about(&mut self, sectors: impl IntoIterator<Item = Sector>) -> Vec<ColonistId> {
        let colonists = &self.state.colonists;
        let whereabouts = self.index.whereabouts.get_or_insert_with(|| {
            let mut new = Whereabouts::default();
            colonists.iter().for_each(|(id, colonist)| new.add(id, colonist));
            Whereabouts { added: 0, ..new }
        });
        let mut ids = whereabouts.seen_in(sectors);
        ids.retain(|&id| colonists.contains(id));
        ids
    }

    /// Those who are on or beside a tile, or will be on their present walks. In order.
    pub(crate) fn colonists_passing(&mut self, tile: Tile) -> Vec<ColonistId> {
        let (area, now) = (Rect::around(tile, 1), self.now());
        let mut ids = self.colonists_about(BTreeSet::from_iter(area.tiles().map(Sector::of)));
        ids.retain(|&id| {
            let colonist = &self.state.colonists[id];
            area.contains(colonist.position(now)) || colonist.path_ahead(now).any(|it| area.contains(it))
        });
        ids
    }

    /// The first who is on a tile.
    pub(crate) fn colonist_on(&self, tile: Tile) -> Option<ColonistId> {
        let (colonists, is_there) = (&self.state.colonists, |it: &Colonist| it.is_on(tile, self.now()));
        match &self.index.whereabouts {
            Some(known) => known
                .seen_in([Sector::of(tile)])
                .into_iter()
                .find(|&id| colonists.get(id).is_some_and(is_there)),
            None => colonists.iter().find(|(_, colonist)| is_there(colonist)).map(|(id, _)| id),
        }
    }

    /// Whether the index, if there is one, has a colonist everywhere that it is or will be.
    pub(super) fn is_tracked(&self, id: ColonistId) -> bool {
        let (colonist, now) = (&self.state.colonists[id], self.now());
        self.index.whereabouts.as_ref().is_none_or(|known| {
            let mut sectors = colonist.path_ahead(now).chain([colonist.position(now)]).map(Sector::of);
            sectors.all(|sector| known.by_sector.get(&sector).is_some_and(|ids| ids.contains(&id)))
        })
    }
}
