//! From a key to a frequency, and from a frequency to the timer's divisor.

/// The timer's rate in whole hertz, as the game has it.
const TIMER_HZ: f64 = 1_193_181.0;
/// Where ZZT's table would begin, two octaves below its 32 Hz.
const KEY_0_HZ: u32 = 8;
const MIN_DIVISOR: f64 = 2.0;
const MAX_DIVISOR: f64 = 65_535.0;
const CONCERT_A_KEY: f64 = 69.0;
const CONCERT_A_HZ: f64 = 440.0;

/// 2^(n/12), written out so that no platform's `powf` can round a table entry differently.
const SEMITONES: [f64; 12] = [
    1.0,
    1.059_463_094_359_295,
    1.122_462_048_309_373,
    1.189_207_115_002_721,
    1.259_921_049_894_873,
    1.334_839_854_170_034,
    std::f64::consts::SQRT_2,
    1.498_307_076_876_682,
    1.587_401_051_968_199,
    1.681_792_830_507_429,
    1.781_797_436_280_679,
    1.887_748_625_363_387,
];

/// An entry of ZZT's frequency table, continued both ways: 32 Hz at key 24, truncated to hertz.
pub fn zzt_hertz(key: i32) -> f64 {
    let key = key.clamp(0, 255);
    let octave_c = f64::from(KEY_0_HZ << (key / 12));
    let exact = octave_c * SEMITONES[(key % 12) as usize];
    f64::from(exact as u32)
}

/// A line between the table's entries, so that a bend is smooth and still lands on the table.
fn interpolated_zzt_hertz(key: f64) -> f64 {
    let key_below = key as i32;
    let fraction = key - f64::from(key_below);
    let low = zzt_hertz(key_below);
    if fraction > 0.0 {
        let high = zzt_hertz(key_below + 1);
        low + (high - low) * fraction
    } else {
        low
    }
}

/// The divisor that the game writes for a frequency, held within what the timer can count.
pub const fn divisor(hertz: f64) -> u16 {
    (TIMER_HZ / hertz).clamp(MIN_DIVISOR, MAX_DIVISOR) as u16
}

/// Like [`divisor`], but rounded to the nearest.
fn nearest_divisor(hertz: f64) -> u16 {
    let half_a_divisor_lower = TIMER_HZ / (TIMER_HZ / hertz + 0.5);
    divisor(half_a_divisor_lower)
}

/// Which frequency each key has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tuning {
    /// The game's table: about 38 cents flat, and more on low notes.
    Zzt,
    /// Equal temperament with key 69 at 440 Hz.
    A440,
}

impl Tuning {
    /// The frequency wanted for a key, which is fractional during a bend.
    pub fn hertz(self, key: f64) -> f64 {
        match self {
            Self::Zzt => interpolated_zzt_hertz(key),
            Self::A440 => CONCERT_A_HZ * ((key - CONCERT_A_KEY) / 12.0).exp2(),
        }
    }

    /// The timer's divisor for a key. The game truncates; `A440` takes the nearest.
    pub fn divisor(self, key: f64) -> u16 {
        let hertz = self.hertz(key);
        match self {
            Self::Zzt => divisor(hertz),
            Self::A440 => nearest_divisor(hertz),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_the_documented_frequencies() {
        assert_eq!([36, 60, 69, 107].map(zzt_hertz), [64.0, 256.0, 430.0, 3866.0]);
        assert_eq!(Tuning::Zzt.divisor(69.0), 2774);
    }

    #[test]
    fn divisors_stop_at_the_timers_limits() {
        assert_eq!(Tuning::Zzt.divisor(-36.0), 65_535);
        assert_eq!(Tuning::Zzt.divisor(250.0), 2);
    }

    #[test]
    fn a440_takes_the_nearest_divisor() {
        // 1,193,182 / 440 = 2711.8
        assert_eq!(Tuning::A440.divisor(69.0), 2712);
    }
}
