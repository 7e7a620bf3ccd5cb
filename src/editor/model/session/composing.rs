//! Editing by notes, parts and songs. Each is one edit of the text.

use std::sync::Arc;

use super::{Naming, Session};
use crate::editor::model::composer::Rewritten;
use crate::editor::model::{CursorMove, Message};
use crate::formats::editing::{Command, Refusal, Selection, parts, songs};
use crate::formats::{Error, Splice, read_album_as, switch_dialect};
use crate::music::{Dialect, Score, Sheet, SheetNote, Sound, Ticks};

const NOTHING_SELECTED: &str = "First select some notes, in the roll or in the text.";

/// A way through time.
#[derive(Clone, Copy)]
pub enum Way {
    Earlier,
    Later,
}

impl Session {
    /// Selects notes in the roll, and puts the text's cursor at the first of them.
    pub fn select(&mut self, selection: Selection) {
        let part = selection.parts().first().copied().unwrap_or(self.shown().part);
        let cursor = if selection.is_empty() { self.composer.cursor } else { selection.span.start };
        self.go_to(part, cursor, selection);
    }

    /// Selects every note of the chosen part, from the song's start to the end of the last note's bar.
    pub fn select_part(&mut self) {
        let shown = self.shown();
        let score = shown.written(shown.part);
        let mut selection = Selection::of_notes(shown.part, Sheet::of(&score).notes());
        selection.span = Ticks::ZERO..selection.span.end.multiple_above(shown.layout().bar).min(score.length());
        self.select(selection);
    }

    /// Moves the cursor in time, and selects nothing.
    pub fn set_cursor(&mut self, time: Ticks) {
        self.go_to(self.shown().part, time, Selection::default());
    }

    /// Moves the cursor to another part of the song on screen.
    pub fn choose_part(&mut self, part: usize) {
        self.go_to(part, self.composer.cursor, Selection::default());
    }

    fn go_to(&mut self, part: usize, time: Ticks, selection: Selection) {
        let offset = self.shown().offset_at(part, time);
        self.buffer_mut().move_cursor(offset);
        let shown = self.shown();
        let buffer = self.playback.buffer_or(&self.draft.buffer);
        self.composer.mark(&shown, buffer, selection, time);
    }

    /// Sounds a note of a part for a moment.
    pub fn touch(&mut self, part: usize, sound: Sound) {
        let shown = self.shown();
        let sound = match sound {
            Sound::Tone(key) => Sound::Tone(key.saturating_add_signed(shown.song().parts[part].semitones() as i8)),
            other => other,
        };
        self.keys.touch(shown.index, part, sound);
    }

    /// Does a command to the selected notes, of the roll or of the text. Returns whether it was done.
    pub fn command(&mut self, command: &Command) -> bool {
        self.choose_the_song_that_is_selected();
        let needs_notes = !matches!(command, Command::Place { .. } | Command::Tidy | Command::SetLength(_));
        if needs_notes && self.composer.selection.is_empty() {
            self.message = Some(Message::info(NOTHING_SELECTED));
            return false;
        }
        self.rewrite(self.composer.run(command, &self.shown()))
    }

    /// Moves the selected notes, and sounds the one at the cursor.
    pub fn transpose(&mut self, semitones: i32) {
        if self.command(&Command::transpose(semitones)) {
            let shown = self.shown();
            if let Some(cue) = shown.written(shown.part).note_at(self.composer.cursor.as_f64()) {
                self.touch(shown.part, cue.sound);
            }
        }
    }

    /// The selected notes as text for the clipboard, if there are any.
    pub fn copy_notes(&mut self) -> Option<String> {
        let text = self.composer.copied(&self.shown());
        self.message = Some(match text {
            Some(_) => Message::success("Copied. Click the ruler where the notes are to go, and paste."),
            None => Message::info(NOTHING_SELECTED),
        });
        text
    }

    fn choose_the_song_that_is_selected(&mut self) {
        let selected = self.draft.buffer.selection();
        let document = self.draft.buffer.document.clone();
        let song = document.setlist.nearest_index(document.album.songs_before(selected.start as u32));
        let shown = self.shown().song().body.range();
        let is_elsewhere = selected.end <= shown.start || shown.end <= selected.start;
        if self.playback.preview.is_none() && !selected.is_empty() && is_elsewhere {
            self.choose_song(song);
        }
        self.follow_text();
    }

    /// Moves the selected notes to the next line of the grid, or with none, the cursor.
    pub fn nudge(&mut self, way: Way) {
        let selection = &self.composer.selection;
        let from = if selection.is_empty() { self.composer.cursor } else { selection.span.start };
        let to = match way {
            Way::Earlier => self.composer.snap.before(from, &self.shown().layout()),
            Way::Later => self.composer.snap.after(from, &self.shown().layout()),
        };
        if selection.is_empty() {
            self.set_cursor(to);
        } else {
            self.command(&Command::Move { ticks: to - from, semitones: 0, drum_rows: 0 });
        }
    }

    /// Adds a note that the user has drawn.
    pub fn draw(&mut self, note: SheetNote) {
        self.rewrite(self.composer.draw(note, &self.shown()));
    }

    /// Puts the notes of some text at the cursor, in the chosen part, and moves the cursor past them.
    pub fn paste_notes(&mut self, text: &str) {
        let shown = self.shown();
        let album = read_album_as(text, Some(shown.song().dialect));
        let score = album.map(|album| Score::new(&album.songs[0], shown.settings.timing()));
        let Some(score) = score.ok().filter(|score| !Sheet::of(score).notes().is_empty()) else {
            self.message = Some(Message::error("The clipboard has no notes to paste."));
            return;
        };
        let at = self.composer.cursor;
        let notes = Sheet::of(&score).notes().iter().map(|note| note.shifted(at)).collect();
        if self.command(&Command::Place { part: shown.part, notes }) {
            self.composer.cursor = at + score.length();
        }
    }

    fn rewrite(&mut self, rewritten: Result<Rewritten, Refusal>) -> bool {
        let part = self.shown().part;
        let Rewritten { splice, selection } = match rewritten {
            Ok(rewritten) => rewritten,
            Err(refusal) => {
                self.message = Some(Message::error(format!("Nothing was changed: {refusal}.")));
                return false;
            }
        };
        let cursor = if selection.is_empty() { self.composer.cursor } else { selection.span.start };
        let was_selected_as_text = !self.buffer().selection().is_empty();
        if !self.splice(splice) {
            return false;
        }
        self.go_to(selection.parts().first().copied().unwrap_or(part), cursor, selection.clone());
        if was_selected_as_text && let Some(range) = self.shown().text_of(&selection) {
            self.draft.buffer.select(range);
            self.composer.mark(&self.shown(), &self.draft.buffer, selection, cursor);
        }
        true
    }

    /// Returns whether the user's text has the change. One that changes nothing is no step to undo.
    fn splice(&mut self, splice: Splice) -> bool {
        let is_no_change = self.buffer().text()[splice.range.clone()] == splice.text;
        is_no_change || self.edit_at_cursor(|draft, parameters| draft.splice(splice, parameters))
    }

    /// Gives one of a part's settings a value, or takes it out. A song that is only listened to can be changed so too.
    pub fn set_part(&mut self, part: usize, id: &str, value: Option<&str>) {
        let shown = self.shown();
        let text = &shown.document.text;
        let splice = parts::set(shown.song(), &shown.song().parts[part], id, value, text);
        self.change_how_it_is_heard(splice);
    }

    /// Has every song of the text on screen read in a dialect.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        self.change_how_it_is_heard(switch_dialect(self.buffer().text(), dialect));
    }

    fn change_how_it_is_heard(&mut self, splice: Splice) {
        let shown = self.shown();
        let cursor = self.composer.cursor;
        let selection = self.composer.selection.clone();
        if self.playback.preview.is_none() {
            self.splice(splice);
        } else if let Ok(document) = shown.document.changed(&splice) {
            self.playback.change_preview(Arc::new(document));
        }
        self.go_to(shown.part, cursor, selection);
    }

    /// Adds an empty part to the song on screen, and chooses it.
    pub fn add_part(&mut self) {
        let shown = self.shown();
        if self.splice(parts::add(shown.song(), &[&parts::unused_name(shown.song())], &shown.document.text)) {
            self.choose_part(self.shown().song().parts.len() - 1);
        }
    }

    /// Takes a part out of the song on screen.
    pub fn remove_part(&mut self, part: usize) {
        let shown = self.shown();
        if self.splice(parts::remove(shown.song(), &shown.song().parts[part], &shown.document.text)) {
            self.choose_part(part.saturating_sub(1));
        }
    }

    /// Swaps a part with the one beside it, and keeps it chosen.
    pub fn move_part(&mut self, from: usize, to: usize) {
        let shown = self.shown();
        if self.splice(parts::move_up(shown.song(), from.max(to), &shown.document.text)) {
            self.choose_part(to);
        }
    }

    /// Adds an empty song to the user's text, with the cursor on its blank line.
    pub fn add_song(&mut self) {
        self.playback.close_preview();
        if self.splice(songs::add(self.draft.buffer.text())) {
            self.show_song(self.draft.buffer.document.album.songs.len() - 1);
            let buffer = &mut self.draft.buffer;
            buffer.move_cursor(buffer.offset_after(CursorMove::Right));
            self.text_wants_focus = true;
        }
    }

    /// Takes a song out of the user's text.
    pub fn remove_song(&mut self, song: usize) {
        self.rearrange_songs(songs::remove(self.buffer().text(), song), song.saturating_sub(1));
    }

    /// Swaps a song with the one beside it, and keeps it chosen.
    pub fn move_song(&mut self, from: usize, to: usize) {
        self.rearrange_songs(songs::move_up(self.buffer().text(), from.max(to)), to);
    }

    fn rearrange_songs(&mut self, splice: Result<Splice, Error>, chosen: usize) {
        if self.edit_at_cursor(|draft, parameters| draft.splice(splice?, parameters)) {
            self.show_song(chosen);
        }
    }

    /// Puts a name that is still being typed into the text. One for a preset is left as it is.
    pub(super) fn finish_naming_the_song(&mut self) {
        if self.is_naming_the_song() {
            self.finish_naming();
        }
    }

    /// Gives the song on screen, its chosen part or a preset the name that the user is typing, if any.
    pub fn finish_naming(&mut self) {
        let Some(naming) = &self.naming.take() else { return };
        let shown = self.shown();
        let (song, text) = (shown.song(), &shown.document.text);
        match naming {
            Naming::Song(title) => _ = self.splice(songs::rename(text, shown.index, title)),
            Naming::NewPreset(name) => {
                self.change_presets("The preset is saved.", |all, sound| all.save_as(name, sound))
            }
            Naming::Preset(name) => self.change_presets("The preset is renamed.", |all, _| all.rename(name)),
            Naming::Part(name) => match parts::rename(song, shown.part, name, text) {
                Some(splice) => {
                    self.splice(splice);
                    self.choose_part(shown.part);
                }
                None => self.message = Some(Message::error("Nothing was changed: each part needs a name of its own.")),
            },
        }
    }
}
