//! The right of the top bar: run, pause and step, the speeds, and the clock with its day bar.

use egui::{Align, Align2, Button, FontId, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use egui_material_icons::icons;

use super::actions::{Action, Actions};
use super::simulation::{Mode, Simulation, Speed};
use super::theme::{bold, palette};
use super::view::View;
use super::widgets::{self, grouped};
use super::{Workspace, facts, looks};

pub fn show(
    ui: &mut Ui,
    area: Rect,
    view: &View,
    simulation: &Simulation,
    speed: Speed,
    workspace: Workspace,
    actions: &mut Actions,
) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::left_to_right(Align::Center)));
    ui.set_clip_rect(area.expand(4.0));
    ui.scope(|ui| {
        // Room for any rate, so that the clock holds still as that changes.
        ui.set_min_width(if view.is_player { 0.0 } else { 427.0 });
        controls(ui, view, simulation, speed, actions);
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| match workspace {
        Workspace::Map => _ = ui.weak("The editor shows tick 0"),
        _ => clock(ui, view),
    });
}

fn controls(ui: &mut Ui, view: &View, simulation: &Simulation, speed: Speed, actions: &mut Actions) {
    let palette = palette(ui);
    ui.spacing_mut().item_spacing.x = 2.0;
    let stepping = |ui: &mut Ui, actions: &mut Actions, buttons: [Action; 2]| {
        for action in buttons.into_iter().filter(|_| !view.is_player) {
            actions.extend(actions.icon_button(ui, action));
        }
    };
    stepping(ui, actions, [Action::Reset, Action::StepBack]);
    let (icon, name) = match simulation.mode() {
        Mode::Paused => (icons::ICON_PLAY_ARROW, "Play"),
        _ => (icons::ICON_PAUSE, "Pause"),
    };
    ui.spacing_mut().button_padding = vec2(8.0, 1.0);
    let button =
        Button::new(RichText::new(icon.codepoint).size(18.0).color(palette.raised)).fill(palette.accent);
    let play = ui
        .add(button.min_size(vec2(34.0, 24.0)))
        .accessible_name(name)
        .on_hover_ui(|ui| Action::Play.explain(ui));
    actions.extend(play.clicked().then_some(Action::Play));
    stepping(ui, actions, [Action::Step, Action::StepToChange]);

    ui.add_space(10.0);
    for choice in Speed::ALL {
        let action = Action::SetSpeed(choice);
        let response =
            ui.add(Button::selectable(choice == speed, choice.label())).on_hover_ui(|ui| action.explain(ui));
        actions.extend(response.clicked().then_some(action));
    }
    ui.add_space(8.0);
    if !view.is_player {
        rate(ui, simulation);
    }
}

/// The pace achieved, in amber if the world can't keep up with the one asked for.
fn rate(ui: &mut Ui, simulation: &Simulation) {
    let per_second = simulation.frame().world.defs().clock.ticks_per_second;
    match (simulation.mode(), simulation.rate()) {
        (Mode::Paused, _) => _ = ui.weak("Paused"),
        (Mode::Seeking(_), _) => _ = ui.weak("Seeking…"),
        (Mode::Running(speed), Some(rate)) => {
            let lags = speed != Speed::Max && rate * speed.tick_length(per_second).as_secs_f32() < 0.9;
            let color = if lags { palette(ui).amber } else { palette(ui).weak };
            ui.colored_label(color, format!("{} ticks/s", grouped(rate.round() as u64))).on_hover_text(
                format!("The pace achieved: {:.1} times the scenario's own", rate / per_second as f32),
            );
        }
        (Mode::Running(_), None) => {}
    }
}

/// Lays itself out from the right. Short of room, the day bar shrinks, and then the tick is left out.
fn clock(ui: &mut Ui, view: &View) {
    let (now, palette) = (view.world.now(), palette(ui));
    let time = ui.painter().layout_no_wrap(facts::time(view, now), bold(12.5), palette.strong);
    let tick = ui.painter().layout_no_wrap(
        format!("Tick {}", grouped(now)),
        FontId::proportional(12.5),
        palette.weak,
    );
    let spare = ui.available_width() - time.size().x - tick.size().x - 30.0;
    day_bar(ui, view, spare.clamp(64.0, 240.0));
    ui.label(time);
    if !view.is_player && ui.available_width() > tick.size().x + 8.0 {
        ui.label(tick);
    }
}

fn day_bar(ui: &mut Ui, view: &View, width: f32) {
    let (palette, defs) = (palette(ui), view.world.defs());
    let (rect, response) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
    let track = Rect::from_x_y_ranges(rect.x_range().shrink(6.0), rect.bottom() - 9.0..=rect.bottom() - 2.0);
    let x_of = |hour: f32| track.left() + track.width() * hour / 24.0;
    let painter = ui.painter();
    painter.rect_filled(track, 4, palette.accent.gamma_multiply(0.28));
    painter.rect_filled(
        Rect::from_x_y_ranges(x_of(6.0)..=x_of(20.0), track.y_range()),
        0,
        palette.amber.lerp_to_gamma(palette.panel, 0.45),
    );

    let mut marked = Vec::new();
    for need in defs.needs.values() {
        let look = looks::of(need);
        for &hour in &need.hours {
            let x = x_of(hour.numerator() as f32 / hour.denominator() as f32);
            let beside = 11.0 * marked.iter().filter(|&&other| other == hour).count() as f32;
            marked.push(hour);
            painter.vline(x, track.y_range(), Stroke::new(1.5, palette.panel));
            painter.text(
                pos2(x + beside, track.top() - 1.0),
                Align2::CENTER_BOTTOM,
                look.icon,
                FontId::proportional(13.0),
                palette.legible(look.color),
            );
        }
    }
    let ticks = defs.clock.tick_of_day(view.world.now()) as f32 + view.fraction;
    let hand = pos2(x_of(24.0 * ticks / defs.clock.ticks_per_day as f32), track.center().y);
    painter.circle(hand, 5.0, palette.strong, Stroke::new(1.5, palette.panel));

    response.on_hover_ui(|ui| {
        let day = defs.clock.ticks_per_day;
        let length = if view.is_player {
            super::plain::duration(view.world, day)
        } else {
            widgets::counted(day, "tick")
        };
        ui.label(format!("A day is {length}."));
        for need in defs.needs.values().filter(|need| !need.hours.is_empty()) {
            ui.horizontal_wrapped(|ui| {
                widgets::look_label(ui, &looks::of(need));
                ui.weak(format!("arises at {}", crate::defs::Clock::times(&need.hours)));
            });
        }
    });
}
