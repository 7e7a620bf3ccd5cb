//! Many voices to one.

use std::collections::BTreeSet;

use crate::music::{PLAY_KEYS, Sound};

pub struct Played {
    pub start: u64,
    pub end: u64,
    pub sound: Sound,
}

/// Returns consecutive sounds with their ticks, up to `end` at least, and notes what was lost.
///
/// A drum wins its tick. Otherwise the top note sounds, and a note that it hid resumes after it.
pub fn reduce(notes: &[Played], end: u64, bottom_note: bool, notices: &mut Vec<String>) -> Vec<(Sound, u64)> {
    // Each note enters and leaves once; ties go to the one that began last.
    let mut edges: Vec<(u64, usize)> = Vec::with_capacity(2 * notes.len());
    for (index, note) in notes.iter().enumerate() {
        let end = if matches!(note.sound, Sound::Drum(_)) { note.start + 1 } else { note.end };
        edges.extend([(note.start, index), (end, index)]);
    }
    edges.sort_unstable();
    let rank = |index: usize| {
        let rank = match notes[index].sound {
            Sound::Drum(drum) => 128 + drum.prominence(),
            Sound::Tone(key) if bottom_note => 127 - key,
            Sound::Tone(key) => key,
            Sound::Rest => 0,
        };
        (rank, notes[index].start, index)
    };

    let mut held = BTreeSet::new();
    let mut changes: Vec<(u64, Option<usize>)> = vec![(0, None)];
    for together in edges.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in together {
            if !held.remove(&rank(index)) {
                held.insert(rank(index));
            }
        }
        let winner = held.last().map(|&(.., index)| index);
        if changes.last().is_some_and(|&(_, last)| last != winner) {
            changes.push((together[0].0, winner));
        }
    }
    changes.push((end.max(edges.last().map_or(0, |edge| edge.0)), None));

    let mut heard = vec![0; notes.len()];
    let mut sounds: Vec<(Sound, u64)> = Vec::new();
    for pair in changes.windows(2) {
        let ticks = pair[1].0 - pair[0].0;
        match (pair[0].1, sounds.last_mut()) {
            (Some(index), _) => {
                heard[index] += ticks;
                sounds.push((notes[index].sound, ticks));
            }
            // A drum is followed by silence anyway, and one note is shorter to write than two.
            (None, Some((Sound::Drum(_), length))) if [2, 3, 4, 6, 8, 12, 16, 24, 32].contains(&(ticks + 1)) => {
                *length += ticks;
            }
            (None, _) => sounds.push((Sound::Rest, ticks)),
        }
    }
    report(notes, &heard, notices);
    sounds
}

fn report(notes: &[Played], heard: &[u64], notices: &mut Vec<String>) {
    let mut count = |what: &str, test: &dyn Fn(&Played, u64) -> bool| {
        let count = notes.iter().zip(heard).filter(|&(note, &ticks)| test(note, ticks)).count();
        if count > 0 {
            notices.push(format!("{count} of {} notes {what}", notes.len()));
        }
    };
    count("lost: the speaker has one voice", &|_, ticks| ticks == 0);
    count("shortened by another note or a drum", &|note, ticks| {
        matches!(note.sound, Sound::Tone(_)) && (1..note.end - note.start).contains(&ticks)
    });
    count("moved by octaves into ZZT's range", &|note, ticks| {
        ticks > 0 && matches!(note.sound, Sound::Tone(key) if !PLAY_KEYS.contains(&key))
    });
}
