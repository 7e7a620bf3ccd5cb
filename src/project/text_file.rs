use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::text;

/// A file that holds a text exactly as it was written, so that Save may write over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    /// Where it is.
    pub path: PathBuf,
    /// What it held when it was last opened or saved.
    pub text: String,
}

impl TextFile {
    /// The file at `path`, if saving `text` there would give it the very `bytes` that it has.
    ///
    /// That is not so for a world, a MIDI file, or text in an encoding that we do not write.
    pub fn holding(path: &Path, text: &str, bytes: &[u8]) -> Option<Self> {
        let is_exact = text::write(path, text).is_ok_and(|written| written == bytes);
        is_exact.then(|| Self { path: path.into(), text: text.into() })
    }
}
