use crate::base::{ColonistId, JobId};
use crate::world::{Cancellation, Event, Item, Job, JobKind, Phase, Site, Task, World};

impl World {
    pub(crate) fn begin_job(&mut self, colonist: ColonistId, task: Task) -> JobId {
        self.halt(colonist);
        self.list_colonist(colonist, false);
        let now = self.now();
        let mut job = Job { colonist, task, phase: Phase::Done, in_hand: None, began: now, phase_began: now };
        job.phase = job.kind().first_phase();
        if let Task::Transport { item, to: Site::Station(station), .. } = task {
            self.mark_served(station, item.kind);
        }
        let id =
            self.change_sites(Some(job.source()), job.destination(), |world| world.state.jobs.insert(job));
        self.log(|_| Event::Began { job: id, colonist, task });
        id
    }

    pub(crate) fn set_phase(&mut self, id: JobId, phase: Phase) {
        let (job, now) = (self.state.jobs[id], self.now());
        self.state.jobs.replace(id, Job { phase, phase_began: now, ..job });
        self.log(|_| Event::Phase {
            job: id,
            kind: job.kind(),
            colonist: job.colonist,
            from: job.phase,
            lasted: now - job.phase_began,
            phase,
            in_hand: job.in_hand.map(|item| item.id),
        });
    }

    /// Puts the item of a transport job, or a worker's new product, in the colonist's hands.
    pub(crate) fn pick_up(&mut self, id: JobId, item: Item) {
        let job = self.state.jobs[id];
        self.change_sites(Some(job.source()), None, |world| {
            world.state.jobs.replace(id, Job { in_hand: Some(item), ..job });
            match job.task {
                Task::Production { .. } => {}
                Task::Transport { from: Site::Station(station), .. } => {
                    world.state.stations[station].output.take(item)
                }
                Task::Transport { from: Site::Floor(tile), .. } => {
                    let pile = world.state.piles.get_or_default(tile);
                    pile.take(item);
                    if pile.is_empty() {
                        world.state.piles.remove(&tile);
                    }
                }
            }
        });
    }

    /// Puts down whatever is in hand at the job's destination, and frees the colonist.
    pub(crate) fn finish_job(&mut self, id: JobId) {
        let job = self.end_job(id, |world, job| match job.in_hand.zip(job.destination()) {
            Some((item, Site::Floor(tile))) => world.state.piles.get_or_default(tile).push(item),
            Some((item, Site::Station(station))) => world.state.stations[station].input.push(item),
            None => {}
        });
        self.state.colonists[job.colonist].done += 1;
        self.state.counters.hauls += u64::from(job.kind() == JobKind::Transport);
    }

    /// Releases every claim. Returns the job, whose item in hand the caller must put somewhere.
    pub(crate) fn abandon_job(&mut self, id: JobId, reason: Cancellation) -> Job {
        self.halt(self.state.jobs[id].colonist);
        let job = self.end_job(id, |_, _| {});
        self.state.counters.cancelled += 1;
        let lasted = self.now() - job.phase_began;
        self.log(|_| Event::Cancelled { job: id, colonist: job.colonist, from: job.phase, lasted, reason });
        job
    }

    fn end_job(&mut self, id: JobId, last_act: impl FnOnce(&mut Self, &Job)) -> Job {
        let job = self.state.jobs[id];
        let mut sites = job.sites_ahead();
        self.change_sites(sites.next(), sites.next(), |world| {
            world.state.jobs.remove(id);
            last_act(world, &job);
        });
        self.list_colonist(job.colonist, true);
        job
    }

    /// Makes a change that concerns up to two sites, and then refiles or wakes them.
    fn change_sites<R>(
        &mut self,
        a: Option<Site>,
        b: Option<Site>,
        change: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.change_site(a, |world| world.change_site(b, change))
    }

    fn change_site<R>(&mut self, site: Option<Site>, change: impl FnOnce(&mut Self) -> R) -> R {
        match site {
            Some(Site::Floor(tile)) => return self.change_tile(tile, change),
            Some(Site::Station(station)) => self.wake_station(station),
            None => {}
        }
        change(self)
    }
}
