//! A sweep split between machines, and put together again.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{Error, MAX_RUNS, Plan, Reading, Results};

/// A message lists no more of the missing shards than this.
const MOST_LISTED: usize = 10;

/// Every `count`th run, from the `number`th on. Neighbouring runs cost alike, so shards do too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1 to `count`.
    number: usize,
    count: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn runs(self, plan: &Plan) -> impl Iterator<Item = usize> + use<> {
        (self.number - 1..plan.runs()).step_by(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number @ 1.., count @ ..=MAX_RUNS)) if number <= count => Ok(Self { number, count }),
            _ => Err(format!("write K/N, as in 2/8, with K from 1 to N, and N at most {MAX_RUNS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// One shard's runs, with enough about its sweep to tell it from a shard of any other. It shows as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    #[serde(with = "As::<DisplayFromStr>")]
    shard: Shard,
    version: String,
    scenario: String,
    plan: Plan,
    runs: Vec<Reading>,
}

impl Part {
    pub(super) fn new(scenario: u64, plan: Plan, shard: Shard, runs: Vec<Reading>) -> Self {
        let (version, scenario) = (env!("CARGO_PKG_VERSION").to_owned(), format!("{scenario:016x}"));
        Self { shard, version, scenario, plan, runs }
    }

    /// All the parts in one file, which may be the output of several shards one after another.
    fn read_all(name: &str, bytes: &[u8]) -> Result<Vec<Self>, Error> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let parts: Result<Vec<Self>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
        Err(Error::Merge(match parts {
            Ok(parts) if parts.is_empty() => format!("`{name}` is empty; its shard may not have finished"),
            Ok(parts) if parts.iter().all(Self::is_whole) => return Ok(parts),
            Ok(_) => format!("`{name}` is damaged: its runs are not those of its shard"),
            Err(error) if error.is_eof() => format!("`{name}` is cut off; run its shard again"),
            Err(error) => format!("`{name}` is damaged, or is not the output of `sweep --shard`: {error}"),
        }))
    }

    fn is_whole(&self) -> bool {
        self.plan.check().is_ok()
            && self.runs.len() == self.shard.runs(&self.plan).count()
            && self.runs.iter().all(|run| run.values.len() == self.plan.measures.len())
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let (mine, theirs) = (&self.plan, &other.plan);
        let aspects = [
            ("the version of Undercroft", self.version == other.version),
            ("the scenario, `--set` or `--seed`", self.scenario == other.scenario),
            ("`--vary`", mine.axes == theirs.axes),
            ("`--seeds`", mine.seeds == theirs.seeds),
            ("`--measure`", mine.measures == theirs.measures),
            ("`--ticks` or `--warmup`", mine == theirs),
            ("the number of shards", self.shard.count == other.shard.count),
        ];
        aspects.into_iter().find(|&(_, is_same)| !is_same).map(|(aspect, _)| aspect)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).expect("a part is plain data"))
    }
}

/// The results that one machine would give, from the name and contents of each file of shards, in any order.
pub fn merge(files: &[(String, Vec<u8>)]) -> Result<Results, Error> {
    let mut parts = BTreeMap::<usize, (&str, Part)>::new();
    for (name, bytes) in files {
        for part in Part::read_all(name, bytes)? {
            if let Some((other, known)) = parts.values().next()
                && let Some(aspect) = known.difference(&part)
            {
                let cause =
                    format!("`{name}` and `{other}` are of different sweeps: they differ in {aspect}");
                return Err(Error::Merge(cause));
            }
            let shard = part.shard;
            if let Some((other, _)) = parts.insert(shard.number, (name, part)) {
                return Err(Error::Merge(format!("shard {shard} is given twice, in `{other}` and `{name}`")));
            }
        }
    }
    let Some((_, Part { plan, shard: Shard { count, .. }, .. })) = parts.values().next() else {
        return Err(Error::Merge("there are no shards to merge".into()));
    };
    let missing = (1..=*count).filter(|number| !parts.contains_key(number));
    let listed: Vec<_> = missing.take(MOST_LISTED).map(|number| format!("{number}/{count}")).collect();
    let (listed, missing) = (listed.join(", "), count - parts.len());
    Err(Error::Merge(match missing {
        0 => {
            let reading = |run: usize| parts[&(run % count + 1)].1.runs[run / count].clone();
            return Ok(Results::new(plan.clone(), (0..plan.runs()).map(reading).collect()));
        }
        1 => format!("shard {listed} is missing"),
        2..=MOST_LISTED => format!("shards {listed} are missing"),
        _ => format!("shards {listed} and {} more are missing", missing - MOST_LISTED),
    }))
}
