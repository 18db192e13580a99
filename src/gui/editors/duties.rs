//! What a colonist makes of hauling and of each kind of station: a cell of the grid of priorities.

use egui::{Button, RichText, Ui};

use super::{popover, priority};
use crate::base::ColonistId;
use crate::defs::{Priority, StationKindId};
use crate::gui::looks::{self, Look};
use crate::gui::theme::{bold, palette};
use crate::gui::view::View;
use crate::world::{Command, World};

/// One column of the grid of priorities.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Haul,
    Work(StationKindId),
}

impl Duty {
    /// Of a data set's hundreds of kinds, only those that are placed.
    pub fn all(view: &View) -> impl Iterator<Item = Self> + use<> {
        const MOST_UNPLACED: usize = 40;
        let kinds: Vec<_> = match view.world.defs().stations.len() {
            ..=MOST_UNPLACED => view.world.defs().stations.iter().map(|(kind, _)| kind).collect(),
            _ => view.frame.census.placed_kinds.iter().copied().collect(),
        };
        [Self::Haul].into_iter().chain(kinds.into_iter().map(Self::Work))
    }

    pub fn look(self, world: &World) -> Look {
        match self {
            Self::Haul => Look { label: "Haul".into(), icon: '→', color: egui::Color32::GRAY },
            Self::Work(kind) => looks::of(&world.defs().stations[kind]),
        }
    }

    /// `None` for never. Hauling has no priority of its own, and counts as 0.
    pub fn priority(self, world: &World, colonist: ColonistId) -> Option<Priority> {
        let preferences = &world.state().colonists.get(colonist)?.preferences;
        match self {
            Self::Haul => (!preferences.never_hauls).then_some(0),
            Self::Work(kind) if preferences.never_works_at.contains(&kind) => None,
            Self::Work(kind) => {
                Some(*preferences.priorities.get(&kind).unwrap_or(&world.defs().stations[kind].priority))
            }
        }
    }

    pub fn summary(self, world: &World, colonist: ColonistId) -> String {
        match (self, self.priority(world, colonist)) {
            (_, None) => "never".into(),
            (Self::Haul, Some(_)) => "yes".into(),
            (Self::Work(_), Some(priority)) => priority.to_string(),
        }
    }
}

/// What one colonist makes of one duty. Its own choices stand out from the defaults.
pub fn duty(ui: &mut Ui, view: &mut View, colonist: ColonistId, duty: Duty) {
    let world = view.world;
    let Some(before) = world.state().colonists.get(colonist).map(|row| &row.preferences) else { return };
    let palette = palette(ui);
    let own_color = match duty {
        _ if duty.priority(world, colonist).is_none() => Some(palette.red),
        Duty::Work(kind) if before.priorities.contains_key(&kind) => Some(palette.accent),
        _ => None,
    };
    let text = RichText::new(duty.summary(world, colonist));
    let button = match own_color {
        Some(color) => Button::new(text.font(bold(11.5)).color(color)).fill(palette.wash(color)),
        None => Button::new(text.weak()).fill(palette.control.gamma_multiply(0.5)),
    };
    let name = format!("{} for {colonist}", duty.look(world).label);
    let response = ui
        .scope(|ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            ui.add_sized(
                [ui.available_width().min(72.0), 19.0],
                button.small().wrap_mode(egui::TextWrapMode::Extend),
            )
        })
        .inner
        .accessible_name(&name);

    let mut preferences = before.clone();
    match duty {
        Duty::Haul => {
            preferences.never_hauls ^=
                response.on_hover_text("Whether it carries items. Click to change.").clicked()
        }
        Duty::Work(kind) => {
            popover(&response, |ui| {
                ui.label(RichText::new(name).font(bold(12.5)));
                let usual = world.defs().stations[kind].priority;
                let own = before.priorities.get(&kind).copied();
                if let Some(priority) = priority(ui, own.unwrap_or(usual), own.is_some()) {
                    preferences.priorities.remove(&kind);
                    preferences.priorities.extend(priority.map(|priority| (kind, priority)));
                }
                let has_worker = world.defs().stations[kind].stand.is_some();
                let mut never = before.never_works_at.contains(&kind);
                if (has_worker || never) && ui.checkbox(&mut never, "Never works here").changed() {
                    preferences.never_works_at = &before.never_works_at ^ &[kind].into();
                }
            });
        }
    }
    if preferences != *before {
        view.send(Command::Prefer { colonist: colonist.to_string(), preferences });
    }
}
