//! The pulse, triangle and noise channels of the NTSC NES, after the NESdev wiki's APU pages.

use super::{Chip, Hold};

/// The processor's clock, from which every channel counts.
pub const CPU_HZ: f64 = 1_789_773.0;
/// Video frames a second, which is how often a game writes to the channels.
pub const FRAME_HZ: f64 = 60.0988;

/// CPU clocks between shifts of the noise register.
pub const NOISE_PERIODS: [u16; 16] = [4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068];

/// The timers have 11 bits.
const TIMER_VALUES: u32 = 1 << 11;
/// Volumes, and the triangle's levels, have 4 bits.
const MAX_VOLUME: f32 = 15.0;

/// The timer value whose wave, of `steps` × (t + 1) clocks, is nearest to a frequency.
fn nearest_timer(hertz: f64, steps: f64) -> u32 {
    let clocks_per_step = (CPU_HZ / (steps * hertz) + 0.5) as u32;
    clocks_per_step.clamp(1, TIMER_VALUES) - 1
}

/// 1 if high, and −1 if low. It is arithmetic, because a branch on noise cannot be predicted.
#[inline(always)]
fn swing(is_high: bool) -> f32 {
    f32::from(u8::from(is_high)) * 2.0 - 1.0
}

/// A pulse channel. It is silent until it is tuned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pulse {
    timer: u32,
    /// Of each period, those that are high.
    eighths: u32,
    high: bool,
}

impl Pulse {
    const STEPS_PER_EIGHTH: u32 = 2;
    const STEPS: u32 = 8 * Self::STEPS_PER_EIGHTH;
    /// The hardware mutes timers below this.
    const MIN_TIMER: u32 = 8;

    /// Sets the frequency, and the eighths of each period that are high, from the next edge on.
    pub fn tune(&mut self, hertz: f64, eighths: u32) {
        self.timer = nearest_timer(hertz, Self::STEPS.into());
        self.eighths = eighths.clamp(1, 7);
    }

    /// Its frequency.
    pub fn hertz(&self) -> f64 {
        CPU_HZ / f64::from(Self::STEPS * (self.timer + 1))
    }

    /// The wave less its mean, so that no duty has DC.
    fn level(&self) -> f32 {
        if self.timer < Self::MIN_TIMER {
            return 0.0;
        }
        let mean = self.eighths as f32 / 4.0 - 1.0;
        swing(self.high) - mean
    }
}

impl Chip for Pulse {
    const CLOCK_HZ: f64 = CPU_HZ;

    fn next_hold(&mut self) -> Hold {
        self.high = !self.high;
        let eighths = if self.high { self.eighths } else { 8 - self.eighths };
        let steps = eighths.max(1) * Self::STEPS_PER_EIGHTH;
        Hold { level: self.level(), clocks: steps * (self.timer + 1) }
    }
}

/// The triangle channel: a staircase of 16 levels, down and up again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle {
    timer: u32,
    step: u8,
    /// Whether its overtones are all too high to be heard.
    is_pure: bool,
}

impl Triangle {
    const STEPS: usize = 32;
    /// A note joins the sequence mid-slope, so as not to click.
    const FIRST_PLACE: usize = 24;
    /// The sequence is 15 down to 0 and 0 up to 15, here scaled to swing between −1 and 1.
    const LEVELS: [f32; Self::STEPS] = {
        let mut levels = [0.0; Self::STEPS];
        let mut step = 0;
        while step < Self::STEPS {
            let place = (step + Self::FIRST_PLACE) % Self::STEPS;
            let height = if place < 16 { 15 - place } else { place - 16 };
            levels[step] = height as f32 / (MAX_VOLUME / 2.0) - 1.0;
            step += 1;
        }
        levels
    };

    /// The square wave of this level has the same fundamental as the staircase.
    const SQUARE_LEVEL: f32 = 0.676_878;

    /// Sets the frequency, from the next step on.
    pub fn tune(&mut self, hertz: f64) {
        self.timer = nearest_timer(hertz, Self::STEPS as f64);
    }

    /// Its frequency.
    pub fn hertz(&self) -> f64 {
        CPU_HZ / f64::from(Self::STEPS as u32 * (self.timer + 1))
    }

    /// Says that nothing above a frequency gets through. If that leaves only the fundamental, two edges make it.
    pub fn limit_to(&mut self, hertz: f64) {
        let first_overtone = 3.0 * self.hertz();
        self.is_pure = first_overtone > hertz;
    }
}

impl Chip for Triangle {
    const CLOCK_HZ: f64 = CPU_HZ;

    fn next_hold(&mut self) -> Hold {
        const HALF: u8 = Triangle::STEPS as u8 / 2;
        let mut level = Self::LEVELS[usize::from(self.step) % Self::STEPS];
        let mut steps = 1;
        if self.is_pure {
            level = Self::SQUARE_LEVEL.copysign(level);
            steps = HALF - self.step % HALF;
        }
        self.step = self.step.wrapping_add(steps);
        Hold { level, clocks: u32::from(steps) * (self.timer + 1) }
    }
}

/// The noise channel's 15-bit shift register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShiftRegister(u16);

impl Default for ShiftRegister {
    /// The hardware's register runs freely. This state is on a short loop with 48 ones in its
    /// 93 steps, so that neither mode starts with DC.
    fn default() -> Self {
        Self(0x256)
    }
}

impl ShiftRegister {
    const BITS: u32 = 15;
    /// Up to this many shifts feed back only bits that the register holds already.
    const MOST_AT_ONCE: u32 = 8;

    /// Shifts once, and returns whether the channel is then high. `short` is [`Burst::short`].
    pub fn shift(&mut self, short: bool) -> bool {
        self.shift_by(1, short);
        self.0 & 1 == 0
    }

    /// Makes the next shifts, as far as they leave the channel as it is. Returns how many there were.
    #[inline(always)]
    fn skip_repeats(&mut self, short: bool) -> u32 {
        // Bit 1 is the next output, bit 2 the one after that, and so on.
        let changes = self.0 ^ (self.0 >> 1);
        let repeats = changes.trailing_zeros().min(Self::MOST_AT_ONCE);
        self.shift_by(repeats, short);
        repeats
    }

    #[inline(always)]
    fn shift_by(&mut self, count: u32, short: bool) {
        let tap = if short { 6 } else { 1 };
        let feedback = (self.0 ^ (self.0 >> tap)) & ((1 << count) - 1);
        self.0 = (self.0 >> count) | (feedback << (Self::BITS - count));
    }
}

/// What a drum writes to the noise channel.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    /// The 93-step mode, which sounds metallic.
    pub short: bool,
    /// For each video frame, an index into [`NOISE_PERIODS`] and a 4-bit volume.
    pub frames: &'static [(u8, u8)],
}

impl Burst {
    /// How long its frames last.
    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / FRAME_HZ
    }
}

/// The noise channel, playing one [`Burst`]. After the last frame it keeps that frame's sound.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    register: ShiftRegister,
    /// The frames that have not begun.
    burst: Burst,
    /// The volume and the period of the frame under way.
    current: Hold,
    clocks_to_frame: i32,
}

impl Noise {
    const CLOCKS_PER_FRAME: i32 = (CPU_HZ / FRAME_HZ) as i32;
    /// In clocks. The longest hold is then 40 µs, which is as long as a new pitch may wait.
    const QUICK_PERIOD: u32 = 8;

    /// The channel just before the burst's first frame.
    pub fn new(burst: Burst) -> Self {
        let [.., longest_period] = NOISE_PERIODS;
        let current = Hold { level: 0.0, clocks: longest_period.into() };
        Self { register: ShiftRegister::default(), burst, current, clocks_to_frame: 0 }
    }

    /// The channel with no burst, which is silent until it is tuned.
    pub fn steady() -> Self {
        Self::new(Burst { short: false, frames: &[] })
    }

    /// Sets the mode and an index into [`NOISE_PERIODS`], at full volume, from the next shift on.
    pub fn tune(&mut self, short: bool, period: usize) {
        self.burst.short = short;
        self.current = Hold { level: 1.0, clocks: NOISE_PERIODS[period % NOISE_PERIODS.len()].into() };
    }

    #[inline]
    fn begin_frame(&mut self) {
        self.clocks_to_frame += Self::CLOCKS_PER_FRAME;
        if let Some((&(period, volume), later_frames)) = self.burst.frames.split_first() {
            self.current.level = f32::from(volume) / MAX_VOLUME;
            self.current.clocks = NOISE_PERIODS[usize::from(period) % NOISE_PERIODS.len()].into();
            self.burst.frames = later_frames;
        }
    }
}

impl Chip for Noise {
    const CLOCK_HZ: f64 = CPU_HZ;

    #[inline]
    fn next_hold(&mut self) -> Hold {
        if self.clocks_to_frame <= 0 {
            self.begin_frame();
        }
        let is_high = self.register.shift(self.burst.short);
        let mut clocks = self.current.clocks;
        // Half of all shifts make no edge. Where they are quick and no frame is to come, one hold takes them in.
        if clocks <= Self::QUICK_PERIOD && self.burst.frames.is_empty() {
            clocks *= 1 + self.register.skip_repeats(self.burst.short);
        }
        self.clocks_to_frame -= clocks as i32;
        Hold { level: self.current.level * swing(is_high), clocks }
    }
}
