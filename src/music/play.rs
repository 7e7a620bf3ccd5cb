//! Reads a play string as ZZT does.

use super::dialect::OCTAVE_0_KEY;
use super::{Dialect, Drum, Note, Sound, Span, Ticks};

/// The command's word, which may also stray into a bare line.
pub(crate) const PLAY: &[u8] = b"play";
/// The most units that the game can count for one note.
pub(super) const LONGEST_NOTE: u16 = 256;
/// The octave in which every play string begins.
pub(super) const FIRST_OCTAVE: u8 = 3;
/// The only symbol outside ASCII.
const BUZZ: &[u8] = "Ü".as_bytes();

/// What one character of a play string means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// `y t s i q h w`, in the dialect's units.
    Length(u8),
    /// `.`, which makes the length half as long again.
    Dot,
    /// `3`, which divides the length by three.
    Triplet,
    /// `+`.
    OctaveUp,
    /// `-`.
    OctaveDown,
    /// `a` to `g`, in semitones above C.
    Letter(u8),
    /// `#`, which counts only directly after a letter.
    Sharp,
    /// `!`, which counts only directly after a letter.
    Flat,
    /// `x`.
    Rest,
    /// Any digit but `3`, or `Ü`.
    Drum(Drum),
    /// Anything else.
    Skipped,
}

impl Symbol {
    /// The meaning of a character, in either case.
    pub fn of(character: char, dialect: Dialect) -> Self {
        match u8::try_from(character) {
            Ok(byte) if byte.is_ascii() => Self::table(dialect)[usize::from(byte)],
            _ if character == Drum::Buzz.symbol() && dialect.drums().contains(&Drum::Buzz) => Self::Drum(Drum::Buzz),
            _ => Self::Skipped,
        }
    }

    /// The meaning of each byte. All outside ASCII are skipped.
    fn table(dialect: Dialect) -> &'static [Self; 256] {
        static TABLES: [[Symbol; 256]; Dialect::ALL.len()] = {
            let mut tables = [[Symbol::Skipped; 256]; Dialect::ALL.len()];
            let mut entry = 0;
            while entry < 256 * tables.len() {
                let (dialect, byte) = (entry / 256, entry % 256);
                tables[dialect][byte] = Symbol::classify(byte as u8, Dialect::ALL[dialect].rules().units_per_tick);
                entry += 1;
            }
            tables
        };
        &TABLES[dialect as usize]
    }

    const fn classify(byte: u8, tick: u8) -> Self {
        match byte.to_ascii_lowercase() {
            b'y' if tick > 1 => Self::Length(tick / 2),
            b't' => Self::Length(tick),
            b's' => Self::Length(2 * tick),
            b'i' => Self::Length(4 * tick),
            b'q' => Self::Length(8 * tick),
            b'h' => Self::Length(16 * tick),
            b'w' => Self::Length(32 * tick),
            b'.' => Self::Dot,
            b'3' => Self::Triplet,
            b'+' => Self::OctaveUp,
            b'-' => Self::OctaveDown,
            b'c' => Self::Letter(0),
            b'd' => Self::Letter(2),
            b'e' => Self::Letter(4),
            b'f' => Self::Letter(5),
            b'g' => Self::Letter(7),
            b'a' => Self::Letter(9),
            b'b' => Self::Letter(11),
            b'#' => Self::Sharp,
            b'!' => Self::Flat,
            b'x' => Self::Rest,
            b'0' => Self::Drum(Drum::Tick),
            b'1' => Self::Drum(Drum::Tweet),
            b'2' => Self::Drum(Drum::Cowbell),
            b'4' => Self::Drum(Drum::HighSnare),
            b'5' => Self::Drum(Drum::HighWoodblock),
            b'6' => Self::Drum(Drum::LowSnare),
            b'7' => Self::Drum(Drum::LowTom),
            b'8' => Self::Drum(Drum::LowWoodblock),
            b'9' => Self::Drum(Drum::Bass),
            _ => Self::Skipped,
        }
    }
}

/// The game's length counter: a signed 16-bit number, which enough dots overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counter(i16);

impl Counter {
    /// After a `.`.
    fn dotted(self) -> Self {
        Self(self.0.wrapping_mul(3) / 2)
    }

    /// After a `3`.
    fn triplet(self) -> Self {
        Self(self.0 / 3)
    }

    /// The game keeps the low byte and counts it down before it looks, so 0 lasts 256 units.
    fn units(self) -> u16 {
        let low_byte = self.0 as u8;
        u16::from(low_byte.wrapping_sub(1)) + 1
    }
}

/// The length that the next note will have, both as the game counts it and exactly.
#[derive(Clone, Copy)]
struct Length {
    counter: Counter,
    /// In parts of a tick, with no limit.
    unrounded: f64,
    /// The same within the limits of a note.
    exact_parts: u32,
    /// How many half ticks the counter's unit is.
    unit_halves: u16,
}

impl Length {
    /// An exact length stops at a unit with three triplet marks.
    const SHORTEST_SHARE: u32 = 27;

    fn whole(units: u8, unit_halves: u16) -> Self {
        let exact_parts = u32::from(units) * parts_of(unit_halves);
        Self { counter: Counter(units.into()), unrounded: exact_parts.into(), exact_parts, unit_halves }
    }

    fn dotted(self) -> Self {
        self.changed(self.counter.dotted(), self.unrounded * 1.5)
    }

    fn triplet(self) -> Self {
        self.changed(self.counter.triplet(), self.unrounded / 3.0)
    }

    /// Past the longest note, the exact length wraps as the game's does.
    fn changed(self, counter: Counter, unrounded: f64) -> Self {
        let unit = parts_of(self.unit_halves);
        let exact_parts = if unrounded > f64::from(u32::from(LONGEST_NOTE) * unit) {
            u32::from(counter.units()) * unit
        } else {
            let nearest = (unrounded + 0.5) as u32;
            nearest.max(unit / Self::SHORTEST_SHARE)
        };
        Self { counter, unrounded, exact_parts, ..self }
    }

    fn half_ticks(self) -> u16 {
        self.counter.units() * self.unit_halves
    }
}

fn parts_of(half_ticks: u16) -> u32 {
    u32::from(half_ticks) * (Ticks::PARTS / 2)
}

/// Appends the notes of one play string. `offset` is where it starts in the text, for the spans, which reach 8 MiB.
pub fn read(string: &str, offset: usize, dialect: Dialect, notes: &mut Vec<Note>) {
    read_notes::<KEEP_PLAY>(string.as_bytes(), offset, dialect, notes);
}

/// Like [`read`], for a line without a command, where a stray word "play" must not sound its `a`.
pub fn read_bare(string: &str, offset: usize, dialect: Dialect, notes: &mut Vec<Note>) {
    read_notes::<SKIP_PLAY>(string.as_bytes(), offset, dialect, notes);
}

// What `read_notes` does with the word "play". As a constant, the choice costs its loop nothing.
const KEEP_PLAY: bool = false;
const SKIP_PLAY: bool = true;

fn read_notes<const SKIPS_PLAY: bool>(bytes: &[u8], offset: usize, dialect: Dialect, notes: &mut Vec<Note>) {
    let rules = dialect.rules();
    let symbols = Symbol::table(dialect);
    let unit_halves = 2 / u16::from(rules.units_per_tick);
    let mut octave = FIRST_OCTAVE;
    let mut length = Length::whole(rules.units_per_tick, unit_halves);
    let first = notes.len();
    let mut next = 0;
    while let Some(&byte) = bytes.get(next) {
        let start = next;
        next += 1;
        let sound = match symbols[usize::from(byte)] {
            Symbol::Letter(semitone) => {
                let shift = accidental(bytes.get(next).copied().unwrap_or_default());
                if shift != 0 {
                    next += 1;
                }
                tone(octave, semitone.wrapping_add_signed(shift))
            }
            Symbol::Rest => Sound::Rest,
            Symbol::Drum(drum) => Sound::Drum(drum),
            Symbol::Skipped if bytes[start..].starts_with(BUZZ) && dialect.drums().contains(&Drum::Buzz) => {
                next = start + BUZZ.len();
                Sound::Drum(Drum::Buzz)
            }
            silent => {
                match silent {
                    Symbol::Length(units) => length = Length::whole(units, unit_halves),
                    Symbol::Dot => length = length.dotted(),
                    Symbol::Triplet => length = length.triplet(),
                    Symbol::OctaveUp => octave = (octave + 1).min(*rules.octaves.end()),
                    Symbol::OctaveDown => octave = octave.saturating_sub(1).max(*rules.octaves.start()),
                    _ if SKIPS_PLAY && starts_with_play(&bytes[start..]) => next = start + PLAY.len(),
                    _ => {}
                }
                continue;
            }
        };
        let span = Span::new(offset + start, next - start);
        notes.push(Note::new(sound, span, length.half_ticks(), length.exact_parts));
    }
    if let Some(first) = notes.get_mut(first) {
        first.mark_as_first();
    }
}

/// The semitones by which the byte after a letter moves it: 1, −1 or 0.
///
/// It is a subtraction because a branch on each note's accidental would often be mispredicted.
#[inline(always)]
fn accidental(byte: u8) -> i8 {
    i8::from(byte == b'#') - i8::from(byte == b'!')
}

/// `b#` and `c!` do not carry into the next octave: the game's table is unset there.
#[inline(always)]
fn tone(octave: u8, semitone: u8) -> Sound {
    if semitone < 12 { Sound::Tone(OCTAVE_0_KEY + 12 * octave + semitone) } else { Sound::Rest }
}

/// Whether `bytes` begins with the word "play", in any case.
pub fn starts_with_play(bytes: &[u8]) -> bool {
    bytes.get(..PLAY.len()).is_some_and(|word| word.eq_ignore_ascii_case(PLAY))
}
