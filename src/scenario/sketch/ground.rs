//! Painting terrain, and changing the size of the map.

use serde_json::{Value, json};

use super::{Entry, Sketch, entry, from_tree};
use crate::base::{Dir, Grid, MAX_SIDE, Offset, Rect, Terrain, Tile};
use crate::scenario::format::{File, Map};

/// A way of choosing tiles with the two ends of a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// With so many more tiles on every side.
    Line(u16),
    Outline,
    Block,
    /// All that is joined to its end and of the same terrain.
    Fill,
}

/// A generator's map has no rows to change until it is [frozen](crate::scenario::Draft::freeze_map).
pub fn can_paint(file: &File) -> bool {
    matches!(file.map, Some(Map::Drawn(_) | Map::Open(..) | Map::File(_)))
}

impl Stroke {
    /// They may overlap, and a line's may reach off the map.
    pub fn blocks(self, from: Tile, to: Tile, terrain: &Grid<Terrain>) -> Vec<Rect> {
        let whole @ Rect { min, max } = Rect::spanning(from, to);
        match self {
            Self::Line(radius) => {
                // It never steps diagonally, since nobody could walk along a corridor that did.
                let (width, steps) = (u32::from(max.x - min.x), max.x - min.x + max.y - min.y);
                let along = |a: u16, b: u16, by: u16| if a < b { a + by } else { a - by };
                let tile = |step: u16| {
                    let across =
                        ((u32::from(step) * width + u32::from(steps / 2)) / u32::from(steps.max(1))) as u16;
                    Tile::new(along(from.x, to.x, across), along(from.y, to.y, step - across))
                };
                (0..=steps).map(|step| Rect::around(tile(step), radius)).collect()
            }
            Self::Outline => {
                let corners = [Tile::new(max.x, min.y), Tile::new(min.x, max.y)];
                corners
                    .into_iter()
                    .flat_map(|it| [Rect::spanning(min, it), Rect::spanning(it, max)])
                    .collect()
            }
            Self::Block => vec![whole],
            Self::Fill => flood(to, terrain),
        }
    }
}

/// As runs along rows, which are few even where the tiles are millions.
fn flood(start: Tile, terrain: &Grid<Terrain>) -> Vec<Rect> {
    let (old, mut is_taken) = (terrain.at(start), Grid::filled(terrain.width(), terrain.height(), false));
    let (mut runs, mut seeds) = (Vec::new(), vec![start]);
    while let Some(seed) = seeds.pop() {
        let is_open = |tile: &Tile| terrain.get(*tile) == Some(&old) && !is_taken[*tile];
        let end =
            |dir| std::iter::successors(Some(seed), |tile| Some(tile.step(dir))).take_while(is_open).last();
        let Some(run) = end(Dir::West).zip(end(Dir::East)).map(|(min, max)| Rect { min, max }) else {
            continue;
        };
        for dir in [Dir::North, Dir::South] {
            let is_first = |tile: &Tile| tile.x == run.min.x || !is_open(&tile.step(Dir::West));
            seeds.extend(run.tiles().map(|tile| tile.step(dir)).filter(is_open).filter(is_first));
        }
        run.tiles().for_each(|tile| is_taken[tile] = true);
        runs.push(run);
    }
    runs
}

impl Sketch<'_> {
    pub fn paint(&mut self, tiles: &[Tile], terrain: Terrain) {
        self.paint_blocks(&tiles.iter().map(|&tile| Rect::around(tile, 0)).collect::<Vec<_>>(), terrain);
    }

    /// Doors that are painted over lose their entries, and a room's entry moves aside for a wall.
    pub fn paint_blocks(&mut self, blocks: &[Rect], terrain: Terrain) {
        blocks.iter().for_each(|&block| self.put(block, terrain));
        let Some(Map::Drawn(rows)) = &self.file.map else { return };
        let is_covered = |tile, was| terrain != was && blocks.iter().any(|block| block.contains(tile));
        self.file.doors.retain(|door| !is_covered(door.at, Terrain::Door));
        let nav = self.world.nav();
        for room in self.file.rooms.iter_mut().filter(|room| is_covered(room.at, Terrain::Floor)) {
            let regions = nav.room_at(room.at).into_iter().flat_map(|room| nav.regions_of(room));
            let floor = regions.flat_map(|(sector, mask)| mask.tiles(sector));
            let floor = floor.filter(|&tile| terrain_in(rows, tile) == Some(Terrain::Floor));
            room.at = floor.min_by_key(|&tile| (tile.octile(room.at), tile)).unwrap_or(room.at);
        }
    }

    /// Adds so many lines of floor on one side, or takes lines away with whatever is on them.
    pub fn resize(&mut self, side: Dir, by: i16) {
        let Some(rows) = self.rows() else { return };
        let old = [rows.first().map_or(0, String::len), rows.len()].map(|length| length as i16);
        let axis = usize::from(side.offset().x == 0);
        let (mut new, mut shift) = (old, [0, 0]);
        new[axis] = old[axis].saturating_add(by).clamp(1, MAX_SIDE as i16);
        if matches!(side, Dir::North | Dir::West) {
            shift[axis] = new[axis] - old[axis];
        }
        let (shift, back) = (Offset::new(shift[0], shift[1]), Offset::new(-shift[0], -shift[1]));
        let glyph = |x, y| terrain_in(rows, Tile::new(x, y).shifted(back)).unwrap_or(Terrain::Floor).glyph();
        *rows = (0..new[1] as u16).map(|y| (0..new[0] as u16).map(|x| glyph(x, y)).collect()).collect();
        if rows.iter().all(|row| row.chars().all(|glyph| glyph == Terrain::Floor.glyph())) {
            self.file.map = Some(Map::Open(new[0] as usize, new[1] as usize));
        }

        let map = Rect::spanning(Tile::new(0, 0), Tile::new(new[0] as u16 - 1, new[1] as u16 - 1));
        let mut entries: Vec<_> = Entry::all(self.file).collect();
        entries.retain(|entry| {
            entry.tiles(self.file).into_iter().for_each(|tile| *tile = tile.shifted(shift));
            entry.tiles(self.file).iter().any(|&&mut tile| !map.contains(tile))
        });
        entry::remove(self.file, &entries);
        let mut script = json!(self.file.script);
        shift_tiles(&mut script, shift, false);
        self.file.script = from_tree(script).expect("only the numbers of tiles have changed");
    }

    pub(super) fn put(&mut self, Rect { min, max }: Rect, terrain: Terrain) {
        let rows = self.rows().into_iter().flatten().take(usize::from(max.y) + 1).skip(min.y.into());
        for row in rows {
            let span = usize::from(min.x)..row.len().min(usize::from(max.x) + 1);
            if row.get(span.clone()).is_some() {
                row.replace_range(span.clone(), &terrain.glyph().to_string().repeat(span.len()));
            }
        }
    }

    /// Any other map that can be painted becomes a drawn one.
    fn rows(&mut self) -> Option<&mut Vec<String>> {
        match self.file.map {
            Some(Map::Open(width, height)) => {
                self.file.map = Some(Map::Drawn(Grid::of(Terrain::Floor, width, height).ok()?.to_rows()));
            }
            Some(Map::File(_)) => self.file.map = Some(Map::Drawn(self.world.terrain().to_rows())),
            _ => {}
        }
        if let Some(Map::Drawn(rows)) = &mut self.file.map { Some(rows) } else { None }
    }
}

pub(super) fn terrain_in(rows: &[String], tile: Tile) -> Option<Terrain> {
    Terrain::from_glyph((*rows.get(usize::from(tile.y))?.as_bytes().get(usize::from(tile.x))?).into())
}

/// A command's tiles are known by the names of their fields.
fn shift_tiles(value: &mut Value, by: Offset, holds_tiles: bool) {
    match value {
        _ if holds_tiles && let Ok(Tile { x, y }) = serde_json::from_value(value.clone()) => {
            *value = json!([x.saturating_add_signed(by.x), y.saturating_add_signed(by.y)]);
        }
        Value::Array(parts) => parts.iter_mut().for_each(|part| shift_tiles(part, by, holds_tiles)),
        Value::Object(fields) => fields.iter_mut().for_each(|(field, part)| {
            shift_tiles(part, by, ["at", "onto", "from", "to", "path"].contains(&field.as_str()))
        }),
        _ => {}
    }
}
