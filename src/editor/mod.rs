//! The editor. `model` is what can be done in it, and `panels` is how that looks.

mod app;
mod model;
mod panels;
mod theme;

pub use app::App;
pub use model::{Desktop, FileKind, SystemDesktop};
