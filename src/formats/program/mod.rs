//! Object programs and bare play strings, in and out.
//!
//! [`read_album`](super::read_album) reads each of its songs here. [`write()`] makes a program for the
//! real game, which a [`board`](super::board) can hold.

mod earlier;
mod read;
mod write;

pub(super) use earlier::Earlier;
pub(super) use read::{first_mixed_line, read, read_program};
pub use write::{Object, write};
