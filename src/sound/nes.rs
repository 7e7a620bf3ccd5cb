//! The pulse, triangle and noise channels of the NTSC NES, after the NESdev wiki's APU pages.

use super::{Chip, Hold};

pub const CPU_HZ: f64 = 1_789_773.0;
pub const FRAME_HZ: f64 = 60.0988;

/// CPU clocks between shifts of the noise register.
pub const NOISE_PERIODS: [u16; 16] = [4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068];

/// The 11-bit timer value whose wave, of `steps` × (t + 1) clocks, is nearest to a frequency.
fn nearest_timer(hertz: f64, steps: f64) -> u32 {
    ((CPU_HZ / (steps * hertz) + 0.5) as u32).clamp(1, 2048) - 1
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pulse {
    timer: u32,
    eighths: u32,
    high: bool,
}

impl Pulse {
    /// Sets the frequency, and the eighths of each period that are high, from the next edge on.
    pub fn tune(&mut self, hertz: f64, eighths: u32) {
        (self.timer, self.eighths) = (nearest_timer(hertz, 16.0), eighths.clamp(1, 7));
    }
}

impl Chip for Pulse {
    const CLOCK_HZ: f64 = CPU_HZ;

    fn next_hold(&mut self) -> Hold {
        self.high = !self.high;
        let eighths = if self.high { self.eighths } else { 8 - self.eighths };
        // Less its mean, so that no duty has DC. The hardware mutes timers below 8.
        let level = f32::from(u8::from(self.high)) * 2.0 - self.eighths as f32 / 4.0;
        Hold { level: if self.timer < 8 { 0.0 } else { level }, clocks: eighths.max(1) * 2 * (self.timer + 1) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle {
    timer: u32,
    step: u8,
}

impl Triangle {
    pub fn tune(&mut self, hertz: f64) {
        self.timer = nearest_timer(hertz, 32.0);
    }
}

impl Chip for Triangle {
    const CLOCK_HZ: f64 = CPU_HZ;

    fn next_hold(&mut self) -> Hold {
        // The sequence is 15 down to 0 and 0 up to 15. A note joins it mid-slope, so as not to click.
        const LEVELS: [f32; 32] = {
            let mut levels = [0.0; 32];
            let mut step = 0;
            while step < 32 {
                let place = (step + 24) % 32;
                levels[step] = (if place < 16 { 15 - place } else { place - 16 }) as f32 / 7.5 - 1.0;
                step += 1;
            }
            levels
        };
        let level = LEVELS[usize::from(self.step % 32)];
        self.step = self.step.wrapping_add(1);
        Hold { level, clocks: self.timer + 1 }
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
    /// Shifts once, and returns whether the channel is then high.
    pub fn shift(&mut self, short: bool) -> bool {
        let tap = if short { 6 } else { 1 };
        self.0 = self.0 >> 1 | ((self.0 ^ self.0 >> tap) & 1) << 14;
        self.0 & 1 == 0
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
    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / FRAME_HZ
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Noise {
    register: ShiftRegister,
    /// The frames that have not begun.
    burst: Burst,
    current: Hold,
    clocks_to_frame: i32,
}

impl Noise {
    pub fn new(burst: Burst) -> Self {
        let current = Hold { level: 0.0, clocks: NOISE_PERIODS[15].into() };
        Self { register: ShiftRegister::default(), burst, current, clocks_to_frame: 0 }
    }
}

impl Chip for Noise {
    const CLOCK_HZ: f64 = CPU_HZ;

    #[inline]
    fn next_hold(&mut self) -> Hold {
        if self.clocks_to_frame <= 0 {
            self.clocks_to_frame += (CPU_HZ / FRAME_HZ) as i32;
            if let [(period, volume), later @ ..] = self.burst.frames {
                let clocks = NOISE_PERIODS[usize::from(period % 16)].into();
                (self.current, self.burst.frames) = (Hold { level: f32::from(*volume) / 15.0, clocks }, later);
            }
        }
        self.clocks_to_frame -= self.current.clocks as i32;
        let sign = f32::from(u8::from(self.register.shift(self.burst.short))) * 2.0 - 1.0;
        Hold { level: self.current.level * sign, ..self.current }
    }
}
