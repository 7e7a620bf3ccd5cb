//! The app, as the editor's host.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::preferences::Preferences;
use crate::deck::{self, Console, Controls, Deck, MidiQueues, Signals};
use crate::editor::{Files, Host};
use crate::engine::{Beats, ParameterId, Settings};
use crate::link::{Link, Remote};
use crate::project::{Contents, Project};
use crate::system::{SystemDialogs, SystemFiles};

/// Holds what a DAW would, and passes each change on to the [`Deck`].
pub struct StandaloneHost {
    project: Project,
    pub remote: Arc<Remote>,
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
    run: Option<u64>,
    to_deck: triple_buffer::Input<Controls>,
}

impl HostState {
    fn controls(&self) -> Controls {
        let Preferences { meter, has_click, .. } = self.preferences;
        Controls { settings: self.settings, meter, has_click, run: self.run }
    }
}

impl StandaloneHost {
    /// A host with no text, its deck, and the far ends of that deck's MIDI queues.
    pub fn new() -> (Self, Deck, MidiQueues) {
        let (deck, Console { remote, controls: to_deck, signals, midi }) = deck::new();
        let remote = Arc::new(remote);
        let dialogs = Arc::new(SystemDialogs::default());
        let settings = Controls::default().settings;
        let state = HostState { settings, preferences: Preferences::default(), run: None, to_deck };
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
        (host, deck, midi)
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

    /// As they are now.
    pub fn controls(&self) -> Controls {
        self.state.lock().controls()
    }

    /// Changes the parameters, the meter and the transport together.
    pub fn set_controls(&self, Controls { settings, meter, has_click, run }: Controls) {
        self.change(|state| {
            state.settings = settings;
            state.preferences.meter = meter;
            state.preferences.has_click = has_click;
            state.run = run;
        });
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
        Controls::default().settings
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

    fn remote(&self) -> &dyn Link {
        &*self.remote
    }

    fn files(&self) -> &dyn Files {
        &self.files
    }

    fn request_repaint(&self) {
        self.signals.wants_repaint.store(true, Relaxed);
    }
}
