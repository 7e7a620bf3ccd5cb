//! Models of small speakers: a high-pass and a resonant low-pass, each of the second order.

use fearless_simd::{Level, Simd, dispatch, f32x4, f32x16, prelude::*};
use num_complex::Complex64;

use super::biquad::{Biquad, Resonance};
use super::{Group, Grouped, LANES};

/// What the sound is heard through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// No speaker: flat, centred on zero, and exactly zero in rests.
    Clean,
    /// The small paper cone of a desktop PC.
    Cone,
    /// The piezo disc of later machines.
    Piezo,
}

impl Speaker {
    /// Its high-pass and then its low-pass, if it has any.
    fn biquads(self, sample_rate: f64) -> Option<[Biquad; 2]> {
        let model = match self {
            Self::Clean => return None,
            Self::Cone => CONE,
            Self::Piezo => PIEZO,
        };
        Some([Biquad::high_pass(model.bass, model.gain, sample_rate), Biquad::low_pass(model.treble, sample_rate)])
    }
}

/// The two ends of a speaker's band.
struct Model {
    bass: Resonance,
    treble: Resonance,
    /// Makes the middle four octaves about as loud as they are without a speaker.
    gain: f64,
}

const CONE: Model =
    Model { bass: Resonance { hertz: 180.0, q: 0.9 }, treble: Resonance { hertz: 4300.0, q: 0.8 }, gain: 1.0 };
const PIEZO: Model =
    Model { bass: Resonance { hertz: 430.0, q: 0.7 }, treble: Resonance { hertz: 2400.0, q: 2.0 }, gain: 1.0 };

/// The real and imaginary parts of both biquads' states.
const STATES: usize = 4;
/// What a group's outputs depend on: its inputs, and then the states.
const SOURCES: usize = LANES + STATES;
/// Below this (−180 dB) the speaker has stopped, long before any number is denormal.
const STILL: f32 = 1e-9;

/// What one source brings about in a group, if it is 1 and all the others are 0.
struct Response {
    outputs: Group,
    next_state: [f32; STATES],
}

impl Response {
    /// Found by running the biquads a sample at a time.
    fn to_source(source: usize, [high_pass, low_pass]: &[Biquad; 2]) -> Self {
        let value_of = |index: usize| if index == source { 1.0 } else { 0.0 };
        let mut high_state = Complex64::new(value_of(LANES), value_of(LANES + 1));
        let mut low_state = Complex64::new(value_of(LANES + 2), value_of(LANES + 3));
        let mut outputs = Group::default();
        for (lane, output) in outputs.0.iter_mut().enumerate() {
            let without_bass = high_pass.tick(&mut high_state, value_of(lane));
            *output = low_pass.tick(&mut low_state, without_bass) as f32;
        }
        let next_state = [high_state.re, high_state.im, low_state.re, low_state.im].map(|part| part as f32);
        Self { outputs, next_state }
    }
}

/// What several sources add to a group's outputs, and to the next state.
struct Share<S: Simd> {
    outputs: f32x16<S>,
    next_state: f32x4<S>,
}

/// A speaker model that takes a whole group of samples in one state-space step.
pub struct SpeakerFilter {
    simd: Level,
    /// What each input of a group, and then each state, adds to the group's outputs.
    to_outputs: [Group; SOURCES],
    /// What they add to the next state.
    to_state: [[f32; STATES]; SOURCES],
    state: [f32; STATES],
    /// The inputs so far of a group that a block has ended in.
    partial: Group,
    /// How many of those there are.
    filled: usize,
}

impl SpeakerFilter {
    /// Returns `None` for [`Speaker::Clean`].
    pub fn new(speaker: Speaker, sample_rate: f64) -> Option<Self> {
        let biquads = speaker.biquads(sample_rate)?;
        let mut to_outputs = [Group::default(); SOURCES];
        let mut to_state = [[0.0; STATES]; SOURCES];
        for source in 0..SOURCES {
            let response = Response::to_source(source, &biquads);
            to_outputs[source] = response.outputs;
            to_state[source] = response.next_state;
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

    /// Forgets all earlier input.
    pub fn reset(&mut self) {
        self.state = [0.0; STATES];
        self.partial = Group::default();
        self.filled = 0;
    }

    /// Whether it has stopped ringing, so that zeros in give zeros out.
    pub fn is_still(&self) -> bool {
        self.state == [0.0; STATES] && self.partial.0 == [0.0; LANES]
    }

    /// Filters in place, and then applies `gain`.
    ///
    /// The result does not depend on how the samples are divided into calls.
    pub fn process(&mut self, samples: &mut [f32], gain: f32) {
        dispatch!(self.simd, simd => {
            let Grouped { head, groups, tail } = Grouped::new(samples, self.filled);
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
        let state = f32x4::load_array(simd, self.state);
        let next_state = self.step(simd, state, &mut group, gain);
        samples.copy_from_slice(&group[lanes.clone()]);
        self.filled = lanes.end % LANES;
        if self.filled == 0 {
            self.state = next_state.to_array();
            self.partial = Group::default();
        }
    }

    /// Replaces a group's inputs by its outputs, and returns the next state.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, mut state: f32x4<S>, group: &mut [f32; LANES], gain: f32) -> f32x4<S> {
        let has_stopped = state.abs().simd_lt(STILL).all_true();
        if has_stopped {
            state = f32x4::splat(simd, 0.0);
            let is_input_silent = f32x16::load_array_ref(simd, group).simd_eq(0.0).all_true();
            if is_input_silent {
                return state;
            }
        }
        // Summed in fours, so that each multiplication need not wait for the last.
        let (inputs, _) = group.as_chunks();
        let a = self.sum_four(simd, 0, inputs[0]);
        let b = self.sum_four(simd, 4, inputs[1]);
        let c = self.sum_four(simd, 8, inputs[2]);
        let d = self.sum_four(simd, 12, inputs[3]);
        let carried = self.sum_four(simd, LANES, state.to_array());
        let outputs = (a.outputs + b.outputs) + (c.outputs + d.outputs) + carried.outputs;
        (outputs * gain).store_array(group);
        (a.next_state + b.next_state) + (c.next_state + d.next_state) + carried.next_state
    }

    /// The share of the four sources from `first` on, which have these `values`.
    #[inline(always)]
    fn sum_four<S: Simd>(&self, simd: S, first: usize, values: [f32; 4]) -> Share<S> {
        let mut outputs = f32x16::load_array_ref(simd, &self.to_outputs[first].0) * values[0];
        let mut next_state = f32x4::load_array_ref(simd, &self.to_state[first]) * values[0];
        for (source, &value) in (first + 1..).zip(&values[1..]) {
            outputs = f32x16::load_array_ref(simd, &self.to_outputs[source].0).mul_add(value, outputs);
            next_state = f32x4::load_array_ref(simd, &self.to_state[source]).mul_add(value, next_state);
        }
        Share { outputs, next_state }
    }
}
