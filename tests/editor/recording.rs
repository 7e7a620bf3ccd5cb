use egui::Key;
use zzt_synth::engine::{Event, Settings};
use zzt_synth::music::{Lengths, Sound};

use crate::studio::Studio;
use crate::support::*;

#[test]
fn step_recording_writes_each_key_pad_and_rest_at_the_cursor() {
    for (before, after) in [
        ("", "ic+c#qx9x"),
        ("#play wd\n'kept", "#play ic+c#q-d9x\n'kept"),
        ("; $SONG 1\n; $SONG ENDS", "; $SONG 1\nic+c#qx9x\n; $SONG ENDS"),
    ] {
        let mut studio = Studio::new(before);
        studio
            .click("Record")
            .click("Step by step")
            .midi(&[Event::press(60), Event::release(60), Event::press(73)], 10);
        studio.click("1/4").click("Add a rest").click("Bass drum").listen(10);
        assert_eq!(studio.click("Stop recording").text(), after);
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
    assert_eq!(studio.text(), "qxicqeixs9i.x");
}

#[test]
fn a_take_has_a_count_in_and_a_click_shows_its_notes_and_is_overdubbed_by_the_next_pass() {
    let mut studio = Studio::new("; $PART tune\nwx\n; $PART bass\nwx");
    studio.click("Roll").click("Part bass").click("Record").click("To a click");
    let count_in = studio.listen(95_000);
    let clicks = count_in.chunks(12_000).map(|half_beat| peak(half_beat) > 0.1);
    assert_eq!(Vec::from_iter(clicks), [true, false].repeat(4));
    assert!(studio.shows("Counting in"));

    let play = |studio: &mut Studio, key, frames| {
        studio.midi(&[Event::press(key)], frames);
        studio.midi(&[Event::release(key)], 48_000 - frames);
    };
    play(&mut studio, 48, 25_000);
    let first = studio.spot(2.0, Sound::Tone(48));
    assert_eq!((studio.colours_at(first).1, studio.part("bass")), (Some(crate::RED), vec![]));
    play(&mut studio, 55, 25_000);
    studio.listen(25_000);
    assert_eq!(studio.part("bass"), notes("q-cxg"));
    play(&mut studio, 52, 12_000);
    assert_eq!(studio.click("Stop recording").part("bass"), notes("q-ciexqg"));
    assert_eq!(peak(&studio.listen(30_000)[1000..]), 0.0);
    assert_eq!(studio.click("Undo").part("bass"), notes("q-cxg"));
}

#[test]
fn the_computers_keyboard_is_a_piano_only_when_it_is_asked_to_be() {
    let mut studio = Studio::new("");
    studio.ui.key_down(Key::H);
    studio.ui.run_steps(2);
    assert_eq!(peak(&studio.listen(1000)), 0.0);
    studio.ui.key_up(Key::H);
    studio.click("Piano").key(Key::Z).ui.key_down(Key::H);
    studio.ui.run_steps(2);
    studio.hears(57).key(Key::Escape);
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);

    studio.click("Piano").click("Record").click("Step by step").key(Key::A).key(Key::Num9).listen(100);
    assert_eq!(notes(&studio.text()), notes("i-c9"));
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
    score.cues().find(|cue| cue.sound == Sound::Tone(69)).unwrap().start.as_f64()
}

#[test]
fn a_take_keeps_its_place_in_time_under_exact_lengths_and_game_timing() {
    let exact = Settings { lengths: Lengths::Exact, looping: false, ..Settings::default() };
    for tick in [16, 21, 27, 35] {
        assert_eq!(recorded_tick(exact, "q3cdecde", tick * 3000), tick as f64);
    }
    let game = Settings { game_timing: true, looping: false, ..Settings::default() };
    assert_eq!(recorded_tick(game, "#play c\n/i/i\n#play d\n/i/i", 40 * 3000), 40.0);
}

#[test]
fn a_take_over_a_looping_song_lands_where_it_was_heard_at_any_speed() {
    // At twice the speed a bar is 64 ticks. The song is two of them, so the fourth beat of the third is that of its first.
    let double = Settings { speed: 2.0, ..Settings::default() };
    assert_eq!(recorded_tick(double, "wcccc", 11 * 24_000), 48.0);
}

#[test]
fn step_recording_stays_in_its_song_though_the_album_was_playing() {
    let mut studio = Studio::player("; $SONG 1\nqc\n; $SONG 2\nqe\n; $SONG 3\nqf\n");
    studio.click("All").listen(100);
    studio.click("Record").click("Step by step");
    for _ in 0..3 {
        studio.midi(&[Event::press(67), Event::release(67)], 24_000);
    }
    assert!(studio.text().ends_with("; $SONG 2\nqe\n; $SONG 3\nqf\n"), "{}", studio.text());
    assert_eq!(studio.text().matches('g').count(), 3);
}

#[test]
fn recording_ends_a_name_and_keeps_the_computers_keys_after_a_click_elsewhere() {
    let mut studio = Studio::player("qc");
    studio.click("Songs").click("Rename this song").type_text("Night");
    studio.click("Roll").click("Record").click("Step by step").click("100%");
    studio.key(egui::Key::S).listen(100);
    let song = &zzt_synth::formats::read_album(&studio.text()).unwrap().songs[0];
    assert_eq!((&*song.title, notes(&studio.text())[0].2), ("Night", zzt_synth::music::Sound::Tone(62)));
}
