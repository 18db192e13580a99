//! The palettes and type of the window, and the one colour and icon of each state and phase.

use std::sync::Arc;

use egui::{Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow};
use egui::{Stroke, Style, TextStyle, Theme, Ui, vec2};
use egui_material_icons::{MaterialIcon, icons};

use crate::world::{Phase, StationState};

#[derive(Debug)]
pub struct Palette {
    pub dark: bool,
    /// Behind the map, and inside fields.
    pub sunken: Color32,
    pub panel: Color32,
    /// Menus, dialogs and cards.
    pub raised: Color32,
    pub control: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    /// The selection, and links.
    pub accent: Color32,
    pub green: Color32,
    pub amber: Color32,
    pub red: Color32,
    pub violet: Color32,
    pub blue: Color32,
    pub teal: Color32,
    pub pink: Color32,
}

pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub const DARK: Palette = Palette {
    dark: true,
    sunken: rgb(0x0d0f12),
    panel: rgb(0x15181d),
    raised: rgb(0x1d2127),
    control: rgb(0x292e36),
    line: rgb(0x2a2f38),
    strong: rgb(0xf3f5f8),
    text: rgb(0xc9ced6),
    weak: rgb(0x8b93a1),
    accent: rgb(0x74a9ff),
    green: rgb(0x56c98a),
    amber: rgb(0xf0b545),
    red: rgb(0xf7766e),
    violet: rgb(0xb79cff),
    blue: rgb(0x5cb8f0),
    teal: rgb(0x45cfc4),
    pink: rgb(0xf08bc5),
};

pub const LIGHT: Palette = Palette {
    dark: false,
    sunken: rgb(0xe9ebef),
    panel: rgb(0xf8f9fb),
    raised: rgb(0xffffff),
    control: rgb(0xe6e9ee),
    line: rgb(0xd9dde4),
    strong: rgb(0x11151b),
    text: rgb(0x2f3640),
    weak: rgb(0x626b79),
    accent: rgb(0x1d5fd6),
    green: rgb(0x177a45),
    amber: rgb(0x9a6200),
    red: rgb(0xc5322b),
    violet: rgb(0x7145d6),
    blue: rgb(0x0b6fae),
    teal: rgb(0x08776f),
    pink: rgb(0xb32d7d),
};

/// How a state or phase is shown: never by its colour alone.
#[derive(Clone, Copy, Debug)]
pub struct Badge {
    pub label: &'static str,
    pub icon: MaterialIcon,
    pub color: Color32,
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn state(&self, state: StationState) -> Badge {
        let (icon, color) = match state {
            StationState::Working => (icons::ICON_SETTINGS, self.green),
            StationState::Standby => (icons::ICON_PAUSE, self.weak),
            StationState::Blocked => (icons::ICON_BLOCK, self.red),
            StationState::Starved => (icons::ICON_HOURGLASS_EMPTY, self.amber),
            StationState::Unreachable => (icons::ICON_LINK_OFF, self.pink),
            StationState::Unstaffed => (icons::ICON_PERSON_OFF, self.blue),
        };
        Badge { label: state.name(), icon, color }
    }

    pub fn phase(&self, phase: Phase) -> Badge {
        let (icon, color) = match phase {
            Phase::Move => (icons::ICON_DIRECTIONS_WALK, self.blue),
            Phase::Work => (icons::ICON_CONSTRUCTION, self.green),
            Phase::Deliver => (icons::ICON_PACKAGE_2, self.teal),
            Phase::Pickup => (icons::ICON_UPLOAD, self.amber),
            Phase::Dropoff => (icons::ICON_DOWNLOAD, self.violet),
            Phase::Done => (icons::ICON_CHECK, self.weak),
        };
        Badge { label: phase.name(), icon, color }
    }

    /// A faint background of this colour, on which the colour itself can still be read.
    pub fn wash(&self, color: Color32) -> Color32 {
        color.gamma_multiply(if self.dark { 0.16 } else { 0.11 })
    }

    /// A designer's colour, brought just near enough to that of text for an icon to show on a panel.
    pub fn legible(&self, color: Color32) -> Color32 {
        let mut shades = (0..10).map(|step| color.lerp_to_gamma(self.strong, step as f32 / 10.0));
        shades.find(|&shade| contrast(shade, self.panel) >= 2.5).unwrap_or(self.strong)
    }

    fn dress(&self, style: &mut Style) {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(12.5)),
            (TextStyle::Button, FontId::proportional(12.5)),
            (TextStyle::Heading, bold(16.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 5.0);
        spacing.button_padding = vec2(8.0, 3.0);
        spacing.interact_size = vec2(32.0, 22.0);
        spacing.menu_margin = Margin::same(6);
        spacing.tooltip_width = 340.0;
        spacing.slider_rail_height = 6.0;
        spacing.scroll.dormant_handle_opacity = 0.3;
        spacing.scroll.floating_width = 3.0;

        let visuals = &mut style.visuals;
        visuals.panel_fill = self.panel;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        visuals.window_fill = self.raised;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.menu_corner_radius = CornerRadius::same(7);
        let color = Color32::from_black_alpha(if self.dark { 110 } else { 30 });
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color };
        visuals.window_shadow = visuals.popup_shadow;
        visuals.extreme_bg_color = self.sunken;
        visuals.code_bg_color = self.sunken;
        visuals.faint_bg_color = self.text.gamma_multiply(0.03);
        visuals.weak_text_color = Some(self.weak);
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.amber;
        visuals.error_fg_color = self.red;
        visuals.selection.bg_fill = self.accent.gamma_multiply(if self.dark { 0.24 } else { 0.16 });
        visuals.selection.stroke = Stroke::new(1.0, self.accent);

        let widgets = &mut visuals.widgets;
        let lit = self.control.lerp_to_gamma(self.text, 0.09);
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, self.panel, self.text),
            (&mut widgets.inactive, self.control, self.text),
            (&mut widgets.hovered, lit, self.strong),
            (&mut widgets.active, lit, self.strong),
            (&mut widgets.open, self.control, self.strong),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.bg_stroke, widget.fg_stroke.color) = (Stroke::NONE, text);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(5), 0.0);
        }
        // Check boxes and radio buttons are only this fill, so it must show on a menu too.
        widgets.inactive.bg_fill = self.control.lerp_to_gamma(self.text, 0.12);
        widgets.hovered.bg_fill = self.control.lerp_to_gamma(self.text, 0.2);
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.line);
    }
}

/// How many times the room of 1280×720 the window has along each side: 1, 1.5 or 2.
///
/// It goes in steps so that a panel's id can hold it, and a laptop and a monitor each keep their own sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roominess {
    halves: u8,
}

impl Roominess {
    pub fn of(ctx: &Context) -> Self {
        let times = (ctx.content_rect().size() / vec2(1280.0, 720.0)).min_elem();
        Self { halves: (2.0 * times).round().clamp(2.0, 4.0) as u8 }
    }

    /// From `least` in the smallest window to `most` in the largest.
    pub fn between(self, least: f32, most: f32) -> f32 {
        egui::lerp(least..=most, f32::from(self.halves - 2) / 2.0)
    }
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(a: Color32, b: Color32) -> f32 {
    let [a, b] =
        [a, b].map(egui::Rgba::from).map(|c| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05);
    a.max(b) / a.min(b)
}

const BOLD: &str = "bold";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Icons are glyphs of every family, so an icon's `codepoint` can go into any text.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let icons = egui_material_icons::font_insert();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(_, &str, &'static [u8]); 2] = [
        (FontFamily::Proportional, "Inter", include_bytes!("../../assets/fonts/Inter-Regular.otf")),
        (
            FontFamily::Name(BOLD.into()),
            "Inter SemiBold",
            include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
        ),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [&[name.into(), icons.name.clone()], &fallbacks[..]].concat());
    }
    fonts
        .families
        .insert(FontFamily::Name(icons.name.as_str().into()), vec![icons.name.clone(), "Inter".into()]);
    fonts.font_data.insert(icons.name, Arc::new(icons.data));
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| DARK.dress(style));
    ctx.style_mut_of(Theme::Light, |style| LIGHT.dress(style));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_of_text_can_be_read_on_a_panel() {
        for palette in [&DARK, &LIGHT] {
            let states = StationState::ALL.map(|state| palette.state(state).color);
            let phases = Phase::ALL.map(|phase| palette.phase(phase).color);
            for color in states.into_iter().chain(phases).chain([palette.text, palette.weak, palette.accent])
            {
                assert!(contrast(color, palette.panel) >= 4.5, "{color:?} on {:?}", palette.panel);
            }
        }
    }
}
