use arrayvec::ArrayVec;

use super::voice::Tone;
use super::{NoteId, NotePattern};
use crate::sound::Samples;

/// A key that is down, or that the pedal holds.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub tone: Tone,
    pub note: NoteId,
    /// The place of its release among all releases, once it is up.
    released: Option<u64>,
    /// Until when a note-off is taken to be for the note that this one replaced.
    overlaps_until: Option<Samples>,
}

/// The keys that should sound. The voices are made to match this, so no note can be left stuck.
#[derive(Default)]
pub struct Keyboard {
    /// Oldest first.
    held: ArrayVec<Held, 128>,
    pedal: bool,
    releases: u64,
}

impl Keyboard {
    pub fn held(&self) -> &[Held] {
        &self.held
    }

    pub fn holds(&self, press: u64) -> bool {
        self.held.iter().any(|held| held.tone.id == press)
    }

    /// Touching notes of a clip can send the second's note-on first. So if the key is still down,
    /// one note-off before `overlap_ends` leaves the new note alone.
    pub fn press(&mut self, note: NoteId, tone: Tone, overlap_ends: Samples) {
        let is_down = self.held.iter().any(|held| held.note == note && held.released.is_none());
        let is_replaced = |held: &Held| {
            held.note == note
                || held.released.is_some() && (held.note.channel, held.note.key) == (note.channel, note.key)
        };
        self.held.retain(|held| !is_replaced(held));
        if self.held.is_full() {
            self.held.remove(0);
        }
        self.held.push(Held { tone, note, released: None, overlaps_until: is_down.then_some(overlap_ends) });
    }

    pub fn release(&mut self, pattern: NotePattern, now: Samples) {
        self.releases += 1;
        for held in self.held.iter_mut().filter(|held| pattern.matches(held.note)) {
            if pattern.key.is_none() || held.overlaps_until.take().is_none_or(|until| now > until) {
                held.released.get_or_insert(self.releases);
            }
        }
        self.set_pedal(self.pedal);
    }

    pub fn choke(&mut self, pattern: NotePattern) {
        self.held.retain(|held| !pattern.matches(held.note));
    }

    pub fn set_pedal(&mut self, down: bool) {
        self.pedal = down;
        self.held.retain(|held| down || held.released.is_none());
    }

    /// The last key that is really down. The pedal only prolongs the last one to sound.
    pub fn mono(&self) -> Option<Tone> {
        self.held.iter().max_by_key(|held| held.released.unwrap_or(u64::MAX)).map(|held| held.tone)
    }

    /// A bit for each key.
    pub fn keys(&self) -> u128 {
        self.held.iter().fold(0, |keys, held| keys | 1 << (held.note.key % 128))
    }
}
