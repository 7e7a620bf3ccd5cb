//! One sound at a time, as a PC has: a tone, and a drum that may interrupt it.

use super::contour::Contour;
use super::rig::Rig;
use super::source::Source;
use super::{NoteId, NotePattern, Settings};
use crate::music::Drum;
use crate::sound::dac::Playback;
use crate::sound::{BandLimiter, Line, Samples};

/// A pitched note that a key or the song asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Grows with each new tone, so that a repeated note is not the same one.
    pub id: u64,
    pub key: u8,
    pub velocity: f32,
    /// A factor on its level, which is its part's.
    pub level: f32,
    /// `None` for a note of the song.
    pub note: Option<NoteId>,
}

/// Who has struck a drum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Striker {
    /// Its drum gives way to the next tone.
    Song,
    /// Its drum finishes first.
    Hand,
}

#[derive(Clone, Copy, Debug)]
struct Strike {
    drum: Drum,
    began: Samples,
    volume: f32,
    striker: Striker,
}

/// How much a voice would be missed, least first. Tones are ordered by their ids, so by age.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    Silent,
    Fading(u64),
    Held(u64),
}

/// A chip on a line to the band-limiter, and what it is playing.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    source: Source,
    line: Line,
    contour: Option<Contour>,
    strike: Option<Strike>,
    /// When the drum ends, or the tone next needs attention.
    due: Samples,
}

impl Default for Voice {
    fn default() -> Self {
        Self { source: Source::Silent, line: Line::default(), contour: None, strike: None, due: Samples::NEVER }
    }
}

impl Voice {
    /// Whether running it would do nothing.
    pub fn is_idle(&self) -> bool {
        matches!(self.source, Source::Silent) && self.due == Samples::NEVER
    }

    /// The tone that is held, as opposed to fading.
    pub fn held_tone(&self) -> Option<Tone> {
        match &self.contour {
            Some(contour) if contour.is_held() => Some(contour.tone),
            _ => None,
        }
    }

    /// When it next changes by itself, or must take up a change.
    pub fn due(&self) -> Samples {
        self.due
    }

    /// Its place in the recording, if it plays that through a shared output.
    pub fn mixed_playback(&mut self) -> Option<&mut Playback> {
        match &mut self.source {
            Source::Mixed(playback) => Some(playback),
            _ => None,
        }
    }

    /// The least important voice is the one to steal.
    pub fn importance(&self) -> Importance {
        match &self.contour {
            None => Importance::Silent,
            Some(contour) if contour.is_held() => Importance::Held(contour.tone.id),
            Some(contour) => Importance::Fading(contour.tone.id),
        }
    }

    /// Plays a tone, or with `None` releases the last. Playing the same one again does nothing.
    pub fn hold(&mut self, tone: Option<Tone>, now: Samples, sound: &Settings, rig: &Rig) {
        if tone == self.held_tone() {
            return;
        }
        if let Some(tone) = tone {
            self.start(tone, now, sound, rig);
        } else if let Some(contour) = &mut self.contour {
            contour.release(now, sound, rig);
        }
        self.update_soon(now);
    }

    fn start(&mut self, tone: Tone, now: Samples, sound: &Settings, rig: &Rig) {
        let is_joined = self.contour.as_ref().is_some_and(|last| last.joins_the_next(sound));
        self.contour = Some(Contour::new(tone, self.contour.as_ref(), now, sound, rig));
        if self.strike.is_some_and(|strike| strike.striker == Striker::Song) {
            self.strike = None;
        }
        // With no chip left, the next update makes a new one, whose wave starts from the beginning.
        if self.strike.is_none() && !is_joined {
            self.source = Source::Silent;
        }
    }

    /// Plays a drum. Of two at the same instant, the more prominent is heard.
    pub fn strike(&mut self, drum: Drum, volume: f32, striker: Striker, now: Samples, sound: &Settings, rig: &Rig) {
        if self.strike.is_some_and(|other| other.began == now && other.drum.prominence() > drum.prominence()) {
            return;
        }
        let (source, seconds) = Source::drum(drum, sound.device);
        self.strike = Some(Strike { drum, began: now, volume, striker });
        self.source = source;
        self.due = now + Samples(seconds * rig.sample_rate);
        self.line.restart(now, source.bias(rig.speaker), volume);
    }

    /// Drops the tone without its release, if a key that matches is playing it.
    pub fn choke(&mut self, pattern: NotePattern, now: Samples) {
        let note = self.contour.and_then(|contour| contour.tone.note);
        if note.is_some_and(|note| pattern.matches(note)) {
            self.contour = None;
            self.update_soon(now);
        }
    }

    /// Drops the tone and the drum.
    pub fn cut(&mut self, now: Samples) {
        self.contour = None;
        self.strike = None;
        self.due = now;
    }

    /// Takes up a change in its sound or in the [`Rig`].
    pub fn refresh(&mut self, now: Samples, rig: &mut Rig) {
        match self.strike {
            Some(strike) if strike.began < now => {
                self.line.scale(now, self.source.bias(rig.speaker), strike.volume, &mut rig.limiter);
            }
            _ if self.contour.is_some() => self.update_soon(now),
            _ => {}
        }
    }

    /// At once, or when the drum ends.
    fn update_soon(&mut self, now: Samples) {
        if self.strike.is_none() {
            self.due = now;
        }
    }

    /// Sends every step that falls before `until`.
    #[inline]
    pub fn run(&mut self, until: Samples, sound: &Settings, rig: &mut Rig) {
        loop {
            self.source.run(&mut self.line, self.due.min(until), rig);
            if self.due >= until {
                return;
            }
            self.update(self.due, sound, rig);
        }
    }

    /// Ends any drum, and tunes the chip to the tone as it is now. [`Self::run`] does so whenever that is due.
    #[inline(never)]
    pub fn update(&mut self, now: Samples, sound: &Settings, rig: &mut Rig) {
        self.strike = None;
        self.due = Samples::NEVER;
        if self.contour.as_ref().is_some_and(|contour| contour.has_faded(now, sound, rig)) {
            self.contour = None;
        }
        let Some(contour) = &self.contour else {
            self.source = Source::Silent;
            self.line.scale(now, 0.0, 0.0, &mut rig.limiter);
            return;
        };

        let shape = contour.shape(now, sound, rig);
        self.due = shape.until;
        let plays_recording = contour.tone.note.is_some() && !rig.recording.is_empty();
        let dac = if plays_recording { sound.dac } else { None };
        let wanted = Source::for_tones(sound, dac);
        let is_new_chip = !self.source.is_like(&wanted);
        if is_new_chip {
            self.source = wanted;
        }
        self.source.tune(shape.pitch, shape.duty_step, sound, rig.recording.samples().len());
        let highest_hertz = BandLimiter::CLOSED_FROM * rig.sample_rate;
        self.source.limit_to(highest_hertz);

        let bias = self.source.bias(rig.speaker);
        let volume = sound.level_at(contour.tone.velocity) * contour.tone.level * shape.level as f32;
        if let Source::Mixed(playback) = &mut self.source {
            playback.weight = volume;
            self.line.scale(now, 0.0, 0.0, &mut rig.limiter);
        } else if self.source.hertz().is_some_and(|hertz| hertz > highest_hertz) {
            self.line.restart(now, 0.0, 0.0);
            self.line.scale(now, bias + self.source.mean(), volume, &mut rig.limiter);
            self.source = Source::TooHigh;
        } else if is_new_chip {
            self.line.restart(now, bias, volume);
        } else {
            self.line.scale(now, bias, volume, &mut rig.limiter);
        }
    }
}
