use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use zzt_synth::engine::ParameterId;
use zzt_synth::music::Score;

use crate::input::Input;
use crate::sound;

#[derive(clap::Args)]
pub struct Events {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sound: sound::Options<Self>,
}

impl sound::Ids for Events {
    const IDS: &[ParameterId] = &[ParameterId::GameTiming];
}

impl Events {
    pub fn run(&self) -> Result<()> {
        let music = self.input.single()?;
        let song = music.first_song().map(|(_, song)| song);
        let score = Score::new(song.unwrap_or(&Default::default()), self.sound.0.timing());
        print(&score).context("standard output").inspect(|()| music.mention_other_songs())
    }
}

fn print(score: &Score) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let events = score.events().map(|(cue, length)| (cue.start.count(), length.count(), cue.sound.divisors()));
    serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut out), events)?;
    writeln!(out)?;
    out.flush()
}
