//! On Windows, baseview takes the focus at each click, and then swallows every key.

use nice_plug_egui::baseview::WindowContext;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::SetFocus;
use windows_sys::Win32::UI::WindowsAndMessaging::GetParent;

use super::Shortcut;

/// The system's side of the keyboard.
pub struct System {
    window: isize,
}

impl System {
    /// `None` if the window is not one that this can work with.
    pub fn new(window: &WindowContext) -> Option<Self> {
        match window.window_handle().ok()?.as_raw() {
            RawWindowHandle::Win32(handle) => Some(Self { window: handle.hwnd.get() }),
            _ => None,
        }
    }

    /// baseview follows the layout here.
    pub(super) fn correct_shortcuts(&mut self, _: &mut Vec<Shortcut>) {}

    /// Keys go only to the window that has the focus, so none arrive that are the host's.
    pub fn pass_keys_to_host(&mut self) {}

    /// Lets the host's window have the keyboard.
    pub fn give_focus_to_host(&self) {
        // SAFETY: both calls check the handle that they are given.
        unsafe { SetFocus(GetParent(self.window as HWND)) };
    }
}
