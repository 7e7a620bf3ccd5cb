//! Chips that emit timed steps, the band-limiter that turns steps into samples, and speakers.
//!
//! A [`Chip`] (of the [`timer`], the [`nes`] or a [`dac`]) gives one [`Hold`] after another, counted
//! in its own clocks. Its [`Line`] turns those into steps that are timed in [`Samples`], and adds
//! them to a [`BandLimiter`], which many lines may share. What is read from there may then pass
//! through a [`SpeakerFilter`].
//!
//! Once these are made, none of them allocates, frees, locks or panics.

mod band_limiter;
mod biquad;
pub mod dac;
mod kernel;
mod line;
pub mod nes;
mod speaker;
pub mod timer;

pub use band_limiter::BandLimiter;
pub use line::{Chip, Hold, Line};
pub use speaker::{Speaker, SpeakerFilter};

use derive_more::{Add, AddAssign, Mul, Sub};

/// A time or a length in output samples, with its fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Add, AddAssign, Sub, Mul)]
pub struct Samples(pub f64);

impl Samples {
    /// Later than any time.
    pub const NEVER: Self = Self(f64::INFINITY);

    /// The earlier or shorter of the two.
    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// The later or longer of the two.
    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

/// Samples are worked on in aligned groups of this many: one AVX-512 vector, or two AVX2 vectors.
const LANES: usize = 16;

/// One group of samples, which fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group([f32; LANES]);

/// A buffer, cut where its groups begin.
struct Grouped<'a> {
    /// What completes the group that has been begun.
    head: &'a mut [f32],
    groups: &'a mut [[f32; LANES]],
    /// The beginning of one more group.
    tail: &'a mut [f32],
}

impl<'a> Grouped<'a> {
    /// `first_lane` is the place of the first sample in its group.
    #[inline(always)]
    fn new(samples: &'a mut [f32], first_lane: usize) -> Self {
        let to_next_group = (LANES - first_lane) % LANES;
        let (head, rest) = samples.split_at_mut(to_next_group.min(samples.len()));
        let (groups, tail) = rest.as_chunks_mut();
        Self { head, groups, tail }
    }
}
