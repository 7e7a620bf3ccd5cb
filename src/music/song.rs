//! Albums and songs as they were written, with their places in the text.

use std::ops::Range;

use super::{Note, Sound, Span};

/// The songs of one text. Text without `$SONG` directives is an album of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Album {
    /// Empty if the text gives none.
    pub title: String,
    /// In the order of the text.
    pub songs: Vec<Song>,
    /// Lines of an album that stand outside every song.
    pub stray_lines: Vec<Span>,
}

impl Album {
    /// Whether any song has a note, if only a rest.
    pub fn has_notes(&self) -> bool {
        self.songs.iter().any(|song| !song.notes.is_empty())
    }

    /// How many songs end before an offset in the text, which is the index of the song at or after it.
    pub fn songs_before(&self, offset: u32) -> usize {
        self.songs.partition_point(|song| song.body.end < offset)
    }
}

/// A song as it was written. [`Score`](super::Score) places its notes in time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Song {
    /// Empty if the text gives none.
    pub title: String,
    /// The part of the text that this song was read from.
    pub body: Span,
    /// Whether it is an object's program, and so subject to the game's timing.
    pub is_program: bool,
    /// The notes of all its phrases, in the order of the text.
    pub notes: Vec<Note>,
    /// What its lines do, in the order of the text.
    pub steps: Vec<Step>,
}

/// One thing that a song's program does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A play command or a bare line, which queues its notes.
    Play(Phrase),
    /// A command, which counts towards the 33 of a turn.
    Command,
    /// A move or a wait, which ends the turn.
    Wait,
    /// The program stops or starts again, so what follows belongs to a later run.
    End,
    /// `#cycle`: game cycles from one turn to the next.
    Cycle(u16),
    /// A line that the game would show. Its span is empty if it is blank.
    Text(Span),
}

/// One play string.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// The string alone, without its command.
    pub span: Span,
    /// Its part of [`Song::notes`].
    pub notes: Range<u32>,
    /// Whether a play command stands before it. If not, it is a bare line.
    pub has_command: bool,
}

impl Song {
    /// A title to show, which is never empty.
    pub fn title_or_untitled(&self) -> &str {
        if self.title.is_empty() { "Untitled" } else { &self.title }
    }

    /// Every play string, even one without notes.
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.steps.iter().filter_map(|step| match step {
            Step::Play(phrase) => Some(phrase),
            _ => None,
        })
    }

    /// The notes of one of this song's own phrases.
    pub fn notes_of(&self, phrase: &Phrase) -> &[Note] {
        &self.notes[phrase.notes.start as usize..phrase.notes.end as usize]
    }

    /// How many notes are written before an offset in the text, which is the index of the note at or after it.
    pub fn notes_before(&self, offset: u32) -> u32 {
        self.notes.partition_point(|note| note.span.end <= offset) as u32
    }

    /// The play strings that have notes, from the `text` that the song was read from.
    pub fn play_strings<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let with_notes = self.phrases().filter(|phrase| !phrase.notes.is_empty());
        with_notes.map(|phrase| &text[phrase.span.range()])
    }

    /// Whether there is more to it than rests.
    pub fn sounds(&self) -> bool {
        self.notes.iter().any(|note| note.sound != Sound::Rest)
    }
}
