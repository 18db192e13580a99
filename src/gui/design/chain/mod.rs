//! The page that shows the chain graph. It is measured and laid out on another thread.

mod camera;
mod canvas;
mod paint;

use std::sync::Arc;

use egui::{Frame, Margin, Panel, Ui};
use egui_material_icons::icons;

use self::canvas::Canvas;
use super::choose;
use super::rates::Form;
use crate::analysis::chain::{Drawing, Layout, Node, Outline, Reading, Traffic};
use crate::analysis::rates::{Per, Request};
use crate::defs::{Defs, ItemKindId};
use crate::gui::looks::{self, Look};
use crate::gui::measure::figures;
use crate::gui::view::View;
use crate::gui::why::Background;
use crate::gui::widgets;
use crate::history::{Branch, Progress};
use crate::world::World;

/// The width that the controls need to go side by side.
const ONE_ROW: f32 = 760.0;

#[derive(Default)]
pub struct Chain {
    source: Source,
    /// By name, which outlasts a change to the file.
    item: Option<String>,
    picture: Background<Question, Result<Picture, String>>,
    canvas: Canvas,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    LastDay,
    WholeRun,
    Capacity,
    Plan,
}

#[derive(Clone, PartialEq)]
struct Question {
    edition: u32,
    source: Source,
    item: Option<ItemKindId>,
    per: Per,
    request: Request,
}

struct Picture {
    drawing: Drawing,
    /// Of each card.
    looks: Vec<Look>,
    /// What stays in sight when not all of it fits.
    subject: Option<Node>,
}

impl Chain {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, form: &mut Form) {
        self.ask(ui, view, form);
        let (defs, answer) = (view.world.defs(), self.answer(form.edition()));
        let picture = answer.as_deref().and_then(|it| it.as_ref().ok());
        let bar = Panel::top("chain controls")
            .resizable(false)
            .frame(Frame::new().inner_margin(Margin::symmetric(12, 7)));
        bar.show(ui, |ui| {
            let exports = |ui: &mut Ui| {
                for (format, ending, write) in [
                    ("DOT", "chain.dot", Drawing::dot as fn(&Drawing, &Defs) -> String),
                    ("SVG", "chain.svg", Drawing::svg),
                ] {
                    if let (true, Some(picture)) =
                        (figures::export_button(ui, format, picture.is_some()), picture)
                    {
                        view.export(ending, write(&picture.drawing, defs));
                    }
                }
            };
            let is_narrow = ui.available_width() < ONE_ROW;
            if is_narrow {
                ui.horizontal(|ui| self.choose_rates(ui, &mut form.per));
            }
            let choices = |ui: &mut Ui| {
                if !is_narrow {
                    self.choose_rates(ui, &mut form.per);
                }
                self.choose_part(ui, defs, picture.and_then(|it| it.drawing.layout.outline.item));
            };
            figures::toolbar(ui, choices, exports);
        });
        match answer.as_deref() {
            Some(Ok(picture)) => {
                let opened = self.canvas.show(ui, view, picture);
                self.item = opened.map(|item| defs.items[item].name.clone()).or(self.item.take());
            }
            Some(Err(reason)) => widgets::empty_state(ui, icons::ICON_ACCOUNT_TREE, reason),
            None => _ = ui.centered_and_justified(Ui::spinner),
        }
    }

    fn answer(&self, edition: u32) -> Option<Arc<Result<Picture, String>>> {
        self.picture.latest().filter(|(asked, _)| asked.edition == edition).map(|(_, answer)| answer)
    }

    fn ask(&mut self, ui: &Ui, view: &View, form: &Form) {
        let (defs, edition) = (view.world.defs(), form.edition());
        let last = self.answer(edition);
        let item = self.item.as_ref().and_then(|name| defs.items.find(name));
        let request = if self.source == Source::Plan { form.request() } else { Request::default() };
        let question = Question { edition, source: self.source, item, per: form.per, request };
        // Time doesn't change a plan.
        if self.source != Source::Plan || self.picture.get(&question).is_none() {
            let layout =
                last.as_deref().and_then(|it| it.as_ref().ok()).map(|it| Arc::clone(&it.drawing.layout));
            self.picture
                .follow(ui, view, question.clone(), |world, branch| question.answer(&world, &branch, layout));
        }
    }

    pub fn wait(&mut self) {
        self.picture.wait();
    }

    fn choose_rates(&mut self, ui: &mut Ui, per: &mut Per) {
        let sources = [
            (Source::LastDay, "Last day"),
            (Source::WholeRun, "Whole run"),
            (Source::Capacity, "Capacity"),
            (Source::Plan, "Plan"),
        ];
        ui.scope(|ui| widgets::segments(ui, &mut self.source, sources)).response.on_hover_text(
            "What really flowed, the most that the placed stations can make, or the plan on the Rates page",
        );
        ui.scope(|ui| widgets::segments(ui, per, Per::ALL.map(|per| (per, per.suffix()))))
            .response
            .on_hover_text("The unit of the rates, here and on the Rates page");
    }

    /// With too many recipes, what feeds an item is `shown` even if none is chosen.
    fn choose_part(&mut self, ui: &mut Ui, defs: &Arc<Defs>, shown: Option<ItemKindId>) {
        let item = self.item.as_ref().and_then(|name| defs.items.find(name));
        let choice = item
            .or(shown)
            .map_or("Everything".into(), |item| format!("What feeds {}", looks::label(&defs.items[item])));
        let button = egui::Button::new(choice).right_text(icons::ICON_EXPAND_MORE.codepoint).truncate();
        let button =
            ui.add(button).accessible_name("Part shown").on_hover_text("Show the part that feeds one item");
        if let Some(item) = choose::item(&button, defs) {
            self.item = Some(defs.items[item].name.clone());
        }
        if item.is_some() && widgets::icon_action(ui, icons::ICON_CLOSE, "Show everything", true) {
            self.item = None;
        }
    }
}

impl Question {
    /// The `last` layout is kept if it still fits. An error is a sentence to show in the graph's place.
    fn answer(self, world: &World, branch: &Branch, last: Option<Arc<Layout>>) -> Result<Picture, String> {
        let defs = world.defs();
        if defs.recipes.is_empty() {
            return Err("This scenario has no recipes.".into());
        }
        let traffic = self.traffic(world, branch)?;
        let wanted = self.request.wants.first().map(|&(item, _)| item);
        let outline = Outline::of(defs, self.item, &traffic).or_else(|| Outline::of(defs, wanted, &traffic));
        let outline = outline.ok_or(
            "There are too many recipes to show at once. Choose an item above, to see what feeds it.",
        )?;
        let layout =
            last.filter(|it| it.outline == outline).unwrap_or_else(|| Arc::new(Layout::new(defs, outline)));
        let looks = layout.cards.iter().map(|card| match card.node {
            Node::Item(item) => looks::of(&defs.items[item]),
            Node::Recipe(recipe) => looks::of(&defs.recipes[recipe]),
            Node::Need(need) => looks::of(&defs.needs[need]),
        });
        let subject = layout.outline.item.or(wanted).map(Node::Item).or(traffic.bottleneck.map(Node::Recipe));
        Ok(Picture { looks: looks.collect(), subject, drawing: Drawing::new(defs, layout, traffic) })
    }

    fn traffic(&self, world: &World, branch: &Branch) -> Result<Traffic, String> {
        let (defs, now) = (world.defs(), world.now());
        let from = match self.source {
            Source::LastDay => now.saturating_sub(defs.clock.ticks_per_day).max(branch.start()),
            Source::WholeRun => branch.start(),
            Source::Plan if !self.request.has_target() => {
                return Err("Want an item on the Rates page, and its plan shows here.".into());
            }
            Source::Capacity | Source::Plan => now,
        };
        if from < now {
            let start = branch.world_at(from, &Progress::default()).map_err(|it| it.to_string())?;
            return Ok(Traffic::measured(&Reading::of(&start), world, self.per));
        }
        let solved = Traffic::solved(defs, Some(world), &self.request, self.per);
        solved.map_err(|it| widgets::sentence(&it.text(defs)) + ".")
    }
}
