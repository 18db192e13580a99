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
        grown_to(&mut self.values, id.index())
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

/// A place in a list that is filled with defaults as far as need be.
#[inline]
pub fn grown_to<T: Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    if place >= list.len() {
        std::hint::cold_path();
        list.resize_with(place + 1, T::default);
    }
    &mut list[place]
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
