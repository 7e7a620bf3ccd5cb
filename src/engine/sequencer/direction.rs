//! What the sequencer asks of a cursor.

use super::Course;
use crate::sound::Samples;

/// How a cursor is to go on. A cue that began up to `grace` before `at` is played from its start.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// Fall silent: no song is playing.
    Stop,
    /// Look up the place in the score.
    Seek { course: Course, at: Samples, grace: Samples, resume: Resume },
    /// The score is the same. Keep the place if the new course has hardly moved it, and otherwise seek.
    /// The new course counts `dropped_passes` fewer passes than the old: see [`Course::carry_over`].
    Adjust { course: Course, at: Samples, grace: Samples, movement: Movement, dropped_passes: i64 },
}

impl Direction {
    /// A place in one score means nothing in another, so adjusting becomes seeking.
    pub(super) fn for_another_score(self) -> Self {
        match self {
            Self::Adjust { course, at, grace, movement, .. } => {
                Self::Seek { course, at, grace, resume: movement.resume() }
            }
            other => other,
        }
    }
}

/// Why a song's position has moved.
#[derive(Clone, Copy, Debug)]
pub enum Movement {
    /// The host is `error` ahead, or something has been edited. Up to `slack` keeps the place.
    Drift { error: Samples, slack: Samples },
    /// The host has gone elsewhere.
    Jump,
}

impl Movement {
    /// Only the host's jumps restart a tone that would go on anyway.
    pub fn resume(self) -> Resume {
        match self {
            Self::Jump => Resume::Afresh,
            Self::Drift { .. } => Resume::Seamlessly,
        }
    }
}

/// What to do about a tone in whose middle a cursor lands.
#[derive(Clone, Copy, Debug)]
pub enum Resume {
    /// Strike it.
    Afresh,
    /// Strike it, unless the same one is sounding.
    Seamlessly,
    /// Leave it out.
    AtNextCue,
}
