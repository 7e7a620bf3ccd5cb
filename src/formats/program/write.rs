//! Writes a score as an object's program.

use crate::formats::{Error, MAX_TEXT_BYTES, printable, spell};
use crate::music::spelling::{COLUMNS, FOREGROUND_PLAY_COMMAND, PLAY_COMMAND, PlayString};
use crate::music::{Dialect, GameQueue, Queueing, Score, Song, Step, Ticks};

/// In notes. Some of Weave's cycles are short, so waits let its queue fill more than they should.
const ROOM_FOR_SHORT_CYCLES: usize = 48;
const WAIT: &str = "/i";
/// The limit on text, with room for CR LF line ends.
const MAX_PROGRAM_BYTES: usize = MAX_TEXT_BYTES / 8 * 7;

/// The object that a program is for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Object<'a> {
    /// What follows its `@`. It has none, if this is empty.
    pub name: &'a str,
    /// Whether it plays the song for ever.
    pub loops: bool,
}

impl<'a> Object<'a> {
    /// It keeps the song's `@name`, or failing that, takes its title.
    pub fn for_song(song: &'a Song, loops: bool) -> Self {
        Self { name: if song.object_name.is_empty() { &song.title } else { &song.object_name }, loops }
    }
}

/// Writes a program that the real game of the score's dialect plays with no dropped line and no gap. Lines end in LF.
pub fn write(score: &Score, object: Object) -> Result<String, Error> {
    let strings = spell(score)?;
    if strings.is_empty() {
        return Err(Error::NoNotes);
    }
    let mut writer = Writer::new(score.dialect());
    let name: String = printable(object.name).trim().chars().take(COLUMNS - 1).collect();
    if !name.is_empty() {
        writer.program = format!("@{}\n", name.trim_end());
    }
    writer.program.push_str("#cycle 1\n");
    writer.queue.run(&Step::Cycle(1));
    writer.queue.run(&Step::Command);
    if object.loops {
        writer.play_for_ever(&strings)?;
    } else {
        writer.play(&strings)?;
    }
    Ok(writer.program)
}

/// The queue runs all that is written, to know when the game's would be full.
struct Writer {
    dialect: Dialect,
    program: String,
    queue: GameQueue,
    /// The lengths of the last two notes so far.
    last_notes: [Ticks; 2],
    has_waits: bool,
}

impl Writer {
    fn new(dialect: Dialect) -> Self {
        let queue = GameQueue::new(dialect);
        Self { dialect, program: String::new(), queue, last_notes: [GameQueue::CYCLE; 2], has_waits: false }
    }

    fn play_for_ever(&mut self, strings: &[PlayString]) -> Result<(), Error> {
        self.program.push_str(":loop\n");
        self.play(strings)?;
        if self.has_waits || !self.can_leave_waiting_to_the_game() {
            // A pass must wait exactly as long as it plays, so it is repeated until it fills whole cycles.
            while self.queue.end().multiple_below(GameQueue::CYCLE) != self.queue.end() {
                self.play(strings)?;
            }
            self.wait_while(|queue| queue.backlog() > Ticks::ZERO);
        }
        self.program.push_str("#loop\n");
        Ok(())
    }

    /// `#fgplay` waits for a cycle while two notes have not begun, which leaves a gap if they are over by then.
    fn can_leave_waiting_to_the_game(&self) -> bool {
        self.dialect.rules().has_queue_commands && self.last_notes[0] + self.last_notes[1] >= GameQueue::CYCLE
    }

    fn play(&mut self, strings: &[PlayString]) -> Result<(), Error> {
        for string in strings {
            let lengths = string.lengths.iter().copied();
            if self.can_leave_waiting_to_the_game() {
                self.queue.play(Queueing::Wait, lengths.clone());
                self.program.push_str(FOREGROUND_PLAY_COMMAND);
            } else {
                let spare = if self.dialect == Dialect::Weave { ROOM_FOR_SHORT_CYCLES } else { 0 };
                // Waiting only while the queue is nearly full can never let it run dry.
                self.wait_while(|queue| !queue.has_room(lengths.len() + spare));
                self.queue.play(Queueing::Append, lengths.clone());
                self.program.push_str(PLAY_COMMAND);
            }
            self.last_notes = lengths.fold(self.last_notes, |[_, last], length| [last, length]);
            self.program.extend([&string.text, "\n"]);
            if self.program.len() > MAX_PROGRAM_BYTES {
                return Err(Error::TextTooLarge);
            }
        }
        Ok(())
    }

    fn wait_while(&mut self, must_wait: impl Fn(&GameQueue) -> bool) {
        let mut waits = 0;
        while must_wait(&self.queue) {
            self.queue.run(&Step::Wait(1));
            self.has_waits = true;
            waits += 1;
        }
        while waits > 0 {
            let on_this_line = waits.min(COLUMNS / WAIT.len());
            self.program.push_str(&WAIT.repeat(on_this_line));
            self.program.push('\n');
            waits -= on_this_line;
        }
    }
}
