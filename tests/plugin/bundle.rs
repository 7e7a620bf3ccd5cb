//! The built file, loaded as a DAW loads it.

use std::process::Command;

use clack_extensions::latency::PluginLatency;
use serde_json::json;

use crate::daw::*;
use crate::support::*;

fn zztplay(text: &str, options: &[&str]) -> Vec<f32> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.wav");
    let mut command = Command::new(env!("CARGO_BIN_EXE_zztplay"));
    assert!(
        command
            .args(["render", "--format", "f32", "--play", text])
            .args(options)
            .arg("-o")
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    read_wav(&path).0
}

#[test]
fn it_reports_its_latency_and_plays_a_key_and_a_drum() {
    let mut daw = Daw::from_file(&built_clap());
    let plugin = daw.instance.plugin_handle();
    assert_eq!(plugin.get_extension::<PluginLatency>().unwrap().get(&plugin) as usize, LATENCY);

    let tone = daw.press(69).run(48_000);
    assert_near(hertz(&tone[100..], RATE), 430.13, 0.005);
    assert_same(&tone[LATENCY..], &zztplay("wa", &[])[..48_000 - LATENCY]);
    let drum = zztplay("9", &[]);
    assert_same(&daw.release(69).hears_nothing().press(33).run(LATENCY + drum.len())[LATENCY..], &drum);
}

#[test]
fn it_plays_a_restored_song_on_both_clocks_as_zztplay_does() {
    const SONG: &str = "#play s9cde4x\r\n#play t+g#g#6q.-a0";
    for (clock, options) in [("host", &["--bpm", "133"][..]), ("original", &[])] {
        let state = Daw::with(SONG, json!({ "clock": clock, "loop": false })).save();
        let (mut daw, expected) = (Daw::from_file(&built_clap()), zztplay(SONG, options));
        assert!(daw.load_json(&state.to_string()));
        (daw.roll.playing, daw.roll.tempo) = (true, 133.0);
        assert_same(&daw.run(LATENCY + expected.len())[LATENCY..], &expected);
    }
}

#[test]
fn a_thread_that_has_used_and_unloaded_it_can_end() {
    for _ in 0..20 {
        std::thread::spawn(|| _ = Daw::from_file(&built_clap()).press(60).hears(60)).join().unwrap();
    }
}
