//! The app, as the editor's host.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use rtrb::RingBuffer;

use super::deck::{Controls, Deck, Signals};
use super::midi::Queues;
use super::preferences::Preferences;
use super::transport::Meter;
use crate::editor::{Files, Host};
use crate::engine::{Beats, Clock, ParameterId, Settings};
use crate::link::{self, Remote};
use crate::music::Ticks;
use crate::project::{Contents, Project};
use crate::system::{SystemDialogs, SystemFiles};

/// More MIDI than a port can carry between two blocks.
const MIDI_QUEUE_LENGTH: usize = 2048;

/// Holds what a DAW would, and passes each change on to the [`Deck`].
pub struct StandaloneHost {
    project: Project,
    remote: Arc<Remote>,
    pub dialogs: Arc<SystemDialogs>,
    files: SystemFiles,
    signals: Arc<Signals>,
    state: Mutex<HostState>,
    /// Unsaved texts that have been replaced, until they are set aside on disk.
    replaced: Mutex<Vec<Contents>>,
    /// What another thread wants the window to say.
    trouble: Mutex<Option<String>>,
}

/// All that the deck's [`Controls`] are made from, and the way there.
struct HostState {
    settings: Settings,
    preferences: Preferences,
    is_playing: bool,
    starts: u64,
    to_deck: triple_buffer::Input<Controls>,
}

impl HostState {
    fn controls(&self) -> Controls {
        let mut meter = self.preferences.meter;
        // So that the bars and the click fall where the song's do.
        if self.settings.clock == Clock::Original {
            meter.tempo = Ticks::ORIGINAL_BPM;
        }
        Controls {
            settings: self.settings,
            meter,
            has_click: self.preferences.has_click,
            is_playing: self.is_playing,
            starts: self.starts,
        }
    }
}

/// A song sounds as it did in the game, and ends.
fn default_settings() -> Settings {
    Settings { clock: Clock::Original, looping: false, ..Settings::default() }
}

impl StandaloneHost {
    /// A host with no text, its deck, and the far ends of that deck's MIDI queues.
    pub fn new() -> (Self, Deck, Queues) {
        let (remote, audio) = link::new();
        let remote = Arc::new(remote);
        let settings = default_settings();
        let controls = Controls { settings, meter: Meter::default(), has_click: false, is_playing: false, starts: 0 };
        let (to_deck, from_host) = triple_buffer::triple_buffer(&controls);
        let (input, midi_in) = RingBuffer::new(MIDI_QUEUE_LENGTH);
        let (midi_out, output) = RingBuffer::new(MIDI_QUEUE_LENGTH);
        let signals = Arc::new(Signals::default());
        let deck = Deck::new(audio, from_host, signals.clone(), midi_in, midi_out);

        let dialogs = Arc::new(SystemDialogs::default());
        let state = HostState { settings, preferences: Preferences::default(), is_playing: false, starts: 0, to_deck };
        let host = Self {
            project: Project::new(remote.clone()),
            remote,
            files: SystemFiles::new(dialogs.clone()),
            dialogs,
            signals,
            state: Mutex::new(state),
            replaced: Mutex::default(),
            trouble: Mutex::new(None),
        };
        host.change(|_| {});
        (host, deck, Queues { input, output })
    }

    fn change(&self, change: impl FnOnce(&mut HostState)) {
        let mut state = self.state.lock();
        change(&mut state);
        let controls = state.controls();
        state.to_deck.write(controls);
    }

    /// Changes some parameters.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        self.change(|state| change(&mut state.settings));
    }

    /// As they are now.
    pub fn preferences(&self) -> Preferences {
        self.state.lock().preferences.clone()
    }

    /// Changes some preferences. A device is only remembered here, and not opened.
    pub fn change_preferences(&self, change: impl FnOnce(&mut Preferences)) {
        self.change(|state| change(&mut state.preferences));
    }

    /// Sets the tempo, and makes songs follow it.
    pub fn follow_tempo(&self, tempo: f64) {
        self.change(|state| {
            state.preferences.meter.tempo = tempo;
            state.settings.clock = Clock::Host;
        });
    }

    /// Runs the transport from the first bar.
    pub fn start_transport(&self) {
        self.change(|state| {
            state.is_playing = true;
            state.starts += 1;
        });
    }

    /// Stops the transport.
    pub fn stop_transport(&self) {
        self.change(|state| state.is_playing = false);
    }

    /// Whether the transport is running.
    pub fn is_playing(&self) -> bool {
        self.state.lock().is_playing
    }

    /// Where the transport was at the last block.
    pub fn position(&self) -> Beats {
        Beats(self.signals.position.load(Relaxed))
    }

    /// The unsaved texts that have been replaced since the last call.
    pub fn take_replaced(&self) -> Vec<Contents> {
        std::mem::take(&mut self.replaced.lock())
    }

    /// Has the window show an error, from any thread.
    pub fn report_trouble(&self, message: String) {
        *self.trouble.lock() = Some(message);
        self.request_repaint();
    }

    /// The last error that was reported, once.
    pub fn take_trouble(&self) -> Option<String> {
        self.trouble.lock().take()
    }

    /// Whether a frame has been asked for since the last call.
    pub fn take_repaint_request(&self) -> bool {
        self.signals.wants_repaint.swap(false, Relaxed)
    }
}

impl Host for StandaloneHost {
    fn settings(&self) -> Settings {
        self.state.lock().settings
    }

    fn default_settings(&self) -> Settings {
        default_settings()
    }

    fn set_parameter(&self, id: ParameterId, value: f64) {
        self.change_settings(|settings| id.parameter().set(settings, value));
    }

    fn project(&self) -> &Project {
        &self.project
    }

    fn keep_unsaved(&self, contents: &Contents) {
        if !contents.document.text.is_empty() {
            self.replaced.lock().push(contents.clone());
        }
    }

    fn remote(&self) -> &Remote {
        &self.remote
    }

    fn files(&self) -> &dyn Files {
        &self.files
    }

    fn request_repaint(&self) {
        self.signals.wants_repaint.store(true, Relaxed);
    }
}
