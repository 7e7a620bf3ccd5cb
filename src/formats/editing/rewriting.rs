//! Gives a part's text the notes of a plan.
//!
//! Each line keeps the time that it had, and takes the notes that start in that. A note that runs
//! past the end of its line takes that time from the next. A line whose notes are the same is not touched.

use std::ops::Range;

use super::written::{Line, Spelled, WrittenPart};
use super::{Layout, PartPlan, Refusal, SongEditor};
use crate::formats::lines::{is_blank, line_end, line_ending, line_start};
use crate::formats::{Error, MAX_TEXT_BYTES, Splice};
use crate::music::spelling::{self, COLUMNS, FOREGROUND_PLAY_COMMAND, PLAY_COMMAND, Piece};
use crate::music::{Phrase, Queueing, SheetNote, Sound, Ticks};

/// For lines that ZZT's editor will never see as they are. The game would still take one whole.
const WIDE_LINE: usize = 120;

/// Makes the splices for one part.
pub struct Rewriter<'a> {
    text: &'a str,
    is_program: bool,
    layout: Layout,
    written: &'a WrittenPart<'a>,
    plan: &'a PartPlan,
}

/// How the lines at some place are written.
#[derive(Clone, Copy)]
struct Style {
    /// With the space after it, or empty for bare lines.
    command: &'static str,
    width: usize,
}

impl Style {
    fn new(command: &'static str) -> Self {
        Self { command, width: if command.is_empty() { WIDE_LINE } else { COLUMNS - command.len() } }
    }

    /// For the lines that go on from a phrase. A second `#bgplay` would take the place of the first.
    fn of(phrase: &Phrase) -> Self {
        let style = Self::new(match phrase.queueing {
            _ if !phrase.has_command => "",
            Queueing::Wait => FOREGROUND_PLAY_COMMAND,
            Queueing::Append | Queueing::Background => PLAY_COMMAND,
        });
        if phrase.span.range().len() <= style.width { style } else { Self { width: WIDE_LINE, ..style } }
    }
}

impl<'a> Rewriter<'a> {
    pub fn new(editor: &SongEditor<'a>, written: &'a WrittenPart<'a>, plan: &'a PartPlan) -> Self {
        Self { text: editor.text, is_program: editor.song.is_program, layout: editor.layout, written, plan }
    }

    /// Rewrites the lines that differ, and adds lines for what is past the last.
    pub fn rewrite(&self) -> Result<Vec<Splice>, Refusal> {
        let warp = |time: Ticks| self.plan.warp.apply(time, &self.layout);
        let lines = &self.written.lines;
        let mut splices = Vec::new();
        let mut start = Ticks::ZERO;
        for (index, line) in lines.iter().enumerate() {
            // With game timing, the gap after a line is that line's to fill.
            let next_start = warp(lines.get(index + 1).map_or(line.time.end, |next| next.time.start));
            let notes = self.notes_starting_in(start..next_start);
            let end = notes.last().map_or(start, |last| last.end).max(warp(line.time.end));
            if !self.is_unchanged(line, notes, start..end) {
                let old = self.written.spelled(line);
                let pieces = self.pieces(start..end, &old, &[])?;
                splices.push(self.replace(line.phrase, line.phrase, &[&pieces]));
            }
            start = end.max(next_start);
        }

        let has_grown = self.plan.sheet.end() > lines.last().map_or(Ticks::ZERO, |last| warp(last.time.end));
        let end = if has_grown { self.plan.sheet.end().multiple_above(self.layout.bar) } else { start };
        let added = start..end.max(self.plan.least_length);
        if !added.is_empty() {
            splices.push(self.append(added)?);
        }
        Ok(splices)
    }

    /// Breaks anew each run of lines that touches a time, or every run if that is empty.
    pub fn tidy(&self, within: &Range<Ticks>) -> Result<Vec<Splice>, Refusal> {
        let is_wanted =
            |line: &&Line| within.is_empty() || (line.time.start < within.end && within.start < line.time.end);
        let lines: Vec<&Line> = self.written.lines.iter().filter(is_wanted).collect();
        let mut splices = Vec::new();
        for run in lines.chunk_by(|line, next| self.follows_directly(line, next)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let time = first.time.start..last.time.end;
            let old: Vec<Spelled> = run.iter().flat_map(|line| self.written.spelled(line)).collect();
            let bar_lines = self.bar_lines(&time)?;
            let pieces = self.pieces(time, &old, &bar_lines)?;
            splices.push(self.replace(first.phrase, last.phrase, &self.in_bars(&pieces)));
        }
        Ok(splices)
    }

    /// Whether nothing but a line break and a play command stands between two lines.
    fn follows_directly(&self, line: &Line, next: &Line) -> bool {
        let next_start = line_start(self.text, next.phrase.span.start as usize);
        let between = self.text.get(line_end(self.text, line.phrase.span.end as usize)..next_start);
        line.time.end == next.time.start
            && matches!(between, Some("\n" | "\r" | "\r\n"))
            && self.stands_alone(next.phrase)
            && line.phrase.queueing == next.phrase.queueing
    }

    /// Whether a play string has its line to itself and its command.
    fn stands_alone(&self, phrase: &Phrase) -> bool {
        let start = phrase.span.start as usize;
        let before = self.text[line_start(self.text, start)..start].trim_matches(is_blank);
        before.is_empty() || before.eq_ignore_ascii_case(Style::of(phrase).command.trim_end())
    }

    fn notes_starting_in(&self, time: Range<Ticks>) -> &'a [SheetNote] {
        let notes = self.plan.sheet.notes();
        let count_before = |time: Ticks| notes.partition_point(|note| note.start < time);
        &notes[count_before(time.start)..count_before(time.end.max(time.start))]
    }

    /// Whether a line already has these notes, and lasts as long. It may start at another time.
    fn is_unchanged(&self, line: &Line, notes: &[SheetNote], time: Range<Ticks>) -> bool {
        let shift = time.start - line.time.start;
        let old = self.written.events(line).filter(|(cue, _)| cue.sound != Sound::Rest);
        let old = old.map(|(cue, length)| SheetNote::of(cue, length).shifted(shift));
        time.end == line.time.end + shift && old.eq(notes.iter().copied())
    }

    /// The notes and rests of a time. Those that are among the `old` ones keep their spelling.
    fn pieces<'b>(
        &'b self,
        time: Range<Ticks>,
        old: &'b [Spelled],
        bar_lines: &[Ticks],
    ) -> Result<Vec<Piece<'b>>, Refusal> {
        let mut pieces = Vec::new();
        let mut now = time.start;
        for note in self.notes_starting_in(time.clone()) {
            self.add_silence(now..note.start, old, bar_lines, &mut pieces)?;
            let was_here = starting_in(old, note.start..note.end).first().filter(|old| old.start == note.start);
            let own_spelling = was_here.filter(|old| old.length == note.length()).map(|old| old.spelling.as_str());
            pieces.push(Piece {
                sound: note.sound,
                start: note.start,
                length: note.length(),
                spelling: own_spelling.or(self.written.spelling_of(note.length())).ok_or(Refusal::Unwritable)?,
                is_flat: was_here.is_some_and(|old| old.is_flat),
            });
            now = note.end;
        }
        self.add_silence(now..time.end, old, bar_lines, &mut pieces)?;
        Ok(pieces)
    }

    fn add_silence<'b>(
        &self,
        time: Range<Ticks>,
        old: &'b [Spelled],
        bar_lines: &[Ticks],
        pieces: &mut Vec<Piece<'b>>,
    ) -> Result<(), Refusal> {
        let later_lines = &bar_lines[bar_lines.partition_point(|&line| line <= time.start)..];
        let stops = later_lines.iter().copied().take_while(|&line| line < time.end).chain([time.end]);
        let mut now = time.start;
        for stop in stops {
            let old_rests = starting_in(old, now..stop);
            let fill_it_exactly = old_rests.first().is_some_and(|first| first.start == now)
                && old_rests.last().is_some_and(|last| last.start + last.length == stop)
                && old_rests.iter().all(|old| old.sound == Sound::Rest);
            if fill_it_exactly {
                pieces.extend(old_rests.iter().map(|old| Piece::rest(old.start, old.length, &old.spelling)));
            } else {
                pieces.extend(
                    spelling::rests(now..stop, self.layout.timing.lengths, self.layout.dialect)
                        .ok_or(Refusal::Unwritable)?,
                );
            }
            now = stop;
        }
        Ok(())
    }

    fn bar_lines(&self, time: &Range<Ticks>) -> Result<Vec<Ticks>, Refusal> {
        let first = time.start.multiple_above(self.layout.bar);
        let lines = std::iter::successors(Some(first), |&line| Some(line + self.layout.bar));
        let lines: Vec<Ticks> = lines.take_while(|&line| line < time.end).take(MAX_TEXT_BYTES).collect();
        if lines.len() == MAX_TEXT_BYTES { Err(Error::TextTooLarge.into()) } else { Ok(lines) }
    }

    fn in_bars<'b>(&self, pieces: &'b [Piece<'b>]) -> Vec<&'b [Piece<'b>]> {
        let bar_of = |piece: &Piece| piece.start.multiple_below(self.layout.bar);
        pieces.chunk_by(|piece, next| bar_of(piece) == bar_of(next)).collect()
    }

    /// Puts bars in the place of the play strings from the `first` to the `last`. With no notes, a line goes.
    fn replace(&self, first: &Phrase, last: &Phrase, bars: &[&[Piece]]) -> Splice {
        let range = first.span.start as usize..last.span.end as usize;
        let text = self.lines_of(bars, Style::of(first));
        if text.is_empty() && self.stands_alone(first) {
            let start = line_start(self.text, range.start);
            let before = &self.text[..start];
            let previous_end =
                before.strip_suffix("\r\n").or(before.strip_suffix(['\r', '\n'])).unwrap_or(before).len();
            return Splice::remove(previous_end..line_end(self.text, range.end));
        }
        // Only a blank tells "#play" from a note that is a letter.
        let needs_a_blank = first.has_command && self.text[..range.start].ends_with(char::is_alphanumeric);
        Splice { range, text: if needs_a_blank { format!(" {text}") } else { text } }
    }

    /// Adds lines after the part's last, or if it has none, at the end of its last section.
    fn append(&self, time: Range<Ticks>) -> Result<Splice, Refusal> {
        let bar_lines = self.bar_lines(&time)?;
        let pieces = self.pieces(time, &[], &bar_lines)?;
        let (at, style) = match self.written.lines.last() {
            Some(last) => (line_end(self.text, last.phrase.span.end as usize), Style::of(last.phrase)),
            None => {
                let body = self.written.part.sections.last().map(|section| section.body).unwrap_or_default();
                let used = self.text[body.range()].trim_end_matches(is_blank);
                let command = if self.is_program { spelling::command(self.layout.dialect) } else { "" };
                (line_end(self.text, body.start as usize + used.len()), Style::new(command))
            }
        };
        let line_break = if self.text[line_start(self.text, at)..at].is_empty() { "" } else { line_ending(self.text) };
        Ok(Splice::insert(at, [line_break, style.command, &self.lines_of(&self.in_bars(&pieces), style)].concat()))
    }

    /// All but the first have their line break and their command before them.
    fn lines_of(&self, bars: &[&[Piece]], style: Style) -> String {
        let mut strings = Vec::new();
        for bar in bars {
            spelling::write_bar(bar, style.width, &mut strings);
        }
        let between = [line_ending(self.text), style.command].concat();
        strings.into_iter().map(|string| string.text).collect::<Vec<_>>().join(&between)
    }
}

fn starting_in(notes: &[Spelled], time: Range<Ticks>) -> &[Spelled] {
    let count_before = |time: Ticks| notes.partition_point(|note| note.start < time);
    &notes[count_before(time.start)..count_before(time.end)]
}
