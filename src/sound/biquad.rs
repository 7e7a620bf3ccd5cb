//! Designs the second-order filters that a speaker is made of, from their analogue resonances.

use std::f64::consts::TAU;

use num_complex::Complex64;

/// A pair of poles.
#[derive(Clone, Copy)]
pub struct Resonance {
    pub hertz: f64,
    /// Must be above ½.
    pub q: f64,
}

impl Resonance {
    /// The upper pole, mapped exactly to the z-plane.
    fn pole(self, sample_rate: f64) -> Complex64 {
        let damping = 0.5 / self.q;
        let direction = Complex64::new(-damping, (1.0 - damping * damping).sqrt());
        (direction * TAU * self.hertz / sample_rate).exp()
    }

    /// The gain of the analogue low-pass at a frequency.
    fn low_pass_gain(self, hertz: f64) -> f64 {
        let ratio = hertz / self.hertz;
        1.0 / (1.0 - ratio * ratio).hypot(ratio / self.q)
    }
}

/// A biquad as one complex mode. Unlike the direct forms, its state survives rounding to `f32`.
#[derive(Clone, Copy)]
pub struct Biquad {
    pole: Complex64,
    /// How much of the input goes straight to the output.
    direct: f64,
    /// How the state goes to the output.
    residue: Complex64,
}

impl Biquad {
    /// From the upper pole and the coefficients of the numerator.
    fn new(pole: Complex64, [b0, b1, b2]: [f64; 3]) -> Self {
        let numerator_at_pole = b0 * pole * pole + b1 * pole + b2;
        Self { pole, direct: b0, residue: numerator_at_pole / Complex64::new(0.0, pole.im) }
    }

    /// Both zeros are at DC, and the gain at the resonance is the analogue filter's, times `gain`.
    pub fn high_pass(resonance: Resonance, gain: f64, sample_rate: f64) -> Self {
        let pole = resonance.pole(sample_rate);
        let angle = TAU * resonance.hertz / sample_rate;
        let unscaled_gain = pole_gain(pole, angle) * 4.0 * (angle / 2.0).sin().powi(2);
        let b0 = gain * resonance.q / unscaled_gain;
        Self::new(pole, [b0, -2.0 * b0, b0])
    }

    /// The poles are mapped exactly, and one zero is placed to meet the analogue gain high in the
    /// band. The bilinear transform would make the treble depend on the sample rate.
    pub fn low_pass(resonance: Resonance, sample_rate: f64) -> Self {
        /// Where the gains meet, as a share of the sample rate.
        const MATCHED: f64 = 0.33;
        /// The highest resonance, likewise.
        const HIGHEST: f64 = 0.45;
        let resonance = Resonance { hertz: resonance.hertz.min(HIGHEST * sample_rate), q: resonance.q };
        let pole = resonance.pole(sample_rate);

        // The gains that the numerator must have at DC and at the match decide its gain at Nyquist.
        let at_dc = 1.0 / pole_gain(pole, 0.0);
        let at_match = resonance.low_pass_gain(MATCHED * sample_rate) / pole_gain(pole, TAU * MATCHED);
        let sine_squared = (TAU * MATCHED / 2.0).sin().powi(2);
        let at_nyquist_squared = (at_match * at_match - at_dc * at_dc * (1.0 - sine_squared)) / sine_squared;
        let at_nyquist = at_nyquist_squared.max(0.0).sqrt();

        let b0 = (at_dc + at_nyquist) / 2.0;
        let b1 = (at_dc - at_nyquist) / 2.0;
        Self::new(pole, [b0, b1, 0.0])
    }

    /// Filters one sample. The state is scaled to stay about as large as the input.
    pub fn tick(&self, state: &mut Complex64, input: f64) -> f64 {
        let scale = (1.0 - self.pole).norm();
        let output = self.direct * input + (self.residue * *state).re / scale;
        *state = self.pole * *state + input * scale;
        output
    }
}

/// The gain of a pole and its conjugate alone, at an angle in radians a sample.
fn pole_gain(pole: Complex64, angle: f64) -> f64 {
    let z = Complex64::cis(angle);
    1.0 / ((z - pole) * (z - pole.conj())).norm()
}
