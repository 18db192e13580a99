use crate::base::{ColonistId, ItemId, JobId, Tile};
use crate::world::{Cancellation, Event, Handling, Item, Job, JobKind, Phase, Site, Task, World};

impl World {
    pub(crate) fn begin_job(&mut self, colonist: ColonistId, task: Task) -> JobId {
        self.halt(colonist);
        self.list_colonist(colonist, false);
        let (now, phase, more) = (self.now(), task.kind().first_phase(), self.armful(colonist, task, None));
        let job = Job { colonist, task, phase, in_hand: None, more, began: now, phase_began: now };
        if let Task::Transport { item, to: Site::Station(station), .. } = task {
            self.mark_served(station, item.kind);
        }
        let id =
            self.change_sites(Some(job.source()), job.destination(), |world| world.state.jobs.insert(job));
        self.log(|_| Event::Began { job: id, colonist, task });
        id
    }

    /// The free items that a haul could take too: as many as its colonist has arms for, and its
    /// destination room. `claimed` is how many it has claimed, if it has begun.
    fn armful(&self, colonist: ColonistId, task: Task, claimed: Option<u32>) -> Vec<ItemId> {
        let arms = self.carry_of(colonist).saturating_sub(claimed.unwrap_or(1));
        let (Task::Transport { item, from, to }, 1..) = (task, arms) else { return Vec::new() };
        let room = match to {
            Site::Floor(tile) => self.room_on(tile, item.kind),
            Site::Station(station) => self.input_room(station, item.kind),
        };
        let count = arms.min(room.saturating_sub(claimed.is_none().into()));
        let others = self.free_items(from, item.kind).filter(|&other| other != item);
        others.take(count as usize).map(|other| other.id).collect()
    }

    pub(crate) fn set_phase(&mut self, id: JobId, phase: Phase) {
        self.log(|world| {
            let job = &world.state.jobs[id];
            Event::Phase {
                job: id,
                kind: job.kind(),
                colonist: job.colonist,
                from: job.phase,
                lasted: world.now() - job.phase_began,
                phase,
                in_hand: job.in_hand.map(|item| item.id),
            }
        });
        self.state.jobs.set_phase(id, phase, self.state.tick);
    }

    /// Puts the items of a transport job, or a worker's new product, in the colonist's hands. A hauler
    /// with arms to spare also takes what has turned up, or become wanted, since it set out.
    pub(crate) fn pick_up(&mut self, id: JobId, item: Item) {
        let job = &self.state.jobs[id];
        let join = self.armful(job.colonist, job.task, Some(1 + job.more.len() as u32));
        let (task, fuller) = (job.task, job.destination().filter(|_| !join.is_empty()));
        self.change_sites(Some(job.source()), fuller, |world| {
            world.state.jobs.fill_hands(id, item, join);
            let Task::Transport { from, .. } = task else { return };
            let load: smallvec::SmallVec<[_; 1]> = world.state.jobs[id].load().collect();
            world.log_items(&load[1..], Handling::Gathered(id));
            for item in load {
                match from {
                    Site::Station(station) => world.state.stations[station].output.take(item),
                    Site::Floor(tile) => world.take_from_pile(tile, item),
                }
            }
        });
    }

    /// The caller refiles the tile.
    pub(in crate::world) fn take_from_pile(&mut self, tile: Tile, item: Item) {
        let pile = self.state.piles.get_or_default(tile);
        pile.take(item);
        if pile.is_empty() {
            self.state.piles.remove(&tile);
        }
    }

    /// Puts down whatever is in hand at the job's destination, and frees the colonist.
    pub(crate) fn finish_job(&mut self, id: JobId) {
        let job = self.end_job(id, |world, job| {
            for item in job.held() {
                match job.destination().expect("what is carried is bound somewhere") {
                    Site::Floor(tile) => world.state.piles.get_or_default(tile).push(item),
                    Site::Station(station) => world.state.stations[station].input.push(item),
                }
            }
        });
        self.state.colonists[job.colonist].done += 1;
        self.state.counters.hauls += u64::from(job.kind() == JobKind::Transport);
    }

    /// Releases every claim. Returns the job, whose items in hand the caller must put somewhere.
    pub(crate) fn abandon_job(&mut self, id: JobId, reason: Cancellation) -> Job {
        self.halt(self.state.jobs[id].colonist);
        let job = self.end_job(id, |_, _| {});
        self.state.counters.cancelled += 1;
        let lasted = self.now() - job.phase_began;
        self.log(|_| Event::Cancelled { job: id, colonist: job.colonist, from: job.phase, lasted, reason });
        job
    }

    fn end_job(&mut self, id: JobId, last_act: impl FnOnce(&mut Self, &Job)) -> Job {
        let mut sites = self.state.jobs[id].sites_ahead();
        let job = self.change_sites(sites.next(), sites.next(), |world| {
            let job = world.state.jobs.remove(id);
            last_act(world, &job);
            job
        });
        self.wakes.colonists.push(job.colonist);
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
