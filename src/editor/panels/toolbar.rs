//! The buttons along the top.

use egui::{Button, Ui};

use super::{Panels, actions, typing};
use crate::editor::Role;
use crate::editor::model::{ANY_FILE, Message, PasteInto, RecordMode, Session};
use crate::editor::theme::{self, CELL, RED, button};

const ZOOMS: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 2.0, 3.0];

/// Draws the toolbar.
pub fn toolbar(ui: &mut Ui, paste_into: PasteInto, panels: &mut Panels, session: &mut Session) {
    ui.horizontal(|ui| {
        // First, because the top left corner stays on the screen however large the window grows.
        zoom_buttons(ui);
        ui.add_space(CELL.x);
        file_buttons(ui, session);
        ui.add_space(CELL.x);
        edit_buttons(ui, paste_into, session);
        ui.add_space(CELL.x);
        panels.export.show(ui, session);
        record_button(ui, session);
        panels.piano.button(ui, session);
    });
}

fn zoom_buttons(ui: &mut Ui) {
    let now = ui.ctx().zoom_factor();
    let step = |ui: &mut Ui, name: &str, help: &str, zoom: Option<f32>| {
        if button(ui, zoom.is_some(), name, help) {
            ui.ctx().set_zoom_factor(zoom.unwrap_or(now));
        }
    };
    step(ui, "-", "Zoom out", ZOOMS.into_iter().rfind(|&zoom| zoom < now));
    ui.label(format!("{:>3.0}%", now * 100.0));
    step(ui, "+", "Zoom in", ZOOMS.into_iter().find(|&zoom| zoom > now));
}

fn file_buttons(ui: &mut Ui, session: &mut Session) {
    let has_text = !session.draft.buffer.text().is_empty();
    if button(ui, true, "New", "Clear the text. Undo brings it back.") {
        if has_text {
            session.edit(|draft, parameters| draft.replace_all(String::new(), 0, None, parameters));
        }
        session.playback.close_preview();
        session.buffer_mut().wants_revealing = true;
        session.text_wants_focus = true;
    }
    if button(ui, true, "Open", "Open text, a ZZM album, a ZZT world, a ZIP archive, MIDI, or a sample") {
        session.open_file(ANY_FILE);
    }
    if button(ui, has_text, "Save", "Write your text to its file, exactly as it is (Ctrl+S)") {
        session.save();
    }
    if button(ui, has_text, "Save as", "Write your text to another file, exactly as it is (Ctrl+Shift+S)") {
        session.save_as();
    }
}

fn edit_buttons(ui: &mut Ui, paste_into: PasteInto, session: &mut Session) {
    if button(ui, true, "Paste", "Paste the clipboard at the cursor") {
        session.paste(paste_into);
    }
    if button(ui, !session.buffer().text().is_empty(), "Copy", "Copy the selection, or with none, the whole text") {
        if matches!(paste_into, PasteInto::Roll) && !session.composer.selection.is_empty() {
            actions::copy(ui, session);
        } else {
            typing::copy(ui, session);
            session.message = Some(Message::success("Copied."));
        }
    }
    if button(
        ui,
        session.can_undo(),
        "Undo",
        "Take back the last change of the text, the sample, the preset or a macro",
    ) {
        session.undo();
    }
    if button(ui, session.can_redo(), "Redo", "Make it again") {
        session.redo();
    }
    theme::menu(ui, "Notes", |ui| actions::notes_menu(ui, session));
}

fn record_button(ui: &mut Ui, session: &mut Session) {
    if session.recorder.mode.is_some() {
        let stop = theme::named(ui.add(Button::new("■ Done").fill(RED)), egui::Role::Button, "Stop recording");
        if stop.on_hover_text("Stop recording").clicked() {
            session.record(None);
        }
        return;
    }
    let in_time = match session.role {
        Role::Instrument => "In time with the host",
        Role::Player => "In time with the transport",
    };
    theme::menu(ui, "Record", |ui| {
        for (mode, name, help) in [
            (
                RecordMode::ToAClick,
                "To a click",
                "After a bar's count-in, play into the chosen part from the cursor (Ctrl+R)",
            ),
            (RecordMode::InTime, in_time, "Play into the chosen part while the transport runs"),
            (RecordMode::Step, "Step by step", "Each key or pad puts a note at the cursor, and moves that on"),
        ] {
            if button(ui, true, name, help) {
                session.record(Some(mode));
            }
        }
    });
}
