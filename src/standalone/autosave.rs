//! Stores the work soon after each change, so that even a kill loses only the last half second.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::host::StandaloneHost;
use super::memory::{Memory, Remembered};
use super::preferences::Preferences;
use super::tell;
use crate::editor::Host;
use crate::engine::Settings;
use crate::files;
use crate::project::{Contents, SavedState};

const INTERVAL: Duration = Duration::from_millis(500);

/// A thread that stores the work.
pub struct Autosave {
    keep_running: Sender<()>,
    thread: JoinHandle<()>,
}

impl Autosave {
    /// Starts the thread.
    pub fn start(host: Arc<StandaloneHost>, memory: Memory) -> Self {
        let (keep_running, end) = channel();
        let thread = std::thread::spawn(move || {
            let mut saver = Saver { host, memory, stored: None, replaced: Vec::new(), is_failing: false };
            saver.store_changes();
            while end.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                saver.store_changes();
            }
            saver.store_changes();
        });
        Self { keep_running, thread }
    }

    /// Stores the work once more, and waits for that.
    pub fn finish(self) {
        drop(self.keep_running);
        self.thread.join().ok();
    }
}

struct Saver {
    host: Arc<StandaloneHost>,
    memory: Memory,
    stored: Option<Work>,
    /// Unsaved texts that have still to be set aside.
    replaced: Vec<Contents>,
    is_failing: bool,
}

/// All that is stored, in a form that is cheap to take and to compare.
struct Work {
    contents: Contents,
    settings: Settings,
    preferences: Preferences,
}

impl Work {
    fn is_same_as(&self, other: &Self) -> bool {
        self.contents.is_same_as(&other.contents)
            && self.settings == other.settings
            && self.preferences == other.preferences
    }

    /// JSON cannot hold a path that is not Unicode, and such a name must not cost the text.
    fn remembered(&self) -> Remembered {
        let file = self.contents.file.as_deref().filter(|file| file.path.to_str().is_some());
        let mut preferences = self.preferences.clone();
        preferences.recent_files.retain(|path| path.to_str().is_some());
        Remembered { state: SavedState::new(&self.settings, self.contents.fields()), file: file.cloned(), preferences }
    }
}

impl Saver {
    fn store_changes(&mut self) {
        let host = &self.host;
        let work =
            Work { contents: host.project().contents(), settings: host.settings(), preferences: host.preferences() };
        if self.stored.as_ref().is_some_and(|stored| stored.is_same_as(&work)) {
            return;
        }
        match self.store(&work) {
            Ok(()) => {
                self.stored = Some(work);
                self.is_failing = false;
            }
            // It goes on trying, but says so only once.
            Err(cause) if !self.is_failing => {
                self.is_failing = true;
                let message = format!("Your work is not being kept for the next start: it {cause}. Use Save.");
                tell(&message);
                self.host.report_trouble(message);
            }
            Err(_) => {}
        }
    }

    /// The stored work may be the only copy of a replaced text, so those are set aside first.
    fn store(&mut self, work: &Work) -> Result<(), files::Error> {
        self.replaced.extend(self.host.take_replaced());
        while let Some(contents) = self.replaced.last() {
            self.memory.set_text_aside(contents)?;
            self.replaced.pop();
        }
        self.memory.store(&work.remembered())
    }
}
