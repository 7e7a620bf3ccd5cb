use zzt_synth::engine::{Device, Duty, Settings};
use zzt_synth::sound::nes::ShiftRegister;

use crate::support::*;

/// CPU / (steps × (t + 1)), for the t nearest to the game's frequency.
pub fn formula(key: u8, steps: f64) -> f64 {
    let wanted = (32.0 * ((f64::from(key) - 24.0) / 12.0).exp2()).floor();
    1_789_773.0 / (steps * (1_789_773.0 / (steps * wanted)).round())
}

fn on(device: Device) -> Settings {
    Settings { device, ..original_clock() }
}

#[test]
fn pitch_follows_the_formulas() {
    for (text, key) in [("--wc", 36), ("wa", 69), ("+++wb", 107)] {
        for (device, steps) in [(Device::NesPulse, 16.0), (Device::NesTriangle, 32.0)] {
            let measured = Spectrum::new(&render(text, &on(device), 48_000)[100..65_636], 48e3).strongest(30.0, 5000.0);
            assert_near(measured, formula(key, steps), 0.001);
        }
    }
}

#[test]
fn the_pulse_has_four_duties_and_no_dc() {
    for (duty, share) in [(Duty::Eighth, 0.125), (Duty::Quarter, 0.25), (Duty::Half, 0.5), (Duty::ThreeQuarters, 0.75)]
    {
        let samples = render("-wa", &Settings { duty, ..on(Device::NesPulse) }, 48_000);
        let middle = LEVEL * (1.0 - 2.0 * share as f32);
        assert_near(
            samples.iter().filter(|&&sample| sample > middle).count() as f64 / samples.len() as f64,
            share,
            0.003,
        );
        assert_near(mean(&samples), 0.0, 0.001);
    }
}

#[test]
fn the_triangle_has_32_steps_on_16_levels() {
    let samples = render("--qc", &on(Device::NesTriangle), 192_000);
    let step = 192e3 / formula(36, 32.0) / 32.0;
    let levels = Vec::from_iter(
        (0..32u8).map(|at| (samples[((f64::from(at) + 0.5) * step) as usize] / LEVEL * 7.5 + 7.5).round() as u8),
    );
    assert_eq!(levels, Vec::from_iter((8..16).chain((0..16).rev()).chain(0..8)));
}

#[test]
fn a_triangle_whose_overtones_are_out_of_the_band_keeps_its_level_and_phase() {
    // Key 122, at 9.3 kHz. At the higher rate it is the whole staircase.
    let settings = Settings { transpose: 24, ..on(Device::NesTriangle) };
    let hertz = formula(122, 32.0);
    let fundamental = |rate: u32| {
        let samples = &render("+++wd", &settings, rate)[..rate as usize];
        let turned = |(index, &sample): (usize, &f32)| {
            let seconds = index as f64 / f64::from(rate);
            let window = (std::f64::consts::PI * seconds).sin().powi(2);
            num_complex::Complex::from_polar(f64::from(sample) * window, -std::f64::consts::TAU * hertz * seconds)
        };
        samples.iter().enumerate().map(turned).sum::<num_complex::Complex<f64>>() / f64::from(rate)
    };
    let (pure, whole) = (fundamental(48_000), fundamental(192_000));
    assert!(whole.norm() > 0.04 && (pure - whole).norm() < 1e-4 * whole.norm(), "{pure} {whole}");
    let spectrum = Spectrum::new(&render("+++wd", &settings, 48_000)[100..65_636], 48e3);
    assert!(spectrum.aliasing(hertz) < -126.0);
}

#[test]
fn the_noise_register_has_the_documented_periods() {
    for (short, period) in [(false, 32_767), (true, 93)] {
        let mut register = ShiftRegister::default();
        let returns = (1..).find(|_| {
            register.shift(short);
            register == ShiftRegister::default()
        });
        assert_eq!(returns, Some(period));
    }
}

#[test]
fn the_quickest_noise_is_the_documented_register_shift_by_shift() {
    use zzt_synth::sound::Chip;
    for (short, tap) in [(false, 1), (true, 6)] {
        let mut noise = zzt_synth::sound::nes::Noise::steady();
        noise.tune(short, 0);
        let mut register: u16 = 0x256;
        for _ in 0..20_000 {
            let hold = noise.next_hold();
            for _ in 0..hold.clocks / 4 {
                register = register >> 1 | ((register ^ register >> tap) & 1) << 14;
                assert_eq!(hold.level, if register & 1 == 0 { 1.0 } else { -1.0 });
            }
        }
    }
}

#[test]
fn the_nine_drums_are_distinct_bursts_of_noise() {
    let drums =
        Vec::from_iter("012456789".chars().map(|digit| render(&format!("i{digit}"), &on(Device::NesPulse), 48_000)));
    for (index, drum) in drums.iter().enumerate() {
        assert!(peak(&drum[..800]) > 0.1 && peak(&drum[4100..]) == 0.0 && mean(drum).abs() < 0.01, "drum {index}");
        assert!(!drums[..index].contains(drum));
    }
}

#[test]
fn notes_change_on_video_frames() {
    let samples = render(&"cx".repeat(400), &on(Device::NesPulse), 48_000);
    // The port's own sum: 182 a frame, and a tick for each 600.
    let frames = (0..).filter(|frame| frame % 600 == 0 || frame * 182 / 600 > (frame - 1) * 182 / 600);
    for frame in frames.step_by(2).take(400).skip(1) {
        let onset = f64::from(frame) / 60.0988 * 48e3;
        let first = onset as usize - 100;
        assert_near(first as f64 + crossings(&samples[first..first + 200], LEVEL / 2.0, true)[0], onset, 0.1);
    }
}
