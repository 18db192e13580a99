//! A spell of making maps, which its threads give up once it is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Question;

/// Work gets this long to finish after the settings change, so that maps keep coming while a slider is dragged.
const GRACE: Duration = Duration::from_millis(150);

pub struct Work {
    pub stop: Arc<AtomicBool>,
    question: Question,
    began: Instant,
}

impl Work {
    pub fn new(question: Question) -> Self {
        Self { stop: Arc::default(), question, began: Instant::now() }
    }

    pub fn is_in_the_way_of(&self, question: &Question) -> bool {
        self.question != *question && self.began.elapsed() > GRACE
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
