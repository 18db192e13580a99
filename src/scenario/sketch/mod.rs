//! Edits of a scenario in terms of its map: paint here, put that there, move and turn these.
//!
//! None of them asks whether the outcome is sound. Building the [`Draft`](super::Draft) says that.

mod entry;
mod ground;
mod piece;
mod words;

pub use self::entry::{Entry, List};
pub use self::ground::{Stroke, can_paint};
pub use self::piece::{Piece, Selection};
pub use self::words::{from_tree, read, spell};
use super::format::{File, Order};
use super::{Draft, export};
use crate::base::Terrain;
use crate::defs::Defs;
use crate::world::{Command, World};

pub struct Sketch<'a> {
    pub file: &'a mut File,
    /// The definitions that it includes.
    pub inherited: &'a File,
    /// As last built from the file, for its rooms and for a map that is in a file of its own.
    pub world: &'a World,
}

/// A command as a file writes it.
pub fn order(command: Command, defs: &Defs) -> Order {
    export::commands::order(command, defs)
}

impl Sketch<'_> {
    /// Makes a command part of the set-up, if it is one that makes something.
    pub fn add(&mut self, order: Order) -> Option<Entry> {
        fn push<T>(list: List, entries: &mut Vec<T>, entry: T) -> Option<Entry> {
            entries.push(entry);
            Some(Entry { list, index: entries.len() - 1 })
        }
        match order {
            Order::Place(it) => push(List::Placed, &mut self.file.placed, it),
            Order::Belt(it) => push(List::Belts, &mut self.file.belts, it),
            Order::Zone(it) => push(List::Zones, &mut self.file.zones, it),
            Order::Give(it) => push(List::Stock, &mut self.file.stock, it),
            Order::Spawn(it) => push(List::Colonists, &mut self.file.colonists, it),
            Order::Door(it) => {
                self.paint(&[it.at], Terrain::Door);
                let doors = &mut self.file.doors;
                match doors.iter().position(|door| door.at == it.at) {
                    // A door that lets everyone pass needs no entry.
                    _ if it.allow.is_none() => doors.retain(|door| door.at != it.at),
                    Some(index) => doors[index] = it,
                    None => return push(List::Doors, doors, it),
                }
                None
            }
            _ => None,
        }
    }

    /// Adds a command at the script's last tick, or after a day if there is no script yet.
    pub fn script(&mut self, order: Order) {
        let last = self.file.script.iter().map(|&(tick, _)| tick).max();
        self.file.script.push((last.unwrap_or(self.world.defs().clock.ticks_per_day), order));
    }

    /// Takes an entry out of the set-up, and has the script make it.
    pub fn postpone(&mut self, entry: Entry) {
        let Some(order) = entry.order(self.file) else { return };
        self.script(order);
        entry::remove(self.file, &[entry]);
    }
}

impl Draft {
    /// Writes out a generated map, with all that was put on it by chance or by room, so that it can be painted.
    pub fn freeze_map(&mut self) -> Result<(), String> {
        let mut bare = self.clone();
        bare.edit("", |file| (file.script, file.expect) = Default::default());
        let scenario = bare.preview().scenario.ok_or("The map can't be made as it is.")?;
        let File { map, spawn, rooms, doors, placed, zones, routes, stock, colonists, .. } =
            export::describe(&scenario);
        self.edit("Draw the map", |file| {
            *file = File {
                map,
                spawn,
                rooms,
                doors,
                placed,
                zones,
                routes,
                stock,
                colonists,
                ..std::mem::take(file)
            }
        });
        Ok(())
    }
}
