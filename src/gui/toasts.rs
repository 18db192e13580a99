//! Short messages over the foot of the map: refusals and cancellations as they happen, and files saved.

use egui::{Align2, Area, Context, Id, LayerId, Margin, Order, Rect, RichText, Ui, vec2};
use egui_material_icons::icons;

use super::story::words;
use super::theme::palette;
use super::view::View;
use super::widgets;
use crate::analysis::{Entry, EventKind, Query};
use crate::base::Tick;

const SECONDS_SHOWN: f64 = 6.0;
const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Warning,
    Bad,
    /// Good news of the machinery, which a player is spared.
    Technical,
}

struct Toast {
    tone: Tone,
    text: String,
    /// Set when it is first drawn.
    ends: Option<f64>,
}

#[derive(Default)]
pub struct Toasts {
    toasts: Vec<Toast>,
    /// The chronicle's next serial and the world's tick, when it was last read.
    read_up_to: (u64, Tick),
}

fn layer() -> LayerId {
    LayerId::new(Order::Middle, Id::unique("toasts"))
}

/// Where they were last drawn, if there were any.
pub fn place(ctx: &Context) -> Option<Rect> {
    ctx.memory(|memory| memory.area_rect(layer().id).filter(|_| memory.areas().visible_last_frame(&layer())))
}

impl Toasts {
    pub fn say(&mut self, tone: Tone, text: String) {
        self.toasts.retain(|toast| toast.text != text);
        self.toasts.push(Toast { tone, text, ends: None });
        self.toasts.drain(..self.toasts.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View, over: Rect) {
        self.read_chronicle(view);
        self.toasts.retain(|toast| !view.is_player || toast.tone != Tone::Technical);
        let now = ui.input(|input| input.time);
        self.toasts.retain_mut(|toast| *toast.ends.get_or_insert(now + SECONDS_SHOWN) > now);
        let Some(first_end) = self.toasts.iter().filter_map(|toast| toast.ends).reduce(f64::min) else {
            return;
        };
        ui.request_repaint_after_secs((first_end - now) as f32);

        let area = Area::new(layer().id).order(layer().order).pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(over.right_bottom() - vec2(12.0, 48.0)).show(ui, |ui| {
            ui.set_width(340.0);
            self.toasts.retain_mut(|toast| !toast.show(ui, view));
        });
    }

    /// Only what is newly recorded, so going back and replaying says nothing twice.
    fn read_chronicle(&mut self, view: &View) {
        let (chronicle, now) = (view.chronicle(), view.world.now());
        let (serial, tick) = std::mem::replace(&mut self.read_up_to, (chronicle.next_serial(), now));
        if serial == chronicle.next_serial() {
            return;
        }
        let kinds = [EventKind::Refused]
            .into_iter()
            .chain((!view.is_player).then_some(EventKind::Cancelled))
            .collect();
        let events = chronicle.events(Query { kinds, subject: None }, tick.min(now)..=now);
        let news: Vec<_> = events.take_while(|entry| entry.serial >= serial).take(MOST_SHOWN).collect();
        for Entry { event, .. } in news.iter().rev() {
            let tone = if EventKind::of(event) == EventKind::Refused { Tone::Bad } else { Tone::Warning };
            if let Some(text) = words::tell(view, event) {
                self.say(tone, text);
            }
        }
    }
}

impl Toast {
    /// Returns whether it was dismissed.
    fn show(&mut self, ui: &mut Ui, view: &mut View) -> bool {
        let palette = palette(ui);
        let (icon, color) = match self.tone {
            Tone::Good | Tone::Technical => (icons::ICON_CHECK_CIRCLE, palette.green),
            Tone::Warning => (icons::ICON_WARNING, palette.amber),
            Tone::Bad => (icons::ICON_ERROR, palette.red),
        };
        let frame = egui::Frame::popup(ui.style()).inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_sized(
                    [18.0, 24.0],
                    egui::Label::new(RichText::new(icon.codepoint).size(16.0).color(color)),
                );
                ui.vertical(|ui| {
                    ui.set_width(260.0);
                    ui.add_space(4.0);
                    widgets::paragraph(ui, view, &view.words(&self.text), palette.strong);
                });
                widgets::icon_action(ui, icons::ICON_CLOSE, "Dismiss", true)
            })
            .inner
        });
        if frame.response.contains_pointer() {
            self.ends = None;
        }
        frame.inner
    }
}
