//! Digitised sound: 8-bit samples fed one at a time to hardware of the early nineties.

use super::{Chip, Hold, timer};

/// Timer clocks from one sample to the next.
const DIVISOR: u32 = 119;
pub const SAMPLE_HZ: f64 = timer::CLOCK_HZ / DIVISOR as f64;
const SILENCE: u8 = 128;

/// What turns a sample into a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dac {
    /// The timer in one-shot mode: pulse-width modulation, with its audible carrier.
    Speaker,
    /// A frozen FM operator, whose attenuation has 64 steps of 0.75 dB.
    Adlib,
    /// A plain 8-bit converter.
    Blaster,
}

/// The AdLib level nearest to each sample, doubled to swing as far as the other outputs.
fn adlib_levels() -> [f32; 256] {
    let levels: [f32; 64] = std::array::from_fn(|step| 10f32.powf(-0.75 * step as f32 / 20.0));
    std::array::from_fn(|sample| {
        let error = |level: f32| (level - sample as f32 / 255.0).abs();
        2.0 * levels.into_iter().fold(1.0, |best, level| if error(level) < error(best) { level } else { best })
    })
}

/// A recording as unsigned 8-bit samples at [`SAMPLE_HZ`].
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    samples: Vec<u8>,
    /// The AdLib's output is one-sided and uneven, so its DC depends on the recording.
    adlib: [f32; 256],
}

impl Recording {
    pub fn new(samples: Vec<u8>) -> Self {
        let levels = adlib_levels();
        let sum: f64 = samples.iter().map(|&sample| f64::from(levels[usize::from(sample)])).sum();
        let mean = (sum / samples.len().max(1) as f64) as f32;
        Self { samples, adlib: levels.map(|level| level - mean) }
    }

    pub fn samples(&self) -> &[u8] {
        &self.samples
    }

    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / SAMPLE_HZ
    }
}

impl Default for Recording {
    fn default() -> Self {
        Self { samples: Vec::new(), adlib: [0.0; 256] }
    }
}

/// A place in a recording. The feed's rate is fixed, so pitch comes from skipping or repeating.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub dac: Dac,
    /// Samples of the recording for each one fed.
    pub stride: f64,
    position: f64,
    /// Clocks that the speaker has yet to spend high in this period.
    high_clocks: u32,
}

impl Playback {
    pub fn new(dac: Dac, stride: f64) -> Self {
        Self { dac, stride, position: 0.0, high_clocks: 0 }
    }
}

/// A [`Playback`] together with its recording.
#[derive(Clone, Copy, Debug)]
pub struct Feed<'a> {
    pub playback: Playback,
    pub recording: &'a Recording,
}

impl Chip for Feed<'_> {
    const CLOCK_HZ: f64 = timer::CLOCK_HZ;

    #[inline]
    fn next_hold(&mut self) -> Hold {
        // Silence is 60 clocks low and 59 high; this takes away its mean.
        const OFFSET: f32 = 1.0 / DIVISOR as f32;
        let playback = &mut self.playback;
        if playback.high_clocks > 0 {
            return Hold { level: OFFSET + 1.0, clocks: std::mem::take(&mut playback.high_clocks) };
        }
        let Some(&sample) = self.recording.samples.get(playback.position as u32 as usize) else {
            return Hold { level: 0.0, clocks: 1 << 16 };
        };
        playback.position += playback.stride;
        let signed = i32::from(sample) - i32::from(SILENCE);
        let level = match playback.dac {
            Dac::Speaker => {
                let swing = (signed * 58 + signed.signum() * 64) / 128;
                let low_clocks = (60 - swing) as u32;
                playback.high_clocks = DIVISOR - low_clocks;
                return Hold { level: OFFSET - 1.0, clocks: low_clocks };
            }
            Dac::Adlib => self.recording.adlib[usize::from(sample)],
            Dac::Blaster => signed as f32 / 128.0,
        };
        Hold { level, clocks: DIVISOR }
    }
}
