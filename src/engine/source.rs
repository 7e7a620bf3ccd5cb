//! Chooses and tunes the chip for a tone or a drum.

use super::{Device, Settings};
use crate::music::Drum;
use crate::sound::dac::{Feed, Playback, Recording};
use crate::sound::nes::{Burst, Noise, Pulse, Triangle};
use crate::sound::timer::{Square, Sweep};
use crate::sound::{BandLimiter, Chip, Line, Samples, Speaker};

/// The key on which a recording plays at its own pitch.
pub const RECORDING_KEY: u8 = 60;

#[derive(Clone, Copy, Debug, Default)]
pub enum Source {
    #[default]
    Silent,
    Square(Square),
    Sweep(Sweep),
    Pulse(Pulse),
    Triangle(Triangle),
    Noise(Noise),
    Recording(Playback),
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

    /// Sets the pitch, as a fractional key. Returns whether that took a new chip.
    pub fn tune(&mut self, key: f64, recorded: bool, settings: &Settings) -> bool {
        let is_new = match (&*self, settings.dac.filter(|_| recorded), settings.device) {
            (Self::Recording(_), Some(_), _)
            | (Self::Square(_), None, Device::Pc)
            | (Self::Pulse(_), None, Device::NesPulse)
            | (Self::Triangle(_), None, Device::NesTriangle) => false,
            (_, dac, device) => {
                *self = match (dac, device) {
                    (Some(dac), _) => Self::Recording(Playback::new(dac, 1.0)),
                    (None, Device::Pc) => Self::Square(Square::new(u16::MAX)),
                    (None, Device::NesPulse) => Self::Pulse(Pulse::default()),
                    (None, Device::NesTriangle) => Self::Triangle(Triangle::default()),
                };
                true
            }
        };
        match self {
            Self::Square(square) => square.divisor = settings.tuning.divisor(key),
            Self::Pulse(pulse) => pulse.tune(settings.tuning.hertz(key), settings.duty as u32),
            Self::Triangle(triangle) => triangle.tune(settings.tuning.hertz(key)),
            Self::Recording(playback) => {
                playback.dac = settings.dac.unwrap_or(playback.dac);
                playback.stride = ((key - f64::from(RECORDING_KEY)) / 12.0).exp2();
            }
            Self::Silent | Self::Sweep(_) | Self::Noise(_) => {}
        }
        is_new
    }

    /// The PC's line has two levels and rests at the low one. Only `clean` centres it.
    pub fn bias(&self, speaker: Speaker) -> f32 {
        f32::from(speaker != Speaker::Clean && matches!(self, Self::Square(_) | Self::Sweep(_)))
    }

    pub fn run(
        &mut self,
        line: &mut Line,
        until: Samples,
        sample_rate: f64,
        recording: &Recording,
        limiter: &mut BandLimiter,
    ) {
        match self {
            Self::Silent => {}
            Self::Square(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Sweep(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Pulse(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Triangle(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Noise(chip) => line.run(chip, until, sample_rate, limiter),
            Self::Recording(playback) => {
                let mut feed = Feed { playback: *playback, recording };
                line.run(&mut feed, until, sample_rate, limiter);
                *playback = feed.playback;
            }
        }
    }
}

/// A drum on the NES, of our own design: the port's settings are not published. Each frame is a period and a volume.
pub fn nes_drum(drum: Drum) -> Burst {
    let (short, frames): (bool, &[_]) = match drum {
        Drum::Tick => (false, &[(2, 11)]),
        Drum::Tweet => (true, &[(2, 11), (1, 10), (0, 8)]),
        Drum::Cowbell => (true, &[(3, 15), (3, 10), (3, 6), (3, 3)]),
        Drum::HighSnare => (false, &[(5, 15), (4, 11), (4, 7), (4, 4), (4, 2)]),
        Drum::HighWoodblock => (true, &[(5, 15), (5, 5)]),
        Drum::LowSnare => (false, &[(9, 15), (8, 12), (7, 8), (7, 5), (7, 2)]),
        Drum::LowTom => (true, &[(9, 15), (10, 12), (10, 8), (11, 5), (11, 2)]),
        Drum::LowWoodblock => (true, &[(7, 15), (7, 5)]),
        Drum::Bass => (false, &[(12, 15), (14, 14), (15, 9), (15, 4)]),
    };
    Burst { short, frames }
}

/// The frequency that a key really has, once the chip has rounded it.
pub fn sounding_hertz(key: u8, settings: &Settings) -> f64 {
    let mut source = Source::Silent;
    source.tune(f64::from(i32::from(key) + settings.transpose), false, settings);
    match source {
        Source::Square(chip) => frequency(chip, 2),
        Source::Pulse(chip) => frequency(chip, 2),
        Source::Triangle(chip) => frequency(chip, 32),
        _ => 0.0,
    }
}

fn frequency<C: Chip>(mut chip: C, holds_per_period: usize) -> f64 {
    C::CLOCK_HZ / f64::from((0..holds_per_period).map(|_| chip.next_hold().clocks).sum::<u32>())
}
