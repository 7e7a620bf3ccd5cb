use std::sync::Arc;

use crossbeam::queue::ArrayQueue;
use parking_lot::Mutex;

use super::mailbox::Mailbox;
use super::{Controls, Document, Monitor, Played, Sample, WindowSize};
use crate::engine::{Engine, Event, Setlist, Settings};
use crate::formats::Error;
use crate::sound::dac::Recording;

/// One instance's state, as its host, its editor and its audio thread share it.
///
/// The audio thread uses only [`Self::deliver`], [`Self::handle`] and [`Self::publish`], which take no lock.
pub struct Shared {
    pub controls: Controls,
    pub monitor: Monitor,
    pub window: Mutex<WindowSize>,
    /// The standalone player has no transport, and plays an album through.
    pub is_player: bool,
    document: Mutex<Arc<Document>>,
    sample: Mutex<Sample>,
    setlists: Mailbox<Arc<Setlist>>,
    recordings: Mailbox<Arc<Recording>>,
    events: ArrayQueue<Event>,
}

impl Default for Shared {
    fn default() -> Self {
        Self::new(&Settings::default(), false)
    }
}

impl Shared {
    pub fn new(defaults: &Settings, is_player: bool) -> Self {
        Self {
            controls: Controls::new(defaults),
            monitor: Monitor::default(),
            window: Mutex::default(),
            is_player,
            document: Mutex::default(),
            sample: Mutex::default(),
            setlists: Mailbox::default(),
            recordings: Mailbox::default(),
            events: ArrayQueue::new(64),
        }
    }

    pub fn document(&self) -> Arc<Document> {
        self.document.lock().clone()
    }

    /// Reads the text and hands its songs to the engine. On an error the current song stays.
    pub fn set_text(&self, text: String) -> Result<Arc<Document>, Error> {
        let new = Arc::new(Document::new(text)?);
        // Sending under the lock keeps the engine's song the same as the saved one.
        let mut document = self.document.lock();
        self.setlists.send(new.setlist.clone());
        *document = new.clone();
        Ok(new)
    }

    pub fn sample(&self) -> Sample {
        self.sample.lock().clone()
    }

    pub fn set_sample(&self, new: Sample) {
        let mut sample = self.sample.lock();
        self.recordings.send(new.recording.clone());
        *sample = new;
    }

    /// From the editor. If the host is not processing, the oldest are lost, so the last release never is.
    pub fn send(&self, event: Event) {
        self.events.force_push(event);
    }

    /// An engine with everything that is set so far.
    pub fn new_engine(&self, sample_rate: f64) -> Engine {
        let mut engine = Engine::new(sample_rate);
        engine.set_settings(&self.controls.settings());
        engine.set_setlist(self.document().setlist.clone());
        engine.set_recording(self.sample().recording);
        engine
    }

    /// Gives the engine whatever has changed since the last block.
    #[inline]
    pub fn deliver(&self, engine: &mut Engine) {
        // Looked at first, so that Play never overtakes the song that was sent before it.
        let events = self.events.len();
        if let Some(settings) = self.controls.take_changed() {
            engine.set_settings(&settings);
        }
        self.setlists.collect(|setlist| engine.set_setlist(setlist));
        self.recordings.collect(|recording| engine.set_recording(recording));
        (0..events).map_while(|_| self.events.pop()).for_each(|event| self.handle(event, engine));
    }

    /// Passes an event to the engine, and notes to the editor as well.
    pub fn handle(&self, event: Event, engine: &mut Engine) {
        if self.monitor.is_watched() && matches!(event, Event::NoteOn { .. } | Event::NoteOff(_) | Event::Drum(_)) {
            self.monitor.report(Played { event, ticks: engine.host_ticks() });
        }
        engine.handle(event);
    }

    #[inline]
    pub fn publish(&self, engine: &Engine, output: &[f32]) {
        if self.monitor.is_watched() && self.monitor.publish(engine, output) {
            self.monitor.repaint.request_repaint();
        }
    }
}
