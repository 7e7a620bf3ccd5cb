//! Shares the computer's keyboard with the host, and makes shortcuts follow its layout.
//!
//! The window keeps the keyboard only while something in it is being typed into. At all other times
//! keys are the host's, so that Space runs its transport.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "windows", path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

use egui::{Context, Event, Key, Modifiers};
use nice_plug_egui::baseview::WindowContext;

use self::system::System;
use crate::system::Dialogs;

/// A key that was pressed with Ctrl, or on a Mac with Command.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shortcut {
    key: Key,
    modifiers: Modifiers,
}

/// One window's share of the keyboard.
pub struct Keyboard {
    /// `None` if the window system cannot be reached, which leaves keys as baseview gives them.
    system: Option<System>,
    is_in_a_host: bool,
    /// Whether the window was using the keyboard at the end of the last frame.
    is_ours: bool,
}

impl Keyboard {
    /// For a window that has just opened.
    pub fn new(window: &WindowContext, is_in_a_host: bool) -> Self {
        Self { system: System::new(window), is_in_a_host, is_ours: !is_in_a_host }
    }

    /// Mends the frame's input, before the editor sees it.
    pub fn begin_frame(&mut self, context: &Context, dialogs: &dyn Dialogs) {
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        if self.is_ours {
            let (place, mut shortcuts) = take_shortcuts(&mut events);
            if let Some(system) = &mut self.system {
                system.correct_shortcuts(&mut shortcuts);
            }
            let mended = shortcuts.into_iter().filter_map(|shortcut| event_for(shortcut, dialogs));
            events.splice(place..place, mended);
        } else {
            events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Cut | Event::Copy));
            if let Some(system) = &mut self.system {
                system.pass_keys_to_host();
            }
        }
        context.input_mut(|input| input.events = events);
    }

    /// Takes the keyboard or gives it back, now that the editor has had its say.
    pub fn end_frame(&mut self, context: &Context, window: &WindowContext) {
        self.is_ours = !self.is_in_a_host || context.egui_wants_keyboard_input() || context.any_popup_open();
        if self.is_ours {
            // Some hosts take the keyboard back when the button goes down.
            if context.input(|input| input.pointer.any_released()) && !window.has_focus() {
                window.focus().ok();
            }
        } else if window.has_focus()
            && !context.input(|input| input.pointer.any_down())
            && let Some(system) = &self.system
        {
            system.give_focus_to_host();
        }
    }
}

/// Removes the shortcuts that are letters. Returns them, and where the first one stood.
///
/// egui-baseview follows a key with a cut, a copy or a paste by its place on a US keyboard, so that goes too.
fn take_shortcuts(events: &mut Vec<Event>) -> (usize, Vec<Shortcut>) {
    let mut place = None;
    let mut shortcuts = Vec::new();
    let mut rest = std::mem::take(events).into_iter().peekable();
    while let Some(event) = rest.next() {
        match event {
            Event::Key { key, modifiers, pressed: true, .. } if modifiers.command && is_letter(key) => {
                place.get_or_insert(events.len());
                shortcuts.push(Shortcut { key, modifiers });
                rest.next_if(|next| matches!(next, Event::Cut | Event::Copy | Event::Text(_)));
            }
            other => events.push(other),
        }
    }
    (place.unwrap_or(events.len()), shortcuts)
}

fn is_letter(key: Key) -> bool {
    (Key::A..=Key::Z).contains(&key)
}

fn event_for(Shortcut { key, modifiers }: Shortcut, dialogs: &dyn Dialogs) -> Option<Event> {
    match key {
        Key::X => Some(Event::Cut),
        Key::C => Some(Event::Copy),
        Key::V => dialogs.clipboard().ok().map(Event::Paste),
        _ => Some(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }),
    }
}
