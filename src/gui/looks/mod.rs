//! A label, an icon and a colour for every definition, whether or not its designer chose them.

mod drawings;
mod icons;

use std::sync::LazyLock;

use egui::Color32;
use egui::ecolor::HsvaGamma;
use rustc_hash::FxHashMap;

use self::icons::{ICONS, Icon, MATERIALS};
use super::widgets::capitalised;
use crate::defs::Named;

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub label: String,
    /// Any proportional text can show it, once [`install`] has run.
    pub icon: char,
    /// Those that we choose are mid-tones, which show on light and on dark.
    pub color: Color32,
}

/// Adds our own drawings to the fonts of `ctx`, which must have Material Symbols already.
pub fn install(ctx: &egui::Context) {
    ctx.add_glyph_rasterizer(drawings::rasterizer());
}

/// What a scenario may call an `icon`.
pub fn icon_names<'a>() -> impl Iterator<Item = &'a str> {
    ICONS.iter().filter_map(|icon| icon.words().next()).map(|name| -> &'a str { name })
}

pub fn label(def: &impl Named) -> String {
    def.looks().label.clone().unwrap_or_else(|| capitalised(&def.name().replace(['-', '_'], " ")))
}

pub fn of(def: &impl Named) -> Look {
    let (name, looks) = (def.name(), def.looks());
    let label = label(def);
    let (icon, lettering) = match &looks.icon {
        Some(chosen) => (suggested_icon(chosen), chosen),
        None => (suggested_icon(name).or_else(|| suggested_icon(&label)), &label),
    };
    let initial = || lettering.trim().chars().flat_map(char::to_uppercase).next().unwrap_or('?');
    let color = (looks.color.map(|[r, g, b]| Color32::from_rgb(r, g, b)))
        .or_else(|| words(name).find_map(|word| material(&word)))
        .or_else(|| icon?.color)
        .unwrap_or_else(|| color_of_name(name));
    Look { icon: icon.map_or_else(initial, Icon::character), color, label }
}

/// What a station looks like on the map.
#[derive(Clone, Copy)]
pub enum Form {
    Built,
    Tree,
    Bush,
    Crop,
}

/// A station with the icon of a plant should not look built.
pub fn form(look: &Look) -> Form {
    static PLANTS: LazyLock<Vec<(char, Form)>> = LazyLock::new(|| {
        let plants = [
            ("tree forest", Form::Tree),
            ("berry fruit", Form::Bush),
            ("field wheat grass leaf flower mushroom", Form::Crop),
        ];
        let names =
            plants.into_iter().flat_map(|(names, form)| names.split(' ').map(move |name| (name, form)));
        names.filter_map(|(name, form)| Some((suggested_icon(name)?.character(), form))).collect()
    });
    PLANTS.iter().find(|&&(icon, _)| icon == look.icon).map_or(Form::Built, |&(_, form)| form)
}

/// A pleasant colour that depends on nothing but `name`.
fn color_of_name(name: &str) -> Color32 {
    color_of_number(xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as usize % 360)
}

/// Numbers that are close get hues that are far apart.
pub fn color_of_number(number: usize) -> Color32 {
    const GOLDEN_TURN: f64 = 0.618_034;
    HsvaGamma { h: (0.55 + number as f64 * GOLDEN_TURN).fract() as f32, s: 0.56, v: 0.82, a: 1.0 }.into()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase)
}

/// The last word says what a thing is: an `iron-gear` is a gear.
fn suggested_icon(text: &str) -> Option<&'static Icon> {
    static BY_WORD: LazyLock<FxHashMap<String, &Icon>> = LazyLock::new(|| {
        dictionary(ICONS.iter().flat_map(|icon| icon.words().map(move |word| (word, icon))))
    });
    words(text).rev().find_map(|word| BY_WORD.get(&word).copied())
}

fn material(word: &str) -> Option<Color32> {
    static BY_WORD: LazyLock<FxHashMap<String, Color32>> =
        LazyLock::new(|| dictionary(MATERIALS.iter().copied()));
    BY_WORD.get(word).copied()
}

/// Each stem, also with the endings that names tend to have. A bare stem wins a word, or else the first.
fn dictionary<T: Copy>(stems: impl Iterator<Item = (&'static str, T)>) -> FxHashMap<String, T> {
    let (stems, mut dictionary) = (Vec::from_iter(stems), FxHashMap::default());
    for &(stem, value) in stems.iter().rev() {
        let endings = ["s", "es", "r", "er", "ers", "ery", "ing", "y", "house", "yard"];
        dictionary.extend(endings.map(|ending| (format!("{stem}{ending}"), value)));
        dictionary.extend(stem.strip_suffix('y').map(|root| (format!("{root}ies"), value)));
    }
    dictionary.extend(stems.iter().rev().map(|&(stem, value)| (stem.to_owned(), value)));
    dictionary
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::{ItemKind, Looks};

    fn look(name: &str, looks: Looks) -> Look {
        of(&ItemKind { name: name.into(), looks, ..ItemKind::default() })
    }

    fn guess(name: &str) -> Look {
        look(name, Looks::default())
    }

    #[test]
    fn the_last_word_gives_the_icon_and_the_material_the_colour() {
        let plate = guess("copper-plate");
        assert_eq!(plate.label, "Copper plate");
        assert_eq!((plate.icon, plate.color), (guess("iron_plates").icon, guess("copper").color));
        assert_ne!(plate.icon, guess("copper").icon);
        assert_eq!(guess("Berries").icon, guess("berry").icon);
        assert_eq!(guess("smelter 2").icon, guess("furnace").icon);
    }

    #[test]
    fn an_unknown_name_shows_its_initial() {
        assert_eq!((guess("élixir").icon, guess("").icon), ('É', '?'));
        assert_ne!(guess("élixir").color, guess("ether").color);
    }

    #[test]
    fn what_the_designer_chose_wins() {
        let chosen = Looks { label: Some("Ore".into()), icon: Some("gem".into()), color: Some([1, 2, 3]) };
        let expected =
            Look { label: "Ore".into(), icon: guess("gem").icon, color: Color32::from_rgb(1, 2, 3) };
        assert_eq!(look("iron", chosen), expected);
        assert_eq!(look("iron", Looks { icon: Some("Fe".into()), ..Looks::default() }).icon, 'F');
    }

    #[test]
    fn every_word_names_one_icon() {
        for icon in ICONS {
            for word in icon.words() {
                assert_eq!(guess(word).icon, icon.character(), "{word}");
            }
        }
    }

    #[test]
    fn the_manual_lists_every_icon() {
        let manual = include_str!("../../../docs/map.md");
        for name in ICONS.iter().filter_map(|icon| icon.words().next()) {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
