//! The shape of one band-limited step, shared by every instance.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::LANES;

pub const TAPS: usize = 48;
/// A step is fitted by a parabola in each of this many parts of a sample. That keeps the table in
/// the first-level cache, where straight lines of the same accuracy would need a thousand parts.
pub const PHASES: usize = 48;
/// The taps, after a copy of the last group of them, so that a row can be read rotated.
pub const ROW: usize = LANES + TAPS;

/// As a share of the sample rate: flat to 18 kHz at 44.1 kHz, and closed by 24.1 kHz, the lowest
/// frequency that folds back below 20 kHz.
const CUTOFF: f64 = 0.46;
const KAISER_BETA: f64 = 13.0;

/// For each phase, the rows of the parabolas' constant, linear and square terms. Their variable
/// runs from ½ at the start of the phase to −½ at its end: a later edge has risen less.
pub type Kernel = [[[f32; ROW]; 3]; PHASES];

pub static KERNEL: LazyLock<Box<Kernel>> = LazyLock::new(|| {
    const CELLS: usize = TAPS * PHASES;
    let impulses = Vec::from_iter((0..=2 * CELLS).map(|point| impulse(point as f64 / CELLS as f64 - 1.0)));
    // In each cell the impulse is a + bu + cu², and the step is its integral.
    let cells = impulses.windows(3).step_by(2).map(|y| (y[1], y[2] - y[0], 2.0 * (y[0] + y[2]) - 4.0 * y[1]));
    let total: f64 = cells.clone().map(|(a, _, c)| a + c / 12.0).sum();

    let mut kernel = Box::new([[[0.0; ROW]; 3]; PHASES]);
    let mut risen = 0.0;
    for (cell, (a, b, c)) in cells.enumerate() {
        // The line nearest to the integral's cu³/3 is cu/20.
        let terms = [risen + a / 2.0 - b / 8.0 + c / 24.0, a + c / 20.0, b / 2.0];
        for (row, term) in kernel[PHASES - 1 - cell % PHASES].iter_mut().zip(terms) {
            row[LANES + cell / PHASES] = (term / total) as f32;
        }
        risen += a + c / 12.0;
    }
    kernel.as_flattened_mut().iter_mut().for_each(|row| row.copy_within(TAPS.., 0));
    kernel
});

/// A Kaiser-windowed sinc, for `x` from −1 to 1.
fn impulse(x: f64) -> f64 {
    let angle = PI * CUTOFF * TAPS as f64 * x;
    let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
    sinc * bessel_i0(KAISER_BETA * (1.0 - x * x).sqrt())
}

fn bessel_i0(x: f64) -> f64 {
    (1..32).rev().fold(1.0, |sum, k| 1.0 + sum * x * x / f64::from(4 * k * k))
}
