//! `render --all`: every song of every input, in parallel.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use zzt_synth::files::{create_folder, safe_name};

use crate::input::{Music, Source};
use crate::render::Render;
use crate::report;
use crate::signals::{self, is_interrupted};

pub fn run(render: &Render) -> Result<()> {
    let sources = render.input.sources();
    let bar = report::PROGRESS.add(ProgressBar::new(0));
    bar.set_style(ProgressStyle::with_template("{bar:40} {pos}/{len} songs")?);
    let written = AtomicUsize::new(0);

    let finished = signals::postponed(|| {
        sources.par_iter().zip(distinct_prefixes(&sources)).try_for_each(|(source, prefix)| {
            match render.input.read(source) {
                Ok(music) => album(render, &music, &prefix, &bar, &written)?,
                Err(cause) => report::error(&cause),
            }
            if is_interrupted() { bail!("interrupted") } else { Ok(()) }
        })
    });
    bar.finish_and_clear();
    finished?;

    match written.into_inner() {
        0 if report::has_failed() => {}
        0 => bail!("{}: nothing was written, because there are no notes", render.output.path.display()),
        count => {
            report::note(format_args!("wrote {} to {}", report::count(count, "song"), render.output.path.display()))
        }
    }
    Ok(())
}

fn album(render: &Render, music: &Music, prefix: &str, bar: &ProgressBar, written: &AtomicUsize) -> Result<()> {
    let songs: Vec<_> = music.songs().filter(|(_, song)| !song.notes.is_empty()).collect();
    let Some(digits) = songs.last().map(|(last, _)| last.to_string().len().max(2)) else { return Ok(()) };
    let folder = &render.output.path;
    create_folder(folder).with_context(|| format!("{}: cannot be made as a folder", folder.display()))?;
    bar.inc_length(songs.len() as u64);
    songs.into_par_iter().filter(|_| !is_interrupted()).for_each(|(number, song)| {
        let title = if song.title.is_empty() { String::new() } else { format!(" {}", safe_name(&song.title)) };
        match render.song(music, number, song, &folder.join(format!("{prefix} - {number:0digits$}{title}.wav"))) {
            Ok(()) => _ = written.fetch_add(1, Ordering::Relaxed),
            Err(cause) => report::error(&cause),
        }
        bar.inc(1);
    });
    Ok(())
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
