//! The ground that a scenario stands on: drawn, open, in a file of its own, or generated.

use super::format::{File, Map};
use super::problem::{Checked, Problem, Within};
use super::resolve::DEFAULT_SEED;
use super::source::Source;
use super::{Error, Origin};
use crate::analysis::Unknown;
use crate::base::{Grid, Id, MAX_SIDE, RowsError, Terrain};
use crate::defs::RoomKindId;
use crate::mapgen::{self, Generator, Offgrid};
use crate::world::RoomSpec;

pub struct Ground {
    pub terrain: Grid<Terrain>,
    /// A generator's rooms, locked, in the order that they come on offer.
    pub built_rooms: Vec<RoomSpec>,
}

impl From<Grid<Terrain>> for Ground {
    fn from(terrain: Grid<Terrain>) -> Self {
        Self { terrain, built_rooms: Vec::new() }
    }
}

impl Ground {
    /// `report` places a fault of the scenario's own; one in a map file is shown there.
    pub fn of(
        map: &Map,
        file: &File,
        origin: &Origin,
        report: impl Fn(Problem) -> Error,
    ) -> Result<Self, Error> {
        let ground = match map {
            Map::Drawn(rows) => drawn(rows).map(Self::from),
            Map::Open(width, height) => {
                Grid::of(Terrain::Floor, *width, *height).map(Self::from).map_err(Problem::new)
            }
            Map::File(path) => match origin.join(path) {
                Ok(origin) => Ok(read(&origin.read()?)?.into()),
                Err(unknown) => Err(unknown.into()),
            },
            Map::Generated { kind, size, seed, room_size, wilderness } => {
                let seed = seed.or(file.seed).unwrap_or(DEFAULT_SEED);
                generator(kind, *size, *room_size, *wilderness)
                    .and_then(|generator| Self::generated(&generator, seed, file.room_kinds.len()))
            }
        };
        ground.within("map").map_err(report)
    }

    fn generated(generator: &Generator, seed: u64, room_kinds: usize) -> Checked<Self> {
        let map = mapgen::generate(generator, seed).map_err(Problem::new)?;
        let kinds: Vec<_> = (0..room_kinds).map(RoomKindId::from_index).collect();
        let locked = |(at, kind)| RoomSpec { at, kind, locked: true, ..RoomSpec::default() };
        Ok(Self { built_rooms: map.deal(&kinds).into_iter().map(locked).collect(), terrain: map.terrain })
    }
}

fn generator(
    kind: &str,
    size: Option<(usize, usize)>,
    room_size: Option<u16>,
    wilderness: Option<u16>,
) -> Checked<Generator> {
    if let Some((width, height)) = size.filter(|&(width, height)| width.max(height) > MAX_SIDE.into()) {
        return Err(Problem::new(RowsError::TooLarge { width, height }).within("size"));
    }
    let usual = Offgrid::default();
    match kind {
        "offgrid" => Ok(Generator::Offgrid(Offgrid {
            size: size.map_or(usual.size, |(width, height)| (width as u16, height as u16)),
            room_size: room_size.unwrap_or(usual.room_size),
            wilderness: wilderness.unwrap_or(usual.wilderness),
        })),
        "bsp" | "caves" | "dla" | "drunkard" | "interior" | "maze" | "rooms" | "ship" | "voronoi" | "wfc" => {
            Err(Problem::new(format!("the `{kind}` generator is not supported yet")))
        }
        _ => Err(Unknown::new("kind of map", kind, ["offgrid"]).into()),
    }
    .within("kind")
}

fn drawn(rows: &[String]) -> Checked<Grid<Terrain>> {
    Grid::from_rows(rows, Terrain::from_glyph).map_err(|error| match culprit(&error, rows) {
        Some((row, part)) => Problem { part: Some(part), ..Problem::new(error) }.within(row),
        None => Problem::new(error),
    })
}

/// The row at fault, and the bytes of it.
fn culprit(error: &RowsError, rows: &[impl AsRef<str>]) -> Option<(usize, std::ops::Range<usize>)> {
    match *error {
        RowsError::Ragged { row, .. } => Some((row, 0..rows[row].as_ref().len())),
        // Every glyph before it is a known one, and so one byte long.
        RowsError::UnknownGlyph { at, glyph } => {
            Some((at.y.into(), at.x.into()..usize::from(at.x) + glyph.len_utf8()))
        }
        RowsError::Empty | RowsError::TooLarge { .. } => None,
    }
}

/// Whether this is a map on its own. A scenario may start with `#` too, but it has brackets.
pub fn is_map(text: &str) -> bool {
    let text = text.trim_start();
    is_moving_ai(text)
        || text.starts_with(|glyph| Terrain::from_glyph(glyph).is_some()) && !text.contains('(')
}

fn is_moving_ai(text: &str) -> bool {
    text.split_whitespace().next() == Some("type")
}

/// Reads rows of the four glyphs, or a Moving AI map.
pub fn read(source: &Source) -> Result<Grid<Terrain>, Error> {
    let lines: Vec<_> = source.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let start_of = |line: &str| line.as_ptr().addr() - source.text.as_ptr().addr();
    let error_in =
        |line: &str, message: String| source.error(start_of(line)..start_of(line) + line.len(), message);
    let moving_ai = is_moving_ai(&source.text);
    let (header, rows) = match lines.iter().position(|&line| line == "map") {
        Some(last) if moving_ai => lines.split_at(last + 1),
        None if moving_ai => {
            return Err(error_in(lines[0], "this header must end with the line `map`".into()));
        }
        _ => lines.split_at(0),
    };
    let legend = if moving_ai { moving_ai_glyph } else { Terrain::from_glyph };
    let terrain = Grid::from_rows(rows, legend).map_err(|error| {
        let message = match error {
            RowsError::UnknownGlyph { at, glyph } if moving_ai => {
                format!("`{glyph}` at {at} is not a tile of a Moving AI map; those are `.GS@OTW`")
            }
            _ => error.to_string(),
        };
        match culprit(&error, rows) {
            Some((row, part)) => {
                source.error(start_of(rows[row]) + part.start..start_of(rows[row]) + part.end, message)
            }
            None => Error::new(message).in_file(&source.name),
        }
    })?;
    for line in header {
        let (found, stated) = match line.split_once(char::is_whitespace) {
            Some(("width", stated)) => (terrain.width(), stated),
            Some(("height", stated)) => (terrain.height(), stated),
            _ => continue,
        };
        if stated.trim().parse() != Ok(found) {
            return Err(error_in(line, format!("the header says `{line}`, but the rows make it {found}")));
        }
    }
    Ok(terrain)
}

fn moving_ai_glyph(glyph: char) -> Option<Terrain> {
    match glyph {
        '.' | 'G' | 'S' => Some(Terrain::Floor),
        '@' | 'O' | 'T' => Some(Terrain::Wall),
        'W' => Some(Terrain::Water),
        _ => None,
    }
}
