//! ZZM albums: songs between `; $SONG` directives.
//!
//! [`read_album`] takes any text, with or without directives. [`write()`] makes a file for other
//! players, which know only bare play strings.

mod directive;
mod outline;
mod read;
mod write;

pub(crate) use directive::Directive;
pub(super) use directive::{comment, read_title, song_lines, write_title};
pub(super) use outline::{Body, Outline};
pub use read::{read_album, read_album_as, reread_album};
pub(super) use write::Writer;
pub use write::{song_alone, write, write_scores};
