//! Everything that the menus, buttons and keys can ask for, each with its one name, icon and key.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, PointerButton, Ui};
use egui_material_icons::{MaterialIcon, icons};

use super::simulation::Speed;
use super::theme::palette;
use super::widgets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewGame,
    /// Only a page asks for this and the next, so they are in no list.
    LeavePlay,
    Define,
    New,
    Open,
    Reload,
    SaveDraft,
    SaveDraftAs,
    Undo,
    Redo,
    Try,
    Save,
    SaveAs,
    Export,
    ExportRun,
    Quit,
    Play,
    Step,
    StepBack,
    StepToChange,
    GoToBeginning,
    GoToEnd,
    Reset,
    SetSpeed(Speed),
    Back,
    Forward,
    Locate,
    Deselect,
    Filter,
    Help,
}

pub struct Spec {
    pub name: &'static str,
    pub icon: MaterialIcon,
    pub shortcut: KeyboardShortcut,
}

impl Action {
    /// Every action, under the headings of the help. Of two with the same keys, the first takes them
    /// whenever it is enabled.
    pub const GROUPS: [(&str, &[Self]); 5] = {
        use Action::*;
        use Speed::{Fast, Faster, Max, Normal};
        [
            (
                "Time",
                &[
                    Play,
                    Step,
                    StepBack,
                    StepToChange,
                    GoToBeginning,
                    GoToEnd,
                    SetSpeed(Normal),
                    SetSpeed(Fast),
                    SetSpeed(Faster),
                    SetSpeed(Max),
                    Reset,
                ],
            ),
            ("Selection", &[Back, Forward, Locate, Deselect, Filter]),
            ("Editing", &[Undo, Redo, Try]),
            (
                "Files",
                &[NewGame, New, Open, Reload, SaveDraft, SaveDraftAs, Save, SaveAs, Export, ExportRun, Quit],
            ),
            ("Window", &[Help]),
        ]
    };

    pub fn spec(self) -> Spec {
        let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
        let (name, icon, modifiers, key) = match self {
            Self::NewGame => ("New game…", icons::ICON_SPORTS_ESPORTS, command, Key::G),
            Self::LeavePlay => ("Back to the workbench", icons::ICON_CLOSE, plain, Key::F2),
            Self::Define => ("Open the definitions", icons::ICON_EDIT, plain, Key::F3),
            Self::New => ("New scenario", icons::ICON_NOTE_ADD, command, Key::N),
            Self::SaveDraft => ("Save scenario", icons::ICON_SAVE, command, Key::S),
            Self::SaveDraftAs => {
                ("Save scenario as…", icons::ICON_SAVE_AS, command | Modifiers::SHIFT, Key::S)
            }
            Self::Try => ("Run the scenario from its start", icons::ICON_PLAY_ARROW, command, Key::Enter),
            Self::Undo => ("Undo", icons::ICON_UNDO, command, Key::Z),
            Self::Redo => ("Redo", icons::ICON_REDO, command | Modifiers::SHIFT, Key::Z),
            Self::Open => ("Open…", icons::ICON_FOLDER_OPEN, command, Key::O),
            Self::Reload => ("Reload the file", icons::ICON_REFRESH, plain, Key::F5),
            Self::Save => ("Save state", icons::ICON_SAVE, command, Key::S),
            Self::SaveAs => ("Save state as…", icons::ICON_SAVE_AS, command | Modifiers::SHIFT, Key::S),
            Self::Export => ("Save set-up as scenario…", icons::ICON_DESCRIPTION, command, Key::E),
            Self::ExportRun => {
                ("Export run as a test…", icons::ICON_SCIENCE, command | Modifiers::SHIFT, Key::E)
            }
            Self::Quit => ("Quit", icons::ICON_LOGOUT, command, Key::Q),
            Self::Play => ("Run or pause", icons::ICON_PLAY_PAUSE, plain, Key::Space),
            Self::Step => ("Step one tick", icons::ICON_SKIP_NEXT, plain, Key::Period),
            Self::StepBack => ("Step back one tick", icons::ICON_SKIP_PREVIOUS, plain, Key::Comma),
            Self::GoToBeginning => ("Go to when its stall or job began", icons::ICON_HISTORY, plain, Key::G),
            Self::GoToEnd => ("Go to the latest tick", icons::ICON_LAST_PAGE, plain, Key::End),
            Self::StepToChange => {
                ("Step to the selection's next phase", icons::ICON_STEP_OVER, plain, Key::N)
            }
            Self::Reset => ("Reset to the start", icons::ICON_REPLAY, command, Key::R),
            Self::SetSpeed(Speed::Normal) => ("Run at 1×", icons::ICON_PLAY_ARROW, plain, Key::Num1),
            Self::SetSpeed(Speed::Fast) => ("Run at 4×", icons::ICON_FAST_FORWARD, plain, Key::Num2),
            Self::SetSpeed(Speed::Faster) => ("Run at 16×", icons::ICON_SPEED, plain, Key::Num3),
            Self::SetSpeed(Speed::Max) => ("Run flat out", icons::ICON_BOLT, plain, Key::Num4),
            Self::Back => ("Back", icons::ICON_ARROW_BACK, Modifiers::ALT, Key::ArrowLeft),
            Self::Forward => ("Forward", icons::ICON_ARROW_FORWARD, Modifiers::ALT, Key::ArrowRight),
            Self::Locate => ("Show on the map", icons::ICON_MY_LOCATION, plain, Key::C),
            Self::Deselect => ("Select nothing", icons::ICON_CLOSE, plain, Key::Escape),
            Self::Filter => ("Filter the table", icons::ICON_SEARCH, plain, Key::Slash),
            Self::Help => ("Keys and help", icons::ICON_KEYBOARD, plain, Key::Questionmark),
        };
        Spec { name, icon, shortcut: KeyboardShortcut::new(modifiers, key) }
    }

    pub fn keys(self, ctx: &Context) -> String {
        let shortcut = self.spec().shortcut;
        let key = match shortcut.logical_key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::Escape => "Esc",
            Key::Comma => "Comma",
            Key::Period => "Full stop",
            key => key.symbol_or_name(),
        };
        match ctx.format_modifiers(shortcut.modifiers) {
            modifiers if modifiers.is_empty() => key.into(),
            modifiers => format!("{modifiers}+{key}"),
        }
    }

    pub fn explain(self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(self.spec().name).extend());
            widgets::keycap(ui, &self.keys(ui));
        });
    }
}

/// One frame's actions: which can be taken, and which were asked for.
#[derive(Default)]
pub struct Actions {
    pub disabled: Vec<Action>,
    pub asked: Vec<Action>,
}

impl Actions {
    pub fn is_enabled(&self, action: Action) -> bool {
        !self.disabled.contains(&action)
    }

    pub fn extend(&mut self, asked: Option<Action>) {
        self.asked.extend(asked);
    }

    /// While `is_busy`, plain keys are left to the field or menu that has them.
    pub fn read_keys(&mut self, ctx: &Context, is_busy: bool) {
        let mut all: Vec<_> = Action::GROUPS.iter().flat_map(|(_, actions)| *actions).copied().collect();
        // A shortcut without Shift also matches a press with it.
        all.sort_by_key(|action| !action.spec().shortcut.modifiers.shift);
        for action in all {
            let shortcut = action.spec().shortcut;
            let button = match action {
                Action::Back => Some(PointerButton::Extra1),
                Action::Forward => Some(PointerButton::Extra2),
                _ => None,
            };
            let is_asked = ctx.input_mut(|input| match action {
                Action::SaveDraft | Action::SaveDraftAs if !self.is_enabled(action) => false,
                Action::Undo | Action::Redo if !self.is_enabled(Action::SaveDraft) => false,
                _ if is_busy && !shortcut.modifiers.command => false,
                Action::Play if input.events.iter().any(is_space_held) => false,
                // The map reads it too, to put down its tool.
                Action::Deselect => input.key_pressed(shortcut.logical_key),
                _ => {
                    input.consume_shortcut(&shortcut)
                        || button.is_some_and(|button| input.pointer.button_pressed(button))
                }
            });
            self.extend((is_asked && self.is_enabled(action)).then_some(action));
        }
    }

    pub fn icon_button(&self, ui: &mut Ui, action: Action) -> Option<Action> {
        let Spec { name, icon, .. } = action.spec();
        let response = widgets::icon_button(ui, icon, name, self.is_enabled(action));
        let response =
            response.on_hover_ui(|ui| action.explain(ui)).on_disabled_hover_ui(|ui| action.explain(ui));
        response.clicked().then_some(action)
    }

    pub fn menu_items(&mut self, ui: &mut Ui, actions: &[Action]) {
        for &action in actions {
            let Spec { name, icon, .. } = action.spec();
            let text =
                widgets::icon_text(icon.codepoint, palette(ui).weak, &format!(" {name}"), palette(ui).text);
            let has_keys = match action {
                Action::Save | Action::SaveAs => !self.is_enabled(Action::SaveDraft),
                Action::SaveDraft | Action::SaveDraftAs => self.is_enabled(action),
                _ => true,
            };
            let button =
                Button::new(text).shortcut_text(if has_keys { action.keys(ui) } else { String::new() });
            let response = ui.add_enabled(self.is_enabled(action), button).accessible_name(name);
            self.extend(response.clicked().then_some(action));
        }
    }
}

fn is_space_held(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { key: Key::Space, repeat: true, .. })
}
