//! Wheels and pedals on several MIDI channels.

use serde_json::json;

use crate::daw::*;
use crate::support::*;

fn on(channel: u8, key: u8) -> [u8; 3] {
    [0x90 | (channel - 1), key, 100]
}

fn off(channel: u8, key: u8) -> [u8; 3] {
    [0x80 | (channel - 1), key, 0]
}

/// By a share of the range, from −1 to 1.
fn bend(channel: u8, share: f64) -> [u8; 3] {
    let value = (8192.0 + share * if share > 0.0 { 8191.0 } else { 8192.0 }) as u16;
    [0xe0 | (channel - 1), value as u8 & 127, (value >> 7) as u8]
}

fn controller(channel: u8, number: u8, value: u8) -> [u8; 3] {
    [0xb0 | (channel - 1), number, value]
}

#[test]
fn a_bend_moves_only_the_keys_of_its_channel() {
    let mut daw = Daw::with("", json!({ "voices": "poly" }));
    daw.midi(on(1, 60)).midi(on(2, 69)).midi(bend(2, 1.0));
    let spectrum = Spectrum::new(&daw.run(33_000)[100..], RATE);
    let is_heard = |key| spectrum.amplitude(zzt_hertz(key)) > 0.05;
    assert_eq!([60, 62, 69, 71].map(is_heard), [true, false, false, true]);
}

#[test]
fn a_finished_notes_bend_does_not_detune_the_next_on_another_channel() {
    Daw::new().midi(on(2, 60)).midi(bend(2, -1.0)).hears(58).midi(off(2, 60)).midi(on(3, 64)).hears(64);
}

#[test]
fn the_mod_wheel_and_the_pedal_belong_to_their_channel() {
    let mut daw = Daw::new();
    daw.midi(controller(2, 1, 127)).midi(controller(2, 64, 127));
    daw.midi(on(1, 60)).hears(60).midi(off(1, 60)).hears_nothing();
    daw.midi(controller(2, 1, 0)).midi(on(2, 64)).midi(off(2, 64)).hears(64);
    daw.midi(controller(1, 64, 0)).hears(64).midi(controller(2, 64, 0)).hears_nothing();
}

#[test]
fn the_song_follows_the_wheel_of_any_channel() {
    Daw::playing("wc", json!({})).midi(bend(5, 1.0)).hears(62);
}

#[test]
fn merged_channels_share_their_controllers() {
    let mut daw = Daw::with("", json!({ "channels": "merged" }));
    daw.midi(controller(3, 64, 127)).midi(on(1, 60)).midi(off(1, 60)).midi(bend(2, 1.0)).hears(62);
    daw.midi(controller(4, 64, 0)).hears_nothing();
}

#[test]
fn with_mpe_channel_10_plays_tones_and_the_first_channel_reaches_every_note() {
    let mut daw = Daw::playing("wc", json!({ "channels": "mpe" }));
    daw.midi(bend(10, -0.25)).hears(60).roll.playing = false;
    daw.midi(on(10, 72)).hears(60).midi(bend(1, 1.0)).hears(62);
    daw.midi(controller(1, 64, 127)).midi(off(10, 72)).hears(62).midi(controller(1, 64, 0)).hears_nothing();
}
