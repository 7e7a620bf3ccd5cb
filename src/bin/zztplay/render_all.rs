//! `render --all`: every song of every input, in parallel.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use zzt_synth::files::{create_folder, safe_name};

use crate::input::{Music, Source};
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

/// An input that has been read, and the start of its files' names.
struct Album {
    music: Music,
    prefix: String,
}

/// Writes albums into the folder, and counts their songs.
struct Writer<'a> {
    render: &'a Render,
    originals: Originals,
    threads: ThreadPool,
    bar: ProgressBar,
    written: AtomicUsize,
}

pub fn run(render: &Render) -> Result<()> {
    let sources = render.input.sources();
    let bar = report::PROGRESS.add(ProgressBar::new(0).with_finish(ProgressFinish::AndClear));
    bar.set_style(ProgressStyle::with_template("{bar:40} {pos}/{len} songs")?);
    let threads = ThreadPoolBuilder::new().num_threads(THREADS).build().context("threads cannot be started")?;
    let originals = Originals::new(sources.iter().filter_map(Source::path));
    let writer = Writer { render, originals, threads, bar, written: AtomicUsize::new(0) };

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
    writer.bar.finish_and_clear();

    match writer.written.into_inner() {
        0 if report::has_failed() => {}
        0 => bail!("{}: nothing was written, because there are no notes", render.output.path.display()),
        count => {
            report::note(format_args!("wrote {} to {}", report::count(count, "song"), render.output.path.display()))
        }
    }
    Ok(())
}

impl Writer<'_> {
    fn write(&self, albums: &[Album]) -> Result<()> {
        if !albums.iter().any(|album| album.music.album.has_notes()) {
            return Ok(());
        }
        let folder = &self.render.output.path;
        create_folder(folder).with_context(|| format!("{}: cannot be made as a folder", folder.display()))?;
        signals::postponed(|| self.threads.install(|| albums.par_iter().for_each(|album| self.write_album(album))));
        Ok(())
    }

    fn write_album(&self, Album { music, prefix }: &Album) {
        let songs = Vec::from_iter(music.songs().filter(|(_, song)| !song.notes.is_empty()));
        let Some(digits) = songs.last().map(|(last, _)| last.to_string().len().max(2)) else { return };
        self.bar.inc_length(songs.len() as u64);
        songs.into_par_iter().filter(|_| !is_interrupted()).for_each(|(number, song)| {
            let title = if song.title.is_empty() { String::new() } else { format!(" {}", safe_name(&song.title)) };
            let path = self.render.output.path.join(format!("{prefix} - {number:0digits$}{title}.wav"));
            match self.originals.protect(&path).and_then(|()| self.render.song(music, number, song, &path)) {
                Ok(()) => _ = self.written.fetch_add(1, Ordering::Relaxed),
                Err(_) if is_interrupted() => return,
                Err(cause) => report::error(&cause),
            }
            self.bar.inc(1);
        });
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
        while !taken.insert(prefix.to_lowercase()) {
            *copy += 1;
            prefix = format!("{stem} ({copy})");
        }
        prefixes.push(prefix);
    }
    prefixes
}
