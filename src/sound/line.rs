use super::{BandLimiter, Samples};

/// A level, and the number of its chip's clocks for which it is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// Centred on zero: a square wave swings between −1 and 1.
    pub level: f32,
    pub clocks: u32,
}

/// A source of timed steps. The caller owns the clock.
pub trait Chip: Copy {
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
        (self.bias, self.volume) = (bias, volume);
        let size = self.move_to(self.level);
        limiter.step(at - limiter.now(), size);
    }

    /// Sends the chip's edges that fall before `until`.
    #[inline(always)]
    pub fn run<C: Chip>(&mut self, chip: &mut C, until: Samples, sample_rate: f64, limiter: &mut BandLimiter) {
        let samples_per_clock = sample_rate * (1.0 / C::CLOCK_HZ);
        let (origin, until) = (self.origin - limiter.now(), until - limiter.now());
        let edges = Edges { line: *self, chip: *chip, origin, until, samples_per_clock };
        if edges.delay() < until {
            let edges = limiter.steps(edges);
            (self.elapsed, self.level, self.output) = (edges.line.elapsed, edges.line.level, edges.line.output);
            *chip = edges.chip;
        }
    }

    /// Returns the size of the step.
    #[inline(always)]
    fn move_to(&mut self, level: f32) -> f32 {
        // Rounds to a multiple of 2⁻¹⁷. Steps then add up exactly, and every rest is exactly zero.
        const GRID: f32 = 96.0;
        let output = ((level + self.bias) * self.volume + GRID) - GRID;
        self.level = level;
        output - std::mem::replace(&mut self.output, output)
    }
}

/// A chip's steps up to some time, counted from the band-limiter's next sample.
struct Edges<C> {
    line: Line,
    chip: C,
    origin: Samples,
    until: Samples,
    samples_per_clock: f64,
}

impl<C> Edges<C> {
    #[inline(always)]
    fn delay(&self) -> Samples {
        self.origin + Samples(self.line.elapsed as f64 * self.samples_per_clock)
    }
}

impl<C: Chip> Iterator for Edges<C> {
    type Item = (Samples, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let delay = self.delay();
        (delay < self.until).then(|| {
            let hold = self.chip.next_hold();
            self.line.elapsed += i64::from(hold.clocks);
            (delay, self.line.move_to(hold.level))
        })
    }
}
