//! What a building site or a room's opening does next: it is supplied, worked, and then done.

use super::{asks, jobs, perks, pools};
use crate::base::{Ratio, StationId};
use crate::world::{Blocker, Cancellation, Claim, Phase, Portion, Want, Works, World};

#[inline(never)]
pub(super) fn review(world: &mut World, id: StationId) {
    seek_dues(world, id);
    if can_begin(world, id) {
        let own = world.state().stations[id].priority;
        let takes_a_crew = works(world, id).opens.is_some() && !works(world, id).price.ticks.is_zero();
        world.mark_supplied(id, if takes_a_crew { own.max(world.defs().crew_priority()) } else { own });
        // Like a cycle that has begun, it lacks nothing now, and nothing will wake it to say so.
        world.heed_cycle(id);
    }
    world.set_works_speed(id, speed(world, id));
    world.set_blocker(id, blocker(world, id));
    asks::renew(world, id, None);
    world.stir_belts(id, false);
}

/// Whether a review would change nothing.
pub(super) fn is_at_rest(world: &World, id: StationId) -> bool {
    !can_begin(world, id)
        && works(world, id).speed == speed(world, id)
        && world.state().stations[id].blocker == blocker(world, id)
        && asks::are_current(world, id, None)
}

/// Whether it has a place for one more worker.
pub(super) fn wants_worker(world: &World, id: StationId) -> bool {
    let (works, sent) = (works(world, id), world.state().jobs.holders(Claim::Stand(id)).len());
    world.state().stations[id].on
        && works.is_supplied
        && !works.is_finished(world.now())
        && sent < works.crew as usize
}

/// Its materials are one cycle's inputs, so sites are finished one by one when there are too few for all.
pub(super) fn is_part_supplied(world: &World, id: StationId) -> bool {
    world.state().stations[id].caps.kinds_taken().any(|item| world.supplied(id, item) > 0)
}

/// Each material that has yet to come, or else a pooled cost that isn't set aside.
pub(super) fn shortages(world: &World, id: StationId) -> Vec<Blocker> {
    let mut lacking = missing_materials(world, id);
    if lacking.is_empty() {
        lacking.extend(world.state().stations[id].turns.allow(&works(world, id).dues(world.defs())).err());
    }
    lacking
}

fn missing_materials(world: &World, id: StationId) -> Vec<Blocker> {
    let short = world.shortages(&world.state().stations[id], &works(world, id).materials(world.defs()));
    short.into_iter().map(|Portion { item, count }| Blocker::Missing { item, count }).collect()
}

/// It waits its turn at the stores as a station does, once nothing else is lacking.
fn seek_dues(world: &mut World, id: StationId) {
    let (station, dues) = (&world.state().stations[id], works(world, id).dues(world.defs()));
    if dues.is_empty() || works(world, id).is_supplied {
        return;
    }
    match (station.on && missing_materials(world, id).is_empty(), station.turns.allow(&dues)) {
        (true, Ok(())) => {}
        (true, Err(_)) => pools::seek(world, id, vec![dues], None),
        (false, _) => pools::seek(world, id, Vec::new(), None),
    }
}

pub(super) fn finish(world: &mut World, id: StationId) {
    let works = world.state().stations.get(id).and_then(|station| station.works.as_ref());
    if works.is_some_and(|works| works.is_finished(world.now())) {
        complete(world, id);
    }
}

impl World {
    /// Finishes a site or an opening unpaid, in a copy that shows what a design will come to and never runs.
    pub(crate) fn suppose_complete(&mut self, id: StationId) {
        let claims = self.state().stations[id].caps.kinds_taken().map(|item| Claim::Input(id, item));
        let hauls: Vec<_> = claims.flat_map(|claim| self.state().jobs.holders(claim).to_vec()).collect();
        for job in std::collections::BTreeSet::from_iter(hauls) {
            jobs::cancel(self, job, Cancellation::Needless);
        }
        self.line_up(id, Vec::new());
        complete(self, id);
    }
}

/// Lets the workers go, uses up the materials, and builds the station or opens the room.
fn complete(world: &mut World, id: StationId) {
    let opens = works(world, id).opens;
    let crew: Vec<_> = world.builders(id).collect();
    for job in world.state().jobs.holders(Claim::Stand(id)).to_vec() {
        match world.state().jobs[job].phase {
            Phase::Work => jobs::finish_building(world, job),
            _ => jobs::cancel(world, job, Cancellation::Needless),
        }
    }
    let (materials, dues) = (world.empty_buffers(id), world.state().stations[id].turns.granted.clone());
    world.grant(id, &[]);
    dues.into_iter().for_each(|share| world.spend_pooled(share.item, share.count));
    world.spend(&materials);
    let Some(room) = opens else { return world.commission(id) };
    world.demolish(id);
    let tires = world.state().rooms[room].terms.tires;
    perks::open_room(world, room);
    if let Some(need) = tires.filter(|&need| !crew.is_empty() && !world.is_abolished(need)) {
        world.tire(&crew, need);
    }
}

fn works(world: &World, id: StationId) -> &Works {
    world.state().stations[id].works.as_ref().expect("it is a site or an opening")
}

fn can_begin(world: &World, id: StationId) -> bool {
    world.state().stations[id].on && !works(world, id).is_supplied && shortages(world, id).is_empty()
}

fn speed(world: &World, id: StationId) -> Ratio {
    world.builders(id).fold(Ratio::ZERO, |sum, builder| sum + world.working_speed(builder))
}

fn blocker(world: &World, id: StationId) -> Option<Blocker> {
    let jobs = &world.state().jobs;
    match (shortages(world, id).first().copied(), jobs.holder(Claim::Stand(id))) {
        _ if !world.state().stations[id].on => Some(Blocker::SwitchedOff),
        (Some(missing), _) => Some(missing),
        _ if world.builders(id).next().is_some() => None,
        (_, Some(job)) => Some(Blocker::WorkerOnTheWay(jobs[job].colonist)),
        _ if world.staffing(&world.state().stations[id], Want::Worker, None) == Err(Blocker::CutOff) => {
            Some(Blocker::CutOff)
        }
        _ => Some(Blocker::OnOffer),
    }
}
