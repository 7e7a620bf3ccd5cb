use clack_extensions::params::PluginParams;
use clack_extensions::remote_controls::PluginRemoteControls;
use serde_json::{Value, json};

use crate::daw::*;
use crate::support::*;

/// Saved by format 1, with every parameter off its default. It must open in every later release.
const FORMAT_1: &str = include_str!("../data/format-1/every-parameter.json");

#[test]
fn the_committed_state_opens_whole_and_plays() {
    let (mut daw, saved) = (Daw::new(), serde_json::from_str::<Value>(FORMAT_1).unwrap());
    let defaults = daw.save();
    assert!(daw.load_json(FORMAT_1));
    let reopened = daw.save();
    for part in ["params", "fields"] {
        for (id, value) in saved[part].as_object().unwrap() {
            assert!(id == "format" || (reopened[part][id] == *value && defaults[part][id] != *value), "{id}");
        }
    }
    // Key 50 launches track 2, whose e goes up three semitones to 391.995 Hz on the NES.
    daw.press(50).run(4800);
    assert_near(Spectrum::new(&daw.run(32_768), RATE).strongest(100.0, 600.0), 1_789_773.0 / 16.0 / 285.0, 0.01);
}

#[test]
fn a_state_without_the_nes_and_sample_settings_is_a_pc_speaker() {
    let mut daw = Daw::new();
    assert!(daw.load_json(FORMAT_1));
    daw.load("qa9", json!({ "clock": "original" }));
    daw.roll.playing = true;
    assert_same(&daw.run(LATENCY + 30_000)[LATENCY..], &render("qa9", &original_clock(), 48_000)[..30_000]);
    daw.press(60).hears(60);
    assert_eq!(daw.save()["fields"].get("sample"), None);
}

#[test]
fn the_sample_is_saved_in_the_project() {
    let mut state: Value = serde_json::from_str(FORMAT_1).unwrap();
    state["params"] = json!({ "dac": { "string": "blaster" } });
    let mut daw = Daw::new();
    assert!(daw.load_json(&state.to_string()));
    // The sample repeats every 8 bytes.
    assert_near(hertz(&daw.press(60).run(400)[50..], RATE), 10_026.7 / 8.0, 3.0);
}

#[test]
fn a_new_instance_is_empty_and_has_the_documented_defaults() {
    let mut daw = Daw::new();
    let expected = json!({
        "mode": "sequencer", "clock": "host", "speed": 1.0, "loop": true, "loop-length": "song", "lengths": "zzt", "start": 0.0,
        "track": 1, "transpose": 0, "voices": "mono", "tuning": "zzt", "speaker": "clean", "device": "pc", "gain": -12.0,
    });
    let saved = daw.save();
    state_json("", expected)["params"]
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(id, value)| assert_eq!(saved["params"][id], *value));
    assert_eq!(daw.song(), "");
}

#[test]
fn the_song_survives_reactivation_at_another_rate() {
    let mut daw = Daw::playing("wc", json!({ "transpose": 2 }));
    assert!(daw.hears(62).activate(96_000.0));
    assert!(daw.hears(62).activate(4000.0));
    daw.load("we", json!({}));
    assert!(daw.activate(44_100.0));
    daw.hears(64).roll.playing = false;
    daw.hears_nothing();
}

#[test]
fn values_are_clamped_and_meaningless_ones_take_their_defaults() {
    let mut daw = Daw::with(
        "c",
        json!({ "gain": 9.0, "speed": -3, "transpose": 400.0, "mode": "loud", "voices": 77, "track": "x", "other": 1 }),
    );
    let saved = daw.save();
    let values = ["gain", "speed", "transpose", "mode", "voices", "track"]
        .map(|id| saved["params"][id].as_object().unwrap().values().next().cloned());
    assert_eq!(json!(values), json!([0.0, 0.25, 24, "sequencer", "poly", 1]));
}

#[test]
fn states_load_while_another_thread_is_processing() {
    use clack_host::prelude::*;
    let mut daw = Daw::playing("wc", json!({}));
    let (mut processor, transport) = (daw.processor.take().unwrap(), daw.roll.event(0));
    std::thread::scope(|scope| {
        // Dropped when the loading ends, even by a panic.
        let loading = std::sync::Arc::new(());
        let is_loading = std::sync::Arc::downgrade(&loading);
        let (processor, transport) = (&mut processor, &transport);
        scope.spawn(move || {
            let (mut channels, mut ports) = ([[0.0f32; 32]; 2], AudioPorts::with_capacity(2, 1));
            while is_loading.strong_count() > 0 {
                let channels =
                    AudioPortBufferType::f32_output_only(channels.iter_mut().map(|channel| &mut channel[..]));
                let mut outputs = ports.with_output_buffers([AudioPortBuffer { latency: 0, channels }]);
                let (inputs, events) = (InputAudioBuffers::empty(), InputEvents::empty());
                let process = || {
                    processor.process(&inputs, &mut outputs, &events, &mut OutputEvents::void(), None, Some(transport))
                };
                assert_eq!(allocator::measure(process).1.calls, 0);
            }
        });
        (0..2000).for_each(|count| daw.load(["wd", "we"][count % 2], json!({})));
    });
    daw.processor = Some(processor);
    daw.hears(64);
}

#[test]
fn parameters_have_names_groups_units_and_remote_controls() {
    let mut daw = Daw::new();
    let parameters = daw.parameters();
    let plugin = daw.instance.plugin_handle();
    let extension = plugin.get_extension::<PluginParams>().unwrap();
    let text = |id, value| {
        String::from_utf8(extension.value_to_text(&plugin, id, value, &mut [0; 64]).unwrap().to_vec()).unwrap()
    };
    for (id, name, group, highest) in parameters.iter().filter(|parameter| parameter.1 != "Edits") {
        assert!(!name.is_empty() && !group.is_empty());
        for shown in [0.0, (highest / 3.0).max(0.37), *highest].map(|value| text(*id, value)) {
            let value = extension.text_to_value(&plugin, *id, &std::ffi::CString::new(&*shown).unwrap());
            assert_eq!(text(*id, value.expect(name)), shown);
        }
    }
    assert_eq!(text(parameters[0].0, 0.8), "-12.0 dB");
    assert!(plugin.get_extension::<PluginRemoteControls>().unwrap().count(&plugin) >= 6);
}

#[test]
fn released_parameters_keep_their_places() {
    let parameters = Daw::new().parameters();
    assert_eq!([0, 15, 39, 40].map(|place| &*parameters[place].1), ["Gain", "Track", "Bass drum", "Edits"]);
    assert_eq!(parameters[15].3, 998.0, "Track has as many steps as it had");
}

#[test]
fn the_manual_lists_every_parameter() {
    let saved = Daw::new().save();
    let ids = saved["params"].as_object().unwrap().keys();
    assert_eq!(
        Vec::from_iter(ids.filter(|id| !include_str!("../../docs/daw.md").contains(&format!("`{id}`")))),
        [""; 0]
    );
}
