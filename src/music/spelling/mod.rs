//! Writes notes as play strings, as briefly as ZZT's notation allows.
//!
//! [`spell`] and [`spell_exact`] fill one [`PlayString`] after another. Each takes its lengths from
//! a table of the shortest spellings, which is searched out on first use.

mod table;

use table::Table;

use super::play::{Counter, FIRST_OCTAVE, LONGEST_NOTE};
use super::{PLAY_KEYS, Sound};

/// What fits after `#play ` in the 42 columns of ZZT's editor.
pub const LINE_WIDTH: usize = 36;

/// A play string that was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayString {
    /// The notation, without a command before it.
    pub text: String,
    /// The ticks of each of its notes.
    pub lengths: Vec<u16>,
}

/// Spells sounds, each with its ticks, as play strings of at most [`LINE_WIDTH`] characters.
///
/// Rests are merged and split as is shortest. Tones are split only past 256 ticks, and are folded
/// into ZZT's six octaves.
pub fn spell(sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<PlayString> {
    spell_with(&table::ZZT, sounds)
}

/// Like [`spell`], with no length that rounds, so that the times are the same under both
/// [`Lengths`](super::Lengths).
///
/// Every sound starts on time. One whose length has no such spelling is shortened to the next that
/// has, and a rest follows it.
pub fn spell_exact(sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<PlayString> {
    spell_with(&table::EXACT, sounds)
}

fn spell_with(table: &Table, sounds: impl IntoIterator<Item = (Sound, u64)>) -> Vec<PlayString> {
    let mut writer = Writer { table, strings: Vec::new(), pen: Pen::default() };
    let mut silence = 0;
    for (sound, ticks) in sounds {
        if sound == Sound::Rest {
            silence += ticks;
        } else if ticks > 0 {
            writer.write_silence(silence);
            let unfilled = writer.write_sound(sound, ticks);
            silence = unfilled;
        }
    }
    writer.write_silence(silence);
    writer.strings
}

/// The nearest key of the same name that `#play` can reach.
pub fn fold_into_range(key: u8) -> u8 {
    let lowest_octave = PLAY_KEYS.start() / 12;
    let highest_octave = PLAY_KEYS.end() / 12;
    let octave = (key / 12).clamp(lowest_octave, highest_octave);
    octave * 12 + key % 12
}

/// What a play string's reader remembers from one note to the next.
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
        let change = table.shortest_change(self.counter, ticks);
        text.push_str(change.text);
        self.counter = change.counter;
        match sound {
            Sound::Rest => text.push('x'),
            Sound::Drum(drum) => text.push(char::from(b'0' + drum.digit())),
            Sound::Tone(key) => self.write_tone(key, text),
        }
    }

    fn write_tone(&mut self, key: u8, text: &mut String) {
        const NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
        let octave = fold_into_range(key) / 12 - 2;
        let shift = if octave > self.octave { '+' } else { '-' };
        for _ in 0..octave.abs_diff(self.octave) {
            text.push(shift);
        }
        text.push_str(NAMES[usize::from(key % 12)]);
        self.octave = octave;
    }
}

/// Fills one play string after another.
struct Writer<'a> {
    table: &'a Table,
    strings: Vec<PlayString>,
    pen: Pen,
}

impl Writer<'_> {
    /// Writes a tone or a drum, and returns the ticks that it could not fill.
    fn write_sound(&mut self, sound: Sound, ticks: u64) -> u64 {
        let is_drum = matches!(sound, Sound::Drum(_));
        let mut left = ticks;
        loop {
            // A second part would strike a drum again.
            let is_last_part = is_drum || left <= u64::from(LONGEST_NOTE);
            let part = self.table.longest_within(left);
            self.write_note(sound, part);
            left -= u64::from(part);
            if is_last_part {
                return left;
            }
        }
    }

    fn write_silence(&mut self, mut ticks: u64) {
        while ticks > 0 {
            let left = ticks.min(LONGEST_NOTE.into()) as u16;
            let current = self.pen.counter.ticks();
            // Repeating `x` beats changing the length there and back.
            let keeps_length = left == current || left == 2 * current;
            let part = if keeps_length { current } else { self.table.first_rest(left) };
            self.write_note(Sound::Rest, part);
            ticks -= u64::from(part);
        }
    }

    /// Adds a note to the last play string, or to a new one if it does not fit.
    fn write_note(&mut self, sound: Sound, ticks: u16) {
        if let Some(string) = self.strings.last_mut() {
            let width_before = string.text.len();
            self.pen.write(self.table, sound, ticks, &mut string.text);
            if string.text.len() <= LINE_WIDTH {
                string.lengths.push(ticks);
                return;
            }
            string.text.truncate(width_before);
        }
        self.strings.push(PlayString::default());
        self.pen = Pen::default();
        self.write_note(sound, ticks);
    }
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
