//! The ground that a scenario stands on: drawn, open, in a file of its own, or generated.

use super::format::{File, Map, Room};
use super::problem::{Checked, Problem};
use super::source::Source;
use super::{Error, Origin};
use crate::base::{Grid, RowsError, Terrain, Tile};
use crate::mapgen::{self, Berth};

pub struct Ground {
    pub terrain: Grid<Terrain>,
    pub survey: Survey,
    /// What `wfc` was given.
    pub sample: Option<Grid<Terrain>>,
}

/// What is known of a map besides its tiles. Of a drawn one with no spawn tables, nothing is.
#[derive(Default)]
pub struct Survey {
    pub start: Option<Tile>,
    /// As the generator leaves them, nearest the start first.
    pub rooms: Vec<Room>,
    /// The generator's, which the spawn tables follow.
    pub seed: Option<u64>,
    /// Each copy of one of the scenario's modules, with the middles of its rooms.
    pub berths: Vec<(Berth, Vec<Tile>)>,
    pub hatches: Vec<Tile>,
}

impl From<Grid<Terrain>> for Ground {
    fn from(terrain: Grid<Terrain>) -> Self {
        Self { terrain, survey: Survey::default(), sample: None }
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
        Self::of_any(map, file, origin, &|problem| report(problem.within("map")))
    }

    /// A scenario's map or a sample, which `report` knows the way to.
    pub(super) fn of_any(
        map: &Map,
        file: &File,
        origin: &Origin,
        report: &dyn Fn(Problem) -> Error,
    ) -> Result<Self, Error> {
        let mut ground = Self::from(match map {
            Map::Drawn(rows) => drawn(rows).map_err(report)?,
            Map::Open(width, height) => {
                Grid::of(Terrain::Floor, *width, *height).map_err(|error| report(Problem::new(error)))?
            }
            Map::File(path) => read(&origin.join(path).map_err(|unknown| report(unknown.into()))?.read()?)?,
            Map::Generated(generated) => return generated.ground(file, origin, report),
        });
        if !file.spawn.is_empty() {
            let rooms = mapgen::rooms_of(&ground.terrain);
            ground.survey.start = rooms.first().copied();
            ground.survey.rooms = rooms.into_iter().map(|at| Room { at, ..Room::default() }).collect();
        }
        Ok(ground)
    }
}

pub(super) fn drawn(rows: &[String]) -> Checked<Grid<Terrain>> {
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
