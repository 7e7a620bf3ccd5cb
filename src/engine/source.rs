//! Chooses and tunes the chip for a tone or a drum.

use std::mem::discriminant;

use super::rig::Rig;
use super::{Device, Settings, Voices, sampler};
use crate::music::{Drum, PLAY_KEYS};
use crate::sound::dac::{Converter, Dac, Playback};
use crate::sound::nes::{Burst, NOISE_PERIODS, Noise, Pulse, Triangle};
use crate::sound::timer::{Square, Sweep};
use crate::sound::{Line, Samples, Speaker};

/// The chip that a voice is using.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Silent,
    /// A tone so high that only its mean level gets through the band-limiter. Its edges would be work for nothing.
    TooHigh,
    Square(Square),
    Sweep(Sweep),
    Pulse(Pulse),
    Triangle(Triangle),
    Noise(Noise),
    NoiseTone(Noise),
    Recording(Playback, Converter),
    /// The recording, for the [`Mixer`](sampler::Mixer) to play.
    Mixed(Playback),
}

impl Source {
    /// A drum, and the seconds that it lasts.
    pub fn drum(drum: Drum, device: Device) -> (Self, f64) {
        if device == Device::Pc {
            let sweep = Sweep::new(drum.divisors());
            (Self::Sweep(sweep), sweep.seconds())
        } else {
            let burst = nes_drum(drum);
            (Self::Noise(Noise::new(burst)), burst.seconds())
        }
    }

    /// A chip for tones, not yet tuned. With a `dac`, it plays the recording.
    pub fn for_tones(sound: &Settings, dac: Option<Dac>) -> Self {
        match (dac, sound.noise, sound.device) {
            (Some(_), ..) if sound.voices == Voices::Poly => Self::Mixed(Playback::default()),
            (Some(dac), ..) => Self::Recording(Playback::default(), Converter::new(dac)),
            (None, Some(_), _) => Self::NoiseTone(Noise::steady()),
            (None, None, Device::Pc) => Self::Square(Square::new(u16::MAX)),
            (None, None, Device::NesPulse) => Self::Pulse(Pulse::default()),
            (None, None, Device::NesTriangle) => Self::Triangle(Triangle::default()),
        }
    }

    /// Whether both are the same kind of chip.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }

    /// Sets the pitch, as a fractional key, and the duty.
    pub fn tune(&mut self, key: f64, duty_step: Option<i8>, settings: &Settings, recording_length: usize) {
        match self {
            Self::Square(square) => {
                square.divisor = settings.tuning.divisor(key);
                square.set_width(settings.pc_width(duty_step));
            }
            Self::NoiseTone(noise) => noise.tune(settings.noise == Some(super::Noise::Metal), noise_period(key)),
            Self::Pulse(pulse) => pulse.tune(settings.tuning.hertz(key), settings.nes_duty(duty_step) as u32),
            Self::Triangle(triangle) => triangle.tune(settings.tuning.hertz(key)),
            Self::Recording(playback, converter) => {
                settings.tune_playback(playback, key, recording_length);
                settings.tune_converter(converter);
            }
            Self::Mixed(playback) => settings.tune_playback(playback, key, recording_length),
            Self::Silent | Self::TooHigh | Self::Sweep(_) | Self::Noise(_) => {}
        }
    }

    /// Tells a tuned chip the highest frequency that is heard, so that it can skip work.
    pub fn limit_to(&mut self, hertz: f64) {
        if let Self::Triangle(triangle) = self {
            triangle.limit_to(hertz);
        }
    }

    /// The frequency of a tone.
    pub fn hertz(&self) -> Option<f64> {
        match self {
            Self::Square(chip) => Some(chip.hertz()),
            Self::Pulse(chip) => Some(chip.hertz()),
            Self::Triangle(chip) => Some(chip.hertz()),
            _ => None,
        }
    }

    /// The mean of a tone's levels.
    pub fn mean(&self) -> f32 {
        if let Self::Square(square) = self { square.mean() } else { 0.0 }
    }

    /// The PC's line has two levels and rests at the low one. Only `clean` centres it.
    pub fn bias(&self, speaker: Speaker) -> f32 {
        match self {
            Self::Square(_) | Self::Sweep(_) if speaker != Speaker::Clean => 1.0,
            Self::Square(square) => -square.mean(),
            _ => 0.0,
        }
    }

    /// Sends every step that falls before `until` down a line.
    pub fn run(&mut self, line: &mut Line, until: Samples, rig: &mut Rig) {
        let sample_rate = rig.sample_rate;
        let limiter = &mut rig.limiter;
        match self {
            Self::Silent | Self::TooHigh | Self::Mixed(_) => {}
            Self::Square(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Sweep(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Pulse(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Triangle(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Noise(chip) | Self::NoiseTone(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Recording(playback, converter) => {
                sampler::feed(std::slice::from_mut(playback), converter, line, until, rig);
            }
        }
    }
}

/// Spreads the channel's periods evenly over ZZT's six octaves, the shortest at the top.
fn noise_period(key: f64) -> usize {
    let keys_a_period = PLAY_KEYS.len() as f64 / NOISE_PERIODS.len() as f64;
    let below_the_top = f64::from(*PLAY_KEYS.end()) - key;
    ((below_the_top / keys_a_period) as usize).min(NOISE_PERIODS.len() - 1)
}

/// A drum on the NES, of our own design, not the port's. Each frame is a period and a volume.
pub fn nes_drum(drum: Drum) -> Burst {
    let hiss = |frames| Burst { short: false, frames };
    let metal = |frames| Burst { short: true, frames };
    match drum {
        Drum::Tick => hiss(&[(2, 11)]),
        Drum::Tweet => metal(&[(2, 11), (1, 10), (0, 8)]),
        Drum::Cowbell => metal(&[(3, 15), (3, 10), (3, 6), (3, 3)]),
        Drum::HighSnare => hiss(&[(5, 15), (4, 11), (4, 7), (4, 4), (4, 2)]),
        Drum::HighWoodblock => metal(&[(5, 15), (5, 5)]),
        Drum::LowSnare => hiss(&[(9, 15), (8, 12), (7, 8), (7, 5), (7, 2)]),
        Drum::LowTom => metal(&[(9, 15), (10, 12), (10, 8), (11, 5), (11, 2)]),
        Drum::LowWoodblock => metal(&[(7, 15), (7, 5)]),
        Drum::Bass => hiss(&[(12, 15), (14, 14), (15, 9), (15, 4)]),
        Drum::Buzz => metal(&[(8, 15), (7, 15), (8, 12)]),
    }
}

/// The frequency that a key really has, once the device has rounded it.
pub fn sounding_hertz(key: u8, settings: &Settings) -> f64 {
    let mut source = Source::for_tones(&Settings { noise: None, ..*settings }, None);
    source.tune(f64::from(i32::from(key) + settings.transpose), None, settings, 0);
    source.hertz().unwrap_or_default()
}
