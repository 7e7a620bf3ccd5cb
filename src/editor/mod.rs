//! The plugin's window. `model` is what can be done in it, and `panels` is how that looks.

mod app;
mod model;
mod panels;
mod resizing;
mod theme;
mod window;

pub use app::App;
pub use model::{Desktop, FileKind, SystemDesktop};
pub use window::Window;
