use serde_json::{Value, json};

use crate::daw::*;

fn trigger(song: &str, mut parameters: Value) -> Daw {
    parameters["mode"] = json!("trigger");
    Daw::with(song, parameters)
}

#[test]
fn a_key_launches_the_song_from_its_start_transposed_with_the_transport_stopped_or_running() {
    for playing in [false, true] {
        let mut daw = trigger("sc9e", json!({}));
        daw.roll.playing = playing;
        daw.hears_nothing().press(65).release(65).hears(65).run(6 * TICK);
        assert_eq!(daw.hears_nothing().onsets(), [(2400, 65), (2400 + 2 * TICK, 36), (2400 + 4 * TICK, 69)]);
    }
}

#[test]
fn consecutive_keys_launch_consecutive_songs() {
    let mut daw = trigger("; $SONG 1\nwc\n; $SONG 2\nwe\n; $SONG 3\nwg", json!({ "trigger-keys": "songs" }));
    daw.press(63).press(59).hears_nothing().press(62).hears(67).press(60).hears(60).press(61).hears(64);
    daw.midi([0xb0, 123, 0]).hears_nothing();
}

#[test]
fn a_held_launch_loops_until_its_key_and_the_pedal_are_up() {
    let mut daw = trigger("sc", json!({ "trigger-hold": "held" }));
    daw.press(60).press(62).release(60).run(6 * TICK);
    daw.midi([0xb0, 64, 127]).release(62).hears(62).midi([0xb0, 64, 0]).hears_nothing();
    assert_eq!(daw.onsets(), [0, 2, 4, 6].map(|ticks| (ticks * TICK, 62)));
}

#[test]
fn a_one_shot_whose_key_is_up_ends_on_a_change_to_held() {
    trigger("wc", json!({})).press(60).release(60).hears(60).set("Trigger hold", "While held").hears_nothing();
}

#[test]
fn a_launch_waits_for_the_next_beat_or_bar() {
    for (sync, pressed, expected) in
        [("beat", 100, BEAT), ("beat", BEAT, BEAT), ("bar", BEAT, 7 * BEAT / 2), ("now", 100, 100)]
    {
        let mut daw = trigger("c", json!({ "trigger-sync": sync }));
        (daw.roll.playing, daw.roll.signature) = (true, (7, 8));
        daw.run(pressed);
        daw.press(60).run(4 * BEAT);
        assert_eq!(daw.onsets(), [(expected, 60)]);
    }
    trigger("wc", json!({ "trigger-sync": "bar" })).press(60).hears(60);
}

#[test]
fn a_launch_runs_on_through_a_host_loop_and_ends_when_the_host_stops() {
    let mut daw = trigger("qcdewf", json!({ "trigger-sync": "bar" }));
    (daw.roll.playing, daw.roll.cycle) = (true, Some((0.0..2.0, Looping::Straddles)));
    daw.run(BEAT);
    daw.press(60).run(5 * BEAT);
    daw.roll.playing = false;
    assert_eq!(daw.hears_nothing().onsets(), [(2 * BEAT, 60), (3 * BEAT, 62), (4 * BEAT, 64), (5 * BEAT, 65)]);
}

#[test]
fn a_tempo_step_over_the_bar_line_does_not_put_a_launch_off_by_a_bar() {
    let mut daw = trigger("c", json!({ "trigger-sync": "bar" }));
    daw.roll.playing = true;
    daw.run(BEAT);
    daw.press(60).run(3 * BEAT - 100);
    (daw.roll.tempo, daw.roll.beats) = (240.0, 4.005);
    daw.run(512);
    assert_eq!(daw.onsets(), [(4 * BEAT - 100, 60)]);
}
