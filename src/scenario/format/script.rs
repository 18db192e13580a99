//! Commands as a script writes them.

use std::fmt;

use serde::de::{self, EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};

use super::{Assign, Belt, Colonist, Door, Flow, Names, Number, Placed, Route, Stock, Zone};
use crate::analysis::Role;
use crate::base::{Tick, Tile};
use crate::defs::Priority;

/// Defines [`Order`], which is read as `Place(kind: …)` where serde's own would need `Place((kind: …))`.
///
/// RON's `unwrap_variant_newtypes` does the same, but would also change the meaning of `Some((0, 1))`.
macro_rules! orders {
    ($($verb:ident($fields:ty),)*) => {
        #[derive(Clone, Debug, Serialize)]
        pub enum Order {
            $($verb($fields),)*
            /// Waits until its tick has come to rest.
            Then(Box<Order>),
        }

        #[derive(Deserialize)]
        #[serde(variant_identifier)]
        enum Verb {
            $($verb,)*
            Then,
        }

        pub const VERBS: &[&str] = &[$(stringify!($verb),)* "Then"];

        fn read_order<'de, A: VariantAccess<'de>>(verb: Verb, fields: Fields<A>) -> Result<Order, A::Error> {
            match verb {
                $(Verb::$verb => Deserialize::deserialize(fields).map(Order::$verb),)*
                Verb::Then => fields.0.newtype_variant().map(Order::Then),
            }
        }
    };
}

orders! {
    Place(Placed),
    Belt(Belt),
    Zone(Zone),
    Route(Route),
    Door(Door),
    Give(Stock),
    Spawn(Colonist),
    Remove(Spot),
    Dig(Spot),
    Wall(Spot),
    Unlock(Unlock),
    Switch(Switch),
    SetRecipe(SetRecipe),
    SetPriority(SetPriority),
    Dismiss(Dismiss),
    Prefer(Prefer),
    SetBelt(SetBelt),
    RemoveBelt(RemoveBelt),
    SetZone(SetZone),
    RemoveZone(RemoveZone),
    RemoveRoute(RemoveRoute),
    SetPolicy(SetPolicy),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub at: Tile,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unlock {
    pub at: Tile,
    pub crew: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub station: String,
    pub on: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetRecipe {
    pub station: String,
    pub recipe: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPriority {
    pub station: String,
    pub priority: Option<Priority>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dismiss {
    pub colonist: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefer {
    pub colonist: String,
    #[serde(default)]
    pub priorities: Names<Priority>,
    #[serde(default)]
    pub never: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetBelt {
    pub belt: String,
    pub ticks: Option<Number>,
    pub filter: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveBelt {
    pub belt: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetZone {
    pub zone: String,
    pub accepts: Option<Vec<String>>,
    pub stack: Option<u32>,
    pub priority: Option<Priority>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveZone {
    pub zone: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveRoute {
    pub route: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPolicy {
    pub flow: Option<Flow>,
    pub assign: Option<Assign>,
    pub reach: Option<u32>,
    #[serde(default, deserialize_with = "super::number::whole_ticks")]
    pub patience: Option<Tick>,
    pub targets: Option<Names<u64>>,
}

impl Order {
    /// Each name of something in the world, with the field that holds it and what it must stand for.
    pub fn mentions(&mut self) -> Vec<(&'static str, Role, &mut String)> {
        match self {
            Self::Route(Route { from, to, .. }) => vec![("from", Role::Room, from), ("to", Role::Room, to)],
            Self::Door(door) => {
                door.allow.iter_mut().flatten().map(|it| ("allow", Role::Keyholder, it)).collect()
            }
            Self::Give(Stock { into: Some(station), .. }) => vec![("into", Role::Station, station)],
            Self::Switch(Switch { station, .. })
            | Self::SetRecipe(SetRecipe { station, .. })
            | Self::SetPriority(SetPriority { station, .. }) => vec![("station", Role::Stations, station)],
            Self::Dismiss(Dismiss { colonist }) | Self::Prefer(Prefer { colonist, .. }) => {
                vec![("colonist", Role::Colonist, colonist)]
            }
            Self::SetZone(SetZone { zone, .. }) | Self::RemoveZone(RemoveZone { zone }) => {
                vec![("zone", Role::Zone, zone)]
            }
            Self::SetBelt(SetBelt { belt, .. }) | Self::RemoveBelt(RemoveBelt { belt }) => {
                vec![("belt", Role::Belt, belt)]
            }
            Self::RemoveRoute(RemoveRoute { route }) => vec![("route", Role::Route, route)],
            Self::Then(order) => order.mentions(),
            _ => Vec::new(),
        }
    }
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Command", VERBS, OrderVisitor)
    }
}

struct OrderVisitor;

impl<'de> Visitor<'de> for OrderVisitor {
    type Value = Order;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a command")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Order, A::Error> {
        let (verb, fields) = access.variant()?;
        read_order(verb, Fields(fields))
    }
}

/// Offers a variant's own fields to a struct that asks for them.
pub(super) struct Fields<A>(pub A);

impl<'de, A: VariantAccess<'de>> Deserializer<'de> for Fields<A> {
    type Error = A::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.struct_variant(fields, visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, A::Error> {
        Err(de::Error::custom("a command has named fields"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
