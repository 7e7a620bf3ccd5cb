//! Notes, ticks, tuning and drums, and play strings to and from notes.

mod drum;
mod note;
pub mod play;
mod prose;
mod queue;
mod score;
mod song;
pub mod spelling;
mod ticks;
mod tuning;
mod warning;

pub use drum::Drum;
pub use note::{Note, PLAY_KEYS, Sound, Span, key_name, parse_key_name};
pub(crate) use prose::is_notation;
pub use queue::GameQueue;
pub use score::{Cue, Lengths, Score, Timing};
pub use song::{Album, Phrase, Song, Step};
pub use ticks::Ticks;
pub use tuning::{Tuning, divisor, zzt_hertz};
pub use warning::{Fault, Warning, song_warnings, warnings};
