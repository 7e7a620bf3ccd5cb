//! The keys that should sound. The voices are made to match them, so no note can be left stuck.

use arrayvec::ArrayVec;

use super::voice::Tone;
use super::{NoteId, NotePattern};
use crate::sound::Samples;

/// A key that is down, or that the pedal holds.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub tone: Tone,
    pub note: NoteId,
    pressed_at: Samples,
    /// The note-ons that still wait for their note-offs. Overlapping notes of one pitch make several.
    presses: u32,
    /// The place of its last note-off among all note-offs, unless a note-on has come since.
    last_release: Option<u64>,
}

impl Held {
    fn is_down(&self) -> bool {
        self.presses > 0
    }
}

/// Every held key, oldest first.
#[derive(Default)]
pub struct Keyboard {
    held: ArrayVec<Held, 128>,
    releases: u64,
}

impl Keyboard {
    /// The held keys, oldest first.
    pub fn held(&self) -> &[Held] {
        &self.held
    }

    /// Whether the key that made a tone is still held.
    pub fn holds(&self, tone_id: u64) -> bool {
        self.held.iter().any(|held| held.tone.id == tone_id)
    }

    /// A key that is already held is struck again, and then needs one more note-off.
    pub fn press(&mut self, note: NoteId, tone: Tone, now: Samples) {
        let earlier_presses = self.held.iter().find(|held| held.note == note).map_or(0, |held| held.presses);
        self.held.retain(|held| {
            let is_same_key = held.note.channel == note.channel && held.note.key == note.key;
            let is_replaced = held.note == note || (is_same_key && !held.is_down());
            !is_replaced
        });
        if self.held.is_full() {
            self.held.remove(0);
        }
        let presses = earlier_presses.saturating_add(1);
        self.held.push(Held { tone, note, pressed_at: now, presses, last_release: None });
    }

    /// Ends one note-on of each key that matches. A pattern that names no note ends them all.
    ///
    /// The keys stay held until [`Self::drop_released`].
    pub fn release(&mut self, pattern: NotePattern) {
        let names_a_note = pattern.key.is_some() || pattern.id.is_some();
        self.releases += 1;
        for held in &mut self.held {
            if held.is_down() && pattern.matches(held.note) {
                held.presses = if names_a_note { held.presses - 1 } else { 0 };
                held.last_release = Some(self.releases);
            }
        }
    }

    /// Releases each key whose last event was a note-off, in case its note-on had been sent twice.
    ///
    /// A key that was struck at this very moment is a loop's first note, which touched its last.
    pub fn release_doubled_keys(&mut self, now: Samples) {
        for held in &mut self.held {
            if held.last_release.is_some() && held.pressed_at + Samples(1.0) < now {
                held.presses = 0;
            }
        }
    }

    /// Lets the next note-off end a key however often it was pressed, as a host sends one on stopping.
    pub fn forget_overlaps(&mut self) {
        for held in &mut self.held {
            held.presses = held.presses.min(1);
        }
    }

    /// Forgets the keys that are up, unless the pedal of their channel is down.
    pub fn drop_released(&mut self, is_sustained: impl Fn(u8) -> bool) {
        self.held.retain(|held| held.is_down() || is_sustained(held.note.channel));
    }

    /// Forgets the keys that match, whatever the pedal.
    pub fn choke(&mut self, pattern: NotePattern) {
        self.held.retain(|held| !pattern.matches(held.note));
    }

    /// The last key that is really down. The pedal only prolongs the last one to sound.
    pub fn mono(&self) -> Option<Tone> {
        let last_down = self.held.iter().rfind(|held| held.is_down());
        let last_released = || self.held.iter().max_by_key(|held| held.last_release);
        last_down.or_else(last_released).map(|held| held.tone)
    }

    /// A bit for each key.
    pub fn keys(&self) -> u128 {
        self.held.iter().fold(0, |keys, held| keys | 1 << (held.note.key % 128))
    }
}
