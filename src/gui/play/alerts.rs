//! The few alerts that show. While time runs, one is slow to come and slow to go, so that none flickers.

use egui::{CursorIcon, Label, RichText, Sides, Ui};
use egui_material_icons::icons;

use super::parts;
use super::survey::Survey;
use super::troubles::{Alert, Gravity, Topic};
use crate::gui::theme::palette;
use crate::gui::view::View;
use crate::gui::widgets::{counted, icon_button};

const MOST_SHOWN: usize = 3;
/// In seconds, as is the next.
const SLOW_TO_COME: f64 = 2.0;
const SLOW_TO_GO: f64 = 3.0;

#[derive(Default)]
pub struct Alerts(Vec<Notice>);

struct Notice {
    alert: Alert,
    shows_from: f64,
    last_seen: f64,
    is_dismissed: bool,
}

impl Alerts {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, survey: &Survey) {
        let now = ui.input(|input| input.time);
        self.follow(&survey.alerts, now, view.running);
        let mut due = self.0.iter_mut().filter(|notice| notice.shows_from <= now && !notice.is_dismissed);
        due.by_ref().take(MOST_SHOWN).for_each(|notice| notice.show(ui, view));
        let more = due.count() as u64;
        if more > 0 {
            parts::card(ui, None, |ui| _ = ui.weak(counted(more, "more alert")));
        }
    }

    fn follow(&mut self, alerts: &[Alert], now: f64, is_running: bool) {
        for alert in alerts {
            let is_urgent = !is_running || !matches!(alert.topic, Topic::Need(_) | Topic::Stall(_));
            let shows_from = if is_urgent { now } else { now + SLOW_TO_COME };
            match self.0.iter_mut().find(|notice| notice.alert.topic == alert.topic) {
                Some(notice) => {
                    notice.is_dismissed &= alert.gravity >= notice.alert.gravity;
                    (notice.alert, notice.last_seen) = (alert.clone(), now);
                    notice.shows_from = notice.shows_from.min(shows_from);
                }
                None => self.0.push(Notice {
                    alert: alert.clone(),
                    shows_from,
                    last_seen: now,
                    is_dismissed: false,
                }),
            }
        }
        let lingers =
            |it: &Notice| is_running && it.shows_from <= it.last_seen && now < it.last_seen + SLOW_TO_GO;
        self.0.retain(|notice| notice.last_seen == now || lingers(notice));
        self.0.sort_by_key(|notice| notice.alert.gravity);
    }
}

impl Notice {
    fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let (palette, headline) = (palette(ui), view.words(&self.alert.headline));
        let (icon, color) = match self.alert.gravity {
            Gravity::Deadly => (icons::ICON_SKULL, palette.red),
            Gravity::News => (icons::ICON_CELEBRATION, palette.green),
            Gravity::Stuck => (icons::ICON_WARNING, palette.amber),
        };
        let response =
            parts::clickable_card(ui, self.alert.topic, &format!("Alert: {headline}"), Some(color), |ui| {
                let title = |ui: &mut Ui| {
                    ui.label(RichText::new(icon.codepoint).size(16.0).color(color));
                    parts::strong(ui, &headline, 12.5);
                };
                let close = |ui: &mut Ui| icon_button(ui, icons::ICON_CLOSE, "Dismiss the alert", true);
                let (_, close) = Sides::new().shrink_left().wrap().show(ui, title, close);
                self.is_dismissed |= close.on_hover_text("Hide it until it happens again").clicked();
                ui.add(Label::new(view.words(self.alert.why.trim())).wrap());
            });
        if let Some(place) = self.alert.place.filter(|&place| view.shows(place)) {
            if response.hovered() {
                view.hover(place);
            }
            if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text("Go there").clicked() {
                view.select(Some(place));
                view.focus(place);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Id;
    use crate::defs::NeedId;

    #[test]
    fn a_blip_never_shows_and_a_gap_hides_nothing() {
        let (headline, why) = Default::default();
        let topic = Topic::Need(NeedId::from_index(0));
        let hunger = [Alert { topic, gravity: Gravity::Stuck, headline, why, place: None }];
        let mut alerts = Alerts::default();
        let shown = [1, 0, 1, 1, 1, 0, 1, 0, 0, 0].into_iter().zip(0..).map(|(count, second)| {
            alerts.follow(&hunger[..count], f64::from(second), true);
            alerts.0.iter().filter(|notice| notice.shows_from <= f64::from(second)).count()
        });
        assert_eq!(shown.collect::<Vec<_>>(), [0, 0, 0, 0, 1, 1, 1, 1, 1, 0]);
    }
}
