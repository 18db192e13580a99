use std::ops::{Index, IndexMut, Range};

/// A list of defaults without end, of which only the part that has been written to takes memory.
///
/// Thousands of shelves each concern one corner of the map, and none may pay for all that lies before it.
#[derive(Clone, Debug)]
pub struct Stretch<T> {
    first: usize,
    values: Vec<T>,
}

impl<T> Stretch<T> {
    /// `None` stands for the default.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<&T> {
        self.values.get(place.wrapping_sub(self.first))
    }

    /// What is held of these places, after the place of its first.
    #[inline(always)]
    pub fn part(&self, places: Range<usize>) -> (usize, &[T]) {
        let (first, end) = (places.start.max(self.first), places.end.saturating_sub(self.first));
        (first, self.values.get(first - self.first..end.min(self.values.len())).unwrap_or_default())
    }

    /// From here on there are only defaults.
    pub fn end(&self) -> usize {
        self.first + self.values.len()
    }

    /// Those that are held, each after its place.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        (self.first..).zip(&self.values)
    }
}

impl<T: Default> Stretch<T> {
    #[inline]
    pub fn entry(&mut self, place: usize) -> &mut T {
        if self.get(place).is_none() {
            self.extend_to(place);
        }
        &mut self[place]
    }

    #[cold]
    fn extend_to(&mut self, place: usize) {
        if self.values.is_empty() {
            self.first = place;
        } else if place < self.first {
            // At least double, or filling it backwards would move everything at every step.
            let first = place.min(self.first.saturating_sub(self.values.len()));
            self.values.splice(..0, (first..self.first).map(|_| T::default()));
            self.first = first;
        }
        self.values.resize_with(self.values.len().max(place + 1 - self.first), T::default);
    }
}

impl<T> Default for Stretch<T> {
    fn default() -> Self {
        Self { first: 0, values: Vec::new() }
    }
}

/// Only of a place that is held.
impl<T> Index<usize> for Stretch<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: usize) -> &T {
        &self.values[place.wrapping_sub(self.first)]
    }
}

impl<T> IndexMut<usize> for Stretch<T> {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut T {
        &mut self.values[place.wrapping_sub(self.first)]
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn it_reads_like_a_whole_list_and_holds_little_more_than_was_written() {
        for seed in 0..200 {
            let mut random = Pcg32::seed_from_u64(seed);
            let (mut stretch, mut whole) = (Stretch::<u8>::default(), [0; 1000]);
            let corner = random.random_range(0..960);
            for value in 1..10 {
                let place = corner + random.random_range(0..40);
                (*stretch.entry(place), whole[place]) = (value, value);
                assert!((0..1000).all(|it| stretch.get(it).copied().unwrap_or(0) == whole[it]));

                let places = random.random_range(0..place + 1)..random.random_range(place..1000);
                let (first, part) = stretch.part(places.clone());
                let expected = stretch.iter().filter(|(place, _)| places.contains(place));
                assert!((first..).zip(part).eq(expected), "seed {seed}");
            }
            assert!(stretch.iter().count() <= 80, "seed {seed}");
        }
    }
}
