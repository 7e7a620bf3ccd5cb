//! Object programs and bare play strings, in and out.

use super::lines::{is_blank, lines};
use super::oop::{self, Action};
use super::{Error, MAX_TEXT_BYTES, printable, spell};
use crate::music::{GameQueue, Note, Phrase, Score, Song, Span, Step, Ticks, play};

/// What a whole ZZT board can hold.
pub const BOARD_BYTES: usize = 20_000;
/// The waits that fit in the 42 columns of ZZT's editor.
const WAITS_PER_LINE: usize = 21;

/// Reads one song from `body`, a slice of `text`: a program if it has a play command anywhere,
/// and otherwise a play string on each line.
pub(super) fn read(body: &str, text: &str) -> Song {
    let mut song =
        Song { body: Span::of(body, text), is_program: lines(body).any(has_play_command), ..Song::default() };
    // Growing would copy every note several times.
    song.notes.reserve(body.len() * 2 / 3);
    for line in lines(body) {
        if song.is_program {
            oop::parse(line, &mut |action| add_action(&mut song, action, text));
        } else {
            add_bare_line(&mut song, line.trim_matches(is_blank), text);
        }
    }
    song.notes.shrink_to_fit();
    song
}

pub(super) fn has_play_command(line: &str) -> bool {
    let mut found = false;
    oop::parse(line, &mut |action| found |= matches!(action, Action::Play(_)));
    found
}

fn add_action(song: &mut Song, action: Action, text: &str) {
    match action {
        Action::Play(string) => add_phrase(song, string, text, play::read),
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
    match line.as_bytes() {
        [] | [b';' | b'\'', ..] => {}
        // Another command, such as `#player:touch`.
        [b'#', rest @ ..] if play::starts_with_play(rest) => song.steps.push(Step::Text(Span::of(line, text))),
        _ => add_phrase(song, line, text, play::read_bare),
    }
}

fn add_phrase(song: &mut Song, string: &str, text: &str, read: impl Fn(&str, usize, &mut Vec<Note>)) {
    let (span, first) = (Span::of(string, text), song.notes.len() as u32);
    read(string, span.start as usize, &mut song.notes);
    song.steps.push(Step::Play(Phrase { span, notes: first..song.notes.len() as u32 }));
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
