use anyhow::{Context, Result};
use zzt_synth::engine::ParameterId;
use zzt_synth::formats::{midi, program, zzm};
use zzt_synth::music::Score;

use crate::input::Input;
use crate::output::Output;
use crate::{report, sound};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  zztplay convert TOWN.ZZT -o town.zzm
  zztplay convert album.zzm --song 2 -o song.mid
  zztplay convert tune.mid --midi-tracks 2,3 -o object.txt")]
pub struct Convert {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sound: sound::Options<Self>,
}

impl sound::Ids for Convert {
    const IDS: &[ParameterId] = &[ParameterId::GameTiming, ParameterId::Lengths];
}

impl Convert {
    pub fn run(&self) -> Result<()> {
        let path = self.output.path.display().to_string();
        let ending = self.output.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !["zzm", "mid", "midi", "txt"].contains(&ending.as_str()) {
            report::usage(format_args!("{path}: the name must end in .zzm, .mid or .txt; render writes WAV"));
        }
        let (music, timing) = (self.input.single_for(&self.output.path)?, self.sound.0.timing());
        let mut oversize = None;
        let bytes = if ending == "zzm" {
            zzm::write(&music.album, &music.text, timing)
        } else {
            let (_, song) = music.first_song()?;
            let score = Score::new(song, timing);
            if ending == "txt" {
                let program = program::write(&score).inspect(|program| oversize = program::size_warning(program));
                program.map(|program| program.replace('\n', "\r\n").into_bytes())
            } else {
                midi::write(&song.title, &score)
            }
        };
        self.output.write(&bytes.context(music.name.clone())?)?;
        if ending != "zzm" {
            music.mention_other_songs();
        }
        oversize.into_iter().for_each(|warning| report::warning(&path, warning));
        Ok(())
    }
}
