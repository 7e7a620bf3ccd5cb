//! The buttons along the top.

use egui::{Button, Label, RichText, Ui};

use super::typing;
use crate::editor::Role;
use crate::editor::model::{ANY_FILE, Draft, Export, Format, Message, RecordMode, Session};
use crate::editor::theme::{CELL, RED, YELLOW, button};

const ZOOMS: [f32; 6] = [0.75, 1.0, 1.25, 1.5, 2.0, 3.0];
const MENU_WIDTH: f32 = 36.0 * CELL.x;

/// Draws the toolbar.
pub fn toolbar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        // First, because the top left corner stays on the screen however large the window grows.
        zoom_buttons(ui);
        ui.add_space(CELL.x);
        file_buttons(ui, session);
        ui.add_space(CELL.x);
        edit_buttons(ui, session);
        ui.add_space(CELL.x);
        let has_notes = !session.shown().song().notes.is_empty();
        ui.add_enabled_ui(has_notes, |ui| ui.menu_button("Export", |ui| export_menu(ui, session)));
        record_button(ui, session);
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
    if button(ui, has_text, "New", "Clear the text. Undo brings it back.") {
        session.edit(|draft, parameters| draft.replace_all(String::new(), 0, None, parameters));
    }
    if button(ui, true, "Open", "Open text, a ZZM album, a ZZT world or board, MIDI, or a WAV or FLAC sample") {
        session.open_file(ANY_FILE);
    }
    if button(ui, has_text, "Save", "Write your text to its file, exactly as it is (Ctrl+S)") {
        session.save();
    }
    if button(ui, has_text, "Save as", "Write your text to another file, exactly as it is (Ctrl+Shift+S)") {
        session.save_as();
    }
}

fn edit_buttons(ui: &mut Ui, session: &mut Session) {
    if button(ui, true, "Paste", "Paste the clipboard at the cursor") {
        session.paste();
    }
    if button(ui, !session.buffer().text().is_empty(), "Copy", "Copy the selection, or with none, the whole text") {
        typing::copy(ui, session);
        session.message = Some(Message::success("Copied."));
    }
    if button(ui, session.draft.can_undo(), "Undo", "Take back the last change of the text or the sample") {
        session.edit(Draft::undo);
    }
    if button(ui, session.draft.can_redo(), "Redo", "Make it again") {
        session.edit(Draft::redo);
    }
}

fn export_menu(ui: &mut Ui, session: &mut Session) {
    ui.set_max_width(MENU_WIDTH);
    for (format, name, help) in [
        (Format::Wav, "WAV file", "This song once through, as it sounds now: mono, 48 kHz, 24 bits"),
        (Format::Midi, "MIDI file", "This song's notes, at the pitch and tempo that you hear"),
        (Format::Zzm, "ZZM album", "The notes of every song in the text"),
        (Format::Program, "Copy for ZZT", "This song as an object program that the real game plays without a gap"),
    ] {
        if button(ui, true, name, help) {
            if format != Format::Program {
                session.export(format);
            } else if let Some(program) = session.copy_for_zzt() {
                ui.ctx().copy_text(program);
            }
        }
        let losses = Export { shown: session.shown(), format }.losses();
        if !losses.is_empty() {
            ui.indent(name, |ui| ui.add(Label::new(RichText::new(losses.join(" ")).color(YELLOW)).wrap()));
        }
    }
}

fn record_button(ui: &mut Ui, session: &mut Session) {
    if session.recorder.mode.is_some() {
        if ui.add(Button::new("Stop recording").fill(RED)).clicked() {
            session.record(None);
        }
        return;
    }
    ui.menu_button("Record", |ui| {
        if button(ui, true, "Step by step", "Each key or pad adds a note of the chosen length to the song") {
            session.record(Some(RecordMode::Step));
        }
        let name = match session.role {
            Role::Instrument => "In time with the host",
            Role::Player => "In time with the transport",
        };
        if button(ui, true, name, "Play along with the transport; the notes are added when it stops") {
            session.record(Some(RecordMode::InTime));
        }
    });
}
