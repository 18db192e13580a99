//! Turns commands as written into [`Command`]s.

use std::str::FromStr;

use super::definitions::speed;
use super::names::{Scope, name_field, new_name};
use crate::analysis::Unknown;
use crate::base::{Id, Ratio, Tile};
use crate::defs::Priority;
use crate::scenario::format::{self, HAUL, Names, Number, Order};
use crate::scenario::problem::{Checked, Problem, Within, differs, in_range};
use crate::world::{
    Arrival, BeltSpec, Command, DoorSpec, Gift, MAX_BELT_TICKS, MAX_CARRY, MAX_COLONISTS, MAX_GIVEN,
    Placement, Preferences, Recipient, RouteSpec, Storage, ZoneSpec,
};

impl Scope<'_> {
    pub fn command(&self, order: &Order) -> Checked<Command> {
        Ok(match order {
            Order::Place(it) => Command::Place(self.placement(it)?),
            Order::Belt(it) => Command::Belt(self.belt(it)?),
            Order::Zone(it) if it.size.is_some() => {
                return Err(
                    Problem::new("`size` goes with a `room`, in place of `from` and `to`").within("size")
                );
            }
            Order::Zone(it) => Command::Zone(ZoneSpec {
                from: tile("from", it.from)?,
                to: tile("to", it.to)?,
                name: name_field(it.name.as_deref())?,
                storage: self.storage(it.accepts.as_deref(), it.stack, it.priority)?,
            }),
            Order::Route(it) => Command::Route(RouteSpec {
                from: it.from.clone(),
                to: it.to.clone(),
                items: self.filter(it.items.as_deref()).within("items")?,
            }),
            Order::Door(it) => Command::Door(DoorSpec { at: it.at, allow: it.allow.clone() }),
            Order::Give(it) => Command::Give(self.gift(it)?),
            Order::Spawn(it) => Command::Spawn(self.arrival(it)?),
            Order::Remove(it) => Command::Remove { at: it.at },
            Order::Dig(it) => Command::Dig { at: it.at },
            Order::Wall(it) => Command::Wall { at: it.at },
            Order::Unlock(it) => Command::Unlock { at: it.at, crew: it.crew },
            Order::Switch(it) => Command::Switch { station: it.station.clone(), on: it.on },
            Order::SetRecipe(it) => Command::SetRecipe {
                station: it.station.clone(),
                recipe: self.recipes.optional(it.recipe.as_deref()).within("recipe")?,
            },
            Order::SetPriority(it) => {
                Command::SetPriority { station: it.station.clone(), priority: it.priority }
            }
            Order::Dismiss(it) => Command::Dismiss { colonist: it.colonist.clone() },
            Order::Prefer(it) => Command::Prefer {
                colonist: it.colonist.clone(),
                preferences: self.preferences(&it.priorities, &it.never)?,
            },
            Order::SetZone(it) => Command::SetZone {
                zone: it.zone.clone(),
                storage: self.storage(it.accepts.as_deref(), it.stack, it.priority)?,
            },
            Order::RemoveZone(it) => Command::RemoveZone { zone: it.zone.clone() },
            Order::RemoveRoute(it) => Command::RemoveRoute { route: id(&it.route).within("route")? },
            Order::SetBelt(it) => Command::SetBelt {
                belt: id(&it.belt).within("belt")?,
                ticks: belt_ticks(it.ticks)?,
                filter: self.filter(it.filter.as_deref()).within("filter")?,
            },
            Order::RemoveBelt(it) => Command::RemoveBelt { belt: id(&it.belt).within("belt")? },
            Order::SetPolicy(it) => Command::SetPolicy(self.policy_change(it)?),
            Order::Then(_) => return Err(Problem::new("one `Then` is enough")),
        })
    }

    fn placement(&self, written: &format::Placed) -> Checked<Placement> {
        if written.count.is_some() {
            return Err(Problem::new("`count` goes with a `room`, in place of `at`").within("count"));
        }
        Ok(Placement {
            kind: self.stations.id(&written.kind).within("kind")?,
            at: tile("at", written.at)?,
            name: name_field(written.name.as_deref())?,
            turn: written.turn.unwrap_or(0).rem_euclid(4) as u8,
            recipe: self.recipes.optional(written.recipe.as_deref()).within("recipe")?,
            cycles: written.cycles,
        })
    }

    fn belt(&self, written: &format::Belt) -> Checked<BeltSpec> {
        Ok(BeltSpec {
            path: written.path.clone(),
            ticks: belt_ticks(written.ticks)?,
            filter: self.filter(written.filter.as_deref()).within("filter")?,
            under: written.under.unwrap_or(false),
        })
    }

    fn storage(
        &self,
        accepts: Option<&[String]>,
        stack: Option<u32>,
        priority: Option<Priority>,
    ) -> Checked<Storage> {
        let usual = Storage::default();
        Ok(Storage {
            accepts: self.filter(accepts).within("accepts")?,
            stack: in_range("`stack`", stack.unwrap_or(usual.stack), 1..=u32::MAX).within("stack")?,
            priority: priority.unwrap_or(usual.priority),
        })
    }

    fn gift(&self, written: &format::Stock) -> Checked<Gift> {
        let item = self.given(&written.item).within("item")?;
        if self.is_pooled(item) {
            return Ok(Gift { item, count: written.count.unwrap_or(1), to: Recipient::Store });
        }
        let to = match (written.at, written.onto, &written.into) {
            (Some(tile), None, None) => Recipient::At(tile),
            (None, Some(tile), None) => Recipient::Onto(tile),
            (None, None, Some(station)) => Recipient::Into(station.clone()),
            _ => {
                return Err(Problem::new(
                    "give just one of `at` a tile, `onto` a tile, `into` a station and a `room`",
                ));
            }
        };
        let count = ITEMS.admit(written.count.unwrap_or(1)).within("count")?;
        Ok(Gift { item, count: count.into(), to })
    }

    fn arrival(&self, written: &format::Colonist) -> Checked<Arrival> {
        let groups = written.groups.iter().map(|group| new_name(group).within(group));
        Ok(Arrival {
            at: tile("at", written.at)?,
            count: COLONISTS.admit(written.count.unwrap_or(1)).within("count")?,
            name: name_field(written.name.as_deref())?,
            speed: speed(written.speed)?,
            groups: groups.collect::<Checked<_>>().within("groups")?,
            preferences: self.preferences(&written.priorities, &written.never)?,
            carry: in_range("`carry`", written.carry.unwrap_or(1), 1..=MAX_CARRY).within("carry")?,
        })
    }

    fn preferences(&self, priorities: &Names<Priority>, never: &[String]) -> Checked<Preferences> {
        let kind = |name: &String| {
            let known = || self.stations.entries.keys().map(String::as_str).chain([HAUL]);
            self.stations.id(name).map_err(|_| Unknown::new("kind of work", name, known())).within(name)
        };
        let kinds = never.iter().filter(|name| *name != HAUL).map(kind);
        Ok(Preferences {
            priorities: self.stations.keys(priorities).within("priorities")?,
            never_works_at: kinds.collect::<Checked<_>>().within("never")?,
            never_hauls: never.iter().any(|name| name == HAUL),
        })
    }
}

fn tile(field: &str, written: Option<Tile>) -> Checked<Tile> {
    written.ok_or_else(|| Problem::new(format!("`{field}` is missing; give that, or a `room`")))
}

fn belt_ticks(written: Option<Number>) -> Checked<Ratio> {
    let ticks = written.map_or(Ratio::ONE, |it| it.0);
    in_range("a belt's `ticks`", ticks, Ratio::ONE..=MAX_BELT_TICKS.into()).within("ticks")
}

/// Belts and routes have no names.
fn id<I: Id + FromStr>(written: &str) -> Checked<I> {
    written.parse().map_err(|_| Problem::new(format!("expected an id such as `{:?}`", I::from_index(0))))
}

/// What a `placed` entry asks for beyond the placing, for the station that it will call `station`.
pub fn adjustments(written: &format::Placed, station: impl Fn() -> String) -> impl Iterator<Item = Command> {
    let priority = written.priority.map(|it| Command::SetPriority { station: station(), priority: Some(it) });
    let switch = differs(written.on, true).then(|| Command::Switch { station: station(), on: false });
    priority.into_iter().chain(switch)
}

/// The most of something that a scenario may ask for.
pub struct Limit {
    most: u64,
    exceeded: &'static str,
}

pub const COLONISTS: Limit =
    Limit { most: MAX_COLONISTS as u64, exceeded: "too many colonists; the limit is 200,000 colonists" };
pub const ITEMS: Limit =
    Limit { most: MAX_GIVEN, exceeded: "too many items; the limit is 5,000,000 items in `stock`" };

impl Limit {
    fn admit(&self, count: u64) -> Checked<u32> {
        if count <= self.most { Ok(count as u32) } else { Err(Problem::new(self.exceeded)) }
    }

    /// Fails at the entry whose `count` takes the total past the limit.
    pub fn admit_all(&self, counts: impl Iterator<Item = Option<u64>>) -> Checked {
        let add = |total: u32, (index, count): (usize, Option<u64>)| {
            self.admit(count.unwrap_or(1).saturating_add(total.into())).within("count").within(index)
        };
        counts.enumerate().try_fold(0, add).map(drop)
    }
}
