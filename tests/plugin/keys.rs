use clack_host::events::Match;
use clack_host::events::event_types::{MidiEvent, NoteChokeEvent, NoteOffEvent, NoteOnEvent};
use clack_host::prelude::Pckn;
use serde_json::{Value, json};

use crate::daw::*;
use crate::support::*;

const PEDAL_DOWN: [u8; 3] = [0xb0, 64, 127];
const PEDAL_UP: [u8; 3] = [0xb0, 64, 0];

fn keys(parameters: Value) -> Daw {
    Daw::with("", parameters)
}

/// A drum as a song plays it, with the latency.
fn drum(digit: char) -> Vec<f32> {
    render(&digit.to_string(), &original_clock(), 48_000)[..1000].to_vec()
}

fn strike(daw: &mut Daw, status: u8, key: u8) -> Vec<f32> {
    daw.midi([status, key, 100]).run(LATENCY + 1000)[LATENCY..].to_vec()
}

/// The lengths in timer clocks of a wave's half-periods.
fn halves(samples: &[f32]) -> Vec<f64> {
    let mut edges = [crossings(samples, 0.0, true), crossings(samples, 0.0, false)].concat();
    edges.sort_by(f64::total_cmp);
    edges.windows(2).map(|pair| (pair[1] - pair[0]) / RATE * TIMER_HZ).collect()
}

#[test]
fn keys_and_drums_start_and_stop_on_their_samples() {
    let mut daw = Daw::new();
    let samples = daw.send(NoteOnEvent::new(101, note(36), 1.0)).send(NoteOffEvent::new(333, note(36), 0.0)).run(512);
    assert_near(crossings(&samples, LEVEL / 2.0, true)[0], 125.0, 0.01);
    assert_near(crossings(&samples, LEVEL / 2.0, false)[0], 357.0, 0.01);
    for digit in "012456789".chars() {
        let samples = daw.send(NoteOnEvent::new(77, note(24 + digit as u16 - 48), 1.0)).run(77 + LATENCY + 1000);
        assert_same(&samples[77 + LATENCY..], &drum(digit));
    }
    for silent in [0, 23, 27, 34, 35] {
        daw.press(silent).hears_nothing();
    }
    daw.press(127).hears(127);
}

#[test]
fn the_last_key_wins_and_hands_back_to_one_still_held() {
    Daw::new()
        .press(60)
        .hears(60)
        .press(64)
        .hears(64)
        .press(67)
        .hears(67)
        .release(64)
        .hears(67)
        .release(67)
        .hears(60)
        .release(60)
        .hears_nothing();
}

#[test]
fn the_pedal_prolongs_the_last_key_but_never_returns_to_one_that_is_up() {
    let mut daw = Daw::new();
    daw.midi(PEDAL_DOWN).press(60).release(60).hears(60).press(64).press(67).hears(67).release(67).hears(64);
    daw.release(64).hears(64).midi(PEDAL_UP).hears_nothing();
    daw.midi(PEDAL_DOWN).press(60).midi(PEDAL_UP).hears(60).midi([0x90, 60, 0]).hears_nothing();
}

#[test]
fn a_drum_interrupts_the_tone_which_then_resumes() {
    let mut daw = Daw::new();
    daw.press(69).hears(69);
    // A key on the drum's own sample waits for it too.
    assert_same(&daw.press(33).press(24).press(72).run(LATENCY + 640)[2 * LATENCY..], &drum('9')[LATENCY..640]);
    daw.hears(72);
}

#[test]
fn a_held_key_takes_the_speaker_from_the_song() {
    let mut daw = Daw::playing("s.c9wc", json!({}));
    daw.hears(60).press(69).hears(69).hears(69).hears(69).release(69).hears(60);
    Daw::playing("wc", json!({ "mode": "keys" })).hears_nothing();
}

#[test]
fn arpeggio_keys_take_turns_at_their_rate_and_in_their_order() {
    for (order, ticks, expected) in [
        ("up", 1, [60, 64, 67, 60, 64, 67]),
        ("down", 2, [67, 64, 60, 67, 64, 60]),
        ("up-down", 1, [60, 64, 67, 64, 60, 64]),
        ("played", 3, [64, 67, 60, 64, 67, 60]),
    ] {
        let mut daw = keys(json!({ "voices": "arpeggio", "arp-order": order, "arp-rate": ticks }));
        let samples = daw.press(64).press(67).press(60).run(6 * ticks * TICK);
        for (turn, key) in samples.chunks(ticks * TICK).zip(expected) {
            assert_near(hertz(&turn[2 * LATENCY..], RATE), zzt_hertz(key), 0.1);
        }
        daw.release(64).release(60).hears(67).hears(67).release(67).hears_nothing();
    }
}

#[test]
fn poly_has_sixteen_speakers_steals_the_oldest_and_keeps_drums_apart() {
    let chord = [60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76];
    let full_level = json!({ "voices": "poly", "headroom": false });
    let mut daw = keys(full_level.clone());
    chord.into_iter().for_each(|key| drop(daw.press(key).run(10)));
    let spectrum = Spectrum::new(&daw.run(70_000)[100..], RATE);
    assert_eq!(
        Vec::from_iter(chord.into_iter().filter(|&key| spectrum.amplitude(zzt_hertz(key.into())) > 0.3)),
        chord[1..]
    );
    chord[2..].iter().for_each(|&key| _ = daw.release(key));
    daw.hears(61).release(61).hears_nothing();

    let alone = |key| keys(full_level.clone()).press(key).run(2000);
    let sum =
        Vec::from_iter(alone(69).iter().zip(alone(33)).zip(alone(28)).map(|((tone, bass), snare)| tone + bass + snare));
    assert_same(&daw.press(69).press(33).press(28).run(2000), &sum);
}

#[test]
fn every_way_of_ending_notes_leaves_none_stuck() {
    let everything = Pckn::match_all();
    let endings: [&dyn Fn(&mut Daw) -> &mut Daw; 5] = [
        &|daw| daw.midi([0xb0, 123, 0]),
        &|daw| daw.midi(PEDAL_DOWN).set("Release", "900").midi([0xb3, 120, 0]),
        &|daw| daw.midi(PEDAL_DOWN).set("Release", "900").send(NoteChokeEvent::new(0, everything)),
        &|daw| daw.send(NoteOffEvent::new(0, everything, 0.0)),
        &|daw| daw.midi(PEDAL_DOWN).release(60).release(64).midi([0xb0, 121, 0]),
    ];
    for (voices, end) in ["mono", "arpeggio", "poly"].into_iter().flat_map(|voices| endings.map(|end| (voices, end))) {
        let mut daw = keys(json!({ "voices": voices }));
        assert!(peak(&daw.press(60).press(64).run(1000)) > 0.2);
        end(&mut daw).hears_nothing();
    }
    let mut daw = keys(json!({ "voices": "poly" }));
    daw.press(60).hears(60).set("Voices", "Mono").hears(60).set("Mode", "Trigger").hears_nothing();
}

#[test]
fn note_ids_and_channels_pick_out_one_note() {
    let (mut daw, all) = (Daw::new(), Match::<u16>::All);
    daw.send(NoteOnEvent::new(0, Pckn::new(0u16, 0u16, 60u16, 7u32), 1.0)).send(NoteOnEvent::new(
        0,
        Pckn::new(0u16, 1u16, 64u16, 8u32),
        1.0,
    ));
    daw.release(64).hears(64).send(NoteChokeEvent::new(0, Pckn::new(all, all, all, 8u32))).hears(60);
    daw.send(NoteOffEvent::new(0, Pckn::new(all, 0u16, all, Match::All), 0.0)).hears_nothing();
}

#[test]
fn bend_lands_on_the_table_without_restarting_the_wave() {
    let mut daw = Daw::new();
    daw.press(60).midi([0xe0, 127, 127]).hears(62).midi([0xe0, 0, 0]).hears(58).midi([0xe0, 0, 64]).hears(60);
    daw.set("Bend range", "48").midi([0xe0, 127, 127]).hears(108);

    let samples = Daw::new().press(60).send(MidiEvent::new(300, 0, [0xe0, 127, 127])).run(1500);
    let lengths = halves(&samples[30..]);
    let expected = [2330.0, 2330.0, 2330.0, 2079.0, 2078.0, 2079.0];
    lengths.iter().zip(expected).for_each(|(&length, expected)| assert_near(length, expected, 3.0));
}

#[test]
fn the_mod_wheel_adds_vibrato_without_restarting_the_wave() {
    let lengths = halves(&keys(json!({ "vibrato-depth": 1.0 })).press(69).midi([0xb0, 1, 127]).run(16_000)[30..]);
    let (shortest, longest) =
        lengths.iter().fold((f64::MAX, 0.0f64), |(low, high), &length| (low.min(length), high.max(length)));
    assert_near(shortest, TIMER_HZ / zzt_hertz(70) / 2.0, 3.0);
    assert_near(longest, TIMER_HZ / zzt_hertz(68) / 2.0, 3.0);
    assert!(lengths.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 10.0));
}

#[test]
fn velocity_counts_only_when_asked_to() {
    let level = |parameters| {
        rms(&keys(parameters).send(NoteOnEvent::new(0, note(48), 0.25)).run(9600)[100..]) / f64::from(LEVEL)
    };
    assert_near(level(json!({})), 1.0, 0.01);
    assert_near(level(json!({ "velocity": 100.0 })), 0.25, 0.01);
}

#[test]
fn transpose_moves_tones_along_the_table_and_tuning_reaches_a440() {
    let mut daw = keys(json!({ "transpose": -24 }));
    assert_same(&strike(&mut daw, 0x90, 33), &drum('9'));
    daw.press(69).hears(45).set("Transpose", "7").hears(76);
    assert_near(daw.set("Transpose", "0").set("Tuning", "A440").hertz(), 440.0, 0.1);
}

#[test]
fn glide_legato_attack_and_release_shape_a_lead() {
    let mut daw = keys(json!({ "glide": 400.0 }));
    daw.press(60).hears(60).press(72).run(7200);
    assert_near(daw.hertz(), zzt_hertz(66), 3.0);
    daw.run(7200);
    daw.hears(72);

    let second_half = |legato| {
        halves(&keys(json!({ "legato": legato })).press(60).send(NoteOnEvent::new(130, note(72), 1.0)).run(500)[30..])
            [0]
    };
    assert_near(second_half(true), 2330.0, 2.0);
    assert_near(second_half(false), 130.0 / RATE * TIMER_HZ - 2330.0, 2.0);

    let mut daw = keys(json!({ "attack": 100.0, "release": 200.0 }));
    let level = |samples: &[f32], at: usize| rms(&samples[at + LATENCY - 100..][..200]) / f64::from(LEVEL);
    let (attack, release) = (daw.press(48).run(6000), daw.release(48).run(9630));
    [level(&attack, 2400), level(&attack, 5500), level(&release, 4800)]
        .into_iter()
        .zip([0.5, 1.0, 0.25])
        .for_each(|(a, b)| assert_near(a, b, 0.02));
    daw.hears_nothing();
}

#[test]
fn drums_follow_their_key_parameters_and_general_midi() {
    let mut daw = keys(json!({ "drum-9": 60 }));
    assert_same(&strike(&mut daw, 0x90, 60), &drum('9'));
    daw.press(33).hears_nothing();
    for (key, digit) in
        [(35, '9'), (36, '9'), (38, '6'), (40, '4'), (42, '0'), (46, '0'), (45, '7'), (56, '2'), (76, '5'), (77, '8')]
    {
        assert_same(&strike(&mut daw, 0x99, key), &drum(digit));
    }
    daw.midi([0x99, 100, 100]).hears_nothing();
}

#[test]
fn thousands_of_events_in_a_block_and_empty_blocks_do_no_harm() {
    let mut daw = keys(json!({ "voices": "poly" }));
    for count in 0..2000 {
        let key = note(24 + count % 100);
        daw.send(NoteOnEvent::new(u32::from(count) / 4, key, 1.0)).send(NoteOffEvent::new(
            u32::from(count) / 4,
            key,
            0.0,
        ));
    }
    assert!(peak(&daw.run(1500)) > 0.1);
    daw.process(0, None);
    daw.hears_nothing();
}

#[test]
fn each_note_off_ends_one_note_on_however_long_they_overlap() {
    for voices in ["mono", "arpeggio", "poly"] {
        for overlap in [0, 960, 2 * BEAT] {
            let mut daw = keys(json!({ "voices": voices }));
            daw.press(60).run(BEAT);
            daw.press(60).run(overlap);
            daw.release(60).hears(60).hears(60).release(60).hears_nothing();
        }
    }
    let mut daw = Daw::with("wc", json!({ "mode": "trigger", "trigger-hold": "held" }));
    daw.press(60).hears(60).press(60).hears(60).release(60).hears(60).release(60).hears_nothing();
}

#[test]
fn a_doubled_note_on_ends_when_the_transport_stops_jumps_or_loops() {
    let breaks: [fn(&mut Daw); 3] = [
        |daw| daw.roll.playing = false,
        |daw| daw.roll.seek(16.0),
        |daw| {
            daw.roll.cycle = Some((0.0..1.0, Looping::Straddles));
            daw.run(BEAT);
        },
    ];
    for transport_break in breaks {
        let mut daw = Daw::playing("", json!({}));
        daw.press(60).press(60).hears(60).release(60).hears(60);
        transport_break(&mut daw);
        daw.hears_nothing();

        // A key that is still held by hand is left alone.
        let mut daw = Daw::playing("", json!({}));
        daw.press(60).hears(60);
        transport_break(&mut daw);
        daw.hears(60);
    }

    // On stopping, a host sends one note-off, however many note-ons it had sent.
    let mut daw = Daw::playing("", json!({}));
    daw.press(60).press(60).hears(60).roll.playing = false;
    daw.release(60).hears_nothing();
}

#[test]
fn a_loops_first_note_survives_the_note_off_of_its_last() {
    let mut daw = Daw::playing("", json!({}));
    daw.roll.cycle = Some((0.0..1.0, Looping::Straddles));
    daw.midi_at(BEAT, [0x90, 60, 100]);
    daw.midi_at(BEAT, [0x80, 60, 0]);
    daw.press(60).run(BEAT + 1000);
    daw.hears(60);
}

#[test]
fn four_keys_over_the_song_stay_under_full_scale_with_every_speaker() {
    let devices =
        [("pc", "50"), ("nes-pulse", "50"), ("nes-pulse", "12.5"), ("nes-pulse", "75"), ("nes-triangle", "50")];
    for speaker in ["clean", "cone", "piezo"] {
        for (device, duty) in devices {
            let parameters = json!({ "voices": "poly", "speaker": speaker, "device": device, "duty": duty });
            let mut daw = Daw::playing("s9c6g", parameters.clone());
            assert!(peak(&daw.press(60).press(64).press(67).press(72).run(BEAT)) < 1.0, "{parameters}");

            // The worst is five voices that all peak together.
            let mut daw = keys(parameters.clone());
            for key in (24..128).chain((36..128).rev()) {
                // Each drum has a voice of its own, so it must end before the next.
                daw.press(key).run(if key < 36 { 5000 } else { 700 + 7 * usize::from(key) });
                daw.release(key);
            }
            let five_voices = 5.0 * peak(&daw.audio);
            assert!((0.7..1.0).contains(&five_voices), "{parameters}: {five_voices}");
        }
    }
}
