//! On a Mac there is nothing to mend: baseview follows the layout, and passes on the keys that egui does not want.

use nice_plug_egui::baseview::WindowContext;

use super::Shortcut;

/// Never made.
pub enum System {}

impl System {
    pub fn new(_: &WindowContext) -> Option<Self> {
        None
    }

    pub(super) fn correct_shortcuts(&mut self, _: &mut Vec<Shortcut>) {
        match *self {}
    }

    pub fn pass_keys_to_host(&mut self) {
        match *self {}
    }

    pub fn give_focus_to_host(&self) {
        match *self {}
    }
}
