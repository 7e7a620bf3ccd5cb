use super::*;
use crate::engine::Clock;
use crate::sound::Samples;

/// At 120 BPM and 48 kHz.
const BEAT: f64 = 24_000.0;

fn playing_at(beats: f64) -> Transport {
    Transport { playing: true, tempo: Some(120.0), beats: Some(Beats(beats)), ..Transport::default() }
}

fn sync(timeline: &mut Timeline, transport: Transport, now: f64) -> Option<Change> {
    timeline.sync(&transport, Samples(now), Clock::Host, |_, _| {})
}

fn started() -> Timeline {
    let mut timeline = Timeline::new(48_000.0);
    assert_eq!(sync(&mut timeline, playing_at(0.0), 0.0), Some(Change::Start { grace: Samples(48.0) }));
    timeline
}

#[test]
fn a_host_that_runs_straight_on_changes_nothing() {
    assert_eq!(sync(&mut started(), playing_at(1.0), BEAT), None);
}

#[test]
fn up_to_five_milliseconds_is_drift_and_more_is_a_jump() {
    let change = sync(&mut started(), playing_at(1.0 + 200.0 / BEAT), BEAT);
    assert!(matches!(change, Some(Change::Drift { error, .. }) if (error.0 - 200.0).abs() < 1e-6), "{change:?}");
    assert_eq!(sync(&mut started(), playing_at(1.0 + 250.0 / BEAT), BEAT), Some(Change::Jump { grace: Samples(48.0) }));
}

#[test]
fn a_tempo_that_changed_within_the_last_block_is_no_jump() {
    let doubled = Transport { tempo: Some(240.0), ..playing_at(1.9) };
    assert!(matches!(sync(&mut started(), doubled, BEAT), Some(Change::Drift { .. })));
}

#[test]
fn stopping_is_a_stop_wherever_the_host_goes() {
    assert_eq!(sync(&mut started(), Transport { playing: false, ..playing_at(50.0) }, BEAT), Some(Change::Stop));
}

#[test]
fn absurd_values_leave_the_position_running() {
    let mut timeline = started();
    let absurd = Transport { tempo: Some(f64::NAN), bar_length: Some(Beats(-1.0)), ..playing_at(f64::INFINITY) };
    assert_eq!(sync(&mut timeline, absurd, BEAT), None);
    assert_eq!(timeline.beats.at(Samples(2.0 * BEAT)), 2.0);
}

#[test]
fn a_loop_ends_within_a_block_and_the_next_report_is_expected() {
    let looped = |beats| Transport { loop_range: Some((Beats(1.0), Beats(3.0))), ..playing_at(beats) };
    let mut timeline = Timeline::new(48_000.0);
    sync(&mut timeline, looped(2.5), 0.0);
    assert_eq!(timeline.wrap_due, Samples(BEAT / 2.0));
    timeline.wrap(timeline.wrap_due);
    assert_eq!(sync(&mut timeline, looped(1.5), BEAT), None);
}

#[test]
fn a_report_that_is_mended_to_the_expected_one_changes_nothing() {
    let mend = |report: &mut Report, expected: &Expected| report.beats = expected.beats;
    assert_eq!(started().sync(&playing_at(7.0), Samples(BEAT), Clock::Host, mend), None);
}
