//! The connected parts of a changing set of regions. Rooms are such parts, and so are islands and wards.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::regions::{RegionId, Regions};
use super::slab::{Slab, slot};
use crate::base::{Id, Lookup, define_id};

define_id!(PartId(u32), "part ");

/// A region that has changed parts, or has been let in or shut out.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub region: RegionId,
    pub from: Option<PartId>,
    pub to: Option<PartId>,
}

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

    /// None if the part is gone.
    pub fn members(&self, part: PartId) -> &[RegionId] {
        self.parts.get(part).map_or(&[], |members| members)
    }

    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.parts.iter().map(|(id, _)| id)
    }

    /// Adds `region`. Returns its part, and the members of the other parts that it linked to that one.
    pub fn join(&mut self, region: RegionId, regions: &Regions) -> (PartId, Vec<Transfer>) {
        let mut linked: SmallVec<[PartId; 4]> =
            regions.neighbours(region).iter().filter_map(|&id| self.part_of(id)).collect();
        // The part with most members comes last and stays, so that the fewest move.
        linked.sort_unstable_by_key(|&part| (self.members(part).len(), part));
        linked.dedup();
        let kept = linked.pop().unwrap_or_else(|| self.parts.insert(Vec::new()));
        let mut transfers = Vec::new();
        for gone in linked {
            for member in self.parts.remove(gone) {
                self.seat(member, kept);
                transfers.push(Transfer { region: member, from: Some(gone), to: Some(kept) });
            }
        }
        self.seat(region, kept);
        (kept, transfers)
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
    pub fn admit(&mut self, members: &[RegionId], is_open: bool, regions: &Regions) -> Vec<Transfer> {
        let mut transfers = Vec::new();
        for &region in members {
            let from = self.part_of(region);
            match is_open {
                true => transfers.extend(self.join(region, regions).1),
                false => self.leave(region),
            }
            transfers.push(Transfer { region, from, to: self.part_of(region) });
        }
        if !is_open {
            let touched: Vec<_> = members.iter().flat_map(|&region| regions.neighbours(region)).collect();
            transfers.extend(self.separate(&touched, regions));
        }
        transfers
    }

    /// Puts `heirs` in the place of `region`, if it has one.
    pub fn replace(&mut self, region: RegionId, heirs: &[RegionId]) {
        if let Some(part) = self.part_of(region) {
            heirs.iter().for_each(|&heir| self.seat(heir, part));
            self.leave(region);
        }
    }

    /// Splits a part that has lost some tiles, given the regions that touched those. Returns the members of
    /// the new parts, part by part.
    pub fn separate(&mut self, touched: &[RegionId], regions: &Regions) -> Vec<Transfer> {
        let mut transfers = Vec::new();
        let Some((mut anchor, whole)) = touched.iter().find_map(|&id| Some((id, self.part_of(id)?))) else {
            return transfers;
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
                    transfers.push(Transfer { region: member, from: Some(whole), to: Some(part) });
                }
            }
        }
        transfers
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
