//! Programs, ZZM albums, worlds, MIDI and WAV: bytes in, bytes out, and no file system.
//!
//! Every kind of music file opens as text, and [`read_album`] reads all text.

mod error;
mod lines;
pub mod midi;
mod oop;
mod open;
pub mod program;
pub mod recording;
mod ripper;
pub mod wav;
mod world;
pub mod zzm;

pub use error::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES, SAMPLE_RATES};
pub use lines::{lines, printable};
pub use open::{EXTENSIONS, Opened, open};
pub use zzm::read_album;

use crate::music::{Score, Sound};

/// A score in whole ticks. Each absolute time is rounded, so that errors never add up.
fn whole_ticks(score: &Score) -> impl Iterator<Item = (Sound, u64)> {
    let round = |ticks: crate::music::Ticks| ticks.as_f64().round() as u64;
    score.events().map(move |(cue, length)| (cue.sound, round(cue.start + length) - round(cue.start)))
}
