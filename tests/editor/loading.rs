//! States that the host loads under an open editor.

use serde_json::json;
use zzt_synth::engine::Settings;

use crate::studio::Studio;

#[test]
fn a_loaded_state_is_shown_and_can_be_undone() {
    let mut studio = Studio::new("c");
    studio.load(&[("song", r#""wa""#)]);
    studio.ui.run_steps(2);
    assert_eq!(studio.copied_by("Copy"), "wa");
    studio.click("► Play").hears(69);
    assert_eq!(studio.click("Undo").text(), "c");
}

#[test]
fn a_state_that_arrives_in_the_middle_of_a_frame_is_not_overwritten() {
    let mut studio = Studio::new("c");
    studio.click("Song text");
    // Each edit tells the host, which here answers the first with a load.
    let shared = studio.shared.clone();
    *studio.script.at_next_gesture.lock().unwrap() = Some(Box::new(move || {
        nice_plug::prelude::Params::deserialize_fields(&*shared, &[("song".into(), r#""loaded""#.into())].into());
    }));
    studio.ui.input_mut().events.extend(["d", "e"].map(|typed| egui::Event::Text(typed.into())));
    studio.ui.run_steps(3);
    assert_eq!(studio.text(), "loaded");
    assert!(studio.shows("the host has just loaded another state"));
}

#[test]
fn the_window_says_what_could_not_be_read_until_the_first_edit() {
    for (format, song, words) in [("99", r#"{"parts":[]}"#, "newer ZZT Synth"), ("2", "\"we", "damaged")] {
        let mut studio = Studio::new("");
        studio.load(&[("format", format), ("song", song)]);
        studio.click("1 Torchlight Parade").click("Back to my text");
        assert!(studio.shows(words) && studio.saved()["song"] == song && studio.saved()["format"] == format);

        studio.click("Song text").type_text("c");
        assert!(!studio.shows(words));
        assert_eq!([&studio.saved()["format"], &studio.saved()["song"]], ["2", r#""c""#]);
    }
}

#[test]
fn the_text_shows_the_song_that_is_chosen() {
    let album = String::from_iter((1..=20).map(|number| format!("; $SONG {number}\n{}", "cde\n".repeat(9))));
    let eleventh_is_in_view = |studio: &Studio| studio.colours_at(studio.cell(101, 0)).0.is_some();
    let settings = Settings { track: 11, ..Settings::default() };
    let mut studio = Studio::with(settings, &album);
    studio.ui.run_steps(3);
    assert!(eleventh_is_in_view(&studio));

    let mut studio = Studio::with(settings, "");
    studio.load(&[("song", &json!(album).to_string())]);
    studio.ui.run_steps(3);
    assert!(eleventh_is_in_view(&studio));
}
