//! The shape of one band-limited step, shared by every instance.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::LANES;

pub const TAPS: usize = 48;
/// A step is fitted by a parabola in each of this many parts of a sample. That keeps the table
/// in the first-level cache, where straight lines of the same accuracy would need 512 parts.
pub const PHASES: usize = 32;
/// The taps, with zeros before and ones after, so that a row can be read at any offset in a group.
pub const ROW: usize = LANES + TAPS + LANES;

/// As a share of the sample rate: flat to 18 kHz at 44.1 kHz, and closed by 24.1 kHz, the lowest
/// frequency that folds back below 20 kHz.
const CUTOFF: f64 = 0.465;
const KAISER_BETA: f64 = 12.0;

/// For each phase, the rows of the parabolas' constant, linear and square terms.
pub type Kernel = [[[f32; ROW]; 3]; PHASES];

pub static KERNEL: LazyLock<Box<Kernel>> = LazyLock::new(|| {
    let step = step_response();
    let mut kernel = Box::new([[[0.0; ROW]; 3]; PHASES]);
    for (phase, [constant, linear, square]) in kernel.iter_mut().enumerate() {
        for tap in 0..TAPS {
            // The later an edge falls in its sample, the less far each tap has risen.
            let point = 2 * ((tap + 1) * PHASES - phase);
            let (first, middle, last) = (step[point], step[point - 1], step[point - 2]);
            constant[LANES + tap] = first as f32;
            linear[LANES + tap] = (4.0 * middle - 3.0 * first - last) as f32;
            square[LANES + tap] = (2.0 * (first + last) - 4.0 * middle) as f32;
        }
        constant[LANES + TAPS..].fill(1.0);
    }
    kernel
});

/// The integral of the windowed sinc from 0 to 1, at two points a phase, by Simpson's rule.
fn step_response() -> Vec<f64> {
    let points = 2 * PHASES * TAPS;
    let at = |point: f64| impulse(point / points as f64 * 2.0 - 1.0);
    let mut step = vec![0.0];
    for point in 0..points {
        let start = point as f64;
        step.push(step[point] + at(start) + 4.0 * at(start + 0.5) + at(start + 1.0));
    }
    let total = step[points];
    step.iter().map(|sum| sum / total).collect()
}

/// A Kaiser-windowed sinc, for `x` from −1 to 1.
fn impulse(x: f64) -> f64 {
    let angle = PI * CUTOFF * TAPS as f64 * x;
    let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
    sinc * bessel_i0(KAISER_BETA * (1.0 - x * x).sqrt())
}

fn bessel_i0(x: f64) -> f64 {
    (1..32).rev().fold(1.0, |sum, k| 1.0 + sum * x * x / f64::from(4 * k * k))
}
