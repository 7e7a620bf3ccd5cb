//! ZZT's blue sidebar: the play button, what is happening, and the songs.

use egui::{Align2, Button, Label, Rect, RichText, Ui, vec2};

use super::song_list::SongList;
use super::status::status;
use crate::editor::model::Session;
use crate::editor::theme::{self, BLACK, BLUE, CELL, GREEN, GREY, RED, ROW, YELLOW, button};

/// Draws the sidebar.
pub fn sidebar(ui: &mut Ui, rect: Rect, songs: &mut SongList, session: &mut Session) {
    ui.painter().rect_filled(rect, 0.0, BLUE);
    let inner = rect.shrink2(vec2(CELL.x, 4.0));
    theme::within(ui, inner, |ui| {
        let (_, title) = ui.allocate_space(vec2(inner.width(), ROW));
        ui.painter().rect_filled(title.shrink2(vec2(6.0 * CELL.x, 0.0)), 0.0, GREY);
        theme::text(ui.painter(), title.center(), Align2::CENTER_CENTER, "ZZT Synth", BLACK);
        ui.add_space(2.0);
        ui.horizontal(|ui| play_buttons(ui, session));
        let (_, room) = ui.allocate_space(vec2(inner.width(), 3.0 * CELL.y));
        theme::within(ui, room, |ui| ui.add(Label::new(RichText::new(status(session)).color(YELLOW)).wrap()));
        songs.show(ui, session);
    });
}

fn play_buttons(ui: &mut Ui, session: &mut Session) {
    let shown = session.shown();
    let album = &shown.document.album;
    let big = |name, fill| Button::new(name).fill(fill).min_size(vec2(9.0 * CELL.x, ROW));
    if session.playback.is_auditioning() {
        if ui.add(big("■ Stop", RED)).clicked() {
            session.playback.stop();
        }
    } else {
        let play = ui.add_enabled(album.has_notes(), big("► Play", GREEN));
        if play.on_hover_text("Play the song, whatever the transport does").clicked() {
            session.playback.play(shown.index, 0.0);
        }
    }
    if button(ui, album.has_notes(), "From cursor", "Play from the note at the text's cursor (Ctrl+Enter)") {
        session.play_from_cursor();
    }
    if button(ui, album.songs.len() > 1, "All", "Play the album, song after song, from this one on") {
        session.playback.play_all(shown.index);
    }
}
