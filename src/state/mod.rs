//! Host parameters, the saved song, and all traffic between threads.

mod controls;
mod document;
mod mailbox;
mod monitor;
mod saved;
mod shared;

pub use controls::{Control, Controls};
pub use document::{Document, Sample, WindowSize};
pub use monitor::{Monitor, Played, SCOPE_SAMPLES, Snapshot};
pub use saved::sanitize;
pub use shared::Shared;
