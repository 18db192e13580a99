use std::ops::{Index, IndexMut};

use crate::base::Id;

/// Rows whose ids are used again, so that tables indexed by them stay dense however long the map is edited.
#[derive(Clone)]
pub struct Slab<I, T> {
    rows: Vec<Option<T>>,
    free: Vec<I>,
}

impl<I: Id, T> Slab<I, T> {
    pub fn insert(&mut self, row: T) -> I {
        let id = self.free.pop().unwrap_or(I::from_index(self.rows.len()));
        *slot(&mut self.rows, id) = Some(row);
        id
    }

    pub fn remove(&mut self, id: I) -> T {
        self.free.push(id);
        self.rows[id.index()].take().expect("the id names a row")
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.rows.get(id.index())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.rows.iter().enumerate().filter_map(|(index, row)| Some((I::from_index(index), row.as_ref()?)))
    }
}

/// The place for `id` in a table that grows as needed.
pub fn slot<T>(rows: &mut Vec<Option<T>>, id: impl Id) -> &mut Option<T> {
    if rows.len() <= id.index() {
        rows.resize_with(id.index() + 1, || None);
    }
    &mut rows[id.index()]
}

impl<I, T> Default for Slab<I, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), free: Vec::new() }
    }
}

impl<I: Id, T> Index<I> for Slab<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.get(id).expect("the id names a row")
    }
}

impl<I: Id, T> IndexMut<I> for Slab<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.rows[id.index()].as_mut().expect("the id names a row")
    }
}
