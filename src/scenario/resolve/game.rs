//! Prices, the terms of locked rooms, and perks.

use super::definitions::{hour, looks};
use super::names::Scope;
use crate::base::Ratio;
use crate::defs::{Amount, Doing, Effect, Locked, MAX_FACTOR, MAX_TICK, OPENING, Perk, Price, Terms};
use crate::scenario::format::{self, File, Names, Number};
use crate::scenario::problem::{Checked, Within, in_range, whole};
use crate::world::{MAX_COLONISTS, MAX_GIVEN};

/// Defines the [`OPENING`] kind if some room has a price, unless the file has its own looks for it.
pub fn provide_for_openings(file: &mut File) {
    let has_price = |room: &format::Room| !room.cost.is_empty() || room.open_ticks.is_some();
    let row_has_price =
        |row: &format::RoomRow| has_price(&row.room(Default::default())) || !row.rise.is_empty();
    if file.rooms.iter().any(has_price) || file.spawn.rooms.iter().any(row_has_price) {
        let (label, icon, color) = (Some("Opening".into()), Some("door".into()), Some("#f7c948".into()));
        file.stations.entry(OPENING.into()).or_insert_with(|| format::Looks { label, icon, color }.into());
    }
}

impl Scope<'_> {
    /// `field` is what the ticks are called here.
    pub(super) fn price(&self, cost: &Names<Number>, field: &str, ticks: Option<Number>) -> Checked<Price> {
        let Number(ticks) = ticks.unwrap_or_default();
        Ok(Price {
            items: self.cost(cost).within("cost")?,
            ticks: in_range(&format!("`{field}`"), ticks, Ratio::ZERO..=MAX_TICK.into()).within(field)?,
        })
    }

    /// A count of 0 is allowed, so that a sweep can start there.
    pub(super) fn cost(&self, written: &Names<Number>) -> Checked<Vec<Amount>> {
        for (name, &Number(count)) in written.iter() {
            self.asked(name).within(name)?;
            whole("a cost", count).within(name)?;
        }
        let paid = written.iter().filter(|(_, count)| !count.0.is_zero());
        self.inputs(&paid.map(|(name, &count)| (name.clone(), count)).collect())
    }

    pub(super) fn terms(&self, written: &format::Room) -> Checked<Terms> {
        let crew = written.crew.map(|crew| in_range("`crew`", crew, 1..=MAX_COLONISTS));
        Ok(Terms {
            price: self.price(&written.cost, "open_ticks", written.open_ticks)?,
            crew: crew.transpose().within("crew")?,
            tires: self
                .needs
                .optional(written.tires.as_deref().or(self.game.tires.as_deref()))
                .within("tires")?,
            perk: self.perks.optional(written.perk.as_deref()).within("perk")?,
            reveals: written.reveals.as_ref().unwrap_or(&self.game.reveals).clone(),
        })
    }

    pub(super) fn perk(&self, name: String, written: &format::Perk) -> Checked<Perk> {
        let effects = written.effects.iter().enumerate().map(|(index, it)| self.effect(it).within(index));
        Ok(Perk {
            name,
            looks: looks(written.looks())?,
            about: written.about.clone().unwrap_or_default(),
            effects: effects.collect::<Checked<_>>().within("effects")?,
        })
    }

    fn effect(&self, written: &format::Effect) -> Checked<Effect> {
        use format::Effect as Written;
        let speed = |doing, &Number(by): &Number| {
            let by = in_range("a factor", by, Ratio::new(1, MAX_FACTOR)..=MAX_FACTOR.into())?;
            Checked::Ok(Effect::Speed(doing, by))
        };
        Ok(match written {
            Written::Abolish(need) => Effect::Abolish(self.needs.id(need)?),
            Written::NeedAt(need, hours) => {
                Effect::NeedAt(self.needs.id(need)?, hours.iter().copied().map(hour).collect::<Checked<_>>()?)
            }
            Written::WalkSpeed(by) => speed(Doing::Walking, by)?,
            Written::WorkSpeed(by) => speed(Doing::Working, by)?,
            Written::StationSpeed(kind, by) => speed(Doing::Station(self.stations.id(kind)?), by)?,
            Written::UnlockRecipe(recipe) => Effect::Unlock(Locked::Recipe(self.recipes.id(recipe)?)),
            Written::UnlockStation(kind) => Effect::Unlock(Locked::Station(self.stations.id(kind)?)),
            Written::Carry(more) => Effect::Carry(*more),
            Written::Multiply(Number(by)) => {
                Effect::Multiply(in_range("a factor", *by, Ratio::ONE..=MAX_FACTOR.into())?)
            }
            Written::Newcomers(count) => Effect::Newcomers(in_range("a count", *count, 0..=MAX_COLONISTS)?),
            Written::Gift(item, count) => {
                in_range("a count", u64::from(*count), 0..=MAX_GIVEN)?;
                Effect::Gift(self.given(item)?, *count)
            }
        })
    }
}
