use std::cell::Cell;
use std::sync::Arc;

use zzt_synth::engine::{Bounce, Settings, Transport};
use zzt_synth::files::Target;
use zzt_synth::formats::wav::{SampleFormat, Tags};
use zzt_synth::music::Timing;

use crate::support::*;

#[test]
fn a_song_is_rendered_twice_only_if_it_would_clip() {
    let folder = tempfile::tempdir().unwrap();
    let target = Target { path: &folder.path().join("a.wav"), replace: true };
    let score = Arc::new(score("qc", Timing::default()));
    for (gain_db, format, expected) in
        [(-12.0, SampleFormat::S16, 1), (0.0, SampleFormat::F32, 1), (0.0, SampleFormat::S24, 2)]
    {
        let passes = Cell::new(0);
        let bounce = || {
            passes.set(passes.get() + 1);
            Bounce::song(score.clone(), &Settings { gain_db, ..original_clock() }, 48_000, &Transport::default(), 1)
        };
        let lowered = target.write_wav(bounce, format, &Tags::default(), |_| true).unwrap();
        assert_eq!(passes.get(), expected);
        assert_eq!(lowered.is_some_and(|decibels| decibels > 0.0), expected == 2);
    }
}
