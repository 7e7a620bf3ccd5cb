//! Many voices to one.

use std::collections::BTreeSet;

use super::performance::MidiNote;
use crate::music::{PLAY_KEYS, Sound};

/// The lengths, in ticks, that take a letter and at most one dot.
const SIMPLE_LENGTHS: [u64; 9] = [2, 3, 4, 6, 8, 12, 16, 24, 32];

/// Which note of a chord is heard.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    TopNote,
    BottomNote,
}

/// A note begins or ends. Each note has two of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    tick: u64,
    /// Its index.
    note: usize,
}

/// A held note's claim to the speaker. The greatest wins, so ties go to the one that began last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    rank: u8,
    start: u64,
    /// Its index.
    note: usize,
}

/// The speaker passes to another note, or falls silent.
struct Change {
    tick: u64,
    /// Its index.
    note: Option<usize>,
}

/// Returns consecutive sounds with their ticks, up to `end` at least, and notes what was lost.
///
/// A drum wins its tick. Otherwise the top or bottom note sounds, and a note that it hid resumes after it.
pub fn reduce(notes: &[MidiNote], end: u64, priority: Priority, notices: &mut Vec<String>) -> Vec<(Sound, u64)> {
    let changes = changes(notes, end, priority);
    let mut heard_ticks = vec![0; notes.len()];
    let mut sounds = Vec::new();
    for pair in changes.windows(2) {
        let ticks = pair[1].tick - pair[0].tick;
        match pair[0].note {
            Some(index) => {
                heard_ticks[index] += ticks;
                sounds.push((notes[index].sound, ticks));
            }
            None => push_silence(&mut sounds, ticks),
        }
    }
    report(notes, &heard_ticks, notices);
    sounds
}

/// In order of time.
fn edges(notes: &[MidiNote]) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(2 * notes.len());
    for (index, note) in notes.iter().enumerate() {
        let end = if matches!(note.sound, Sound::Drum(_)) { note.start + 1 } else { note.end };
        edges.push(Edge { tick: note.start, note: index });
        edges.push(Edge { tick: end, note: index });
    }
    edges.sort_unstable();
    edges
}

/// Who has the speaker when. The first change is at tick 0, and the last marks the end.
fn changes(notes: &[MidiNote], end: u64, priority: Priority) -> Vec<Change> {
    let edges = edges(notes);
    let mut held = BTreeSet::new();
    let mut sounding = None;
    let mut changes = vec![Change { tick: 0, note: None }];
    for together in edges.chunk_by(|one, next| one.tick == next.tick) {
        for edge in together {
            let note = &notes[edge.note];
            let claim = Claim { rank: rank(note.sound, priority), start: note.start, note: edge.note };
            let was_held = held.remove(&claim);
            if !was_held {
                held.insert(claim);
            }
        }
        let winner = held.last().map(|claim| claim.note);
        if winner != sounding {
            changes.push(Change { tick: together[0].tick, note: winner });
            sounding = winner;
        }
    }
    let last_edge = edges.last().map_or(0, |edge| edge.tick);
    changes.push(Change { tick: end.max(last_edge), note: None });
    changes
}

/// Any drum is above every tone.
fn rank(sound: Sound, priority: Priority) -> u8 {
    const HIGHEST_KEY: u8 = 127;
    match sound {
        Sound::Drum(drum) => HIGHEST_KEY + 1 + drum.prominence(),
        Sound::Tone(key) if priority == Priority::BottomNote => HIGHEST_KEY - key,
        Sound::Tone(key) => key,
        Sound::Rest => 0,
    }
}

/// A drum is followed by silence anyway, and one note is shorter to write than two.
fn push_silence(sounds: &mut Vec<(Sound, u64)>, ticks: u64) {
    if let Some((Sound::Drum(_), drum_ticks)) = sounds.last_mut()
        && SIMPLE_LENGTHS.contains(&(ticks + 1))
    {
        *drum_ticks += ticks;
    } else {
        sounds.push((Sound::Rest, ticks));
    }
}

fn report(notes: &[MidiNote], heard_ticks: &[u64], notices: &mut Vec<String>) {
    let mut lost = 0;
    let mut shortened = 0;
    let mut moved = 0;
    for (note, &ticks) in notes.iter().zip(heard_ticks) {
        if ticks == 0 {
            lost += 1;
        } else if let Sound::Tone(key) = note.sound {
            if ticks < note.end - note.start {
                shortened += 1;
            }
            if !PLAY_KEYS.contains(&key) {
                moved += 1;
            }
        }
    }
    let mut tell = |count: usize, what: &str| {
        if count > 0 {
            notices.push(format!("{count} of {} notes {what}", notes.len()));
        }
    };
    tell(lost, "lost: the speaker has one voice");
    tell(shortened, "shortened by another note or a drum");
    tell(moved, "moved by octaves into ZZT's range");
}
