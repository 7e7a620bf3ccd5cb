//! Models of small speakers: a high-pass and a resonant low-pass, each of the second order.

use std::f64::consts::TAU;

use fearless_simd::{Level, Simd, dispatch, f32x4, f32x16, prelude::*};
use num_complex::Complex64;

use super::{Group, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// No speaker: flat, centred on zero, and exactly zero in rests.
    Clean,
    /// The small paper cone of a desktop PC.
    Cone,
    /// The piezo disc of later machines.
    Piezo,
}

/// A pair of poles: their frequency in hertz, and their Q, which must be above ½.
#[derive(Clone, Copy)]
struct Resonance(f64, f64);

impl Resonance {
    fn pole(self, sample_rate: f64) -> Complex64 {
        let damping = 0.5 / self.1;
        (Complex64::new(-damping, (1.0 - damping * damping).sqrt()) * TAU * self.0 / sample_rate).exp()
    }

    fn low_pass_gain(self, hertz: f64) -> f64 {
        let ratio = hertz / self.0;
        1.0 / (1.0 - ratio * ratio).hypot(ratio / self.1)
    }
}

/// A biquad as one complex mode. Unlike the direct forms, its state survives rounding to `f32`.
#[derive(Clone, Copy)]
struct Section {
    pole: Complex64,
    direct: f64,
    residue: Complex64,
}

impl Section {
    fn new(pole: Complex64, [b0, b1, b2]: [f64; 3]) -> Self {
        Self { pole, direct: b0, residue: (b0 * pole * pole + b1 * pole + b2) / Complex64::new(0.0, pole.im) }
    }

    /// The gain of the poles alone, at an angle in radians a sample.
    fn pole_gain(pole: Complex64, angle: f64) -> f64 {
        let z = Complex64::cis(angle);
        1.0 / ((z - pole) * (z - pole.conj())).norm()
    }

    fn high_pass(resonance: Resonance, gain: f64, sample_rate: f64) -> Self {
        let (pole, angle) = (resonance.pole(sample_rate), TAU * resonance.0 / sample_rate);
        let b0 = gain * resonance.1 / (Self::pole_gain(pole, angle) * 4.0 * (angle / 2.0).sin().powi(2));
        Self::new(pole, [b0, -2.0 * b0, b0])
    }

    /// The poles are mapped exactly, and one zero is placed to meet the analogue gain high in the
    /// band. The bilinear transform would make the treble depend on the sample rate.
    fn low_pass(resonance: Resonance, sample_rate: f64) -> Self {
        const MATCHED: f64 = 0.33;
        let resonance = Resonance(resonance.0.min(0.45 * sample_rate), resonance.1);
        let pole = resonance.pole(sample_rate);
        let at_zero = 1.0 / Self::pole_gain(pole, 0.0);
        let wanted = resonance.low_pass_gain(MATCHED * sample_rate) / Self::pole_gain(pole, TAU * MATCHED);
        let sine_squared = (TAU * MATCHED / 2.0).sin().powi(2);
        let at_nyquist = ((wanted * wanted - at_zero * at_zero * (1.0 - sine_squared)) / sine_squared).max(0.0).sqrt();
        Self::new(pole, [(at_zero + at_nyquist) / 2.0, (at_zero - at_nyquist) / 2.0, 0.0])
    }

    /// The state is scaled to stay about as large as the input.
    fn tick(&self, state: &mut Complex64, input: f64) -> f64 {
        let scale = (1.0 - self.pole).norm();
        let output = self.direct * input + (self.residue * *state).re / scale;
        *state = self.pole * *state + input * scale;
        output
    }
}

const STATES: usize = 4;
/// Below this (−180 dB) the speaker has stopped, long before any number is denormal.
const STILL: f32 = 1e-9;

/// A speaker model that takes a whole group of samples in one state-space step.
pub struct SpeakerFilter {
    simd: Level,
    /// What each input of a group, and then each state, adds to the group's outputs.
    to_outputs: [Group; LANES + STATES],
    /// What they add to the next state.
    to_state: [[f32; STATES]; LANES + STATES],
    state: [f32; STATES],
    /// The inputs so far of a group that a block has ended in.
    partial: Group,
    filled: usize,
}

impl SpeakerFilter {
    /// Returns `None` for [`Speaker::Clean`].
    pub fn new(speaker: Speaker, sample_rate: f64) -> Option<Self> {
        // The gains make the middle four octaves about as loud as they are without a speaker.
        let (bass, treble, gain) = match speaker {
            Speaker::Clean => return None,
            Speaker::Cone => (Resonance(180.0, 0.9), Resonance(4300.0, 0.8), 1.0),
            Speaker::Piezo => (Resonance(430.0, 0.7), Resonance(2400.0, 2.0), 1.0),
        };
        let sections = [Section::high_pass(bass, gain, sample_rate), Section::low_pass(treble, sample_rate)];
        let mut to_outputs = [Group::default(); LANES + STATES];
        let mut to_state = [[0.0; STATES]; LANES + STATES];
        for source in 0..LANES + STATES {
            let unit = |index| f64::from(u8::from(index == source));
            let mut state = [LANES, LANES + 2].map(|index| Complex64::new(unit(index), unit(index + 1)));
            to_outputs[source].0 = std::array::from_fn(|lane| {
                let stages = sections.iter().zip(&mut state);
                stages.fold(unit(lane), |input, (section, state)| section.tick(state, input)) as f32
            });
            to_state[source] = [state[0].re, state[0].im, state[1].re, state[1].im].map(|part| part as f32);
        }
        Some(Self {
            simd: Level::new(),
            to_outputs,
            to_state,
            state: [0.0; STATES],
            partial: Group::default(),
            filled: 0,
        })
    }

    pub fn reset(&mut self) {
        (self.state, self.partial, self.filled) = Default::default();
    }

    pub fn is_still(&self) -> bool {
        self.state == [0.0; STATES] && self.partial.0 == [0.0; LANES]
    }

    /// Filters in place, and then applies `gain`. The result does not depend on how the samples are divided into calls.
    pub fn process(&mut self, samples: &mut [f32], gain: f32) {
        dispatch!(self.simd, simd => {
            let (head, rest) = samples.split_at_mut(((LANES - self.filled) % LANES).min(samples.len()));
            let (groups, tail) = rest.as_chunks_mut::<LANES>();
            self.process_part(simd, head, gain);
            let mut state = f32x4::load_array(simd, self.state);
            for group in groups {
                state = self.step(simd, state, group, gain);
            }
            self.state = state.to_array();
            self.process_part(simd, tail, gain);
        });
    }

    /// No output depends on a later input, so a group's first outputs can be had before its end.
    #[inline(always)]
    fn process_part<S: Simd>(&mut self, simd: S, samples: &mut [f32], gain: f32) {
        if samples.is_empty() {
            return;
        }
        let lanes = self.filled..self.filled + samples.len();
        self.partial.0[lanes.clone()].copy_from_slice(samples);
        let mut group = self.partial.0;
        let state = self.step(simd, f32x4::load_array(simd, self.state), &mut group, gain).to_array();
        samples.copy_from_slice(&group[lanes.clone()]);
        self.filled = lanes.end % LANES;
        if self.filled == 0 {
            (self.state, self.partial) = (state, Group::default());
        }
    }

    /// Replaces a group's inputs by its outputs, and returns the next state.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, mut state: f32x4<S>, group: &mut [f32; LANES], gain: f32) -> f32x4<S> {
        if state.abs().simd_lt(STILL).all_true() {
            state = f32x4::splat(simd, 0.0);
            if f32x16::load_array_ref(simd, group).simd_eq(0.0).all_true() {
                return state;
            }
        }
        // Summed in fours, so that each multiplication need not wait for the last.
        let inputs = group.as_chunks().0;
        let (a, b) = (self.sum_four(simd, 0, inputs[0]), self.sum_four(simd, 4, inputs[1]));
        let (c, d) = (self.sum_four(simd, 8, inputs[2]), self.sum_four(simd, 12, inputs[3]));
        let carried = self.sum_four(simd, LANES, state.to_array());
        (((a.0 + b.0) + (c.0 + d.0) + carried.0) * gain).store_array(group);
        (a.1 + b.1) + (c.1 + d.1) + carried.1
    }

    /// What four inputs or states add to the outputs, and to the next state.
    #[inline(always)]
    fn sum_four<S: Simd>(&self, simd: S, first: usize, values: [f32; 4]) -> (f32x16<S>, f32x4<S>) {
        let mut outputs = f32x16::load_array_ref(simd, &self.to_outputs[first].0) * values[0];
        let mut next = f32x4::load_array_ref(simd, &self.to_state[first]) * values[0];
        for (source, &value) in (first + 1..).zip(&values[1..]) {
            outputs = f32x16::load_array_ref(simd, &self.to_outputs[source].0).mul_add(value, outputs);
            next = f32x4::load_array_ref(simd, &self.to_state[source]).mul_add(value, next);
        }
        (outputs, next)
    }
}
