//! Limits that more than one layer keeps to.

use std::ops::RangeInclusive;

/// The sample rates, in hertz, at which sound is made, read and written.
pub const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=768_000;

/// The rate within [`SAMPLE_RATES`] that is nearest to the one wanted. What is not a number gives the lowest.
pub fn nearest_sample_rate(wanted: f64) -> f64 {
    let lowest = f64::from(*SAMPLE_RATES.start());
    let highest = f64::from(*SAMPLE_RATES.end());
    // `clamp` would pass on what is not a number.
    wanted.max(lowest).min(highest)
}
