//! `render --all`: every song of every input, in parallel.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use zzt_synth::files::{create_folder, safe_name};

use crate::input::{Music, NumberedSong, Source};
use crate::memory::Budget;
use crate::originals::Originals;
use crate::render::Render;
use crate::report;
use crate::signals::{self, is_interrupted};

/// More than most computers have cores: a short song spends its time waiting for the disk, and the
/// file system syncs all that are waiting at once.
const THREADS: usize = 32;
/// What an input costs besides its text, so that empty ones cannot pile up.
const INPUT_BYTES: usize = 1024;
/// The fewest digits of a song's number in a file's name.
const MIN_DIGITS: usize = 2;

/// An input that has been read, and the start of its files' names.
struct Album {
    music: Music,
    prefix: String,
}

impl Album {
    /// The song's number is padded to `digits`, so that the files sort in order.
    fn file_name(&self, NumberedSong { number, song }: NumberedSong, digits: usize) -> String {
        let mut name = format!("{} - {number:0digits$}", self.prefix);
        if !song.title.is_empty() {
            name.push(' ');
            name.push_str(&safe_name(&song.title));
        }
        name.push_str(".wav");
        name
    }
}

/// Writes albums into the folder, and counts their songs.
struct Writer<'a> {
    render: &'a Render,
    originals: Originals,
    threads: ThreadPool,
    bar: ProgressBar,
    written: AtomicUsize,
}

/// A song or an input that fails is reported, and the others are still written.
pub fn run(render: &Render) -> Result<()> {
    let sources = render.input.sources();
    let writer = Writer::new(render, &sources)?;

    // Inputs are gathered until they fill the budget, so that many small ones keep every thread busy.
    let mut albums = Vec::new();
    let mut budget = Budget::default();
    for (music, prefix) in render.input.read_all(&sources).zip(distinct_prefixes(&sources)) {
        match music {
            Ok(music) => {
                budget.spend(music.text.len() + INPUT_BYTES);
                albums.push(Album { music, prefix });
            }
            Err(cause) => report::error(&cause),
        }
        if budget.is_spent() {
            writer.write(&albums)?;
            albums.clear();
            budget = Budget::default();
        }
    }
    writer.write(&albums)?;
    writer.finish()
}

impl<'a> Writer<'a> {
    fn new(render: &'a Render, sources: &[Source]) -> Result<Self> {
        let bar = report::PROGRESS.add(ProgressBar::new(0).with_finish(ProgressFinish::AndClear));
        bar.set_style(ProgressStyle::with_template("{bar:40} {pos}/{len} songs")?);
        let threads = ThreadPoolBuilder::new().num_threads(THREADS).build().context("threads cannot be started")?;
        let originals = Originals::new(sources.iter().filter_map(Source::path));
        Ok(Self { render, originals, threads, bar, written: AtomicUsize::new(0) })
    }

    fn folder(&self) -> &'a Path {
        &self.render.output.path
    }

    fn write(&self, albums: &[Album]) -> Result<()> {
        if !albums.iter().any(|album| album.music.album.has_notes()) {
            return Ok(());
        }
        let folder = self.folder();
        create_folder(folder).with_context(|| format!("{}: cannot be made as a folder", folder.display()))?;
        let write_all = || albums.par_iter().for_each(|album| self.write_album(album));
        signals::postponed(|| self.threads.install(write_all));
        Ok(())
    }

    fn write_album(&self, album: &Album) {
        let songs: Vec<NumberedSong> = album.music.songs().filter(|numbered| !numbered.song.notes.is_empty()).collect();
        let Some(last) = songs.last() else {
            return;
        };
        let digits = last.number.to_string().len().max(MIN_DIGITS);
        self.bar.inc_length(songs.len() as u64);
        songs.into_par_iter().for_each(|song| {
            if !is_interrupted() {
                let path = self.folder().join(album.file_name(song, digits));
                self.write_and_count(&album.music, song, &path);
            }
        });
    }

    fn write_and_count(&self, music: &Music, song: NumberedSong, path: &Path) {
        match self.write_song(music, song, path) {
            Ok(()) => {
                self.written.fetch_add(1, Ordering::Relaxed);
            }
            Err(_) if is_interrupted() => return,
            Err(cause) => report::error(&cause),
        }
        self.bar.inc(1);
    }

    fn write_song(&self, music: &Music, song: NumberedSong, path: &Path) -> Result<()> {
        self.originals.protect(path)?;
        self.render.write_song(music, song, path)
    }

    /// Says how many songs were written. None at all is an error, unless one has been reported.
    fn finish(self) -> Result<()> {
        self.bar.finish_and_clear();
        let folder = self.folder().display();
        let written = self.written.into_inner();
        if written > 0 {
            report::note(format_args!("wrote {} to {folder}", report::count(written, "song")));
        } else if !report::has_failed() {
            bail!("{folder}: nothing was written, because there are no notes");
        }
        Ok(())
    }
}

/// A name for each input, distinct even where letter case does not count, and without the " - "
/// that will end it. The song's number then makes every file's name distinct.
fn distinct_prefixes(sources: &[Source]) -> Vec<String> {
    let mut taken = HashSet::new();
    // For each stem, the last number that was tried, so that none is tried twice.
    let mut copies: HashMap<String, usize> = HashMap::new();
    let mut prefixes = Vec::new();
    for source in sources {
        let stem = safe_name(&source.stem()).replace(" -", "-");
        let copy = copies.entry(stem.to_lowercase()).or_insert(1);
        let mut prefix = stem.clone();
        while taken.contains(&prefix.to_lowercase()) {
            *copy += 1;
            prefix = format!("{stem} ({copy})");
        }
        taken.insert(prefix.to_lowercase());
        prefixes.push(prefix);
    }
    prefixes
}
