use std::io::{self, BufWriter, Write};

use anyhow::Result;
use zzt_synth::formats::{lines, printable};
use zzt_synth::music::{Song, Span, Warning, song_warnings, warnings};

use crate::input::{Input, Music};
use crate::report;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(&self) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        self.input.each(|music| {
            let warnings = if music.is_spelled { Vec::new() } else { warnings(&music.album, &music.text) };
            describe(music, &warnings).try_for_each(|line| writeln!(out, "{line}"))?;
            out.flush()
        })
    }
}

/// Tells the first few warnings about a song that another command has used.
pub fn mention(music: &Music, song: &Song) {
    const SHOWN: usize = 3;
    let warnings = if music.is_spelled { Vec::new() } else { song_warnings(song, &music.text) };
    describe(music, &warnings).take(SHOWN).for_each(report::note);
    if warnings.len() > SHOWN {
        report::warning(&music.name, format_args!("and {} more; zztplay check shows them all", warnings.len() - SHOWN));
    }
}

/// A line for each warning, in one pass over the text.
fn describe(music: &Music, warnings: &[Warning]) -> impl Iterator<Item = String> {
    let text = &music.text;
    let mut starts = lines(text).skip(1).map(|line| Span::of(line, text).start).peekable();
    let (mut line, mut column, mut counted_to) = (1, 1, 0);
    warnings.iter().map(move |Warning { span, fault }| {
        while let Some(start) = starts.next_if(|&start| start <= span.start) {
            (line, column, counted_to) = (line + 1, 1, start);
        }
        column += text[counted_to as usize..span.start as usize].chars().count();
        counted_to = span.start;
        let excerpt: String = text[span.range()].chars().take(24).collect();
        let song = music.album.songs.get(music.album.songs_before(span.start));
        let song = song.filter(|song| song.body.start <= span.start && !song.title.is_empty());
        let place = song.map_or(String::new(), |song| format!(" in {:.60}", song.title));
        printable(&format!("{}:{line}:{column}: warning: \"{excerpt}\"{place}: {fault}", music.name))
    })
}
