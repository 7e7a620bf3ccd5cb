//! Tests of other systems, run on Linux.

pub mod arm;
pub mod windows;
mod wine;
