use clack_host::events::event_types::TransportFlags;
use serde_json::{Value, json};

use crate::daw::*;
use crate::support::*;

const ALBUM: &str = "; $SONG 1\nwc\n; $SONG 2\nwe\n; $SONG 3\nwg";
const BASS_DRUM: u8 = 36;

fn onsets(song: &str, parameters: Value, frames: usize) -> Vec<(usize, u8)> {
    let mut daw = Daw::playing(song, parameters);
    daw.run(frames);
    daw.onsets()
}

#[track_caller]
fn assert_onsets(daw: &Daw, expected: impl IntoIterator<Item = (f64, u8)>, tolerance: f64) {
    let (actual, expected) = (daw.onsets(), Vec::from_iter(expected));
    let agree = actual.iter().zip(&expected).all(|(a, b)| a.1 == b.1 && (a.0 as f64 - b.0).abs() <= tolerance);
    assert!(agree && actual.len() == expected.len(), "{actual:?}\n{expected:?}");
}

#[test]
fn the_sequenced_notes_leave_as_midi() {
    let mut daw = Daw::playing("ccx9+d", json!({ "loop": false, "transpose": 1 }));
    daw.run(6 * TICK);
    let ticks = Vec::from_iter(daw.notes.iter().map(|&(time, key, on)| (time as f64 / TICK as f64, key, on)));
    let expected =
        [(0.0, 61), (1.0, 61), (3.0, BASS_DRUM), (4.0, 75)].map(|(at, key)| [(at, key, true), (at + 1.0, key, false)]);
    assert_eq!(ticks, expected.concat());
}

#[test]
fn start_speed_loop_and_lengths_place_the_notes() {
    let at = |ticks: &[f64]| Vec::from_iter(ticks.iter().map(|ticks| ((ticks * TICK as f64) as usize, 60)));
    assert_eq!(onsets("sc", json!({}), 5 * TICK), at(&[0.0, 2.0, 4.0]));
    assert_eq!(onsets("sc", json!({ "loop": false }), 5 * TICK), at(&[0.0]));
    assert_eq!(onsets("sc", json!({ "start": 0.5, "speed": 4.0 }), 5 * TICK), at(&[4.0, 4.5]));
    assert_eq!(onsets("sc", json!({ "speed": 0.25 }), 9 * TICK), at(&[0.0, 8.0]));
    assert_eq!(onsets("i3c", json!({ "lengths": "exact" }), 4 * TICK + 1), [0, 4000, 8000, 12_000].map(|at| (at, 60)));
    assert_eq!(onsets("#play c\n/i\n#play c", json!({ "game-timing": true }), 8 * TICK), at(&[0.0, 6.0, 7.0]));
    let original = onsets("c", json!({ "clock": "original", "start": 1.0 }), BEAT + 3000);
    assert_eq!(original, [(BEAT, 60), (BEAT + (TICK_SECONDS * RATE) as usize, 60)]);
}

#[test]
fn repeats_are_padded_to_beats_and_to_bars_of_any_signature() {
    for (clock, grid, signature, period) in [
        ("host", "beat", (4, 4), 16),
        ("host", "bar", (4, 4), 32),
        ("host", "bar", (7, 8), 28),
        ("host", "bar", (5, 4), 40),
        ("original", "bar", (3, 4), 24),
    ] {
        let mut daw = Daw::playing("q.c", json!({ "clock": clock, "loop-length": grid }));
        daw.roll.signature = signature;
        assert_eq!(peak(&daw.run(2 * period * TICK + 1)[13 * TICK..period * TICK]), 0.0);
        assert_eq!(daw.onsets(), [0, 1, 2].map(|repeat| (repeat * period * TICK, 60)));
    }
}

#[test]
fn track_picks_a_song_of_the_album_while_it_plays() {
    Daw::playing(ALBUM, json!({ "track": 2 })).hears(64).set("Track", "1").hears(60).set("Track", "99").hears(67);
}

#[test]
fn after_a_seek_a_tone_resumes_and_a_drum_that_has_begun_does_not() {
    let mut daw = Daw::playing("q9ce", json!({}));
    daw.roll.seek(2.3);
    daw.hears(64).roll.seek(1.5);
    daw.hears(60).roll.seek(0.01);
    daw.hears_nothing().roll.seek(0.0);
    assert!(peak(&daw.run(600)) > 0.2);
    assert_eq!(Vec::from_iter(daw.onsets().iter().map(|onset| onset.1)), [64, 60, BASS_DRUM]);
}

#[test]
fn a_host_loop_neither_doubles_nor_loses_its_first_note() {
    use Looping::*;
    for (tempo, clock) in [(120.0, "host"), (133.0, "host"), (133.0, "original")] {
        for (looping, start) in [Splits, SendsEvent, Straddles, ReportsPastEnd, DropsOvershoot]
            .into_iter()
            .flat_map(|it| [(it, 0.0), (it, 4.0)])
        {
            let mut daw = Daw::playing("q.9dwe", json!({ "clock": clock, "start": start }));
            (daw.roll.tempo, daw.roll.cycle) = (tempo, Some((start..start + 2.0, looping)));
            daw.roll.seek(start);
            let pass = 120.0 / tempo * RATE;
            daw.run((3.9 * pass) as usize);
            assert_eq!(
                Vec::from_iter(daw.onsets().iter().map(|onset| onset.1)),
                [BASS_DRUM, 62].repeat(4),
                "{looping:?} {tempo}"
            );
            if looping != DropsOvershoot {
                daw.onsets()
                    .iter()
                    .step_by(2)
                    .zip(0..)
                    .for_each(|(onset, count)| assert_near(onset.0 as f64, f64::from(count) * pass, 1.01));
            }
        }
    }
}

#[test]
fn a_loop_whose_range_is_not_given_still_plays_its_first_note_once() {
    // The second song repeats just where the host does.
    for (song, looping) in
        ["q9dxx", "q9d"].into_iter().flat_map(|song| [(song, Looping::Splits), (song, Looping::Straddles)])
    {
        let mut daw = Daw::playing(song, json!({}));
        (daw.roll.tempo, daw.roll.cycle, daw.roll.hides) =
            (133.0, Some((0.0..2.0, looping)), TransportFlags::IS_LOOP_ACTIVE);
        let beat = 60.0 / 133.0 * RATE;
        daw.run((7.9 * beat) as usize);
        assert_onsets(&daw, (0..8).map(|count| (f64::from(count) * beat, [BASS_DRUM, 62][count as usize % 2])), 512.0);
    }
}

#[test]
fn a_count_in_is_silent_and_the_song_starts_on_its_sample() {
    let mut daw = Daw::playing("qc", json!({}));
    daw.roll.seek(-1.0);
    let samples = daw.run(BEAT + 1000);
    assert_eq!(peak(&samples[..BEAT]), 0.0);
    assert_near(crossings(&samples, LEVEL / 2.0, true)[0], (BEAT + LATENCY) as f64, 0.01);
}

#[test]
fn tempo_steps_and_ramps_play_every_note_once_and_in_step() {
    let maps: [fn(usize) -> f64; 3] = [
        |sample| if sample < 50_100 { 70.0 } else { 200.0 },
        |sample| if sample < 50_100 { 200.0 } else { 70.0 },
        |sample| 60.0 + sample as f64 / 700.0,
    ];
    for (tempo_at, block) in maps.into_iter().flat_map(|map| [(map, 64), (map, 1024)]) {
        let (mut daw, mut beats, mut expected) = (Daw::playing("c9d6", json!({})), 0.0, Vec::new());
        daw.blocks = vec![block];
        for sample in 0..102_400 {
            if sample % block == 0 {
                (daw.roll.tempo, daw.roll.beats) = (tempo_at(sample), beats);
                daw.run(block);
            }
            if beats * 8.0 >= expected.len() as f64 {
                expected.push((sample as f64, [60, BASS_DRUM, 62, 38][expected.len() % 4]));
            }
            beats += tempo_at(sample) / 60.0 / RATE;
        }
        let last = daw.onsets().last().unwrap().0;
        assert_near(last as f64, expected.last().unwrap().0, 4.0);
        assert_onsets(&daw, expected, 2.0 * block as f64);
    }
}

#[test]
fn jitter_never_restarts_or_skips_a_note() {
    let mut daw = Daw::playing("c9", json!({}));
    for block in 0..590 {
        daw.roll.error_beats = [0.0, 0.002, -0.002, 0.001][block % 4];
        daw.run(100);
    }
    assert_onsets(&daw, (0..20).map(|tick| ((tick * TICK) as f64, [60, BASS_DRUM][tick % 2])), 50.0);
}

#[test]
fn missing_transport_fields_are_worked_out_from_the_rest() {
    use TransportFlags as Has;
    let (beats, seconds) = (Has::HAS_BEATS_TIMELINE, Has::HAS_SECONDS_TIMELINE);
    for (clock, hides) in ["host", "original"].into_iter().flat_map(|clock| {
        [beats, seconds, Has::HAS_TEMPO, Has::HAS_TIME_SIGNATURE, beats | seconds, Has::all() - Has::IS_PLAYING]
            .map(|hides| (clock, hides))
    }) {
        let play = |hides| {
            let mut daw = Daw::playing("c9de", json!({ "clock": clock, "loop-length": "beat" }));
            daw.roll.hides = hides;
            daw.run(2 * BEAT)
        };
        assert_same(&play(hides), &play(Has::empty()));
    }
    let mut daw = Daw::playing("wc", json!({}));
    daw.hears(60).process(512, None);
    assert_eq!(peak(&daw.audio[4900..]), 0.0);
}

#[test]
fn stopping_ends_the_note_and_leaves_the_keys_live() {
    let mut daw = Daw::playing("wc", json!({}));
    daw.hears(60).roll.playing = false;
    daw.hears_nothing().press(69).hears(69).release(69).roll.playing = true;
    daw.hears(60);
}

#[test]
fn edits_and_parameter_changes_stay_in_step_with_the_host() {
    let mut daw = Daw::playing("qcdef", json!({}));
    daw.run(BEAT + 5000);
    // The sounding note is the same in both songs, so it must not even restart.
    daw.load("qcdgf", json!({}));
    daw.run(2 * BEAT - 5000);
    assert_same(&daw.audio, &Daw::playing("qcdgf", json!({})).run(3 * BEAT));

    daw.set("Speed", "0.5").hears(62).set("Start beat", "3").hears(60).set("Clock", "Original").hears(60);
    daw.set("Mode", "Keys").hears_nothing().set("Mode", "Sequencer").hears(60).load("", json!({}));
    daw.hears_nothing();

    let mut daw = Daw::playing("qc", json!({ "loop": false }));
    daw.run(3 * BEAT + 100);
    daw.set("Loop", "On").hears(60).set("Loop", "Off").hears_nothing();
}

#[test]
fn the_block_size_changes_nothing_and_two_bounces_are_identical() {
    for parameters in [
        json!({}),
        json!({ "clock": "original", "speaker": "cone", "voices": "poly", "release": 30.0, "glide": 40.0 }),
        json!({ "device": "nes-pulse", "speaker": "piezo", "voices": "arpeggio", "lengths": "exact" }),
    ] {
        let bounce = |daw: &mut Daw, blocks: &[usize]| {
            (daw.blocks, daw.roll.tempo) = (blocks.into(), 133.0);
            daw.roll.seek(0.0);
            daw.processor.as_mut().unwrap().reset();
            let song = daw.run(20_011);
            let keys = daw.press(50).press(57).press(30).midi([0xb0, 1, 90]).run(9001);
            [song, keys, daw.release(50).release(57).run(9000)].concat()
        };
        let mut daw = Daw::playing("c9i3+de4tx--f", parameters);
        let first = bounce(&mut daw, &[512]);
        assert_eq!(bounce(&mut daw, &[512]), first);
        for blocks in [&[1][..], &[7], &[64], &[8192], &[1, 8192, 33, 500, 2, 1021]] {
            assert_same(&bounce(&mut daw, blocks), &first);
        }
        daw.roll.rounds = true;
        assert_same(&bounce(&mut daw, &[100]), &first);
    }
}

fn drums(daw: &Daw) -> usize {
    daw.onsets().iter().filter(|onset| onset.1 == BASS_DRUM).count()
}

#[test]
fn a_change_in_the_block_of_a_jump_keeps_the_first_drum() {
    let changes: [fn(&mut Daw); 3] =
        [|daw| daw.load("q9ddd", json!({})), |daw| _ = daw.set("Lengths", "Exact"), |daw| _ = daw.midi([0xb0, 120, 0])];
    for change in changes {
        let mut daw = Daw::playing("q9ccc", json!({}));
        daw.roll.seek(8.0 + 0.7 / BEAT as f64);
        change(&mut daw);
        daw.run(512);
        assert_eq!(drums(&daw), 1);
    }
}

#[test]
fn automation_costs_no_loop_its_first_drum() {
    let mut hidden_loop = Daw::playing("q9dxx", json!({}));
    (hidden_loop.roll.cycle, hidden_loop.roll.hides) =
        (Some((0.0..2.0, Looping::Straddles)), TransportFlags::IS_LOOP_ACTIVE);
    let mut launch = Daw::with(
        "q9d",
        json!({ "mode": "trigger", "trigger-hold": "held", "device": "nes-pulse", "clock": "original" }),
    );
    launch.press(60);
    for (mut daw, expected) in [(hidden_loop, 10), (launch, 12)] {
        (0..930).for_each(|block| drop(daw.set("Gain", ["-12", "-13"][block % 2]).run(512)));
        assert_eq!(drums(&daw), expected);
    }
}

#[test]
fn on_the_original_clock_a_tempo_ramp_repeats_no_note() {
    for parameters in
        [json!({ "clock": "original", "start": 64.0 }), json!({ "clock": "original", "loop-length": "bar" })]
    {
        let mut daw = Daw::playing("i9cdef6gab", parameters);
        daw.roll.seek(80.0);
        for _ in 0..1000 {
            daw.roll.tempo -= 0.02;
            daw.run(512);
        }
        let order = [BASS_DRUM, 60, 62, 64, 65, 38, 67, 69, 71];
        let places =
            Vec::from_iter(daw.onsets().iter().map(|onset| order.iter().position(|&key| key == onset.1).unwrap()));
        assert!(places.len() > 5 && places.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 9), "{places:?}");
    }
}

#[test]
fn on_the_original_clock_a_loop_with_a_tempo_change_keeps_its_first_drum() {
    let mut daw = Daw::playing("q9wcccc", json!({ "clock": "original" }));
    daw.roll.cycle = Some((0.0..2.0, Looping::Straddles));
    for _ in 0..500 {
        let (tempo, beats) = (if daw.roll.beats < 1.0 { 120.0 } else { 60.0 }, daw.roll.beats);
        daw.roll.tempo = tempo;
        daw.roll.seconds = beats.min(1.0) / 2.0 + (beats - 1.0).max(0.0);
        daw.run(512);
    }
    assert_eq!(drums(&daw), 4);
}
