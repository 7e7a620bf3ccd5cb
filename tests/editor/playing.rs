use egui::vec2;
use zzt_synth::engine::{Event, Mode, Settings};

use crate::YELLOW;
use crate::studio::Studio;
use crate::support::*;

#[test]
fn a_newcomer_hears_a_song_in_one_click() {
    let mut studio = Studio::new("");
    assert!(studio.shows("Output silent"));
    assert!(peak(&studio.click("1 Torchlight Parade").listen(9000)) > 0.2);
    assert!(studio.shows("Output peak -11 dB"));
    assert!(studio.shows("Playing bar 1 of Torchlight Parade"));
    assert_eq!(peak(&studio.click("■ Stop").listen(4000)[1000..]), 0.0);
}

#[test]
fn play_works_with_the_transport_stopped_and_the_window_says_why_it_is_silent() {
    assert!(Studio::new("' nothing").shows("there are no notes"));
    let mut studio = Studio::with(Settings { looping: false, start_beat: 1.0, ..Settings::default() }, "qa");
    assert!(studio.shows("transport is stopped"));
    assert_near(hertz(&studio.click("► Play").listen(4800)[100..], 48e3), 430.13, 0.1);
    studio.position = Some(0);
    studio.listen(100);
    assert!(studio.shows("starts on the host's beat 1"));
    studio.listen(50_000);
    assert!(studio.shows("the song has ended"));
}

#[test]
fn an_idle_editor_does_not_repaint() {
    for position in [None, Some(0)] {
        let mut studio = Studio::with(Settings { looping: false, ..Settings::default() }, "c");
        studio.position = position;
        studio.click("Song text").listen(4000);
        studio.listen(4000);
        studio.ui.run();
        studio.audio.render(&mut [0.0; 512], |_| {});
        assert!(!studio.audio.publish(&[0.0; 512]) && !studio.ui.ctx.has_requested_repaint());
    }
}

#[test]
fn keys_play_light_up_and_show_their_real_frequency() {
    let mut studio = Studio::new("");
    let board = studio.rect("Keyboard");
    let white_key = |index: f32| board.left_bottom() + vec2((index + 0.5) * board.width() / 42.0, -20.0);
    studio.ui.hover_at(white_key(19.0));
    studio.ui.drag_at(white_key(19.0));
    studio.ui.run_steps(2);
    assert_near(hertz(&studio.listen(4800)[100..], 48e3), 430.13, 0.1);
    assert!(studio.shows("A3 (key 69) sounds at 430.13 Hz"));
    studio.ui.drop_at(white_key(19.0));
    studio.ui.run_steps(2);
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);

    studio.midi(&[Event::press(60), Event::press(26)], 100);
    assert_eq!(
        [white_key(14.0), studio.rect("Cowbell").center()].map(|place| studio.colours_at(place).1),
        [Some(YELLOW); 2]
    );
    assert_ne!(studio.colours_at(studio.rect("Tweet").center()).1, Some(YELLOW));
}

#[test]
fn closing_the_window_releases_a_key_under_the_mouse() {
    let mut studio = Studio::new("");
    studio.ui.hover_at(studio.rect("Keyboard").center());
    studio.ui.drag_at(studio.rect("Keyboard").center());
    studio.ui.run_steps(2);
    assert!(peak(&studio.listen(1000)) > 0.2);
    studio.ui.state_mut().close();
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);
}

#[test]
fn a_pad_plays_its_drum_and_learns_the_next_key() {
    let mut studio = Studio::new("");
    assert_same(&studio.click("Low tom").listen(1024)[24..], &render("7", &original_clock(), 48_000)[..1000]);
    studio.click("Learn a key").click("Low tom").midi(&[Event::press(61), Event::release(61)], 10);
    studio.click("Learn a key").click("Tick").midi(&[Event::press(33)], 10);
    assert_eq!(studio.settings().drum_keys, [33, 25, 26, 28, 29, 30, 61, 32, 24]);
}

#[test]
fn the_player_goes_through_an_album_song_after_song() {
    let mut studio = Studio::player("");
    studio.open("a.zzm", b"; $SONG 1\nqc\n; $SONG 2\n; $SONG 3\nqe\n; $SONG 4\nqg");
    for (key, track) in [(60, 1), (64, 3), (67, 4)] {
        assert_near(hertz(&studio.listen(24_000)[100..], 48e3), zzt_hertz(key), 0.1);
        assert_eq!(studio.settings().track, track);
    }
    assert!(peak(&studio.listen(1000)[100..]) == 0.0 && studio.shows("Stopped"));
}

const THREE_SONGS: &str = "; $SONG 1\nqc\n; $SONG 2\nqe\n; $SONG 3\nqg";

#[test]
fn one_song_ends_where_it_ends_unless_all_are_asked_for() {
    let mut studio = Studio::player(THREE_SONGS);
    studio.click("2 Untitled").hears(64).listen(24_000);
    assert_eq!((peak(&studio.listen(1000)), studio.settings().track), (0.0, 2));

    // In a DAW, where songs loop, the whole album is heard once and the project's track stays.
    let mut studio = Studio::new(THREE_SONGS);
    studio.click("All");
    for key in [60, 64, 67] {
        studio.hears(key).listen(19_200);
    }
    assert_eq!((peak(&studio.listen(1000)[100..]), studio.settings().track), (0.0, 1));
}

#[test]
fn the_play_buttons_song_ends_with_the_window_and_with_the_hosts_stop() {
    let mut studio = Studio::new("qc");
    studio.click("► Play").hears(60).ui.state_mut().close();
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);

    let mut studio = Studio::with(Settings { mode: Mode::Keys, ..Settings::default() }, "qc");
    studio.position = Some(0);
    studio.listen(100);
    studio.click("► Play").hears(60).position = None;
    assert_eq!(peak(&studio.listen(1000)[100..]), 0.0);
}

#[test]
fn closing_the_window_leaves_the_transports_song_and_a_launched_one_alone() {
    let mut studio = Studio::new("wc");
    studio.position = Some(0);
    studio.hears(60).ui.state_mut().close();
    studio.hears(60);

    let mut studio = Studio::with(Settings { mode: Mode::Trigger, ..Settings::default() }, "wc");
    studio.midi(&[Event::press(60)], 100);
    studio.ui.state_mut().close();
    studio.hears(60);
}

#[test]
fn a_song_past_the_last_track_is_still_the_one_that_was_picked() {
    let song = |number| format!("; $SONG {number}\n{}\n", if number == 4321 { "wa" } else { "wc" });
    let mut studio = Studio::new(&String::from_iter((1..=5000).map(song)));
    studio.click("Search").type_text("4321");
    studio.click("4321 Untitled").hears(69).click("■ Stop").listen(1000);
    studio.position = Some(0);
    studio.hears(69);
}

#[test]
fn bars_are_the_hosts_at_any_speed() {
    let mut studio = Studio::with(Settings { speed: 2.0, ..Settings::default() }, "wcccc");
    studio.position = Some(5 * 24_000);
    studio.listen(100);
    assert!(studio.shows("2 bars, 4.0 s") && studio.shows("Playing bar 2"));
    let bar_line = studio.rect("Overview").left_bottom() + vec2(64.0 * 4.0, 0.0);
    let is_second_bar = |clipped: &egui::epaint::ClippedShape| matches!(&clipped.shape, egui::Shape::Text(text) if text.galley.text() == "2" && (text.pos.x - bar_line.x).abs() < 5.0);
    assert!(studio.ui.output().shapes.iter().any(is_second_bar));
}

#[test]
fn the_window_says_why_an_unusable_sample_rate_is_silent() {
    let mut studio = Studio::new("c");
    studio.audio.set_sample_rate(4000.0);
    assert_eq!(peak(&studio.click("► Play").listen(1000)), 0.0);
    assert!(studio.shows("the sample rate is 4000 Hz"));
}

#[test]
fn lit_pads_ask_for_no_frames_but_the_one_that_darkens_them() {
    let next_frame = |studio: &Studio| studio.ui.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    let mut studio = Studio::new("w9999");
    studio.midi(&[zzt_synth::engine::Event::Drum(zzt_synth::music::Drum::Bass)], 100);
    assert!(next_frame(&studio).as_secs_f64() < 0.12);
    assert!(!next_frame(&studio).is_zero(), "frames without a pause");
    studio.ui.run_steps(4);
    assert_eq!(next_frame(&studio), std::time::Duration::MAX);

    studio.position = Some(0);
    studio.listen(100);
    assert_eq!(studio.colours_at(studio.rect("Bass drum").center()).1, Some(crate::YELLOW));
    assert_eq!(next_frame(&studio), std::time::Duration::MAX, "the song brings its own frames");
    studio.ui.run_steps(4);
    assert!(studio.shows("Playing bar 1"));
    assert_ne!(studio.colours_at(studio.rect("Bass drum").center()).1, Some(crate::YELLOW), "lit for its whole length");
    assert_eq!(next_frame(&studio), std::time::Duration::MAX);
}
