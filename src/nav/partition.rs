//! The connected parts of a changing set of regions. Rooms are such parts, and so are islands.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::regions::{RegionId, Regions};
use super::slab::{Slab, slot};
use crate::base::{Id, Lookup, define_id};

define_id!(PartId(u32), "part ");

pub type PartList = SmallVec<[PartId; 4]>;

#[derive(Clone)]
struct Part {
    layer: usize,
    members: Vec<RegionId>,
}

/// Where a region stands in its part's list of members.
#[derive(Clone, Copy)]
struct Seat {
    part: PartId,
    position: u32,
}

/// Each layer divides its own subset of the regions; they share only the supply of ids.
#[derive(Clone, Default)]
pub struct Partition {
    layers: Vec<Vec<Option<Seat>>>,
    parts: Slab<PartId, Part>,
}

impl Partition {
    pub fn add_layer(&mut self, regions: &Regions, belongs: impl Fn(RegionId) -> bool) {
        let layer = self.layers.len();
        self.layers.push(Vec::new());
        for region in regions.ids().filter(|&region| belongs(region)) {
            self.join(layer, region, regions);
        }
    }

    pub fn remove_last_layer(&mut self) {
        self.layers.pop();
        for part in self.parts_in(self.layers.len()).collect::<Vec<_>>() {
            self.parts.remove(part);
        }
    }

    #[inline]
    pub fn part_of(&self, layer: usize, region: RegionId) -> Option<PartId> {
        Some(self.layers[layer].get(region.index())?.as_ref()?.part)
    }

    pub fn members(&self, part: PartId) -> &[RegionId] {
        &self.parts[part].members
    }

    pub fn parts_in(&self, layer: usize) -> impl Iterator<Item = PartId> {
        self.parts.iter().filter(move |(_, part)| part.layer == layer).map(|(id, _)| id)
    }

    /// Adds `region` to a layer. Returns its part, and the other parts that it linked to that one, which are gone.
    pub fn join(&mut self, layer: usize, region: RegionId, regions: &Regions) -> (PartId, PartList) {
        let mut linked: PartList =
            regions.neighbours(region).iter().filter_map(|&id| self.part_of(layer, id)).collect();
        // The part with most members comes last and stays, so that the fewest move.
        linked.sort_unstable_by_key(|&part| (self.members(part).len(), part));
        linked.dedup();
        let kept = linked.pop().unwrap_or_else(|| self.parts.insert(Part { layer, members: Vec::new() }));
        for &gone in &linked {
            self.parts.remove(gone).members.into_iter().for_each(|member| self.seat(member, kept));
        }
        self.seat(region, kept);
        (kept, linked)
    }

    /// Takes `region` out of a layer. If that may have cut its part, [`Self::separate`] must follow.
    pub fn leave(&mut self, layer: usize, region: RegionId) {
        let Some(Seat { part, position }) = slot(&mut self.layers[layer], region).take() else { return };
        let members = &mut self.parts[part].members;
        members.swap_remove(position as usize);
        if let Some(moved) = members.get(position as usize) {
            self.layers[layer][moved.index()] = Some(Seat { part, position });
        } else if members.is_empty() {
            self.parts.remove(part);
        }
    }

    /// In every layer, puts `heirs` in the place of `region`.
    pub fn replace(&mut self, region: RegionId, heirs: &[RegionId]) {
        for layer in 0..self.layers.len() {
            if let Some(part) = self.part_of(layer, region) {
                heirs.iter().for_each(|&heir| self.seat(heir, part));
                self.leave(layer, region);
            }
        }
    }

    /// Splits a part that has lost some tiles, given the regions that touched those. Returns the new parts.
    pub fn separate(&mut self, layer: usize, touched: &[RegionId], regions: &Regions) -> PartList {
        let mut new = PartList::new();
        let Some((mut anchor, whole)) = touched.iter().find_map(|&id| Some((id, self.part_of(layer, id)?)))
        else {
            return new;
        };
        for &other in touched {
            if other != anchor
                && self.part_of(layer, other) == Some(whole)
                && let Some(piece) = self.smaller_piece(layer, [anchor, other], regions)
            {
                if piece[0] == anchor {
                    anchor = other;
                }
                let part = self.parts.insert(Part { layer, members: Vec::new() });
                for member in piece {
                    self.leave(layer, member);
                    self.seat(member, part);
                }
                new.push(part);
            }
        }
        new
    }

    /// Floods from both starts by turns, until they meet or one runs dry: so a cut costs only its smaller side.
    /// The piece begins with its start.
    fn smaller_piece(&self, layer: usize, starts: [RegionId; 2], regions: &Regions) -> Option<Vec<RegionId>> {
        let mut side_of = Lookup::default();
        let mut queues = [0, 1].map(|side| {
            side_of.insert(starts[side], side);
            VecDeque::from([starts[side]])
        });
        let mut pieces = [Vec::new(), Vec::new()];
        let mut side = 0;
        while let Some(region) = queues[side].pop_front() {
            pieces[side].push(region);
            for next in regions.neighbours(region).into_iter().filter(|&id| self.part_of(layer, id).is_some())
            {
                match side_of.insert(next, side) {
                    None => queues[side].push_back(next),
                    Some(first) if first != side => return None,
                    Some(_) => {}
                }
            }
            side = 1 - side;
        }
        Some(std::mem::take(&mut pieces[side]))
    }

    fn seat(&mut self, region: RegionId, part: PartId) {
        let Part { layer, members } = &mut self.parts[part];
        *slot(&mut self.layers[*layer], region) = Some(Seat { part, position: members.len() as u32 });
        members.push(region);
    }
}
