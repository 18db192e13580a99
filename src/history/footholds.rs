//! Whole worlds from just before now, so that a step back is a copy and a few steps rather than a restore.
//!
//! While they are being used up, a scout on another thread lays the ones before them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::replay::Replay;
use super::{Branch, Cancelled, Progress};
use crate::base::Tick;

/// The ticks between two footholds, and so the most that a step back has to replay.
pub(super) const STRIDE: Tick = 8;

#[derive(Default)]
pub(super) struct Footholds {
    /// Oldest first.
    worlds: Vec<Replay>,
    scout: Option<Scout>,
}

struct Scout {
    found: Receiver<Vec<Replay>>,
    progress: Arc<Progress>,
}

impl Footholds {
    pub fn len(&self) -> usize {
        self.worlds.len()
    }

    /// The world at `tick`, on the way backwards. No more than `most` are kept, the scout's included.
    pub fn back_to(
        &mut self,
        tick: Tick,
        branch: &Branch,
        most: usize,
        progress: &Progress,
    ) -> Result<Replay, Cancelled> {
        let reserve = most / 3;
        self.worlds.retain(|world| world.now() <= tick);
        if self.worlds.is_empty()
            && let Some(scout) = self.scout.take()
        {
            self.worlds = scout.wait(progress)?;
            self.worlds.retain(|world| world.now() <= tick);
        } else if let Some(earlier) = self.scout.as_ref().and_then(|scout| scout.found.try_recv().ok()) {
            self.worlds.splice(..0, earlier);
            self.scout = None;
        }
        if self.worlds.last().is_none_or(|last| last.now() + STRIDE <= tick) {
            *self = Self::default();
            self.worlds = lay(branch, tick, most - reserve, progress)?;
        }
        if let Some(first) = self.worlds.first().map(Replay::now).filter(|&first| first > branch.start())
            && self.worlds.len() <= reserve
        {
            self.scout.get_or_insert_with(|| Scout::send(branch.clone(), first - 1, most - reserve));
        }
        branch.reach(self.worlds.last().cloned(), tick, progress)
    }
}

/// Up to `count` footholds, ending with the last before `tick`, from one checkpoint.
fn lay(branch: &Branch, tick: Tick, count: usize, progress: &Progress) -> Result<Vec<Replay>, Cancelled> {
    let stops =
        (0..count as Tick).rev().filter_map(|behind| Some((tick / STRIDE).checked_sub(behind)? * STRIDE));
    let (mut worlds, mut replay) = (Vec::<Replay>::new(), None);
    for stop in stops {
        let replay = replay.get_or_insert_with(|| {
            let start = branch.set_out(None, tick);
            progress.expect(tick - start.now());
            start
        });
        replay.run_to(stop, &branch.log, progress)?;
        if worlds.last().is_none_or(|last| last.now() < replay.now()) {
            worlds.push(replay.clone());
        }
    }
    Ok(worlds)
}

impl Scout {
    fn send(branch: Branch, tick: Tick, count: usize) -> Self {
        let ((report, found), progress) = (mpsc::channel(), Arc::new(Progress::default()));
        let shared = Arc::clone(&progress);
        std::thread::spawn(move || lay(&branch, tick, count, &shared).map(|worlds| _ = report.send(worlds)));
        Self { found, progress }
    }

    fn wait(self, progress: &Progress) -> Result<Vec<Replay>, Cancelled> {
        loop {
            match self.found.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => progress.count(0)?,
                found => return Ok(found.unwrap_or_default()),
            }
        }
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
