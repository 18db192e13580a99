//! Selecting part of a scenario, and moving, turning, copying and deleting it.

use std::collections::HashSet;

use super::ground::terrain_in;
use super::{Entry, List, Sketch, can_paint, entry, read};
use crate::base::{Grid, Rect, Terrain, Tile};
use crate::scenario::export;
use crate::scenario::format::{File, Map};

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// In order.
    pub entries: Vec<Entry>,
    /// It holds all of them that have tiles.
    pub block: Rect,
    /// Whether the terrain of the block goes with them.
    pub has_ground: bool,
}

/// A copy of a selection: itself a scenario, which starts at `(0, 0)` and has a map if it has ground.
#[derive(Clone)]
pub struct Piece {
    pub file: File,
    pub block: Rect,
}

impl Selection {
    pub fn of(entry: Entry, file: &File, inherited: &File) -> Self {
        let block = entry.bounds(file, inherited).unwrap_or(Rect::around(Tile::default(), 0));
        Self { entries: vec![entry], block, has_ground: false }
    }

    /// All that lies wholly in the block; and its ground, unless that is bare floor.
    pub fn within(block: Rect, file: &File, inherited: &File, terrain: &Grid<Terrain>) -> Self {
        let is_inside =
            |entry: &Entry| entry.bounds(file, inherited).is_some_and(|it| block.union(it) == block);
        let has_ground = can_paint(file) && block.tiles().any(|tile| terrain.at(tile) != Terrain::Floor);
        let mut entries: Vec<_> = Entry::all(file).filter(is_inside).collect();
        // Any tile of a room stands for it, so that one was caught says nothing unless its walls were too.
        entries.retain(|entry| has_ground || entry.list != List::Rooms);
        Self { entries, block, has_ground }
    }
}

/// From one block to another of its size, after some quarter turns clockwise.
#[derive(Clone, Copy)]
struct Motion {
    from: Rect,
    to: Tile,
    turn: u8,
}

impl Motion {
    fn tile(self, tile: Tile) -> Tile {
        let Rect { min, max } = self.from;
        let tile = self.from.nearest_to(tile);
        let (left, top, right, bottom) = (tile.x - min.x, tile.y - min.y, max.x - tile.x, max.y - tile.y);
        let (x, y) = [(left, top), (bottom, left), (right, bottom), (top, right)][usize::from(self.turn % 4)];
        Tile::new(self.to.x.saturating_add(x), self.to.y.saturating_add(y))
    }

    fn block(self, block: Rect) -> Rect {
        Rect::spanning(self.tile(block.min), self.tile(block.max))
    }

    /// `kinds` has the sizes of stations that the file does not define.
    fn carry(self, entry: Entry, file: &mut File, kinds: &File) {
        let body = entry.bounds(file, kinds).map(|body| self.block(body));
        entry.tiles(file).into_iter().for_each(|tile| *tile = self.tile(*tile));
        match (entry.list, body) {
            (List::Placed, Some(body)) => {
                let placed = &mut file.placed[entry.index];
                placed.at = Some(body.min);
                if self.turn != 0 {
                    let turn = (placed.turn.unwrap_or(0).rem_euclid(4) + i32::from(self.turn)) % 4;
                    placed.turn = (turn != 0).then_some(turn);
                }
            }
            (List::Zones, Some(body)) if self.turn != 0 => {
                (file.zones[entry.index].from, file.zones[entry.index].to) = (Some(body.min), Some(body.max));
            }
            _ => {}
        }
    }
}

impl Piece {
    pub fn copy(selection: &Selection, file: &File, inherited: &File, terrain: &Grid<Terrain>) -> Self {
        let mut piece = File::default();
        for entry in selection.entries.iter().filter(|entry| entry.bounds(file, inherited).is_some()) {
            entry.copy(file, &mut piece);
        }
        // With their sizes it can be turned, whatever it is pasted into.
        for kind in piece.placed.iter().map(|placed| &placed.kind) {
            let known = file.stations.get(kind).or_else(|| inherited.stations.get(kind));
            piece.stations.extend(known.map(|known| (kind.clone(), known.clone())));
        }
        let at = |tile| match &file.map {
            Some(Map::Drawn(rows)) => terrain_in(rows, tile).unwrap_or(Terrain::Wall),
            _ => terrain.at(tile),
        };
        let motion = Motion { from: selection.block, to: Tile::default(), turn: 0 };
        Self::carried(piece, motion, selection.has_ground.then_some(at))
    }

    pub fn turned(&self, turn: u8) -> Self {
        let motion = Motion { from: self.block, to: Tile::default(), turn };
        Self::carried(
            self.file.clone(),
            motion,
            self.file.map.as_ref().map(|_| |tile| self.ground(tile).unwrap_or(Terrain::Floor)),
        )
    }

    fn carried(mut file: File, motion: Motion, ground: Option<impl Fn(Tile) -> Terrain>) -> Self {
        let (block, none) = (motion.block(motion.from), File::default());
        Entry::all(&file)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|entry| motion.carry(entry, &mut file, &none));
        file.map = ground.map(|ground| {
            let mut grid = Grid::filled(block.max.x + 1, block.max.y + 1, Terrain::Floor);
            motion.from.tiles().for_each(|tile| grid[motion.tile(tile)] = ground(tile));
            Map::Drawn(grid.to_rows())
        });
        Self { file, block }
    }

    pub fn ground(&self, tile: Tile) -> Option<Terrain> {
        if let Some(Map::Drawn(rows)) = &self.file.map { terrain_in(rows, tile) } else { None }
    }

    /// The block that it would take with its top left tile on `at`, or as near to that as keeps it on the map.
    pub fn landing(&self, at: Tile, map: Rect) -> Rect {
        let last =
            Tile::new(map.max.x.saturating_sub(self.block.max.x), map.max.y.saturating_sub(self.block.max.y));
        Motion { from: self.block, to: Rect::spanning(map.min, last).nearest_to(at), turn: 0 }
            .block(self.block)
    }

    /// For the clipboard.
    pub fn text(&self) -> String {
        export::lay_out(&self.file)
    }

    /// `None` unless it is a scenario with something on its map.
    pub fn from_text(text: &str) -> Option<Self> {
        let mut file: File = read(text).ok()?;
        let ground = match &file.map {
            Some(Map::Drawn(rows)) => Some(Grid::from_rows(rows, Terrain::from_glyph).ok()?.bounds()),
            _ => file.map.take().and(None),
        };
        let bounds = Entry::all(&file).filter_map(|entry| entry.bounds(&file, &file)).chain(ground);
        let block = Rect { min: Tile::default(), ..bounds.reduce(Rect::union)? };
        (block.max.x.max(block.max.y) < crate::base::MAX_SIDE).then_some(Self { file, block })
    }
}

impl Sketch<'_> {
    /// The entries keep their places in their lists, and so their ids and comments.
    pub fn shift(&mut self, selection: &Selection, to: Tile, turn: u8) -> Selection {
        let piece = Piece::copy(selection, self.file, self.inherited, self.world.terrain()).turned(turn);
        let block = piece.landing(to, self.world.terrain().bounds());
        self.clear_ground(selection, Terrain::Wall);
        let motion = Motion { from: selection.block, to: block.min, turn };
        selection.entries.iter().for_each(|&entry| motion.carry(entry, self.file, self.inherited));
        self.lay_ground(&piece, block);
        Selection { block, ..selection.clone() }
    }

    /// A name that is taken gets a number.
    pub fn paste(&mut self, piece: &Piece, at: Tile) -> Selection {
        let block = piece.landing(at, self.world.terrain().bounds());
        let (motion, old) =
            (Motion { from: piece.block, to: block.min, turn: 0 }, Entry::all(self.file).collect::<Vec<_>>());
        let mut taken: HashSet<_> =
            old.into_iter().filter_map(|it| Some((it.list, it.name(self.file)?.clone()))).collect();
        let entries: Vec<_> =
            Entry::all(&piece.file).map(|entry| entry.copy(&piece.file, self.file)).collect();
        for &entry in &entries {
            motion.carry(entry, self.file, &piece.file);
            if let Some(name) = entry.name(self.file) {
                let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().to_owned();
                let mut names =
                    std::iter::once(name.clone()).chain((2..).map(|number| format!("{stem} {number}")));
                *name = names.find(|name| taken.insert((entry.list, name.clone()))).unwrap_or_default();
            }
        }
        self.lay_ground(piece, block);
        Selection { entries, block, has_ground: piece.file.map.is_some() && can_paint(self.file) }
    }

    /// A door whose entry goes is left open to all.
    pub fn delete(&mut self, selection: &Selection) {
        self.clear_ground(selection, Terrain::Door);
        entry::remove(self.file, &selection.entries);
    }

    fn clear_ground(&mut self, selection: &Selection, for_doors: Terrain) {
        for door in selection.entries.iter().filter(|entry| entry.list == List::Doors) {
            self.put(Rect::around(self.file.doors[door.index].at, 0), for_doors);
        }
        if selection.has_ground {
            self.put(selection.block, Terrain::Floor);
        }
    }

    fn lay_ground(&mut self, piece: &Piece, block: Rect) {
        let ground = piece.block.tiles().map_while(|tile| Some((tile, piece.ground(tile)?)));
        let motion = Motion { from: piece.block, to: block.min, turn: 0 };
        for (tile, terrain) in ground.chain(piece.file.doors.iter().map(|door| (door.at, Terrain::Door))) {
            self.put(Rect::around(motion.tile(tile), 0), terrain);
        }
    }
}
