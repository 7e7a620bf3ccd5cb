//! Albums and songs as they were written, with their places in the text.

use std::ops::Range;
use std::sync::Arc;

use super::{Dialect, Note, Part, PartSetting, Section, Sound, Span};

/// The songs of one text. Text without `$SONG` directives is an album of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Album {
    /// Empty if the text gives none.
    pub title: String,
    /// In the order of the text.
    pub songs: Vec<Song>,
    /// Lines of an album that stand outside every song.
    pub stray_lines: Vec<Span>,
    /// `$DIALECT` lines that name none.
    pub unknown_dialects: Vec<Span>,
    /// Whether the text names no dialect, and shows no sign of Weave.
    pub is_plain_zzt: bool,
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
#[derive(Clone, Debug, PartialEq)]
pub struct Song {
    /// Empty if the text gives none.
    pub title: String,
    /// What follows its `@`, or empty. That is also its title, unless a directive gives one.
    pub object_name: String,
    /// The part of the text that this song was read from.
    pub body: Span,
    /// Whether it is an object's program, and so subject to the game's timing.
    pub is_program: bool,
    /// The engine that it was read for.
    pub dialect: Dialect,
    /// The notes of all its phrases, in the order of the text. Its scores share them.
    pub notes: Arc<Vec<Note>>,
    /// What its lines do, in the order of the text.
    pub steps: Vec<Step>,
    /// In the order in which they are first named, which is their priority. There is at least one.
    pub parts: Vec<Part>,
    /// How many steps stand before the first part. They have no notes, and every part takes them.
    pub common_steps: u32,
    /// Whether it is one part that has been taken from a song in parts.
    pub is_extract: bool,
}

impl Default for Song {
    fn default() -> Self {
        Self {
            title: String::new(),
            object_name: String::new(),
            body: Span::default(),
            is_program: false,
            dialect: Dialect::default(),
            notes: Arc::default(),
            steps: Vec::new(),
            parts: vec![Part { sections: vec![Section::default()], ..Part::default() }],
            common_steps: 0,
            is_extract: false,
        }
    }
}

/// One thing that a song's program does.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A play command or a bare line, which queues its notes.
    Play(Phrase),
    /// A command, which counts towards the 33 of a turn.
    Command,
    /// A move or a wait, which ends the turn and takes this many.
    Wait(u16),
    /// The program stops, so what follows belongs to a later run.
    End,
    /// The same, because it starts again at this command.
    Restart(Span),
    /// A command that certainly sends this message. It is a jump if the object has such a label.
    Send(Span),
    /// The word after a `:`.
    Label(Span),
    /// A command that takes a label away.
    Zap,
    /// `#cycle`: game cycles from one turn to the next.
    Cycle(u16),
    /// A line that the game would show. Its span is empty if it is blank.
    Text(Span),
}

impl Step {
    /// The same step, so many bytes later in the text and so many notes later in its song.
    #[inline]
    pub(crate) fn moved(&self, shift: i32, note_shift: i32) -> Self {
        let mut step = self.clone();
        match &mut step {
            Self::Play(Phrase { span, notes, .. }) => {
                *span = span.moved(shift);
                *notes = notes.start.wrapping_add_signed(note_shift)..notes.end.wrapping_add_signed(note_shift);
            }
            Self::Restart(span) | Self::Send(span) | Self::Label(span) | Self::Text(span) => *span = span.moved(shift),
            Self::Command | Self::Wait(_) | Self::End | Self::Zap | Self::Cycle(_) => {}
        }
        step
    }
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
    /// What it does about music that is playing already.
    pub queueing: Queueing,
}

impl Phrase {
    /// Whether something is lost if the game does not play it. A `#bgplay` is meant to give way.
    pub fn must_be_heard(&self) -> bool {
        !self.notes.is_empty() && self.queueing != Queueing::Background
    }
}

/// How a play string joins the game's queue. Only Weave has more than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queueing {
    /// `#play` adds it, or drops it if there is no room.
    Append,
    /// `#fgplay` first waits until the queue is nearly empty.
    Wait,
    /// `#bgplay` takes the place of an earlier `#bgplay`, and gives way to any other music.
    Background,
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

    /// Whether it has more than one part.
    pub fn is_in_parts(&self) -> bool {
        self.parts.len() > 1
    }

    /// Whether it reaches the game only as an export, which has all the waits that the queue needs.
    pub(super) fn is_only_exported(&self) -> bool {
        self.is_in_parts() || self.is_extract
    }

    /// What the lines of one of this song's own parts do, in order.
    pub fn steps_of<'a>(&'a self, part: &'a Part) -> impl Iterator<Item = &'a Step> {
        let ranges = part.sections.iter().map(|section| section.steps.start as usize..section.steps.end as usize);
        self.steps[..self.common_steps as usize].iter().chain(ranges.flat_map(|range| &self.steps[range]))
    }

    /// The index of the part that an offset in the text belongs to. Before any, that is the first.
    pub fn part_at(&self, offset: u32) -> usize {
        let start = |section: &Section| section.heading.unwrap_or(section.body).start;
        let last_start = |part: &Part| {
            let begun = part.sections.partition_point(|section| start(section) <= offset);
            part.sections[..begun].last().map(start)
        };
        (0..self.parts.len()).rev().max_by_key(|&index| last_start(&self.parts[index])).unwrap_or(0)
    }

    /// Whether one of this song's own parts is neither muted nor silenced by another's solo.
    pub fn is_heard(&self, part: &Part) -> bool {
        let any_is_solo = self.parts.iter().any(|part| part.is_on(PartSetting::SOLO));
        if any_is_solo { part.is_on(PartSetting::SOLO) } else { !part.is_on(PartSetting::MUTE) }
    }

    /// Whether a part is muted, or silenced by another's solo.
    pub fn has_silenced_parts(&self) -> bool {
        !self.parts.iter().all(|part| self.is_heard(part))
    }

    /// Drops every other part. The one that is kept is heard, even if it was muted.
    pub fn keep_only_part(&mut self, index: usize) {
        self.is_extract |= self.is_in_parts();
        let mut part = self.parts.swap_remove(index);
        part.settings.retain(|setting| setting.id != PartSetting::MUTE);
        let mut notes = Vec::new();
        let mut steps: Vec<Step> = self.steps_of(&part).cloned().collect();
        for step in &mut steps {
            if let Step::Play(phrase) = step {
                let first = notes.len() as u32;
                notes.extend(self.notes_of(phrase));
                phrase.notes = first..notes.len() as u32;
            }
        }
        part.sections.truncate(1);
        part.sections[0].steps = 0..steps.len() as u32;
        part.sections[0].notes = 0..notes.len() as u32;
        self.notes = Arc::new(notes);
        self.steps = steps;
        self.parts = vec![part];
        self.common_steps = 0;
    }

    /// The notes of one of this song's own phrases.
    pub fn notes_of(&self, phrase: &Phrase) -> &[Note] {
        &self.notes[phrase.notes.start as usize..phrase.notes.end as usize]
    }

    /// How many notes are written before an offset in the text, which is the index of the note at or after it.
    pub fn notes_before(&self, offset: u32) -> u32 {
        self.notes.partition_point(|note| note.span().end <= offset) as u32
    }

    /// The play strings that have notes, from the `text` that the song was read from.
    pub fn play_strings<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let with_notes = self.phrases().filter(|phrase| !phrase.notes.is_empty());
        with_notes.map(|phrase| &text[phrase.span.range()])
    }

    /// Whether any note [is rounded](Note::is_rounded).
    pub fn has_rounded_notes(&self) -> bool {
        // Counting, unlike a search that may stop, is done on many notes at once.
        self.notes.iter().map(|note| u32::from(note.is_rounded())).sum::<u32>() > 0
    }

    /// Whether there is more to it than rests.
    pub fn sounds(&self) -> bool {
        self.notes.iter().any(|note| note.sound() != Sound::Rest)
    }
}
