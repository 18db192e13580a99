//! The different chunks of a sample, how common each is, and which may lie beside which.

use super::Variants;
use crate::base::{Dir, Grid, Lookup, Terrain, Tile};
use crate::mapgen::tools::canvas::turned;
use crate::mapgen::{Dice, Error};

/// A chunk's number fits in a byte, and a set of them in four words.
const MOST_CHUNKS: usize = 256;

pub struct Palette {
    pub chunks: Vec<Grid<Terrain>>,
    pub weights: Vec<u32>,
    /// For each chunk and straight direction, those that may come next.
    pub fits: Vec<[Set; 4]>,
    /// For each straight direction, those whose edge on that side is solid wall.
    pub closed: [Set; 4],
}

/// Some of the chunks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Set([u64; MOST_CHUNKS / 64]);

impl Palette {
    pub fn cut(
        sample: &Grid<Terrain>,
        pitch: u16,
        variants: Variants,
        dice: &mut Dice,
    ) -> Result<Self, Error> {
        let (last, side) = (sample.bounds().max, pitch + 1);
        let columns = move |y| (0..last.x / pitch).map(move |x| Tile::new(x * pitch, y * pitch));
        let mut corners: Vec<_> = (0..last.y / pitch).flat_map(columns).collect();
        if corners.is_empty() {
            return Err(Error::SampleTooSmall { size: (sample.width(), sample.height()), side });
        }
        // If there are too many, those that are kept come from all over the sample.
        dice.shuffle(&mut corners);
        let (mut chunks, mut weights, mut numbers) = (Vec::new(), Vec::new(), Lookup::default());
        for chunk in corners.into_iter().flat_map(|corner| variants.of(sample, corner, side)) {
            let key: Vec<_> = chunk.iter().map(|(_, &terrain)| terrain as u8).collect();
            match numbers.get(&key) {
                Some(&number) => weights[number] += 1,
                None if chunks.len() < MOST_CHUNKS => {
                    numbers.insert(key, chunks.len());
                    chunks.push(chunk);
                    weights.push(1);
                }
                None => break,
            }
        }
        let edges: Vec<_> = chunks.iter().map(|chunk| Dir::STRAIGHT.map(|dir| edge(chunk, dir))).collect();
        let with_edge =
            |dir: Dir, wanted: &[Terrain]| Set::of(edges.len(), |it| edges[it][dir as usize] == wanted);
        let fits =
            edges.iter().map(|own| Dir::STRAIGHT.map(|dir| with_edge(dir.opposite(), &own[dir as usize])));
        let closed = Dir::STRAIGHT.map(|dir| with_edge(dir, &vec![Terrain::Wall; side.into()]));
        Ok(Self { fits: fits.collect(), closed, chunks, weights })
    }
}

impl Variants {
    fn of(self, sample: &Grid<Terrain>, corner: Tile, side: u16) -> impl Iterator<Item = Grid<Terrain>> {
        let (mirrors, turns): (&[bool], &[u8]) = match self {
            Self::None => (&[false], &[0]),
            Self::Mirrored => (&[false, true], &[0, 2]),
            Self::Turned => (&[false, true], &[0, 1, 2, 3]),
        };
        mirrors.iter().flat_map(move |&is_mirrored| {
            let mut chunk = Grid::filled(side, side, Terrain::Wall);
            for tile in chunk.bounds().tiles() {
                let x = if is_mirrored { side - 1 - tile.x } else { tile.x };
                chunk[tile] = sample[Tile::new(corner.x + x, corner.y + tile.y)];
            }
            turns.iter().map(move |&turns| turned(&chunk, turns))
        })
    }
}

fn edge(chunk: &Grid<Terrain>, dir: Dir) -> Vec<Terrain> {
    chunk.iter().filter(|(tile, _)| !chunk.contains(tile.step(dir))).map(|(_, &terrain)| terrain).collect()
}

impl Set {
    pub fn of(count: usize, belongs: impl Fn(usize) -> bool) -> Self {
        let mut set = Self::default();
        (0..count).filter(|&it| belongs(it)).for_each(|it| set.0[it / 64] |= 1 << (it % 64));
        set
    }

    pub fn only(chunk: u8) -> Self {
        let mut set = Self::default();
        set.0[usize::from(chunk / 64)] = 1 << (chunk % 64);
        set
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        [0, 64, 128, 192].into_iter().zip(self.0).flat_map(|(first, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros() as u8)
        })
    }
}
