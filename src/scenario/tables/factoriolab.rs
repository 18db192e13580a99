//! FactorioLab's data sets, from the first ones to those that say `machine` and give numbers as strings.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::columns::Owner;
use super::draft::{Draft, vet};
use super::numbers::Decimals;
use super::{Fields, listed};
use crate::scenario::Error;
use crate::scenario::format::Names;
use crate::scenario::problem::{Checked, Problem, Within};
use crate::scenario::source::Source;
use crate::scenario::syntax::Node;

#[derive(Deserialize)]
#[serde(expecting = "a FactorioLab data set, with `items` and `recipes`")]
struct DataSet {
    #[serde(default)]
    items: Vec<Item>,
    recipes: Vec<Recipe>,
}

#[derive(Deserialize)]
#[serde(expecting = "an item")]
struct Item {
    id: String,
    name: Option<String>,
    #[serde(alias = "factory")]
    machine: Option<Machine>,
    #[serde(flatten)]
    rest: IndexMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a machine")]
struct Machine {
    speed: Option<Value>,
    #[serde(flatten)]
    rest: IndexMap<String, IgnoredAny>,
}

/// Its `catalyst` only repeats amounts that `in` and `out` have counted.
#[derive(Deserialize)]
#[serde(expecting = "a recipe")]
struct Recipe {
    id: String,
    name: Option<String>,
    time: Value,
    #[serde(rename = "in")]
    inputs: Option<Names<Value>>,
    /// The oldest sets leave it out for one of the item that shares the recipe's id.
    out: Option<Names<Value>>,
    #[serde(default)]
    producers: Vec<String>,
    #[serde(flatten)]
    rest: IndexMap<String, IgnoredAny>,
}

/// What a data set may tell of that is not imported, and the keys that show it.
const LEFT_OUT: [(&str, &[&str]); 8] = [
    ("modules", &["module", "modules"]),
    ("beacons", &["beacon"]),
    ("power", &["usage", "drain"]),
    ("fuel", &["fuel", "consumption"]),
    ("pollution", &["pollution"]),
    ("built-in productivity", &["baseEffect"]),
    ("belts and pipes", &["belt", "pipe"]),
    ("the time that a silo spends on its parts", &["part"]),
];

pub fn read(source: &Source) -> Result<Draft, Error> {
    let set: DataSet = serde_json::from_str(&source.text).map_err(|error| {
        let at = source.start_of_line(error.line()) + error.column().saturating_sub(1);
        let message = error.to_string();
        source.error(at..at + 1, message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
    })?;
    set.draft().map_err(|problem| source.report(problem))
}

impl DataSet {
    fn draft(&self) -> Checked<Draft> {
        let (mut draft, mut items) = (Draft::default(), IndexMap::new());
        for item in &self.items {
            if items.insert(&item.id, item).is_some() {
                return Err(twice(&item.id)).within("items");
            }
            *draft.items.declare(&item.id, &(0..0)) = labelled(&item.name);
        }
        for recipe in &self.recipes {
            if draft.recipes.0.contains_key(&recipe.id) {
                return Err(twice(&recipe.id)).within("recipes");
            }
            let fields = recipe.fields().within(&recipe.id).within("recipes")?;
            let named = fields.values().filter_map(Value::as_object).flat_map(Fields::keys);
            named.for_each(|item| _ = draft.items.declare(item, &(0..0)));
            *draft.recipes.declare(&recipe.id, &(0..0)) = fields;
            for producer in &recipe.producers {
                if !draft.stations.0.contains_key(producer) {
                    let fields = items.get(producer).map_or(Ok(Fields::new()), |item| item.as_station());
                    *draft.stations.declare(producer, &(0..0)) =
                        fields.within(producer).within("stations")?;
                }
                draft.assign(&recipe.id, producer);
            }
        }
        draft.notes.extend(self.left_out());
        let strangers: Vec<_> = draft.stations.0.keys().filter(|name| !items.contains_key(name)).collect();
        if !strangers.is_empty() {
            draft.notes.push(format!(
                "producers that are not among its `items`, so of speed 1: {}",
                listed(strangers)
            ));
        }
        Ok(draft)
    }

    fn left_out(&self) -> Option<String> {
        let machines = self.items.iter().flat_map(|item| &item.machine).map(|machine| &machine.rest);
        let unread = self
            .items
            .iter()
            .map(|it| &it.rest)
            .chain(machines)
            .chain(self.recipes.iter().map(|it| &it.rest));
        let keys: IndexSet<_> = unread.flat_map(IndexMap::keys).map(String::as_str).collect();
        let found = LEFT_OUT.iter().filter(|(_, signs)| signs.iter().any(|sign| keys.contains(sign)));
        let found: Vec<_> = found.map(|&(what, _)| what).collect();
        (!found.is_empty()).then(|| format!("left out: {}", found.join(", ")))
    }
}

impl Item {
    fn as_station(&self) -> Checked<Fields> {
        let mut fields = labelled(&self.name);
        if let Some(speed) = self.machine.as_ref().and_then(|machine| machine.speed.as_ref()) {
            set(&mut fields, Owner::Station, "speed", number(speed)?)?;
        }
        fields.retain(|_, value| *value != 1);
        Ok(fields)
    }
}

impl Recipe {
    fn fields(&self) -> Checked<Fields> {
        // A fuel's recipe has counts of 0, which FactorioLab fills in from the machine's power.
        let amounts = |written: &Names<Value>| -> Checked<Value> {
            let counts = written.iter().map(|(item, count)| Ok((item.clone(), number(count)?)));
            counts.filter(|it| !it.as_ref().is_ok_and(|(_, count)| *count == 0)).collect()
        };
        let mut fields = labelled(&self.name);
        set(&mut fields, Owner::Recipe, "seconds", number(&self.time)?)?;
        set(&mut fields, Owner::Recipe, "inputs", self.inputs.as_ref().map_or(Ok(json!({})), amounts)?)?;
        set(
            &mut fields,
            Owner::Recipe,
            "outputs",
            self.out.as_ref().map_or(Ok(json!({ &self.id: 1 })), amounts)?,
        )?;
        Ok(fields)
    }
}

fn labelled(name: &Option<String>) -> Fields {
    name.iter().map(|name| ("label".to_owned(), name.as_str().into())).collect()
}

fn set(fields: &mut Fields, owner: Owner, field: &str, value: Value) -> Checked {
    vet(owner, field, &value).map_err(Problem::new)?;
    fields.insert(field.to_owned(), value);
    Ok(())
}

fn number(written: &Value) -> Checked<Value> {
    let text = written.as_str().map_or_else(|| written.to_string(), |text| text.trim().to_owned());
    Decimals::Known('.').parse(&text).map_err(Problem::new)
}

fn twice(id: &str) -> Problem {
    Problem::new(format!("`{id}` is given twice")).within(id)
}

/// Marks each definition's id.
pub fn outline(source: &Source) -> Option<Node> {
    let root = Node::parse(&source.text)?;
    let ids = |section| -> Vec<_> {
        let spans =
            root.child(section).into_iter().flat_map(|it| &it.children).filter_map(|it| it.child("id"));
        spans
            .filter_map(|id| {
                Some((serde_json::from_str(&source.text[id.span.clone()]).ok()?, id.span.clone()))
            })
            .collect()
    };
    Some(Node::of_sections([
        ("items", ids("items")),
        ("recipes", ids("recipes")),
        ("stations", ids("items")),
    ]))
}
