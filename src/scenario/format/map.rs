//! A scenario's `map`.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Placed;
use super::script::Fields;
use crate::mapgen::{HullZone, KINDS, Kind, Parameter, Value};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Map {
    Drawn(Vec<String>),
    Open(usize, usize),
    File(String),
    Generated(Generated),
}

/// Besides these fields it has one for each parameter in the generators' own tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Generated {
    pub kind: String,
    pub size: Option<(usize, usize)>,
    pub seed: Option<u64>,
    pub parameters: Vec<(&'static str, Value)>,
    /// For `wfc`.
    pub sample: Option<Box<Map>>,
    /// For `ship`, as is `vents_for`.
    pub modules: Vec<Module>,
    pub vents_for: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Module {
    pub name: String,
    /// Of room.
    pub kind: Option<String>,
    pub zone: Option<HullZone>,
    pub turns: Option<Vec<i32>>,
    pub count: Option<u32>,
    pub extra: Option<u32>,
    pub rows: Vec<String>,
    /// Their tiles are counted from the top left of `rows`.
    #[serde(default)]
    pub furniture: Vec<Placed>,
}

impl Map {
    /// The path of the file that it, or its sample, is read from.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File(path) => Some(path),
            Self::Generated(generated) => generated.sample.as_ref()?.file(),
            Self::Drawn(_) | Self::Open(..) => None,
        }
    }
}

impl Generated {
    pub fn value(&self, parameter: &str) -> Option<&Value> {
        self.parameters.iter().find(|(name, _)| *name == parameter).map(|(_, value)| value)
    }
}

fn parameters() -> impl Iterator<Item = &'static Parameter> {
    KINDS.iter().flat_map(|kind| kind.parameters)
}

fn fields() -> &'static [&'static str] {
    static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let own = ["kind", "size", "seed", "sample", "modules", "vents_for"];
        let names = own.into_iter().chain(parameters().map(|parameter| parameter.name));
        names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    });
    &FIELDS
}

impl Serialize for Generated {
    /// With every parameter of its kind, given or not, so that `--set` knows them.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_own = |name| Kind::named(&self.kind).is_some_and(|kind| kind.parameter(name).is_some());
        let mut out = serializer.serialize_struct("Generated", fields().len())?;
        out.serialize_field("kind", &self.kind)?;
        out.serialize_field("size", &self.size)?;
        out.serialize_field("seed", &self.seed)?;
        for &name in fields() {
            match self.value(name) {
                Some(Value::Number(number)) => out.serialize_field(name, &Some(number))?,
                Some(Value::Word(word)) => out.serialize_field(name, &Some(word))?,
                None if is_own(name) => out.serialize_field(name, &None::<u64>)?,
                None => {}
            }
        }
        out.serialize_field("sample", &self.sample)?;
        out.serialize_field("vents_for", &self.vents_for)?;
        out.serialize_field("modules", &self.modules)?;
        out.end()
    }
}

impl<'de> Deserialize<'de> for Generated {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Generated", fields(), GeneratedVisitor)
    }
}

struct GeneratedVisitor;

impl<'de> Visitor<'de> for GeneratedVisitor {
    type Value = Generated;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a kind of map and its parameters")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Generated, A::Error> {
        let (mut map, mut given) = (Generated::default(), Vec::new());
        while let Some(Field(name)) = access.next_key()? {
            if given.contains(&name) {
                return Err(de::Error::duplicate_field(name));
            }
            given.push(name);
            match name {
                "kind" => map.kind = access.next_value()?,
                "size" => map.size = access.next_value()?,
                "seed" => map.seed = access.next_value()?,
                "sample" => map.sample = access.next_value()?,
                "modules" => map.modules = access.next_value()?,
                "vents_for" => map.vents_for = access.next_value()?,
                _ => {
                    let value = if parameters().any(|it| it.name == name && !it.words.is_empty()) {
                        access.next_value::<Option<_>>()?.map(Value::Word)
                    } else {
                        access.next_value::<Option<_>>()?.map(Value::Number)
                    };
                    map.parameters.extend(value.map(|value| (name, value)));
                }
            }
        }
        if given.contains(&"kind") { Ok(map) } else { Err(de::Error::missing_field("kind")) }
    }
}

/// One of [`fields`].
struct Field(&'static str);

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Field(""))
    }
}

impl Visitor<'_> for Field {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        let known = fields().iter().find(|&&known| known == name);
        known.map(|&known| Self(known)).ok_or_else(|| E::unknown_field(name, fields()))
    }
}

/// Serde's own would need `Generated((kind: …))`.
impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Map", &["Drawn", "Open", "File", "Generated"], MapVisitor)
    }
}

struct MapVisitor;

impl<'de> Visitor<'de> for MapVisitor {
    type Value = Map;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Map, A::Error> {
        #[derive(Deserialize)]
        #[serde(variant_identifier)]
        enum Word {
            Drawn,
            Open,
            File,
            Generated,
        }
        match access.variant()? {
            (Word::Drawn, rows) => rows.newtype_variant().map(Map::Drawn),
            (Word::Open, size) => size.tuple_variant(2, self),
            (Word::File, path) => path.newtype_variant().map(Map::File),
            (Word::Generated, fields) => Generated::deserialize(Fields(fields)).map(Map::Generated),
        }
    }

    /// The brackets of `Open`.
    fn visit_seq<A: de::SeqAccess<'de>>(self, size: A) -> Result<Map, A::Error> {
        let (width, height) = Deserialize::deserialize(de::value::SeqAccessDeserializer::new(size))?;
        Ok(Map::Open(width, height))
    }
}
