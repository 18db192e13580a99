//! What a ship's modules bring with them: their rooms, their furniture, and the hatches of the vents.

use super::numbered;
use crate::base::{Rect, Tile};
use crate::defs::{Defs, Footprint};
use crate::scenario::format::{Door, File, Generated, Map, Module, Order, Placed, Room};
use crate::scenario::map::Survey;
use crate::scenario::problem::{Checked, Problem, Within};
use crate::scenario::resolve::Entry;
use crate::scenario::resolve::names::Scope;
use crate::world::Command;

fn ship(file: &File) -> Option<&Generated> {
    if let Some(Map::Generated(generated)) = &file.map { Some(generated) } else { None }
}

/// For each module, the tiles of its rows that its furniture takes. What is at fault is reported later.
pub fn furnished_tiles(modules: &[Module], file: &File) -> Vec<Vec<Tile>> {
    let scope = Scope::new(file);
    let defs =
        modules.iter().any(|it| !it.furniture.is_empty()).then(|| scope.defs(&file.clock).ok()).flatten();
    let tiles = |piece| Some(footprint(piece, &scope, defs.as_ref()?).ok()?.tiles().collect::<Vec<_>>());
    modules.iter().map(|module| module.furniture.iter().filter_map(tiles).flatten().collect()).collect()
}

/// The rooms of the modules that have a `kind`, each with its module's place in the list.
pub fn rooms(file: &File, survey: &Survey) -> Vec<(usize, Room)> {
    let modules = ship(file).map_or(&[][..], |ship| &ship.modules);
    let (mut copies, mut rooms) = (vec![0; modules.len()], Vec::new());
    for (berth, middles) in survey.berths.iter().filter(|(berth, _)| modules[berth.module].kind.is_some()) {
        let Module { name, kind, .. } = &modules[berth.module];
        for &at in middles {
            let name = numbered(Some(name), copies[berth.module]);
            copies[berth.module] += 1;
            rooms.push((berth.module, Room { at, name, kind: kind.clone(), ..Room::default() }));
        }
    }
    rooms
}

pub fn entries(file: &File, scope: &Scope, survey: &Survey, defs: &Defs) -> Checked<Vec<Entry>> {
    let Some(Generated { modules, vents_for, .. }) = ship(file) else { return Ok(Vec::new()) };
    let hatches = survey.hatches.iter().filter(|_| vents_for.is_some());
    let doors = hatches.map(|&at| Order::Door(Door { at, allow: vents_for.clone() }));
    let mut entries: Vec<_> = doors.map(|door| Entry::set_up(&[&"map", &"vents_for"], door)).collect();
    for (number, module) in modules.iter().enumerate() {
        for (index, piece) in module.furniture.iter().enumerate() {
            let written = Entry::set_up(
                &[&"map", &"modules", &number, &"furniture", &index],
                Order::Place(piece.clone()),
            );
            let body = written.locate(body(piece, module, scope, defs))?;
            let berths = survey.berths.iter().filter(|(berth, _)| berth.module == number);
            entries.extend(berths.enumerate().map(|(copy, (berth, _))| {
                written.with(Order::Place(Placed {
                    at: Some(Rect::spanning(berth.locate(body.min), berth.locate(body.max)).min),
                    turn: Some(piece.turn.unwrap_or(0).rem_euclid(4) + i32::from(berth.turn)),
                    name: numbered(piece.name.as_deref(), copy),
                    hidden: Some(true),
                    ..piece.clone()
                }))
            }));
        }
    }
    Ok(entries)
}

fn footprint(piece: &Placed, scope: &Scope, defs: &Defs) -> Checked<Footprint> {
    match scope.command(&Order::Place(piece.clone()))? {
        Command::Place(it) => Ok(defs.stations[it.kind].footprint(it.at, it.turn)),
        _ => unreachable!("an order keeps its verb"),
    }
}

/// Where a piece's body lies in the module's rows, once all of it is known to be on their floor.
fn body(piece: &Placed, module: &Module, scope: &Scope, defs: &Defs) -> Checked<Rect> {
    let footprint = footprint(piece, scope, defs)?;
    let glyph = |tile: Tile| module.rows.get(usize::from(tile.y))?.as_bytes().get(usize::from(tile.x));
    if footprint.tiles().all(|tile| glyph(tile) == Some(&b'.')) {
        return Ok(footprint.body);
    }
    Err(Problem::new(format!("this `{}` isn't all on the floor of `{}`", piece.kind, module.name)))
        .within("at")
}
