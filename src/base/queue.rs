use std::collections::VecDeque;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// First in, first out. The front is kept inline, so it is quick to look at, and a queue of one allocates
/// nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue<T> {
    /// `None` only if there is no rest.
    front: Option<T>,
    rest: VecDeque<T>,
}

impl<T: Copy> Queue<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.front.is_some()) + self.rest.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.front.is_none()
    }

    #[inline(always)]
    pub fn front(&self) -> Option<T> {
        self.front
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        match self.front {
            None => self.front = Some(value),
            Some(_) => self.rest.push_back(value),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        std::mem::replace(&mut self.front, self.rest.pop_front())
    }

    /// Takes out the first that equals `value`, and returns whether there was one.
    #[inline]
    pub fn remove(&mut self, value: T) -> bool
    where
        T: PartialEq,
    {
        if self.front == Some(value) {
            return self.pop().is_some();
        }
        self.rest.iter().position(|&other| other == value).and_then(|place| self.rest.remove(place)).is_some()
    }

    /// Front first.
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone {
        self.front.into_iter().chain(self.rest.iter().copied())
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { front: None, rest: VecDeque::new() }
    }
}

impl<T: Copy + Serialize> Serialize for Queue<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Queue<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        VecDeque::deserialize(deserializer).map(|mut rest| Self { front: rest.pop_front(), rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_is_kept_whichever_value_is_removed() {
        let mut queue = Queue::default();
        (1..=5).for_each(|value| queue.push(value));
        assert_eq!([3, 1, 3].map(|value| queue.remove(value)), [true, true, false]);
        assert_eq!((queue.len(), Vec::from_iter(queue.iter())), (3, vec![2, 4, 5]));
        assert_eq!([(); 4].map(|()| queue.pop()), [Some(2), Some(4), Some(5), None]);
    }
}
