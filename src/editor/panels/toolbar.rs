use egui::{Button, Ui};

use crate::editor::model::{Export, Recording, Session};
use crate::editor::theme::RED;

pub fn toolbar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let has_text = !session.buffer.text().is_empty();
        if button(ui, has_text, "New", "Clear the text. Undo brings it back.") {
            let track = session.settings.track;
            session.edit(|buffer| buffer.replace_all("", track));
        }
        if button(ui, true, "Open", "Open text, a ZZM album, a ZZT world or board, MIDI, or a WAV or FLAC sample") {
            session.choose_file(false);
        }
        if button(ui, true, "Paste", "Paste the clipboard at the cursor") {
            session.paste();
        }
        if button(ui, has_text, "Copy", "Copy the selection, or with none, the whole text") {
            super::typing::copy(ui, session);
            session.tell("Copied.");
        }
        if button(ui, session.buffer.can_undo(), "Undo", "Take back the last edit, paste or opening") {
            session.travel(true);
        }
        if button(ui, session.buffer.can_redo(), "Redo", "Make it again") {
            session.travel(false);
        }
        ui.add_space(8.0);
        ui.add_enabled_ui(!session.song().notes.is_empty(), |ui| {
            ui.menu_button("Export", |ui| export_menu(ui, session))
        });
        record_button(ui, session);
    });
}

pub fn button(ui: &mut Ui, enabled: bool, name: &str, help: &str) -> bool {
    ui.add_enabled(enabled, Button::new(name)).on_hover_text(help).clicked()
}

fn export_menu(ui: &mut Ui, session: &mut Session) {
    for (export, name, help) in [
        (Export::Wav, "WAV file", "This song once through, as it sounds now: mono, 48 kHz, 24 bits"),
        (Export::Midi, "MIDI file", "This song's notes, at the game's tempo"),
        (Export::Zzm, "ZZM album", "Every song in the text"),
    ] {
        if button(ui, true, name, help) {
            session.export(export);
        }
    }
    if button(ui, true, "Copy for ZZT", "This song as an object program that the real game plays without a gap") {
        session.copy_for_zzt(ui.ctx());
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
            session.record(Some(Recording::Step));
        }
        let help = "Play along with the host's transport; the notes are added when it stops";
        if button(ui, !session.shared.is_player, "In time with the host", help) {
            session.record(Some(Recording::InTime));
        }
    });
}
