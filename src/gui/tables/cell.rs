//! The values that tables hold. Each knows how it is drawn, how it sorts, and the text that a filter finds.

use egui::Ui;

use crate::base::{ColonistId, Ratio, Tick, Tile};
use crate::gui::editors::{self, Duty};
use crate::gui::looks::Look;
use crate::gui::selection::Thing;
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{self, grouped};
use crate::world::{Phase, Site, StationState};

#[derive(Clone, Debug)]
pub enum Cell {
    Empty,
    /// Ids in it are links.
    Text(String),
    /// Text that says there is nothing much to say.
    Faint(String),
    Number(i64),
    /// It sorts only among its like.
    Exact(Ratio),
    Id(Thing),
    /// An id and a name.
    Title(Thing),
    Tile(Tile),
    State(StationState),
    Phase(Phase),
    Look(Look),
    /// An icon and the id of what it shows.
    Pictured(Look, Thing),
    /// Icons, each with a short text such as a count.
    Chips(Vec<(Look, String)>),
    /// From 0 to 1.
    Share(f32),
    Duty(ColonistId, Duty),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Number(i64),
    Thing(Thing),
    Tile(Tile),
    Text(String),
}

impl Cell {
    pub fn count(count: impl TryInto<i64>) -> Self {
        Self::Number(count.try_into().unwrap_or(i64::MAX))
    }

    pub fn age(view: &View, since: Tick) -> Self {
        Self::count(view.world.now() - since)
    }

    pub fn room_at(view: &View, tile: Tile) -> Self {
        view.world.nav().room_at(tile).map(|room| Self::Title(room.into())).into()
    }

    /// `None` sorts last in either direction.
    pub fn rank(&self, view: &View) -> Option<Rank> {
        Some(match self {
            Self::Empty => return None,
            Self::Chips(chips) if chips.is_empty() => return None,
            Self::Number(number) => Rank::Number(*number),
            Self::Exact(number) => Rank::Number((*number * 1_000_000.into()).floor() as i64),
            Self::Id(thing) | Self::Title(thing) => Rank::Thing(*thing),
            Self::Tile(tile) => Rank::Tile(*tile),
            Self::State(state) => Rank::Number(*state as i64),
            Self::Phase(phase) => Rank::Number(*phase as i64),
            Self::Share(share) => Rank::Number((share * 1e6) as i64),
            Self::Duty(colonist, duty) => Rank::Number(duty.priority(view.world, *colonist)?.into()),
            _ => Rank::Text(self.text(view).to_lowercase()),
        })
    }

    pub fn text(&self, view: &View) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) | Self::Faint(text) => text.clone(),
            Self::Number(number) => {
                format!("{}{}", if *number < 0 { "−" } else { "" }, grouped(number.unsigned_abs()))
            }
            Self::Exact(number) => number.to_string(),
            Self::Id(thing) => thing.to_string(),
            Self::Title(thing) => view.title(*thing),
            Self::Tile(tile) => tile.to_string(),
            Self::State(state) => state.name().into(),
            Self::Phase(phase) => phase.name().into(),
            Self::Look(look) => look.label.clone(),
            Self::Pictured(look, thing) => format!("{} {thing}", look.label),
            Self::Chips(chips) => {
                let words: Vec<_> = chips.iter().map(|(look, text)| chip_text(look, text)).collect();
                words.join(", ")
            }
            Self::Share(share) => format!("{:.0}%", share * 100.0),
            Self::Duty(colonist, duty) => duty.summary(view.world, *colonist),
        }
    }

    pub fn show(&self, ui: &mut Ui, view: &mut View) {
        let palette = palette(ui);
        match self {
            Self::Empty => {}
            Self::Text(text) => widgets::prose(ui, view, text, palette.text),
            Self::Faint(_) | Self::Tile(_) => _ = ui.weak(self.text(view)),
            Self::Number(_) | Self::Exact(_) => _ = ui.label(self.text(view)),
            Self::Id(thing) | Self::Title(thing) => _ = widgets::link(ui, view, *thing, &self.text(view)),
            Self::State(state) => _ = widgets::badge(ui, palette.state(*state)),
            Self::Phase(phase) => _ = widgets::badge(ui, palette.phase(*phase)),
            Self::Look(look) => _ = widgets::look_label(ui, look),
            Self::Pictured(look, thing) => {
                widgets::look_label(ui, look);
                widgets::link(ui, view, *thing, &thing.to_string());
            }
            Self::Chips(chips) => {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (look, text) in chips {
                    widgets::icon_label(ui, &look.icon.to_string(), look.color, text, palette.text)
                        .on_hover_text(self.text(view));
                }
            }
            Self::Share(share) => {
                widgets::meter(ui, ui.available_width().min(160.0) - 42.0, [(*share, palette.green)]);
                ui.weak(self.text(view));
            }
            Self::Duty(colonist, duty) => editors::duty(ui, view, *colonist, *duty),
        }
    }
}

fn chip_text(look: &Look, text: &str) -> String {
    if text.is_empty() || text == look.label { look.label.clone() } else { format!("{} {text}", look.label) }
}

impl From<Option<Cell>> for Cell {
    fn from(cell: Option<Cell>) -> Self {
        cell.unwrap_or(Self::Empty)
    }
}

impl From<Site> for Cell {
    fn from(site: Site) -> Self {
        match site {
            Site::Floor(tile) => Self::Tile(tile),
            Site::Station(station) => Self::Title(station.into()),
        }
    }
}
