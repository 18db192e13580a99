//! The rooms of a map: those that a generator built, then the spawn table's, then the scenario's own `rooms`.

use std::collections::HashMap;

use super::entry::path;
use super::names::{Scope, name_field};
use super::spawn::room_table::{self, Candidate};
use crate::base::{RoomId, Tile};
use crate::scenario::format::{self, File};
use crate::scenario::map::Survey;
use crate::scenario::problem::{Checked, Problem, Within};
use crate::sim::Setup;
use crate::world::RoomSpec;

impl Scope<'_> {
    /// Returns the rooms that anything described, nearest the start first, which is their order of offer.
    ///
    /// An entry that lies in a built room takes its place in that order, and its kind if it has none.
    pub fn lay_out_rooms(&self, file: &File, survey: &Survey, setup: &mut Setup) -> Checked<Vec<RoomId>> {
        let nav = setup.world().nav();
        // Each with the way through the file to what described it, if anything has.
        let mut rooms: Vec<_> = survey.rooms.iter().map(|room| (room.clone(), Vec::new())).collect();
        let start = survey.start.and_then(|start| nav.room_at(start));
        let wilderness =
            survey.start.filter(|_| rooms.first().is_none_or(|(room, _)| nav.room_at(room.at) != start));
        rooms.splice(..0, wilderness.map(|at| (format::Room { at, ..Default::default() }, Vec::new())));
        let mut untouched: HashMap<_, _> =
            rooms.iter().enumerate().map(|(place, (room, _))| (nav.room_at(room.at), place)).collect();

        for (number, room) in super::spawn::ship::rooms(file, survey) {
            let place = untouched[&nav.room_at(room.at)];
            rooms[place] = (room, path(&[&"map", &"modules", &number]));
        }
        for (index, entry) in file.rooms.iter().enumerate() {
            let written = (entry.clone(), path(&[&"rooms", &index]));
            match untouched.remove(&nav.room_at(entry.at)) {
                Some(place) => {
                    let (built, _) = std::mem::replace(&mut rooms[place], written);
                    rooms[place].0.kind = entry.kind.clone().or(built.kind);
                }
                None => rooms.push(written),
            }
        }

        let free = rooms.iter().enumerate().filter(|(_, (_, author))| author.is_empty());
        let candidates = free.filter_map(|(place, (room, _))| {
            let tiles = nav.room_size(nav.room_at(room.at)?);
            Some(Candidate { place, at: room.at, tiles, is_wilderness: place == 0 && wilderness.is_some() })
        });
        let drawn =
            self.draw_rooms(file, candidates.collect(), survey, setup).within("rooms").within("spawn")?;
        for (place, row, room) in drawn {
            rooms[place] = (room, path(&[&"spawn", &"rooms", &row]));
        }

        let blame = |problem, place: usize| rooms[place].1.iter().rfold(problem, Problem::within);
        let specs =
            rooms.iter().enumerate().map(|(place, (room, _))| self.room(room).map_err(|it| blame(it, place)));
        let specs = specs.collect::<Checked<Vec<_>>>()?;
        setup.rooms(&specs).map_err(|(place, refusal)| blame(Problem::new(refusal), place))?;
        Ok(specs.iter().filter_map(|spec| setup.world().nav().room_at(spec.at)).collect())
    }

    /// A row is checked whether or not it is drawn, so that a slip doesn't wait for an unlucky seed.
    fn draw_rooms(
        &self,
        file: &File,
        candidates: Vec<Candidate>,
        survey: &Survey,
        setup: &Setup,
    ) -> Checked<Vec<(usize, usize, format::Room)>> {
        for (index, row) in file.spawn.rooms.iter().enumerate() {
            self.cost(&row.rise).within("rise").within(index)?;
            self.room(&row.room(Tile::default())).within(index)?;
        }
        let world = setup.world();
        let seed = survey.seed.unwrap_or(world.state().seed);
        room_table::draw(&file.spawn.rooms, candidates, world.terrain().width(), seed)
    }

    fn room(&self, written: &format::Room) -> Checked<RoomSpec> {
        Ok(RoomSpec {
            at: written.at,
            kind: self.room_kinds.optional(written.kind.as_deref()).within("kind")?,
            name: name_field(written.name.as_deref())?,
            locked: written.locked.unwrap_or(false),
            terms: self.terms(written)?,
        })
    }
}
