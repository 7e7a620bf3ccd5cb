//! The options for MIDI input.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use zzt_synth::formats::midi::{Arrangement, DrumThinning, Options};

use crate::report;

/// Which notes of a MIDI file are looked at.
#[derive(clap::Args)]
pub struct MidiChoice {
    /// Use only these tracks, counted from 1
    #[arg(long, value_name = "N,N-N", value_delimiter = ',', help_heading = "MIDI input")]
    #[arg(value_parser = |text: &str| parse_numbers(text, u16::MAX))]
    midi_tracks: Vec<RangeInclusive<u16>>,
    /// Use only these channels, counted from 1
    #[arg(long, value_name = "N,N-N", value_delimiter = ',', help_heading = "MIDI input")]
    #[arg(value_parser = |text: &str| parse_numbers(text, 16))]
    midi_channels: Vec<RangeInclusive<u16>>,
}

impl MidiChoice {
    /// With the defaults for all else.
    pub fn options(&self) -> Options {
        Options {
            tracks: self.midi_tracks.iter().cloned().flatten().map(usize::from).collect(),
            channels: self.midi_channels.iter().cloned().flatten().map(|channel| channel as u8).collect(),
            ..Options::default()
        }
    }
}

/// How a MIDI file becomes a song.
#[derive(clap::Args)]
pub struct MidiInput {
    /// Which notes are kept [default: tune]
    #[arg(long, value_name = "HOW", ignore_case = true, help_heading = "MIDI input")]
    #[arg(value_parser = arrangements())]
    arrange: Option<Arrangement>,
    /// Which drums are kept in a tune or a band
    #[arg(long, value_name = "WHICH", default_value = "light", ignore_case = true, help_heading = "MIDI input")]
    #[arg(value_parser = thinnings())]
    drums: DrumThinning,
    #[command(flatten)]
    choice: MidiChoice,
    /// Use only these bars, counted from 1
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_bars, help_heading = "MIDI input")]
    bars: Option<RangeInclusive<u64>>,
    /// Make each beat 8 ticks, instead of keeping real time
    #[arg(long, help_heading = "MIDI input")]
    beat_grid: bool,
    /// The same as --arrange bottom
    #[arg(long, help_heading = "MIDI input")]
    bottom_note: bool,
}

impl MidiInput {
    /// What the options come to.
    pub fn options(&self) -> Options {
        let arrangement = match (self.arrange, self.bottom_note) {
            (chosen, false) => chosen.unwrap_or_default(),
            (None | Some(Arrangement::Top | Arrangement::Bottom), true) => Arrangement::Bottom,
            (Some(other), true) => {
                report::usage(format_args!("--bottom-note cannot go with --arrange {}", other.name()))
            }
        };
        Options {
            bars: self.bars.clone(),
            beat_grid: self.beat_grid,
            arrangement,
            drums: self.drums,
            ..self.choice.options()
        }
    }
}

fn arrangements() -> impl TypedValueParser<Value = Arrangement> {
    one_of(Arrangement::ALL.map(|it| (it, it.name(), it.help())))
}

fn thinnings() -> impl TypedValueParser<Value = DrumThinning> {
    one_of(DrumThinning::ALL.map(|it| (it, it.name(), it.help())))
}

/// Each choice has its name and its help.
fn one_of<T: Copy + Default + Send + Sync + 'static>(
    choices: [(T, &'static str, &'static str); 4],
) -> impl TypedValueParser<Value = T> {
    let values = choices.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(move |typed| {
        let chosen = choices.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&typed));
        chosen.map_or(T::default(), |(value, ..)| value)
    })
}

/// Tracks or channels, which unlike bars need an end.
fn parse_numbers(text: &str, most: u16) -> Result<RangeInclusive<u16>, String> {
    match parse_range(text).map(RangeInclusive::into_inner) {
        Some((first, last)) if last <= most.into() => Ok(first as u16..=last as u16),
        _ => Err(format!("expected numbers such as 1,3-5, from 1 to {most}")),
    }
}

fn parse_bars(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    parse_range(text).ok_or("expected bars such as 5-12, counted from 1")
}

/// `5-12`, `5-` for all the rest, or `5` alone, counted from 1.
fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first = first.trim().parse().ok()?;
    let last = if last.is_empty() { u64::MAX } else { last.trim().parse().ok()? };
    (1..=last).contains(&first).then_some(first..=last)
}
