use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use zzt_synth::albums::DEMOS;
use zzt_synth::engine::{Clock, Device, Duty, Settings};
use zzt_synth::formats::{self, midi, read_album};
use zzt_synth::music::Lengths;
use zzt_synth::sound::Speaker;

use crate::RED;
use crate::studio::Studio;
use crate::support::*;

fn text_of(path: &Path, options: &midi::Options) -> String {
    formats::open(path, &std::fs::read(path).unwrap(), options).unwrap().text
}

fn wait_for(path: &Path) {
    let start = Instant::now();
    while !path.exists() {
        assert!(start.elapsed() < Duration::from_secs(20), "it was never written");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn exports_have_the_pitch_and_the_speed_that_are_heard() {
    let settings = Settings { speaker: Speaker::Cone, transpose: 5, speed: 2.0, ..original_clock() };
    let mut studio = Studio::with(settings, "#play icd\n#play s9");
    let wav = studio.click("Export").write("WAV file", "a.wav", "Exported");
    assert_same(&read_wav(&wav).0, &render("icds9", &settings, 48_000));

    let midi = studio.click("Export").write("MIDI file", "a.mid", "Exported");
    let zzm = studio.click("Export").write("ZZM album", "b", "Exported").with_extension("zzm");
    for path in [midi, zzm] {
        assert_eq!(notes(&text_of(&path, &Default::default())), notes("sfgt9"));
    }
    assert_eq!(studio.click("Export").copied_by("Copy for ZZT"), "#cycle 1\n#play sfgt9\n");
}

#[test]
fn on_the_hosts_clock_a_midi_file_has_the_hosts_beats_and_tempo() {
    let mut studio = Studio::with(Settings { speed: 0.5, ..Settings::default() }, "qcd");
    let path = studio.click("Export").write("MIDI file", "a.mid", "Exported");
    assert_eq!(notes(&text_of(&path, &midi::Options { beat_grid: true, ..Default::default() })), notes("hcd"));
    // Two beats at 120 BPM are a second, which is 18 of the game's ticks.
    assert_eq!(notes(&text_of(&path, &Default::default()))[1].0, 18);
}

#[test]
fn the_menu_says_what_an_export_cannot_carry_before_it_is_written() {
    let says = |settings, text, words: &str| Studio::with(settings, text).click("Export").shows(words);
    let plain = original_clock();
    for (settings, words) in [
        (Settings { speed: 1.1, ..plain }, "at 137 BPM, not 150"),
        (Settings { clock: Clock::Host, ..plain }, "at 137 BPM, not 120"),
        (Settings { transpose: 13, ..plain }, "moved by octaves"),
        (Settings { lengths: Lengths::Exact, ..plain }, "rounded to the game's"),
        (Settings { device: Device::NesTriangle, ..plain }, "not the sound settings"),
    ] {
        assert!(says(settings, "q3c+++c", words) && !says(plain, "q3c+++c", words), "{words}");
    }
    assert!(says(plain, "c", "Comments, lyrics and waits are left out"));
}

#[test]
fn what_was_chosen_at_the_click_is_written_whatever_happens_behind_the_dialog() {
    let mut studio = Studio::player("");
    let path = studio.choose("a.wav");
    studio.script.is_choosing.store(true, Relaxed);
    let seventh = &read_album(DEMOS.text).unwrap().songs[6];
    studio.click(&format!("7 {}", seventh.title)).listen(100);
    studio.click("Export").click("WAV file");
    for _ in 0..12 {
        studio.listen(48_000);
    }
    studio.click("Sound").click("Speaker value").click("Piezo").listen(100);
    studio.script.is_choosing.store(false, Relaxed);
    studio.wait_until(|studio| studio.shows("Exported a.wav"));
    assert_same(&read_wav(&path).0, &render(&DEMOS.text[seventh.body.range()], &Settings::default(), 48_000));
}

#[test]
fn a_song_that_was_picked_is_exported_before_the_host_has_taken_up_its_track() {
    let mut studio = Studio::with(original_clock(), "; $SONG 1\nqc\n; $SONG 2\nqe");
    assert_eq!(studio.click("2 Untitled").click("Export").copied_by("Copy for ZZT"), "#cycle 1\n#play qe\n");
}

#[test]
fn a_dialog_that_outlives_its_window_or_its_plugin_still_writes() {
    for plugin_goes_too in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("late.wav");
        let mut studio = Studio::new("qa");
        let script = studio.script.clone();
        *script.path.lock().unwrap() = Some(path.clone());
        script.is_choosing.store(true, Relaxed);
        studio.click("Export").click("WAV file").ui.state_mut().close();
        let _kept = (!plugin_goes_too).then_some(studio);
        script.is_choosing.store(false, Relaxed);
        wait_for(&path);
        assert_same(&read_wav(&path).0, &render("qa", &Settings::default(), 48_000));
    }
}

#[test]
fn a_long_export_shows_its_progress_and_cancelling_is_no_error_and_leaves_the_earlier_file() {
    let mut studio = Studio::new(&"+++wbbbbbbbbbb\n".repeat(1400));
    let path = studio.choose("long.wav");
    std::fs::write(&path, "old").unwrap();
    studio.click("Export").click("WAV file").wait_until(|studio| studio.shows("Cancel"));
    studio.click("Cancel").wait_until(|studio| studio.shows("cancelled"));
    assert_ne!(studio.colour_of("cancelled"), RED);
    assert_eq!((std::fs::read(path).unwrap(), studio.folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[test]
fn a_loud_export_is_lowered_and_not_clipped() {
    let loud = Settings { gain_db: 0.0, device: Device::NesPulse, duty: Duty::Eighth, ..Settings::default() };
    let mut studio = Studio::with(loud, "qa");
    let (written, _) = read_wav(&studio.click("Export").write("WAV file", "a.wav", "Exported"));
    let heard = render("qa", &loud, 48_000);
    let factor = peak(&written) / peak(&heard);
    assert_same(&written, &Vec::from_iter(heard.iter().map(|sample| sample * factor)));
    assert!(studio.shows("dB lower"));
}

#[test]
fn an_album_that_plays_on_behind_the_menu_does_not_change_the_song() {
    let mut studio = Studio::new("; $SONG 1\nqc\n; $SONG 2\nwe");
    studio.click("All").hears(60).click("Export").listen(24_000);
    assert_eq!(studio.hears(64).copied_by("Copy for ZZT"), "#cycle 1\n#play qc\n");
    assert_eq!(studio.click("Export").copied_by("Copy for ZZT"), "#cycle 1\n#play we\n");
}

#[test]
fn an_export_is_named_after_its_song_or_else_after_the_saved_text() {
    for (text, name) in [("cde", "march.mid"), ("@Polka\n#play cde", "Polka.mid")] {
        let mut studio = Studio::new(text);
        studio.write("Save", "march.txt", "Saved");
        studio.click("Export").write("MIDI file", "a.mid", "Exported");
        assert_eq!(*studio.script.offered_name.lock().unwrap(), name);
    }
    let mut studio = Studio::new("cde");
    studio.write("Save", "march.txt", "Saved");
    studio.click("Export").write("ZZT program", "a.txt", "Exported");
    assert_eq!(*studio.script.offered_name.lock().unwrap(), "march export.txt");
    for (title, name) in [("House of Blues", "HOUSEOFB.zzt"), ("Aux.", "SONG.zzt"), ("Привет", "UNTITLED.zzt")] {
        let mut studio = Studio::new(&format!("@{title}\n#play cde"));
        assert_eq!(studio.click("Export").shows("question marks"), !title.is_ascii());
        studio.write("ZZT world", "a.zzt", "Exported");
        assert_eq!(*studio.script.offered_name.lock().unwrap(), name);
    }
}
