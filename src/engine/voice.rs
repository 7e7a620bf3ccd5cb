//! One speaker: a tone, a drum that may interrupt it, and what bends and fades the tone.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::controllers::Controllers;
use super::source::Source;
use super::{NoteId, NotePattern, Settings};
use crate::music::Drum;
use crate::sound::dac::Recording;
use crate::sound::{BandLimiter, Line, Samples, Speaker};

/// How often a moving pitch or level is worked out again.
const UPDATE_SECONDS: f64 = 0.0005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Grows with each new tone, so that a repeated note is not the same one.
    pub id: u64,
    pub key: u8,
    pub velocity: f32,
    /// `None` for a note of the song.
    pub note: Option<NoteId>,
}

/// What all voices share.
pub struct Rig {
    pub sample_rate: f64,
    pub settings: Settings,
    /// The speaker in use, which lags its setting by a short fade.
    pub speaker: Speaker,
    pub controllers: Controllers,
    pub recording: Arc<Recording>,
    pub limiter: BandLimiter,
}

impl Rig {
    /// How far a change that takes `ms` has got, from 0 to 1.
    fn progress(&self, elapsed: Samples, ms: f64) -> f64 {
        let length = ms * 0.001 * self.sample_rate;
        if elapsed.0 >= length { 1.0 } else { elapsed.0 / length }
    }
}

#[derive(Clone, Copy, Debug)]
struct Sounding {
    tone: Tone,
    /// When the wave was last struck; legato leaves this alone.
    began: Samples,
    /// The key that a glide set out from, and when.
    glide: Option<(f64, Samples)>,
    /// The level that the release set out from, and when.
    release: Option<(f64, Samples)>,
}

impl Sounding {
    fn key(&self, now: Samples, rig: &Rig) -> f64 {
        let key = f64::from(self.tone.key);
        self.glide
            .map_or(key, |(from, since)| key + (from - key) * (1.0 - rig.progress(now - since, rig.settings.glide_ms)))
    }

    fn envelope(&self, now: Samples, rig: &Rig) -> f64 {
        match self.release {
            Some((from, since)) => from * (1.0 - rig.progress(now - since, rig.settings.release_ms)).powi(2),
            None => rig.progress(now - self.began, rig.settings.attack_ms),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Strike {
    drum: Drum,
    began: Samples,
    volume: f32,
    /// A song's drum gives way to the next tone. A played one finishes first.
    yields: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Voice {
    source: Source,
    line: Line,
    sounding: Option<Sounding>,
    strike: Option<Strike>,
    /// When the drum ends, or the tone next needs attention.
    due: Samples,
}

impl Default for Voice {
    fn default() -> Self {
        Self { source: Source::Silent, line: Line::default(), sounding: None, strike: None, due: Samples::NEVER }
    }
}

impl Voice {
    pub fn is_idle(&self) -> bool {
        matches!(self.source, Source::Silent) && self.due == Samples::NEVER
    }

    /// The tone that is held, as opposed to fading.
    pub fn held_tone(&self) -> Option<Tone> {
        self.sounding.filter(|sounding| sounding.release.is_none()).map(|sounding| sounding.tone)
    }

    /// Voices are stolen in this order: silent, fading, held; and the oldest of each first.
    pub fn seniority(&self) -> Option<(bool, u64)> {
        self.sounding.map(|sounding| (sounding.release.is_none(), sounding.tone.id))
    }

    /// Plays a tone, or with `None` releases the last. Playing the same one again does nothing.
    pub fn hold(&mut self, tone: Option<Tone>, now: Samples, rig: &Rig) {
        if tone == self.held_tone() {
            return;
        }
        if let Some(tone) = tone {
            let settings = &rig.settings;
            let joined = self.sounding.filter(|last| settings.legato && last.release.is_none());
            let glide = self.sounding.filter(|_| settings.glide_ms > 0.0).map(|last| (last.key(now, rig), now));
            self.sounding = Some(Sounding { tone, began: joined.map_or(now, |last| last.began), glide, release: None });
            self.strike.take_if(|strike| strike.yields);
            if self.strike.is_none() && joined.is_none() {
                self.source = Source::Silent;
            }
        } else if let Some(sounding) = &mut self.sounding {
            sounding.release = Some((sounding.envelope(now, rig), now));
        }
        self.touch(now);
    }

    pub fn strike(&mut self, drum: Drum, velocity: f32, yields: bool, now: Samples, rig: &Rig) {
        if self.strike.is_some_and(|other| other.began == now && other.drum.prominence() > drum.prominence()) {
            return;
        }
        let (source, seconds) = Source::drum(drum, rig.settings.device);
        let volume = volume(velocity, &rig.settings);
        self.strike = Some(Strike { drum, began: now, volume, yields });
        (self.source, self.due) = (source, now + Samples(seconds * rig.sample_rate));
        self.line.restart(now, source.bias(rig.speaker), volume);
    }

    /// Drops the tone without its release, if a key that matches is playing it.
    pub fn choke(&mut self, pattern: NotePattern, now: Samples) {
        if self.sounding.take_if(|sounding| sounding.tone.note.is_some_and(|note| pattern.matches(note))).is_some() {
            self.touch(now);
        }
    }

    pub fn cut(&mut self, now: Samples) {
        (self.sounding, self.strike, self.due) = (None, None, now);
    }

    /// Takes up a change in the [`Rig`].
    pub fn refresh(&mut self, now: Samples, rig: &mut Rig) {
        match self.strike {
            Some(strike) if strike.began < now => {
                self.line.scale(now, self.source.bias(rig.speaker), strike.volume, &mut rig.limiter);
            }
            _ if self.sounding.is_some() => self.touch(now),
            _ => {}
        }
    }

    fn touch(&mut self, now: Samples) {
        if self.strike.is_none() {
            self.due = now;
        }
    }

    /// Sends every step that falls before `until`.
    #[inline]
    pub fn run(&mut self, until: Samples, rig: &mut Rig) {
        loop {
            self.source.run(&mut self.line, self.due.min(until), rig.sample_rate, &rig.recording, &mut rig.limiter);
            if self.due >= until {
                return;
            }
            self.update(self.due, rig);
        }
    }

    fn update(&mut self, now: Samples, rig: &mut Rig) {
        (self.strike, self.due) = (None, Samples::NEVER);
        self.sounding.take_if(|sounding| sounding.release.is_some() && sounding.envelope(now, rig) == 0.0);
        let Some(sounding) = &self.sounding else {
            self.source = Source::Silent;
            return self.line.scale(now, 0.0, 0.0, &mut rig.limiter);
        };

        let settings = &rig.settings;
        let (key, envelope) = (sounding.key(now, rig), sounding.envelope(now, rig));
        let expression = rig.controllers.expression(sounding.tone.note.map(|note| note.channel), settings);
        let depth = expression.mod_wheel * settings.vibrato_semitones;
        let mut pitch = key + f64::from(settings.transpose) + expression.bend_semitones;
        if depth > 0.0 {
            pitch += depth * (TAU * settings.vibrato_hz * (now - sounding.began).0 / rig.sample_rate).sin();
        }
        if depth > 0.0 || envelope < 1.0 || sounding.release.is_some() || key != f64::from(sounding.tone.key) {
            self.due = now + Samples(UPDATE_SECONDS * rig.sample_rate);
        }

        let recorded = sounding.tone.note.is_some() && !rig.recording.is_empty();
        let volume = volume(sounding.tone.velocity, settings) * envelope as f32;
        if self.source.tune(pitch, recorded, settings) {
            self.line.restart(now, self.source.bias(rig.speaker), volume);
        } else {
            self.line.scale(now, self.source.bias(rig.speaker), volume, &mut rig.limiter);
        }
    }
}

fn volume(velocity: f32, settings: &Settings) -> f32 {
    1.0 - (1.0 - velocity) * settings.velocity_percent as f32 / 100.0
}
