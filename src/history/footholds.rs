//! Whole worlds from just before now, so that a step back is a copy and a few steps rather than a restore.
//!
//! While they are being used up, a scout on another thread lays the ones before them. It starts from a *camp*:
//! a checkpoint left by an earlier replay. Camps lie at doubling distances, so however far apart a branch's own
//! checkpoints have grown, the way back is replayed only a few times over.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::replay::Replay;
use super::{Branch, Cancelled, Progress};
use crate::base::Tick;
use crate::world::World;

/// The ticks between two footholds, and so the most that a step back has to replay.
pub(super) const STRIDE: Tick = 8;

#[derive(Default)]
pub(super) struct Footholds {
    laid: Laid,
    scout: Option<Scout>,
}

/// Both are oldest first.
#[derive(Default)]
struct Laid {
    worlds: Vec<Replay>,
    camps: Vec<Arc<Checkpoint>>,
}

struct Scout {
    found: Receiver<Laid>,
    progress: Arc<Progress>,
}

impl Footholds {
    /// Given those of one world.
    pub fn bytes(&self, world_bytes: usize) -> usize {
        self.laid.worlds.len() * world_bytes + self.laid.camps.iter().map(|camp| camp.bytes()).sum::<usize>()
    }

    /// The world at `tick`, on the way back from `here`. No more than `most` are kept, the scout's included.
    pub fn back_to(
        &mut self,
        tick: Tick,
        here: &World,
        branch: &Branch,
        most: usize,
        progress: &Progress,
    ) -> Result<Replay, Cancelled> {
        let (reserve, laid) = (most / 3, &mut self.laid);
        laid.worlds.retain(|world| world.now() <= tick);
        if let Some(scout) = &self.scout
            && let Some(earlier) = scout.report(laid.worlds.is_empty(), progress)?
        {
            laid.worlds.splice(..0, earlier.worlds.into_iter().filter(|world| world.now() <= tick));
            (laid.camps, self.scout) = (earlier.camps, None);
        }
        let start = match laid.worlds.last().filter(|last| tick < last.now() + STRIDE) {
            Some(last) => last.clone().heir_to(Some(here)),
            None => {
                (laid.worlds, self.scout) = (Vec::new(), None);
                let replay;
                (*laid, replay) =
                    lay(branch, laid.camps.clone(), Some(here), tick, most - reserve, progress)?;
                replay
            }
        };
        if let Some(first) = laid.worlds.first().map(Replay::now).filter(|&first| first > branch.start())
            && laid.worlds.len() <= reserve
        {
            self.scout.get_or_insert_with(|| {
                Scout::send(branch.clone(), laid.camps.clone(), first - 1, most - reserve)
            });
        }
        branch.reach(Some(start), tick, progress)
    }
}

/// Up to `count` footholds, ending with the last before `tick`, and the camps on the way to them. The replay
/// that laid them is at the last.
fn lay(
    branch: &Branch,
    mut camps: Vec<Arc<Checkpoint>>,
    forebear: Option<&World>,
    tick: Tick,
    count: usize,
    progress: &Progress,
) -> Result<(Laid, Replay), Cancelled> {
    let (base, last) = (branch.checkpoint_before(tick), tick - tick % STRIDE);
    let first = last.saturating_sub(STRIDE * count.saturating_sub(1) as Tick);
    camps.retain(|camp| base.tick < camp.tick && camp.tick <= first);
    let mut replay = camps.last().map_or(base, Arc::as_ref).restore().heir_to(forebear);
    progress.expect(tick - replay.now());

    let nearest = (STRIDE * count.max(1) as Tick).next_power_of_two().ilog2();
    for site in (nearest..Tick::BITS).rev().map(|bits| first >> bits << bits) {
        if site > replay.now() {
            replay.run_to(site, &branch.log, progress)?;
            camps.push(Arc::new(Checkpoint::of(&replay)));
        }
    }
    let mut worlds = Vec::<Replay>::new();
    for stop in (first..=last).step_by(STRIDE as usize) {
        replay.run_to(stop, &branch.log, progress)?;
        if count > 0 && worlds.last().is_none_or(|last| last.now() < replay.now()) {
            worlds.push(replay.clone());
        }
    }
    Ok((Laid { worlds, camps }, replay))
}

impl Scout {
    fn send(branch: Branch, camps: Vec<Arc<Checkpoint>>, tick: Tick, count: usize) -> Self {
        let ((report, found), progress) = (mpsc::channel(), Arc::new(Progress::default()));
        let shared = Arc::clone(&progress);
        std::thread::spawn(move || {
            lay(&branch, camps, None, tick, count, &shared).map(|(laid, _)| _ = report.send(laid))
        });
        Self { found, progress }
    }

    /// `None` if it is still on its way, and we can do without.
    fn report(&self, is_needed: bool, progress: &Progress) -> Result<Option<Laid>, Cancelled> {
        if !is_needed {
            return Ok(self.found.try_recv().ok());
        }
        loop {
            match self.found.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => progress.check()?,
                found => return Ok(Some(found.unwrap_or_default())),
            }
        }
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
