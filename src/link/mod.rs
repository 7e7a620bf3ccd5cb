//! What passes between the audio thread and the others, apart from the settings, which are the host's.
//!
//! [`new`] makes the two ends. The [`AudioEnd`] owns the engine and belongs to the audio thread. The
//! [`Remote`] is shared by all other threads. Each queue has one writer and one reader, so neither
//! end ever waits for the other; only the threads that share the remote take turns at a lock.

mod audio_end;
mod mailbox;
mod pacer;
mod remote;
mod scope;
mod snapshot;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use audio_end::AudioEnd;
pub use pacer::{POLL_INTERVAL, Renderer};
use parking_lot::Mutex;
pub use remote::Remote;
use rtrb::RingBuffer;
pub use scope::SCOPE_SAMPLES;
pub use snapshot::{KeyEvent, Snapshot};

use crate::engine::{Engine, Event, Macros, Setlist, Shelf};
use crate::sound::dac::Recording;

/// More than a hand can play between two blocks, or between two frames.
const QUEUE_LENGTH: usize = 1024;
/// Until a host gives its own.
const FIRST_RATE: f64 = 48_000.0;

/// Controls and watches an engine that runs elsewhere: on another thread, or in a browser's worklet.
pub trait Link: Send + Sync {
    /// Gives the engine songs. One that shares no memory must read them from the `text` again.
    fn set_songs(&self, shelf: Shelf, text: &str, setlist: Arc<Setlist>);

    /// Gives the engine the recording that the keys play.
    fn set_recording(&self, recording: Arc<Recording>);

    /// Gives the engine the instrument's macros.
    fn set_macros(&self, macros: Macros);

    /// Queues an event for the start of the next block.
    fn send(&self, event: Event);

    /// Asks for the audio thread's reports, until [`Self::unwatch`].
    fn watch(&self) {}

    /// Undoes one [`Self::watch`].
    fn unwatch(&self) {}

    /// The engine at the end of the last block that was watched.
    fn snapshot(&self) -> Snapshot;

    /// What has been played since the last call.
    fn take_key_events(&self) -> Vec<KeyEvent>;

    /// The latest output, oldest first.
    fn scope(&self) -> [f32; SCOPE_SAMPLES];
}

/// What both ends can reach without a queue.
#[derive(Default)]
struct Common {
    /// Open editors. With none, the audio thread reports nothing.
    watchers: AtomicUsize,
    renderer_is_software: AtomicBool,
    /// Set if an event found its queue full, because no audio was being processed.
    events_were_lost: AtomicBool,
    scope: scope::Scope,
}

/// Makes an engine, and the link to it.
pub fn new() -> (Remote, AudioEnd) {
    let engine = Box::new(Engine::new(FIRST_RATE));
    let snapshot = Snapshot::of(&engine, None);
    let common = Arc::new(Common::default());
    let (setlist_sender, setlists) = mailbox::new();
    let (preview_sender, previews) = mailbox::new();
    let (recording_sender, recordings) = mailbox::new();
    let (macros_sender, macros) = mailbox::new();
    let (event_sender, events) = RingBuffer::new(QUEUE_LENGTH);
    let (key_events, key_event_receiver) = RingBuffer::new(QUEUE_LENGTH);
    let (snapshots, snapshot_receiver) = triple_buffer::triple_buffer(&snapshot);

    let remote = Remote {
        common: common.clone(),
        setlists: Mutex::new(setlist_sender),
        previews: Mutex::new(preview_sender),
        recordings: Mutex::new(recording_sender),
        macros: Mutex::new(macros_sender),
        events: Mutex::new(event_sender),
        key_events: Mutex::new(key_event_receiver),
        snapshots: Mutex::new(snapshot_receiver),
    };
    let audio_end = AudioEnd {
        engine,
        unusable_sample_rate: None,
        common,
        setlists,
        previews,
        recordings,
        macros,
        events,
        key_events,
        snapshots,
        last_snapshot: snapshot,
        has_new_key_events: false,
        pacer: pacer::Pacer::new(FIRST_RATE),
    };
    (remote, audio_end)
}
