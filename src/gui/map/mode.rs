//! What the pointer does: chosen by a button until another is, or by a key for as long as it is held.

use egui::{Context, Event, Key, Ui};
use egui_material_icons::{MaterialIcon, icons};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Select,
    Rooms,
    Furniture,
    Zones,
    Belts,
    Dig,
    Wall,
    Door,
    Ruler,
}

pub struct About {
    pub name: &'static str,
    pub key: Key,
    pub icon: MaterialIcon,
    pub purpose: &'static str,
    /// What it takes away when Shift is down.
    pub removes: Option<&'static str>,
}

impl Mode {
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Rooms,
        Self::Furniture,
        Self::Zones,
        Self::Belts,
        Self::Dig,
        Self::Wall,
        Self::Door,
        Self::Ruler,
    ];

    pub const fn about(self) -> About {
        let (name, key, icon, removes) = match self {
            Self::Select => ("Select", Key::Escape, icons::ICON_ARROW_SELECTOR_TOOL, None),
            Self::Rooms => ("Rooms", Key::R, icons::ICON_LOCK_OPEN, Some("routes")),
            Self::Furniture => ("Furniture", Key::F, icons::ICON_CHAIR, Some("stations")),
            Self::Zones => ("Zones", Key::S, icons::ICON_SELECT, Some("zones")),
            Self::Belts => ("Belts", Key::B, icons::ICON_CONVEYOR_BELT, Some("belts")),
            Self::Dig => ("Dig", Key::D, icons::ICON_DESTRUCTION, None),
            Self::Wall => ("Wall", Key::W, icons::ICON_FENCE, None),
            Self::Door => ("Door", Key::O, icons::ICON_DOOR_FRONT, Some("doors")),
            Self::Ruler => ("Ruler", Key::M, icons::ICON_STRAIGHTEN, None),
        };
        let purpose = match self {
            Self::Select => "Click to select, and again for what lies beneath. Drag to pan.",
            Self::Rooms => "Click a room on offer to unlock it. Drag from room to room for a route.",
            Self::Furniture => "Click to place a station.",
            Self::Zones => "Drag over floor to store items there.",
            Self::Belts => "Drag from where the belt starts to where it ends.",
            Self::Dig => "Click or drag over walls to dig them out.",
            Self::Wall => "Drag a line for a wall, or a box for a room.",
            Self::Door => "Click a wall or floor to make a door, or a door to set who may pass.",
            Self::Ruler => "Drag to time a walk for the selected colonist.",
        };
        About { name, key, icon, purpose, removes }
    }

    /// In these a drag has no meaning of its own.
    pub const fn pans(self) -> bool {
        matches!(self, Self::Select | Self::Furniture | Self::Door)
    }
}

#[derive(Default)]
pub struct Modes {
    pub chosen: Mode,
    /// The last one counts. Each is known by its place on the keyboard, because Shift or a change of
    /// layout can rename a key between its press and its release.
    held: Vec<(Key, Mode)>,
}

/// Whether keys are meant for the map, and not for a field or a dialog.
pub fn has_keyboard(ctx: &Context) -> bool {
    !ctx.text_edit_focused() && ctx.memory(|memory| memory.top_modal_layer().is_none())
}

pub fn pressed(ui: &Ui, key: Key) -> bool {
    has_keyboard(ui.ctx()) && ui.input(|input| !input.modifiers.command && input.key_pressed(key))
}

impl Modes {
    pub fn current(&self) -> Mode {
        self.held.last().map_or(self.chosen, |&(_, mode)| mode)
    }

    /// Returns whether a gesture under way should be given up.
    pub fn listen(&mut self, ctx: &Context) -> bool {
        let (is_ours, mut interrupted) = (has_keyboard(ctx), false);
        ctx.input(|input| {
            for event in &input.events {
                match *event {
                    Event::Key { key, physical_key, pressed: false, .. } => {
                        self.held.retain(|&(place, _)| place != physical_key.unwrap_or(key));
                    }
                    Event::Key { key: Key::Escape, .. } if is_ours => {
                        (*self, interrupted) = (Self::default(), true)
                    }
                    Event::Key { key, physical_key, repeat: false, .. } => {
                        let mode = Mode::ALL.into_iter().find(|mode| mode.about().key == key);
                        self.held.extend(mode.map(|mode| (physical_key.unwrap_or(key), mode)));
                    }
                    Event::WindowFocused(false) => (self.held, interrupted) = (Vec::new(), true),
                    _ => {}
                }
            }
            // With these down a letter is a shortcut, and macOS never reports its release.
            if !is_ours || input.modifiers.command || input.modifiers.ctrl || input.modifiers.alt {
                self.held.clear();
            }
        });
        interrupted
    }
}
