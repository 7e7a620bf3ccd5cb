//! The speaker and the gain, which change without a click.

use super::Settings;
use crate::sound::{BandLimiter, Speaker, SpeakerFilter};

const FADE_SECONDS: f64 = 0.008;

/// The last stage, from the band-limiter to the samples that leave.
pub struct Output {
    /// The speaker in use. To change it, the sound fades out and in again.
    pub speaker: Speaker,
    gain: f32,
    /// One for each speaker, made beforehand. `clean` has none.
    filters: [Option<SpeakerFilter>; 3],
    wanted: Wanted,
    fade: Option<Fade>,
    fade_samples: usize,
}

/// What the settings ask for.
#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    speaker: Speaker,
    gain: f32,
}

impl Wanted {
    fn of(settings: &Settings) -> Self {
        Self { speaker: settings.speaker, gain: settings.gain() }
    }
}

/// The gain, on its way in a straight line.
#[derive(Clone, Copy)]
struct Fade {
    to: f32,
    samples_left: usize,
}

impl Output {
    /// Starts as the settings say, without a fade.
    pub fn new(sample_rate: f64, settings: &Settings) -> Self {
        let wanted = Wanted::of(settings);
        let speakers = [Speaker::Clean, Speaker::Cone, Speaker::Piezo];
        Self {
            speaker: wanted.speaker,
            gain: wanted.gain,
            filters: speakers.map(|speaker| SpeakerFilter::new(speaker, sample_rate)),
            wanted,
            fade: None,
            fade_samples: (FADE_SECONDS * sample_rate) as usize,
        }
    }

    /// Fades to new settings. Once the line is silent and the speaker is still, that needs no fade.
    pub fn set(&mut self, settings: &Settings, limiter: &BandLimiter) {
        if limiter.is_silent() && self.filters.iter().flatten().all(SpeakerFilter::is_still) {
            self.reset(settings);
            return;
        }
        let wanted = Wanted::of(settings);
        let has_changed = wanted != self.wanted;
        self.wanted = wanted;
        let is_fading_out = self.fade.is_some_and(|fade| fade.to == 0.0);
        if has_changed && !is_fading_out {
            self.start_fade();
        }
    }

    /// Takes up the settings at once, and stills the speaker.
    pub fn reset(&mut self, settings: &Settings) {
        self.wanted = Wanted::of(settings);
        self.switch_speaker();
        self.gain = self.wanted.gain;
        self.fade = None;
    }

    fn switch_speaker(&mut self) {
        self.speaker = self.wanted.speaker;
        for filter in self.filters.iter_mut().flatten() {
            filter.reset();
        }
    }

    fn start_fade(&mut self) {
        let to = if self.wanted.speaker == self.speaker { self.wanted.gain } else { 0.0 };
        self.fade = Some(Fade { to, samples_left: self.fade_samples });
    }

    /// The most that the next read may take, so that a fade ends where a read does.
    pub fn max_read(&self) -> usize {
        match self.fade {
            Some(fade) => fade.samples_left.clamp(1, BandLimiter::MAX_READ),
            None => BandLimiter::MAX_READ,
        }
    }

    /// Fills `out`, which is at most [`Self::max_read`] long.
    pub fn read(&mut self, limiter: &mut BandLimiter, out: &mut [f32]) {
        let steady_gain = if self.fade.is_some() { 1.0 } else { self.gain };
        match &mut self.filters[self.speaker as usize] {
            None => limiter.read(out, steady_gain),
            Some(filter) => {
                limiter.read(out, 1.0);
                filter.process(out, steady_gain);
            }
        }
        if let Some(fade) = self.fade {
            self.apply_fade(fade, out);
        }
    }

    fn apply_fade(&mut self, fade: Fade, out: &mut [f32]) {
        let step = (fade.to - self.gain) / fade.samples_left as f32;
        for (sample, count) in out.iter_mut().zip(1u16..) {
            *sample *= self.gain + step * f32::from(count);
        }
        if fade.samples_left > out.len() {
            self.gain += step * out.len() as f32;
            self.fade = Some(Fade { samples_left: fade.samples_left - out.len(), ..fade });
            return;
        }
        self.gain = fade.to;
        self.fade = None;
        if fade.to == 0.0 {
            self.switch_speaker();
            self.start_fade();
        }
    }
}
