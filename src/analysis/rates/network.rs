//! The balance of every item, need and working hour, as a linear program.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::looped;
use super::process::Process;
use super::program::{Failure, Program};
use super::{Balance, Line, Plan};
use crate::analysis::MeanCycle;
use crate::base::Catalog;
use crate::defs::{Defs, ItemKindId, NeedId};

/// The first rows are the items, and the first columns the processes, in cycles a tick.
pub struct Network<'a> {
    pub defs: &'a Defs,
    pub processes: Vec<Process>,
    pub program: Program,
    /// What some process makes on balance.
    pub made: BTreeSet<ItemKindId>,
    /// The column of what is left over, for each item that is not a tag.
    pub surplus: BTreeMap<ItemKindId, usize>,
    /// The column that counts how often each need is met.
    pub served: Catalog<NeedId, usize>,
    /// The column that counts the colonists at a stand.
    pub labour: usize,
    /// In order.
    items: Vec<ItemKindId>,
    supply: BTreeMap<ItemKindId, usize>,
    /// The columns in which an item is used for a tag of its.
    stand_ins: Vec<(ItemKindId, usize)>,
}

impl<'a> Network<'a> {
    /// Nothing is wanted yet, and nothing supplied.
    pub fn new(defs: &'a Defs, processes: Vec<Process>) -> Self {
        Self::of_items(defs, defs.items.iter().map(|(item, _)| item).collect(), processes)
    }

    /// As [`Self::new`], with rows for only the items that these processes take and yield.
    pub fn narrow(defs: &'a Defs, processes: Vec<Process>) -> Self {
        let named = processes.iter().flat_map(|it| it.cycle.inputs.iter().chain(&it.cycle.outputs));
        let items: BTreeSet<_> = named.flat_map(|&(item, _)| defs.members(item).chain([item])).collect();
        Self::of_items(defs, Vec::from_iter(items), processes)
    }

    fn of_items(defs: &'a Defs, items: Vec<ItemKindId>, processes: Vec<Process>) -> Self {
        let row = |item| row_among(&items, item);
        let rows = |process: &Process| process.net.iter().map(|&(item, net)| (row(item), net)).collect();
        let mut program = Program {
            totals: vec![0.0; items.len()],
            columns: processes.iter().map(rows).collect(),
            ..Program::default()
        };
        let (mut surplus, mut stand_ins) = (BTreeMap::new(), Vec::new());
        for &item in &items {
            for &member in &defs.items[item].members {
                stand_ins.push((member, program.add_column(vec![(row(member), -1.0), (row(item), 1.0)])));
            }
            if !defs.items[item].is_tag() {
                surplus.insert(item, program.add_column(vec![(row(item), -1.0)]));
            }
        }
        let mut sum = |share: &dyn Fn(&Process) -> Option<f64>| {
            let entries = processes.iter().enumerate().filter_map(|(column, it)| Some((column, share(it)?)));
            let row = program.add_row(entries, 0.0);
            program.add_column(vec![(row, -1.0)])
        };
        let served = defs
            .needs
            .iter()
            .map(|(need, _)| sum(&|it| (it.satisfies == Some(need)).then_some(1.0)))
            .collect();
        let labour = sum(&|process| process.has_worker.then_some(process.cycle.ticks));
        let made = processes.iter().flat_map(Process::makes).collect();
        Self {
            defs,
            processes,
            program,
            made,
            surplus,
            served,
            labour,
            items,
            supply: BTreeMap::new(),
            stand_ins,
        }
    }

    pub fn row(&self, item: ItemKindId) -> usize {
        row_among(&self.items, item)
    }

    /// Forbids a surplus wherever less could be made instead: of all but the `products`, and what is made
    /// beside something else. That leaves as much to be had, and far fewer choices. Returns the columns as
    /// they were.
    pub fn close_needless_surplus(
        &mut self,
        products: &BTreeSet<ItemKindId>,
    ) -> Vec<(usize, Vec<(usize, f64)>)> {
        let joint = self.processes.iter().filter(|it| it.satisfies.is_some() || it.makes().count() > 1);
        let spare: BTreeSet<_> = joint.flat_map(Process::makes).chain(products.iter().copied()).collect();
        let needless = self.surplus.iter().filter(|(item, _)| !spare.contains(item));
        needless.map(|(_, &column)| (column, std::mem::take(&mut self.program.columns[column]))).collect()
    }

    /// Lets an item come from outside, and returns the column of how much does.
    pub fn supply(&mut self, item: ItemKindId) -> usize {
        let row = self.row(item);
        *self.supply.entry(item).or_insert_with(|| self.program.add_column(vec![(row, 1.0)]))
    }

    /// The items that no process makes on balance.
    pub fn unmade(&self) -> Vec<ItemKindId> {
        self.surplus.keys().copied().filter(|item| !self.made.contains(item)).collect()
    }

    pub fn is_supplied(&self, item: ItemKindId) -> bool {
        self.supply.contains_key(&item)
    }

    /// Least surplus, then least supply of what nothing makes, then fewest stations. The `products` are
    /// no surplus.
    pub fn solve(&self, products: &BTreeSet<ItemKindId>) -> Result<Vec<f64>, Failure> {
        let sum = |columns: &BTreeMap<ItemKindId, usize>, counts: &dyn Fn(&ItemKindId) -> bool| {
            self.program.aim(columns.iter().filter(|(item, _)| counts(item)).map(|(_, &it)| (it, 1.0)))
        };
        let mut aims = vec![
            sum(&self.surplus, &|item| !products.contains(item)),
            sum(&self.supply, &|item| !self.made.contains(item)),
            self.program.aim(self.processes.iter().map(|process| process.cycle.ticks).enumerate()),
        ];
        if self.supply.keys().any(|item| self.made.contains(item)) {
            aims.push(sum(&self.supply, &|item| self.made.contains(item)));
        }
        let least = self.program.least(&aims)?;
        Ok(self.round_again(&least, aims, products).unwrap_or(least))
    }

    /// Where a loop hands back more of a by-product than it needs, the plan that sends all of it round
    /// again, and so leaves the surplus at the loop's other end. It may take no other recipe, no more
    /// supplies, and leave no more of anything outside the loops.
    fn round_again(
        &self,
        least: &[f64],
        aims: Vec<Vec<f64>>,
        products: &BTreeSet<ItemKindId>,
    ) -> Option<Vec<f64>> {
        let (running, idle): (Vec<_>, Vec<_>) = (0..self.processes.len()).partition(|&it| least[it] > 0.0);
        let looped = looped(self.defs, &Vec::from_iter(running.iter().map(|&it| &self.processes[it])));
        let is_spare = |item: &ItemKindId| looped.get(item) == Some(&true) && !products.contains(item);
        let handed_back = self.surplus.iter().filter(|(item, _)| is_spare(item)).map(|(_, &column)| column);
        handed_back.clone().find(|&column| least[column] > 0.0)?;

        let outside = self.surplus.iter().filter(|(item, _)| !looped.contains_key(item));
        let mut program = self.program.clone();
        for (_, &column) in outside.chain(&self.supply) {
            if least[column] > 0.0 {
                program.add_limit([(column, 1.0)], least[column]);
            } else {
                program.columns[column].clear();
            }
        }
        idle.into_iter().for_each(|column| program.columns[column].clear());
        let first = program.aim(handed_back.map(|column| (column, 1.0)));
        let rest = aims.into_iter().map(|costs| program.aim(costs.into_iter().enumerate()));
        program.least(&Vec::from_iter([first].into_iter().chain(rest))).ok()
    }

    /// The stations and items of a solution.
    pub fn read(&self, values: &[f64]) -> Plan {
        let (mut lines, mut items) = (BTreeMap::new(), BTreeMap::<_, Balance>::new());
        for (process, &cycles) in self.processes.iter().zip(values).filter(|&(_, &cycles)| cycles > 0.0) {
            let Process { recipe, kind, .. } = *process;
            let line =
                lines.entry((recipe, kind)).or_insert(Line { recipe, kind, stations: 0.0, cycles: 0.0 });
            line.stations += cycles * process.cycle.ticks;
            line.cycles += cycles;
            let MeanCycle { inputs, outputs, .. } = &process.cycle;
            inputs.iter().for_each(|&(item, count)| items.entry(item).or_default().used += count * cycles);
            outputs.iter().for_each(|&(item, count)| items.entry(item).or_default().made += count * cycles);
        }
        let mut add = |(item, column): (ItemKindId, usize), field: fn(&mut Balance) -> &mut f64| {
            if values[column] > 0.0 {
                *field(items.entry(item).or_default()) += values[column];
            }
        };
        self.stand_ins.iter().for_each(|&entry| add(entry, |it| &mut it.used));
        self.supply.iter().for_each(|(&item, &column)| add((item, column), |it| &mut it.supply));
        self.surplus.iter().for_each(|(&item, &column)| add((item, column), |it| &mut it.surplus));
        items.retain(|item, _| self.surplus.contains_key(item));
        Plan { lines: lines.into_values().collect(), items, ..Plan::default() }
    }
}

fn row_among(items: &[ItemKindId], item: ItemKindId) -> usize {
    items.binary_search(&item).expect("the network has a row for it")
}
