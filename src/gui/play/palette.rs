//! What can be built, with its cost, and why not for what can't.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Label, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind};
use egui::{Rect, TextFormat, Ui, WidgetInfo, pos2, vec2};
use egui_material_icons::icons;

use super::survey::Survey;
use super::{goal, parts};
use crate::defs::{Amount, Locked, StationKind};
use crate::gui::looks::{self, Look};
use crate::gui::map::Tool;
use crate::gui::theme::{palette, rgb};
use crate::gui::view::View;

pub const HEIGHT: f32 = 68.0;
const WIDTH: f32 = 92.0;
/// Of what can't be built yet, which lies in two rows.
const SMALL: f32 = 32.0;
const MOST_RECIPES: usize = 4;

/// One entry of the palette.
struct Entry<'w> {
    tool: Tool,
    look: Look,
    cost: &'w [Amount],
    /// Why it can't be built anywhere yet.
    bar: Option<String>,
    is_taught: bool,
}

impl<'w> Entry<'w> {
    fn of(view: &View<'w>, survey: &Survey, tool: Tool) -> Self {
        let (world, defs) = (view.world, view.world.defs());
        let look = |label: &str, icon: &str, color| Look {
            label: label.into(),
            icon: icon.chars().next().unwrap_or('?'),
            color: rgb(color),
        };
        let (look, cost, bar) = match tool {
            Tool::Zone => (look("Storage", icons::ICON_SELECT.codepoint, 0x5cb8f0), &[][..], None),
            Tool::Belt => {
                (look("Belt", icons::ICON_CONVEYOR_BELT.codepoint, 0xd9a441), &defs.belt_cost[..], None)
            }
            Tool::Build(id) => {
                let (kind, perk) = (&defs.stations[id], world.lock_on(Locked::Station(id)));
                let perk = perk.map(|it| format!("Comes with the perk {}.", looks::label(&defs.perks[it])));
                let room = rooms_for(view, tool)
                    .filter(|_| !has_room(survey, kind))
                    .map(|it| format!("Open a room for it first: {it}."));
                (looks::of(kind), &kind.price.items[..], perk.or(room))
            }
        };
        Self { tool, look, cost, bar, is_taught: false }
    }

    fn show(&self, ui: &mut Ui, view: &View, survey: &Survey, chosen: &mut Option<Tool>) {
        let (palette, is_open) = (palette(ui), self.bar.is_none());
        let size = if is_open { vec2(WIDTH, HEIGHT) } else { vec2(SMALL, SMALL) };
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let is_chosen = *chosen == Some(self.tool);
        let name = [format!("Build {}", self.look.label)].into_iter().chain(self.bar.clone());
        let name = name.collect::<Vec<_>>().join(". ");
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
        let fill = match (is_chosen, response.hovered() || response.has_focus()) {
            (true, _) => ui.visuals().selection.bg_fill,
            (false, true) => palette.control,
            (false, false) => palette.raised,
        };
        let edge = if is_chosen {
            (2.0, palette.accent)
        } else if self.is_taught {
            (2.0, palette.amber)
        } else {
            (1.0, palette.line)
        };
        ui.painter().rect(rect, 7, fill, Stroke::new(edge.0, edge.1), StrokeKind::Inside);
        if is_open {
            self.paint(ui, view, survey, rect);
        } else {
            let (font, grey) = (FontId::proportional(18.0), palette.weak.gamma_multiply(0.7));
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.look.icon, font, grey);
            let (corner, lock) = (rect.right_bottom() - vec2(2.0, 1.0), icons::ICON_LOCK.codepoint);
            ui.painter().text(corner, Align2::RIGHT_BOTTOM, lock, FontId::proportional(10.0), palette.weak);
        }
        let response = if is_chosen {
            response
        } else {
            response.on_hover_ui(|ui| describe(ui, view, survey, self.tool))
        };
        if response.clicked() && is_open {
            *chosen = (!is_chosen).then_some(self.tool);
        }
    }

    fn paint(&self, ui: &Ui, view: &View, survey: &Survey, rect: Rect) {
        let (palette, defs, painter) = (palette(ui), view.world.defs(), ui.painter());
        let format = |size, color: Color32| TextFormat {
            valign: egui::Align::Center,
            ..TextFormat::simple(FontId::proportional(size), color)
        };
        let (centre, font) = (pos2(rect.center().x, rect.top() + 19.0), FontId::proportional(25.0));
        painter.text(centre, Align2::CENTER_CENTER, self.look.icon, font, palette.legible(self.look.color));
        let mut cost = LayoutJob::default();
        for (place, amount) in self.cost.iter().enumerate() {
            let (look, count) = (looks::of(&defs.items[amount.item]), amount.count.ceil());
            let ink = if survey.stock_of(defs, amount.item) < count { palette.red } else { palette.text };
            cost.append(
                &look.icon.to_string(),
                if place > 0 { 3.0 } else { 0.0 },
                format(12.0, palette.legible(look.color)),
            );
            cost.append(&count.to_string(), 1.0, format(11.0, ink));
        }
        if self.cost.is_empty() {
            cost.append("Free", 0.0, format(11.0, palette.weak));
        }
        let label = LayoutJob::single_section(self.look.label.clone(), format(11.0, palette.strong));
        for (mut line, y) in [(label, 41.0), (cost, 57.0)] {
            line.wrap = TextWrapping::truncate_at_width(WIDTH - 4.0);
            let galley = painter.layout_job(line);
            painter.galley(pos2(centre.x, rect.top() + y) - galley.size() / 2.0, galley, palette.text);
        }
    }
}

pub fn show(ui: &mut Ui, view: &View, survey: &Survey, chosen: &mut Option<Tool>) {
    chosen.take_if(|tool| matches!(tool, Tool::Build(kind) if !survey.buildable.contains(kind)));
    let tools = survey.buildable.iter().map(|&kind| Tool::Build(kind)).chain([Tool::Zone, Tool::Belt]);
    let gauges = view.world.next_step().map(|step| step.gauges(view.world)).unwrap_or_default();
    let named =
        gauges.iter().filter(|gauge| !gauge.holds).flat_map(|gauge| goal::subjects(&gauge.sides[0].0));
    let taught: Vec<_> =
        named.filter_map(|name| view.world.defs().stations.find(name)).map(Tool::Build).collect();
    let (open, barred): (Vec<_>, Vec<_>) = tools.partition(|&tool| match tool {
        Tool::Build(id) => {
            view.world.lock_on(Locked::Station(id)).is_none()
                && has_room(survey, &view.world.defs().stations[id])
        }
        Tool::Zone | Tool::Belt => true,
    });
    let mut show = |ui: &mut Ui, &tool: &Tool| {
        Entry { is_taught: taught.contains(&tool), ..Entry::of(view, survey, tool) }
            .show(ui, view, survey, chosen)
    };
    let width = open.len() as f32 * (WIDTH + 4.0) + barred.len().div_ceil(2) as f32 * (SMALL + 4.0) + 8.0;
    let indent = (ui.available_width() - width).max(0.0) / 2.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.add_space(indent);
            side_by_side(ui, &open, WIDTH, &mut show);
            ui.add_space(8.0);
            side_by_side(ui, &Vec::from_iter(barred.chunks(2)), SMALL, |ui, pair| {
                ui.vertical(|ui| pair.iter().for_each(|tool| show(ui, tool)));
            });
        });
    });
}

/// Makes only those that are in view.
fn side_by_side<T>(ui: &mut Ui, all: &[T], width: f32, mut show: impl FnMut(&mut Ui, &T)) {
    let (pitch, left, clip) = (width + ui.spacing().item_spacing.x, ui.cursor().left(), ui.clip_rect());
    let [first, end] =
        [clip.left(), clip.right() + pitch].map(|x| (((x - left) / pitch) as usize).min(all.len()));
    ui.add_space(pitch * first as f32);
    ui.skip_ahead_auto_ids(first);
    all[first..end].iter().for_each(|it| show(ui, it));
    ui.add_space(pitch * (all.len() - end) as f32);
}

fn has_room(survey: &Survey, kind: &StationKind) -> bool {
    kind.rooms.as_ref().is_none_or(|rooms| rooms.iter().any(|it| survey.open_kinds.contains(it)))
}

/// What it is for, what it costs, and what stands in its way.
pub fn describe(ui: &mut Ui, view: &View, survey: &Survey, tool: Tool) {
    let (entry, defs, palette) = (Entry::of(view, survey, tool), view.world.defs(), palette(ui));
    let say =
        |ui: &mut Ui, text: &str, color| _ = ui.add(Label::new(RichText::new(text).color(color)).wrap());
    parts::strong(ui, &entry.look.label, 14.0);
    match tool {
        Tool::Zone => say(ui, "Drag over floor, and colonists keep spare things there.", palette.text),
        Tool::Belt => say(
            ui,
            "Drag from one station to another, and it does the carrying. Its price is for each tile.",
            palette.text,
        ),
        Tool::Build(id) => {
            let (kind, mut recipes) = (&defs.stations[id], defs.stations[id].recipes.clone());
            recipes.retain(|&it| view.world.lock_on(Locked::Recipe(it)).is_none());
            recipes.dedup();
            for &recipe in recipes.iter().take(MOST_RECIPES) {
                say(ui, &parts::formula(view, &defs.recipes[recipe]), palette.text);
            }
            if !kind.upkeep.is_empty() {
                say(
                    ui,
                    &format!("Each time it also takes {}.", defs.describe_cost(&kind.upkeep)),
                    palette.text,
                );
            }
            let worker = if kind.stand.is_some() { "Takes a colonist." } else { "Runs by itself." };
            let rooms = rooms_for(view, tool).map(|rooms| format!(" Goes in: {rooms}.")).unwrap_or_default();
            say(ui, &format!("{worker}{rooms}"), palette.weak);
        }
    }
    parts::price(ui, view, survey, entry.cost);
    let is_short = entry.cost.iter().any(|it| survey.stock_of(defs, it.item) < it.count.ceil());
    match (&entry.bar, tool) {
        (Some(bar), _) => say(ui, bar, palette.amber),
        (None, Tool::Build(_)) if is_short => {
            say(ui, "Its site will wait for what is missing.", palette.amber)
        }
        (None, _) => {}
    }
}

/// The kinds of room that it must be built in, if it can't go in any.
fn rooms_for(view: &View, tool: Tool) -> Option<String> {
    let (defs, Tool::Build(id)) = (view.world.defs(), tool) else { return None };
    let rooms = defs.stations[id].rooms.as_ref()?.iter().map(|&kind| looks::label(&defs.room_kinds[kind]));
    Some(rooms.collect::<Vec<_>>().join(" or "))
}
