use zzt_synth::engine::{Event, Settings};
use zzt_synth::music::{Lengths, Sound};

use crate::studio::Studio;
use crate::support::*;

#[test]
fn step_recording_writes_each_key_pad_and_rest() {
    for (before, after) in [
        ("", "#play ic+c#q9x"),
        ("cde", "cde\nic+c#q9x"),
        ("; $SONG 1\n#play c\n; $SONG ENDS", "; $SONG 1\n#play c\n#play ic+c#q9x\n; $SONG ENDS"),
    ] {
        let mut studio = Studio::new(before);
        studio
            .click("Record")
            .click("Step by step")
            .midi(&[Event::press(60), Event::release(60), Event::press(73)], 10);
        studio.click("1/4").click("Bass drum").listen(10);
        assert_eq!(studio.click("Add a rest").click("Stop recording").text(), after);
    }
}

#[test]
fn recording_in_time_rounds_to_the_hosts_grid() {
    let mut studio = Studio::new("");
    studio.click("Record").click("In time with the host").click("1/16").position = Some(0);
    studio.listen(23_000);
    studio.midi(&[Event::press(60)], 13_500);
    studio.midi(&[Event::press(64), Event::release(60)], 23_000);
    studio.midi(&[Event::release(64)], 13_000);
    studio.midi(&[Event::press(33)], 3000);
    studio.position = None;
    studio.listen(100);
    assert_eq!(studio.text(), "#play qxicqeixs9");
}

/// Records key 69 at a sample, to the nearest tick. Returns the tick on which the song then has it.
fn recorded_tick(settings: Settings, text: &str, sample: usize) -> f64 {
    let mut studio = Studio::with(settings, text);
    studio.click("Record").click("In time with the host").click("1/32").position = Some(0);
    studio.listen(sample);
    studio.midi(&[Event::press(69)], 15_000);
    studio.midi(&[Event::release(69)], 100);
    studio.position = None;
    studio.listen(100);
    let score = score(&studio.text(), settings.timing());
    score.cues().iter().find(|cue| cue.sound == Sound::Tone(69)).unwrap().start.as_f64()
}

#[test]
fn a_take_keeps_its_place_in_time_under_exact_lengths_and_game_timing() {
    let exact = Settings { lengths: Lengths::Exact, ..Settings::default() };
    for tick in [16, 21, 27, 35] {
        assert_eq!(recorded_tick(exact, "q3cdecde", tick * 3000), tick as f64);
    }
    let game = Settings { game_timing: true, ..Settings::default() };
    assert_eq!(recorded_tick(game, "#play c\n/i/i\n#play d\n/i/i", 40 * 3000), 40.0);
}

#[test]
fn a_take_over_the_song_keeps_its_place_in_the_hosts_bar_at_any_speed() {
    // At twice the speed a bar is 64 ticks. The fourth beat of the first goes to the fourth beat of the third.
    let double = Settings { speed: 2.0, ..Settings::default() };
    assert_eq!(recorded_tick(double, "wcccc", 3 * 24_000), 128.0 + 48.0);
}
