//! Writes a score as an object's program.

use crate::formats::{Error, MAX_TEXT_BYTES, spell};
use crate::music::{GameQueue, Score, Step, Ticks};

/// What a whole ZZT board can hold.
pub const BOARD_BYTES: usize = 20_000;
/// The waits that fit in the 42 columns of ZZT's editor.
const WAITS_PER_LINE: usize = 21;
/// The limit on text, with room for CR LF line ends.
const MAX_PROGRAM_BYTES: usize = MAX_TEXT_BYTES / 8 * 7;

/// Writes a program that the real game plays with no dropped line and no gap. Lines end in LF.
pub fn write(score: &Score) -> Result<String, Error> {
    if score.is_empty() {
        return Err(Error::NoNotes);
    }
    // The queue runs all that is written, to know when the game's would be full.
    let mut queue = GameQueue::default();
    let mut program = String::from("#cycle 1\n");
    queue.run(&Step::Cycle(1));
    queue.run(&Step::Command);
    for string in spell(score)? {
        // Waiting only while the queue is nearly full can never let it run dry.
        let mut waits = 0;
        while !queue.has_room(string.lengths.len()) {
            queue.run(&Step::Wait);
            waits += 1;
        }
        push_waits(&mut program, waits);
        queue.play(string.lengths.iter().map(|&ticks| Ticks::whole(ticks.into())));
        program.extend(["#play ", &string.text, "\n"]);
        if program.len() > MAX_PROGRAM_BYTES {
            return Err(Error::TextTooLarge);
        }
    }
    Ok(program)
}

fn push_waits(program: &mut String, mut waits: usize) {
    while waits > 0 {
        let on_this_line = waits.min(WAITS_PER_LINE);
        program.push_str(&"/i".repeat(on_this_line));
        program.push('\n');
        waits -= on_this_line;
    }
}

/// A warning for a program that no board can hold.
pub fn size_warning(program: &str) -> Option<String> {
    let bytes = program.len();
    if bytes <= BOARD_BYTES {
        return None;
    }
    Some(format!("the program takes {bytes} bytes, and a whole ZZT board holds {BOARD_BYTES}; split the song"))
}
