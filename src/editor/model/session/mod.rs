//! The editor's parts together, and the user's actions that need more than one of them.
//!
//! The work is done by the parts. Each file here joins them for one kind of action.

mod composing;
mod files;
mod listening;
mod playing;
mod recording;
mod sounds;

use std::sync::Arc;

pub use self::composing::Way;
use super::wheels::Wheels;
use super::{
    Buffer, Composer, Draft, EditError, Jobs, Keys, Message, MidiImport, Parameters, Playback, Presets, Recorder, Shown,
};
use crate::editor::{Host, Role};
use crate::engine::{Settings, Shelf};

/// A name that is being typed.
pub enum Naming {
    /// For the song on screen.
    Song(String),
    /// For its chosen part.
    Part(String),
    /// For the sound, which is then saved.
    NewPreset(String),
    /// For the current preset.
    Preset(String),
}

/// A song that stays on screen while the user is at work on it, whatever plays meanwhile.
#[derive(Clone, Copy)]
struct HeldSong {
    shelf: Shelf,
    generation: u64,
    index: usize,
}

/// One instance's editor. It outlives the window, so that Undo and a running export do too.
pub struct Session {
    pub host: Arc<dyn Host>,
    pub role: Role,
    pub parameters: Parameters,
    pub draft: Draft,
    pub playback: Playback,
    pub composer: Composer,
    pub keys: Keys,
    pub wheels: Wheels,
    pub presets: Presets,
    pub recorder: Recorder,
    pub jobs: Jobs,
    pub message: Option<Message>,
    pub naming: Option<Naming>,
    /// Set until the text has been given the keyboard.
    pub text_wants_focus: bool,
    /// Whether an export for the game repeats for ever.
    pub exports_a_loop: bool,
    held_song: Option<HeldSong>,
    /// The choices about the last MIDI file, for when it is opened again.
    last_import: Option<MidiImport>,
}

impl Session {
    /// Starts from what the host has.
    pub fn new(host: Arc<dyn Host>, role: Role) -> Self {
        let parameters = Parameters::new(host.clone());
        Self {
            draft: Draft::new(host.clone(), parameters.settings().chosen_song()),
            parameters,
            playback: Playback::new(host.clone()),
            composer: Composer::default(),
            keys: Keys::new(host.clone()),
            wheels: Wheels::new(host.clone()),
            presets: Presets::new(host.clone()),
            recorder: Recorder::default(),
            jobs: Jobs::new(host.clone()),
            message: None,
            naming: None,
            text_wants_focus: false,
            exports_a_loop: false,
            held_song: None,
            last_import: None,
            host,
            role,
        }
    }

    /// Ends whatever only the window could end, as it goes out of sight.
    pub fn leave(&mut self) {
        self.keys.let_go();
        self.wheels.let_go();
        self.record(None);
        self.parameters.end_gesture();
        self.playback.close_preview();
        self.playback.stop();
    }

    /// Keeps the song on screen from changing under a drag, an open menu, a recording or a name that is being typed.
    /// Call it before [`Self::update`].
    pub fn hold_song(&mut self, hand_is_busy: bool) {
        let held =
            HeldSong { shelf: self.playback.shelf(), generation: self.draft.generation(), index: self.shown().index };
        let is_at_work = hand_is_busy || self.is_naming_the_song() || self.recorder.mode.is_some();
        self.held_song = if is_at_work { Some(held) } else { None };
    }

    /// Whether a name is being typed for the song on screen or for its part, as opposed to a preset.
    fn is_naming_the_song(&self) -> bool {
        matches!(self.naming, Some(Naming::Song(_) | Naming::Part(_)))
    }

    /// Catches up with the host, the engine and the jobs, at the start of a frame. `time` is in seconds.
    pub fn update(&mut self, time: f64) {
        if self.draft.take_up_load(&mut self.parameters) {
            self.playback.close_preview();
        }
        self.parameters.update(time);
        self.playback.update();
        self.keys.update(time);
        if let Some(outcome) = self.jobs.take_outcome() {
            self.finish_job(outcome);
        }
        self.follow_text();
        for key_event in self.host.remote().take_key_events() {
            self.hear(key_event);
        }
        self.keys.follow_song(self.shown().sounding());
        self.follow_recording();
        // In a DAW the track is part of the project, which listening must not change.
        if let Some(song) = self.playback.song_moved_on_to(Shelf::Project)
            && self.role == Role::Player
        {
            self.parameters.change(|settings| settings.choose_song(song));
        }
    }

    /// Has the roll's selection and cursor follow the text's.
    pub fn follow_text(&mut self) {
        let buffer = self.playback.buffer_or(&self.draft.buffer);
        self.composer.follow_source(self.playback.shelf(), self.draft.generation());
        self.composer.follow(&self.shown(), buffer);
    }

    /// See [`Parameters::settings`].
    pub fn settings(&self) -> &Settings {
        self.parameters.settings()
    }

    /// The text on screen: a preview's, or else the user's own.
    pub fn buffer(&self) -> &Buffer {
        self.playback.buffer_or(&self.draft.buffer)
    }

    /// The text on screen, to move its cursor.
    pub fn buffer_mut(&mut self) -> &mut Buffer {
        match &mut self.playback.preview {
            Some(preview) => &mut preview.buffer,
            None => &mut self.draft.buffer,
        }
    }

    /// The song on screen: the one that is held, or else the one that is playing, or else the one that is chosen.
    pub fn shown(&self) -> Shown {
        if let Some(held) = self.held_song
            && (held.shelf, held.generation) == (self.playback.shelf(), self.draft.generation())
        {
            return self.shown_song(held.index);
        }
        let song = match (&self.playback.preview, self.playback.playhead()) {
            (Some(preview), _) => preview.song,
            (None, Some(playhead)) => playhead.song,
            (None, None) => self.settings().chosen_song(),
        };
        self.shown_song(song)
    }

    fn shown_song(&self, song: usize) -> Shown {
        let document = self.buffer().document.clone();
        let index = document.setlist.nearest_index(song);
        Shown {
            document,
            index,
            part: self.buffer().part_at_cursor(index),
            settings: *self.settings(),
            tempo: self.playback.now.tempo,
            bar_length: self.playback.now.bar_length,
            playhead: self.playback.playhead().filter(|playhead| playhead.song == index),
        }
    }

    /// Edits the user's own work, which is then on screen. Returns whether the edit was made.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Draft, &mut Parameters) -> Result<(), EditError>) -> bool {
        self.playback.close_preview();
        self.message = None;
        if let Err(cause) = edit(&mut self.draft, &mut self.parameters) {
            self.message = Some(Message::error(format!("Nothing was changed: {cause}.")));
        }
        self.message.is_none()
    }

    /// Like [`Self::edit`], for what is typed at the cursor. That would land in a text that is out of sight.
    pub fn edit_at_cursor(&mut self, edit: impl FnOnce(&mut Draft, &mut Parameters) -> Result<(), EditError>) -> bool {
        if self.playback.preview.is_some() {
            self.message = Some(Message::info("You are only listening to this song. To edit it, make it your text."));
            return false;
        }
        self.edit(edit)
    }

    /// Whether Undo has a step to take back. A MIDI file's choices are none, and must not be lost to one.
    pub fn can_undo(&self) -> bool {
        self.draft.can_undo() && self.playback.midi_import().is_none()
    }

    /// Like [`Self::can_undo`].
    pub fn can_redo(&self) -> bool {
        self.draft.can_redo() && self.playback.midi_import().is_none()
    }

    fn undo_advice(&self) -> &'static str {
        if self.draft.buffer.text().is_empty() { "" } else { " Undo brings the last text back." }
    }

    /// Takes back the last step, if that can be done now.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.edit(Draft::undo);
        }
    }

    /// Makes it again.
    pub fn redo(&mut self) {
        if self.can_redo() {
            self.edit(Draft::redo);
        }
    }
}
