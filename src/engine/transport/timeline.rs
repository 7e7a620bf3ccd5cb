//! Runs the host's transport on between its reports.

use super::change::{GRACE_SECONDS, SLACK_SECONDS};
use super::report::{DEFAULT_BAR, is_sane};
use super::{Beats, Change, Expected, Report, Transport};
use crate::engine::Clock;
use crate::engine::ramp::Ramp;
use crate::sound::Samples;

const DEFAULT_TEMPO: f64 = 120.0;
/// A position this near the expected one, in samples, is that one.
const SAME_PLACE: f64 = 0.01;

/// The host's position as a function of the engine's time.
pub struct Timeline {
    pub sample_rate: f64,
    pub playing: bool,
    pub tempo: f64,
    pub bar_length: Beats,
    bar_start: Beats,
    pub beats: Ramp,
    pub seconds: Ramp,
    loop_range: Option<(Beats, Beats)>,
    /// When the host's loop will end.
    pub wrap_due: Samples,
    /// When the loop last ended, if that was within the last block.
    wrapped_at: Option<Samples>,
    /// When the last block began.
    synced_at: Samples,
    /// As the host gave it, so that the usual block needs no cleaning.
    last_transport: Transport,
}

impl Timeline {
    /// Stopped at the start.
    pub fn new(sample_rate: f64) -> Self {
        let ramp = |per_second: f64| Ramp { anchor: Samples(0.0), value: 0.0, per_sample: per_second / sample_rate };
        Self {
            sample_rate,
            playing: false,
            tempo: DEFAULT_TEMPO,
            bar_length: DEFAULT_BAR,
            bar_start: Beats(0.0),
            beats: ramp(DEFAULT_TEMPO / 60.0),
            seconds: ramp(1.0),
            loop_range: None,
            wrap_due: Samples::NEVER,
            wrapped_at: None,
            synced_at: Samples(0.0),
            last_transport: Transport::default(),
        }
    }

    /// How far a song may move without restarting or skipping a note.
    pub fn slack(&self) -> Samples {
        Samples(SLACK_SECONDS * self.sample_rate)
    }

    fn grace(&self) -> Samples {
        Samples(GRACE_SECONDS * self.sample_rate)
    }

    /// Takes the host's word at the start of a block.
    ///
    /// Returns `None` if all is as expected, by the `clock` in use. Then nothing is touched, so
    /// notes stay exactly where they were whatever the size of the blocks.
    #[inline]
    pub fn sync(
        &mut self,
        transport: &Transport,
        now: Samples,
        clock: Clock,
        mend: impl FnOnce(&mut Report, &Expected),
    ) -> Option<Change> {
        let mut change = None;
        if !self.expects(transport, now, clock) {
            change = self.correct(transport, now, clock, mend);
        }
        self.bar_start = transport.bar_start.filter(|start| is_sane(start.0)).unwrap_or_default();
        self.synced_at = now;
        self.wrapped_at = None;
        change
    }

    /// The quick test, which nearly every block passes.
    #[inline]
    fn expects(&self, transport: &Transport, now: Samples, clock: Clock) -> bool {
        let last = &self.last_transport;
        transport.playing == last.playing
            && transport.tempo == last.tempo
            && transport.bar_length == last.bar_length
            && transport.loop_range == last.loop_range
            && self.is_at(transport.beats, transport.seconds, now, clock)
    }

    #[cold]
    fn correct(
        &mut self,
        transport: &Transport,
        now: Samples,
        clock: Clock,
        mend: impl FnOnce(&mut Report, &Expected),
    ) -> Option<Change> {
        self.last_transport = *transport;
        let expected = self.expected(now);
        let mut report = Report::clean(transport, &expected);
        mend(&mut report, &expected);
        if self.agrees_with(&report, now, clock) {
            return None;
        }
        let change = Change::classify(&report, &expected, clock);
        self.apply(&report, now);
        Some(change)
    }

    fn expected(&self, now: Samples) -> Expected {
        Expected {
            sample_rate: self.sample_rate,
            playing: self.playing,
            tempo: self.tempo,
            beats: Beats(self.beats.at(now)),
            seconds: self.seconds.at(now),
            block: now - self.synced_at,
            since_wrap: self.wrapped_at.map(|wrapped_at| now - wrapped_at),
        }
    }

    fn agrees_with(&self, report: &Report, now: Samples, clock: Clock) -> bool {
        report.playing == self.playing
            && report.tempo == self.tempo
            && report.bar_length == self.bar_length
            && report.loop_range == self.loop_range
            && self.is_at(Some(report.beats), Some(report.seconds), now, clock)
    }

    /// Whether a position is the expected one, as far as it matters.
    #[inline]
    fn is_at(&self, beats: Option<Beats>, seconds: Option<f64>, now: Samples, clock: Clock) -> bool {
        if !self.playing {
            return true;
        }
        let is_on = |ramp: &Ramp, value: f64| (value - ramp.at(now)).abs() < SAME_PLACE * ramp.per_sample;
        let beats_agree = beats.is_none_or(|beats| is_on(&self.beats, beats.0));
        let seconds_agree = seconds.is_none_or(|seconds| is_on(&self.seconds, seconds));
        let seconds_are_unused = clock == Clock::Host && beats.is_some();
        beats_agree && (seconds_agree || seconds_are_unused)
    }

    fn apply(&mut self, report: &Report, now: Samples) {
        self.playing = report.playing;
        self.tempo = report.tempo;
        self.bar_length = report.bar_length;
        self.loop_range = report.loop_range;
        self.beats.per_sample = report.tempo / 60.0 / self.sample_rate;
        self.move_to(now, report.beats, report.seconds);
    }

    fn move_to(&mut self, now: Samples, beats: Beats, seconds: f64) {
        self.beats = Ramp { anchor: now, value: beats.0, ..self.beats };
        self.seconds = Ramp { anchor: now, value: seconds, ..self.seconds };
        self.wrap_due = Samples::NEVER;
        if let Some((_, end)) = self.loop_range {
            let end_time = self.beats.time_of(end.0);
            if self.playing && end_time > now {
                self.wrap_due = end_time;
            }
        }
    }

    /// Goes back to the start of the host's loop, in the middle of a block.
    pub fn wrap(&mut self, now: Samples) -> Change {
        let (start, end) = self.loop_range.unwrap_or_default();
        let loop_seconds = (end - start).0 * 60.0 / self.tempo;
        self.move_to(now, start, self.seconds.at(now) - loop_seconds);
        self.wrapped_at = Some(now);
        Change::Jump { grace: self.grace() }
    }

    /// The next line of a grid that starts with the bar. One that has only just passed still counts.
    pub fn next_line(&self, grid: Beats, now: Samples) -> Beats {
        let lines = (self.beats.at(now - self.grace()) - self.bar_start.0) / grid.0;
        self.bar_start + Beats(lines.ceil() * grid.0)
    }
}
