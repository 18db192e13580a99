//! The entries of a scenario's set-up and script, each with where it is written.

use std::mem::take;

use crate::analysis::Vocabulary;
use crate::base::Tick;
use crate::scenario::format::{File, Order};
use crate::scenario::problem::{Checked, Problem, Within};

pub struct Entry {
    path: Vec<String>,
    /// `None` for the set-up, which comes before tick 0 and may not be refused.
    pub tick: Option<Tick>,
    /// It was written in `Then(…)`.
    pub waits: bool,
    pub order: Order,
}

/// A way through a file's fields and lists, outermost first.
pub fn path(steps: &[&dyn ToString]) -> Vec<String> {
    steps.iter().map(|step| step.to_string()).collect()
}

/// Takes them out of the file, in the order that they are carried out.
pub fn entries(file: &mut File) -> Vec<Entry> {
    fn of<T>(list: &'static str, written: &mut Vec<T>, verb: fn(T) -> Order) -> impl Iterator<Item = Entry> {
        take(written)
            .into_iter()
            .enumerate()
            .map(move |(index, it)| Entry::set_up(&[&list, &index], verb(it)))
    }
    let scripted = |(index, (tick, order))| {
        let (waits, order) = if let Order::Then(order) = order { (true, *order) } else { (false, order) };
        // A script's command is the second of a pair.
        Entry { path: path(&[&"script", &index, &1]), tick: Some(tick), waits, order }
    };
    of("doors", &mut file.doors, Order::Door)
        .chain(of("placed", &mut file.placed, Order::Place))
        .chain(of("zones", &mut file.zones, Order::Zone))
        .chain(of("belts", &mut file.belts, Order::Belt))
        .chain(of("routes", &mut file.routes, Order::Route))
        .chain(of("stock", &mut file.stock, Order::Give))
        .chain(of("colonists", &mut file.colonists, Order::Spawn))
        .chain(take(&mut file.script).into_iter().enumerate().map(scripted))
        .collect()
}

impl Entry {
    pub fn set_up(steps: &[&dyn ToString], order: Order) -> Self {
        Self { path: path(steps), tick: None, waits: false, order }
    }

    /// Another order that comes of the same text.
    pub fn with(&self, order: Order) -> Self {
        Self { path: self.path.clone(), order, ..*self }
    }

    /// The field of the file that it is in.
    pub fn list(&self) -> &str {
        &self.path[0]
    }

    pub fn locate<T>(&self, result: Checked<T>) -> Checked<T> {
        result.map_err(|problem| self.path.iter().rfold(problem, Problem::within))
    }

    pub fn check_names(&mut self, vocabulary: &Vocabulary) -> Checked {
        let mut mentions = self.order.mentions().into_iter();
        let checked = mentions
            .try_for_each(|(field, role, name)| vocabulary.check(role, name).within(name).within(field));
        self.locate(checked)
    }
}
