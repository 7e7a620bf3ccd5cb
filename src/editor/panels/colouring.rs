//! The colour of each character of the text.

use egui::Color32;

use crate::editor::theme::*;
use crate::music::play::Symbol;
use crate::music::{Album, Song, Span};

pub const NOTE: Color32 = WHITE;
pub const LENGTH: Color32 = LIGHT_GREEN;
pub const OCTAVE: Color32 = LIGHT_CYAN;
pub const DRUM: Color32 = LIGHT_MAGENTA;
pub const REST: Color32 = GREY;
pub const COMMAND: Color32 = CYAN;
pub const SKIPPED: Color32 = DARK_GREY;

/// How to colour one line.
pub struct Colouring {
    /// The line's play string.
    phrase: Span,
    /// For everything outside that.
    other: Color32,
}

impl Colouring {
    pub fn of_line(line: Span, text: &str, phrases: &[Span]) -> Self {
        let phrase = phrases
            .get(phrases.partition_point(|phrase| phrase.start < line.start))
            .filter(|phrase| phrase.start <= line.end);
        let other = match text[line.range()].trim_start().as_bytes() {
            _ if phrase.is_some() => COMMAND,
            [b';', rest @ ..] if rest.trim_ascii_start().starts_with(b"$") => BROWN,
            _ => SKIPPED,
        };
        Self { phrase: phrase.copied().unwrap_or_default(), other }
    }

    pub fn of(&self, offset: usize, character: char) -> Color32 {
        if self.phrase.range().contains(&offset) { of_symbol(character) } else { self.other }
    }
}

pub fn of_symbol(character: char) -> Color32 {
    match Symbol::of(u8::try_from(character).unwrap_or_default()) {
        Symbol::Letter(_) | Symbol::Sharp | Symbol::Flat => NOTE,
        Symbol::Length(_) | Symbol::Dot | Symbol::Triplet => LENGTH,
        Symbol::OctaveUp | Symbol::OctaveDown => OCTAVE,
        Symbol::Drum(_) => DRUM,
        Symbol::Rest => REST,
        Symbol::Skipped => SKIPPED,
    }
}

/// The play strings of the songs that reach into a part of the text.
pub fn phrases_within(album: &Album, part: Span) -> Vec<Span> {
    let songs = &album.songs[album.songs_before(part.start)..];
    let phrases =
        songs.iter().take_while(|song| song.body.start <= part.end).flat_map(Song::phrases).map(|phrase| phrase.span);
    phrases.skip_while(|phrase| phrase.end < part.start).take_while(|phrase| phrase.start <= part.end).collect()
}
