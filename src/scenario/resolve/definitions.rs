//! Turns the definitions as written into [`Defs`].

use super::names::{Scope, Section, new_name};
use crate::base::{Catalog, Id, MAX_SIDE, Offset, Ratio, Tick};
use crate::defs::{Clock, Defs, Looks, MAX_SPEED, MAX_TICK, Need, Recipe, RoomKind, StationKind};
use crate::scenario::format::{self, Number};
use crate::scenario::problem::{Checked, Problem, Within, above_zero, in_range};

impl Scope<'_> {
    pub fn defs(&self, written: &format::Clock) -> Checked<Defs> {
        let clock = clock(written).within("clock")?;
        let room_kind = |name, written: &format::Looks| Ok(RoomKind { name, looks: looks(written.clone())? });
        let defs = Defs {
            clock,
            items: self.item_kinds().within("items")?,
            needs: catalog(&self.needs, need).within("needs")?,
            recipes: catalog(&self.recipes, |name, it| self.recipe(name, it, &clock)).within("recipes")?,
            stations: catalog(&self.stations, |name, it| self.station(name, it)).within("stations")?,
            room_kinds: catalog(&self.room_kinds, room_kind).within("room_kinds")?,
            perks: catalog(&self.perks, |name, it| self.perk(name, it)).within("perks")?,
            belt_cost: self.cost(&self.game.belt_cost).within("belt_cost").within("game")?,
            ..Defs::default()
        };
        for kind in defs.stations.values() {
            caps_can_hold(kind, &defs).within("input_cap").within(&kind.name).within("stations")?;
        }
        Ok(defs)
    }

    fn recipe(&self, name: String, written: &format::Recipe, clock: &Clock) -> Checked<Recipe> {
        let (ticks, Number(jitter)) = (duration(&name, written, clock)?, written.jitter.unwrap_or_default());
        Ok(Recipe {
            looks: looks(written.looks())?,
            ticks,
            jitter: in_range("`jitter`, in ticks,", jitter, Ratio::ZERO..=ticks).within("jitter")?,
            inputs: self.inputs(&written.inputs).within("inputs")?,
            outputs: self.outputs(&written.outputs).within("outputs")?,
            chances: self.chances(&written.chances).within("chances")?,
            satisfies: self.needs.optional(written.satisfies.as_deref()).within("satisfies")?,
            name,
        })
    }

    fn station(&self, name: String, written: &format::Station) -> Checked<StationKind> {
        let size = written.size.unwrap_or((1, 1));
        for side in [size.0, size.1] {
            in_range("a side", side, 1..=MAX_SIDE).within("size")?;
        }
        written.stand.as_ref().map_or(Ok(()), offset).within("stand")?;
        written.slots.iter().try_for_each(|(item, slot)| offset(slot).within(item)).within("slots")?;
        let recipes = self.recipes.ids(&written.recipes).within("recipes")?;
        let personal =
            written.recipes.iter().find(|&recipe| self.recipes.entries[recipe].satisfies.is_some());
        if let (Some(recipe), None) = (personal, written.stand) {
            let message =
                format!("`{recipe}` satisfies a need, so `{name}` must have a `stand` to use it from");
            return Err(Problem::new(message).within(recipe).within("recipes"));
        }
        Ok(StationKind {
            name,
            looks: looks(written.looks())?,
            recipes,
            size,
            stand: written.stand,
            slots: self.asked_keys(&written.slots).within("slots")?,
            priority: written.priority.unwrap_or(0),
            rooms: written
                .rooms
                .as_deref()
                .map(|kinds| self.room_kinds.ids(kinds))
                .transpose()
                .within("rooms")?,
            input_cap: self.asked_keys(&written.input_cap).within("input_cap")?,
            output_cap: self.asked_keys(&written.output_cap).within("output_cap")?,
            input_total: written.input_total,
            output_total: written.output_total,
            upkeep: self.inputs(&written.upkeep).within("upkeep")?,
            speed: speed(written.speed)?,
            price: self.price(&written.cost, "build_ticks", written.build_ticks)?,
        })
    }
}

pub(super) fn catalog<I: Id, T, U>(
    section: &Section<I, T>,
    resolve: impl Fn(String, &T) -> Checked<U>,
) -> Checked<Catalog<I, U>> {
    section
        .entries
        .iter()
        .map(|(name, it)| new_name(name).and_then(|name| resolve(name, it)).within(name))
        .collect()
}

fn caps_can_hold(kind: &StationKind, defs: &Defs) -> Checked {
    let Some((item, tag)) = kind.cap_below_its_tag(defs) else { return Ok(()) };
    let [item, tag] = [item, tag].map(|it| &defs.items[it].name);
    let message = format!("`{item}` is taken in as any `{tag}`, so its cap can't be below that of `{tag}`");
    Err(Problem::new(message).within(item))
}

fn clock(written: &format::Clock) -> Checked<Clock> {
    let usual = Clock::default();
    let day = written.ticks_per_day.unwrap_or(usual.ticks_per_day);
    let pace = written.ticks_per_second.unwrap_or(usual.ticks_per_second);
    Ok(Clock {
        ticks_per_day: in_range("`ticks_per_day`", day, 1..=MAX_TICK).within("ticks_per_day")?,
        start_hour: in_range("an hour", written.start_hour.unwrap_or(usual.start_hour), 0..=23)
            .within("start_hour")?,
        ticks_per_second: in_range("`ticks_per_second`", pace, 1..=u32::MAX).within("ticks_per_second")?,
    })
}

pub(super) fn hour(Number(hour): Number) -> Checked<Ratio> {
    let is_in_a_day = hour < 24.into();
    is_in_a_day
        .then_some(hour)
        .ok_or_else(|| Problem::new(format!("an hour must be from 0 to 23 and a fraction, not {hour}")))
}

fn offset(offset: &Offset) -> Checked {
    let farthest = MAX_SIDE.cast_signed();
    [offset.x, offset.y]
        .into_iter()
        .try_for_each(|it| in_range("an offset", it, -farthest..=farthest).map(drop))
}

fn need(name: String, written: &format::Need) -> Checked<Need> {
    let after = |field, ticks: Option<Tick>| {
        ticks.map(|ticks| in_range(&format!("`{field}`"), ticks, 0..=MAX_TICK)).transpose().within(field)
    };
    let hours = written.hours.iter().enumerate().map(|(index, &it)| hour(it).within(index));
    Ok(Need {
        name,
        looks: looks(written.looks())?,
        hours: hours.collect::<Checked<_>>().within("hours")?,
        slows_after: after("slows_after", written.slows_after)?,
        fatal_after: after("fatal_after", written.fatal_after)?,
    })
}

fn duration(name: &str, written: &format::Recipe, clock: &Clock) -> Checked<Ratio> {
    let (field, ticks) = match (written.ticks, written.seconds) {
        (Some(_), Some(_)) => {
            return Err(Problem::new("give `ticks` or `seconds`, not both").within("seconds"));
        }
        (None, Some(Number(seconds))) => ("seconds", seconds * u64::from(clock.ticks_per_second).into()),
        (ticks, None) => ("ticks", ticks.unwrap_or_default().0),
    };
    if ticks.is_zero() {
        let message = format!("the recipe `{name}` takes no time; give it `ticks` or `seconds` above 0");
        return Err(Problem::new(message).within(field));
    }
    above_zero("a recipe's ticks", ticks, MAX_TICK).within(field)
}

/// Of a station or a colonist.
pub(super) fn speed(written: Option<Number>) -> Checked<Ratio> {
    above_zero("a speed", written.map_or(Ratio::ONE, |it| it.0), MAX_SPEED).within("speed")
}

pub(super) fn looks(format::Looks { label, icon, color }: format::Looks) -> Checked<Looks> {
    let channels = |text: String| {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = number
            .ok_or_else(|| Problem::new(format!("`{text}` is not a colour; write one as \"#rrggbb\"")))?
            .to_be_bytes();
        Checked::Ok(rgb)
    };
    Ok(Looks { label, icon, color: color.map(channels).transpose().within("color")? })
}
