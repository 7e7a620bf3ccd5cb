//! Finds the places where ZZT will not do what the writer probably meant.

use std::fmt;

use super::play::Symbol;
use super::score::run_in_game;
use super::{Album, GameQueue, Lengths, Note, Song, Sound, Span, Step, is_notation};

/// ZZT reads this many characters of a line.
const LINE_LIMIT: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warning {
    pub span: Span,
    pub fault: Fault,
}

/// A kind of warning. It displays as the problem followed by advice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    ZeroLength,
    SilentSharp,
    SilentFlat,
    Rounded { exact: f32, ticks: u16 },
    Wrapped { ticks: u16 },
    Skipped,
    StrayAccidental,
    WeaveLength,
    LineCut,
    LineDropped,
    NotesWithoutCommand,
    NotesOutsideSong,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::ZeroLength => {
                "this length rounds to zero, which lasts 256 ticks (14 seconds); start the triplet from a longer length, such as i3"
            }
            Self::SilentSharp => "b# is silent in ZZT; write +c for the note above b",
            Self::SilentFlat => "c! is silent in ZZT; write -b for the note below c",
            Self::Rounded { exact, ticks } => {
                return write!(
                    f,
                    "ZZT rounds this dot or triplet from {exact:.2} ticks down to {ticks}; use a length that divides evenly, or set lengths to exact"
                );
            }
            Self::Wrapped { ticks } => {
                return write!(
                    f,
                    "dots add up past 256 ticks and wrap round to {ticks}; repeat the length letter before each dot"
                );
            }
            Self::Skipped => "ZZT skips these characters; remove them, or move them to a comment line that starts with '",
            Self::StrayAccidental => "ZZT skips this sharp or flat; only one counts, directly after its note",
            Self::WeaveLength => "y is a length only in the Weave engine and ZZT skips it; use t, s, i, q, h or w",
            Self::LineCut => "ZZT cuts a line at 255 characters or 127 notes, though it plays whole here; split the line",
            Self::LineDropped => {
                "ZZT would drop this line, because its queue holds only 127 notes; wait with /i before it"
            }
            Self::NotesWithoutCommand => "this line looks like notes but is skipped; put #play before it",
            Self::NotesOutsideSong => "this line looks like notes but is in no song; move it below a ; $SONG line",
        })
    }
}

/// Every warning about an album, in the order of the `text` that it was read from.
pub fn warnings(album: &Album, text: &str) -> Vec<Warning> {
    let stray = album.stray_lines.iter().filter(|span| looks_like_notes(&text[span.range()]));
    let mut found = Vec::from_iter(stray.map(|&span| Warning { span, fault: Fault::NotesOutsideSong }));
    found.extend(album.songs.iter().flat_map(|song| song_warnings(song, text)));
    found.sort_by_key(|warning| warning.span.start);
    found
}

/// The [`warnings`] about one song.
pub fn song_warnings(song: &Song, text: &str) -> Vec<Warning> {
    let mut found = Vec::new();
    check_song(song, text, &mut |span, fault| found.push(Warning { span, fault }));
    found.sort_by_key(|warning| warning.span.start);
    found
}

fn check_song(song: &Song, text: &str, warn: &mut impl FnMut(Span, Fault)) {
    for step in &song.steps {
        match step {
            Step::Play(phrase) => check_phrase(phrase.span, song.notes_of(phrase), text, warn),
            Step::Text(span) if looks_like_notes(&text[span.range()]) => warn(*span, Fault::NotesWithoutCommand),
            _ => {}
        }
    }
    if song.is_program {
        run_in_game(song, Lengths::Zzt, |phrase, start| {
            if start.is_none() && !phrase.notes.is_empty() {
                warn(phrase.span, Fault::LineDropped);
            }
        });
    }
}

fn check_phrase(span: Span, notes: &[Note], text: &str, warn: &mut impl FnMut(Span, Fault)) {
    let string = &text[span.range()];
    let past_notes = notes.get(GameQueue::CAPACITY).map(|note| note.span.start);
    let past_characters = (string.len() > LINE_LIMIT)
        .then(|| string.char_indices().nth(LINE_LIMIT))
        .flatten()
        .map(|(at, _)| span.start + at as u32);
    if let Some(start) = past_notes.into_iter().chain(past_characters).min() {
        warn(Span { start, ..span }, Fault::LineCut);
    }

    let mut read_to = span.start;
    let mut previous: Option<&Note> = None;
    for note in notes {
        check_between(Span { start: read_to, end: note.span.start }, text, warn);
        read_to = note.span.end;
        // One warning for a run of notes of the same length.
        if previous.is_none_or(|last| (last.ticks, last.exact_parts) != (note.ticks, note.exact_parts))
            && let Some(fault) = length_fault(note, &text[span.start as usize..note.span.start as usize])
        {
            warn(note.span, fault);
        }
        previous = Some(note);
        match (note.sound, &text.as_bytes()[note.span.range()]) {
            (Sound::Rest, [_, b'#']) => warn(note.span, Fault::SilentSharp),
            (Sound::Rest, [_, b'!']) => warn(note.span, Fault::SilentFlat),
            _ => {}
        }
    }
    check_between(Span { start: read_to, ..span }, text, warn);
}

fn length_fault(note: &Note, before: &str) -> Option<Fault> {
    if note.ticks == 256 && note.is_rounded() {
        Some(Fault::ZeroLength)
    } else if note.is_rounded() {
        Some(Fault::Rounded { exact: note.length(Lengths::Exact).as_f64() as f32, ticks: note.ticks })
    } else {
        has_wrapped(before).then_some(Fault::Wrapped { ticks: note.ticks })
    }
}

/// Whether the dots since the last length letter have outgrown a byte.
fn has_wrapped(before: &str) -> bool {
    let mut factor = 1.0;
    for byte in before.bytes().rev().take(LINE_LIMIT) {
        match Symbol::of(byte) {
            Symbol::Dot => factor *= 1.5,
            Symbol::Triplet => factor /= 3.0,
            Symbol::Length(ticks) => return factor * f64::from(ticks) > 256.0,
            _ => {}
        }
    }
    factor > 256.0
}

/// Reports each run of characters between two notes that means nothing to ZZT.
fn check_between(span: Span, text: &str, warn: &mut impl FnMut(Span, Fault)) {
    let mut run: Option<Warning> = None;
    for (at, character) in text[span.range()].char_indices() {
        let fault = match Symbol::of(u8::try_from(character).unwrap_or_default()) {
            Symbol::Sharp | Symbol::Flat => Some(Fault::StrayAccidental),
            Symbol::Skipped if character.is_whitespace() => None,
            Symbol::Skipped if matches!(character, 'y' | 'Y') && run.is_none() => Some(Fault::WeaveLength),
            // A letter between notes is part of the word "play".
            Symbol::Skipped | Symbol::Letter(_) => Some(Fault::Skipped),
            _ => None,
        };
        let here = Span::new(span.start as usize + at, character.len_utf8());
        match &mut run {
            Some(warning) if Some(warning.fault) == fault => warning.span.end = here.end,
            _ => {
                if let Some(ended) = std::mem::replace(&mut run, fault.map(|fault| Warning { span: here, fault })) {
                    warn(ended.span, ended.fault);
                }
            }
        }
    }
    if let Some(ended) = run {
        warn(ended.span, ended.fault);
    }
}

/// A lone letter or digit in a program is more likely part of what it says.
fn looks_like_notes(line: &str) -> bool {
    let sounds = line.bytes().map(Symbol::of).filter(|symbol| matches!(symbol, Symbol::Letter(_) | Symbol::Drum(_)));
    is_notation(line) && sounds.count() >= 2
}
