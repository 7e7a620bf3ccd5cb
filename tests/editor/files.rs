use zzt_synth::engine::{Event, Settings};
use zzt_synth::formats::{self, midi};
use zzt_synth::music::Timing;
use zzt_synth::sound::Speaker;
use zzt_synth::state::Shared;

use crate::studio::Studio;
use crate::support::*;

fn notes(text: &str) -> Vec<(i64, i64, zzt_synth::music::Sound)> {
    sounding(&score(text, Timing::default()))
}

#[test]
fn open_takes_every_kind_of_file_and_can_be_undone() {
    let (zzt, mine) = (world(false, &[("Inn", "#play qa")]), "; $SONG 1\nc\n; $SONG 2\nd");
    let midi = midi::write("", &score("qa", Timing::default())).unwrap();
    let files: [(_, &[u8]); 6] = [
        ("a.txt", b"qa"),
        ("a.ZZM", b"; $SONG 1\rqa"),
        ("a.zzt", &zzt),
        ("a.brd", &zzt[512..]),
        ("a.szt", &world(true, &[("", "#play qa")])),
        ("a.mid", &midi),
    ];
    for (name, bytes) in files {
        let mut studio = Studio::new(mine);
        studio.click("2 Untitled").open(name, bytes);
        assert_eq!((notes(&studio.text()), studio.settings().track), (notes("qa"), 1));
        assert_eq!((&*studio.click("Undo").text(), studio.settings().track), (mine, 2));
    }
}

#[test]
fn a_file_that_fails_says_why_and_keeps_the_song() {
    let mut studio = Studio::new("c");
    for (name, bytes, cause) in [
        ("a.zzt", &b"PK\x03\x04\0"[..], "ZIP"),
        ("b.zzt", &world(false, &[("", "#end")]), "no notes"),
        ("c.txt", b"", "empty"),
    ] {
        studio.open(name, bytes);
        assert!(studio.shows(cause) && studio.text() == "c");
    }
}

#[test]
fn the_song_list_searches_the_text_and_the_built_in_albums() {
    let mut studio = Studio::new("c");
    studio.click("Effects").click("Search").type_text("DOOR");
    assert!(studio.shows("Door locked") && !studio.shows("Ammo") && studio.text() == "c");
    assert!(peak(&studio.click("7 Door opens").listen(1000)) > 0.2);
    assert_eq!(studio.settings().track, 7);
    assert_eq!(studio.click("Undo").text(), "c");
}

#[test]
fn exports_have_the_current_sound_and_the_same_notes() {
    let settings = Settings { speaker: Speaker::Cone, transpose: 5, ..Settings::default() };
    let mut studio = Studio::of(Shared::new(&settings, false), "#play icd\n#play t9");
    let mut export = |item, name| {
        let path = studio.choose(name);
        studio.click("Export").click(item).wait_until(|studio| studio.shows(&format!("Exported {name}")));
        path
    };
    assert_same(&read_wav(&export("WAV file", "a.wav")).0, &render("icdt9", &settings, 48_000));
    for path in [export("MIDI file", "a.mid"), export("ZZM album", "b").with_extension("zzm")] {
        assert_eq!(
            notes(&formats::open(&path, &std::fs::read(&path).unwrap(), &Default::default()).unwrap().text),
            notes("icdt9")
        );
    }
    assert_eq!(studio.click("Export").copied_by("Copy for ZZT"), "#cycle 1\n#play icdt9\n");
}

#[test]
fn a_long_export_shows_its_progress_and_cancelling_leaves_the_earlier_file() {
    let mut studio = Studio::new(&"+++wbbbbbbbbbb\n".repeat(1400));
    let path = studio.choose("long.wav");
    std::fs::write(&path, "old").unwrap();
    studio.click("Export").click("WAV file").wait_until(|studio| studio.shows("Exporting"));
    studio.click("Cancel").wait_until(|studio| studio.shows("cancelled"));
    assert_eq!((std::fs::read(path).unwrap(), studio.folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[test]
fn a_sample_plays_from_the_keys_and_stays_when_another_fails() {
    let mut studio = Studio::new("c");
    studio.open("sine.wav", &sine_wav(44_100, 2, 16, 1.0));
    studio.open("long.wav", &sine_wav(8000, 1, 8, 61.0));
    assert!(studio.shows("60 seconds") && studio.text() == "c");
    assert_near(Spectrum::new(&studio.midi(&[Event::press(60)], 16_384), 48e3).strongest(50.0, 5000.0), 440.0, 0.1);
    studio.click("Settings").click("Remove the sample");
    assert_near(hertz(&studio.listen(4800)[100..], 48e3), zzt_hertz(60), 0.1);
}
