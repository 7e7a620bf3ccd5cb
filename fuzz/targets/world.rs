#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.zzt", "a.brd"] {
        zzt_synth_fuzz::file(name, bytes, &Default::default());
    }
});
