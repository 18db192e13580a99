use crate::base::{ColonistId, ItemId, JobId, Tile};
use crate::world::listing::Topics;
use crate::world::{Cancellation, Event, Handling, Item, Job, JobKind, Site, Task, Trigger, World};

impl World {
    #[inline]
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
    #[inline(always)]
    fn armful(&self, colonist: ColonistId, task: Task, claimed: Option<u32>) -> Vec<ItemId> {
        match self.carry_of(colonist).saturating_sub(claimed.unwrap_or(1)) {
            0 => Vec::new(),
            arms => self.fill_arms(arms, task, claimed),
        }
    }

    #[inline(never)]
    fn fill_arms(&self, arms: u32, task: Task, claimed: Option<u32>) -> Vec<ItemId> {
        let Task::Transport { item, from, to } = task else { return Vec::new() };
        let room = match to {
            Site::Floor(tile) => self.room_on(tile, item.kind),
            Site::Station(station) => self.input_room(station, item.kind),
        };
        let count = arms.min(room.saturating_sub(claimed.is_none().into()));
        let others = self.free_items(from, item.kind).filter(|&other| other != item);
        others.take(count as usize).map(|other| other.id).collect()
    }

    /// Moves a job on to the phase that the table of transitions gives.
    #[inline]
    pub(crate) fn advance_job(&mut self, id: JobId, trigger: Trigger) -> &Job {
        let phase_after = |job: &Job| {
            job.kind().phase_after(job.phase, trigger).expect("the table has a row for whatever can happen")
        };
        self.log(|world| {
            let job = &world.state.jobs[id];
            Event::Phase {
                job: id,
                kind: job.kind(),
                colonist: job.colonist,
                from: job.phase,
                lasted: world.now() - job.phase_began,
                phase: phase_after(job),
                in_hand: job.in_hand.map(|item| item.id),
            }
        });
        self.state.jobs.set_phase(id, phase_after, self.state.tick)
    }

    /// Puts the items of a transport job, or a worker's new product, in the colonist's hands. A hauler
    /// with arms to spare also takes what has turned up, or become wanted, since it set out.
    pub(crate) fn pick_up(&mut self, id: JobId, item: Item) {
        let job = &self.state.jobs[id];
        let join = self.armful(job.colonist, job.task, Some(1 + job.more.len() as u32));
        let (task, fuller) = (job.task, job.destination().filter(|_| !join.is_empty()));
        self.change_sites(Some(job.source()), fuller, |world| {
            let more = world.state.jobs.fill_hands(id, item, join).more.iter();
            let more: Vec<_> = more.map(|&id| Item { id, kind: item.kind }).collect();
            let Task::Transport { from, .. } = task else { return };
            world.log_items(&more, Handling::Gathered(id));
            for item in std::iter::once(item).chain(more) {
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
    #[inline]
    pub(crate) fn finish_job(&mut self, id: JobId) {
        let job = self.end_job(id, |world, job| {
            job.held().for_each(|item| {
                match job.destination().expect("what is carried is bound somewhere") {
                    Site::Floor(tile) => world.state.piles.get_or_default(tile).push(item),
                    Site::Station(station) => world.state.stations[station].input.push(item),
                }
            });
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

    #[inline(always)]
    fn end_job(&mut self, id: JobId, last_act: impl FnOnce(&mut Self, &Job)) -> Job {
        let [source, destination] = self.state.jobs[id].ends_ahead();
        let job = self.change_sites(source, destination, |world| {
            let job = world.state.jobs.remove(id);
            last_act(world, &job);
            job
        });
        self.wakes.colonists.push(job.colonist);
        job
    }

    /// Makes a change that concerns up to two sites, and then refiles or wakes them.
    #[inline(always)]
    fn change_sites<R>(
        &mut self,
        a: Option<Site>,
        b: Option<Site>,
        change: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut before = [Topics::new(), Topics::new()];
        self.note_site(a, &mut before[0]);
        self.note_site(b, &mut before[1]);
        let result = change(self);
        for (site, before) in [(b, &before[1]), (a, &before[0])] {
            if let Some(Site::Floor(tile)) = site {
                self.refile_tile(tile, before);
            }
        }
        result
    }

    #[inline(always)]
    fn note_site(&mut self, site: Option<Site>, topics: &mut Topics) {
        match site {
            Some(Site::Floor(tile)) => self.note_topics(tile, topics),
            Some(Site::Station(station)) => self.wake_station(station),
            None => {}
        }
    }
}
