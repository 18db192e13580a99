//! `undercroft sweep` and `undercroft merge`

use std::io::Read;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::input::Input;
use super::output::{Layout, aligned, complain, say, say_sheet};
use super::{Status, Stop};
use crate::base::Tick;
use crate::history::Progress;
use crate::history::sweep::{self, Axis, Estimate, Plan, Results, Shard};

const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    input: Input,
    /// How many steps of each run to measure
    #[arg(long, value_name = "N")]
    ticks: Tick,
    /// The values to try at one path of --set, as 10,15,20 or the range 10..20:5; may be repeated
    #[arg(long, value_name = "PATH=A,B,C")]
    vary: Vec<Axis>,
    /// Run each combination with this many seeds, counting up from the scenario's
    #[arg(long, value_name = "N", default_value_t = 1)]
    seeds: usize,
    /// Read this at the end of each run, as in "produced(meal)"; may be repeated
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, required = true)]
    measure: Vec<String>,
    /// Take this many steps first, and leave what they count out of the measures
    #[arg(long, alias = "warm-up", value_name = "N", default_value_t = 0)]
    warmup: Tick,
    /// Use this many threads, not one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Do only the Kth of N parts, counted from 1, and print it for `undercroft merge`
    #[arg(long, value_name = "K/N", conflicts_with = "csv")]
    shard: Option<Shard>,
    #[command(flatten)]
    layout: Layout,
}

#[derive(clap::Args)]
pub struct Merge {
    /// Files with the output of `sweep --shard`, or - for standard input
    #[arg(required = true, value_name = "SHARD")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    layout: Layout,
}

impl Sweep {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let Self { vary: axes, seeds, warmup: warm_up, ticks, measure: measures, .. } = self;
        let (base, origin) = (self.input.load()?, self.input.origin()?);
        let sweep = sweep::Sweep::new(base, origin, Plan { axes, seeds, warm_up, ticks, measures })?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|error| Stop::Other(format!("can't start the threads: {error}")))?;
        match self.shard {
            Some(shard) => _ = say(watch(|progress| pool.install(|| sweep.run_shard(shard, progress)))?)?,
            None => print(&watch(|progress| pool.install(|| sweep.run(progress)))?, self.layout)?,
        }
        Ok(Status::Fine)
    }
}

impl Merge {
    pub(super) fn execute(self) -> Result<Status, Stop> {
        let read = |path: &PathBuf| {
            let (name, mut bytes) = (path.display().to_string(), Vec::new());
            let read = match name.as_str() {
                "-" => std::io::stdin().read_to_end(&mut bytes),
                _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
            };
            read.map_err(|cause| Stop::Other(format!("can't read `{name}`: {cause}")))?;
            Ok((name, bytes))
        };
        let files = self.files.iter().map(read).collect::<Result<Vec<_>, Stop>>()?;
        print(&sweep::merge(&files)?, self.layout)?;
        Ok(Status::Fine)
    }
}

impl From<sweep::Error> for Stop {
    fn from(error: sweep::Error) -> Self {
        match error {
            sweep::Error::Scenario(error) => Self::File(error),
            other => Self::Other(other.to_string()),
        }
    }
}

fn print(results: &Results, layout: Layout) -> std::io::Result<()> {
    match layout {
        Layout { json: true, .. } => say(results.json()),
        Layout { csv: true, .. } => say_sheet(results.rows()),
        _ => say(table(results)),
    }
    .map(drop)
}

fn table(Results { plan, estimates, .. }: &Results) -> String {
    let headings = plan.axes.iter().map(|axis| &axis.path).chain(&plan.measures).cloned().collect();
    let rows = estimates.iter().enumerate().map(|(combination, estimates)| {
        plan.settings(combination)
            .into_iter()
            .map(|it| it.value)
            .chain(estimates.iter().map(Estimate::to_string))
            .collect()
    });
    let note = match plan.seeds {
        1 => "One run each. For 95% intervals, give --seeds.".to_owned(),
        seeds => format!("Means of {seeds} seeds, with 95% intervals."),
    };
    format!("{}\n\n{note}", aligned(&Vec::from_iter([headings].into_iter().chain(rows))))
}

/// Does the work under a bar on a terminal. A log, as in CI, gets a line now and then.
fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: f32 = 1000.0;
    const LOG_PERIOD: Duration = Duration::from_secs(10);
    let (progress, (is_working, has_ended)) = (&Progress::default(), mpsc::channel::<()>());
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("it is a template");
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, mut logged) = (ProgressBar::new(STEPS as u64).with_style(style), Instant::now());
            while has_ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * STEPS) as u64);
                if bar.is_hidden() && logged.elapsed() >= LOG_PERIOD {
                    let (percent, spent) = (100.0 * progress.fraction(), HumanDuration(bar.elapsed()));
                    complain(&format!("{percent:.0}% done after {spent}"));
                    logged = Instant::now();
                }
            }
            bar.finish_and_clear();
        });
        let _until_done = is_working;
        work(progress)
    })
}
