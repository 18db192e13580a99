//! Rolls the tables of `spawn.scatter`.

use super::sites::{Sites, Spacing};
use super::{check_band, is_in};
use crate::base::{RoomId, Tile};
use crate::defs::StationKind;
use crate::mapgen::{Dice, Stream};
use crate::scenario::format::{Find, Order, Placed, Scatter, Stock};
use crate::scenario::problem::{Checked, Problem, Within};
use crate::scenario::resolve::Entry;
use crate::scenario::resolve::names::Scope;
use crate::world::{Command, World};

/// How many tiles a find tries before it is given up.
const TRIES: usize = 24;

pub fn entries(tables: &[Scatter], scope: &Scope, sites: &mut Sites, seed: u64) -> Checked<Vec<Entry>> {
    let (mut entries, mut dice) = (Vec::new(), Dice::new(seed, Stream::Scatter));
    for (index, table) in tables.iter().enumerate() {
        let found = roll(table, scope, sites, &mut dice).within(index).within("scatter").within("spawn")?;
        let entry = |(row, order)| Entry::set_up(&[&"spawn", &"scatter", &index, &"table", &row], order);
        entries.extend(found.into_iter().map(entry));
    }
    Ok(entries)
}

/// What is found in all of a table's rooms, each with its row.
fn roll(
    scatter: &Scatter,
    scope: &Scope,
    sites: &mut Sites,
    dice: &mut Dice,
) -> Checked<Vec<(usize, Order)>> {
    let (world, table) = (sites.world, &scatter.table);
    let kinds =
        table.iter().enumerate().map(|(row, find)| check(find, scope, world).within(row).within("table"));
    let kinds = kinds.collect::<Checked<Vec<_>>>()?;
    let (fewest, most) = scatter.rolls.unwrap_or((1, 1));
    if fewest > most {
        return Err(Problem::new("`rolls` goes from the fewest to the most, as in `(1, 3)`").within("rolls"));
    }
    let mut rooms =
        scatter.room.as_ref().map_or(Ok(sites.rooms.to_vec()), |name| sites.named(name)).within("room")?;
    // Or a row with a `most` would always be used up near the start.
    dice.shuffle(&mut rooms);

    let (mut found, mut times) = (Vec::new(), vec![0; table.len()]);
    for room in rooms {
        let floor = sites.floor(room);
        for _ in 0..usize::from(dice.roll(fewest..=most)).min(floor.len()) {
            let first = floor[dice.below(floor.len())];
            let suits = |row: usize, tile| is_in(table[row].east, tile, world.terrain().width());
            let rows = (0..table.len()).filter(|&row| {
                suits(row, first)
                    && table[row].most.is_none_or(|most| times[row] < most)
                    && kinds[row].is_none_or(|kind| sites.allows(kind, room))
            });
            let Some(row) = dice.weighted(rows.map(|row| (row, table[row].weight.unwrap_or(1)))) else {
                continue;
            };
            let others: Vec<_> = (1..TRIES).map(|_| floor[dice.below(floor.len())]).collect();
            let mut tiles = [first].into_iter().chain(others).filter(|&tile| suits(row, tile));
            if let Some(order) = tiles.find_map(|at| put(&table[row], kinds[row], at, room, sites)) {
                times[row] += 1;
                found.push((row, order));
            }
        }
    }
    Ok(found)
}

fn put(find: &Find, kind: Option<&StationKind>, at: Tile, room: RoomId, sites: &mut Sites) -> Option<Order> {
    let Some(kind) = kind else {
        return pile(find, at).filter(|_| sites.claim([at].into_iter(), room, Spacing::Tight));
    };
    let turn = (0..4).find(|&turn| sites.claim(kind.footprint(at, turn).tiles(), room, Spacing::Roomy))?;
    let hidden = sites.world.is_locked(room).then_some(true);
    Some(Order::Place(Placed { turn: Some(turn.into()), hidden, ..station(find, at)? }))
}

fn station(find: &Find, at: Tile) -> Option<Placed> {
    let Find { station, recipe, cycles, .. } = find.clone();
    Some(Placed { kind: station?, at: Some(at), recipe, cycles, ..Placed::default() })
}

fn pile(find: &Find, onto: Tile) -> Option<Order> {
    Some(Order::Give(Stock {
        item: find.item.clone()?,
        count: find.count,
        onto: Some(onto),
        ..Stock::default()
    }))
}

/// A row is checked whether or not it is drawn. Returns its kind of station, if it has one.
fn check<'w>(find: &Find, scope: &Scope, world: &'w World) -> Checked<Option<&'w StationKind>> {
    check_band(find.east)?;
    let misplaced = [
        (
            "item",
            "a row has a `station` or an `item`, not both",
            find.item.is_some() && find.station.is_some(),
        ),
        ("count", "`count` goes with an `item`", find.count.is_some() && find.item.is_none()),
        ("recipe", "`recipe` goes with a `station`", find.recipe.is_some() && find.station.is_none()),
        ("cycles", "`cycles` goes with a `station`", find.cycles.is_some() && find.station.is_none()),
    ];
    if let Some((field, message, _)) = misplaced.into_iter().find(|&(.., is_wrong)| is_wrong) {
        return Err(Problem::new(message).within(field));
    }
    scope.stations.optional(find.station.as_deref()).within("station")?;
    let order = station(find, Tile::default()).map(Order::Place).or_else(|| pile(find, Tile::default()));
    Ok(match order.map(|order| scope.command(&order)).transpose()? {
        Some(Command::Place(placement)) => Some(&world.defs().stations[placement.kind]),
        _ => None,
    })
}
