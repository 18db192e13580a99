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
    let produced = defs.items.iter().map(|(item, _)| Expr::produced(item, defs));
    produced.chain(defs.needs.iter().map(|(need, _)| Expr::satisfied(need, defs))).collect()
}

/// The outputs, and what it took to get them.
pub fn outcomes(defs: &Defs) -> Vec<Expr> {
    let consumed = defs.items.iter().map(|(item, _)| Expr::consumed(item, defs));
    let effort = ["hauls", "walked", "moved", "cancelled", "refused", "colonists"];
    let effort = effort.map(|name| Expr::compile(name, defs).expect("it is a measure"));
    outputs(defs).into_iter().chain(consumed).chain(effort).collect()
}

pub(super) fn side_by_side<'a>(
    measures: impl IntoIterator<Item = &'a Expr>,
    worlds: [&World; 2],
) -> Vec<Pair> {
    let pair = |expr: &Expr| Pair { measure: expr.text().into(), values: worlds.map(|it| expr.value(it)) };
    measures.into_iter().map(pair).collect()
}
