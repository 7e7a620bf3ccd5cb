//! One file a panel.

mod colouring;
mod corner;
mod keyboard;
mod message;
mod notation;
mod pads;
mod roll;
mod scope;
mod settings;
mod sidebar;
mod text;
mod toolbar;
mod typing;

pub use corner::resize_corner;
pub use keyboard::keyboard;
pub use message::{message, message_height};
pub use notation::notation;
pub use pads::pads;
pub use scope::scope;
pub use settings::settings;
pub use toolbar::toolbar;

/// The panels that remember something from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub roll: roll::Roll,
    pub sidebar: sidebar::Sidebar,
    pub text: text::TextView,
}
