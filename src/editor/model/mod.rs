//! What can be done in the editor, with no drawing.

mod buffer;
mod desktop;
mod errands;
mod keys;
mod session;
mod status;
mod take;

pub use buffer::{Buffer, Motion};
pub use desktop::{Desktop, FileKind, SystemDesktop};
pub use errands::Export;
pub use keys::Learning;
pub use session::{Message, Session};
pub use take::Recording;
