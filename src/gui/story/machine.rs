//! Draws a state machine: a row of cards, with arrows that go forward above it and back below it.

use egui::{
    Align2, CursorIcon, FontId, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};

use super::diagram;
use crate::gui::theme::{Badge, bold, palette};
use crate::gui::widgets::grouped;

const CARD_HEIGHT: f32 = 56.0;
const WIDEST_CARD: f32 = 140.0;
/// The room between two cards, for an arrow and its count.
const GAP: f32 = 40.0;

pub struct Card {
    pub badge: Badge,
    /// How many are in this state now. `None` for one that nothing stays in.
    pub count: Option<u64>,
    pub caption: String,
    /// Of all the time spent in this machine, from 0 to 1.
    pub share: f32,
    pub explanation: String,
}

/// Its ends are places among the cards.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub traffic: u64,
    pub trigger: Option<&'static str>,
}

/// Fills `area`, and returns the card that was clicked.
pub fn show(ui: &Ui, area: Rect, cards: &[Card], arrows: &[Arrow]) -> Option<usize> {
    let row = area.with_min_y(area.top() + 12.0);
    let pitch = ((area.width() + GAP) / cards.len() as f32).min(WIDEST_CARD + 2.0 * GAP);
    let size = vec2((pitch - GAP).min(WIDEST_CARD), CARD_HEIGHT);
    let place = |n: usize| {
        let offset = pitch * (n as f32 - (cards.len() - 1) as f32 / 2.0);
        Rect::from_center_size(row.center() + vec2(offset, 0.0), size)
    };
    let responses: Vec<_> = cards.iter().enumerate().map(|(n, it)| card(ui, place(n), it)).collect();
    let hovered = responses.iter().position(Response::hovered);

    let busiest = arrows.iter().map(|arrow| arrow.traffic).max().unwrap_or(0).max(1);
    let longest = arrows.iter().map(|arrow| arrow.from.abs_diff(arrow.to)).max().unwrap_or(1);
    let rise_per_card = (((row.height() - CARD_HEIGHT) / 2.0 - 15.0) / longest as f32).min(20.0);
    let palette = palette(ui);
    let is_lit =
        |arrow: &Arrow| arrow.traffic > 0 && hovered.is_none_or(|n| n == arrow.from || n == arrow.to);
    let dim = palette.panel.lerp_to_gamma(palette.weak, 0.35);
    let ink = |arrow: &Arrow| if is_lit(arrow) { cards[arrow.to].badge.color } else { dim };
    let mut arrows: Vec<_> = arrows.iter().collect();
    arrows.sort_by_key(|arrow| is_lit(arrow));
    let mut labels = Vec::new();
    for &arrow in &arrows {
        let (points, label) = course(arrow, place(arrow.from), place(arrow.to), rise_per_card);
        let width = 1.0 + 2.0 * (arrow.traffic as f32 / busiest as f32).sqrt();
        diagram::arrow(ui.painter(), points, Stroke::new(width, ink(arrow)));
        labels.push(label);
    }
    // After every curve, so that none runs through a number.
    for (arrow, centre) in arrows.iter().zip(labels) {
        let text = ui.painter().layout_no_wrap(brief(arrow.traffic), bold(11.0), ink(arrow));
        let rect = Rect::from_center_size(centre, text.size());
        ui.painter().rect_filled(rect.expand2(vec2(3.0, 0.0)), 4, palette.panel);
        ui.painter().galley(rect.min, text, ink(arrow));
        let [from, to] = [arrow.from, arrow.to].map(|n| cards[n].badge.label);
        let trigger = arrow.trigger.map(|trigger| format!(" {trigger}")).unwrap_or_default();
        let name = format!("{} from {from} to {to}{trigger}", grouped(arrow.traffic));
        let response = ui.interact(rect.expand(2.0), ui.make_persistent_id((from, to)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
        response.on_hover_text(name);
    }
    // A tooltip would cover the very arrows that hovering picks out.
    if let Some(n) = hovered {
        let font = FontId::proportional(11.5);
        ui.painter().text(area.left_top(), Align2::LEFT_TOP, &cards[n].explanation, font, palette.text);
    }
    responses.iter().position(Response::clicked)
}

/// The points of an arrow's curve, and the place of its count.
fn course(arrow: &Arrow, from: Rect, to: Rect, rise_per_card: f32) -> ([Pos2; 4], Pos2) {
    if arrow.to == arrow.from + 1 {
        let (start, tip) = (from.right_center() + vec2(3.0, 0.0), to.left_center() - vec2(2.0, 0.0));
        let middle = start.lerp(tip, 0.5);
        return ([start, middle, middle, tip], middle - vec2(0.0, 12.0));
    }
    let (way, length) =
        (if arrow.to > arrow.from { 1.0 } else { -1.0 }, arrow.from.abs_diff(arrow.to) as f32);
    // Longer arrows go higher and start nearer the middle, so that those of one card don't cross.
    let port = way * from.width() * (0.46 - 0.08 * length);
    let edge = from.center().y - way * (CARD_HEIGHT / 2.0 + 2.0);
    let (start, tip) = (pos2(from.center().x + port, edge), pos2(to.center().x - port, edge));
    let rise = vec2(0.0, -way * (6.0 + rise_per_card * length));
    // A cubic curve goes three quarters of the way to its handles.
    let (lift, lean) = (rise / 0.75, vec2(way * 12.0, 0.0));
    ([start, start + lift + lean, tip + lift - lean, tip], start.lerp(tip, 0.5) + rise)
}

fn card(ui: &Ui, rect: Rect, card: &Card) -> Response {
    let (palette, painter, Badge { label, icon, color }) = (palette(ui), ui.painter(), card.badge);
    let sense = if card.count.is_some() { Sense::click() } else { Sense::hover() };
    let response = ui.interact(rect, ui.make_persistent_id(label), sense);
    let is_occupied = card.count.is_some_and(|count| count > 0);
    let fill = if is_occupied { palette.wash(color) } else { palette.raised };
    let outline = if response.hovered() || response.has_focus() {
        color
    } else if is_occupied {
        color.gamma_multiply(0.45)
    } else {
        palette.line
    };
    painter.rect(rect, 7, fill, Stroke::new(1.0, outline), StrokeKind::Inside);

    let inner = rect.shrink2(vec2(8.0, 5.0));
    let write =
        |at, align, text: &str, font, color| painter.with_clip_rect(rect).text(at, align, text, font, color);
    let title = inner.left_top() + vec2(0.0, 8.0);
    write(title, Align2::LEFT_CENTER, icon.codepoint, FontId::proportional(14.0), color);
    write(title + vec2(18.0, 0.0), Align2::LEFT_CENTER, label, bold(12.0), color);
    let (middle, small) = (title + vec2(0.0, 17.0), FontId::proportional(10.5));
    let Some(count) = card.count else {
        write(middle, Align2::LEFT_CENTER, &card.caption, small, palette.weak);
        return response;
    };
    let ink = if is_occupied { palette.strong } else { palette.weak };
    write(middle, Align2::LEFT_CENTER, &brief(count), bold(15.0), ink);
    write(pos2(inner.right(), middle.y), Align2::RIGHT_CENTER, &card.caption, small.clone(), palette.weak);
    let foot = pos2(inner.right(), middle.y + 14.0);
    write(foot, Align2::RIGHT_CENTER, &format!("{:.0}%", card.share * 100.0), small, palette.weak);
    for (share, color) in [(1.0, palette.weak.gamma_multiply(0.2)), (card.share, color)] {
        let size = vec2(share * (inner.width() - 32.0), 3.0);
        painter.rect_filled(Rect::from_min_size(pos2(inner.left(), foot.y - 1.5), size), 0, color);
    }
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{label}: {} now", grouped(count))));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// In five characters at most.
fn brief(count: u64) -> String {
    match count {
        0..10_000 => grouped(count),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{:.1}M", count as f64 / 1e6),
    }
}
