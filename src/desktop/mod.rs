//! What only the standalone app needs.

mod memory;

pub use memory::{Memory, Remembered};
