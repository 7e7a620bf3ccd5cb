//! What hosts get wrong, mended before the engine acts on it.
//!
//! | Who | Does what | Mended by |
//! |---|---|---|
//! | Ardour | Rounds its beats | [`mend_position`] |
//! | Some hosts | Report a position past the end of their loop | [`mend_position`] |
//! | Some hosts | Loop without saying so, at the start of a block | [`mend_position`] |
//! | Ardour | Sets every controller to a half on reloading | [`is_made_up`] |
//! | nice-plug | Makes up a transport for each slice of a block | [`Slices`] |
//!
//! What must be mended before nice-plug sees it is in the entry points, [`super::clap`] and [`super::vst3`].

mod position;
mod slices;

pub use position::mend_position;
pub use slices::Slices;

/// Whether no musician has sent a controller's value. None of MIDI's 128 values is exactly a half.
pub fn is_made_up(controller_value: f32) -> bool {
    controller_value == 0.5
}
