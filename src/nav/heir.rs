//! Handing what one map has worked out to another that is much like it, as an earlier state of the same map is.

use super::{Access, Nav};
use crate::base::{Rect, Tile};

impl Nav {
    /// Takes away the tables and charts of `other`, for which each difference between the maps counts as an
    /// edit. No answer of either changes.
    pub fn inherit(&mut self, other: &Self) {
        // Under other keys, an access's number stands for another ring.
        if self.terrain.bounds() != other.terrain.bounds() || self.keys() != other.keys() {
            return;
        }
        self.clock = other.clock.clone();
        self.door_tables.replace(other.door_tables.take());
        self.beacons.replace(other.beacons.take());
        self.atlas.replace(other.atlas.take());
        let ground = |nav: &Self, tile: Tile| (nav.terrain[tile], nav.ground.moves(Access::ALL, tile));
        for tile in self.terrain.bounds().tiles() {
            if ground(self, tile) != ground(other, tile) {
                self.refresh(Rect::spanning(tile, tile));
            }
        }
    }
}
