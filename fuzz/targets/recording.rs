#![no_main]

use zzt_synth::formats::recording;
use zzt_synth::sound::dac::SAMPLE_HZ;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(samples) = recording::read(bytes, SAMPLE_HZ) {
        assert!(samples.len() as f64 <= 60.1 * SAMPLE_HZ);
    }
});
