//! The strip below the page: whatever is going on just now, and the last message.

use egui::text::CCursorRange;
use egui::{Color32, Key, Label, ProgressBar, RichText, Sense, TextEdit, Ui};

use crate::editor::model::{Message, Naming, RecordMode, Session, Severity, Snap};
use crate::editor::theme::{self, CELL, LIGHT_GREEN, LIGHT_RED, ROW, WHITE, YELLOW, button};
use crate::music::Sound;

const MAX_NAME_CHARACTERS: usize = 60;
const MAX_ROWS_OF_TEXT: f32 = 4.0;
const GAP: f32 = 4.0;

/// The room that the strip needs.
pub fn strip_height(session: &Session, width: f32) -> f32 {
    let rows_of_controls = [
        session.playback.preview.is_some(),
        session.jobs.progress().is_some(),
        session.recorder.mode.is_some(),
        session.naming.is_some(),
    ];
    let mut height = rows_of_controls.into_iter().filter(|&is_shown| is_shown).count() as f32 * (ROW + GAP);
    // Less a word's width, which wrapping may waste.
    let columns = width / CELL.x - 6.0;
    for message in [&unread_warning(session), &session.message].into_iter().flatten() {
        let rows = (message.text.chars().count() as f32 / columns).ceil().min(MAX_ROWS_OF_TEXT);
        height += rows * CELL.y + GAP;
    }
    height.max(CELL.y + GAP)
}

/// Draws the strip, in the room that [`strip_height`] asked for.
pub fn strip(ui: &mut Ui, session: &mut Session) {
    if session.playback.preview.is_some() {
        ui.horizontal(|ui| preview(ui, session));
    }
    if let Some(done) = session.jobs.progress() {
        ui.horizontal(|ui| {
            if button(ui, true, "Cancel", "Stop exporting, and leave no file") {
                session.jobs.cancel();
            }
            ui.add(ProgressBar::new(done).corner_radius(0).text(format!("Writing: {:.0}%", done * 100.0)));
        });
    }
    if let Some(mode) = session.recorder.mode {
        ui.horizontal(|ui| recorder(ui, mode, session));
    }
    if session.naming.is_some() {
        ui.horizontal(|ui| name_field(ui, session));
    }
    if let Some(warning) = unread_warning(session) {
        ui.add(label(&warning));
    }
    if let Some(message) = &session.message
        && ui.add(label(message).sense(Sense::CLICK)).clicked()
    {
        session.message = None;
    }
}

fn label(message: &Message) -> Label {
    let colour: Color32 = match message.severity {
        Severity::Info => WHITE,
        Severity::Success => LIGHT_GREEN,
        Severity::Warning => YELLOW,
        Severity::Error => LIGHT_RED,
    };
    Label::new(RichText::new(&message.text).color(colour)).wrap()
}

fn unread_warning(session: &Session) -> Option<Message> {
    let cause = session.draft.unread()?.cause;
    Some(Message::warning(format!(
        "{cause} What was saved is kept until you change the text, the sample or the macros."
    )))
}

fn preview(ui: &mut Ui, session: &mut Session) {
    let is_empty = session.draft.buffer.text().is_empty();
    ui.colored_label(YELLOW, if is_empty { "Only listening. Use" } else { "Replace my text with" });
    let has_notes = session.buffer().document.album.has_notes();
    let is_built_in = session.playback.midi_import().is_none();
    if button(ui, has_notes, "This song", "Make this song your text, to edit it and play it with the transport") {
        session.take_preview_song();
    }
    if is_built_in && button(ui, true, "The whole album", "Make all of these songs your text") {
        session.take_preview_album();
    }
    if button(ui, true, "Back to my text", "Listening has changed nothing") {
        session.playback.close_preview();
    }
}

fn recorder(ui: &mut Ui, mode: RecordMode, session: &mut Session) {
    ui.colored_label(LIGHT_RED, if mode == RecordMode::Step { "● Length" } else { "● Round to" });
    for &snap in Snap::straight(session.shown().song().dialect) {
        theme::choice(ui, &mut session.composer.snap, snap, snap.name, "The roll's grid");
    }
    let shown = session.shown();
    let is_counting_in = shown.playhead_ticks().is_none_or(|ticks| ticks < session.recorder.earliest.as_f64());
    match mode {
        RecordMode::Step => {
            if button(ui, true, "Add a rest", "Move the cursor on by this length") {
                session.record_step(Sound::Rest);
            }
        }
        RecordMode::ToAClick if is_counting_in => _ = ui.label("Counting in."),
        RecordMode::InTime if !session.playback.now.transport_playing => _ = ui.label("Start the transport."),
        RecordMode::ToAClick | RecordMode::InTime => {
            _ = ui.label(format!("Notes: {}", session.recorder.notes().count()))
        }
    }
}

fn name_field(ui: &mut Ui, session: &mut Session) {
    let Some(mut naming) = session.naming.take() else { return };
    let (prompt, name) = match &mut naming {
        Naming::Song(title) => ("The song's title", title),
        Naming::Part(name) => ("The part's name", name),
        Naming::NewPreset(name) | Naming::Preset(name) => ("The preset's name", name),
    };
    ui.colored_label(YELLOW, prompt);
    let field = TextEdit::singleline(name).char_limit(MAX_NAME_CHARACTERS).desired_width(24.0 * CELL.x).show(ui);
    let has_just_opened =
        !field.response.has_focus() && !field.response.lost_focus() && ui.memory(|it| it.focused().is_none());
    if has_just_opened {
        field.response.request_focus();
        let mut state = field.state;
        state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
        state.store(ui.ctx(), field.response.id);
    }
    let is_pressed = |ui: &Ui, key| ui.input(|input| input.key_pressed(key));
    let verb = if matches!(naming, Naming::NewPreset(_)) { "Save it" } else { "Rename" };
    if button(ui, true, verb, "Or press Enter") || is_pressed(ui, Key::Enter) {
        session.naming = Some(naming);
        session.finish_naming();
    } else if !button(ui, true, "Cancel", "Or press Escape") && !is_pressed(ui, Key::Escape) {
        session.naming = Some(naming);
    }
}
