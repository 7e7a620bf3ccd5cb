//! A song's notes, placed in time.

use super::note::HIGHEST_MIDI_KEY;
use super::{GameQueue, Note, Phrase, Song, Sound, Step, Ticks};

/// What becomes of dots and triplets that are not a whole number of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lengths {
    /// Rounded down, as in the game.
    #[default]
    Zzt,
    /// Kept, with their fractions.
    Exact,
}

/// How a song's notes are placed in time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// Whether dots and triplets round.
    pub lengths: Lengths,
    /// Apply a program's waits and the game's queue, instead of joining its lines.
    pub game: bool,
}

/// A sound that lasts until the next cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Counted from the start of the song.
    pub start: Ticks,
    /// A rest in a gap between lines, and at the end.
    pub sound: Sound,
    /// The index of its note in the song, or of the following note for a gap between lines.
    pub note: u32,
}

/// What sounds when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// Never empty: a last, silent cue marks the end.
    cues: Vec<Cue>,
}

impl Score {
    /// Places a song's notes. The game's timing applies only to a song that is a program.
    pub fn new(song: &Song, timing: Timing) -> Self {
        let mut builder = Builder::new(song, timing.lengths);
        if timing.game && song.is_program {
            run_in_game(song, timing.lengths, |phrase, start| {
                if let Some(start) = start
                    && !phrase.notes.is_empty()
                {
                    builder.rest_until(start, phrase.notes.start);
                    builder.append(song.notes_of(phrase), phrase.notes.start);
                }
            });
        } else {
            builder.append(&song.notes, 0);
        }
        builder.finish(song.notes.len() as u32)
    }

    /// Every cue in order, and then a silent one at the end of the song.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// Every cue with its length.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (Cue, Ticks)> {
        self.cues.windows(2).map(|pair| (pair[0], pair[1].start - pair[0].start))
    }

    /// When the last note ends.
    pub fn length(&self) -> Ticks {
        self.cues.last().map_or(Ticks::ZERO, |end| end.start)
    }

    /// Whether it has no notes, not even rests.
    pub fn is_empty(&self) -> bool {
        self.cues.len() == 1
    }

    /// The same score with every tone moved. What would pass MIDI's highest key is an octave lower.
    pub fn transposed(&self, semitones: i32) -> Self {
        let mut score = self.clone();
        for cue in &mut score.cues {
            if let Sound::Tone(key) = &mut cue.sound {
                *key = transposed_key(*key, semitones);
            }
        }
        score
    }

    /// The same score at another speed, if every cue then starts on a whole tick.
    pub fn at_speed(&self, speed: f64) -> Option<Self> {
        /// In ticks: room for the error of the division.
        const TOLERANCE: f64 = 1e-6;
        let mut score = self.clone();
        for cue in &mut score.cues {
            let start = cue.start.as_f64() / speed;
            if (start - start.round()).abs() > TOLERANCE {
                return None;
            }
            cue.start = Ticks::whole(start.round() as i64);
        }
        Some(score)
    }

    /// The keys of the lowest and the highest tone.
    pub fn key_range(&self) -> Option<(u8, u8)> {
        let keys = self.cues.iter().filter_map(|cue| match cue.sound {
            Sound::Tone(key) => Some(key),
            Sound::Rest | Sound::Drum(_) => None,
        });
        let lowest = keys.clone().min()?;
        let highest = keys.max()?;
        Some((lowest, highest))
    }

    /// The index of the cue that holds at a time in ticks; the first, before the song.
    pub fn index_at(&self, ticks: f64) -> usize {
        let begun = self.cues.partition_point(|cue| cue.start.as_f64() <= ticks);
        begun.saturating_sub(1)
    }
}

fn transposed_key(key: u8, semitones: i32) -> u8 {
    let highest = i32::from(HIGHEST_MIDI_KEY);
    let mut moved = i32::from(key) + semitones;
    if moved > highest {
        moved -= 12;
    }
    moved.clamp(0, highest) as u8
}

/// Lays cues end to end.
struct Builder {
    cues: Vec<Cue>,
    /// Where the next cue starts.
    end: Ticks,
    lengths: Lengths,
}

impl Builder {
    fn new(song: &Song, lengths: Lengths) -> Self {
        Self { cues: Vec::with_capacity(song.notes.len() + 1), end: Ticks::ZERO, lengths }
    }

    /// Fills the gap, if there is one, before the note with the index `next_note`.
    fn rest_until(&mut self, start: Ticks, next_note: u32) {
        if start > self.end {
            self.cues.push(Cue { start: self.end, sound: Sound::Rest, note: next_note });
            self.end = start;
        }
    }

    /// Adds the song's notes from the index `first_note` on.
    #[inline]
    fn append(&mut self, notes: &[Note], first_note: u32) {
        // Unlike a loop of pushes, `extend` checks the capacity once.
        self.cues.extend(notes.iter().zip(first_note..).map(|(note, index)| {
            let cue = Cue { start: self.end, sound: note.sound, note: index };
            self.end += note.length(self.lengths);
            cue
        }));
    }

    fn finish(mut self, note_count: u32) -> Score {
        self.cues.push(Cue { start: self.end, sound: Sound::Rest, note: note_count });
        Score { cues: self.cues }
    }
}

/// Runs a program in the game's queue, and tells when each phrase starts, or `None` if it is dropped.
pub(super) fn run_in_game(song: &Song, lengths: Lengths, mut on_phrase: impl FnMut(&Phrase, Option<Ticks>)) {
    let mut queue = GameQueue::default();
    for step in &song.steps {
        match step {
            Step::Play(phrase) => {
                let note_lengths = song.notes_of(phrase).iter().map(|note| note.length(lengths));
                let start = queue.play(note_lengths);
                on_phrase(phrase, start);
            }
            other => queue.run(other),
        }
    }
}
