use std::sync::Arc;

use super::arpeggio::Arpeggio;
use super::controllers::Controllers;
use super::keyboard::Keyboard;
use super::output::Output;
use super::pace::Pace;
use super::pool::Pool;
use super::sequencer::{Break, Sequencer};
use super::voice::{Rig, Tone, Voice};
use super::{
    Event, MidiOut, Mode, NoteId, NotePattern, Playhead, Setlist, Settings, Shelf, Transport, TriggerHold, Voices,
};
use crate::limits::nearest_sample_rate;
use crate::music::{Drum, Sound};
use crate::sound::{BandLimiter, Samples, dac};

/// The instrument. After [`Engine::new`], no method allocates, frees, locks or panics.
///
/// For each block, call [`Engine::sync`], and then [`Engine::render`] up to each event and
/// [`Engine::handle`] it. Without another `sync`, the transport runs on as it was.
pub struct Engine {
    rig: Rig,
    output: Output,
    pub(super) sequencer: Sequencer,
    keyboard: Keyboard,
    arpeggio: Option<Arpeggio>,
    /// The speaker of the song, which the keys share unless they are `poly`.
    lead: Voice,
    pool: Pool,
    song_tone: Option<Tone>,
    /// The channel and key of the MIDI note that is on.
    midi_note: Option<(u8, u8)>,
    tones: u64,
    /// Whether the voices may no longer match the keys and the song.
    unsettled: bool,
}

impl Engine {
    /// The samples from an event to its edge in the output.
    pub const LATENCY: usize = BandLimiter::LATENCY;

    /// The sample rate is held within [`SAMPLE_RATES`](crate::limits::SAMPLE_RATES).
    pub fn new(sample_rate: f64) -> Self {
        let sample_rate = nearest_sample_rate(sample_rate);
        let settings = Settings::default();
        Self {
            rig: Rig {
                sample_rate,
                settings,
                speaker: settings.speaker,
                controllers: Controllers::default(),
                recording: Arc::default(),
                limiter: BandLimiter::default(),
            },
            output: Output::new(sample_rate, &settings),
            sequencer: Sequencer::new(sample_rate, Default::default()),
            keyboard: Keyboard::default(),
            arpeggio: None,
            lead: Voice::default(),
            pool: Pool::default(),
            song_tone: None,
            midi_note: None,
            tones: 0,
            unsettled: false,
        }
    }

    /// Falls silent at once and forgets the keys and the transport. The songs and settings stay.
    pub fn reset(&mut self) {
        (self.rig.controllers, self.rig.limiter) = Default::default();
        (self.keyboard, self.arpeggio, self.lead, self.pool, self.song_tone) = Default::default();
        self.output.reset(&self.rig.settings);
        self.rig.speaker = self.output.speaker;
        self.sequencer = Sequencer::new(self.rig.sample_rate, self.sequencer.setlists.clone());
        // The next render ends the MIDI note that was on.
        self.sequencer.stop(self.now(), &self.rig.settings);
    }

    /// Falls silent as [`Self::reset`] does, and goes on at another rate.
    pub fn set_sample_rate(&mut self, sample_rate: f64) {
        self.rig.sample_rate = nearest_sample_rate(sample_rate);
        self.output = Output::new(self.rig.sample_rate, &self.rig.settings);
        self.reset();
    }

    fn now(&self) -> Samples {
        self.rig.limiter.now()
    }

    pub fn settings(&self) -> &Settings {
        &self.rig.settings
    }

    pub fn set_settings(&mut self, settings: &Settings) {
        self.rig.settings = settings.clamped();
        self.output.set(&self.rig.settings, self.rig.limiter.is_silent());
        self.drop_released_keys();
        self.sequencer.refresh(false, self.now(), &self.rig.settings);
        self.refresh_voices();
    }

    /// Returns the old setlist, so that it can be freed on another thread.
    pub fn set_setlist(&mut self, setlist: Arc<Setlist>) -> Arc<Setlist> {
        self.sequencer.set_setlist(Shelf::Project, setlist, self.now(), &self.rig.settings)
    }

    /// Sets the songs of [`Shelf::Preview`]. Returns the old ones.
    pub fn set_preview(&mut self, setlist: Arc<Setlist>) -> Arc<Setlist> {
        self.sequencer.set_setlist(Shelf::Preview, setlist, self.now(), &self.rig.settings)
    }

    /// Sets the recording that the keys play if `dac` is set. Returns the old one.
    pub fn set_recording(&mut self, recording: Arc<dac::Recording>) -> Arc<dac::Recording> {
        self.refresh_voices();
        std::mem::replace(&mut self.rig.recording, recording)
    }

    #[inline(always)]
    pub fn sync(&mut self, transport: &Transport) {
        if self.sequencer.sync(transport, self.now(), &self.rig.settings) {
            self.release_keys_at_break(self.now());
            self.unsettled = true;
        }
    }

    pub fn handle(&mut self, event: Event) {
        let now = self.now();
        let unit = |value: f64, min| if value.is_nan() { 0.0 } else { value.clamp(min, 1.0) };
        match event {
            Event::NoteOn { note, velocity } => self.press(note, unit(velocity.into(), 0.0) as f32),
            Event::NoteOff(pattern) => {
                self.keyboard.release(pattern);
                if pattern == NotePattern::default() && self.rig.settings.trigger_hold == TriggerHold::OneShot {
                    self.sequencer.end_launches(|_| true);
                }
            }
            Event::Choke(pattern) => {
                self.keyboard.choke(pattern);
                self.sequencer.choke(pattern);
                self.each_voice(|voice, _| voice.choke(pattern, now));
            }
            Event::Drum(drum) => self.strike(drum, 1.0),
            Event::Pedal { channel, is_down } => {
                self.rig.controllers.change(channel, |positions| positions.pedal = is_down);
            }
            Event::Bend { channel, amount } => {
                self.rig.controllers.change(channel, |positions| positions.bend = unit(amount, -1.0));
                self.refresh_voices();
            }
            Event::ModWheel { channel, amount } => {
                self.rig.controllers.change(channel, |positions| positions.mod_wheel = unit(amount, 0.0));
                self.refresh_voices();
            }
            Event::ResetControllers => {
                self.rig.controllers = Controllers::default();
                self.refresh_voices();
            }
            Event::AllSoundOff => {
                (self.keyboard, self.song_tone) = Default::default();
                self.rig.controllers.lift_pedals();
                self.sequencer.stop(now, &self.rig.settings);
                self.each_voice(|voice, _| voice.cut(now));
            }
            Event::Play(audition) => self.sequencer.audition(audition, now, &self.rig.settings),
            Event::Stop => self.sequencer.end_audition(now, &self.rig.settings),
        }
        self.drop_released_keys();
        self.unsettled = true;
    }

    /// A note-on that was sent twice must not outlast a stop or a jump of the transport.
    #[inline(never)]
    fn release_keys_at_break(&mut self, now: Samples) {
        let Some(transport_break) = self.sequencer.transport_break.take() else { return };
        self.keyboard.release_doubled_keys(now);
        if transport_break == Break::Stop {
            self.keyboard.forget_overlaps();
        }
        self.drop_released_keys();
        self.unsettled = true;
    }

    /// Forgets the keys that neither a hand nor a pedal holds, and ends the songs that they launched.
    fn drop_released_keys(&mut self) {
        let Rig { controllers, settings, .. } = &self.rig;
        self.keyboard.drop_released(|channel| controllers.expression(Some(channel), settings).is_sustained);
        if self.rig.settings.trigger_hold == TriggerHold::Held {
            self.sequencer.end_launches(|launch| !self.keyboard.holds(launch.press));
        }
    }

    fn press(&mut self, note: NoteId, velocity: f32) {
        match self.rig.settings.sound_of(note.channel, note.key) {
            Sound::Rest => {}
            Sound::Drum(drum) => self.strike(drum, velocity),
            Sound::Tone(key) => {
                let tone = self.new_tone(key, velocity, Some(note));
                self.keyboard.press(note, tone, self.now());
                if self.rig.settings.mode == Mode::Trigger {
                    self.sequencer.trigger(tone.id, note, self.now(), &self.rig.settings);
                }
            }
        }
    }

    fn new_tone(&mut self, key: u8, velocity: f32, note: Option<NoteId>) -> Tone {
        self.tones += 1;
        Tone { id: self.tones, key, velocity, note }
    }

    fn strike(&mut self, drum: Drum, velocity: f32) {
        let now = self.now();
        match self.rig.settings.voices {
            Voices::Poly => self.pool.strike(drum, velocity, now, &self.rig),
            _ => self.lead.strike(drum, velocity, false, now, &self.rig),
        }
    }

    fn refresh_voices(&mut self) {
        let now = self.now();
        self.rig.speaker = self.output.speaker;
        self.each_voice(|voice, rig| voice.refresh(now, rig));
        self.unsettled = true;
    }

    fn each_voice(&mut self, mut change: impl FnMut(&mut Voice, &mut Rig)) {
        change(&mut self.lead, &mut self.rig);
        self.pool.busy_voices().iter_mut().for_each(|voice| change(voice, &mut self.rig));
    }

    /// Fills `out` with the next mono samples, and passes the song's notes to `send`.
    pub fn render(&mut self, out: &mut [f32], mut send: impl FnMut(MidiOut)) {
        self.render_to(out, &mut send);
    }

    fn render_to(&mut self, out: &mut [f32], send: &mut dyn FnMut(MidiOut)) {
        let origin = self.now();
        let mut rest = out;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at_mut(self.output.max_read().min(rest.len()));
            let mut now = self.now();
            let end = now + Samples(chunk.len() as f64);
            while now < end {
                while self.sequencer.due() <= now {
                    if let Some(sound) = self.sequencer.step(now, &self.rig.settings) {
                        self.send_midi(sound, (now - origin).0 as usize, send);
                        self.play_song_note(sound, now);
                    }
                    if self.sequencer.transport_break.is_some() {
                        self.release_keys_at_break(now);
                    }
                }
                if std::mem::take(&mut self.unsettled) || self.arpeggio_due() <= now {
                    self.settle(now);
                }
                now = end.min(self.sequencer.due()).min(self.arpeggio_due().max(now));
                self.lead.run(now, &mut self.rig);
                self.pool.run(now, &mut self.rig);
            }
            self.output.read(&mut self.rig.limiter, chunk);
            if self.output.speaker != self.rig.speaker {
                self.refresh_voices();
            }
        }
    }

    fn arpeggio_due(&self) -> Samples {
        self.arpeggio.as_ref().map_or(Samples::NEVER, |arpeggio| arpeggio.due)
    }

    fn send_midi(&mut self, sound: Sound, offset: usize, send: &mut dyn FnMut(MidiOut)) {
        let note = match sound {
            Sound::Rest => None,
            Sound::Tone(key) => {
                key.checked_add_signed(self.rig.settings.transpose as i8).filter(|&key| key < 128).map(|key| (0, key))
            }
            Sound::Drum(drum) => Some((Drum::MIDI_CHANNEL, drum.general_midi_key())),
        };
        for (note, on) in [(std::mem::replace(&mut self.midi_note, note), false), (note, true)] {
            if let Some((channel, key)) = note {
                send(MidiOut { offset, channel, key, on });
            }
        }
    }

    fn play_song_note(&mut self, sound: Sound, now: Samples) {
        self.song_tone = if let Sound::Tone(key) = sound { Some(self.new_tone(key, 1.0, None)) } else { None };
        let keys_have_speaker =
            !self.keyboard.held().is_empty() && matches!(self.key_voices(), Some(Voices::Mono | Voices::Arpeggio));
        if let Sound::Drum(drum) = sound
            && !keys_have_speaker
        {
            self.lead.strike(drum, 1.0, true, now, &self.rig);
        }
        self.unsettled = true;
    }

    /// How the keys sound, if they do.
    fn key_voices(&self) -> Option<Voices> {
        (self.rig.settings.mode != Mode::Trigger).then_some(self.rig.settings.voices)
    }

    /// Makes the voices match the keys and the song, once all that happens at `now` is known.
    #[inline(never)]
    fn settle(&mut self, now: Samples) {
        let (voices, held, settings) = (self.key_voices(), self.keyboard.held(), &self.rig.settings);
        self.pool.hold(if voices == Some(Voices::Poly) { held } else { &[] }, now, &self.rig);
        let key_tone = if voices == Some(Voices::Arpeggio) {
            Arpeggio::update(&mut self.arpeggio, held, now, Pace::new(settings, &self.sequencer.timeline), settings)
        } else {
            self.arpeggio = None;
            self.keyboard.mono().filter(|_| voices == Some(Voices::Mono))
        };
        self.lead.hold(key_tone.or(self.song_tone), now, &self.rig);
    }

    pub fn playhead(&self) -> Option<Playhead> {
        self.sequencer.playhead(self.now())
    }

    /// A bit for each key that is held, by hand or by the pedal.
    pub fn held_keys(&self) -> u128 {
        self.keyboard.keys()
    }

    /// The ticks from the song's start to the host's position, if the transport is running.
    pub fn host_ticks(&self) -> Option<f64> {
        let (settings, timeline) = (&self.rig.settings, &self.sequencer.timeline);
        timeline.playing.then(|| Pace::new(settings, timeline).host_position(settings, timeline).at(self.now()))
    }

    /// The tempo in use, and the beats in a bar.
    pub fn meter(&self) -> (f64, super::Beats) {
        (self.sequencer.timeline.tempo, self.sequencer.timeline.bar_length)
    }
}
