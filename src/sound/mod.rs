//! Chips that emit timed steps, the band-limiter that turns steps into samples, and speakers.

mod band_limiter;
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
    pub const NEVER: Self = Self(f64::INFINITY);

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

/// Samples are worked on in aligned groups of this many: one AVX-512 vector, or two AVX2 vectors.
const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group([f32; LANES]);
