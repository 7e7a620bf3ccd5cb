//! Walks a score in step with a position, and finds its place again when the position moves.

use super::pace::Pace;
use super::ramp::{HAIR, Ramp};
use super::timeline::Motion;
use crate::music::{Score, Sound};
use crate::sound::Samples;

/// How a score is laid along the engine's time.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// Ticks since the start of the first pass.
    pub position: Ramp,
    pub pace: Pace,
    /// The ticks from one pass to the next.
    period: f64,
    passes: i64,
}

impl Course {
    /// With `passes` as `None`, the song repeats for ever.
    pub fn new(score: &Score, position: Ramp, pace: Pace, passes: Option<u32>) -> Self {
        let passes = if score.is_empty() { 1 } else { passes.map_or(i64::MAX, i64::from).max(1) };
        Self { position, pace, period: pace.period(score.length()), passes }
    }

    fn pass_at(&self, ticks: f64) -> i64 {
        ((ticks / self.period) as i64).clamp(0, self.passes - 1)
    }

    /// The pass under way, and the ticks since it began, which are negative before the song.
    pub fn place_at(&self, time: Samples) -> (i64, f64) {
        let pass = self.pass_at(self.position.at(time));
        (pass, self.ticks_into(pass, time))
    }

    fn ticks_into(&self, pass: i64, time: Samples) -> f64 {
        self.position.at(time) - pass as f64 * self.period
    }

    fn time_of(&self, place: Place, score: &Score) -> Samples {
        let start = score.cues().get(place.cue).map_or(0.0, |cue| cue.start.as_f64());
        self.position.time_of(self.pace.onset(place.pass as f64 * self.period + start))
    }

    /// When the last pass ends, with its padding.
    pub fn end(&self) -> Samples {
        self.position.time_of(self.pace.onset(self.passes as f64 * self.period))
    }

    /// When a cue of the last pass starts.
    pub fn start_of(&self, cue: usize, score: &Score) -> Samples {
        self.time_of(Place { pass: self.passes - 1, cue }, score)
    }

    fn after(&self, place: Place, score: &Score) -> Option<Place> {
        let next = Place { cue: place.cue + 1, ..place };
        let again = (place.pass + 1 < self.passes).then_some(Place { pass: place.pass + 1, cue: 0 });
        match score.cues().len().saturating_sub(next.cue) {
            0 => again,
            // The closing silence has no length unless the repeat is padded.
            1 if self.period - score.length().as_f64() < 1e-6 => again.or(Some(next)),
            _ => Some(next),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Place {
    pass: i64,
    cue: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub course: Course,
    /// The cue that is sounding.
    current: Option<Place>,
    next: Option<Place>,
    /// When the next cue starts.
    pub due: Samples,
}

/// What the speaker should do when a player has found its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// Nothing: the right note is already sounding.
    Stay,
    /// Take up this tone or rest in its middle.
    Resume(Sound),
}

impl Player {
    /// A player that must [`Self::seek`] before it plays.
    pub fn new(course: Course) -> Self {
        Self { course, current: None, next: None, due: Samples::NEVER }
    }

    pub fn has_ended(&self) -> bool {
        self.next.is_none()
    }

    /// Starts the cue that is due.
    pub fn advance(&mut self, score: &Score) -> Sound {
        self.current = self.next;
        self.aim(self.next.and_then(|place| self.course.after(place, score)), score);
        sound_at(self.current, score)
    }

    fn aim(&mut self, next: Option<Place>, score: &Score) {
        self.next = next;
        self.due = next.map_or(Samples::NEVER, |place| self.course.time_of(place, score));
    }

    /// For a launched song, whose position is its own: if a new course repeats differently, passes
    /// are counted from this one, so that the place within it stays.
    pub fn carry_over(&mut self, new: &mut Course, now: Samples) {
        if (new.period, new.passes) == (self.course.period, self.course.passes) {
            return;
        }
        let pass = self.course.place_at(now).0;
        let ticks = pass as f64 * self.course.period;
        new.position.value -= ticks;
        self.course.position.value -= ticks;
        for place in [&mut self.current, &mut self.next].into_iter().flatten() {
            place.pass -= pass;
        }
    }

    /// Takes a new course through the same score. `grace` is for [`Self::seek`], if it comes to that.
    pub fn follow(&mut self, course: Course, motion: Motion, grace: Samples, score: &Score, now: Samples) -> Landing {
        let old = std::mem::replace(&mut self.course, course);
        let is_within = |allowed: Samples, old_pass, new_pass| {
            let moved = course.ticks_into(new_pass, now) - old.ticks_into(old_pass, now);
            moved.abs() <= allowed.0 * old.pace.ticks_per_sample.max(course.pace.ticks_per_sample)
        };
        let pass = self.current.or(self.next).unwrap_or_default().pass;
        let (allowed, new_pass) = match motion {
            Motion::Drift { slack, .. } => (slack, pass),
            // A jump to the same spot of another pass, as when the host loops just as the song does.
            Motion::Jump { .. } => (Samples(2.0), course.place_at(now + Samples(2.0)).0),
        };
        let is_drift = matches!(motion, Motion::Drift { .. });
        if new_pass < course.passes && is_within(allowed, pass, new_pass) && (is_drift || self.current.is_some()) {
            self.current = self.current.map(|place| Place { pass: new_pass, ..place });
            self.aim(self.current.map_or(self.next, |place| course.after(place, score)), score);
            // Unless the song has just been told to loop, long after it ended.
            if self.due >= now - allowed.max(grace) {
                return Landing::Stay;
            }
        }
        self.seek(grace, score, now)
    }

    /// Finds the cue under the position. One that began up to `grace` ago is played from its start.
    pub fn seek(&mut self, grace: Samples, score: &Score, now: Samples) -> Landing {
        let course = self.course;
        // Looking a sample ahead keeps a position that was rounded down from sounding the cue before.
        let ticks = course.pace.last_chance(course.position.at(now + Samples(1.0) + HAIR));
        let pass = course.pass_at(ticks);
        let mut place = Place { pass, cue: score.index_at(ticks - pass as f64 * course.period) };
        if ticks < 0.0 {
            place = Place::default();
        }
        if course.time_of(place, score) >= now - grace {
            self.current = None;
            self.aim(Some(place), score);
            return Landing::Resume(Sound::Rest);
        }
        self.current = Some(place);
        self.aim(course.after(place, score), score);
        Landing::Resume(match sound_at(self.current, score) {
            Sound::Drum(_) => Sound::Rest,
            tone_or_rest => tone_or_rest,
        })
    }
}

fn sound_at(place: Option<Place>, score: &Score) -> Sound {
    place.and_then(|place| score.cues().get(place.cue)).map_or(Sound::Rest, |cue| cue.sound)
}
