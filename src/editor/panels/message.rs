//! The strip below the page: an export's progress, the recorder's controls, or the last message.

use egui::{Button, Label, ProgressBar, RichText, Sense, Ui};

use super::toolbar::button;
use crate::editor::model::{Message, Recording, Session};
use crate::editor::theme::{CELL, LIGHT_GREEN, LIGHT_RED, ROW};
use crate::music::Sound;

pub fn message_height(session: &Session, width: f32) -> f32 {
    let controls = usize::from(session.export_progress().is_some()) + usize::from(session.recorder.mode.is_some());
    // Less a word's width, which wrapping may waste.
    let rows =
        |message: &Message| (message.text.chars().count() as f32 * CELL.x / (width - 6.0 * CELL.x)).ceil().min(4.0);
    (controls as f32 * (ROW + 4.0) + session.message.as_ref().map_or(0.0, rows) * CELL.y).max(CELL.y)
}

pub fn message(ui: &mut Ui, session: &mut Session) {
    if let Some(done) = session.export_progress() {
        ui.horizontal(|ui| {
            if button(ui, true, "Cancel", "Stop exporting, and leave no file") {
                session.cancel_export();
            }
            ui.add(ProgressBar::new(done).corner_radius(0).text(format!("Exporting: {:.0}%", done * 100.0)));
        });
    }
    if let Some(mode) = session.recorder.mode {
        ui.horizontal(|ui| recorder(ui, mode, session));
    }
    if let Some(Message { text, is_error }) = &session.message {
        let text = RichText::new(text).color(if *is_error { LIGHT_RED } else { LIGHT_GREEN });
        if ui.add(Label::new(text).wrap().sense(Sense::CLICK)).clicked() {
            session.message = None;
        }
    }
}

fn recorder(ui: &mut Ui, mode: Recording, session: &mut Session) {
    ui.colored_label(LIGHT_RED, if mode == Recording::Step { "● Length" } else { "● Round to" });
    for ticks in [1, 2, 4, 8, 16, 32] {
        let name = if ticks == 32 { "1".into() } else { format!("1/{}", 32 / ticks) };
        if ui.add(Button::new(name).selected(session.recorder.ticks == ticks)).clicked() {
            session.recorder.ticks = ticks;
        }
    }
    match mode {
        Recording::Step => {
            if button(ui, true, "Add a rest", "Add silence of this length") {
                session.record_press(Sound::Rest, None);
            }
        }
        Recording::InTime if session.now.transport_playing => {
            _ = ui.label(format!("Notes: {}", session.recorder.notes_waiting()))
        }
        Recording::InTime => _ = ui.label("Start the transport."),
    }
}
