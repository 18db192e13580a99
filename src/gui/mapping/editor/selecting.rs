//! Selecting on the canvas, and what can be done with a selection.

use egui::{Event, Key, Modifiers, Ui};

use super::compass::{ARROWS, Compass};
use super::marks::{ghost, marquee};
use super::placing::front;
use super::side::Page;
use super::tool::Tool;
use super::{Bench, Desk, Pending, Question};
use crate::base::{Dir, Rect as Block, Tile};
use crate::gui::map::mode::{has_keyboard, pressed};
use crate::gui::map::pointer::Pointer;
use crate::gui::map::tools::{Gesture, Proposal};
use crate::gui::widgets::sentence;
use crate::scenario::sketch::{Entry, List, Piece, Selection};

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Turn,
    Copy,
    Cut,
    Paste,
    Delete,
}

impl Bench {
    /// Topmost first.
    pub(super) fn entries_at(&self, tile: Tile) -> impl Iterator<Item = Entry> {
        self.places.iter().rev().filter(move |(_, block)| block.contains(tile)).map(|&(entry, _)| entry)
    }

    pub(super) fn select(&mut self, pointer: &Pointer, Gesture { from, to, .. }: Gesture, desk: &mut Desk) {
        // A room is no thing to take hold of, unless its tile is in no room and it must be moved.
        let is_in_room = desk.world.nav().room_at(from).is_some();
        let mut here: Vec<_> =
            self.entries_at(from).filter(|it| it.list != List::Rooms || !is_in_room).collect();
        here.dedup();
        if from == to {
            let fault = desk
                .verdict
                .faults
                .iter()
                .find(|fault| Entry::at_fault(fault).is_some_and(|it| here.contains(&it)));
            if let Some(fault) = fault {
                pointer.explain(&Proposal::refuse(sentence(&fault.message)));
            }
            if pointer.canvas.clicked() {
                here.extend(self.room_entry(from, desk));
                self.click(&here, pointer.canvas.ctx.input(|input| input.modifiers.shift), desk);
            }
            return;
        }
        let is_held = |it: &&Selection| match it.entries[..] {
            [only] if !it.has_ground => here.contains(&only),
            _ => it.block.contains(from),
        };
        let held =
            self.selection.as_ref().filter(is_held).cloned().or_else(|| Some(desk.select(*here.first()?)));
        let Some(held) = held else {
            let block = Block::spanning(from, to);
            marquee(pointer.scene, block);
            if pointer.is_over() {
                self.take(Selection::within(block, desk.file, desk.inherited, desk.world.terrain()));
            }
            return;
        };
        let moved = |corner: u16, from: u16, to: u16| corner.saturating_add(to).saturating_sub(from);
        let at = Tile::new(moved(held.block.min.x, from.x, to.x), moved(held.block.min.y, from.y, to.y));
        ghost(pointer.scene, &desk.copy(&held), at);
        if pointer.is_over() {
            self.selection = desk.sketch("Move", |sketch| sketch.shift(&held, at, 0));
        }
    }

    /// Another click goes on to what lies beneath. With Shift, it adds to the selection or takes from it.
    fn click(&mut self, here: &[Entry], is_adding: bool, desk: &Desk) {
        let mut entries = self.selection.take().map_or(Vec::new(), |selection| selection.entries);
        match here.first().map(|top| (top, entries.binary_search(top))) {
            Some((_, Ok(place))) if is_adding => _ = entries.remove(place),
            Some((&top, Err(place))) if is_adding => entries.insert(place, top),
            _ => {
                let next = here
                    .iter()
                    .position(|&entry| entries == [entry])
                    .map_or(0, |place| (place + 1) % here.len());
                entries = here.get(next).copied().into_iter().collect();
            }
        }
        if let Some(block) =
            entries.iter().filter_map(|it| it.bounds(desk.file, desk.inherited)).reduce(Block::union)
        {
            self.take(Selection { entries, block, has_ground: false });
        }
    }

    fn take(&mut self, selection: Selection) {
        self.selection = Some(selection).filter(|it| it.has_ground || !it.entries.is_empty());
        self.page = Page::Selection;
    }

    pub(super) fn selection_keys(&mut self, ui: &Ui, desk: &mut Desk) {
        if !has_keyboard(ui)
            || ui.any_popup_open()
            || desk.drafting.draft().is_none_or(|it| it.version() != self.known)
        {
            return;
        }
        let clipboard = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Copy => Some((Deed::Copy, None)),
                Event::Cut => Some((Deed::Cut, None)),
                Event::Paste(text) => Some((Deed::Paste, Piece::from_text(text))),
                _ => None,
            })
        });
        let keys = [(Key::T, Deed::Turn), (Key::Delete, Deed::Delete), (Key::Backspace, Deed::Delete)];
        // With belts, T flips the corner.
        let keyed = keys
            .into_iter()
            .find(|&(key, deed)| pressed(ui, key) && (deed, self.tool) != (Deed::Turn, Tool::Belts));
        if let Some((deed, piece)) = clipboard.or(keyed.map(|(_, deed)| (deed, None))) {
            self.copied = piece.or(self.copied.take());
            self.perform(deed, ui, desk);
        } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
            let terrain = desk.world.terrain();
            self.take(Selection::within(terrain.bounds(), desk.file, desk.inherited, terrain));
        } else if let Some(dir) = Dir::STRAIGHT.into_iter().find(|&dir| pressed(ui, ARROWS[dir as usize]))
            && let Some(selection) = self.selection.clone()
            && let at = selection.block.min.step(dir)
            && desk.world.terrain().contains(at)
        {
            self.selection = desk.sketch("Move", |sketch| sketch.shift(&selection, at, 0));
        }
    }

    pub(super) fn perform(&mut self, deed: Deed, ui: &Ui, desk: &mut Desk) {
        if deed == Deed::Paste {
            (self.pending, self.tool) = (self.copied.clone().map(Box::new).map(Pending::Paste), Tool::Select);
        }
        let Some(selection) = self.selection.clone() else { return };
        if deed == Deed::Turn {
            self.pending = Some(Pending::Direction(
                Compass::new(selection.block, facing(&selection, desk)),
                Question::Turn,
            ));
        }
        if matches!(deed, Deed::Copy | Deed::Cut) {
            ui.copy_text(self.copied.insert(desk.copy(&selection)).text());
        }
        if matches!(deed, Deed::Cut | Deed::Delete) {
            self.selection = None;
            desk.sketch(if deed == Deed::Cut { "Cut" } else { "Delete" }, |sketch| sketch.delete(&selection));
        }
    }
}

/// A station faces its worker, and anything else the top of the map.
fn facing(selection: &Selection, desk: &Desk) -> Dir {
    let (&[Entry { list: List::Placed, index }], false) = (&selection.entries[..], selection.has_ground)
    else {
        return Dir::North;
    };
    let (placed, mut kinds) = (&desk.file.placed[index], desk.world.defs().stations.iter());
    let front = kinds.find(|(_, kind)| kind.name == placed.kind).map_or(Dir::South, |(_, kind)| front(kind));
    Dir::STRAIGHT[(front as usize + placed.turn.unwrap_or(0).rem_euclid(4) as usize) % 4]
}
