//! Paying on the spot, from whatever lies free in the open rooms.

use super::{Item, Site, World};
use crate::base::Tile;
use crate::defs::ItemKindId;

#[doc(hidden)]
impl World {
    /// The items that would do for an item or a tag, that no job has claimed, and that a job could fetch:
    /// on the floor, in zones and in output buffers. In no order that means anything.
    pub fn spare_items(&self, asked: ItemKindId) -> impl Iterator<Item = (Item, Tile, Site)> {
        let shelves = self.defs.members(asked).flat_map(|kind| {
            self.ledger()
                .goods(Some(kind), None)
                .flat_map(move |shelf| shelf.tiles().map(move |at| (kind, shelf, at)))
        });
        let is_open = |tile| self.nav.room_at(tile).is_none_or(|room| !self.is_locked(room));
        shelves.filter(move |&(.., tile)| is_open(tile)).flat_map(|(kind, shelf, tile)| {
            let site = self.site_of(shelf.topic(), tile);
            self.free_items(site, kind).map(move |item| (item, tile, site))
        })
    }

    /// Spends one of the [spare items](Self::spare_items).
    pub(crate) fn spend_from(&mut self, site: Site, item: Item) {
        match site {
            Site::Floor(tile) => self.change_tile(tile, |world| world.take_from_pile(tile, item)),
            Site::Station(id) => {
                self.state.stations[id].output.take(item);
                self.list_station(id);
                self.wake_station(id);
            }
        }
        self.spend(&[item]);
    }
}
