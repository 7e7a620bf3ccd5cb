//! The text being edited: its lines, its selection and its history.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::formats::{Error, lines};
use crate::music::{Span, Warning, warnings};
use crate::state::{Document, Shared};

/// The oldest edits are forgotten past this.
const HISTORY_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Lines(isize),
    LineStart,
    LineEnd,
    Start,
    End,
}

/// Puts `text` in the place of `range`.
struct Edit {
    range: Range<usize>,
    text: String,
    /// The track to go back to, if this undoes the opening of an album.
    track: Option<i32>,
}

pub struct Buffer {
    shared: Arc<Shared>,
    pub document: Arc<Document>,
    /// Never empty.
    pub lines: Vec<Span>,
    /// Bytes, which are at least as many as the columns.
    pub longest_line: usize,
    pub warnings: Vec<Warning>,
    anchor: usize,
    pub cursor: usize,
    undo: VecDeque<Edit>,
    redo: VecDeque<Edit>,
    /// Whether the last edit was typing, which more typing joins.
    typing: bool,
    reveal: bool,
    /// Whether the host has yet to hear of an edit.
    pub is_dirty: bool,
}

impl Buffer {
    pub fn new(shared: Arc<Shared>) -> Self {
        let document = shared.document();
        let mut buffer = Self {
            shared,
            document: document.clone(),
            lines: Vec::new(),
            longest_line: 0,
            warnings: Vec::new(),
            anchor: 0,
            cursor: 0,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            typing: false,
            reveal: false,
            is_dirty: false,
        };
        buffer.adopt(document);
        buffer
    }

    pub fn text(&self) -> &str {
        &self.document.text
    }

    fn adopt(&mut self, document: Arc<Document>) {
        let text = &document.text;
        self.lines.clear();
        self.lines.extend(lines(text).map(|line| Span::of(line, text)));
        if text.is_empty() || text.ends_with(['\r', '\n']) {
            self.lines.push(Span::new(text.len(), 0));
        }
        self.longest_line = self.lines.iter().map(|line| line.range().len()).max().unwrap_or(0);
        self.warnings = warnings(&document.album, text);
        self.document = document;
    }

    /// Takes up a song that the host has loaded. That too can be undone.
    pub fn follow_host(&mut self) {
        let loaded = self.shared.document();
        if Arc::ptr_eq(&loaded, &self.document) {
            return;
        }
        if loaded.text != self.text() {
            self.remember(Edit { range: 0..loaded.text.len(), text: self.text().into(), track: None });
            (self.anchor, self.cursor) = (0, 0);
        }
        self.adopt(loaded);
    }

    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.place_cursor(range.start, false);
        self.place_cursor(range.end, true);
    }

    pub fn place_cursor(&mut self, offset: usize, extend: bool) {
        self.cursor = self.text().floor_char_boundary(offset);
        if !extend {
            self.anchor = self.cursor;
        }
        (self.typing, self.reveal) = (false, true);
    }

    pub fn wants_revealing(&self) -> bool {
        self.reveal
    }

    /// Whether the cursor has moved since the last call, and should be scrolled to.
    pub fn take_reveal(&mut self) -> bool {
        std::mem::take(&mut self.reveal)
    }

    /// The line and the column of an offset, counted from 0.
    pub fn place_of(&self, offset: usize) -> (usize, usize) {
        let line = self.lines.partition_point(|line| line.start as usize <= offset) - 1;
        let range = self.lines[line].range();
        (line, self.text()[range.start..offset.min(range.end)].chars().count())
    }

    /// The offset nearest to a line and a column.
    pub fn offset_of(&self, line: usize, column: usize) -> usize {
        let Some(range) = self.lines.get(line).map(|line| line.range()) else { return self.text().len() };
        self.text()[range.clone()].char_indices().nth(column).map_or(range.end, |(at, _)| range.start + at)
    }

    pub fn after(&self, motion: Motion) -> usize {
        let (line, column) = self.place_of(self.cursor);
        let range = self.lines[line].range();
        let (before, after) = self.text().split_at(self.cursor);
        let is_word = |character: char| !character.is_whitespace();
        match motion {
            Motion::Left if column > 0 => self.offset_of(line, column - 1),
            Motion::Left => line.checked_sub(1).map_or(0, |line| self.lines[line].range().end),
            Motion::Right if self.cursor < range.end => self.offset_of(line, column + 1),
            Motion::Right => self.offset_of(line + 1, 0),
            Motion::WordLeft => before.trim_end().trim_end_matches(is_word).len(),
            Motion::WordRight => self.text().len() - after.trim_start().trim_start_matches(is_word).len(),
            Motion::Lines(count) => line.checked_add_signed(count).map_or(0, |line| self.offset_of(line, column)),
            Motion::LineStart => range.start,
            Motion::LineEnd => range.end,
            Motion::Start => 0,
            Motion::End => self.text().len(),
        }
    }

    /// Replaces the selection by typed or pasted text.
    pub fn insert(&mut self, text: &str) -> Result<(), Error> {
        let (range, is_typing) = (self.selection(), text.chars().count() == 1 && text != "\n");
        let joins = is_typing && self.typing && range.is_empty();
        self.replace(range, text)?;
        if joins
            && let Some(latest) = self.undo.pop_back()
            && let Some(earlier) = self.undo.back_mut()
        {
            earlier.range.end = latest.range.end;
        }
        self.typing = is_typing;
        Ok(())
    }

    /// Deletes the selection, or with none, as far as the motion goes.
    pub fn delete(&mut self, motion: Motion) -> Result<(), Error> {
        if self.selection().is_empty() {
            self.anchor = self.after(motion);
        }
        self.replace(self.selection(), "")
    }

    /// On an error, nothing changes.
    pub fn replace(&mut self, range: Range<usize>, text: &str) -> Result<(), Error> {
        if !range.is_empty() || !text.is_empty() {
            let undoing =
                self.apply(Edit { range, text: text.replace("\r\n", "\n").replace('\r', "\n"), track: None })?;
            self.remember(undoing);
        }
        Ok(())
    }

    /// Replaces the whole text. Undoing that goes back to `track`.
    pub fn replace_all(&mut self, text: &str, track: i32) -> Result<(), Error> {
        self.replace(0..self.text().len(), text)?;
        if let Some(undoing) = self.undo.back_mut() {
            undoing.track = Some(track);
        }
        self.place_cursor(0, false);
        Ok(())
    }

    /// Returns the edit that undoes it.
    fn apply(&mut self, Edit { range, text, track }: Edit) -> Result<Edit, Error> {
        let old = self.document.clone();
        let new = self.shared.set_text([&old.text[..range.start], &text, &old.text[range.end..]].concat())?;
        self.adopt(new);
        self.is_dirty = true;
        let end = range.start + text.len();
        self.place_cursor(if track.is_some() { 0 } else { end }, false);
        Ok(Edit { range: range.start..end, text: old.text[range].into(), track })
    }

    fn remember(&mut self, undoing: Edit) {
        self.redo.clear();
        self.undo.push_back(undoing);
        self.typing = false;
        while self.undo.iter().map(|edit| edit.text.len()).sum::<usize>() > HISTORY_BYTES {
            self.undo.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Undoes an edit, or redoes one. Given the present track, it returns the one to change to.
    pub fn travel(&mut self, back: bool, track: i32) -> Option<i32> {
        let edit = if back { self.undo.pop_back() } else { self.redo.pop_back() }?;
        let mut reverse = self.apply(edit).ok()?;
        let earlier_track = reverse.track.as_mut().map(|saved| std::mem::replace(saved, track));
        (if back { &mut self.redo } else { &mut self.undo }).push_back(reverse);
        earlier_track
    }
}
