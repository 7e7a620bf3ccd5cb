//! Measurements of audio, and other help that the test programs share.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod allocator;

use std::f64::consts::TAU;
use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use zzt_synth::engine::{Bounce, Clock, Lineup, Settings, Transport};
use zzt_synth::formats::{midi, read_album};
use zzt_synth::music::{Score, Sound, Timing};

/// Written out here rather than taken from the library, so that a slip there shows.
pub const TIMER_HZ: f64 = 1_193_181.818_181_818;
pub const TICK_SECONDS: f64 = 65_536.0 / TIMER_HZ;
/// The default gain of −12 dB.
pub const LEVEL: f32 = 0.251_188_64;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1991), failure_persistence: None, ..Config::default() }
}

pub fn corpus() -> PathBuf {
    std::env::var_os("ZZT_CORPUS").expect("ZZT_CORPUS should name the corpus folder").into()
}

pub fn score(text: &str, timing: Timing) -> Score {
    Score::new(&read_album(text).unwrap().songs[0], timing)
}

/// The start, ticks and sound of each note that is not a rest.
pub fn sounding(score: &Score) -> Vec<(i64, i64, Sound)> {
    let events = score.events().filter(|(cue, _)| cue.sound != Sound::Rest);
    events.map(|(cue, length)| (cue.start.count(), length.count(), cue.sound)).collect()
}

/// The [`sounding`] notes of a text's first song.
pub fn notes(text: &str) -> Vec<(i64, i64, Sound)> {
    sounding(&score(text, Timing::default()))
}

/// What a score sounds on each tick. A drum is silent after its first.
pub fn tick_by_tick(score: &Score) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for (cue, length) in score.events() {
        let later = if matches!(cue.sound, Sound::Drum(_)) { Sound::Rest } else { cue.sound };
        sounds.push(cue.sound);
        sounds.resize((cue.start + length).count() as usize, later);
    }
    sounds
}

pub fn original_clock() -> Settings {
    Settings { clock: Clock::Original, ..Settings::default() }
}

pub fn render(text: &str, settings: &Settings, rate: u32) -> Vec<f32> {
    let lineup = Lineup::new(&read_album(text).unwrap().songs[0], settings.timing());
    Bounce::song(lineup, settings, rate, &Transport::default(), 1).into_samples()
}

/// The real frequency of a key, by the rules in the game's source.
pub fn zzt_hertz(key: i32) -> f64 {
    TIMER_HZ / (1_193_181.0 / (32.0 * (f64::from(key - 24) / 12.0).exp2()).floor()).floor()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn rms(samples: &[f32]) -> f64 {
    (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}

pub fn mean(samples: &[f32]) -> f64 {
    samples.iter().copied().map(f64::from).sum::<f64>() / samples.len() as f64
}

pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// No sample differs by more than −90 dB.
#[track_caller]
pub fn assert_same(actual: &[f32], expected: &[f32]) {
    assert!(actual.len() == expected.len() && peak(expected) > 0.0, "{} samples for {}", actual.len(), expected.len());
    let differs = actual.iter().zip(expected).position(|(a, b)| (a - b).abs() > 3e-5);
    assert_eq!(differs.map(|at| (at, actual[at], expected[at])), None);
}

/// The times, in samples, at which the signal passes a level on its way up or down.
pub fn crossings(samples: &[f32], level: f32, rising: bool) -> Vec<f64> {
    let pairs = samples.windows(2).enumerate();
    let crossed = pairs.filter(|(_, pair)| (pair[0] < level) == rising && (pair[1] < level) != rising);
    crossed.map(|(at, pair)| at as f64 + f64::from((level - pair[0]) / (pair[1] - pair[0]))).collect()
}

/// The frequency of a steady wave that rises through zero once a period.
#[track_caller]
pub fn hertz(samples: &[f32], rate: f64) -> f64 {
    let rises = crossings(samples, 0.0, true);
    assert!(rises.len() > 1, "no tone");
    (rises.len() - 1) as f64 * rate / (rises[rises.len() - 1] - rises[0])
}

/// The power of a signal at each frequency, through a window with no sidelobe above −180 dB.
pub struct Spectrum {
    powers: Vec<f64>,
    bin_hertz: f64,
}

impl Spectrum {
    /// The bins to each side over which the window spreads a sine.
    const SPREAD: f64 = 8.0;

    pub fn new(samples: &[f32], rate: f64) -> Self {
        /// The seven-term Blackman-Harris window.
        const TERMS: [f64; 7] = [
            0.271_051_400_693_42,
            -0.433_297_939_234_48,
            0.218_122_999_543_11,
            -0.065_925_446_388_03,
            0.010_811_742_098_37,
            -0.000_776_584_825_22,
            0.000_013_887_217_35,
        ];
        let count = samples.len() as f64;
        let window =
            |at: f64| (0u8..).zip(TERMS).map(|(k, term)| term * (TAU * f64::from(k) * at / count).cos()).sum::<f64>();
        let mut input =
            Vec::from_iter(samples.iter().enumerate().map(|(at, &sample)| f64::from(sample) * window(at as f64)));
        let fft = realfft::RealFftPlanner::new().plan_fft_forward(input.len());
        let mut bins = fft.make_output_vec();
        fft.process(&mut input, &mut bins).unwrap();
        let window_power = TERMS[0].powi(2) + TERMS[1..].iter().map(|term| term * term / 2.0).sum::<f64>();
        let powers = bins.iter().map(|bin| 4.0 * bin.norm_sqr() / (count * count * window_power)).collect();
        Self { powers, bin_hertz: rate / count }
    }

    /// The amplitude of a sine.
    pub fn amplitude(&self, hertz: f64) -> f64 {
        let middle = hertz / self.bin_hertz;
        self.powers[(middle - Self::SPREAD) as usize..=(middle + Self::SPREAD) as usize].iter().sum::<f64>().sqrt()
    }

    /// The frequency of the strongest sine in a band.
    pub fn strongest(&self, low: f64, high: f64) -> f64 {
        let band = (low / self.bin_hertz) as usize..(high / self.bin_hertz) as usize;
        let top = band.max_by(|&a, &b| self.powers[a].total_cmp(&self.powers[b])).unwrap();
        let near = || top - 7..=top + 7;
        self.bin_hertz * near().map(|bin| bin as f64 * self.powers[bin]).sum::<f64>()
            / near().map(|bin| self.powers[bin]).sum::<f64>()
    }

    /// All power from 20 Hz to 20 kHz that is not at a harmonic, in dB against the fundamental.
    pub fn aliasing(&self, fundamental: f64) -> f64 {
        let is_alias = |hertz: f64| {
            let off = (hertz / fundamental - (hertz / fundamental).round()).abs() * fundamental;
            (20.0..=20e3).contains(&hertz) && off > Self::SPREAD * self.bin_hertz
        };
        let bins = self.powers.iter().enumerate().filter(|&(bin, _)| is_alias(bin as f64 * self.bin_hertz));
        decibels(bins.map(|(_, power)| power).sum::<f64>().sqrt() / self.amplitude(fundamental))
    }
}

/// A WAV file of a 440 Hz sine, written by `hound`.
pub fn sine_wav(rate: u32, channels: u16, bits: u16, seconds: f64) -> Vec<u8> {
    let sample_format = if bits == 32 { hound::SampleFormat::Float } else { hound::SampleFormat::Int };
    let spec = hound::WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for at in 0..(seconds * f64::from(rate)) as u32 * u32::from(channels) {
        let value = 0.8 * (TAU * 440.0 * f64::from(at / u32::from(channels)) / f64::from(rate)).sin();
        match bits {
            32 => writer.write_sample(value as f32),
            _ => writer.write_sample((value * f64::from(1 << (bits - 1))).round() as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The samples of a WAV file as `hound` reads them, and its format.
pub fn read_wav(path: &std::path::Path) -> (Vec<f32>, hound::WavSpec) {
    let mut reader = hound::WavReader::open(path).unwrap();
    let spec = reader.spec();
    let scale = (1u32 << (spec.bits_per_sample - 1)) as f32;
    let samples = match spec.sample_format {
        hound::SampleFormat::Float => reader.samples::<f32>().map(Result::unwrap).collect(),
        hound::SampleFormat::Int => reader.samples::<i32>().map(|sample| sample.unwrap() as f32 / scale).collect(),
    };
    (samples, spec)
}

/// A world file with one object on each board, from the boards' names and programs.
pub fn world(is_super: bool, boards: &[(&str, &str)]) -> Vec<u8> {
    let (header, name_field, cells, settings, object) =
        if is_super { (1024, 61, 7680, 28, 25) } else { (512, 51, 1500, 86, 33) };
    let mut file = [-1 - i16::from(is_super), boards.len() as i16 - 1].map(i16::to_le_bytes).concat();
    file.resize(header, 0);
    for (name, program) in boards {
        let mut board = [&[name.len() as u8], name.as_bytes()].concat();
        board.resize(name_field, 0);
        board.extend([0, 0, 0].repeat(cells / 256));
        board.extend([(cells % 256) as u8, 0, 0].repeat(usize::from(cells % 256 > 0)));
        board.extend(vec![0; settings + 2]);
        let mut stat = vec![0; object];
        stat[6] = 2;
        stat[23..25].copy_from_slice(&(program.len() as i16).to_le_bytes());
        board.extend([stat, program.replace('\n', "\r").into_bytes()].concat());
        file.extend([&(board.len() as u16).to_le_bytes(), &board[..]].concat());
    }
    file
}

/// A MIDI file with all its notes on one track and one channel, and no names, as a piano would record them.
pub fn on_one_track(bytes: &[u8]) -> Vec<u8> {
    use midly::{MetaMessage, TrackEvent, TrackEventKind};
    let mut file = midly::Smf::parse(bytes).unwrap();
    let mut events = Vec::new();
    for track in &file.tracks {
        let mut pulse = 0;
        for event in track {
            pulse += event.delta.as_int();
            match event.kind {
                TrackEventKind::Midi { message, .. } => {
                    events.push((pulse, TrackEventKind::Midi { channel: 0.into(), message }))
                }
                TrackEventKind::Meta(MetaMessage::Tempo(_)) => events.push((pulse, event.kind)),
                _ => {}
            }
        }
    }
    events.sort_by_key(|event| event.0);
    events.push((events.last().unwrap().0, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let mut last = 0;
    let timed = events
        .into_iter()
        .map(|(pulse, kind)| TrackEvent { delta: (pulse - std::mem::replace(&mut last, pulse)).into(), kind });
    file.tracks = vec![timed.collect()];
    let mut merged = Vec::new();
    file.write(&mut merged).unwrap();
    merged
}

/// A song as a MIDI file, with a named track for each part.
pub fn midi_of(text: &str) -> Vec<u8> {
    let song = &read_album(text).unwrap().songs[0];
    midi::write_song(midi::Tempo::ORIGINAL, song, &Score::of_heard_parts(song, Timing::default())).unwrap()
}

/// A ZIP archive of files, each with its name.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The lines of a JSON Lines file.
pub fn recordings(file: &str) -> Vec<serde_json::Value> {
    file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
