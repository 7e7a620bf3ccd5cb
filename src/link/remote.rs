//! The end of the link that every other thread shares.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, Release};

use parking_lot::Mutex;

use super::{Common, KeyEvent, Link, Renderer, SCOPE_SAMPLES, Snapshot, mailbox};
use crate::engine::{Event, Macros, Setlist, Shelf};
use crate::sound::dac::Recording;

/// The [`Link`] to an engine in the same memory, for any thread but the audio thread.
pub struct Remote {
    pub(super) common: Arc<Common>,
    pub(super) setlists: Mutex<mailbox::Sender<Arc<Setlist>>>,
    pub(super) previews: Mutex<mailbox::Sender<Arc<Setlist>>>,
    pub(super) recordings: Mutex<mailbox::Sender<Arc<Recording>>>,
    pub(super) macros: Mutex<mailbox::Sender<Macros>>,
    pub(super) events: Mutex<rtrb::Producer<Event>>,
    pub(super) key_events: Mutex<rtrb::Consumer<KeyEvent>>,
    pub(super) snapshots: Mutex<triple_buffer::Output<Snapshot>>,
}

impl Remote {
    /// Says what draws the window, which decides how often the engine asks for a frame.
    pub fn set_renderer(&self, renderer: Renderer) {
        self.common.renderer_is_software.store(renderer == Renderer::Software, Relaxed);
    }

    /// Whether an editor is open.
    pub fn is_watched(&self) -> bool {
        self.common.watchers.load(Relaxed) > 0
    }
}

impl Link for Remote {
    fn set_songs(&self, shelf: Shelf, _text: &str, setlist: Arc<Setlist>) {
        match shelf {
            Shelf::Project => self.setlists.lock().send(setlist),
            Shelf::Preview => self.previews.lock().send(setlist),
        }
    }

    fn set_recording(&self, recording: Arc<Recording>) {
        self.recordings.lock().send(recording);
    }

    fn set_macros(&self, macros: Macros) {
        self.macros.lock().send(macros);
    }

    fn send(&self, event: Event) {
        if self.events.lock().push(event).is_err() {
            self.common.events_were_lost.store(true, Release);
        }
    }

    fn watch(&self) {
        // Keys from an earlier opening are of no use now.
        self.take_key_events();
        self.common.watchers.fetch_add(1, Relaxed);
    }

    fn unwatch(&self) {
        self.common.watchers.fetch_sub(1, Relaxed);
    }

    fn snapshot(&self) -> Snapshot {
        *self.snapshots.lock().read()
    }

    fn take_key_events(&self) -> Vec<KeyEvent> {
        let mut queue = self.key_events.lock();
        std::iter::from_fn(|| queue.pop().ok()).collect()
    }

    fn scope(&self) -> [f32; SCOPE_SAMPLES] {
        self.common.scope.read()
    }
}
