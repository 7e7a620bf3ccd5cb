//! Tells a host's new block from the rest of one that nice-plug has cut at a parameter's change.
//!
//! For each further slice nice-plug makes up a transport, by running the host's on in a straight
//! line. That is wrong past the end of a loop, and its bar line is wrong after a change of
//! signature. The engine knows better, so it is not told.

use crate::engine::{Beats, Transport};

/// Positions this close, in samples, differ only by rounding.
const SAME_PLACE: f64 = 1e-3;

/// Watches the slices go by.
#[derive(Default)]
pub struct Slices {
    sample_rate: f64,
    max_block: usize,
    /// What came with the block's first slice.
    first: Transport,
    /// The samples of the block so far.
    elapsed: usize,
    /// The address just past the last slice's output.
    end_address: usize,
}

impl Slices {
    /// For a host whose blocks are at most `max_block` samples long.
    pub fn new(sample_rate: f64, max_block: usize) -> Self {
        Self { sample_rate, max_block, ..Self::default() }
    }

    /// Makes the next slice count as a new block.
    pub fn forget(&mut self) {
        self.end_address = 0;
    }

    /// The host's own transport, if this slice brings one. `read` gives what nice-plug says.
    #[inline]
    pub fn new_transport(&mut self, output: &[f32], read: impl Fn() -> Transport) -> Option<&Transport> {
        let addresses = output.as_ptr_range();
        let follows_in_memory = addresses.start.addr() == self.end_address;
        self.end_address = addresses.end.addr();
        if follows_in_memory && self.elapsed + output.len() <= self.max_block && self.runs_straight_on(&read()) {
            self.elapsed += output.len();
            return None;
        }
        self.first = read();
        self.elapsed = output.len();
        Some(&self.first)
    }

    /// A host may cut its own blocks too, at a jump or a change of tempo, and those must be heard of.
    #[cold]
    fn runs_straight_on(&self, transport: &Transport) -> bool {
        let first = &self.first;
        let is_unchanged = transport.playing == first.playing
            && transport.tempo == first.tempo
            && transport.bar_length == first.bar_length
            && transport.loop_range == first.loop_range;

        // Without a tempo, nice-plug leaves a position where the block began.
        let has_moved_on = |from: Option<f64>, to: Option<f64>, per_second: f64| {
            let Some((from, to)) = from.zip(to) else { return from == to };
            let samples = (to - from) / per_second * self.sample_rate;
            (samples - self.elapsed as f64).abs() < SAME_PLACE || (first.tempo.is_none() && from == to)
        };
        let in_beats = |beats: Option<Beats>| beats.map(|beats| beats.0);
        let beats_per_second = first.tempo.unwrap_or(f64::NAN) / 60.0;
        is_unchanged
            && has_moved_on(first.seconds, transport.seconds, 1.0)
            && has_moved_on(in_beats(first.beats), in_beats(transport.beats), beats_per_second)
    }
}
