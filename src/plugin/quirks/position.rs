//! Positions that are not quite where the host is.

use crate::engine::{Beats, Expected, Report};
use crate::sound::Samples;

/// Ardour rounds its beats to this many parts.
const BEAT_PARTS: f64 = 1920.0;
const NEARLY_A_SAMPLE: f64 = 0.99;
const SIXTEENTH: f64 = 0.25;
/// How far a host's position may stray after the end of its loop.
const PAST_LOOP_SLACK_SECONDS: f64 = 0.005;
/// How far a jump may be from a whole number of sixteenths, and still be a loop.
const HIDDEN_LOOP_SLACK_SECONDS: f64 = 0.0005;

/// Corrects a report that was not the expected one.
pub fn mend_position(report: &mut Report, expected: &Expected) {
    undo_rounding(report, expected);
    bring_back_into_loop(report, expected);
    notice_hidden_loop(report, expected);
}

/// Rounded beats would move notes by up to half a millisecond, differently for each size of block.
fn undo_rounding(report: &mut Report, expected: &Expected) {
    let runs_on = expected.playing && report.tempo == expected.tempo;
    if runs_on && is_rounding_of(report.beats, expected.beats) {
        report.beats = expected.beats;
        return;
    }
    // Until the tempo first changes, the time says exactly where the beats are.
    let from_time = Beats(report.seconds * report.tempo / 60.0);
    let samples_apart = (report.beats - from_time).0.abs() * 60.0 / report.tempo * expected.sample_rate;
    // Under a sample apart, it is the time that has been rounded.
    if samples_apart > NEARLY_A_SAMPLE && is_rounding_of(report.beats, from_time) {
        report.beats = from_time;
    }
}

fn is_rounding_of(reported: Beats, exact: Beats) -> bool {
    let parts = reported.0 * BEAT_PARTS;
    let is_whole = (parts - parts.round()).abs() < 1e-4;
    is_whole && (reported - exact).0.abs() * BEAT_PARTS <= 1.0
}

/// After a block that straddles the loop's end, some hosts go on counting past it.
fn bring_back_into_loop(report: &mut Report, expected: &Expected) {
    let Some(since_wrap) = expected.since_wrap else { return };
    let Some((start, end)) = report.loop_range else { return };
    let past_end = expected.duration_of(report.beats - end);
    let slack = Samples(PAST_LOOP_SLACK_SECONDS * expected.sample_rate);
    if past_end >= Samples(0.0) && past_end < since_wrap + slack {
        let length = end - start;
        report.beats = report.beats - length;
        report.seconds -= length.0 * 60.0 / report.tempo;
    }
}

/// A jump back by whole sixteenths is a loop whose range the host did not give. The last block ran
/// past its end, so the loop's first note is late, and must not be taken for one that is over.
fn notice_hidden_loop(report: &mut Report, expected: &Expected) {
    let sixteenths_back = (expected.beats - report.beats).0 / SIXTEENTH;
    let whole_sixteenths = sixteenths_back.round();
    let off_grid = Beats((sixteenths_back - whole_sixteenths).abs() * SIXTEENTH);
    let slack = Samples(HIDDEN_LOOP_SLACK_SECONDS * expected.sample_rate);
    let is_loop = whole_sixteenths >= 1.0 && expected.duration_of(off_grid) < slack;

    let past_sixteenth = Beats(report.beats.0.rem_euclid(SIXTEENTH));
    let past_start = expected.duration_of(past_sixteenth);
    if is_loop && past_start <= expected.block {
        report.jump_is_late_by = past_start;
    }
}
