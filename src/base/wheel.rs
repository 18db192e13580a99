use std::collections::BTreeMap;

use super::Tick;

const TURN: usize = 512;

/// A timing wheel: a value that is due within one turn waits in the bucket of its tick, and any other in a map.
#[derive(Clone, Debug)]
pub struct Wheel<T> {
    /// The tick that was last taken, which is that of the first bucket in the turn.
    now: Tick,
    /// `None` until the first value comes, so that an unused wheel is free to make and to copy.
    near: Option<Box<[Vec<T>; TURN]>>,
    far: BTreeMap<Tick, Vec<T>>,
}

impl<T: Copy + PartialEq> Wheel<T> {
    #[inline(always)]
    pub fn add(&mut self, due: Tick, value: T) {
        match &mut self.near {
            Some(near) if due.wrapping_sub(self.now) < TURN as Tick => near[due as usize % TURN].push(value),
            _ => self.add_far(due, value),
        }
    }

    #[cold]
    fn add_far(&mut self, due: Tick, value: T) {
        self.near.get_or_insert_with(|| Box::new([const { Vec::new() }; TURN]));
        self.far.entry(due).or_default().push(value);
    }

    /// Moves the values that are due at `now` to the end of `due`, in the order in which they were added.
    /// Any of an earlier tick are dropped.
    pub fn take(&mut self, now: Tick, due: &mut Vec<T>) {
        let Some(near) = &mut self.near else { return self.now = now };
        (self.now..now).take(TURN).for_each(|past| near[past as usize % TURN].clear());
        self.now = now;
        while let Some(first) = self.far.first_entry().filter(|first| *first.key() <= now) {
            let (tick, values) = first.remove_entry();
            due.extend(values.into_iter().filter(|_| tick == now));
        }
        due.append(&mut near[now as usize % TURN]);
    }

    pub fn has(&self, due: Tick, value: T) -> bool {
        let near = self.near.as_ref().filter(|_| due.wrapping_sub(self.now) < TURN as Tick);
        near.is_some_and(|near| near[due as usize % TURN].contains(&value))
            || self.far.get(&due).is_some_and(|values| values.contains(&value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tick, T)> {
        let turn = self.now..self.now + TURN as Tick;
        let near = turn.filter_map(|due| Some((due, &self.near.as_ref()?[due as usize % TURN])));
        let far = self.far.iter().map(|(&due, values)| (due, values));
        far.chain(near).flat_map(|(due, values)| values.iter().map(move |&value| (due, value)))
    }
}

impl<T> Default for Wheel<T> {
    fn default() -> Self {
        Self { now: 0, near: None, far: BTreeMap::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_comes_out_on_its_tick_however_far_off_that_is() {
        let (mut wheel, turn) = (Wheel::default(), TURN as Tick);
        let ticks = [0, 1, turn - 1, turn, turn + 1, 3 * turn];
        ticks.iter().for_each(|&due| wheel.add(due, due));
        assert!(wheel.has(turn, turn) && wheel.has(1, 1) && !wheel.has(turn + 1, 1));
        assert!(wheel.iter().all(|(due, value)| due == value) && wheel.iter().count() == ticks.len());
        for now in 0..=4 * turn {
            let mut due = Vec::new();
            wheel.take(now, &mut due);
            assert_eq!(due, Vec::from_iter(ticks.contains(&now).then_some(now)));
        }
    }
}
