use std::marker::PhantomData;

use super::Id;

/// A value for every id of a table, however that grows: the default, until it is set.
#[derive(Clone, Debug)]
pub struct Column<I, T> {
    values: Vec<T>,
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
        if id.index() >= self.values.len() {
            self.grow(id);
        }
        &mut self.values[id.index()]
    }

    #[cold]
    fn grow(&mut self, id: I) {
        self.values.resize_with(id.index() + 1, T::default);
    }

    /// Those that are not the default.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)>
    where
        T: PartialEq,
    {
        let set = self.values.iter().enumerate().filter(|(_, value)| **value != T::default());
        set.map(|(index, value)| (I::from_index(index), value))
    }
}

impl<I, T> Default for Column<I, T> {
    fn default() -> Self {
        Self { values: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T: Default + PartialEq> PartialEq for Column<I, T> {
    fn eq(&self, other: &Self) -> bool {
        let common = self.values.len().min(other.values.len());
        let is_blank = |rest: &[T]| rest.iter().all(|value| *value == T::default());
        self.values[..common] == other.values[..common]
            && is_blank(&self.values[common..])
            && is_blank(&other.values[common..])
    }
}
