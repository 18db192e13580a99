use std::marker::PhantomData;

use super::Id;

/// Gathers the ids of one table, and gives them back in order and once each, far quicker than a sort.
#[derive(Clone, Debug)]
pub struct IdSet<I> {
    words: Vec<u64>,
    /// The places of the words that aren't zero, so that a few ids of a large table cost little.
    used: Vec<usize>,
    id: PhantomData<I>,
}

impl<I: Id> IdSet<I> {
    #[inline(always)]
    pub fn insert(&mut self, id: I) {
        let place = id.index() / 64;
        let bit = 1 << (id.index() % 64);
        match self.words.get_mut(place) {
            Some(word) if *word != 0 => *word |= bit,
            _ => self.begin_word(place, bit),
        }
    }

    #[cold]
    fn begin_word(&mut self, place: usize, bit: u64) {
        self.words.resize(self.words.len().max(place + 1), 0);
        self.words[place] = bit;
        self.used.push(place);
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// In no order that means anything.
    #[inline(always)]
    pub fn for_each(&self, mut each: impl FnMut(I)) {
        for &place in &self.used {
            let mut word = self.words[place];
            while word != 0 {
                each(I::from_index(place * 64 + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
    }

    /// Takes them all out, lowest first.
    #[inline(always)]
    pub fn drain(&mut self, each: impl FnMut(I)) {
        self.used.sort_unstable();
        self.for_each(each);
        self.used.drain(..).for_each(|place| self.words[place] = 0);
    }
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        Self { words: Vec::new(), used: Vec::new(), id: PhantomData }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::StationId;

    #[test]
    fn ids_come_out_in_order_and_once() {
        let (mut set, mut drained) = (IdSet::default(), Vec::new());
        for round in [&[700, 64, 0, 63, 64, 700][..], &[], &[63, 1]] {
            round.iter().for_each(|&index| set.insert(StationId::from_index(index)));
            set.drain(|id| drained.push(id.index()));
        }
        assert_eq!(drained, [0, 63, 64, 700, 1, 63]);
    }
}
