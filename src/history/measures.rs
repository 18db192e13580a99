//! The measures by which two runs are set side by side.

use crate::analysis::Expr;
use crate::defs::Defs;
use crate::world::World;

/// One measure, in each of two runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// As an expression writes it.
    pub measure: String,
    pub values: [f64; 2],
}

impl Pair {
    /// Of the second over the first.
    pub fn gain(&self) -> f64 {
        self.values[1] - self.values[0]
    }
}

/// What a colony is for: each item made, and each need met.
pub(super) fn outputs(defs: &Defs) -> Vec<Expr> {
    let produced = defs.items.values().map(|item| format!("produced({})", item.name));
    let satisfied = defs.needs.values().map(|need| format!("satisfied({})", need.name));
    compile(produced.chain(satisfied), defs)
}

/// The outputs, and what it took to get them.
pub fn outcomes(defs: &Defs) -> Vec<Expr> {
    let consumed = defs.items.values().map(|item| format!("consumed({})", item.name));
    let effort = ["hauls", "walked", "moved", "cancelled", "refused", "colonists"].map(String::from);
    [outputs(defs), compile(consumed.chain(effort), defs)].concat()
}

pub(super) fn side_by_side<'a>(
    measures: impl IntoIterator<Item = &'a Expr>,
    worlds: [&World; 2],
) -> Vec<Pair> {
    let pair = |expr: &Expr| Pair { measure: expr.text().into(), values: worlds.map(|it| expr.value(it)) };
    measures.into_iter().map(pair).collect()
}

fn compile(texts: impl Iterator<Item = String>, defs: &Defs) -> Vec<Expr> {
    texts.filter_map(|text| Expr::compile(&text, defs).ok()).collect()
}
