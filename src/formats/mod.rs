//! Programs, ZZM albums, worlds, MIDI and WAV: bytes in, bytes out, and no file system.
//!
//! Every kind of music file opens as text, and [`read_album`] reads all text. [`open()`] gives that
//! text as an [`Opened`]: a world's songs are ripped into an album, and [`midi`] is spelled as play
//! strings. [`read_album`] finds the songs between [`zzm`] directives, and reads each as a
//! [`program`] or as bare lines.
//!
//! [`zzm`], [`program`] and [`midi`] also write songs, and [`text`] writes a text as it is. Sound
//! comes in through [`recording`] and goes out through [`wav`]. All of them fail with one [`Error`].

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

use crate::music::play::LONGEST_NOTE;
use crate::music::spelling::{self, PlayString};
use crate::music::{Score, Ticks};

/// A score as play strings. Each absolute time is rounded to a tick, so that errors never add up.
fn spell(score: &Score) -> Result<Vec<PlayString>, Error> {
    let fewest_characters = score.length().count() / i64::from(LONGEST_NOTE);
    if fewest_characters > MAX_TEXT_BYTES as i64 {
        return Err(Error::TextTooLarge);
    }
    let round = |ticks: Ticks| ticks.as_f64().round() as u64;
    let sounds = score.events().map(|(cue, length)| {
        let start = round(cue.start);
        let end = round(cue.start + length);
        (cue.sound, end - start)
    });
    Ok(spelling::spell(sounds))
}
