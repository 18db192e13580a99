use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Id;

/// Rows that come and go. Ids rise and are never reused, so a removed row leaves a gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<I, T> {
    rows: Vec<Option<T>>,
    #[serde(skip)]
    id: PhantomData<I>,
}

impl<I: Id, T> Table<I, T> {
    pub fn next_id(&self) -> I {
        I::from_index(self.rows.len())
    }

    pub fn insert(&mut self, row: T) -> I {
        let id = self.next_id();
        self.rows.push(Some(row));
        id
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        self.rows.get_mut(id.index())?.take()
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.rows.get(id.index())?.as_ref()
    }

    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.rows.get_mut(id.index())?.as_mut()
    }

    pub fn contains(&self, id: I) -> bool {
        self.get(id).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.rows.iter().enumerate().filter_map(|(index, row)| Some((I::from_index(index), row.as_ref()?)))
    }

    /// A copy of the ids, for a loop that changes the table.
    pub fn ids(&self) -> Vec<I> {
        self.iter().map(|(id, _)| id).collect()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.rows.iter().flatten()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut().flatten()
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, id: I) -> &T {
        self.get(id).expect("the id names a row")
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, id: I) -> &mut T {
        self.get_mut(id).expect("the id names a row")
    }
}

/// Rows that are only ever added: definitions, or a value for each definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Catalog<I, T> {
    rows: Vec<T>,
    #[serde(skip)]
    id: PhantomData<I>,
}

impl<I: Id, T> Catalog<I, T> {
    pub fn push(&mut self, row: T) -> I {
        self.rows.push(row);
        I::from_index(self.rows.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn contains(&self, id: I) -> bool {
        id.index() < self.rows.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.rows.iter().enumerate().map(|(index, row)| (I::from_index(index), row))
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.rows.iter()
    }

    /// A catalog with the same ids.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Catalog<I, U> {
        self.rows.iter().map(convert).collect()
    }
}

impl<I, T> Default for Catalog<I, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), id: PhantomData }
    }
}

impl<I, T> FromIterator<T> for Catalog<I, T> {
    fn from_iter<R: IntoIterator<Item = T>>(rows: R) -> Self {
        Self { rows: rows.into_iter().collect(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Catalog<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.rows[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Catalog<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()]
    }
}
