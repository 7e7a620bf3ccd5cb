//! The end of the link that the audio thread holds.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::pacer::Pacer;
use super::{Common, KeyEvent, Renderer, Snapshot, mailbox};
use crate::engine::{
    Engine, Event, Expected, Macros, MidiOut, NotePattern, Report, Setlist, Settings, Touch, Transport,
};
use crate::limits::nearest_sample_rate;
use crate::music::Sound;
use crate::sound::dac::Recording;

/// The engine, as the audio thread holds it. No method allocates, frees or waits.
///
/// For each block, call [`Self::sync`], [`Self::set_settings`] if they have changed, and
/// [`Self::receive`]. In that order, a song that is chosen at a jump still gets its first note.
/// Then [`Self::render`] up to each event and [`Self::handle`] it, and [`Self::publish`] what was rendered.
pub struct AudioEnd {
    pub(super) engine: Box<Engine>,
    pub(super) unusable_sample_rate: Option<f64>,
    pub(super) common: Arc<Common>,
    pub(super) setlists: mailbox::Receiver<Arc<Setlist>>,
    pub(super) previews: mailbox::Receiver<Arc<Setlist>>,
    pub(super) recordings: mailbox::Receiver<Arc<Recording>>,
    pub(super) macros: mailbox::Receiver<Macros>,
    pub(super) events: rtrb::Consumer<Event>,
    pub(super) key_events: rtrb::Producer<KeyEvent>,
    pub(super) snapshots: triple_buffer::Input<Snapshot>,
    pub(super) last_snapshot: Snapshot,
    pub(super) has_new_key_events: bool,
    pub(super) pacer: Pacer,
}

impl AudioEnd {
    /// Starts again at any rate. Outside [`SAMPLE_RATES`](crate::limits::SAMPLE_RATES) the output is silent, and the snapshot says why.
    pub fn set_sample_rate(&mut self, sample_rate: f64) {
        self.engine.set_sample_rate(sample_rate);
        self.pacer = Pacer::new(sample_rate);
        self.unusable_sample_rate =
            if nearest_sample_rate(sample_rate) == sample_rate { None } else { Some(sample_rate) };
        self.publish_snapshot();
    }

    /// See [`Engine::reset`].
    pub fn reset(&mut self) {
        self.engine.reset();
    }

    /// See [`Engine::set_settings`]. The macros stay, as they come from the project.
    pub fn set_settings(&mut self, settings: &Settings) {
        self.engine.set_settings(&Settings { macros: self.engine.settings().macros, ..*settings });
    }

    /// See [`Engine::sync`].
    #[inline(always)]
    pub fn sync(&mut self, transport: &Transport) {
        self.engine.sync(transport);
    }

    /// See [`Engine::sync_mended`].
    #[inline(always)]
    pub fn sync_mended(&mut self, transport: &Transport, mend: impl FnOnce(&mut Report, &Expected)) {
        self.engine.sync_mended(transport, mend);
    }

    /// Gives the engine whatever the [`Remote`](super::Remote) has sent since the last block.
    #[inline(always)]
    pub fn receive(&mut self) {
        // Counted first, so that Play never overtakes the song that was sent before it.
        let event_count = self.events.slots();
        self.setlists.collect(|setlist| self.engine.set_setlist(setlist));
        self.previews.collect(|setlist| self.engine.set_preview(setlist));
        self.recordings.collect(|recording| self.engine.set_recording(recording));
        self.macros.collect(|macros| {
            self.engine.set_settings(&Settings { macros, ..*self.engine.settings() });
            macros
        });
        if self.common.events_were_lost.load(Relaxed) {
            self.discard_events();
            return;
        }
        if event_count > 0 {
            self.handle_queued(event_count);
        }
    }

    #[cold]
    fn handle_queued(&mut self, count: usize) {
        for _ in 0..count {
            if let Ok(event) = self.events.pop() {
                self.handle(event);
            }
        }
    }

    /// Events that have piled up are stale, and a release or a Stop may be among those that were lost.
    #[cold]
    fn discard_events(&mut self) {
        self.common.events_were_lost.swap(false, Acquire);
        if let Ok(stale) = self.events.read_chunk(self.events.slots()) {
            stale.commit_all();
        }
        self.engine.handle(Event::NoteOff(NotePattern::default()));
        self.engine.handle(Event::Touch(Touch { song: 0, part: 0, sound: Sound::Rest }));
        self.engine.handle(Event::Stop);
    }

    /// Passes an event to the engine, and keys to the editor as well.
    pub fn handle(&mut self, event: Event) {
        if self.is_watched() && matches!(event, Event::NoteOn { .. } | Event::NoteOff(_) | Event::Drum(_)) {
            let key_event = KeyEvent { event, ticks: self.engine.song_ticks() };
            self.has_new_key_events |= self.key_events.push(key_event).is_ok();
        }
        self.engine.handle(event);
    }

    /// See [`Engine::render`]. It adds the [click](Engine::metronome) of a recording.
    #[inline]
    pub fn render(&mut self, out: &mut [f32], send: impl FnMut(MidiOut)) {
        if self.unusable_sample_rate.is_some() {
            out.fill(0.0);
            return;
        }
        let metronome = self.engine.metronome();
        self.engine.render(out, send);
        if let Some(metronome) = metronome {
            metronome.add_to(out);
        }
    }

    /// Reports on a block to any open editor. Returns whether that should draw a frame.
    #[inline]
    pub fn publish(&mut self, output: &[f32]) -> bool {
        if !self.is_watched() {
            return false;
        }
        let snapshot_is_new = self.publish_snapshot();
        let scope_is_new = self.common.scope.feed(output);
        let keys_are_new = std::mem::take(&mut self.has_new_key_events);
        let is_software = self.common.renderer_is_software.load(Relaxed);
        let renderer = if is_software { Renderer::Software } else { Renderer::Hardware };
        self.pacer.wants_frame(renderer, output.len(), snapshot_is_new || scope_is_new, keys_are_new)
    }

    /// Returns whether it differs from the last one.
    fn publish_snapshot(&mut self) -> bool {
        let snapshot = Snapshot::of(&self.engine, self.unusable_sample_rate);
        let is_new = snapshot != self.last_snapshot;
        self.last_snapshot = snapshot;
        self.snapshots.write(snapshot);
        is_new
    }

    #[inline]
    fn is_watched(&self) -> bool {
        self.common.watchers.load(Relaxed) > 0
    }
}
