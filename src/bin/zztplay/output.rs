//! The options for the file that a command writes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zzt_synth::engine::Bounce;
use zzt_synth::files::{Error, Target};
use zzt_synth::formats::EXTENSIONS;
use zzt_synth::formats::has_ending;
use zzt_synth::formats::wav::{SampleFormat, Tags};
use zzt_synth::limits::SAMPLE_RATES;

use crate::report;
use crate::signals::{self, is_interrupted};

/// Formats that someone might expect to get by naming the output so.
const OTHER_AUDIO_ENDINGS: [&str; 5] = ["mp3", "ogg", "flac", "aif", "aiff"];

/// Where to write.
#[derive(clap::Args)]
pub struct Output {
    /// The file to write
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    pub path: PathBuf,
    /// Replace a file that exists
    #[arg(short, long)]
    force: bool,
}

/// The options for a WAV file.
#[derive(clap::Args)]
pub struct Wav {
    /// Samples a second, from 8000 to 768000
    #[arg(long, value_name = "HZ", default_value_t = 48_000, value_parser = parse_rate)]
    pub rate: u32,
    /// 16-bit, 24-bit or floating-point samples
    #[arg(long, default_value = "s16", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["s16", "s24", "f32"]).map(parse_format))]
    format: SampleFormat,
}

fn parse_rate(text: &str) -> Result<u32, &'static str> {
    match text.parse() {
        Ok(rate) if SAMPLE_RATES.contains(&rate) => Ok(rate),
        _ => Err("the limits are 8000 to 768000 Hz (8 to 768 kHz)"),
    }
}

fn parse_format(id: String) -> SampleFormat {
    match id.to_lowercase().as_str() {
        "s16" => SampleFormat::S16,
        "s24" => SampleFormat::S24,
        _ => SampleFormat::F32,
    }
}

impl Output {
    /// Writes the file that the options name.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_to(&self.path, |target| target.write(bytes))
    }

    /// Writes a bounce to `path`, which with `render --all` is a file in the folder that the options name.
    pub fn write_wav(&self, path: &Path, bounce: impl Fn() -> Bounce, wav: &Wav, tags: &Tags) -> Result<()> {
        if is_meant_for_something_else(path) {
            report::usage(format_args!("{}: this writes a WAV file, so end its name in .wav", path.display()));
        }
        let proceed = |_share_done| !is_interrupted();
        let lowered = self.write_to(path, |target| target.write_wav(bounce, wav.format, tags, proceed))?;
        if let Some(decibels) = lowered {
            // Upwards, so that it never says 0.00.
            let decibels = (decibels * 100.0).ceil() / 100.0;
            let name = path.display().to_string();
            report::warning(&name, format_args!("lowered by {decibels:.2} dB so that it does not clip"));
        }
        Ok(())
    }

    fn write_to<T>(&self, path: &Path, write: impl FnOnce(Target) -> Result<T, Error>) -> Result<T> {
        let target = Target { path, replace: self.force };
        let result = signals::postponed(|| write(target));
        result.map_err(|cause| {
            let advice = if matches!(cause, Error::Exists) { "; use --force to replace it" } else { "" };
            anyhow!("{}: {cause}{advice}", path.display())
        })
    }
}

/// Whether a name asks for standard output, or for a format that is not WAV.
fn is_meant_for_something_else(path: &Path) -> bool {
    path == Path::new("-") || has_ending(path, &EXTENSIONS) || has_ending(path, &OTHER_AUDIO_ENDINGS)
}
