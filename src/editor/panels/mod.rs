//! How the editor looks: one file a panel.

mod actions;
mod colouring;
mod corner;
mod dialect;
mod export_menu;
mod keyboard;
mod macros;
mod midi_import;
mod notation;
mod pads;
mod part_bar;
mod piano;
mod play_buttons;
mod presets;
mod roll;
mod scope;
mod settings;
mod shortcuts;
mod sidebar;
mod song_list;
mod status;
mod strip;
mod text;
mod text_painting;
mod toolbar;
mod typing;
mod wheels;

pub use actions::shortcuts;
pub use corner::resize_corner;
pub use dialect::dialect_menu;
pub use keyboard::keyboard;
pub use macros::macros;
pub use midi_import::midi_import;
pub use notation::notation;
pub use pads::pads;
pub use part_bar::part_bar;
pub use scope::scope;
pub use settings::{settings, sound};
pub use shortcuts::shortcuts_page;
pub use sidebar::sidebar;
pub use strip::{strip, strip_height};
pub use toolbar::toolbar;

/// The panels that remember something from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub export: export_menu::ExportMenu,
    pub roll: roll::Roll,
    pub overview: roll::Overview,
    pub piano: piano::Piano,
    pub songs: song_list::SongList,
    pub text: text::TextView,
}
