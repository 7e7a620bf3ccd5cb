//! Positions that are counted from an anchor.

use crate::sound::Samples;

/// A position that advances steadily. It is worked out from its anchor each time, so it never drifts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// A time at which the position is known.
    pub anchor: Samples,
    /// The position at the anchor.
    pub value: f64,
    /// Always above zero.
    pub per_sample: f64,
}

/// Times this close are the same but for rounding.
pub const HAIR: Samples = Samples(1e-3);

impl Ramp {
    /// The position at a time.
    pub fn at(&self, time: Samples) -> f64 {
        self.value + (time - self.anchor).0 * self.per_sample
    }

    /// When a value is reached. A time that is meant to be a whole sample comes out as one, so
    /// that rounding cannot move it into the block before.
    pub fn time_of(&self, value: f64) -> Samples {
        let time = self.anchor.0 + (value - self.value) / self.per_sample;
        // Rounds without a call to the maths library.
        let whole = (time + 0.5) as i64 as f64;
        Samples(if (time - whole).abs() < HAIR.0 { whole } else { time })
    }

    /// The same motion, counted from `zero` in units `factor` times as small.
    pub fn rescaled(&self, zero: f64, factor: f64) -> Self {
        Self { anchor: self.anchor, value: (self.value - zero) * factor, per_sample: self.per_sample * factor }
    }
}
