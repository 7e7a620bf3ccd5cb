use std::sync::Arc;

use zzt_synth::engine::{Beats, Bounce, Clock, Engine, Event, Setlist, Settings, Transport, Voices};
use zzt_synth::formats::read_album;
use zzt_synth::music::{Lengths, Timing};
use zzt_synth::sound::Speaker;

use crate::support::*;

fn engine(text: &str, settings: &Settings, rate: f64) -> Engine {
    let mut engine = Engine::new(rate);
    engine.set_settings(settings);
    engine.set_setlist(Arc::new(Setlist::new(&read_album(text).unwrap())));
    engine
}

#[test]
#[ignore = "renders 24 hours"]
fn a_day_of_looping_neither_drifts_nor_allocates() {
    const BLOCK: usize = 4096;
    let mut engine = engine("sc9ex+gtx", &original_clock(), 48e3);
    let (mut out, mut repeats, mut worst, mut last_edge) = ([0.0; BLOCK], 0u32, 0.0f64, f64::NAN);
    let (_, usage) = allocator::measure(|| {
        for start in (0..24 * 3600 * 48_000u64).step_by(BLOCK) {
            engine.sync(&Transport { playing: true, seconds: Some(start as f64 / 48e3), ..Transport::default() });
            let mut onset = None;
            engine.render(&mut out, |note| onset = onset.or((note.on && note.key == 60).then_some(note.offset)));
            if let Some(offset) = onset {
                let ideal = f64::from(repeats) * 11.0 * TICK_SECONDS * 48e3 - start as f64;
                worst = worst.max((offset as f64 + 0.5 - ideal).abs());
                if let Some(&[before, after]) = out.get(offset + 24..offset + 26) {
                    last_edge = offset as f64 + f64::from((LEVEL / 2.0 - before) / (after - before)) - ideal;
                }
                repeats += 1;
            }
        }
    });
    assert_eq!((repeats, usage.calls), ((86_400.0 / (11.0 * TICK_SECONDS)).ceil() as u32, 0));
    assert!(worst < 0.51 && last_edge.abs() < 0.1, "{worst} {last_edge}");
}

#[test]
fn every_rate_from_8_to_768_khz_plays_in_tune() {
    for rate in [8000, 11_025, 22_050, 88_200, 192_000, 768_000] {
        let samples = render("ha", &original_clock(), rate);
        assert_near(hertz(&samples[50..samples.len() - 50], rate.into()), 430.13, 0.01);
    }
}

#[test]
fn absurd_transports_and_floods_of_events_stay_finite_and_end_in_silence() {
    let absurd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -1.0, 1e-300, 9e8, -9e8, 1e300, 4.0];
    for (rate, clock) in [(8e3, Clock::Host), (768e3, Clock::Host), (48e3, Clock::Original)] {
        let settings = Settings {
            clock,
            speed: 4.0,
            lengths: Lengths::Exact,
            voices: Voices::Poly,
            speaker: Speaker::Cone,
            ..Settings::default()
        };
        let (mut engine, mut out) = (engine("t33333c9+d", &settings, rate), [0.0; 64]);
        for (a, b, c) in
            absurd.into_iter().flat_map(|a| absurd.into_iter().flat_map(move |b| absurd.map(|c| (a, b, c))))
        {
            let (beats, other) = (Some(Beats(b)), Some(Beats(c)));
            let loop_range = beats.zip(other);
            engine.sync(&Transport {
                playing: true,
                tempo: Some(a),
                beats,
                seconds: Some(c),
                bar_length: other,
                bar_start: beats,
                loop_range,
            });
            engine.render(&mut [], |_| {});
            [Event::Bend { channel: 0, amount: a }, Event::ModWheel { channel: 0, amount: b }]
                .into_iter()
                .for_each(|event| engine.handle(event));
            engine.render(&mut out, |_| {});
            assert!(out.iter().all(|sample| sample.abs() < 1.0), "{a} {b} {c}");
        }
        (0..5000).for_each(|count| engine.handle(Event::press((count % 128) as u8)));
        engine.render(&mut out, |_| {});
        engine.handle(Event::NoteOff(Default::default()));
        engine.sync(&Transport::default());
        let mut tail = vec![0.0; rate as usize / 4];
        engine.render(&mut tail, |_| {});
        assert!(tail.iter().all(|sample| sample.is_finite()) && tail.last() == Some(&0.0));
    }
}

#[test]
fn a_bounce_keeps_its_last_release_and_no_more_than_its_repeats() {
    let bounce = |settings, times| {
        Bounce::song(Arc::new(score("c", Timing::default())), &settings, 48_000, &Transport::default(), times)
    };
    assert_eq!(bounce(original_clock(), 3).into_samples(), render("ccc", &original_clock(), 48_000));
    let released = bounce(Settings { release_ms: 500.0, ..original_clock() }, 1).into_samples();
    assert_near(released.len() as f64, (TICK_SECONDS + 0.5) * 48e3, 1.0);
    assert!(peak(&released[10_000..]) > 0.05 && peak(&released[released.len() - 10..]) < 1e-4);
}
