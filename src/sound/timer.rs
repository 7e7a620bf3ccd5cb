//! Channel 2 of the PC's 8253/8254 timer, in square-wave mode.

use super::{Chip, Hold};

pub const CLOCK_HZ: f64 = 105e6 / 88.0;

/// A tone. It starts high, and a new divisor takes effect when the half-period under way ends.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub divisor: u16,
    high: bool,
}

impl Square {
    pub fn new(divisor: u16) -> Self {
        Self { divisor, high: false }
    }
}

impl Chip for Square {
    const CLOCK_HZ: f64 = CLOCK_HZ;

    #[inline]
    fn next_hold(&mut self) -> Hold {
        self.high = !self.high;
        // An odd divisor spends its extra clock high.
        let clocks = (u32::from(self.divisor) + u32::from(self.high)) / 2;
        Hold { level: if self.high { 1.0 } else { -1.0 }, clocks: clocks.max(1) }
    }
}

/// A drum: a square wave whose divisor is rewritten every millisecond.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    square: Square,
    divisors: &'static [u16],
    elapsed: u64,
}

impl Sweep {
    pub fn new(divisors: &'static [u16]) -> Self {
        Self { square: Square::new(u16::MAX), divisors, elapsed: 0 }
    }

    /// When the game closes the gate.
    pub fn seconds(&self) -> f64 {
        self.divisors.len() as f64 / 1000.0
    }
}

impl Chip for Sweep {
    const CLOCK_HZ: f64 = CLOCK_HZ;

    fn next_hold(&mut self) -> Hold {
        // A millisecond is 105,000 / 88 clocks.
        let millisecond = self.elapsed * 88 / 105_000;
        if let Some(&divisor) = self.divisors.get(millisecond as usize) {
            self.square.divisor = divisor;
        }
        let hold = self.square.next_hold();
        self.elapsed += u64::from(hold.clocks);
        hold
    }
}
