//! Makes the scores of a song.

use std::ops::Range;

use super::{Cue, Run, Score};
use crate::music::{GameQueue, Lengths, Note, Part, Phrase, Song, Step, Ticks, Timing, merge};

impl Score {
    /// A song on one speaker, as the game would play it: its [heard parts](Self::of_heard_parts), merged.
    pub fn new(song: &Song, timing: Timing) -> Self {
        let mut parts = Self::of_heard_parts(song, timing);
        if parts.len() == 1 {
            return parts.remove(0);
        }
        merge(&parts.iter().collect::<Vec<_>>())
    }

    /// One of a song's own parts, as it is written. The game's timing applies only to a song that is a program.
    pub fn of_part(song: &Song, part: &Part, timing: Timing) -> Self {
        let Timing { lengths, game } = timing;
        let mut builder = Builder { song, lengths, runs: Vec::new(), end: Ticks::ZERO };
        if game && song.is_program {
            run_in_game(song, part, lengths, |phrase, start| {
                if let Some(start) = start {
                    builder.stop_at(start);
                    builder.append(phrase.notes.clone(), start);
                }
            });
        } else {
            for section in &part.sections {
                builder.append(section.notes.clone(), builder.end);
            }
        }
        Self { notes: song.notes.clone(), lengths, ..Self::from_runs(builder.runs, builder.end, song.dialect) }
    }

    /// Each part as it is heard: transposed if it says so, silent if it is muted, and as long as the song.
    pub fn of_heard_parts(song: &Song, timing: Timing) -> Vec<Self> {
        let mut scores: Vec<Self> = song.parts.iter().map(|part| Self::of_part(song, part, timing)).collect();
        let length = scores.iter().map(Self::length).max().unwrap_or_default();
        for (score, part) in scores.iter_mut().zip(&song.parts) {
            if !song.is_heard(part) {
                *score = Self { dialect: song.dialect, ..Self::silence(Ticks::ZERO) };
            } else if part.semitones() != 0 {
                *score = score.transposed(part.semitones());
            }
            score.lengthen_to(length);
        }
        scores
    }
}

/// Lays lines end to end.
struct Builder<'a> {
    song: &'a Song,
    lengths: Lengths,
    runs: Vec<Run>,
    /// Where the next note starts.
    end: Ticks,
}

impl Builder<'_> {
    /// Takes back what would sound after a time.
    fn stop_at(&mut self, time: Ticks) {
        if time >= self.end {
            return;
        }
        self.runs.truncate(self.runs.partition_point(|run| run.start < time));
        self.end = time;
        if let Some(last) = self.runs.last_mut() {
            let mut end = last.start;
            let ends_in_time = |note: &&Note| {
                end += note.length(self.lengths);
                end < time
            };
            let notes = self.song.notes.get(last.note as usize..).unwrap_or_default();
            last.followers = notes.iter().take(last.followers.into()).take_while(ends_in_time).count() as u8;
        }
    }

    /// Adds some of the song's notes, after a gap if they start late.
    #[inline]
    fn append(&mut self, indices: Range<u32>, start: Ticks) {
        if indices.is_empty() {
            return;
        }
        if start > self.end {
            self.runs.push(Run::of(Cue::silence(self.end)));
            self.end = start;
        }
        let notes = &self.song.notes[indices.start as usize..indices.end as usize];
        for (notes, note) in notes.chunks(Run::MOST_NOTES).zip(indices.step_by(Run::MOST_NOTES)) {
            self.runs.push(Run { start: self.end, sound: notes[0].sound(), note, followers: notes.len() as u8 - 1 });
            self.end += Note::total_length(notes, self.lengths);
        }
    }
}

/// Runs a part in the game's queue, and tells when each phrase starts, or `None` if it is dropped.
pub(in crate::music) fn run_in_game(
    song: &Song,
    part: &Part,
    lengths: Lengths,
    mut on_phrase: impl FnMut(&Phrase, Option<Ticks>),
) {
    let mut queue =
        if song.is_only_exported() { GameQueue::boundless(song.dialect) } else { GameQueue::new(song.dialect) };
    for step in song.steps_of(part) {
        match step {
            Step::Play(phrase) => on_phrase(phrase, queue.play_phrase(phrase, song, lengths)),
            other => queue.run(other),
        }
    }
}
