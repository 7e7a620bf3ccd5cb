#![no_main]

use zzt_synth::formats::midi::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options { beat_grid: bytes.len() % 2 == 1, bottom_note: bytes.len() % 3 == 1, tracks: Vec::new() };
    zzt_synth_fuzz::file("a.mid", bytes, &options);
});
