//! Standard MIDI files, in and out.

mod read;
mod reduce;
mod write;

pub use read::{Options, read};
pub use write::{Tempo, write, write_at};

/// A few bytes of MIDI can describe years of silence.
const MAX_TICKS: f64 = 24.0 * 3600.0 * crate::music::Ticks::PER_SECOND;
