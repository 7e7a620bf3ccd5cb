//! Reads a play string as ZZT does.

use super::{Drum, Note, Sound, Span, Ticks};

/// What one byte of a play string means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// `t s i q h w`, in ticks.
    Length(u8),
    Dot,
    Triplet,
    OctaveUp,
    OctaveDown,
    /// `a` to `g`, in semitones above C.
    Letter(u8),
    Sharp,
    Flat,
    Rest,
    Drum(Drum),
    Skipped,
}

impl Symbol {
    pub fn of(byte: u8) -> Self {
        static TABLE: [Symbol; 256] = {
            let mut table = [Symbol::Skipped; 256];
            let mut byte = 0;
            while byte < table.len() {
                table[byte] = Symbol::classify(byte as u8);
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    const fn classify(byte: u8) -> Self {
        match byte.to_ascii_lowercase() {
            b't' => Self::Length(1),
            b's' => Self::Length(2),
            b'i' => Self::Length(4),
            b'q' => Self::Length(8),
            b'h' => Self::Length(16),
            b'w' => Self::Length(32),
            b'.' => Self::Dot,
            b'3' => Self::Triplet,
            b'+' => Self::OctaveUp,
            b'-' => Self::OctaveDown,
            b'a'..=b'g' => Self::Letter([9, 11, 0, 2, 4, 5, 7][(byte & 7) as usize - 1]),
            b'#' => Self::Sharp,
            b'!' => Self::Flat,
            b'x' => Self::Rest,
            b'0'..=b'2' => Self::Drum(Drum::ALL[(byte - b'0') as usize]),
            b'4'..=b'9' => Self::Drum(Drum::ALL[(byte - b'1') as usize]),
            _ => Self::Skipped,
        }
    }
}

/// The game's length counter: a signed 16-bit number, which enough dots overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Counter(pub i16);

impl Counter {
    pub fn dotted(self) -> Self {
        Self(self.0.wrapping_mul(3) / 2)
    }

    pub fn triplet(self) -> Self {
        Self(self.0 / 3)
    }

    /// The game keeps the low byte and counts it down before it looks, so 0 lasts 256 ticks.
    pub fn ticks(self) -> u16 {
        u16::from((self.0 as u8).wrapping_sub(1)) + 1
    }
}

pub(super) const FIRST_OCTAVE: u8 = 3;

/// Appends the notes of one play string. `offset` is where it starts in the text, for the spans.
pub fn read(string: &str, offset: usize, notes: &mut Vec<Note>) {
    read_skipping::<false>(string.as_bytes(), offset, notes);
}

/// Like [`read`], for a line without a command, where a stray word "play" must not sound its `a`.
pub fn read_bare(string: &str, offset: usize, notes: &mut Vec<Note>) {
    read_skipping::<true>(string.as_bytes(), offset, notes);
}

fn read_skipping<const WORD_PLAY: bool>(bytes: &[u8], offset: usize, notes: &mut Vec<Note>) {
    let mut octave = FIRST_OCTAVE;
    let mut counter = Counter(1);
    let mut unrounded = f64::from(Ticks::PARTS);
    let mut exact_parts = Ticks::PARTS;
    let mut next = 0;
    while let Some(&byte) = bytes.get(next) {
        let start = next;
        next += 1;
        let sound = match Symbol::of(byte) {
            Symbol::Letter(semitone) => {
                let following = bytes.get(next).copied().unwrap_or_default();
                let (sharp, flat) = (u8::from(following == b'#'), u8::from(following == b'!'));
                next += usize::from(sharp + flat);
                // `b#` and `c!` do not carry into the next octave: the game's table is unset there.
                match (semitone + sharp).wrapping_sub(flat) {
                    semitone @ 0..12 => Sound::Tone(24 + 12 * octave + semitone),
                    _ => Sound::Rest,
                }
            }
            Symbol::Rest => Sound::Rest,
            Symbol::Drum(drum) => Sound::Drum(drum),
            other => {
                match other {
                    Symbol::Length(ticks) => {
                        counter = Counter(ticks.into());
                        exact_parts = u32::from(ticks) * Ticks::PARTS;
                        unrounded = exact_parts.into();
                    }
                    Symbol::Dot => {
                        (counter, unrounded) = (counter.dotted(), unrounded * 1.5);
                        exact_parts = playable_parts(unrounded, counter);
                    }
                    Symbol::Triplet => {
                        (counter, unrounded) = (counter.triplet(), unrounded / 3.0);
                        exact_parts = playable_parts(unrounded, counter);
                    }
                    Symbol::OctaveUp => octave = (octave + 1).min(6),
                    Symbol::OctaveDown => octave = (octave - 1).max(1),
                    _ if WORD_PLAY && starts_with_play(&bytes[start..]) => next = start + 4,
                    _ => {}
                }
                continue;
            }
        };
        let span = Span::new(offset + start, next - start);
        notes.push(Note { sound, ticks: counter.ticks(), exact_parts, span });
    }
}

/// Whether `bytes` begins with the word "play", in any case.
pub fn starts_with_play(bytes: &[u8]) -> bool {
    bytes.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(b"play"))
}

/// An exact length stops at `t333`, and past 256 ticks it wraps as the game's does.
fn playable_parts(unrounded: f64, counter: Counter) -> u32 {
    if unrounded > f64::from(256 * Ticks::PARTS) {
        u32::from(counter.ticks()) * Ticks::PARTS
    } else {
        ((unrounded + 0.5) as u32).max(Ticks::PARTS / 27)
    }
}
