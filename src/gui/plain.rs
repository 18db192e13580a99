//! Words for a player: names in place of ids, and the clock in place of ticks.

use super::selection::Thing;
use super::view::View;
use super::widgets::{capitalised, counted, unquoted};
use super::{facts, looks};
use crate::base::Tick;
use crate::world::{Blocker, Station, World};

/// So many ticks as they pass at 1×, as in `45 s` or `3:20`.
pub fn duration(world: &World, ticks: Tick) -> String {
    match ticks.div_ceil(world.defs().clock.ticks_per_second.into()) {
        seconds @ 0..60 => format!("{seconds} s"),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}

/// So many ticks on the colony's clock, as in `2 days 5 hours`.
pub fn days(world: &World, ticks: Tick) -> String {
    match (ticks * 24).div_ceil(world.defs().clock.ticks_per_day) {
        hours @ 0..24 => counted(hours, "hour"),
        hours if hours % 24 == 0 => counted(hours / 24, "day"),
        hours => format!("{} {}", counted(hours / 24, "day"), counted(hours % 24, "hour")),
    }
}

/// What a thing is up to, in one line.
pub fn status(view: &View, thing: Thing) -> Option<String> {
    let (world, state) = (view.world, view.world.state());
    let text = match thing {
        Thing::Colonist(id) => facts::activity(view, id).text(view),
        Thing::Station(id) => station(world, &state.stations[id]),
        Thing::Item(id) => facts::whereabouts(view, view.frame.item(id)?.1),
        Thing::Zone(id) => {
            format!("keeps {}", facts::filter(view, &state.zones[id].storage.accepts).to_lowercase())
        }
        Thing::Belt(id) => {
            format!("carries {}", facts::filter(view, &world.belts().rows()[id].filter).to_lowercase())
        }
        Thing::Room(id) => facts::room_status(view, id).into(),
        Thing::Job(_) | Thing::Route(_) | Thing::Door(_) => return None,
    };
    Some(capitalised(&view.words(&text)))
}

fn station(world: &World, station: &Station) -> String {
    let defs = world.defs();
    match (station.blocker, &station.cycle) {
        (Some(Blocker::NobodyNeeds(_)), _) => "ready for whoever needs it".into(),
        (Some(blocker), _) if blocker.is_policy() => "resting: there is enough for now".into(),
        (Some(blocker), _) => blocker.describe(world),
        (None, Some(cycle)) => format!("at work: {}", looks::label(&defs.recipes[cycle.recipe])),
        (None, None) => "being worked on".into(),
    }
}

impl View<'_> {
    /// A designer's sentence as this view's reader is to see it. For a player it loses its ids, tiles and ticks.
    pub fn words(&self, text: &str) -> String {
        if !self.is_player {
            return text.into();
        }
        let text = unquoted(text);
        let (mut plain, mut rest) = (String::new(), text.as_str());
        while let Some(first) = rest.chars().next() {
            let length =
                rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8());
            let (word, after) = rest.split_at(length);
            rest = after;
            if let Some(after) = after_tile(word, rest) {
                match plain.strip_suffix(" at ") {
                    Some(before) => plain.truncate(before.len()),
                    None => plain.push_str("that spot"),
                }
                rest = after;
            } else if let Some((tick, after)) = leading_number(rest).filter(|_| word == "tick") {
                plain.push_str(&facts::time(self, tick));
                rest = after;
            } else if let Ok(thing) = word.parse::<Thing>()
                && self.world.defs().items.find(word).is_none()
            {
                let (name, after) = self.mention(thing, rest);
                plain.push_str(&name);
                rest = after;
            } else {
                plain.push_str(word);
            }
        }
        if text.starts_with(char::is_lowercase) { plain } else { capitalised(&plain) }
    }

    /// What to call it, and the `rest` of the sentence without any kind that follows its id, as in `S9 stove`.
    fn mention<'t>(&self, thing: Thing, rest: &'t str) -> (String, &'t str) {
        let station = if let Thing::Station(id) = thing { self.world.state().stations.get(id) } else { None };
        let Some(kind) = station.map(|it| &self.world.defs().stations[it.kind]) else {
            return (self.name(thing), rest);
        };
        match rest.trim_start().strip_prefix(&kind.name) {
            Some(after) => (format!("the {}", looks::label(kind)), after),
            None if rest.starts_with(" opening of") => ("the".into(), rest),
            None => (self.name(thing), rest),
        }
    }
}

/// What follows a tile such as `(3, 14)`, if `word` is its bracket.
fn after_tile<'t>(word: &str, rest: &'t str) -> Option<&'t str> {
    let (inside, after) = rest.split_once(')').filter(|_| word == "(")?;
    let (x, y) = inside.split_once(", ")?;
    x.parse::<u16>().and(y.parse::<u16>()).ok().map(|_| after)
}

fn leading_number(text: &str) -> Option<(Tick, &str)> {
    let text = text.strip_prefix(' ')?;
    let (digits, after) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok()?, after))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gui::frame::Frame;

    #[test]
    fn a_player_hears_no_ids_tiles_or_ticks() {
        let text = r#"(stations: {"stove": ()}, map: Open(3, 3), placed: [(kind: "stove", at: (0, 0))],
            colonists: [(at: (1, 1), name: "Ada"), (at: (2, 2))])"#;
        let frame = Frame::new(crate::scenario::from_text(text).unwrap().world);
        let (mut selection, mut commands) = Default::default();
        let mut view = View::new(&frame, &mut selection, &mut commands);
        assert_eq!(view.words("C1 is at (1, 1)"), "C1 is at (1, 1)");
        view.is_player = true;
        for (said, heard) in [
            ("S1 stove waits for C1 and C2", "The Stove waits for Ada and Colonist 2"),
            ("(0, 0) is part of S1", "That spot is part of Stove"),
            ("is stopped at (2, 1) by `ore` (until tick 625)", "is stopped by ore (until Day 1, 01:00)"),
        ] {
            assert_eq!(view.words(said), heard);
        }
    }
}
