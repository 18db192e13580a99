//! A field for an expression, which says what is wrong with it as it is typed.

use egui::text::LayoutJob;
use egui::{Button, FontId, Key, Label, RichText, Stroke, TextEdit, TextFormat, Ui, vec2};

use crate::analysis::{Expr, ExprError, Value};
use crate::gui::theme::palette;
use crate::gui::view::View;

#[derive(Default)]
pub struct Formula {
    text: String,
    /// What `text` last came to. Reading it takes a pass over the world's names.
    read: Option<Result<(Expr, Value), ExprError>>,
    /// The frame that it was read against.
    serial: u64,
}

impl Formula {
    /// Fills a row. Returns the expression once it is entered.
    pub fn show(&mut self, ui: &mut Ui, view: &View, name: &str, example: &str, verb: &str) -> Option<Expr> {
        let (palette, fault) = (palette(ui), self.read.clone().and_then(Result::err));
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            ui.fonts_mut(|fonts| fonts.layout_job(underlined(ui, text.as_str(), fault.as_ref())))
        };
        let hint = RichText::new(example).font(font());
        let edit = TextEdit::singleline(&mut self.text).hint_text(hint).layouter(&mut layouter);
        let field = ui.add(edit.margin(vec2(6.0, 4.0)).desired_width(280.0)).accessible_name(name);
        if field.changed() || self.serial != view.frame.serial {
            let read = || Expr::parse(&self.text, view.world).map(|expr| (expr.value(view.world), expr));
            self.read =
                (!self.text.trim().is_empty()).then(|| read().map(|(value, expr)| (expr, Value(value))));
            self.serial = view.frame.serial;
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_clicked = ui.add_enabled(matches!(self.read, Some(Ok(_))), Button::new(verb)).clicked();
        match &self.read {
            Some(Ok(_)) if is_entered || is_clicked => {
                return std::mem::take(self).read?.ok().map(|(expr, _)| expr);
            }
            Some(Ok((_, value))) => _ = ui.weak(format!("now {value}")),
            Some(Err(error)) => {
                ui.add(Label::new(RichText::new(&error.message).color(palette.red)).truncate());
                if is_entered {
                    field.request_focus();
                }
            }
            None => {}
        }
        None
    }
}

pub fn font() -> FontId {
    FontId::monospace(12.0)
}

pub fn underlined(ui: &Ui, text: &str, fault: Option<&ExprError>) -> LayoutJob {
    let plain = TextFormat::simple(font(), palette(ui).strong);
    let marked = TextFormat { underline: Stroke::new(1.5, palette(ui).red), ..plain.clone() };
    // The fault is that of the text before this keystroke.
    let span =
        fault.map(|fault| fault.span.clone()).filter(|span| text.get(span.clone()).is_some()).unwrap_or(0..0);
    let mut job = LayoutJob::default();
    job.append(&text[..span.start], 0.0, plain.clone());
    job.append(&text[span.clone()], 0.0, marked);
    job.append(&text[span.end..], 0.0, plain);
    job
}
