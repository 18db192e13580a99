//! The map, under a pointer and held keys.

mod editor;
mod generate;
mod looking;
mod secrets;
mod tools;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::harness::Window;

type At = (u16, u16);

/// A yard with a mine and a furnace, a door for guards, and a store. The left is clear for the tool's card.
const YARD: &str = r#"(
    items: {"ore": (), "iron": ()},
    recipes: {"dig": (ticks: 5, outputs: {"ore": 1}), "smelt": (ticks: 5, inputs: {"ore": 1}, outputs: {"iron": 1})},
    stations: {
        "anvil": (recipes: ["smelt"], stand: (0, 1)),
        "mine": (recipes: ["dig"]),
        "furnace": (recipes: ["smelt"], size: (2, 2)),
    },
    map: Drawn([
        "..................#.....",
        "..................#.....",
        "............#.....#.....",
        "............#.....#.....",
        "............#.....+.....",
        "..................#.....",
        "..................#.....",
        "..................#.....",
        "..................#.....",
    ]),
    rooms: [(at: (0, 0), name: "Yard"), (at: (20, 0), name: "Store")],
    doors: [(at: (18, 4), allow: ["guards"])],
    placed: [(kind: "mine", at: (9, 3)), (kind: "furnace", at: (15, 3))],
    colonists: [(at: (9, 7), name: "Ada", never: ["haul"]), (at: (22, 7), name: "Bo", groups: ["guards"], never: ["haul"])],
)"#;

impl Window {
    fn point(&self, tile: At) -> Pos2 {
        self.harness.state().map().point_of(tile.into()).expect("the map has been drawn")
    }

    fn happen(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn point_at(&mut self, tile: At) {
        self.happen(Event::PointerMoved(self.point(tile)));
    }

    fn button(&self, tile: At, pressed: bool) -> Event {
        Event::PointerButton {
            pos: self.point(tile),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    pub fn click_tile(&mut self, tile: At) {
        self.point_at(tile);
        self.harness.event(self.button(tile, true));
        self.happen(self.button(tile, false));
    }

    /// Leaves the button down.
    fn start_drag(&mut self, from: At, to: At) {
        self.point_at(from);
        self.happen(self.button(from, true));
        self.point_at(to);
    }

    fn end_drag(&mut self, at: At) {
        self.happen(self.button(at, false));
    }

    pub fn drag(&mut self, from: At, to: At) {
        self.start_drag(from, to);
        self.end_drag(to);
    }

    fn hold(&mut self, key: Key) {
        self.harness.key_down(key);
        self.settle();
    }

    fn let_go(&mut self, key: Key) {
        self.harness.key_up(key);
        self.settle();
    }

    fn hold_shift(&mut self) {
        self.happen(Event::ModifiersChanged(Modifiers::SHIFT));
    }

    fn has_tool(&self) -> bool {
        self.harness.state().map().has_tool()
    }
}
