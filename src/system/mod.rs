//! The editor's files and clipboard on Linux, Windows and macOS, for the plugin and the standalone app.
//!
//! [`SystemFiles`] does each request on a thread of its own, and asks the user through [`Dialogs`].

mod dialogs;
mod files;

pub use dialogs::{Dialogs, SystemDialogs};
pub use files::SystemFiles;
