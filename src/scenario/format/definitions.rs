//! The entries of `items`, `needs`, `recipes`, `stations` and `room_kinds`.

use serde::{Deserialize, Serialize};

use super::number::whole_ticks;
use super::{Effect, Names, Number};
use crate::base::{Offset, Tick};
use crate::defs::Priority;

/// How any kind of thing is shown; for a kind of room, all there is to say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looks {
    pub label: Option<String>,
    pub icon: Option<String>,
    pub color: Option<String>,
}

/// Puts the fields of [`Looks`] beside a definition's own: with serde's `flatten`, errors lose their place.
macro_rules! with_looks {
    ($(pub struct $name:ident { $($fields:tt)* })*) => {$(
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            pub label: Option<String>,
            pub icon: Option<String>,
            pub color: Option<String>,
            $($fields)*
        }

        impl $name {
            pub fn looks(&self) -> Looks {
                Looks { label: self.label.clone(), icon: self.icon.clone(), color: self.color.clone() }
            }
        }

        impl From<Looks> for $name {
            fn from(Looks { label, icon, color }: Looks) -> Self {
                Self { label, icon, color, ..Self::default() }
            }
        }
    )*};
}

with_looks! {
    pub struct Item {
        pub tags: Vec<String>,
        pub pooled: Option<bool>,
        pub cap: Option<Number>,
    }

    pub struct Need {
        pub hours: Vec<Number>,
        #[serde(deserialize_with = "whole_ticks")]
        pub slows_after: Option<Tick>,
        #[serde(deserialize_with = "whole_ticks")]
        pub fatal_after: Option<Tick>,
    }

    pub struct Perk {
        pub about: Option<String>,
        pub effects: Vec<Effect>,
    }

    pub struct Recipe {
        pub ticks: Option<Number>,
        pub seconds: Option<Number>,
        pub inputs: Names<Number>,
        pub outputs: Names<Number>,
        pub satisfies: Option<String>,
        pub jitter: Option<Number>,
        pub chances: Names<Number>,
    }

    pub struct Station {
        pub recipes: Vec<String>,
        pub size: Option<(u16, u16)>,
        pub stand: Option<Offset>,
        pub slots: Names<Offset>,
        pub priority: Option<Priority>,
        pub rooms: Option<Vec<String>>,
        pub input_cap: Names<u32>,
        pub output_cap: Names<u32>,
        pub input_total: Option<u32>,
        pub output_total: Option<u32>,
        pub cost: Names<Number>,
        pub build_ticks: Option<Number>,
        pub upkeep: Names<Number>,
        pub speed: Option<Number>,
    }
}
