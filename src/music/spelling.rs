//! Writes notes as play strings, as briefly as ZZT's notation allows.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::play::{Counter, FIRST_OCTAVE};
use super::{PLAY_KEYS, Sound};

/// What fits after `#play ` in the 42 columns of ZZT's editor.
pub const LINE_WIDTH: usize = 36;
const LONGEST_NOTE: u64 = 256;

/// A play string that was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// The ticks of each of its notes.
    pub lengths: Vec<u16>,
}

/// Spells sounds, each with its ticks, as lines of at most [`LINE_WIDTH`] characters.
///
/// Rests are merged and split as is shortest. Tones are split only past 256 ticks, and are folded
/// into ZZT's six octaves.
pub fn spell(sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<Line> {
    let mut writer = Writer::default();
    let mut silence = 0;
    for (sound, mut ticks) in sounds {
        if sound != Sound::Rest && ticks > 0 {
            writer.rest(std::mem::take(&mut silence));
            loop {
                let part = ticks.min(LONGEST_NOTE);
                writer.note(sound, part as u16);
                ticks -= part;
                if ticks == 0 || matches!(sound, Sound::Drum(_)) {
                    break;
                }
            }
        }
        silence += ticks;
    }
    writer.rest(silence);
    writer.lines
}

/// The nearest key of the same name that `#play` can reach.
pub fn fold_into_range(key: u8) -> u8 {
    let (low, high) = (*PLAY_KEYS.start(), *PLAY_KEYS.end());
    (key / 12).clamp(low / 12, high / 12) * 12 + key % 12
}

/// What a line's reader remembers from one note to the next.
#[derive(Clone, Copy)]
struct Pen {
    octave: u8,
    counter: Counter,
}

impl Default for Pen {
    fn default() -> Self {
        Self { octave: FIRST_OCTAVE, counter: Counter(1) }
    }
}

impl Pen {
    fn write(&mut self, sound: Sound, ticks: u16, text: &mut String) {
        const NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
        let (spelling, counter) = self.shortest_length(ticks);
        self.counter = counter;
        text.push_str(spelling);
        match sound {
            Sound::Rest => text.push('x'),
            Sound::Drum(drum) => text.push(char::from(b'0' + drum.digit())),
            Sound::Tone(key) => {
                let octave = fold_into_range(key) / 12 - 2;
                let shift = if octave > self.octave { '+' } else { '-' };
                text.extend(std::iter::repeat_n(shift, octave.abs_diff(self.octave).into()));
                text.push_str(NAMES[usize::from(key % 12)]);
                self.octave = octave;
            }
        }
    }

    /// A length from scratch, unless dotting or dividing the current one is shorter.
    fn shortest_length(&self, ticks: u16) -> (&'static str, Counter) {
        const CHANGES: [&str; 15] =
            ["", ".", "3", "..", ".3", "3.", "33", "...", "..3", ".3.", "3..", ".33", "3.3", "33.", "333"];
        let (spelling, counter) = &LENGTHS[usize::from(ticks)];
        CHANGES
            .into_iter()
            .take_while(|change| change.len() < spelling.len())
            .map(|change| (change, change.chars().fold(self.counter, apply)))
            .find(|(_, counter)| counter.ticks() == ticks)
            .unwrap_or((spelling, *counter))
    }
}

fn apply(counter: Counter, symbol: char) -> Counter {
    if symbol == '.' { counter.dotted() } else { counter.triplet() }
}

#[derive(Default)]
struct Writer {
    lines: Vec<Line>,
    pen: Pen,
}

impl Writer {
    fn note(&mut self, sound: Sound, ticks: u16) {
        if let Some(line) = self.lines.last_mut() {
            let before = line.text.len();
            self.pen.write(sound, ticks, &mut line.text);
            if line.text.len() <= LINE_WIDTH {
                line.lengths.push(ticks);
                return;
            }
            line.text.truncate(before);
        }
        self.lines.push(Line::default());
        self.pen = Pen::default();
        self.note(sound, ticks);
    }

    fn rest(&mut self, mut ticks: u64) {
        while ticks > 0 {
            let current = self.pen.counter.ticks();
            let part = match ticks.min(LONGEST_NOTE) as u16 {
                // Repeating `x` beats changing the length there and back.
                left if left % current == 0 && left / current <= 2 => current,
                left => FIRST_RESTS[usize::from(left)],
            };
            self.note(Sound::Rest, part);
            ticks -= u64::from(part);
        }
    }
}

/// The shortest spelling of each length from 1 to 256, by breadth-first search of the counter.
static LENGTHS: LazyLock<Vec<(String, Counter)>> = LazyLock::new(|| {
    let mut lengths = vec![(String::new(), Counter(0)); LONGEST_NOTE as usize + 1];
    let mut seen = vec![false; 1 << 16];
    let letters = "tsiqhw".chars().zip([1, 2, 4, 8, 16, 32]);
    let mut open: VecDeque<_> = letters.map(|(letter, ticks)| (letter.to_string(), Counter(ticks))).collect();
    let mut missing = LONGEST_NOTE;
    while let Some((spelling, counter)) = open.pop_front().filter(|_| missing > 0) {
        if std::mem::replace(&mut seen[usize::from(counter.0 as u16)], true) {
            continue;
        }
        open.extend(['.', '3'].map(|symbol| (format!("{spelling}{symbol}"), apply(counter, symbol))));
        let entry = &mut lengths[usize::from(counter.ticks())];
        if entry.0.is_empty() {
            *entry = (spelling, counter);
            missing -= 1;
        }
    }
    lengths
});

/// For each length of silence, the first rest of its shortest split.
static FIRST_RESTS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut best = vec![(0, 0)];
    for total in 1..=LONGEST_NOTE as usize {
        let cost = |first: usize| LENGTHS[first].0.len() + 1 + best[total - first].0;
        let first = (1..=total).rev().min_by_key(|&first| cost(first)).unwrap_or(total);
        best.push((cost(first), first as u16));
    }
    best.into_iter().map(|(_, first)| first).collect()
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::music::play;

    fn spelled(sounds: &[(Sound, u64)]) -> String {
        spell(sounds.iter().copied()).into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn every_length_is_one_note() {
        for ticks in 1..=256 {
            let mut notes = Vec::new();
            play::read(&spelled(&[(Sound::Tone(60), ticks)]), 0, &mut notes);
            assert_eq!(notes.iter().map(|note| u64::from(note.ticks)).collect::<Vec<_>>(), [ticks]);
        }
    }

    #[test]
    fn spellings_are_short() {
        assert_eq!(spelled(&[(Sound::Tone(60), 11)]).len(), "w3...3c".len());
        assert_eq!(spelled(&[(Sound::Tone(73), 8), (Sound::Tone(74), 12), (Sound::Rest, 11)]), "q+c#.dw3xtx");
    }
}
