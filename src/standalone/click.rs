//! A metronome, which is mixed in after the engine and so is never exported.

use std::f64::consts::TAU;

use super::transport::Meter;
use crate::engine::{Beats, Engine};

const SECONDS: f64 = 0.03;
const LEVEL: f64 = 0.25;
const BAR_HZ: f64 = 1760.0;
const COUNT_HZ: f64 = 1175.0;

/// Adds a short, fading sine at each count to `out`, which starts at `position`.
pub fn add(out: &mut [f32], position: Beats, meter: &Meter, sample_rate: f64) {
    let count_seconds = meter.count_length().0 * 60.0 / meter.tempo;
    // As late as the engine's own notes.
    let start_seconds = position.0 * 60.0 / meter.tempo - Engine::LATENCY as f64 / sample_rate;
    for (index, sample) in out.iter_mut().enumerate() {
        let seconds = start_seconds + index as f64 / sample_rate;
        let since_count = seconds % count_seconds;
        if (0.0..SECONDS).contains(&since_count) {
            let starts_a_bar = ((seconds / count_seconds) as u64).is_multiple_of(meter.count.into());
            let hertz = if starts_a_bar { BAR_HZ } else { COUNT_HZ };
            let level = LEVEL * (1.0 - since_count / SECONDS).powi(2);
            *sample += (level * (TAU * hertz * since_count).sin()) as f32;
        }
    }
}
