//! The host's parameters, and what one instance shares between its threads.

mod controls;
mod saved;
mod shared;

pub use controls::{Control, Controls};
pub use saved::upgrade;
pub use shared::Shared;
