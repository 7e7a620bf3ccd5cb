//! Programs, ZZM albums, worlds, MIDI and WAV: bytes in, bytes out, and no file system.
//!
//! Every kind of music file opens as text, and [`read_album`] reads all text. [`open()`] gives that
//! text as an [`Opened`]: the songs of a world or a `library` are ripped into an album, those of an
//! `archive` are gathered into one, and [`midi`] is spelled as play strings.
//! [`read_album`] finds the songs between [`zzm`] directives, and reads each as a
//! [`program`] or as bare lines, in its `parts`. [`editing`] changes notes by changing the text.
//!
//! [`zzm`], [`program`], [`board`] and [`midi`] also write songs, and [`text`] writes a text as it is. Sound
//! comes in through [`recording`] and goes out through [`wav`]. All of them fail with one [`Error`].

mod archive;
pub mod board;
mod decoding;
mod dialects;
pub mod editing;
mod error;
mod library;
mod lines;
pub mod midi;
mod migration;
mod oop;
mod open;
mod parts;
pub mod program;
pub mod recording;
mod ripper;
mod splice;
pub mod text;
pub mod wav;
mod world;
pub mod zzm;

pub use archive::is_zip;
pub use decoding::windows_text;
pub use dialects::switch_dialect;
pub use error::{Error, MAX_FILE_BYTES, MAX_TEXT_BYTES};
pub use lines::{is_printable, line_ending, lines, printable};
pub use migration::keep_sound_of_first_release;
pub use open::{EXTENSIONS, Opened, has_ending, is_midi, open, open_as};
pub use splice::Splice;
pub use zzm::{read_album, read_album_as, reread_album};

use crate::music::Score;
use crate::music::spelling::{self, PlayString};

/// A score as play strings, on the lines that it had. Each absolute time is rounded to a unit, so that errors never add up.
fn spell(score: &Score) -> Result<Vec<PlayString>, Error> {
    // Few characters of a spelling last longer than a whole note.
    if score.length().count() / 32 > MAX_TEXT_BYTES as i64 {
        return Err(Error::TextTooLarge);
    }
    let units = |time| score.dialect().nearest_units(time);
    let sounds = score.events().map(|(cue, length)| (cue.sound, units(cue.start + length) - units(cue.start)));
    let line_starts: Vec<u64> = score.line_starts().into_iter().map(units).collect();
    Ok(spelling::spell_in_bars(sounds, &line_starts, score.dialect()))
}
