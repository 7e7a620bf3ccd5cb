//! A host's transport with nothing missing or absurd, and what the engine expected in its place.

use super::{Beats, Transport};
use crate::sound::Samples;

const SLOWEST_TEMPO: f64 = 1.0;
const FASTEST_TEMPO: f64 = 1000.0;
/// Beyond this a position has no precision left.
const FARTHEST: f64 = 1e9;
/// No bar or loop is shorter.
const SHORTEST: Beats = Beats(0.01);
const LONGEST_BAR: Beats = Beats(1000.0);
pub const DEFAULT_BAR: Beats = Beats(4.0);

/// Where the engine took the host to be, just before its report.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    /// The engine's.
    pub sample_rate: f64,
    /// Whether the host was playing. If not, the position means nothing.
    pub playing: bool,
    /// The tempo of the last block, in beats a minute.
    pub tempo: f64,
    /// The position, had the host run straight on.
    pub beats: Beats,
    /// The same position as a time.
    pub seconds: f64,
    /// The length of the last block.
    pub block: Samples,
    /// How long ago the engine went back to the start of the host's loop, if that was in the last block.
    pub since_wrap: Option<Samples>,
}

impl Expected {
    /// How long some beats last, at the tempo of the last block.
    pub fn duration_of(&self, beats: Beats) -> Samples {
        Samples(beats.0 / (self.tempo / 60.0 / self.sample_rate))
    }
}

/// A [`Transport`] that can be trusted to be whole and within range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    /// Whether the position is moving.
    pub playing: bool,
    /// In beats a minute.
    pub tempo: f64,
    /// The position.
    pub beats: Beats,
    /// The same position as a time.
    pub seconds: f64,
    /// The length of the current bar.
    pub bar_length: Beats,
    /// The start and the end of the host's loop.
    pub loop_range: Option<(Beats, Beats)>,
    /// If the host has jumped, how long ago it should have. A note that was due since then is still played.
    pub jump_is_late_by: Samples,
}

impl Report {
    /// What is missing is worked out from the rest, or else goes on as it was.
    pub(super) fn clean(transport: &Transport, expected: &Expected) -> Self {
        let tempo = match transport.tempo {
            Some(tempo) if is_sane(tempo) && tempo > 0.0 => tempo.clamp(SLOWEST_TEMPO, FASTEST_TEMPO),
            _ => expected.tempo,
        };
        let given_beats = transport.beats.filter(|beats| is_sane(beats.0));
        let given_seconds = transport.seconds.filter(|&seconds| is_sane(seconds));
        let (beats, seconds) = match (given_beats, given_seconds) {
            (Some(beats), Some(seconds)) => (beats, seconds),
            (Some(beats), None) => (beats, beats.0 * 60.0 / tempo),
            (None, Some(seconds)) => (Beats(seconds * tempo / 60.0), seconds),
            (None, None) if expected.playing && transport.playing => (expected.beats, expected.seconds),
            (None, None) => (Beats(0.0), 0.0),
        };
        let is_bar = |length: &Beats| (SHORTEST..LONGEST_BAR).contains(length);
        let is_loop = |&(start, end): &(Beats, Beats)| is_sane(start.0) && is_sane(end.0) && end - start > SHORTEST;
        Self {
            playing: transport.playing,
            tempo,
            beats,
            seconds,
            bar_length: transport.bar_length.filter(is_bar).unwrap_or(DEFAULT_BAR),
            loop_range: transport.loop_range.filter(is_loop),
            jump_is_late_by: Samples(0.0),
        }
    }
}

/// False for NaN too.
#[inline]
pub fn is_sane(value: f64) -> bool {
    value.abs() < FARTHEST
}
