//! The latest output, for the oscilloscope.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use atomic_float::AtomicF32;

/// How many of the latest samples are kept.
pub const SCOPE_SAMPLES: usize = 2048;

/// A ring that is read while it is written. A torn picture lasts for one frame and does no harm.
pub struct Scope {
    samples: Box<[AtomicF32]>,
    /// Where the next sample goes.
    end: AtomicUsize,
    /// How many more silent samples it takes until the ring holds only silence.
    until_blank: AtomicUsize,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            samples: (0..SCOPE_SAMPLES).map(|_| AtomicF32::new(0.0)).collect(),
            end: AtomicUsize::new(0),
            until_blank: AtomicUsize::new(0),
        }
    }
}

impl Scope {
    /// Adds a block. Returns whether the picture has changed.
    pub fn feed(&self, output: &[f32]) -> bool {
        let until_blank = self.until_blank.load(Relaxed);
        let is_silent = output.iter().all(|&sample| sample == 0.0);
        if is_silent && until_blank == 0 {
            return false;
        }
        let end = self.end.load(Relaxed);
        for (at, &sample) in (end..).zip(output) {
            self.samples[at % SCOPE_SAMPLES].store(sample, Relaxed);
        }
        self.end.store((end + output.len()) % SCOPE_SAMPLES, Release);
        let until_blank = if is_silent { until_blank.saturating_sub(output.len()) } else { SCOPE_SAMPLES };
        self.until_blank.store(until_blank, Relaxed);
        true
    }

    /// The samples, oldest first.
    pub fn read(&self) -> [f32; SCOPE_SAMPLES] {
        let end = self.end.load(Acquire);
        std::array::from_fn(|at| self.samples[(end + at) % SCOPE_SAMPLES].load(Relaxed))
    }
}
