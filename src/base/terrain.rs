use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Grid, MAX_SIDE, Tile};

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Wall,
    Floor,
    Door,
    Water,
}

impl Terrain {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Floor, Self::Door, Self::Water];

    pub const fn glyph(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Door => '+',
            Self::Water => '~',
        }
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.glyph() == glyph)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Door => "door",
            Self::Water => "water",
        }
    }

    pub const fn is_passable(self) -> bool {
        matches!(self, Self::Floor | Self::Door)
    }
}

/// Why some rows of text are not a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowsError {
    #[error("the map has no tiles")]
    Empty,
    #[error("the map is {width} by {height} tiles; the limit is 4,096 tiles a side")]
    TooLarge { width: usize, height: usize },
    #[error("this row has {found} tiles, and the first has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("`{glyph}` at {at} is not a tile; use `#` wall, `.` floor, `+` door or `~` water")]
    UnknownGlyph { at: Tile, glyph: char },
}

impl Grid<Terrain> {
    /// A map of one terrain, if its size is within the limits.
    pub fn of(terrain: Terrain, width: usize, height: usize) -> Result<Self, RowsError> {
        if width == 0 || height == 0 {
            Err(RowsError::Empty)
        } else if width.max(height) > usize::from(MAX_SIDE) {
            Err(RowsError::TooLarge { width, height })
        } else {
            Ok(Self::filled(width as u16, height as u16, terrain))
        }
    }

    /// Reads one tile from each character, as `legend` says; `Terrain::from_glyph` is the usual one.
    pub fn from_rows(
        rows: &[impl AsRef<str>],
        legend: impl Fn(char) -> Option<Terrain>,
    ) -> Result<Self, RowsError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut grid = Self::of(Terrain::Wall, expected, rows.len())?;
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let found = row.chars().count();
            if found != expected {
                return Err(RowsError::Ragged { row: y, found, expected });
            }
            for (x, glyph) in row.chars().enumerate() {
                let at = Tile::new(x as u16, y as u16);
                grid[at] = legend(glyph).ok_or(RowsError::UnknownGlyph { at, glyph })?;
            }
        }
        Ok(grid)
    }

    pub fn to_rows(&self) -> Vec<String> {
        self.rows().map(|row| row.iter().map(|terrain| terrain.glyph()).collect()).collect()
    }

    /// Beyond the edge is wall.
    pub fn at(&self, tile: Tile) -> Terrain {
        self.get(tile).copied().unwrap_or(Terrain::Wall)
    }
}

impl Serialize for Grid<Terrain> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid<Terrain> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::<String>::deserialize(deserializer)?, Terrain::from_glyph)
            .map_err(de::Error::custom)
    }
}
