//! Reads one song, and decides whether it is a program, bare lines, or a mixture.

use std::ops::Range;
use std::sync::Arc;

use super::earlier::{Earlier, Known, Lines, Recall, room_for};
use crate::formats::lines::{LineGroup, is_blank, line_groups, lines, without_last_ending};
use crate::formats::oop::{self, Action};
use crate::formats::printable;
use crate::formats::zzm::Directive;
use crate::music::{Dialect, Note, Phrase, Queueing, Section, Song, Span, Step, is_notation, play};

/// Reads one song from `body`, a slice of `text`: a program if it has a play command, unless it
/// [mixes](first_mixed_line) such commands with bare lines. With none, it is a program if a line
/// [marks](oop::marks_a_program) it as one. Otherwise each line is a play string.
pub fn read(body: &str, text: &str, dialect: Dialect, earlier: Option<&Earlier>) -> Song {
    let recall = |is_of_the_kind: fn(&Song) -> bool| {
        let was_read_alike = |song: &Song| song.dialect == dialect && is_of_the_kind(song);
        earlier.and_then(|earlier| earlier.recall(Span::of(body, text), was_read_alike)).unwrap_or_default()
    };
    let shows_a_program = |line: &str| has_play_command(line, dialect) || oop::marks_a_program(line);
    let is_bare = recall(was_bare).divide(body, text).iter().all(|piece| match piece {
        Lines::Unread(unread) => !lines(unread).any(shows_a_program),
        Lines::Known(_) => true,
    });
    if is_bare {
        return Reader::read(body, text, dialect, recall(was_bare), Reader::add_bare_line);
    }
    let program = Reader::read_program(body, text, dialect, recall(|song| song.is_program));
    // Most programs have no other lines, and need no second look.
    let has_text = program.steps.iter().any(|step| matches!(step, Step::Text(span) if span.start < span.end));
    if has_text && first_mixed_line(body, dialect).is_some() {
        return Reader::read(body, text, dialect, Recall::default(), Reader::add_mixed_line);
    }
    program
}

/// Reads `body`, a slice of `text`, as an object's program, whatever it holds.
pub fn read_program(body: &str, text: &str, dialect: Dialect) -> Song {
    Reader::read_program(body, text, dialect, Recall::default())
}

/// Whether a song has been read as bare lines alone.
fn was_bare(song: &Song) -> bool {
    !song.is_program && !song.phrases().any(|phrase| phrase.has_command)
}

fn has_play_command(line: &str, dialect: Dialect) -> bool {
    oop::play_command(line, dialect).is_some()
}

/// The first bare line with notes, if `body` holds only play strings, some with a command and some without.
pub fn first_mixed_line(body: &str, dialect: Dialect) -> Option<&str> {
    let mut first_bare = None;
    let mut has_command = false;
    for line in lines(body) {
        let mut marks_program = false;
        oop::parse(line, dialect, &mut |action| match action {
            Action::Play(..) => has_command = true,
            Action::Text(string) if is_bare_line(string, dialect) => {
                if first_bare.is_none() && has_notes(string, dialect) {
                    first_bare = Some(line);
                }
            }
            _ => marks_program = true,
        });
        if marks_program {
            return None;
        }
    }
    if has_command { first_bare } else { None }
}

/// To the game, a line that starts with `!` is a link and one that starts with `/` is a move.
fn is_bare_line(line: &str, dialect: Dialect) -> bool {
    !line.starts_with(['!', '/']) && is_notation(line, dialect)
}

fn has_notes(string: &str, dialect: Dialect) -> bool {
    let mut notes = Vec::new();
    play::read_bare(string, 0, dialect, &mut notes);
    !notes.is_empty()
}

/// Adds one line after another to a song.
struct Reader<'a> {
    text: &'a str,
    song: Song,
    notes: Vec<Note>,
}

impl<'a> Reader<'a> {
    fn read_program(body: &str, text: &'a str, dialect: Dialect, recall: Recall<'a>) -> Song {
        Song { is_program: true, ..Self::read(body, text, dialect, recall, Self::add_program_line) }
    }

    fn read(
        body: &str,
        text: &'a str,
        dialect: Dialect,
        mut recall: Recall<'a>,
        add_line: impl Fn(&mut Self, &str),
    ) -> Song {
        let mut song = Song { body: Span::of(body, text), dialect, ..Song::default() };
        song.parts[0].sections[0].body = Span { start: song.body.start, end: song.body.start };
        // Growing would copy them all.
        song.steps.reserve_exact(recall.step_room());
        let mut reader = Self { text, song, notes: Vec::with_capacity(recall.note_room(body)) };
        for group in line_groups(body) {
            match group {
                LineGroup::Marked(line) if matches!(Directive::parse(line), Some(Directive::Part(_))) => {
                    reader.begin_section(Span::of(line, text));
                }
                LineGroup::Marked(line) => {
                    add_line(&mut reader, line);
                    reader.extend_section(line);
                }
                LineGroup::Plain(plain) => {
                    for piece in recall.divide(plain, text) {
                        match piece {
                            Lines::Unread(unread) => lines(unread).for_each(|line| add_line(&mut reader, line)),
                            Lines::Known(known) => reader.add_known(known),
                        }
                    }
                    reader.extend_section(without_last_ending(plain));
                }
            }
        }
        reader.notes.shrink_to(room_for(reader.notes.len()));
        reader.song.steps.shrink_to(room_for(reader.song.steps.len()));
        Song { notes: Arc::new(reader.notes), ..reader.song }
    }

    /// All sections go to the first part, until they are [shared out](crate::formats::parts::share_out_sections).
    fn begin_section(&mut self, heading: Span) {
        let body = Span { start: heading.end, end: heading.end };
        let steps = self.song.steps.len() as u32;
        let notes = self.notes.len() as u32;
        let section = Section { heading: Some(heading), body, steps: steps..steps, notes: notes..notes };
        self.song.parts[0].sections.push(section);
    }

    fn extend_section(&mut self, added: &str) {
        if let Some(section) = self.song.parts[0].sections.last_mut() {
            section.body.end = Span::of(added, self.text).end;
            section.steps.end = self.song.steps.len() as u32;
            section.notes.end = self.notes.len() as u32;
        }
    }

    fn add_known(&mut self, Known { steps, notes, first_note, shift }: Known) {
        let note_shift = self.notes.len() as i32 - first_note as i32;
        self.song.steps.extend(steps.iter().map(|step| step.moved(shift, note_shift)));
        self.notes.extend(notes.iter().map(|note| note.moved(shift)));
    }

    fn add_program_line(&mut self, line: &str) {
        oop::parse(line, self.song.dialect, &mut |action| self.add_action(action));
    }

    fn add_mixed_line(&mut self, line: &str) {
        if has_play_command(line, self.song.dialect) {
            self.add_program_line(line);
        } else {
            self.add_bare_line(line);
        }
    }

    fn add_action(&mut self, action: Action) {
        let span = |words: &str| Span::of(words, self.text);
        let step = match action {
            Action::Play(string, queueing) => {
                let span = span(string);
                Step::Play(Phrase { span, notes: self.add_notes(span, play::read), has_command: true, queueing })
            }
            Action::Command => Step::Command,
            Action::Send(message) => Step::Send(span(message)),
            Action::Label(label) => Step::Label(span(label)),
            Action::Restart(word) => Step::Restart(span(word)),
            Action::Zap => Step::Zap,
            Action::End => Step::End,
            Action::Wait(turns) => Step::Wait(turns),
            Action::Cycle(cycle) => {
                self.song.steps.push(Step::Cycle(cycle));
                Step::Command
            }
            Action::Text(line) => Step::Text(span(line)),
            Action::Name(name) => return self.set_name(name),
        };
        self.song.steps.push(step);
    }

    fn set_name(&mut self, name: &str) {
        if self.song.object_name.is_empty() {
            self.song.object_name = printable(name).trim().to_owned();
            self.song.title.clone_from(&self.song.object_name);
        }
    }

    fn add_bare_line(&mut self, line: &str) {
        let line = line.trim_matches(is_blank);
        let span = Span::of(line, self.text);
        match line.as_bytes() {
            [] | [b';' | b'\'', ..] => {}
            // Another command, such as `#player:touch`.
            [b'#', rest @ ..] if play::starts_with_play(rest) => self.song.steps.push(Step::Text(span)),
            _ => {
                let notes = self.add_notes(span, play::read_bare);
                self.song.steps.push(Step::Play(Phrase {
                    span,
                    notes,
                    has_command: false,
                    queueing: Queueing::Append,
                }));
            }
        }
    }

    /// Returns where the new notes stand among the song's.
    fn add_notes(&mut self, span: Span, read: impl Fn(&str, usize, Dialect, &mut Vec<Note>)) -> Range<u32> {
        let first = self.notes.len() as u32;
        read(&self.text[span.range()], span.start as usize, self.song.dialect, &mut self.notes);
        first..self.notes.len() as u32
    }
}
