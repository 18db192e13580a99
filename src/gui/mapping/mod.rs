//! The Map workspace: generating the ground, and editing all that stands on it.

mod editor;
mod generate;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};

use self::editor::Editor;
pub use self::editor::key_help;
use self::generate::Generate;
use super::actions::Action;
use super::drafting::Drafting;
use super::theme::palette;
use super::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Half {
    #[default]
    Edit,
    Generate,
}

impl Half {
    const ALL: [(Self, &str); 2] = [
        (Self::Edit, "Draw the map, and put rooms, stations and colonists on it"),
        (Self::Generate, "Choose a generator, and watch it make a map"),
    ];
}

/// What each half keeps while the other is shown.
#[derive(Default)]
pub struct Mapping {
    half: Half,
    pub editor: Editor,
    generate: Generate,
}

impl Mapping {
    /// Fills `ui`, and returns the space that the page has.
    pub fn show(&mut self, ui: &mut Ui, drafting: &mut Drafting) -> Rect {
        let plain = Frame::new().fill(palette(ui).panel);
        let bar = Panel::top("map halves").exact_size(34.0).resizable(false);
        bar.frame(plain.inner_margin(Margin::symmetric(6, 3))).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.horizontal_centered(|ui| {
                for (half, purpose) in Half::ALL {
                    widgets::tab(ui, &mut self.half, half).on_hover_text(purpose);
                }
                ui.add_space(12.0);
                let run = ui.add(egui::Button::new((Action::Try.spec().icon.codepoint, "Try it")));
                let run = run.accessible_name("Try it").on_hover_ui(|ui| Action::Try.explain(ui));
                drafting.asked.extend(run.clicked().then_some(Action::Try));
                drafting.bar(ui);
            });
        });
        let page = CentralPanel::default().frame(plain).show(ui, |ui| match self.half {
            _ if drafting.excuse(ui) => ui.max_rect(),
            Half::Edit => self.editor.show(ui, drafting),
            Half::Generate => {
                if self.generate.show(ui, drafting) {
                    self.half = Half::Edit;
                    self.editor.easel.reset();
                }
                ui.max_rect()
            }
        });
        page.inner
    }

    /// Blocks until the generator has made what it was asked for.
    pub fn wait(&mut self) {
        self.generate.wait();
    }
}
