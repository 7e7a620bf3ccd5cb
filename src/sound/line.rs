//! What a chip is, and how its edges reach the band-limiter.

use super::band_limiter::{Delay, Steps};
use super::{BandLimiter, Samples};

/// A level, and the number of its chip's clocks for which it is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// Centred on zero: a square wave swings between −1 and 1.
    pub level: f32,
    /// At least 1, and less than a second's worth.
    pub clocks: u32,
}

/// A source of timed steps. The caller owns the clock.
pub trait Chip: Copy {
    /// How many of its clocks make a second.
    const CLOCK_HZ: f64;

    /// Moves to the chip's next edge.
    fn next_hold(&mut self) -> Hold;
}

/// The wire from one chip to the band-limiter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// When the chip started. Edges are counted from here in whole clocks, so they never drift.
    origin: Samples,
    /// Clocks from the origin to the next edge.
    elapsed: i64,
    /// The chip's level, before bias and volume.
    level: f32,
    bias: f32,
    volume: f32,
    /// What the band-limiter has been told.
    output: f32,
}

impl Line {
    /// Begins a new wave, whose first level comes with the next [`Self::run`].
    pub fn restart(&mut self, at: Samples, bias: f32, volume: f32) {
        *self = Self { origin: at, elapsed: 0, level: 0.0, bias, volume, output: self.output };
    }

    /// Changes how the wave is scaled, without disturbing it. Volume 0 is the rest level.
    pub fn scale(&mut self, at: Samples, bias: f32, volume: f32, limiter: &mut BandLimiter) {
        self.bias = bias;
        self.volume = volume;
        let delay = at - limiter.now();
        let size = self.move_to(self.level);
        limiter.add((delay, size));
    }

    /// Sends the chip's edges that fall before `until`.
    #[inline(always)]
    pub fn run<C: Chip>(&mut self, chip: &mut C, until: Samples, sample_rate: f64, limiter: &mut BandLimiter) {
        let samples_per_clock = sample_rate * (1.0 / C::CLOCK_HZ);
        let next = self.origin - limiter.now() + Samples(self.elapsed as f64 * samples_per_clock);
        let until = until - limiter.now();
        if next < until {
            let clock = Samples(samples_per_clock).into();
            limiter.add(Edges { line: self, chip, next: next.into(), until: until.into(), clock });
        }
    }

    /// Returns the size of the step.
    #[inline(always)]
    fn move_to(&mut self, level: f32) -> f32 {
        let output = round_to_grid((level + self.bias) * self.volume);
        let size = output - self.output;
        self.level = level;
        self.output = output;
        size
    }
}

/// Rounds to a multiple of 2⁻¹⁷. Steps then add up exactly, and every rest is exactly zero.
///
/// That is the spacing of `f32`s from 64 to 128, so a sum that lands among them loses the finer bits.
#[inline(always)]
fn round_to_grid(level: f32) -> f32 {
    const MIDDLE: f32 = 96.0;
    (level + MIDDLE) - MIDDLE
}

/// The steps that a chip makes on its line, from its `next` edge up to `until`.
struct Edges<'a, C> {
    line: &'a mut Line,
    chip: &'a mut C,
    next: Delay,
    until: Delay,
    /// The length of one of the chip's clocks.
    clock: Delay,
}

impl<C: Chip> Steps for Edges<'_, C> {
    #[inline(always)]
    fn for_each(self, mut step: impl FnMut(Delay, f32)) {
        // Copies stay in registers.
        let mut line = *self.line;
        let mut chip = *self.chip;
        let mut next = self.next;
        while next < self.until {
            let hold = chip.next_hold();
            step(next, line.move_to(hold.level));
            line.elapsed += i64::from(hold.clocks);
            next.0 += i64::from(hold.clocks) * self.clock.0;
        }
        *self.line = line;
        *self.chip = chip;
    }
}
