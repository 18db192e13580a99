//! A scenario's `rooms`, laid over those that a generator built.

use std::collections::HashMap;

use super::names::{Scope, name_field};
use crate::scenario::format;
use crate::scenario::problem::{Checked, Problem, Within};
use crate::sim::Setup;
use crate::world::RoomSpec;

impl Scope<'_> {
    /// An entry that lies in a `built` room takes its place in the order of offer, and its kind if it has none.
    pub fn lay_out_rooms(
        &self,
        written: &[format::Room],
        built: Vec<RoomSpec>,
        setup: &mut Setup,
    ) -> Checked {
        let nav = setup.world().nav();
        let mut untouched: HashMap<_, _> =
            built.iter().enumerate().map(|(place, room)| (nav.room_at(room.at), place)).collect();
        let mut entry_of = vec![None; built.len()];
        let mut rooms = built;
        for (index, entry) in written.iter().enumerate() {
            let room = self.room(entry).within(index)?;
            if let Some(place) = untouched.remove(&nav.room_at(room.at)) {
                rooms[place] = RoomSpec { kind: room.kind.or(rooms[place].kind), ..room };
                entry_of[place] = Some(index);
            } else {
                rooms.push(room);
                entry_of.push(Some(index));
            }
        }
        setup.rooms(&rooms).map_err(|(place, refusal)| {
            entry_of[place].into_iter().fold(Problem::new(refusal), Problem::within)
        })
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
