use std::marker::PhantomData;

use super::{Id, Stretch};

/// A value for every id of a table, however that grows: the default, until it is set.
#[derive(Clone, Debug)]
pub struct Column<I, T> {
    values: Stretch<T>,
    id: PhantomData<I>,
}

impl<I: Id, T: Default> Column<I, T> {
    /// `None` stands for the default.
    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.values.get(id.index())
    }

    #[inline]
    pub fn at(&self, id: I) -> T
    where
        T: Copy,
    {
        self.get(id).copied().unwrap_or_default()
    }

    #[inline]
    pub fn entry(&mut self, id: I) -> &mut T {
        self.values.entry(id.index())
    }

    /// Those that are not the default.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)>
    where
        T: PartialEq,
    {
        let set = self.values.iter().filter(|(_, value)| **value != T::default());
        set.map(|(index, value)| (I::from_index(index), value))
    }
}

impl<I, T> Default for Column<I, T> {
    fn default() -> Self {
        Self { values: Stretch::default(), id: PhantomData }
    }
}

impl<I: Id, T: Default + PartialEq> PartialEq for Column<I, T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
