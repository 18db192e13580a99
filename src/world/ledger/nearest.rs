//! The nearest entry of any of several shelves.

use super::{Outward, Shelf, Topic, Within};
use crate::base::{Cost, Dir, Tile};
use crate::nav::Survey;
use crate::world::World;

impl World {
    /// The straight line to the nearest entry, unless that is over `limit`.
    pub(crate) fn least_distance<'a>(
        &self,
        shelves: impl IntoIterator<Item = &'a Shelf>,
        centre: Tile,
        within: Within,
        limit: Cost,
    ) -> Option<Cost> {
        shelves.into_iter().fold(None, |least, shelf| {
            let mut search = Outward::new(self, shelf, centre, within, least.unwrap_or(limit));
            search.next(self).map(|(bound, _)| bound).or(least)
        })
    }

    /// The entry with the shortest walk from the survey's tile, as if those that are `gone` weren't there.
    /// Among equals, the first in reading order, and then by topic.
    #[inline(always)]
    pub(crate) fn nearest_entry<'a>(
        &self,
        shelves: impl IntoIterator<Item = &'a Shelf>,
        survey: &mut Survey<'_>,
        within: Within,
        limit: Cost,
        gone: &[(Tile, Topic)],
    ) -> Option<(Cost, Tile, Topic)> {
        let mut best: Option<(Cost, Tile, Topic)> = None;
        for shelf in shelves {
            let limit = best.map_or(limit, |(distance, ..)| distance);
            if let Some((distance, tile)) = self.nearest_on(shelf, survey, within, limit, gone) {
                let found = (distance, tile, shelf.topic());
                best = Some(best.map_or(found, |best| best.min(found)));
            }
        }
        best
    }

    fn nearest_on(
        &self,
        shelf: &Shelf,
        survey: &mut Survey<'_>,
        within: Within,
        limit: Cost,
        gone: &[(Tile, Topic)],
    ) -> Option<(Cost, Tile)> {
        let is_there = |tile| gone.is_empty() || !gone.contains(&(tile, shelf.topic()));
        let centre = survey.origin();
        if let Some(tile) =
            at_hand(shelf, centre).filter(|&it| is_there(it) && within.contains(self.nav(), it))
        {
            return survey.distance(tile, limit).map(|distance| (distance, tile));
        }
        let (mut search, mut best) = (Outward::new(self, shelf, centre, within, limit), None);
        while let Some((direct, tile)) = search.next(self) {
            let (least, limit) = (survey.at_least(direct), best.map_or(limit, |(distance, _)| distance));
            if best.is_some_and(|best| best < (least, tile)) {
                break;
            }
            if is_there(tile)
                && let Some(distance) = survey.distance(tile, limit)
            {
                best = Some(best.map_or((distance, tile), |best| (distance, tile).min(best)));
                if distance == least {
                    break;
                }
                search.narrow(distance);
            }
        }
        best
    }
}

/// The nearest entry, if it is underfoot or, on a crowded shelf, a straight step away.
#[inline(always)]
fn at_hand(shelf: &Shelf, centre: Tile) -> Option<Tile> {
    let mut beside = [Dir::North, Dir::West, Dir::East, Dir::South].into_iter().map(|dir| centre.step(dir));
    match shelf.contains(centre) {
        true => Some(centre),
        false => shelf.is_crowded().then(|| beside.find(|&tile| shelf.contains(tile)))?,
    }
}
