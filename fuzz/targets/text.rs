#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.txt", "a.zzm"] {
        zzt_synth_fuzz::file(name, bytes, &Default::default());
    }
    zzt_synth_fuzz::edit(&String::from_utf8_lossy(bytes));
});
