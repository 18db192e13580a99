//! The outcome of a search that is too slow to make again in every frame of a drag.

use std::cell::RefCell;
use std::time::Instant;

use crate::gui::view::View;

pub struct Kept<Q, A>(RefCell<Option<Found<Q, A>>>);

struct Found<Q, A> {
    question: Q,
    answer: A,
    frame: u64,
    stays_until: Instant,
}

impl<Q, A> Default for Kept<Q, A> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<Q: PartialEq, A: Clone> Kept<Q, A> {
    pub fn get(&self, view: &View, question: Q, search: impl FnOnce() -> A) -> A {
        let (found, frame, now) = (&mut *self.0.borrow_mut(), view.frame.serial, Instant::now());
        found.take_if(|it| {
            it.question != question || it.frame != frame && !(view.running && now < it.stays_until)
        });
        let find = || Found { question, answer: search(), frame, stays_until: View::good_until(now) };
        found.get_or_insert_with(find).answer.clone()
    }
}
