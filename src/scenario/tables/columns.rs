//! The columns of a CSV table. Reading and writing both follow this one list.

/// What a column tells of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Recipe,
    Station,
    /// The need that the row's recipe satisfies.
    Need,
    /// Whichever items the cell names.
    Items,
}

/// How a cell is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The name of the row's recipe or station.
    Key,
    Text,
    Number,
    YesOrNo,
    /// `2 iron + 1 coal`
    Amounts,
    /// `saw, saw, plane`
    Names,
    /// `(0, 1)`
    Numbers,
    /// `food (bread, fish), fuel (coal)`
    Groups,
}

pub struct Column {
    pub heading: &'static str,
    pub owner: Owner,
    /// Its name in RON.
    pub field: &'static str,
    pub form: Form,
}

const fn column(heading: &'static str, owner: Owner, field: &'static str, form: Form) -> Column {
    Column { heading, owner, field, form }
}

/// Designers' sheets have columns of their own called `cost`, `size` or `tags`, which must not be taken for
/// ours: hence the prefixes.
pub const COLUMNS: [Column; 31] = [
    column("recipe", Owner::Recipe, "", Form::Key),
    column("station", Owner::Station, "", Form::Key),
    column("seconds", Owner::Recipe, "seconds", Form::Number),
    column("ticks", Owner::Recipe, "ticks", Form::Number),
    column("inputs", Owner::Recipe, "inputs", Form::Amounts),
    column("outputs", Owner::Recipe, "outputs", Form::Amounts),
    column("worker", Owner::Station, "worker", Form::YesOrNo),
    column("priority", Owner::Station, "priority", Form::Number),
    column("chances", Owner::Recipe, "chances", Form::Amounts),
    column("jitter", Owner::Recipe, "jitter", Form::Number),
    column("satisfies", Owner::Recipe, "satisfies", Form::Text),
    column("need_hours", Owner::Need, "hours", Form::Numbers),
    column("input_tags", Owner::Items, "tags", Form::Groups),
    column("pooled_items", Owner::Items, "pooled", Form::Names),
    column("pool_caps", Owner::Items, "cap", Form::Amounts),
    column("recipe_label", Owner::Recipe, "label", Form::Text),
    column("recipe_icon", Owner::Recipe, "icon", Form::Text),
    column("recipe_color", Owner::Recipe, "color", Form::Text),
    column("station_label", Owner::Station, "label", Form::Text),
    column("station_icon", Owner::Station, "icon", Form::Text),
    column("station_color", Owner::Station, "color", Form::Text),
    column("station_speed", Owner::Station, "speed", Form::Number),
    column("station_upkeep", Owner::Station, "upkeep", Form::Amounts),
    column("station_size", Owner::Station, "size", Form::Numbers),
    column("station_stand", Owner::Station, "stand", Form::Numbers),
    column("station_turns", Owner::Station, "recipes", Form::Names),
    column("station_cost", Owner::Station, "cost", Form::Amounts),
    column("station_input_cap", Owner::Station, "input_cap", Form::Amounts),
    column("station_output_cap", Owner::Station, "output_cap", Form::Amounts),
    column("station_input_total", Owner::Station, "input_total", Form::Number),
    column("station_output_total", Owner::Station, "output_total", Form::Number),
];

/// A table has one of each of these.
pub const REQUIRED: [&[&str]; 5] =
    [&["recipe"], &["station"], &["seconds", "ticks"], &["inputs"], &["outputs"]];

impl Column {
    /// Whatever its case and spacing, and with or without a plural's `s`.
    pub fn headed(text: &str) -> Option<&'static Self> {
        let heading = text.to_lowercase().replace([' ', '-'], "_");
        COLUMNS.iter().find(|column| column.heading.trim_end_matches('s') == heading.trim_end_matches('s'))
    }
}

/// Where `worker` puts the stand: below the body's left edge.
pub fn usual_stand(station: &super::Fields) -> serde_json::Value {
    serde_json::json!([0, station.get("size").and_then(|size| size[1].as_u64()).unwrap_or(1)])
}
