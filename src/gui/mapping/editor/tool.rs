//! The editor's tools, their buttons and their settings.

use egui::{Align2, Key, ScrollArea, Slider, Ui};
use egui_material_icons::icons;

use super::{Bench, Desk};
use crate::base::{Rect as Block, Terrain};
use crate::gui::actions::Action;
use crate::gui::forms::{Form, Source, fields};
use crate::gui::map::chrome;
use crate::gui::map::mode::{About, Mode, pressed};
use crate::gui::map::pointer::Pointer;
use crate::gui::map::tools::Tools;
use crate::gui::widgets::segments;
use crate::scenario::sketch::{List, can_paint};
use crate::scenario::{Draft, Section, format};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Pan,
    Terrain,
    Rooms,
    Doors,
    Stations,
    Belts,
    Zones,
    Stock,
    Colonists,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Brush,
    Line,
    Rectangle,
    Fill,
}

/// The settings of every tool.
pub struct Kit {
    /// Those that the editor shares with the running map.
    pub shared: Tools,
    /// The names of the items, by whose ids their filters go.
    items: Vec<String>,
    pub terrain: Terrain,
    pub shape: Shape,
    pub radius: u16,
    pub is_filled: bool,
    /// What the brush has been over in this drag.
    pub trail: Vec<Block>,
    pub stock: format::Stock,
    pub colonist: format::Colonist,
    /// How many tiles the map grows or is cut by.
    pub growth: i16,
    is_removing: bool,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            shared: Tools::default(),
            items: Vec::new(),
            terrain: Terrain::Wall,
            shape: Shape::Brush,
            radius: 0,
            is_filled: false,
            trail: Vec::new(),
            stock: Default::default(),
            colonist: Default::default(),
            growth: 4,
            is_removing: false,
        }
    }
}

impl Tool {
    const ALL: [Self; 10] = {
        use Tool::*;
        [Select, Pan, Terrain, Rooms, Doors, Stations, Belts, Zones, Stock, Colonists]
    };

    fn about(self) -> About {
        let (name, key, icon) = match self {
            Self::Select => ("Select", Key::V, icons::ICON_ARROW_SELECTOR_TOOL),
            Self::Pan => ("Pan", Key::H, icons::ICON_PAN_TOOL),
            Self::Terrain => ("Terrain", Key::W, icons::ICON_BRUSH),
            Self::Rooms => ("Rooms", Key::R, icons::ICON_MEETING_ROOM),
            Self::Doors => ("Doors", Key::O, icons::ICON_DOOR_FRONT),
            Self::Stations => ("Stations", Key::F, icons::ICON_CHAIR),
            Self::Belts => ("Belts", Key::B, icons::ICON_CONVEYOR_BELT),
            Self::Zones => ("Zones", Key::S, icons::ICON_SELECT),
            Self::Stock => ("Stock", Key::I, icons::ICON_INVENTORY_2),
            Self::Colonists => ("Colonists", Key::P, icons::ICON_PERSON),
        };
        let purpose = match self {
            Self::Select => "Click to select, or drag a box round things. Drag what is selected to move it.",
            Self::Pan => "Drag to move the view. With any tool, the other buttons do that too.",
            Self::Terrain => "Drag to paint walls, floor or water.",
            Self::Rooms => "Click a room to give it a name or a kind, or to lock it.",
            Self::Stations => "Click to put a station down, and again to say which way it faces.",
            Self::Stock => "Click where the items should lie at the start.",
            Self::Colonists => "Click where a colonist should start.",
            Self::Doors | Self::Belts | Self::Zones => self.mode().map_or("", |mode| mode.about().purpose),
        };
        let removes = self.list().map(|list| if list == List::Placed { "stations" } else { list.field() });
        About { name, key, icon, purpose, removes }
    }

    /// The tool of the running map that previews and proposes for it.
    pub fn mode(self) -> Option<Mode> {
        match self {
            Self::Doors => Some(Mode::Door),
            Self::Stations => Some(Mode::Furniture),
            Self::Belts => Some(Mode::Belts),
            Self::Zones => Some(Mode::Zones),
            _ => None,
        }
    }

    /// The list that it adds to.
    pub fn list(self) -> Option<List> {
        match self {
            Self::Select | Self::Pan | Self::Terrain => None,
            Self::Rooms => Some(List::Rooms),
            Self::Doors => Some(List::Doors),
            Self::Stations => Some(List::Placed),
            Self::Belts => Some(List::Belts),
            Self::Zones => Some(List::Zones),
            Self::Stock => Some(List::Stock),
            Self::Colonists => Some(List::Colonists),
        }
    }

    /// With the others, a drag pans.
    pub fn draws(self) -> bool {
        matches!(self, Self::Select | Self::Terrain | Self::Belts | Self::Zones)
    }
}

/// The editor's keys, and what they do.
pub fn key_help() -> Vec<(String, &'static str)> {
    let tools = Tool::ALL.map(|tool| (tool.about().key.name().into(), tool.about().name));
    let others =
        [("T", "Turn the selection"), ("Arrows", "Move it, or give a direction"), ("Delete", "Delete it")];
    tools.into_iter().chain(others.map(|(keys, purpose)| (keys.into(), purpose))).collect()
}

impl Kit {
    /// Forgets settings that name definitions which have changed.
    pub fn keep_up(&mut self, desk: &Desk) {
        let items = || desk.world.defs().items.iter().map(|(_, item)| &item.name);
        if !items().take(self.items.len()).eq(&self.items) {
            self.shared = Tools::default();
        }
        self.items = items().cloned().collect();
        let names = desk.choices().names(Source::Defined(Section::Items));
        if !names.contains(&self.stock.item.as_str()) {
            self.stock.item = names.first().copied().unwrap_or_default().into();
        }
    }

    fn brush(&mut self, ui: &mut Ui) {
        let terrains = [(Terrain::Wall, "Wall"), (Terrain::Floor, "Floor"), (Terrain::Water, "Water")];
        ui.horizontal(|ui| segments(ui, &mut self.terrain, terrains));
        let shapes = [
            (Shape::Brush, "Brush"),
            (Shape::Line, "Line"),
            (Shape::Rectangle, "Rectangle"),
            (Shape::Fill, "Fill"),
        ];
        ui.horizontal(|ui| segments(ui, &mut self.shape, shapes));
        match self.shape {
            Shape::Brush | Shape::Line => {
                let mut width = 2 * self.radius + 1;
                ui.add(Slider::new(&mut width, 1..=15).step_by(2.0).text("wide"));
                self.radius = width / 2;
            }
            Shape::Rectangle => _ = ui.checkbox(&mut self.is_filled, "Filled"),
            Shape::Fill => {}
        }
    }
}

impl Bench {
    pub(super) fn strip(&mut self, ui: &mut Ui) {
        let height = (ui.available_height() / Tool::ALL.len() as f32 - 2.0).clamp(36.0, 50.0).floor();
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().show(ui, |ui| {
            for tool in Tool::ALL {
                let about = tool.about();
                if chrome::tool_button(ui, &about, false, self.tool == tool, height) || pressed(ui, about.key)
                {
                    (self.tool, self.pending, self.kit.is_removing) = (tool, None, false);
                }
            }
        });
    }

    /// The settings of the tool, over the canvas. Returns whether it is to remove things.
    pub(super) fn card(&mut self, ui: &Ui, pointer: &Pointer, desk: &mut Desk) -> bool {
        let (tool, kit, scene) = (self.tool, &mut self.kit, pointer.scene);
        if matches!(tool, Tool::Select | Tool::Pan) {
            return false;
        }
        let (form, mut is_removing) = (Form { faults: &[], ..desk.form() }, kit.is_removing);
        kit.shared.leave_turning_out();
        let settings = |ui: &mut Ui| match tool {
            Tool::Terrain | Tool::Doors if !can_paint(desk.file) => freeze_button(ui, desk),
            Tool::Terrain => kit.brush(ui),
            Tool::Stations if desk.choices().names(Source::Defined(Section::Stations)).is_empty() => {
                lack(ui, "kinds of station", desk)
            }
            Tool::Stock if kit.stock.item.is_empty() => lack(ui, "items", desk),
            Tool::Stock => kit.stock = form.excerpt(ui, &kit.stock, fields::STOCK, &["item", "count"]),
            Tool::Colonists => {
                kit.colonist = form.excerpt(ui, &kit.colonist, fields::COLONIST, &["count", "groups"])
            }
            _ => {
                if let Some(mode) = tool.mode() {
                    kit.shared.settings(ui, mode, scene.view, scene.looks);
                }
            }
        };
        let name = format!("editor {tool:?}");
        chrome::card(ui, &name, pointer.canvas.rect, Align2::LEFT_TOP, 8, |ui| {
            chrome::tool_card(ui, &tool.about(), &mut is_removing, settings)
        });
        self.kit.is_removing = is_removing;
        tool.list().is_some() && (is_removing || ui.input(|input| input.modifiers.shift))
    }
}

fn lack(ui: &mut Ui, what: &str, desk: &mut Desk) {
    ui.label(format!(
        "There are no {what} yet. Define some, or include a file of them on the Scenario page."
    ));
    let button = ui.button(Action::Define.spec().name).on_hover_text("In the Design workspace");
    desk.drafting.asked.extend(button.clicked().then_some(Action::Define));
}

pub fn freeze_button(ui: &mut Ui, desk: &mut Desk) {
    ui.label("This map is generated from its seed, so it has no tiles of its own to change.");
    let tip = "Writes out its rows, its rooms and all that stands on it, as they are now";
    if ui.button("Make it a drawn map").on_hover_text(tip).clicked() {
        desk.drafting.later(Draft::freeze_map);
    }
}
