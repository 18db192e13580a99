//! Work that the window must not wait for, such as reading or writing a file.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

/// Frees it on another thread: that takes a large world longer than a frame.
pub fn discard(value: impl Send + 'static) {
    std::thread::spawn(move || drop(value));
}

/// Dropping it abandons the result.
pub struct Task<T> {
    result: Receiver<Result<T, String>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Task<T> {
    /// An error is a report for the designer to read. The window is woken when the work ends.
    pub fn spawn(window: &egui::Context, work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        let (reply, result) = mpsc::channel();
        let window = window.clone();
        let thread = std::thread::spawn(move || {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            _ = reply.send(outcome.unwrap_or_else(|_| Err("This stopped on a fault in Undercroft.".into())));
            window.request_repaint();
        });
        Self { result, thread: Some(thread) }
    }

    /// Takes the task out of `place` if it has ended.
    pub fn finish(place: &mut Option<Self>) -> Option<Result<T, String>> {
        place.as_ref()?.result.try_recv().ok().inspect(|_| *place = None)
    }

    /// Blocks until `finish` has the result.
    pub fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
