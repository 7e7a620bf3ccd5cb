//! Finds the lines that a change has left alone, so that what they do can be copied and need not be read again.
//!
//! A line means the same wherever it stands, as long as its song is read in the same way. Only play
//! strings know their place in the text, so what is copied runs from one of those to another.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::formats::Splice;
use crate::formats::lines::{line_end, line_start, with_line_break};
use crate::music::{Album, Note, Song, Span, Step};

/// The steps or notes that a keystroke may add.
const SPARE_ROOM: usize = 2;
/// What is known on either side of the change, and what is unread before, between and after those.
const MOST_PIECES: usize = 5;

/// What a text was read as, before a change.
pub struct Earlier<'a> {
    pub album: &'a Album,
    /// The text before the changed lines.
    before: Untouched,
    after: Untouched,
}

/// Some whole lines of the new text.
pub enum Lines<'a> {
    Unread(&'a str),
    Known(Known<'a>),
}

/// What some lines did in the earlier song.
pub struct Known<'a> {
    pub steps: &'a [Step],
    pub notes: &'a [Note],
    /// The index that the first of those had.
    pub first_note: u32,
    /// The bytes by which the lines have moved.
    pub shift: i32,
}

/// One earlier song, which is gone through once, from its start. By default it knows nothing.
#[derive(Default)]
pub struct Recall<'a> {
    /// Those that have not been passed.
    steps: &'a [Step],
    notes: &'a [Note],
    /// The text before the changed lines, and that after them.
    untouched: ArrayVec<Untouched, 2>,
}

#[derive(Clone)]
struct Untouched {
    /// In the new text.
    range: Range<usize>,
    shift: i32,
}

impl<'a> Earlier<'a> {
    /// For the `text` that a `change` has made from that of the `album`.
    pub fn new(album: &'a Album, change: &Splice, text: &str) -> Self {
        let start = change.range.start;
        let before = Untouched { range: 0..line_start(text, start).min(start), shift: 0 };
        let after = Untouched { range: line_end(text, change.new_end())..text.len(), shift: change.shift() };
        Self { album, before, after }
    }

    /// Those of the new `text`.
    pub fn changed_lines<'t>(&self, text: &'t str) -> &'t str {
        &text[self.before.range.end..self.after.range.start]
    }

    /// The song that began where a `body` of the new text does, if that `was_read_alike`.
    pub fn recall(&self, body: Span, was_read_alike: impl Fn(&Song) -> bool) -> Option<Recall<'a>> {
        let has_moved = body.start as usize >= self.after.range.start;
        let old_start = if has_moved { body.moved(-self.after.shift).start } else { body.start };
        let song = self.album.songs.get(self.album.songs_before(old_start))?;
        // Any song that only overlaps it would do, but a long one might then be gone through many times.
        if song.body.start != old_start || !was_read_alike(song) {
            return None;
        }
        let untouched = [self.before.clone(), self.after.clone()].into();
        Some(Recall { steps: &song.steps, notes: &song.notes, untouched })
    }
}

impl<'a> Recall<'a> {
    /// How many steps to make room for.
    pub fn step_room(&self) -> usize {
        if self.steps.is_empty() { 0 } else { room_for(self.steps.len() + SPARE_ROOM) }
    }

    /// How many notes to make room for. None is shorter than a byte.
    pub fn note_room(&self, body: &str) -> usize {
        if self.notes.is_empty() { body.len() } else { room_for(self.notes.len() + SPARE_ROOM) }
    }

    /// Cuts `lines`, a slice of `text`, into pieces. The lines of each call must come after those of the last.
    pub fn divide(&mut self, lines: &str, text: &'a str) -> ArrayVec<Lines<'a>, MOST_PIECES> {
        let mut pieces = ArrayVec::new();
        let mut rest = Span::of(lines, text).range();
        for Untouched { range, shift } in self.untouched.clone() {
            let both = range.start.max(rest.start)..range.end.min(rest.end);
            if let Some((known, place)) = self.take_known(both, shift, text) {
                pieces.push(Lines::Unread(&text[rest.start..place.start]));
                pieces.push(Lines::Known(known));
                rest.start = place.end.min(rest.end);
            }
        }
        pieces.push(Lines::Unread(&text[rest]));
        pieces
    }

    /// The lines after the first play string in an `untouched` range, through that of the last; and where they are.
    fn take_known(&mut self, untouched: Range<usize>, shift: i32, text: &str) -> Option<(Known<'a>, Range<usize>)> {
        if untouched.is_empty() {
            return None;
        }
        let as_it_was = Span::new(untouched.start, untouched.len()).moved(-shift);
        self.take_until(|string| string.start >= as_it_was.start);
        let within = self.take_until(|string| string.end > as_it_was.end);
        let through_last = &within[..=within.iter().rposition(|step| matches!(step, Step::Play(_)))?];
        let [Step::Play(first), .., Step::Play(last)] = through_last else { return None };

        let next_line = |string: Span| with_line_break(text, string.moved(shift).range()).end;
        let notes = &self.notes[first.notes.end as usize..last.notes.end as usize];
        let known = Known { steps: &through_last[1..], notes, first_note: first.notes.end, shift };
        Some((known, next_line(first.span)..next_line(last.span)))
    }

    /// Passes the steps before the first play string that `is_it`, and returns them.
    fn take_until(&mut self, is_it: impl Fn(Span) -> bool) -> &'a [Step] {
        let found = self.steps.iter().position(|step| matches!(step, Step::Play(phrase) if is_it(phrase.span)));
        let taken;
        (taken, self.steps) = self.steps.split_at(found.unwrap_or(self.steps.len()));
        taken
    }
}

/// A count, rounded up by less than a hundredth. From one keystroke to the next it is then the same, so
/// that the allocator can hand back the memory of an earlier reading, and need not ask the system for more.
pub fn room_for(count: usize) -> usize {
    count.next_multiple_of((count / 256).next_power_of_two())
}
