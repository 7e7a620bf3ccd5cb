//! A song's notes, placed in time.
//!
//! A song has a [`Score`] under each timing, so those share its notes. Each keeps only its `Run`s,
//! which say when a stretch of them starts, and works out every other [`Cue`] as it is asked for.

mod building;

use std::sync::{Arc, OnceLock};

pub(super) use building::run_in_game;

use super::note::SoundSet;
use super::{Dialect, Lengths, Note, Sound, Ticks};

/// A sound that lasts until the next cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Counted from the start of the song.
    pub start: Ticks,
    /// A rest in a gap between lines, and at the end.
    pub sound: Sound,
    /// The index of its note in the song, or [`Self::NO_NOTE`].
    pub note: u32,
}

impl Cue {
    /// For a silence that is not written: a gap between lines, or the end.
    pub const NO_NOTE: u32 = u32::MAX;

    /// Such a silence.
    pub fn silence(start: Ticks) -> Self {
        Self { start, sound: Sound::Rest, note: Self::NO_NOTE }
    }
}

/// A cue, and how many of the song's next notes follow it. The last lasts until the next run.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: Ticks,
    sound: Sound,
    note: u32,
    followers: u8,
}

impl Run {
    /// Few enough to search one by one on the audio thread.
    const MOST_NOTES: usize = 64;

    fn of(Cue { start, sound, note }: Cue) -> Self {
        Self { start, sound, note, followers: 0 }
    }
}

/// A cue of a score, with what it takes to find the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// What starts there.
    pub cue: Cue,
    run: u32,
    followers_left: u8,
}

/// What sounds when.
#[derive(Clone, Debug)]
pub struct Score {
    /// Never empty: a last, silent one marks the end.
    runs: Vec<Run>,
    /// The song's, for the runs' followers.
    notes: Arc<Vec<Note>>,
    lengths: Lengths,
    /// How far the followers are moved.
    semitones: i32,
    /// Those of a score that was made from others, and so has no `notes` to tell them.
    given_line_starts: Box<[Ticks]>,
    dialect: Dialect,
    /// The window asks for it in every frame.
    key_range: OnceLock<Option<(u8, u8)>>,
}

impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.dialect == other.dialect && self.line_starts() == other.line_starts() && self.cues().eq(other.cues())
    }
}

impl Eq for Score {}

impl Score {
    /// Nothing, for a time.
    pub fn silence(length: Ticks) -> Self {
        let mut score = Self::from_runs(Vec::new(), Ticks::ZERO, Dialect::default());
        score.lengthen_to(length);
        score
    }

    pub(super) fn from_cues(cues: Vec<Cue>, length: Ticks, line_starts: Vec<Ticks>, dialect: Dialect) -> Self {
        let runs = cues.into_iter().map(Run::of).collect();
        Self { given_line_starts: line_starts.into(), ..Self::from_runs(runs, length, dialect) }
    }

    fn from_runs(mut runs: Vec<Run>, length: Ticks, dialect: Dialect) -> Self {
        runs.push(Run::of(Cue::silence(length)));
        runs.shrink_to_fit();
        Self {
            runs,
            notes: Arc::default(),
            lengths: Lengths::Zzt,
            semitones: 0,
            given_line_starts: Box::default(),
            dialect,
            key_range: OnceLock::new(),
        }
    }

    fn lengthen_to(&mut self, length: Ticks) {
        if length > self.length() {
            self.runs.reserve_exact(1);
            self.runs.push(Run::of(Cue::silence(length)));
        }
    }

    /// That of its song, in which it is written out again.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// When each line of the text starts, so that an export can keep the writer's bars.
    pub fn line_starts(&self) -> Vec<Ticks> {
        if self.notes.is_empty() {
            return self.given_line_starts.to_vec();
        }
        let begins_a_line = |cue: &Cue| self.notes.get(cue.note as usize).is_some_and(Note::begins_a_line);
        self.cues().filter(begins_a_line).map(|cue| cue.start).collect()
    }

    /// When the last note ends.
    pub fn length(&self) -> Ticks {
        self.runs.last().map_or(Ticks::ZERO, |end| end.start)
    }

    /// Whether it has no notes, not even rests.
    pub fn is_empty(&self) -> bool {
        self.runs.len() == 1
    }

    #[inline]
    fn start_of_run(&self, index: usize) -> Option<Spot> {
        let &Run { start, sound, note, followers } = self.runs.get(index)?;
        Some(Spot { cue: Cue { start, sound, note }, run: index as u32, followers_left: followers })
    }

    /// That of the first cue.
    pub fn first_spot(&self) -> Spot {
        self.spot_at(f64::NEG_INFINITY)
    }

    /// That of the cue which holds at a time in ticks; the first, before the song.
    pub fn spot_at(&self, ticks: f64) -> Spot {
        let begun = self.runs.partition_point(|run| run.start.as_f64() <= ticks);
        let nowhere = Spot { cue: Cue::silence(Ticks::ZERO), run: 0, followers_left: 0 };
        let mut spot = self.start_of_run(begun.saturating_sub(1)).unwrap_or(nowhere);
        while let Some(next) = self.after(spot).filter(|next| next.cue.start.as_f64() <= ticks) {
            spot = next;
        }
        spot
    }

    /// The next spot, unless this is the end.
    #[inline]
    pub fn after(&self, spot: Spot) -> Option<Spot> {
        let Some(followers_left) = spot.followers_left.checked_sub(1) else {
            return self.start_of_run(spot.run as usize + 1);
        };
        let [note, next] = self.notes.get(spot.cue.note as usize..)?.first_chunk()?;
        let start = spot.cue.start + note.length(self.lengths);
        let cue = Cue { start, sound: transposed(next.sound(), self.semitones), note: spot.cue.note + 1 };
        Some(Spot { cue, followers_left, ..spot })
    }

    fn cues_from(&self, spot: Spot) -> impl Iterator<Item = Cue> {
        std::iter::successors(Some(spot), |&spot| self.after(spot)).map(|spot| spot.cue)
    }

    /// Every cue in order, and then a silent one at the end of the song.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.cues_from(self.first_spot())
    }

    /// Every cue with its length.
    pub fn events(&self) -> impl Iterator<Item = (Cue, Ticks)> {
        self.events_from(f64::NEG_INFINITY)
    }

    /// Its tones and drums, with their lengths.
    pub fn sounding(&self) -> impl Iterator<Item = (Cue, Ticks)> {
        self.events().filter(|(cue, _)| cue.sound != Sound::Rest)
    }

    /// Every cue with its length, from the one that holds at a time in ticks.
    pub fn events_from(&self, ticks: f64) -> impl Iterator<Item = (Cue, Ticks)> {
        let mut spot = self.spot_at(ticks);
        std::iter::from_fn(move || {
            let next = self.after(spot)?;
            let cue = std::mem::replace(&mut spot, next).cue;
            Some((cue, next.cue.start - cue.start))
        })
    }

    /// The cue that holds at a time in ticks, if it is a note of the text.
    pub fn note_at(&self, ticks: f64) -> Option<Cue> {
        Some(self.spot_at(ticks).cue).filter(|cue| cue.note != Cue::NO_NOTE)
    }

    /// When the first note starts whose index is at least this one. If there is none, when the last note ends.
    pub fn start_of_note(&self, note: u32) -> Ticks {
        let earlier_run = self.runs.iter().rfind(|run| run.note < note);
        let mut last_end = Ticks::ZERO;
        let events = self.events_from(earlier_run.map_or(0.0, |run| run.start.as_f64()));
        for (cue, length) in events.filter(|(cue, _)| cue.note != Cue::NO_NOTE) {
            if cue.note >= note {
                return cue.start;
            }
            last_end = cue.start + length;
        }
        last_end
    }

    /// The same score with every tone moved. What would pass the highest key of any dialect is an octave lower.
    pub fn transposed(&self, semitones: i32) -> Self {
        let mut score = Self { semitones, key_range: OnceLock::new(), ..self.clone() };
        // Two moves are not one, if the first has lowered a note.
        if self.semitones != 0 {
            score.runs = self.cues().map(Run::of).collect();
        }
        for run in &mut score.runs {
            run.sound = transposed(run.sound, semitones);
        }
        score
    }

    /// The same score at another speed, if every cue then starts on a whole unit of its dialect.
    pub fn at_speed(&self, speed: f64) -> Option<Self> {
        /// In ticks: room for the error of the division.
        const TOLERANCE: f64 = 1e-6;
        let nearest = |time: Ticks| Ticks::from_f64(time.as_f64() / speed).nearest_multiple(self.dialect.unit());
        let is_exact = |cue: Cue| (cue.start.as_f64() / speed - nearest(cue.start).as_f64()).abs() <= TOLERANCE;
        if !self.cues().all(is_exact) {
            return None;
        }
        let cues = self.events().map(|(cue, _)| Cue { start: nearest(cue.start), ..cue }).collect();
        let line_starts = self.line_starts().into_iter().map(nearest).collect();
        Some(Self::from_cues(cues, nearest(self.length()), line_starts, self.dialect))
    }

    /// The keys of the lowest and the highest tone.
    pub fn key_range(&self) -> Option<(u8, u8)> {
        *self.key_range.get_or_init(|| {
            // Starts are of no use here, and would take longer to work out than all the rest.
            let mut followers = SoundSet::new();
            for run in &self.runs {
                let from_the_first = self.notes.get(run.note as usize..).unwrap_or_default();
                followers.insert(from_the_first.get(1..=run.followers.into()).unwrap_or_default());
            }
            let moved_followers = followers.iter().map(|sound| transposed(sound, self.semitones));
            let sounds = self.runs.iter().map(|run| run.sound).chain(moved_followers);
            let keys = sounds.filter_map(|sound| if let Sound::Tone(key) = sound { Some(key) } else { None });
            keys.clone().min().zip(keys.max())
        })
    }

    /// Whether its dialect can reach every tone.
    pub fn fits_the_octaves(&self) -> bool {
        let keys = self.dialect.keys();
        self.key_range().is_none_or(|(lowest, highest)| keys.contains(&lowest) && keys.contains(&highest))
    }
}

#[inline]
fn transposed(sound: Sound, semitones: i32) -> Sound {
    if semitones == 0 {
        return sound;
    }
    let Sound::Tone(key) = sound else { return sound };
    let mut moved = i32::from(key) + semitones;
    while moved > i32::from(*Dialect::Weave.keys().end()) {
        moved -= 12;
    }
    Sound::Tone(moved.max(0) as u8)
}
