//! On random worlds: every stall has a chain, every link is true, and asking changes nothing.

use std::collections::BTreeSet;

use undercroft::analysis::why::{Chain, Fact, Inquiry, Jam, Link, Reason, Subject, why};
use undercroft::analysis::{fixes, problems};
use undercroft::base::{StationId, ZoneId};
use undercroft::defs::ItemKindId;
use undercroft::world::{Blocker, Colonist, StationState, Want, Whereabouts, World};

use super::after;
use crate::chaos::{Chaos, FIRST_GAME, seeds};

/// Judged from the tables, without the indices that the chains are built from.
fn is_true(world: &World, Link { subject, fact }: Link) -> bool {
    let (state, defs) = (world.state(), world.defs());
    let recipes = |id| state.stations[id].recipes(defs).iter().map(|&recipe| &defs.recipes[recipe]);
    let all_recipes = || state.stations.iter().flat_map(|(id, _)| recipes(id));
    let makes = |id, item| recipes(id).any(|recipe| recipe.yields(item, defs));
    let uses = |id: StationId, item| {
        let kind = &defs.stations[state.stations[id].kind];
        let price = state.stations[id].works.iter().flat_map(|works| &works.price.items);
        recipes(id)
            .flat_map(|recipe| kind.inputs_of(recipe))
            .chain(price)
            .any(|input| defs.covers(input.item, item))
    };
    let is_made = |item| state.stations.iter().any(|(id, _)| makes(id, item));
    let is_used = |item| state.stations.iter().any(|(id, _)| uses(id, item));
    let lies_free = |kind: ItemKindId| {
        world.items().any(|(item, at)| {
            defs.covers(kind, item.kind) && matches!(at, Whereabouts::Floor(_) | Whereabouts::Output(_))
        })
    };
    // One who is shut in a doorway does no work, willing or not.
    let at_large = || {
        let colonists = state.colonists.iter();
        colonists
            .filter(|(id, it)| world.nav().is_passable(world.access_of(*id), it.position(world.now())))
            .map(|(_, it)| it)
    };
    let rides = |kind, tile| world.belts().items().any(|it| it.item.kind == kind && it.tile == tile);
    let is_full = |id: ZoneId, kind| {
        let is_locked = |tile| world.nav().room_at(tile).is_some_and(|room| world.is_locked(room));
        state.zones[id].area.tiles().all(|tile| world.room_on(tile, kind) == 0 || is_locked(tile))
    };
    match (subject, fact) {
        (Subject::Station(id), Fact::Held(blocker)) => {
            let station = &state.stations[id];
            match blocker {
                Blocker::SwitchedOff => !station.on,
                Blocker::Missing { item, count } => {
                    let held: u32 = defs.members(item).map(|kind| station.input.count(kind)).sum();
                    let materials = station.works.as_ref().map(|works| works.materials(defs));
                    let mut inputs = station
                        .caps
                        .batches
                        .iter()
                        .flat_map(|batch| &batch.inputs)
                        .chain(materials.iter().flatten());
                    // Where tags overlap, some of what is held may be spoken for.
                    inputs.any(|it| {
                        it.item == item
                            && (it.count == held + count
                                || station.caps.has_tags() && it.count < held + count)
                    })
                }
                Blocker::OutputFull(item) | Blocker::NoFreeTile(item) => makes(id, item),
                Blocker::StoreShort { item, .. } => defs.items[item].pooled && uses(id, item),
                Blocker::StoreFull(item) => defs.items[item].pooled && makes(id, item),
                Blocker::Depleted => {
                    station.deposit.is_some_and(|cycles| cycles <= station.record.cycles + 1)
                }
                Blocker::TargetMet(recipe) => defs.recipes[recipe].products().all(|made| {
                    defs.with_tags(made.item).any(|asked| state.policy.targets.contains_key(&asked))
                }),
                Blocker::Unwanted(_) => state.policy.flow == undercroft::world::Flow::Pull,
                Blocker::NobodyNeeds(need) => state.colonists.values().all(|it| !it.has_need(need)),
                _ => station.blocker == Some(blocker),
            }
        }
        (Subject::Station(id), Fact::Working | Fact::Outpaced) => {
            state.stations[id].state() == StationState::Working
        }
        (Subject::Station(id), Fact::Unserved(want)) => {
            let held_until = want.item().and_then(|item| world.left_to_belts_as(id, item));
            state.stations[id].ask(want).is_some() || held_until > Some(world.now())
        }
        (Subject::Station(id), Fact::Shunned(Want::Worker) | Fact::ShutIn(Want::Worker)) => {
            at_large().all(|it| it.preferences.never_works_at.contains(&state.stations[id].kind))
        }
        (_, Fact::Shunned(_) | Fact::ShutIn(_)) => at_large().all(|it| it.preferences.never_hauls),
        (_, Fact::Unconnected(_)) => world.colonist_count() == 0,
        (Subject::Station(id), Fact::Sated(item) | Fact::CapTooSmall(item)) => {
            world.input_room(id, item) == 0 || state.stations[id].output.count(item) == 0
        }
        (Subject::Station(id), Fact::Crowded(item)) => state.stations[id].input.count(item) > 0,
        (Subject::Station(id), Fact::Forbidden(need)) => recipes(id).any(|it| it.satisfies == Some(need)),
        (_, Fact::NoWay(gap)) => world.nav().island_at(gap.access, gap.to) != Some(gap.island),
        (Subject::Job(id), Fact::Moves(item)) => state.jobs[id].cargo() == Some(item),
        (Subject::Goods(item), Fact::Unmade) => !is_made(item),
        (Subject::Need(need), Fact::Unmade) => all_recipes().all(|it| it.satisfies != Some(need)),
        (Subject::Goods(item), Fact::Plentiful | Fact::Unstored) => lies_free(item),
        (Subject::Goods(item), Fact::Scarce) => {
            is_made(item) || world.items().any(|(it, _)| defs.covers(item, it.kind))
        }
        (Subject::Goods(item), Fact::StoreLow) => defs.items[item].pooled && is_made(item) && is_used(item),
        (Subject::Goods(item), Fact::StoreFull | Fact::StoreTooSmall) => defs.items[item].cap.is_some(),
        (Subject::Goods(item), Fact::Untaken) if defs.items[item].pooled => !is_used(item),
        // Only where one colonist could fetch from anywhere can this be judged without the map.
        (Subject::Goods(item), Fact::Untaken) => {
            let goes_anywhere = |(id, it): (_, &Colonist)| {
                !it.preferences.never_hauls && world.nav().island_count(world.access_of(id)) == 1
            };
            !(is_used(item)
                && lies_free(item)
                && state.locked.is_empty()
                && state.colonists.iter().any(goes_anywhere))
        }
        (Subject::Belt(_), Fact::Jammed { at, item, by }) => {
            let is_refused = match by {
                Jam::Unwanted(id) => !uses(id, item),
                Jam::Waiting(id) => world.input_room(id, item) == 0,
                Jam::Unaccepted(id) => !state.zones[id].storage.accepts.admits(item),
                Jam::Full(id) => is_full(id, item),
                Jam::DeadEnd | Jam::Filter => true,
            };
            rides(item, at) && is_refused
        }
        (Subject::Belt(_), Fact::InTheWay { at, item, of }) => rides(item, at) && item != of,
        (Subject::Belt(id), Fact::Brings(_) | Fact::TakesAway(_) | Fact::Empty) => {
            world.belts().rows().contains(id)
        }
        (Subject::Colonist(id), Fact::Needs(need)) => state.colonists[id].has_need(need),
        (Subject::Colonist(id), Fact::Idle) => state.jobs.iter().all(|(_, job)| job.colonist != id),
        (Subject::Zone(id), Fact::HasRoomFor(item)) => state.zones[id].storage.accepts.admits(item),
        (Subject::Zone(id), Fact::NoRoomFor(item)) => is_full(id, item),
        (Subject::Item(id), Fact::LiesUnclaimed) => world.items().any(|(item, _)| item.id == id),
        _ => false,
    }
}

fn assert_true(world: &World, chain: &Chain, context: &str) {
    assert!(!chain.links.is_empty(), "{context}");
    assert_eq!(chain.loops_to.is_some(), chain.root.reason == Reason::Deadlock, "{context}: {chain:?}");
    assert!(chain.loops_to.is_none_or(|place| place < chain.links.len()), "{context}: {chain:?}");
    for &link in &chain.links {
        assert!(is_true(world, link) && !link.text(world).is_empty(), "{context}: {link:?} in {chain:?}");
    }
}

#[test]
fn every_stall_has_a_true_chain_and_asking_changes_nothing() {
    let mut reasons = BTreeSet::new();
    // In the last two, a belt feeds a zone that is built over, and the only taker is a site that has enough.
    for seed in seeds(40).chain([87, FIRST_GAME + 146]) {
        let mut chaos = Chaos::new(seed);
        let mut world = chaos.world();
        let mut twin = world.clone();
        for round in 0..25 {
            let (command, context) = (chaos.command(&world), format!("seed {seed}, round {round}"));
            [world, twin] = [world, twin].map(|mut world| {
                world.apply(&command).ok();
                after(round % 11, world)
            });
            let (state, inquiry) = (world.state(), Inquiry::of_every_station(&world));
            let explained: Vec<_> = inquiry.stalls().map(|stall| stall.subject).collect();
            for (id, station) in state.stations.iter().filter(|(_, it)| it.state() > StationState::Standby) {
                assert!(explained.contains(&id.into()), "{context}: {id} is {:?}", station.blocker);
            }
            let subjects = (explained.into_iter())
                .chain(state.colonists.iter().map(|(id, _)| id.into()))
                .chain(state.zones.iter().map(|(id, _)| id.into()))
                .chain(world.belts().rows().iter().map(|(id, _)| id.into()))
                .chain(world.items().step_by(9).map(|(item, _)| item.id.into()));
            for chain in subjects.flat_map(|subject| why(&world, subject)) {
                assert_true(&world, &chain, &context);
                reasons.insert(chain.root.reason);
            }
            if round == 24 {
                for chain in problems(&world, &Default::default()).into_iter().filter_map(|it| it.chain) {
                    assert!(fixes(&world, &chain).iter().all(|fix| world.vet(&fix.commands[0]).is_ok()));
                }
            }
        }
        assert_eq!(world.hash(), twin.hash(), "seed {seed}");
    }
    assert_eq!(reasons.len(), Reason::ALL.len(), "every cause should be met: {reasons:?}");
}

/// The future is the judge of whether a stall was for good.
#[test]
fn what_is_said_to_be_stuck_never_works_again() {
    let mut judged = 0;
    for seed in seeds(150) {
        let world = after(200, Chaos::new(seed).world());
        let (inquiry, later) = (Inquiry::of_every_station(&world), after(300, world.clone()));
        for stall in inquiry.stalls().filter(|stall| !stall.passes()) {
            let Subject::Station(id) = stall.subject else { unreachable!() };
            let worked =
                |world: &World| world.state().stations[id].time_in(StationState::Working, world.now());
            assert_eq!(worked(&later), worked(&world), "seed {seed}: {:#?}", why(&world, stall.subject));
            judged += 1;
        }
    }
    assert!(judged > 200, "only {judged} stalls were judged");
}
