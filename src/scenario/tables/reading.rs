//! From the rows of a CSV table to definitions.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::columns::{Column, Form, Owner, usual_stand};
use super::draft::{Draft, vet};
use super::grid::{Grid, Row};
use super::numbers::{Decimals, is_number};
use super::{Fields, listed, terms};
use crate::scenario::Error;
use crate::scenario::source::Source;

const YES: [&str; 13] = ["yes", "y", "true", "1", "x", "✓", "ja", "wahr", "oui", "vrai", "sí", "si", "sim"];
const NO: [&str; 9] = ["no", "n", "false", "0", "nein", "falsch", "non", "faux", "não"];

/// What spreadsheets save in place of a formula that failed.
const FAILURES: [&str; 10] =
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

struct Reader<'a> {
    source: &'a Source,
    decimals: Decimals,
    draft: Draft,
    /// For each recipe, the row that gave its numbers.
    first_rows: HashMap<&'a str, usize>,
}

pub fn read(source: &Source) -> Result<Draft, Error> {
    let grid = Grid::read(source)?;
    let numbers = grid.rows.iter().flat_map(|row| &row.cells).flat_map(|(column, text)| match column.form {
        Form::Number => vec![text.as_str()],
        Form::Amounts => terms::split(text).unwrap_or_default().into_iter().map(|(count, _)| count).collect(),
        _ => Vec::new(),
    });
    let decimals = Decimals::of(numbers, grid.delimiter);
    let mut reader = Reader { source, decimals, draft: Draft::default(), first_rows: HashMap::new() };
    grid.rows.iter().try_for_each(|row| reader.row(row))?;
    reader.check_pluses(&grid)?;
    reader.place_stands();
    reader.note_oddities(&grid);
    Ok(reader.draft)
}

impl<'a> Reader<'a> {
    fn row(&mut self, row: &'a Row) -> Result<(), Error> {
        let source = self.source;
        let name = row.get("recipe").ok_or_else(|| row.error(source, "the `recipe` has no name"))?;
        let mut recipe = Fields::new();
        if let Some(station) = row.get("station") {
            self.draft.stations.declare(station, &row.span);
            if !self.draft.assign(name, station) {
                return Err(row.error_at(source, name, format!("`{name}` is given twice for `{station}`")));
            }
        }
        for (column, text) in &row.cells {
            let taken =
                self.value(column.form, text).and_then(|value| self.take(row, column, value, &mut recipe));
            taken.map_err(|cause| row.error_at(source, text, format!("in `{}`, {cause}", column.heading)))?;
        }

        // A further row for a further station may repeat the recipe, or leave it blank.
        let first = *self.first_rows.entry(name).or_insert(row.number);
        let known = self.draft.recipes.declare(name, &row.span);
        if first == row.number {
            *known = recipe;
        } else if !recipe.is_empty() && recipe != *known {
            let message =
                format!("`{name}` is given twice, and differs from row {first}; rename one of them");
            return Err(row.error_at(source, name, message));
        }
        Ok(())
    }

    fn value(&self, form: Form, text: &str) -> Result<Value, String> {
        let names =
            |text: &str| -> Value { text.split(',').map(str::trim).filter(|it| !it.is_empty()).collect() };
        if let Some(failure) = FAILURES.iter().find(|&failure| text.contains(failure)) {
            return Err(format!(
                "`{failure}` is what is left of a formula that failed; mend it in the sheet"
            ));
        }
        Ok(match form {
            Form::Key | Form::Text => text.into(),
            Form::Number => self.decimals.parse(text)?,
            Form::Names => names(text),
            Form::YesOrNo => match text.to_lowercase().as_str() {
                word if YES.contains(&word) => true.into(),
                word if NO.contains(&word) => false.into(),
                _ => return Err(format!("`{text}` is neither `yes` nor `no`")),
            },
            Form::Numbers => {
                let words = text.split(['(', ')', ',', ';', 'x', '×', ' ']).filter(|word| !word.is_empty());
                words.map(|word| self.decimals.parse(word)).collect::<Result<_, _>>()?
            }
            Form::Amounts => {
                let mut amounts = Fields::new();
                for (count, item) in terms::split(text)? {
                    if amounts.insert(item.to_owned(), self.decimals.parse(count)?).is_some() {
                        return Err(format!("`{item}` is given twice"));
                    }
                }
                amounts.into()
            }
            Form::Groups => {
                let group = |group: &str| {
                    let (tag, items) =
                        group.split_once('(').ok_or("write each tag like `food (bread, fish)`")?;
                    Ok((tag.trim_start_matches(',').trim().to_owned(), names(items)))
                };
                text.split_terminator(')').map(group).collect::<Result<_, &str>>()?
            }
        })
    }

    /// Gives a cell's value to whatever its column tells of.
    fn take(&mut self, row: &Row, column: &Column, value: Value, recipe: &mut Fields) -> Result<(), String> {
        let (Draft { items, needs, stations, .. }, span) = (&mut self.draft, &row.span);
        let set = |fields: &mut Fields, name: &str, value: Value| {
            if column.form != Form::YesOrNo {
                vet(column.owner, column.field, &value)?;
            }
            match fields.insert(column.field.to_owned(), value.clone()) {
                Some(old) if old != value => Err(format!("an earlier row says otherwise of `{name}`")),
                _ => Ok(()),
            }
        };
        let entries = || value.as_object().into_iter().flatten();
        let names =
            |list: &Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap_or_default() };
        if column.form == Form::Amounts {
            entries().for_each(|(item, _)| _ = items.declare(item, span));
        }
        match (column.owner, column.form) {
            (_, Form::Key) => Ok(()),
            (_, Form::Amounts) if entries().next().is_none() => Ok(()),
            (Owner::Recipe, _) => {
                value.as_str().filter(|_| column.field == "satisfies").map(|need| needs.declare(need, span));
                set(recipe, "", value)
            }
            // A sheet may have `no` and `0` all the way down.
            (Owner::Station, _) => match row.get("station") {
                Some(name) => set(stations.declare(name, span), name, value),
                None if value == false || value == 0 => Ok(()),
                None => Err("this tells of a station, and the row names none".to_owned()),
            },
            (Owner::Need, _) => {
                let name = row.get("satisfies").ok_or("this tells of a need, and `satisfies` names none")?;
                set(needs.declare(name, span), name, value)
            }
            (Owner::Items, Form::Groups) => {
                for (tag, item) in
                    entries().flat_map(|(tag, it)| names(it).into_iter().map(move |it| (tag, it)))
                {
                    let tags = items
                        .declare(&item, span)
                        .entry(column.field)
                        .or_insert_with(|| Value::Array(Vec::new()));
                    if let Some(tags) =
                        tags.as_array_mut().filter(|tags| !tags.contains(&tag.as_str().into()))
                    {
                        tags.push(tag.as_str().into());
                    }
                }
                Ok(())
            }
            (Owner::Items, Form::Names) => {
                names(&value).iter().try_for_each(|item| set(items.declare(item, span), item, true.into()))
            }
            (Owner::Items, _) => {
                entries().try_for_each(|(item, it)| set(items.declare(item, span), item, it.clone()))
            }
        }
    }

    /// `2 iron+coal` and `2 iron 1 coal` are one item if the table makes one of that name, and suspect if it
    /// knows the parts.
    fn check_pluses(&self, grid: &Grid) -> Result<(), Error> {
        let cells = |heading| grid.rows.iter().filter_map(move |row| Some((row, row.get(heading)?)));
        let items = |cell| terms::split(cell).unwrap_or_default().into_iter().map(|(_, item)| item);
        let made: HashSet<_> = cells("outputs").flat_map(|(_, cell)| items(cell)).collect();
        let is_known = |part: &str| self.draft.items.0.contains_key(part.trim());
        let lacks_a_plus = |item: &str| {
            let words: Vec<_> = item.split(' ').collect();
            (1..words.len().saturating_sub(1)).filter(|&at| is_number(words[at])).any(|at| {
                ["&", "and"].contains(&words[at - 1])
                    || is_known(&words[..at].join(" "))
                    || is_known(&words[at + 1..].join(" "))
            })
        };
        let is_sum = |item: &str| item.contains('+') && item.split('+').all(is_known) || lacks_a_plus(item);
        for (row, cell) in cells("inputs") {
            let is_bare = |item: &str| !made.contains(item) && !cell.contains(&format!("({item})"));
            if let Some(item) = items(cell).find(|item| is_sum(item) && is_bare(item)) {
                let message = format!(
                    "`{item}` may be one item or several; join items with ` + `, or write `({item})`"
                );
                return Err(row.error_at(self.source, item, message));
            }
        }
        Ok(())
    }

    /// A recipe that satisfies a need can only be used from a stand, so that goes without saying.
    fn place_stands(&mut self) {
        let Draft { recipes, stations, makers, .. } = &mut self.draft;
        let personal =
            makers.iter().filter(|(recipe, _)| recipes.0[*recipe].fields.contains_key("satisfies"));
        for &station in personal.flat_map(|(_, makers)| makers) {
            stations.0[station].fields.entry("worker").or_insert(true.into());
        }
        for station in stations.0.values_mut().map(|entry| &mut entry.fields) {
            if station.remove("worker") == Some(true.into()) && !station.contains_key("stand") {
                station.insert("stand".to_owned(), usual_stand(station));
            }
        }
    }

    /// What is allowed, and may yet be a slip.
    fn note_oddities(&mut self, grid: &Grid) {
        let Draft { items, recipes, stations, makers, notes, .. } = &mut self.draft;
        let mut note = |what: &str, names: Vec<&String>| {
            notes.extend((!names.is_empty()).then(|| format!("{what}: {}", listed(names))));
        };
        note("columns not read", grid.ignored.iter().collect());
        note("recipes with no station", recipes.0.keys().filter(|it| !makers.contains_key(*it)).collect());
        for section in [items, stations] {
            let mut seen = HashMap::new();
            let twins =
                section.0.keys().filter_map(|name| Some([seen.insert(name.to_lowercase(), name)?, name]));
            note("names that differ only in case, and so name different things", twins.flatten().collect());
        }
    }
}
