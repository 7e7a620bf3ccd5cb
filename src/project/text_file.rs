//! The file that a text belongs to.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::formats::{printable, text};

/// The file that a text was last opened from or saved to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    /// Where it is.
    pub path: PathBuf,
    /// The text as it was then.
    pub text: String,
    /// Whether the file holds that text and nothing else, so that Save may write over it.
    /// That is not so for a world, a MIDI file, or text in an encoding that we do not write.
    pub can_save_over: bool,
}

impl TextFile {
    /// The file at `path`, whose `bytes` gave `text` or came from it.
    pub fn new(path: &Path, text: &str, bytes: &[u8]) -> Self {
        let mut file = Self { path: path.into(), text: text.into(), can_save_over: false };
        file.can_save_over = file.matches(bytes);
        file
    }

    /// Whether another program has written to it since. One that is gone or unreadable has not changed.
    pub fn has_changed_on_disk(&self) -> bool {
        files::read(&self.path).is_ok_and(|bytes| !self.matches(&bytes))
    }

    /// Whether saving its text would give these very bytes.
    fn matches(&self, bytes: &[u8]) -> bool {
        text::write(&self.path, &self.text).is_ok_and(|written| written == bytes)
    }
}

/// A file's name, fit to be shown.
pub fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
