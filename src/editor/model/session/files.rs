//! Opening, saving, pasting and exporting.

use std::sync::Arc;

use super::Session;
use crate::editor::model::jobs::{Outcome, TEXT};
use crate::editor::model::{Export, Format, Message, PasteInto};
use crate::editor::{Destination, Role, Source};
use crate::engine::Clock;
use crate::files;
use crate::formats::board::{self, Container};
use crate::formats::{Opened, midi};
use crate::project::{Sample, TextFile, name_of};

impl Session {
    /// Puts the clipboard's text at the cursor, or its notes.
    pub fn paste(&mut self, into: PasteInto) {
        if self.can_start_job() {
            self.jobs.paste(into);
        }
    }

    /// Puts a file in the place of the text or of the sample.
    pub fn open_file(&mut self, source: Source) {
        if self.can_start_job() {
            let beat_grid = self.settings().clock == Clock::Host;
            let dialect = self.shown().song().dialect;
            self.jobs.open(source, midi::Options { beat_grid, dialect, ..midi::Options::default() });
        }
    }

    /// Writes the user's text to its file. If it has none, that is [`Self::save_as`].
    pub fn save(&mut self) {
        self.finish_naming_the_song();
        match self.draft.own_file() {
            Some(file) => self.save_to(Destination::Own(file.clone())),
            None => self.save_as(),
        }
    }

    /// Asks where to write the user's text.
    pub fn save_as(&mut self) {
        self.finish_naming_the_song();
        let name = match self.draft.own_file() {
            Some(file) => name_of(&file.path),
            None => format!("{}.txt", files::safe_name(self.draft.buffer.document.title())),
        };
        self.save_to(Destination::Ask { name, kind: TEXT, spare: None });
    }

    fn save_to(&mut self, destination: Destination) {
        if !self.draft.buffer.text().is_empty() && self.can_start_job() {
            self.playback.close_preview();
            self.jobs.save(self.draft.buffer.document.clone(), destination, self.draft.generation());
        }
    }

    /// The song on screen, as it would be exported now.
    pub fn export_of(&self, format: Format) -> Export {
        Export { shown: self.shown(), format, loops: self.exports_a_loop }
    }

    /// Exports the song on screen to a file.
    pub fn export(&mut self, format: Format) {
        if self.can_start_job() {
            let export = self.export_of(format);
            let own_file = self.draft.own_file().map(Arc::as_ref);
            let name = export.file_name(own_file.filter(|_| self.playback.preview.is_none()));
            self.jobs.export(export, name, own_file);
        }
    }

    /// The song on screen as a program for the game, which the caller puts on the clipboard.
    pub fn copy_for_zzt(&mut self) -> Option<String> {
        let program = self.export_of(Format::Game(Container::Text)).program();
        self.message = Some(match &program {
            Ok(text) if board::fits(text) => {
                Message::success(format!("Copied, for an object in a ZZT editor; {}.", board::room_taken(text)))
            }
            Ok(text) => Message::warning(format!("Copied, but {}.", board::room_taken(text))),
            Err(cause) => Message::error(format!("Not copied: {cause}.")),
        });
        program.ok()
    }

    /// If not, the user is told why.
    fn can_start_job(&mut self) -> bool {
        if self.jobs.is_busy() {
            self.message = Some(Message::error("Finish the open dialog or export first."));
            return false;
        }
        self.message = None;
        true
    }

    pub(super) fn finish_job(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Say(message) => self.message = Some(message),
            Outcome::Pasted(text, _) if text.is_empty() => {
                self.message = Some(Message::error("The clipboard has no text to paste."));
            }
            Outcome::Pasted(text, PasteInto::Roll) => self.paste_notes(&text),
            Outcome::Pasted(text, PasteInto::Text) => {
                self.edit_at_cursor(|draft, parameters| draft.insert(&text, parameters));
            }
            Outcome::Music { opened, file } => self.load_music(opened, file),
            Outcome::Midi(import, arranged) => self.try_midi(import, arranged),
            Outcome::Sample { sample, notices } => self.load_sample(sample, &notices),
            Outcome::Saved { file, generation } => {
                self.message = Some(Message::success(format!("Saved {}.", name_of(&file.path))));
                self.draft.saved_to(file, generation);
            }
        }
    }

    fn load_music(&mut self, opened: Opened, file: Arc<TextFile>) {
        let name = name_of(&file.path);
        let advice = self.undo_advice();
        let was_listening = self.playback.is_auditioning();
        if !self.edit(|draft, parameters| draft.replace_all(opened.text, 0, Some(file), parameters)) {
            return;
        }
        if self.role == Role::Player {
            self.playback.play_opened_file();
        } else if was_listening {
            self.playback.play(0, 0.0, None);
        }
        let mut message = Message::report(&format!("Opened {name}"), &opened.notices);
        message.text.push_str(advice);
        self.message = Some(message);
    }

    fn load_sample(&mut self, sample: Sample, notices: &[String]) {
        let done = format!("The keys now play {}, at its own pitch on C3 (key 60)", sample.name);
        if self.edit(|draft, parameters| draft.set_sample(sample, parameters)) {
            self.message = Some(Message::report(&done, notices));
        }
    }
}
