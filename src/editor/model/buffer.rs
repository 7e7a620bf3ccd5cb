//! A text as it is looked at: its lines, its warnings and its selection.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::check::warnings;
use crate::formats::{Splice, lines};
use crate::music::{Span, Step, Warning};
use crate::project::Document;

/// A longer text would take over a millisecond to check at each keystroke.
const CHECKED_AT_ONCE_BYTES: usize = 256 << 10;
/// How long such a text must be left alone before it is checked.
const PAUSE_SECONDS: f64 = 0.3;

/// A way for the cursor to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CursorMove {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// Down by so many lines, or up if negative.
    Lines(isize),
    LineStart,
    LineEnd,
    Start,
    End,
}

/// A character's place on screen, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

/// Whether the warnings are those of the text as it is now.
#[derive(Clone, Copy)]
enum Checking {
    Done,
    JustEdited,
    DueAt(f64),
}

/// A document, with what it takes to show it and move about in it. Offsets are in bytes.
pub struct Buffer {
    pub document: Arc<Document>,
    /// Never empty.
    pub lines: Vec<Span>,
    /// In characters.
    pub longest_line: usize,
    /// While a long text is being edited, these are only the old ones, moved along.
    pub warnings: Vec<Warning>,
    checking: Checking,
    /// The end of the selection that stays put.
    anchor: usize,
    pub cursor: usize,
    /// Set when the cursor moves, until the view has scrolled to it.
    pub wants_revealing: bool,
}

impl Buffer {
    /// With the cursor at the start.
    pub fn new(document: Arc<Document>) -> Self {
        let lines = lines_within(0..document.text.len(), &document.text);
        Self {
            longest_line: longest(&lines, &document.text),
            lines,
            warnings: warnings(&document.album, &document.text),
            checking: Checking::Done,
            anchor: 0,
            cursor: 0,
            wants_revealing: false,
            document,
        }
    }

    /// Goes over to the `document` that a `change` has made of this one. The cursor is left after the change.
    pub fn take_up(&mut self, document: Arc<Document>, change: &Splice) {
        self.document = document;
        self.cut_changed_lines(change);
        self.move_cursor(change.new_end());
        if self.text().len() <= CHECKED_AT_ONCE_BYTES {
            self.check();
            return;
        }
        self.checking = Checking::JustEdited;
        self.warnings.retain_mut(|Warning { span, .. }| {
            let is_after = span.start as usize >= change.range.end;
            if is_after {
                *span = span.moved(change.shift());
            }
            is_after || span.end as usize <= change.range.start
        });
    }

    fn cut_changed_lines(&mut self, change: &Splice) {
        let line_of = |offset: usize| self.lines.partition_point(|line| line.start as usize <= offset) - 1;
        // From the line before, as a change may join a CR to an LF.
        let first = line_of(change.range.start).saturating_sub(1);
        let last = (line_of(change.range.end) + 1).min(self.lines.len() - 1);
        let changed = self.lines[first].start as usize..change.moved(self.lines[last].end as usize);
        for line in &mut self.lines[last + 1..] {
            *line = line.moved(change.shift());
        }
        self.lines.splice(first..=last, lines_within(changed, &self.document.text));
        self.longest_line = longest(&self.lines, self.text());
    }

    /// Checks a long text once its edits have paused. Until then, returns how soon to call again. `time` is in seconds.
    pub fn check_when_idle(&mut self, time: f64) -> Option<Duration> {
        let due = match self.checking {
            Checking::Done => return None,
            Checking::JustEdited => time + PAUSE_SECONDS,
            // Time starts again with each window.
            Checking::DueAt(due) => due.min(time + PAUSE_SECONDS),
        };
        if time >= due {
            self.check();
            return None;
        }
        self.checking = Checking::DueAt(due);
        Some(Duration::from_secs_f64(due - time))
    }

    fn check(&mut self) {
        self.warnings = warnings(&self.document.album, self.text());
        self.checking = Checking::Done;
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.document.text
    }

    /// In bytes, from its start to its end. It is empty if there is only a cursor.
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    /// Selects a range, with the cursor at its end.
    pub fn select(&mut self, range: Range<usize>) {
        self.move_cursor(range.start);
        self.extend_selection(range.end);
    }

    /// Selects everything, and leaves the view where it is.
    pub fn select_all(&mut self) {
        self.anchor = 0;
        self.cursor = self.text().len();
    }

    /// Moves the cursor, and selects nothing.
    pub fn move_cursor(&mut self, offset: usize) {
        self.extend_selection(offset);
        self.anchor = self.cursor;
    }

    /// Moves the cursor, and with it one end of the selection.
    pub fn extend_selection(&mut self, offset: usize) {
        self.cursor = self.text().floor_char_boundary(offset);
        self.wants_revealing = true;
    }

    /// Where a song's notes begin.
    pub fn start_of_song(&self, index: usize) -> usize {
        self.start_of_part(index, 0)
    }

    /// Where the notes of a song's part begin, or of its last part if it has too few.
    pub fn start_of_part(&self, song: usize, part: usize) -> usize {
        let song = &self.document.album.songs[song];
        let part = &song.parts[part.min(song.parts.len() - 1)];
        let first_phrase = song.steps_of(part).find_map(|step| match step {
            Step::Play(phrase) if phrase.span.start >= part.sections[0].body.start => Some(phrase.span),
            _ => None,
        });
        first_phrase.unwrap_or(part.sections[0].body).start as usize
    }

    /// The part of a song that the cursor is in. That is the first, if the cursor is in another song.
    pub fn part_at_cursor(&self, song: usize) -> usize {
        let song = &self.document.album.songs[song];
        if self.cursor > song.body.end as usize { 0 } else { song.part_at(self.cursor as u32) }
    }

    /// The line and the column of a byte offset.
    pub fn place_of(&self, offset: usize) -> TextPosition {
        let line = self.lines.partition_point(|line| line.start as usize <= offset) - 1;
        let range = self.lines[line].range();
        TextPosition { line, column: self.text()[range.start..offset.min(range.end)].chars().count() }
    }

    /// The offset nearest to a place.
    pub fn offset_of(&self, place: TextPosition) -> usize {
        let Some(line) = self.lines.get(place.line) else { return self.text().len() };
        match self.text()[line.range()].char_indices().nth(place.column) {
            Some((at, _)) => line.start as usize + at,
            None => line.end as usize,
        }
    }

    /// Where a movement would take the cursor.
    pub fn offset_after(&self, movement: CursorMove) -> usize {
        let TextPosition { line, column } = self.place_of(self.cursor);
        let range = self.lines[line].range();
        let (before, after) = self.text().split_at(self.cursor);
        let is_word = |character: char| !character.is_whitespace();
        match movement {
            CursorMove::Left if column > 0 => self.offset_of(TextPosition { line, column: column - 1 }),
            CursorMove::Left if line > 0 => self.lines[line - 1].end as usize,
            CursorMove::Left | CursorMove::Start => 0,
            CursorMove::Right if self.cursor < range.end => self.offset_of(TextPosition { line, column: column + 1 }),
            CursorMove::Right => self.offset_of(TextPosition { line: line + 1, column: 0 }),
            CursorMove::WordLeft => before.trim_end().trim_end_matches(is_word).len(),
            CursorMove::WordRight => self.text().len() - after.trim_start().trim_start_matches(is_word).len(),
            CursorMove::Lines(count) => match line.checked_add_signed(count) {
                Some(line) => self.offset_of(TextPosition { line, column }),
                None => 0,
            },
            CursorMove::LineStart => range.start,
            CursorMove::LineEnd => range.end,
            CursorMove::End => self.text().len(),
        }
    }
}

/// The lines of a range of a text. After a last line ending there is an empty one, for the cursor.
fn lines_within(range: Range<usize>, text: &str) -> Vec<Span> {
    let within = &text[range.clone()];
    let mut spans: Vec<Span> = lines(within).map(|line| Span::of(line, text)).collect();
    if within.is_empty() || within.ends_with(['\r', '\n']) {
        spans.push(Span::new(range.end, 0));
    }
    spans
}

fn longest(lines: &[Span], text: &str) -> usize {
    let mut most = 0;
    for line in lines {
        // Few lines have enough bytes to be worth counting.
        if line.range().len() > most {
            most = most.max(text[line.range()].chars().count());
        }
    }
    most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_after_any_change_are_those_of_the_new_text() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut buffer = Buffer::new(Arc::default());
        for _ in 0..5000 {
            let start = random.usize(..=buffer.text().len());
            let end = buffer.text().len().min(start + random.usize(..5));
            let text = (0..random.usize(..5)).map(|_| ['c', '\r', '\n'][random.usize(..3)]).collect();
            let change = Splice { range: start..end, text };
            let document = Arc::new(buffer.document.changed(&change).unwrap());
            buffer.take_up(document.clone(), &change);
            let fresh = Buffer::new(document);
            assert_eq!((&buffer.lines, buffer.longest_line), (&fresh.lines, fresh.longest_line));
        }
    }
}
