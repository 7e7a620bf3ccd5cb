//! What the standalone app keeps on disk, so that it comes back as it was left, even after a kill.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::preferences::Preferences;
use crate::files::{self, Target};
use crate::project::{SavedState, TextFile};

/// A window that has just been closed or killed may hold on to its place for this long.
const TIME_TO_END: Duration = Duration::from_secs(1);

/// The work in one window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    /// The parameters, the text, the sample and the window's size, as a DAW would store them.
    pub state: SavedState,
    /// The file that the text belongs to.
    pub file: Option<TextFile>,
    #[serde(default)]
    pub preferences: Preferences,
}

/// One window's place on disk. Each further window that is open at the same time has another.
pub struct Memory {
    folder: PathBuf,
    path: PathBuf,
    /// Locked for as long as this window is open.
    _claim: File,
}

impl Memory {
    /// Takes the first place in `folder` that no other window is using.
    pub fn claim(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let start = Instant::now();
        let mut number = 1;
        loop {
            let path = folder.join(format!("window-{number}.json"));
            let claim = File::create(path.with_extension("lock"))?;
            match claim.try_lock() {
                Ok(()) => return Ok(Self { folder: folder.into(), path, _claim: claim }),
                Err(TryLockError::WouldBlock) if start.elapsed() < TIME_TO_END => std::thread::sleep(TIME_TO_END / 20),
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
        }
    }

    /// What was last stored, if anything. What cannot be read is set aside, and the error says where.
    pub fn recall(&self) -> Result<Option<Remembered>, String> {
        let bytes = match fs::read(&self.path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(format!("{} cannot be read: {cause}.", self.path.display())),
        };
        serde_json::from_slice(&bytes).map(Some).map_err(|cause| match self.set_aside("Damaged", "json", &bytes) {
            Ok(kept) => format!("Your last work cannot be read: {cause}. It is kept as {}.", kept.display()),
            Err(failure) => format!("Your last work cannot be read: {cause}. A copy of it {failure}."),
        })
    }

    /// Replaces what is stored, whole or not at all.
    pub fn store(&self, remembered: &Remembered) -> Result<(), files::Error> {
        let bytes = serde_json::to_vec(remembered).map_err(|cause| files::Error::Write(cause.into()))?;
        Target { path: &self.path, replace: true }.write(&bytes)
    }

    /// Keeps something that would otherwise be lost, in a new file of its own. Returns where.
    pub fn set_aside(&self, title: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf, files::Error> {
        let folder = self.folder.join("unsaved");
        fs::create_dir_all(&folder).map_err(files::Error::Write)?;
        let mut number = 1;
        loop {
            let path = folder.join(format!("{} {number}.{ending}", files::safe_name(title)));
            match (Target { path: &path, replace: false }).write(bytes) {
                Err(files::Error::Exists) => number += 1,
                written => return written.map(|()| path),
            }
        }
    }
}
