//! The shape of one band-limited step, shared by every instance.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::LANES;

/// The samples over which a step rises.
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
/// One for each phase of each tap.
const CELLS: usize = TAPS * PHASES;

/// For each phase, the rows of the parabolas' constant, linear and square terms. Their variable
/// runs from ½ at the start of the phase to −½ at its end: a later edge has risen less.
pub type Kernel = [[[f32; ROW]; 3]; PHASES];

/// Worked out when the first band-limiter is made.
pub static KERNEL: LazyLock<Box<Kernel>> = LazyLock::new(build_kernel);

fn build_kernel() -> Box<Kernel> {
    // The impulse at the start, the middle and the end of every cell.
    let places: Vec<f64> = (0..=2 * CELLS).map(|point| point as f64 / CELLS as f64 - 1.0).collect();
    let points = impulse(&places);
    let cells = points.windows(3).step_by(2).map(|points| Cell::through(points[0], points[1], points[2]));
    let total: f64 = cells.clone().map(Cell::area).sum();

    let mut kernel = Box::new([[[0.0; ROW]; 3]; PHASES]);
    let mut risen = 0.0;
    for (index, cell) in cells.enumerate() {
        let tap = index / PHASES;
        let phase = PHASES - 1 - index % PHASES;
        for (row, term) in kernel[phase].iter_mut().zip(cell.step_terms(risen)) {
            row[LANES + tap] = (term / total) as f32;
        }
        risen += cell.area();
    }
    // Each row begins with a copy of its last group.
    for row in kernel.as_flattened_mut() {
        row.copy_within(TAPS.., 0);
    }
    kernel
}

/// The impulse within one cell, as a + bu + cu², for u from −½ to ½.
#[derive(Clone, Copy)]
struct Cell {
    a: f64,
    b: f64,
    c: f64,
}

impl Cell {
    fn through(start: f64, middle: f64, end: f64) -> Self {
        Self { a: middle, b: end - start, c: 2.0 * (start + end) - 4.0 * middle }
    }

    /// How far the step rises in this cell.
    fn area(self) -> f64 {
        self.a + self.c / 12.0
    }

    /// The terms of the step, which is the impulse's integral, if it has `risen` so far before this cell.
    fn step_terms(self, risen: f64) -> [f64; 3] {
        let Self { a, b, c } = self;
        let constant = risen + a / 2.0 - b / 8.0 + c / 24.0;
        // The line nearest to the integral's cu³/3 is cu/20.
        let linear = a + c / 20.0;
        let square = b / 2.0;
        [constant, linear, square]
    }
}

/// A Kaiser-windowed sinc, at places from −1 to 1.
fn impulse(places: &[f64]) -> Vec<f64> {
    let arguments: Vec<f64> = places.iter().map(|x| KAISER_BETA * (1.0 - x * x).sqrt()).collect();
    let mut values = bessel_i0(&arguments);
    for (value, x) in values.iter_mut().zip(places) {
        let angle = PI * CUTOFF * TAPS as f64 * x;
        let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
        *value *= sinc;
    }
    values
}

/// The modified Bessel function I₀ of each argument: its power series, summed from the smallest term.
///
/// All take each term together, so that no division waits for the one before it.
fn bessel_i0(arguments: &[f64]) -> Vec<f64> {
    const TERMS: i32 = 32;
    let mut sums = vec![1.0; arguments.len()];
    for k in (1..TERMS).rev() {
        for (sum, x) in sums.iter_mut().zip(arguments) {
            *sum = 1.0 + *sum * x * x / f64::from(4 * k * k);
        }
    }
    sums
}
