use std::collections::VecDeque;

use super::{Step, Ticks};

/// An object taking its turns, and the note queue that its `#play` commands feed.
///
/// Tick 0 is the first queued note.
#[derive(Clone, Debug)]
pub struct GameQueue {
    /// When a line queued in this turn would start, if nothing were playing.
    now: Ticks,
    /// When the queue runs dry; `None` until the first note.
    end: Option<Ticks>,
    /// The starts of the notes that have not begun.
    waiting: VecDeque<Ticks>,
    cycle: u16,
    commands: u32,
    text_lines: u32,
}

impl Default for GameQueue {
    fn default() -> Self {
        Self {
            now: Ticks::ZERO,
            end: None,
            waiting: VecDeque::new(),
            cycle: Self::DEFAULT_CYCLE,
            commands: 0,
            text_lines: 0,
        }
    }
}

impl GameQueue {
    pub const CAPACITY: usize = 127;
    pub const DEFAULT_CYCLE: u16 = 3;
    const COMMANDS_PER_TURN: u32 = 33;
    const TICKS_PER_CYCLE: i64 = 2;

    /// Whether the game would take a line of this many notes now.
    pub fn has_room(&self, notes: usize) -> bool {
        // The game would cut a longer line to the capacity; here it plays whole.
        self.waiting.len() + notes.min(Self::CAPACITY) <= Self::CAPACITY
    }

    /// Runs a play command. Returns when its first note starts, or `None` if the line is dropped.
    pub fn play(&mut self, lengths: impl ExactSizeIterator<Item = Ticks>) -> Option<Ticks> {
        let start = self.end.unwrap_or_default().max(self.now);
        let taken = self.has_room(lengths.len());
        if taken {
            let mut end = start;
            for length in lengths {
                self.waiting.push_back(end);
                end += length;
                self.end = Some(end);
            }
        }
        self.run(&Step::Command);
        taken.then_some(start)
    }

    /// Runs any step but a play command.
    pub fn run(&mut self, step: &Step) {
        match step {
            Step::Play(_) | Step::Command => {
                self.commands += 1;
                if self.commands == Self::COMMANDS_PER_TURN {
                    self.wait();
                }
            }
            Step::Wait => self.wait(),
            Step::End => self.end_turn(Ticks::ZERO, true),
            Step::Cycle(cycle) => self.cycle = *cycle,
            // A blank line counts only after some text.
            Step::Text(span) if span.range().is_empty() && self.text_lines == 0 => {}
            Step::Text(_) => self.text_lines += 1,
        }
    }

    /// Two lines of text open a window, which the player closes when the music has run out.
    fn wait(&mut self) {
        self.end_turn(Ticks::whole(Self::TICKS_PER_CYCLE * i64::from(self.cycle)), self.text_lines > 1);
    }

    fn end_turn(&mut self, pause: Ticks, until_silence: bool) {
        if let Some(end) = self.end {
            self.now += pause;
            if until_silence {
                self.now = self.now.max(end);
            }
            let begun = self.waiting.partition_point(|&start| start < self.now);
            self.waiting.drain(..begun);
        }
        (self.commands, self.text_lines) = (0, 0);
    }
}
