use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};

use super::kernel::{KERNEL, Kernel, PHASES, TAPS};
use super::{Group, LANES, Samples};

/// The groups that one step touches, wherever in a group it falls.
const REACH: usize = TAPS / LANES + 1;
const RING: usize = 64;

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

    /// Changes the level by `size`, this long after [`Self::now`].
    pub fn step(&mut self, delay: Samples, size: f32) {
        self.steps(std::iter::once((delay, size)));
    }

    /// Adds many steps, and gives back their source. It is compiled into the vector loop.
    #[inline(always)]
    pub fn steps<I: Iterator<Item = (Samples, f32)>>(&mut self, steps: I) -> I {
        dispatch!(self.simd, simd => {
            // Locals stay in registers.
            let (mut steps, kernel, position) = (steps, self.kernel, self.position as usize);
            for (delay, size) in &mut steps {
                if size != 0.0 {
                    self.add(simd, kernel, position, delay, size);
                }
            }
            steps
        })
    }

    /// Fills `out`, which is at most [`Self::MAX_READ`] long, with the next samples times `gain`.
    pub fn read(&mut self, out: &mut [f32], gain: f32) {
        debug_assert!(out.len() <= Self::MAX_READ);
        dispatch!(self.simd, simd => self.read_groups(simd, out, gain));
    }

    /// The table is read unaligned so that the ring is not: a load that straddles two recent
    /// stores would stall until they had reached the cache.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, kernel: &Kernel, position: usize, delay: Samples, size: f32) {
        const FRACTION_BITS: u32 = 23;
        /// Adding this leaves a delay in the low bits, in fixed point, without a slow conversion.
        const SHIFT: f64 = ((1 << 52) / (PHASES << FRACTION_BITS) as u64) as f64;
        let fixed = (delay.max(Samples(0.0)).0 + SHIFT).to_bits();
        let fraction = f32::from_bits(1f32.to_bits() | fixed as u32 & ((1 << FRACTION_BITS) - 1)) - 1.0;
        let phases = usize::from((fixed >> FRACTION_BITS) as u16);
        let sample = position.wrapping_add(phases / PHASES);
        let (group, offset) = (sample / LANES, LANES - 1 - sample % LANES);

        let [constant, linear, square] = &kernel[phases % PHASES];
        let (fraction, sizes) = (f32x16::splat(simd, fraction), f32x16::splat(simd, size));
        for index in 0..REACH {
            let taps = offset + index * LANES..offset + (index + 1) * LANES;
            let shape = f32x16::from_slice(simd, &square[taps.clone()])
                .mul_add(fraction, f32x16::from_slice(simd, &linear[taps.clone()]))
                .mul_add(fraction, f32x16::from_slice(simd, &constant[taps]));
            let sum = &mut self.ring[(group + index) % RING].0;
            shape.mul_add(sizes, f32x16::load_array_ref(simd, sum)).store_array(sum);
        }
        self.settled[(group + REACH) % RING] += size;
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
