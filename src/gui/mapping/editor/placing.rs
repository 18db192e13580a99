//! What each tool makes of a gesture.

use super::compass::{Compass, side_of};
use super::marks::{station, wet_paint};
use super::side::Page;
use super::tool::{Shape, Tool};
use super::{Bench, Desk, Pending, Question};
use crate::base::{Dir, Rect as Block, Terrain, Tile};
use crate::defs::StationKind;
use crate::gui::map::camera::{extent, middle};
use crate::gui::map::mode::Mode;
use crate::gui::map::pointer::Pointer;
use crate::gui::map::scenery::{ALLOWED, DOOMED, REFUSED};
use crate::gui::map::tools::{Gesture, Proposal, Verdict, mark};
use crate::scenario::format::{self, Order};
use crate::scenario::sketch::{self, Entry, List, Selection, Stroke, can_paint};

/// Where a footprint can be worked out with no map.
const FAR_FROM_EDGES: Tile = Tile::new(8192, 8192);

/// The way that a kind of station faces before it is turned: towards its worker.
pub fn front(kind: &StationKind) -> Dir {
    let footprint = kind.footprint(FAR_FROM_EDGES, 0);
    side_of(footprint.stand.map_or(egui::Vec2::ZERO, |stand| middle(stand) - extent(footprint.body).center()))
}

impl Bench {
    pub(super) fn use_tool(
        &mut self,
        pointer: &Pointer,
        gesture: Gesture,
        is_removing: bool,
        desk: &mut Desk,
    ) {
        let (at, defs) = (gesture.to, desk.world.defs());
        match self.tool {
            Tool::Pan => {}
            Tool::Select => self.select(pointer, gesture, desk),
            Tool::Terrain | Tool::Doors if !can_paint(desk.file) => {
                pointer.explain(&Proposal::refuse("The map is generated"))
            }
            _ if is_removing => self.remove(pointer, at, desk),
            Tool::Terrain => self.paint(pointer, gesture, desk),
            Tool::Rooms => self.describe_room(pointer, at, desk),
            // That there is no room for a second would read as a refusal of the first.
            Tool::Stations if self.is_on_selected_station(at) => pointer.explain(&Proposal::inform("Placed")),
            Tool::Stock if self.kit.stock.item.is_empty() => {
                pointer.explain(&Proposal::refuse("There are no items"))
            }
            Tool::Stock => {
                let stock = format::Stock { at: Some(at), ..self.kit.stock.clone() };
                self.put_down(pointer, at, &format!("Add {}", stock.item), Order::Give(stock), desk);
            }
            Tool::Colonists => {
                let colonist = format::Colonist { at: Some(at), ..self.kit.colonist.clone() };
                self.put_down(pointer, at, "Add a colonist", Order::Spawn(colonist), desk);
            }
            // It may fit another way round, so it is asked which way even where it does not fit now.
            Tool::Stations
                if pointer.is_over()
                    && let Some(kind) = self.kit.shared.station(defs).filter(|it| can_turn(it)) =>
            {
                let from = front(kind);
                let towards = Dir::STRAIGHT[(from as usize + usize::from(*self.kit.shared.turn())) % 4];
                let compass =
                    Compass { round: Block::around(at, kind.size.0.max(kind.size.1) / 2), from, towards };
                self.pending = Some(Pending::Direction(compass, Question::Place(at)));
            }
            tool => _ = tool.mode().map(|mode| self.propose(pointer, mode, gesture, pointer.is_over(), desk)),
        }
    }

    fn is_on_selected_station(&self, at: Tile) -> bool {
        let Some(selection) = &self.selection else { return false };
        self.entries_at(at).any(|entry| entry.list == List::Placed && selection.entries == [entry])
    }

    /// Lets a tool of the running map preview the gesture. Returns whether something was added.
    pub(super) fn propose(
        &mut self,
        pointer: &Pointer,
        mode: Mode,
        gesture: Gesture,
        is_over: bool,
        desk: &mut Desk,
    ) -> bool {
        let (at, world) = (gesture.to, desk.world);
        // No command may build in a locked room, but a scenario may hide a station there.
        if mode == Mode::Furniture
            && world.nav().room_at(at).is_some_and(|room| world.is_locked(room))
            && let Some(kind) = self.kit.shared.station(world.defs()).map(|kind| kind.name.clone())
        {
            let turn = Some(i32::from(*self.kit.shared.turn())).filter(|&turn| turn != 0);
            let placed =
                format::Placed { kind, at: Some(at), turn, hidden: Some(true), ..Default::default() };
            station(pointer.scene, &placed, at);
            pointer.explain(&Proposal::allow("It appears when the room is opened"));
            if is_over {
                self.add("Hide a station", Order::Place(placed), desk);
            }
            return is_over;
        }
        let Some(proposal) = self.kit.shared.propose(pointer.scene, mode, gesture) else { return false };
        pointer.explain(&proposal);
        let (Verdict::Do(commands), true) = (proposal.verdict, is_over) else { return false };
        for command in commands {
            self.add(&proposal.caption, sketch::order(command, desk.world.defs()), desk);
        }
        true
    }

    fn put_down(&mut self, pointer: &Pointer, at: Tile, label: &str, order: Order, desk: &mut Desk) {
        let is_floor = desk.world.terrain().at(at) == Terrain::Floor;
        mark(pointer.scene, Block::around(at, 0), if is_floor { ALLOWED } else { REFUSED });
        pointer.explain(&if is_floor {
            Proposal::allow(label)
        } else {
            Proposal::refuse("This is not floor")
        });
        if is_floor && pointer.is_over() {
            self.add(label, order, desk);
        }
    }

    /// What is added is selected, so that its form is at hand.
    fn add(&mut self, label: &str, order: Order, desk: &mut Desk) {
        let added =
            desk.sketch(label, |it| it.add(order).map(|entry| Selection::of(entry, it.file, it.inherited)));
        (self.selection, self.page) = (added.flatten(), Page::Selection);
    }

    fn paint(&mut self, pointer: &Pointer, Gesture { from, to, .. }: Gesture, desk: &mut Desk) {
        let (kit, terrain) = (&mut self.kit, desk.world.terrain());
        let (stroke, from) = match kit.shape {
            // The last dab is the brush itself, so its middle is where the pointer last was.
            Shape::Brush => {
                (Stroke::Line(kit.radius), kit.trail.last().map_or(from, |dab| centre(*dab, kit.radius)))
            }
            Shape::Line => (Stroke::Line(kit.radius), from),
            Shape::Rectangle => (if kit.is_filled { Stroke::Block } else { Stroke::Outline }, from),
            // A flood may be millions of tiles, which is no work for every frame.
            Shape::Fill => (if pointer.is_over() { Stroke::Fill } else { Stroke::Block }, to),
        };
        if kit.shape != Shape::Brush || !pointer.canvas.is_pointer_button_down_on() && !pointer.is_over() {
            kit.trail.clear();
        }
        let from = if kit.trail.is_empty() && pointer.press.mode().is_none() { to } else { from };
        kit.trail.extend(stroke.blocks(from, to, terrain));
        kit.trail.dedup();
        wet_paint(pointer.scene, kit.trail.iter().map(|&block| (block, kit.terrain)));
        if kit.shape != Shape::Brush && from != to {
            let size = extent(Block::spanning(from, to)).size();
            pointer.explain(&Proposal::inform(format!("{} by {}", size.x, size.y)));
        }
        if pointer.is_over() {
            let (blocks, paint) = (std::mem::take(&mut kit.trail), kit.terrain);
            self.selection = None;
            desk.sketch(&format!("Paint {}", paint.name()), |sketch| sketch.paint_blocks(&blocks, paint));
        }
    }

    /// The entry of the room that this tile is in, if it has one.
    pub(super) fn room_entry(&self, tile: Tile, desk: &Desk) -> Option<Entry> {
        let (nav, room) = (desk.world.nav(), desk.world.nav().room_at(tile)?);
        let index = desk.file.rooms.iter().position(|entry| nav.room_at(entry.at) == Some(room))?;
        Some(Entry { list: List::Rooms, index })
    }

    fn describe_room(&mut self, pointer: &Pointer, at: Tile, desk: &mut Desk) {
        let (scene, nav) = (pointer.scene, desk.world.nav());
        let Some(room) = nav.room_at(at) else {
            return pointer.explain(&Proposal::refuse("This is not floor"));
        };
        let is_inside = |tile| nav.room_at(tile) == Some(room);
        scene.pen.patch(
            scene.plot(room).bounds,
            is_inside,
            ALLOWED.gamma_multiply(0.15),
            egui::Stroke::new(1.5, ALLOWED),
        );
        pointer.explain(&Proposal::allow("Describe this room"));
        if pointer.is_over() {
            let entry = self.room_entry(at, desk).or_else(|| {
                desk.drafting.edit("Describe a room", |file| {
                    file.rooms.push(format::Room { at, ..Default::default() })
                });
                Some(Entry { list: List::Rooms, index: desk.file.rooms.len() })
            });
            let block = Block::around(at, 0);
            self.selection =
                Some(Selection { entries: entry.into_iter().collect(), block, has_ground: false });
            self.page = Page::Selection;
        }
    }

    fn remove(&mut self, pointer: &Pointer, at: Tile, desk: &mut Desk) {
        let Some(list) = self.tool.list() else { return };
        let entry = match list {
            List::Rooms => self.room_entry(at, desk),
            _ => self.entries_at(at).find(|entry| entry.list == list),
        };
        let is_door = list == List::Doors && desk.world.terrain().at(at) == Terrain::Door;
        if entry.is_none() && !is_door {
            return pointer.explain(&Proposal::inform(format!("No {} here to remove", list.noun())));
        }
        let (label, selection) =
            (format!("Remove this {}", list.noun()), entry.map(|entry| desk.select(entry)));
        mark(pointer.scene, selection.as_ref().map_or(Block::around(at, 0), |it| it.block), DOOMED);
        pointer.explain(&Proposal::allow(&label));
        if pointer.is_over() {
            self.selection = None;
            desk.sketch(&label, |sketch| match selection {
                Some(selection) if !is_door => sketch.delete(&selection),
                _ => sketch.paint(&[at], Terrain::Wall),
            });
        }
    }
}

fn can_turn(kind: &StationKind) -> bool {
    let [plain, turned] = [0, 1].map(|turn| kind.footprint(FAR_FROM_EDGES, turn));
    plain != turned
}

fn centre(dab: Block, radius: u16) -> Tile {
    Tile::new(dab.max.x.saturating_sub(radius), dab.max.y.saturating_sub(radius))
}
