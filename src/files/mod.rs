//! The file system: reading within the limits, and writing whole or not at all.
//!
//! [`read()`] gives the bytes that [`formats`] takes. A [`Target`] writes bytes, or streams a bounce
//! as WAV, to a temporary file that takes the target's name only once it is on the disk.
//! [`safe_name`] makes such a name from a title.

mod disk;
mod names;
mod read;
mod target;
mod wav;
mod write_behind;

use std::io;

pub use disk::create_folder;
pub use names::{dos_name, safe_name};
pub use read::{read, read_stream};
pub use target::Target;
pub use wav::wav_bytes;

use crate::formats;

/// Why a file could not be read or written. The caller adds its name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something is wrong with what it holds, or would hold.
    #[error(transparent)]
    Format(#[from] formats::Error),
    /// The system failed to open or read it.
    #[error("cannot be read: {0}")]
    Read(io::Error),
    /// The system failed to make, fill or rename it.
    #[error("cannot be written: {0}")]
    Write(io::Error),
    /// It is there already, and may not be replaced.
    #[error("already exists")]
    Exists,
    /// What is there could not be replaced by a file.
    #[error("cannot be written: it is a folder or a device, not a file")]
    NotAFile,
    /// It is to be held in memory, and does not fit.
    #[error("cannot be written: it is too long for the memory that there is")]
    NoMemory,
    /// The caller gave up, and nothing was left behind.
    #[error("cancelled")]
    Cancelled,
}
