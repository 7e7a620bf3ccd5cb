//! Follows the host's transport, and tells drift from jumps.

use derive_more::{Add, Sub};

use super::Clock;
use super::ramp::Ramp;
use crate::sound::Samples;

/// A time or a length in the host's quarter notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Add, Sub)]
pub struct Beats(pub f64);

/// What a host says at the start of a block. Any field may be missing or absurd.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transport {
    pub playing: bool,
    pub tempo: Option<f64>,
    pub beats: Option<Beats>,
    pub seconds: Option<f64>,
    pub bar_length: Option<Beats>,
    pub bar_start: Option<Beats>,
    pub loop_range: Option<(Beats, Beats)>,
}

/// How the host's position differs from the one that was expected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// It is `error` ahead. Up to `slack` is no reason to restart or to skip a note.
    Drift { error: Samples, slack: Samples },
    /// It is somewhere else. A note that began up to `grace` ago is still played from its start.
    Jump { grace: Samples },
}

const DEFAULT_TEMPO: f64 = 120.0;
const TEMPOS: (f64, f64) = (1.0, 1000.0);
/// Beyond this a position has no precision left.
const FARTHEST: f64 = 1e9;
const SLACK_SECONDS: f64 = 0.005;
/// On the original clock the tempo moves the song's start and its padding. In a ramp each block moves
/// them by less than this, and the song waits or catches up instead of jumping.
const REMAP_SECONDS: f64 = 0.25;
const GRACE_SECONDS: f64 = 0.001;
/// Ardour rounds its beats to this many parts.
const BEAT_PARTS: f64 = 1920.0;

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
    wrapped: Option<Samples>,
    last_sync: Samples,
    last_report: Transport,
}

impl Timeline {
    pub fn new(sample_rate: f64) -> Self {
        let ramp = |per_second: f64| Ramp { anchor: Samples(0.0), value: 0.0, per_sample: per_second / sample_rate };
        Self {
            sample_rate,
            playing: false,
            tempo: DEFAULT_TEMPO,
            bar_length: Beats(4.0),
            bar_start: Beats(0.0),
            beats: ramp(DEFAULT_TEMPO / 60.0),
            seconds: ramp(1.0),
            loop_range: None,
            wrap_due: Samples::NEVER,
            wrapped: None,
            last_sync: Samples(0.0),
            last_report: Transport::default(),
        }
    }

    pub fn slack(&self) -> Samples {
        Samples(SLACK_SECONDS * self.sample_rate)
    }

    fn grace(&self) -> Samples {
        Samples(GRACE_SECONDS * self.sample_rate)
    }

    /// Takes the host's word. Returns `None` if all is as expected, by the `clock` in use.
    #[inline]
    pub fn sync(&mut self, transport: &Transport, now: Samples, clock: Clock) -> Option<Motion> {
        let block = now - std::mem::replace(&mut self.last_sync, now);
        let since_wrap = self.wrapped.take().map(|wrapped| now - wrapped);
        self.bar_start = transport.bar_start.filter(|start| start.0.abs() < FARTHEST).unwrap_or_default();
        if self.expects(transport, now, clock) {
            return None;
        }
        Some(self.correct(transport, now, clock, block, since_wrap))
    }

    /// The usual case, in which notes stay exactly where they were whatever the size of the blocks.
    #[inline]
    fn expects(&self, transport: &Transport, now: Samples, clock: Clock) -> bool {
        let is_near = |reported: f64, ramp: &Ramp| (reported - ramp.at(now)).abs() < 0.01 * ramp.per_sample;
        let beats_agree = |Beats(beats)| is_near(beats, &self.beats) || is_rounding_of(beats, self.beats.at(now));
        let seconds_agree =
            |seconds| is_near(seconds, &self.seconds) || clock == Clock::Host && transport.beats.is_some();
        let last = &self.last_report;
        (transport.playing, transport.tempo, transport.bar_length) == (last.playing, last.tempo, last.bar_length)
            && transport.loop_range == last.loop_range
            && (!self.playing || transport.beats.is_none_or(beats_agree) && transport.seconds.is_none_or(seconds_agree))
    }

    #[cold]
    fn correct(
        &mut self,
        transport: &Transport,
        now: Samples,
        clock: Clock,
        block: Samples,
        since_wrap: Option<Samples>,
    ) -> Motion {
        self.last_report = *transport;
        let sane = |value: &f64| value.abs() < FARTHEST;
        let tempo = transport.tempo.filter(|tempo| sane(tempo) && *tempo > 0.0);
        let tempo = tempo.map_or(self.tempo, |tempo| tempo.clamp(TEMPOS.0, TEMPOS.1));
        let bar_length = transport.bar_length.filter(|bar| (0.01..1000.0).contains(&bar.0)).unwrap_or(Beats(4.0));
        let loop_range =
            transport.loop_range.filter(|(start, end)| sane(&start.0) && sane(&end.0) && end.0 - start.0 > 0.01);
        let rolling = self.playing && transport.playing;
        let (expected_beats, expected_seconds) =
            if rolling { (self.beats.at(now), self.seconds.at(now)) } else { (0.0, 0.0) };
        let (mut beats, mut seconds) =
            match (transport.beats.map(|beats| beats.0).filter(sane), transport.seconds.filter(sane)) {
                (Some(beats), Some(seconds)) => (self.unrounded(beats, seconds * tempo / 60.0, tempo), seconds),
                (Some(beats), None) => (beats, beats * 60.0 / tempo),
                (None, Some(seconds)) => (seconds * tempo / 60.0, seconds),
                (None, None) => (expected_beats, expected_seconds),
            };
        // After a block that straddles the loop's end, some hosts report a position past it.
        if let (Some(since), Some((start, end))) = (since_wrap, loop_range)
            && (0.0..(since + self.slack()).0 * self.beats.per_sample).contains(&(beats - end.0))
        {
            beats -= (end - start).0;
            seconds -= (end - start).0 * 60.0 / tempo;
        }

        // A host reports a change of tempo only at the next block, by when the position has moved on.
        let slack = self.slack() + block * (tempo / self.tempo - 1.0).abs() + since_wrap.unwrap_or_default();
        let error = Samples(match clock {
            Clock::Host => (beats - expected_beats) / self.beats.per_sample,
            Clock::Original => (seconds - expected_seconds) * self.sample_rate,
        });
        let motion = if !self.playing && transport.playing {
            Motion::Jump { grace: self.grace() }
        } else if !rolling || error.0.abs() <= slack.0 {
            let is_remapped = clock == Clock::Original && tempo != self.tempo;
            let slack = if is_remapped { slack + Samples(REMAP_SECONDS * self.sample_rate) } else { slack };
            Motion::Drift { error: if rolling { error } else { Samples(0.0) }, slack }
        } else {
            Motion::Jump {
                grace: self.grace() + since_wrap.unwrap_or_else(|| self.overshoot(beats, expected_beats, block)),
            }
        };

        (self.playing, self.tempo, self.bar_length, self.loop_range) =
            (transport.playing, tempo, bar_length, loop_range);
        self.beats.per_sample = tempo / 60.0 / self.sample_rate;
        self.move_to(now, beats, seconds);
        motion
    }

    /// Until the tempo first changes, the time says exactly where beats that were rounded are.
    fn unrounded(&self, beats: f64, from_time: f64, tempo: f64) -> f64 {
        // Under a sample apart, it is the time that has been rounded.
        let samples_apart = (beats - from_time).abs() * 60.0 / tempo * self.sample_rate;
        if samples_apart > 0.99 && is_rounding_of(beats, from_time) { from_time } else { beats }
    }

    /// A jump back by whole sixteenths is a loop whose range the host did not give. Returns how far
    /// the last block ran past its end, in which the loop's first note should have begun.
    fn overshoot(&self, beats: f64, expected: f64, block: Samples) -> Samples {
        let to_samples = |sixteenths: f64| Samples(sixteenths / 4.0 / self.beats.per_sample);
        let (back, past) = ((expected - beats) * 4.0, to_samples((beats * 4.0).rem_euclid(1.0)));
        let is_loop = back > 0.5 && to_samples((back - back.round()).abs()) < self.grace() * 0.5;
        if is_loop && past <= block { past } else { Samples(0.0) }
    }

    fn move_to(&mut self, now: Samples, beats: f64, seconds: f64) {
        self.beats = Ramp { anchor: now, value: beats, ..self.beats };
        self.seconds = Ramp { anchor: now, value: seconds, ..self.seconds };
        let end = self.loop_range.filter(|_| self.playing).map(|(_, end)| self.beats.time_of(end.0));
        self.wrap_due = end.filter(|&end| end > now).unwrap_or(Samples::NEVER);
    }

    /// Goes back to the start of the host's loop, in the middle of a block.
    pub fn wrap(&mut self, now: Samples) -> Motion {
        let (start, end) = self.loop_range.unwrap_or_default();
        self.move_to(now, start.0, self.seconds.at(now) - (end - start).0 * 60.0 / self.tempo);
        self.wrapped = Some(now);
        Motion::Jump { grace: self.grace() }
    }

    /// The next line of a grid. One that has only just passed still counts.
    pub fn next_line(&self, grid: Beats, now: Samples) -> Beats {
        let lines = (self.beats.at(now - self.grace()) - self.bar_start.0) / grid.0;
        self.bar_start + Beats(lines.ceil() * grid.0)
    }
}

/// Whether a host's position is the expected one, rounded as Ardour does.
fn is_rounding_of(reported: f64, expected: f64) -> bool {
    let parts = reported * BEAT_PARTS;
    (reported - expected).abs() * BEAT_PARTS <= 1.0 && (parts - parts.round()).abs() < 1e-4
}
