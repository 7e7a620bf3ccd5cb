//! Finds the places where ZZT will not do what the writer probably meant.

use super::looping::loop_warnings;
use super::play::{LONGEST_NOTE, Symbol};
use super::score::run_in_game;
use super::{Album, Dialect, Fault, GameQueue, Lengths, Note, Song, Sound, Span, Step, Warning, is_notation};

/// ZZT reads this many characters of a line.
const LINE_LIMIT: usize = 255;

/// Every warning about an album, in the order of the `text` that it was read from.
pub fn warnings(album: &Album, text: &str) -> Vec<Warning> {
    let mut checker = Checker { text, dialect: Dialect::default(), found: Vec::new() };
    for &span in &album.unknown_dialects {
        checker.warn(span, Fault::UnknownDialect);
    }
    for &span in &album.stray_lines {
        if checker.looks_like_notes(span) {
            checker.warn(span, Fault::NotesOutsideSong);
        }
    }
    for song in &album.songs {
        checker.check_song(song);
    }
    checker.finish()
}

/// The [`warnings`] about one song.
pub fn song_warnings(song: &Song, text: &str) -> Vec<Warning> {
    let mut checker = Checker { text, dialect: song.dialect, found: Vec::new() };
    checker.check_song(song);
    checker.finish()
}

/// Gathers the warnings about one text.
struct Checker<'a> {
    text: &'a str,
    /// That of the song that is being checked.
    dialect: Dialect,
    found: Vec<Warning>,
}

impl Checker<'_> {
    fn warn(&mut self, span: Span, fault: Fault) {
        self.found.push(Warning { span, fault });
    }

    fn finish(mut self) -> Vec<Warning> {
        self.found.sort_by_key(|warning| warning.span.start);
        self.found
    }

    fn check_song(&mut self, song: &Song) {
        self.dialect = song.dialect;
        for step in &song.steps {
            match step {
                Step::Play(phrase) => self.check_phrase(phrase.span, song.notes_of(phrase)),
                Step::Text(span) if self.looks_like_notes(*span) => {
                    self.warn(*span, Fault::NotesWithoutCommand);
                }
                _ => {}
            }
        }
        self.check_headings(song);
        if song.is_program && !song.is_only_exported() {
            run_in_game(song, &song.parts[0], Lengths::Zzt, |phrase, start| {
                if start.is_none() && phrase.must_be_heard() {
                    self.warn(phrase.span, Fault::LineDropped);
                }
            });
            self.found.extend(loop_warnings(song, self.text));
        }
    }

    fn check_headings(&mut self, song: &Song) {
        let body = &self.text.as_bytes()[song.body.range()];
        for at in memchr::memchr_iter(b'$', body) {
            let Some((word, after)) = body[at..].split_first_chunk::<5>() else { continue };
            let mut before = body[..at].iter().rev().filter(|&&byte| byte != b' ' && byte != b'\t');
            let is_line_start = |byte: Option<&u8>| matches!(byte, None | Some(b'\r' | b'\n'));
            let has_blank_after = matches!(after.first(), Some(b' ' | b'\t'));
            let runs_on = after.first().is_some_and(|byte| byte.is_ascii_graphic() && !b":=".contains(byte));
            let is_astray = match before.next() {
                Some(b'\'') => has_blank_after,
                // Such as `; $PARTS` and `; $PART-2`.
                Some(b';') => runs_on && is_line_start(before.next()),
                // To the game, a line that begins with `$` is centred text.
                byte => is_line_start(byte) && has_blank_after && (!song.is_program || word == b"$PART"),
            };
            if is_astray && word.eq_ignore_ascii_case(b"$part") {
                self.warn(Span::new(song.body.start as usize + at, word.len()), Fault::NoHeading);
            }
        }
    }

    fn check_phrase(&mut self, span: Span, notes: &[Note]) {
        if let Some(cut) = self.find_cut(span, notes) {
            self.warn(Span { start: cut, end: span.end }, Fault::LineCut);
        }
        let mut checked_to = span.start;
        let mut previous: Option<&Note> = None;
        for note in notes {
            if checked_to < note.span().start {
                self.check_between_notes(Span { start: checked_to, end: note.span().start });
            }
            // One warning for a run of notes of the same length.
            if previous.is_none_or(|previous| !previous.is_as_long_as(note)) {
                self.check_length(note, span);
            }
            self.check_accidental(note);
            checked_to = note.span().end;
            previous = Some(note);
        }
        self.check_between_notes(Span { start: checked_to, end: span.end });
    }

    /// The offset at which the game would stop reading a phrase, if that is before its end.
    fn find_cut(&self, span: Span, notes: &[Note]) -> Option<u32> {
        let string = &self.text[span.range()];
        let past_characters = offset_past_line_limit(string).map(|offset| span.start + offset as u32);
        let past_notes = notes.get(GameQueue::CAPACITY).map(|note| note.span().start);
        [past_characters, past_notes].into_iter().flatten().min()
    }

    fn check_length(&mut self, note: &Note, phrase: Span) {
        let before = &self.text[phrase.start as usize..note.span().start as usize];
        let ticks = note.length(Lengths::Zzt).as_f64() as f32;
        let longest = self.dialect.time(LONGEST_NOTE.into()).as_f64() as f32;
        if note.is_rounded() && ticks == longest {
            self.warn(note.span(), Fault::ZeroLength { ticks });
        } else if note.is_rounded() {
            let exact = note.length(Lengths::Exact).as_f64() as f32;
            self.warn(note.span(), Fault::Rounded { exact, ticks });
        } else if has_wrapped(before, self.dialect) {
            self.warn(note.span(), Fault::Wrapped { longest, ticks });
        }
    }

    fn check_accidental(&mut self, note: &Note) {
        if note.sound() != Sound::Rest {
            return;
        }
        match self.text.as_bytes()[note.span().range()] {
            [_, b'#'] => self.warn(note.span(), Fault::SilentSharp),
            [_, b'!'] => self.warn(note.span(), Fault::SilentFlat),
            _ => {}
        }
    }

    /// Reports each run of characters that means nothing to ZZT.
    fn check_between_notes(&mut self, span: Span) {
        let mut run: Option<Warning> = None;
        for (offset, character) in self.text[span.range()].char_indices() {
            let here = Span::new(span.start as usize + offset, character.len_utf8());
            let mut fault = character_fault(character, self.dialect);
            if is_ultra_code(&self.text.as_bytes()[here.start as usize..]) {
                fault = Some(Fault::UltraCode);
            }
            // After other faults, a `y` is more likely part of a word.
            if fault == Some(Fault::WeaveSymbol) && run.is_some() {
                fault = Some(Fault::Skipped);
            }
            if let Some(run) = &mut run
                && fault == Some(run.fault)
            {
                run.span.end = here.end;
                continue;
            }
            if let Some(ended) = run {
                self.found.push(ended);
            }
            run = fault.map(|fault| Warning { span: here, fault });
        }
        if let Some(ended) = run {
            self.found.push(ended);
        }
    }

    /// A lone letter or digit in a program is more likely part of what it says.
    fn looks_like_notes(&self, line: Span) -> bool {
        let line = &self.text[line.range()];
        let sounds = |&it: &char| matches!(Symbol::of(it, self.dialect), Symbol::Letter(_) | Symbol::Drum(_));
        is_notation(line, self.dialect) && line.chars().filter(sounds).count() >= 2
    }
}

/// ZZT Ultra sets a channel, a priority, a volume, a tempo or an echo with a letter and a number.
fn is_ultra_code(bytes: &[u8]) -> bool {
    match bytes {
        [letter, b'0'..=b'9', b'0'..=b'9', ..] => b"ZPVUKR".contains(&letter.to_ascii_uppercase()),
        _ => false,
    }
}

/// What is wrong with a character that stands between two notes.
fn character_fault(character: char, dialect: Dialect) -> Option<Fault> {
    match Symbol::of(character, dialect) {
        Symbol::Sharp | Symbol::Flat => Some(Fault::StrayAccidental),
        Symbol::Skipped if character.is_whitespace() => None,
        Symbol::Skipped if Symbol::of(character, Dialect::Weave) != Symbol::Skipped => Some(Fault::WeaveSymbol),
        // A letter between notes is part of the word "play".
        Symbol::Skipped | Symbol::Letter(_) => Some(Fault::Skipped),
        _ => None,
    }
}

/// Where the first character lies that ZZT does not read.
fn offset_past_line_limit(string: &str) -> Option<usize> {
    // Most lines are too short to need counting.
    if string.len() <= LINE_LIMIT {
        return None;
    }
    let (offset, _) = string.char_indices().nth(LINE_LIMIT)?;
    Some(offset)
}

/// Whether the dots since the last length letter have outgrown a byte.
fn has_wrapped(before: &str, dialect: Dialect) -> bool {
    let longest = f64::from(LONGEST_NOTE);
    let mut factor = 1.0;
    for character in before.chars().rev().take(LINE_LIMIT) {
        match Symbol::of(character, dialect) {
            Symbol::Dot => factor *= 1.5,
            Symbol::Triplet => factor /= 3.0,
            Symbol::Length(units) => return factor * f64::from(units) > longest,
            _ => {}
        }
    }
    factor * f64::from(dialect.rules().units_per_tick) > longest
}
