//! Definitions as a CSV table: a row for each recipe at each of its stations, and only the columns in use.

use std::collections::{BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use super::columns::{COLUMNS, Column, Form, Owner, REQUIRED, usual_stand};
use super::{Fields, Layout, composed, fields, listed, terms, tree};
use crate::base::Ratio;
use crate::defs::Clock;
use crate::scenario::format::{File, Names, Number, Recipe};
use crate::scenario::source::Source;
use crate::scenario::{Error, Sheet};

/// The text of the file, and notes of what a table can't hold.
pub fn to_csv(file: &File) -> Result<(String, Vec<String>), Error> {
    let file = &in_seconds(composed(file)?);
    let rows = Writer::new(file).rows();
    let has = |at: usize| rows.iter().any(|row| !row[at].is_empty());
    let is_required = |at: usize| match COLUMNS[at].heading {
        "seconds" => rows.is_empty(),
        heading => REQUIRED.contains(&&[heading][..]),
    };
    let shown: Vec<_> = (0..COLUMNS.len()).filter(|&at| has(at) || is_required(at)).collect();
    let mut sheet = Sheet::new(shown.iter().map(|&at| COLUMNS[at].heading));
    rows.iter().for_each(|row| sheet.row(shown.iter().map(|&at| &row[at])));
    let text = sheet.into_file_text();

    // Reading it back is what finds the losses, so none can be overlooked.
    let unfit = |cause: String| Error::new(format!("these recipes can't be written as a table: {cause}"));
    let back = Source::new("table.csv", &text).and_then(|source| Layout::Csv.read(&source));
    let back = back.map_err(|error| unfit(error.message().to_owned()))?.file;
    let rules =
        |file: &File, name| file.recipes.get(name).map(|it| tree(&Recipe { label: None, ..it.clone() }));
    if let Some(name) = file.recipes.keys().find(|&name| rules(&back, name) != rules(file, name)) {
        return Err(unfit(format!("a name in {name:?} would change, since a cell keeps no odd spaces")));
    }
    let losses = [
        losses("items", &file.items, &back.items),
        losses("needs", &file.needs, &back.needs),
        losses("recipes", &file.recipes, &back.recipes),
        losses("stations", &file.stations, &back.stations),
        losses("room kinds", &file.room_kinds, &back.room_kinds),
        losses("perks", &file.perks, &back.perks),
        Vec::from_iter((!fields(&file.clock).is_empty()).then(|| "the `clock`".to_owned())),
    ];
    Ok((text, losses.concat().iter().map(|loss| format!("a table can't hold {loss}")).collect()))
}

/// A table has no clock, so ticks of any other length than the usual must be written as seconds.
fn in_seconds(mut file: File) -> File {
    let usual = Clock::default().ticks_per_second;
    if let Some(pace) = file.clock.ticks_per_second.filter(|&pace| pace != usual && pace > 0) {
        for recipe in file.recipes.values_mut() {
            let seconds =
                recipe.ticks.take().map(|Number(ticks)| Number(ticks / Ratio::from(u64::from(pace))));
            recipe.seconds = seconds.or(recipe.seconds);
        }
    }
    file
}

fn losses<T: Serialize>(section: &str, before: &Names<T>, after: &Names<T>) -> Vec<String> {
    let (mut gone, mut lost, mut losers) = (Vec::new(), IndexSet::new(), IndexSet::new());
    for (name, old) in before.iter() {
        let Some(new) = after.get(name).map(fields) else {
            gone.push(name);
            continue;
        };
        let as_set =
            |list: &Value| Some(list.as_array()?.iter().map(Value::to_string).collect::<BTreeSet<_>>());
        for (field, value) in fields(old) {
            let is_kept = |new: &Value| *new == value || field == "tags" && as_set(new) == as_set(&value);
            if value != false && !new.get(&field).is_some_and(is_kept) {
                lost.insert(field);
                losers.insert(name);
            }
        }
    }
    let gone = (!gone.is_empty()).then(|| format!("{section} that no recipe names: {}", listed(gone)));
    let lost = (!lost.is_empty()).then(|| format!("{} of the {section} {}", listed(lost), listed(losers)));
    gone.into_iter().chain(lost).collect()
}

struct Writer<'a> {
    file: &'a File,
    /// Only what a row doesn't already imply.
    stations: Vec<Fields>,
    makers: HashMap<&'a str, IndexSet<usize>>,
    tagged: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Writer<'a> {
    fn new(file: &'a File) -> Self {
        let (mut makers, mut tagged) = (HashMap::<_, IndexSet<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (name, item) in file.items.iter() {
            item.tags.iter().for_each(|tag| tagged.entry(tag.as_str()).or_default().push(name.as_str()));
        }
        let has_workers = file.stations.values().any(|station| station.stand.is_some());
        let stations = file.stations.values().enumerate().map(|(place, station)| {
            station.recipes.iter().for_each(|it| _ = makers.entry(it.as_str()).or_default().insert(place));
            let mut fields = fields(station);
            let (stand, places) =
                (usual_stand(&fields), station.recipes.iter().map(|it| file.recipes.get_index_of(it)));
            let is_in_row_order = places.is_sorted_by(|a, b| a < b);
            fields.retain(|field, value| {
                !(field == "stand" && *value == stand || field == "recipes" && is_in_row_order)
            });
            fields.extend(has_workers.then(|| ("worker".to_owned(), station.stand.is_some().into())));
            fields
        });
        Self { stations: stations.collect(), file, makers, tagged }
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for (name, recipe) in self.file.recipes.iter() {
            let need = recipe.satisfies.as_ref().and_then(|need| self.file.needs.get(need));
            let (recipe, need) = (fields(recipe), need.map(fields).unwrap_or_default());
            let makers = self.makers.get(name.as_str());
            let makers = makers.map_or(vec![None], |makers| makers.iter().copied().map(Some).collect());
            for maker in makers {
                let station = maker.map(|place| &self.stations[place]);
                let items = self.items([Some(&recipe), station].into_iter().flatten());
                let cell = |column: &Column| match (column.owner, column.form) {
                    (Owner::Recipe, Form::Key) => Some(name.clone()),
                    (_, Form::Key) => Some(self.file.stations.get_index(maker?)?.0.clone()),
                    (Owner::Recipe, form) => Some(text(form, recipe.get(column.field)?)),
                    (Owner::Station, form) => Some(text(form, station?.get(column.field)?)),
                    (Owner::Need, form) => Some(text(form, need.get(column.field)?)),
                    (Owner::Items, form) => Some(text(form, &items[column.field])),
                };
                rows.push(COLUMNS.iter().map(|column| cell(column).unwrap_or_default()).collect());
            }
        }
        rows
    }

    /// What there is to say of the items and tags that a row names, by field.
    fn items<'f>(&self, row: impl Iterator<Item = &'f Fields>) -> Value {
        let named: IndexSet<_> =
            row.flat_map(Fields::values).filter_map(Value::as_object).flat_map(Fields::keys).collect();
        let items = || named.iter().filter_map(|&name| Some((name, self.file.items.get(name)?)));
        let tags: IndexMap<_, _> =
            named.iter().filter_map(|it| self.tagged.get_key_value(it.as_str())).collect();
        let pooled: Vec<_> =
            items().filter(|(_, item)| item.pooled == Some(true)).map(|(name, _)| name).collect();
        let caps: IndexMap<_, _> =
            items().filter_map(|(name, item)| Some((name, tree(item.cap.as_ref()?)))).collect();
        serde_json::json!({ "tags": tags, "pooled": pooled, "cap": caps })
    }
}

fn text(form: Form, value: &Value) -> String {
    let plain = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    };
    let list = |list: &Value| list.as_array().into_iter().flatten().map(plain).collect::<Vec<_>>().join(", ");
    let entries = value.as_object().into_iter().flatten();
    match form {
        Form::Key | Form::Text | Form::Number => plain(value),
        Form::YesOrNo => if *value == true { "yes" } else { "no" }.to_owned(),
        Form::Amounts => terms::join(entries.map(|(item, count)| (plain(count), item.as_str()))),
        Form::Names => list(value),
        // Excel would take `(7)` for an accountant's -7.
        Form::Numbers if value.get(1).is_none() => list(value),
        Form::Numbers => format!("({})", list(value)),
        Form::Groups => {
            entries.map(|(tag, items)| format!("{tag} ({})", list(items))).collect::<Vec<_>>().join(", ")
        }
    }
}
