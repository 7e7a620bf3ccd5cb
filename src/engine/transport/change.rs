//! Tells drift from jumps.

use super::{Expected, Report};
use crate::engine::Clock;
use crate::sound::Samples;

/// A position may be this far from the expected one, and still be drift.
pub const SLACK_SECONDS: f64 = 0.005;
/// A host that jumps to a note may land this far past its start.
pub const GRACE_SECONDS: f64 = 0.001;
/// On the original clock the tempo moves the song's start and its padding. In a ramp each block moves
/// them by less than this, and the song waits or catches up instead of jumping.
const REMAP_SECONDS: f64 = 0.25;

/// How the host's transport differs from what was expected.
///
/// A note that began up to `grace` ago is still played from its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// It has begun to play.
    Start { grace: Samples },
    /// It has stopped.
    Stop,
    /// It is somewhere else, after a seek or at the end of a loop.
    Jump { grace: Samples },
    /// It runs on, or stays stopped, perhaps at another tempo, and is `error` ahead.
    /// Up to `slack` is no reason to restart or to skip a note.
    Drift { error: Samples, slack: Samples },
}

impl Change {
    /// Compares the position that the `clock` follows.
    pub(super) fn classify(report: &Report, expected: &Expected, clock: Clock) -> Self {
        let in_samples = |seconds: f64| Samples(seconds * expected.sample_rate);
        let grace = in_samples(GRACE_SECONDS);
        let error = match (expected.playing, report.playing, clock) {
            (false, true, _) => return Self::Start { grace },
            (true, false, _) => return Self::Stop,
            (false, false, _) => Samples(0.0),
            (true, true, Clock::Host) => expected.duration_of(report.beats - expected.beats),
            (true, true, Clock::Original) => in_samples(report.seconds - expected.seconds),
        };

        // A host reports a change of tempo only at the next block, by when the position has moved on.
        let moved_by_tempo = expected.block * (report.tempo / expected.tempo - 1.0).abs();
        let mut slack = in_samples(SLACK_SECONDS) + moved_by_tempo + expected.since_wrap.unwrap_or_default();
        if error.0.abs() > slack.0 {
            let late_by = expected.since_wrap.unwrap_or(report.jump_is_late_by);
            return Self::Jump { grace: grace + late_by };
        }
        if clock == Clock::Original && report.tempo != expected.tempo {
            slack += in_samples(REMAP_SECONDS);
        }
        Self::Drift { error, slack }
    }
}
