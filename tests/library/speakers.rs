use zzt_synth::engine::{Engine, Event, Settings};
use zzt_synth::sound::Speaker;

use crate::support::*;

const MODELS: [Speaker; 2] = [Speaker::Cone, Speaker::Piezo];

fn through(speaker: Speaker, text: &str, rate: u32) -> Vec<f32> {
    render(text, &Settings { speaker, ..original_clock() }, rate)
}

#[test]
fn a_speaker_passes_no_dc_and_decays_to_exact_silence_without_denormals() {
    for (speaker, rate) in MODELS.into_iter().flat_map(|speaker| [8000, 48_000, 768_000].map(|rate| (speaker, rate))) {
        let samples = through(speaker, "ha4x", rate);
        assert_near(mean(&samples), 0.0, 1e-5);
        assert!(samples.iter().all(|sample| !sample.is_subnormal()));
        assert_eq!(peak(&samples[samples.len() / 2..]), 0.0);
    }
}

#[test]
fn a_speaker_is_driven_by_the_two_level_line() {
    // From the low level, a note's first edge is as large as any other. A centred one is half as large.
    let samples = through(Speaker::Cone, "x--qc", 48_000);
    let start = (TICK_SECONDS * 48e3) as usize;
    assert_near(f64::from(peak(&samples[..start + 300]) / peak(&samples[start + 3000..start + 6000])), 1.0, 0.03);
}

#[test]
fn a_speaker_sounds_the_same_at_every_rate() {
    for speaker in MODELS {
        let harmonics = |rate: u32| {
            let spectrum =
                Spectrum::new(&through(speaker, "-wc", rate)[rate as usize / 2..][..rate as usize], rate.into());
            Vec::from_iter((1..125).step_by(2).map(|harmonic| spectrum.amplitude(f64::from(harmonic) * zzt_hertz(48))))
        };
        let reference = harmonics(384_000);
        for rate in [44_100, 48_000, 96_000] {
            let worst = harmonics(rate).iter().zip(&reference).map(|(a, b)| decibels(a / b).abs()).fold(0.0, f64::max);
            println!("{speaker:?} at {rate} Hz: within {worst:.2} dB to 16 kHz");
            assert!(worst < 0.3);
        }
    }
}

#[test]
fn a_speaker_is_about_as_loud_as_clean_and_never_clips() {
    let scales =
        |octaves: &[&str]| octaves.iter().map(|octave| format!("{octave}scc#dd#eff#gg#aa#b\n")).collect::<String>();
    for speaker in MODELS {
        for text in [scales(&["-", "", "+", "++"]), scales(&["--", "-", "", "+", "++", "+++"]), scales(&[""])] {
            let difference =
                decibels(rms(&through(speaker, &text, 48_000)) / rms(&through(Speaker::Clean, &text, 48_000)));
            println!("{speaker:?}: {difference:.1} dB");
            assert_near(difference, 0.0, 3.0);
            assert!(peak(&through(speaker, &(text + "012456789"), 48_000)) < 1.0);
        }
    }
}

#[test]
fn gain_and_speaker_changes_do_not_click() {
    // The triangle's own steps are small, so a jump would stand out.
    let base = Settings { device: zzt_synth::engine::Device::NesTriangle, ..Settings::default() };
    let largest_step = |from: &Settings, to: &Settings, at: usize| {
        let mut engine = Engine::new(48e3);
        engine.set_settings(from);
        engine.handle(Event::press(48));
        let mut samples = vec![0.0; 6000];
        engine.render(&mut samples[..at], |_| {});
        engine.set_settings(to);
        engine.render(&mut samples[at..], |_| {});
        peak(&Vec::from_iter(samples[1000..].windows(2).map(|pair| pair[1] - pair[0])))
    };
    let others = [
        Settings { gain_db: -40.0, ..base },
        Settings { speaker: Speaker::Cone, ..base },
        Settings { speaker: Speaker::Piezo, ..base },
    ];
    let steady = largest_step(&base, &base, 2000);
    for (other, at) in others.iter().flat_map(|other| (2000..2375).step_by(25).map(move |at| (other, at))) {
        assert!(largest_step(&base, other, at).max(largest_step(other, &base, at)) < 1.1 * steady);
    }
}
