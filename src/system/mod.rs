//! The editor's files and clipboard on Linux, Windows and macOS, for the plugin and the standalone app.
//!
//! [`SystemFiles`] does each request on a thread of its own, and asks the user through [`Dialogs`].

mod dialogs;
mod files;
mod graphics;
mod presets;

pub use dialogs::{Dialogs, SystemDialogs};
pub use files::SystemFiles;
pub use graphics::renderer_of;

/// Where this system keeps a user's data for ZZT Synth.
pub fn data_folder() -> Option<std::path::PathBuf> {
    Some(dirs::data_dir()?.join("zzt-synth"))
}
