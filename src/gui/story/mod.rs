//! The pages that read the chronicle: state machines, the Gantt chart, the event log and life stories.

mod axis;
pub mod diagram;
mod gantt;
mod lane;
mod life;
mod log;
mod machine;
mod search;
mod states;
pub mod words;

pub use gantt::Gantt;
pub use life::LifeStory;
pub use log::EventLog;
pub use states::States;

use egui::{CursorIcon, Label, RichText, Role, Sense, Ui, WidgetInfo};

use super::facts;
use super::theme::palette;
use super::view::View;
use super::widgets::grouped;
use crate::analysis::EventKind;
use crate::base::Tick;

/// Says so if events of this kind were dropped, and a page that looks back to `tick` would miss them.
fn warn_of_gap(ui: &mut Ui, view: &View, kind: EventKind, tick: Tick) {
    if let Some(until) = view.chronicle().forgotten_until(kind.into()).filter(|&until| until > tick) {
        ui.colored_label(palette(ui).amber, format!("Not kept up to tick {}", grouped(until)))
            .on_hover_text("The oldest events were dropped to save memory.");
    }
}

/// A tick that takes the world there when it is clicked. Returns whether it was.
fn tick_link(ui: &mut Ui, view: &mut View, tick: Tick) -> bool {
    let text = RichText::new(grouped(tick)).color(palette(ui).accent);
    let response = ui.add(Label::new(text).sense(Sense::click())).on_hover_cursor(CursorIcon::PointingHand);
    let name = format!("Go to tick {}", grouped(tick));
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &name));
    let is_clicked = response.on_hover_text(format!("{name}: {}", facts::time(view, tick))).clicked();
    if is_clicked {
        view.seek(tick);
    }
    is_clicked
}
