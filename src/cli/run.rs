//! `undercroft run`

use std::path::PathBuf;

use serde_json::json;

use super::input::Input;
use super::output::{complain, counted, json_number, say};
use super::summary::Summary;
use super::{Status, Stop};
use crate::analysis::Expr;
use crate::base::Tick;
use crate::defs::MAX_TICK;
use crate::scenario::{self, Error, Scenario};
use crate::world::{Event, Fault, World};

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many more steps to take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(..=MAX_TICK))]
    ticks: Tick,
    /// Stop sooner, at the first tick at which this is true
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    until: Option<String>,
    /// Report this at the end, as in "produced(meal) / day"; may be repeated
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    measure: Vec<String>,
    /// Write a save at the end
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Check the invariants at every tick
    #[arg(long)]
    check: bool,
    /// Print the tick, the state's hash and the measures as JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        // A run exports nothing, and the files of a large world take a tenth of its memory.
        let mut scenario = Scenario { basis: Default::default(), ..self.input.load()? };
        let parse = |flag, text: &String| {
            Expr::parse(text, &scenario.world).map_err(|error| Error::in_expression(flag, text, &error))
        };
        let until = self.until.as_ref().map(|text| parse("--until", text)).transpose()?;
        let measures =
            self.measure.iter().map(|text| parse("--measure", text)).collect::<Result<Vec<_>, _>>()?;
        self.save.as_deref().map_or(Ok(()), scenario::check_save_path)?;

        if let Err(fault) = self.advance(&mut scenario.world, until.as_ref()) {
            complain(&format!("error: an invariant broke at tick {}: {fault}", scenario.world.now()));
            return Ok(Status::Failed);
        }
        let world = &scenario.world;
        remark(world, until.as_ref());
        self.save.map_or(Ok(()), |path| scenario::save(&scenario, &path))?;
        let measures: Vec<_> = measures.iter().map(|expr| (expr.text(), expr.value(world))).collect();
        let hash = format!("{:016x}", world.hash());
        if self.json {
            let measures: serde_json::Value =
                measures.iter().map(|&(text, it)| (text, json_number(it))).collect();
            say(json!({ "tick": world.now(), "hash": hash, "measures": measures }))?;
        } else {
            say(Summary { scenario: &scenario, hash: &hash, measures: &measures })?;
        }
        Ok(Status::Fine)
    }

    fn advance(&self, world: &mut World, until: Option<&Expr>) -> Result<(), Fault> {
        let check = |world: &World| if self.check { world.check() } else { Ok(()) };
        for _ in counted(self.ticks) {
            if until.is_some_and(|until| until.holds(world)) {
                break;
            }
            check(world)?;
            world.step();
        }
        check(world)
    }
}

/// What the designer would want to know, though it is no failure.
fn remark(world: &World, until: Option<&Expr>) {
    for (tick, event) in world.journal().refusals() {
        if let Event::Refused { verb, reason } = event {
            complain(&format!("note: `{verb}` was refused at tick {tick}: {reason}"));
        }
    }
    if let Some(until) = until.filter(|until| !until.holds(world)) {
        complain(&format!("note: `{}` is still false at tick {}", until.text(), world.now()));
    }
}
