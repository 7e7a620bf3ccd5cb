use super::{GameQueue, Note, Song, Sound, Step, Ticks};

/// What becomes of dots and triplets that are not a whole number of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lengths {
    /// Rounded down, as in the game.
    #[default]
    Zzt,
    Exact,
}

/// How a song's notes are placed in time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    pub lengths: Lengths,
    /// Apply a program's waits and the game's queue, instead of joining its lines.
    pub game: bool,
}

/// A sound that lasts until the next cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub start: Ticks,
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
    pub fn new(song: &Song, timing: Timing) -> Self {
        let mut cues = Vec::with_capacity(song.notes.len() + 1);
        let mut end = Ticks::ZERO;
        let mut append = |start: Option<Ticks>, first: u32, notes: &[Note]| {
            if let Some(start) = start.filter(|&start| start > end) {
                cues.push(Cue { start: end, sound: Sound::Rest, note: first });
                end = start;
            }
            cues.extend(notes.iter().zip(first..).map(|(note, index)| {
                let cue = Cue { start: end, sound: note.sound, note: index };
                end += note.length(timing.lengths);
                cue
            }));
        };
        if timing.game && song.is_program {
            run_in_game(song, timing.lengths, |phrase, start| {
                if start.is_some() && !phrase.notes.is_empty() {
                    append(start, phrase.notes.start, song.notes_of(phrase));
                }
            });
        } else {
            append(None, 0, &song.notes);
        }
        cues.push(Cue { start: end, sound: Sound::Rest, note: song.notes.len() as u32 });
        Self { cues }
    }

    /// Every cue in order, and then a silent one at the end of the song.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// Every cue with its length.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (Cue, Ticks)> {
        self.cues.windows(2).map(|pair| (pair[0], pair[1].start - pair[0].start))
    }

    pub fn length(&self) -> Ticks {
        self.cues.last().map_or(Ticks::ZERO, |end| end.start)
    }

    pub fn is_empty(&self) -> bool {
        self.cues.len() == 1
    }

    /// The same score with every tone moved. What would pass MIDI's highest key is an octave lower.
    pub fn transposed(&self, semitones: i32) -> Self {
        let mut score = self.clone();
        for cue in &mut score.cues {
            if let Sound::Tone(key) = &mut cue.sound {
                let moved = i32::from(*key) + semitones;
                *key = if moved > 127 { moved - 12 } else { moved }.clamp(0, 127) as u8;
            }
        }
        score
    }

    /// The same score at another speed, if every cue then starts on a whole tick.
    pub fn at_speed(&self, speed: f64) -> Option<Self> {
        let mut score = self.clone();
        for cue in &mut score.cues {
            let start = cue.start.as_f64() / speed;
            if (start - start.round()).abs() > 1e-6 {
                return None;
            }
            cue.start = Ticks::whole(start.round() as i64);
        }
        Some(score)
    }

    /// The keys of the lowest and the highest tone.
    pub fn key_range(&self) -> Option<(u8, u8)> {
        let keys = self.cues.iter().filter_map(|cue| if let Sound::Tone(key) = cue.sound { Some(key) } else { None });
        keys.fold(None, |range, key| {
            Some(range.map_or((key, key), |(low, high): (u8, u8)| (low.min(key), high.max(key))))
        })
    }

    /// The index of the cue that holds at a time in ticks; the first, before the song.
    pub fn index_at(&self, ticks: f64) -> usize {
        self.cues.partition_point(|cue| cue.start.as_f64() <= ticks).saturating_sub(1)
    }
}

/// Runs a program in the game's queue, and tells when each line starts, or `None` if it is dropped.
pub(super) fn run_in_game(song: &Song, lengths: Lengths, mut line: impl FnMut(&super::Phrase, Option<Ticks>)) {
    let mut queue = GameQueue::default();
    for step in &song.steps {
        match step {
            Step::Play(phrase) => {
                let notes = song.notes_of(phrase).iter();
                line(phrase, queue.play(notes.map(|note| note.length(lengths))));
            }
            other => queue.run(other),
        }
    }
}
