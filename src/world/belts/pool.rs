//! Where the nodes and ways of the graph are kept.

use std::ops::{Deref, DerefMut, Index, IndexMut};

/// Values whose places are used again. A key depends on past edits, so no rule may depend on one.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool<T> {
    values: Vec<T>,
    spare: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Key<T>(u32, std::marker::PhantomData<fn() -> T>);

impl<T: Default> Pool<T> {
    pub fn insert(&mut self, value: T) -> Key<T> {
        let place = self.spare.pop().unwrap_or_else(|| {
            self.values.push(T::default());
            self.values.len() as u32 - 1
        });
        self.values[place as usize] = value;
        Key(place, std::marker::PhantomData)
    }

    /// Leaves the default value in its place.
    pub fn remove(&mut self, key: Key<T>) -> T {
        self.spare.push(key.0);
        std::mem::take(&mut self[key])
    }

    pub fn is_empty(&self) -> bool {
        self.values.len() == self.spare.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key<T>, &T)> {
        (0..).map(|place| Key(place, std::marker::PhantomData)).zip(&self.values)
    }
}

// A loop that holds the slice needn't fetch its address and length anew after each write.
impl<T> Deref for Pool<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T> DerefMut for Pool<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T> Index<Key<T>> for [T] {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        &self[key.place()]
    }
}

impl<T> IndexMut<Key<T>> for [T] {
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        &mut self[key.place()]
    }
}

impl<T> Key<T> {
    pub fn place(self) -> usize {
        self.0 as usize
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Key<T> {}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
