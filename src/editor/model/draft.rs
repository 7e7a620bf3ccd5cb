//! The user's own text and sample, as the editor changes them.

use std::ops::Range;
use std::sync::Arc;

use super::history::{Edit, History};
use super::{Buffer, CursorMove, Parameters};
use crate::editor::Host;
use crate::engine::{ParameterId, Preset, Settings};
use crate::formats::{self, Splice};
use crate::project::{Contents, Document, Overtaken, Sample, TextFile, Unread};
use crate::sound::dac::Dac;

/// What comes and goes with a sample.
const OF_A_SAMPLE: [ParameterId; 6] = {
    use ParameterId::*;
    [Dac, SampleRoot, SampleStart, SampleEnd, SampleLoop, SampleLoopStart]
};

/// Why an edit changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Format(#[from] formats::Error),
    #[error(transparent)]
    Overtaken(#[from] Overtaken),
}

/// Every edit goes through here: into the project, into the history, and to the host's notice.
pub struct Draft {
    host: Arc<dyn Host>,
    /// The project, as of the start of this frame or the last edit.
    contents: Contents,
    pub buffer: Buffer,
    history: History,
    /// Where the last edit ended, if it was typing. More typing there is part of the same step.
    typed_up_to: Option<usize>,
    /// How often the whole text has been replaced. A file belongs to one generation only.
    generation: u64,
}

impl Draft {
    /// Starts with the cursor at the `chosen_song`.
    pub fn new(host: Arc<dyn Host>, chosen_song: usize) -> Self {
        let contents = host.project().contents();
        Self {
            host,
            buffer: buffer_at_song(contents.document.clone(), chosen_song),
            contents,
            history: History::default(),
            typed_up_to: None,
            generation: 0,
        }
    }

    /// What the keys play if `dac` is set.
    pub fn sample(&self) -> &Sample {
        &self.contents.sample
    }

    /// The file that Save writes to.
    pub fn own_file(&self) -> Option<&Arc<TextFile>> {
        self.contents.file.as_ref().filter(|file| file.can_save_over)
    }

    /// What could not be read of the host's state.
    pub fn unread(&self) -> Option<&Unread> {
        self.contents.unread.as_deref()
    }

    /// Changes whenever the whole text is replaced.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Takes up what the host has loaded, as a step that can be undone. Returns whether there was any.
    pub fn take_up_load(&mut self, parameters: &mut Parameters) -> bool {
        let old = std::mem::replace(&mut self.contents, self.host.project().contents());
        if old.loads == self.contents.loads {
            return false;
        }
        let old_settings = *parameters.settings();
        parameters.follow_load();
        if old.sample != self.contents.sample {
            self.record(Edit::Sample { sample: old.sample, settings: Box::new(old_settings) });
        }
        if old.document.text != self.contents.document.text {
            let text = old.document.text.clone();
            self.record(Edit::WholeText { text, song: old_settings.chosen_song(), file: old.file });
            self.buffer = buffer_at_song(self.contents.document.clone(), parameters.settings().chosen_song());
            self.generation += 1;
        }
        true
    }

    /// Replaces the selection by typed or pasted text.
    pub fn insert(&mut self, text: &str, parameters: &mut Parameters) -> Result<(), EditError> {
        let range = self.buffer.selection();
        let is_typing = text.chars().count() == 1 && text != "\n";
        if is_typing && range.is_empty() && self.typed_up_to == Some(range.start) {
            self.apply(Edit::Text(Splice { range, text: text.into() }), parameters)?;
            self.history.extend_typing(self.buffer.cursor);
        } else {
            self.replace(range, text, parameters)?;
        }
        self.typed_up_to = if is_typing { Some(self.buffer.cursor) } else { None };
        Ok(())
    }

    /// Deletes the selection, or with none, as far as a movement goes.
    pub fn delete(&mut self, movement: CursorMove, parameters: &mut Parameters) -> Result<(), EditError> {
        let mut range = self.buffer.selection();
        if range.is_empty() {
            let reach = self.buffer.offset_after(movement);
            range = range.start.min(reach)..range.end.max(reach);
        }
        self.replace(range, "", parameters)
    }

    /// Replaces a part of the text, and leaves the cursor after it. New lines end as the text's do.
    pub fn replace(&mut self, range: Range<usize>, text: &str, parameters: &mut Parameters) -> Result<(), EditError> {
        if range.is_empty() && text.is_empty() {
            return Ok(());
        }
        let text = text.replace("\r\n", "\n").replace(['\r', '\n'], formats::line_ending(self.buffer.text()));
        self.make(Edit::Text(Splice { range, text }), parameters)
    }

    /// Changes the text away from the cursor, which keeps its place.
    pub fn splice(&mut self, splice: Splice, parameters: &mut Parameters) -> Result<(), EditError> {
        let cursor = splice.moved(self.buffer.cursor);
        self.make(Edit::Text(splice), parameters)?;
        self.buffer.move_cursor(cursor);
        self.buffer.wants_revealing = false;
        Ok(())
    }

    /// Replaces the whole text, and chooses one of its songs. `file` is where it came from.
    pub fn replace_all(
        &mut self,
        text: String,
        song: usize,
        file: Option<Arc<TextFile>>,
        parameters: &mut Parameters,
    ) -> Result<(), EditError> {
        if self.contents.has_unsaved_text() {
            self.host.keep_unsaved(&self.contents);
        }
        self.make(Edit::WholeText { text, song, file }, parameters)
    }

    /// Gives the keys a sample, untrimmed, and turns on an output for it. An empty one takes the sample away.
    pub fn set_sample(&mut self, sample: Sample, parameters: &mut Parameters) -> Result<(), EditError> {
        let dac = if sample.recording.is_empty() { None } else { parameters.settings().dac.or(Some(Dac::Speaker)) };
        self.make(Edit::Sample { sample, settings: Box::new(Settings { dac, ..Settings::default() }) }, parameters)
    }

    /// Makes a step of the change to the sound that is about to come.
    pub fn remember_sound(&mut self, parameters: &Parameters) {
        self.record(sound_of(parameters));
    }

    /// The same for a change to how the sample is played.
    pub fn remember_sample(&mut self, parameters: &Parameters) {
        self.record(Edit::Sample { sample: self.sample().clone(), settings: Box::new(*parameters.settings()) });
    }

    /// Notes where the text of a `generation` has been saved, unless another has taken its place.
    pub fn saved_to(&mut self, file: Arc<TextFile>, generation: u64) {
        if generation == self.generation {
            self.contents.file = Some(file);
            self.host.project().set_file(self.contents.file.clone());
        }
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    /// Whether a step has been taken back, and nothing edited since.
    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Takes back the last step, if any.
    pub fn undo(&mut self, parameters: &mut Parameters) -> Result<(), EditError> {
        if let Some(change) = self.history.undo.back().cloned() {
            let redoing = self.apply(change, parameters)?;
            self.history.undo.pop_back();
            self.history.redo.push(redoing);
        }
        Ok(())
    }

    /// Makes again the step that was last taken back, if any.
    pub fn redo(&mut self, parameters: &mut Parameters) -> Result<(), EditError> {
        if let Some(change) = self.history.redo.last().cloned() {
            let undoing = self.apply(change, parameters)?;
            self.history.redo.pop();
            self.history.undo.push_back(undoing);
        }
        Ok(())
    }

    /// Makes a change as a new step of the history.
    fn make(&mut self, change: Edit, parameters: &mut Parameters) -> Result<(), EditError> {
        let undoing = self.apply(change, parameters)?;
        self.record(undoing);
        Ok(())
    }

    fn record(&mut self, undoing: Edit) {
        self.history.record(undoing);
        self.typed_up_to = None;
    }

    /// Returns the change that takes it back. On an error, nothing has changed.
    fn apply(&mut self, change: Edit, parameters: &mut Parameters) -> Result<Edit, EditError> {
        let old = self.contents.clone();
        let old_text = &old.document.text;
        let mut settings = *parameters.settings();
        let undoing = match change {
            Edit::Text(splice) => {
                self.set_document(old.document.changed(&splice)?, old.file.clone())?;
                self.buffer.take_up(self.contents.document.clone(), &splice);
                Edit::Text(splice.inverse(old_text))
            }
            Edit::WholeText { text, song, file } => {
                self.set_document(Document::new(text)?, file)?;
                self.buffer = buffer_at_song(self.contents.document.clone(), song);
                self.buffer.wants_revealing = true;
                self.generation += 1;
                let old_song = settings.chosen_song();
                settings.choose_song(song);
                Edit::WholeText { text: old_text.clone(), song: old_song, file: old.file }
            }
            Edit::Sample { sample, settings: its_own } => {
                self.contents = self.host.project().edit(old.loads, |contents| contents.sample = sample)?;
                for parameter in OF_A_SAMPLE.map(ParameterId::parameter) {
                    parameter.set(&mut settings, parameter.get(&its_own));
                }
                Edit::Sample { sample: old.sample, settings: Box::new(*parameters.settings()) }
            }
            Edit::Sound(sound) => {
                sound.apply_to(&mut settings);
                sound_of(parameters)
            }
        };
        self.typed_up_to = None;
        parameters.set_all(&settings);
        self.host.mark_project_changed();
        Ok(undoing)
    }

    fn set_document(&mut self, document: Document, file: Option<Arc<TextFile>>) -> Result<(), EditError> {
        self.contents = self.host.project().edit(self.contents.loads, |contents| {
            contents.document = Arc::new(document);
            contents.file = file;
        })?;
        Ok(())
    }
}

fn sound_of(parameters: &Parameters) -> Edit {
    Edit::Sound(Box::new(Preset::of(String::new(), parameters.settings())))
}

/// The first song is shown from the top of the text, and any other from its first notes.
fn buffer_at_song(document: Arc<Document>, song: usize) -> Buffer {
    let song = document.setlist.nearest_index(song);
    let mut buffer = Buffer::new(document);
    if song > 0 {
        buffer.move_cursor(buffer.start_of_song(song));
    }
    buffer
}
