//! Where music comes from: files, folders, standard input, `--play` and the built-in albums.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;
use zzt_synth::formats::{self, Opened, midi};
use zzt_synth::music::play::Symbol;
use zzt_synth::music::{Album, Song};
use zzt_synth::{albums, files};

use crate::memory::Budget;
use crate::originals::Originals;
use crate::report;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["paths", "play", "album"]))]
pub struct Input {
    /// A file, or - for standard input. `list`, `check` and `render --all` take many, and folders
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// Use this text instead of a file
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    play: Option<String>,
    /// Use a built-in album instead of a file
    #[arg(long, value_parser = PossibleValuesParser::new(albums::ALL.map(|album| album.id)))]
    album: Option<String>,
    /// Which song, counted from 1 as `list` shows them
    #[arg(long, value_name = "N", alias = "track", value_parser = clap::value_parser!(u32).range(1..))]
    song: Option<u32>,
    /// Use only these tracks, counted from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',', help_heading = "MIDI input")]
    midi_tracks: Vec<usize>,
    /// Make each beat 8 ticks, instead of keeping real time
    #[arg(long, help_heading = "MIDI input")]
    beat_grid: bool,
    /// Keep the bottom note of a chord, instead of the top one
    #[arg(long, help_heading = "MIDI input")]
    bottom_note: bool,
}

pub enum Source {
    Text {
        name: String,
        text: String,
    },
    Stdin,
    File(PathBuf),
    /// A file that was found in a folder.
    Found(PathBuf),
}

impl Source {
    fn name(&self) -> String {
        match self {
            Self::Text { name, .. } => name.clone(),
            Self::Stdin => "standard input".into(),
            Self::File(path) | Self::Found(path) => path.display().to_string(),
        }
    }

    /// Its size in bytes, unless it is a stream, which may be of any size.
    fn size(&self) -> Option<usize> {
        match self {
            Self::Text { text, .. } => Some(text.len()),
            Self::Stdin => None,
            Self::File(path) | Self::Found(path) => {
                path.metadata().ok().filter(Metadata::is_file).and_then(|metadata| metadata.len().try_into().ok())
            }
        }
    }

    /// Where it is in the file system. Standard input may have been redirected from a file.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Text { .. } => None,
            Self::Stdin => cfg!(unix).then_some(Path::new("/dev/stdin")),
            Self::File(path) | Self::Found(path) => Some(path),
        }
    }

    /// The name without its folder and ending.
    pub fn stem(&self) -> String {
        Path::new(&self.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// One input, read.
pub struct Music {
    /// For messages.
    pub name: String,
    pub text: String,
    pub album: Album,
    /// Notes from MIDI round on purpose, and need no warnings.
    pub is_spelled: bool,
    /// The number of the first song, which `--song` changes.
    first_number: usize,
}

impl Input {
    /// Every input, with folders searched. One that cannot be searched is reported.
    pub fn sources(&self) -> Vec<Source> {
        let built_in = albums::ALL.into_iter().find(|album| Some(album.id) == self.album.as_deref());
        let mut sources = Vec::new();
        sources.extend(self.play.clone().map(|text| Source::Text { name: "--play".into(), text }));
        sources.extend(built_in.map(|album| Source::Text { name: album.name.into(), text: album.text.into() }));
        for path in &self.paths {
            if path.is_dir() {
                search(path, &mut sources);
            } else {
                sources.push(if path == Path::new("-") { Source::Stdin } else { Source::File(path.clone()) });
            }
        }
        sources
    }

    pub fn is_single(&self) -> bool {
        self.paths.len() <= 1 && !self.paths.iter().any(|path| path.is_dir())
    }

    /// Reads the input of a command that takes only one.
    pub fn single(&self) -> Result<Music> {
        match &self.paths[..] {
            [folder] if folder.is_dir() => {
                bail!("{}: this is a folder; name one file, or use render --all", folder.display())
            }
            [_, _, ..] => report::usage("this command takes one INPUT; render --all takes many"),
            _ => self.read(&self.sources()[0]),
        }
    }

    /// Like [`Self::single`], for a command that writes to `output`, which must be another file.
    pub fn single_for(&self, output: &Path) -> Result<Music> {
        if self.is_single() {
            Originals::new(self.sources().iter().filter_map(Source::path)).protect(output)?;
        }
        self.single()
    }

    /// Reads every input in parallel, and visits them in order. One that fails is reported.
    pub fn each(&self, mut visit: impl FnMut(&Music) -> io::Result<()>) -> Result<()> {
        for music in self.read_all(&self.sources()) {
            match music {
                Ok(music) => visit(&music).context("standard output")?,
                Err(cause) => report::error(&cause),
            }
        }
        Ok(())
    }

    /// Reads inputs as they are asked for, in order: small ones in parallel, and a large one alone.
    pub fn read_all(&self, sources: &[Source]) -> impl Iterator<Item = Result<Music>> {
        batches(sources).flat_map(|batch| match batch {
            // Starting threads would take longer than reading it.
            [only] => vec![self.read(only)],
            many => many.par_iter().map(|source| self.read(source)).collect(),
        })
    }

    fn read(&self, source: &Source) -> Result<Music> {
        let name = source.name();
        let Opened { text, notices, is_spelled } = self.open(source).context(name.clone())?;
        let mut album = formats::read_album(&text).context(name.clone())?;
        notices.iter().for_each(|notice| report::warning(&name, notice));
        if matches!(source, Source::Found(_)) && is_prose(&album, &text) {
            report::warning(&name, "skipped, because it looks like prose; name it to read it as notes");
            album.songs.clear();
        }
        if album.title.is_empty() && matches!(source, Source::File(_) | Source::Found(_)) {
            album.title = formats::printable(&source.stem());
        }
        if let Some(number) = self.song {
            let count = album.songs.len();
            if number as usize > count {
                return Err(anyhow!("there is no song {number}; the last is {count}").context(name));
            }
            album.songs = vec![album.songs.swap_remove(number as usize - 1)];
            album.stray_lines.clear();
        }
        Ok(Music { name, text, album, is_spelled, first_number: self.song.unwrap_or(1) as usize })
    }

    fn open(&self, source: &Source) -> Result<Opened, files::Error> {
        let options = midi::Options {
            tracks: self.midi_tracks.clone(),
            beat_grid: self.beat_grid,
            bottom_note: self.bottom_note,
        };
        Ok(match source {
            Source::Text { text, .. } => Opened { text: text.clone(), ..Opened::default() },
            Source::Stdin => match files::read_stream(io::stdin().lock())? {
                bytes if bytes.is_empty() => Opened::default(),
                bytes => formats::open(Path::new(""), &bytes, &options)?,
            },
            Source::File(path) | Source::Found(path) => formats::open(path, &files::read(path)?, &options)?,
        })
    }
}

/// Runs of inputs that may be in memory together.
fn batches(mut rest: &[Source]) -> impl Iterator<Item = &[Source]> {
    /// Even a tiny world may open as megabytes of text.
    const MAX_INPUTS: usize = 8;
    std::iter::from_fn(move || {
        let mut budget = Budget::default();
        let fitting = rest.iter().take(MAX_INPUTS).take_while(|source| {
            budget.spend(source.size().unwrap_or(usize::MAX));
            !budget.is_spent()
        });
        let count = fitting.count().max(1);
        rest.split_off(..count)
    })
}

fn search(folder: &Path, sources: &mut Vec<Source>) {
    let before = sources.len();
    // macOS leaves a hidden `._` twin beside each file that it copies.
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(path) if is_music_file(&path) => sources.push(Source::Found(path)),
            Ok(_) => {}
            Err(cause) => report::error(&anyhow!("{cause}")),
        }
    }
    if sources.len() == before {
        let endings = formats::EXTENSIONS.join(", .");
        report::error(&anyhow!("{}: this folder has no file that ends in .{endings}", folder.display()));
    }
}

fn is_music_file(path: &Path) -> bool {
    files::has_ending(path, &formats::EXTENSIONS) && path.is_file()
}

/// Worlds come with text files, and any words would play as notes.
fn is_prose(album: &Album, text: &str) -> bool {
    let [song] = &album.songs[..] else { return false };
    let letters = || song.play_strings(text).flat_map(str::bytes).filter(u8::is_ascii_graphic);
    let skipped = letters().filter(|&byte| Symbol::of(byte) == Symbol::Skipped);
    !song.phrases().any(|phrase| phrase.has_command) && skipped.count() * 5 > letters().count()
}

impl Music {
    /// The songs with their numbers. Text without notes has none.
    pub fn songs(&self) -> impl Iterator<Item = (usize, &Song)> {
        let has_notes = self.album.has_notes();
        (self.first_number..).zip(&self.album.songs).filter(move |_| has_notes)
    }

    /// The one song of a command that takes only one.
    pub fn first_song(&self) -> Result<(usize, &Song)> {
        match self.songs().next() {
            Some((number, song)) if song.notes.is_empty() => {
                bail!("{}: song {number} has no notes; choose another with --song", self.name)
            }
            first => first.ok_or(formats::Error::NoNotes).context(self.name.clone()),
        }
    }

    /// For after [`Self::first_song`] has been used with success.
    pub fn mention_other_songs(&self) {
        if let count @ 2.. = self.album.songs.len() {
            report::warning(&self.name, format_args!("took song 1 of {count}; choose another with --song"));
        }
    }
}
