//! Things about the world that both the tables and the inspector say, so that they say them alike.

use std::fmt;

use super::census::Tally;
use super::looks;
use super::tables::Cell;
use super::view::View;
use super::widgets::counted;
use crate::base::{ColonistId, RoomId, StationId, Tick, Tile};
use crate::defs::{Amount, ItemKindId};
use crate::world::{
    Belt, Claim, Filter, Item, Job, Link, Phase, Site, Station, Task, Want, Whereabouts, Zone,
};

/// As in `Day 3, 14:20`. Days count from 0, as they do in expressions.
pub fn time(view: &View, tick: Tick) -> String {
    let clock = view.world.defs().clock;
    let minute = clock.minute_of_day(tick);
    format!("Day {}, {:02}:{:02}", clock.day(tick), minute / 60, minute % 60)
}

pub fn item(view: &View, item: Item) -> Cell {
    Cell::Pictured(looks::of(&view.world.defs().items[item.kind]), item.id.into())
}

/// What a job carries or is fetching: the item itself, or how many if there are several.
pub fn load(view: &View, job: &Job) -> Cell {
    match (job.load().next(), job.more.len() as u64) {
        (Some(first), more @ 1..) => tally(view, &[(first.kind, more + 1)].into()),
        (first, _) => first.map(|first| item(view, first)).into(),
    }
}

/// What is in a colonist's hands.
pub fn carried(view: &View, colonist: ColonistId) -> Option<Cell> {
    let jobs = &view.world.state().jobs;
    jobs.of(colonist).map(|id| &jobs[id]).filter(|job| job.in_hand.is_some()).map(|job| load(view, job))
}

pub fn want(view: &View, want: Want) -> Cell {
    match want {
        Want::Worker => Cell::Text("A worker".into()),
        Want::Input(item) => Cell::Look(looks::of(&view.world.defs().items[item])),
    }
}

pub fn filter(view: &View, filter: &Filter) -> String {
    let mut items = filter.listed().map(|item| &view.world.defs().items[item]);
    let mut labels: Vec<_> = items.by_ref().take(super::picker::FEW).map(looks::label).collect();
    labels.extend(items.next().map(|_| format!("and {} more", 1 + items.count())));
    match filter {
        Filter::All => "Everything".into(),
        Filter::Only(_) if labels.is_empty() => "Nothing".into(),
        Filter::Only(_) => labels.join(", "),
    }
}

pub fn whereabouts(view: &View, place: Whereabouts) -> String {
    let title = |station: StationId| view.title(station.into());
    match place {
        Whereabouts::Floor(tile) => match view.world.zone_at(tile) {
            Some(zone) => format!("in {} at {tile}", view.title(zone.into())),
            None => format!("on the floor at {tile}"),
        },
        Whereabouts::Belt(tile) => format!("on a belt at {tile}"),
        Whereabouts::Carried(job) => {
            format!("carried by {}", view.title(view.world.state().jobs[job].colonist.into()))
        }
        Whereabouts::Input(station) => format!("in the input of {}", title(station)),
        Whereabouts::Cycle(station) => format!("being used by {}", title(station)),
        Whereabouts::Output(station) => format!("in the output of {}", title(station)),
    }
}

/// What a colonist is doing.
pub fn activity(view: &View, colonist: ColonistId) -> Cell {
    let (jobs, defs) = (&view.world.state().jobs, view.world.defs());
    let Some(row) = view.world.state().colonists.get(colonist) else {
        return view
            .world
            .death_of(colonist)
            .map(|it| Cell::Faint(format!("died of {}", defs.needs[it.of].name)))
            .into();
    };
    let slowed = if row.is_slowed { "slowed, " } else { "" };
    let Some(job) = jobs.of(colonist).map(|id| &jobs[id]) else {
        return Cell::Faint(format!("{slowed}idle"));
    };
    let site = |site: Site| Cell::from(site).text(view);
    let kind = job.cargo().map_or("", |item| &defs.items[item].name);
    let cargo = if job.more.is_empty() { kind.to_owned() } else { format!("{} {kind}", job.more.len() + 1) };
    let doing = match (job.phase, job.task, job.destination()) {
        (Phase::Work, Task::Production { recipe, .. }, _) => {
            format!("using {} ({})", site(job.source()), defs.recipes[recipe].name)
        }
        (Phase::Work, Task::Build { .. }, _) => format!("working on {}", site(job.source())),
        (Phase::Pickup, ..) => format!("fetching {cargo} from {}", site(job.source())),
        (Phase::Deliver | Phase::Dropoff, _, Some(to)) => format!("taking {cargo} to {}", site(to)),
        _ => format!("walking to {}", site(job.source())),
    };
    Cell::Text(format!("{slowed}{doing}"))
}

/// How far its cycle, or the work on its site, has come, from 0 to 1.
pub fn progress(view: &View, station: &Station) -> Option<f32> {
    if let Some(works) = station.works.as_ref().filter(|works| !works.price.ticks.is_zero()) {
        return Some(1.0 - f64::from(works.work_left(view.world.now()) / works.price.ticks) as f32);
    }
    let cycle = station.cycle.as_ref()?;
    let left = cycle.ends.saturating_sub(view.world.now()) as f32 - view.fraction;
    let stand = view.world.station_at(station.at).map(Claim::Stand);
    let state = view.world.state();
    let pace = stand
        .and_then(|it| state.jobs.holder(it))
        .map(|job| view.world.working_speed(state.jobs[job].colonist));
    let ticks = f64::from(station.caps.batch(cycle.recipe).ticks) / pace.map_or(1.0, f64::from);
    Some((1.0 - left / ticks.ceil() as f32).clamp(0.0, 1.0))
}

/// How much of one item a buffer holds, against its cap.
#[derive(Clone, Copy)]
pub struct Level {
    pub item: ItemKindId,
    pub count: u32,
    pub cap: u32,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.count, self.cap)
    }
}

/// An item with several of the tags asked for counts under each.
pub fn inputs<'a>(view: &View<'a>, station: &'a Station) -> impl Iterator<Item = Level> + use<'a> {
    let defs = view.world.defs();
    station.caps.inputs.iter().map(|input| {
        let held = station.input.kinds().filter(|&kind| defs.covers(input.item, kind));
        Level { item: input.item, count: held.map(|kind| station.input.count(kind)).sum(), cap: input.cap }
    })
}

/// All of an item or a tag that there is, less what lies in rooms that are still secret.
pub fn known_stock(view: &View, asked: ItemKindId) -> u64 {
    let (locked_away, members) = (&view.frame.census.locked_away, view.world.defs().members(asked));
    let hidden = members.filter(|_| view.has_secrets()).filter_map(|item| locked_away.get(&item));
    view.world.flow_of(asked).stock() - hidden.sum::<u64>()
}

pub fn outputs(station: &Station) -> impl Iterator<Item = Level> {
    station.caps.outputs.iter().map(|cap| Level {
        item: cap.item,
        count: station.output.count(cap.item),
        cap: cap.count,
    })
}

pub fn tally(view: &View, tally: &Tally) -> Cell {
    let chip = |(&item, &count)| (looks::of(&view.world.defs().items[item]), super::widgets::grouped(count));
    Cell::Chips(tally.iter().map(chip).collect())
}

pub fn cost(view: &View, cost: &[Amount]) -> Cell {
    tally(view, &cost.iter().map(|amount| (amount.item, amount.count.ceil())).collect())
}

pub fn room_status(view: &View, room: RoomId) -> &'static str {
    match (view.world.is_locked(room), view.world.rooms_on_offer().contains(&room)) {
        (false, _) => "open",
        _ if view.world.opening_of(room).is_some() => "opening",
        (true, true) => "on offer",
        (true, false) => "locked",
    }
}

#[derive(Default)]
pub struct ZoneContents {
    pub items: Tally,
    pub capacity: u64,
}

impl ZoneContents {
    pub fn of(view: &View, zone: &Zone) -> Self {
        let mut contents = Self::default();
        for tile in zone.area.tiles().filter(|&tile| view.world.fixture(tile).is_none() && view.sees(tile)) {
            contents.capacity += u64::from(zone.storage.stack);
            let Some(pile) = view.world.pile_at(tile) else { continue };
            pile.kinds()
                .for_each(|kind| *contents.items.entry(kind).or_default() += u64::from(pile.count(kind)));
        }
        contents
    }

    pub fn held(&self) -> u64 {
        self.items.values().sum()
    }

    pub fn share(&self) -> f32 {
        (self.held() as f32 / self.capacity.max(1) as f32).min(1.0)
    }
}

/// The station or zone that this end of a belt is linked to, or else its tile.
pub fn belt_end(view: &View, tile: Tile, is_port: bool) -> Cell {
    match view.world.link_at(tile) {
        Link::Station(id) if is_port => Site::Station(id).into(),
        Link::Zone(id) if is_port => Cell::Title(id.into()),
        _ => Site::Floor(tile).into(),
    }
}

/// As in `12 tiles`, or `under 3 tiles` for one that crosses them.
pub fn belt_length(belt: &Belt) -> String {
    if !belt.under {
        return counted(belt.tiles().count() as u64, "tile");
    }
    let steps = belt.path.windows(2).map(|leg| leg[0].x.abs_diff(leg[1].x) + leg[0].y.abs_diff(leg[1].y));
    format!("under {}", counted(steps.map(u64::from).sum::<u64>() - 1, "tile"))
}

/// Its throughput lately as a share of its capacity, from 0 to 1.
pub fn belt_load(view: &View, belt: &Belt) -> f32 {
    let (lately, most) = (belt.throughput(view.world.now()), belt.capacity());
    ((lately.items * most.ticks) as f32 / (lately.ticks * most.items) as f32).min(1.0)
}
