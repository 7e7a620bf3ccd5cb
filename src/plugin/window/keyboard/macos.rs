//! On a Mac there is nothing to mend: baseview follows the layout, and passes on the keys that egui does not want.

use nice_plug_egui::baseview::WindowContext;

use super::Shortcut;

/// Never made.
pub enum System {}

impl System {
    /// Always `None`.
    pub fn new(_: &WindowContext) -> Option<Self> {
        None
    }

    pub(super) fn correct_shortcuts(&mut self, _: &mut Vec<Shortcut>) {
        match *self {}
    }

    /// Sends the host the keys that the editor does not use.
    pub fn pass_keys_to_host(&mut self) {
        match *self {}
    }

    /// Lets the host's window have the keyboard.
    pub fn give_focus_to_host(&self) {
        match *self {}
    }
}
