//! `convert`: music in another format, which the output's ending chooses.

use std::path::Path;

use anyhow::{Context, Result};
use zzt_synth::engine::ParameterId;
use zzt_synth::formats::board::{self, Container};
use zzt_synth::formats::program::{self, Object};
use zzt_synth::formats::text::is_in_code_page;
use zzt_synth::formats::{midi, zzm};
use zzt_synth::music::{Score, Song};

use crate::input::{Input, Music};
use crate::output::Output;
use crate::{report, sound};

/// The options of `convert`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zztplay convert TOWN.ZZT -o town.zzm
  zztplay convert album.zzm --song 2 -o song.mid
  zztplay convert tune.mid --arrange band -o object.txt
  zztplay convert song.txt --loop -o TITLE.ZZT")]
pub struct Convert {
    #[command(flatten)]
    output: Output,
    /// Make the program of a .txt, .brd or .zzt repeat for ever
    #[arg(long = "loop")]
    loops: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sound: sound::Options<Self>,
}

impl sound::Ids for Convert {
    const IDS: &[ParameterId] = &[ParameterId::GameTiming, ParameterId::Lengths, ParameterId::Transpose];
}

/// What can be written.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Album,
    Midi,
    Game(Container),
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_lowercase();
        match ending.as_str() {
            "zzm" => Some(Self::Album),
            "mid" | "midi" => Some(Self::Midi),
            "txt" => Some(Self::Game(Container::Text)),
            "brd" => Some(Self::Game(Container::Board)),
            "zzt" => Some(Self::Game(Container::World)),
            _ => None,
        }
    }
}

impl Convert {
    /// An album takes every song, and the other formats take one.
    pub fn run(&self) -> Result<()> {
        let name = self.output.path.display().to_string();
        let Some(format) = Format::of(&self.output.path) else {
            report::usage(format_args!(
                "{name}: the name must end in .zzm, .mid, .txt, .brd or .zzt; render writes WAV"
            ));
        };
        if self.loops && !matches!(format, Format::Game(_)) {
            report::usage(format_args!("{name}: --loop is for .txt, .brd and .zzt"));
        }
        let music = self.input.single_for(&self.output.path)?;
        match format {
            Format::Album => self.write_album(&music)?,
            Format::Midi => self.write_midi(&music)?,
            Format::Game(container) => self.write_for_the_game(&music, container, &name)?,
        }

        let mut songs = &music.album.songs[..];
        if format != Format::Album {
            music.mention_other_songs();
            songs = &songs[..1];
        }
        if songs.iter().any(Song::has_silenced_parts) {
            report::warning(&name, "parts that are silenced by mute or solo are left out");
        }
        if format != Format::Midi && !songs.iter().all(|song| is_in_code_page(&song.title)) {
            report::warning(&name, "in titles, letters that DOS lacks become question marks");
        }
        let is_transposed = |song: &&Song| self.semitones() != 0 || song.parts.iter().any(|part| part.semitones() != 0);
        if format != Format::Midi && songs.iter().filter(is_transposed).any(|song| !self.score(song).fits_the_octaves())
        {
            report::warning(&name, "notes past the game's octaves are moved by octaves");
        }
        Ok(())
    }

    fn semitones(&self) -> i32 {
        self.sound.settings.transpose
    }

    fn score(&self, song: &Song) -> Score {
        Score::new(song, self.sound.settings.timing()).transposed(self.semitones())
    }

    fn write_album(&self, music: &Music) -> Result<()> {
        let bytes = match self.semitones() {
            0 => zzm::write(&music.album, &music.text, self.sound.settings.timing()),
            _ => zzm::write_scores(&music.album, &music.text, |song| self.score(song)),
        };
        self.output.write(&bytes.context(music.name.clone())?)
    }

    fn write_midi(&self, music: &Music) -> Result<()> {
        let song = music.first_song()?.song;
        let parts = Score::of_heard_parts(song, self.sound.settings.timing());
        let parts: Vec<Score> = parts.iter().map(|part| part.transposed(self.semitones())).collect();
        self.output.write(&midi::write_song(midi::Tempo::ORIGINAL, song, &parts).context(music.name.clone())?)
    }

    fn write_for_the_game(&self, music: &Music, container: Container, name: &str) -> Result<()> {
        let song = music.first_song()?.song;
        let text = program::write(&self.score(song), Object::for_song(song, self.loops)).context(music.name.clone())?;
        self.output.write(&container.write(&song.title, &text).context(music.name.clone())?)?;
        if board::fits(&text) {
            report::note(format_args!("{name}: {}", board::room_taken(&text)));
        } else {
            report::warning(name, board::room_taken(&text));
        }
        Ok(())
    }
}
