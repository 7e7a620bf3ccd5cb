use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde_json::json;
use zzt_synth::engine::ParameterId;
use zzt_synth::formats::{is_printable, printable};
use zzt_synth::music::{Score, Song, Ticks};

use crate::input::{Input, Music};
use crate::sound;

#[derive(clap::Args)]
pub struct List {
    /// Print one line of JSON for each input, with every song's play strings
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sound: sound::Options<Self>,
}

impl sound::Ids for List {
    const IDS: &[ParameterId] = &[ParameterId::GameTiming];
}

impl List {
    pub fn run(&self) -> Result<()> {
        let (mut out, is_single) = (BufWriter::new(io::stdout().lock()), self.input.is_single());
        self.input.each(|music| {
            if self.json { self.print_json(music, &mut out) } else { self.print_table(music, is_single, &mut out) }?;
            out.flush()
        })
    }

    fn length(&self, song: &Song) -> Ticks {
        Score::new(song, self.sound.0.timing()).length()
    }

    fn print_json(&self, music: &Music, out: &mut impl Write) -> io::Result<()> {
        // A song at a time, to hold little.
        write!(out, r#"{{"file":{},"title":{},"songs":["#, safe(json!(music.name)), safe(json!(music.album.title)))?;
        for (index, (number, song)) in music.songs().enumerate() {
            let (length, lines) = (self.length(song), Vec::from_iter(song.play_strings(&music.text)));
            let (ticks, seconds) = (length.count(), length.seconds());
            let song =
                json!({ "number": number, "title": song.title, "ticks": ticks, "seconds": seconds, "lines": lines });
            write!(out, "{}{}", if index == 0 { "" } else { "," }, safe(song))?;
        }
        writeln!(out, "]}}")
    }

    fn print_table(&self, music: &Music, is_single: bool, out: &mut impl Write) -> io::Result<()> {
        if !is_single {
            writeln!(out, "{}", printable(&music.name))?;
        }
        for (number, song) in music.songs() {
            let tenths = (self.length(song).seconds() * 10.0).round() as u64;
            let time = format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
            writeln!(out, "{number:>4}  {time:>7}  {}", song.title_or_untitled())?;
        }
        Ok(())
    }
}

/// JSON itself escapes only the first 32 control characters. Escaping the rest, unlike dropping
/// them, leaves a file's name usable.
fn safe(value: serde_json::Value) -> String {
    let mut json = String::new();
    for character in value.to_string().chars() {
        if is_printable(character) {
            json.push(character);
        } else {
            json.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    json
}
