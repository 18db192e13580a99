//! A copy of the world from the middle of a tick, for asking why a job went to whom it did.

use super::World;
use crate::base::JobId;

#[derive(Clone, Default)]
pub(super) enum Vigil {
    #[default]
    None,
    For(JobId),
    Kept(Box<World>),
}

#[doc(hidden)]
impl World {
    /// Has the world keep a copy of itself from just before this job is given. No rule reads it.
    pub fn await_job(&mut self, job: JobId) {
        self.vigil = Vigil::For(job);
    }

    /// The copy, if the awaited job has been given.
    pub fn into_awaited(self) -> Option<Self> {
        if let Vigil::Kept(moment) = self.vigil { Some(*moment) } else { None }
    }

    pub(crate) fn keep_vigil(&mut self) {
        if matches!(self.vigil, Vigil::For(job) if job == self.state.jobs.next_id()) {
            self.vigil = Vigil::Kept(Box::new(self.clone()));
        }
    }
}
