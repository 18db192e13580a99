//! A queue with a fixed number of places, which has less to check than one that can grow.

#[derive(Clone, Debug)]
pub(super) struct Ring<T> {
    slots: Box<[Option<T>]>,
    front: usize,
    /// Where the next value goes.
    back: usize,
}

impl<T: Copy> Ring<T> {
    /// It takes one more while it is full, so that a value may come before the front has left.
    pub fn with_room_for(count: usize) -> Self {
        Self { slots: vec![None; count + 1].into(), front: 0, back: 0 }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.after(self.back) == self.front
    }

    #[inline(always)]
    pub fn front(&self) -> Option<T> {
        self.slots[self.front]
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        let place = self.back;
        self.back = self.after(place);
        self.slots[place] = Some(value);
    }

    /// There must be a front. Returns the new one.
    #[inline(always)]
    pub fn drop_front(&mut self) -> Option<T> {
        let (place, next) = (self.front, self.after(self.front));
        let slots = &mut self.slots[..];
        (slots[place], self.front) = (None, next);
        slots[next]
    }

    /// Front first.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        let (wrapped, from_front) = self.slots.split_at(self.front);
        from_front.iter().chain(wrapped).map_while(|&slot| slot)
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 < self.slots.len() { place + 1 } else { 0 }
    }
}
