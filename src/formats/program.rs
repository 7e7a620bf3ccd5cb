//! Object programs and bare play strings, in and out.

use std::ops::Range;

use super::lines::{is_blank, lines};
use super::oop::{self, Action};
use super::{Error, MAX_TEXT_BYTES, printable, spell};
use crate::music::{GameQueue, Note, Phrase, Score, Song, Span, Step, Ticks, is_notation, play};

/// What a whole ZZT board can hold.
pub const BOARD_BYTES: usize = 20_000;
/// The waits that fit in the 42 columns of ZZT's editor.
const WAITS_PER_LINE: usize = 21;

/// Reads one song from `body`, a slice of `text`: a program if it has a play command, unless it
/// [mixes](first_mixed_line) such commands with bare lines. Otherwise each line is a play string.
pub(super) fn read(body: &str, text: &str) -> Song {
    if !lines(body).any(has_play_command) {
        return read_lines(body, text, add_bare_line);
    }
    let program = read_program(body, text);
    // Most programs have no other lines, and need no second look.
    let has_text = program.steps.iter().any(|step| matches!(step, Step::Text(span) if span.start < span.end));
    if has_text && first_mixed_line(body).is_some() { read_lines(body, text, add_mixed_line) } else { program }
}

/// Reads `body`, a slice of `text`, as an object's program, whatever it holds.
pub(super) fn read_program(body: &str, text: &str) -> Song {
    Song { is_program: true, ..read_lines(body, text, add_program_line) }
}

fn read_lines(body: &str, text: &str, add_line: impl Fn(&mut Song, &str, &str)) -> Song {
    let mut song = Song { body: Span::of(body, text), ..Song::default() };
    // Growing would copy every note several times.
    song.notes.reserve(body.len() * 2 / 3);
    for line in lines(body) {
        add_line(&mut song, line, text);
    }
    song.notes.shrink_to_fit();
    song
}

fn has_play_command(line: &str) -> bool {
    let mut found = false;
    oop::parse(line, &mut |action| found |= matches!(action, Action::Play(_)));
    found
}

/// The first bare line with notes, if `body` holds only play strings, some with a command and some without.
pub(super) fn first_mixed_line(body: &str) -> Option<&str> {
    let mut first_bare = None;
    let mut has_command = false;
    for line in lines(body) {
        let mut marks_program = false;
        oop::parse(line, &mut |action| match action {
            Action::Play(_) => has_command = true,
            Action::Text(string) if is_bare_line(string) => {
                if first_bare.is_none() && has_notes(string) {
                    first_bare = Some(line);
                }
            }
            _ => marks_program = true,
        });
        if marks_program {
            return None;
        }
    }
    first_bare.filter(|_| has_command)
}

/// To the game, a line that starts with `!` is a link and one that starts with `/` is a move.
fn is_bare_line(line: &str) -> bool {
    !line.starts_with(['!', '/']) && is_notation(line)
}

fn has_notes(string: &str) -> bool {
    let mut notes = Vec::new();
    play::read_bare(string, 0, &mut notes);
    !notes.is_empty()
}

fn add_program_line(song: &mut Song, line: &str, text: &str) {
    oop::parse(line, &mut |action| add_action(song, action, text));
}

fn add_mixed_line(song: &mut Song, line: &str, text: &str) {
    if has_play_command(line) {
        add_program_line(song, line, text);
    } else {
        add_bare_line(song, line, text);
    }
}

fn add_action(song: &mut Song, action: Action, text: &str) {
    match action {
        Action::Play(string) => {
            let span = Span::of(string, text);
            let notes = add_notes(song, span, text, play::read);
            song.steps.push(Step::Play(Phrase { span, notes, has_command: true }));
        }
        Action::Command | Action::Send(_) => song.steps.push(Step::Command),
        Action::End => song.steps.push(Step::End),
        Action::Wait => song.steps.push(Step::Wait),
        Action::Cycle(cycle) => song.steps.extend([Step::Cycle(cycle), Step::Command]),
        Action::Text(line) => song.steps.push(Step::Text(Span::of(line, text))),
        Action::Name(name) if song.title.is_empty() => song.title = printable(name).trim().to_owned(),
        Action::Name(_) | Action::Label(_) => {}
    }
}

fn add_bare_line(song: &mut Song, line: &str, text: &str) {
    let line = line.trim_matches(is_blank);
    let span = Span::of(line, text);
    match line.as_bytes() {
        [] | [b';' | b'\'', ..] => {}
        // Another command, such as `#player:touch`.
        [b'#', rest @ ..] if play::starts_with_play(rest) => song.steps.push(Step::Text(span)),
        _ => {
            let notes = add_notes(song, span, text, play::read_bare);
            song.steps.push(Step::Play(Phrase { span, notes, has_command: false }));
        }
    }
}

/// Returns where the new notes stand among the song's.
fn add_notes(song: &mut Song, span: Span, text: &str, read: impl Fn(&str, usize, &mut Vec<Note>)) -> Range<u32> {
    let first = song.notes.len() as u32;
    read(&text[span.range()], span.start as usize, &mut song.notes);
    first..song.notes.len() as u32
}

/// Writes a program that the real game plays with no dropped line and no gap. Lines end in LF.
pub fn write(score: &Score) -> Result<String, Error> {
    if score.is_empty() {
        return Err(Error::NoNotes);
    }
    let mut program = String::from("#cycle 1\n");
    let mut queue = GameQueue::default();
    queue.run(&Step::Cycle(1));
    queue.run(&Step::Command);
    for line in spell(score)? {
        // Waiting only while the queue is nearly full can never let it run dry.
        let mut waits = 0;
        while !queue.has_room(line.lengths.len()) {
            queue.run(&Step::Wait);
            waits += 1;
        }
        for written in (0..waits).step_by(WAITS_PER_LINE) {
            program.push_str(&"/i".repeat(WAITS_PER_LINE.min(waits - written)));
            program.push('\n');
        }
        queue.play(line.lengths.iter().map(|&ticks| Ticks::whole(ticks.into())));
        program.extend(["#play ", &line.text, "\n"]);
        // With room for CR LF line ends.
        if program.len() > MAX_TEXT_BYTES / 8 * 7 {
            return Err(Error::TextTooLarge);
        }
    }
    Ok(program)
}

/// A warning for a program that no board can hold.
pub fn size_warning(program: &str) -> Option<String> {
    (program.len() > BOARD_BYTES).then(|| {
        format!("the program takes {} bytes, and a whole ZZT board holds {BOARD_BYTES}; split the song", program.len())
    })
}
