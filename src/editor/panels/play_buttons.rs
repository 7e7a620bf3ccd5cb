//! Play, and the buttons that go with it.

use egui::{Button, Ui, vec2};

use crate::editor::model::Session;
use crate::editor::theme::{CELL, GREEN, RED, ROW, button};

/// Play, or while that plays, Stop.
pub fn play(ui: &mut Ui, session: &mut Session) {
    let big = |name, fill| Button::new(name).fill(fill).min_size(vec2(9.0 * CELL.x, ROW));
    if session.playback.is_auditioning() {
        if ui.add(big("■ Stop", RED)).clicked() {
            session.playback.stop();
        }
        return;
    }
    let play = ui.add_enabled(has_notes(session), big("► Play", GREEN));
    if play.on_hover_text("Play the song, whatever the transport does").clicked() {
        session.play();
    }
}

/// The `loop` parameter.
pub fn loop_switch(ui: &mut Ui, session: &mut Session) {
    let is_on = session.settings().looping;
    let switch = ui.add(Button::new("Loop").selected(is_on));
    if switch.on_hover_text("Repeat the song, or the range that is dragged on the roll's ruler (Ctrl+L)").clicked() {
        session.set_looping(!is_on);
    }
}

pub fn from_cursor(ui: &mut Ui, session: &mut Session) {
    if button(ui, has_notes(session), "From cursor", "Play from the cursor (Ctrl+Enter)") {
        session.play_from_cursor();
    }
}

/// Plays the album through.
pub fn all(ui: &mut Ui, session: &mut Session) {
    let shown = session.shown();
    let is_album = shown.document.album.songs.len() > 1;
    let all = ui.add_enabled(is_album, Button::new("All").selected(is_album && session.playback.is_playing_all()));
    if all.on_hover_text("Play the album, song after song, from this one on").clicked() {
        session.playback.play_all(shown.index);
    }
}

fn has_notes(session: &Session) -> bool {
    session.buffer().document.album.has_notes()
}
