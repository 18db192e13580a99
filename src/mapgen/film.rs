//! The making of a map, as pictures that can be stepped through.

use crate::base::{Grid, Terrain};

/// How many tiles the frames of one stage hold between them, unless a single frame has more.
const TILES_PER_STAGE: usize = 8 << 20;
const FRAMES_PER_STAGE: usize = 64;

/// Evenly spaced frames from each stage, however many steps it took. The last is the finished map.
#[derive(Clone, Debug, Default)]
pub struct Film {
    frames: Vec<Frame>,
    stage: &'static str,
    first_of_stage: usize,
    steps: usize,
    /// A frame is kept every `1 << thinned` steps.
    thinned: u32,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// What the generator was doing.
    pub stage: &'static str,
    pub terrain: Grid<Terrain>,
}

impl Film {
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub(super) fn begin(&mut self, stage: &'static str, terrain: &Grid<Terrain>) {
        self.cut(terrain);
        (self.stage, self.first_of_stage, self.steps, self.thinned) = (stage, self.frames.len(), 0, 0);
    }

    /// When a stage has too many frames, every other one goes, and they are taken half as often.
    pub(super) fn step(&mut self, terrain: &Grid<Terrain>) {
        self.steps += 1;
        if !self.steps.is_multiple_of(1 << self.thinned) {
            return;
        }
        self.cut(terrain);
        let most = (TILES_PER_STAGE / terrain.bounds().area()).min(FRAMES_PER_STAGE);
        if self.frames.len() - self.first_of_stage > most {
            let stage = self.frames.split_off(self.first_of_stage);
            self.frames.extend(stage.into_iter().skip(1).step_by(2));
            self.thinned += 1;
        }
    }

    /// Keeps the map as it stands, if it has changed.
    pub(super) fn cut(&mut self, terrain: &Grid<Terrain>) {
        if !self.stage.is_empty() && self.frames.last().is_none_or(|last| last.terrain != *terrain) {
            self.frames.push(Frame { stage: self.stage, terrain: terrain.clone() });
        }
    }
}
