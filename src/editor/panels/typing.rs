//! What the keyboard does to the text. It never plays a note.

use egui::{Event, Key, Modifiers, Ui};

use crate::editor::model::{Motion, Session};

pub fn handle(ui: &Ui, session: &mut Session, page_lines: isize) {
    for event in ui.input(|input| input.events.clone()) {
        match event {
            // The window's paste arrives as text.
            Event::Text(text) | Event::Paste(text) if !text.is_empty() => session.edit(|buffer| buffer.insert(&text)),
            Event::Copy => copy(ui, session),
            Event::Cut => cut(ui, session),
            Event::Key { key, pressed: true, modifiers, .. } => press(key, modifiers, session, page_lines),
            _ => {}
        }
    }
}

pub fn copy(ui: &Ui, session: &Session) {
    let (text, selection) = (session.buffer.text(), session.buffer.selection());
    ui.ctx().copy_text(if selection.is_empty() { text } else { &text[selection] }.into());
}

pub fn cut(ui: &Ui, session: &mut Session) {
    if !session.buffer.selection().is_empty() {
        copy(ui, session);
        session.edit(|buffer| buffer.insert(""));
    }
}

pub fn select_all(session: &mut Session) {
    session.buffer.select(0..session.buffer.text().len());
    // The view stays where it is.
    session.buffer.take_reveal();
}

fn press(key: Key, modifiers: Modifiers, session: &mut Session, page_lines: isize) {
    let by_word = modifiers.alt || modifiers.ctrl;
    let (left, right) = match by_word {
        _ if modifiers.mac_cmd => (Motion::LineStart, Motion::LineEnd),
        true => (Motion::WordLeft, Motion::WordRight),
        false => (Motion::Left, Motion::Right),
    };
    let motion = match (key, modifiers.command) {
        (Key::A, true) => return select_all(session),
        (Key::Z, true) => return session.travel(!modifiers.shift),
        (Key::Y, true) => return session.travel(false),
        (Key::Enter, true) => return session.play_from_cursor(),
        (Key::Enter, false) => return session.edit(|buffer| buffer.insert("\n")),
        (Key::Backspace, _) => return session.edit(|buffer| buffer.delete(left)),
        // With shift it is Windows' other Cut.
        (Key::Delete, _) if !modifiers.shift => return session.edit(|buffer| buffer.delete(right)),
        (Key::Home | Key::ArrowUp, true) => Motion::Start,
        (Key::End | Key::ArrowDown, true) => Motion::End,
        (Key::Home, _) => Motion::LineStart,
        (Key::End, _) => Motion::LineEnd,
        (Key::ArrowLeft, _) => left,
        (Key::ArrowRight, _) => right,
        (Key::ArrowUp, _) => Motion::Lines(-1),
        (Key::ArrowDown, _) => Motion::Lines(1),
        (Key::PageUp, _) => Motion::Lines(-page_lines),
        (Key::PageDown, _) => Motion::Lines(page_lines),
        _ => return,
    };
    let (buffer, selection) = (&session.buffer, session.buffer.selection());
    let offset = match motion {
        Motion::Left if !modifiers.shift && !selection.is_empty() => selection.start,
        Motion::Right if !modifiers.shift && !selection.is_empty() => selection.end,
        _ => buffer.after(motion),
    };
    session.buffer.place_cursor(offset, modifiers.shift);
}
