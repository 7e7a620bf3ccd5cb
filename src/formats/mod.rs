//! Programs, ZZM albums, worlds, MIDI and WAV: bytes in, bytes out, and no file system.
//!
//! Every kind of music file opens as text, and [`read_album`] reads all text.

mod error;
mod lines;
pub mod midi;
mod migration;
mod oop;
mod open;
pub mod program;
pub mod recording;
mod ripper;
pub mod text;
pub mod wav;
mod world;
pub mod zzm;

pub use error::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES};
pub use lines::{is_printable, lines, printable};
pub use migration::keep_bare_lines_silent;
pub use open::{EXTENSIONS, Opened, open};
pub use zzm::read_album;

use crate::music::{Score, Ticks, spelling};

/// A score as play strings. Each absolute time is rounded to a tick, so that errors never add up.
fn spell(score: &Score) -> Result<Vec<spelling::PlayString>, Error> {
    // A character lasts 256 ticks at most.
    if score.length().count() / 256 > MAX_TEXT_BYTES as i64 {
        return Err(Error::TextTooLarge);
    }
    let round = |ticks: Ticks| ticks.as_f64().round() as u64;
    Ok(spelling::spell(score.events().map(|(cue, length)| (cue.sound, round(cue.start + length) - round(cue.start)))))
}
