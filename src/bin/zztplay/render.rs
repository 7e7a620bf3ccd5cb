//! `render`: a song as a WAV file.

use std::path::Path;

use anyhow::Result;
use zzt_synth::engine::{Bounce, Clock, Lineup, ParameterId, Preset, Transport};
use zzt_synth::formats::wav::Tags;
use zzt_synth::music::Ticks;

use crate::input::{Input, Music, NumberedSong};
use crate::output::{Output, Wav};
use crate::{check, render_all, sound};

/// The options of `render`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zztplay render --play 'icdeq+c' -o tune.wav
  zztplay render album.zzm --song 2 --bpm 150 --repeat 4 -o loop.wav
  zztplay render worlds/ --all --speaker cone -o music/")]
#[command(mut_arg("path", |output| output.help("The file to write, or with --all, the folder")))]
pub struct Render {
    #[command(flatten)]
    pub output: Output,
    /// Write every song of every input into the folder OUT
    #[arg(long, conflicts_with = "song")]
    all: bool,
    /// Make a beat 8 ticks at this tempo, instead of using the original clock
    #[arg(long, value_parser = parse_tempo)]
    bpm: Option<f64>,
    /// How many times to play the song
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// A factory preset, which other options then change. `zztplay presets` lists them
    #[arg(long, value_name = "NAME", value_parser = parse_preset, help_heading = "Sound")]
    preset: Option<&'static Preset>,
    #[command(flatten)]
    wav: Wav,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    sound: sound::Options<Self>,
}

impl sound::Ids for Render {
    const IDS: &[ParameterId] = &[
        ParameterId::Gain,
        ParameterId::Speaker,
        ParameterId::Device,
        ParameterId::Duty,
        ParameterId::PulseWidth,
        ParameterId::Noise,
        ParameterId::Tuning,
        ParameterId::Transpose,
        ParameterId::Clock,
        ParameterId::Speed,
        ParameterId::LoopLength,
        ParameterId::Lengths,
        ParameterId::GameTiming,
        ParameterId::Glide,
        ParameterId::Legato,
        ParameterId::Attack,
        ParameterId::Decay,
        ParameterId::Sustain,
        ParameterId::Release,
        ParameterId::AutoVibrato,
        ParameterId::VibratoDelay,
        ParameterId::VibratoRate,
        ParameterId::Sweep,
        ParameterId::SweepTime,
    ];
}

fn parse_tempo(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(bpm) if (1.0..=1000.0).contains(&bpm) => Ok(bpm),
        _ => Err("expected a tempo from 1 to 1000"),
    }
}

fn parse_preset(name: &str) -> Result<&'static Preset, &'static str> {
    Preset::named(name).ok_or("there is no such preset from the factory; `zztplay presets` lists those")
}

impl Render {
    /// Writes one song, and then tells its first warnings; or with `--all`, writes every song.
    pub fn run(&self) -> Result<()> {
        if self.all {
            return render_all::run(self);
        }
        let music = self.input.single_for(&self.output.path)?;
        let first = music.first_song()?;
        self.write_song(&music, first, &self.output.path)?;
        music.mention_other_songs();
        check::mention(&music, first.song);
        Ok(())
    }

    /// Renders one song of `music` with these options.
    pub fn write_song(&self, music: &Music, NumberedSong { number, song }: NumberedSong, path: &Path) -> Result<()> {
        let mut settings = self.preset.map_or(self.sound.settings, |preset| self.sound.over(preset));
        if self.bpm.is_some() {
            settings.clock = Clock::Host;
        }
        let tempo = self.bpm.unwrap_or(Ticks::ORIGINAL_BPM);
        let transport = Transport { tempo: Some(tempo), ..Transport::default() };
        let lineup = Lineup::new(song, settings.timing());
        let bounce = || Bounce::song(lineup.clone(), &settings, self.wav.rate, &transport, self.repeat);
        let tags = Tags::of_song(&music.album, song, number);
        self.output.write_wav(path, bounce, &self.wav, &tags)
    }
}
