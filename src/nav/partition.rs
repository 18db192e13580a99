//! The connected parts of a changing set of regions. Rooms are such parts, and so are islands and wards.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::regions::{RegionId, Regions};
use super::slab::{Slab, slot};
use crate::base::{Id, Lookup, define_id};

define_id!(PartId(u32), "part ");

pub type PartList = SmallVec<[PartId; 4]>;

/// Where a region stands in its part's list of members.
#[derive(Clone, Copy)]
struct Seat {
    part: PartId,
    position: u32,
}

#[derive(Clone, Default)]
pub struct Partition {
    seats: Vec<Option<Seat>>,
    parts: Slab<PartId, Vec<RegionId>>,
}

impl Partition {
    pub fn of(regions: &Regions, belongs: impl Fn(RegionId) -> bool) -> Self {
        let mut partition = Self::default();
        regions
            .ids()
            .filter(|&region| belongs(region))
            .for_each(|region| _ = partition.join(region, regions));
        partition
    }

    #[inline]
    pub fn part_of(&self, region: RegionId) -> Option<PartId> {
        Some(self.seats.get(region.index())?.as_ref()?.part)
    }

    pub fn members(&self, part: PartId) -> &[RegionId] {
        &self.parts[part]
    }

    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.parts.iter().map(|(id, _)| id)
    }

    /// Adds `region`. Returns its part, and the other parts that it linked to that one, which are gone.
    pub fn join(&mut self, region: RegionId, regions: &Regions) -> (PartId, PartList) {
        let mut linked: PartList =
            regions.neighbours(region).iter().filter_map(|&id| self.part_of(id)).collect();
        // The part with most members comes last and stays, so that the fewest move.
        linked.sort_unstable_by_key(|&part| (self.members(part).len(), part));
        linked.dedup();
        let kept = linked.pop().unwrap_or_else(|| self.parts.insert(Vec::new()));
        for &gone in &linked {
            self.parts.remove(gone).into_iter().for_each(|member| self.seat(member, kept));
        }
        self.seat(region, kept);
        (kept, linked)
    }

    /// Takes `region` out. If that may have cut its part, [`Self::separate`] must follow.
    pub fn leave(&mut self, region: RegionId) {
        let Some(Seat { part, position }) = slot(&mut self.seats, region).take() else { return };
        let members = &mut self.parts[part];
        members.swap_remove(position as usize);
        if let Some(moved) = members.get(position as usize) {
            self.seats[moved.index()] = Some(Seat { part, position });
        } else if members.is_empty() {
            self.parts.remove(part);
        }
    }

    /// Lets in a room or a door, given as its regions, or shuts it out.
    pub fn admit(&mut self, members: &[RegionId], is_open: bool, regions: &Regions) {
        if is_open {
            members.iter().for_each(|&region| _ = self.join(region, regions));
        } else {
            members.iter().for_each(|&region| self.leave(region));
            let touched: Vec<_> = members.iter().flat_map(|&region| regions.neighbours(region)).collect();
            self.separate(&touched, regions);
        }
    }

    /// Puts `heirs` in the place of `region`, if it has one.
    pub fn replace(&mut self, region: RegionId, heirs: &[RegionId]) {
        if let Some(part) = self.part_of(region) {
            heirs.iter().for_each(|&heir| self.seat(heir, part));
            self.leave(region);
        }
    }

    /// Splits a part that has lost some tiles, given the regions that touched those. Returns the new parts.
    pub fn separate(&mut self, touched: &[RegionId], regions: &Regions) -> PartList {
        let mut new = PartList::new();
        let Some((mut anchor, whole)) = touched.iter().find_map(|&id| Some((id, self.part_of(id)?))) else {
            return new;
        };
        for &other in touched {
            if other != anchor
                && self.part_of(other) == Some(whole)
                && let Some(piece) = self.smaller_piece([anchor, other], regions)
            {
                if piece[0] == anchor {
                    anchor = other;
                }
                let part = self.parts.insert(Vec::new());
                for member in piece {
                    self.leave(member);
                    self.seat(member, part);
                }
                new.push(part);
            }
        }
        new
    }

    /// Floods from both starts by turns, until they meet or one runs dry: so a cut costs only its smaller side.
    /// The piece begins with its start.
    fn smaller_piece(&self, starts: [RegionId; 2], regions: &Regions) -> Option<Vec<RegionId>> {
        let mut side_of = Lookup::default();
        let mut queues = [0, 1].map(|side| {
            side_of.insert(starts[side], side);
            VecDeque::from([starts[side]])
        });
        let mut pieces = [Vec::new(), Vec::new()];
        let mut side = 0;
        while let Some(region) = queues[side].pop_front() {
            pieces[side].push(region);
            for next in regions.neighbours(region).into_iter().filter(|&id| self.part_of(id).is_some()) {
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
        let members = &mut self.parts[part];
        *slot(&mut self.seats, region) = Some(Seat { part, position: members.len() as u32 });
        members.push(region);
    }
}
