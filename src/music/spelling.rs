//! Writes notes as play strings, as briefly as ZZT's notation allows.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::play::{Counter, FIRST_OCTAVE};
use super::{Lengths, PLAY_KEYS, Sound};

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
    spell_with(&ZZT, sounds)
}

/// Like [`spell`], with no length that rounds, so that the times are the same under both [`Lengths`].
///
/// Every sound starts on time. One whose length has no such spelling is shortened to the next that
/// has, and a rest follows it.
pub fn spell_exact(sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<Line> {
    spell_with(&EXACT, sounds)
}

fn spell_with(table: &Table, sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<Line> {
    let mut writer = Writer { table, lines: Vec::new(), pen: Pen::default() };
    let mut silence = 0;
    for (sound, mut ticks) in sounds {
        if sound != Sound::Rest && ticks > 0 {
            writer.rest(std::mem::take(&mut silence));
            loop {
                let is_last_part = ticks <= LONGEST_NOTE || matches!(sound, Sound::Drum(_));
                let part = table.longest_within(ticks);
                writer.note(sound, part);
                ticks -= u64::from(part);
                if is_last_part {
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
    fn write(&mut self, table: &Table, sound: Sound, ticks: u16, text: &mut String) {
        const NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
        let (spelling, counter) = table.shortest_length(self.counter, ticks);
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
}

struct Writer<'a> {
    table: &'a Table,
    lines: Vec<Line>,
    pen: Pen,
}

impl Writer<'_> {
    fn note(&mut self, sound: Sound, ticks: u16) {
        if let Some(line) = self.lines.last_mut() {
            let before = line.text.len();
            self.pen.write(self.table, sound, ticks, &mut line.text);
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
                left => self.table.first_rests[usize::from(left)],
            };
            self.note(Sound::Rest, part);
            ticks -= u64::from(part);
        }
    }
}

static ZZT: LazyLock<Table> = LazyLock::new(|| Table::new(Lengths::Zzt));
static EXACT: LazyLock<Table> = LazyLock::new(|| Table::new(Lengths::Exact));

/// How to write each length. Both lists are indexed by ticks, up to 256.
struct Table {
    /// Whether dots and triplets may round.
    lengths: Lengths,
    /// The shortest spelling and the counter after it. It is empty for a length that has none.
    spellings: Vec<(String, Counter)>,
    /// The first rest of a silence's shortest split.
    first_rests: Vec<u16>,
}

impl Table {
    fn new(lengths: Lengths) -> Self {
        let spellings = shortest_spellings(lengths);
        let first_rests = first_rests(&spellings);
        Self { lengths, spellings, first_rests }
    }

    /// The longest note that can be written in this many ticks.
    fn longest_within(&self, ticks: u64) -> u16 {
        let most = ticks.min(LONGEST_NOTE) as u16;
        (1..=most).rfind(|&ticks| !self.spellings[usize::from(ticks)].0.is_empty()).unwrap_or(1)
    }

    /// A length from scratch, unless dotting or dividing the `current` one is shorter.
    fn shortest_length(&self, current: Counter, ticks: u16) -> (&str, Counter) {
        const CHANGES: [&str; 15] =
            ["", ".", "3", "..", ".3", "3.", "33", "...", "..3", ".3.", "3..", ".33", "3.3", "33.", "333"];
        let (spelling, counter) = &self.spellings[usize::from(ticks)];
        for change in CHANGES.into_iter().take_while(|change| change.len() < spelling.len()) {
            let changed = change.chars().try_fold(current, |counter, symbol| apply(counter, symbol, self.lengths));
            if let Some(changed) = changed.filter(|changed| changed.ticks() == ticks) {
                return (change, changed);
            }
        }
        (spelling, *counter)
    }
}

/// The counter after a dot or a triplet, unless that would round and `lengths` must be exact.
fn apply(counter: Counter, symbol: char, lengths: Lengths) -> Option<Counter> {
    let (changed, divisor) = if symbol == '.' { (counter.dotted(), 2) } else { (counter.triplet(), 3) };
    (lengths == Lengths::Zzt || counter.0 % divisor == 0).then_some(changed)
}

/// A breadth-first search of the counter. Without rounding it never passes 243, so it cannot wrap either.
fn shortest_spellings(lengths: Lengths) -> Vec<(String, Counter)> {
    let mut spellings = vec![(String::new(), Counter(0)); LONGEST_NOTE as usize + 1];
    let mut seen = vec![false; 1 << 16];
    let letters = "tsiqhw".chars().zip([1, 2, 4, 8, 16, 32]);
    let mut open: VecDeque<_> = letters.map(|(letter, ticks)| (letter.to_string(), Counter(ticks))).collect();
    let mut missing = LONGEST_NOTE;
    while let Some((spelling, counter)) = open.pop_front().filter(|_| missing > 0) {
        if std::mem::replace(&mut seen[usize::from(counter.0 as u16)], true) {
            continue;
        }
        for symbol in ['.', '3'] {
            if let Some(changed) = apply(counter, symbol, lengths) {
                open.push_back((format!("{spelling}{symbol}"), changed));
            }
        }
        let entry = &mut spellings[usize::from(counter.ticks())];
        if entry.0.is_empty() {
            *entry = (spelling, counter);
            missing -= 1;
        }
    }
    spellings
}

fn first_rests(spellings: &[(String, Counter)]) -> Vec<u16> {
    let mut best = vec![(0, 0)];
    for total in 1..=LONGEST_NOTE as usize {
        let cost = |first: usize| spellings[first].0.len() + 1 + best[total - first].0;
        let choices = (1..=total).rev().filter(|&first| !spellings[first].0.is_empty());
        let first = choices.min_by_key(|&first| cost(first)).unwrap_or(1);
        best.push((cost(first), first as u16));
    }
    best.into_iter().map(|(_, first)| first).collect()
}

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
    fn an_exact_tone_is_split_only_past_256_ticks() {
        assert_eq!(spell_exact([(Sound::Tone(60), 244)])[0].text, "w.....ctx");
        assert_eq!(spell_exact([(Sound::Tone(60), 276)])[0].text, "w.....cwctx");
    }

    #[test]
    fn spellings_are_short() {
        assert_eq!(spelled(&[(Sound::Tone(60), 11)]).len(), "w3...3c".len());
        assert_eq!(spelled(&[(Sound::Tone(73), 8), (Sound::Tone(74), 12), (Sound::Rest, 11)]), "q+c#.dw3xtx");
    }
}
