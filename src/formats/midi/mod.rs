//! Standard MIDI files, in and out.
//!
//! [`read()`] gathers the notes of the tracks that the [`Options`] choose, moves them from the file's
//! pulses to ticks, reduces them to one voice, and spells that as text. [`write()`] turns a score
//! into one track, and [`write_at`] does so at any [`Tempo`].

mod performance;
mod read;
mod reduce;
mod tempo_map;
mod write;

pub use read::{Options, read};
pub use write::{Tempo, write, write_at};

/// A few bytes of MIDI can describe years of silence.
const MAX_TICKS: f64 = 24.0 * 3600.0 * crate::music::Ticks::PER_SECOND;
