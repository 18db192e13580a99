//! Autosaves of unsaved work, and finding those that a crash left behind.
//!
//! A window holds a lock on a file beside its autosave. The system releases that however the process
//! ends, so an autosave whose lock can be taken belongs to no running window.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use crate::base::Tick;
use crate::gui::document::Document;
use crate::gui::task::Task;
use crate::scenario::{self, Draft};

/// The place of one autosave, held against other windows.
pub struct Slot {
    pub title: String,
    /// How long before this window opened it was last written.
    pub age: Duration,
    lock_path: PathBuf,
    _lock: File,
    is_spent: AtomicBool,
}

impl Slot {
    fn create(folder: &Path, title: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let lock_path = folder.join(format!("{stamp}-{}.lock", std::process::id()));
        let mut lock = File::create_new(&lock_path)?;
        lock.lock()?;
        lock.write_all(title.as_bytes())?;
        Ok(Self { title: title.into(), age: Duration::ZERO, lock_path, _lock: lock, is_spent: false.into() })
    }

    /// The autosaves in `folder` that no window holds, oldest first.
    pub fn abandoned(folder: &Path) -> Vec<Arc<Self>> {
        let mut paths: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension() == Some("lock".as_ref()));
        paths.sort();
        let take = |lock_path: PathBuf| {
            let mut lock = File::open(&lock_path).ok().filter(|lock| lock.try_lock().is_ok())?;
            let mut title = String::new();
            _ = lock.read_to_string(&mut title);
            let written =
                fs::metadata(draft_beside(&lock_path)).or_else(|_| fs::metadata(save_beside(&lock_path)));
            let age = written.ok()?.modified().ok()?.elapsed().unwrap_or_default();
            Some(Arc::new(Self { title, age, lock_path, _lock: lock, is_spent: false.into() }))
        };
        paths.into_iter().filter_map(take).collect()
    }

    pub fn path(&self) -> PathBuf {
        save_beside(&self.lock_path)
    }

    /// The unsaved edits of the scenario, if there were any.
    pub fn draft(&self) -> Option<Result<Draft, String>> {
        let path = Some(draft_beside(&self.lock_path)).filter(|path| path.exists())?;
        Some(Draft::unstash(&path).map_err(|error| error.to_string()))
    }

    /// Its files go once nobody is writing them. Only a decision spends a slot: a panic never does.
    pub fn spend(&self) {
        self.is_spent.store(true, Ordering::Relaxed);
    }
}

fn save_beside(lock_path: &Path) -> PathBuf {
    lock_path.with_extension(super::Format::State.extension())
}

fn draft_beside(lock_path: &Path) -> PathBuf {
    lock_path.with_extension("draft")
}

impl Drop for Slot {
    fn drop(&mut self) {
        if *self.is_spent.get_mut() {
            _ = fs::remove_file(self.path());
            _ = fs::remove_file(draft_beside(&self.lock_path));
            _ = fs::remove_file(&self.lock_path);
        }
    }
}

pub struct Autosave {
    folder: PathBuf,
    slot: Option<Arc<Slot>>,
    writing: Option<Task<Arc<Slot>>>,
    /// The last write of a world that is being left.
    parting: Option<Task<()>>,
    /// Set if the work was saved or given up while `writing`.
    is_moot: bool,
    /// The edit mark and tick last written, and when.
    written: Option<(u64, Tick, Instant)>,
    /// The version of the draft last written, and whether the state was.
    kept: (Option<u64>, bool),
}

impl Autosave {
    /// An edit is written at once. Time passing is written this often.
    const INTERVAL: Duration = Duration::from_secs(30);

    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            slot: None,
            writing: None,
            parting: None,
            is_moot: false,
            written: None,
            kept: (None, false),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Keeps whatever no file holds.
    pub fn keep_up(&mut self, document: &Document, window: &egui::Context) -> Result<(), String> {
        let draft = document.drafting.draft().filter(|draft| draft.is_edited());
        self.keep(document, draft, document.has_unsaved_commands(), window)
    }

    pub fn keep(
        &mut self,
        document: &Document,
        draft: Option<&Draft>,
        with_state: bool,
        window: &egui::Context,
    ) -> Result<(), String> {
        self.collect()?;
        if draft.is_none() && !with_state {
            self.forget();
            return Ok(());
        }
        let (mark, tick) = (document.simulation.edit_mark(), document.simulation.frame().world.now());
        let is_due = self.written.is_none_or(|(old_mark, old_tick, at)| {
            mark > old_mark || tick != old_tick && at.elapsed() >= Self::INTERVAL
        });
        let kept = (draft.map(Draft::version), with_state);
        if (is_due && with_state || kept != self.kept || self.written.is_none()) && self.writing.is_none() {
            self.kept = kept;
            (self.written, self.is_moot) = (Some((mark, tick, Instant::now())), false);
            let (write, slot) = (self.writer(document, draft.cloned(), with_state), self.slot.clone());
            self.writing = Some(Task::spawn(window, move || write(slot)));
        }
        Ok(())
    }

    /// Writes the state a last time, and leaves it for any window to take up.
    pub fn part_with(&mut self, document: &Document, window: &egui::Context) {
        let (write, slot) = (self.writer(document, None, true), self.slot.take());
        let mut earlier = self.writing.take_if(|_| !self.is_moot);
        self.written = None;
        self.parting = Some(Task::spawn(window, move || {
            earlier.iter_mut().for_each(Task::wait);
            write(slot.or(Task::finish(&mut earlier).and_then(Result::ok))).map(drop)
        }));
    }

    /// Whether there is no last write still to wait for.
    pub fn has_parted(&mut self) -> Result<bool, String> {
        Task::finish(&mut self.parting).transpose()?;
        Ok(self.parting.is_none())
    }

    /// A function for another thread, which writes into a slot, or else into a new one.
    fn writer(
        &self,
        document: &Document,
        draft: Option<Draft>,
        with_state: bool,
    ) -> impl FnOnce(Option<Arc<Slot>>) -> Result<Arc<Slot>, String> + Send + use<> {
        let (folder, title) = (self.folder.clone(), document.title.clone());
        let scenario = with_state.then(|| document.as_now());
        move |slot| {
            let new_slot = || Slot::create(&folder, &title).map(Arc::new);
            let slot =
                slot.map_or_else(new_slot, Ok).map_err(|error| format!("{}: {error}", folder.display()))?;
            // Whichever half has been saved meanwhile must not come back.
            match draft {
                Some(draft) => {
                    draft.stash(&draft_beside(&slot.lock_path)).map_err(|error| error.to_string())?
                }
                None => _ = fs::remove_file(draft_beside(&slot.lock_path)),
            }
            match scenario {
                Some(scenario) => {
                    scenario::save(&scenario()?, &slot.path()).map_err(|error| error.to_string())?
                }
                None => _ = fs::remove_file(slot.path()),
            }
            Ok(slot)
        }
    }

    /// Recovered work goes on being autosaved where it was found.
    pub fn take_over(&mut self, slot: Arc<Slot>) {
        self.slot = Some(slot);
    }

    pub fn forget(&mut self) {
        if let Some(slot) = self.slot.take() {
            slot.spend();
        }
        (self.written, self.is_moot) = (None, true);
    }

    pub fn wait(&mut self) {
        self.writing.iter_mut().for_each(Task::wait);
        self.parting.iter_mut().for_each(Task::wait);
        // Any other outcome is left for `keep` to report.
        if self.is_moot {
            _ = self.collect();
        }
    }

    fn collect(&mut self) -> Result<(), String> {
        match Task::finish(&mut self.writing).transpose()? {
            Some(slot) if self.is_moot => slot.spend(),
            Some(slot) => self.slot = Some(slot),
            None => {}
        }
        Ok(())
    }
}
