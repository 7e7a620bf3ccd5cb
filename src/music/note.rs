//! One note: its sound, its length and its place in the text.

use std::ops::{Range, RangeInclusive};

use super::{Dialect, Drum, Lengths, Ticks, divisor, zzt_hertz};

/// The MIDI keys of ZZT's six octaves.
pub const PLAY_KEYS: RangeInclusive<u8> = Dialect::Zzt.keys();
const HIGHEST_MIDI_KEY: u8 = 127;
// The byte for a sound. Those in between are keys.
const REST_CODE: u8 = 0;
const FIRST_DRUM_CODE: u8 = 200;

/// What the speaker does for the length of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "editor", derive(serde::Serialize, serde::Deserialize))]
pub enum Sound {
    /// Silence.
    Rest,
    /// A pitch of ZZT's table, by its MIDI key: 60 is C in octave 3.
    Tone(u8),
    /// A drum, and then silence for the rest of the note.
    Drum(Drum),
}

impl Sound {
    /// Whether it is a drum, as opposed to a tone or a rest.
    pub fn is_drum(self) -> bool {
        matches!(self, Self::Drum(_))
    }

    /// The divisors that the game writes to the timer for this sound.
    pub fn divisors(self) -> Vec<u16> {
        match self {
            Self::Rest => Vec::new(),
            Self::Tone(key) => vec![divisor(zzt_hertz(key.into()))],
            Self::Drum(drum) => drum.divisors().to_vec(),
        }
    }

    #[inline(always)]
    fn code(self) -> u8 {
        match self {
            Self::Rest => REST_CODE,
            Self::Tone(key) => key,
            Self::Drum(drum) => FIRST_DRUM_CODE + drum.index() as u8,
        }
    }

    #[inline]
    fn of_code(code: u8) -> Self {
        match code {
            REST_CODE => Self::Rest,
            key @ ..FIRST_DRUM_CODE => Self::Tone(key),
            _ => Self::Drum(Drum::ALL.get(usize::from(code - FIRST_DRUM_CODE)).copied().unwrap_or(Drum::Buzz)),
        }
    }
}

/// Which sounds some notes have. It takes a million notes in a fraction of a millisecond.
pub(super) struct SoundSet([bool; 256]);

impl SoundSet {
    pub fn new() -> Self {
        Self([false; 256])
    }

    #[inline]
    pub fn insert(&mut self, notes: &[Note]) {
        for note in notes {
            self.0[usize::from(note.place_and_sound as u8)] = true;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Sound> + Clone {
        (0..=u8::MAX).filter(|&code| self.0[usize::from(code)]).map(Sound::of_code)
    }
}

/// A key's name with ZZT's octave number, such as `C#3` for key 61.
pub fn key_name(key: u8) -> String {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let name = NAMES[usize::from(key % 12)];
    let octave = i32::from(key / 12) - 2;
    format!("{name}{octave}")
}

/// What stands for a key in MIDI. One past the highest there is lowered by octaves.
pub fn midi_key(mut key: u8) -> u8 {
    while key > HIGHEST_MIDI_KEY {
        key -= 12;
    }
    key
}

/// Whether a piano has it among its sharps and flats.
pub fn is_black_key(key: u8) -> bool {
    matches!(key % 12, 1 | 3 | 6 | 8 | 10)
}

/// The key that [`key_name`] gives this name, in either case.
pub fn parse_key_name(name: &str) -> Option<u8> {
    (0..=HIGHEST_MIDI_KEY).find(|&key| key_name(key).eq_ignore_ascii_case(name))
}

/// A range of bytes in a song's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The `len` bytes from `start` on.
    pub fn new(start: usize, len: usize) -> Self {
        Self { start: start as u32, end: (start + len) as u32 }
    }

    /// Where `part`, which must be a slice of `text`, lies in it.
    pub fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, part.len())
    }

    /// The same span, so many bytes later.
    #[inline]
    pub fn moved(self, shift: i32) -> Self {
        Self { start: self.start.wrapping_add_signed(shift), end: self.end.wrapping_add_signed(shift) }
    }

    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One note, rest or drum of a play string. A text can hold four million, so each is packed into eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// From the top: 23 bits for its offset in the text, 1 for whether it takes a second byte, and 8 for its sound.
    place_and_sound: u32,
    /// From the top: 20 bits for its exact length in parts of a tick, 1 for whether it begins a line,
    /// and 11 for the game's length in half ticks.
    lengths: u32,
}

const BEGINS_A_LINE: u32 = 1 << 11;
const HALF_TICKS: u32 = BEGINS_A_LINE - 1;

impl Note {
    #[inline(always)]
    pub(super) fn new(sound: Sound, span: Span, half_ticks: u16, exact_parts: u32) -> Self {
        let has_second_byte = span.end - span.start - 1;
        Self {
            place_and_sound: span.start << 9 | has_second_byte << 8 | u32::from(sound.code()),
            lengths: exact_parts << 12 | u32::from(half_ticks),
        }
    }

    /// What it plays.
    #[inline]
    pub fn sound(&self) -> Sound {
        Sound::of_code(self.place_and_sound as u8)
    }

    /// Its letter with any sharp or flat, or its `x` or its drum's symbol.
    #[inline]
    pub fn span(&self) -> Span {
        let start = self.place_and_sound >> 9;
        Span { start, end: start + 1 + (self.place_and_sound >> 8 & 1) }
    }

    /// How long it lasts, with or without the game's rounding.
    #[inline]
    pub fn length(&self, lengths: Lengths) -> Ticks {
        match lengths {
            Lengths::Zzt => Ticks::halves((self.lengths & HALF_TICKS).into()),
            Lengths::Exact => Ticks::from_parts(self.lengths >> 12),
        }
    }

    pub(super) fn is_as_long_as(&self, other: &Self) -> bool {
        self.lengths & !BEGINS_A_LINE == other.lengths & !BEGINS_A_LINE
    }

    /// Whether it is the first of its play string.
    pub(super) fn begins_a_line(&self) -> bool {
        self.lengths & BEGINS_A_LINE != 0
    }

    pub(super) fn mark_as_first(&mut self) {
        self.lengths |= BEGINS_A_LINE;
    }

    /// The same note, so many bytes later in the text.
    #[inline]
    pub(crate) fn moved(self, shift: i32) -> Self {
        Self { place_and_sound: self.place_and_sound.wrapping_add_signed(shift << 9), ..self }
    }

    /// How long some notes last together.
    #[inline]
    pub(super) fn total_length(notes: &[Self], lengths: Lengths) -> Ticks {
        match lengths {
            Lengths::Zzt => Ticks::halves(notes.iter().map(|note| i64::from(note.lengths & HALF_TICKS)).sum()),
            Lengths::Exact => notes.iter().fold(Ticks::ZERO, |sum, note| sum + note.length(lengths)),
        }
    }

    /// Whether ZZT plays this note for another length than its dots and triplets say.
    #[inline]
    pub fn is_rounded(&self) -> bool {
        (self.lengths & HALF_TICKS) * (Ticks::PARTS / 2) != self.lengths >> 12
    }
}
