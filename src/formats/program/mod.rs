//! Object programs and bare play strings, in and out.
//!
//! [`read_album`](super::read_album) reads each of its songs here. [`write()`] makes a program for the
//! real game, and [`size_warning`] says if a board cannot hold it.

mod read;
mod write;

pub(super) use read::{first_mixed_line, read, read_program};
pub use write::{BOARD_BYTES, size_warning, write};
