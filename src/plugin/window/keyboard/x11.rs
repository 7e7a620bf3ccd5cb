//! On X11, baseview takes the focus at each click and never passes a key on. With Ctrl down, it also
//! names keys by their place on a US keyboard. So a connection of our own hears the same keys.

use std::error::Error;

use egui::{Key, Modifiers};
use nice_plug_egui::baseview::WindowContext;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, InputFocus, KEY_PRESS_EVENT, KeyButMask,
    KeyPressEvent, Window,
};
use x11rb::rust_connection::RustConnection;

use super::Shortcut;

/// The letter keys of a US keyboard, by the key code at which each row starts.
const US_ROWS: [(u8, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];
/// Key symbols below this are Latin characters.
const FIRST_OTHER_SCRIPT: u32 = 0x400;

/// A failure only means that the window or the server has gone.
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The system's side of the keyboard.
pub struct System {
    connection: RustConnection,
    window: Window,
}

impl System {
    /// `None` if the window is not one that this can work with.
    pub fn new(window: &WindowContext) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let window = handle.window as Window;
        let (connection, _) = x11rb::connect(None).ok()?;
        let keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS | EventMask::KEY_RELEASE);
        connection.change_window_attributes(window, &keys).ok()?.check().ok()?;
        Some(Self { connection, window })
    }

    /// Replaces baseview's shortcuts by the ones that were really typed.
    pub(super) fn correct_shortcuts(&mut self, shortcuts: &mut Vec<Shortcut>) {
        if !shortcuts.is_empty() {
            // After a round trip, every key that baseview has heard has arrived here too.
            self.focused_window().ok();
        }
        shortcuts.clear();
        for event in self.key_events() {
            let is_shortcut =
                event.response_type & 0x7f == KEY_PRESS_EVENT && event.state.contains(KeyButMask::CONTROL);
            if is_shortcut && let Some(key) = self.letter_of(&event) {
                let shift = event.state.contains(KeyButMask::SHIFT);
                let alt = event.state.contains(KeyButMask::MOD1);
                shortcuts.push(Shortcut { key, modifiers: Modifiers { shift, alt, ctrl: true, ..Modifiers::COMMAND } });
            }
        }
    }

    /// Keys still come here while the pointer is over the window, if the focus is on one around it.
    pub fn pass_keys_to_host(&mut self) {
        for event in self.key_events() {
            self.send_to_host(event).ok();
        }
    }

    /// Lets the host's window have the keyboard.
    pub fn give_focus_to_host(&self) {
        self.try_give_focus().ok();
    }

    fn try_give_focus(&self) -> Result<()> {
        // baseview also counts a window as focused when keys reach it through the pointer.
        if self.focused_window()? == self.window {
            self.connection.set_input_focus(InputFocus::PARENT, self.host_window()?, x11rb::CURRENT_TIME)?.check()?;
        }
        Ok(())
    }

    fn send_to_host(&self, event: KeyPressEvent) -> Result<()> {
        let host = self.host_window()?;
        if host != self.window {
            let event = KeyPressEvent { event: host, child: x11rb::NONE, ..event };
            // With no mask, it goes to the program that made the window, however that listens for keys.
            self.connection.send_event(false, host, EventMask::NO_EVENT, event)?.check()?;
        }
        Ok(())
    }

    fn focused_window(&self) -> Result<Window> {
        Ok(self.connection.get_input_focus()?.reply()?.focus)
    }

    /// The host's top-level window: the one that the window manager has marked, or else the outermost.
    fn host_window(&self) -> Result<Window> {
        let mark = self.connection.intern_atom(false, b"WM_STATE")?.reply()?.atom;
        let mut window = self.window;
        loop {
            let is_marked = self.connection.get_property(false, window, mark, AtomEnum::ANY, 0, 0)?.reply()?.type_ != 0;
            let tree = self.connection.query_tree(window)?.reply()?;
            if is_marked || tree.parent == tree.root {
                return Ok(window);
            }
            window = tree.parent;
        }
    }

    /// The presses and releases since the last call.
    fn key_events(&self) -> Vec<KeyPressEvent> {
        let mut keys = Vec::new();
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            if let Event::KeyPress(key) | Event::KeyRelease(key) = event {
                keys.push(key);
            }
        }
        keys
    }

    /// The letter on a key, in the layout that is in use. One without Latin letters has them where the US has.
    fn letter_of(&self, event: &KeyPressEvent) -> Option<Key> {
        let symbols = self.connection.get_keyboard_mapping(event.detail, 1).ok()?.reply().ok()?.keysyms;
        // Bits 13 and 14 number the layout. The first two layouts have two symbols each.
        let is_second_layout = u16::from(event.state) >> 13 & 3 == 1;
        let symbol = *symbols.get(if is_second_layout { 2 } else { 0 })?;
        let letter = if symbol < FIRST_OTHER_SCRIPT { char::from_u32(symbol)? } else { us_letter(event.detail)? };
        Key::from_name(&letter.to_string()).filter(|&key| super::is_letter(key))
    }
}

fn us_letter(key_code: u8) -> Option<char> {
    US_ROWS.into_iter().find_map(|(first, letters)| letters.chars().nth(key_code.checked_sub(first)?.into()))
}
