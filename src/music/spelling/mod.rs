//! Writes notes as play strings that a person can read.
//!
//! [`spell`] cuts sounds into pieces of the `lengths` that can be written, gathers those into
//! `lines`, and has a `pen` write each. No length rounds, so the text raises no warning and its times
//! are the same under both [`Lengths`]. An editor, which keeps the writer's own spellings, makes its
//! own [`Piece`]s for [`write_bar`].

mod lengths;
mod lines;
mod pen;

use std::ops::Range;

pub use lengths::LengthTable;
pub use lines::{Piece, PlayString, write_bar};

use super::{Dialect, Lengths, Sound, Ticks};

/// The width of ZZT's editor.
pub const COLUMNS: usize = 42;
/// With the space after it.
pub const PLAY_COMMAND: &str = "#play ";
/// Weave's, which waits for room in the queue.
pub const FOREGROUND_PLAY_COMMAND: &str = "#fgplay ";
/// A bar that is shorter than a beat shares its line with the next.
const SHORTEST_LINE: Ticks = Ticks::whole(8);

/// The command that a dialect's lines are written with, and the space after it.
pub fn command(dialect: Dialect) -> &'static str {
    if dialect.rules().has_queue_commands { FOREGROUND_PLAY_COMMAND } else { PLAY_COMMAND }
}

/// Spells sounds, each with its length in the dialect's units, as play strings that fit after its [`command`].
///
/// Every sound starts on time. A tone whose length has no spelling is split, and a drum is followed
/// by a rest. A sound that the dialect lacks becomes the nearest that it has.
pub fn spell(sounds: impl IntoIterator<Item = (Sound, u64)>, dialect: Dialect) -> Vec<PlayString> {
    spell_in_bars(sounds, &[], dialect)
}

/// Like [`spell`], with a line for each bar where it fits. `bar_lines` are units, in order.
///
/// A tone stays whole in the bar where it starts, and silent bars share a line.
pub fn spell_in_bars(
    sounds: impl IntoIterator<Item = (Sound, u64)>,
    bar_lines: &[u64],
    dialect: Dialect,
) -> Vec<PlayString> {
    let table = LengthTable::of(dialect);
    let mut writer = Writer { dialect, table, bar_lines, bar: Vec::new(), now: 0, strings: Vec::new() };
    let mut silence = 0;
    for (sound, units) in sounds {
        if sound == Sound::Rest {
            silence += units;
        } else if units > 0 {
            writer.add_silence(silence);
            silence = writer.add_sound(dialect.nearest(sound), units);
        }
    }
    writer.add_silence(silence);
    writer.finish_bar();
    writer.strings
}

/// The rests that fill a time, if any can under these `lengths`.
pub fn rests(time: Range<Ticks>, lengths: Lengths, dialect: Dialect) -> Option<Vec<Piece<'static>>> {
    let table = LengthTable::of(dialect);
    let mut rests = Vec::new();
    let mut now = time.start;
    while now < time.end {
        let left = time.end - now;
        let length = if dialect.can_count(left) {
            dialect.time(table.longest_plain_within(dialect.nearest_units(left)))
        } else {
            table.first_fraction(left)?
        };
        rests.push(Piece::rest(now, length, table.spelling_under(lengths, length)?));
        now += length;
    }
    Some(rests)
}

/// Fills one bar after another. Its times are in units.
struct Writer<'a> {
    dialect: Dialect,
    table: &'static LengthTable,
    /// Those that have not been passed.
    bar_lines: &'a [u64],
    bar: Vec<Piece<'static>>,
    now: u64,
    strings: Vec<PlayString>,
}

impl Writer<'_> {
    /// Adds a tone or a drum, and returns the units that it leaves silent.
    fn add_sound(&mut self, sound: Sound, units: u64) -> u64 {
        let end = self.now + units;
        if matches!(sound, Sound::Drum(_)) {
            // A second piece would strike it again.
            let next_bar_line = self.bar_lines_until(end).first().copied();
            self.add_piece(sound, self.table.longest_plain_within(next_bar_line.unwrap_or(end) - self.now));
        } else {
            while self.now < end {
                self.add_piece(sound, self.table.first_piece(end - self.now));
            }
        }
        end - self.now
    }

    fn add_silence(&mut self, units: u64) {
        let end = self.now + units;
        let bar_lines = self.bar_lines_until(end);
        let stops = [bar_lines.first().copied(), bar_lines.last().copied(), Some(end)];
        for stop in stops.into_iter().flatten() {
            while self.now < stop {
                self.add_piece(Sound::Rest, self.table.longest_plain_within(stop - self.now));
                // Only the last bar line of a long silence ends its line.
                let passed = self.bar_lines.partition_point(|&line| line <= self.now && line < stop);
                self.bar_lines = &self.bar_lines[passed..];
            }
        }
    }

    /// Those after now, up to and with `end`.
    fn bar_lines_until(&self, end: u64) -> &[u64] {
        let count_until = |time: u64| self.bar_lines.partition_point(|&line| line <= time);
        &self.bar_lines[count_until(self.now)..count_until(end)]
    }

    fn add_piece(&mut self, sound: Sound, units: u64) {
        let passed = self.bar_lines.iter().take_while(|&&line| line <= self.now).count();
        self.bar_lines = &self.bar_lines[passed..];
        let start = self.dialect.time(self.now);
        if passed > 0 && self.bar.first().is_some_and(|first| start - first.start >= SHORTEST_LINE) {
            self.finish_bar();
        }
        let spelling = self.table.spelling_of(units).unwrap_or_default();
        self.bar.push(Piece { sound, start, length: self.dialect.time(units), spelling, is_flat: false });
        self.now += units;
    }

    fn finish_bar(&mut self) {
        write_bar(&self.bar, COLUMNS - command(self.dialect).len(), &mut self.strings);
        self.bar.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::music::Drum;

    fn spelled(sounds: &[(Sound, u64)], bar_lines: &[u64]) -> String {
        let lines: Vec<String> =
            spell_in_bars(sounds.iter().copied(), bar_lines, Dialect::Zzt).into_iter().map(|it| it.text).collect();
        lines.join("\n")
    }

    #[test]
    fn an_odd_length_is_split_into_the_plainest_notes() {
        let c = |ticks| spelled(&[(Sound::Tone(60), ticks)], &[]);
        assert_eq!([c(7), c(10), c(20), c(64), c(300)], ["i.ctc", "qcsc", "hcic", "wcc", "w...cw..ccw.c"]);
        assert_eq!(spelled(&[(Sound::Drum(Drum::Bass), 11)], &[]), "q9s.x");
    }

    #[test]
    fn each_bar_has_a_line_and_silent_bars_share_one() {
        let sounds = [(Sound::Tone(60), 24), (Sound::Tone(62), 16), (Sound::Rest, 128), (Sound::Tone(64), 24)];
        assert_eq!(spelled(&sounds, &[0, 32, 64, 96, 128, 160, 192]), "h.chd\nh.x\nwxxx\nqxh.e");
    }

    #[test]
    fn a_bar_that_does_not_fit_is_broken_at_its_middle() {
        let sounds = [(Sound::Tone(60), 1), (Sound::Tone(72), 1)].repeat(16);
        let half = format!("c+c{}", "-c+c".repeat(7));
        assert_eq!(spelled(&sounds, &[32]), format!("{half}\n{half}"));
    }
}
