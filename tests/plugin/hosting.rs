//! What hosts do that their formats allow: any sample rate, bounces, and their own ways with notes.

use ::vst3::Steinberg::Vst::ParameterInfo_::ParameterFlags_;
use clack_extensions::params::ParamInfoFlags;
use serde_json::json;

use crate::daw::*;
use crate::support::*;
use crate::vst3::{AtLoopEnd, OFFLINE, REALTIME, Vst3};

/// Its fifth beat is a rest, where the first is a drum.
const SONG: &str = "q9cdex+gab";
const LOOP_END: usize = 4 * BEAT;
const UNUSABLE_RATES: [f64; 4] = [1.0, 1234.57, 7999.0, 1e6];

fn just_after_the_loop(audio: &[f32]) -> f32 {
    peak(&audio[LOOP_END + 2 * LATENCY + 1..][..100])
}

#[test]
fn a_vst3_bounce_runs_through_a_marked_loop_and_playback_after_it_wraps() {
    let mut host = Vst3::new(&state_json(SONG, json!({})));
    host.block = 2048;
    for _ in 0..2 {
        host.set_up(OFFLINE, RATE);
        host.cycle = Some((0..LOOP_END, AtLoopEnd::RunsThrough));
        assert_same(&host.run(5 * BEAT), &Daw::playing(SONG, json!({})).run(5 * BEAT));

        host.set_up(REALTIME, RATE);
        host.cycle = Some((0..LOOP_END, AtLoopEnd::Straddles));
        assert!(just_after_the_loop(&host.run(5 * BEAT)) > 0.2);
    }
}

#[test]
fn a_vst3_host_may_announce_a_bounce_only_in_the_setup_or_only_in_each_block() {
    for (setup_mode, block_mode) in [(OFFLINE, REALTIME), (REALTIME, OFFLINE)] {
        let mut host = Vst3::new(&state_json(SONG, json!({})));
        host.set_up(setup_mode, RATE);
        host.block_mode = block_mode;
        host.cycle = Some((0..LOOP_END, AtLoopEnd::RunsThrough));
        assert_eq!(just_after_the_loop(&host.run(5 * BEAT)), 0.0);
    }
}

#[test]
fn a_clap_bounce_runs_through_a_marked_loop_without_a_restart() {
    let mut daw = Daw::playing(SONG, json!({}));
    daw.set_offline(true);
    daw.roll.cycle = Some((0.0..4.0, Looping::RunsThrough));
    assert_same(&daw.run(5 * BEAT), &Daw::playing(SONG, json!({})).run(5 * BEAT));

    daw.set_offline(false);
    daw.roll.cycle = Some((0.0..4.0, Looping::Straddles));
    daw.roll.seek(0.0);
    assert!(just_after_the_loop(&daw.run(5 * BEAT)) > 0.2);
}

#[test]
fn every_sample_rate_activates_and_one_past_the_limits_is_silent() {
    let mut daw = Daw::playing("wc", json!({}));
    let mut host = Vst3::new(&state_json("wc", json!({})));
    for rate in UNUSABLE_RATES {
        assert!(daw.activate(rate) && host.set_up(REALTIME, rate));
        assert_eq!([peak(&daw.press(69).run(2000)), peak(&host.run(2000))], [0.0; 2]);
    }
    assert!(daw.activate(RATE) && host.set_up(REALTIME, RATE));
    daw.roll.seek(0.0);
    daw.hears(60);
    assert_near(hertz(&host.run(4800)[200..], RATE), zzt_hertz(60), 0.01);
}

#[test]
fn a_vst3_note_on_of_velocity_0_is_a_note_off() {
    let mut host = Vst3::new(&state_json("", json!({})));
    host.note_on(0, 69, 0.8);
    host.note_on(4800, 69, 0.0);
    let audio = host.run(6000);
    assert_near(hertz(&audio[200..4800], RATE), zzt_hertz(69), 0.01);
    assert_eq!(peak(&audio[4800 + 2 * LATENCY + 1..]), 0.0);
}

#[test]
fn the_parameter_that_marks_edits_is_writable_and_cannot_be_automated() {
    let unwanted = ParamInfoFlags::IS_READONLY | ParamInfoFlags::IS_AUTOMATABLE | ParamInfoFlags::IS_MODULATABLE;
    let mut daw = Daw::new();
    assert_eq!(daw.flags("Edits") & unwanted, ParamInfoFlags::empty());
    assert!(daw.flags("Gain").contains(ParamInfoFlags::IS_AUTOMATABLE));

    let host = Vst3::new(&state_json("", json!({})));
    assert_eq!(host.parameter("Edits").flags & (ParameterFlags_::kIsReadOnly | ParameterFlags_::kCanAutomate), 0);
    assert_eq!(host.parameter("Gain").flags, ParameterFlags_::kCanAutomate);
}
