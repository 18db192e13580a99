use super::Tick;

/// A timing wheel: a value waits in the bucket of its tick, through as many turns as it takes.
#[derive(Clone, Debug)]
pub struct Wheel<T> {
    /// Empty until the first value comes, so that an unused wheel is free to make and to copy.
    buckets: Vec<Vec<(Tick, T)>>,
}

impl<T: Copy + PartialEq> Wheel<T> {
    const TURN: usize = 512;

    #[inline(always)]
    pub fn add(&mut self, due: Tick, value: T) {
        match self.buckets.get_mut(due as usize % Self::TURN) {
            Some(bucket) => bucket.push((due, value)),
            None => self.add_first(due, value),
        }
    }

    #[cold]
    fn add_first(&mut self, due: Tick, value: T) {
        self.buckets.resize_with(Self::TURN, Vec::new);
        self.add(due, value);
    }

    /// Takes out the values that are due at `now`, in the order in which they were added.
    pub fn take(&mut self, now: Tick, mut each: impl FnMut(T)) {
        let Some(bucket) = self.buckets.get_mut(now as usize % Self::TURN) else { return };
        // `retain` would do, at twice the cost.
        let mut kept = 0;
        for place in 0..bucket.len() {
            let (due, value) = bucket[place];
            if due == now {
                each(value);
            } else if due > now {
                bucket[kept] = (due, value);
                kept += 1;
            }
        }
        bucket.truncate(kept);
    }

    pub fn has(&self, due: Tick, value: T) -> bool {
        self.buckets.get(due as usize % Self::TURN).is_some_and(|bucket| bucket.contains(&(due, value)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tick, T)> {
        self.buckets.iter().flatten().copied()
    }
}

impl<T> Default for Wheel<T> {
    fn default() -> Self {
        Self { buckets: Vec::new() }
    }
}
