use fearless_simd::{Level, Simd, dispatch, f32x16, i32x16, prelude::*};

use super::kernel::{KERNEL, Kernel, PHASES, TAPS};
use super::{Group, LANES, Samples};

/// The groups that one step touches, wherever in a group it falls.
const REACH: usize = TAPS / LANES + 1;
const RING: usize = 64;

/// A time after [`BandLimiter::now`], in fixed point, from which a step's address follows at once.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Delay(pub i64);

impl Delay {
    const FRACTION_BITS: u32 = 40;
}

impl From<Samples> for Delay {
    /// Rounding can put an edge a hair in the past, which counts as now.
    #[inline(always)]
    fn from(samples: Samples) -> Self {
        Self(((samples.0 * (1u64 << Self::FRACTION_BITS) as f64) as i64).max(0))
    }
}

/// Changes of level, each with its delay and its size.
pub trait Steps {
    fn for_each(self, step: impl FnMut(Delay, f32));
}

impl Steps for (Samples, f32) {
    #[inline(always)]
    fn for_each(self, mut step: impl FnMut(Delay, f32)) {
        step(self.0.into(), self.1);
    }
}

/// Turns timed steps into samples without aliasing. It works only at edges, and fills between them.
///
/// Add every step that falls in the next [`Self::MAX_READ`] samples or fewer, in any order, and
/// then read those samples. The result does not depend on how the reads are divided. If the
/// steps' sizes add up without rounding, the output between edges is exactly their sum.
pub struct BandLimiter {
    simd: Level,
    kernel: &'static Kernel,
    /// The steps that are still rising, by group of samples.
    ring: [Group; RING],
    /// The steps that have finished rising at the start of each group.
    settled: [f32; RING],
    /// The sum of the steps that have finished rising before the current group.
    level: f32,
    /// Samples read so far.
    position: u64,
}

impl Default for BandLimiter {
    fn default() -> Self {
        Self {
            simd: Level::new(),
            kernel: &KERNEL,
            ring: [Group::default(); RING],
            settled: [0.0; RING],
            level: 0.0,
            position: 0,
        }
    }
}

impl BandLimiter {
    /// The samples from a step to the middle of its edge in the output.
    pub const LATENCY: usize = TAPS / 2;
    pub const MAX_READ: usize = 512;

    /// The time of the next sample to be read.
    pub fn now(&self) -> Samples {
        Samples(self.position as i64 as f64)
    }

    /// Adds steps. Their source is compiled into the vector loop.
    #[inline(always)]
    pub fn add(&mut self, steps: impl Steps) {
        dispatch!(self.simd, simd => {
            let (kernel, position) = (self.kernel, self.position as usize);
            steps.for_each(
                #[inline(always)]
                |delay, size| {
                    if size != 0.0 {
                        self.add_step(simd, kernel, position, delay, size);
                    }
                },
            );
        });
    }

    /// Whether the output is zero, and will stay so until the next step.
    pub fn is_silent(&self) -> bool {
        let groups = (0..=REACH + 1).map(|ahead| (self.position as usize / LANES + ahead) % RING);
        self.level == 0.0
            && groups.into_iter().all(|group| self.settled[group] == 0.0 && self.ring[group].0 == [0.0; LANES])
    }

    /// Fills `out`, which is at most [`Self::MAX_READ`] long, with the next samples times `gain`.
    pub fn read(&mut self, out: &mut [f32], gain: f32) {
        debug_assert!(out.len() <= Self::MAX_READ);
        dispatch!(self.simd, simd => self.read_groups(simd, out, gain));
    }

    /// The table is read unaligned so that the ring is not: a load that straddles two recent
    /// stores would stall until they had reached the cache.
    #[inline(always)]
    fn add_step<S: Simd>(&mut self, simd: S, kernel: &Kernel, position: usize, delay: Delay, size: f32) {
        let sample = position.wrapping_add((delay.0 >> Delay::FRACTION_BITS) as usize);
        let phases = u64::from((delay.0 >> (Delay::FRACTION_BITS - 32)) as u32) * PHASES as u64;
        let within_phase = f32x16::splat(simd, 1.5 - f32::from_bits(1f32.to_bits() | phases as u32 >> 9));
        let (group, lane) = (sample / LANES, sample % LANES);

        let [constant, linear, square] = &kernel[(phases >> 32) as usize];
        let sizes = f32x16::splat(simd, size);
        for index in 0..REACH - 1 {
            let taps = (index + 1) * LANES - 1 - lane..(index + 2) * LANES - 1 - lane;
            let mut shape = f32x16::from_slice(simd, &square[taps.clone()])
                .mul_add(within_phase, f32x16::from_slice(simd, &linear[taps.clone()]))
                .mul_add(within_phase, f32x16::from_slice(simd, &constant[taps]));
            // In the first group, the lanes before the step hold the taps of the last group.
            if index == 0 {
                let has_begun = i32x16::from_fn(simd, |lane| lane as i32).simd_gt(lane as i32);
                self.accumulate(group + REACH - 1, has_begun.select(f32x16::splat(simd, 1.0), shape), sizes);
                shape = has_begun.select(shape, f32x16::splat(simd, 0.0));
            }
            self.accumulate(group + index, shape, sizes);
        }
        self.settled[(group + REACH) % RING] += size;
    }

    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, group: usize, shape: f32x16<S>, sizes: f32x16<S>) {
        let sum = &mut self.ring[group % RING].0;
        shape.mul_add(sizes, f32x16::load_array_ref(shape.simd, sum)).store_array(sum);
    }

    #[inline(always)]
    fn read_groups<S: Simd>(&mut self, simd: S, out: &mut [f32], gain: f32) {
        let to_boundary = (self.position as usize).wrapping_neg() % LANES;
        let (head, rest) = out.split_at_mut(to_boundary.min(out.len()));
        let (groups, tail) = rest.as_chunks_mut::<LANES>();
        self.read_part(head, gain);

        let (first, mut level) = (self.position as usize / LANES, self.level);
        for (index, out) in groups.iter_mut().enumerate() {
            let group = (first + index) % RING;
            level += std::mem::take(&mut self.settled[group]);
            let rising = &mut self.ring[group].0;
            ((f32x16::load_array_ref(simd, rising) + level) * gain).store_array(out);
            f32x16::splat(simd, 0.0).store_array(rising);
        }
        self.level = level;
        self.position += (groups.len() * LANES) as u64;
        self.read_part(tail, gain);
    }

    /// Reads samples that lie within one group.
    #[inline(always)]
    fn read_part(&mut self, out: &mut [f32], gain: f32) {
        if out.is_empty() {
            return;
        }
        let (group, lane) = (self.position as usize / LANES % RING, self.position as usize % LANES);
        self.level += std::mem::take(&mut self.settled[group]);
        for (out, rising) in out.iter_mut().zip(&mut self.ring[group].0[lane..]) {
            *out = (std::mem::take(rising) + self.level) * gain;
        }
        self.position += out.len() as u64;
    }
}
