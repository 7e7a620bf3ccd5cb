use egui::vec2;
use zzt_synth::engine::{Event, Settings};
use zzt_synth::state::Shared;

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
    let mut studio =
        Studio::of(Shared::new(&Settings { looping: false, start_beat: 1.0, ..Settings::default() }, false), "qa");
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
        let mut studio = Studio::of(Shared::new(&Settings { looping: false, ..Settings::default() }, false), "c");
        studio.position = position;
        studio.click("Song text").listen(4000);
        studio.listen(4000);
        studio.ui.run();
        studio.engine.render(&mut [0.0; 512], |_| {});
        assert!(!studio.shared.monitor.publish(&studio.engine, &[0.0; 512]) && !studio.ui.ctx.has_requested_repaint());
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
    let mut studio = Studio::of(Shared::new(&Settings { looping: false, ..Settings::default() }, true), "");
    studio.open("a.zzm", b"; $SONG 1\nqc\n; $SONG 2\n; $SONG 3\nqe\n; $SONG 4\nqg");
    for (key, track) in [(60, 1), (64, 3), (67, 4)] {
        assert_near(hertz(&studio.listen(24_000)[100..], 48e3), zzt_hertz(key), 0.1);
        assert_eq!(studio.settings().track, track);
    }
    assert!(peak(&studio.listen(1000)[100..]) == 0.0 && studio.shows("Stopped"));
}
