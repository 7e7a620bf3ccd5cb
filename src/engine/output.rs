//! The speaker and the gain, which change without a click.

use super::Settings;
use crate::sound::{BandLimiter, Speaker, SpeakerFilter};

const FADE_SECONDS: f64 = 0.008;

pub struct Output {
    /// The speaker in use. To change it, the sound fades out and in again.
    pub speaker: Speaker,
    filters: [Option<SpeakerFilter>; 3],
    wanted: (Speaker, f32),
    gain: f32,
    fade: Option<Fade>,
    fade_samples: usize,
}

#[derive(Clone, Copy)]
struct Fade {
    to: f32,
    samples_left: usize,
}

impl Output {
    pub fn new(sample_rate: f64, settings: &Settings) -> Self {
        let mut output = Self {
            speaker: settings.speaker,
            filters: [Speaker::Clean, Speaker::Cone, Speaker::Piezo]
                .map(|speaker| SpeakerFilter::new(speaker, sample_rate)),
            wanted: (settings.speaker, 0.0),
            gain: 0.0,
            fade: None,
            fade_samples: (FADE_SECONDS * sample_rate) as usize,
        };
        output.set(settings, true);
        output
    }

    /// Once the line is silent and the speaker is still, a change needs no fade.
    pub fn set(&mut self, settings: &Settings, line_is_silent: bool) {
        let wanted = (settings.speaker, settings.gain());
        let changed = std::mem::replace(&mut self.wanted, wanted) != wanted;
        if line_is_silent && self.filters.iter().flatten().all(SpeakerFilter::is_still) {
            self.switch_speaker();
            (self.gain, self.fade) = (wanted.1, None);
        } else if changed && self.fade.is_none_or(|fade| fade.to > 0.0) {
            self.start_fade();
        }
    }

    pub fn reset(&mut self, settings: &Settings) {
        self.switch_speaker();
        self.set(settings, true);
    }

    fn switch_speaker(&mut self) {
        self.speaker = self.wanted.0;
        self.filters.iter_mut().flatten().for_each(SpeakerFilter::reset);
    }

    fn start_fade(&mut self) {
        let to = if self.wanted.0 == self.speaker { self.wanted.1 } else { 0.0 };
        self.fade = Some(Fade { to, samples_left: self.fade_samples });
    }

    /// The most that the next read may take, so that a fade ends where a read does.
    pub fn max_read(&self) -> usize {
        self.fade.map_or(BandLimiter::MAX_READ, |fade| fade.samples_left.clamp(1, BandLimiter::MAX_READ))
    }

    pub fn read(&mut self, limiter: &mut BandLimiter, out: &mut [f32]) {
        let gain = if self.fade.is_some() { 1.0 } else { self.gain };
        match &mut self.filters[self.speaker as usize] {
            None => limiter.read(out, gain),
            Some(filter) => {
                limiter.read(out, 1.0);
                filter.process(out, gain);
            }
        }
        let Some(fade) = &mut self.fade else { return };
        let step = (fade.to - self.gain) / fade.samples_left as f32;
        for (sample, count) in out.iter_mut().zip(1u16..) {
            *sample *= self.gain + step * f32::from(count);
        }
        self.gain += step * out.len() as f32;
        fade.samples_left = fade.samples_left.saturating_sub(out.len());
        if let Some(Fade { to, .. }) = self.fade.take_if(|fade| fade.samples_left == 0) {
            self.gain = to;
            if to == 0.0 {
                self.switch_speaker();
                self.start_fade();
            }
        }
    }
}
